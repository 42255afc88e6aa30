"""Where each class wins, for φ = (1, x₁, x₂).

Class i beats class j where (wᵢ - wⱼ)·φ(x) > 0, which is a half-plane. Its region is the window
cut by one such half-plane for each rival. The polygons have a handful of corners, so plain floats
are quicker here than arrays.
"""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.model.checks import Floats, as_interval, as_weights

Polygon = list[tuple[float, float]]


def decision_regions(
    W: ArrayLike, x1_range: Sequence[float], x2_range: Sequence[float]
) -> list[Floats]:
    """Return one counter-clockwise polygon a class, (vertices, 2); together they tile the window.

    A class that wins nowhere gets an empty polygon. Of classes with equal rows, the first wins.
    """
    rows: list[list[float]] = as_weights(W, "W", columns=3).tolist()
    left, right = as_interval(x1_range, "x1_range")
    bottom, top = as_interval(x2_range, "x2_range")
    x1_reach, x2_reach = max(-left, right), max(-bottom, top)
    regions = [[(left, bottom), (right, bottom), (right, top), (left, top)]] * len(rows)
    for i, row in enumerate(rows):
        for j in range(i + 1, len(rows)):
            a, b, c = _boundary(row, rows[j])
            rounding = 2 * sys.float_info.epsilon * (abs(a) + abs(b) * x1_reach + abs(c) * x2_reach)
            regions[i] = _clip(regions[i], a, b, c, rounding, wins_ties=True)
            regions[j] = _clip(regions[j], -a, -b, -c, rounding, wins_ties=False)
    return [np.array(region) if region else np.empty((0, 2)) for region in regions]


def _boundary(first: list[float], second: list[float]) -> tuple[float, float, float]:
    """Return wᵢ - wⱼ, scaled exactly by a power of two so that no later product overflows."""
    a, b, c = first[0] - second[0], first[1] - second[1], first[2] - second[2]
    size = max(abs(a), abs(b), abs(c))
    if size == math.inf:
        return _boundary([w / 2 for w in first], [w / 2 for w in second])
    power = -math.frexp(size)[1] - 2
    return math.ldexp(a, power), math.ldexp(b, power), math.ldexp(c, power)


def _clip(
    polygon: Polygon, a: float, b: float, c: float, rounding: float, wins_ties: bool
) -> Polygon:
    """Keep the part of a convex polygon where the margin a + b x₁ + c x₂ is positive.

    Corners within `rounding` of the line count as on it, which avoids slivers and doubled corners.
    """
    if not polygon:
        return polygon
    margins = [a + b * x1 + c * x2 for x1, x2 in polygon]
    any_in, any_out = max(margins) > rounding, min(margins) < -rounding
    if not any_out:
        return polygon if any_in or wins_ties else []
    if not any_in:
        return []
    kept = []
    last, last_margin = polygon[-1], margins[-1]
    for corner, margin in zip(polygon, margins, strict=True):
        if last_margin > rounding and margin < -rounding:
            kept.append(_crossing(last, last_margin, corner, margin))
        elif last_margin < -rounding and margin > rounding:
            kept.append(_crossing(corner, margin, last, last_margin))
        if margin >= -rounding:
            kept.append(corner)
        last, last_margin = corner, margin
    return kept


def _crossing(
    p: tuple[float, float], p_margin: float, q: tuple[float, float], q_margin: float
) -> tuple[float, float]:
    """Return the point between p and q where the margin, linear along the edge, is 0."""
    t = p_margin / (p_margin - q_margin)
    return p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])
