"""From points to a scene, and from a scene to CSV or a table and back."""

import csv
import io
import random
import re

import numpy as np
import pytest
from msgspec.structs import replace

from mlr_core import predict_proba
from mlr_core.scene.edits.setup import HoldOut, SetClasses
from mlr_core.scene.points import Points
from mlr_core.scene.state import CLASS_NAMES
from mlr_core.tables import read_points, write_points
from mlr_core.tables.editing import RowError, cells_of, points_in
from mlr_core.tables.numbers import is_number
from mlr_core.tables.scenes import scene_of, with_points
from mlr_ui.words import LANGUAGES, translator

NAMES = [
    *("=1+1", "+cmd|x", "-2", "@SUM(A1)", "a;=1", "b,=2", "'=3", '"', 'say "a, b"; c', "NA", "na"),
    *("1", "1.0", "1,5", "# x", "sep=;", "square", "Kreis", "class", "held out", "p1(a)", "a|b|c"),
    *("```", "%", "a b c d e f g h", "\\", "(m)", "x2", "🐧"),
]


@pytest.mark.parametrize(
    ("unit", "origin"), [(1, 0), (1e-6, 0), (1e-9, 5e-3), (60, 1.7e9), (1e12, 1.7e15)]
)
def test_any_units_give_the_same_good_picture_and_fit(unit, origin):
    y = np.arange(300) % 3
    X = np.random.default_rng(0).normal(size=(300, 2)) + np.array([[0, 0], [5, 0], [2, 5]])[y]
    rows = zip((X[:, 0] * unit + origin).tolist(), X[:, 1].tolist(), y, strict=True)
    scene = scene_of(read_points("\n".join(f"{a},{b},{c}" for a, b, c in rows).encode()))
    spots = scene.window.to_spots(scene.points.X)
    assert np.all(np.abs(spots - 0.5) < 0.5)
    assert np.all(np.ptp(spots, axis=0) > 0.7)
    assert scene.window.shows(scene.probe)
    assert (scene.mode, scene.verdict.status, scene.recipe.name) == ("fit", "converged", "own")
    P = predict_proba(scene.W, scene.points.X, scene.phi.features)
    assert P[np.arange(300), y].mean() > 0.92


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_reads_back_exactly_and_holds_no_formula(language, lecture):
    say = translator(language)
    chance = random.Random(0)
    base = SetClasses(5).apply(HoldOut(30).apply(lecture))  # Two classes have no points.
    base = replace(base, points=Points.of(base.points.X * 1.001, base.points.y, base.points.held))
    for turn in range(100):
        names, axes = tuple(chance.sample(NAMES, 5)), tuple(chance.sample(NAMES, 2))
        scene = replace(base, classes=names, axes=axes) if turn else base
        content = write_points(scene, say)
        again = scene_of(read_points(content))
        assert again.points == scene.points, (names, axes)
        assert again.axes == scene.axes
        spelt = [say(name.key) if name in CLASS_NAMES else name for name in scene.classes]
        for name, back, own, plain in zip(
            scene.classes, again.classes, CLASS_NAMES, spelt, strict=False
        ):
            assert back == name or (back == own and plain in ("square", "Kreis"))
        for separator in ",;":
            for row in csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator):
                alive = [cell for cell in row if re.match(r"\s*[=+@-]", cell)]
                assert all(is_number(re.split("[,;]", cell)[0]) for cell in alive), alive


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_apps_own_names_keep_their_shapes(language):
    say = translator(language)
    for label, name in enumerate(CLASS_NAMES):
        scene = scene_of(read_points(f"1,2,{say(name.key)}".encode()))
        assert (scene.points.y.tolist(), scene.classes[label]) == ([label], name)


def test_an_export_holds_the_models_probabilities(lecture):
    rows = list(csv.reader(io.StringIO(write_points(lecture, translator()).decode("utf-8-sig"))))
    assert rows[0][:6] == ["x1", "x2", "class", "held out", "predicted", "p1(circle)"]
    P = np.array([row[5:] for row in rows[1:]], dtype=float)
    np.testing.assert_allclose(P, predict_proba(lecture.W, lecture.points.X), rtol=1e-7)


def test_edited_cells_become_points_or_name_the_bad_row(lecture):
    names = ["a", "b", "c"]
    cells = cells_of(lecture.points, names)
    assert points_in(cells, names) == lecture.points
    for row in ([None] * 4, ["−1,5", "40", "c", True]):
        for column, cell in zip(cells.values(), row, strict=True):
            column.append(cell)
    scene = with_points(lecture, points_in(cells, names))
    assert scene.points == lecture.points.plus(Points.of([-1.5, 40], 2, True))
    assert scene.window.shows((-1.5, 40))
    for column, cell in (("x1", "abc"), ("x2", "1e99"), ("x2", None), ("label", None)):
        with pytest.raises(RowError) as error:
            points_in(cells | {column: [cells[column][0], cell, *cells[column][2:]]}, names)
        assert error.value.row == 2
