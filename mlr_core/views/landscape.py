"""The model across the window: regions, boundaries and contours of probability, as spots."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from mlr_core import decision_regions
from mlr_core.scene.phi import Phi
from mlr_core.scene.window import Array, Window
from mlr_core.views import contours
from mlr_core.views.contours import Outlines

LEVELS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99)
# Just below each level, so that a plateau at exactly one half does not flicker with rounding.
_LOG_ODDS = [float(np.log(p / (1 - p))) - 1e-6 for p in LEVELS]


@dataclass(frozen=True)
class Boundary:
    """Where classes i and j tie for first place, as one or more lines."""

    i: int
    j: int
    lines: list[Array]


def _mesh(u: ArrayLike, v: ArrayLike) -> Array:
    mesh = np.empty((2, np.size(v), np.size(u)))
    mesh[0], mesh[1].T[:] = u, v
    return mesh


_COARSE = [np.linspace(0, 1, lines).round(9).tolist() for lines in (37, 28)]
_FINE = _mesh(np.linspace(0, 1, 85), np.linspace(0, 1, 64))


@lru_cache(maxsize=8)
def _fine_terms(phi: Phi, window: Window) -> Array:
    terms = phi.features(window.to_plane(_FINE.reshape(2, -1).T))
    return terms.T.reshape(-1, *_FINE.shape[1:])


@cache
def _blur(size: int) -> Array:
    """The matrix that averages each entry with the two on either side."""
    blur: Array = (np.abs(np.subtract.outer(range(size), range(size))) <= 2) / 5
    return blur


def log_odds(Z: Array) -> Array:
    """log(pᵢ / (1 − pᵢ)) for logits (k, ...).

    Contours are taken of this, not of p: it is nearly linear across a boundary, so a coarse
    grid places them to a fraction of a pixel however steep W is.
    """
    # zᵢ − log Σ_{j≠i} exp zⱼ, measured from the largest zⱼ among the others
    k = len(Z)
    others = Z[[[j for j in range(k) if j != i] for i in range(k)]]
    top = others.max(axis=1)
    others -= top[:, None]
    # Each term is at most 1 now, so single precision is ample, and twice as quick.
    shares = np.exp(np.maximum(others, -50, out=others), dtype=np.float32)
    odds: Array = Z - top - np.log(shares.sum(axis=1))
    return odds


@dataclass(frozen=True, eq=False)
class Landscape:
    """Each part is worked out when first asked for, and shared by the views."""

    W: Array
    phi: Phi
    window: Window
    draft: bool = False  # Then only the board will look at it, and only for a moment.

    @cached_property
    def twins(self) -> list[list[int]]:
        """The classes grouped by equal rows. A group's first class stands for all of it."""
        groups: dict[tuple[float, ...], list[int]] = {}
        for i, row in enumerate(self.W.tolist()):
            groups.setdefault(tuple(row), []).append(i)
        return list(groups.values())

    def logits(self, spots: Array) -> Array:
        """The logits (k, n) at some spots, less the first class's.

        Subtracting the rows first keeps small differences between large weights.
        """
        Z: Array = (self.W - self.W[0]) @ self.phi.features(self.window.to_plane(spots)).T
        return Z

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """A mesh of spots (2, rows, columns), and the logits (k, rows, columns) on it."""
        if not self.phi.linear:
            return _FINE, np.tensordot(self.W - self.W[0], _fine_terms(self.phi, self.window), 1)
        # A grid line through each corner of a region keeps steep shading sharp there.
        corners = np.concatenate(self._polygons).round(9).T.tolist()
        mesh = _mesh(
            *(
                sorted({*lines[:: 3 if self.draft else 1], *extra})
                for lines, extra in zip(_COARSE, corners, strict=True)
            )
        )
        bias, slopes = self.on_board[:, :1], self.on_board[:, 1:]
        return mesh, (bias + slopes @ mesh.reshape(2, -1)).reshape(-1, *mesh.shape[1:])

    def true_logits(self, spots: Array) -> Array:
        """The logits (k, n) themselves, where more than their differences matters."""
        Z: Array = self.W @ self.phi.features(self.window.to_plane(spots)).T
        return Z

    @cached_property
    def sheets(self) -> Array:
        """The true logits (k, rows, columns) on the grid."""
        mesh = self.grid[0]
        return self.true_logits(mesh.reshape(2, -1).T).reshape(-1, *mesh.shape[1:])

    @cached_property
    def terraces(self) -> Outlines:
        """For each class and then each of the LEVELS, where its probability is higher."""
        mesh, Z = self.grid
        # The board shades only the winner.
        levels = [None if self.draft and level < -0.1 else level for level in _LOG_ODDS]
        return contours.above(mesh, log_odds(Z), levels)

    @cached_property
    def regions(self) -> Outlines:
        """For each class, where it wins."""
        if self.phi.linear:
            stops = np.cumsum([len(polygon) for polygon in self._polygons]).tolist()
            bounds = zip([0, *stops], stops, strict=False)
            return Outlines(np.concatenate(self._polygons), [(a, b, ()) for a, b in bounds])
        mesh, Z = self.grid
        leads = np.full_like(Z, -1)
        for i in self._leaders:
            leads[i] = self._lead(Z, i)
        return contours.above(mesh, leads, [0])

    @cached_property
    def boundaries(self) -> list[Boundary]:
        """The borders between regions."""
        find = self._straight_boundary if self.phi.linear else self._curved_boundary
        found = (Boundary(i, j, find(i, j)) for i, j in self._neighbours)
        return [boundary for boundary in found if boundary.lines]

    @cached_property
    def hearts(self) -> list[Array | None]:
        """A spot well inside each class's region, if it has room for a label."""
        return [self._heart(i) for i in range(len(self.W))]

    def _heart(self, i: int) -> Array | None:
        if self.phi.linear:
            return _centroid(self._polygons[i])
        # Where the share of its cells in a 5 × 5 square is highest, and of those, the most central.
        mesh, inside = self.grid[0][:, ::3, ::3], self._winners[::3, ::3] == i
        rows, columns = inside.shape
        depth = _blur(rows) @ inside @ _blur(columns)
        spots = mesh[:, depth >= depth.max() - 0.01]
        nearest: Array = spots[:, ((spots.T - spots.mean(axis=1)) ** 2).sum(axis=1).argmin()]
        return nearest if depth.max() >= 0.8 else None

    @cached_property
    def on_board(self) -> Array:
        """For a linear φ, the weights (k, 3) that give `logits` from (1, u, v)."""
        Z = self.logits(np.array([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]))
        Z[:, 1:] -= Z[:, :1]
        return Z

    @cached_property
    def _polygons(self) -> list[Array]:
        return decision_regions(self.on_board, (0, 1), (0, 1))

    @cached_property
    def _leaders(self) -> list[int]:
        return [group[0] for group in self.twins]

    @cached_property
    def _winners(self) -> contours.Indices:
        winners: contours.Indices = np.take(
            self._leaders, self.grid[1][self._leaders].argmax(axis=0)
        )
        return winners

    @property
    def _neighbours(self) -> list[tuple[int, int]]:
        if self.phi.linear:
            return list(combinations([i for i in self._leaders if len(self._polygons[i])], 2))
        w, k = self._winners, len(self.W)
        across, down = k * w[:, 1:] + w[:, :-1], k * w[1:] + w[:-1]
        met = np.bincount(np.append(across, down), minlength=k * k).reshape(k, k)
        return [(i, j) for i, j in combinations(self._leaders, 2) if met[i, j] + met[j, i]]

    def _lead(self, Z: Array, i: int, ignoring: int | None = None) -> Array:
        """zᵢ − the largest of the other logits."""
        rivals = [j for j in self._leaders if j not in (i, ignoring)]
        lead: Array = Z[i] - Z[rivals].max(axis=0) if rivals else np.ones_like(Z[i])
        return lead

    def _straight_boundary(self, i: int, j: int) -> list[Array]:
        """The edge that two polygons share."""
        theirs = [complex(*corner) for corner in self._polygons[j].tolist()]
        shared = [
            corner
            for corner in self._polygons[i].tolist()
            if any(abs(complex(*corner) - other) < 1e-7 for other in theirs)
        ]
        return [np.array(shared)] if len(shared) >= 2 else []

    def _curved_boundary(self, i: int, j: int) -> list[Array]:
        """The smooth curve zᵢ = zⱼ, cut where a third class leads, so that corners stay sharp."""
        mesh, Z = self.grid
        lines = []
        for curve in contours.generator(mesh, Z[i] - Z[j]).lines(0):
            line = np.asarray(curve)
            lines += _where_positive(line, self._lead(self.logits(line), i, ignoring=j))
        return lines


def _where_positive(line: Array, heights: Array) -> list[Array]:
    """The stretches of a line where a height along it is positive."""
    high = heights > 0
    crossings = np.flatnonzero(high[1:] != high[:-1])
    share = heights[crossings] / (heights[crossings] - heights[crossings + 1])
    cuts = line[crossings] + share[:, None] * (line[crossings + 1] - line[crossings])
    pieces = np.split(line, crossings + 1)
    return [
        np.concatenate([cuts[max(n - 1, 0) : n], pieces[n], cuts[n : n + 1]])
        for n in range(0 if high[0] else 1, len(pieces), 2)
    ]


def _centroid(polygon: Array) -> Array | None:
    """A convex polygon's centre of mass, unless it is a sliver."""
    corners = polygon.tolist()
    area = x = y = perimeter = 0.0
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1], strict=True):
        cross = x0 * y1 - x1 * y0
        area, x, y = area + cross / 2, x + (x0 + x1) * cross, y + (y0 + y1) * cross
        perimeter += abs(complex(x1 - x0, y1 - y0))
    return np.array([x, y]) / (6 * area) if area > 0.03 * perimeter else None
