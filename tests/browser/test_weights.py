import re

from playwright.sync_api import expect

LECTURE = [[-29, 1, 3], [9, 3, -7], [17, -5, 1]]


def test_typing_stepping_and_nonsense(lab):
    lab.type("circle x1", "1,5")
    assert lab.numbers("logits") == [10, 9, -47]
    lab.field("circle x1").press("ArrowUp")
    expect(lab.field("circle x1")).to_have_value("1.6")
    lab.type("circle x1", "<b>two</b>")
    expect(lab["lab-bubble"]).to_contain_text("“<b>two</b>” is not a number")
    expect(lab.field("circle x1")).to_have_value("1.6")
    lab.field("square bias").fill("-2.5")
    lab.press("Undo")
    assert lab.weights()[1][0] == 9
    lab.press("Redo")
    assert lab.weights()[1][0] == -2.5


def test_scrubbing_moves_regions_and_surfaces_while_the_pointer_is_down(lab):
    surfaces = lab.page.locator(".Picture:not(.board) canvas").last
    x, y = lab.within(lab.field("triangle x1"))
    before = surfaces.evaluate("canvas => canvas.toDataURL()")
    with lab.dragging((x, y), (x + 250, y)):
        assert lab.weights()[2][1] == 0
        assert lab.winner_painted_at(6, 10.8) == 2
        assert surfaces.evaluate("canvas => canvas.toDataURL()") != before
        expect(lab["worked"].locator(".lit")).to_have_text("0·14")
    lab.press("Undo")
    assert lab.weights() == LECTURE


def test_the_scale_slider_shows_the_true_W(lab):
    slider = lab.field("Scale W")
    with lab.dragging(lab.within(slider), lab.within(slider, -0.1)):
        assert lab.weights()[0] == [-1.45, 0.05, 0.15]
    lab.type("circle bias", "2")
    expect(lab.field("Scale W ×")).to_have_value("1")
    expect(slider).to_have_value("0")
    lab.press("Undo", "Undo")
    assert lab.weights() == LECTURE


def test_fitting_follows_a_drag_and_yields_to_the_hand(lab):
    lab.press("Fit while I drag")
    fitted = lab.weights()
    with lab.dragging(lab.at(7.2, 7), lab.at(2, 1)):
        assert lab.weights() != fitted != LECTURE
    lab.type("circle bias", "0")
    expect(lab.button("Edit W by hand")).to_have_attribute("aria-pressed", "true")
    lab.press("Reset W")
    assert lab.weights() == LECTURE
    lab.press("Undo", "Undo", "Undo")
    assert lab.weights() == fitted
    lab.press("Undo", "Fit once")
    assert lab.weights() == fitted


def test_separation_is_explained_and_the_penalty_offered(lab):
    lab.press("Fit while I drag")
    slider = lab.field("Penalty")
    with lab.dragging(lab.within(slider), lab.within(slider, -0.1)):
        expect(lab["advice"]).to_contain_text("can be separated")
        expect(lab["c"]).to_have_text("C = ∞")
    expect(lab["score"]).to_have_text(re.compile("^21 of 21"))
    lab.press("Add a penalty")
    expect(lab["c"]).to_have_text("C = 1")
    expect(lab["advice"]).not_to_contain_text("separated")
