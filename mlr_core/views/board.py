"""The board: regions and their shading, the points, and the probe."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from mlr_core.scene.display import Overlay
from mlr_core.scene.edits.points import MovePoint, MoveProbe
from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT, Array
from mlr_core.views import boundaries, guides
from mlr_core.views.arrows import arrows
from mlr_core.views.axes import axes
from mlr_core.views.contours import Indices, areas
from mlr_core.views.cut import cut_line
from mlr_core.views.landscape import LEVELS, Landscape
from mlr_core.views.look import Look
from mlr_core.views.nodes import Picture
from mlr_core.views.notation import number
from mlr_core.views.palette import BRACKETS, CROSS, RING, SYMBOLS, Palette
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Plot, Shape, Size, pack
from mlr_core.views.training import gradient

Overlays = dict[Overlay, Callable[[Reading, Plot, Look], list[Shape]]]

MOST_DRAWN = 10_000
CROWD = 2000  # More points would hide the boundaries, which then go on top.
# How strongly the winner's colour shows from each probability on.
SHADES = {0.0: 0.04, 0.5: 0.09, 0.6: 0.13, 0.7: 0.17, 0.8: 0.215, 0.9: 0.265, 0.99: 0.33}
# Overlays by name. Guides go under the boundaries, which they must not hide; knobs go on top.
GUIDES: Overlays = {"zeros": guides.zeros, "halves": guides.halves}
KNOBS: Overlays = {"handles": boundaries.knobs, "arrows": arrows}


def place(_: Reading, look: Look, name: str = "board") -> Picture:
    """Where a board goes."""
    label, keys = look.say("board.name"), look.say("board.keys")
    return Picture(name, board=True, label=label, description=keys, style="board")


def draw(reading: Reading, look: Look, size: Size, probe: bool = True) -> Drawing:
    """The regions with their shading and handles."""
    plot = plot_in(size, look.em)
    lines = asked_for(GUIDES, reading, plot, look) + boundaries.lines(reading, plot, look)
    knobs = cut_line(reading.scene, plot, look) + asked_for(KNOBS, reading, plot, look)
    ground = _field(reading.landscape, plot, look)
    return with_points(reading, look, plot, ground, lines, knobs, probe=probe)


def with_points(
    reading: Reading,
    look: Look,
    plot: Plot,
    ground: Sequence[Shape],
    lines: Sequence[Shape] = (),
    knobs: Sequence[Shape] = (),
    *,
    judged: bool = True,
    probe: bool = True,
) -> Drawing:
    """Three layers: what changes with W, what changes with the points, and what the hand holds.

    If the points are `judged`, the misclassified ones get a ring.
    """
    scene, em = reading.scene, look.em
    key = plot, em, scene.window, scene.display.selected
    pixels, shown, radius = reading.problem.kept("places", key, lambda: _places(scene, plot, em))
    selected = shown == scene.display.selected
    wrong = ~reading.right[shown] & judged
    frame = axes(plot, scene.window.x1, scene.window.x2, axis_titles(scene, look), look.palette, em)
    under, over = ((), lines) if len(shown) > CROWD else (lines, ())
    points = reading.problem.kept(
        "markers",
        (*key, look.screen.dark),
        lambda: markers(scene, pixels, shown[~selected], radius, look),
    )
    layers = [
        [*ground, *under, *_rings(pixels, shown[wrong & ~selected], radius, look)],
        [*frame, *guides.ghosts(scene, plot, look), *points],
        [
            *over,
            *knobs,
            *gradient.on_board(reading, pixels, shown, radius, look),
            *_selected(scene, pixels, shown[selected], shown[wrong & selected], radius, look),
            *(_probe(scene, plot, look) if probe else []),
        ],
    ]
    return Drawing(layers, look.palette.paper, plot)


def _places(scene: Scene, plot: Plot, em: float) -> tuple[Array, Indices, float]:
    """Where all points lie, which of them are drawn, and how large."""
    spots = scene.window.to_spots(scene.points.X)
    shown = drawn_points(scene, spots)
    radius = em * float(np.interp(np.log10(len(shown) + 1), [1.6, 2.5, 4], [0.58, 0.39, 0.2]))
    radius *= min(plot.width / (32 * em), 1) ** 0.5
    return plot.pixels(spots), shown, round(4 * radius) / 4


def axis_titles(scene: Scene, look: Look) -> tuple[str, str]:
    """x₁ and x₂, with what they measure."""
    if scene.axes is None:
        return "x₁", "x₂"
    return f"x₁: {look.name(scene.axes[0])}", f"x₂: {look.name(scene.axes[1])}"


def drawn_points(scene: Scene, spots: Array, most: int = MOST_DRAWN) -> Indices:
    """The points in the window; of very many, a fixed share that includes the selected one."""
    inside = np.abs(spots - 0.5) <= 0.5 + 1e-9
    visible = np.flatnonzero(inside[:, 0] & inside[:, 1])
    if len(visible) <= most:
        return visible
    lots = visible * 0.6180339887498949 % 1
    return visible.compress((lots < most / len(visible)) | (visible == scene.display.selected))


def markers(scene: Scene, pixels: Array, which: Indices, radius: float, look: Look) -> list[Marks]:
    """Some points in the shape and colour of their class, hollow if held out."""
    palette = look.palette
    kinds = 2 * scene.points.y[which] + scene.points.held[which]
    marks = []
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        members, (label, held) = which[kinds == kind], divmod(kind, 2)
        colour = palette.classes[label]
        marks.append(
            Marks(
                pack(pixels[members]),
                SYMBOLS[label],
                radius * (0.9 if held else 1),
                fill=palette.paper if held else colour,
                stroke=colour if held else palette.paper,
                width=round(radius * (0.3 if held else 0.17), 2),
                grab=MovePoint(),
                indices=members.astype("<u4").tobytes(),
            )
        )
    return marks


def ramp(palette: Palette) -> list[tuple[str, str]]:
    """The shading's legend: each step's percentage, and its colour."""
    return [
        (f"{100 * level:.0f}" if level else "<50", palette.tint(palette.muted, 1.3 * strength))
        for level, strength in SHADES.items()
    ]


def plot_in(size: Size, em: float) -> Plot:
    """The largest rectangle of the board's proportions that leaves room for the axes."""
    left, top, right, bottom = round(3.9 * em), round(0.6 * em), round(em), round(2.7 * em)
    width = 4 * int(min(size[0] - left - right, (size[1] - top - bottom) * ASPECT) / 4)
    width = max(width, 4)
    return Plot(left + (size[0] - left - right - width) // 2, top, width, round(width / ASPECT))


def _field(landscape: Landscape, plot: Plot, look: Look) -> list[Shape]:
    palette = look.palette
    regions = areas(landscape.regions, plot.pixels(landscape.regions.spots))
    terraces = areas(landscape.terraces, plot.pixels(landscape.terraces.spots))
    shapes: list[Shape] = []
    for group in landscape.twins:
        i, colour = group[0], palette.classes[group[0]]
        if len(group) > 1:
            shapes.append(Path(*regions[i], fill=palette.tint(palette.muted, 0.12)))
        else:
            for level, strength in SHADES.items():
                area = terraces[i * len(LEVELS) + LEVELS.index(level)] if level else regions[i]
                if area[0]:
                    shapes.append(Path(*area, fill=palette.tint(colour, strength)))
    for group in landscape.twins:
        shapes += _watermark(group, landscape.hearts[group[0]], plot, look)
    for group in landscape.twins:
        if look.touched_row in group and look.touched_row is not None:
            outline = regions[group[0]]
            colour = palette.classes[look.touched_row]
            shapes.append(Path(*outline, fill="none", stroke=colour, width=0.45 * look.em))
    return shapes


def asked_for(overlays: Overlays, reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """Those of some overlays that are switched on, except on the pages that have no switch."""
    if {"space", "training"} & {*look.screen.parts} and "model" not in look.screen.parts:
        return []
    views = [view for name, view in overlays.items() if name in reading.scene.display.overlays]
    return [shape for view in views for shape in view(reading, plot, look)]


def _watermark(group: list[int], heart: Array | None, plot: Plot, look: Look) -> list[Marks]:
    """A large faint symbol tells whose region this is without colour; several, who ties there."""
    if heart is None:
        return []
    size = plot.width / 20 / len(group) ** 0.5
    x, y = plot.pixels(heart).tolist()
    return [
        Marks(
            pack([(x + (2 * place + 1 - len(group)) * 1.25 * size, y)]),
            SYMBOLS[i],
            size,
            fill=look.palette.classes[i] + "26",
        )
        for place, i in enumerate(group)
    ]


def _rings(pixels: Array, wrong: Indices, radius: float, look: Look) -> list[Marks]:
    if not len(wrong):
        return []
    ink, width = look.palette.ink, round(radius / 4.5, 2)
    return [Marks(pack(pixels[wrong]), RING, 1.75 * radius, stroke=ink, width=width)]


def _selected(
    scene: Scene, pixels: Array, which: Indices, wrong: Indices, radius: float, look: Look
) -> list[Marks]:
    """The selected point is drawn apart, so that dragging it leaves the others' layer alone."""
    if not len(which):
        return []
    (marker,) = markers(scene, pixels, which, radius, look)
    corners = Marks(
        marker.xy, BRACKETS, 1.4 * radius + look.em / 3, stroke=look.palette.ink, width=1.5
    )
    around = [corners, *_rings(pixels, wrong, radius, look)]
    return [*(replace(marks, grab=marker.grab, indices=marker.indices) for marks in around), marker]


def _probe(scene: Scene, plot: Plot, look: Look) -> list[Shape]:
    if not scene.window.shows(scene.probe):
        return []
    palette, em = look.palette, look.em
    x, y = plot.pixels(scene.window.to_spots(scene.probe)).round(1).tolist()
    text = f"x = ({number(scene.probe[0], 12)}, {number(scene.probe[1], 12)})"
    half = 0.25 * em * len(text)
    beside = min(max(x, plot.left + half), plot.right - half)
    below = y + (1.55 if y < plot.bottom - 2.3 * em else -1.55) * em
    return [
        Label(text, beside, below, palette.probe, em, bold=True, halo=palette.paper),
        Marks(pack([(x, y)]), CROSS, 0.7 * em, palette.probe, palette.paper, 1.5, grab=MoveProbe()),
    ]
