import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from mlr_core import Bumps, Polynomial, Standardised

POINTS = np.random.default_rng(0).normal(3, 2, size=(20, 3))


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("degree", [0, 1, 2, 5])
def test_polynomial_has_scikit_learns_columns(degree, width):
    X, theirs = POINTS[:, :width], PolynomialFeatures(degree)
    assert_allclose(Polynomial(degree)(X), theirs.fit_transform(X), rtol=1e-14)
    assert_array_equal(Polynomial(degree).exponents(width), theirs.powers_)


def test_bumps_sit_on_the_cells_with_x1_varying_fastest():
    bumps, X = Bumps((0, 6), (10, 18), grid=(3, 2)), POINTS[:, :2] + (0, 10)
    assert_array_equal(bumps.centres, [[1, 12], [3, 12], [5, 12], [1, 16], [3, 16], [5, 16]])
    assert_array_equal(bumps.widths, [2, 4])
    heights = np.exp(-0.5 * (((X[:, None] - bumps.centres) / bumps.widths) ** 2).sum(axis=2))
    assert_allclose(bumps(X), np.column_stack([np.ones(20), heights]), rtol=1e-13)
    assert_array_equal(bumps([[1e300, 0]]), [[1, 0, 0, 0, 0, 0, 0]])


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_standardising_matches_scikit_learn_in_any_unit(unit):
    features = Standardised.from_data(Polynomial(2), POINTS * unit)
    expected = Polynomial(2)(StandardScaler().fit_transform(POINTS))
    assert_allclose(features(POINTS * unit), expected, atol=1e-13)


def test_a_constant_column_gets_scale_one():
    features = Standardised.from_data(Polynomial(1), [[0.1, 1], [0.1, 3], [0.1, 2]])
    assert (features.centre, features.scale[0]) == ((0.1, 2), 1)


def test_no_points_give_no_rows():
    none = np.empty((0, 2))
    assert Polynomial(3)(none).shape == (0, 10)
    assert Bumps((0, 1), (0, 1))(none).shape == (0, 17)
    assert Standardised.from_data(Polynomial(1), none)(none).shape == (0, 3)


def test_equal_maps_are_one_key():
    first = Standardised(Bumps([0, 1], [0, 2], [2, 2]), np.zeros(2), [1, 2])
    assert {first} == {Standardised(Bumps((0, 1), (0, 2), (2, 2)), (0, 0), (1, 2))}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Polynomial(1.5), "degree"),
        (lambda: Polynomial(1)([1, 2]), "two-dimensional"),
        (lambda: Bumps((1, 1), (0, 1)), "x1_range"),
        (lambda: Bumps((0, 1), (0, 1), (0, 2)), "grid"),
        (lambda: Bumps((0, 1), (0, 1))(POINTS), "2 columns"),
        (lambda: Standardised(Polynomial(1), (0, 0), (1, 0)), "scale must be positive"),
    ],
)
def test_nonsense_is_refused_by_name(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
