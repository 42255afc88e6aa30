"""Outlines of where a function on a grid is high, with no more vertices than the eye needs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import FillType, SerialContourGenerator, contour_generator
from numpy.typing import NDArray

from mlr_core.scene.window import Array

Indices = NDArray[np.intp]
TOLERANCE = 3e-4  # Of the board's side: a quarter of a pixel in 800.


@dataclass(frozen=True)
class Outlines:
    """Many polygons, perhaps with holes, in one array so that they are transformed at once."""

    spots: Array
    # For each polygon: where its vertices start and stop, and the ends of its rings within them.
    polygons: list[tuple[int, int, tuple[int, ...]]]


def generator(u: Array, v: Array, heights: Array) -> SerialContourGenerator:
    """A contourer for heights (len(v), len(u))."""
    made = contour_generator(
        u, v, heights, fill_type=FillType.ChunkCombinedOffset, line_type="Separate"
    )
    assert isinstance(made, SerialContourGenerator)  # noqa: S101 - contourpy's default
    return made


def above(u: Array, v: Array, surfaces: Array, levels: Sequence[float]) -> Outlines:
    """For each surface and then each level, the area where the surface is higher."""
    vertices, rings, counts = [np.empty((0, 2))], [], []
    for heights in surfaces:
        contourer, highest = generator(u, v, heights), heights.max()
        for level in levels:
            points, offsets = contourer.filled(level, np.inf) if level < highest else ([None], [])
            if points[0] is None:
                counts.append(0)
                continue
            vertices.append(points[0])
            lengths = offsets[0].tolist()
            rings += [stop - start for start, stop in zip(lengths, lengths[1:], strict=False)]
            counts.append(len(lengths) - 1)
    spots, ends = simplified(np.concatenate(vertices), np.cumsum(rings, dtype=np.intp))
    polygons, ring, start = [], 0, 0
    for count in counts:
        own = ends[ring : ring + count]
        stop = own[-1] if own else start
        polygons.append((start, stop, tuple(end - start for end in own) if count > 1 else ()))
        ring, start = ring + count, stop
    return Outlines(spots, polygons)


def simplified(spots: Array, ends: Indices) -> tuple[Array, list[int]]:
    """Drop vertices that lie within the tolerance of a chord (Douglas and Peucker).

    All runs of vertices are cut in the same few passes, since a call per run would cost more
    than the arithmetic.
    """
    if not len(spots):
        return spots, []
    z = spots[:, 0] + 1j * spots[:, 1]
    keep = np.zeros(len(z), dtype=np.bool_)
    keep[0] = keep[ends - 1] = keep[ends[:-1]] = True
    # Most vertices lie along the window's edge or a straight stretch, and can go at once.
    step = z[1:] - z[:-1]
    turn = step[1:] * step[:-1].conj()
    bends = keep.copy()
    bends[1:-1] |= np.abs(turn.imag) >= 1e-6 * turn.real
    places = np.flatnonzero(bends)
    z, keep = z[places], keep[places]
    while True:
        kept = np.flatnonzero(keep)
        chord_of = np.cumsum(keep) - 1
        chords = np.append(np.diff(z[kept]), 0)
        offsets = z - z[kept][chord_of]
        length = np.abs(chords)
        across = np.abs((offsets * (chords / (length + 1e-300)).conj()[chord_of]).imag)
        # A ring starts as one chord of no length.
        distance = np.where((length < TOLERANCE)[chord_of], np.abs(offsets), across)
        farthest = (distance > TOLERANCE) & (
            distance == np.maximum.reduceat(distance, kept)[chord_of]
        )
        if not farthest.any():
            return spots[places[kept]], np.searchsorted(places[kept], ends).tolist()
        keep |= farthest
