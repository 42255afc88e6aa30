"""From the bytes of a text file or a workbook to rows of cells.

The libraries that decode, find the dialect and read workbooks are imported where they are used,
so that the app starts without them.
"""

import csv
import io
import math
import re
import threading
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from mlr_core.scene.limits import MAX_POINTS
from mlr_core.tables import refusals
from mlr_core.tables.archives import unpacked
from mlr_core.tables.numbers import Stored, is_number
from mlr_core.tables.refusals import TableError, check_size

Row = tuple[int, list[str]]  # The number of a line, from 1, and its cells.
Cell = tuple[int, int]  # A row and a column of a sheet, from 0.
SEPARATORS = (",", ";", "\t", " ", "|")
_ZIP = b"PK\x03\x04"
_ARCHIVE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_DECLARATION = re.compile(r'"?sep=([^"\n])"?[;,]*\n', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])([+\-−–]?[\d.]+),(\d+(?:[eE][+-]?\d+)?[%€]?)(?![^\s;|])")
_SAMPLE_LINES, _SAMPLE_LENGTH = 100, 20_000
_DETECTING = threading.Lock()  # CleverCSV changes a limit of its own for the whole process.


@dataclass(frozen=True)
class Sheet:
    """The rows that are not blank, with no spaces around their cells."""

    rows: list[Row]
    separator: str = ""  # A workbook has none.
    name: str = ""
    names: tuple[str, ...] = ()  # Of all sheets in the workbook.


def sheet_of(content: bytes, name: str | None = None, separator: str | None = None) -> Sheet:
    """Split a file by what it holds, whatever it is called."""
    if len(content) > refusals.MAX_BYTES:
        raise TableError("reader.too_large", limit=refusals.MAX_MEGABYTES)
    if separator not in (None, *SEPARATORS):
        raise TableError("reader.bad_separator")
    if content.startswith(_ZIP):
        return _from_workbook(content, name)
    return _from_text(_decoded(content), separator)


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    found = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    # The library's own ranking is made for prose, and prefers "âˆ’3" to "−3".
    best = max(found, key=lambda match: match.multi_byte_usage, default=None)
    if best is None:
        raise TableError("reader.not_text")
    return str(best).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _from_text(text: str, separator: str | None) -> Sheet:
    if text.count("\n") > refusals.MAX_LINES:
        raise TableError("reader.too_many_points", limit=MAX_POINTS)
    if declared := _DECLARATION.match(text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _separator(text)
    return Sheet(_filled(_records(text, separator)), separator)


def _separator(text: str) -> str:
    from clevercsv import Detector

    with _DETECTING:
        dialect = Detector().detect(_sample(text), delimiters=SEPARATORS)
    return (dialect and dialect.delimiter) or ","


def _sample(text: str) -> str:
    """The last lines, since titles come first, without the signs that only look like structure.

    Those are decimal commas, spaces that line up columns, and apostrophes and backslashes.
    """
    lines = [line.strip(" ") for line in text.rstrip()[-_SAMPLE_LENGTH:].split("\n")]
    sample = "\n".join([line for line in lines if line and line[0] != "#"][-_SAMPLE_LINES:])
    return _DECIMAL_COMMA.sub(r"\1.\2", re.sub(" +", " ", re.sub(r"['\\~]", "", sample)))


def holds_a_point(cells: Iterable[str]) -> bool:
    """Whether at least two of the cells are numbers."""
    return len(list(islice(filter(is_number, cells), 2))) == 2


def _cells(line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    return [cell.strip(' "') for cell in next(csv.reader([line[:5000]], delimiter=separator))]


def _records(text: str, separator: str) -> Iterator[Row]:
    lines: Iterable[str] = io.StringIO(text)
    if separator == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            # A cell may have line breaks, but if points follow them, a quote has swallowed rows.
            if reader.line_num > line and any(
                holds_a_point(_cells(inner, separator))
                for cell in cells
                for inner in cell.split("\n")[1:]
            ):
                raise TableError("reader.open_quote", line=line)
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        key = "reader.open_quote" if reader.line_num > line else "reader.not_text"
        raise TableError(key, line=line) from error


def _filled(rows: Iterable[Row]) -> list[Row]:
    """Gather rows, and stop as soon as there are too many. Code fences come with pasted text."""
    kept: list[Row] = []
    width = 0
    for row in rows:
        cells = row[1]
        if any(cells) and not (len(cells) == 1 and cells[0].startswith("```")):
            kept.append(row)
            if len(cells) > width or not len(kept) % 1024:
                width = max(width, len(cells))
                check_size(len(kept), width)
    return kept


def _from_workbook(content: bytes, name: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(unpacked(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if name is not None and name not in book.sheet_names:
            raise TableError("reader.no_sheet", name=name, sheets=", ".join(book.sheet_names))
        sheet = Sheet([])
        for title in shown if name is None else [name]:
            grid = book.get_sheet_by_name(title, load_merged_cells=True)
            check_size(0, grid.width)
            values: list[list[Any]] = grid.to_python(preserve_errors=True)
            _fill_down(values, grid.merged_cell_ranges or [], grid.start or (0, 0))
            numbered = enumerate(values, grid.start[0] + 1 if grid.start else 1)
            rows = _filled((line, list(map(_text, cells))) for line, cells in numbered)
            sheet = Sheet(rows, name=title, names=tuple(shown))
            if any(holds_a_point(cells) for _, cells in rows[:200]):
                break
    except TableError:
        raise
    except (CalamineError, *_ARCHIVE_ERRORS) as error:
        raise TableError("reader.damaged_workbook") from error
    return sheet


def _fill_down(values: list[list[Any]], merged: Sequence[tuple[Cell, Cell]], start: Cell) -> None:
    """Give each row the value of a cell that is merged down over it. Only the top one has it."""
    filled = 0
    for (top, left), (bottom, _) in merged:
        row, column = top - start[0], left - start[1]
        if 0 <= row < len(values) and 0 <= column < len(values[row]):
            covered = values[row + 1 : max(0, bottom - start[0] + 1)]
            filled += len(covered)
            if filled > refusals.MAX_CELLS:  # Only ranges that overlap add up to so many.
                raise TableError("reader.damaged_workbook")
            for cells in covered:
                cells[column] = values[row][column]


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(repr(value).removesuffix(".0"))
    return str(getattr(value, "value", value)).strip()  # An error, such as #N/A, has a value.
