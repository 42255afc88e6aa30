"""W as a table of fields, and beside it the way from the probe to its probabilities."""

import math

import numpy as np

from mlr_core.scene.numerals import significant
from mlr_core.scene.state import Scene
from mlr_core.views import notation
from mlr_core.views.controls import symbol
from mlr_core.views.look import Look
from mlr_core.views.matrix import column, symbols, weights
from mlr_core.views.nodes import Bar, Box, Node, Text
from mlr_core.views.notation import factor, fitted, number, typeset
from mlr_core.views.reading import Reading

MOST_TERMS = 6  # A longer sum shows only the touched term, and the rest as one number.


def calculation(reading: Reading, look: Look) -> Box:
    """The table, and under it one class's sum in full."""
    return Box([table(reading, look), worked(reading, look)], style="model")


def table(reading: Reading, look: Look, with_softmax: bool = True) -> Box:
    """W · φ(x) = logits → softmax, as columns whose rows line up."""
    scene, say = reading.scene, look.say
    # Like the lecture's, a φ as long as W is high stands as a column; any other, over W's columns.
    upright = scene.phi.size == 3 and scene.k >= 3
    colours = look.palette.classes
    logits = [
        Text(typeset(fitted(z)), colour=colours[i], style=_lit(look.touched_row == i))
        for i, z in enumerate(reading.scene.probe_logits.tolist())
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
    over = Text("φ(x)", colour=look.palette.probe)
    columns = [
        symbols(scene, look, [Text("W")] if upright else [Text("W"), over]),
        weights(scene, look, [] if upright else _terms(reading, look)),
        column([], [Text("·")], "sign" if upright else "absent"),
        column(
            [Text("φ(x)")], _terms(reading, look) if upright else [], "phi" if upright else "absent"
        ),
        column([], [Text("=")], "sign"),
        column([Text(say("calculation.logits"))], logits, "logits", "logits"),
        column([], [Text("→")], "sign"),
        column([Text(say("calculation.softmax"))], probabilities, "shares", "probabilities"),
    ]
    style = f"calculation {'upright' if upright else 'wide'} {'dense' if scene.k > 4 else ''}"
    return Box(columns if with_softmax else columns[:-2], style=style)


def _lit(on: bool) -> str:
    return "lit" if on else ""


def _terms(reading: Reading, look: Look) -> list[Text]:
    touched = look.screen.touched[1] if look.screen.touched else None
    return [
        Text(typeset(fitted(value)), colour=look.palette.probe, style=_lit(j == touched))
        for j, value in enumerate(reading.scene.probe_terms.tolist())
    ]


def worked(reading: Reading, look: Look) -> Box:
    """One class's logit and probability in full: the touched class's, or else the winner's."""
    scene = reading.scene
    i, j = look.screen.touched or (-1, -1)
    if not (0 <= i < scene.k and 0 <= j < scene.phi.size):
        i, j = int(reading.probe_log_p.argmax()), -1
    z = [typeset(fitted(value)) for value in reading.scene.probe_logits.tolist()]
    colours = look.palette.classes
    powers = [
        Box([Text("e"), Text(value, style="power")], colour=colours[c]) for c, value in enumerate(z)
    ]
    plus = " + " if scene.k <= 4 else "+"
    total = [node for power in powers for node in (Text(plus), power)][1:]
    share = notation.probability(reading.probe_log_p[i])
    lines: list[list[Node]] = [
        [Text("z"), symbol(i, look), Text(" = "), *_sum(reading, look, i, j), Text(f" = {z[i]}")],
        [
            Text("p"),
            symbol(i, look),
            Text(" = "),
            powers[i],
            Text(" / ("),
            *total,
            Text(")" + notation.equals(share)),
        ],
    ]
    # A line that may wrap has room for that from the start, so that nothing jumps in a drag.
    styles = ["line long" if scene.phi.size > 3 else "line", "line"]
    boxes = [Box(line, style=style) for line, style in zip(lines, styles, strict=True)]
    size = look.say("calculation.size", m=scene.phi.size) if scene.phi.size > MOST_TERMS else ""
    if remark := size + letters(scene, look):
        boxes.insert(0, Box([Text(remark, style="definition")], style="line"))
    return Box(boxes, style="worked", testid="worked")


def _sum(reading: Reading, look: Look, i: int, touched: int) -> list[Node]:
    row, terms = reading.scene.W[i], reading.scene.probe_terms
    shown = list(range(len(terms)))
    if len(terms) > MOST_TERMS:
        first = min(max(touched - 1, 0), len(terms) - 3)
        shown = shown[first : first + 3]
    rest = float(np.delete(row * terms, shown).sum())
    pairs = [(float(row[j]), float(terms[j])) for j in shown]
    digits = _digits_needed([*pairs, (rest, 1)], reading.scene.probe_logits[i])
    nodes: list[Node] = []
    for j, (w, value) in zip(shown, pairs, strict=True):
        weight = Text((factor if nodes else number)(w, digits), colour=look.palette.classes[i])
        term = Text(factor(value, digits), colour=look.palette.probe)
        nodes += [Text(" + "), Box([weight, Text("·"), term], style=_lit(j == touched))]
    if count := len(terms) - len(shown):
        nodes.append(Text(look.say("calculation.rest", sum=factor(rest, digits), count=count)))
    return nodes[1:]


def _digits_needed(pairs: list[tuple[float, float]], total: float) -> int:
    """With how many digits the products add up to the total, if large ones nearly cancel."""

    def adds_up(digits: int) -> bool:
        by_hand = sum(significant(a, digits) * significant(b, digits) for a, b in pairs)
        return abs(by_hand - total) <= 1e-3 * max(abs(total), 1)

    return next(filter(adds_up, range(4, 15)), 15)


def definition(reading: Reading, look: Look) -> Node:
    """The same line, for a page that shows W without the worked sum."""
    text = letters(reading.scene, look)
    return Text(text, style="definition" if text else "absent")


def letters(scene: Scene, look: Look) -> str:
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
