"""From features and targets to weights and a verdict, when every class has points."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.coordinates import EPSILON, Coordinates, choose_coordinates, sample
from mlr_core.fitting.families import Family, Targets
from mlr_core.fitting.newton import Iterate, iterate, minimise
from mlr_core.fitting.objective import Objective, State
from mlr_core.fitting.separation import is_separable
from mlr_core.fitting.starts import cold_start
from mlr_core.model.checks import Floats, Indices

CONVERGED, SEPARABLE, UNFINISHED = "converged", "separable", "unfinished"

FAINT = 1e-10
"""The penalty that stands in for l2 = 0 until it is known whether there is an optimum.

It is put on the mean square of the logits, so it does not depend on the units. For separable
points it picks one W, which moves smoothly with the points and does not depend on the start.
"""

REACH = 1e10
"""The largest ψ whose logits can be steered to within a small part of 1."""


class Problem(NamedTuple):
    """Checked input: φ is m × n, and z is k × n. `solve` needs points in each of k ≥ 2 classes."""

    family: Family
    phi: Floats
    y: Targets
    k: int
    l2: float
    start: Floats | None

    @property
    def may_separate(self) -> bool:
        """Whether there might be no optimum."""
        return self.l2 == 0 and not self.family.quadratic


class Solution(NamedTuple):
    """The weights, and how many independent features were found."""

    W: Floats
    objective: float
    status: str
    rank: int
    z: Floats = np.empty((0, 0))  # the logits for the ψ that was used


def solve(problem: Problem, coordinates: Coordinates) -> Solution:
    """Minimise the objective, in the given coordinates if they are good enough."""
    first = _solve_within_reach(coordinates, problem)
    # The points near a boundary decide the fit. If they are a speck among the others, what tells
    # them apart was lost in rounding, so look again through coordinates made for them.
    if problem.family.quadratic or not _could_be_a_speck(coordinates, problem, first.z):
        return first
    focus = _contested(first.z)
    second = _solve_within_reach(choose_coordinates(problem.phi, problem.l2, focus), problem)
    gain = first.objective - second.objective
    return second if gain > 1e-6 or (second.status == CONVERGED and gain > -1e-6) else first


def _contested(z: Floats) -> Indices:
    """Return the points for which a second class comes near the first, or a count is likely."""
    if len(z) == 1:
        return np.flatnonzero(z > -10)
    return np.flatnonzero((z > z.max(axis=0) - 10).sum(axis=0) > 1)


def _could_be_a_speck(coordinates: Coordinates, problem: Problem, z: Floats) -> bool:
    """Judge the contested points by a sample if that has enough of them, else by all."""
    points = sample(problem.phi)[:, _contested(sample(z))]
    if points.shape[1] < 10 and sample(z).size < z.size:
        points = problem.phi[:, _contested(z)]
    return points.shape[1] > 1 and coordinates.blurs(points, problem.l2)


def _solve_within_reach(coordinates: Coordinates, problem: Problem) -> Solution:
    """Solve, first with any extremely far points pulled in."""
    psi = coordinates.psi
    if not problem.family.has_classes or max(psi.max(), -psi.min()) <= REACH:
        return _solve_in(coordinates, problem)
    # Shortening a far point's ψ scales its logits down and keeps their order. If it is classified
    # with near certainty even so, it costs nothing in either problem and their optima agree.
    shrink = np.minimum(1, REACH / np.abs(psi).max(axis=0))
    near = _solve_in(replace(coordinates, psi=psi * shrink), problem)
    margins = (near.z[problem.y, np.arange(len(shrink))] - near.z)[:, shrink < 1]
    doubt = np.exp(-margins).sum() - margins.shape[1]  # less each point's own class
    if near.status != UNFINISHED and doubt < 1e-7:
        return near
    far = _solve_in(coordinates, problem)
    best = far if far.objective <= near.objective + 1e-7 else near._replace(status=UNFINISHED)
    return best._replace(status=SEPARABLE if near.status == SEPARABLE else best.status, z=near.z)


def newton_path(problem: Problem) -> list[Floats]:
    """Return W after each step from the start, with a new Hessian every time and no short cuts."""
    coordinates = choose_coordinates(problem.phi, problem.l2)
    objective, V = _set_up(coordinates, problem)
    start = objective.at_zero() if V is None else objective.at(V)
    steps = iterate(objective, start, far=False, short_cuts=False)
    return [coordinates.to_weights(objective.B.dot(step.V)) for step in steps][1:]


def _set_up(coordinates: Coordinates, problem: Problem) -> tuple[Objective, Floats | None]:
    """Express the objective and the start in the given coordinates."""
    psi = coordinates.psi
    penalty = FAINT * np.eye(len(psi)) if problem.may_separate else coordinates.penalty(problem.l2)
    objective = Objective(problem.family, psi, problem.y, problem.k, penalty)
    if problem.start is None:
        return objective, None
    return objective, coordinates.from_weights(objective.B.T.dot(problem.start))


def _solve_in(coordinates: Coordinates, problem: Problem) -> Solution:
    """Solve in the given coordinates."""
    objective, V = _set_up(coordinates, problem)
    end = _minimise_from(objective, V, coordinates)
    status = CONVERGED if end.optimal else UNFINISHED
    if problem.may_separate:
        end, status = _without_penalty(objective, end, coordinates.blur)
        objective = replace(objective, penalty=0 * objective.penalty)
    W, value = coordinates.to_weights(objective.B.dot(end.V)), end.value

    # Where W φ is a small difference of huge terms, floats may be unable to hold the optimum.
    z = end.z
    held, phi = not coordinates.lossy, problem.phi
    if not np.abs(W).dot(np.maximum(phi.max(axis=1), -phi.min(axis=1))).max() < 1e5:
        z = coordinates.logits(W, phi)
        value = objective.at(end.V, z).value
        held &= abs(value - end.value) <= 1e-7 * (1 + end.value)
        held &= EPSILON * np.abs(W).dot(np.abs(coordinates.centre)).max() < 1e-3
    if status == CONVERGED and not held:
        status = UNFINISHED
    if not math.isfinite(value):
        W, z = np.zeros_like(W), np.zeros_like(z)
        value, status = objective.value_at_zero, UNFINISHED
    z = z if problem.family.quadratic else problem.family.class_logits(end.z)
    value -= problem.family.surplus(objective.targets)
    return Solution(W, value, status, len(coordinates.psi), z)


def _minimise_from(objective: Objective, V: Floats | None, coordinates: Coordinates) -> Iterate:
    """Start from V if that is better than zero, and start afresh if it leads nowhere."""
    if V is not None and (warm := objective.at(V)).value < objective.value_at_zero:
        end = minimise(objective, warm)
        if end.optimal:
            return end
    return minimise(objective, cold_start(objective, lambda: coordinates.thinned), far=True)


def _without_penalty(objective: Objective, end: Iterate, blur: float) -> tuple[Iterate, str]:
    """Go on from the optimum under the faint penalty to the answer for none."""
    state = objective.at(end.V, end.z)
    separable = is_separable(objective, state, blur)
    if not separable:
        free = replace(objective, penalty=0 * objective.penalty)
        end = minimise(free, free.at(end.V, end.z))
        return end, CONVERGED if end.optimal and separable is not None else UNFINISHED
    state = _sharpen(objective, state)
    return Iterate(state.V, state.z, state.loss), SEPARABLE


def _sharpen(objective: Objective, state: State) -> State:
    """Weaken the faint penalty where it holds back the huge weights that a narrow gap needs.

    There is no optimum to miss here, so the effort is limited, unless so little loss is left that
    every point may yet end up on its own side.
    """
    for _ in range(5):
        excess = (state.value - state.loss) / 1e-3
        if not excess > 1:
            break
        objective = replace(objective, penalty=objective.penalty / excess**2)
        end = minimise(objective, objective.at(state.V, state.z), limit=40)
        if 0.5 < end.value < 10 and not end.optimal:
            end = minimise(objective, objective.at(end.V, end.z), limit=400)
        state = objective.at(end.V, end.z)
    return state
