"""W with the gradient under each weight, and the points that it was taken on."""

import numpy as np

from mlr_core import softmax
from mlr_core.scene.window import Array
from mlr_core.views.contours import Indices
from mlr_core.views.look import Look
from mlr_core.views.matrix import column, symbols, weights
from mlr_core.views.nodes import Box, Node, Text
from mlr_core.views.notation import fitted, number, typeset
from mlr_core.views.palette import RING
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Marks, pack

MOST_MARKED = 64


def table(reading: Reading, look: Look) -> Box:
    """With a batch of one point, also its φ(x) over the columns and its p − y beside the rows."""
    scene, progress = reading.scene, reading.progress
    head: list[Node] = [Text("W")]
    gradient, over, beside = np.zeros_like(scene.W), list[Node](), list[Node]()
    if progress:
        descent, step = progress.descent, progress.run.now.step
        gradient = descent.gradient(scene.W, step)
        batch = descent.batch(step)
        if len(descent.Y[batch]) == 1:
            (terms,), (y,) = descent.phi[batch], descent.Y[batch]
            p = softmax(scene.W @ terms)
            head.append(Text("φ(x)"))
            over = _numbers(terms)
            for title, values in (("p", p), ("y", y), ("p − y", p - y)):
                beside.append(column([Text(title)], _numbers(values), "logits"))
    style = f"calculation wide gradient {'dense' if scene.k > 3 else ''} {'' if over else 'short'}"
    columns = [symbols(scene, look, head), weights(scene, look, over, gradient), *beside]
    return Box(columns, style=style, testid="gradient")


def rule(reading: Reading, look: Look) -> Box:
    """What J is made of, and the step in symbols."""
    lines = [look.say("training.gradient")]
    if progress := reading.progress:
        penalty = progress.descent.penalty(reading.scene.W)
        loss = reading.losses[~reading.scene.points.held].mean()
        lines.insert(0, look.say("training.sum", loss=number(loss, 4), penalty=number(penalty)))
    lines.append("v ← β v + ∇J,   W ← W − η v")
    return Box([Box([Text(line)], style="line") for line in lines], style="worked")


def on_board(
    reading: Reading, pixels: Array, shown: Indices, radius: float, look: Look
) -> list[Marks]:
    """A halo around each point that the next step will look at, if they are few."""
    scene = reading.scene
    progress = reading.progress if {"training", "lesson"} & {*look.screen.parts} else None
    if not progress or (scene.descent.batch or np.inf) > min(MOST_MARKED, len(scene.training) - 1):
        return []
    batch = np.flatnonzero(~scene.points.held)[progress.descent.batch(progress.run.now.step)]
    xy = pack(pixels[np.intersect1d(batch, shown)])
    return [Marks(xy, RING, 1.5 * radius + 0.6 * look.em, stroke="#e8961e", width=look.em / 3.5)]


def _numbers(values: Array) -> list[Node]:
    return [Text(typeset(fitted(value))) for value in values.tolist()]
