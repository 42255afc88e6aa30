"""Whatever the scene, its frame is finite, translated, and says what is unusual."""

import re
from itertools import chain
from typing import get_args

import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import log_loss

from mlr_core import predict_proba
from mlr_core.scene import storage
from mlr_core.scene.display import Overlay
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import AddPoint, Clear
from mlr_core.scene.edits.setup import LoadExample, SetClasses, Standardise, UseBumps, UsePolynomial
from mlr_core.scene.edits.weights import SetMode, SetPenalty, SetScale, SetWeight
from mlr_core.scene.limits import RefusalError
from mlr_core.views import frame
from mlr_core.views.look import Look, Screen
from mlr_core.views.panels import PANELS
from mlr_core.views.reading import Reading
from mlr_ui.words import catalogue
from tests.chance import finite_words, random_edit

ZERO = [SetWeight(i, j, text="0") for i in range(3) for j in range(3)]
EQUAL = [SetWeight(1, j, text=text) for j, text in enumerate(["-29", "1", "3"])]
VIEWS = list(dict.fromkeys(chain(*frame.PARTS.values(), PANELS.values())))


def strict_say(key, **arguments):
    return catalogue("en")[key].format(**arguments)


def words_of(scene, touched=None):
    return words_in(Reading.of(scene), touched, slice(None))


def words_in(reading, touched, share):
    sizes = dict.fromkeys([*frame.PICTURES, "table"], (520, 400))
    look = Look(Screen(tuple(frame.PARTS), sizes, touched=touched), strict_say)
    both = [view(reading, look) for view in VIEWS[share]]
    both += [draw(reading, look, (520, 400)) for draw in [*frame.PICTURES.values()][share]]
    sent = msgspec.json.encode(both, enc_hook=lambda scalar: scalar.item()).decode()
    return finite_words(sent)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([], "21 of 21 right"),
        ([Clear()], "No points yet"),
        ([Clear(), SetMode("fit")], "No points yet"),
        ([Clear(), SetMode("fit"), AddPoint(1)], "only one class"),
        ([SetMode("fit"), SetClasses(4)], "No points to fit for diamond"),
        ([Clear(), *map(AddPoint, range(3)), SetMode("fit")], "0 of 3 right"),
        (ZERO, "probability 1/3 everywhere"),
        (ZERO, "0 of 21 right (0%) · mean loss 1.1"),
        ([*ZERO, UsePolynomial(3)], "probability 1/3 everywhere"),
        (EQUAL, "circle = square"),
        ([SetWeight(0, 1, text="1e100"), SetScale(text="20")], "7 of 21 right"),
        ([SetMode("fit"), SetPenalty(text="0")], "can be separated"),
        ([LoadExample("iris"), SetPenalty(text="0")], "cut off from the rest"),
        ([LoadExample("penguins")], "nothing to divide by"),
        ([LoadExample("rings"), UsePolynomial(1)], "every boundary is straight"),
    ],
)
def test_odd_scenes_are_explained(lecture, edits, expected):
    assert expected in words_of(apply(lecture, edits))


def test_the_worked_example_is_written_out(lecture):
    words = words_of(lecture, touched=(2, 1))
    assert "z = 17·1 + (−5)·14 + 1·6 = −47" in words
    assert "p = e−47 / (e3 + e9 + e−47) = 4.8e-25" in words


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("phi", [UsePolynomial(2), UsePolynomial(5), UseBumps((5, 4))])
def test_the_shown_sum_adds_up_by_hand(lecture, phi, scaled):
    scene = apply(lecture, [LoadExample("penguins"), Standardise(scaled), phi])
    words = words_of(scene, touched=(1, 4))
    terms, total = re.search(r"z = (.*?) = (\S+?)p = ", words).groups()
    terms = re.sub(r" from \d+ more terms", "", terms).replace("·", "*")
    by_hand, shown = (eval(text.replace("−", "-")) for text in (terms, total))
    assert by_hand == pytest.approx(shown, rel=2e-3, abs=2e-3)


def test_scores_agree_with_scikit_learn(lecture):
    scene = apply(lecture, [LoadExample("blobs")])
    P, reading = predict_proba(scene.W, scene.points.X, scene.phi.features), Reading.of(scene)
    assert_allclose(reading.losses.mean(), log_loss(scene.points.y, P))
    assert np.array_equal(reading.right, P.argmax(axis=1) == scene.points.y)


@pytest.mark.parametrize("seed", range(25))
def test_random_edits_keep_frames_finite_and_scenes_storable(lecture, seed):
    random, scene = np.random.default_rng(seed), lecture.displaying(overlays=get_args(Overlay))
    reading, turn = Reading.of(scene), seed
    for _ in range(30):
        try:
            scene = apply(scene, [random_edit(random)])
        except RefusalError as refusal:
            strict_say(refusal.key, **refusal.arguments)
        if scene != reading.scene:
            # What an edit has made odd stays so for several more, so the views can take turns.
            reading, turn = Reading.of(scene, reading), turn + 1
            words_in(reading, (2, 2), slice(turn % 4, None, 4))
            assert storage.restore(storage.pieces_of(scene)) == scene
    words_of(scene, touched=(2, 2))
