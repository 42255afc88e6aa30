"""A frame is a tree of nodes for each part of the page that the browser has mounted."""

from collections.abc import Callable

from mlr_core.views import controls, remarks
from mlr_core.views.board import board
from mlr_core.views.calculation import calculation
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node
from mlr_core.views.reading import Reading
from mlr_core.views.surfaces import surfaces

View = Callable[[Reading, Look], Node]

PARTS: dict[str, tuple[View, ...]] = {
    "board": (controls.tools, board, remarks.legend, controls.inspector),
    "model": (controls.mode, calculation, controls.dials, remarks.score, surfaces, remarks.advice),
}


def draw(reading: Reading, look: Look) -> dict[str, Node]:
    """Describe the mounted parts."""
    return {
        name: Box([view(reading, look) for view in PARTS[name]], style=f"part {name}-part")
        for name in look.screen.parts
        if name in PARTS
    }
