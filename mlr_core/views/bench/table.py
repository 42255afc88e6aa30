"""A small table with a column for each class, and one for the sum."""

from collections.abc import Sequence

from mlr_core.views.bench.working import Working
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Text


def table(work: Working, rows: Sequence[Box], look: Look) -> Box:
    """The rows under a head of class symbols."""
    titles: list[Node] = [work.symbol(i, look) for i in range(work.k)]
    titles.append(Text(look.say("bench.sum")))
    cells = [Box([title], role="columnheader") for title in titles]
    head = Box([Box([], role="cell"), *cells], role="row")
    return Box([head, *rows], role="table", style="by-class")


def row(name: str, title: str, cells: Sequence[Text], look: Look, remark: str = "") -> Box:
    """A title, each class's number and then their sum, and perhaps a remark."""
    colours = [*look.palette.classes[: len(cells) - 1], ""]
    boxes = [
        Box([cell], colour=colour, role="cell") for cell, colour in zip(cells, colours, strict=True)
    ]
    remarks = [Text(remark, role="cell", style="remark")] if remark else []
    return Box([Text(title, role="rowheader"), *boxes, *remarks], role="row", testid=name)
