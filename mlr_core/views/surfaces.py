"""Each class's probability as a small relief: the board's contours, stacked."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array
from mlr_core.views.contours import Outlines, areas
from mlr_core.views.landscape import LEVELS
from mlr_core.views.look import Look
from mlr_core.views.nodes import Picture
from mlr_core.views.palette import CROSS, SYMBOLS, Palette, mix
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Shape, Size, joined, pack

# Where one unit of x₁, x₂ and p leads on the screen, in widths of a relief.
DIRECTIONS = np.array([(0.70, 0.13), (0.30, -0.27), (0.0, -0.42)])
TALL = 0.82  # The height that these take.
FLOOR = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


@dataclass(frozen=True)
class Stand:
    """The place of one relief: where its origin lies, and how wide it is."""

    origin: tuple[float, float]
    width: float

    def pixels(self, places: ArrayLike) -> Array:
        """Project places (u, v, p)."""
        pixels: Array = np.matmul(places, DIRECTIONS) * self.width + self.origin
        return pixels


@dataclass(frozen=True)
class Heights:
    """A function for each class: its outlines at the LEVELS, in shares of the top."""

    terraces: Outlines
    at_probe: list[float]
    legend: tuple[str, str]  # The function's letter, and its value at the top.

    @classmethod
    def of_probabilities(cls, reading: Reading) -> "Heights":
        """Softmax's."""
        return cls(reading.landscape.terraces, np.exp(reading.probe_log_p).tolist(), ("p", "1"))


def place(_: Reading, look: Look) -> Picture:
    """Where the reliefs go."""
    return Picture("surfaces", label=look.say("surfaces.description"), role="img")


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """The probabilities."""
    return reliefs(reading.scene, Heights.of_probabilities(reading), look, size)


def reliefs(scene: Scene, heights: Heights, look: Look, size: Size) -> Drawing:
    """One relief a class, in as many rows as makes them largest."""
    stands = _stands(scene.k, size, look.em)
    behind = _scaffolds(stands, look.touched_row, heights.legend, look.palette, look.em)
    front = [*_terraces(heights.terraces, stands, look), *_probes(scene, heights, stands, look)]
    return Drawing([behind, front], look.palette.paper)


def caption(i: int, letter: str, x: float, y: float, palette: Palette, em: float) -> list[Shape]:
    """p(class | x), or the like."""
    return [
        Label(f"{letter}(", x - 0.85 * em, y, palette.ink, em, "right"),
        Marks(pack([(x - 0.4 * em, y)]), SYMBOLS[i], 0.38 * em, palette.classes[i]),
        Label("| x)", x + 0.2 * em, y, palette.ink, em, "left"),
    ]


@lru_cache(maxsize=32)
def _stands(k: int, size: Size, em: float) -> tuple[Stand, ...]:
    def width(columns: int) -> float:
        return min(
            size[0] / columns - 1.6 * em, (size[1] / math.ceil(k / columns) - 1.7 * em) / TALL
        )

    columns = max(range(1, k + 1), key=width)
    wide = max(width(columns), em)
    across, down = size[0] / columns, wide * TALL + 1.7 * em
    top = (size[1] - down * math.ceil(k / columns)) / 2
    left = (across - wide) / 2 + 0.4 * em
    top += 0.69 * wide + 2
    return tuple(
        Stand((left + i % columns * across, top + i // columns * down), wide) for i in range(k)
    )


@lru_cache(maxsize=64)
def _scaffolds(
    stands: tuple[Stand, ...],
    touched: int | None,
    legend: tuple[str, str],
    palette: Palette,
    em: float,
) -> list[Shape]:
    parts = (
        _scaffold(i, stand, i == touched, legend, palette, em) for i, stand in enumerate(stands)
    )
    return list(chain.from_iterable(parts))


def _scaffold(
    i: int, stand: Stand, touched: bool, legend: tuple[str, str], palette: Palette, em: float
) -> list[Shape]:
    """Floor, back walls, axes and caption."""
    size = 0.85 * em
    colour = palette.classes[i]
    rails = [stand.pixels([(0, 0, p), (0, 1, p), (1, 1, p)]) for p in (0.5, 1)]
    posts = [stand.pixels([(u, v, 0), (u, v, 1)]) for u, v in ((0, 0), (0, 1), (1, 1))]
    walls = stand.pixels([(0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1), (1, 1, 0), (0, 1, 0)])
    zero, one, x1, x2, middle = (
        stand.pixels([(0, 0, 0), (0, 0, 1), (0.25, 0, 0), (1, 0.55, 0), (0.71, 0, 0)])
        .round(1)
        .tolist()
    )
    x, y = stand.origin[0] + stand.width / 2, middle[1] + 0.04 * stand.width + 0.95 * em
    stage: list[Shape] = [
        Path(
            pack(walls),
            fill=palette.tint(colour, 0.2) if touched else palette.tint(palette.muted, 0.05),
        ),
        Path(pack(stand.pixels(FLOOR)), fill=palette.tint(palette.muted, 0.16)),
        Path(
            *joined(rails + posts), stroke=colour if touched else palette.tint(palette.muted, 0.35)
        ),
    ]
    if stand.width < 5 * em:  # Only the class's symbol has room.
        return [*stage, Marks(pack([(x, y - 0.3 * em)]), SYMBOLS[i], 0.38 * em, colour)]
    return [
        *stage,
        Label("0", zero[0] - 3, zero[1], palette.muted, size, "right"),
        Label(legend[1], one[0] - 3, one[1], palette.muted, size, "right"),
        Label("x₁", x1[0] - 2, x1[1] + 0.7 * size, palette.muted, size),
        Label("x₂", x2[0] + 3, x2[1] + 0.5 * size, palette.muted, size, "left"),
        *caption(i, legend[0], x, y, palette, em),
    ]


def _terraces(terraces: Outlines, stands: tuple[Stand, ...], look: Look) -> list[Path]:
    count = len(LEVELS)
    lengths = [stop - start for start, stop, _ in terraces.polygons]
    width = stands[0].width
    heights = np.multiply.outer(LEVELS, DIRECTIONS[2] * width)
    lifts = (np.array([stand.origin for stand in stands])[:, None] + heights).reshape(-1, 2)
    pixels = terraces.spots @ (DIRECTIONS[:2] * width) + np.repeat(lifts, lengths, axis=0)
    rise = round(float(-DIRECTIONS[2, 1] * width / count), 2)
    shades = _shades(look.palette)
    return [
        Path(xy, ends, fill=top, wall=(rise, side))
        for (xy, ends), (top, side) in zip(areas(terraces, pixels), shades, strict=False)
        if xy
    ]


@cache
def _shades(palette: Palette) -> list[tuple[str, str]]:
    """The colours of the top and the sides of each class's terraces."""
    tops = [
        (palette.tint(colour, 0.16 + 0.56 * p), colour)
        for colour in palette.classes
        for p in LEVELS
    ]
    return [(top, mix(mix(top, colour, 0.4), "#000000", 0.16)) for top, colour in tops]


def _probes(scene: Scene, heights: Heights, stands: tuple[Stand, ...], look: Look) -> list[Shape]:
    palette = look.palette
    if not scene.window.shows(scene.probe):
        return []
    u, v = scene.window.to_spots(scene.probe).tolist()
    stems = [
        stand.pixels([(u, v, 0), (u, v, p)])
        for stand, p in zip(stands, heights.at_probe, strict=True)
    ]
    return [
        Path(*joined(stems), stroke=palette.probe, width=1.5, dash=3),
        Marks(pack([top for _, top in stems]), CROSS, 0.4 * look.em, palette.probe, palette.paper),
    ]
