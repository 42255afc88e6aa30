"""Labelled points from a table, with the reason for each row that gave none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TextIO

import numpy as np
from numpy.typing import NDArray

from mlr_core.scene.limits import MAX_COORDINATE, MAX_POINTS
from mlr_core.scene.points import Mask
from mlr_core.scene.window import Array
from mlr_core.tables.columns import Choice, held_position, positions
from mlr_core.tables.layout import Column, Table, table_of
from mlr_core.tables.names import seated, tidy
from mlr_core.tables.notes import Note, noted_classes, on_header
from mlr_core.tables.numbers import decimal_mark, doubtful_mark, is_number, numbers_in, usual_unit
from mlr_core.tables.refusals import MAX_BYTES, TableError, english

_YES = frozenset({"1", "1.0", "1,0", "x", "true", "wahr", "yes", "ja"})


@dataclass(frozen=True, slots=True)
class Skipped:
    """A row that gave no point: its line in the file, from 1, and why as a message."""

    line: int
    key: str
    arguments: dict[str, object]

    @property
    def reason(self) -> str:
        """Why, in English."""
        return english()[self.key].format(**self.arguments)

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"Skipped(line={self.line}, reason={self.reason!r})"


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    """Coordinates X (n, 2), and classes y (n,) as indices into `class_names`."""

    X: Array
    y: NDArray[np.intp]
    class_names: list[str]
    skipped: list[Skipped]
    axis_names: tuple[str, str]  # The columns' titles, which may be empty.
    held: Mask  # Which points a column "held out" keeps out of the fit.
    merged: dict[str, list[str]] = field(default_factory=dict)  # A class's several spellings.
    notes: list[Note] = field(default_factory=list)

    def only(self, names: Iterable[str]) -> "LabelledPoints":
        """The points of some classes, which stay in their order."""
        wanted = set(names)
        for name in wanted.difference(self.class_names):
            raise TableError("reader.no_class", name=name)
        kept = seated([name for name in self.class_names if name in wanted])
        places = [kept.index(name) if name in wanted else -1 for name in self.class_names]
        y = np.array(places, dtype=np.intp)[self.y]
        return replace(
            self, X=self.X[y >= 0], y=y[y >= 0], held=self.held[y >= 0], class_names=kept
        )


def read_points(
    path: str | PathLike[str] | bytes | BinaryIO | TextIO,
    x1: Choice = None,
    x2: Choice = None,
    label: Choice = None,
    *,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    merge_labels: bool = True,
) -> LabelledPoints:
    """Read CSV, TSV, text with spaces between the values, or a workbook.

    `path` may also be the file's bytes, or an open file. Columns go by title, or by
    position from 0; those left out are proposed. So are the decimal mark ("." or ","), whether
    there is a header, the sheet and the separator. Labels that differ only in case, and 1 and 1.0,
    are one class unless `merge_labels` is false. Bad input raises a ValueError that names the
    cause.
    """
    table = table_of(_content(path), sheet, header, separator)
    return points_of(table, x1, x2, label, decimal, merge_labels)


def _content(path: str | PathLike[str] | bytes | BinaryIO | TextIO) -> bytes:
    if isinstance(path, bytes):
        return path
    if not isinstance(path, str | PathLike):
        content = path.read(MAX_BYTES + 1)
        return content.encode(errors="replace") if isinstance(content, str) else content
    try:
        with Path(path).open("rb") as file:
            return _content(file)
    except OSError as error:
        raise TableError("reader.unopened", name=str(path), cause=error.strerror) from error


def points_of(
    table: Table,
    x1: Choice,
    x2: Choice,
    label: Choice,
    decimal: str | None = None,
    merge: bool = True,
) -> LabelledPoints:
    """The points in three columns of a table. Gaps in its other columns do not matter."""
    if decimal not in (None, ".", ","):
        raise TableError("reader.bad_mark")
    if not table.lines:
        raise _nothing_usable(_ragged(table))
    chosen = positions(table, x1, x2, label)
    first, second, labels = (table.columns[at] for at in chosen)
    X = np.column_stack(
        [numbers_in(c.cells, decimal or _decimal_mark(table, c.cells)) for c in (first, second)]
    )
    blank = {cell for cell in set(labels.cells) if not tidy(cell)}
    labelled = np.array([cell not in blank for cell in labels.cells])
    sound = np.column_stack([np.abs(X) <= MAX_COORDINATE, labelled])
    usable: Mask = np.logical_and.reduce(sound, axis=1)
    if np.count_nonzero(usable) > MAX_POINTS:
        raise TableError("reader.too_many_points", limit=MAX_POINTS)
    faults = [
        _fault(table, int(row), chosen, sound[row], X[row]) for row in np.flatnonzero(~usable)
    ]
    skipped = sorted(faults + _ragged(table), key=lambda row: row.line)
    if not usable.any():
        raise _nothing_usable(skipped)
    classes, notes = noted_classes(list(compress(labels.cells, usable.tolist())), table, merge)
    held, axes = _held(table, chosen)[usable], (_axis_name(first), _axis_name(second))
    y, names, merged = classes
    return LabelledPoints(
        X[usable], y, names, skipped, axes, held, merged, on_header(table) + notes
    )


def _axis_name(column: Column) -> str:
    """The title, with the sign that was taken off the numbers."""
    unit = usual_unit(column.sample)
    return column.title if unit in column.title else f"{column.title} ({unit})".strip()


def _held(table: Table, chosen: Sequence[int]) -> Mask:
    at = held_position(table, chosen)
    if at is None:
        return np.zeros(len(table.lines), dtype=np.bool_)
    return np.array([cell.casefold() in _YES for cell in table.columns[at].cells])


def _decimal_mark(table: Table, cells: Sequence[str]) -> str:
    """What a column shows, or else the rest of the table, or else what goes with the separator."""
    if shown := decimal_mark(cells):
        return shown
    doubts = {mark for mark in map(doubtful_mark, cells) if mark}
    if not doubts:
        return "."
    others = (column.sample[:50] for column in table.columns if column.numeric)
    if shown := decimal_mark(chain.from_iterable(others)):
        return shown
    # Semicolons are used where the comma is taken; a workbook's text could be from anywhere.
    usual = {";": ",", "": None}.get(table.separator, ".")
    if usual and doubts == {usual}:
        return usual
    row, text = next((at, c) for at, c in enumerate(cells) if doubtful_mark(c) not in (None, usual))
    small, large = text.replace(",", "."), text.replace(",", "").replace(".", "")
    raise TableError("reader.ambiguous", line=table.lines[row], text=text, small=small, large=large)


def _fault(
    table: Table, row: int, chosen: Sequence[int], sound: NDArray[np.bool_], point: Array
) -> Skipped:
    """The first thing that is wrong with a row."""
    which = int(sound.argmin())
    column = table.columns[chosen[which]]
    text = tidy(column.cells[row][:40])
    key = (
        "blank" if not text or which == 2 else "not_a_number" if np.isnan(point[which]) else "huge"
    )
    if key == "not_a_number" and is_number(column.cells[row]):
        key = "other_unit"
    title = column.title[:60] or str(chosen[which] + 1)
    arguments: dict[str, object] = {"column": title, "text": text, "limit": MAX_COORDINATE}
    return Skipped(table.lines[row], f"reader.{key}", arguments)


def _ragged(table: Table) -> list[Skipped]:
    return [
        Skipped(line, "reader.ragged", {"count": count, "width": table.width})
        for line, count in table.ragged
    ]


def _nothing_usable(skipped: list[Skipped]) -> TableError:
    first = skipped[0]
    return TableError("reader.no_points", line=first.line, first=first)
