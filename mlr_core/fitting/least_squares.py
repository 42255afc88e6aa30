"""Gaussian fits. The curvature is constant, so Newton's first step ends at the optimum."""

import math

import numpy as np

from mlr_core.fitting.coordinates import Coordinates, choose_coordinates, is_well_conditioned
from mlr_core.fitting.solve import CONVERGED, UNFINISHED, Problem, Solution, solve


def least_squares(problem: Problem) -> Solution:
    """Fit all outputs at once."""
    coordinates = choose_coordinates(problem.phi, problem.l2)
    return _normal_equations(problem, coordinates) or _in_safe_units(problem, coordinates)


def _normal_equations(problem: Problem, coordinates: Coordinates) -> Solution | None:
    """Write out the step from V = 0, where -∇J = Σₙ y ψᵀ, unless rounding could spoil it.

    This never forms the logits, which would take as long as all the rest.
    """
    psi, y = coordinates.psi, problem.y
    H = psi @ psi.T + coordinates.penalty(problem.l2)
    if coordinates.lossy or not is_well_conditioned(H):
        return None
    downhill, unit = y @ psi.T, np.sqrt(H.diagonal())
    V = np.linalg.solve(H / unit / unit[:, None], (downhill / unit).T).T / unit
    W, squares = coordinates.to_weights(V), np.einsum("kn,kn->k", y, y)
    left = squares - (V * downhill).sum(axis=1)  # twice each output's objective
    terms = np.abs(W).dot(np.abs(coordinates.centre) + coordinates.spread)
    # Neither the objective nor W φ may be a small difference of large terms.
    if not ((left > 1e-4 * squares + 1e-200) & (terms < 1e4 * np.sqrt(squares / y.shape[1]))).all():
        return None
    return Solution(W, float(left.sum()) / 2, CONVERGED, len(psi))


def _in_safe_units(problem: Problem, coordinates: Coordinates) -> Solution:
    """Hand the solver targets of size 1. W is linear in y, so each output has its own units."""
    y = np.array(problem.y, order="C")
    low, high = y.min(axis=1), y.max(axis=1)
    origin = np.minimum(np.maximum(low, 0), high)  # The value nearest 0 costs no digits.
    unit = np.maximum(high - origin, origin - low)
    unit[unit == 0] = 1
    y -= origin[:, None]
    y /= unit[:, None]
    found = solve(problem._replace(y=y, start=None), coordinates)  # No start can save a step.
    W = found.W * unit[:, None]
    W[:, 0] += origin
    if not np.isfinite(W).all():
        return Solution(np.zeros_like(W), float(np.vdot(problem.y, problem.y)) / 2, UNFINISHED, 0)
    y -= found.z
    errors, pull = np.einsum("kn,kn->k", y, y), math.sqrt(problem.l2) * W[:, 1:]
    objective = float((errors * unit).dot(unit) + np.vdot(pull, pull)) / 2
    return found._replace(W=W, objective=objective)
