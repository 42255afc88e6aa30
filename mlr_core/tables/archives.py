"""Measure a workbook before its reader sees it: a few kilobytes can stand for gigabytes."""

import io
import re
import zipfile
from functools import lru_cache

from mlr_core.tables.refusals import MAX_BYTES, MAX_MEGABYTES, MAX_PARTS, TableError, check_size

_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(row|c)(\s[^<>]*|/?)>")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d+)""")
_STRING = re.compile(rb"<(?:\w+:)?si\b")
_STRING_USE = re.compile(rb"""\st=["']s["'][^<>]{0,200}>\s*<(?:\w+:)?v>(\d+)""")


def unpacked(content: bytes) -> io.BytesIO:
    """The workbook without compression, so that its reader gets no more than has been counted."""
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        listed = {part.filename: part for part in packed.infolist()}
        # Other kinds of workbook can repeat a cell without taking room, so size says nothing.
        if "xl/workbook.xml" not in listed or len(listed) > MAX_PARTS:
            raise TableError("reader.damaged_workbook")
        _check_bytes(sum(part.file_size for part in listed.values()))
        parts = {name: packed.open(part).read(part.file_size) for name, part in listed.items()}
    # A text is stored once, and copied into each cell that shows it.
    texts = _STRING.split(parts.get("xl/sharedStrings.xml", b""))[1:]
    uses = (int(at) for data in parts.values() for at in _STRING_USE.findall(data))
    _check_bytes(sum(len(texts[at]) for at in uses if at < len(texts)))
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        for name, data in parts.items():
            if b"sheetData" in data:
                check_size(*_extent(data))
            copy.writestr(name, data)
    plain.seek(0)
    return plain


def _check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise TableError("reader.too_large_unpacked", limit=MAX_MEGABYTES)


def _extent(sheet: bytes) -> tuple[int, int]:
    """Rows and columns up to the last cells in use. The reader fills that whole rectangle."""
    row = column = height = width = 0
    for found in _ROW_OR_CELL.finditer(sheet):
        kind, attributes = found.groups()
        address = _ADDRESS.search(attributes)  # Without one, it follows the one before.
        if kind == b"row":
            row, column = int(address[2]) if address else row + 1, 0
            continue
        column = _column_number(address[1][:8]) if address else column + 1
        if not attributes.endswith(b"/"):
            height, width = max(height, int(address[2]) if address else row), max(width, column)
    return height, width


@lru_cache(maxsize=1024)
def _column_number(letters: bytes) -> int:
    """1 for A, 27 for AA."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
