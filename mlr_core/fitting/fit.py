"""Fit W to labelled points by Newton's method."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.model.checks import Floats, as_labels, as_penalty, as_weights
from mlr_core.model.features import LINEAR, Features, design_matrix
from mlr_core.model.softmax import log_softmax, one_hot, predict_proba


@dataclass(frozen=True, eq=False)
class FitResult:
    """The fitted weights, their objective, and whether they are the optimum."""

    W: Floats
    objective: float
    status: str
    features: Features

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each point's class probabilities, (n, k)."""
        return predict_proba(self.W, X, self.features)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None = None,
    features: Features = LINEAR,
    l2: float = 1.0,
    family: str = "softmax",
    start: ArrayLike | None = None,
) -> FitResult:
    """Minimise the sum of negative log-likelihoods + (l2/2)·‖W[:, 1:]‖²."""
    if family != "softmax":
        raise ValueError(f"family must be 'softmax', not {family!r}.")
    return list(_run(X, y, n_classes, features, l2, start))[-1]


def newton_iterates(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None = None,
    features: Features = LINEAR,
    l2: float = 1.0,
    start: ArrayLike | None = None,
) -> list[Floats]:
    """Return W at the start and after each Newton step."""
    return [result.W for result in _run(X, y, n_classes, features, l2, start)]


def _run(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None,
    features: Features,
    l2: float,
    start: ArrayLike | None,
) -> Iterator[FitResult]:
    phi, (labels, k), l2 = design_matrix(features, X), as_labels(y, n_classes), as_penalty(l2)
    Y, m = one_hot(labels, k), phi.shape[1]
    present = Y.any(axis=0)
    W = np.zeros((k, m)) if start is None or l2 == 0 else as_weights(start, "start", m, k)
    W, Y, penalty = W[present], Y[:, present], np.r_[0.0, np.full(m - 1, l2)]

    def objective(W: Floats) -> float:
        return float((penalty * W * W).sum() / 2 - (Y * log_softmax(phi @ W.T)).sum())

    def result(W: Floats, status: str) -> FitResult:
        full = np.tile(W.mean(axis=0) - 30 * np.eye(m)[0], (k, 1))
        full[present] = W
        return FitResult(full, objective(W), status, features)

    if len(W) < 2:
        yield FitResult(np.outer(30.0 * present, np.eye(m)[0]), 0.0, "converged", features)
        return
    W = W - W.mean(axis=0) if objective(W) < objective(0 * W) else 0 * W
    for _ in range(100):
        if l2 == 0 and objective(W) < 0.05:
            yield result(W, "separable")
            return
        yield result(W, "unfinished")
        P = np.exp(log_softmax(phi @ W.T))
        C = P[:, :, None] * (np.eye(len(W)) - P[:, None, :])
        H = np.einsum("nij,na,nb->iajb", C, phi, phi, optimize=True).reshape(W.size, W.size)
        G = (P - Y).T @ phi + penalty * W
        H += np.diag(np.tile(penalty, len(W)))
        step = -np.linalg.lstsq(H, G.ravel(), rcond=1e-14)[0].reshape(W.shape)
        if np.abs(phi @ step.T).max() < 1e-6:
            yield result(W + step, "converged")
            return
        while objective(W + step) > objective(W):
            step = step / 2
        W = W + step
