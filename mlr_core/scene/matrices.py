"""Matrices as they come from the clipboard: out of NumPy, a spreadsheet or a text file."""

import re

import numpy as np

from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import read_number
from mlr_core.scene.window import Array

LONGEST = 20_000  # Characters. The largest W takes about 4,500.
# A comma that cannot be one between thousands.
_DECIMAL_COMMA = re.compile(r"\b0,|,(\d{1,2}|\d{4,})(?!\d)")
_NUMERIC = re.compile(r"[\d\s.,'eE+\-−–]*\d[\d\s.,'eE+\-−–]*|[+-]?(nan|inf)|#.*", re.IGNORECASE)


def read_matrix(text: str) -> Array:
    """Read rows of numbers. Titles above the columns and names before the rows are skipped."""
    if len(text) > LONGEST:
        raise RefusalError("refusal.long_matrix", limit=LONGEST)
    if "..." in text or "…" in text:
        raise RefusalError("refusal.shortened_matrix")
    rows = _bracketed(text) if "[" in text and "]" in text and not _is_sheet(text) else _lines(text)
    if not rows:
        raise RefusalError("refusal.no_matrix")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise RefusalError("refusal.ragged", row=number, count=len(row), first=len(rows[0]))
    if not all(map(str.strip, cells := [cell for row in rows for cell in row])):
        raise RefusalError("refusal.empty_cell")
    # "1,234" alone could be either, but its neighbours can show what commas mean here.
    if any(map(_DECIMAL_COMMA.search, cells)) and not any("." in cell for cell in cells):
        cells = [cell.replace(",", ".") if cell.count(",") == 1 else cell for cell in cells]
    return np.reshape([read_number(cell) for cell in cells], (len(rows), -1))


def _is_sheet(text: str) -> bool:
    """Whether brackets are only part of titles, as in "length [mm]"."""
    return "\t" in text and not re.search(r"\[\s*[\d.+\-−]", text)


def _bracketed(text: str) -> list[list[str]]:
    """Nested lists, NumPy's `print` and `repr`, whose rows may wrap, or MATLAB's [1 2; 3 4]."""
    text = re.sub(r"#.*", "", text)
    text = re.sub(r"np\.(?:float|int)\d+\(([^()]*)\)", r"\1", text)
    rows = re.findall(r"\[([^\[\]]*)\]", text)
    if len(rows) == 1 and ";" in rows[0]:
        rows = rows[0].split(";")
    return [cells for row in rows if (cells := row.replace(",", " ").split())]


def _is_data_frame(rows: list[list[str]]) -> bool:
    """Whether there are titles and an index as pandas writes them, with nothing in the corner."""
    if len(rows) < 2:
        return False
    titles = [cell.strip() for cell in rows[0]]
    titles = titles[1:] if titles and not titles[0] else titles
    if not titles or any(len(row) != len(titles) + 1 for row in rows[1:]):
        return False
    return all(
        cells == [str(n) for n in range(len(cells))] or not any(map(_NUMERIC.fullmatch, cells))
        for cells in (titles, [row[0].strip() for row in rows[1:]])
    )


def _lines(text: str) -> list[list[str]]:
    """A line a row, with tabs, semicolons, commas or spaces between the cells."""
    lines = [line for line in text.splitlines() if line.strip()]
    separator = next((mark for mark in ("\t", ";", ", ") if mark in text), None)
    if separator is None and all(len(line.split()) == 1 for line in lines):
        # One comma a line is a column with decimal commas: no W has just two columns.
        separator = "," if "." in text or any(line.count(",") > 1 for line in lines) else None
    rows = [line.rstrip(" ,;").split(separator) for line in lines]
    if _is_data_frame(rows):
        return [row[1:] for row in rows[1:]]
    if rows and not any(map(_NUMERIC.fullmatch, rows[0])) and len(rows) > 1:
        rows = rows[1:]
    if all(len(row) > 1 and not _NUMERIC.fullmatch(row[0]) for row in rows):
        rows = [row[1:] for row in rows]
    return rows
