"""Record the README's animation from the real app: python -m benchmarks.animation"""

from io import BytesIO
from itertools import pairwise

from PIL import Image
from playwright.sync_api import sync_playwright

from harness import chromium
from harness.lab import Lab, Place
from harness.server import ROOT, Server

SIZE = (960, 540)
FRAME_MS, PAUSE_MS = 70, 500
# Screenshots do not show the pointer.
_POINTER = """() => {
  const dot = document.body.appendChild(document.createElement("div"));
  dot.style.cssText = `position: fixed; z-index: 9999999; width: 26px; height: 26px; margin: -13px;
    border-radius: 50%; background: #f5b40077; border: 2px solid #1d232b; pointer-events: none`;
  addEventListener("pointermove", ({x, y}) => (dot.style.inset = `${y}px auto auto ${x}px`), true);
}"""


class Film:
    """Frames, each with its duration."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.frames: list[tuple[Image.Image, int]] = []

    def take(self, duration: int = FRAME_MS) -> None:
        self.lab.settle()
        picture = Image.open(BytesIO(self.lab.page.screenshot())).convert("RGB")
        self.frames.append((picture.resize(SIZE, Image.Resampling.LANCZOS), duration))

    def drag(self, *places: Place, steps: int = 9) -> None:
        mouse = self.lab.page.mouse
        mouse.move(*places[0])
        self.take(PAUSE_MS)
        mouse.down()
        for (x0, y0), (x1, y1) in pairwise(places):
            for step in range(1, steps + 1):
                mouse.move(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps)
                self.take()
        mouse.up()

    def save(self) -> None:
        pictures, durations = zip(*self.frames, strict=True)
        # One palette for all, so that only what moves is stored.
        sample = Image.new("RGB", (SIZE[0], 3 * SIZE[1]))
        for row, at in enumerate((0, len(pictures) // 2, -1)):
            sample.paste(pictures[at], (0, row * SIZE[1]))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=20)
        first, *rest = (
            each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures
        )
        path = ROOT / "docs/playground.gif"
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def main() -> None:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser, Server() as app:
        lab = Lab.open(browser, app.url)
        lab.page.evaluate(_POINTER)
        film, scale = Film(lab), lab.field("Scale W")
        film.drag(lab.within(scale), lab.within(scale, 0.27))
        x, y = lab.within(lab.field("circle x1"))
        film.drag((x, y), (x + 40, y), (x, y))
        lab.press("Fit while I drag")
        film.drag(lab.at(9.5, 7.5), lab.at(13, 1.2), lab.at(5, 3))
        film.take(3 * PAUSE_MS)
        film.save()


if __name__ == "__main__":
    main()
