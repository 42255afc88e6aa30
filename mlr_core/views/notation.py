"""Numbers and terms as the lecture writes them."""

import math
from functools import cache, lru_cache

from mlr_core.scene.phi import Phi

SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@lru_cache(maxsize=4096)  # Most numbers of a frame stood in the last one too.
def typed(value: float, digits: int = 4) -> str:
    """A number as it could be typed again: so many significant digits, whole numbers in full."""
    if 1e-4 <= abs(value) < 10 ** max(digits, 6):
        decimals = max(digits - 1 - math.floor(math.log10(abs(value))), 0)
        text = f"{value:.{decimals}f}"
        return text.rstrip("0").rstrip(".") if decimals else text
    if value == 0:
        return "0"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.') if '.' in mantissa else mantissa}e{int(exponent)}"


@lru_cache(maxsize=1024)
def fitted(value: float, width: int = 7) -> str:
    """A typed number with four digits, or as many as fit in so many characters."""
    return next((t for d in (4, 3, 2) if len(t := typed(value, d)) <= width), typed(value, 1))


def number(value: float, digits: int = 4) -> str:
    """A number for reading, with a true minus sign."""
    return typeset(typed(value, digits))


def typeset(text: str) -> str:
    """Give a typed number its true minus sign. Exponents keep the short one."""
    return "−" + text[1:] if text[0] == "-" else text


def factor(value: float, digits: int = 4) -> str:
    """A number that follows another sign."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def equals(shown: str) -> str:
    """The end of an equation, where the number may be only a bound."""
    return f" {shown[0]} {shown[1:]}" if shown[0] in "<>" else f" = {typeset(shown)}"


def probability(log_p: float) -> str:
    """A probability from its logarithm. Softmax never reaches 0 or 1, so neither is shown."""
    p = math.exp(log_p)
    if p >= 0.99995:
        return ">0.9999"
    if p >= 0.001:
        return f"{p:.4f}"
    return exponential(log_p, 2)


def exponential(z: float, digits: int = 4) -> str:
    """exp(z), also where float64 cannot hold it."""
    if -9 < z < 11.5:
        return (
            f"{math.exp(z):.{digits - 1}e}".replace("e-0", "e-")
            if z < -6.9
            else (typed(math.exp(z), digits))
        )
    decades = z / math.log(10)
    if abs(decades) > 999:
        return "<1e-999" if z < 0 else ">1e999"
    whole = math.floor(decades)
    mantissa, carry = f"{10 ** (decades - whole):.{digits - 1}e}".split("e")
    return f"{mantissa}e{whole + int(carry)}"


def percent(part: int, whole: int) -> str:
    """A share that shows as 100% or 0% only if it is."""
    share = 100 * part / whole
    return (
        f"{share:.0f}%"
        if part in (0, whole) or 1 <= share <= 99
        else (f"{min(max(share, 0.1), 99.9):.1f}%")
    )


def terms(phi: Phi) -> list[str]:
    """The columns of φ after the first: x₁, x₂, x₁², ...; u if standardised; b for bumps."""
    if phi.kind == "bumps":
        return ["b" + str(index).translate(SUBSCRIPT) for index in range(1, phi.size)]
    letter = "u" if phi.scaling else "x"
    return [
        "".join(
            letter + "₁₂"[axis] + (str(power).translate(SUPERSCRIPT) if power > 1 else "")
            for axis, power in enumerate((degree - second, second))
            if power
        )
        for degree in range(1, phi.degree + 1)
        for second in range(degree + 1)
    ]


@cache
def spelled(term: str) -> str:
    """A term in plain characters, as the name of a control: x1^2 x2."""
    plain = {ord(low): str(n) for n, low in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    plain |= {ord(high): f"^{n}" for n, high in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    return term.translate(plain | {ord(letter): f" {letter}" for letter in "xu"}).strip()
