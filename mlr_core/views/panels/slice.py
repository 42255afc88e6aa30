"""Logits and probabilities along the line on the board."""

from itertools import pairwise

import numpy as np

from mlr_core import softmax
from mlr_core.scene.edits.looking import SHORTEST_CUT, SetCut
from mlr_core.scene.numerals import snap
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array, Pair
from mlr_core.scene.winners import sole_winners
from mlr_core.views.axes import ticks
from mlr_core.views.cut import END_NAMES, end_mark
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Field, Node, Picture, Text
from mlr_core.views.notation import fitted, typed
from mlr_core.views.palette import SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Plot, Shape, Size, joined, pack

Stretch = tuple[int, int, int]  # A class, and the first and last sample of a run that it wins.
AIR = 0.08  # Above and below the curves, as a share of a plot's height.


def place(reading: Reading, look: Look) -> Box:
    """The curves, and the coordinates of the line's ends."""
    scene = reading.scene
    ends = []
    for end, where in enumerate(scene.window.to_plane(scene.display.cut).tolist()):
        nodes: list[Node] = [Text(END_NAMES[end], style="end")]
        for axis, value in enumerate(where):
            exact = snap(value, scene.window.step(axis, 10**9))  # Less the rounding error.
            label = look.say("slice.end", name=END_NAMES[end], axis=axis + 1)
            nodes += [
                Text("x" + "₁₂"[axis]),
                Field(fitted(exact), SetCut(end, axis), typed(exact, 15), label=label),
            ]
        ends.append(Box(nodes, style="group"))
    picture = Picture("slice", label=look.say("slice.description"), role="img")
    return Box([picture, Box(ends, style="bar slim")], style="slice")


def profile(reading: Reading, samples: int) -> tuple[Array, Array]:
    """Logits and probabilities (k, samples) at even steps from the one end to the other."""
    scene = reading.scene
    a, b = scene.window.to_plane(scene.display.cut)
    terms = scene.phi.features(np.linspace(a, b, samples))
    return scene.W @ terms.T, softmax(terms @ (scene.W - scene.W[0]).T).T


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """Two plots: one above the other, so that crossings line up, unless the room is too low."""
    scene = reading.scene
    upper, lower = _plots(size, look.em)
    # Two samples a pixel make a step as sharp as the screen can show, however steep W is.
    Z, P = profile(reading, 2 * int(upper.width) + 1)
    stretches = _stretches(P)
    low, high = float(Z.min()), float(Z.max())
    middle, half = (low + high) / 2, max((high - low) / 2, 1, 1e-9 * abs(high))
    moving: list[Shape] = []
    for plot, values, limits, title in (
        (upper, Z, (middle - half, middle + half), look.say("slice.logits")),
        (lower, P, (0.0, 1.0), look.say("slice.probabilities")),
    ):
        heights = AIR + (1 - 2 * AIR) * (values - limits[0]) / (limits[1] - limits[0])
        moving += _bands(plot, stretches, P.shape[1], look)
        moving += _scale(plot, limits, title, look)
        moving += _curves(plot, heights, stretches, look)
    still = [shape for plot in (upper, lower) for shape in _frame(scene, plot, look)]
    for plot in (lower,) if upper.left == lower.left else (upper, lower):
        still += _ruler(scene, plot, look)
    return Drawing([moving, still], look.palette.paper)


def _plots(size: Size, em: float) -> tuple[Plot, Plot]:
    left, right, below, gap = round(3.7 * em), round(0.8 * em), round(1.6 * em), round(0.4 * em)
    if size[1] >= 11 * em:
        width, height = max(size[0] - left - right, 1), (size[1] - below - gap - 1) // 2
        return Plot(left, 1, width, height), Plot(left, 1 + height + gap, width, height)
    width, height = max(size[0] // 2 - left - right, 1), size[1] - below - 1
    return Plot(left, 1, width, height), Plot(size[0] // 2 + left, 1, width, height)


def _stretches(P: Array) -> list[Stretch]:
    """Who wins where. A tie is no win."""
    winners = sole_winners(P.T)
    borders = [0, *(np.flatnonzero(np.diff(winners)) + 1).tolist(), len(winners) - 1]
    return [(int(winners[a]), a, b) for a, b in pairwise(borders) if winners[a] >= 0]


def _bands(plot: Plot, stretches: list[Stretch], samples: int, look: Look) -> list[Shape]:
    """The regions that the line passes through."""
    bands: list[Shape] = []
    for i, first, last in stretches:
        a, b = first / (samples - 1), last / (samples - 1)
        corners = plot.pixels([(a, 0), (b, 0), (b, 1), (a, 1)])
        bands.append(Path(pack(corners), fill=look.palette.tint(look.palette.classes[i], 0.1)))
    return bands


def _scale(plot: Plot, limits: Pair, title: str, look: Look) -> list[Shape]:
    """The upright axis, and a faint line at each of its ticks."""
    palette, size = look.palette, 0.85 * look.em
    marks, remark = ticks(limits, max(plot.height / (1.6 * look.em), 4))
    ys = [round(plot.bottom - (AIR + (1 - 2 * AIR) * at) * plot.height, 1) for at, _ in marks]
    lines = [[(plot.left, y), (plot.right, y)] for y in ys]
    beside, middle = plot.left - 3.15 * look.em, plot.top + plot.height / 2
    return [
        Path(*joined(lines), stroke=palette.tint(palette.muted, 0.22)),
        *(
            Label(text, plot.left - 4, y, palette.muted, size, "right")
            for y, (_, text) in zip(ys, marks, strict=True)
        ),
        Label(title, beside, middle, palette.ink, 0.92 * look.em, upright=len(title) > 1),
        Label(remark, plot.left + 4, plot.top + 0.7 * size, palette.muted, size, "left"),
    ]


def _curves(plot: Plot, heights: Array, stretches: list[Stretch], look: Look) -> list[Shape]:
    """A curve for each class, with its symbol amid its longest win."""
    (k, samples), palette = heights.shape, look.palette
    xs, ys = np.linspace(plot.left, plot.right, samples), plot.bottom - heights * plot.height
    # Where a curve hardly bends, every 16th vertex keeps it within a fifth of a pixel.
    keep = np.ones(ys.shape, dtype=np.bool_)
    keep[:, 1:-1] = np.abs(np.diff(ys, 2)) > 0.005
    keep[:, ::16] = True
    wins = {i: (a + b) // 2 for i, a, b in sorted(stretches, key=lambda run: run[2] - run[1])}
    lines: list[Shape] = []
    symbols: list[Shape] = []
    for i, colour in enumerate(palette.classes[:k]):
        xy = pack(np.column_stack([xs[keep[i]], ys[i, keep[i]]]))
        lines.append(Path(xy, stroke=colour, width=look.em / (3.5 if i == look.touched_row else 7)))
        at = wins.get(i, samples * (i + 1) // (k + 1))
        spot = pack([(xs[at], ys[i, at])])
        symbols.append(Marks(spot, SYMBOLS[i], 0.42 * look.em, colour, palette.paper))
    return lines + symbols


def _frame(scene: Scene, plot: Plot, look: Look) -> list[Shape]:
    """A plot's outline, and the probe if it lies on the line."""
    palette = look.palette
    outline = Path(pack(plot.outline), stroke=palette.muted)
    a, b = np.array(scene.display.cut)
    offset, way = scene.window.to_spots(scene.probe) - a, b - a
    along = offset @ way / max(way @ way, 1e-12)
    if not 0 <= along <= 1 or np.abs(offset - along * way).max() > 0.004:
        return [outline]
    stem = plot.pixels([(along, 0), (along, 1)])
    return [outline, Path(pack(stem), stroke=palette.probe, width=1.5, dash=3)]


def _ruler(scene: Scene, plot: Plot, look: Look) -> list[Shape]:
    """The ends, and between them the coordinate that changes most along the line."""
    em, y = look.em, plot.bottom + 0.85 * look.em
    shapes = [*end_mark(0, plot.left, y, look), *end_mark(1, plot.right, y, look)]
    reach = np.ptp(scene.display.cut, axis=0)
    if reach.max() < SHORTEST_CUT / 2:  # Only a scene from a file can have so short a line.
        return shapes
    axis = int(reach.argmax())
    a, b = scene.window.to_plane(scene.display.cut)[:, axis].tolist()
    marks, remark = ticks((min(a, b), max(a, b)), plot.width / (2.4 * em))
    if remark:  # The fields below say it better.
        return shapes
    shapes.append(Label("x" + "₁₂"[axis], plot.left - 1.6 * em, y, look.palette.ink, 0.92 * em))
    for share, text in marks:
        x = round(plot.left + plot.width * (share if a < b else 1 - share), 1)
        if min(x - plot.left, plot.right - x) > (0.8 + 0.22 * len(text)) * em:
            shapes.append(Label(text, x, y, look.palette.muted, 0.85 * em))
    return shapes
