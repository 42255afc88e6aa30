"""Where Newton's method starts when there is no earlier fit. A start changes only the time."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mlr_core.fitting.curvature import Curvature
from mlr_core.fitting.moments import THINNING, thin
from mlr_core.fitting.newton import iterate
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats, Indices


def cold_start(objective: Objective, thinned: Callable[[], Indices]) -> State:
    """Return a guess that suits the number of points, or zero if that is better."""
    r, n = objective.psi.shape
    if objective.family.quadratic:
        return objective.at_zero()
    if n >= THINNING * max(500, 2 * objective.k * r):
        state = objective.at(_optimum_of_a_sample(objective, thinned()))
    elif objective.family.has_classes:
        state = objective.at(_discriminant(objective.as_classes()))
    else:
        state = objective.at(_regression_on_logs(objective))
    return state if state.value < objective.value_at_zero else objective.at_zero()


def _optimum_of_a_sample(objective: Objective, points: Indices) -> Floats:
    """Fit a few of the points: the first steps need no more."""
    # The extra penalty is for a sample that happens to be separable or to miss a class.
    penalty = objective.penalty / THINNING + 0.03 * np.eye(len(objective.psi))
    few = objective.among(points, penalty)
    start = cold_start(few, lambda: thin(few.psi))
    V = start.V
    for before, after in pairwise(iterate(few, start, far=True)):
        V = after.V
        if before.value - after.value < V.size / 2:
            break  # The sample's optimum misses the true one by about this much anyway.
    return V


def _regression_on_logs(objective: Objective) -> Floats:
    """Take Newton's step for counts as if their means h were already close to y."""
    h = 0.8 * objective.y + 0.2
    downhill = objective.to_gradient(h * np.log(h) + objective.y - h)
    return Curvature(objective, h, h.size).solve(-downhill)


def _discriminant(objective: Objective) -> Floats:
    """Return the weights of linear discriminant analysis, made less confident.

    Gaussian classes with means μᵢ and one covariance Σ obey softmax with  wᵢ = Σ⁻¹ μᵢ  and the
    bias  log(countᵢ) - ½ wᵢ·μᵢ.
    """
    k, psi, n = objective.k, objective.psi, len(objective.y)
    Y = np.zeros((k, n))
    Y.put(objective.targets, 1)
    counts, centre = Y.sum(axis=1) + 0.5, psi[1:].sum(axis=1) / n
    x = psi[1:] - centre[:, None]
    sums = Y.dot(x.T)
    means = sums / counts[:, None]
    # Σ keeps some of the scatter between the classes: a timid start costs fewer steps than a bold.
    scatter = x.dot(x.T) - 0.7 * sums.T.dot(means) + 4 * k * objective.penalty[1:, 1:]
    try:
        w = n * np.linalg.solve(scatter, means.T).T
    except np.linalg.LinAlgError:
        return np.zeros(objective.shape)
    W = np.empty((k, len(psi)))
    W[:, 0] = (np.log(counts) - (w * (centre + means / 2)).sum(axis=1)) / psi[0, 0]
    W[:, 1:] = w
    V: Floats = objective.B.T.dot(W - W[0])
    return V
