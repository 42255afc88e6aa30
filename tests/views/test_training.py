import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import MovePoint
from mlr_core.scene.edits.setup import LoadExample, Redraw
from mlr_core.scene.edits.training import (
    Begin,
    Play,
    Recover,
    Seek,
    SetBatch,
    SetRate,
    Step,
    Tick,
)
from mlr_core.scene.edits.weights import SetPenalty
from mlr_core.views.reading import Reading
from mlr_core.views.training.valley import losses_over


def played(scene, frames):
    """The progress after each frame, until the run has arrived."""
    reading = Reading.of(apply(scene, [Play(True)]))
    for _ in range(frames):
        reading = Reading.of(apply(reading.scene, [Tick()]), reading)
        yield reading.progress
        if reading.progress.arrived:
            return


@pytest.mark.parametrize("start", ["present", "zero", "random"])
def test_the_defaults_reach_the_optimum_in_ten_seconds_of_frames(lecture, start):
    *_, last = played(apply(lecture, [Begin(start)]), 600)
    assert last.arrived
    assert_allclose(last.scene.W, last.goal, atol=0.15)
    assert_allclose(last.newton[-1], last.goal, atol=1e-6)


def test_stepping_back_retraces_a_long_run_exactly(lecture):
    *_, last = played(apply(lecture, [SetBatch(text="5")]), 350)
    scene = apply(last.scene, [Seek(200)])
    back = apply(scene, [Step(-1)])
    assert back.run.now.step == scene.run.now.step - 1
    assert np.array_equal(apply(back, [Step(1)]).W, scene.W)


def test_a_run_is_one_undo_step_and_follows_a_moved_point(lecture):
    begun = apply(lecture, [Play(True)])
    *_, last = played(begun, 600)
    assert begun.is_step_after(lecture)
    assert not last.scene.is_step_after(begun)
    moved = apply(last.scene, [MovePoint(0, (0.9, 0.1))])
    first, *_, again = played(moved, 600)
    assert not first.arrived
    assert again.arrived


@pytest.mark.parametrize("rate", ["2", "1000"])
def test_divergence_is_noticed_and_can_be_undone(lecture, rate):
    *_, last = played(apply(lecture, [SetRate(text=rate)]), 100)
    assert last.diverging
    recovered = apply(last.scene, [Recover()])
    assert np.array_equal(recovered.W, lecture.W)
    assert not any(progress.diverging for progress in played(recovered, 100))


def test_without_a_penalty_separable_points_let_w_grow(lecture):
    *_, last = played(apply(lecture, [SetPenalty(text="0"), Begin("zero")]), 300)
    assert not last.has_optimum
    assert np.all(np.diff(np.linalg.norm(last.run.weights[-100:], axis=(1, 2))) > 0)


@pytest.mark.parametrize(("size", "tolerance"), [(60, 1e-5), (3000, 0.03)])
def test_the_landscape_is_the_loss_over_two_weights(lecture, size, tolerance):
    progress = Reading.of(apply(lecture, [LoadExample("blobs"), Redraw(size=size)])).progress
    plane, goal = [0, 4], progress.goal
    weights = goal.ravel()[plane] + [(0, 0), (0.3, 0), (0, -0.05), (-0.5, 0.04)]
    expected = []
    for pair in weights:
        W = goal.copy()
        W.flat[plane] = pair
        expected.append(progress.descent.value(W) - progress.least_loss)
    found = losses_over(progress.descent, goal, plane, weights)
    assert_allclose(found - found[0], expected, atol=tolerance)
    assert found.argmin() == 0
