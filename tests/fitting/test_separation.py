import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mlr_core import Polynomial, fit
from mlr_core.fitting.objective import Objective
from tests.fitting.references import blobs, separable


@pytest.mark.parametrize("on_grid", [False, True])
@pytest.mark.parametrize(("n", "k", "degree"), [(9, 2, 1), (14, 3, 1), (32, 3, 2), (40, 8, 1)])
def test_the_verdict_is_the_linear_programs(n, k, degree, on_grid):
    features, verdicts = Polynomial(degree), set()
    for seed in range(30):
        X, y = blobs(seed, n, k, apart=seed / 8)
        X = X.round() if on_grid else X
        expected = "separable" if separable(features(X), y) else "converged"
        assert fit(0.1 * X + 3, y, features=features, l2=0).status == expected, seed
        verdicts.add(expected)
    assert len(verdicts) == 2


def test_a_tie_on_the_boundary_reaches_its_limit():
    X, y = [[-2], [3], [3], [3], [5]], [0, 0, 1, 1, 1]
    result = fit(X, y, l2=0)
    assert result.status == "separable"
    assert_allclose(result.objective, math.log(27 / 4), atol=1e-7)
    assert_allclose(result.predict_proba(X)[:, 1], [0, 2 / 3, 2 / 3, 2 / 3, 1], atol=1e-7)


@pytest.mark.parametrize("gap", [1e-2, 1e-5, 1e-8, 1e-11])
def test_a_narrow_gap_separates_and_a_narrow_overlap_does_not(gap):
    X = [[0], [1], [1 + gap], [3]]
    result = fit(X, [0, 0, 1, 1], l2=0)
    assert result.status == "separable"
    assert_array_equal(result.predict_proba(X).argmax(axis=1), [0, 0, 1, 1])
    assert fit(X, [0, 1, 0, 1], l2=0).status == "converged"


def scattered_clusters(seed):
    """Return eight clusters, of which some overlap and others stand apart."""
    rng, y = np.random.default_rng(seed), np.arange(300) % 8
    return rng.uniform(-2, 2, (8, 2))[y] + 0.4 * rng.normal(size=(300, 2)), y


def test_overlapping_classes_do_not_hide_that_others_separate():
    X, y = scattered_clusters(4)
    for order in np.random.default_rng(0).permuted(np.tile(np.arange(300), (3, 1)), axis=1):
        assert fit(X[order], y[order], features=Polynomial(5), l2=0).status == "separable"


def test_partly_separable_points_with_many_weights_take_bounded_effort(monkeypatch):
    (X, y), hessians, hessian = scattered_clusters(2), [], Objective.hessian
    monkeypatch.setattr(Objective, "hessian", lambda *args: hessians.append(1) or hessian(*args))
    assert fit(X, y, features=Polynomial(5), l2=0).status == "separable"
    assert len(hessians) < 400


def test_two_points_are_split_by_their_perpendicular_bisector():
    result = fit([[1, 1], [4, 2]], [0, 1], l2=0)
    assert_allclose(result.predict_proba([[2.5, 1.5], [1.5, 4.5]]), 0.5, atol=1e-5)


@pytest.mark.parametrize("tied", [False, True])
def test_dragging_moves_w_smoothly_and_brings_it_back(tied):
    X, y = blobs(0, 15, 3, apart=6)
    if tied:
        X[1] = X[2]
    home, path = X[0].copy(), [fit(X, y, l2=0).W]
    for angle in np.linspace(0, 4 * np.pi, 300):
        X[0] = home + np.array([np.cos(angle) - 1, np.sin(angle)])
        result = fit(X, y, l2=0, start=path[-1])
        assert result.status == "separable"
        path.append(result.W)
    size = np.abs(path[0]).max()
    assert size < (1000 if tied else 100)
    assert np.abs(np.diff(path, axis=0)).max() < 0.03 * size
    assert_allclose(path[-1], path[0], atol=0.003 * size)
    assert_array_equal(result.predict_proba(X).argmax(axis=1)[3:], y[3:])
