import numpy as np
import pytest
from playwright.sync_api import expect

LECTURE = [[-29, 1, 3], [9, 3, -7], [17, -5, 1]]


def logits_at(lab, x1, x2):
    return np.dot(lab.weights(), (1, x1, x2))


def test_boundaries_and_their_meeting_point_are_dragged_with_either_tool(lab):
    lab.page.mouse.move(*lab.at(11, 6))
    expect(lab.page.locator(".board .tip")).to_contain_text("−38 − 2 x₁ + 10 x₂ = 0")
    for tool in ("Circle", "Move"):
        lab.press(tool)
        with lab.dragging(lab.at(11, 6), lab.at(11, 8)):
            expected = [[-39, 1, 3], [19, 3, -7], [17, -5, 1]]
            assert lab.weights() == pytest.approx(np.array(expected), abs=0.15)
            assert lab.winner_painted_at(13, 7.8) == 1
        lab.press("Undo")
        with lab.dragging(lab.at(6, 5), lab.at(9, 4)):
            assert [row[1:] for row in lab.weights()] == [row[1:] for row in LECTURE]
            assert logits_at(lab, 9, 4) == pytest.approx([-8] * 3, abs=0.02)
        lab.press("Undo")
        assert (lab.weights(), lab.numbers("score")[1]) == (LECTURE, 21)
    lab.press("Square")
    lab.click(11, 6)
    lab.click(6, 5)
    assert (lab.weights(), lab.numbers("score")[1]) == (LECTURE, 23)


def test_the_panel_changes_the_numbers_and_brings_knobs_and_arrows(lab):
    lab.press("W tools", "Pin", "Make triangle the reference: subtract its row from all")
    assert lab.weights() == [[-46, 6, 2], [-8, 8, -8], [0, 0, 0]]
    x, y = lab.within(lab.field("Added to every row: x1"))
    with lab.dragging((x, y), (x + 40, y)):
        slopes = [row[1] for row in lab.weights()]
        assert slopes[2] > 0
        assert np.subtract(slopes, slopes[2]) == pytest.approx([6, 8, 0])
        assert lab.numbers("probabilities") == [0.0025, 0.9975, 4.8e-25]
    lab.press("Make triangle the reference: subtract its row from all", "Arrows")
    # The reference's arrow has no length, so its tip lies where the regions meet.
    with lab.dragging(lab.at(6, 5), lab.at(5, 5)):
        circle, square, triangle = lab.weights()
        assert [circle, square] == [[-46, 6, 2], [-8, 8, -8]]
        assert triangle[1] < -2
        assert logits_at(lab, 6, 5) == pytest.approx([0, 0, 0], abs=0.02)
    lab.press("Reset W", "Arrows", "Knobs")
    knob = np.add((6, 5), 4 * np.divide((5, 1), 26**0.5))
    with lab.dragging(lab.at(*knob), lab.at(10, 8)):
        assert logits_at(lab, 6, 5) == pytest.approx([-8, -8, -8], abs=0.03)
        circle, square, _ = logits_at(lab, 10, 8)
        assert circle == pytest.approx(square, abs=0.3)
    lab.press("Undo")
    # A pinned line on top of a boundary does not keep the hand from it.
    with lab.dragging(lab.at(5, 4), lab.at(5, 3)):
        _, square, triangle = logits_at(lab, 5, 3)
        assert square == pytest.approx(triangle, abs=0.3)
        assert [row[1:] for row in lab.weights()] == [row[1:] for row in LECTURE]
