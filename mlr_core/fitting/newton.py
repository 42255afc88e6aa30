"""Newton's method: repeat V ← V + t d, where H d = -∇J and a line search chooses t."""

import math
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.curvature import ROUNDING, Curvature
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats

MAX_STEPS = 1000

USUAL_STEPS = 12
"""A fit that takes more steps than this is usually on the tail of exp, where long steps pay."""


class Iterate(NamedTuple):
    """Weights on the way, their logits and J, and whether they are the optimum."""

    V: Floats
    z: Floats
    value: float
    optimal: bool = False


def minimise(objective: Objective, start: State) -> Iterate:
    """Return the last iterate."""
    return deque(iterate(objective, start), maxlen=1)[0]


def iterate(objective: Objective, state: State, reuse_hessian: bool = True) -> Iterator[Iterate]:
    """Yield each iterate from the start on.

    Near the optimum H hardly changes, and it is the costly part of a step. `drift` is how far any
    log p has moved since H was computed: while it is below ½, H is right within a small factor.
    """
    yield Iterate(state.V, state.z, state.value)
    drift, last_change, idle = math.inf, math.inf, 0
    for count in range(MAX_STEPS):
        if drift > 0.5 or not reuse_hessian:
            curvature, drift = Curvature(objective, state), 0.0
        d, exact = curvature.step(state)
        dz = objective.logits(d)
        decrement = -float(np.vdot(state.gradient, d))  # twice the fall in J that d promises
        if not math.isfinite(decrement):
            return
        change = curvature.largest_change(state, dz)
        # The error that this step leaves is its own size times the rate of convergence.
        rate = change if drift == 0 else change / last_change
        if exact and _is_last_step(decrement, change, rate, state.value):
            yield _take_last_step(objective, state, d, dz, decrement)
            return
        before = state.value
        t, state = _line_search(objective, state, d, dz, decrement, stretch=count >= USUAL_STEPS)
        idle = idle + 1 if state.value >= before * (1 - ROUNDING) else 0
        if idle > 50 or t == drift == 0:  # Rounding has the upper hand.
            return
        drift = drift + change if t == 1 and rate < 0.1 and change > 0 else math.inf
        last_change = change
        yield Iterate(state.V, state.z, state.value)


def _is_last_step(decrement: float, change: float, rate: float, value: float) -> bool:
    """Say whether a step proves that the optimum is at hand.

    A small decrement alone proves nothing: one far point can supply nearly all the curvature, and
    so make every step look short. But if the step also has |Δ log p| < 1 throughout, then
    q = p (1 + Δ log p) are probabilities that solve the dual problem's constraints, and duality
    bounds J - min J by the decrement.
    """
    if change < 1e-3 and change * rate < 3e-8:
        return decrement <= 1e-8 * value
    # Where J is flat to rounding, the steps never get as short as that.
    return change < 0.25 and decrement <= 1e-16 * value


def _take_last_step(
    objective: Objective, state: State, d: Floats, dz: Floats, decrement: float
) -> Iterate:
    """Take the full step, unless it throws some far point to the wrong side."""
    V, z = state.V + d, state.z + dz
    # For a short step J is a parabola, to the last digit.
    value = state.value - decrement / 2 if np.abs(dz).max() < 1e-3 else objective.at(V, z).value
    if value <= state.value * (1 + ROUNDING):
        return Iterate(V, z, value, optimal=True)
    return Iterate(state.V, state.z, state.value, optimal=True)


def _line_search(
    objective: Objective, start: State, d: Floats, dz: Floats, decrement: float, stretch: bool
) -> tuple[float, State]:
    """Return a t at which J(V + t d) is lower and has lost most of its slope, and that state.

    The full step t = 1 usually passes. Otherwise bracket the lowest point and bisect. On the tail
    of exp a full step gains only 1 in the logits, so with `stretch` t doubles while J falls.
    """
    low, high, t, best = 0.0, math.inf, 1.0, start
    for _ in range(100):
        trial = objective.at(start.V + t * d, start.z + t * dz)
        slope = float(np.vdot(trial.gradient, d))  # It was -decrement at t = 0.
        lower = trial.value <= start.value * (1 + ROUNDING)
        still_stretching = stretch and t > 1 and high == math.inf and slope < 0
        if lower and abs(slope) <= decrement / 4 and not still_stretching:
            return t, trial
        if lower and slope < 0:
            low, best = t, trial
        else:
            high = t
        t = 2 * t if high == math.inf else t / 4 if low == 0 and t < 1 else (low + high) / 2
        if not low < t < high:
            break
    return low, best
