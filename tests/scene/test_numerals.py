import pytest

from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import add_steps, read_number, round_step, snap


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1,5", 1.5),
        ("1.5", 1.5),
        (" −1,5 ", -1.5),
        ("– 7", -7),
        ("+,5", 0.5),
        ("3.", 3),
        ("2E-3", 0.002),
        ("1,5e−2", 0.015),
        ("0,125", 0.125),
        ("1.250", 1.25),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'000", 1000),
        ("1.000.000", 1e6),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("", "blank"),
        ("1,250", "ambiguous"),
        *((text, "not_a_number") for text in ["abc", "nan", "inf", "1..2", "1,2,3", "1 5", "1_0"]),
    ],
)
def test_nonsense_is_refused_with_its_cause(typed, key):
    with pytest.raises(RefusalError) as refusal:
        read_number(typed)
    assert refusal.value.key == f"refusal.{key}"


def test_round_numbers_stay_round():
    assert add_steps(0.3, -3, 0.1) == 0
    assert snap(0.29999, 0.1) == 0.3
    assert [round_step(x) for x in (1, 1.9, 2, 4.9, 0.07, 3e-9)] == [1, 1, 2, 2, 0.05, 2e-9]
