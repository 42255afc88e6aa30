"""Feature maps φ. Each turns n points into an n×m matrix whose first column is 1.

The maps here fill an m×n array and return its transpose: every feature is then one contiguous
run of memory, which is quicker to compute and is the layout that the solver wants.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.model.checks import (
    Floats,
    as_count,
    as_floats,
    as_interval,
    as_points,
    require_finite,
)

Features: TypeAlias = Callable[[Floats], Floats]
"""Any function from (n, width) points to (n, m) features whose first column is 1."""


@dataclass(frozen=True)
class Polynomial:
    """All products of at most `degree` coordinates: 1, x₁, x₂, x₁², x₁x₂, x₂², ..."""

    degree: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_count(self.degree, "degree", 0))

    def exponents(self, width: int) -> tuple[tuple[int, ...], ...]:
        """For each column, the power of each of `width` coordinates: (2, 1) is x₁²x₂."""
        terms = _terms(self.degree, as_count(width, "width", 0))
        return tuple(tuple(term.count(axis) for axis in range(width)) for term in terms)

    def __call__(self, X: ArrayLike) -> Floats:
        points = as_points(X)
        n, width = points.shape
        terms = _terms(self.degree, width)
        phi = np.empty((len(terms), n))
        phi[0] = 1
        if self.degree >= 1:
            phi[1 : 1 + width] = points.T
        if self.degree >= 2:
            # Overflow is reported by `design_matrix`, which can say where it happened.
            with np.errstate(all="ignore"):
                for term, row in terms.items():
                    if len(term) >= 2:  # x₁x₁x₂ = (x₁x₁) · x₂
                        np.multiply(phi[terms[term[:-1]]], phi[1 + term[-1]], out=phi[row])
        return phi.T


@cache
def _terms(degree: int, width: int) -> dict[tuple[int, ...], int]:
    """Map each product, written as the coordinates it multiplies, to its column."""
    products = (
        term
        for length in range(degree + 1)
        for term in combinations_with_replacement(range(width), length)
    )
    return {term: column for column, term in enumerate(products)}


@dataclass(frozen=True)
class Bumps:
    """1, then a Gaussian bump on each cell of a grid over a box, with x₁ varying fastest."""

    x1_range: tuple[float, float]
    x2_range: tuple[float, float]
    grid: tuple[int, int] = (4, 4)

    def __post_init__(self) -> None:
        if np.shape(self.grid) != (2,):
            raise ValueError(f"grid must be the cells along x1 and along x2, not {self.grid!r}.")
        object.__setattr__(self, "grid", tuple(as_count(cells, "grid", 1) for cells in self.grid))
        object.__setattr__(self, "x1_range", as_interval(self.x1_range, "x1_range"))
        object.__setattr__(self, "x2_range", as_interval(self.x2_range, "x2_range"))

    @property
    def centres(self) -> Floats:
        """The middle of each cell, (count, 2), in the order of the columns after the first."""
        along_x1, along_x2 = self._axis(0)[0], self._axis(1)[0]
        return np.array([(x1, x2) for x2 in along_x2 for x1 in along_x1])

    @property
    def widths(self) -> Floats:
        """A bump's standard deviation along x₁ and x₂: the sides of one cell."""
        return np.array([self._axis(0)[1], self._axis(1)[1]])

    def _axis(self, axis: int) -> tuple[Floats, float]:
        low, high = (self.x1_range, self.x2_range)[axis]
        width = (high - low) / self.grid[axis]
        return low + width * np.arange(0.5, self.grid[axis], dtype=np.float64), width

    def __call__(self, X: ArrayLike) -> Floats:
        points = as_points(X, width=2)
        n, (columns, rows) = len(points), self.grid
        phi = np.empty((1 + rows * columns, n))
        phi[0] = 1
        # exp(-½ (u₁² + u₂²)) = exp(-½ u₁²) · exp(-½ u₂²) with u = (x - centre) / width,
        # so a 4×4 grid takes 8 exponentials a point and not 16.
        factors = []
        with np.errstate(over="ignore", under="ignore"):
            for axis in (0, 1):
                centres, width = self._axis(axis)
                u = (points[:, axis] - centres[:, None]) / width
                factors.append(np.exp(-0.5 * u * u))
            np.multiply(factors[1][:, None], factors[0], out=phi[1:].reshape(rows, columns, n))
        return phi.T


@dataclass(frozen=True)
class Standardised:
    """Another feature map, applied to (x - centre) / scale."""

    features: Features
    centre: tuple[float, ...]
    scale: tuple[float, ...]

    def __post_init__(self) -> None:
        centre, scale = as_floats(self.centre, "centre"), as_floats(self.scale, "scale")
        if centre.ndim != 1 or centre.shape != scale.shape:
            raise ValueError(
                "centre and scale must each have one number a coordinate, "
                f"but have shapes {centre.shape} and {scale.shape}."
            )
        require_finite(centre, "centre")
        require_finite(scale, "scale")
        if (scale <= 0).any():
            raise ValueError(f"scale must be positive, but is {scale.tolist()}.")
        object.__setattr__(self, "centre", tuple(centre.tolist()))
        object.__setattr__(self, "scale", tuple(scale.tolist()))

    @classmethod
    def from_data(cls, features: Features, X: ArrayLike) -> Self:
        """Use each column's mean and standard deviation; a constant column gets scale 1."""
        points = as_points(X)
        if len(points) == 0:
            return cls(features, (0.0,) * points.shape[1], (1.0,) * points.shape[1])
        # Measured from the first point, a constant column is exactly 0 and not rounding noise.
        # Dividing by the largest offset keeps the squares from overflowing or vanishing.
        offsets = np.ascontiguousarray(points.T) - points[0][:, None]
        reach = np.abs(offsets).max(axis=1)
        offsets /= np.where(reach > 0, reach, 1.0)[:, None]
        centre = points[0] + reach * offsets.mean(axis=1)
        scale = reach * offsets.std(axis=1)
        return cls(features, tuple(centre), tuple(np.where(scale > 0, scale, 1.0)))

    def __call__(self, X: ArrayLike) -> Floats:
        points = as_points(X, width=len(self.centre))
        standard = np.empty(points.shape[::-1])
        with np.errstate(over="ignore", under="ignore"):
            for axis, (centre, scale) in enumerate(zip(self.centre, self.scale, strict=True)):
                standard[axis] = (points[:, axis] - centre) / scale
        return self.features(standard.T)


LINEAR = Polynomial(1)


def design_matrix(features: Features, X: ArrayLike) -> Floats:
    """Return φ(X), (n, m), having checked that `features` kept its side of the bargain."""
    if not callable(features):
        raise ValueError(f"features must be a function such as Polynomial(2), not {features!r}.")
    points = as_points(X)
    phi = as_floats(features(points), "features(X)")
    if phi.ndim != 2 or len(phi) != len(points) or phi.shape[1] == 0:
        raise ValueError(
            f"features(X) must have shape ({len(points)}, m), one row a point, "
            f"but has shape {phi.shape}."
        )
    require_finite(phi, "features(X)", "If X is very large, standardise it or lower the degree.")
    if not (phi[:, 0] == 1).all():
        name = getattr(features, "__name__", None) or repr(features)
        raise ValueError(
            f"The first column of features(X) must be 1, for the bias, but {name} gave "
            "other values. Put a column of ones in front."
        )
    return phi
