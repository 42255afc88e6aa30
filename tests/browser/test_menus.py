from playwright.sync_api import expect


def test_penguins_come_with_names_and_credit_and_can_be_undone(lab):
    lab.load("Penguins")
    expect(lab["score"]).to_contain_text("of 342")
    expect(lab["advice"]).to_contain_text("Horst, Hill and Gorman")
    expect(lab.field("Adélie bias")).to_be_visible()
    lab.press("Undo")
    assert lab.numbers("logits") == [3, 9, -47]
    assert lab.winner_painted_at(1, 7) == 2


def test_the_last_of_21_columns_can_be_edited_and_menus_follow_undo(lab):
    with lab.menu("Features") as menu:
        menu.get_by_text("Degree 5").click()
        expect(menu.get_by_label("Standardise")).to_be_checked()
    assert lab.numbers("logits") == [3, 9, -47]
    lab.type("triangle u2^5", "2")
    assert lab.weights()[2][20] == 2
    lab.press("Undo", "Undo")
    with lab.menu("Features") as menu:
        expect(menu.get_by_role("radio", name="Linear")).to_be_checked()


def test_eight_classes_and_names_that_stay_text(lab):
    name = "![a](x.png) <img src=x> $y$"
    with lab.menu("Classes") as menu:
        menu.get_by_role("radio", name="8").click()
        lab.write(menu.get_by_label("Name for the wedge"), name)
        menu.get_by_label("Name for the wedge").press("Enter")
        expect(lab.page.locator(".legend").get_by_title(name)).to_contain_text(name[:11])
    assert lab.page.locator("img[src^=x]").count() == 0
    lab.press("Fit while I drag", name)
    lab.click(15, 11)
    assert (lab.numbers("score")[1], len(lab.numbers("probabilities"))) == (22, 8)
    lab.press(*["Undo"] * 4)
    expect(lab.button("Circle")).to_have_attribute("aria-pressed", "true")


def test_held_out_points_get_their_own_score(lab):
    lab.load("Overlapping blobs")
    with lab.menu("Scenes") as menu:
        for _ in range(4):
            menu.get_by_role("slider", name="Hold out").press("ArrowRight")
        expect(lab["test-score"]).to_contain_text("of 30 ")
    expect(lab["score"]).to_contain_text("of 120 ")


def test_neither_closing_a_menu_nor_a_double_click_leaves_a_stray_point(lab):
    lab["stPopoverButton"].filter(has_text="Help").click()
    lab["stPopoverBody"].wait_for()
    lab.click(1, 0.5)
    expect(lab["stPopoverBody"]).to_have_count(0)
    lab.page.mouse.dblclick(*lab.at(5, 9))
    lab.settle()
    assert lab.numbers("score")[1] == 22


# As a poor network does: Streamlit's messages are held up, and then arrive together.
HOLD_UP = """() => {
  const {send} = WebSocket.prototype;
  window.held = [];
  WebSocket.prototype.send = function (message) {
    if (this === labSocket) send.call(this, message);
    else held.push(send.bind(this, message.slice()));
  };
  window.release = () => {
    WebSocket.prototype.send = send;
    held.forEach((late) => late());
  };
}"""


def test_a_click_counts_though_the_next_rerun_arrives_with_it(lab):
    lab.load("Spirals")
    with lab.menu("Scenes") as menu:
        for name in ["Rings", "XOR", "Outlier"] * 3:
            choice = menu.get_by_role("button", name=name, exact=True)
            lab.page.evaluate(HOLD_UP)
            choice.click()
            lab.page.wait_for_function("held.length === 1")
            lab.page.keyboard.press("Control+z")  # The summary changes, which reruns.
            lab.page.wait_for_function("held.length === 2")
            lab.page.evaluate("release()")
            expect(choice).to_have_attribute("kind", "primary")


def test_the_menus_open_on_a_stored_scene_with_bumps(lab):
    with lab.menu("Features") as menu:
        menu.get_by_role("radio", name="4 × 4").click()
        expect(lab.field("circle b16")).to_be_attached()
    lab.reload()
    with lab.menu("Features") as menu:
        expect(menu.get_by_role("radio", name="4 × 4")).to_be_checked()


def test_share_stays_closed_when_its_content_comes_late(lab):
    lab.page.evaluate(HOLD_UP)
    with lab.menu("Share"):
        lab.page.wait_for_function("held.length === 1")
    lab.page.wait_for_function("held.length === 2")
    lab.page.evaluate("""() => {
      window.reopened = false;
      const share = document.querySelector(".st-key-share [aria-expanded]");
      const watcher = new MutationObserver(() => (reopened = true));
      watcher.observe(share, {attributeFilter: ["aria-expanded"]});
      release();
    }""")
    lab.load("Rings")  # Its run comes after those two.
    assert not lab.page.evaluate("reopened")


def test_share_offers_no_old_scene_and_tab_leads_into_it(lab):
    with lab.menu("Share") as menu:
        old = menu.locator("code").inner_text()
        lab.page.keyboard.press("Tab")
        expect(menu.get_by_role("tab", name="Link")).to_be_focused()
        lab.page.evaluate(HOLD_UP)
    lab.click(15, 11)
    with lab.menu("Share") as menu:
        expect(menu.get_by_role("tabpanel")).to_have_css("pointer-events", "none")
        menu.get_by_role("button", name="Copy", exact=True).press("Enter")
        expect(lab.page.get_by_text("Copied")).to_have_count(0)
        lab.page.evaluate("release()")
        expect(menu.get_by_role("tabpanel")).to_have_css("pointer-events", "auto")
        assert menu.locator("code").inner_text() != old
