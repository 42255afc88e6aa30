import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose
from plotly.graph_objects import Figure

from mlr_core import predict_proba
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.looking import ShowRelief
from mlr_core.scene.edits.points import Clear
from mlr_core.scene.edits.setup import LoadExample, Rename, SetClasses
from mlr_core.scene.edits.training import Step
from mlr_core.scene.edits.weights import SetScale, SetWeight
from mlr_core.views.look import Look, Screen
from mlr_core.views.reading import Reading
from mlr_ui.figures import FIGURES
from mlr_ui.words import translator


def figure_of(name, scene, fine=True):
    return FIGURES[name](Reading.of(scene), Look(Screen(), translator()), fine)


def numbers(array):
    shape = [int(side) for side in array.get("shape", "0").split(",")]
    return np.frombuffer(array["bdata"], array["dtype"]).reshape(shape)


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize(
    "edits",
    [
        [],
        [Clear()],
        [Step(1), Step(1)],
        [LoadExample("spirals"), ShowRelief("logits", 1)],
        [SetClasses(8)],
        [SetWeight(0, 1, text="1e100"), ShowRelief("logits")],
    ],
)
def test_plotly_knows_every_setting_and_the_numbers_are_finite(lecture, name, edits):
    figure = figure_of(name, apply(lecture, edits))
    plain = [
        {key: numbers(v) if isinstance(v, dict) and "bdata" in v else v for key, v in trace.items()}
        for trace in figure["data"]
    ]
    for trace in Figure(plain, figure["layout"]).data:
        assert trace.type == "scatter3d" or np.isfinite(trace.y).all()
        assert trace.type != "mesh3d" or np.all(np.abs(trace.z - 0.5) <= 0.5)
    assert figure["config"]["showSendToCloud"] is False


@pytest.mark.parametrize("scale", ["0.1", "1", "20"])
def test_cliffs_have_no_saw_teeth(lecture, scale):
    """The middle of a triangle lies on the true surface, which a tooth's does not."""
    scene = apply(lecture, [SetScale(text=scale), ShowRelief("probabilities", 1)])
    mesh = figure_of("relief", scene)["data"][0]
    corners = np.array([numbers(mesh["customdata"])[numbers(mesh[key])] for key in "ijk"])
    middles = corners.mean(axis=0)
    middles = middles[np.hypot(*(middles[:, :2] - (6, 5)).T) > 0.6]  # Where three meet is a crease.
    assert_allclose(middles[:, 2], predict_proba(scene.W, middles[:, :2])[:, 1], atol=0.015)


def test_a_class_name_stays_text(lecture):
    scene = apply(lecture, [Rename(0, "<a href=x>%{x}$y$")])
    template = figure_of("relief", scene)["data"][0]["hovertemplate"]
    assert template.startswith("p(&lt;a href=x&gt;&#37;{x}&#36;y&#36; | x)")


def test_an_axis_name_is_neither_a_tag_nor_shown_with_entities(lecture):
    scene = replace(lecture, axes=("R&D ($) <b>", "x"))
    title = figure_of("relief", scene)["layout"]["scene"]["xaxis"]["title"]["text"]
    assert "<b>" not in title
    assert title.replace("\N{ZERO WIDTH SPACE}", "") == "x₁: R&D ($) <b>"
