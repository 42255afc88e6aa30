"""Bernoulli, Gaussian and Poisson fits, in which each output has its own row of W to itself.

Here the targets are brought to a size near 1 for the solver, and its answer is taken back.
"""

import math

import numpy as np

from mlr_core.fitting.families import BERNOULLI, GAUSSIAN, POISSON
from mlr_core.fitting.solve import CONVERGED, SEPARABLE, UNFINISHED, Problem, Solution, solve
from mlr_core.model.checks import Floats

HANDICAP = 30.0
"""How far a class without points trails in the logits: exp(-30) is about 1e-13."""


def solve_outputs(problem: Problem) -> Solution:
    """Minimise the objective for k × n targets."""
    m, n = problem.phi.shape
    if n == 0:
        return Solution(np.zeros((problem.k, m)), 0.0, CONVERGED, m)
    if problem.family is GAUSSIAN:
        return _least_squares(problem)
    solve_one = _counts if problem.family is POISSON else _yes_or_no
    rows = []
    for i, y in enumerate(problem.y):
        start = None if problem.start is None else problem.start[i : i + 1]
        rows.append(solve_one(problem, y, start) if y.any() else _constant(m, -HANDICAP, CONVERGED))
    status = max((row.status for row in rows), key=[CONVERGED, SEPARABLE, UNFINISHED].index)
    W, objective = np.concatenate([row.W for row in rows]), sum(row.objective for row in rows)
    return Solution(W, objective, status, min(row.rank for row in rows))


def _constant(m: int, bias: float, status: str) -> Solution:
    """Stand in for an output whose best bias is infinite."""
    return Solution(bias * np.eye(1, m), 0.0, status, m)


def _yes_or_no(problem: Problem, y: Floats, start: Floats | None) -> Solution:
    """Fit one Bernoulli output as the classes no and yes, with the logits 0 and z."""
    if y.all():
        return _constant(len(problem.phi), HANDICAP, SEPARABLE)
    start = None if start is None else BERNOULLI.basis(2).dot(start)
    both = solve(problem._replace(y=y.astype(np.intp), k=2, start=start))
    return both._replace(W=both.W[1:])


def _counts(problem: Problem, y: Floats, start: Floats | None) -> Solution:
    """Fit one Poisson output in units of its mean, so that zero weights are a good start."""
    # With y = unit · y' and z = z' + log unit:  h - y z = unit · (h' - y' z' - y' log unit).
    unit = float(y.max()) * float((y / y.max()).mean())
    y, shift = y[None] / unit, math.log(unit) * np.eye(1, len(problem.phi))
    start = None if start is None else start - shift
    found = solve(problem._replace(y=y, k=1, l2=min(problem.l2 / unit, 1e300), start=start))
    objective = unit * (found.objective - POISSON.prepare(y)[1] - y.size * math.log(unit))
    return found._replace(W=found.W + shift, objective=objective)


def _least_squares(problem: Problem) -> Solution:
    """Fit all Gaussian outputs at once. W is linear in y, so each can have its own units."""
    low, high = problem.y.min(axis=1), problem.y.max(axis=1)
    origin = np.minimum(np.maximum(low, 0), high)  # The value nearest 0 costs no digits.
    unit = np.maximum(high - origin, origin - low)
    unit[unit == 0] = 1
    y = problem.y - origin[:, None]
    y /= unit[:, None]
    found = solve(problem._replace(y=y, start=None))  # One step ends anywhere: no start helps.
    W = found.W * unit[:, None]
    W[:, 0] += origin
    if not np.isfinite(W).all():
        return Solution(np.zeros_like(W), float(np.vdot(problem.y, problem.y)) / 2, UNFINISHED, 0)
    y -= found.z
    errors, pull = np.einsum("kn,kn->k", y, y), math.sqrt(problem.l2) * W[:, 1:]
    objective = float((errors * unit).dot(unit) + np.vdot(pull, pull)) / 2
    return found._replace(W=W, objective=objective)
