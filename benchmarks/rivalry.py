"""Time a fit beside the quickest of scikit-learn's solvers that is as accurate."""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from mlr_core.model.checks import Floats

Run = Callable[[], Floats]
"""Fits, and returns W."""

Solver = Callable[[float], Run]
"""Prepares a run with the given tolerance."""

Judge = Callable[[Floats], bool]
"""Says whether W is near enough to the optimum."""


def seconds(run: Callable[[], object]) -> float:
    """Return processor time, which leaves out any wait for other programs."""
    began = time.process_time()
    run()
    return time.process_time() - began


def best_times(runs: list[Run], budget: float = 0.15) -> list[float]:
    """Return each run's best time. They take turns, so that a busy machine slows all alike."""
    best, began, rounds = [math.inf] * len(runs), time.process_time(), 0
    while rounds < 2 or time.process_time() - began < budget:
        rounds += 1
        for index, run in enumerate(runs):
            # A short run is repeated, or it would pay for the cache that the last one emptied.
            repeats = 3 if best[index] < 0.02 else 1
            best[index] = min(best[index], *(seconds(run) for _ in range(repeats)))
    return best


def rivals(solvers: dict[str, Solver], accurate: Judge) -> dict[str, Run]:
    """Return the solvers that have a chance, each at its loosest sufficient power of ten."""
    found, quickest = {}, math.inf

    def attempt(solver: Solver, digits: int) -> tuple[bool, float]:
        run, began = solver(10.0**-digits), time.process_time()
        W, taken = run(), time.process_time() - began
        return accurate(W), taken

    for name, solver in solvers.items():
        with_digits = partial(attempt, solver)
        for digits in range(2, 15, 2):
            good, taken = with_digits(digits)
            if good:
                spare, sooner = with_digits(digits - 1)
                found[name] = solver(10.0 ** (spare - digits))
                quickest = min(quickest, sooner if spare else taken)
            if good or taken > 1.3 * quickest + 0.005:
                break  # A tighter tolerance can only be slower still.
    return found


def race(ours: Run, solvers: dict[str, Solver], accurate: Judge) -> tuple[float, float, str]:
    """Return our time, and the time and name of the best rival."""
    if not accurate(ours()):
        raise SystemExit("fit missed the optimum.")
    others = rivals(solvers, accurate)
    if not others:
        raise SystemExit("None of scikit-learn's solvers reached the optimum.")
    time_taken, *times = best_times([ours, *others.values()])
    return time_taken, *min(zip(times, others, strict=True))


def table(title: str, rows: Iterable[tuple[object, float, float, str]]) -> None:
    """Print each case as it finishes, with our time, the rival's time and the rival's name."""
    print(f"\n{title}\n        n   m  k    fit ms sklearn ms   ratio  best solver")
    ratios = []
    for case, ours, theirs, name in rows:
        ratios.append(theirs / ours)
        print(
            f"{case} {ours * 1e3:9.2f} {theirs * 1e3:10.2f} {ratios[-1]:6.1f}×  {name}", flush=True
        )
    if ratios:
        print(f"least {min(ratios):.1f}×, geometric mean {statistics.geometric_mean(ratios):.1f}×")
