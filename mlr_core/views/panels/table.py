"""A page of points, each with its one-hot y, its logits, its probabilities and its loss."""

from collections.abc import Sequence

from mlr_core import one_hot, softmax
from mlr_core.scene.edits.looking import ShowPoint, TurnPage
from mlr_core.scene.state import Scene
from mlr_core.views.controls import button, symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Button, Field, Node, Picture, Symbol, Text
from mlr_core.views.notation import fitted, typeset
from mlr_core.views.palette import SYMBOLS
from mlr_core.views.reading import Reading

# Heights in em, as panels.css sets them.
LINE, STACK, HEAD, PAGER, NOTE = 1.3, 3.2, 1.3, 1.9, 2.5
MOST_ROWS = 12
VECTORS = ("y", "z", "p")


def place(reading: Reading, look: Look) -> Box:
    """As many rows as fit. Where y, z and p are too long for a line, they stand over each other."""
    scene = reading.scene
    if not len(scene.points):
        return Box([Text(look.say("table.empty"))], style="vacant")
    # The browser reports the size of pictures only, so an empty one lies behind the table.
    gauge = Picture("table", style="gauge")
    if "table" not in look.screen.sizes:
        return Box([gauge], style="table")
    width, height = (side / look.em for side in look.screen.sizes["table"])
    stacked, noted = width < 6.5 * scene.k + 8.5, height > 13
    room = height - HEAD - PAGER - noted * NOTE
    length = min(max(int(room / (STACK if stacked else LINE)), 1), MOST_ROWS)
    page = _page(scene, length)
    nodes = [
        gauge,
        _pager(reading, page, length, look),
        _head(scene, stacked, look),
        Box(_rows(reading, page, look), style="records"),
    ]
    if noted:
        nodes.append(Text(look.say(_note(reading)), style="notes", testid="table-note"))
    return Box(nodes, style="table stacked" if stacked else "table")


def _page(scene: Scene, length: int) -> range:
    """The page with the selected point, or else the one that was turned to."""
    display, count = scene.display, len(scene.points)
    wanted = min(display.first_row, count - 1) if display.selected is None else display.selected
    first = wanted - wanted % length
    return range(first, min(first + length, count))


def _pager(reading: Reading, page: range, length: int, look: Look) -> Box:
    scene, say = reading.scene, look.say
    count, selected = len(scene.points), scene.display.selected
    back, forth = (
        Button([Text(sign)], TurnPage(row % count), disabled=off, label=say(key), tip=say(key))
        for sign, key, row, off in (
            ("‹", "table.back", page.start - length, page.start == 0),
            ("›", "table.forth", page.stop, page.stop == count),
        )
    )
    index = page.start if selected is None else selected
    field = Field(str(index + 1), ShowPoint(index), str(index + 1), label=say("table.number"))
    where = [back, forth, Text(say("table.point")), field, Text(say("table.of", count=count))]
    worst = button("table.worst", ShowPoint(int(reading.losses.argmax())), look)
    return Box([Box(where, style="group"), worst], style="bar slim")


def _head(scene: Scene, stacked: bool, look: Look) -> Box:
    def heading(letter: str, i: int) -> Node:
        shape = symbol(i, look, look.name(scene.classes[i]))
        return Box([shape] if stacked else [Text(letter), shape], style="heading")

    vectors = [
        _vector(letter, [heading(letter, i) for i in range(scene.k)], named=False)
        for letter in VECTORS[: 1 if stacked else 3]
    ]
    loss = Text(look.say("table.loss"), style="loss", tip=look.say("table.loss_tip"))
    cells = [Box([], style="who"), Box(vectors, style="vectors"), loss, Text("", style="verdict")]
    return Box(cells, style="record top")


def _vector(letter: str, cells: Sequence[Node], named: bool = True) -> Box:
    return Box([Text(letter * named, style="letter"), *cells], style=f"vector of-{letter}")


def _rows(reading: Reading, page: range, look: Look) -> list[Node]:
    scene, terms = reading.scene, reading.terms[page.start : page.stop]
    Y = one_hot(scene.points.y[page.start : page.stop], scene.k)
    Z = scene.shown_logits(terms)
    P = softmax(terms @ (scene.W - scene.W[0]).T)
    return [
        _row(reading, index, [[f"{v:.0f}" for v in y], [*map(_logit, z)], [*map(_share, p)]], look)
        for index, y, z, p in zip(page, Y.tolist(), Z.tolist(), P.tolist(), strict=True)
    ]


def _row(reading: Reading, index: int, numbers: list[list[str]], look: Look) -> Button:
    scene, right = reading.scene, reading.right[index]
    own, held = int(scene.points.y[index]), scene.points.held[index]
    loss = fitted(float(reading.losses[index]), 6) if reading.losses[index] > 1e-99 else "<1e-99"
    vectors = [
        _vector(letter, [Text(text, style="own" * (i == own)) for i, text in enumerate(texts)])
        for letter, texts in zip(VECTORS, numbers, strict=True)
    ]
    colour = look.palette.classes[own]
    shape = Symbol(SYMBOLS[own], style="hollow thick" if held else "", colour=colour)
    spoken = look.say(
        "table.right" if right else "table.wrong",
        number=index + 1,
        name=look.name(scene.classes[own]),
        loss=loss,
        **{letter: " ".join(texts) for letter, texts in zip(VECTORS, numbers, strict=True)},
    )
    cells = [
        Box([Text(str(index + 1)), shape], style="who"),
        Box(vectors, style="vectors"),
        Text(loss, style="loss"),
        Text("✓" if right else "✗", style="verdict" if right else "verdict own"),
    ]
    pressed = index == scene.display.selected
    return Button(cells, ShowPoint(index), pressed=pressed, style="record", label=spoken)


def _logit(z: float) -> str:
    return typeset(fitted(round(z, 2), 6))


def _share(p: float) -> str:
    """Softmax never reaches 0 or 1, so neither is shown."""
    return "<0.001" if p < 0.001 else ">0.999" if p > 0.999 else f"{p:.3f}"


def _note(reading: Reading) -> str:
    selected = reading.scene.display.selected
    if selected is None:
        return "table.why_one_hot"
    return "table.try_right" if reading.right[selected] else "table.try_wrong"
