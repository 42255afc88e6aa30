"""The panels' numbers, against SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax, softmax
from sklearn.metrics import confusion_matrix

from mlr_core.scene.edits import apply
from mlr_core.scene.edits.looking import MoveCut, Pan, SetCut, ShowPoint, TurnPage
from mlr_core.scene.edits.points import MovePoint
from mlr_core.scene.edits.setup import HoldOut, LoadExample, SetClasses, UsePolynomial
from mlr_core.scene.edits.weights import SetScale
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import LECTURE_W
from mlr_core.views import board
from mlr_core.views.look import Look, Screen
from mlr_core.views.nodes import Text
from mlr_core.views.palette import CROSS, LIGHT, SYMBOLS
from mlr_core.views.panels import confusion, simplex, table
from mlr_core.views.panels import slice as slice_
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import SUBPIXELS, Marks, Path
from mlr_ui.words import catalogue, translator

SIZE = (512, 240)
LOOK = Look(Screen(sizes={"table": SIZE}), translator())


def vertices(shape):
    return np.frombuffer(shape.xy, "<i2").reshape(-1, 2) / SUBPIXELS


def texts(node):
    if isinstance(node, Text):
        return [node.text] if node.text and node.style != "letter" else []
    return [text for child in getattr(node, "children", ()) for text in texts(child)]


def table_rows(scene):
    nodes = table.place(Reading.of(scene), LOOK).children
    return next(node for node in nodes if node.style == "records").children


def scrambled(lecture, k):
    """Penguins, some held out, under a random quadratic W; and their logits."""
    scene = apply(lecture, [LoadExample("penguins"), HoldOut(30), UsePolynomial(2), SetClasses(k)])
    scene = scene.by_hand(np.random.default_rng(k).normal(size=scene.W.shape))
    return scene, scene.phi.features(scene.points.X) @ scene.W.T


@pytest.mark.parametrize("steepness", [0.05, 1, 20, 1e90])
def test_the_slices_painted_curves_are_within_a_pixel_of_softmax(lecture, steepness):
    scene = lecture.by_hand(steepness * lecture.W)
    shapes = slice_.draw(Reading.of(scene), LOOK, SIZE).layers[0]
    curves = [s for s in shapes if isinstance(s, Path) and s.stroke in LIGHT.classes][3:]
    left, right = vertices(curves[0])[[0, -1], 0]
    plot = slice_._plots(SIZE, LOOK.em)[1]
    xs = np.linspace(left, right, 997)

    def exact(xs):
        x1 = 1 + 14 * (xs - left) / (right - left)
        P = softmax(scene.W @ np.array([np.ones_like(x1), x1, np.full_like(x1, 6)]), axis=0)
        return plot.bottom - plot.height * (slice_.AIR + (1 - 2 * slice_.AIR) * P)

    near = np.array([exact(xs + shift) for shift in (-0.6, 0, 0.6)])
    painted = np.array([np.interp(xs, *vertices(curve).T) for curve in curves])
    assert np.all((near.min(axis=0) - 0.3 <= painted) & (painted <= near.max(axis=0) + 0.3))
    assert max(len(vertices(curve)) for curve in curves) < 300


def test_along_the_first_slice_circle_rises_and_falls_although_its_logit_only_rises(lecture):
    Z, P = slice_.profile(Reading.of(lecture), 15)
    assert_allclose(Z, np.array(LECTURE_W) @ np.array([(1, x1, 6) for x1 in range(1, 16)]).T)
    assert np.all(np.diff(Z[0]) > 0)
    assert max(P[0, 0], P[0, -1]) < 0.01 < 0.99 < P[0].max()


def test_the_line_stays_on_the_board_and_keeps_a_direction(lecture):
    def ends(*edits):
        return lecture.window.to_plane(apply(lecture, edits).display.cut)

    assert_allclose(ends(MoveCut(origin=(0.5, 0.5), at=(0.9, 0.751))), [(2, 9), (16, 9)])
    assert_allclose(ends(MoveCut(0, at=(-1, 2))), [(0, 12), (15, 6)])
    assert_allclose(ends(MoveCut(0, at=(15 / 16, 0.5))), [(14.84, 6), (15, 6)])
    assert_allclose(ends(SetCut(1, 1, text="2,5"), SetCut(1, 1, steps=1)), [(1, 6), (15, 2.6)])
    with pytest.raises(RefusalError):
        ends(SetCut(0, 0, text="17"))


def test_the_line_is_on_the_board_only_beside_its_curves(lecture):
    def grabs(panel, pictures):
        look = Look(Screen(sizes=dict.fromkeys(pictures, SIZE)), LOOK.say)
        top = board.draw(Reading.of(lecture.displaying(panel=panel)), look, SIZE).layers[-1]
        return sum(isinstance(getattr(shape, "grab", None), MoveCut) for shape in top)

    assert grabs("slice", ["slice"]) == 3
    assert grabs("slice", []) == 0


def test_a_place_in_the_simplex_is_the_points_probabilities(lecture):
    scene = apply(lecture, [SetScale(text="0.1")])
    regions, marks = simplex.draw(Reading.of(scene), LOOK, SIZE).layers
    kites = [vertices(shape) for shape in regions if isinstance(shape, Path)][:3]
    corners = np.array([kite[0] for kite in kites])

    def shares(places):
        return np.linalg.solve(np.vstack([corners.T, np.ones(3)]), [*places.T, [1] * len(places)]).T

    places = {mark.symbol: vertices(mark) for mark in marks if isinstance(mark, Marks)}
    P = softmax(scene.phi.features(scene.points.X) @ scene.W.T, axis=1)
    for i, kite in enumerate(kites):
        assert_allclose(shares(places[SYMBOLS[i]]), P[scene.points.y == i], atol=2e-3)
        assert np.all(shares(kite)[:, i] >= shares(kite).max(axis=1) - 2e-3)
    assert_allclose(shares(places[CROSS])[0], softmax([0.3, 0.9, -4.7]), atol=2e-3)


@pytest.mark.parametrize(("k", "reason"), [(2, "lie on a line"), (5, "fill 4 dimensions")])
def test_other_counts_of_classes_are_told_why_they_have_no_simplex(lecture, k, reason):
    assert reason in texts(simplex.place(Reading.of(apply(lecture, [SetClasses(k)])), LOOK))[0]


@pytest.mark.parametrize("k", [2, 3, 8])
def test_the_pages_of_the_table_hold_every_point_once_with_scipys_numbers(lecture, k):
    scene, Z = scrambled(lecture, k)
    rows, y = [], scene.points.y
    while len(rows) < len(y):
        rows += [texts(row) for row in table_rows(apply(scene, [TurnPage(len(rows))]))]
    shown = np.array([[float(t.replace("−", "-").lstrip("<>")) for t in row[:-1]] for row in rows])
    numbers, Y, logits, P, losses = np.split(shown, np.cumsum([1, k, k, k]), axis=1)
    assert_array_equal(numbers[:, 0], np.arange(len(y)) + 1)
    assert_array_equal(Y, np.eye(k)[y])
    assert_allclose(logits, Z, atol=0.011)
    assert_allclose(P, softmax(Z, axis=1), atol=0.001)
    expected = -log_softmax(Z, axis=1)[np.arange(len(y)), y]
    assert_allclose(losses[:, 0], expected, rtol=2e-3, atol=1e-4)
    assert [row[-1] == "✓" for row in rows] == (Z.argmax(axis=1) == y).tolist()
    worst = table.place(Reading.of(scene), LOOK).children[1].children[-1]
    assert apply(scene, [worst.edit]).display.selected == expected.argmax()


def test_the_table_and_the_board_show_each_others_selection(lecture):
    (row,) = (row for row in table_rows(apply(lecture, [MovePoint(19)])) if row.pressed)
    assert texts(row)[0] == "20"
    scene = apply(lecture, [Pan(zoom=50), row.edit])
    assert scene.window.shows(scene.points.X[19])
    assert texts(table_rows(apply(lecture, [TurnPage(9999)]))[-1])[0] == "21"
    for text in ("0", "22", "1e999"):
        with pytest.raises(RefusalError):
            apply(lecture, [ShowPoint(0, text=text)])


@pytest.mark.parametrize("k", [2, 3, 8])
def test_the_confusion_matrices_are_scikit_learns(lecture, k):
    scene, Z = scrambled(lecture, k)
    found, y, held = confusion.matrices(Reading.of(scene)), scene.points.y, scene.points.held
    for counts, which in zip(found.values(), (~held, held), strict=True):
        expected = confusion_matrix(y[which], Z[which].argmax(axis=1), labels=range(k))
        assert_array_equal(counts, expected)


@pytest.mark.parametrize(
    ("biases", "column"), [((0, 0, 0), 3), ((1, 1, 0), 3), ((0, 1, 1), 3), ((0, 0, 1), 2)]
)
def test_a_tie_for_first_place_is_nobodys_win(lecture, biases, column):
    reading = Reading.of(lecture.by_hand(np.outer(biases, (1.0, 0, 0))))
    (counts,) = confusion.matrices(reading).values()
    assert counts[:, column].tolist() == [7, 7, 7]
    assert (counts.sum(), counts.trace()) == (21, reading.right.sum())


def test_german_has_the_panels_words_too():
    groups = ("panel.", "slice.", "simplex.", "table.", "confusion.")
    assert {key for key in catalogue("en") if key.startswith(groups)} <= set(catalogue("de"))
