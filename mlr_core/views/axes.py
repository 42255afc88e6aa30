"""Ticks, titles and the frame around a plot."""

import math
from functools import lru_cache

from mlr_core.scene.numerals import add_steps, power_of_ten, round_step, snap
from mlr_core.scene.window import Pair
from mlr_core.views.notation import number
from mlr_core.views.palette import Palette
from mlr_core.views.shapes import Label, Path, Plot, Shape, joined, pack

LONGEST = 6  # Characters that fit beside an axis.


def ticks(limits: Pair, most: float) -> tuple[list[tuple[float, str]], str]:
    """Round values along an axis, as shares of its length with their labels, and a remark.

    Labels that would be too long are written in units or from an offset, which the remark names.
    """
    low, high = limits
    step = round_step(2 * (high - low) / max(most, 3))
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    values = [add_steps(0, count, step) for count in counts]
    labels, remark = [number(value, 15) for value in values], ""
    if max(map(len, labels), default=0) > LONGEST:
        unit = power_of_ten(step)
        far = max(-low, high) >= 1e4 * unit
        offset = snap(low / 2 + high / 2, 100 * unit) if far else 0.0
        if 0.01 <= unit <= 100:
            unit = 1.0
        labels = [number(round(add_steps(value, -1, offset) / unit, 6), 6) for value in values]
        remark = "" if unit == 1 else f"× {number(unit)}"
        if offset:
            remark += f" {'+' if offset > 0 else '−'} {number(abs(offset), 15)}"
    shares = [(value - low) / (high - low) for value in values]
    return list(zip(shares, labels, strict=True)), remark.strip()


@lru_cache(maxsize=64)
def axes(
    plot: Plot, x: Pair, y: Pair, titles: tuple[str, str], palette: Palette, em: float
) -> tuple[Shape, ...]:
    """The frame of a plot whose axes span x and y."""
    size, stub = 0.9 * em, 0.3 * em
    along, x_remark = ticks(x, plot.width / (3.2 * em))
    up, y_remark = ticks(y, plot.height / (3.2 * em))
    shapes: list[Shape] = []
    stubs = []
    for share, text in along:
        at = round(plot.left + share * plot.width, 1)
        stubs.append([(at, plot.bottom), (at, plot.bottom + stub)])
        shapes.append(Label(text, at, plot.bottom + em, palette.muted, size))
    for share, text in up:
        at = round(plot.bottom - share * plot.height, 1)
        stubs.append([(plot.left, at), (plot.left - stub, at)])
        shapes.append(Label(text, plot.left - 0.45 * em, at, palette.muted, size, "right"))
    x_title, y_title = (
        f"{title}  ({remark})" if remark else title
        for title, remark in zip(titles, (x_remark, y_remark), strict=True)
    )
    middle_x, middle_y = plot.pixels((0.5, 0.5)).tolist()
    beside = plot.left - min(0.5 * max((len(text) for _, text in up), default=0) + 1.3, 3.4) * em
    return (
        *shapes,
        Path(*joined(stubs), stroke=palette.muted),
        Path(pack(plot.outline), stroke=palette.muted),
        Label(x_title, middle_x, plot.bottom + 2 * em, palette.ink, em),
        Label(y_title, beside, middle_y, palette.ink, em, upright=len(y_title) > 2),
    )
