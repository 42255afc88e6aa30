"""What is said about a scene: its score, the legend, and one line of advice."""

import numpy as np

from mlr_core.scene.edits.looking import FitView
from mlr_core.scene.edits.weights import SetPenalty
from mlr_core.scene.examples import MEASURED, NAMES, PATTERNS
from mlr_core.scene.outliers import far_out
from mlr_core.scene.points import Mask
from mlr_core.scene.state import Scene
from mlr_core.views.board import MOST_DRAWN, ramp
from mlr_core.views.controls import button, symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Symbol, Text
from mlr_core.views.notation import number, percent
from mlr_core.views.palette import RING
from mlr_core.views.reading import Reading


def score(reading: Reading, look: Look) -> Box:
    """Accuracy and mean loss; apart for the held-out points, if there are any."""
    held = reading.scene.points.held
    if not held.any():
        return Box([Text(_score(reading, ~held, look), testid="score")], style="score")
    lines = [
        Text(f"{_score(reading, which, look)} ({look.say(key)})", testid=testid)
        for which, key, testid in (
            (~held, "score.training", "score"),
            (held, "score.test", "test-score"),
        )
    ]
    return Box(lines, style="score")


def tally(reading: Reading, look: Look) -> str:
    """How many of the training points are right."""
    scene = reading.scene
    right = np.count_nonzero(reading.right & ~scene.points.held)
    return look.say("score.tally", right=right, count=len(scene.training))


def _score(reading: Reading, which: Mask, look: Look) -> str:
    count = int(np.count_nonzero(which))
    if not count:
        return look.say("score.none")
    right, loss = int(np.count_nonzero(reading.right & which)), reading.losses[which].mean()
    shown = number(loss, 3) if loss > 1e-99 else "<1e-99"
    return look.say("score.line", right=right, count=count, share=percent(right, count), loss=shown)


def legend(reading: Reading, look: Look) -> Box:
    """What the shapes, the shading and the rings on the board mean."""
    scene, palette, say = reading.scene, look.palette, look.say
    names = zip(map(look.name, scene.classes), look.short_names(scene.classes), strict=True)
    entries = [
        Box(
            [symbol(i, look), Text(short, style="name")],
            style="entry",
            tip="" if short == name else name,
        )
        for i, (name, short) in enumerate(names)
    ]
    steps = [Text(text, colour=colour) for text, colour in ramp(palette)]
    entries.append(
        Box([Text(say("legend.shading")), Box(steps, style="ramp"), Text("%")], style="entry")
    )
    entries.append(Box([Symbol(RING, style="hollow"), Text(say("legend.wrong"))], style="entry"))
    if scene.points.held.any():
        hollow = Symbol(RING, style="hollow thick", colour=palette.classes[0])
        entries.append(Box([hollow, Text(say("legend.held"))], style="entry"))
    return Box(entries, style="legend", role="group", label=say("legend.name"))


def advice(reading: Reading, look: Look) -> Box:
    """Why the picture is unusual, or else what to try; and whose data this is."""
    scene, name = reading.scene, reading.scene.recipe.name
    nodes = _explanation(reading, look) + _outliers(reading, look)
    style = "advice notable" if nodes else "advice"
    if not nodes:
        nodes = [Text(look.say(_hint(scene)))]
    if len(scene.points) > MOST_DRAWN:
        nodes.append(Text(look.say("note.sampled", count=MOST_DRAWN), style="credit"))
    if name in MEASURED:
        nodes.append(Text(look.say(f"credit.{name}"), style="credit"))
    return Box(nodes, style=style, role="status", testid="advice")


def _outliers(reading: Reading, look: Look) -> list[Node]:
    X = reading.scene.points.X
    far = reading.problem.kept("far out", (), lambda: X[far_out(X)])
    count = reading.scene.window.count_outside(far)
    if not count:
        return []
    return [Text(look.say("data.far_out", count=count)), button("view.fit", FitView(), look)]


def _hint(scene: Scene) -> str:
    """A starting scene's hint speaks of the φ that it came with."""
    name, phi = scene.recipe.name, scene.phi
    degree = PATTERNS[name].degree if name in PATTERNS else 1
    if phi.kind != "polynomial" or phi.degree != degree:
        return "hint.straight" if phi.linear else "hint.curved"
    return f"hint.{name if name in (*NAMES, 'own') else 'lecture'}"


def _explanation(reading: Reading, look: Look) -> list[Node]:
    scene, say = reading.scene, look.say
    status = scene.verdict.status if scene.verdict else None
    if status == "separable":
        whole = (reading.right | scene.points.held).all()
        text = say("note.separable" if whole else "note.partly_separable")
        return [Text(text), button("note.penalise", SetPenalty(text="1"), look)]
    if status == "unfinished":
        return [Text(say("note.unfinished"))]
    if not len(scene.points):
        return [Text(say("note.no_points"))]
    counts = np.array(scene.training.counts[: scene.k])
    if status and np.count_nonzero(counts) == 1:
        return [Text(say("note.one_class"))]
    if status and not counts.all():
        empty = [look.name(scene.classes[i]) for i in np.flatnonzero(counts == 0)]
        return [Text(say("note.empty_class", names=", ".join(empty)))]
    twins = [group for group in reading.landscape.twins if len(group) > 1]
    if twins and len(twins[0]) == scene.k:
        return [Text(say("note.all_equal", k=scene.k))]
    if twins:
        return [
            Text(
                say(
                    "note.equal_rows",
                    names=" = ".join(look.name(scene.classes[i]) for i in twins[0]),
                )
            )
        ]
    return []
