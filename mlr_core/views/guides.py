"""Lines to compare the boundaries with: pinned ones, zᵢ = 0, and pᵢ = 0.5."""

from functools import lru_cache
from itertools import accumulate

import numpy as np

from mlr_core.scene.display import Ghost
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array, Window
from mlr_core.views import contours
from mlr_core.views.landscape import Landscape, log_odds
from mlr_core.views.look import Look
from mlr_core.views.palette import SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Label, Marks, Path, Plot, Shape, joined, pack


def ghosts(scene: Scene, plot: Plot, look: Look) -> list[Shape]:
    """The pinned boundaries, dashed."""
    if not scene.display.ghost:
        return []
    xy, ends = _pinned(scene.display.ghost, scene.window, plot)
    em, tip = look.em, look.say("handle.ghost")
    return [Path(xy, ends, stroke=look.palette.muted, width=em / 7, dash=em / 2, tip=tip)]


@lru_cache(maxsize=16)
def _pinned(ghost: Ghost, window: Window, plot: Plot) -> tuple[bytes, tuple[int, ...]]:
    boundaries = Landscape(np.array(ghost.rows), ghost.phi, window).boundaries
    return joined([plot.pixels(line) for boundary in boundaries for line in boundary.lines])


def zeros(reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """Where each class's logit is 0, dotted."""
    mesh, Z = reading.landscape.grid[0], reading.landscape.sheets
    return levels(mesh, Z, "z = 0", 0.12, look.em / 5, plot, look)


def halves(reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """Where each class's probability is one half."""
    mesh, Z = reading.landscape.grid
    return levels(mesh, log_odds(Z), "p = 0.5", 0.8, 0, plot, look)


def levels(
    mesh: Array, surfaces: Array, text: str, share: float, dash: float, plot: Plot, look: Look
) -> list[Shape]:
    """Where each class's surface is 0, with any caption at some share of the way."""
    paths: list[Shape] = []
    captions: list[Shape] = []
    for i, heights in enumerate(surfaces):
        lines = [np.asarray(line) for line in contours.generator(mesh, heights).lines(0)]
        if not lines:
            continue
        spots, ends = contours.thinned(np.concatenate(lines), list(accumulate(map(len, lines))))
        xy, colour = pack(plot.pixels(spots)), look.palette.classes[i]
        paths.append(Path(xy, tuple(ends), stroke=colour, width=look.em / 8, dash=dash))
        if text:
            captions += _caption(i, text, plot.pixels(max(lines, key=len)), share, plot, look)
    return paths + captions


def _caption(i: int, text: str, line: Array, share: float, plot: Plot, look: Look) -> list[Shape]:
    """A formula on the higher side of a line, with the class's symbol as its letter's index."""
    z, em = line @ (1, 1j), look.em
    way = np.append(0, np.abs(np.diff(z)).cumsum())
    here, ahead = np.interp([share * way[-1], share * way[-1] + 1], way, z)
    side, half = -1j * (ahead - here), (0.6 + 0.22 * len(text)) * em
    x = min(max(here.real + side.real * (half + em / 2), plot.left + half), plot.right - half)
    y = min(max(here.imag + side.imag * 1.2 * em, plot.top + em), plot.bottom - em)
    left, y, colour = round(x - half + 0.6 * em, 1), round(y, 1), look.palette.classes[i]
    return [
        Label(text[0], left, y, colour, em, "right", True, look.palette.paper),
        Label(text[1:], left + 0.55 * em, y, colour, em, "left", True, look.palette.paper),
        Marks(pack([(left + 0.3 * em, y + 0.35 * em)]), SYMBOLS[i], 0.25 * em, colour),
    ]
