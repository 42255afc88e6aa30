"""What a step can show beside its text: the other pages' views, and a few simpler ones."""

from collections.abc import Callable

import numpy as np

from mlr_core.lessons.lesson import Control
from mlr_core.scene.limits import MAX_DEGREE
from mlr_core.scene.state import Scene
from mlr_core.views import calculation, controls, matrix, panels, remarks
from mlr_core.views.bench import chain, page
from mlr_core.views.bench.working import working
from mlr_core.views.glms import classifiers
from mlr_core.views.lesson.prose import vector
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Text
from mlr_core.views.notation import number, probability
from mlr_core.views.reading import Reading
from mlr_core.views.training import gradient, steering

View = Callable[[Reading, Look], Node]


def _class_rows(scene: Scene, look: Look, texts: list[str], lit: int | None = None) -> Box:
    rows = [
        Box(
            [controls.symbol(i, look), Text(look.name(name)), Text(texts[i])],
            colour=look.palette.classes[i],
            style="lit" if i == lit else "",
        )
        for i, name in enumerate(scene.classes)
    ]
    return Box(rows, style="class-rows")


def _classes(reading: Reading, look: Look) -> Box:
    counts = [look.say("lesson.points", count=count) for count in reading.scene.points.counts]
    return _class_rows(reading.scene, look, counts)


def _one_hot(reading: Reading, look: Look) -> Box:
    scene, selected = reading.scene, reading.scene.display.selected
    labels = [f"y = {vector(row)}" for row in np.eye(scene.k).tolist()]
    return _class_rows(scene, look, labels, None if selected is None else scene.points.y[selected])


def _weights(reading: Reading, look: Look) -> Box:
    scene = reading.scene
    style = f"calculation {'upright' if scene.phi.size == 3 else 'wide short'}"
    return Box([matrix.symbols(scene, look, [Text("W")]), matrix.weights(scene, look)], style=style)


def _losses(reading: Reading, look: Look) -> Box:
    """The loss of the selected point, or else of the worst."""
    scene = reading.scene
    if not len(scene.points):
        return Box([])
    selected = scene.display.selected
    index = int(reading.losses.argmax()) if selected is None else selected
    loss, label = reading.losses[index], int(scene.points.y[index])
    key = "lesson.worst_point" if selected is None else "lesson.this_point"
    line = [
        Text(look.say(key, x=vector(scene.points.X[index].tolist())) + "\np"),
        controls.symbol(label, look),
        Text(f" = {probability(-loss)},   L = −log p = {number(loss, 3)}"),
    ]
    return Box([Box(line, style="line")], style="worked", testid="point-loss")


def _families(reading: Reading, look: Look) -> Box:
    columns = [
        Box(
            [
                Text(look.say(f"glm.{family}"), style="strong"),
                classifiers.outputs(family, classifiers.under(family, reading), look),
            ]
        )
        for family in classifiers.COMPARED
    ]
    return Box(columns, style="side-by-side")


def _topic(name: str) -> View:
    return lambda reading, look: Box([page.TOPICS[name](working(reading), look)], style="answer")


def _panel(view: View) -> View:
    return lambda reading, look: Box([Box([view(reading, look)], style="panel")], style="panels")


EXHIBITS: dict[Control, View] = {
    "tools": controls.tools,
    "classes": _classes,
    "one_hot": _one_hot,
    "weights": _weights,
    "logits": lambda reading, look: calculation.table(reading, look, with_softmax=False),
    "softmax": calculation.table,
    "worked": calculation.worked,
    "fraction": lambda reading, look: Box([chain.fraction(working(reading), look)], style="chain"),
    "scale": lambda reading, look: controls.scale(reading.scene, look),
    "rules": _topic("rules"),
    "odds": _topic("odds"),
    "overflow": _topic("overflow"),
    "surfaces": _panel(panels.PANELS["surfaces"]),
    "slice": _panel(panels.PANELS["slice"]),
    "rows": _panel(panels.PANELS["rows"]),
    "score": remarks.score,
    "losses": _losses,
    "fit": controls.mode,
    "penalty": lambda reading, look: controls.penalty(reading.scene, look, with_c=False),
    "degree": lambda reading, look: controls.degrees(reading.scene, look, MAX_DEGREE),
    "families": _families,
    "descent": lambda reading, look: Box(
        [steering.transport(reading, look, with_starts=False), gradient.table(reading, look)]
    ),
}
