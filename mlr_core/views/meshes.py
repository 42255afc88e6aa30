"""Triangles for surfaces in three dimensions."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mlr_core.scene.window import Array
from mlr_core.views.contours import Indices

_TURNS = np.array([(0, 1, 2), (1, 2, 0), (2, 0, 1)])


class Mesh(NamedTuple):
    """Vertices (n, 3) as u, v and a height, and triangles (t, 3) of their indices."""

    vertices: Array
    triangles: Indices


def over_grid(spots: Array, heights: Array) -> Mesh:
    """Two triangles for each cell of a grid of spots (2, rows, columns)."""
    index = np.arange(heights.size).reshape(heights.shape)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    return Mesh(np.stack([*spots, heights], axis=-1).reshape(-1, 3), triangles)


def cut(mesh: Mesh, levels: Iterable[float]) -> Mesh:
    """The same surface, with edges along its contours.

    A cliff that crosses a plain grid at an angle gets saw teeth. Cut along contours of the
    log-odds first, and then bent by the sigmoid, it is smooth however steep it is.
    """
    for level in levels:
        mesh = _cut(mesh, level)
    return mesh


def _cut(mesh: Mesh, level: float) -> Mesh:
    vertices, triangles = mesh
    high = (vertices[:, 2] > level)[triangles]
    count = high.sum(axis=1)
    crossed = count % 3 != 0
    if not crossed.any():
        return mesh
    # Turn each crossed triangle so that the corner a is alone on its side of the level.
    alone = (high[crossed] == (count[crossed] == 1)[:, None]).argmax(axis=1)
    a, b, c = np.take_along_axis(triangles[crossed], _TURNS[alone], axis=1).T
    # Neighbours share the new vertex on their common edge, which keeps the lighting smooth.
    n, starts, ends = len(vertices), np.append(a, a), np.append(b, c)
    keys = np.minimum(starts, ends) * n + np.maximum(starts, ends)
    edges, which = np.unique(keys, return_inverse=True)
    one, other = vertices[edges // n], vertices[edges % n]
    new = one + (other - one) * ((level - one[:, 2]) / (other[:, 2] - one[:, 2]))[:, None]
    new[:, 2] = level
    ab, ac = n + which.reshape(2, -1)
    pieces = np.stack([a, ab, ac, ab, b, c, ab, c, ac], axis=-1).reshape(-1, 3)
    return Mesh(np.concatenate([vertices, new]), np.concatenate([triangles[~crossed], pieces]))
