"""Numbers as people type them, and round numbers for them to read."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from mlr_core.scene.limits import RefusalError

_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "‒": "-"})
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII)
# Groups of three under one separator, then perhaps decimals under another.
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?", re.ASCII)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)


def read_number(typed: str) -> float:
    """Read a number with a decimal point or a decimal comma."""
    text = " ".join(typed.translate(_TYPOGRAPHY).lower().split())
    text = re.sub(r"^([+-]) ", r"\1", text)
    shown = typed.strip()[:24]
    if not text:
        raise RefusalError("refusal.blank")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        small, large = text.replace(",", "."), text.replace(",", "")
        raise RefusalError("refusal.ambiguous", text=shown, small=small, large=large)
    if not _PLAIN.fullmatch(text):
        grouped = _GROUPED.fullmatch(text)
        if not grouped:
            raise RefusalError("refusal.not_a_number", text=shown)
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return float(text.replace(",", "."))


def power_of_ten(at_most: float) -> float:
    """The largest of ..., 0.1, 1, 10, ... that does not exceed `at_most`."""
    return float(f"1e{math.floor(math.log10(at_most))}")


def round_step(at_most: float) -> float:
    """The largest of ..., 0.5, 1, 2, 5, 10, ... that does not exceed `at_most`."""
    unit = power_of_ten(at_most)
    return significant(unit * max(m for m in (1, 2, 5) if m == 1 or m * unit <= at_most), 1)


def significant(value: float, digits: int) -> float:
    """Round to a number of significant digits."""
    return float(f"{value:.{digits}g}")


def add_steps(value: float, count: float, step: float) -> float:
    """value + count · step in decimal arithmetic, so that 0.3 − 3 · 0.1 is exactly 0."""
    return float(Decimal(str(value)) + Decimal(str(count)) * Decimal(str(step)))


def snap(value: float, step: float) -> float:
    """The nearest multiple of a round step."""
    return add_steps(0, round(value / step), step)


def sum_or_zero(values: Sequence[float]) -> float:
    """The sum, or 0 if it is only what rounding left of one. A fit's logits add up to 0."""
    total = math.fsum(values)
    return total if abs(total) > 1e-9 * max(map(abs, values)) else 0.0
