"""Clocks that run inside the page, so that the time of driving the browser is not counted."""

import math
from statistics import median

from playwright.sync_api import Page

from harness.lab import Lab, Place

# Listens after the app's own handler, so the script has drawn the frame by then, which is also
# where the stock page's clock stops. A canvas only records its commands; reading a pixel makes
# it carry them out, for a second figure.
_LAB_CLOCK = """() => {
  window.clock = {delays: [], rastered: [], painted: 0, bytes: 0, replies: 0, flush: false};
  if (window.clockSet) return;
  window.clockSet = true;
  const touched = new Set();
  const clear = CanvasRenderingContext2D.prototype.resetTransform;
  CanvasRenderingContext2D.prototype.resetTransform = function (...area) {
    touched.add(this);
    clear.apply(this, area);
  };
  let began, fresh = false;
  addEventListener("pointermove", () => (began = performance.now()), true);
  labSocket.addEventListener("message", (event) => {
    clock.bytes += event.data.length;
    if (!event.data.startsWith('{"drawings')) return;
    if (event.data.includes('"Path"')) fresh = true;
    if (clock.flush) {
      clock.delays.push(performance.now() - began);
      for (const context of touched) context.getImageData(0, 0, 1, 1);
      document.body.getBoundingClientRect();
      clock.rastered.push(performance.now() - began);
    }
    touched.clear();
    clock.replies += 1;
  });
  (function tick() {
    if (fresh) clock.painted += 1;
    fresh = false;
    requestAnimationFrame(tick);
  })();
}"""

# Moves a pointer that is down on every refresh. Playwright's own moves each wait until the page has
# taken the last, which a hand does not.
_CIRCLE = """async ([x, y, duration]) => {
  const held = [...document.querySelectorAll(".plot, input")].find((e) => e.hasPointerCapture(1));
  const began = performance.now();
  for (let turn = 0.3; performance.now() - began < duration; turn += 0.04) {
    await new Promise(requestAnimationFrame);
    const across = Math.asin(Math.cos(turn)) / (Math.PI / 2);  // At an even pace.
    const place = {clientX: x + 60 * across, clientY: y + 40 * Math.sin(turn)};
    held.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, bubbles: true, ...place}));
  }
  return performance.now() - began;
}"""

# Resolves when the chart has been drawn with other numbers than it had at the key press.
_STOCK_CLOCK = """() => {
  const chart = () => document.querySelector(".js-plotly-plot");
  const image = () => chart()?.querySelector("image")?.getAttribute("href");
  const before = image();
  window.delay = new Promise((resolve) => addEventListener("keydown", () => {
    const began = performance.now();
    const watcher = new MutationObserver(() => {
      if (!image() || image() === before) return;
      watcher.disconnect();
      resolve(performance.now() - began);
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributes: true});
  }, {once: true, capture: true}));
}"""


def stock_delay(page: Page, edits: int = 20) -> float:
    """Median milliseconds from a step of the stock slider until its chart is drawn."""
    page.locator(".js-plotly-plot image").wait_for()
    return slider_delay(page, _STOCK_CLOCK, edits, rest=300)


def slider_delay(page: Page, clock: str, edits: int, rest: int) -> float:
    """The median of what a clock measures for steps of a slider, `rest` milliseconds apart."""
    page.get_by_role("slider").focus()
    delays = []
    for _ in range(edits):
        page.wait_for_timeout(rest)
        page.evaluate(clock)
        page.keyboard.press("ArrowRight")
        delays.append(float(page.evaluate("window.delay")))
    return median(delays)


def lab_delay(lab: Lab, origin: Place, edits: int = 60) -> tuple[float, float]:
    """Median milliseconds from one move of a drag until it is drawn, and until it is pixels."""
    with lab.dragging(origin, _around(origin, 0)):
        lab.page.evaluate(_LAB_CLOCK)
        lab.page.evaluate("clock.flush = true")
        for step in range(1, edits + 1):
            lab.page.mouse.move(*_around(origin, step))
            lab.page.wait_for_timeout(25)
            lab.settle()
        clock = lab.page.evaluate("clock.flush = false, clock")
    return median(clock["delays"]), median(clock["rastered"])


def frame_rate(lab: Lab, origin: Place, seconds: float = 3) -> tuple[float, float]:
    """Screen refreshes a second that show a new picture from the server, and kB a reply."""
    with lab.dragging(origin, _around(origin, 0)):
        lab.page.evaluate(_LAB_CLOCK)
        elapsed = lab.page.evaluate(_CIRCLE, [*origin, 1000 * seconds])
        clock = lab.page.evaluate("clock")
    return 1000 * clock["painted"] / elapsed, clock["bytes"] / max(clock["replies"], 1) / 1000


def own_rate(lab: Lab, seconds: float = 2) -> float:
    """Screen refreshes a second that show a new picture, while the app moves by itself."""
    lab.page.evaluate(_LAB_CLOCK)
    began = lab.page.evaluate("performance.now()")
    lab.page.wait_for_timeout(1000 * seconds)
    painted, ended = lab.page.evaluate("[clock.painted, performance.now()]")
    return float(1000 * painted / (ended - began))


def _around(origin: Place, step: int) -> Place:
    """A place on a loop that starts beside the origin."""
    return origin[0] + 60 * math.cos(step / 7 + 0.3), origin[1] + 40 * math.sin(step / 7 + 0.3)
