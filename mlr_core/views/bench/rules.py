"""Softmax beside what one might try in its place: argmax, separate sigmoids and division."""

import numpy as np

from mlr_core.model.softmax import log_sigmoid
from mlr_core.scene.numerals import sum_or_zero
from mlr_core.views.bench.table import row, table
from mlr_core.views.bench.working import Working
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Text
from mlr_core.views.notation import exponential, number, probability

Outcome = tuple[list[str], str]  # Each class's number and their sum, and a remark on them.


def rules(work: Working, look: Look) -> Box:
    """What each rule makes of the same logits."""
    softmax = [*map(probability, work.log_p), "1"], look.say("rules.softmax_remark")
    outcomes = {
        "softmax": softmax,
        "argmax": _argmax(work, look),
        "sigmoids": _sigmoids(work, look),
        "division": _division(work, look),
    }
    rows = [
        row(name, look.say(f"rules.{name}", z=work.argument), [*map(Text, cells)], look, remark)
        for name, (cells, remark) in outcomes.items()
    ]
    return table(work, rows, look)


def _argmax(work: Working, look: Look) -> Outcome:
    top = max(work.z)
    cells = ["1" if i == work.z.index(top) else "0" for i in range(work.k)]
    tied = work.z.count(top) > 1
    return [*cells, "1"], look.say("rules.argmax_tie" if tied else "rules.argmax_remark")


def _sigmoids(work: Working, look: Look) -> Outcome:
    logs = log_sigmoid(work.exponents)
    total = exponential(float(np.logaddexp.reduce(logs)))
    return [*map(probability, logs.tolist()), total], look.say("rules.sigmoids_remark")


def _division(work: Working, look: Look) -> Outcome:
    total = sum_or_zero(work.z)
    shares = [z / total for z in work.z] if total else []
    if not shares or not np.isfinite(shares).all():
        return ["–"] * (work.k + 1), look.say("rules.division_by_zero")
    if total < 0 and min(work.z) < max(work.z):
        remark = look.say("rules.division_reversed", percent=number(100 * max(shares), 3))
    else:
        remark = look.say("rules.division_negative" if min(shares) < 0 else "rules.division_remark")
    return [*map(number, shares), "1"], remark
