import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlr_core import fit, predict_proba
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import AddPoint, MovePoint
from mlr_core.scene.edits.setup import (
    HoldOut,
    LoadExample,
    Redraw,
    Rename,
    SetClasses,
    Standardise,
    UseBumps,
    UsePolynomial,
)
from mlr_core.scene.edits.weights import SetMode, SetPenalty
from mlr_core.scene.examples import NAMES
from mlr_core.views.reading import Reading


def accuracy(scene):
    return Reading.of(scene).right.mean()


@pytest.mark.parametrize("name", [name for name in NAMES if name != "empty"])
def test_each_starting_scene_is_in_view_and_well_classified(lecture, name):
    scene = apply(lecture, [LoadExample(name)])
    assert np.mean([scene.window.shows(x) for x in scene.points.X]) > 0.98
    assert scene.window.shows(scene.probe)
    assert accuracy(scene) > 0.85


@pytest.mark.parametrize("name", ["rings", "xor", "spirals"])
def test_curved_scenes_defeat_linear_features(lecture, name):
    assert accuracy(apply(lecture, [LoadExample(name), UsePolynomial(1)])) < 0.7


@pytest.mark.parametrize(
    ("name", "counts", "first"),
    [
        ("penguins", [151, 123, 68], [39.1, 18.7]),
        ("iris", [50, 50, 50], [1.4, 0.2]),
        ("wine", [59, 71, 48], [14.23, 3.06]),
    ],
)
def test_real_data_is_whole(lecture, name, counts, first):
    points = apply(lecture, [LoadExample(name)]).points
    assert (points.counts[:3], points.X[0].tolist()) == (counts, first)


@pytest.mark.parametrize(
    "edits",
    [
        [UsePolynomial(2)],
        [UsePolynomial(5)],
        [Standardise(True)],
        [UsePolynomial(4), UsePolynomial(1)],
    ],
)
def test_a_richer_or_rescaled_phi_keeps_a_hand_made_model(lecture, edits):
    scene = apply(lecture, edits)
    X = np.random.default_rng(0).uniform(0, 12, (50, 2))
    after = predict_proba(scene.W, X, scene.phi.features)
    assert_allclose(after, predict_proba(lecture.W, X), atol=1e-8)


def test_standardising_is_on_where_raw_units_are_poor_unless_turned_off(lecture):
    assert lecture.phi.scaling is None
    assert apply(lecture, [UsePolynomial(4)]).phi.scaling
    assert apply(lecture, [LoadExample("penguins")]).phi.scaling
    assert apply(lecture, [Standardise(False), UsePolynomial(4)]).phi.scaling is None


@pytest.mark.parametrize("edit", [UsePolynomial(5), UseBumps((5, 4))])
def test_phi_stays_fixed_while_points_move(lecture, edit):
    scene = apply(lecture, [SetMode("fit"), edit])
    assert scene.W.shape == (3, 21)
    assert apply(scene, [MovePoint(0, (0.0, 0.0))]).phi == scene.phi


def test_classes_come_and_go(lecture):
    more = apply(lecture, [Rename(0, "  my  <b> "), SetClasses(8)])
    assert (more.W.shape, more.classes[0]) == ((8, 3), "my <b>")
    fewer = apply(more, [SetClasses(2), Rename(0, "")])
    assert (len(fewer.points), fewer.classes) == (14, lecture.classes[:2])


def test_held_out_points_are_a_share_of_each_class_and_unseen_by_the_fit(lecture):
    scene = apply(lecture, [LoadExample("blobs"), HoldOut(30)])
    points = scene.points
    assert np.bincount(points.y[points.held]).tolist() == [15, 15, 15]
    assert np.all(points.held >= apply(scene, [HoldOut(10)]).points.held)
    assert_allclose(scene.W, fit(points.X[~points.held], points.y[~points.held]).W, atol=1e-6)


def test_without_a_penalty_the_lectures_points_are_separable_and_separated(lecture):
    scene = apply(lecture, [SetMode("fit"), SetPenalty(position=0)])
    assert (scene.l2, scene.verdict.status, accuracy(scene)) == (0, "separable", 1)


def test_drawing_anew_keeps_the_points_that_the_user_placed(lecture):
    scene = apply(lecture, [LoadExample("blobs"), AddPoint(2, (0.125, 0.875)), Redraw(size=30)])
    assert len(scene.points) == 31
    assert (scene.points.X[-1].tolist(), scene.points.y[-1]) == ([2, 10.5], 2)
