"""The public behaviour of `fit` on ordinary, degenerate and invalid input."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.tests.results.results_discrete import Anes

from mlr_core import Bumps, Polynomial, Standardised, fit, log_softmax, newton_iterates, one_hot
from tests.fitting.references import blobs

LECTURE = np.array([[-29.0, 1, 3], [9, 3, -7], [17, -5, 1]])
seeds = st.integers(0, 2**32)
repeatable = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def objective(W, X, y, features, l2):
    loss = -(one_hot(y, len(W)) * log_softmax(features(X) @ W.T)).sum()
    return loss + l2 / 2 * (W[:, 1:] ** 2).sum()


@pytest.mark.parametrize(
    ("n", "k", "features", "l2"),
    [
        (30, 2, Polynomial(1), 1.0),
        (200, 3, Polynomial(3), 0.01),
        (200, 8, Standardised(Polynomial(5), (0, 0), (2, 2)), 5.0),
        (100, 4, Bumps((-3, 3), (-3, 3)), 0.1),
        (20_000, 3, Polynomial(2), 1.0),
    ],
)
def test_agrees_with_scikit_learn(n, k, features, l2):
    X, y = blobs(0, n, k)
    result, columns = fit(X, y, features=features, l2=l2), features(X)[:, 1:]
    C = (2 if k == 2 else 1) / l2
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(columns, y)
    assert result.status == "converged"
    assert_allclose(result.predict_proba(X), theirs.predict_proba(columns), atol=1e-7)
    assert_allclose(result.objective, objective(result.W, X, y, features, l2), rtol=1e-11)


def test_reproduces_statas_election_study():
    data, stata = sm.datasets.anes96.load(), Anes.mnlogit_basezero
    result = fit(data.exog, data.endog, l2=0)
    against_first = np.roll(result.W[1:] - result.W[0], -1, axis=1)  # Stata's bias comes last.
    assert result.status == "converged"
    assert_allclose(against_first.T, stata.params, atol=1e-6, rtol=0)
    assert_allclose(result.objective, 1461.922747, atol=1e-6, rtol=0)


@repeatable
@given(seeds, st.integers(2, 8), st.integers(1, 3), st.sampled_from([0, 1e-3, 1, 1e3]))
def test_order_and_start_change_nothing(seed, k, degree, l2):
    rng, features = np.random.default_rng(seed), Polynomial(degree)
    X, y = blobs(seed, 25 * k, k, apart=0.5)
    result = fit(X, y, features=features, l2=l2)
    assume(result.status != "separable")
    points, classes = rng.permutation(len(y)), rng.permutation(k)
    start = result.W + rng.normal(size=result.W.shape) * 10 ** rng.uniform(-5, 3)
    others = [
        fit(X[points], y[points], features=features, l2=l2).W,
        fit(X, classes[y], features=features, l2=l2).W[classes],
        fit(X, y, features=features, l2=l2, start=start).W,
    ]
    assert result.status == "converged"
    assert_allclose(others, [result.W] * 3, atol=1e-6)


@repeatable
@given(seeds, st.integers(1, 3))
def test_without_a_penalty_units_change_nothing(seed, degree):
    rng, features = np.random.default_rng(seed), Polynomial(degree)
    X, y = blobs(seed, 120, 3, apart=0.5)
    turn = np.linalg.qr(rng.normal(size=(2, 2)))[0]
    other = (X @ turn + 10 ** rng.uniform(0, 6 / degree, 2)) * 10 ** rng.uniform(-12, 12, 2)
    plain, moved = fit(X, y, features=features, l2=0), fit(other, y, features=features, l2=0)
    assert plain.status == moved.status == "converged"
    assert_allclose(moved.predict_proba(other), plain.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("l2", [0, 1])
def test_a_class_without_points_loses_everywhere(l2):
    X, y = blobs(1, 40, 2, apart=0.5)
    result = fit(X, 2 * y, n_classes=4, l2=l2, start=np.ones((4, 3)))
    anywhere = np.random.default_rng(0).normal(size=(60, 2)) * np.logspace(-2, 12, 60)[:, None]
    assert result.status == "converged"
    assert_allclose(result.W[[0, 2]], fit(X, y, l2=l2).W, atol=1e-7)
    assert_array_equal(result.W[[1, 3]], [[-30, 0, 0]] * 2)
    assert result.predict_proba(anywhere)[:, [1, 3]].max() < 1e-12


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(
    ("y", "shares"),
    [([], [1 / 3] * 3), ([1, 1], [0, 1, 0]), ([0, 1, 2, 2], [0.25, 0.25, 0.5])],
)
def test_no_points_one_class_and_coincident_points(y, shares, l2):
    result = fit([[0.1, 7.3]] * len(y), y, n_classes=3, features=Polynomial(2), l2=l2)
    assert result.status == "converged"
    assert_allclose(result.predict_proba([[0.1, 7.3], [-50, 2]]), [shares] * 2, atol=1e-7)


def test_any_function_can_be_the_features():
    X, y = blobs(2, 50, 3)
    result = fit(X, y, features=lambda X: np.column_stack([np.ones(len(X)), np.sin(X)]))
    assert_allclose(result.W, fit(np.sin(X), y).W)


def no_bias(X):
    return X


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [[0, 1], [np.nan, 2]]}, r"X contains NaN at \[1, 0\]"),
        ({"X": [[0, np.inf], [1, 2]]}, "X contains an infinite value"),
        ({"X": [0, 1]}, "X must be two-dimensional"),
        ({"X": [[0], [1, 2]]}, "X must be a rectangular array"),
        ({"X": [[1j, 0], [1, 2]]}, "X must hold real numbers"),
        ({"X": [[0, 1e100], [1, 2]], "features": Polynomial(5)}, "standardise"),
        ({"X": [], "y": []}, "n_classes"),
        ({"y": [0, 1, 1]}, "2 points but y has 3 labels"),
        ({"y": [0, 0.5]}, "not a whole number"),
        ({"y": [0, -1]}, "negative label"),
        ({"y": [0, np.nan]}, "y contains NaN"),
        ({"y": ["a", "b"]}, "labels"),
        ({"y": [[1, 0], [0, 1]]}, "y must be one-dimensional"),
        ({"y": [0, 3], "n_classes": 3}, "label 3"),
        ({"l2": -1}, "l2 must not be negative"),
        ({"l2": np.nan}, "l2 must be a finite number"),
        ({"start": np.zeros((3, 3))}, r"start must have shape \(2, 3\)"),
        ({"start": np.full((2, 3), np.inf)}, "start contains an infinite value"),
        ({"family": "probit"}, "family"),
        ({"features": no_bias}, "first column .* no_bias"),
    ],
)
def test_bad_input_is_refused_by_name(change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": [[0, 1], [2, 3]], "y": [0, 1]} | change)


def test_newton_iterates_go_downhill_from_the_start_to_the_fit():
    X, y = blobs(3, 60, 3)
    path = newton_iterates(X, y, start=LECTURE)
    values = [objective(W, X, y, Polynomial(1), 1.0) for W in path]
    assert_array_equal(path[0], LECTURE)
    assert_allclose(path[-1], fit(X, y).W, atol=1e-7)
    assert len(path) < 20
    assert np.diff(values).max() < 1e-10


def test_a_step_near_the_optimum_is_the_textbooks():
    X, y = blobs(4, 60, 3)
    start = fit(X, y, l2=2).W
    phi, P = Polynomial(1)(X), np.exp(log_softmax(Polynomial(1)(X) @ start.T))
    gradient = (P - one_hot(y, 3)).T @ phi + start * [0, 1, 1]
    H = sum(
        np.kron(np.diag(p) - np.outer(p, p), np.outer(f, f)) for p, f in zip(P, phi, strict=True)
    )
    step = np.linalg.pinv(H + np.diag([0, 1, 1] * 3), rtol=1e-12) @ gradient.ravel()
    assert_allclose(newton_iterates(X, y, start=start)[1], start - step.reshape(3, 3), atol=1e-9)
