"""Time the other families beside scikit-learn. Run as `python -m benchmarks.families [FAMILY ...]`.

The rules are those of `benchmarks.fitting`; means above 1 are judged by their relative error.
scikit-learn fits Bernoulli and Poisson outputs in a plain loop, which is quicker than its wrappers.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge

from benchmarks.fitting import PATIENCE, Case, Part, run_parts
from benchmarks.rivalry import Run, race, table
from mlr_core import FAMILIES, fit, one_hot
from mlr_core.model.checks import Floats

SOLVERS = {
    "bernoulli": ("newton-cholesky", "lbfgs", "newton-cg"),
    "gaussian": ("cholesky", "svd", "lsqr"),
    "poisson": ("newton-cholesky", "lbfgs"),
}


def targets(family: str, case: Case) -> Floats:
    """Return the classes one-hot or, for Poisson, counts that each grow in one direction."""
    if family != "poisson":
        return one_hot(case.y, case.k)
    angle = 2 * np.pi * np.arange(case.k) / case.k
    rate = np.exp(1 + 0.6 * case.X @ [np.cos(angle), np.sin(angle)])
    return np.random.default_rng(0).poisson(rate).astype(np.float64)


def theirs(family: str, columns: Floats, Y: Floats, solver: str, tolerance: float) -> Run:
    if family == "gaussian":
        model, outputs = Ridge(solver=solver, tol=tolerance), [Y]
    else:
        make = (
            partial(PoissonRegressor, alpha=1 / len(Y))
            if family == "poisson"
            else LogisticRegression
        )
        model, outputs = make(solver=solver, tol=tolerance, max_iter=PATIENCE), list(Y.T.copy())

    def run() -> Floats:
        fits = (model.fit(columns, y) for y in outputs)
        return np.vstack([np.column_stack([f.intercept_, np.atleast_2d(f.coef_)]) for f in fits])

    return run


def compare(family: str, case: Case) -> tuple[Case, float, float, str]:
    phi, Y, mean = case.features(case.X), targets(family, case), FAMILIES[family].mean
    solver = partial(theirs, family, np.ascontiguousarray(phi[:, 1:]), Y)
    best = mean(phi @ solver(SOLVERS[family][0], 1e-13)().T)
    return case, *race(
        lambda: fit(case.X, Y, features=case.features, family=family).W,
        {name: partial(solver, name) for name in SOLVERS[family]},
        lambda W: bool((np.abs(mean(phi @ W.T) - best) <= 1e-7 * np.maximum(1, best)).all()),
    )


def part(family: str, goal: int) -> Part:
    def run(cases: Iterator[Case]) -> None:
        table(f"{family} (goal: {goal}× each)", (compare(family, case) for case in cases))

    return run, [30, 300, 3_000, 100_000], [1, 3, 5]


if __name__ == "__main__":
    goals = {"bernoulli": 2, "gaussian": 1, "poisson": 2}
    run_parts({family: part(family, goal) for family, goal in goals.items()}, __doc__)
