"""The panels under W, of which one is open, and the tabs that choose it."""

from collections.abc import Callable

from mlr_core.scene.display import Panel
from mlr_core.scene.edits.looking import OpenPanel
from mlr_core.views import surfaces
from mlr_core.views.controls import button
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node
from mlr_core.views.panels import confusion, simplex, table
from mlr_core.views.panels import slice as slice_
from mlr_core.views.panels.rows import rows
from mlr_core.views.reading import Reading

# In the order of their tabs. Each needs the messages `panel.<name>` and `panel.<name>_tip`.
PANELS: dict[Panel, Callable[[Reading, Look], Node]] = {
    "surfaces": surfaces.place,
    "slice": slice_.place,
    "simplex": simplex.place,
    "table": table.place,
    "confusion": confusion.place,
    "rows": rows,
}
PICTURES = {"slice": slice_.draw, "simplex": simplex.draw, "confusion": confusion.draw}


def place(reading: Reading, look: Look) -> Box:
    """The tabs, and the open panel in a box whose size does not depend on what it holds."""
    opened = reading.scene.display.panel
    tabs = [button(f"panel.{name}", OpenPanel(name), look, name == opened) for name in PANELS]
    return Box(
        [
            Box(tabs, style="tabs", role="group", label=look.say("panel.group")),
            Box([PANELS[opened](reading, look)], style="panel", testid="panel"),
        ],
        style="panels",
    )
