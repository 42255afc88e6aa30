"""What pictures are made of. Places are CSS pixels from a picture's top left corner."""

from collections.abc import Sequence
from itertools import accumulate, chain, repeat
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike

from mlr_core.scene.edits.base import Edit
from mlr_core.scene.window import Array

Size = tuple[int, int]
SUBPIXELS = 8  # Vertices travel as 16-bit integers, in eighths of a pixel.


def pack(pixels: ArrayLike) -> bytes:
    """Vertices (n, 2) as they travel. They must lie within 4,000 pixels."""
    return np.rint(np.multiply(pixels, SUBPIXELS)).astype("<i2").tobytes()


class _Shape(Struct, frozen=True, tag=True, tag_field="is", omit_defaults=True):
    pass


class Path(_Shape, frozen=True):
    """One or more polygons, if filled, or else open lines."""

    xy: bytes
    ends: tuple[int, ...] = ()  # Where each run of vertices ends, if there are several.
    fill: str = ""
    stroke: str = ""
    width: float = 1
    dash: float = 0
    wall: tuple[float, str] | None = None  # Height and colour of the sides, to make a slab.
    grab: Edit | None = None  # Sent while it is dragged, with `origin` and `at` filled in.
    tip: str = ""  # Shown while it is pointed at.


class Marks(_Shape, frozen=True):
    """One symbol at many places. The symbol is an SVG path, scaled so that 10 becomes `size`."""

    xy: bytes
    symbol: str
    size: float
    fill: str = ""
    stroke: str = ""
    width: float = 1
    grab: Edit | None = None
    indices: bytes = b""  # The `index` that each mark adds to `grab`, as 32-bit integers.
    tied: bool = False  # It cannot go just anywhere, so it waits for the server to move it.
    tip: str = ""


class Label(_Shape, frozen=True):
    """Text, centred vertically on its place."""

    text: str
    x: float
    y: float
    fill: str
    size: float
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False
    halo: str = ""
    upright: bool = False  # Turned to read from bottom to top.


Shape = Path | Marks | Label


def joined(runs: Sequence[ArrayLike]) -> tuple[bytes, tuple[int, ...]]:
    """Several runs of vertices as the `xy` and `ends` of one path."""
    arrays = [np.asarray(run) for run in runs]
    return pack(np.concatenate(arrays)) if arrays else b"", tuple(accumulate(map(len, arrays)))


class Plot(Struct, frozen=True, array_like=True):
    """The rectangle of a picture that holds data. Pointers are reported relative to it."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """The lower edge."""
        return self.top + self.height

    @property
    def outline(self) -> Array:
        """The four corners, closed."""
        return self.pixels([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])

    def pixels(self, spots: ArrayLike) -> Array:
        """Where spots lie in the picture: (0, 0) at the lower left, (1, 1) at the upper right."""
        scaled: Array = np.multiply(spots, (self.width, -self.height))
        scaled += (self.left, self.bottom)
        return scaled


class Drawing(Struct, frozen=True):
    """Layers of shapes. Each is painted on its own, so one's change leaves the others alone."""

    layers: Sequence[Sequence[Shape] | None]
    paper: str
    plot: Plot | None = None

    def changes(self, old: "Drawing | None") -> "Drawing":
        """This drawing with None in place of every layer that the browser already has."""
        pairs = zip(self.layers, chain(old.layers if old else (), repeat(None)), strict=False)
        return replace(self, layers=[None if layer == was else layer for layer, was in pairs])
