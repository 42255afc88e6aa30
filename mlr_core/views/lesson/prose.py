"""A lesson's sentences, with the scene's present numbers in them."""

import math
import re
from collections.abc import Callable, Iterable

import numpy as np

from mlr_core.lessons.figures import pieces
from mlr_core.lessons.lesson import Words, wording
from mlr_core.model.softmax import log_sigmoid
from mlr_core.scene.numerals import sum_or_zero
from mlr_core.views.controls import symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Text
from mlr_core.views.notation import exponential, number, probability
from mlr_core.views.reading import Reading

# The spaces within (14, 6), 50 % and k = 3.
_UNBROKEN = re.compile(r"(?<=\d,) (?=[−\d])|(?<=\d) (?=%)|(?<=[=−]) | (?=[=−] )")


def prose(words: Words, reading: Reading, look: Look, style: str = "") -> Box:
    """A blank line starts a paragraph, stretches between ** are bold, and all else is literal."""
    nodes: list[Node] = []
    text = _UNBROKEN.sub("\N{NO-BREAK SPACE}", wording(words, look.screen.language))
    text = re.sub(r"\s*\n\s*", lambda gap: "\n" if gap[0].count("\n") > 1 else " ", text.strip())
    for at, stretch in enumerate(text.split("**")):
        for piece in pieces(stretch):
            if isinstance(piece, str):
                nodes.append(Text(piece, style="strong" if at % 2 else ""))
            else:
                nodes.append(_figure(*piece, reading, look))
    return Box(nodes, style=f"prose {style}")


def vector(values: Iterable[float]) -> str:
    """(1, 14, 6)."""
    return f"({', '.join(map(number, values))})"


def _figure(name: str, i: int | None, reading: Reading, look: Look) -> Node:
    scene = reading.scene
    if name == "winner":
        name, i = "name", int(scene.probe_logits.argmax())
    if i is None:
        colour = look.palette.probe if name in ("x", "phi") else ""
        return Text(_OF_THE_SCENE[name](reading), style="figure", colour=colour)
    if i >= scene.k:
        return Text("?")
    colour = look.palette.classes[i]
    if name == "name":
        return Box(
            [symbol(i, look), Text(look.name(scene.classes[i]))], style="figure", colour=colour
        )
    text = _OF_A_CLASS[name](reading, i).replace("%", look.say("lesson.percent"))
    return Text(text, style="figure", colour=colour)


def _gap(reading: Reading) -> float:
    second, first = sorted(reading.scene.probe_logits.tolist())[-2:]
    return float(first - second)


def _percent(reading: Reading, i: int) -> str:
    share = 100 * math.exp(reading.probe_log_p[i])
    if share > 99.99 or share < 0.01:
        return ">99.99%" if share > 50 else "<0.01%"
    return f"{share:.2f}%" if share > 99 or share < 1 else f"{share:.0f}%"


def _share(reading: Reading, i: int) -> str:
    """A logit divided by the sum of all."""
    z = reading.scene.probe_logits
    total = sum_or_zero(z.tolist())
    return f"{number(100 * z[i] / total, 3)}%" if total else "?"


_OF_THE_SCENE: dict[str, Callable[[Reading], str]] = {
    "k": lambda r: str(r.scene.k),
    "m": lambda r: str(r.scene.phi.size),
    "n": lambda r: str(len(r.scene.points)),
    "x": lambda r: vector(r.scene.probe),
    "phi": lambda r: vector(r.scene.probe_terms.tolist()),
    "gap": lambda r: number(_gap(r)),
    "odds": lambda r: f"{exponential(_gap(r), 3)} : 1",
    "sigmoids": lambda r: number(np.exp(log_sigmoid(r.scene.probe_logits)).sum(), 3),
    "right": lambda r: str(np.count_nonzero(r.right)),
    "loss": lambda r: number(r.losses.mean(), 3) if len(r.losses) else "?",
    "norm": lambda r: number(math.hypot(*r.scene.W.flat), 3),
    "scale": lambda r: number(r.scene.scale),
}
_OF_A_CLASS: dict[str, Callable[[Reading, int], str]] = {
    "w": lambda r, i: vector(r.scene.W[i].tolist()),
    "y": lambda r, i: vector(np.eye(r.scene.k)[i].tolist()),
    "z": lambda r, i: number(r.scene.probe_logits[i]),
    "p": lambda r, i: probability(r.probe_log_p[i]),
    "percent": _percent,
    "share": _share,
}
