"""The three bar charts, with a row for each class: z, exp z and p."""

import math
from collections.abc import Sequence

import numpy as np

from mlr_core.scene.bench import log_ceiling, logit_axis
from mlr_core.scene.edits.bench import PullLogit
from mlr_core.views.axes import ticks
from mlr_core.views.bench.working import working
from mlr_core.views.look import Look
from mlr_core.views.notation import number
from mlr_core.views.palette import SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Plot, Shape, Size, joined, pack

FOOT = 1.7  # The height of an axis in em. The numbers beside a chart leave as much: softmax.css.
SLIVER = 2  # The pixels of a bar that is too short to see, since none of them is 0.
GRIP = 8  # Only lines can be grabbed, so unseen ones cover a bar, this many pixels apart.


def logits(reading: Reading, look: Look, size: Size) -> Drawing:
    """The logits, with a handle at the end of each bar."""
    z, (low, high) = working(reading).z, logit_axis(reading.scene)
    plot, palette = _plot(size, look), look.palette
    zero, *ends = (
        plot.left + plot.width * min(max((value - low) / (high - low), 0), 1) for value in (0, *z)
    )
    marks, remark = ticks((low, high), plot.width / (3.2 * look.em))
    behind = _grid(plot, marks, look)
    if low <= 0 <= high:
        behind.append(Path(pack([(zero, plot.top), (zero, plot.bottom)]), stroke=palette.muted))
    if remark:
        behind.append(Label(remark, plot.right, 0.6 * look.em, palette.ink, 0.9 * look.em, "right"))
    middles, half = _rows(plot, len(z), look)
    front: list[Shape] = []
    for i, (end, y) in enumerate(zip(ends, middles, strict=True)):
        colour, pull = palette.classes[i], PullLogit(i)
        heights = np.linspace(y - half, y + half, math.ceil(2 * half / GRIP) + 1)
        radius = min(0.9 * half, 0.75 * look.em)
        front += [
            _bar(zero, end, y, half, palette.tint(colour, 0.4)),
            Path(*joined([[(zero, at), (end, at)] for at in heights]), grab=pull),
            Marks(
                pack([(end, y)]), SYMBOLS[i], radius, colour, palette.paper, grab=pull, tied=True
            ),
        ]
    return Drawing([behind, front], palette.paper, plot)


def powers(reading: Reading, look: Look, size: Size) -> Drawing:
    """exp z, on a linear axis that may lie beyond float64."""
    ceiling, plot = log_ceiling(reading.scene), _plot(size, look)
    lengths = [math.exp(value - ceiling) for value in working(reading).exponents]
    return _from_zero(lengths, _power_ticks(ceiling, plot.width / (4.2 * look.em)), plot, look)


def shares(reading: Reading, look: Look, size: Size) -> Drawing:
    """The probabilities."""
    plot = _plot(size, look)
    marks, _ = ticks((0, 1), plot.width / (3.2 * look.em))
    return _from_zero([math.exp(log_p) for log_p in working(reading).log_p], marks, plot, look)


def _power_ticks(log_end: float, most: float) -> list[tuple[float, str]]:
    decades = log_end / math.log(10)
    if abs(decades) > 999:
        return [(0, "0")]
    whole = math.floor(decades)
    end = 10 ** (decades - whole)
    marks, _ = ticks((0, end), most)
    return [(share, _tick(share * end, whole)) for share, _ in marks]


def _tick(value: float, decades: int) -> str:
    """value · 10^decades."""
    if not value or -3 < decades < 5:
        return number(value * 10.0**decades if value else 0)
    mantissa, carry = f"{value:.1e}".split("e")
    return f"{mantissa.removesuffix('.0')}e{decades + int(carry)}"


def _from_zero(
    lengths: Sequence[float], marks: Sequence[tuple[float, str]], plot: Plot, look: Look
) -> Drawing:
    middles, half = _rows(plot, len(lengths), look)
    bars = [
        _bar(plot.left, plot.left + max(length * plot.width, SLIVER), y, half, colour)
        for length, y, colour in zip(lengths, middles, look.palette.classes, strict=False)
    ]
    # Without a plot area, a finger on the chart scrolls the page.
    return Drawing([_grid(plot, marks, look), bars], look.palette.paper)


def _plot(size: Size, look: Look) -> Plot:
    margin = round(1.3 * look.em)
    return Plot(margin, 0, size[0] - 2 * margin, size[1] - round(FOOT * look.em))


def _rows(plot: Plot, k: int, look: Look) -> tuple[list[float], float]:
    """The middle of each row, and half the thickness of a bar."""
    row = plot.height / k
    return [(i + 0.5) * row for i in range(k)], min(0.32 * row, 1.5 * look.em)


def _bar(start: float, end: float, y: float, half: float, colour: str) -> Path:
    corners = [(start, y - half), (end, y - half), (end, y + half), (start, y + half)]
    return Path(pack(corners), fill=colour)


def _grid(plot: Plot, marks: Sequence[tuple[float, str]], look: Look) -> list[Shape]:
    palette, em = look.palette, look.em
    places = [(round(plot.left + share * plot.width) + 0.5, text) for share, text in marks]
    lines = [[(x, plot.top), (x, plot.bottom + 0.25 * em)] for x, _ in places]
    return [
        Path(*joined(lines), stroke=palette.tint(palette.muted, 0.22)),
        *(Label(text, x, plot.bottom + em, palette.muted, 0.9 * em) for x, text in places),
    ]
