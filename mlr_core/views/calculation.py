"""W as a table of fields, and beside it the way from the probe to its probabilities."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mlr_core.scene.edits.weights import SetWeight
from mlr_core.scene.phi import Phi
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Window
from mlr_core.views import notation
from mlr_core.views.controls import symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Bar, Box, Field, Node, Text, Thumbnail
from mlr_core.views.notation import factor, fitted, number, typed, typeset
from mlr_core.views.reading import Reading

MOST_TERMS = 6  # A longer sum shows only the touched term, and the rest as one number.


def calculation(reading: Reading, look: Look) -> Box:
    """W · φ(x) = logits → softmax, as columns whose rows line up."""
    scene, say = reading.scene, look.say
    # Like the lecture's, a φ as long as W is high stands as a column; any other, over W's columns.
    upright = scene.phi.size == 3 and scene.k >= 3
    colours = look.palette.classes
    logits = [
        Text(typeset(fitted(z)), colour=colours[i], style=_lit(look.touched_row == i))
        for i, z in enumerate(reading.probe_logits.tolist())
    ]
    shares = reading.probe_log_p.tolist()
    probabilities = [
        Box(
            [Bar(round(math.exp(log_p), 3)), Text(notation.probability(log_p))],
            colour=colours[i],
            style=_lit(look.touched_row == i),
        )
        for i, log_p in enumerate(shares)
    ]
    columns = [
        _column(
            [Text("W")],
            [symbol(i, look, look.name(n)) for i, n in enumerate(scene.classes)],
            "symbols",
        ),
        Box(
            _weights(reading, look, upright),
            style="weights",
            role="group",
            label=say("weights.name"),
        ),
        _column([], [Text("·")], "sign" if upright else "absent"),
        _column(
            [Text("φ(x)")], _terms(reading, look) if upright else [], "phi" if upright else "absent"
        ),
        _column([], [Text("=")], "sign"),
        _column([Text(say("calculation.logits"))], logits, "logits", "logits"),
        _column([], [Text("→")], "sign"),
        _column([Text(say("calculation.softmax"))], probabilities, "shares", "probabilities"),
    ]
    style = f"calculation {'upright' if upright else 'wide'} {'dense' if scene.k > 4 else ''}"
    return Box([Box(columns, style=style), _worked(reading, look)], style="model")


def _lit(on: bool) -> str:
    return "lit" if on else ""


def _column(head: list[Node], rows: Sequence[Node], style: str, testid: str = "") -> Box:
    return Box(
        [Box(head, style="head"), Box(rows, style="rows", testid=testid)], style=f"column {style}"
    )


def _terms(reading: Reading, look: Look) -> list[Text]:
    column = look.screen.touched[1] if look.screen.touched else None
    return [
        Text(typeset(fitted(value)), colour=look.palette.probe, style=_lit(j == column))
        for j, value in enumerate(reading.probe_terms.tolist())
    ]


def _weights(reading: Reading, look: Look, upright: bool) -> list[Node]:
    scene = reading.scene
    names = [look.name(name) for name in scene.classes]
    terms = [look.say("weights.bias"), *notation.terms(scene.phi)]
    values = [] if upright else _terms(reading, look)
    columns: list[Node] = []
    for j, weights in enumerate(scene.W.T.tolist()):
        term = notation.spelled(terms[j]) if j else terms[j]
        cells: list[Node] = [
            Field(
                fitted(weight),
                SetWeight(i, j),
                exact=typed(weight, 15),
                cell=(i, j),
                label=f"{names[i]} {term}",
                colour=look.palette.classes[i],
            )
            for i, weight in enumerate(weights)
        ]
        title = Box(
            [Thumbnail(_thumbnails(scene.phi, scene.window)[j]), Text(terms[j])], style="term"
        )
        columns.append(_column([title, *values[j : j + 1]], cells, ""))
    return columns


@lru_cache(maxsize=32)
def _thumbnails(phi: Phi, window: Window) -> list[bytes]:
    """Each term across the window, relative to its largest size there."""
    terms = phi.on_lattice(window).T
    terms = terms / np.maximum(np.abs(terms).max(axis=1, keepdims=True), 1e-300)
    # The root lets the signs of high powers show away from the corners too.
    strength = 127 * np.sign(terms) * np.abs(terms) ** (0.6 if phi.kind == "polynomial" else 1)
    side = math.isqrt(terms.shape[1])
    pictures = strength.reshape(-1, side, side).transpose(0, 2, 1)[:, ::-1]
    return [picture.astype(np.int8).tobytes() for picture in pictures]


def _worked(reading: Reading, look: Look) -> Box:
    """One class's logit and probability in full: the touched class's, or else the winner's."""
    scene = reading.scene
    i, j = look.screen.touched or (-1, -1)
    if not (0 <= i < scene.k and 0 <= j < scene.phi.size):
        i, j = int(reading.probe_log_p.argmax()), -1
    z = [typeset(fitted(value)) for value in reading.probe_logits.tolist()]
    colours = look.palette.classes
    powers = [
        Box([Text("e"), Text(value, style="power")], colour=colours[c]) for c, value in enumerate(z)
    ]
    total = [node for power in powers for node in (Text(" + "), power)][1:]
    share = notation.probability(reading.probe_log_p[i])
    equals = f" {share[0]} {share[1:]}" if share[0] in "<>" else f" = {share}"
    lines: list[list[Node]] = [
        [Text("z"), symbol(i, look), Text(" = "), *_sum(reading, look, i, j), Text(f" = {z[i]}")],
        [
            Text("p"),
            symbol(i, look),
            Text(" = "),
            powers[i],
            Text(" / ("),
            *total,
            Text(f"){equals}"),
        ],
    ]
    if remark := _definition(scene, look):
        lines.insert(0, [Text(remark, style="definition")])
    return Box([Box(line, style="line") for line in lines], style="worked", testid="worked")


def _sum(reading: Reading, look: Look, i: int, touched: int) -> list[Node]:
    weights, terms = reading.scene.W[i], reading.probe_terms
    shown = list(range(len(terms)))
    if len(terms) > MOST_TERMS:
        first = min(max(touched - 1, 0), len(terms) - 3)
        shown = shown[first : first + 3]
    nodes: list[Node] = []
    for j in shown:
        weight = Text(
            factor(weights[j]) if nodes else number(weights[j]), colour=look.palette.classes[i]
        )
        term = Text(factor(terms[j]), colour=look.palette.probe)
        nodes += [Text(" + "), Box([weight, Text("·"), term], style=_lit(j == touched))]
    if len(shown) < len(terms):
        rest = factor(np.delete(weights * terms, shown).sum())
        nodes.append(Text(look.say("calculation.rest", sum=rest, count=len(terms) - len(shown))))
    return nodes[1:]


def _definition(scene: Scene, look: Look) -> str:
    """What the letters over W's columns mean, unless they are the coordinates themselves."""
    phi = scene.phi
    if phi.kind == "bumps":
        bump = look.screen.touched[1] - 1 if look.screen.touched else 0
        bump = min(max(bump, 0), phi.size - 2)
        bumps = phi.bumps
        first, second = map(_standardised, (0, 1), bumps.centres[bump], bumps.widths)
        return f"{notation.terms(phi)[bump]} = exp(−½ [({first})² + ({second})²])"
    if phi.scaling:
        first, second = map(_standardised, (0, 1), phi.scaling.centre, phi.scaling.scale)
        return look.say("calculation.standardised", first=first, second=second)
    return ""


def _standardised(axis: int, centre: float, scale: float) -> str:
    shift = (
        f"{'+' if centre < 0 else '−'} {number(abs(centre), 14 if len(str(centre)) < 15 else 5)}"
    )
    return f"(x{'₁₂'[axis]} {shift}) / {number(scale)}"
