"""Time `fit` beside scikit-learn. Run as `python -m benchmarks.fitting [cold] [refit] [scale]`.

Both sides use one BLAS thread and l2 = 1, and must get every fitted probability right to 1e-7,
which is about where `fit` stops. With --loose it is enough to get the objective right to 1e-8;
`fit` has no tolerance to loosen, so that spares only scikit-learn some work.

For each case, each of scikit-learn's solvers gets the loosest tolerance that is accurate enough,
and the quickest counts. scikit-learn is handed φ ready-made, while `fit` computes it on the clock.
Times are medians of runs that take turns.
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

from mlr_core import Polynomial, fit, log_softmax, predict_proba
from mlr_core.model.checks import Floats, Indices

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


def accuracy_test(case: Case, loose: bool) -> Callable[[Floats], bool]:
    """Return a test of whether W is close enough to the optimum, as scikit-learn polishes it."""
    best = case.theirs("newton-cholesky", 1e-13, case.ours()())()
    if loose:
        return lambda W: case.objective(W) <= case.objective(best) + 1e-8
    p = predict_proba(best, case.X, case.features)
    return lambda W: bool(np.abs(predict_proba(W, case.X, case.features) - p).max() <= 1e-7)


def rivals(case: Case, start: Floats | None, accurate: Callable[[Floats], bool]) -> dict[str, Run]:
    """Return the solvers that have a chance, each at its loosest sufficient tolerance."""
    found, quickest = {}, float("inf")
    for solver in SOLVERS:
        for exponent in range(3, 13):
            run = case.theirs(solver, 10.0**-exponent, start)
            began = time.perf_counter()
            W = run()
            taken = time.perf_counter() - began
            if taken > 1.2 * quickest + 0.005:
                break  # A tighter tolerance can only be slower still.
            if accurate(W):
                found[solver], quickest = run, min(quickest, taken)
                break
    return found


def compare(case: Case, start: Floats | None, loose: bool) -> float:
    """Print one row, and return how many times quicker `fit` is."""
    accurate = accuracy_test(case, loose)
    if not accurate(case.ours(start)()):
        raise SystemExit(f"fit missed the optimum for n, m, k = {case}")
    others = rivals(case, start, accurate)
    ours, *times = medians([case.ours(start), *others.values()])
    best, solver = min(zip(times, others, strict=True))
    print(f"{case} {ours * 1e3:9.2f} {best * 1e3:10.2f} {best / ours:6.1f}×  {solver}", flush=True)
    return best / ours


def table(title: str, cases: list[tuple[Case, Floats | None]], loose: bool) -> None:
    print(f"\n{title}\n        n   m  k    fit ms sklearn ms   ratio  best solver")
    ratios = [compare(case, start, loose) for case, start in cases]
    print(f"least {min(ratios):.1f}×, geometric mean {statistics.geometric_mean(ratios):.1f}×")


def cold(loose: bool) -> None:
    cases = [blobs(*shape) for shape in product(SIZES, DEGREES, CLASSES)]
    table("From nothing (goal: 2× each, 4× in the mean)", [(case, None) for case in cases], loose)


def after_a_move(case: Case) -> tuple[Case, Floats | None]:
    """Move one point by a tenth of the data's spread, as a brisk drag does in one frame."""
    X = case.X.copy()
    X[0] += (0.08, -0.06)
    return replace(case, X=X), case.ours()()


def refit(loose: bool) -> None:
    cases = [blobs(*shape) for shape in product(SIZES[:3], DEGREES, CLASSES)]
    table("After one point moved, both warm (goal: 3× each)", list(map(after_a_move, cases)), loose)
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
    parts = ["cold", "refit", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--loose", action="store_true", help="judge by the objective alone")
    options = parser.parse_args()
    chosen = options.parts or parts
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="sklearn|scipy")
        if "cold" in chosen:
            cold(options.loose)
        if "refit" in chosen:
            refit(options.loose)
        if "scale" in chosen:
            scale()


if __name__ == "__main__":
    main()
