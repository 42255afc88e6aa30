import pytest
from playwright.sync_api import expect
from scipy.special import softmax

OVERFLOW = """() => [...document.querySelectorAll('[data-testid=stMain], .by-class')].map(
  (box) => box.scrollWidth - box.clientWidth + box.scrollHeight - box.clientHeight)"""
AXIS = "canvas => canvas.toDataURL()"


def logits(lab):
    return lab["logits"].locator("input").evaluate_all("all => all.map(field => +field.value)")


def resize(lab, width, height):
    lab.page.set_viewport_size({"width": width, "height": height})
    lab.settle()
    lab.settle()  # The pictures report their sizes one refresh later.


def test_logits_by_mouse_and_key_on_every_screen(lab):
    with lab.menu("Classes") as menu:
        menu.get_by_role("radio", name="8").click()
        expect(lab.field("wedge bias")).to_be_visible()
    lab.page.get_by_role("link", name="Softmax", exact=True).click()
    expect(lab.field("square logit")).to_have_value("9")

    lab.press("Gentle")
    for size in [(1024, 768), (1280, 720)]:
        resize(lab, *size)
        for button in ["Why subtract the maximum?", "Overflow", "Why not another rule?"]:
            lab.press(button)
            assert lab.page.evaluate(OVERFLOW) == [0, 0]
    lab.press("Why subtract the maximum?")
    expect(lab["plain"]).to_contain_text("NaN")
    assert lab.numbers("safe")[:8] == pytest.approx(softmax(logits(lab)), abs=1e-4)

    # The axis runs from −5 to 5. The bar is taken near its edge, away from the handle.
    lab.press("Two classes")
    plot, axis = lab["logit-bars"].locator(".plot"), lab["logit-bars"].locator("canvas").first
    before = axis.evaluate(AXIS)
    with lab.dragging(lab.within(plot, 0.55, 0.3), lab.within(plot, 0.8, 0.6)):
        assert (dragged := logits(lab)) == pytest.approx([4.5, 0.5], abs=0.04)  # A pixel.
        assert lab.numbers("shares") == pytest.approx(softmax(dragged), abs=1e-4)
        assert axis.evaluate(AXIS) == before
    lab.press("Undo")
    assert logits(lab) == [2, 0.5]
    lab.press("Redo")
    lab.field("square logit").press("ArrowUp")
    lab.type("Temperature T", "2")
    lab.page.get_by_role("slider", name="Shift").press("End")
    expect(lab.field("square logit")).to_have_value("1001")
    assert lab.numbers("shares") == pytest.approx(softmax([dragged[0] / 2, 0.5]), abs=1e-4)

    resize(lab, 390, 844)
    lab.press("Two classes")
    assert lab["share-bars"].bounding_box()["y"] > lab["power-bars"].bounding_box()["y"]


@pytest.mark.chromium
def test_a_finger_drags_a_logit(open_lab, server):
    lab = open_lab(f"{server.url}/softmax", size=(390, 844), has_touch=True)
    lab.press("Two classes")
    plot = lab["logit-bars"].locator(".plot")
    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, across in [("touchStart", 0.7), ("touchMove", 0.5), ("touchMove", 0.3)]:
        x, y = lab.within(plot, across, 0.25)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(lab.field("circle logit")).to_have_value("-2")
