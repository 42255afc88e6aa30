"""The Softmax page's numbers, read from its frame and compared with SciPy's."""

import re
import tomllib

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, softmax

from mlr_core.scene import bench, storage
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.bench import (
    ChooseNumerator,
    FitBars,
    LeaveFloat64,
    OpenTopic,
    PullLogit,
    SetLogit,
    SetShift,
    SetTemperature,
    UseLogits,
)
from mlr_core.scene.edits.setup import SetClasses
from mlr_core.scene.edits.weights import SetScale, SetWeight
from mlr_core.scene.limits import RefusalError
from mlr_core.views import frame
from mlr_core.views.look import Look, Screen
from mlr_core.views.nodes import Box, Text
from mlr_core.views.reading import Reading
from mlr_ui.words import MESSAGES, catalogue

SIZES = dict.fromkeys(["logit-bars", "power-bars", "share-bars", "sigmoid"], (300, 200))
LOOK = Look(Screen(("softmax",), SIZES), lambda key, **given: catalogue("en")[key].format(**given))


def walk(node):
    yield node
    for child in node.children if isinstance(node, Box) else ():
        yield from walk(child)


def shown(scene, topic="rules"):
    """The texts under each test id."""
    reading = Reading.of(apply(scene, [OpenTopic(topic)]))
    assert frame.drawings(reading, LOOK).keys() == SIZES.keys()
    return {
        node.testid: [text.text for text in walk(node) if isinstance(text, Text)]
        for node in walk(frame.parts(reading, LOOK)["softmax"])
        if node.testid
    }


def values(texts):
    return [float(text.replace("−", "-").lstrip("<>")) for text in texts]


def with_logits(scene, z):
    edits = [SetLogit(i, text=str(value)) for i, value in enumerate(z)]
    return apply(scene, [SetClasses(len(z)), *edits])


def test_the_lecture_answers_the_misconceptions(lecture):
    page = shown(lecture)
    assert page["powers"] == ["20.09", "8103", "3.874e-21"]
    assert page["shares"] == ["0.0025", "0.9975", "4.8e-25"]
    assert "".join(page["fraction"]).endswith("=810320.09+8103+3.874e-21=81038123 = 0.9975")
    assert page["sigmoids"][4] == "1.952"
    assert "134%" in page["division"][-1]
    assert "".join(shown(lecture, "odds")["odds"]).endswith("e6 : 1 = 403 : 1")
    other = shown(apply(lecture, [ChooseNumerator(0)]), "odds")
    assert "".join(other["odds"]).endswith("1 : 403")
    assert shown(apply(lecture, [UseLogits("negative")]))["shares"][1] == "0.8805"


@pytest.mark.parametrize("k", range(2, 9))
def test_every_rule_agrees_with_scipy(lecture, k):
    random = np.random.default_rng(k)
    z, c, T = random.normal(0, 2, k).round(2), random.integers(-3, 4), random.choice([0.7, 1, 3])
    scene = apply(with_logits(lecture, z), [SetShift(text=str(c)), SetTemperature(text=str(T))])
    u, p = (z + c) / T, softmax(z / T)
    page = shown(scene) | shown(scene, "overflow")
    rows = {
        "softmax": p,
        "plain": p,
        "safe": p,
        "argmax": np.eye(k)[z.argmax()],
        "sigmoids": expit(u),
        "division": u / u.sum(),
        "plain_powers": np.exp(u),
        "safe_powers": np.exp(u - u.max()),
    }
    for name, row in rows.items():
        assert_allclose(values(page[name][1 : k + 2]), [*row, row.sum()], 1e-3, 1e-4, err_msg=name)
    assert_allclose(values(page["powers"]), np.exp(u), rtol=1e-3)
    assert_allclose(values(page["shares"]), p, atol=1e-4)
    # The last class was typed last, so it is the chosen one. With two classes this is its p.
    duel = float(shown(scene, "odds")["sigmoid"][-1].split()[-1])
    assert duel == pytest.approx(p[-1] / (p[-1] + p[:-1].max()), abs=1e-4)


@pytest.mark.parametrize("T", ["0.001", "1", "1000"])
@pytest.mark.parametrize(("by", "power", "word"), [(1, "inf", "Overflow"), (-1, "0", "Underflow")])
def test_one_click_breaks_only_the_plain_formula(lecture, T, by, power, word):
    scene = apply(lecture, [SetTemperature(text=T)])
    page = shown(apply(scene, [LeaveFloat64(by)]), "overflow")
    assert page["plain_powers"][1:] == [power] * 4
    assert page["plain"][1:] == ["NaN"] * 4
    assert page["verdict"][0].startswith(word)
    assert page["shares"] == shown(scene)["shares"]
    assert_allclose(values(page["safe"][1:4]), softmax(np.divide([3, 9, -47], float(T))), atol=1e-4)
    assert "0" not in page["safe"] + page["shares"]


@pytest.mark.parametrize(
    ("z", "topic", "testid", "expected"),
    [
        ([0.1, 0.2, -0.3], "rules", "division", "nothing to divide by"),
        ([2, -1], "rules", "division", "cannot be negative"),
        ([1, 1, 0], "rules", "argmax", "A tie"),
        ([709, 709.5], "overflow", "verdict", "Overflow"),
        ([-740, -741], "overflow", "verdict", "lose digits"),
        ([700, -30], "overflow", "verdict", "agree"),
    ],
)
def test_edge_cases_are_named(lecture, z, topic, testid, expected):
    assert expected in shown(with_logits(lecture, z), topic)[testid][-1]


@pytest.mark.parametrize("T", ["0.001", "1000"])
@pytest.mark.parametrize(
    "z", [[1e100, -1e100], [1e100, 1e100], [-1e100] * 2, [1e-320, 0], [1e100, 1e-300, -1e100]]
)
def test_extreme_logits_can_be_shown_dragged_and_stored(lecture, z, T):
    scene = apply(with_logits(lecture, z), [SetTemperature(text=T), LeaveFloat64(1)])
    for case in (
        scene,
        apply(scene, [SetShift(text="0")]),
        apply(scene, [PullLogit(0, at=(1, 0))]),
    ):
        page = shown(case) | shown(case, "odds")
        assert not re.search(r"nan|inf\b", " ".join(map(" ".join, page.values())), re.IGNORECASE)
        assert sum(values(shown(case, "overflow")["safe"][1:-1])) == pytest.approx(1, abs=1e-3)
        assert storage.restore(storage.pieces_of(case)) == case


def test_a_drag_holds_the_axes_and_moves_one_logit(lecture):
    start = apply(lecture, [UseLogits("gentle"), SetShift(text="1")])
    low, high = axis = bench.logit_axis(start)
    for by, expected in [(0, 2), (0.5 / (high - low), 2.5), (-1, low), (1, high)]:
        scene = apply(start, [PullLogit(1, at=(0.5 + by, 0.9))])
        assert bench.shifted(scene) == [3, expected, 0]
        assert bench.logit_axis(scene) == axis
        assert bench.log_ceiling(scene) == max(bench.log_ceiling(start), expected)
    assert bench.logit_axis(apply(scene, [FitBars()]))[1] > high


def test_own_logits_leave_w_alone_and_yield_to_the_probe(lecture):
    assert bench.shifted(apply(lecture, [SetScale(text="0.1")])) == [0.3, 0.9, -4.7]
    scene = apply(lecture, [UseLogits("two"), SetLogit(1, text="-1,5")])
    assert (bench.shifted(scene), scene.rows) == ([2, -1.5], lecture.rows)
    with pytest.raises(RefusalError):
        apply(scene, [PullLogit(2)])
    assert bench.shifted(apply(scene, [SetWeight(0, 0, text="-28")])) == [4, 9, -47]
    assert len(shown(apply(lecture, [SetClasses(2), UseLogits("lecture")]))["shares"]) == 3


def test_german_has_the_same_messages():
    def placeholders(language):
        groups = tomllib.loads((MESSAGES / language / "softmax.toml").read_text("utf-8"))
        return {
            (group, key): set(re.findall(r"{\w+}", text))
            for group, table in groups.items()
            for key, text in table.items()
        }

    assert placeholders("de") == placeholders("en")
