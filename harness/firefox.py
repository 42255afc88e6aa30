"""Launch the machine's own Firefox, over WebDriver BiDi and with a fresh profile."""

import shutil

from playwright.sync_api import Browser, Playwright

PROGRAMS = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
# Playwright turns most background traffic off. With no names to resolve, the rest stays in too.
QUIET_NETWORK: dict[str, str | float | bool] = {
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def launch(playwright: Playwright) -> Browser:
    """Return a headless browser that can reach only this machine."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise RuntimeError("Firefox is not installed. On Debian: apt-get install firefox-esr")
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=program, firefox_user_prefs=QUIET_NETWORK
    )
