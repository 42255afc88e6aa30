"""The labelled points of a scene."""

from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlr_core.scene.limits import MAX_CLASSES, MAX_POINTS, RefusalError
from mlr_core.scene.window import Array, Pair

Mask = NDArray[np.bool_]


class Points:
    """Coordinates X (n, 2), classes y (n,), and which points are held out of the fit (n,).

    It never changes. It is no dataclass, so that msgspec leaves its arrays to `storage`.
    """

    def __init__(self, X: Array, y: NDArray[np.intp], held: Mask) -> None:
        if len(y) > MAX_POINTS:
            raise RefusalError("refusal.too_many_points", limit=MAX_POINTS)
        self.X, self.y, self.held = X, y, held
        for array in (X, y, held):
            array.flags.writeable = False

    @classmethod
    def of(cls, X: ArrayLike = (), y: ArrayLike = (), held: ArrayLike = False) -> Self:
        """Copy any array-likes; one class or one flag stands for all points."""
        X = np.array(X, dtype=np.float64).reshape(-1, 2)
        return cls(X, np.full(len(X), y, dtype=np.intp), np.full(len(X), held, dtype=np.bool_))

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.held, other.held)
        )

    def __hash__(self) -> int:
        return len(self)

    @cached_property
    def counts(self) -> list[int]:
        """How many points each possible class has."""
        counts: list[int] = np.bincount(self.y, minlength=MAX_CLASSES).tolist()
        return counts

    def plus(self, more: "Points") -> "Points":
        """These points, then more."""
        return Points(
            np.concatenate([self.X, more.X]),
            np.concatenate([self.y, more.y]),
            np.concatenate([self.held, more.held]),
        )

    def only(self, keep: Mask) -> "Points":
        """The points that a mask keeps."""
        return self if keep.all() else Points(self.X[keep], self.y[keep], self.held[keep])

    def without(self, others: "Points") -> "Points":
        """The points that lie where none of the others does."""
        return self.only(~np.isin(self.X @ (1, 1j), others.X @ (1, 1j)))

    def moved(self, index: int, to: Pair) -> "Points":
        """One point put elsewhere."""
        X = self.X.copy()
        X[index] = to
        return Points(X, self.y, self.held)

    def relabelled(self, index: int, label: int) -> "Points":
        """One point given another class."""
        y = self.y.copy()
        y[index] = label
        return Points(self.X, y, self.held)

    def holding_out(self, percent: int) -> "Points":
        """Hold out that share of each class; a larger share holds the same points and more."""
        held = np.zeros(len(self), dtype=np.bool_)
        for label in np.unique(self.y):
            members = np.random.default_rng(label).permutation(np.flatnonzero(self.y == label))
            held[members[: round(len(members) * percent / 100)]] = True
        return Points(self.X, self.y, held)
