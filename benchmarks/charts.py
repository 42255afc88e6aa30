"""Time the pages with Plotly charts: python -m benchmarks.charts"""

from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks import stopwatch
from benchmarks.browser import scrubbing
from harness import chromium
from harness.lab import Lab
from harness.server import Server

# Both clocks stop two refreshes after Plotly has the new figure, when its pixels are there.
_STOCK_CLOCK = """() => {
  const chart = () => document.querySelector(".js-plotly-plot")?._fullLayout;
  const before = chart().meta, refresh = () => new Promise(requestAnimationFrame);
  window.delay = new Promise((resolve) => addEventListener("keydown", async () => {
    const began = performance.now();
    while (!chart()?.scene?._scene || chart().meta === before) await refresh();
    await refresh();
    await refresh();
    resolve(performance.now() - began);
  }, {once: true, capture: true}));
}"""
_LAB_CLOCK = """() => {
  window.delay = new Promise((resolve) => addEventListener("pointermove", async () => {
    const began = performance.now();
    await new Promise((drawn) => addEventListener("lab-drawn", drawn, {once: true}));
    await new Promise(requestAnimationFrame);
    resolve(performance.now() - began);
  }, {once: true, capture: true}));
}"""


def stock_surfaces(browser: Browser, edits: int = 7) -> float:
    """Median milliseconds from a step of the stock slider until its surfaces are drawn."""
    with Server("benchmarks/stock_page.py") as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/?surfaces=1")
        page.locator(".js-plotly-plot canvas").first.wait_for()
        return stopwatch.slider_delay(page, _STOCK_CLOCK, edits, rest=1500)


def live_surfaces(lab: Lab, edits: int = 25) -> float:
    """The same for one move of a drag on the Surfaces page."""
    x, y = scrubbing(lab)
    delays = []
    with lab.dragging((x, y), (x + 10, y)):
        for step in range(edits):
            lab.page.wait_for_timeout(60)
            lab.page.evaluate(_LAB_CLOCK)
            lab.page.mouse.move(x + 14 + 2 * step, y)
            delays.append(float(lab.page.evaluate("window.delay")))
    return median(delays)


def main() -> None:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        stock = stock_surfaces(browser)
        print(f"Stock slider and three Surface traces: {stock:.0f} ms from edit to drawn\n")
        with Server() as server:
            for scene in ("Lecture", "Penguins", "Spirals"):
                lab = Lab.open(browser, f"{server.url}/surfaces")
                lab.load(scene)
                lab.page.locator(".Chart canvas").first.wait_for()
                lab.page.wait_for_timeout(2000)
                delay = live_surfaces(lab)
                print(f"3D view, {scene}: {delay:.0f} ms, {stock / delay:.1f}× quicker")
                lab.page.context.close()
            for scene in ("Lecture", "Penguins", "Spirals"):
                lab = Lab.open(browser, f"{server.url}/training")
                lab.load(scene)
                lab.page.locator(".Chart svg").first.wait_for()
                lab.press("Zero")
                lab.button("Play").click()
                print(f"Training, {scene}: {stopwatch.own_rate(lab):.0f} frames/s")
                lab.page.context.close()


if __name__ == "__main__":
    main()
