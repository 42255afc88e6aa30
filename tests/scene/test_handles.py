"""Each handle, taken from the drawn board, does what the hand asks by the least change of W."""

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import LinearConstraint, minimize
from scipy.special import softmax

from mlr_core.scene.display import Ghost
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.handles import MoveMeeting, PullArrow, SlideBoundary, TurnBoundary
from mlr_core.scene.edits.looking import Pan, Pin, Toggle
from mlr_core.scene.edits.rows import AddToRows, CentreRows, DropBiases, MakeReference, added
from mlr_core.scene.edits.setup import UsePolynomial
from mlr_core.scene.edits.weights import SetWeight
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.phi import Phi, Scaling
from mlr_core.scene.state import CLASS_NAMES
from mlr_core.scene.window import ASPECT, Window
from mlr_core.views import board
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import SUBPIXELS, Label, Path
from mlr_ui.words import translator

ODD = Window((1.7e9, 1.7e9 + 86400), (-3e-6, 1e-6))
SETTINGS = {
    "plain": (Window(), Phi()),
    "standardised": (Window(), Phi(scaling=Scaling((7, 5), (3.1, 0.4)))),
    "odd units": (ODD, Phi()),
    "odd units, standardised": (ODD, Phi(scaling=Scaling((1.7e9, 0), (2e4, 1e-6)))),
}
CORNERS = np.array([(0, 0), (1, 0), (0, 1)])


@pytest.fixture(params=[(name, k) for name in SETTINGS for k in (3, 6)], ids=str)
def scene(request, lecture):
    """Each class wins around a seat of its own."""
    (window, phi), k = SETTINGS[request.param[0]], request.param[1]
    turns = 2 * np.pi * np.arange(k) / k + 0.3
    radii = np.random.default_rng(k).uniform(0.2, 0.45, (k, 1))
    seats = 0.5 + radii * np.column_stack([np.cos(turns), np.sin(turns)])
    Z = 40 * (2 * CORNERS @ seats.T - (seats**2).sum(axis=1))
    W = np.linalg.solve(phi.features(window.to_plane(CORNERS)), Z).T
    scene = replace(lecture, phi=phi, classes=CLASS_NAMES[:k]).with_weights(W / 2)
    return replace(scene, scale=2.0).displaying(window=window, overlays=("arrows", "handles"))


def terms(scene, spots):
    return scene.phi.features(scene.window.to_plane(np.reshape(spots, (-1, 2))))


def logits(scene, spots):
    return (terms(scene, spots) @ scene.W.T).squeeze()


def slopes(scene):
    """Each logit's gradient on the screen, as a complex number."""
    corner, right, up = logits(scene, CORNERS)
    return right - corner + 1j * ASPECT * (up - corner)


def drawn(scene):
    """Each shape on the board, and its vertices as spots."""
    drawing = board.draw(Reading.of(scene), Look(Screen(), translator()), (2000, 1500))
    plot = drawing.plot
    for shape in (shape for layer in drawing.layers for shape in layer):
        if not isinstance(shape, Label):
            pixels = np.frombuffer(shape.xy, "<i2").reshape(-1, 2) / SUBPIXELS
            yield shape, (pixels - (plot.left, plot.bottom)) / (plot.width, -plot.height)


def handles(scene, kind):
    found = [(s.grab, spots) for s, spots in drawn(scene) if isinstance(s.grab, kind)]
    assert found
    return found


def dragged(scene, edit, origin, at):
    return apply(scene, [replace(edit, origin=tuple(origin), at=tuple(at))])


def assert_least(scene, after, pair):
    """No smaller change of W gives the pair the difference that it now has."""
    contrast = np.eye(scene.k)[[pair[0]]] - np.eye(scene.k)[[pair[1]]]
    change = after.W - scene.W
    least = np.linalg.lstsq(contrast, contrast @ change, rcond=None)[0]
    sizes = np.abs(scene.W).max(axis=0)
    assert_allclose(change / sizes, least / sizes, atol=1e-12)
    assert_array_equal(np.delete(after.W, pair, axis=0), np.delete(scene.W, pair, axis=0))


def test_a_boundary_slides_under_the_pointer_without_turning(scene):
    for edit, spots in handles(scene, SlideBoundary):
        origin = spots.mean(axis=0)
        at, (i, j) = origin + np.array([0.06, -0.04]), edit.pair
        after = dragged(scene, edit, origin, at)
        z = logits(after, at)
        assert abs(z[i] - z[j]) < 1e-3 * abs(slopes(scene)[i] - slopes(scene)[j])
        assert_array_equal(after.W[:, 1:], scene.W[:, 1:])
        assert_least(scene, after, edit.pair)


@pytest.mark.parametrize("at", [(0.55, 0.45), (0.1, 0.9)])
def test_a_meeting_point_follows_the_pointer_by_biases_alone(scene, at):
    for edit, (spot,) in handles(scene, MoveMeeting):
        three = list(edit.classes)
        assert_allclose(logits(scene, spot)[three], logits(scene, spot).max(), atol=0.02)
        after = dragged(scene, edit, spot, at)
        assert_array_equal(after.W[:, 1:], scene.W[:, 1:])
        target = min(
            (spots[0] for _, spots in handles(after, MoveMeeting)),
            key=lambda spot: np.abs(spot - at).max(),
        )
        assert_allclose(target, at, atol=0.006)
        # The least change of the biases after which no class beats any of the three there.
        z, eye = logits(scene, target), np.eye(scene.k)
        leads = eye[three[0]] - np.delete(eye, three[0], axis=0)
        ties = np.isin(np.delete(range(scene.k), three[0]), three)
        rules = [
            LinearConstraint(leads[rows], -leads[rows] @ z, most - leads[rows] @ z)
            for rows, most in ((ties, 0), (~ties, np.inf))
            if rows.any()
        ]
        least = minimize(lambda b: b @ b, np.zeros(scene.k), constraints=rules, method="SLSQP")
        assert_allclose((after.W - scene.W)[:, 0], least.x, atol=0.02)


def test_a_boundary_turns_about_its_pivot_and_stays_as_steep(scene):
    for edit, spots in handles(scene, TurnBoundary):
        at, (i, j) = spots[0] + (0.05, 0.08), edit.pair
        after = dragged(scene, edit, spots[0], at)
        steepness = abs(slopes(scene)[i] - slopes(scene)[j])
        assert abs(slopes(after)[i] - slopes(after)[j]) == pytest.approx(steepness)
        assert abs(logits(after, at)[i] - logits(after, at)[j]) < 1e-3 * steepness
        assert_allclose(logits(after, edit.pivot), logits(scene, edit.pivot), atol=1e-6)
        assert_least(scene, after, edit.pair)


def test_an_arrow_follows_the_pointer_and_the_others_stay(scene):
    before = handles(scene, PullArrow)
    edit, (tip,) = before[1]
    after = dragged(scene, edit, tip, (0.9, 0.2))
    expected = [spots[0] for _, spots in before]
    expected[1] = (0.9, 0.2)
    assert_allclose([spots[0] for _, spots in handles(after, PullArrow)], expected, atol=1e-4)
    assert_allclose(logits(after, edit.pose.anchor), logits(scene, edit.pose.anchor), atol=1e-6)
    assert_array_equal(np.delete(after.W, 1, axis=0), np.delete(scene.W, 1, axis=0))
    for change in (Pan(zoom=0.1), SetWeight(0, 2, text="1e12")):
        tips = [spots[0] for _, spots in handles(apply(after, [change]), PullArrow)]
        assert np.abs(np.subtract(tips, 0.5)).max() < 0.5


def test_the_equation_in_a_tip_is_that_of_its_line(scene):
    for shape, spots in drawn(scene):
        if isinstance(shape.grab, SlideBoundary):
            text = shape.tip.split("\n")[1].replace("− ", "-").replace("−", "-").replace("+ ", "")
            w = np.array([float(word) for word in text.split()[:-2] if word[0] not in "xu"])
            i, j = shape.grab.pair
            steepness = abs(slopes(scene)[i] - slopes(scene)[j])
            assert np.abs(terms(scene, spots) @ w).max() < 0.01 * steepness


@pytest.mark.parametrize("degree", [1, 3])
def test_guides_lie_where_they_say(lecture, degree):
    scene = apply(lecture, [UsePolynomial(degree), SetWeight(0, 2, text="2.5")])
    if degree > 1:
        scene = apply(scene, [SetWeight(1, 3, text="0.3")])
    scene = replace(scene, scale=0.25)  # On a cliff, one pixel is a tenth of probability.
    colours = Look(Screen(), translator()).palette.classes
    for overlay, level in (("zeros", 0), ("halves", 0.5)):
        shapes = drawn(apply(scene, [Toggle(overlay)]))
        lines = [(s, spots) for s, spots in shapes if isinstance(s, Path) and s.stroke in colours]
        assert len(lines) == 3
        for line, spots in lines:
            Z = logits(scene, spots)
            values = softmax(Z, axis=1) if level else Z
            assert_allclose(values[:, colours.index(line.stroke)], level, atol=0.03)


def test_curved_boundaries_have_tips_but_no_handles(lecture):
    scene = apply(lecture, [UsePolynomial(2), Toggle("handles"), Toggle("arrows")])
    shapes = [shape for shape, _ in drawn(scene) if shape.tip]
    assert [(shape.grab, "φ(x) = 0" in shape.tip) for shape in shapes] == [(None, True)] * 3


def test_pinned_boundaries_stay_when_the_model_changes(lecture):
    scene = apply(lecture, [Pin(True), UsePolynomial(2), SetWeight(0, 0, text="9")])
    assert scene.display.ghost == Ghost(lecture.rows, lecture.phi)
    (ghost,) = [spots for shape, spots in drawn(scene) if isinstance(shape, Path) and shape.dash]
    assert_allclose(ghost, np.vstack([spots for _, spots in handles(lecture, SlideBoundary)]))


def test_row_tools_change_the_numbers_and_no_probability(scene):
    spots = np.random.default_rng(0).uniform(size=(50, 2))
    edits = [AddToRows(0, text="7,5"), AddToRows(2, pixels=40), CentreRows(), MakeReference(1)]
    after = scene
    for edit in edits:
        before, after = after, apply(after, [edit])
        assert not np.array_equal(after.W, before.W)
        assert_allclose(*(softmax(logits(s, spots), axis=1) for s in (after, scene)), atol=1e-7)
        sizes = np.abs(scene.W).max(axis=0)
        assert_allclose((after.W - added(after)) / sizes, scene.W / sizes, atol=1e-12)
    assert not after.W[1].any()
    centred = apply(after, [CentreRows()])
    assert_allclose(centred.W.sum(axis=0) / sizes, 0, atol=1e-12)
    assert apply(centred, [CentreRows()]) == centred
    assert not any(added(apply(after, [SetWeight(0, 0, text="1")])))


def test_a_vector_that_would_round_the_picture_away_is_refused(lecture):
    with pytest.raises(RefusalError, match="swamped"):
        apply(lecture, [AddToRows(1, text="1e20")])


def test_without_biases_the_regions_meet_at_the_origin(lecture):
    scene = apply(lecture.displaying(window=Window((-4, 4), (-3, 3))), [DropBiases()])
    assert_array_equal(scene.W[:, 1:], lecture.W[:, 1:])
    assert_allclose(handles(scene, MoveMeeting)[0][1], [(0.5, 0.5)])
