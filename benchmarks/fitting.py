"""Time `fit` beside scikit-learn. Run as `python -m benchmarks.fitting [cold] [refit] [scale]`.

Both sides use one BLAS thread and l2 = 1, and must come within a relative 1e-8 of the optimal
objective. For each case, each of scikit-learn's solvers gets the loosest tolerance at which it
does so, and the quickest counts. scikit-learn is handed φ ready-made; `fit` computes φ on the
clock and runs to its usual, tighter accuracy. Times are medians of runs that take turns.
"""

import argparse
import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from mlr_core import Polynomial, fit, log_softmax
from mlr_core.model.checks import Floats, Indices

ACCURACY = 1e-8
SIZES = (30, 300, 3_000, 100_000)
DEGREES = (1, 3, 5)
CLASSES = (3, 8)
# sag and saga need hundreds of passes to reach this accuracy; liblinear has no softmax.
SOLVERS = ("newton-cholesky", "lbfgs", "newton-cg")

Run = Callable[[], Floats]


@dataclass(frozen=True)
class Case:
    """Labelled points and the φ to fit them with."""

    X: Floats
    y: Indices
    k: int
    features: Polynomial

    def objective(self, W: Floats) -> float:
        log_p = log_softmax(self.features(self.X) @ W.T)
        return float((W[:, 1:] ** 2).sum() / 2 - log_p[np.arange(len(self.y)), self.y].sum())

    def ours(self, start: Floats | None = None) -> Run:
        return lambda: fit(self.X, self.y, self.k, self.features, start=start).W

    def theirs(self, solver: str, tolerance: float, start: Floats | None) -> Run:
        columns = np.ascontiguousarray(self.features(self.X)[:, 1:])
        model = LogisticRegression(
            solver=solver, tol=tolerance, max_iter=10_000, warm_start=start is not None
        )

        def run() -> Floats:
            if start is not None:
                model.intercept_, model.coef_ = start[:, 0].copy(), start[:, 1:].copy()
            model.fit(columns, self.y)
            return np.column_stack([model.intercept_, model.coef_])

        return run

    def __str__(self) -> str:
        return f"{len(self.y):>9,} {len(self.features.exponents(2)):>3} {self.k:>2}"


def blobs(n: int, degree: int, k: int) -> Case:
    """Overlapping clusters around a circle, standardised, which is kind to scikit-learn."""
    rng = np.random.default_rng([n, degree, k])
    y = rng.permutation(np.arange(n) % k)
    angle = 2 * np.pi * y / k
    X = 2 * np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(size=(n, 2))
    return Case((X - X.mean(axis=0)) / X.std(axis=0), y, k, Polynomial(degree))


def seconds(run: Run) -> float:
    began = time.perf_counter()
    run()
    return time.perf_counter() - began


def medians(runs: list[Run], budget: float = 0.6) -> list[float]:
    """Time the runs in turn, so that a busy machine slows them all alike."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or sum(map(sum, rounds)) < budget:
        rounds.append([seconds(run) for run in runs])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def rivals(case: Case, start: Floats | None, good_enough: float) -> dict[str, Run]:
    """Return the solvers that have a chance, each at its loosest sufficient tolerance."""
    found, quickest = {}, float("inf")
    for solver in SOLVERS:
        for exponent in range(2, 13):
            run = case.theirs(solver, 10.0**-exponent, start)
            began = time.perf_counter()
            W = run()
            taken = time.perf_counter() - began
            if taken > 2 * quickest + 0.005:
                break  # A tighter tolerance can only be slower still.
            if case.objective(W) <= good_enough:
                found[solver], quickest = run, min(quickest, taken)
                break
    return found


def compare(case: Case, start: Floats | None) -> float:
    """Print one row, and return how many times quicker `fit` is."""
    optimum = case.objective(case.theirs("newton-cholesky", 1e-12, case.ours()())())
    good_enough = optimum * (1 + ACCURACY)
    if case.objective(case.ours(start)()) > good_enough:
        raise SystemExit(f"fit missed the optimum for n, m, k = {case}")
    others = rivals(case, start, good_enough)
    ours, *times = medians([case.ours(start), *others.values()])
    best, solver = min(zip(times, others, strict=True))
    print(f"{case} {ours * 1e3:9.2f} {best * 1e3:10.2f} {best / ours:6.1f}×  {solver}", flush=True)
    return best / ours


def table(title: str, cases: list[tuple[Case, Floats | None]]) -> None:
    print(f"\n{title}\n        n   m  k    fit ms sklearn ms   ratio  best solver")
    ratios = [compare(case, start) for case, start in cases]
    print(f"least {min(ratios):.1f}×, geometric mean {statistics.geometric_mean(ratios):.1f}×")


def cold() -> None:
    cases = [blobs(*shape) for shape in product(SIZES, DEGREES, CLASSES)]
    table("From nothing (goal: 2× each, 4× in the mean)", [(case, None) for case in cases])


def after_a_move(case: Case) -> tuple[Case, Floats | None]:
    """Move one point by a tenth of the data's spread, as a brisk drag does in one frame."""
    X = case.X.copy()
    X[0] += (0.08, -0.06)
    return replace(case, X=X), case.ours()()


def refit() -> None:
    cases = [blobs(*shape) for shape in product(SIZES[:3], DEGREES, CLASSES)]
    table("After one point moved, both warm (goal: 3× each)", list(map(after_a_move, cases)))
    print("\nRefits at the app's sizes\n        n   m  k    fit ms")
    for shape in ((300, 1, 3), (1_000, 3, 3), (10_000, 1, 3)):
        case, start = after_a_move(blobs(*shape))
        print(f"{case} {medians([case.ours(start)])[0] * 1e3:9.2f}")


def scale() -> None:
    print("\nGrowth with n\n        n   m  k    fit ms  µs/point   peak MB  bytes/point")
    for (degree, k), n in product(((1, 3), (5, 8)), (10_000, 100_000, 1_000_000)):
        case = blobs(n, degree, k)
        taken = medians([case.ours()])[0]
        tracemalloc.start()
        case.ours()()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{case} {taken * 1e3:9.1f} {taken / n * 1e6:9.2f} {peak / 1e6:9.1f} {peak / n:12.0f}"
        )


def main() -> None:
    parts = {"cold": cold, "refit": refit, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="sklearn|scipy")
        for name in chosen:
            parts[name]()


if __name__ == "__main__":
    main()
