"""Newton's method: repeat V ← V + t d, where H d = -∇J and a line search chooses t."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from mlr_core.fitting.curvature import ROUNDING, Curvature
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats

MAX_STEPS = 1000


def minimise(objective: Objective, start: State) -> tuple[State, bool]:
    """Return the last iterate, and whether it is the optimum."""
    return deque(iterate(objective, start, reuse_hessian=True), maxlen=1)[0]


def iterate(
    objective: Objective, state: State, reuse_hessian: bool
) -> Iterator[tuple[State, bool]]:
    """Yield each iterate from the start on, and whether it is the optimum.

    Near the optimum H hardly changes, and it is the costly part of a step. `drift` bounds how far
    any log p has moved since H was computed, so H is still right within a factor exp(2·drift).
    """
    yield state, False
    drift, last_decrement, idle = math.inf, math.inf, 0
    for _ in range(MAX_STEPS):
        if drift > 0.5 or not reuse_hessian:
            curvature, drift = Curvature(objective, state), 0.0
        d, exact = curvature.step(state)
        dz = objective.logits(d)
        decrement = -float(np.vdot(state.gradient, d))  # twice the fall in J that d promises
        if not math.isfinite(decrement):
            return
        change = float(np.abs(dz).max())
        if change > 0.1:  # Perhaps only where it does not matter: look more closely.
            change = float(np.abs(objective.log_change(state.p, dz) * curvature.felt).max())

        if exact and _is_last_step(decrement, change, state.value):
            last = objective.at(state.V + d, state.z + dz)
            yield (last if _no_worse(last, state) else state), True
            return
        before = state.value
        t, state = _line_search(objective, state, d, dz, decrement)
        idle = idle + 1 if state.value >= before * (1 - ROUNDING) else 0
        if idle > 50 or t == drift == 0:
            return
        going_well = t == 1 and decrement < 0.01 * last_decrement
        drift, last_decrement = drift + change if going_well else math.inf, decrement
        yield state, False


def _is_last_step(decrement: float, change: float, value: float) -> bool:
    """Say whether a step proves that the optimum is at hand.

    A small decrement alone proves nothing: one far point can supply nearly all the curvature, and
    so make every step look short. But if the step also has |Δ log p| < 1 throughout, then
    q = p (1 + Δ log p) are probabilities that solve the dual problem's constraints, and duality
    bounds J - min J by the decrement.
    """
    if change < 1e-5:
        return decrement <= 1e-11 * value
    # Where J is flat to rounding, the steps never get as short as that.
    return change < 0.25 and decrement <= 1e-16 * value


def _line_search(
    objective: Objective, start: State, d: Floats, dz: Floats, decrement: float
) -> tuple[float, State]:
    """Return a t at which J(V + t d) is lower and has lost most of its slope, and that state.

    The full step t = 1 usually passes. Otherwise bracket the lowest point and bisect. Long steps
    matter too: on the tail of exp, a full step gains only 1 in the logits.
    """
    low, high, t, best = 0.0, math.inf, 1.0, start
    for _ in range(100):
        trial = objective.at(start.V + t * d, start.z + t * dz)
        slope = float(np.vdot(trial.gradient, d))  # It was -decrement at t = 0.
        lower = _no_worse(trial, start)
        still_stretching = t > 1 and high == math.inf and slope < 0
        if lower and abs(slope) <= decrement / 4 and not still_stretching:
            return t, trial
        if lower and slope < 0:
            low, best = t, trial
        else:
            high = t
        t = 2 * t if high == math.inf else t / 4 if low == 0 else (low + high) / 2
        if not low < t < high:
            break
    return low, best


def _no_worse(trial: State, start: State) -> bool:
    return trial.value <= start.value * (1 + ROUNDING)
