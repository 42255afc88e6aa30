"""Time `fit` beside scikit-learn. Run as `python -m benchmarks.fitting [PART ...] [--n 30 300]`.

Both sides use one BLAS thread and l2 = 1, and must get every fitted probability right to 1e-7,
which is about where `fit` stops. scikit-learn is handed φ ready-made, while `fit` computes it on
the clock.
"""

import argparse
import statistics
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.rivalry import Run, best_times, race, seconds, table
from mlr_core import Polynomial, fit, predict_proba
from mlr_core.model.checks import Floats, Indices

# sag and saga need hundreds of passes to reach this accuracy; liblinear has no softmax.
SOLVERS = ("newton-cholesky", "lbfgs", "newton-cg")

PATIENCE = 500
"""A solver that needs more iterations than this has long since lost to newton-cholesky."""

MOVES = 5
"""How many different points are moved, one a refit. Some points matter much more than others."""


@dataclass(frozen=True)
class Case:
    """Labelled points and the φ to fit them with."""

    X: Floats
    y: Indices
    k: int
    features: Polynomial

    def ours(self, start: Floats | None = None) -> Run:
        return lambda: fit(self.X, self.y, self.k, self.features, start=start).W

    def theirs(self, solver: str, start: Floats | None, tolerance: float) -> Run:
        columns = np.ascontiguousarray(self.features(self.X)[:, 1:])
        model = LogisticRegression(
            solver=solver, tol=tolerance, max_iter=PATIENCE, warm_start=start is not None
        )

        def run() -> Floats:
            if start is not None:
                model.intercept_, model.coef_ = start[:, 0].copy(), start[:, 1:].copy()
            model.fit(columns, self.y)
            return np.column_stack([model.intercept_, model.coef_])

        return run

    def __str__(self) -> str:
        return f"{len(self.y):>9,} {len(self.features.exponents(2)):>3} {self.k:>2}"


def blobs(n: int, degree: int, k: int, seed: int) -> Case:
    """Overlapping clusters around a circle, standardised, which is kind to scikit-learn."""
    rng = np.random.default_rng([n, degree, k, seed])
    y = rng.permutation(np.arange(n) % k)
    angle = 2 * np.pi * y / k
    X = 2 * np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(size=(n, 2))
    return Case((X - X.mean(axis=0)) / X.std(axis=0), y, k, Polynomial(degree))


def compare(case: Case, start: Floats | None = None) -> tuple[float, float, str]:
    """Race to the optimum, which is taken to be where scikit-learn's polishing ends."""
    best = case.theirs("newton-cholesky", case.ours()(), 1e-13)()
    p = predict_proba(best, case.X, case.features)
    return race(
        case.ours(start),
        {solver: partial(case.theirs, solver, start) for solver in SOLVERS},
        lambda W: bool(np.abs(predict_proba(W, case.X, case.features) - p).max() <= 1e-7),
    )


def moved(case: Case, point: int) -> Case:
    """Move one point by a tenth of the data's spread, as a brisk drag does in one frame."""
    X = case.X.copy()
    X[point] += (0.08, -0.06)
    return replace(case, X=X)


def cold(cases: Iterator[Case]) -> None:
    table("From nothing (goal: 2× each, 4× in the mean)", ((c, *compare(c)) for c in cases))


def refit(cases: Iterator[Case]) -> None:
    def row(case: Case) -> tuple[Case, float, float, str]:
        start = case.ours()()
        races = [compare(moved(case, point), start) for point in range(MOVES)]
        ours, theirs, names = zip(*races, strict=True)
        return case, statistics.mean(ours), statistics.mean(theirs), statistics.mode(names)

    table("After one point moved, both warm (goal: 3× each)", map(row, cases))


def tiny(cases: Iterator[Case]) -> None:
    """Time the hardest fits that the app asks for: a high degree, and next to no penalty."""
    print("\nTiny penalties\n        n   m  k      l2   cold ms  refit ms  slowest  status")
    for case, l2 in product(cases, (1e-3, 1e-6, 0)):
        solve = partial(fit, y=case.y, features=case.features, l2=l2)
        first = solve(case.X)
        times = [
            1e3 * seconds(partial(solve, moved(case, point).X, start=first.W))
            for point in range(MOVES)
        ]
        print(
            f"{case} {l2:7g} {1e3 * seconds(partial(solve, case.X)):9.1f} "
            f"{statistics.median(times):9.1f} {max(times):8.1f}  {first.status}"
        )


def scale(cases: Iterator[Case]) -> None:
    print("\nGrowth with n\n        n   m  k    fit ms  µs/point   peak MB  bytes/point")
    for case in cases:
        n, taken = len(case.y), best_times([case.ours()])[0]
        tracemalloc.start()
        case.ours()()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{case} {taken * 1e3:9.1f} {taken / n * 1e6:9.2f} {peak / 1e6:9.1f} {peak / n:12.0f}"
        )


Part = tuple[Callable[[Iterator[Case]], None], list[int], list[int]]
"""What to run, and its usual sizes and degrees."""


def run_parts(parts: dict[str, Part], description: str | None) -> None:
    """Run the parts and cases that the command line asks for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--n", type=int, nargs="+", help="numbers of points")
    parser.add_argument("--degree", type=int, nargs="+", help="degrees of φ")
    parser.add_argument("--k", type=int, nargs="+", default=[3, 8], help="numbers of classes")
    parser.add_argument("--seed", type=int, default=0, help="draws other points")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="sklearn|scipy")
        for name in options.parts or parts:
            part, sizes, degrees = parts[name]
            shapes = product(options.n or sizes, options.degree or degrees, options.k)
            part(blobs(n, degree, k, options.seed) for n, degree, k in shapes)


if __name__ == "__main__":
    run_parts(
        {
            "cold": (cold, [30, 300, 3_000, 100_000], [1, 3, 5]),
            "refit": (refit, [30, 300, 3_000], [1, 3, 5]),
            "tiny": (tiny, [100, 300, 1_000], [5]),
            "scale": (scale, [10_000, 100_000, 1_000_000], [1, 5]),
        },
        __doc__,
    )
