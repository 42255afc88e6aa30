"""Time start-up, the first picture and page switches: python -m benchmarks.start"""

import time
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from harness import chromium
from harness.lab import Lab
from harness.server import Server

VISITS = 5
# What shows that a page is there.
OURS, STOCK = ".lab .board canvas", ".js-plotly-plot image"
PAGES = {
    "Lesson": ".lesson .katex",
    "Surfaces": ".space-part .Chart canvas",
    "Softmax": ".softmax-part canvas",
    "Training": ".training-part .Chart svg",
    "Other GLMs": ".glms-part canvas",
    "scikit-learn": ".st-key-scikit-learn table",
    "Data": "[data-testid=stFileUploader]",
    "Playground": ".model-part canvas",
}
_UNTIL = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) && resolve(performance.now());
  new MutationObserver(look).observe(document, {subtree: true, childList: true});
  look();
})"""
_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def first_visit(browser: Browser, server: Server, selector: str) -> tuple[float, float]:
    """Milliseconds until the picture, with an empty cache, and the megabytes until then."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script("performance.setResourceTimingBufferSize(1000)")
        page.goto(server.url, wait_until="commit")
        return page.evaluate(_UNTIL, selector), page.evaluate(_BYTES) / 1e6


def switch(page: Page, name: str) -> float:
    """Milliseconds from a click on a page's link until its picture."""
    page.wait_for_timeout(400)
    page.evaluate("addEventListener('click', () => (window.began = performance.now()), true)")
    page.get_by_role("link", name=name, exact=True).first.click()
    return float(page.evaluate(_UNTIL, PAGES[name]) - page.evaluate("began"))


def main() -> None:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser:
        print(
            "| App | Server answers, ms | First picture of all, ms | Of later visitors, ms | MB |"
        )
        print("|---|---|---|---|---|")
        apps = ("Stock page", "benchmarks/stock_page.py", STOCK), ("Softmax Lab", "app.py", OURS)
        for name, script, selector in apps:
            began = time.monotonic()
            with Server(script) as server:
                started = 1000 * (time.monotonic() - began)
                (first, size), *rest = (
                    first_visit(browser, server, selector) for _ in range(1 + VISITS)
                )
            later = median(delay for delay, _ in rest)
            print(f"| {name} | {started:.0f} | {first:.0f} | {later:.0f} | {size:.1f} |")
        with Server() as server:
            lab = Lab.open(browser, server.url)
            rounds = [[switch(lab.page, name) for name in PAGES] for _ in range(2)]
            lab.load("Spirals")
            lab.resize_sample(10_000)
            rounds.append([switch(lab.page, name) for name in PAGES])
        print("\n| Switch to | First time, ms | Again, ms | 10,000 points at degree 5, ms |")
        print("|---|---|---|---|")
        for name, *delays in zip(PAGES, *rounds, strict=True):
            print(f"| {name} | {' | '.join(f'{delay:.0f}' for delay in delays)} |")


if __name__ == "__main__":
    main()
