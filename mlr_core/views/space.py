"""The Surfaces page: what stands around the 3D view, and flat maps for a browser without WebGL."""

import math

from mlr_core.scene.edits.looking import ShowRelief
from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT
from mlr_core.views.board import areas
from mlr_core.views.controls import button, symbol
from mlr_core.views.landscape import LEVELS
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Button, Chart, Node, Picture, Text
from mlr_core.views.palette import CROSS, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Plot, Shape, Size, pack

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
        return Chart("relief", 0.85, spatial=True, label=label, role="img", testid="relief")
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


def draw_maps(reading: Reading, look: Look, size: Size) -> Drawing:
    """Each class's probability from above, a shade for every tenth."""
    scene, palette, em = reading.scene, look.palette, look.em
    terraces, shapes = reading.landscape.terraces, list[Shape]()
    for i, plot in enumerate(tiles(scene.k, size, em)):
        outlines = areas(terraces, plot.pixels(terraces.spots))[i * len(LEVELS) :]
        shapes += [
            Path(xy, ends, fill=palette.tint(palette.classes[i], 0.8 * p))
            for p, (xy, ends) in zip(LEVELS, outlines, strict=False)
            if xy
        ]
        x, y = plot.left + plot.width / 2, plot.bottom + em
        shapes += [
            Path(pack(plot.outline), stroke=palette.muted),
            Label("P(", x - 0.85 * em, y, palette.ink, em, "right"),
            Marks(pack([(x - 0.4 * em, y)]), SYMBOLS[i], 0.38 * em, palette.classes[i]),
            Label("| x)", x + 0.2 * em, y, palette.ink, em, "left"),
        ]
        if scene.window.shows(scene.probe):
            probe = pack([plot.pixels(scene.window.to_spots(scene.probe))])
            shapes.append(Marks(probe, CROSS, 0.5 * em, palette.probe, palette.paper))
    return Drawing([shapes], palette.paper)


def tiles(count: int, size: Size, em: float) -> list[Plot]:
    """Plots of the board's proportions, as large as they can be with a caption under each."""

    def width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return max(min(size[0] / columns - em, (size[1] / rows - 2.2 * em) * ASPECT), 1)

    columns = max(range(1, count + 1), key=width)
    wide = width(columns)
    across, down = wide + em, wide / ASPECT + 2.2 * em
    left = (size[0] - columns * across + em) / 2
    return [
        Plot(left + i % columns * across, 1 + i // columns * down, wide, wide / ASPECT)
        for i in range(count)
    ]
