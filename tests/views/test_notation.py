import math

import pytest

from mlr_core import Polynomial
from mlr_core.scene.phi import Phi
from mlr_core.views import notation
from mlr_core.views.axes import LONGEST, ticks


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-29, "-29"),
        (0.30000000000000004, "0.3"),
        (-0.0, "0"),
        (123456.7, "123457"),
        (2.5e-7, "2.5e-7"),
    ],
)
def test_typed(value, text):
    assert notation.typed(value) == text


@pytest.mark.parametrize(
    ("log_p", "text"),
    [
        (math.log(0.0024726231566347743), "0.0025"),
        (math.log(4.7690715374313835e-25), "4.8e-25"),
        (math.log(9.99e-5), "1.0e-4"),
        (-1120, "3.9e-487"),
        (-1e100, "<1e-999"),
        (-1e-30, ">0.9999"),
    ],
)
def test_a_probability_is_never_shown_as_0_or_1(log_p, text):
    assert notation.probability(log_p) == text


def test_a_share_is_not_rounded_to_all_or_none():
    shares = [notation.percent(part, 100_000) for part in (0, 1, 95_000, 99_999, 100_000)]
    assert shares == ["0%", "0.1%", "95%", "99.9%", "100%"]


def test_terms_name_the_librarys_columns():
    names = [notation.spelled(term) for term in notation.terms(Phi(degree=5))]
    values = [eval(name.replace("^", "**").replace(" ", "*"), {"x1": 2, "x2": 3}) for name in names]
    assert values == Polynomial(5)([[2, 3]])[0, 1:].tolist()


@pytest.mark.parametrize(
    "limits",
    [(0, 16), (-3e-6, 8e-6), (1.7e9, 1.7e9 + 60), (1.6e9, 1.8e9), (-1e15, 1e15), (5, 5.00001)],
)
def test_short_tick_labels_and_their_remark_give_the_true_value(limits):
    marks, remark = ticks(limits, 10)
    assert len(marks) >= 4
    for share, label in marks:
        assert len(label) <= LONGEST
        value = eval(f"{label} {remark}".replace("−", "-").replace("×", "*"))
        assert (value - limits[0]) / (limits[1] - limits[0]) == pytest.approx(share, abs=1e-6)
