import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import log_softmax

from mlr_core.fitting.families import BERNOULLI, GAUSSIAN, POISSON, SOFTMAX
from mlr_core.fitting.objective import Objective


@pytest.fixture(params=[(20, 3, 2), (40, 4, 3), (1300, 10, 8), (3000, 21, 3)], ids=str)
def problem(request):
    n, m, k = request.param
    rng = np.random.default_rng(n)
    root = rng.normal(size=(m, m))
    objective = Objective(
        SOFTMAX, rng.normal(size=(m, n)), rng.integers(k, size=n), k, root @ root.T
    )
    return objective, rng.normal(size=(k - 1, m)), rng.normal(size=(k - 1, m))


def test_value_is_the_penalised_negative_log_likelihood(problem):
    objective, V, _ = problem
    log_p = log_softmax(objective.B @ V @ objective.psi, axis=0)
    loss = -log_p[objective.y, np.arange(len(objective.y))].sum()
    assert_allclose(objective.at(V).value, loss + np.trace(V @ objective.penalty @ V.T) / 2)


def test_derivatives_match_finite_differences(problem):
    objective, V, d = problem
    here, ahead, behind = (objective.at(V + t * d) for t in (0, 1e-6, -1e-6))
    assert_allclose(np.vdot(here.gradient, d), (ahead.value - behind.value) / 2e-6, rtol=1e-6)
    assert_allclose(objective.value_at_zero, objective.at_zero().value)
    bend = (ahead.gradient - behind.gradient) / 2e-6
    assert_allclose(objective.hessian(here.h) @ d.ravel(), bend.ravel(), atol=1e-5)
    assert_allclose(objective.hessian_times(here.h, d), bend, atol=1e-5)


@pytest.mark.parametrize(
    ("family", "k", "y"),
    [(BERNOULLI, 1, [0, 1, 1, 0]), (GAUSSIAN, 1, [[0.5, -1, 3, 0]]), (POISSON, 1, [[0, 1, 3, 0]])],
)
def test_the_other_families_derivatives_match_finite_differences(family, k, y):
    rng = np.random.default_rng(0)
    objective = Objective(family, rng.normal(size=(3, 4)), np.array(y), k, np.diag([0.0, 1, 2]))
    test_derivatives_match_finite_differences((objective, *rng.normal(size=(2, 1, 3))))


def test_a_tiny_loss_and_its_derivatives_keep_their_digits():
    objective = Objective(SOFTMAX, np.ones((1, 1)), np.array([0]), 2, np.zeros((1, 1)))
    state = objective.at(np.array([[100 / np.sqrt(2)]]))
    found = [state.value, state.gradient.item(), objective.hessian(state.h).item()]
    assert_allclose(found, np.exp(-100) * np.array([1, -np.sqrt(2), 2]), rtol=1e-12)
