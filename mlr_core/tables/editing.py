"""A scene's points as the cells of a table, and back after the cells were edited."""

from collections.abc import Mapping, Sequence
from typing import Any

from mlr_core.scene.limits import MAX_COORDINATE, RefusalError
from mlr_core.scene.numerals import read_number
from mlr_core.scene.points import Points

Cells = Mapping[str, Sequence[Any]]  # The columns x1, x2, label and held.


class RowError(ValueError):
    """A row, counted from 1, that holds no point."""

    def __init__(self, row: int, refusal: RefusalError) -> None:
        super().__init__(row, refusal)
        self.row, self.refusal = row, refusal


def cells_of(points: Points, names: Sequence[str]) -> dict[str, list[Any]]:
    """Coordinates are text: it keeps every digit, and either decimal mark can be typed."""
    x1, x2 = ([repr(x).removesuffix(".0") for x in axis] for axis in points.X.T.tolist())
    labels = [names[label] for label in points.y.tolist()]
    return {"x1": x1, "x2": x2, "label": labels, "held": points.held.tolist()}


def points_in(cells: Cells, names: Sequence[str]) -> Points:
    """The points in edited cells. Rows that were left blank are dropped."""
    X, y, held = [], [], []
    rows = zip(cells["x1"], cells["x2"], cells["label"], cells["held"], strict=True)
    for row, (x1, x2, label, out) in enumerate(rows, 1):
        if not any(isinstance(cell, str) and cell.strip() for cell in (x1, x2, label)):
            continue
        try:
            X.append((_coordinate(x1), _coordinate(x2)))
            if not isinstance(label, str) or label not in names:
                raise RefusalError("data.no_class")
        except RefusalError as refusal:
            raise RowError(row, refusal) from refusal
        y.append(names.index(label))
        held.append(out is True)
    return Points.of(X, y, held)


def _coordinate(cell: object) -> float:
    if not isinstance(cell, str) or not cell.strip():
        raise RefusalError("data.no_coordinate")
    value = read_number(cell)
    if abs(value) > MAX_COORDINATE:
        raise RefusalError("refusal.huge_coordinate", limit=MAX_COORDINATE)
    return value
