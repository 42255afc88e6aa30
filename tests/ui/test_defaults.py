import re
import tomllib
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from streamlit import config

from harness.server import ROOT, Server

CONFIG = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))


def options(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from options(value, f"{prefix}{name}.")
        else:
            yield prefix + name


def channels(colour):
    return list(bytes.fromhex(colour.removeprefix("#")))


def contrast(*colours):
    """The ratio that WCAG 2 defines."""
    rgb = np.array([channels(colour) for colour in colours]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    luminance = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    return luminance.max() / luminance.min()


def visit(page, server):
    page.goto(server.url)
    expect(page.get_by_test_id("score")).to_have_text(re.compile("^21 of 21"), timeout=30_000)


def test_streamlit_knows_every_option_that_we_set():
    assert set(options(CONFIG)) <= set(config.get_config_options())


def test_a_first_start_stays_on_loopback_and_asks_for_nothing():
    assert CONFIG["server"]["address"] == "127.0.0.1"
    assert CONFIG["server"]["showEmailPrompt"] is False
    assert CONFIG["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_controls_have_enough_contrast(scheme):
    theme = CONFIG["theme"][scheme]
    assert (
        contrast(theme["primaryColor"], theme["backgroundColor"]) >= 4.5
    )  # Also a button's label.
    for background in theme["backgroundColor"], theme["secondaryBackgroundColor"]:
        assert contrast(theme["textColor"], background) >= 7
        assert contrast(theme["primaryColor"], background) >= 3


def test_the_page_talks_to_no_other_host(browser, server):
    addresses = []
    with browser.new_page() as page:
        page.on("request", lambda request: addresses.append(request.url))
        page.on("websocket", lambda socket: addresses.append(socket.url))
        visit(page, server)
        page.wait_for_load_state("networkidle")
    hosts = {urlsplit(address).netloc for address in addresses} - {""}  # data: and blob: have none.
    assert hosts == {urlsplit(server.url).netloc}


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_until_the_viewer_chooses(browser, server, system, other):
    def background(scheme):
        return "rgb({}, {}, {})".format(*channels(CONFIG["theme"][scheme]["backgroundColor"]))

    with browser.new_page(color_scheme=system) as page:
        visit(page, server)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", background(system))
        page.get_by_test_id("stMainMenu").click()
        page.get_by_role("menuitemradio", name=other).click()
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", background(other))
        expect(page.get_by_text("Deploy")).to_have_count(0)


def test_a_fault_shows_its_details_in_the_log_and_not_in_the_page(browser, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    settings = (ROOT / ".streamlit" / "config.toml").read_bytes()
    (tmp_path / ".streamlit" / "config.toml").write_bytes(settings)
    script = tmp_path / "faulty.py"
    script.write_text("raise KeyError('private detail')")
    with Server(script) as server, browser.new_page() as page:
        page.goto(server.url)
        fault = page.get_by_test_id("stException")
        expect(fault).to_be_visible(timeout=30_000)
        expect(fault).not_to_contain_text(re.compile("private detail|faulty.py"))
        expect(fault.get_by_role("link")).to_have_count(0)
        assert "private detail" in server.log()
