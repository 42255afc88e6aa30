"""The controls of a run, and what is said about it."""

from typing import get_args

from mlr_core.scene.edits.training import (
    Begin,
    Origin,
    Play,
    Recover,
    Seek,
    SetBatch,
    SetMomentum,
    SetRate,
    Step,
    Tick,
    rate_of,
)
from mlr_core.scene.edits.weights import SetPenalty
from mlr_core.views.controls import button, penalty, slider
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Chart, Node, Slider, Text, Ticker
from mlr_core.views.notation import number
from mlr_core.views.reading import Reading
from mlr_core.views.training import valley


def transport(reading: Reading, look: Look, with_starts: bool = True) -> Box:
    """Play and step, and where to start."""
    scene, progress = reading.scene, reading.progress
    idle, playing = progress is None, bool(scene.run and scene.display.playing)
    at_start = not scene.run or scene.run.at == 0
    moves: list[Node] = [
        button(
            "training.pause" if playing else "training.play", Play(not playing), look, disabled=idle
        ),
        button("training.back", Step(-1), look, disabled=idle or at_start),
        button("training.step", Step(1), look, disabled=idle),
    ]
    # At the optimum the clock stops but the run goes on, so that it follows a moved point.
    if progress and playing and not progress.arrived:
        slow = 500 // (1 + progress.run.now.step // 4) if scene.descent.batch == 1 else 0
        moves.append(Ticker(Tick(), slow))
    starts = [
        button(f"training.{start}", Begin(start), look, disabled=idle) for start in get_args(Origin)
    ]
    groups = [
        Box(moves, style="group transport"),
        Box([Text(look.say("training.start")), *starts], style="group"),
    ]
    return Box(groups if with_starts else groups[:1], style="bar")


def dials(reading: Reading, look: Look) -> Box:
    """The timeline, and the settings of a step."""
    scene, say, progress = reading.scene, look.say, reading.progress
    if progress is None:
        return Box([])
    run, settings, n = progress.run, scene.descent, len(scene.training)
    rate, batch = rate_of(scene, progress.descent), min(settings.batch or n, n)
    step = say("training.at_step", step=run.now.step)
    timeline = [
        Text(step, style="caption", testid="step"),
        Slider(run.at, (0, len(run.table) - 1), Seek(), step, label=say("training.timeline")),
        Text(f"J = {number(progress.loss)}", tip=say("training.loss_tip"), testid="objective"),
    ]
    momentum = round(100 * settings.momentum)
    rows = {
        "rate": (SetRate.position_of(rate), (0, 160), rate, SetRate(), "η"),
        "momentum": (momentum, (0, 99), settings.momentum, SetMomentum(), "β"),
        "batch": (SetBatch.position_of(batch, n), (0, 100), batch, SetBatch(), "b"),
    }
    settings_nodes = [
        Box(slider(say(f"training.{key}"), *row), style="dial", tip=say(f"training.{key}_tip"))
        for key, row in rows.items()
    ]
    return Box(
        [Box(timeline, style="dial timeline"), *settings_nodes, penalty(scene, look)], style="dials"
    )


def charts(reading: Reading, look: Look) -> Box:
    """The curves beside the loss landscape."""
    progress = reading.progress
    if progress is None:
        return Box([], style="charts")
    curves = Chart("curves", 0.05, label=look.say("training.curves"), role="img", testid="curves")
    palette = look.palette
    keys = {"descent": palette.ink, "newton": valley.NEWTON, "optimum": palette.muted}
    legend = [
        Text(look.say(f"training.{key}"), style=f"key {key}", colour=colour)
        for key, colour in keys.items()
        if key == "descent" or (len(progress.newton) if key == "newton" else progress.has_optimum)
    ]
    left = Box([Box(legend, style="group keys"), curves], style="curves")
    return Box([left, valley.place(reading, look)], style="charts")


def advice(reading: Reading, look: Look) -> Box:
    """What the run is doing, and the way out if it is going wrong."""
    progress, say = reading.progress, look.say
    nodes: list[Node]
    if progress is None:
        nodes = [Text(say("note.no_points"))]
    elif progress.diverging:
        nodes = [Text(say("training.diverging")), button("training.recover", Recover(), look)]
    elif reading.problem.optimum.status == "separable":
        nodes = [Text(say("training.endless")), button("note.penalise", SetPenalty(text="1"), look)]
    elif progress.arrived:
        nodes = [Text(say("training.arrived"))]
    else:
        key = "single" if reading.scene.descent.batch == 1 else "hint"
        return Box([Text(say(f"training.{key}"))], style="advice", role="status", testid="advice")
    return Box(nodes, style="advice notable", role="status", testid="advice")
