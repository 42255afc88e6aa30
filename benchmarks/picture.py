"""Take the README's picture from the real app: python -m benchmarks.picture"""

from playwright.sync_api import sync_playwright

from harness import chromium
from harness.lab import Lab
from harness.server import ROOT, Server


def main() -> None:
    with sync_playwright() as playwright, chromium.launch(playwright) as browser, Server() as app:
        lab = Lab.open(browser, app.url)
        lab.type("Scale W ×", "0.25")
        lab.press("Move")
        lab.page.screenshot(path=ROOT / "docs/playground.png")


if __name__ == "__main__":
    main()
