"""The buttons, sliders and fields around the board and W."""

from mlr_core.scene.edits.base import Edit
from mlr_core.scene.edits.looking import FitView, Pan
from mlr_core.scene.edits.points import (
    Clear,
    EraseSelected,
    MoveProbe,
    SetCoordinate,
    selection,
)
from mlr_core.scene.edits.setup import UsePolynomial
from mlr_core.scene.edits.weights import FitOnce, ResetWeights, SetMode, SetPenalty, SetScale
from mlr_core.scene.state import CLASS_NAMES, LECTURE_W, Scene
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Button, Command, Field, Node, Slider, Symbol, Text
from mlr_core.views.notation import number, typed
from mlr_core.views.palette import CROSS, SYMBOLS
from mlr_core.views.reading import Reading

ZOOM = 1.5
# These stand in for the words where those are too long; see styles/language.css.
_ARROWS: dict[Command, str] = {
    "undo": "M-13-3L-3-12V-7C7-7 13-1 13 11C9 3 5 1-3 1V6Z",
    "redo": "M13-3L3-12V-7C-7-7-13-1-13 11C-9 3-5 1 3 1V6Z",
}


def symbol(i: int, look: Look, label: str = "") -> Symbol:
    """A class's shape in its colour."""
    return Symbol(SYMBOLS[i], colour=look.palette.classes[i], label=label, tip=label)


def button(
    key: str, edit: Edit, look: Look, pressed: bool | None = None, disabled: bool = False
) -> Button:
    """A button whose caption is the message `key`, with `key_tip` to explain it."""
    caption, tip = look.say(key), look.say(f"{key}_tip")
    return Button([Text(caption)], edit, tip=tip, pressed=pressed, disabled=disabled)


def slider(
    label: str, position: int, limits: tuple[int, int], value: float, edit: Edit, sign: str = ""
) -> list[Node]:
    """A caption, a slider and a field for one number."""
    return [
        Text(label, style="caption"),
        Slider(position, limits, edit, number(value), label=label),
        Text(sign, style="sign"),
        Field(typed(value), edit, exact=typed(value, 15), label=f"{label} {sign}".strip()),
    ]


def undo_and_redo(look: Look) -> list[Button]:
    """The buttons that step through the history."""
    return [
        Button(
            [Symbol(arrow), Text(look.say(f"tool.{command}"))],
            command=command,
            label=look.say(f"tool.{command}"),
            tip=look.say(f"tool.{command}_tip"),
            style="travel",
        )
        for command, arrow in _ARROWS.items()
    ]


def history(_: Reading, look: Look) -> Box:
    """Undo and redo, for a page that has no other live control."""
    return Box(undo_and_redo(look), style="group")


def tools(reading: Reading, look: Look) -> Box:
    """What a click on the board does, and undo."""
    scene, say = reading.scene, look.say
    classes, short = [], look.short_names(scene.classes)
    for i, name in enumerate(scene.classes):
        text = look.name(name).capitalize() if name == CLASS_NAMES[i] else look.name(name)
        shown = text if name == CLASS_NAMES[i] else short[i]
        caption = [Text(shown, style="name")] if scene.k <= 3 else []
        tip = say("tool.class_tip", name=look.name(name))
        classes.append(Button([symbol(i, look), *caption], tool=i, label=text, tip=tip))
    move, spray, erase = (
        Button([Text(say(f"tool.{tool}"))], tool=tool, tip=say(f"tool.{tool}_tip"))
        for tool in ("move", "spray", "erase")
    )
    history = [
        button("tool.clear", Clear(), look, disabled=not len(scene.points)),
        *undo_and_redo(look),
    ]
    picks = Box(
        [move, *classes, spray, erase], style="group tools", role="group", label=say("tool.group")
    )
    return Box([picks, Box(history, style="group")], style="bar toolbar")


def inspector(reading: Reading, look: Look) -> Box:
    """The exact coordinates of the selected point or the probe, and the zoom."""
    scene, say = reading.scene, look.say
    index = scene.display.selected
    if index is None:
        subject = say("inspector.probe")
        icon = Symbol(CROSS, colour=look.palette.probe)
        actions = [
            Button([Text(say("inspector.add"))], command="place", tip=say("inspector.add_tip"))
        ]
    else:
        subject, icon = (
            say("inspector.point", number=index + 1),
            symbol(scene.points.y[index], look),
        )
        actions = [
            button("inspector.delete", EraseSelected(), look),
            button("inspector.done", MoveProbe(), look),
        ]
    fields: list[Node] = []
    for axis, value in enumerate(selection(scene)):
        label = f"{subject} x{axis + 1}"
        fields += [
            Text("x" + "₁₂"[axis]),
            Field(typed(value, 7), SetCoordinate(axis), exact=typed(value, 15), label=label),
        ]
    return Box(
        [
            Box([icon, Text(subject, style="subject"), *fields, *actions], style="group"),
            zoom(look),
        ],
        style="bar inspector",
    )


def zoom(look: Look) -> Box:
    """Out, in, and back to all the points."""
    steps = [
        Button([Text(sign)], Pan(zoom=by), label=look.say(key), tip=look.say(key), style="small")
        for sign, by, key in (("−", 1 / ZOOM, "view.zoom_out"), ("+", ZOOM, "view.zoom_in"))
    ]
    return Box([*steps, button("view.fit", FitView(), look)], style="group")


def mode(reading: Reading, look: Look) -> Box:
    """Who sets W."""
    scene = reading.scene
    modes = [
        button("mode.hand", SetMode("hand"), look, pressed=scene.mode == "hand"),
        button("mode.fit", SetMode("fit"), look, pressed=scene.mode == "fit"),
    ]
    once = [
        button("mode.once", FitOnce(), look),
        button("mode.reset", ResetWeights(), look, disabled=scene.k != len(LECTURE_W)),
    ]
    return Box([Box(modes, style="group"), Box(once, style="group")], style="bar")


def dials(reading: Reading, look: Look) -> Box:
    """The scale of W; and the penalty, once a fit makes it matter."""
    scene = reading.scene
    fitted = scene.mode == "fit" or scene.verdict
    return Box([scale(scene, look), *([penalty(scene, look)] if fitted else [])], style="dials")


def scale(scene: Scene, look: Look) -> Box:
    """The factor on all of W."""
    position, name = SetScale.position_of(scene.scale), look.say("scale.name")
    return Box(slider(name, position, (-100, 100), scene.scale, SetScale(), "×"), style="dial")


def degrees(scene: Scene, look: Look, highest: int) -> Box:
    """A choice of polynomials for φ."""
    present = scene.phi.degree if scene.phi.kind == "polynomial" else None
    choices = [
        Button(
            [Text(look.say("menu.degree", degree=n) if n > 1 else look.say("menu.linear"))],
            UsePolynomial(n),
            pressed=n == present,
        )
        for n in range(1, highest + 1)
    ]
    name = "φ"
    if present is None:
        name += ": " + look.say("glm.bumps", across=scene.phi.grid[0], up=scene.phi.grid[1])
    elif present > highest:
        name += ": " + look.say("menu.degree", degree=present)
    return Box([Text(name), *choices], style="group")


def penalty(scene: Scene, look: Look, with_c: bool = True) -> Box:
    """The penalty, with scikit-learn's C."""
    say, position = look.say, SetPenalty.position_of(scene.l2)
    nodes = slider(say("penalty.name"), position, (0, 125), scene.l2, SetPenalty(), "λ")
    C = number(scene.C, 3) if scene.l2 > 1e-300 else "∞"
    if with_c:
        nodes.append(Text(f"C = {C}", style="aside", tip=say("penalty.c_tip"), testid="c"))
    return Box(nodes, style="dial", tip=say("penalty.tip"))
