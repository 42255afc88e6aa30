"""Launch the machine's Chrome or Chromium, installing one if there is none."""

import shutil
import subprocess
import sys

from playwright.sync_api import Browser, Playwright

from harness import debian

PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# Playwright turns most background traffic off. With no names to resolve, the rest stays in too.
QUIET_NETWORK = (
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)


def launch(playwright: Playwright) -> Browser:
    """Return a headless browser that can reach only this machine."""
    if _find(playwright) is None:
        _install()
    return playwright.chromium.launch(executable_path=_find(playwright), args=QUIET_NETWORK)


def _find(playwright: Playwright) -> str | None:
    candidates = (*PROGRAMS, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def _install() -> None:
    if debian.can_install():
        debian.install("chromium")
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
