"""Gradient descent on W as it is written, one visible step at a time.

It minimises the fit's objective divided by n, so that a learning rate means the same for any n:

    J(W) = (1/n) Σₙ −log pₙ[yₙ] + (l2/2n)·‖W[:, 1:]‖²,   pₙ = softmax(W φₙ)
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from mlr_core.model.checks import Floats
from mlr_core.model.softmax import log_softmax, softmax

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Descent:
    """Features (n, m), one-hot labels (n, k), the penalty, and how batches are drawn."""

    phi: Floats
    Y: Floats
    l2: float
    batch_size: int | None = None
    seed: int = 0

    @cached_property
    def _decay(self) -> Floats:
        """l2/n for each column of W but the bias."""
        return np.where(np.arange(self.phi.shape[1]) > 0, self.l2 / len(self.Y), 0.0)

    def value(self, W: Floats) -> float:
        """J(W)."""
        loss = -(self.Y * log_softmax((W @ self.phi.T).T)).sum() / len(self.Y)
        return float(loss + (self._decay * W**2).sum() / 2)

    def accuracy(self, W: Floats) -> float:
        """The share of the points whose own class wins outright."""
        Z, own = W @ self.phi.T, self.Y.T > 0
        return float(np.mean((Z * own).sum(axis=0) > np.where(own, -np.inf, Z).max(axis=0)))

    def batch(self, step: int) -> Indices | slice:
        """The points that a step looks at. They are shuffled anew for each pass."""
        n, size = len(self.Y), self.batch_size
        if size is None or size >= n:
            return slice(None)
        epoch, turn = divmod(step, n // size)
        return _shuffled(n, self.seed, epoch)[turn * size : (turn + 1) * size]

    def gradient(self, W: Floats, step: int | None = None) -> Floats:
        """∇J(W); for a step, as far as its batch can tell."""
        batch = slice(None) if step is None else self.batch(step)
        phi, Y = self.phi[batch], self.Y[batch]
        # ∇J = mean of (p − y) φᵀ + (l2/n)·W, biases aside
        gradient: Floats = (softmax((W @ phi.T).T) - Y).T @ phi / len(Y) + self._decay * W
        return gradient

    def step(
        self, W: Floats, v: Floats, step: int, rate: float, momentum: float
    ) -> tuple[Floats, Floats]:
        """The next weights and velocity."""
        # v ← β v + ∇J(W),  W ← W − η v
        v = momentum * v + self.gradient(W, step)
        return W - rate * v, v

    @cached_property
    def curvature(self) -> float:
        """An upper bound of J's second derivative in any direction: ½ λ_max(mean φ φᵀ) + l2/n."""
        size = np.abs(self.phi).max()
        unit = self.phi / size
        largest = np.linalg.eigvalsh(unit.T @ unit / len(unit))[-1]
        return float(min(size, 1e100) ** 2 * largest / 2 + self._decay[-1])


@lru_cache(maxsize=16)
def _shuffled(n: int, seed: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, epoch]).permutation(n)
