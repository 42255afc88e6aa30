"""The part of the plane that the board shows."""

from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike, NDArray

from mlr_core.scene.limits import MAX_COORDINATE, MIN_SPAN
from mlr_core.scene.numerals import power_of_ten, round_step, snap

Array = NDArray[np.float64]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Pair = tuple[Coordinate, Coordinate]
# A place on the board: (0, 0) is its lower left corner and (1, 1) its upper right one.
Share = Annotated[float, Meta(ge=-1000, le=1000)]
Spot = tuple[Share, Share]

ASPECT = 4 / 3  # The board's width over its height.


class Window(Struct, frozen=True):
    """A rectangle of the plane: the range of x₁ and the range of x₂."""

    x1: Pair = (0.0, 16.0)
    x2: Pair = (0.0, 12.0)

    @classmethod
    def around(cls, X: Array) -> Self:
        """A window with round edges that shows all of X, with some air."""
        if not len(X):
            return cls()
        return cls(_range_around(X[:, 0]), _range_around(X[:, 1]))

    @property
    def corner(self) -> Array:
        """The lower left corner."""
        return np.array([self.x1[0], self.x2[0]])

    @property
    def span(self) -> Array:
        """Width and height."""
        return np.array([self.x1[1] - self.x1[0], self.x2[1] - self.x2[0]])

    @property
    def usable(self) -> bool:
        """Whether float64 can tell its pixels apart, and logits stay finite in it."""
        return all(
            max(MIN_SPAN, 1e-12 * max(-low, high)) <= high - low
            and max(-low, high) <= MAX_COORDINATE
            for low, high in (self.x1, self.x2)
        )

    def to_plane(self, spots: ArrayLike) -> Array:
        """Coordinates of spots on the board."""
        return self.corner + np.asarray(spots, dtype=np.float64) * self.span

    def to_spots(self, X: ArrayLike) -> Array:
        """Where coordinates lie on the board."""
        return (np.asarray(X, dtype=np.float64) - self.corner) / self.span

    def step(self, axis: int, parts: int) -> float:
        """A power of ten that cuts an axis into at least so many parts."""
        return power_of_ten(self.span[axis] / parts)

    def place(self, spot: ArrayLike, parts: int = 500) -> Pair:
        """The coordinates under a pointer: inside the window, with no more digits than it aims."""
        x1, x2 = self.to_plane(np.clip(spot, 0, 1)).tolist()
        return snap(x1, self.step(0, parts)), snap(x2, self.step(1, parts))

    def moved(self, origin: Spot, target: Spot, zoom: float) -> "Window":
        """Bring what is under `origin` to `target`, magnified; stay put at the limits."""
        span = self.span / zoom
        x1, x2 = (self.to_plane(origin) - np.asarray(target) * span).tolist()
        width, height = span.tolist()
        window = Window((x1, x1 + width), (x2, x2 + height))
        return window if window.usable else self

    def shows(self, point: Pair) -> bool:
        """Whether a point lies inside."""
        return self.x1[0] <= point[0] <= self.x1[1] and self.x2[0] <= point[1] <= self.x2[1]

    def count_outside(self, X: Array) -> int:
        """How many of some points lie beyond the edges."""
        return int(np.count_nonzero((np.abs(self.to_spots(X) - 0.5) > 0.5).any(axis=1)))

    def including(self, point: Pair) -> "Window":
        """This window if it shows the point, else one that has grown to do so."""
        if self.shows(point):
            return self
        return self.around(np.vstack([self.to_plane([(0.1, 0.1), (0.9, 0.9)]), point]))


def _range_around(values: Array) -> Pair:
    low, high = float(values.min()), float(values.max())
    size = max(-low, high)
    if high - low < max(10 * MIN_SPAN, 1e-11 * size):
        air = size / 10 if size > 100 * MIN_SPAN else 1.0
    else:
        air = (high - low) / 12
    step = round_step(air / 2)
    low, high = snap(low - air, step), snap(high + air, step)
    return max(low, -MAX_COORDINATE), min(high, MAX_COORDINATE)
