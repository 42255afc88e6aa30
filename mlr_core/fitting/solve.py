"""From features and labels to weights and a verdict, when every class has points."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.coordinates import Coordinates, choose_coordinates
from mlr_core.fitting.newton import iterate, minimise
from mlr_core.fitting.objective import Objective, State
from mlr_core.fitting.separation import is_separable
from mlr_core.model.checks import Floats, Indices

CONVERGED, SEPARABLE, UNFINISHED = "converged", "separable", "unfinished"

FAINT = 1e-10
"""The penalty that stands in for l2 = 0 until it is known whether there is an optimum.

It is put on the mean square of the logits, so it does not depend on the units. For separable
points it picks one W, which moves smoothly with the points and does not depend on the start.
"""

REACH = 1e10
"""The largest ψ whose logits can be steered to within a small part of 1."""

THINNING = 8
"""A large problem is first solved for one point in this many."""


class Problem(NamedTuple):
    """Checked input: φ is m × n, and y uses each of the k ≥ 2 classes."""

    phi: Floats
    y: Indices
    k: int
    l2: float
    start: Floats | None


class Solution(NamedTuple):
    """The weights, with rows that sum to zero, and how many independent features were found."""

    W: Floats
    objective: float
    status: str
    rank: int


def solve(problem: Problem) -> Solution:
    """Minimise the objective."""
    coordinates = choose_coordinates(problem.phi, problem.l2)
    psi = coordinates.psi
    if max(psi.max(), -psi.min()) <= REACH:
        return _solve_in(coordinates, problem)[0]
    # Shortening a far point's ψ scales its logits down and keeps their order. If it is classified
    # with near certainty even so, it costs nothing in either problem and their optima agree.
    shrink = np.minimum(1, REACH / np.abs(psi).max(axis=0))
    near, state = _solve_in(coordinates._replace(psi=psi * shrink), problem)
    if near.status != UNFINISHED and np.abs(state.residual[:, shrink < 1]).sum() < 1e-7:
        return near
    far, _ = _solve_in(coordinates, problem)
    best = far if far.objective <= near.objective + 1e-7 else near._replace(status=UNFINISHED)
    return best._replace(status=SEPARABLE) if near.status == SEPARABLE else best


def newton_path(problem: Problem) -> list[Floats]:
    """Return W after each step from the start, with a new Hessian every time and no short cuts."""
    coordinates = choose_coordinates(problem.phi, problem.l2)
    objective, V = _set_up(coordinates, problem)
    steps = iterate(objective, objective.at_zero() if V is None else objective.at(V), False)
    return [coordinates.to_weights(objective.B.dot(state.V)) for state, _ in steps][1:]


def _set_up(coordinates: Coordinates, problem: Problem) -> tuple[Objective, Floats | None]:
    """Express the objective and the start in the given coordinates."""
    psi, l2 = coordinates.psi, problem.l2
    penalty = coordinates.penalty(l2) if l2 > 0 else FAINT * np.eye(len(psi))
    objective = Objective(psi, problem.y, problem.k, penalty)
    if problem.start is None:
        return objective, None
    return objective, coordinates.from_weights(objective.B.T.dot(problem.start))


def _solve_in(coordinates: Coordinates, problem: Problem) -> tuple[Solution, State]:
    objective, V = _set_up(coordinates, problem)
    state, converged = _minimise_from(objective, V)
    status, value = CONVERGED if converged else UNFINISHED, state.value
    if problem.l2 == 0:
        state, status = _without_penalty(objective, state, coordinates.blur)
        value = state.loss
    W = coordinates.to_weights(objective.B.dot(state.V))

    # Where W φ is a small difference of huge terms, floats may be unable to hold the optimum.
    if not np.abs(W).dot(np.abs(problem.phi).max(axis=1)).max() < 1e5:
        excess = objective.at(state.V, coordinates.logits(W, problem.phi)).loss - state.loss
        if status == CONVERGED and not abs(excess) <= 1e-7 * (1 + value):
            status = UNFINISHED
        value = max(value + excess, 0.0)
    if not (math.isfinite(value) and np.isfinite(W).all()):
        W, value, status = np.zeros_like(W), objective.value_at_zero, UNFINISHED
    return Solution(W, value, status, len(coordinates.psi)), state


def _minimise_from(objective: Objective, V: Floats | None) -> tuple[State, bool]:
    """Start from V if that is better than zero, and start afresh if it leads nowhere."""
    if V is not None and (warm := objective.at(V)).value < objective.value_at_zero:
        state, converged = minimise(objective, warm)
        if converged:
            return state, True
    return minimise(objective, _cold_start(objective))


def _cold_start(objective: Objective) -> State:
    """Return zero or, for many points, the optimum for a few: the first steps need no more."""
    r, n = objective.psi.shape
    if n >= THINNING * max(300, 10 * objective.k * r):
        # The extra penalty is for a sample that happens to be separable or to miss a class.
        penalty = objective.penalty / THINNING + 1e-3 * np.eye(r)
        psi, y = objective.psi[:, ::THINNING].copy(), objective.y[::THINNING]
        state = objective.at(_minimise_from(Objective(psi, y, objective.k, penalty), None)[0].V)
        if state.value < objective.value_at_zero:
            return state
    return objective.at_zero()


def _without_penalty(objective: Objective, state: State, blur: float) -> tuple[State, str]:
    """Go on from the optimum under the faint penalty to the answer for none."""
    separable = is_separable(objective, state, blur)
    if not separable:
        free = replace(objective, penalty=0 * objective.penalty)
        state, converged = minimise(free, free.at(state.V, state.z))
        return state, CONVERGED if converged and separable is not None else UNFINISHED
    # A very narrow gap needs weights so large that even the faint penalty holds them back.
    for _ in range(5):
        excess = (state.value - state.loss) / 1e-3
        if not excess > 1:
            break
        objective = replace(objective, penalty=objective.penalty / excess**2)
        state, _ = minimise(objective, objective.at(state.V, state.z))
    return state, SEPARABLE
