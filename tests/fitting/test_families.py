"""Bernoulli, Gaussian and Poisson fits, against other libraries and 80-digit arithmetic."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge

from mlr_core import FAMILIES, Polynomial, Standardised, fit, one_hot
from mlr_core.fitting.objective import Objective
from tests.fitting.references import blobs, counts_separable, output_optimum, separable

OTHERS = ["bernoulli", "gaussian", "poisson"]
each_family = pytest.mark.parametrize("family", OTHERS)
STATSMODELS = {
    "bernoulli": sm.families.Binomial(),
    "gaussian": sm.families.Gaussian(),
    "poisson": sm.families.Poisson(),
}


def drawn(family, n, k=2, seed=0):
    """Return points, and k outputs that follow the family."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    z = 0.3 + X @ rng.uniform(-0.8, 0.8, size=(2, k))
    Y = {
        "bernoulli": rng.random(z.shape) < expit(z),
        "gaussian": rng.normal(z),
        "poisson": rng.poisson(np.exp(z)),
    }
    return X, Y[family].astype(float)


def assert_optimal(family, X, Y, degree=1, l2=1.0):
    features = Polynomial(degree)
    result = fit(X, Y, features=features, l2=l2, family=family)
    best = [
        output_optimum(family, features(X), y, l2, w) for y, w in zip(Y.T, result.W, strict=True)
    ]
    assert result.status == "converged"
    assert_allclose(result.objective, sum(value for value, _ in best), rtol=1e-7)
    for found, (_, h) in zip(result.predict(X).T, best, strict=True):
        assert_allclose(found, h, rtol=1e-6, atol=1e-6 * np.abs(h).mean())


@each_family
@pytest.mark.parametrize("l2", [0, 2.5])
@pytest.mark.parametrize(("offset", "unit"), [(0, 1), ([2000, -40], [1e4, 1e-3])])
def test_agrees_with_statsmodels(family, l2, offset, unit):
    X, Y = drawn(family, 80)
    raw = (X + offset) * unit
    result = fit(raw, Y, l2=l2, family=family)
    assert result.status == "converged"
    # statsmodels gets the well-scaled points, and the penalty in their units.
    penalty = np.append(0, l2 / np.square(unit) * np.ones(2))
    for y, found in zip(Y.T, result.predict(raw).T, strict=True):
        model = sm.GLM(y, sm.add_constant(X), STATSMODELS[family])
        w = model.fit(tol=1e-12).params
        for _ in range(10 if l2 else 0):  # Its own ridge fit stops at about 1e-4.
            H = np.diag(penalty) - model.hessian(w, scale=1)
            w += np.linalg.solve(H, model.score(w, scale=1) - penalty * w)
        assert_allclose(found, model.predict(w), rtol=1e-6, atol=1e-7)


@each_family
@pytest.mark.parametrize("l2", [0, 2.5])
@pytest.mark.parametrize(
    ("n", "degree", "unit"), [(150, 3, 1), (150, 1, [300, 0.01]), (6000, 2, 1), (6000, 5, 1)]
)
def test_agrees_with_scikit_learn(family, l2, n, degree, unit):
    (X, Y), features = drawn(family, n), Polynomial(degree)
    X *= unit
    exact = {"solver": "newton-cholesky", "tol": 1e-11}
    model = {
        "bernoulli": LogisticRegression(C=1 / l2 if l2 else np.inf, **exact),
        "gaussian": Ridge(l2, solver="svd"),
        "poisson": PoissonRegressor(alpha=l2 / n, **exact),
    }[family]
    result = fit(X, Y, features=features, l2=l2, family=family)
    assert result.status == "converged"
    for y, w in zip(Y.T, result.W, strict=True):
        model.fit(features(X)[:, 1:], y)
        assert_allclose(w, np.append(model.intercept_, model.coef_), rtol=1e-6, atol=1e-7)


@each_family
@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(
    ("degree", "offset", "unit"), [(1, 0, 1), (3, 200, 10), (3, 0, 1e-4), (1, 1e8, 1)]
)
def test_raw_powers_in_odd_units(family, l2, degree, offset, unit):
    X, Y = drawn(family, 60, k=1)
    assert_optimal(family, (X + offset) * unit, Y, degree, l2)


@each_family
@pytest.mark.parametrize("l2", [0, 1])
def test_a_far_point_and_a_redundant_column(family, l2):
    X, Y = drawn(family, 25)
    X[0] *= 1e7
    assert_optimal(family, np.column_stack([X, 2 * X[:, 0]]), Y, l2=l2)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
@pytest.mark.parametrize(("offset", "unit"), [(0, [1e-12, 1e12]), ([1e9, 0], 1)])
def test_each_output_may_have_its_own_units(family, offset, unit):
    X, Y = drawn(family, 25)
    assert_optimal(family, X, (Y + offset) * unit)


@pytest.mark.parametrize("seed", range(5))
def test_two_standardised_points_whose_squares_differ_only_by_rounding(seed):
    X = 7 + blobs(seed, 2, 2)[0]
    result = fit(X, [1, 4], None, Standardised.from_data(Polynomial(3), X), 0, "gaussian")
    assert result.status == "converged"
    assert_allclose(result.predict(X), [[1], [4]])


def test_least_squares_through_every_point():
    X, _ = blobs(0, 20, 2)
    result = fit(X, 3 + X @ [2, -1], l2=0, family="gaussian")
    assert result.status == "converged"
    assert_allclose(result.W, [[3, 2, -1]])
    assert 0 <= result.objective < 1e-20


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("l2", [0, 1e-6, 1])
def test_a_column_that_varies_in_its_last_bits_is_never_wrongly_converged(family, l2):
    X = np.arange(6.0)[:, None]
    for y in ([0, 0, 1, 0, 1, 1], [1, 0, 0, 0, 0, 1], [0, 0, 0, 1, 1, 1]):
        far, near = (fit(X + offset, y, 2, l2=l2, family=family) for offset in (1e15, 0))
        error = np.abs(far.predict(X + 1e15) - near.predict(X)).max()
        assert far.status != "converged" or error < 1e-3


@pytest.mark.parametrize("family", ["bernoulli", "poisson"])
def test_separation_is_the_linear_programs(family):
    features, verdicts = Polynomial(2), set()
    for seed in range(40):
        X, Y = drawn(family, 8 + seed // 2, k=1, seed=seed)
        phi, y = features(X.round()), Y[:, 0]
        none = separable(phi, y) if family == "bernoulli" else counts_separable(phi, y)
        result = fit(X.round(), Y, features=features, l2=0, family=family)
        assert result.status == ("separable" if none else "converged"), seed
        verdicts.add(result.status)
    assert len(verdicts) == 2


@each_family
@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("error", [1e-3, 1, 1e300])
def test_a_start_changes_nothing(family, l2, error):
    X, Y = drawn(family, 60, k=3)
    cold = fit(X, Y, l2=l2, family=family)
    warm = fit(X, Y, l2=l2, family=family, start=cold.W + error)
    assert warm.status == "converged"
    assert_allclose(warm.W, cold.W, atol=1e-6)


@pytest.mark.parametrize("family", ["softmax", "bernoulli", "poisson"])
def test_a_start_saves_passes_over_the_points(family, monkeypatch):
    (X, y), passes, at = blobs(0, 200, 3), [], Objective.at
    start = fit(X, y, 3, Polynomial(2), family=family).W
    X[0] += 0.05
    monkeypatch.setattr(Objective, "at", lambda *args: passes.append(1) or at(*args))
    fit(X, y, 3, Polynomial(2), family=family, start=start)
    warm = len(passes)
    fit(X, y, 3, Polynomial(2), family=family)
    assert 0 < warm <= (len(passes) - warm) / 2


@each_family
def test_class_indices_stand_for_one_hot_rows(family):
    X, y = blobs(1, 30, 3)
    assert_allclose(fit(X, y, 4, family=family).W, fit(X, one_hot(y, 4), family=family).W)


@pytest.mark.parametrize("family", ["gaussian", "poisson"])
def test_flat_counts_are_one_output_and_not_classes(family):
    X, Y = drawn("poisson", 30, k=1)
    assert_array_equal(fit(X, Y[:, 0].astype(int), family=family).W, fit(X, Y, family=family).W)


@each_family
@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(("y", "shares"), [([1, 1], [0, 1, 0]), ([0, 2, 2, 2], [0.25, 0, 0.75])])
def test_one_class_an_empty_class_and_coincident_points(family, l2, y, shares):
    result = fit([[0.1, 7.3]] * len(y), y, 3, Polynomial(2), l2, family)
    assert result.status == "converged"
    assert_allclose(result.predict([[0.1, 7.3], [-50, 2]]), [shares] * 2, atol=1e-7)


@each_family
def test_no_points(family):
    assert_array_equal(fit([], [], 3, family=family).W, np.zeros((3, 3)))


def test_means_take_any_shape_and_do_not_overflow_noisily():
    z = np.append(np.linspace(-5, 5, 22), [-1e4, 1e4]).reshape(2, 4, 3)
    with np.errstate(over="ignore"):
        expected = [softmax(z, axis=-1), expit(z), z, np.exp(z)]
    for name, h in zip(["softmax", *OTHERS], expected, strict=True):
        assert_allclose(FAMILIES[name].mean(z), h)
        with pytest.raises(ValueError, match="z contains NaN"):
            FAMILIES[name].mean([0, np.nan])


@pytest.mark.parametrize(
    ("family", "change", "cause"),
    [
        ("bernoulli", {"y": [[0, 1], [0.5, 0]]}, r"bernoulli .* 0 or 1, but y has 0.5 at \[1, 0\]"),
        ("bernoulli", {"y": [0, 0.5]}, "not a whole number.* bernoulli"),
        ("poisson", {"y": [3, -1]}, "poisson .* not be negative"),
        ("gaussian", {"y": [[0], [np.nan]]}, "y contains NaN"),
        ("gaussian", {"y": [[0], [1], [2]]}, "2 points but y has 3"),
        ("gaussian", {"y": [[], []]}, "a column for each output"),
        ("gaussian", {"n_classes": 3}, "2 columns, but n_classes=3"),
        ("poisson", {"start": np.zeros((1, 3))}, r"start must have shape \(2, 3\)"),
        ("probit", {}, "softmax, bernoulli, gaussian, poisson, not 'probit'"),
    ],
)
def test_bad_targets_are_refused_by_name(family, change, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**{"X": [[0, 1], [2, 3]], "y": np.eye(2)} | change, family=family)


def test_counts_are_not_offered_as_probabilities():
    with pytest.raises(ValueError, match="poisson family has no class probabilities"):
        fit([[0], [1]], [1, 2], family="poisson").predict_proba([[0]])


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_goes_by_its_object_and_predict_blames_narrow_points(name):
    X, y = [[0, 1], [1, 3], [2, 0], [3, 2]], [0, 1, 1, 0]
    result = fit(X, y, family=FAMILIES[name])
    assert np.array_equal(result.W, fit(X, y, family=name).W)
    with pytest.raises(ValueError, match=r"^X has shape \(1, 1\)"):
        result.predict([[1]])


@pytest.mark.parametrize("l2", [0, 1])
def test_two_classes_one_against_the_other_are_the_two_outputs_fitted_apart(l2):
    X, Y = drawn("bernoulli", 150)
    y = Y[:, 0]
    both = fit(X, y, l2=l2, family="bernoulli")
    no, yes = (fit(X, column[:, None], l2=l2, family="bernoulli") for column in (1 - y, y))
    assert_allclose(both.W, [*no.W, *yes.W], atol=1e-7)
    assert_allclose(both.objective, no.objective + yes.objective)
