"""Whether a first row with numbers holds titles, as in "country, 2019, 2020" or "0, 1, 2"."""

from collections.abc import Sequence

from mlr_core.tables.numbers import MISSING, is_number, number_in

# What people call the column with the classes, the plainest first.
LABEL_TITLES = (
    *("class", "klasse", "label", "labels", "target", "species", "spezies", "art"),
    *("category", "kategorie", "variety", "sorte", "outcome", "diagnosis", "group", "gruppe"),
    *("passed", "bestanden", "survived"),
)
Topped = tuple[str, list[str]]  # A cell of the first row, and cells from below it.


def holds_titles(cells: list[str], rows: Sequence[list[str]]) -> bool | None:
    """Judge a row by the rows below it. None if it could be titles as well as a point."""
    columns = [
        (cell, [row[at] for row in rows if at < len(row) and row[at].casefold() not in MISSING])
        for at, cell in enumerate(cells)
        if cell.casefold() not in MISSING
    ]
    numbers = [column for column in columns if is_number(column[0])]
    words = [column for column in columns if not is_number(column[0])]
    if not rows or any(word.casefold() in map(str.casefold, below) for word, below in words):
        return False
    titles = [cell for cell, _ in numbers]
    counting = titles == [str(n) for n in range(len(titles))]
    years = len(set(titles)) == len(titles) and all(
        title.isdecimal() and 1800 <= number_in(title) <= 2200 for title in titles
    )
    if any(word.casefold() in LABEL_TITLES for word, _ in words) or (counting and not cells[0]):
        return True
    odd_word = any(_repeat_or_count(below) for _, below in words)
    odd_numbers = sum(map(_stands_out, numbers)) >= 2
    signs = odd_word + odd_numbers + (counting or years)
    if signs >= 2:
        return True
    return None if odd_word or (counting and not words) else False


def _repeat_or_count(below: list[str]) -> bool:
    """Whether a column holds classes or numbers, among which a new word is out of place."""
    return len(below) >= 4 and (2 * len(set(below)) <= len(below) or all(map(is_number, below)))


def _stands_out(column: Topped) -> bool:
    """Whether a number is far from those below it, or whole where they all have decimals."""
    cell, below = column
    values = [number_in(other) for other in below if is_number(other)]
    if len(values) < 3:
        return len(below) >= 3
    low, high = min(values), max(values)
    far = not 2 * low - high <= number_in(cell) <= 2 * high - low
    return far or (cell.isdecimal() and sum(value % 1 > 0 for value in values) > 0.7 * len(values))
