from itertools import pairwise
from pathlib import Path

from playwright.sync_api import expect


def exported_titles(lab, share, tab, save):
    with lab.menu(share) as menu:
        menu.get_by_role("tab", name=tab).click()
        with lab.page.expect_download() as download:
            menu.get_by_role("button", name=save).click()
    return Path(download.value.path()).read_text("utf-8-sig").splitlines()[0]


def check_layout(lab):
    """The top bar's items stand side by side, the tools in one line, and nothing scrolls."""
    bar = lab.page.locator(
        "[data-testid=stTopNavLink]:visible, .st-key-language-switch button:visible,"
        ".st-key-share [data-testid=stPopoverButton]:visible, [data-testid=stMainMenu]"
    )
    expect(bar).to_have_count(11)
    spans = sorted((box["x"], box["width"]) for box in (item.bounding_box() for item in bar.all()))
    assert all(left + width <= following for (left, width), (following, _) in pairwise(spans))
    assert (
        len({tool.bounding_box()["y"] for tool in lab.page.locator(".toolbar button").all()}) == 1
    )
    lab.page.wait_for_function(
        "main => main.scrollWidth == main.clientWidth && main.scrollHeight == main.clientHeight",
        arg=lab["stMain"].element_handle(),
    )


def test_the_browsers_language_is_followed_until_the_visitor_switches(open_lab):
    lab = open_lab(locale="de-AT")
    page, root = lab.page, lab.page.locator("html")
    expect(root).to_have_attribute("lang", "de")
    lab.click(13, 11)
    expect(lab["score"]).to_contain_text("22 von 22 richtig")
    with lab.menu("Klassen"):
        lab.write(lab.field("Name für Quadrat"), "Kreisel")
        page.keyboard.press("Enter")
        expect(lab.field("Kreisel Bias")).to_be_visible()
    lab.press("Laufend anpassen")
    for width, height in ((1024, 768), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        lab.settle()
        check_layout(lab)
    assert ";Klasse;" in exported_titles(lab, "Teilen", "Datei", "CSV")
    weights = lab.weights()

    lab.press("English")
    assert ",class," in exported_titles(lab, "Share", "File", "CSV")
    for step in (lab.settle, lab.reload):
        step()
        expect(lab["score"]).to_contain_text("22 of 22 right")
        expect(page.get_by_role("link", name="Playground")).to_be_visible()
        expect(root).to_have_attribute("lang", "en")
        expect(page.locator(".tools .name")).to_have_text(["Circle", "Kreisel", "Triangle"])
        assert lab.weights() == weights
