import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression

from mlr_core import predict_proba
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.base import Cancel
from mlr_core.scene.edits.looking import FitView, Pan
from mlr_core.scene.edits.points import (
    AddPoint,
    Clear,
    Erase,
    MovePoint,
    MoveProbe,
    Relabel,
    SetCoordinate,
    Spray,
)
from mlr_core.scene.edits.setup import LoadExample, Redraw
from mlr_core.scene.edits.weights import (
    FitOnce,
    ResetWeights,
    SetMode,
    SetPenalty,
    SetScale,
    SetWeight,
)
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import LECTURE_W


def scikit_learns_probabilities(scene):
    terms = scene.phi.features(scene.training.X)[:, 1:]
    model = LogisticRegression(C=1 / scene.l2, solver="newton-cholesky", tol=1e-12)
    return model.fit(terms, scene.training.y).predict_proba(terms)


def probabilities(scene):
    return predict_proba(scene.W, scene.training.X, scene.phi.features)


def test_a_click_gives_short_coordinates_inside_the_window(lecture):
    scene = apply(lecture, [AddPoint(2, (0.31234, 0.5)), AddPoint(1, (1.2, -0.1))])
    assert scene.points.X[-2:].tolist() == [[5.0, 6.0], [16.0, 0.0]]
    assert scene.points.y[-2:].tolist() == [2, 1]
    assert len(lecture.points) == 21


def test_scaling_there_and_back_restores_W_exactly(lecture):
    scaled = apply(lecture, [SetScale(position=-77)])
    assert_allclose(scaled.W, 0.1 * lecture.W)
    assert apply(scaled, [SetScale(position=33), SetScale(position=0)]) == lecture


@pytest.mark.parametrize("edit", [SetWeight(0, 0, text="1"), FitOnce(), ResetWeights()])
def test_any_other_change_of_W_is_the_new_times_one(lecture, edit):
    assert apply(lecture, [SetScale(text="2"), edit]).scale == 1


def test_an_edit_of_a_scaled_W_keeps_the_other_true_weights(lecture):
    scene = apply(lecture, [SetScale(text="0,5"), SetWeight(1, 2, text="4")])
    assert scene.W.tolist() == [[-14.5, 0.5, 1.5], [4.5, 1.5, 4], [8.5, -2.5, 0.5]]


def test_scrubbing_depends_on_the_last_position_alone(lecture):
    direct = apply(lecture, [SetWeight(0, 1, pixels=50)])
    assert direct.W[0, 1] == 2
    assert apply(lecture, [SetWeight(0, 1, pixels=p) for p in (900, -3, 50)]) == direct
    assert apply(direct, [SetWeight(0, 1, pixels=0)], start=lecture) == lecture


def test_fit_mode_refits_after_every_move(lecture):
    scene = apply(lecture, [SetMode("fit")])
    for edit in (MovePoint(0, (0.9, 0.1)), Relabel(2), SetPenalty(text="0.1"), AddPoint(0)):
        scene = apply(scene, [edit])
        assert scene.verdict.status == "converged"
        assert_allclose(probabilities(scene), scikit_learns_probabilities(scene), atol=1e-7)


def test_fit_once_leaves_W_alone_afterwards(lecture):
    fitted = apply(lecture, [FitOnce()])
    moved = apply(fitted, [MovePoint(0, (0.9, 0.1))])
    assert (fitted.mode, fitted.verdict.status, moved.verdict) == ("hand", "converged", None)
    assert_array_equal(moved.W, fitted.W)


@pytest.mark.parametrize("edit", [SetWeight(0, 0, steps=1), SetScale(position=5), ResetWeights()])
def test_editing_W_returns_to_hand_mode(lecture, edit):
    assert apply(lecture, [SetMode("fit"), edit]).mode == "hand"


def test_reset_brings_back_the_lectures_W_from_any_phi(lecture):
    scene = apply(lecture, [LoadExample("spirals"), ResetWeights()])
    assert (scene.rows, scene.phi) == (LECTURE_W, lecture.phi)


def test_the_eraser_takes_all_along_a_quick_stroke(lecture):
    scene = apply(lecture, [Erase((7 / 16, 1.6 / 12), (11 / 16, 1.5 / 12), 0.02)])
    gone = set(map(tuple, lecture.points.X)) - set(map(tuple, scene.points.X))
    assert gone == {(7.5, 1.6), (10.6, 1.5)}


def test_spray_stays_on_the_board(lecture):
    X = apply(lecture, [Clear(), Spray(1, (0.0, 0.0), 0.1, 50, seed=3)]).points.X
    assert 0 < len(X) < 50
    assert np.all((X >= 0) & (X < 3))


def test_zoom_keeps_the_place_under_the_pointer(lecture):
    window = apply(lecture, [Pan((0.25, 0.5), (0.25, 0.5), 2)]).window
    assert (window.x1, window.x2) == ((2, 10), (3, 9))


@pytest.mark.parametrize("zoom", [0.01, 100])
def test_zoom_stops_where_float64_does(lecture, zoom):
    assert apply(lecture, [Pan(zoom=zoom)] * 200).window.usable


def test_typed_coordinates_are_exact_and_come_into_view(lecture):
    scene = apply(lecture, [MovePoint(3), SetCoordinate(0, text="123,456789")])
    assert scene.points.X[3].tolist() == [123.456789, 9]
    assert scene.window.shows((123.456789, 9))


def test_fitting_the_view_shows_points_and_probe(lecture):
    scene = apply(lecture, [MoveProbe((1, 1)), Pan((0, 0), (5, 5), 3), FitView()])
    assert all(map(scene.window.shows, [*scene.points.X, scene.probe]))


def test_cancel_takes_the_gesture_back(lecture):
    assert apply(lecture, [AddPoint(0), SetMode("fit"), Cancel()]) == lecture


def test_a_redrawn_sample_is_fitted_again(lecture):
    scene = apply(apply(lecture, [LoadExample("blobs")]), [Redraw(size=60), Redraw(seed=7)])
    assert (len(scene.points), scene.recipe.seed) == (60, 7)
    assert_allclose(probabilities(scene), scikit_learns_probabilities(scene), atol=1e-7)


@pytest.mark.parametrize(
    ("edits", "key"),
    [
        ([SetWeight(0, 0, text="1e999")], "huge_weight"),
        ([SetWeight(3, 0, text="1")], "gone"),
        ([SetScale(text="21")], "range"),
        ([SetPenalty(text="-1")], "range"),
        ([SetCoordinate(0, text="1e30")], "huge_coordinate"),
        ([MovePoint(-1)], "gone"),
        ([Clear(), FitOnce()], "nothing_to_fit"),
        ([LoadExample("blobs"), Redraw(size=100_000), AddPoint(0)], "too_many_points"),
    ],
)
def test_refusals(lecture, edits, key):
    with pytest.raises(RefusalError) as refusal:
        apply(lecture, edits)
    assert refusal.value.key == f"refusal.{key}"
