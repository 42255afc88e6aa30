"""Plotly figures, as plain dictionaries: `graph_objects` would take longer than a frame lasts."""

from collections.abc import Callable

from mlr_core.views.look import Look
from mlr_core.views.reading import Reading
from mlr_ui.figures.curves import curves
from mlr_ui.figures.relief import relief
from mlr_ui.figures.theme import Figure

# By the name of a `Chart` node. The last argument says whether there is time for a fine figure.
FIGURES: dict[str, Callable[[Reading, Look, bool], Figure]] = {"relief": relief, "curves": curves}
