"""The plain formula and the one that subtracts the maximum, both really computed in float64."""

import math

import numpy as np

from mlr_core.scene.edits.bench import LeaveFloat64, SetShift
from mlr_core.scene.window import Array
from mlr_core.views.bench.table import row, table
from mlr_core.views.bench.working import Working, exponent
from mlr_core.views.controls import button
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Text
from mlr_core.views.notation import number, probability

BELOW_FLOAT64 = "<5e-324"


def overflow(work: Working, look: Look) -> Box:
    """Each step of both formulas, and buttons that break the plain one."""
    z = np.array(work.exponents)
    lowered = z - z.max()
    powers, plain = _as_written(z)
    safe_powers, safe = _as_written(lowered)
    cells = {
        "plain_powers": _powers(powers, "0"),
        "plain": _shares(plain, "0"),
        "lowered": [*(Text(exponent(value)) for value in lowered.tolist()), Text("")],
        "safe_powers": _powers(safe_powers, BELOW_FLOAT64),
        "safe": _shares(safe, BELOW_FLOAT64),
    }
    rows = [
        row(name, look.say(f"overflow.{name}", z=work.argument), texts, look)
        for name, texts in cells.items()
    ]
    buttons = [
        button("overflow.up", LeaveFloat64(1), look),
        button("overflow.down", LeaveFloat64(-1), look),
        button("overflow.back", SetShift(text="0"), look),
    ]
    verdict = Text(look.say(_verdict(powers, plain, safe)), testid="verdict", role="status")
    side = Box([Box(buttons, style="group"), verdict], style="side")
    return Box([table(work, rows, look), side], style="pair")


def _as_written(z: Array) -> tuple[Array, Array]:
    """exp z followed by its sum, and the quotients, with no care for the range of float64."""
    with np.errstate(all="ignore"):
        powers = np.exp(z)
        return np.append(powers, powers.sum()), powers / powers.sum()


def _powers(values: Array, zero: str) -> list[Text]:
    return [_failure(value, zero) or Text(number(value)) for value in values.tolist()]


def _shares(p: Array, zero: str) -> list[Text]:
    cells = [_failure(value, zero) or Text(probability(math.log(value))) for value in p.tolist()]
    return [*cells, *_powers(p.sum(keepdims=True), zero)]


def _failure(value: float, zero: str) -> Text | None:
    """What stands for a result that float64 could not hold."""
    if not math.isfinite(value):
        return Text("NaN" if math.isnan(value) else "inf", style="overflowed")
    return None if value else Text(zero, style="overflowed" if zero == "0" else "")


def _verdict(powers: Array, plain: Array, safe: Array) -> str:
    if math.isinf(powers[-1]):
        return "overflow.over"
    if powers[-1] == 0:
        return "overflow.under"
    agree = plain.all() and np.allclose(plain, safe, rtol=1e-6, atol=0)
    return "overflow.fine" if agree else "overflow.partly"
