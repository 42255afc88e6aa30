"""Numbers in cells. Only a form like 1,234 needs its neighbours to say what it means."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import read_number
from mlr_core.scene.window import Array

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "."})
_PLAIN = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)?|[.,]\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_TWO_FACED = re.compile(r"[+\-−–‒]? ?(?!0)\d{1,3}([.,])\d{3}")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {ord("’"): ord("'")}
_UNIT_SIGN = re.compile("[%$€£¥]")
_WITH_UNIT = re.compile(r"([+\-−–]?)[$€£¥]\s?([^%$€£¥]+)|([^%$€£¥]*[^%$€£¥\s])\s?[%$€£¥]")
_LONGEST = 400  # Characters: a float written out in full is shorter.


class Stored(str):
    """A cell that a workbook holds as a number, so that its point is a decimal point for sure."""

    __slots__ = ()


def number_in(cell: str) -> float:
    """The number in a cell, or NaN. A single point or comma is taken for the decimal mark."""
    if _PLAIN.fullmatch(cell):
        return float(cell.replace(",", "."))
    text = _without_unit(cell[:_LONGEST]).translate(_FULL_WIDTH)
    if len(cell) > _LONGEST or text.endswith(",") or not any(map(str.isdigit, text)):
        return math.nan
    try:
        return read_number(text + "0" if _TWO_FACED.fullmatch(text) else text)
    except RefusalError:
        return math.nan


def _without_unit(cell: str) -> str:
    found = _UNIT_SIGN.search(cell) and _WITH_UNIT.fullmatch(cell)
    return "".join(found.groups("")) if found else cell


def unit_of(cell: str) -> str:
    """The percent or currency sign in a cell, if it has one."""
    found = _UNIT_SIGN.search(cell)
    return found[0] if found else ""


def usual_unit(cells: Sequence[str]) -> str:
    """The sign that most numbers of a column have, which may be none."""
    if not unit_of("".join(cells)):
        return ""
    units = Counter(map(unit_of, filter(is_number, cells)))
    return max(units, key=units.__getitem__, default="")


def is_number(cell: str) -> bool:
    """Whether a cell holds a number."""
    return not math.isnan(number_in(cell))


def doubtful_mark(cell: str) -> str | None:
    """The mark in a number like 1,234 or 1.234, where it may set off decimals or thousands."""
    found = _TWO_FACED.fullmatch(_without_unit(cell))
    return found[1] if found and not isinstance(cell, Stored) else None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells show, if they agree but for a few slips."""
    votes: Counter[str] = Counter()
    for cell in cells:
        mark = cell[max(cell.rfind("."), cell.rfind(","))] if "." in cell or "," in cell else ""
        if mark and not isinstance(cell, Stored) and not doubtful_mark(cell) and is_number(cell):
            # A mark that comes twice, as in 1.234.567, sets off thousands.
            votes[mark if cell.count(mark) == 1 else ".,".replace(mark, "")] += 1
            if votes.total() == 100:
                break
    return next((mark for mark, count in votes.items() if count > 0.7 * votes.total()), None)


def numbers_in(cells: Sequence[str], decimal: str) -> Array:
    """A column's numbers under a known decimal mark, with NaN where there is none.

    12.5% is 12.5, so a number with another sign than the rest cannot be set beside them.
    """
    grouping = "," if decimal == "." else "."
    ungrouped = (
        cell.replace(grouping, "") if grouping in cell and doubtful_mark(cell) else cell
        for cell in cells
    )
    values = np.fromiter(map(number_in, ungrouped), np.float64, len(cells))
    if unit_of("".join(cells)):
        usual = usual_unit(cells)
        values[[unit_of(cell) != usual for cell in cells]] = np.nan
    return values
