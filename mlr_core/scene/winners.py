"""Who wins, as the app counts it: a tie is no win."""

import numpy as np

from mlr_core.model.checks import Floats, Indices


def sole_winners(scores: Floats) -> Indices:
    """Each row's class with the largest score, or −1 for a tie."""
    on_top = scores == scores.max(axis=1, keepdims=True)
    return np.where(on_top.sum(axis=1) == 1, on_top.argmax(axis=1), -1)
