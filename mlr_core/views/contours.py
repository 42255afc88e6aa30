"""Outlines of where a function on a grid is high, with no more vertices than the eye needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from numpy.typing import NDArray

from mlr_core.scene.window import Array
from mlr_core.views.shapes import pack

Indices = NDArray[np.intp]
Chunks = tuple[list[Array | None], list[NDArray[np.uint32] | None]]
TOLERANCE = 5e-4  # Of the board's side, at worst: 0.4 pixels in 800.


@dataclass(frozen=True)
class Outlines:
    """Many polygons, perhaps with holes, in one array so that they are transformed at once."""

    spots: Array
    # For each polygon: where its vertices start and stop, and the ends of its rings within them.
    polygons: list[tuple[int, int, tuple[int, ...]]]


def areas(outlines: Outlines, pixels: Array) -> list[tuple[bytes, tuple[int, ...]]]:
    """Each polygon's `xy` and `ends`, given where all the outlines' vertices lie."""
    xy = pack(pixels)
    return [(xy[4 * start : 4 * stop], ends) for start, stop, ends in outlines.polygons]


def generator(mesh: Array, heights: Array) -> SerialContourGenerator:
    """A contourer for heights (rows, columns) over a mesh of spots (2, rows, columns).

    `contour_generator` would spend longer looking for NaN than the contours take.
    """
    return SerialContourGenerator(
        mesh[0],
        mesh[1],
        heights,
        np.zeros(heights.shape, dtype=np.bool_),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )


def above(mesh: Array, surfaces: Array, levels: Sequence[float | None]) -> Outlines:
    """For each surface and then each level, the area where the surface is higher; None has none."""
    vertices, ends, counts, total = [np.empty((0, 2))], [], [], 0
    for heights in surfaces:
        contourer = generator(mesh, heights)
        for level in levels:
            found = ([None], [None]) if level is None else contourer.filled(level, np.inf)
            (points,), (offsets,) = cast(Chunks, found)
            if points is None or offsets is None:
                counts.append(0)
                continue
            vertices.append(points)
            ends += [total + end for end in offsets.tolist()[1:]]
            counts.append(len(offsets) - 1)
            total = ends[-1]
    spots, ends = thinned(np.concatenate(vertices), ends)
    polygons, ring, start = [], 0, 0
    for count in counts:
        own = ends[ring : ring + count]
        stop = own[-1] if own else start
        polygons.append((start, stop, tuple(end - start for end in own) if count > 1 else ()))
        ring, start = ring + count, stop
    return Outlines(spots, polygons)


def thinned(spots: Array, ends: list[int]) -> tuple[Array, list[int]]:
    """Drop vertices that lie within the tolerance of a chord, from many runs of vertices at once.

    An arc that is L long and turns by θ strays at most L·θ/4 from its chord. So each run is cut
    wherever its turning passes a multiple of some angle, and only the pieces that are then still
    too long keep more.
    """
    if not ends:
        return spots, []
    z = spots.view(np.complex128)[:, 0]
    step = z[1:] - z[:-1]
    turn = step[1:] * step[:-1].conj()
    # |tan θ| ≥ θ stands in for the angle. A right angle, or a step of no length, counts as 1.
    bend = np.zeros(len(z))
    across = np.abs(turn.imag) + 1e-300
    bend[1:-1] = across / np.maximum(turn.real, across)
    bend[0] = bend[ends[:-1]] = bend[np.subtract(ends, 1)] = 1
    # Most vertices lie along the window's edge or a straight stretch, and can go at once.
    places = (bend > 1e-7).nonzero()[0]
    z, bend = z[places], bend[places]
    keep = _passing(bend, 0.1)
    for slack in (6, 1):
        kept = keep.nonzero()[0]
        piece = keep.cumsum() - 1
        bend[kept] = 0
        chords = z[np.append(kept[1:], kept[-1])] - z[kept]
        keep |= _passing(bend * np.abs(chords)[piece], 4 * TOLERANCE * slack)
    places = places[keep]
    return spots[places], places.searchsorted(ends).tolist()


def _passing(amounts: Array, limit: float) -> NDArray[np.bool_]:
    """Where a running sum passes a multiple of the limit. Between two of them, less adds up."""
    multiples = (amounts.cumsum() / limit).astype(np.intp)
    passing = np.ones(len(amounts), dtype=np.bool_)
    np.not_equal(multiples[1:], multiples[:-1], out=passing[1:])
    return passing
