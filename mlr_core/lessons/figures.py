"""The numbers and names that a lesson's text can quote, as {z1} or {loss}."""

import re
from collections.abc import Iterator

OF_THE_SCENE = (
    "k",
    "m",
    "n",
    "x",
    "phi",
    "winner",
    "gap",
    "odds",
    "sigmoids",
    "right",
    "loss",
    "norm",
    "scale",
)
OF_A_CLASS = ("name", "w", "y", "z", "p", "percent", "share")
_FIELD = re.compile(r"\{([A-Za-z_]+)(\d*)\}")


def pieces(text: str) -> Iterator[str | tuple[str, int | None]]:
    """Plain stretches of a text, and between them its fields with their class's index."""
    parts = _FIELD.split(text)
    yield parts[0]
    for name, number, plain in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield name, int(number) - 1 if number else None
        yield plain


def check(text: str, k: int) -> None:
    """Raise a ValueError for a field that has no value in a scene of k classes."""
    for name, i in (piece for piece in pieces(text) if not isinstance(piece, str)):
        if not (name in OF_THE_SCENE if i is None else name in OF_A_CLASS and 0 <= i < k):
            known = [*OF_THE_SCENE, *(f"{each}1 to {each}{k}" for each in OF_A_CLASS)]
            field = name + ("" if i is None else str(i + 1))
            raise ValueError(f"{{{field}}} is not a known figure. There are: {', '.join(known)}")
