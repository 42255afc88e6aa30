import pytest
from playwright.sync_api import expect


def selection(lab):
    return [float(field.input_value()) for field in lab.page.locator(".inspector input").all()]


def test_it_opens_on_the_worked_example_and_contacts_no_other_host(lab, server):
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    lab.reload()
    assert lab.weights() == [[-29, 1, 3], [9, 3, -7], [17, -5, 1]]
    assert lab.numbers("logits") == [3, 9, -47]
    assert lab.numbers("probabilities") == [0.0025, 0.9975, 4.8e-25]
    expect(lab["score"]).to_contain_text("21 of 21")
    assert [lab.winner_painted_at(*x) for x in ((14, 11), (13, 1), (1, 7))] == [0, 1, 2]
    assert all(url.startswith((server.url, "blob:", "data:")) for url in requests)


def test_place_relabel_drag_and_erase_with_undo_by_gesture(lab):
    lab.click(13, 1)
    assert lab.numbers("score")[:2] == [21, 22]
    assert selection(lab) == pytest.approx([13, 1], abs=0.03)
    lab.press("Square")
    lab.click(13, 1)
    assert lab.numbers("score")[:2] == [22, 22]
    with lab.dragging(lab.at(13, 1), lab.at(1, 11)):
        assert lab.numbers("score")[:2] == [21, 22]
    lab.press("Erase")
    lab.drag((7, 1.6), (11, 1.5))
    history = [[21, 21], [21, 22], [22, 22], [21, 22], [19, 20]]
    for score in reversed(history):
        assert lab.numbers("score")[:2] == score
        lab.page.keyboard.press("Control+z")
        lab.settle()
    expect(lab.button("Undo")).to_be_disabled()
    for score in history[1:]:
        lab.press("Redo")
        assert lab.numbers("score")[:2] == score


def test_spray_clear_and_quick_clicks(lab):
    lab.press("Clear", "Triangle", "Spray")
    lab.drag((2, 4), (2, 9))
    right, count = lab.numbers("score")[:2]
    assert right == count > 5
    lab.press("Undo", "Circle")
    for x1 in range(4, 16):
        lab.page.mouse.click(*lab.at(x1, 11.5))
    lab.settle()
    assert lab.numbers("score")[:2] == [12, 12]


def test_the_probe_is_dragged_and_typed(lab):
    with lab.dragging(lab.at(14, 6), lab.at(6, 5)):
        assert lab.numbers("logits") == [-8, -8, -8]
        assert lab.numbers("probabilities") == [0.3333] * 3
    lab.type("Probe x1", "7,0")
    assert lab.numbers("logits") == [-7, -5, -13]
    lab.press("Square", "Add point here")
    assert lab.numbers("score")[:2] == [22, 22]


def test_pan_and_zoom_are_no_undo_steps(lab):
    lab.click(13, 11)
    lab.press("Move")
    lab.drag((12, 10), (4, 10))
    assert lab.winner_painted_at(1, 11) == 0
    lab.press("Undo")
    expect(lab["score"]).to_contain_text("21 of 21")
    assert lab.winner_painted_at(1, 11) == 0
    lab.press("Show all")
    assert lab.winner_painted_at(1, 11.5) == 2
    lab.page.mouse.move(*lab.at(15, 11))
    for _ in range(8):
        lab.page.mouse.wheel(0, -150)
    lab.settle()
    assert lab.winner_painted_at(1, 11.5) == 0
    expect(lab.button("Undo")).to_be_disabled()


def test_keyboard_alone(lab):
    lab["board"].focus()
    for key in ["Shift+ArrowLeft", "ArrowDown", "2", "Enter", "p", "ArrowRight"]:
        lab.page.keyboard.press(key)
    lab.settle()
    assert (selection(lab), lab.numbers("score")[:2]) == ([13.1, 5.9], [22, 22])
    lab.page.keyboard.press("3")
    expect(lab["score"]).to_contain_text("21 of 22")
    lab.page.keyboard.press("Delete")
    expect(lab["score"]).to_contain_text("21 of 21")


@pytest.mark.chromium
def test_touch_taps_drags_and_pinches(open_lab):
    lab = open_lab(size=(390, 844), has_touch=True, is_mobile=True)
    session = lab.page.context.new_cdp_session(lab.page)

    def touch(*moments):
        for at, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if at else "touchStart"
            points = [dict(zip("xy", lab.at(*finger), strict=True)) for finger in fingers]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        lab.settle()

    touch([(14, 11)])
    assert lab.numbers("score")[:2] == [22, 22]
    touch([(14, 11)], [(10, 11)], [(1, 7)])
    assert lab.numbers("score")[:2] == [21, 22]
    touch([(12, 10.5), (13, 10.5)], [(8, 10.5), (14, 10.5)], [(3, 10.5), (16, 10.5)])
    assert (lab.numbers("score")[1], lab.winner_painted_at(1, 11)) == (22, 0)
