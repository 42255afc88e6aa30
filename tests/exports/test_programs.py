"""The programs run as copied, without warnings, and give the app's probabilities."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose

from mlr_core import predict_proba
from mlr_core.exports import programs
from mlr_core.exports.comparison import their_fit
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import Clear
from mlr_core.scene.edits.setup import (
    HoldOut,
    LoadExample,
    Redraw,
    Rename,
    SetClasses,
    Standardise,
    UseBumps,
    UsePolynomial,
)
from mlr_core.scene.edits.weights import SetMode, SetPenalty, SetScale
from mlr_core.views.look import Look, Screen
from mlr_ui.words import translator

pytestmark = pytest.mark.filterwarnings("error")

BLOBS = LoadExample("blobs")
SCENES = {
    "lecture": [SetMode("fit")],
    "two classes": [BLOBS, SetClasses(2), SetPenalty(text="7")],
    "German names": [BLOBS, Rename(0, "Kreis"), Rename(1, "Quadrat"), Rename(2, "Dreieck ä")],
    "quotes": [BLOBS, Rename(0, "'); 1/0; ('"), Rename(1, '"""\\'), Rename(2, "{x} \0 \u202e")],
    "an empty class": [BLOBS, SetClasses(5)],
    "two of three classes": [LoadExample("xor"), SetClasses(3)],
    "no penalty": [BLOBS, SetPenalty(text="0")],
    "two classes, no penalty": [BLOBS, SetClasses(2), SetPenalty(text="0")],
    "raw squares": [BLOBS, UsePolynomial(2), Standardise(False)],
    "standardised": [LoadExample("penguins"), Standardise(True)],
    "degree 5": [LoadExample("spirals")],
    "bumps": [LoadExample("wine"), UseBumps((5, 3))],
    "held out": [BLOBS, HoldOut(30)],
    "from a file": [BLOBS, Redraw(size=1000), HoldOut(10)],
}


@pytest.fixture(params=SCENES)
def scene(request, lecture):
    return apply(lecture, SCENES[request.param])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a program; return its variables, and the probability that it prints for each name."""
    monkeypatch.chdir(tmp_path)

    def run(program):
        variables = {"phi": lambda X: X}
        exec(program, variables)
        lines = (line.rpartition(" ") for line in capsys.readouterr().out.splitlines())
        return variables, {name: float(p) for name, _, p in lines if name in variables["names"]}

    return run


def probabilities(scene):
    return predict_proba(scene.W, scene.points.X, scene.phi.features)


def at_probe(scene, look, classes):
    P = predict_proba(scene.W, [scene.probe], scene.phi.features)[0]
    return pytest.approx({look.name(scene.classes[i]): P[i] for i in classes}, abs=1e-6)


def test_the_fit_is_the_apps_and_the_one_that_the_page_shows(scene, look, run):
    if programs.needs_file(scene):
        Path(programs.POINTS_FILE).write_text(programs.points_file(scene))
    program = programs.fitting(scene, look)
    made, printed = run(program)
    model, theirs = made["model"], their_fit(scene)
    P = model.predict_proba(made["phi"](scene.points.X))
    assert_allclose(P, probabilities(scene)[:, model.classes_], atol=1e-6, rtol=0)
    assert printed == at_probe(scene, look, model.classes_)
    assert len(made["X"]) == len(scene.training)
    points = [line for line in program.splitlines() if line.startswith("    [")]
    assert len(program.splitlines()) - len(points) <= 27
    assert all(len(line) <= programs.WIDTH for line in points)
    assert_allclose(theirs.rows, np.column_stack([model.intercept_, model.coef_]), atol=1e-7)
    ours = scene.W[theirs.classes]
    assert_allclose(theirs.W - theirs.W[0], ours - ours[0], atol=1e-5)
    assert (theirs.gap(scene) < 1e-6, theirs.warnings) == (True, ())


def test_a_hand_edited_w_is_carried_over(scene, look, run):
    noise = np.random.default_rng(0).normal(0, 0.01, scene.W.shape)
    scene = apply(scene.by_hand(scene.W + noise), [SetScale(text="0.7")])
    made, printed = run(programs.loading(scene, look))
    P = made["model"].predict_proba(made["phi"](scene.points.X))
    assert_allclose(P, probabilities(scene), atol=1e-12)
    assert printed == at_probe(scene, look, range(scene.k))
    made, printed = run(programs.forward(scene, look))
    assert_allclose(made["predict_proba"](scene.points.X), probabilities(scene), atol=1e-12)
    assert printed == at_probe(scene, look, range(scene.k))


@pytest.mark.parametrize("write", [programs.loading, programs.forward])
def test_w_alone_needs_no_points(lecture, look, run, write):
    printed = run(write(apply(lecture, [Clear()]), look))[1]
    assert printed == pytest.approx(
        {"circle": 0.002472623, "square": 0.997527377, "triangle": 4.8e-25}, abs=1e-9
    )


def test_an_empty_class_in_the_middle_keeps_the_others_names(lecture, look, run):
    scene = replace(lecture, points=lecture.points.only(lecture.points.y != 1)).fitted()
    assert run(programs.fitting(scene, look))[1] == at_probe(scene, look, [0, 2])
    assert their_fit(scene).gap(scene) < 1e-6


def test_separable_points_are_separated_by_both(lecture, look, run):
    scene = apply(lecture, [SetMode("fit"), SetPenalty(text="0")])
    made = run(programs.fitting(scene, look))[0]
    assert made["model"].score(scene.points.X, scene.points.y) == 1


def test_scikit_learns_warnings_are_reported_and_not_raised(lecture):
    scene = apply(lecture, [LoadExample("penguins"), UsePolynomial(5), Standardise(False)])
    assert "ConvergenceWarning" in their_fit(scene).warnings


@pytest.mark.parametrize("write", [programs.fitting, programs.loading, programs.forward])
def test_german_comments_change_nothing(lecture, look, run, write):
    scene = apply(lecture, [*SCENES["German names"], SetClasses(2), HoldOut(10), UsePolynomial(2)])
    german = write(scene, Look(Screen(), translator("de")))
    assert "program." not in german
    assert run(german)[1] == run(write(scene, look))[1] != {}


def test_scikit_learn_is_not_loaded_before_it_is_needed():
    check = "import sys, app, mlr_ui.scikit_learn; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2], check=True)
