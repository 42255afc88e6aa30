import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlr_core import Polynomial
from mlr_core.estimator import SoftmaxRegression
from tests.fitting.references import blobs


@parametrize_with_checks([SoftmaxRegression()])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it, one check skips itself.
    check(estimator)


@pytest.mark.parametrize(("k", "C"), [(2, 1.0), (3, 0.5)])
def test_is_laid_out_like_logistic_regression(k, C):
    X, y = blobs(0, 60, k)
    names = np.array(["Kreis", "Quadrat", "Dreieck"])[y]
    ours = SoftmaxRegression(l2=2).fit(X, names)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, names)
    assert_array_equal(ours.classes_, theirs.classes_)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-6)
    for method in ("predict_proba", "predict_log_proba", "decision_function"):
        assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-6)


def test_a_grid_search_over_a_pipeline_finds_that_a_ring_needs_squares():
    X = np.random.default_rng(0).normal(size=(150, 2))
    grid = {
        "softmaxregression__features": [Polynomial(1), Polynomial(2)],
        "softmaxregression__l2": [0.01, 1000],
    }
    search = GridSearchCV(make_pipeline(StandardScaler(), SoftmaxRegression()), grid, cv=3)
    best = search.fit(1000 * X + 5, np.hypot(*X.T) > 1).best_estimator_[-1]
    assert (best.features, best.l2) == (Polynomial(2), 0.01)
    assert search.best_score_ > 0.9


def test_warns_when_there_is_no_optimum():
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert SoftmaxRegression(l2=0).fit([[0], [1]], ["a", "b"]).status_ == "separable"


def test_the_library_loads_neither_scikit_learn_nor_scipy():
    program = "import sys, mlr_core; print(*sys.modules)"
    root = Path(__file__).parent.parent
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).split()
    assert {"mlr_core", "sklearn", "scipy"} & set(loaded) == {"mlr_core"}


def test_a_search_can_vary_the_degree():
    X = np.random.default_rng(0).normal(size=(90, 2))
    y = X[:, 0] * X[:, 1] > 0
    search = GridSearchCV(SoftmaxRegression(), {"features__degree": [1, 2]}, cv=2).fit(X, y)
    assert search.best_estimator_.features == Polynomial(2)
    assert SoftmaxRegression().features == Polynomial(1)
    with pytest.raises(ValueError, match="'power'"):
        SoftmaxRegression().set_params(features__power=2)
