"""Time the app in a real browser: python -m benchmarks.browser [WORD]

With a word, only the cases whose names contain it are run.
"""

import sys
from collections.abc import Callable

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks import stopwatch
from harness import chromium
from harness.lab import Lab, Place
from harness.server import Server

# A case prepares the page, and says where the drag begins.
Case = Callable[[Lab], Place]


def scrubbing(lab: Lab) -> Place:
    return lab.within(lab.page.locator(".weights input").nth(3))


def scrubbing_in(scene: str) -> Case:
    def prepare(lab: Lab) -> Place:
        lab.load(scene)
        return scrubbing(lab)

    return prepare


def sliding(*shown: str) -> Case:
    def prepare(lab: Lab) -> Place:
        lab.press(*shown)
        return lab.at(14.5, 6.7)

    return prepare


def refitting(points: int, phi: str = "Linear", scene: str = "Overlapping blobs") -> Case:
    def prepare(lab: Lab) -> Place:
        lab.load(scene)
        lab.resize_sample(points)
        with lab.menu("Features") as menu:
            menu.get_by_text(phi, exact=True).click()
            expect(menu.get_by_role("radio", name=phi)).to_be_checked()
            lab.page.wait_for_timeout(500)
        lab.press("Move")
        lab["board"].press("n")
        lab.type("Point 1 x1", "8")
        lab.type("Point 1 x2", "6")
        return lab.at(8, 6)

    return prepare


def beside(panel: str, case: Case) -> Case:
    def prepare(lab: Lab) -> Place:
        origin = case(lab)
        lab.press(panel)
        return origin

    return prepare


def scrubbing_among(points: int) -> Case:
    def prepare(lab: Lab) -> Place:
        lab.load("Overlapping blobs")
        # The menu's sizes stop short of the limit.
        request = {"edits": [{"type": "Redraw", "size": points}], "done": True}
        lab.page.evaluate("request => labSocket.send(JSON.stringify(request))", request)
        lab.settle()
        assert lab.numbers("score")[1] == points
        return scrubbing(lab)

    return prepare


def pulling_a_logit(lab: Lab) -> Place:
    lab.page.get_by_role("link", name="Softmax", exact=True).click()
    lab.press("Gentle")
    return lab.within(lab["logit-bars"].locator(".plot"), 0.6, 1 / 6)


def comparing_glms(lab: Lab) -> Place:
    refitting(300)(lab)
    lab.page.get_by_role("link", name="Other GLMs").click()
    lab["gaussian"].wait_for()
    lab.settle()
    return lab.within(lab["gaussian"])


def counting(lab: Lab) -> Place:
    lab.page.get_by_role("link", name="Other GLMs").click()
    lab.page.get_by_role("radio", name="Counts").click()
    lab.button("Start again").wait_for()
    lab.page.mouse.click(*lab.within(lab["cells"], 0.9, 0.9))  # For the Undo between measurements.
    # A dragged point changes the counts only as it enters a cell, but a pan moves all the cells.
    lab.press("Move")
    return lab.within(lab["cells"], 0.2, 0.2)


CASES: dict[str, Case] = {
    "scrub W, lecture": scrubbing,
    "scrub W, penguins": scrubbing_in("Penguins"),
    "scrub W, spirals at degree 5": scrubbing_in("Spirals"),
    "slide a boundary, lecture": sliding(),
    "slide a boundary, all overlays": sliding(
        "W tools", "Pin", "Knobs", "Arrows", "z = 0", "p = 0.5"
    ),
    "refit, 300 points": refitting(300),
    "refit, 1,000 points, degree 3": refitting(1000, "Degree 3"),
    "refit, 3,000 points, 21 bumps": refitting(3000, "5 × 4", "Rings"),
    "refit, 10,000 points": refitting(10_000),
    **{
        f"{panel} panel, {name}": beside(panel, case)
        for name, case in (
            ("scrub W, penguins", scrubbing_in("Penguins")),
            ("scrub W, 100,000 points", scrubbing_among(100_000)),
        )
        for panel in ("Surfaces", "Slice", "Simplex", "Table", "Confusion")
    },
    "drag a logit's bar": pulling_a_logit,
    "refit three GLMs, 300 points": comparing_glms,
    "pan with Poisson refit, 300 points": counting,
}


def time_stock_page(browser: Browser) -> float:
    with Server("benchmarks/stock_page.py") as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        return stopwatch.stock_delay(page)


def main(word: str = "") -> None:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        stock = time_stock_page(browser)
        print(f"Stock slider and heat map: {stock:.0f} ms from edit to drawn\n")
        print("| Gesture | Frames/s | Drawn, ms | Quicker than stock | Pixels, ms | kB |")
        print("|---|---|---|---|---|---|")
        with Server() as server:
            for name, prepare in CASES.items():
                if word not in name:
                    continue
                lab = Lab.open(browser, server.url)
                origin = prepare(lab)
                rate, size = stopwatch.frame_rate(lab, origin)
                lab.press("Undo")
                delay, pixels = stopwatch.lab_delay(lab, origin)
                times = f"{delay:.1f} | {stock / delay:.0f}× | {pixels:.1f}"
                print(f"| {name} | {rate:.0f} | {times} | {size:.1f} |")
                lab.page.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
