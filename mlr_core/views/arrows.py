"""Each class's slopes as an arrow. A boundary is at right angles to the line between two tips."""

import numpy as np

from mlr_core.scene.display import Pose
from mlr_core.scene.edits.handles import PullArrow, on_screen, planes
from mlr_core.scene.window import ASPECT, Array
from mlr_core.views.boundaries import meetings
from mlr_core.views.look import Look
from mlr_core.views.palette import RING, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Marks, Path, Plot, Shape, joined, pack

LONGEST = 0.26  # In widths of the board.
GENTLE = 15  # An arrow of this slope, in logits across the board, is half as long as that.
MARGIN = 0.05


def arrows(reading: Reading, plot: Plot, look: Look) -> list[Shape]:
    """The arrows, each with a knob at its tip, and dotted lines between neighbours' tips."""
    scene, palette, size = reading.scene, look.palette, 0.75 * look.em
    if not scene.phi.linear:
        return []
    slopes = [on_screen(plane[1:]) for plane in planes(scene)]
    steps = np.array([(slope.real, slope.imag * ASPECT) for slope in slopes])
    pose = _pose(reading, steps, max(map(abs, slopes)))
    start, tips = plot.pixels(pose.anchor), plot.pixels(pose.anchor + pose.unit * steps)
    gaps = [tips[[boundary.i, boundary.j]] for boundary in reading.landscape.boundaries]
    shapes: list[Shape] = [Path(*joined(gaps), stroke=palette.ink, dash=look.em / 6)]
    for tip, colour in zip(tips, palette.classes, strict=False):
        shapes += _arrow(complex(*start), complex(*tip), size, colour)
    for i, name in enumerate(scene.classes):
        xy, colour, pull = pack(tips[i]), palette.classes[i], PullArrow(i, pose)
        text = look.say("handle.arrow", name=look.name(name))
        shapes += [
            Marks(xy, RING, size, palette.paper, colour, 1.5, grab=pull, tied=True, tip=text),
            Marks(xy, SYMBOLS[i], 0.45 * size, colour),
        ]
    return shapes


def _pose(reading: Reading, steps: Array, steepest: float) -> Pose:
    """The pose of the last pull while it holds, or else one with every tip on the board."""
    display = reading.scene.display
    held = display.pose if display.stamp == reading.scene.stamp else None
    # A zoom since then may have pushed a tip out of reach.
    if held and np.abs(held.anchor + held.unit * steps - 0.5).max() < 0.51:
        return held
    spots = [spot for spot, _ in meetings(reading.landscape) if _off_centre(spot) < 0.35]
    anchor = min(spots, key=_off_centre, default=(0.5, 0.5))
    room = np.where(steps > 0, np.subtract(1, anchor), anchor) - MARGIN
    return Pose(anchor, 1 / max((steepest + GENTLE) / LONGEST, float((np.abs(steps) / room).max())))


def _off_centre(spot: tuple[float, float]) -> float:
    return max(abs(spot[0] - 0.5), abs(spot[1] - 0.5))


def _arrow(start: complex, tip: complex, knob: float, colour: str) -> list[Path]:
    """A shaft and a head that end at the rim of the knob."""
    if abs(tip - start) < 2 * knob:
        return [Path(_packed(start, tip), stroke=colour, width=knob / 4)]
    along = knob * (tip - start) / abs(tip - start)
    neck = tip - 2 * along
    return [
        Path(_packed(start, neck), stroke=colour, width=knob / 4),
        Path(_packed(tip - 0.8 * along, neck + 0.55j * along, neck - 0.55j * along), fill=colour),
    ]


def _packed(*pixels: complex) -> bytes:
    return pack([(pixel.real, pixel.imag) for pixel in pixels])
