"""The few points that lie very far from all others, such as a −99999 that stands for a gap."""

import numpy as np
from numpy.typing import NDArray

from mlr_core.scene.window import Array

FEWEST = 6  # Points, for there to be a bulk.
FAR = 10  # Widths of the bulk. At that distance, a view of all would squeeze it into a strip.


def far_out(X: Array) -> NDArray[np.bool_]:
    """Which points are far beyond the middle four fifths, along either axis."""
    far = np.zeros(len(X), dtype=np.bool_)
    if len(X) < FEWEST:
        return far
    few = max(1, len(X) // 10)
    for values in X.T:
        low, high = np.partition(values, (few, -few - 1))[[few, -few - 1]]
        if high > low:
            far |= (values < low - FAR * (high - low)) | (values > high + FAR * (high - low))
    return far


def bulk(X: Array) -> Array:
    """The points that are not far out."""
    return X[~far_out(X)]
