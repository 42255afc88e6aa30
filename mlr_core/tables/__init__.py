"""Labelled points from tables as people save them, and back into one; see docs/data.md."""

from mlr_core.tables.reading import LabelledPoints, Skipped, read_points
from mlr_core.tables.refusals import TableError
from mlr_core.tables.writing import write_points

__all__ = ["LabelledPoints", "Skipped", "TableError", "read_points", "write_points"]
