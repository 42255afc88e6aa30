"""How a scene is looked at. It is stored, but changing it is no undo step."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from mlr_core.scene import limits
from mlr_core.scene.phi import Phi
from mlr_core.scene.window import Spot, Window

Weight = Annotated[float, Meta(ge=-limits.MAX_WEIGHT, le=limits.MAX_WEIGHT)]
Rows = tuple[tuple[Weight, ...], ...]
Index = Annotated[int, Meta(ge=0, lt=limits.MAX_POINTS)]
Inside = tuple[Annotated[float, Meta(ge=0, le=1)], Annotated[float, Meta(ge=0, le=1)]]  # A spot.
Panel = Literal["surfaces", "slice", "simplex", "table", "confusion", "rows"]
Overlay = Literal["handles", "arrows", "zeros", "halves"]
Topic = Literal["rules", "odds", "overflow"]
Relief = Literal["probabilities", "logits"]


class Ghost(Struct, frozen=True):
    """A model whose boundaries were pinned."""

    rows: Rows
    phi: Phi


class Pose(Struct, frozen=True):
    """Where the weight arrows start, and the board widths that stand for a slope of 1."""

    anchor: Spot
    unit: Annotated[float, Meta(ge=1e-290, le=1e100)]


class Display(Struct, frozen=True):
    """The window, the selection, and what each page has open."""

    window: Window = Window()
    selected: Index | None = None  # A point, or else the probe.
    panel: Panel = "surfaces"
    overlays: tuple[Overlay, ...] = ()
    ghost: Ghost | None = None
    cut: tuple[Inside, Inside] = ((1 / 16, 0.5), (15 / 16, 0.5))  # The ends of the slice.
    first_row: Index = 0  # Of the table of points.
    relief: Relief = "probabilities"
    only: Index | None = None  # The one class in the 3D view.
    plane: tuple[Index, Index] | None = None  # The loss landscape's weights, counted row by row.
    playing: bool = False
    topic: Topic = "rules"  # What the Softmax page shows under its charts.
    numerator: Index | None = None  # The class in its fraction, or else the winner.
    # These two hold only while W has the `stamp` that it had when they were set.
    pose: Pose | None = None
    added: tuple[Weight, ...] = ()  # What has been added to every row.
    stamp: int = 0
