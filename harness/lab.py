"""Drive the app in a browser as a person would."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Error, Locator, Page, expect

Place = tuple[float, float]

# Counts the requests on the app's socket that are still unanswered.
WATCH_SOCKET = """
window.unanswered = 0;
window.WebSocket = class extends WebSocket {
  constructor(...parts) {
    super(...parts);
    if (!this.url.endsWith("/lab/socket")) return;
    window.labSocket = this;
    window.unanswered = 0;
    this.addEventListener("message", ({data}) => {
      if (data.startsWith('{"drawings')) window.unanswered -= 1;
    });
  }
  send(message) {
    if (this === window.labSocket) window.unanswered += 1;
    super.send(message);
  }
};
"""


class Lab:
    """One tab with the app in it."""

    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        self.errors: list[str] = []
        page.on("pageerror", self._note)
        page.add_init_script(WATCH_SOCKET)
        page.set_default_timeout(15_000)
        page.goto(url)
        self.ready()

    def _note(self, error: Error) -> None:
        # Firefox counts a server that is down among the page's errors, though nothing is thrown.
        if not re.search(r"connection to (the server at )?ws://", str(error)):
            self.errors.append(str(error))

    @classmethod
    def open(
        cls, browser: Browser, url: str, size: tuple[int, int] = (1280, 720), **options: Any
    ) -> "Lab":
        """A first visit, with nothing stored."""
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        return cls(context.new_page(), url)

    def ready(self) -> None:
        """Wait for the first picture."""
        self.page.locator(".lab .Picture canvas").first.wait_for(timeout=60_000)
        self.settle()

    def settle(self) -> None:
        """Wait until the server has answered all that has been done."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_function("window.unanswered === 0")

    @contextmanager
    def reconnecting(self) -> Iterator[None]:
        """Wait afterwards until the app has opened another socket."""
        self.page.evaluate("void (window.oldSocket = labSocket)")
        yield
        self.page.wait_for_function("labSocket !== oldSocket", polling=50)

    def reload(self) -> None:
        """Reload the tab."""
        self.page.reload()
        self.ready()

    def __getitem__(self, testid: str) -> Locator:
        return self.page.get_by_test_id(testid)

    def button(self, name: str) -> Locator:
        """The button of exactly this name."""
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name: str) -> Locator:
        """The input of exactly this name."""
        return self.page.get_by_label(name, exact=True)

    def press(self, *names: str) -> None:
        """Click some buttons."""
        for name in names:
            self.button(name).click()
        self.settle()

    def type(self, name: str, text: str) -> None:
        """Type into a field, and press Enter."""
        self.field(name).fill(text)
        self.field(name).press("Enter")
        self.settle()

    @staticmethod
    def write(box: Locator, text: str) -> None:
        """Replace the text of one of Streamlit's fields, which miss a `fill` in Firefox."""
        box.select_text()
        box.evaluate("(_, text) => document.execCommand('insertText', false, text)", text)

    @contextmanager
    def menu(self, name: str) -> Iterator[Locator]:
        """Open one of the menus, and close it afterwards."""
        self.page.get_by_test_id("stPopoverButton").filter(has_text=name).click()
        body = self.page.get_by_test_id("stPopoverBody")
        yield body
        self.page.keyboard.press("Escape")
        expect(body).to_have_count(0)
        self.settle()

    def load(self, scene: str) -> None:
        """Choose a starting scene."""
        with self.menu("Scenes") as menu:
            choice = menu.get_by_role("button", name=scene, exact=True)
            choice.click()
            expect(choice).to_have_attribute("kind", "primary")

    def resize_sample(self, points: int) -> None:
        """Step the starting scene's size up until it has so many points."""
        with self.menu("Scenes") as menu:
            while (present := self.numbers("score")[1]) < points:
                menu.get_by_role("slider", name="Points").press("ArrowRight")
                expect(self["score"]).not_to_contain_text(f"of {present:.0f} ")

    def at(self, x1: float, x2: float) -> Place:
        """The pixel of a place in the lecture's window, [0, 16] × [0, 12]."""
        return self.within(self["board"], x1 / 16, 1 - x2 / 12)

    @staticmethod
    def within(element: Locator, across: float = 0.5, down: float = 0.5) -> Place:
        """The pixel at some shares of an element's width and height."""
        box = element.bounding_box()
        assert box is not None, "the element is not visible"
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, x1: float, x2: float) -> None:
        """Click on the board."""
        self.page.mouse.click(*self.at(x1, x2))
        self.settle()

    @contextmanager
    def dragging(self, origin: Place, target: Place) -> Iterator[None]:
        """Drag from one pixel to another, and keep the button down meanwhile."""
        self.page.mouse.move(*origin)
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=5)
        self.settle()
        yield
        self.page.mouse.up()
        self.settle()

    def drag(self, origin: Place, target: Place) -> None:
        """Drag from one place on the board to another."""
        with self.dragging(self.at(*origin), self.at(*target)):
            pass

    def numbers(self, testid: str) -> list[float]:
        """The numbers that an element shows."""
        text = self[testid].inner_text().replace("−", "-")
        return [float(found) for found in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]

    def weights(self) -> list[list[float]]:
        """W as its cells show it."""
        columns = self.page.locator(".weights .rows").evaluate_all(
            "columns => columns.map(rows => [...rows.querySelectorAll('input')].map(w => +w.value))"
        )
        return [list(row) for row in zip(*columns, strict=True)]

    def colour_at(self, x1: float, x2: float) -> list[int]:
        """The red, green and blue of the board's lowest layer."""
        read = """(canvas, [x, y]) => {
          const {left, top} = canvas.getBoundingClientRect(), ratio = devicePixelRatio;
          const place = [(x - left) * ratio, (y - top) * ratio];
          return [...canvas.getContext("2d").getImageData(...place, 1, 1).data];
        }"""
        return list(self.page.locator(".board canvas").first.evaluate(read, self.at(x1, x2))[:3])

    def winner_painted_at(self, x1: float, x2: float) -> int:
        """Whose region is painted there: the first three classes are red, green and blue."""
        colour = self.colour_at(x1, x2)
        return colour.index(max(colour))
