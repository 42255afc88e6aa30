import math

import numpy as np
import pytest
import scipy.special
from numpy.testing import assert_allclose, assert_array_equal

from mlr_core import Polynomial, log_softmax, one_hot, predict_proba, softmax

LECTURE = np.array([[-29.0, 1, 3], [9, 3, -7], [17, -5, 1]])


def test_the_lectures_example():
    expected = [0.0024726231566347743, 0.99752737684336523, 4.7690715374313835e-25]
    assert_allclose(softmax([3, 9, -47]), expected, rtol=1e-14)
    assert_allclose(predict_proba(LECTURE, [[14, 6], [6, 5]]), [expected, [1 / 3] * 3], rtol=1e-14)


@pytest.mark.parametrize("shape", [(1,), (5,), (7, 3), (2, 4, 8), (0, 3)])
def test_agrees_with_scipy_over_the_last_axis(shape):
    z = np.random.default_rng(0).normal(scale=30, size=shape)
    assert_allclose(softmax(z), scipy.special.softmax(z, axis=-1), rtol=1e-13)
    assert_allclose(log_softmax(z), scipy.special.log_softmax(z, axis=-1), atol=1e-13)


def test_large_logits_do_not_overflow():
    assert_allclose(softmax([5000, 5000 + math.log(3)]), [0.25, 0.75])
    assert_array_equal(softmax([-1.7e308, 1.7e308]), [0, 1])


def test_infinite_logits_give_the_limit():
    assert_array_equal(softmax([[np.inf, 3, -np.inf], [0, 0, -np.inf]]), [[1, 0, 0], [0.5, 0.5, 0]])
    assert_array_equal(log_softmax([2, np.inf]), [-np.inf, 0])


def test_a_tiny_loss_keeps_its_digits():
    assert_allclose(log_softmax([0, 200, 0, 0])[1], -3 * math.exp(-200), rtol=1e-14)
    assert_allclose(log_softmax([4, 4, -900]), np.array([0, 0, -904]) - math.log(2))


@pytest.mark.parametrize(
    ("z", "cause"),
    [([0, np.nan], "NaN"), ([np.inf, np.inf], "tie"), ([], "last axis"), (["a"], "real numbers")],
)
def test_logits_without_an_answer_are_refused(z, cause):
    with pytest.raises(ValueError, match=cause):
        softmax(z)


def test_probabilities_survive_logits_that_overflow():
    assert_array_equal(predict_proba(LECTURE * 1e306, [[1400, 6], [0, 0]]), [[0, 1, 0], [0, 0, 1]])


def test_weights_must_match_the_features():
    with pytest.raises(ValueError, match=r"W must have shape \(k, 6\)"):
        predict_proba(LECTURE, [[1, 2]], Polynomial(2))


def test_one_hot():
    assert_array_equal(one_hot([2, 0], 4), [[0, 0, 1, 0], [1, 0, 0, 0]])
    assert one_hot([], 3).shape == (0, 3)
    with pytest.raises(ValueError, match="negative label -1"):
        one_hot([-1], 3)
