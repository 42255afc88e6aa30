"""How large a table may be, and why one cannot be read."""

import tomllib
from functools import cache
from importlib.resources import files

from mlr_core.scene.limits import MAX_POINTS, RefusalError

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 2 * MAX_POINTS  # Some will be skipped, so there may be more rows than points.
MAX_LINES = 2**20 + 1  # With blank ones, of which Excel may save a whole sheet.
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000
MAX_PARTS = 5000  # Of a workbook's archive.


class TableError(RefusalError):
    """A refusal that a page can translate by its key, and that reads as English in a traceback."""

    def __str__(self) -> str:
        return english()[self.key].format(**self.arguments)


@cache
def english() -> dict[str, str]:
    """The library's own messages, by their keys."""
    texts = tomllib.loads(files(__package__).joinpath("english.toml").read_text("utf-8"))
    return {f"reader.{key}": text for key, text in texts["reader"].items()}


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past the limits."""
    if rows > MAX_ROWS:
        raise TableError("reader.too_many_points", limit=MAX_POINTS)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise TableError("reader.too_wide", columns=MAX_COLUMNS, cells=MAX_CELLS)
