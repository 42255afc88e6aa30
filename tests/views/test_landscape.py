import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax, softmax

from mlr_core.scene.edits import apply
from mlr_core.scene.edits.setup import LoadExample
from mlr_core.scene.edits.weights import SetScale
from mlr_core.views import contours
from mlr_core.views.landscape import LEVELS, log_odds
from mlr_core.views.reading import Reading


def distance_to_line(points, line):
    a, step = line[:-1], np.diff(line, axis=0)
    offsets = points[:, None] - a
    along = np.clip((offsets * step).sum(-1) / ((step**2).sum(-1) + 1e-300), 0, 1)
    return np.linalg.norm(offsets - along[..., None] * step, axis=-1).min(axis=1)


def test_log_odds_agree_with_scipy():
    Z = np.random.default_rng(0).normal(0, 4, (5, 200))
    P = softmax(Z, axis=0)
    assert_allclose(log_odds(Z), np.log(P / (1 - P)), atol=1e-5)


def test_the_lectures_boundaries_leave_6_5_in_the_right_directions(lecture):
    found = {}
    for boundary in Reading.of(lecture).landscape.boundaries:
        ends = lecture.window.to_plane(boundary.lines[0]) - (6, 5)
        near, far = sorted(ends, key=np.linalg.norm)
        assert_allclose(near, 0, atol=1e-12)
        found[boundary.i, boundary.j] = (far / np.abs(far).min()).round(9).tolist()
    assert found == {(0, 1): [5, 1], (0, 2): [-1, 3], (1, 2): [-1, -1]}


@pytest.mark.parametrize("scale", ["0.05", "0.25", "1", "20"])
def test_contours_lie_within_a_pixel_of_their_level(lecture, scale):
    landscape = Reading.of(apply(lecture, [SetScale(text=scale)])).landscape
    errors = []
    for index, (start, stop, _) in enumerate(landscape.terraces.polygons):
        i, level = index // len(LEVELS), LEVELS[index % len(LEVELS)]
        spots = landscape.terraces.spots[start:stop]
        spots = spots[np.all(np.abs(spots - 0.5) < 0.499, axis=1)]

        def odds(spots, i=i):
            log_p = log_softmax(landscape.logits(spots), axis=0)
            return log_p[i] - np.logaddexp.reduce(np.delete(log_p, i, axis=0))

        slope = np.hypot(*((odds(spots + step) - odds(spots)) / 1e-7 for step in 1e-7 * np.eye(2)))
        errors += list(np.abs(odds(spots) - np.log(level / (1 - level))) / slope * 800)
    assert np.median(errors) < 1
    assert max(errors) < 6


@pytest.mark.parametrize("name", ["rings", "xor", "spirals"])
def test_curved_boundaries_run_wherever_the_winner_changes(lecture, name):
    landscape = Reading.of(apply(lecture, [LoadExample(name)])).landscape
    mesh = np.mgrid[0:1:400j, 0:1:400j]
    winners = landscape.logits(mesh.reshape(2, -1).T).argmax(axis=0).reshape(400, 400)
    changes = mesh[:, 1:][:, winners[1:] != winners[:-1]].T
    lines = [line for boundary in landscape.boundaries for line in boundary.lines]
    assert np.min([distance_to_line(changes, line) for line in lines], axis=0).max() < 0.006


@pytest.mark.parametrize("seed", range(10))
def test_thinning_keeps_within_its_tolerance(seed):
    random = np.random.default_rng(seed)
    turns = random.normal(0, 10.0 ** -(seed % 4), 300) * (random.uniform(size=300) < 0.5)
    steps = random.choice([0, 0.001, 0.02], 300) * np.exp(1j * turns.cumsum())
    line = steps.cumsum().view(np.float64).reshape(-1, 2)
    kept, (middle, end) = contours.thinned(line, [120, 300])
    assert end == len(kept) < 300
    assert distance_to_line(line[:120], kept[:middle]).max() <= contours.TOLERANCE
    assert distance_to_line(line[120:], kept[middle:]).max() <= contours.TOLERANCE
