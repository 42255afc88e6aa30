from playwright.sync_api import expect


def test_the_page_follows_the_scene_and_keeps_names_as_text(lab):
    name = "<img src=x> ![a](x) ```"
    with lab.menu("Classes") as menu:
        lab.write(menu.get_by_label("Name for the circle"), name)
        menu.get_by_label("Name for the circle").press("Enter")
        expect(lab.page.locator(".legend").get_by_title(name)).to_contain_text(name[:11])
    lab.page.get_by_role("link", name="scikit-learn").click()
    expect(lab.page.get_by_text("Your W is not fitted")).to_be_visible(timeout=60_000)
    expect(lab["overlay"].get_by_title(name)).to_contain_text(name[:11])
    expect(lab["stCode"].first).to_contain_text(name)
    assert lab.page.locator("img[src^=x]").count() == 0
    assert lab.numbers("gap")[0] > 0.01
    listing = lab["stCode"].first.locator("pre")
    assert listing.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    with lab.menu("Share") as menu:  # It borrows the scene too, and must not take it away.
        expect(menu).to_contain_text("#scene=")
    lab.press("Fit once")
    expect(lab.page.get_by_text("Both have found the same model")).to_be_visible()
    assert lab.numbers("gap")[0] < 1e-6


def test_the_page_keeps_its_loan_when_a_second_borrower_comes_and_goes(lab):
    """That is Share, if it closes before Streamlit has cleared the page's own from the screen."""
    lab.page.get_by_role("link", name="scikit-learn").click()
    expect(lab.page.get_by_text("Your W is not fitted")).to_be_visible(timeout=60_000)
    lab.page.evaluate("""async () => {
      const {mount} = await import(new URL("lab/static/main.js", location));
      const parentElement = document.createElement("div");
      mount({parentElement, data: {has: -1}, setTriggerValue() {}})();
    }""")
    lab.press("Fit once")
    expect(lab.page.get_by_text("Both have found the same model")).to_be_visible()
