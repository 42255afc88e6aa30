"""Fit W to labelled points: the public face of the solver.

This file checks the input and deals with classes that have no points. `solve.py` does the rest.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlr_core.fitting.coordinates import choose_coordinates
from mlr_core.fitting.solve import CONVERGED, UNFINISHED, Problem, Solution, newton_path, solve
from mlr_core.model.checks import Floats, as_labels, as_penalty, as_weights
from mlr_core.model.features import LINEAR, Features, Polynomial, design_matrix
from mlr_core.model.softmax import predict_proba

HANDICAP = 30.0
"""How far a class without points trails in the logits: exp(-30) is about 1e-13."""


@dataclass(frozen=True, eq=False)
class FitResult:
    """The fitted k×m weights, their objective, and whether they are the optimum.

    `status` is "converged" at the optimum, "separable" if there is none because larger weights
    always do better, and "unfinished" if floating point allowed neither to be shown.
    """

    W: Floats
    objective: float
    status: str
    features: Features

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each point's class probabilities, as an (n, k) matrix."""
        return predict_proba(self.W, X, self.features)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None = None,
    features: Features = LINEAR,
    l2: float = 1.0,
    family: str = "softmax",
    start: ArrayLike | None = None,
) -> FitResult:
    """Minimise  Σₙ -log softmax(W φ(xₙ))[yₙ] + (l2/2)·‖W[:, 1:]‖²  by Newton's method.

    `y` holds class indices. `start` is a k×m matrix such as an earlier result's W; it changes how
    long the fit takes, not where it ends.
    """
    if family != "softmax":
        raise ValueError(f"family must be 'softmax', not {family!r}.")
    problem, present = _pose(X, y, n_classes, features, l2, start)
    m = len(problem.phi)
    if problem.k < 2:
        return FitResult(_all_rows(np.zeros((problem.k, m)), present), 0.0, CONVERGED, features)
    # exp underflows by design, and a trial step that overflows is rejected by its value.
    with np.errstate(all="ignore"):
        solution = solve(problem)
        status = UNFINISHED if _lost_a_power(solution, features, X) else solution.status
    return FitResult(_all_rows(solution.W, present), solution.objective, status, features)


def newton_iterates(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None = None,
    features: Features = LINEAR,
    l2: float = 1.0,
    start: ArrayLike | None = None,
) -> list[Floats]:
    """Return the k×m matrix W at the start (by default zero) and after each Newton step.

    Unlike `fit`, this keeps to the start however poor it is, and computes every Hessian.
    """
    problem, present = _pose(X, y, n_classes, features, l2, start)
    m = len(problem.phi)
    first = np.zeros((len(present), m)) if start is None else np.array(start, dtype=np.float64)
    with np.errstate(all="ignore"):
        path = newton_path(problem) if problem.k >= 2 else [np.zeros((problem.k, m))]
    return [first, *(_all_rows(W, present) for W in path if np.isfinite(W).all())]


def _pose(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None,
    features: Features,
    l2: float,
    start: ArrayLike | None,
) -> tuple[Problem, NDArray[np.bool_]]:
    """Check the input. Return the problem for the classes with points, and which those are."""
    phi = np.ascontiguousarray(design_matrix(features, X).T)
    labels, k = as_labels(y, n_classes)
    m, n = phi.shape
    if len(labels) != n:
        raise ValueError(
            f"X has {n} points but y has {len(labels)} labels. Give one label a point."
        )
    W = None if start is None else as_weights(start, "start", columns=m, rows=k)
    present = np.bincount(labels, minlength=k) > 0
    if not present.all():
        labels, k = (present.cumsum() - 1)[labels], int(present.sum())
        W = None if W is None else W[present]
    return Problem(phi, labels, k, as_penalty(l2), W), present


def _all_rows(W: Floats, present: NDArray[np.bool_]) -> Floats:
    """Give each class without points the row (-HANDICAP, 0, ..., 0).

    The fitted rows sum to zero, so at every x one of them has a logit of at least 0.
    """
    if len(W) == len(present):
        return W
    full = np.zeros((len(present), W.shape[1]))
    if len(W) > 0:
        full[:, 0] = -HANDICAP
        full[present] = W
    return full


def _lost_a_power(solution: Solution, features: Features, X: ArrayLike) -> bool:
    """Say whether rounding wiped out part of a polynomial, as it does the cube of a Unix time.

    In φ alone, that looks like a redundant column. Standardised points tell the two apart.
    """
    if solution.status != CONVERGED or solution.rank == solution.W.shape[1]:
        return False
    if not isinstance(features, Polynomial) or features.degree < 2:
        return False
    plane = choose_coordinates(LINEAR(X).T, 0.0)
    phi = features(plane.psi[1:].T)
    phi /= np.abs(phi).max(axis=1, keepdims=True)
    tolerance = min(max(1e-10, 100 * plane.blur), 1e-3)
    return bool(
        np.isfinite(phi).all() and np.linalg.matrix_rank(phi, rtol=tolerance) > solution.rank
    )
