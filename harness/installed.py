"""Check that an installed `softmax-lab` serves the app: python -m harness.installed COMMAND"""

import re
import sys

from playwright.sync_api import expect, sync_playwright

from harness import chromium
from harness.server import Server


def main(command: str) -> None:
    with (
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
        Server(command=[command]) as server,
    ):
        page = browser.new_page()
        page.goto(server.url)
        try:
            score = page.get_by_test_id("score")
            expect(score).to_have_text(re.compile("^21 of 21"), timeout=60_000)
        finally:
            print(server.log())
    print(f"{command} serves the Playground.")


if __name__ == "__main__":
    main(sys.argv[1])
