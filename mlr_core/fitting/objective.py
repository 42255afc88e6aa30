"""The function to minimise, with its gradient and Hessian.

    J(V) = Σₙ -log p(yₙ | xₙ) + ½ Σᵢ vᵢᵀ P vᵢ,    p = softmax(z),    z = B V ψ(x)

ψ is φ in better coordinates and P is the penalty in those coordinates (see `coordinates.py`).
Adding one vector to all k rows of W changes no probability, so V has only k - 1 rows, and B
spreads them over k rows that sum to zero. Arrays are classes × points or features × points.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.moments import BLOCK, draw, second_moments
from mlr_core.model.checks import Floats, Indices


class State(NamedTuple):
    """Weights, and all that follows from them in one pass over the points."""

    V: Floats
    z: Floats
    p: Floats
    doubt: float  # Σₙ 1 - p(yₙ | xₙ)
    loss: float  # J without the penalty
    value: float  # J
    gradient: Floats


@dataclass
class Objective:
    """J for given points."""

    psi: Floats
    y: Indices
    k: int
    penalty: Floats

    def __post_init__(self) -> None:
        n = len(self.y)
        self.B = sum_to_zero_basis(self.k)
        self.own = self.y * n + np.arange(n)  # where each point's class is in a flat k×n array
        self.size: Floats = np.einsum("an,an->n", self.psi, self.psi)  # ‖ψ(xₙ)‖²
        self.value_at_zero = n * math.log(self.k)

    def logits(self, V: Floats) -> Floats:
        """Return z = B V ψ(x) for every point."""
        z: Floats = self.B.dot(V).dot(self.psi)
        return z

    def at_zero(self) -> State:
        """Evaluate J and its gradient where all classes are equally likely."""
        return self.at(np.zeros((self.k - 1, len(self.psi))))

    def at(self, V: Floats, z: Floats | None = None) -> State:
        """Evaluate J and its gradient. Pass the logits `z` if they are known already."""
        if z is None:
            z = self.logits(V)
        # With s = z - max z:  -log p_y = log Σⱼ exp(sⱼ) - s_y.  The wrong classes are summed
        # apart from the right one, so that a loss of 1e-30 is not lost beside a 1.
        p = z - z.max(axis=0)
        s_own = p.take(self.own)
        np.exp(p, out=p)
        flat = p.reshape(-1)
        right = flat[self.own]
        flat[self.own] = 0
        wrong = p.sum(axis=0)
        loss = float((np.log1p(wrong + (right - 1)) - s_own).sum())
        scale = 1 / (right + wrong)
        wrong *= scale
        p *= scale

        # ∇J = Bᵀ Σₙ (p - y) ψᵀ + V P.  For these lines the array p holds p - y, and p_y - 1 is
        # taken as minus the sum of the wrong classes, for the same reason.
        flat[self.own] = -wrong
        pull = V.dot(self.penalty)
        gradient = self.B.T.dot(p.dot(self.psi.T)) + pull
        flat[self.own] = right * scale
        value = loss + float(np.vdot(V, pull)) / 2
        return State(V, z, p, float(wrong.sum()), loss, value, gradient)

    def residual(self, q: Floats) -> Floats:
        """Return q - y for any probabilities q."""
        residual = q.copy()
        residual.put(self.own, 0)
        residual.put(self.own, -residual.sum(axis=0))
        return residual

    def to_gradient(self, residual: Floats) -> Floats:
        """Carry a derivative in the logits back to V."""
        gradient: Floats = self.B.T.dot(residual.dot(self.psi.T))
        return gradient

    def hessian(self, p: Floats) -> Floats:
        """Return ∇²J at the probabilities p, for V flattened row by row.

        Where all p are equal, as at V = 0, return the one block that its diagonal repeats.
        """
        # The curvature of one point's loss in z is a sum over pairs of classes,
        #     diag(p) - p pᵀ = Σ_{i<j} pᵢ pⱼ (eᵢ - eⱼ)(eᵢ - eⱼ)ᵀ,
        # which never forms 1 - p. With bᵢ for row i of B, the chain rule gives
        #     ∇²J = Σ_{i<j} (bᵢ - bⱼ)(bᵢ - bⱼ)ᵀ ⊗ Σₙ pᵢ pⱼ ψ ψᵀ  +  I ⊗ P.
        if p[0, 0] == p[-1, -1] and p.min() == p.max():
            block: Floats = p[0, 0] ** 2 * self.k * self.psi.dot(self.psi.T) + self.penalty
            return block
        i, j, directions = _class_pairs(self.k)
        (m, n), rows = self.psi.shape, self.k - 1
        moments = np.zeros((len(i), m * m))
        length = max(BLOCK // (m * min(len(i), m)), 500)
        for first in range(0, n, length):
            part = slice(first, first + length)
            moments += second_moments(self.psi[:, part], p[i, part] * p[j, part])
        blocks = directions.dot(moments).reshape(rows * rows, m, m)
        blocks[:: rows + 1] += self.penalty
        H: Floats = blocks.reshape(rows, rows, m, m).transpose(0, 2, 1, 3)
        return H.reshape(rows * m, rows * m)

    def rough_hessian(self, p: Floats, count: int) -> Floats:
        """Estimate ∇²J from about `count` points, favouring the uncertain and the far."""
        unsure = 1.001 - np.einsum("kn,kn->n", p, p)
        say = unsure * self.size
        chance = np.minimum(1, count / 2 * (unsure / unsure.sum() + say / say.sum()))
        kept = draw(chance)
        few = Objective(self.psi.take(kept, axis=1), self.y[kept], self.k, self.penalty)
        return few.hessian(p.take(kept, axis=1) / np.sqrt(chance[kept]))

    def hessian_times(self, p: Floats, d: Floats) -> Floats:
        """Return ∇²J d without forming ∇²J, whose rounding would hide its flattest directions."""
        product: Floats = self.B.T.dot((p * self.log_change(p, self.logits(d))).dot(self.psi.T))
        return product + d @ self.penalty

    def log_change(self, p: Floats, dz: Floats) -> Floats:
        """Return the change in log p that a small change dz in the logits makes."""
        # d log pᵢ = dzᵢ - Σⱼ pⱼ dzⱼ. Taking dz relative to the point's own class first keeps
        # the two terms from cancelling where p_y is nearly 1.
        dz = dz - dz.take(self.own)
        dz -= np.einsum("kn,kn->n", p, dz)
        return dz


@cache
def sum_to_zero_basis(k: int) -> Floats:
    """Return Helmert's k×(k-1) matrix B, whose columns are orthonormal and each sum to zero."""
    B = np.zeros((k, k - 1))
    for j in range(1, k):
        B[:j, j - 1], B[j, j - 1] = 1, -j
    B /= np.linalg.norm(B, axis=0)
    B.flags.writeable = False
    return B


@cache
def _class_pairs(k: int) -> tuple[Indices, Indices, Floats]:
    """Return the pairs i < j, and each one's (bᵢ - bⱼ)(bᵢ - bⱼ)ᵀ flattened into a column."""
    i, j = np.triu_indices(k, 1)
    B = sum_to_zero_basis(k)
    gap = (B[i] - B[j]).T
    return i, j, (gap[:, None] * gap).reshape(-1, len(i))
