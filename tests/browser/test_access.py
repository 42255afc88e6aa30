"""One visit to every page, by keyboard, under axe-core's eye in both themes."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Each page's link, and something that is there once the page is complete.
PAGES = {
    "Playground": ".model-part .advice",
    "Lesson": ".lesson-part .katex",
    "Surfaces": ".space-part .Chart canvas",
    "Softmax": ".softmax-part .Picture canvas",
    "Training": ".training-part .Chart svg",
    "Other GLMs": ".glms-part .outputs",
    "scikit-learn": ".overlay table",
    "Data": ".data-part .legend",
}
FINDINGS = """async options => (await axe.run(document, options)).violations
  .filter(({impact}) => impact == "serious" || impact == "critical")
  .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html.slice(0, 150)}`))
  // Streamlit's code box has no tabindex, but browsers let Tab reach a box that scrolls.
  .filter(finding => !finding.startsWith("scrollable-region-focusable: <pre"))
"""
# Notes what Tab reaches, and whether it or the wrapper that draws it then has a ring.
WATCH_FOCUS = """() => {
  window.reached = new Map();
  window.noting ??= ({target}) => {
    const drawn = [target, target.closest("label"), target.closest("[data-testid=stSlider]")];
    const ringed = drawn.some(one => one && getComputedStyle(one).outlineStyle != "none");
    reached.set(target, ringed);
  };
  addEventListener("focusin", noting);
}"""
CONTROLS = """[...document.querySelectorAll(
  "a[href], button, input, select, textarea, [role=application]"
)].filter(one => one.checkVisibility({visibilityProperty: true}) && !one.disabled)"""
# In a group of radio buttons or tabs, Tab reaches one and the arrows the others.
MISSED = f"""() => {CONTROLS}.filter(one => {{
  const group = one.closest("[role=radiogroup], [role=tablist]");
  const proxy = one.type == "file" ? one.parentElement : group;
  return ![...reached].some(([target, ringed]) => ringed && (proxy ?? one).contains(target));
}}).map(one => one.outerHTML.slice(0, 200))"""
EYE = "chart => chart.firstChild._fullLayout.scene._scene.getCamera().eye"


def findings(page):
    return page.evaluate(FINDINGS, {"resultTypes": ["violations"]})


def findings_in_the_other_theme(lab, theme):
    page = lab.page
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html.lab-dark")).to_have_count(int(theme == "dark"))
    lab.settle()
    return page.evaluate(FINDINGS, {"runOnly": ["color-contrast"], "resultTypes": ["violations"]})


def missed_by_tab(page):
    """Tab goes once round the page, so a trap leaves the controls behind it unreached."""
    page.evaluate(WATCH_FOCUS)
    for _ in range(page.evaluate(f"{CONTROLS}.length") + 8):
        page.keyboard.press("Tab")
    return page.evaluate(MISSED)


def check_the_3d_view_turns(lab):
    view = lab["relief"]
    before = view.evaluate(EYE)
    view.press("ArrowRight")
    lab.page.wait_for_function(
        f"([chart, x]) => ({EYE})(chart).x > x + 0.1", arg=[view.element_handle(), before["x"]]
    )


def check_each_family_is_described(lab):
    expect(lab["description"]).to_contain_text(3 * ["triangle: 7 points"])
    before = lab["result"].nth(1).text_content()
    lab["bernoulli"].press("ArrowLeft")
    expect(lab["result"].nth(1)).to_contain_text("One-vs-rest at the probe: circle 0.")
    expect(lab["result"].nth(1)).not_to_have_text(before)


def check_the_data_are_described(lab):
    expect(lab["description"]).to_contain_text("triangle: 7 points")


def check_the_share_menu(lab):
    with lab.menu("Share") as menu:
        for tab, content in (("Picture", "img"), ("Numbers", ".token")):
            menu.get_by_role("tab", name=tab).press("Enter")
            menu.get_by_role("tabpanel", name=tab).locator(content).first.wait_for()
            expect(lab["stApp"]).to_have_attribute("data-test-script-state", "notRunning")
            assert findings(lab.page) == []


CHECKS = {
    "scikit-learn": check_the_share_menu,
    "Surfaces": check_the_3d_view_turns,
    "Other GLMs": check_each_family_is_described,
    "Data": check_the_data_are_described,
}


def test_every_page_works_by_keyboard_and_passes_axe(open_lab):
    lab = open_lab(reduced_motion="reduce")
    page, faults = lab.page, {}
    page.evaluate(Axe().axe_script)
    for number, (name, last) in enumerate(PAGES.items()):
        page.get_by_test_id("stTopNavLink").filter(has_text=name).first.press("Enter")
        page.locator(last).first.wait_for()
        expect(lab["stApp"]).to_have_attribute("data-test-script-state", "notRunning")
        lab.settle()
        faults[name] = findings(page) + missed_by_tab(page)
        faults[name] += findings_in_the_other_theme(lab, "light" if number % 2 else "dark")
        CHECKS.get(name, lambda _: None)(lab)
    assert {name: found for name, found in faults.items() if found} == {}
    moving = "all => all.filter(one => parseFloat(getComputedStyle(one).transitionDuration)).length"
    assert page.locator("body *").evaluate_all(moving) == 0
