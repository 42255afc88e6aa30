"""The Surfaces page: what stands around the 3D view."""

from mlr_core.scene.edits.looking import ShowRelief
from mlr_core.scene.state import Scene
from mlr_core.views.controls import button, symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Button, Chart, Node, Picture, Text
from mlr_core.views.reading import Reading

MOST_POINTS = 300


def shown_classes(scene: Scene) -> list[int]:
    """The classes in the 3D view."""
    only = scene.display.only
    return [only] if only is not None and only < scene.k else list(range(scene.k))


def choices(reading: Reading, look: Look) -> Box:
    """Probabilities or logits; all classes or one."""
    if not look.screen.webgl:
        return Box([])
    scene, classes = reading.scene, shown_classes(reading.scene)
    relief, only = scene.display.relief, classes[0] if len(classes) == 1 else None
    kinds = [
        button("space.probabilities", ShowRelief("probabilities", only), look, relief != "logits"),
        button("space.logits", ShowRelief("logits", only), look, relief == "logits"),
    ]
    which = [button("space.all", ShowRelief(relief), look, only is None)]
    for i, name in enumerate(scene.classes):
        label = look.say("space.only", name=look.name(name))
        edit = ShowRelief(relief, i)
        which.append(Button([symbol(i, look)], edit, pressed=i == only, label=label, tip=label))
    return Box([Box(kinds, style="group"), Box(which, style="group")], style="bar")


def place(_: Reading, look: Look) -> Node:
    """Where the view goes."""
    label = look.say("surfaces.description")
    if look.screen.webgl:
        keys = look.say("space.keys")
        return Chart("relief", 0.85, True, keys, label=label, role="application", testid="relief")
    return Picture("maps", label=label, role="img", testid="maps")


def advice(reading: Reading, look: Look) -> Box:
    """How to read the view."""
    scene = reading.scene
    if not look.screen.webgl:
        return Box([Text(look.say("space.no_webgl"))], style="advice notable", testid="advice")
    nodes = [Text(look.say(f"space.about_{scene.display.relief}"))]
    if len(scene.points) > MOST_POINTS:
        nodes.append(Text(look.say("space.sampled", count=MOST_POINTS), style="credit"))
    return Box(nodes, style="advice", testid="advice")
