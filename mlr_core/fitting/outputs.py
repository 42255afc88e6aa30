"""Bernoulli, Gaussian and Poisson fits, in which each output has a row of W to itself."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from mlr_core.fitting.coordinates import Coordinates, choose_coordinates
from mlr_core.fitting.families import BERNOULLI, GAUSSIAN, POISSON
from mlr_core.fitting.least_squares import least_squares
from mlr_core.fitting.solve import CONVERGED, SEPARABLE, UNFINISHED, Problem, Solution, solve

HANDICAP = 30.0
"""How far a class without points trails in the logits: exp(-30) is about 1e-13."""

CoordinatesFor = Callable[[float], Coordinates]
"""Gives the coordinates that suit a penalty, which the outputs share."""


def solve_outputs(problem: Problem) -> Solution:
    """Minimise the objective for k × n targets."""
    m, n = problem.phi.shape
    if n == 0:
        return Solution(np.zeros((problem.k, m)), 0.0, CONVERGED, m)
    if problem.family is GAUSSIAN:
        return least_squares(problem)
    if problem.family is BERNOULLI and problem.k == 2 and (problem.y[0] != problem.y[1]).all():
        yes = solve_outputs(_output(problem, 1))  # Of two classes, each is the other's mirror.
        return yes._replace(W=np.concatenate([0 - yes.W, yes.W]), objective=2 * yes.objective)
    solve_one = _counts if problem.family is POISSON else _yes_or_no
    coordinates_for = cache(partial(choose_coordinates, problem.phi))
    rows = [solve_one(_output(problem, i), coordinates_for) for i in range(problem.k)]
    status = max((row.status for row in rows), key=[CONVERGED, SEPARABLE, UNFINISHED].index)
    W, objective = np.concatenate([row.W for row in rows]), sum(row.objective for row in rows)
    return Solution(W, objective, status, min(row.rank for row in rows))


def _output(problem: Problem, i: int) -> Problem:
    """Return the problem of output i alone."""
    start = None if problem.start is None else problem.start[i : i + 1]
    return problem._replace(y=problem.y[i : i + 1].copy(), k=1, start=start)


def _set_aside(problem: Problem, bias: float) -> Solution:
    """Stand in for an output whose best bias is infinite, as for a class without points."""
    W = np.zeros((1, len(problem.phi)))
    W[0, 0] = bias
    return Solution(W, 0.0, CONVERGED, W.size)


def _yes_or_no(problem: Problem, coordinates_for: CoordinatesFor) -> Solution:
    """Fit one Bernoulli output."""
    y = problem.y[0].astype(np.intp)
    if y.min() == y.max():
        return _set_aside(problem, HANDICAP if y[0] else -HANDICAP)
    return solve(problem._replace(y=y), coordinates_for(problem.l2))


def _counts(problem: Problem, coordinates_for: CoordinatesFor) -> Solution:
    """Fit one Poisson output in units of its mean, so that zero weights are a good start."""
    y = problem.y
    largest = float(y.max())
    if largest == 0:
        return _set_aside(problem, -HANDICAP)
    # With y = unit · y' and z = z' + log unit:  h - y z = unit · (h' - y' z' - y' log unit).
    unit = min(float(y.mean()), largest) or largest  # The mean may overflow or vanish.
    y, l2 = y / unit, min(problem.l2 / unit, 1e300)
    shift = math.log(unit) * np.eye(1, len(problem.phi))
    start = None if problem.start is None else problem.start - shift
    coordinates = coordinates_for(problem.l2 if 0.01 < unit < 100 else l2)  # Near enough will do.
    found = solve(problem._replace(y=y, l2=l2, start=start), coordinates)
    objective = unit * (found.objective - float(y.sum()) * math.log(unit))
    return found._replace(W=found.W + shift, objective=objective)
