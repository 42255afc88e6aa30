"""Which columns hold the two coordinates and the class."""

import re
from collections.abc import Container
from numbers import Integral

from mlr_core.scene.limits import MAX_CLASSES
from mlr_core.tables.headers import LABEL_TITLES
from mlr_core.tables.layout import HELD_TITLES, Column, Table
from mlr_core.tables.names import exported_classes, tidy
from mlr_core.tables.numbers import number_in
from mlr_core.tables.refusals import TableError

Choice = str | int | None  # A column's title, its position from 0, or None to have one proposed.
_AXIS_TITLES = (("x1", "x₁", "x_1", "x"), ("x2", "x₂", "x_2", "y"))
_COUNTER_TITLE = re.compile(r"(.*[ _.-])?(id|index|idx|no|nr|number|nummer|row)\.?|unnamed: \d+")


def proposal(
    table: Table, x1: int | None = None, x2: int | None = None, label: int | None = None
) -> tuple[int | None, int | None, int | None]:
    """Fill in the positions that are not given, as far as the table has columns that suit."""
    titles = [column.title for column in table.columns]
    if table.exported_classes == exported_classes(titles[5:]) != [] and x1 is x2 is label is None:
        return 0, 1, 2
    taken = x1, x2, label, held_position(table, (x1, x2, label))
    free = {at: column for at, column in enumerate(table.columns) if at not in taken}
    if label is None:
        label = _label(free, [x1, x2].count(None), len(titles))
    numeric = [at for at, column in free.items() if column.numeric and at != label]
    axes = [x1, x2]
    for axis, names in enumerate(_AXIS_TITLES):
        named = [at for name in names for at in numeric if titles[at].casefold() == name]
        if axes[axis] is None and named and _has_pair(titles, name=titles[named[0]]):
            axes[axis] = named[0]
    ranked = sorted(numeric, key=lambda at: _says_little(table, at))
    rest = iter(sorted([at for at in ranked if at not in axes][: axes.count(None)]))
    x1, x2 = (next(rest, None) if at is None else at for at in axes)
    return x1, x2, label


def held_position(table: Table, taken: Container[int | None]) -> int | None:
    """The column that says which points are held out of the fit, if there is one."""
    titled = [at for at, c in enumerate(table.columns) if c.title.casefold() in HELD_TITLES]
    return next((at for at in titled if at not in taken), None)


def _has_pair(titles: list[str], name: str) -> bool:
    """Whether an axis title has its partner: in "x0, x1", x1 is not the first coordinate."""
    known = {title.casefold() for title in titles}
    pairs = zip(*_AXIS_TITLES, strict=True)
    return "x0" not in known and any(name.casefold() in p and known >= set(p) for p in pairs)


def _label(free: dict[int, Column], axes_wanted: int, width: int) -> int | None:
    spare_numbers = sum(column.numeric for column in free.values()) > axes_wanted
    merits = {
        at: (*merit, at == width - 1, at == 0)
        for at, column in free.items()
        if (spare_numbers or not column.numeric)
        and (merit := _merit_as_label(column, at == 0, at == width - 1))
    }
    return max(merits, key=lambda at: merits[at], default=None)


def _merit_as_label(column: Column, first: bool, last: bool) -> tuple[int, ...] | None:
    """What speaks for a column, the weightiest first; None if it cannot hold classes."""
    title, rows = column.title.casefold(), len(column.sample)
    values = {cell.casefold() for cell in column.sample}
    count, text = len(values), not column.numeric
    named = len(LABEL_TITLES) - LABEL_TITLES.index(title) if title in LABEL_TITLES else 0
    few, repeating = count <= MAX_CLASSES, count <= rows / 2
    whole = text or not any(number_in(value) % 1 > 0 for value in values)
    if not rows or not (named or (few and repeating) or (whole and (few or repeating))):
        return None
    likely = count <= max(MAX_CLASSES, rows / 10)
    # Tables end with their outcome, in words or as 0 and 1, or else begin with their classes.
    coded = {number_in(value) for value in values} in ({0, 1}, {-1, 1}, {0, 1, 2})
    placed = few and repeating and ((last and (text or coded)) or (first and text))
    return named, count > 1, likely, placed, text and count < rows, repeating, text, whole, few


def _says_little(table: Table, at: int) -> bool:
    """Whether a column only numbers the rows, or is the same in all."""
    column = table.columns[at]
    start = [number_in(cell) for cell in column.cells[:20]]
    counting = len(start) > 3 and any(start == list(range(s, s + len(start))) for s in (0, 1))
    unnamed = not column.title and any(other.title for other in table.columns)
    return (
        counting
        or unnamed
        or bool(_COUNTER_TITLE.fullmatch(column.title.casefold()))
        or len(set(column.sample)) == 1 < len(column.sample) - 2
    )


def positions(table: Table, x1: Choice, x2: Choice, label: Choice) -> tuple[int, int, int]:
    """Three different columns: those chosen, and proposals for the others."""
    if len(table.columns) < 3:
        raise TableError("reader.few_columns")
    first, second, third = proposal(table, *(_position(table, c) for c in (x1, x2, label)))
    if third is None:
        raise TableError("reader.no_label")
    if first is None or second is None:
        raise TableError("reader.no_coordinates")
    if len({first, second, third}) < 3:
        raise TableError("reader.same_column")
    return first, second, third


def _position(table: Table, choice: Choice) -> int | None:
    titles = [column.title for column in table.columns]
    if choice is None:
        return None
    if isinstance(choice, Integral) and -len(titles) <= choice < len(titles):
        return int(choice) % len(titles)
    name = tidy(str(choice))
    for spelling in (str, str.casefold) if isinstance(choice, str) else ():
        found = [at for at, title in enumerate(titles) if spelling(title) == spelling(name)]
        if len(found) > 1:
            raise TableError("reader.twin_columns", name=name)
        if found:
            return found[0]
    listed = ", ".join(f"{at} {title}".strip() for at, title in enumerate(titles[:40]))
    raise TableError("reader.no_column", name=name, columns=listed)
