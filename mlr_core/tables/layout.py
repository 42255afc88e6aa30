"""Find the table in a sheet: below its titles, with its header, and with its columns in line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from mlr_core.tables.files import Row, Sheet, holds_a_point, sheet_of
from mlr_core.tables.headers import holds_titles
from mlr_core.tables.names import exported_classes, tidy, unguarded
from mlr_core.tables.numbers import MISSING, is_number
from mlr_core.tables.refusals import TableError

HELD_TITLES = ("held out", "zurückgehalten")  # In each language of the app.
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_COMMENT_SIGN = re.compile(r"(#+|%|//) ?")
T = TypeVar("T")


@dataclass(frozen=True)
class Column:
    """A column's title, which may be empty, and its cells."""

    title: str
    cells: Sequence[str]

    @cached_property
    def sample(self) -> list[str]:
        """Cells from all parts of the column, without the empty ones."""
        return spread(list(filter(None, self.cells)))

    @cached_property
    def numeric(self) -> bool:
        """Whether most cells that say anything are numbers."""
        return _mostly_numbers(self.sample)


@dataclass(frozen=True)
class Table:
    """Columns of equal length, without the blank ones."""

    columns: list[Column]
    lines: list[int]  # Where each row is in the file.
    ragged: list[tuple[int, int]]  # The line and length of each row that fits no columns.
    width: int  # The length that those should have.
    header: bool
    separator: str
    sheet: str
    sheets: tuple[str, ...]
    guessed: int | None = None  # The line that may be titles or a point, if nobody has said which.

    @cached_property
    def exported_classes(self) -> list[str]:
        """The classes in their order, if the app wrote this table."""
        return exported_classes(column.title for column in self.columns)


def table_of(
    content: bytes,
    sheet: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
) -> Table:
    """The table in a file. `header` says whether its first row holds titles, if that is known."""
    source = sheet_of(content, sheet, separator)
    rows = _single_tabs(source.rows) if source.separator == "\t" else source.rows
    if not rows:
        raise TableError("reader.empty")
    titles, body, guessed = _parted(rows, header)
    if not body:
        raise TableError("reader.no_numbers")
    table = _lined_up(_without_comment_sign(titles, source.separator), body, source)
    return replace(table, guessed=guessed)


def spread(items: list[T], count: int = 1000) -> list[T]:
    """At most so many items, in runs from all parts of a list. Single steps could hit a cycle."""
    if len(items) <= count:
        return items
    starts = (part * (len(items) - 20) // (count // 20 - 1) for part in range(count // 20))
    return [item for start in starts for item in items[start : start + 20]]


def _mostly_numbers(cells: Sequence[str]) -> bool:
    said = [cell for cell in cells if cell.casefold() not in MISSING]
    return bool(said) and 2 * sum(map(is_number, said)) >= len(said)


def _single_tabs(rows: list[Row]) -> list[Row]:
    """Where a row has a value for every column, further tabs only serve to line it up."""
    if len({len(cells) for _, cells in rows}) == 1:
        return rows
    full = max(_count(cells) for _, cells in rows)
    if len({tuple(map(bool, cells)) for _, cells in rows if _count(cells) == full}) == 1:
        return rows  # The gaps are blank columns.
    return [(line, list(filter(None, c)) if _count(c) == full else c) for line, c in rows]


def _count(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _parted(rows: list[Row], header: bool | None) -> tuple[list[str], list[Row], int | None]:
    """The column titles, if any, the rows of data, and the line whose part was guessed."""
    points = [cells for _, cells in spread(rows, 200) if holds_a_point(cells)]
    if not points:
        raise TableError("reader.no_numbers")
    filled = Counter(map(_count, points)).most_common(1)[0][0]
    length = Counter(map(len, points)).most_common(1)[0][0]
    columns = [[cells[at] for cells in points if at < len(cells)] for at in range(length)]
    numeric = [at for at, cells in enumerate(columns) if _mostly_numbers(cells)]
    values = {cell for cells in columns for cell in cells}

    def numbers(cells: list[str]) -> int:
        return sum(is_number(cells[at]) for at in numeric if at < len(cells))

    def is_data(cells: list[str]) -> bool:
        return numbers(cells) >= 2 and _count(cells) >= min(filled, 3) and cells[0][:1] != "#"

    def belongs(cells: list[str]) -> bool:
        known = any(cell in values for cell in cells if cell) or numbers(cells) > 0
        return known and len(cells) == length and cells[0][:1] != "#"

    first = next((at for at, (_, cells) in enumerate(rows) if is_data(cells)), 0)
    at = None if header is False else _place_of_titles(rows, first, values, filled)
    if at is not None:
        return rows[at][1], rows[at + 1 :], None
    below = [cells for _, cells in spread(rows[first + 1 :])]
    titled = header is not False and holds_titles(rows[first][1], below)
    guessed = rows[first][0] if header is None and titled is not False else None
    if titled:
        return rows[first][1], rows[first + 1 :], guessed
    # Rows of data with gaps are to be reported, and not passed over as titles.
    while first and belongs(rows[first - 1][1]):
        first -= 1
    return (rows[first][1], rows[first + 1 :], None) if header else ([], rows[first:], guessed)


def _place_of_titles(rows: list[Row], first: int, values: set[str], filled: int) -> int | None:
    """Which row is the header, above the `first` that has numbers where the data has them."""
    if exported_classes(rows[0][1]):
        return 0
    merits = [_merit_as_titles(cells, values) for _, cells in rows[:first]]
    if merits and max(merits) >= max(2, filled / 2):
        return max(range(first), key=lambda at: (merits[at], at))
    return None


def _merit_as_titles(cells: list[str], values: set[str]) -> int:
    """How many different names a row has. Units, gaps and the table's own values are none."""
    names = {cell for cell in cells if cell.casefold() not in MISSING} - values
    return sum(not _UNIT.fullmatch(name) and not is_number(name) for name in names)


def _without_comment_sign(titles: list[str], separator: str) -> list[str]:
    titles = [unguarded(tidy(title)) for title in titles]
    sign = _COMMENT_SIGN.match(titles[0]) if titles and not exported_classes(titles) else None
    if not sign or (sign[0] == "%" == titles[0] and separator != " "):
        return titles
    first = titles[0][sign.end() :]
    return titles[1:] if separator == " " and not first else [first, *titles[1:]]


def _lined_up(titles: list[str], body: list[Row], source: Sheet) -> Table:
    spaced = source.separator == " "
    header = bool(titles)
    titles, width = _fitted_titles(titles, [cells for _, cells in spread(body)], spaced)
    lines, rows, ragged = [], [], []
    for line, cells in body:
        fitted = cells if len(cells) == width else _fitted_row(cells, width, spaced)
        if fitted:
            lines.append(line)
            rows.append(fitted)
        else:
            ragged.append((line, len(cells)))
    columns = [Column(title, [row[at] for row in rows]) for at, title in enumerate(titles)]
    columns = [column for column in columns if column.title or any(column.cells)]
    return Table(columns, lines, ragged, width, header, source.separator, source.name, source.names)


def _fitted_titles(titles: list[str], rows: list[list[str]], spaced: bool) -> tuple[list[str], int]:
    """One title for each column, and their number."""
    points = [cells for cells in rows if holds_a_point(cells)] or rows
    lengths = Counter(map(len, points))
    width = lengths.most_common(1)[0][0]
    whole = [cells for cells in points if len(cells) == width]
    if spaced:  # Words at the end of a line are one label, as in "Iris setosa".
        ends = Counter(_end_of_numbers(cells) + 1 for cells in points).most_common(1)[0][0]
        if ends < width and len(titles) in (0, ends):
            width = ends
    firsts = [cells[0] for cells in whole]
    if len(titles) == width - 1 and whole[0][-1] and _are_row_names(firsts):
        return ["", *titles], width
    if not titles or (spaced and len(titles) != width):  # Spaces in titles hide which is which.
        return [""] * width, width
    if len(titles) < width - 1 and whole[0][-1]:
        return titles, len(titles)
    width = max(width, len(titles))
    return titles + [""] * (width - len(titles)), width


def _end_of_numbers(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if is_number(cell)), default=0)


def _are_row_names(cells: list[str]) -> bool:
    """R writes a name before each row, and no title above those."""
    return len(set(cells)) == len(cells) and all(c.isdigit() or not is_number(c) for c in cells)


def _fitted_row(cells: list[str], width: int, spaced: bool) -> list[str] | None:
    """A row of another length brought to the table's, unless its cells may have shifted."""
    if len(cells) < width:
        return None if spaced else cells + [""] * (width - len(cells))
    if spaced and not is_number(cells[width - 1]):
        return [*cells[: width - 1], " ".join(cells[width - 1 :])]
    return None if any(cells[width:]) else cells[:width]
