"""The function to minimise, with its gradient and Hessian, for any family.

    J(V) = Σₙ loss(zₙ, yₙ) + ½ Σᵢ vᵢᵀ P vᵢ,    z = B V ψ(x)

ψ is φ in better coordinates and P is the penalty in those coordinates (see `coordinates.py`).
B spreads the free rows V over the k rows of logits. Arrays are outputs or features × points.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.families import BERNOULLI, NO_AND_YES, Family, Targets
from mlr_core.fitting.moments import BLOCK, draw, second_moments
from mlr_core.model.checks import Floats, Indices


class State(NamedTuple):
    """Weights, and all that follows from them in one pass over the points."""

    V: Floats
    z: Floats
    h: Floats
    doubt: float  # for classes, Σₙ 1 - p(yₙ | xₙ)
    loss: float  # J without the penalty
    value: float  # J
    gradient: Floats


@dataclass
class Objective:
    """J for given points."""

    family: Family
    psi: Floats
    y: Targets
    k: int
    penalty: Floats

    def __post_init__(self) -> None:
        self.B = self.family.basis(self.k)
        self.targets = self.family.prepare(self.y)
        self.shape = self.B.shape[1], len(self.psi)  # of V

    @cached_property
    def size(self) -> Floats:
        """‖ψ(xₙ)‖² for each point."""
        size: Floats = np.einsum("an,an->n", self.psi, self.psi)
        return size

    @cached_property
    def value_at_zero(self) -> float:
        """J(0), which a start has to beat."""
        return self.family.loss_at_zero(self.k, self.psi.shape[1], self.targets)

    def among(self, points: Indices, penalty: Floats) -> "Objective":
        """Return J for some of the points."""
        psi, y = self.psi.take(points, axis=1), self.y.take(points, axis=-1)
        return Objective(self.family, psi, y, self.k, penalty)

    def as_classes(self) -> "Objective":
        """Return the same J with a row of logits for each class."""
        return replace(self, family=NO_AND_YES, k=2) if self.family is BERNOULLI else self

    def logits(self, V: Floats) -> Floats:
        """Return z = B V ψ(x) for every point."""
        z: Floats = self.B.dot(V) @ self.psi
        return z

    def at_zero(self) -> State:
        """Evaluate J and its gradient at V = 0."""
        return self.at(np.zeros(self.shape), np.zeros((self.k, self.psi.shape[1])))

    def at(self, V: Floats, z: Floats | None = None) -> State:
        """Evaluate J and its gradient. Pass the logits `z` if they are known already."""
        if z is None:
            z = self.logits(V)
        loss, h, residual, doubt = self.family.loss(z, self.targets)
        # ∇J = Bᵀ Σₙ (h - y) ψᵀ + V P
        pull = V.dot(self.penalty)
        value = loss + float(np.vdot(V, pull)) / 2
        return State(V, z, h, doubt, loss, value, self.to_gradient(residual) + pull)

    def to_gradient(self, residual: Floats) -> Floats:
        """Carry a derivative in the logits back to V."""
        gradient: Floats = self.B.T.dot(residual.dot(self.psi.T))
        return gradient

    def hessian(self, h: Floats) -> Floats:
        """Return ∇²J at the means h, for V flattened row by row.

        For least squares it is one block repeated along the diagonal, and only that is returned.
        """
        # ∇²J = Σₛ directionₛ ⊗ Σₙ cₛₙ ψ ψᵀ  +  I ⊗ P
        if self.family.quadratic:  # c = 1
            return self.psi @ self.psi.T + self.penalty
        directions, (rows, m) = self.family.directions(self.k), self.shape
        length = max(BLOCK // (m * min(directions.shape[1], m)), 500)
        moments = second_moments(self.psi[:, :length], self.family.curvature(h[:, :length]))
        for first in range(length, h.shape[1], length):
            part = slice(first, first + length)
            moments += second_moments(self.psi[:, part], self.family.curvature(h[:, part]))
        blocks = directions.dot(moments).reshape(rows * rows, m, m)
        blocks[:: rows + 1] += self.penalty
        H: Floats = blocks.reshape(rows, rows, m, m).transpose(0, 2, 1, 3)
        return H.reshape(rows * m, rows * m)

    def rough_hessian(self, p: Floats, count: int) -> Floats:
        """Estimate ∇²J for classes from about `count` points, favouring the unsure and the far."""
        unsure = 0.001 + (2 * p[0] if len(p) == 1 else 1 - np.einsum("kn,kn->n", p, p))
        say = unsure * self.size
        chance = np.minimum(1, count / 2 * (unsure / unsure.sum() + say / say.sum()))
        kept = draw(chance)
        few = self.among(kept, self.penalty)
        few.psi /= np.sqrt(chance[kept])  # A point stands for 1/chance points.
        return few.hessian(p.take(kept, axis=1))

    def hessian_times(self, h: Floats, d: Floats) -> Floats:
        """Return ∇²J d without forming ∇²J, whose rounding would hide its flattest directions."""
        return self.to_gradient(self.response(h, self.logits(d))) + d @ self.penalty

    def response(self, h: Floats, dz: Floats) -> Floats:
        """Return the change in h that a small change dz in the logits makes."""
        return self.family.response(h, dz, self.targets)
