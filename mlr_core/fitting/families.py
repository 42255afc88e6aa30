"""The families of generalised linear models, h(x) = g(W φ(x)).

Each pairs a mean function g with the loss whose derivative in the logits z is h - y. That is why
one gradient, (h - y) φ(x)ᵀ, and one solver serve them all. Only `mean` takes points as rows: in
the solver, arrays are outputs × points.
"""

import math
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlr_core.model.checks import Floats, Indices, as_logits
from mlr_core.model.softmax import softmax

Targets = NDArray[Any]
"""A class index for each point, or outputs × points of numbers."""


class Loss(NamedTuple):
    """The loss summed over the points, and what falls out of computing it."""

    value: float
    h: Floats  # or, for Bernoulli, whichever of h and 1 - h is smaller and so has more digits
    residual: Floats  # h - y
    doubt: float  # about how large the terms of the gradient are, and so its rounding


class Family(ABC):
    """A mean function, a loss and its curvature."""

    name: str
    has_classes = False  # Whether the means are probabilities.
    quadratic = False  # Whether the curvature is constant, so that one Newton step is exact.

    @abstractmethod
    def mean(self, z: ArrayLike) -> Floats:
        """Turn logits of shape (..., k) into means."""

    @abstractmethod
    def loss(self, z: Floats, targets: Any) -> Loss:
        """Return -log p(y | z), less terms free of z, for targets from `prepare`."""

    @abstractmethod
    def curvature(self, h: Floats) -> Floats:
        """Return c: in V ψ, point n's loss has the Hessian Σₛ c[s, n] · directions[:, s]."""

    @abstractmethod
    def response(self, h: Floats, dz: Floats, targets: Any) -> Floats:
        """Return the change in h that a small change dz in the logits makes."""

    def directions(self, _k: int) -> Floats:
        """Return flattened matrices as columns. A 1×1 matrix stands for each output alike."""
        return np.ones((1, 1))

    def basis(self, k: int) -> Floats:
        """Return B, which spreads the free rows V of the weights over the k rows of logits."""
        return np.eye(k)

    def class_logits(self, z: Floats) -> Floats:
        """Return z with a row for each class, if it leaves one unsaid."""
        return z

    def loss_at_zero(self, k: int, n: int, targets: Any) -> float:
        """Return the loss where all k × n logits are 0."""
        return self.loss(np.zeros((k, n)), targets).value

    def surplus(self, _targets: Any) -> float:
        """Return what `loss` adds to keep its value positive."""
        return 0.0

    def prepare(self, y: Targets) -> Any:
        """Work out once what the loss needs to know of y."""
        return y


class Softmax(Family):
    """One class a point:  h = softmax(z),  loss = -log h_y."""

    name, has_classes = "softmax", True

    def mean(self, z: ArrayLike) -> Floats:
        return softmax(z)

    def prepare(self, y: Indices) -> Indices:
        """Return where each point's own class is in a flattened k×n array."""
        return y * len(y) + np.arange(len(y))

    def loss(self, z: Floats, own: Indices) -> Loss:
        # With s = z - max z:  -log p_y = log Σⱼ exp(sⱼ) - s_y.  The wrong classes are summed
        # apart from the right one, so that a loss of 1e-30 is not lost beside a 1.
        p = z - z.max(axis=0)
        flat = p.reshape(-1)
        s_own = flat[own]
        np.exp(p, out=p)
        right = flat[own]
        flat[own] = 0
        wrong = p.sum(axis=0)
        value = float((np.log1p(wrong + (right - 1)) - s_own).sum())
        scale = 1 / (right + wrong)
        wrong *= scale
        p *= scale
        # For the same reason, p_y - 1 is taken as minus the sum of the wrong classes.
        residual = p.copy()
        residual.reshape(-1)[own] = -wrong
        flat[own] = right * scale
        return Loss(value, p, residual, float(wrong.sum()))

    def loss_at_zero(self, k: int, n: int, _own: Indices) -> float:
        return n * math.log(k)

    def curvature(self, h: Floats) -> Floats:
        # diag(p) - p pᵀ = Σ_{i<j} pᵢ pⱼ (eᵢ - eⱼ)(eᵢ - eⱼ)ᵀ, which never forms 1 - p.
        i, j = _pairs(len(h))
        return h.take(i, axis=0) * h.take(j, axis=0)

    def directions(self, k: int) -> Floats:
        return _pair_directions(self, k)

    def response(self, h: Floats, dz: Floats, own: Indices) -> Floats:
        # dpᵢ = pᵢ (dzᵢ - Σⱼ pⱼ dzⱼ). Taking dz relative to the point's own class first keeps
        # the two terms from cancelling where p_y is nearly 1.
        dz = dz - dz.take(own)
        dz -= np.einsum("kn,kn->n", h, dz)
        dz *= h
        return dz

    def basis(self, k: int) -> Floats:
        # Adding one vector to all rows of W changes no probability, so only k - 1 rows are free.
        return _sum_to_zero_basis(k)


class Bernoulli(Family):
    """Yes or no, one output at a time:  h = 1 / (1 + exp(-z)),  loss = -log h or -log(1 - h)."""

    name, has_classes = "bernoulli", True

    def mean(self, z: ArrayLike) -> Floats:
        with np.errstate(over="ignore", under="ignore"):
            h: Floats = 1 / (1 + np.exp(-as_logits(z)))
        return h

    def prepare(self, y: Indices) -> tuple[Floats, Floats]:
        """Return 1 - y, and the sign of h - y."""
        no = np.subtract(1, y, dtype=np.float64)
        return no, 2 * no - 1

    def loss(self, z: Floats, targets: tuple[Floats, Floats]) -> Loss:
        # With the odds e = exp(-|z|) against the likelier answer, the loss is log(1 + e), and |z|
        # more where that answer is wrong. Nothing tiny is ever taken from 1.
        no, sign = targets
        odds = np.copysign(z, -1)
        np.exp(odds, out=odds)
        residual = no - np.signbit(z)  # the likelier answer - y
        spare = np.log1p(odds)
        value = float(spare.sum() + np.vdot(residual, z))
        odds /= np.add(odds, 1, out=spare)
        residual -= np.copysign(odds, z, out=spare)
        return Loss(value, odds, residual, float(np.vdot(residual, sign)))

    def loss_at_zero(self, _k: int, n: int, _targets: Any) -> float:
        return n * math.log(2)

    def curvature(self, h: Floats) -> Floats:
        return h * (1 - h)

    def response(self, h: Floats, dz: Floats, _targets: Any) -> Floats:
        return self.curvature(h) * dz

    def class_logits(self, z: Floats) -> Floats:
        return np.concatenate([np.zeros_like(z), z])


class NoAndYes(Softmax):
    """A Bernoulli output as two classes, with the same V:  (1 - h, h) = softmax(0, z)."""

    def basis(self, _k: int) -> Floats:
        return np.array([[0.0], [1.0]])


class Gaussian(Family):
    """A number for each output:  h = z,  loss = ½ (h - y)²."""

    name, quadratic = "gaussian", True

    def mean(self, z: ArrayLike) -> Floats:
        return as_logits(z).copy()

    def loss(self, z: Floats, y: Floats) -> Loss:
        residual = z - y
        return Loss(float(np.vdot(residual, residual)) / 2, z, residual, z.shape[1])

    def curvature(self, h: Floats) -> Floats:
        return np.ones((1, h.shape[1]))

    def response(self, _h: Floats, dz: Floats, _y: Floats) -> Floats:
        return dz


class Poisson(Family):
    """A count for each output, fitted one output at a time:  h = exp(z),  loss = h - y z."""

    name = "poisson"

    def mean(self, z: ArrayLike) -> Floats:
        with np.errstate(over="ignore", under="ignore"):
            return np.exp(as_logits(z))

    def prepare(self, y: Floats) -> tuple[Floats, float]:
        """Return y and the surplus, Σ y log y."""
        logs = y + 1e-300
        return y, float(np.vdot(y, np.log(logs, out=logs)))

    def loss(self, z: Floats, targets: tuple[Floats, float]) -> Loss:
        (y, constant), h = targets, np.exp(z)
        total = float(h.sum())
        return Loss(total - float(np.vdot(y, z)) + constant, h, h - y, total)

    def loss_at_zero(self, _k: int, n: int, targets: tuple[Floats, float]) -> float:
        return n + targets[1]

    def surplus(self, targets: tuple[Floats, float]) -> float:
        return targets[1]

    def curvature(self, h: Floats) -> Floats:
        return h

    def response(self, h: Floats, dz: Floats, _targets: Any) -> Floats:
        return h * dz


SOFTMAX, BERNOULLI, GAUSSIAN, POISSON = Softmax(), Bernoulli(), Gaussian(), Poisson()
NO_AND_YES = NoAndYes()

FAMILIES: dict[str, Family] = {each.name: each for each in (SOFTMAX, BERNOULLI, GAUSSIAN, POISSON)}


@cache
def _sum_to_zero_basis(k: int) -> Floats:
    """Return Helmert's k×(k-1) matrix, whose columns are orthonormal and each sum to zero."""
    B = np.zeros((k, k - 1))
    for j in range(1, k):
        B[:j, j - 1], B[j, j - 1] = 1, -j
    B /= np.linalg.norm(B, axis=0)
    B.flags.writeable = False
    return B


@cache
def _pairs(k: int) -> tuple[Indices, ...]:
    """Return the pairs of classes i < j."""
    return np.triu_indices(k, 1)


@cache
def _pair_directions(family: Family, k: int) -> Floats:
    """Return each pair's (bᵢ - bⱼ)(bᵢ - bⱼ)ᵀ flattened into a column, for the rows b of B."""
    (i, j), B = _pairs(k), family.basis(k)
    gap = (B[i] - B[j]).T
    directions: Floats = (gap[:, None] * gap).reshape(-1, len(i))
    return directions
