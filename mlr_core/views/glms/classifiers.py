"""Softmax, one-vs-rest and least squares side by side."""

from msgspec.structs import replace

from mlr_core.fitting.families import FAMILIES
from mlr_core.model.softmax import log_sigmoid
from mlr_core.scene.edits.setup import LoadExample
from mlr_core.scene.examples import PREPARED
from mlr_core.views import board, controls, guides, remarks, spoken
from mlr_core.views.contours import areas
from mlr_core.views.landscape import Landscape, log_odds
from mlr_core.views.look import Look
from mlr_core.views.nodes import Bar, Box, Node, Text
from mlr_core.views.notation import number, probability
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Path, Shape, Size, joined

COMPARED = ("softmax", "bernoulli", "gaussian")


def under(family: str, reading: Reading) -> Reading:
    """The scene with a family's best W. Each mean grows with its logit, so the largest wins."""
    scene, problem = reading.scene, reading.problem
    W = scene.W if family == "softmax" and scene.verdict else problem.fitted(family).W
    landscape = problem.kept(
        f"{family} landscape", scene.window, lambda: Landscape(W, scene.phi, scene.window)
    )
    return Reading(
        replace(scene, rows=tuple(map(tuple, W.tolist())), scale=1.0), landscape, problem
    )


def settings(reading: Reading, look: Look) -> Box:
    """The tools, and what all the fits share: φ and the penalty."""
    scene = reading.scene
    nodes: list[Node] = [
        controls.degrees(scene, look, 3),
        controls.penalty(scene, look, with_c=False),
    ]
    if scene.recipe.name in PREPARED:
        nodes.append(controls.button("glm.reset", LoadExample(scene.recipe.name), look))
    return Box([controls.tools(reading, look), Box(nodes, style="group")], style="settings")


def columns(reading: Reading, look: Look) -> Box:
    """For each family its formula, its board, and its outputs at the probe."""
    return Box(
        [_column(family, under(family, reading), look) for family in COMPARED], style="families"
    )


def advice(reading: Reading, look: Look) -> Box:
    """What to look at."""
    scene = reading.scene
    key = "glm.masking" if scene.recipe.name == "masking" and scene.phi.linear else "glm.hint"
    if not len(scene.training):
        key = "note.no_points"
    elif scene.l2 == 0 and any(
        reading.problem.fitted(name).status != "converged" for name in COMPARED[1:]
    ):
        key = "glm.no_optimum"
    return footer(key, look)


def footer(key: str, look: Look) -> Box:
    """A remark, beside the zoom."""
    remark = Box([Text(look.say(key))], style="advice", role="status", testid="advice")
    return Box([remark, controls.zoom(look)], style="footer")


def _written(family: str, reading: Reading) -> list[str]:
    z = reading.scene.probe_logits
    if family == "gaussian":
        return [number(round(mean, 4), 12 if abs(mean) < 100 else 4) for mean in z.tolist()]
    return [*map(probability, reading.probe_log_p if family == "softmax" else log_sigmoid(z))]


def outputs(family: str, reading: Reading, look: Look) -> Box:
    """A family's means at the probe, for a reading `under` it."""
    scene = reading.scene
    means, texts = FAMILIES[family].mean(scene.probe_logits), _written(family, reading)
    rows = [
        Box(
            [
                controls.symbol(i, look, look.name(name)),
                Text(look.name(name), style="name"),
                _bar(float(means[i]), look),
                Text(texts[i]),
            ],
            colour=look.palette.classes[i],
        )
        for i, name in enumerate(scene.classes)
    ]
    return Box(rows, style=f"outputs {'many' if scene.k > 4 else ''}", testid=f"{family}-outputs")


def _bar(mean: float, look: Look) -> Bar:
    share = round(min(abs(mean), 1), 3)
    if mean < 0 < share:
        return Bar(share, style="negative", tip=look.say("glm.negative"))
    return Bar(share)


def _column(family: str, reading: Reading, look: Look) -> Box:
    say, means = look.say, FAMILIES[family].mean(reading.scene.probe_logits)
    total = Text(say("glm.sum", sum=number(round(means.sum(), 4))), testid=f"{family}-sum")
    results = spoken.by_class(reading.scene, _written(family, reading), look)
    result = say("glm.spoken", family=say(f"glm.{family}"), results=results)
    return Box(
        [
            Box(
                [Text(say(f"glm.{family}"), style="title"), Text(say(f"glm.{family}_loss"))],
                style="bar",
            ),
            Text(say(f"glm.{family}_formula"), style="formula"),
            replace(board.place(reading, look, family), label=say(f"glm.{family}")),
            spoken.unseen(spoken.described(reading, look), result),
            Box([Text(remarks.tally(reading, look), testid=f"{family}-score"), total], style="bar"),
            outputs(family, reading, look),
        ],
        style="family",
    )


def draw(family: str, reading: Reading, look: Look, size: Size, probe: bool = True) -> Drawing:
    """Whose output is largest, and dashed in its colour, where each output is one half."""
    reading, palette, plot = under(family, reading), look.palette, board.plot_in(size, look.em)
    landscape = reading.landscape
    regions = areas(landscape.regions, plot.pixels(landscape.regions.spots))
    ground: list[Shape] = [
        Path(*regions[i], fill=palette.tint(palette.muted if twins else palette.classes[i], 0.18))
        for i, *twins in landscape.twins
    ]
    mesh, Z = landscape.grid
    above_half = (
        log_odds(Z) if family == "softmax" else landscape.sheets - (family == "gaussian") / 2
    )
    borders = [plot.pixels(line) for boundary in landscape.boundaries for line in boundary.lines]
    lines = [
        *guides.levels(mesh, above_half, "", 0, look.em / 3, plot, look),
        Path(*joined(borders), stroke=palette.ink, width=look.em / 7),
    ]
    return board.with_points(reading, look, plot, ground, lines, probe=probe)
