"""The borders between the regions, and what a hand can take them by."""

import math
import operator
from collections.abc import Iterator

import numpy as np

from mlr_core.scene.edits.handles import MoveMeeting, SlideBoundary, TurnBoundary
from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT, Array
from mlr_core.views import notation
from mlr_core.views.landscape import Boundary, Landscape
from mlr_core.views.look import Look
from mlr_core.views.notation import number
from mlr_core.views.palette import RING
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Marks, Path, Plot, Shape, joined, pack

MOST_TERMS = 6  # A longer equation would cover the board.
SAME_SPOT = 1e-5
LEVER = 0.25  # From a pivot to its knob, in widths of the board.
TURN = "M5 2A5.4 5.4 0 1 1 4.2-3.4M4.8-7V-3H0.8"


def lines(reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """Each boundary with its equation as a tip, and a dot wherever three or more regions meet."""
    scene, palette = reading.scene, look.palette
    boundaries = reading.landscape.boundaries
    tips = [""] * len(boundaries) if look.moving else _equations(scene, boundaries, look)
    borders = [
        Path(
            *joined([plot.pixels(line) for line in boundary.lines]),
            stroke=palette.ink,
            width=round(look.em / 7, 2),
            grab=SlideBoundary((boundary.i, boundary.j)) if scene.phi.linear else None,
            tip=tip,
        )
        for boundary, tip in zip(boundaries, tips, strict=True)
    ]
    dots = [
        Marks(
            pack(plot.pixels([spot])),
            RING,
            round(0.32 * look.em, 1),
            palette.ink,
            grab=MoveMeeting(classes),
            tied=True,
            tip=look.say("handle.meeting", count=len(classes)),
        )
        for spot, classes in meetings(reading.landscape)
    ]
    return [*borders, *dots]


def _equations(scene: Scene, boundaries: list[Boundary], look: Look) -> Iterator[str]:
    """(wᵢ − wⱼ) · φ(x) = 0 for each boundary, and the same in numbers."""
    digits, terms, W = _digits(scene), notation.terms(scene.phi), scene.W[:, :MOST_TERMS].tolist()
    names = [look.name(name) for name in scene.classes]
    rest = " + …" if scene.phi.size > MOST_TERMS else ""
    invitation = f"\n{look.say('handle.slide')}" if scene.phi.linear else ""
    for boundary in boundaries:
        bias, *weights = map(operator.sub, W[boundary.i], W[boundary.j])
        products = "".join(
            f" {'−' if weight < 0 else '+'} {number(abs(weight), digits)} {term}"
            for weight, term in zip(weights, terms, strict=False)
        )
        rule = look.say("handle.boundary", one=names[boundary.i], other=names[boundary.j])
        yield f"{rule}\n{number(bias, digits)}{products}{rest} = 0{invitation}"


def _digits(scene: Scene) -> int:
    """Far from the origin the terms nearly cancel, and four digits would give another line."""
    centre = scene.phi.scaling.centre if scene.phi.scaling else (0, 0)
    ranges = zip((scene.window.x1, scene.window.x2), centre, strict=True)
    distance = max(abs(low - zero) / (high - low) for (low, high), zero in ranges)
    return min(4 + int(math.log10(max(distance, 1))), 15)


def meetings(landscape: Landscape) -> list[tuple[tuple[float, float], tuple[int, ...]]]:
    """The spots where straight boundaries end in each other, and the classes that tie there."""
    if not landscape.phi.linear:
        return []
    ends: dict[complex, set[int]] = {}
    for boundary in landscape.boundaries:
        for u, v in boundary.lines[0].tolist():
            end = complex(u, v)
            known = next((other for other in ends if abs(other - end) < SAME_SPOT), end)
            ends.setdefault(known, set()).update((boundary.i, boundary.j))
    return [
        ((end.real, end.imag), tuple(sorted(classes)))
        for end, classes in ends.items()
        if len(classes) >= 3
    ]


def knobs(reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """Knobs that turn each straight boundary."""
    if not reading.scene.phi.linear:
        return []
    palette, size, tip = look.palette, 0.75 * look.em, look.say("handle.turn")
    corners = np.reshape([spot for spot, _ in meetings(reading.landscape)], (-1, 2))
    shapes: list[Shape] = []
    for boundary in reading.landscape.boundaries:
        pivot, spots = _lever(boundary, corners)
        if not spots:
            continue
        turn = TurnBoundary((boundary.i, boundary.j), (float(pivot[0]), float(pivot[1])))
        xy = pack(plot.pixels(spots))
        shapes += [
            Marks(xy, RING, size, palette.paper, palette.ink, grab=turn, tied=True, tip=tip),
            Marks(xy, TURN, 0.85 * size, stroke=palette.ink, width=look.em / 10),
        ]
    return shapes


def _lever(boundary: Boundary, corners: Array) -> tuple[Array, list[Array]]:
    """A boundary's pivot and knobs. It turns about its only corner, or else about its middle."""
    line = boundary.lines[0]
    ends = [line[0], line[np.abs(line - line[0]).sum(axis=1).argmax()]]
    fixed = [end for end in ends if (np.abs(corners - end).max(axis=1) < SAME_SPOT).any()]
    pivot = fixed[0] if len(fixed) == 1 else (ends[0] + ends[1]) / 2
    arms = [(end - pivot, math.hypot(*(end - pivot) / (1, ASPECT))) for end in ends]
    # On a very short arm, a knob would hide its boundary and turn it wildly.
    return pivot, [pivot + arm * min(LEVER / size, 0.6) for arm, size in arms if size > 0.06]
