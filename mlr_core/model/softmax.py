"""The model h(x) = g(W φ(x)), where g is the softmax function."""

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.model.checks import Floats, as_count, as_floats, as_labels, as_weights
from mlr_core.model.features import LINEAR, Features, design_matrix


def one_hot(y: ArrayLike, n_classes: int) -> Floats:
    """Return an (n, k) matrix with a 1 in each point's class and 0 elsewhere."""
    labels, k = as_labels(y, as_count(n_classes, "n_classes", 1))
    Y = np.zeros((len(labels), k))
    Y[np.arange(len(labels)), labels] = 1
    return Y


def softmax(z: ArrayLike) -> Floats:
    """Turn logits into probabilities, over the last axis."""
    # g(z)ᵢ = exp(zᵢ) / Σⱼ exp(zⱼ)
    with np.errstate(under="ignore"):
        p: Floats = np.exp(_below_largest(z))
        p /= p.sum(axis=0)
    return p.T


def log_softmax(z: ArrayLike) -> Floats:
    """Return log softmax(z), to full precision even where a probability rounds to 0 or 1."""
    # log g(z)ᵢ = zᵢ - log Σⱼ exp(zⱼ). The largest term of the sum is exactly 1. Leaving it to
    # log1p keeps the others, which 1 + 1e-22 would lose.
    shifted = _below_largest(z)
    largest = shifted == 0
    with np.errstate(under="ignore"):
        others = (np.exp(shifted) - largest).sum(axis=0) + (largest.sum(axis=0) - 1)
        log_p: Floats = shifted - np.log1p(others)
    return log_p.T


def log_sigmoid(z: ArrayLike) -> Floats:
    """Return log σ(z), which is softmax's for two classes whose logits differ by z."""
    # log σ(z) = -log(1 + exp(-z))
    log_p: Floats = -np.logaddexp(0, np.negative(z))
    return log_p


def predict_proba(W: ArrayLike, X: ArrayLike, features: Features = LINEAR) -> Floats:
    """Return each point's class probabilities softmax(W φ(x)), as an (n, k) matrix."""
    phi = design_matrix(features, X).T
    weights = as_weights(W, "W", columns=len(phi))
    with np.errstate(all="ignore"):
        z = weights @ phi
        if not np.isfinite(z).all():
            # The logits overflowed. Only their gaps matter, so find those in smaller units.
            w_unit, phi_unit = np.abs(weights).max(), np.abs(phi).max(axis=0)
            small = (weights / w_unit) @ (phi / phi_unit)
            z = np.where(np.isfinite(z).all(axis=0), z, (small - small.max(0)) * w_unit * phi_unit)
    return softmax(z.T)


def _below_largest(z: ArrayLike) -> Floats:
    """Return z - max z, which has the same softmax and cannot overflow exp.

    The classes come first in the result, because NumPy is slow to sum along short rows.
    """
    logits = as_floats(z, "z")
    if logits.ndim == 0 or logits.shape[-1] == 0:
        raise ValueError(f"z must have one logit a class on its last axis, not {logits.shape}.")
    logits = np.ascontiguousarray(logits.T)
    largest = logits.max(axis=0)
    with np.errstate(over="ignore", invalid="ignore"):
        shifted: Floats = logits - largest
    if np.isfinite(largest).all():
        return shifted
    if np.isnan(largest).any():
        raise ValueError("z contains NaN. Logits must be numbers.")
    on_top = logits == largest
    if (np.isinf(largest) & (on_top.sum(axis=0) > 1)).any():
        raise ValueError("z has a tie between infinite logits, for which softmax has no limit.")
    return np.where(on_top, 0.0, shifted)
