import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlr_core import decision_regions

LECTURE = np.array([[-29.0, 1, 3], [9, 3, -7], [17, -5, 1]])
LECTURE_AREAS = [409 / 6, 145 / 2, 154 / 3]


def areas(regions):
    """Signed, so that a clockwise polygon would count as negative."""
    shifted = [(region - region[:1]).T for region in regions]
    return [(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 for x, y in shifted]


def test_the_lectures_regions_meet_at_6_5():
    square = decision_regions(LECTURE, (0, 16), (0, 12))[1]
    assert_allclose(sorted(square.tolist()), [[1, 0], [6, 5], [16, 0], [16, 7]])


@pytest.mark.parametrize("factor", [1e-310, 1e-100, 1, 1e100, 5e306])
def test_the_size_of_w_changes_nothing(factor):
    assert_allclose(areas(decision_regions(LECTURE * factor, (0, 16), (0, 12))), LECTURE_AREAS)


def test_a_window_at_a_unix_time():
    now, W = 1.7e9, LECTURE.copy()
    W[:, 0] -= now * W[:, 1]
    assert_allclose(areas(decision_regions(W, (now, now + 16), (0, 12))), LECTURE_AREAS, rtol=1e-6)


def test_the_first_of_equal_rows_wins():
    assert areas(decision_regions(np.zeros((3, 3)), (0, 2), (0, 1))) == [2, 0, 0]
    regions = decision_regions([[0, -1, 0], [0, 1, 0], [0, 1, 0]], (-1, 3), (0, 1))
    assert areas(regions) == [1, 3, 0]
    assert regions[2].shape == (0, 2)


def test_a_class_that_only_ties_along_a_line_is_empty():
    W = [[-0.1, 0.3, 0.7], [0, 0, 0], [0.1, -0.3, -0.7]]
    assert len(decision_regions(W, (-1, 1), (-1, 1))[1]) == 0


@pytest.mark.parametrize("whole", [False, True])
def test_regions_tile_the_window_and_hold_their_winner(whole):
    rng = np.random.default_rng(1)
    for _ in range(200):
        W = rng.normal(size=(rng.integers(1, 9), 3))
        W = W.round() if whole else W
        regions = decision_regions(W, (-2, 3), (-1, 2))
        assert sum(areas(regions)) == pytest.approx(15)
        for i, (region, area) in enumerate(zip(regions, areas(regions), strict=True)):
            if len(region):
                z = W[:, :1] + W[:, 1:] @ region.T
                assert area > 0
                assert_allclose(z[i], z.max(axis=0), atol=1e-12)


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="W must have shape"):
        decision_regions(np.zeros((3, 6)), (0, 1), (0, 1))
    with pytest.raises(ValueError, match="x2_range"):
        decision_regions(LECTURE, (0, 1), (1, 0))
