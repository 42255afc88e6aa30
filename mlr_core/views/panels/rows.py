"""The panel for W as a whole: what leaves the picture alone, and what to show on the board."""

from typing import get_args

from mlr_core.scene.display import Overlay
from mlr_core.scene.edits.looking import Pin, Toggle
from mlr_core.scene.edits.rows import AddToRows, CentreRows, DropBiases, MakeReference, added
from mlr_core.scene.state import Scene
from mlr_core.views import notation
from mlr_core.views.controls import button, symbol
from mlr_core.views.look import NO_ROW, Look
from mlr_core.views.matrix import term_names
from mlr_core.views.nodes import Box, Button, Field, Node, Text
from mlr_core.views.reading import Reading


def rows(reading: Reading, look: Look) -> Node:
    """Three ways to add one vector to all rows; under them, ways to question the picture."""
    scene, say = reading.scene, look.say
    pinned = scene.display.ghost is not None
    through_origin = scene.phi.linear and scene.W.any() and not scene.W[:, 0].any()
    same = [
        Box([Text(say("rows.add"), style="caption"), _vector(scene, look)], style="adding"),
        Box([button("rows.centre", CentreRows(), look), _references(scene, look)], style="bar"),
        Text(say("rows.same"), style="remark"),
    ]
    compare = [
        button("rows.pin", Pin(not pinned), look, pressed=pinned),
        button("rows.drop", DropBiases(), look, disabled=not scene.W[:, 0].any()),
    ]
    return Box(
        [
            Box(same, style="invariant"),
            Box([_overlays(scene, look), Box(compare, style="group")], style="bar"),
            *([Text(say("rows.dropped"), style="remark")] if through_origin else []),
            *(Text(say(f"overlay.{name}_note"), style="remark") for name in _shown(scene)),
        ],
        style="row-tools",
        testid="rows",
    )


def _vector(scene: Scene, look: Look) -> Box:
    terms = term_names(scene, look)
    entries = []
    for j, (term, value) in enumerate(zip(terms, added(scene), strict=True)):
        field = Field(
            notation.fitted(value),
            AddToRows(j),
            exact=notation.typed(value, 15),
            cell=(NO_ROW, j),
            label=look.say("rows.entry", term=notation.spelled(term) if j else term),
        )
        entries.append(Box([Text(term), field], style="entry"))
    return Box(entries, style="vector", role="group", label=look.say("rows.add"))


def _references(scene: Scene, look: Look) -> Box:
    choices = []
    for i, name in enumerate(scene.classes):
        text = look.say("rows.reference_of", name=look.name(name))
        zero = not scene.W[i].any()
        choices.append(
            Button([symbol(i, look)], MakeReference(i), label=text, tip=text, pressed=zero)
        )
    return Box([Text(look.say("rows.reference")), *choices], style="group")


def _offered(overlay: Overlay, scene: Scene) -> bool:
    return scene.phi.linear or overlay not in ("handles", "arrows")


def _shown(scene: Scene) -> list[Overlay]:
    return [overlay for overlay in scene.display.overlays if _offered(overlay, scene)]


def _overlays(scene: Scene, look: Look) -> Box:
    toggles = []
    for overlay in get_args(Overlay):
        off = not _offered(overlay, scene)
        toggles.append(
            Button(
                [Text(look.say(f"overlay.{overlay}"))],
                Toggle(overlay),
                tip=look.say("overlay.needs_linear" if off else f"overlay.{overlay}_tip"),
                pressed=overlay in _shown(scene),
                disabled=off,
            )
        )
    return Box(toggles, style="group", role="group", label=look.say("overlay.group"))
