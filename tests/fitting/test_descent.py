import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.metrics import log_loss

from mlr_core import Polynomial, one_hot, softmax
from mlr_core.fitting.descent import Descent

RANDOM = np.random.default_rng(5)
PHI, LABELS = Polynomial(2)(RANDOM.normal(size=(24, 2))), np.arange(24) % 4
W = RANDOM.normal(size=(4, 6))


def descent(l2=0.7, batch=None):
    return Descent(PHI, one_hot(LABELS, 4), l2, batch)


def test_the_value_is_the_mean_loss_and_a_share_of_the_penalty():
    expected = log_loss(LABELS, softmax(PHI @ W.T)) + 0.7 / 48 * (W[:, 1:] ** 2).sum()
    assert descent().value(W) == pytest.approx(expected)


def test_the_gradient_matches_finite_differences():
    expected = approx_fprime(W.ravel(), lambda w: descent().value(w.reshape(W.shape)))
    assert_allclose(descent().gradient(W).ravel(), expected, atol=1e-6)


@pytest.mark.parametrize("size", [1, 6])
def test_the_batches_of_one_pass_average_to_the_full_gradient(size):
    gradients = [descent(batch=size).gradient(W, step) for step in range(24 // size)]
    assert_allclose(np.mean(gradients, axis=0), descent().gradient(W))
