"""W as a table of fields, and columns whose rows line up with it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mlr_core.scene.edits.weights import SetWeight
from mlr_core.scene.phi import Phi
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array, Window
from mlr_core.views import notation
from mlr_core.views.controls import symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Field, Node, Text, Thumbnail
from mlr_core.views.notation import fitted, typed, typeset


def column(head: list[Node], rows: Sequence[Node], style: str, testid: str = "") -> Box:
    """A heading over one node a class."""
    return Box(
        [Box(head, style="head"), Box(rows, style="rows", testid=testid)], style=f"column {style}"
    )


def symbols(scene: Scene, look: Look, head: list[Node]) -> Box:
    """The column that says whose row is whose."""
    rows = [symbol(i, look, look.name(name)) for i, name in enumerate(scene.classes)]
    return column(head, rows, "symbols")


def term_names(scene: Scene, look: Look) -> list[str]:
    """What W's columns are called."""
    return [look.say("weights.bias"), *notation.terms(scene.phi)]


def weights(scene: Scene, look: Look, over: Sequence[Node] = (), under: Array | None = None) -> Box:
    """W, perhaps with a node over each column and a number under each weight."""
    names = [look.name(name) for name in scene.classes]
    terms = term_names(scene, look)
    columns: list[Node] = []
    for j, values in enumerate(scene.W.T.tolist()):
        term = notation.spelled(terms[j]) if j else terms[j]
        cells: list[Node] = [
            Field(
                fitted(weight),
                SetWeight(i, j),
                exact=typed(weight, 15),
                cell=(i, j),
                label=f"{names[i]} {term}",
                colour=look.palette.classes[i],
            )
            for i, weight in enumerate(values)
        ]
        if under is not None:
            notes = (Text(typeset(fitted(value))) for value in under[:, j].tolist())
            cells = [Box(pair, style="noted") for pair in zip(cells, notes, strict=True)]
        thumbnail = Thumbnail(_thumbnails(scene.phi, scene.window)[j])
        title = Box([thumbnail, Text(terms[j])], style="term")
        columns.append(column([title, *over[j : j + 1]], cells, ""))
    return Box(columns, style="weights", role="group", label=look.say("weights.name"))


@lru_cache(maxsize=32)
def _thumbnails(phi: Phi, window: Window) -> list[bytes]:
    """Each term across the window, relative to its largest size there."""
    terms = phi.on_lattice(window).T
    terms = terms / np.maximum(np.abs(terms).max(axis=1, keepdims=True), 1e-300)
    # The root lets the signs of high powers show away from the corners too.
    strength = 127 * np.sign(terms) * np.abs(terms) ** (0.6 if phi.kind == "polynomial" else 1)
    side = math.isqrt(terms.shape[1])
    pictures = strength.reshape(-1, side, side).transpose(0, 2, 1)[:, ::-1]
    return [picture.astype(np.int8).tobytes() for picture in pictures]
