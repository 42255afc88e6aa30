"""Time and memory of an import and an export: python -m benchmarks.tables"""

import io
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import openpyxl
import pandas as pd

from mlr_core.tables import read_points, write_points
from mlr_core.tables.scenes import scene_of
from mlr_ui.words import translator

SIZES = (10_000, 100_000)
REPEATS = 3
Work = Callable[[], object]


def sample(count: int) -> pd.DataFrame:
    """Three classes that overlap, with four decimals."""
    random = np.random.default_rng(0)
    y = random.integers(3, size=count)
    X = (random.normal(size=(count, 2)) + np.array([[0, 0], [3, 0], [1, 3]])[y]).round(4)
    return pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "class": np.array(["ant", "bee", "cow"])[y]})


def workbook(table: pd.DataFrame) -> bytes:
    """The table as xlsx."""
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [list(table), *table.itertuples(index=False)]:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def tasks(count: int) -> Iterator[tuple[str, Work]]:
    """What is measured. The first is the yardstick: a clean file, with nothing to find out."""
    table = sample(count)
    clean = table.to_csv(index=False).encode()
    german = table.to_csv(index=False, sep=";", decimal=",").encode("cp1252")
    yield "pandas.read_csv", lambda: pd.read_csv(io.BytesIO(clean))
    for name, content in (("CSV", clean), ("German CSV", german), ("xlsx", workbook(table))):
        yield f"Read {name}", partial(read_points, content)
    points = read_points(clean)
    yield "Make and fit the scene", partial(scene_of, points)
    yield "Write CSV", partial(write_points, scene_of(points), translator())


def seconds(work: Work) -> float:
    """The best of a few runs."""
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def megabytes(work: Work) -> float:
    """The peak of Python's and NumPy's allocations, in a run of its own since tracing is slow."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    print("| Rows | Step | Time | × pandas | Peak memory |\n|---|---|---|---|---|")
    for count in SIZES:
        results = [(name, seconds(work), megabytes(work)) for name, work in tasks(count)]
        for name, taken, peak in results:
            ratio = taken / results[0][1]
            print(f"| {count:,} | {name} | {taken * 1000:.0f} ms | {ratio:.1f} | {peak:.1f} MB |")


if __name__ == "__main__":
    main()
