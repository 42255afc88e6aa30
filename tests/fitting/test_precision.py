"""Input that makes solvers stop early or overflow, judged by 80-digit arithmetic."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlr_core import Polynomial, fit
from mlr_core.fitting import newton
from tests.fitting.references import blobs, optimum

LINE = np.array([[0.0], [1], [3], [4], [6], [7], [9]])
LABELS = [0, 0, 1, 0, 1, 0, 1]


def assert_optimal(X, y, degree=1, l2=1.0, start=None):
    features = Polynomial(degree)
    result = fit(X, y, features=features, l2=l2, start=start)
    value, p = optimum(features(X), y, l2, result.W)
    assert result.status == "converged"
    assert_allclose(result.objective, value, rtol=1e-7, atol=1e-9)
    assert_allclose(result.predict_proba(X), p, atol=1e-6)


@pytest.mark.parametrize("l2", [1e-20, 1e-8, 1, 1e12])
@pytest.mark.parametrize("apart", [0.5, 6])
def test_any_penalty(l2, apart):
    assert_optimal(*blobs(1, 15, 3, apart), l2=l2)


@pytest.mark.parametrize(
    ("degree", "offset", "unit"), [(5, 4, 1), (5, 4, 300), (5, 0, 1e-4), (3, 200, 10), (1, 1e9, 1)]
)
def test_raw_powers_in_odd_units(degree, offset, unit):
    X, y = blobs(2, 30, 2, apart=0.5)
    assert_optimal((X + offset) * unit, y, degree)


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("label", [0, 1, 2])
@pytest.mark.parametrize("distance", [1e4, 1e9, 1e14])
def test_a_far_point_of_any_class(distance, label, l2):
    X, y = blobs(3, 18, 3, apart=0.7)
    assert_optimal(np.vstack([X, [distance, -0.7 * distance]]), np.append(y, label), l2=l2)


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("distance", [1e6, 1e12, 1e18, 1e200])
@pytest.mark.parametrize("count", [1, 12])
def test_far_points_on_their_own_side_change_nothing_even_as_a_majority(count, distance, l2):
    far = distance * np.arange(1, count + 1)[:, None]
    result = fit(np.vstack([LINE, far]), LABELS + [1] * count, l2=l2)
    assert result.status == "converged"
    assert_allclose(result.W, fit(LINE, LABELS, l2=l2).W, atol=1e-6)


@pytest.mark.parametrize("unit", [1e-300, 1e-9, 1e300])
def test_extreme_units(unit):
    assert_allclose(fit(LINE * unit, LABELS, l2=0).W * [1, unit], fit(LINE, LABELS, l2=0).W)


@pytest.mark.parametrize("l2", [0, 1e-20, 1])
def test_redundant_columns_get_the_shortest_weights(l2):
    X = np.column_stack([0.6 * LINE + 100, 0.8 * LINE - 0.3, np.full(7, 0.1)])
    result, along = fit(X, LABELS, l2=l2), fit(LINE, LABELS, l2=l2)
    assert result.status == "converged"
    assert_allclose(result.W[:, 1:], np.outer(along.W[:, 1], [0.6, 0.8, 0]), atol=1e-6)
    assert_allclose(result.predict_proba(X), along.predict_proba(LINE), atol=1e-6)


def test_powers_of_points_on_a_rounded_line():
    X, y = blobs(4, 40, 2, apart=0.3)
    line = np.column_stack([X[:, 0], 0.1 * X[:, 0] + 1000])
    result, along = (fit(points, y, features=Polynomial(2), l2=0) for points in (line, X[:, :1]))
    assert result.status == "converged"
    assert_allclose(result.objective, along.objective)


def test_more_weights_than_points():
    X, y = blobs(5, 5, 3)
    assert_optimal(50 * X, y, degree=3)


@pytest.mark.parametrize("factor", [-1, 30, 1e8, 1e300])
def test_poor_starts(factor):
    X, y = blobs(6, 12, 3, apart=5)
    assert_optimal(X, y, l2=1e-6, start=factor * fit(X, y).W)


def test_a_power_lost_to_rounding_is_not_called_converged():
    X, y = blobs(7, 40, 2, apart=0.5)
    assert fit(X + 1.7e9, y, features=Polynomial(3), l2=0).status == "unfinished"


def test_running_out_of_steps_is_not_called_converged(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 2)
    assert fit(*blobs(8, 40, 3)).status == "unfinished"


def test_many_points_with_a_class_too_rare_for_a_sample():
    X, y = blobs(9, 20_000, 2)
    y[3] = 2
    result = fit(X, y)
    gradient = (result.predict_proba(X) - np.eye(3)[y]).T @ Polynomial(1)(X) + result.W * [0, 1, 1]
    assert result.status == "converged"
    assert np.abs(gradient).max() < 1e-5


@pytest.mark.parametrize("l2", [0, 1e-6, 1])
@pytest.mark.parametrize("offset", [1e14, 1e15, -4e15])
@pytest.mark.parametrize("y", [LABELS, [0, 0, 1, 1, 0, 1, 1]])
def test_a_column_that_varies_in_its_last_bits_is_not_taken_for_constant(y, offset, l2):
    for beside in (np.empty((7, 0)), np.cos(LINE), np.ones((7, 1))):
        near = np.column_stack([LINE, beside])
        far = np.column_stack([LINE + offset, beside])
        result, truth = fit(far, y, l2=l2), fit(near, y, l2=l2)
        error = np.abs(result.predict_proba(far) - truth.predict_proba(near)).max()
        assert result.status != "converged" or error < 1e-3


def test_last_bits_beside_a_far_point_are_not_taken_for_constant():
    assert fit(np.vstack([LINE + 1e15, [[0]]]), [*LABELS, 0]).status == "unfinished"


def test_a_penalty_makes_rounding_in_a_constant_column_harmless():
    X = np.column_stack([LINE, 2 * LINE, np.where(LABELS, 0.3, 0.1 + 0.2)])
    assert_optimal(X, LABELS)


@pytest.mark.parametrize("l2", [1e-6, 1e-3])
def test_nearly_separable_points_with_huge_weights_take_few_steps(l2, monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 60)
    X, y = blobs(14, 150, 8, apart=4)
    assert fit(X + 8, y, features=Polynomial(5), l2=l2).status == "converged"
