"""Turn what callers pass into arrays, or raise a ValueError that says what is wrong."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Return `values` as float64, without a copy where it already is."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from None
    raise ValueError(f"{name} must hold real numbers, not values of type {array.dtype}.")


def require_finite(array: Floats, name: str, remedy: str = "Remove or replace it.") -> None:
    """Name the first entry that is NaN or infinite."""
    finite = np.isfinite(array)
    if not finite.all():
        index = tuple(int(i) for i in np.argwhere(~finite)[0])
        fault = "NaN" if np.isnan(array[index]) else "an infinite value"
        raise ValueError(f"{name} contains {fault} at {list(index)}. {remedy}")


def as_points(X: ArrayLike, width: int | None = None) -> Floats:
    """Return finite points, one a row. An empty list stands for no points in the plane."""
    points = as_floats(X, "X")
    if points.shape == (0,):
        return points.reshape(0, 2 if width is None else width)
    if points.ndim != 2:
        raise ValueError(
            f"X must be two-dimensional, one row a point, but has shape {points.shape}. "
            "Write a single point as [[x1, x2]], and points on a line as [[a], [b], ...]."
        )
    if width is not None and points.shape[1] != width:
        raise ValueError(f"X must have {width} columns, but has shape {points.shape}.")
    require_finite(points, "X")
    return points


def as_logits(z: ArrayLike) -> Floats:
    """Return logits, which may be infinite."""
    logits = as_floats(z, "z")
    if np.isnan(logits).any():
        raise ValueError("z contains NaN. Logits must be numbers.")
    return logits


def as_weights(W: ArrayLike, name: str, columns: int, rows: int | None = None) -> Floats:
    """Return a finite matrix with one row a class and one column a feature."""
    weights = as_floats(W, name)
    shape = weights.shape
    if len(shape) != 2 or shape[0] == 0 or shape[1] != columns or rows not in (None, shape[0]):
        raise ValueError(
            f"{name} must have shape ({rows or 'k'}, {columns}), one row a class and one column "
            f"a feature with the bias first, but has shape {shape}."
        )
    require_finite(weights, name)
    return weights


def as_count(value: Any, name: str, least: int) -> int:
    """Return a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | Integral) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def as_labels(y: ArrayLike, n_classes: int | None) -> tuple[Indices, int]:
    """Return class indices and the number of classes, by default the largest label plus one."""
    advice = "Labels are class indices 0, 1, 2, ..., one a point."
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError(f"y is not a flat list of labels. {advice}") from None
    if labels.ndim != 1:
        raise ValueError(f"y must be one-dimensional, but has shape {labels.shape}. {advice}")
    if labels.dtype.kind not in "biu":
        labels = as_floats(labels, "y, the list of labels,")
        require_finite(labels, "y", advice)
        broken = labels[labels != np.floor(labels)]
        if broken.size:
            raise ValueError(f"y has the label {broken[0]}, which is not a whole number. {advice}")
    if n_classes is None and labels.size == 0:
        raise ValueError("y is empty, so the number of classes is unknown. Pass n_classes.")
    lowest, highest = (int(labels.min()), int(labels.max())) if labels.size else (0, 0)
    k = highest + 1 if n_classes is None else as_count(n_classes, "n_classes", 1)
    if lowest < 0:
        raise ValueError(f"y has the negative label {lowest}. {advice}")
    if highest >= k:
        raise ValueError(f"y has the label {highest}, but n_classes={k} allows 0 to {k - 1}.")
    if n_classes is None and k > labels.size + 10_000:
        raise ValueError(f"y has the label {highest}, far more than its points can use. {advice}")
    return labels.astype(np.intp, copy=False), k


def as_penalty(l2: Any) -> float:
    """Return the strength of the penalty."""
    if not isinstance(l2, float | Real) or not math.isfinite(l2):
        raise ValueError(f"The penalty l2 must be a finite number, not {l2!r}.")
    if l2 < 0:
        raise ValueError(f"The penalty l2 must not be negative, but is {l2}. Use 0 for none.")
    return float(l2)


def as_interval(bounds: Any, name: str) -> tuple[float, float]:
    """Return (low, high) with a finite, positive length."""
    try:
        low, high = map(float, bounds)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be two numbers (low, high), not {bounds!r}.") from None
    if not 0 < high - low < math.inf:
        raise ValueError(f"{name} must be finite with low < high, but is ({low}, {high}).")
    return low, high
