"""Check y against what a family can predict."""

import numpy as np
from numpy.typing import ArrayLike

from mlr_core.fitting.families import BERNOULLI, POISSON, SOFTMAX, Family, Targets
from mlr_core.model.checks import Floats, as_count, as_floats, as_labels, require_finite


def as_targets(family: Family, y: ArrayLike, n_classes: int | None) -> tuple[Targets, int]:
    """Return class indices for softmax, or else a k × n matrix, and k."""
    if family is SOFTMAX:
        return as_labels(y, n_classes)
    Y = as_floats(y, "y")
    if Y.ndim == 1 and n_classes is None and not family.has_classes:
        Y = Y[:, None]  # Counts look like class indices, and must not be taken for them.
    if Y.ndim == 2:
        _check_matrix(family, Y, n_classes)
        return Y.T, Y.shape[1]
    try:
        labels, k = as_labels(Y, n_classes)
    except ValueError as error:
        raise ValueError(
            f"{error} The {family.name} family also takes an n×k matrix, one column an output."
        ) from None
    return (labels == np.arange(k)[:, None]).astype(np.float64), k


def _check_matrix(family: Family, Y: Floats, n_classes: int | None) -> None:
    k = Y.shape[1]
    if k == 0:
        raise ValueError(f"y must have a column for each output, but has shape {Y.shape}.")
    if n_classes is not None and as_count(n_classes, "n_classes", 1) != k:
        raise ValueError(f"y has {k} columns, but n_classes={n_classes}.")
    require_finite(Y, "y")
    if family is BERNOULLI:
        outside, allowed = (Y != 0) & (Y != 1), "must be 0 or 1"
    elif family is POISSON:
        outside, allowed = Y < 0, "are counts and must not be negative"
    else:
        return
    if outside.any():
        index = np.argwhere(outside)[0].tolist()
        raise ValueError(
            f"Targets of the {family.name} family {allowed}, but y has {Y[*index]} at {index}."
        )
