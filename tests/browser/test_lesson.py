import re

import pytest
from playwright.sync_api import expect

from mlr_ui.lessons import offered

OVERFLOW = """() => [...document.querySelectorAll("[data-testid=stMain], .telling")]
  .map((box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth))"""


def test_a_clicker_steps_after_any_touch_and_the_users_scene_is_left_alone(open_lab, server):
    lab = open_lab(f"{server.url}/lesson#step=model")
    page = lab.page
    expect(page.locator(".Formula .katex")).to_be_visible()
    lab.field("circle bias").fill("-20")
    page.keyboard.press("PageDown")
    expect(lab["task"]).to_contain_text("Answer: None")
    expect(lab.field("circle bias")).to_have_value("-58")
    lab.drag((14, 6), (10, 3))
    for key in ("PageDown", "PageDown", "PageDown", "PageUp", "PageUp", "PageUp", "PageUp"):
        page.keyboard.press(key)
    expect(lab.field("circle bias")).to_have_value("-20")
    lab.button("All").click()
    expect(lab["task"]).to_contain_text("Not quite")
    lab.press("Reset")
    expect(lab.field("circle bias")).to_have_value("-29")

    lab["title"].select_option(label="21. Exercise: one number")
    lab.press("Solution")
    expect(lab.field("triangle bias")).to_have_value("74")
    lab.press("Reset")
    expect(lab.field("triangle bias")).to_have_value("17")
    lab.type("triangle x1", "0")
    expect(lab["verdict"]).to_have_text("✓ Solved")
    lab.reload()
    expect(lab["title"].locator("option:checked")).to_have_text("21. ✓ Exercise: one number")
    with lab.menu("Share") as menu:
        expect(menu.locator("code")).to_have_text(f"{server.url}/lesson#step=one-number")
    lab.press("Open in the Playground")
    expect(page).not_to_have_url(re.compile("lesson"))
    expect(lab.button("Undo")).to_be_enabled()
    expect(lab.field("triangle x1")).to_have_value("0")
    lab.press("Undo")
    assert lab.weights() == [[-29, 1, 3], [9, 3, -7], [17, -5, 1]]


@pytest.mark.parametrize(("locale", "size"), [("de-DE", (1024, 768)), ("de-DE", (1280, 720))])
def test_no_step_scrolls_on_a_projector_in_the_longer_language(open_lab, server, locale, size):
    lab = open_lab(f"{server.url}/lesson", size=size, locale=locale)
    lab.page.locator(".Formula .katex").wait_for()
    lab.press("Vollbild")
    for step in offered().steps:
        for _ in range(2 if step.question else 1):
            lab.settle()
            assert max(lab.page.evaluate(OVERFLOW)) <= 1, step.id
            assert lab.page.url.endswith(f"#step={step.id}")
            lab.page.keyboard.press("PageDown")
    expect(lab.page.locator(".katex-error")).to_have_count(0)
