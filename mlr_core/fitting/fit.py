"""Fit W to labelled points: the public face of the solver.

This file checks the input and sets aside classes that have no points. `solve.py` does the rest,
by way of `outputs.py` for the families other than softmax.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlr_core.fitting.coordinates import choose_coordinates
from mlr_core.fitting.families import FAMILIES, SOFTMAX, Family
from mlr_core.fitting.outputs import HANDICAP, solve_outputs
from mlr_core.fitting.solve import CONVERGED, UNFINISHED, Problem, Solution, newton_path, solve
from mlr_core.fitting.targets import as_targets
from mlr_core.model.checks import Floats, as_penalty, as_points, as_weights
from mlr_core.model.features import LINEAR, Features, Polynomial, design_matrix
from mlr_core.model.softmax import predict_proba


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
    family: str = SOFTMAX.name

    def predict(self, X: ArrayLike) -> Floats:
        """Return each point's means h(x), as an (n, k) matrix."""
        X = as_points(X)
        terms = design_matrix(self.features, X[:1]).shape[1]
        if len(X) and terms != self.W.shape[1]:
            raise ValueError(
                f"X has shape {X.shape}, which gives {terms} features where the fit had "
                f"{self.W.shape[1]}. Give X the same columns as in the fit."
            )
        if self.family == SOFTMAX.name:
            return predict_proba(self.W, X, self.features)
        return FAMILIES[self.family].mean(design_matrix(self.features, X) @ self.W.T)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return the means, for the families whose means are probabilities."""
        if not FAMILIES[self.family].has_classes:
            raise ValueError(f"The {self.family} family has no class probabilities. Use predict.")
        return self.predict(X)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None = None,
    features: Features = LINEAR,
    l2: float = 1.0,
    family: str | Family = "softmax",
    start: ArrayLike | None = None,
) -> FitResult:
    """Minimise  Σₙ -log p(yₙ | W φ(xₙ)) + (l2/2)·‖W[:, 1:]‖²  by Newton's method.

    `y` holds class indices or, for "bernoulli", "gaussian" and "poisson", may be an n×k matrix.
    The last two read a flat `y` as one output, unless `n_classes` says that it holds classes.
    `start` is a k×m matrix such as an earlier result's W; it changes how long the fit takes, not
    where it ends.
    """
    if isinstance(family, Family) and type(family) is type(FAMILIES.get(family.name)):
        family = family.name
    if not isinstance(family, str) or family not in FAMILIES:
        raise ValueError(f"family must be one of {', '.join(FAMILIES)}, not {family!r}.")
    problem = _pose(FAMILIES[family], X, y, n_classes, features, l2, start)
    # exp underflows by design, and a trial step that overflows is rejected by its value.
    with np.errstate(all="ignore"):
        solution = _solve_classes(problem) if problem.family is SOFTMAX else solve_outputs(problem)
        status = UNFINISHED if _lost_a_power(solution, features, X) else solution.status
    return FitResult(solution.W, solution.objective, status, features, family)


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
    problem, present = _classes_with_points(_pose(SOFTMAX, X, y, n_classes, features, l2, start))
    m = len(problem.phi)
    first = np.zeros((len(present), m)) if start is None else np.array(start, dtype=np.float64)
    with np.errstate(all="ignore"):
        path = newton_path(problem) if problem.k >= 2 else [np.zeros((problem.k, m))]
    return [first, *(_all_rows(W, present) for W in path if np.isfinite(W).all())]


def _pose(
    family: Family,
    X: ArrayLike,
    y: ArrayLike,
    n_classes: int | None,
    features: Features,
    l2: float,
    start: ArrayLike | None,
) -> Problem:
    """Check the input."""
    phi = np.ascontiguousarray(design_matrix(features, X).T)
    targets, k = as_targets(family, y, n_classes)
    (m, n), count = phi.shape, targets.shape[-1]
    if count != n:
        raise ValueError(f"X has {n} points but y has {count} labels. Give one label a point.")
    W = None if start is None else as_weights(start, "start", columns=m, rows=k)
    return Problem(family, phi, targets, k, as_penalty(l2), W)


def _solve_classes(problem: Problem) -> Solution:
    """Fit softmax to the classes that have points, and give the others rows that lose."""
    problem, present = _classes_with_points(problem)
    m = len(problem.phi)
    if problem.k < 2:
        return Solution(_all_rows(np.zeros((problem.k, m)), present), 0.0, CONVERGED, m)
    found = solve(problem, choose_coordinates(problem.phi, problem.l2))
    return found._replace(W=_all_rows(found.W, present))


def _classes_with_points(problem: Problem) -> tuple[Problem, NDArray[np.bool_]]:
    """Return the problem for the classes with points, and which those are."""
    present = np.bincount(problem.y, minlength=problem.k) > 0
    if present.all():
        return problem, present
    labels = (present.cumsum() - 1)[problem.y]
    start = None if problem.start is None else problem.start[present]
    return problem._replace(y=labels, k=int(present.sum()), start=start), present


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
