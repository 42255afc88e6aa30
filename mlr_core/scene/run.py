"""Gradient descent as part of a scene: its settings, and the moments that a run has seen."""

from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct

from mlr_core.scene.limits import MAX_POINTS, MAX_RATE
from mlr_core.scene.window import Array

MOST_NUMBERS = 6000  # A run is stored with every undo step that has one.
NEWEST_KEPT = 20


class Settings(Struct, frozen=True):
    """With no rate, one is chosen to suit the points. With no batch size, a step sees them all."""

    rate: Annotated[float, Meta(gt=0, le=MAX_RATE)] | None = None
    momentum: Annotated[float, Meta(ge=0, lt=1)] | None = None
    batch: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    seed: Annotated[int, Meta(ge=0)] = 0

    @property
    def beta(self) -> float:
        """The momentum in use. It would pile up the noise of batches, and hide a single step."""
        usual = 0.0 if self.batch else 0.95
        return usual if self.momentum is None else self.momentum


class Moment(NamedTuple):
    """A run after some steps. Loss and accuracy are those on the points as they were then."""

    step: int
    loss: float
    accuracy: float
    W: Array
    velocity: Array


class Run(Struct, frozen=True, dict=True):
    """Moments as rows of float64, and which of them the scene's W is."""

    shape: tuple[int, int]
    serial: int  # Tells a fresh start from more steps, which are no undo step of their own.
    trace: bytes = b""
    at: int = -1

    @cached_property
    def table(self) -> Array:
        """One row a moment: step, loss, accuracy, W, velocity."""
        return np.frombuffer(self.trace, "<f8").reshape(-1, 3 + 2 * self.shape[0] * self.shape[1])

    @property
    def steps(self) -> Array:
        """Each moment's number of steps."""
        return self.table[:, 0]

    @property
    def losses(self) -> Array:
        """Each moment's loss, penalty included."""
        return self.table[:, 1]

    @property
    def accuracies(self) -> Array:
        """Each moment's accuracy."""
        return self.table[:, 2]

    @property
    def weights(self) -> Array:
        """Each moment's W."""
        return self.table[:, 3:].reshape(-1, 2, *self.shape)[:, 0]

    @property
    def now(self) -> Moment:
        """The present moment."""
        row = self.table[self.at]
        return Moment(int(row[0]), row[1], row[2], *row[3:].reshape(2, *self.shape))

    def began_as(self, other: "Run") -> bool:
        """Whether both are one run. That of an opened scene can have the same serial by chance."""
        return self.serial == other.serial and np.array_equal(self.table[0], other.table[0])

    def followed_by(self, moment: Moment, keep_later: bool = False) -> "Run":
        """Go on to a moment after the present one. Unless kept, those that came later go."""
        row = np.concatenate([moment[:3], moment.W.ravel(), moment.velocity.ravel()])
        later = self.table[self.at + 1 :] if keep_later else self.table[:0]
        table, at = np.vstack([self.table[: self.at + 1], row, later]), self.at + 1
        if len(table) > max(MOST_NUMBERS // len(row), 3 * NEWEST_KEPT):
            # Drop the moment that a logarithmic axis of steps will miss least.
            place = np.log1p(table[:, 0])
            gaps = np.concatenate([[np.inf], place[2:] - place[:-2], [np.inf]])
            gaps[max(at - NEWEST_KEPT, 0) : at + 1] = np.inf
            dropped = int(gaps.argmin())
            table, at = np.delete(table, dropped, axis=0), at - (dropped < at)
        return Run(self.shape, self.serial, table.astype("<f8").tobytes(), at)
