"""Newton's method: repeat V ← V + t d, where H d = -∇J and a line search chooses t."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.curvature import ROUNDING, Curvature, Step
from mlr_core.fitting.interior import approach_from_inside
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats

MAX_STEPS = 1000

USUAL_HESSIANS = 12
"""A fit that needs more than this is a hard one, on which rough and stale Hessians are wasted."""

BLOCKED = 6
"""After this many of Newton's steps were cut short, hundreds more would be: go to `interior.py`."""

STALE = 1.0
"""While no log h has moved further than this, an old H is right within a small factor."""


class Iterate(NamedTuple):
    """Weights on the way, their logits and J, and whether they are the optimum."""

    V: Floats
    z: Floats
    value: float
    optimal: bool = False


def minimise(
    objective: Objective, start: State, far: bool = False, limit: int | None = None
) -> Iterate:
    """Return the last iterate, or the last of the first `limit`."""
    return deque(islice(iterate(objective, start, far), limit), maxlen=1)[0]


def iterate(
    objective: Objective, state: State, far: bool, short_cuts: bool = True
) -> Iterator[Iterate]:
    """Yield each iterate from the start on.

    H is the costly part of a step, so with `short_cuts` one H serves for several, and while the
    optimum is `far` a rough one will do.
    """
    yield Iterate(state.V, state.z, state.value)
    curvature, record = None, _Record(far)
    for _ in range(MAX_STEPS):
        if curvature is None:
            curvature = Curvature(objective, state.h, state.doubt, short_cuts and record.far)
        step = curvature.step(state)
        if not math.isfinite(step.decrement):
            return
        at_hand = curvature.drift <= STALE and _is_last_step(objective, step, state.value)
        if step.exact and (at_hand or objective.family.quadratic):
            yield _take_last_step(objective, state, step)
            return

        before = state
        t, state = _line_search(objective, state, step)
        record.note(
            step, t, new=curvature.age == 0, fell=state.value < before.value * (1 - ROUNDING)
        )
        if record.idle > 50 or (t == 0 and curvature.drift == 0):  # Rounding has the upper hand.
            return

        if short_cuts and objective.family.has_classes and record.just_blocked:
            state, curvature = approach_from_inside(objective, state), None
        elif short_cuts and _serves_again(curvature, step, t, record.hessians <= USUAL_HESSIANS):
            curvature.follow(before, state, t * step.change)
        else:
            curvature = None
        yield Iterate(state.V, state.z, state.value)


@dataclass
class _Record:
    """How the run has gone, which decides on the short cuts and on giving up."""

    far: bool  # whether the optimum is still far off
    hessians: int = 0
    idle: int = 0  # steps in a row that left J as it was
    blocked: int = 0  # steps with a new H that the line search cut short
    just_blocked: bool = False  # whether the last step brought that count to BLOCKED

    def note(self, step: Step, t: float, new: bool, fell: bool) -> None:
        """Count a step of length t, made with a `new` H or an old one."""
        self.hessians += new
        self.far = step.change > 1 and self.hessians < USUAL_HESSIANS
        self.idle = 0 if fell else self.idle + 1
        cut_short = new and t < 0.5
        self.blocked += cut_short
        self.just_blocked = cut_short and self.blocked == BLOCKED


def _serves_again(curvature: Curvature, step: Step, t: float, usual: bool) -> bool:
    """Say whether another step with this H is likely to be a better buy than a new H."""
    if t < 1 or step.change == 0:
        return False
    if curvature.drift + t * step.change <= STALE:
        return t == 1 and (step.rate < 0.1 or curvature.age < curvature.price)
    # A stale H still points the way, but only a new one can prove that the end has come.
    return usual and t <= 2 and step.change > 0.05 and curvature.age < curvature.price


def _is_last_step(objective: Objective, step: Step, value: float) -> bool:
    """Say whether a step proves that the optimum is at hand.

    A small decrement alone proves nothing: one far point can supply nearly all the curvature, and
    so make every step look short. But if the step also has |Δ log p| < 1 throughout, then
    q = p (1 + Δ log p) are probabilities that solve the dual problem's constraints, and duality
    bounds J - min J by the decrement. The same holds for Poisson means.
    """
    # The error that a step leaves is its own size times the rate of convergence.
    # A probability feels at most a quarter of an error in the logits, but a count all of it.
    tolerance = 3e-8 if objective.family.has_classes else 1e-8
    if step.change < 1e-3 and step.change * step.rate < tolerance:
        return step.decrement <= 1e-8 * value
    # Where J is flat to rounding, the steps never get as short as that.
    return step.change < 0.25 and step.decrement <= 1e-16 * value


def _take_last_step(objective: Objective, state: State, step: Step) -> Iterate:
    """Take the full step, unless it throws some far point to the wrong side."""
    V, z = state.V + step.d, state.z + step.dz
    # For a short step J is a parabola, to the last digit.
    parabola = step.length < 1e-3 or objective.family.quadratic
    value = state.value - step.decrement / 2 if parabola else objective.at(V, z).value
    if value <= state.value * (1 + ROUNDING):
        return Iterate(V, z, value, optimal=True)
    return Iterate(state.V, state.z, state.value, optimal=True)


def _line_search(objective: Objective, start: State, step: Step) -> tuple[float, State]:
    """Return a t at which J(V + t d) is lower and has lost most of its slope, and that state.

    The full step t = 1 usually passes. Otherwise bracket the lowest point and bisect; a short t
    that keeps its promise will do. On the tail of exp a full step gains only 1 in the logits, so
    t doubles while J falls.
    """
    d, dz, decrement = step.d, step.dz, step.decrement
    low, high, t, best = 0.0, math.inf, 1.0, start
    for _ in range(100):
        trial = objective.at(start.V + t * d, start.z + (dz if t == 1 else t * dz))
        slope = float(np.vdot(trial.gradient, d))  # It was -decrement at t = 0.
        lower = trial.value <= start.value * (1 + ROUNDING)
        still_stretching = t > 1 and high == math.inf and slope < 0
        levelled = abs(slope) <= decrement / 3 and not still_stretching
        if lower and (levelled or (t < 1 and start.value - trial.value > 0.3 * t * decrement)):
            return t, trial
        if lower and slope < 0:
            low, best = t, trial
        else:
            high = t
        t = 2 * t if high == math.inf else t / 4 if low == 0 and t < 1 else (low + high) / 2
        if not low < t < high:
            break
    return low, best
