"""A frame: a tree of nodes for each part that the browser has mounted, and its drawings."""

from collections.abc import Callable
from functools import partial

from mlr_core.views import board, controls, maps, panels, remarks, space, spoken, surfaces
from mlr_core.views.bench import chain, charts, odds, page
from mlr_core.views.calculation import calculation, definition, table
from mlr_core.views.glms import classifiers, counts
from mlr_core.views.lesson import stage
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Size
from mlr_core.views.training import gradient, steering, valley

PARTS: dict[str, tuple[Callable[[Reading, Look], Node], ...]] = {
    "board": (controls.tools, board.place, remarks.legend, controls.inspector, spoken.board),
    "model": (
        controls.mode,
        remarks.score,
        calculation,
        controls.dials,
        panels.place,
        remarks.advice,
    ),
    "lesson": (stage.stage,),
    "softmax": (page.examples, chain.chain, page.dials, page.topics),
    "board_and_weights": (
        controls.tools,
        board.place,
        controls.mode,
        table,
        definition,
        controls.dials,
        spoken.board,
    ),
    "space": (space.choices, space.place, space.advice),
    "board_and_gradient": (
        controls.tools,
        board.place,
        remarks.score,
        gradient.table,
        definition,
        gradient.rule,
        spoken.board,
    ),
    "training": (steering.transport, steering.dials, steering.charts, steering.advice),
    "data": (
        controls.tools,
        board.place,
        remarks.legend,
        remarks.score,
        remarks.advice,
        spoken.board,
    ),
    "glms": (classifiers.settings, classifiers.columns, classifiers.advice),
    "poisson": (classifiers.settings, counts.layout, counts.advice),
    "history": (controls.history,),
}
PICTURES: dict[str, Callable[[Reading, Look, Size], Drawing]] = {
    "board": board.draw,
    "regions": partial(board.draw, probe=False),
    "points": stage.draw_points,
    "points-and-probe": partial(stage.draw_points, probe=True),
    "surfaces": surfaces.draw,
    **panels.PICTURES,
    "logit-bars": charts.logits,
    "power-bars": charts.powers,
    "share-bars": charts.shares,
    "sigmoid": odds.sigmoid,
    "maps": maps.draw,
    **{family: partial(classifiers.draw, family) for family in classifiers.COMPARED},
    "cells": counts.draw_cells,
    "rates": counts.draw_rates,
    "counts": counts.draw_counts,
    "valley": valley.draw,
}


def parts(reading: Reading, look: Look) -> dict[str, Node]:
    """Describe the mounted parts."""
    return {
        name: Box(
            [_unless_moving(view, reading, look) for view in PARTS[name]], style=f"part {name}-part"
        )
        for name in look.screen.parts
        if name in PARTS
    }


def _unless_moving(
    view: Callable[[Reading, Look], Node], reading: Reading, look: Look
) -> Node | None:
    """What is only spoken waits for the gesture's end. None leaves it as it is."""
    return None if look.moving and view is spoken.board else view(reading, look)


def drawings(reading: Reading, look: Look, only: str = "") -> dict[str, Drawing]:
    """Draw the pictures that are on the screen and large enough to draw in, or only one of them."""
    return {
        name: PICTURES[name](reading, look, size)
        for name, size in look.screen.sizes.items()
        if name in PICTURES and only in ("", name) and min(size) >= 5 * look.em
    }
