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


@pytest.mark.parametrize("z", [0.0, -0.0, 1e-300, 0.3, -2, 100, -100, 800, -800])
@pytest.mark.parametrize("y", [0, 1])
def test_a_bernoulli_output_is_two_classes_to_the_last_digits(z, y):
    one = Objective(BERNOULLI, np.ones((1, 1)), np.array([y]), 1, np.zeros((1, 1)))

    def numbers(objective, logits):
        state = objective.at(np.array([[z]]), logits)
        curvature = objective.hessian(state.h).item()
        return state.value, state.doubt, state.gradient.item(), curvature

    logits = np.array([[z]], dtype=float)
    as_two = numbers(one.as_classes(), BERNOULLI.class_logits(logits))
    assert_allclose(numbers(one, logits), as_two, rtol=1e-14)
    assert_allclose(as_two[0], np.logaddexp(0, -z if y else z), rtol=1e-14)


@pytest.mark.parametrize(("family", "k", "rows"), [(SOFTMAX, 3, 2), (BERNOULLI, 1, 1)])
def test_a_rough_hessian_is_near_the_true_one(family, k, rows):
    rng = np.random.default_rng(0)
    psi, y = rng.standard_t(5, size=(4, 20_000)), rng.integers(rows + 1, size=20_000)
    objective = Objective(family, psi, y, k, np.eye(4))
    h = objective.at(rng.normal(size=(rows, 4))).h
    ratios = np.linalg.eigvals(
        np.linalg.solve(objective.hessian(h), objective.rough_hessian(h, 3000))
    )
    assert_allclose(ratios, 1, atol=0.15)
