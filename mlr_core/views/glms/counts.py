"""Poisson regression: how many points of each class fall into each cell of the board."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from mlr_core.scene.numerals import round_step
from mlr_core.scene.window import Array
from mlr_core.views import board, contours, controls, maps, spoken, surfaces
from mlr_core.views.glms.classifiers import footer
from mlr_core.views.landscape import LEVELS
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Node, Picture, Text
from mlr_core.views.notation import exponential
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Path, Size, joined
from mlr_core.views.surfaces import Heights

CELLS = (8, 6)
_CENTRES = (np.indices(CELLS).reshape(2, -1).T + 0.5) / CELLS
_MESH = np.array(np.meshgrid(np.linspace(0, 1, 49), np.linspace(0, 1, 37)))


@dataclass(frozen=True)
class Census:
    """The counts (cells, k), the fitted W, and its rates in shares of the `top`."""

    counts: Array
    W: Array
    top: float
    terraces: contours.Outlines
    remark: str  # The key of what there is to say about them.


def census(reading: Reading) -> Census:
    """Count the points in the window, and fit rates to the counts at the cells' centres."""
    scene = reading.scene

    def take() -> Census:
        points, window = scene.training, scene.window
        counts, _ = np.histogramdd(
            np.column_stack([window.to_spots(points.X), points.y]),
            (*CELLS, scene.k),
            [(0, 1), (0, 1), (0, scene.k)],
        )
        counts = counts.reshape(-1, scene.k)
        found = reading.problem.solve("poisson", window.to_plane(_CENTRES), counts)
        Z = found.W @ scene.phi.features(window.to_plane(_MESH.reshape(2, -1).T)).T
        highest = max(counts.max(), 1)
        step = round_step(max(highest / 2, 1))
        top = step * float(np.ceil(highest / step))
        levels = np.log(np.multiply(LEVELS, top)).tolist()
        terraces = contours.above(_MESH, Z.reshape(-1, *_MESH.shape[1:]), levels)
        remark = "glm.cut_off" if Z.max() > np.log(2 * top) else "glm.poisson_hint"
        if not len(points):
            remark = "note.no_points"
        elif scene.l2 == 0 and found.status != "converged":
            remark = "glm.no_rate"
        return Census(counts, found.W, top, terraces, remark)

    return reading.problem.kept("census", scene.window, take)


def layout(reading: Reading, look: Look) -> Box:
    """The board, beside the fitted rates and the counts."""
    scene, say = reading.scene, look.say
    expected = _expected(reading)
    rates: list[Node] = [
        Box(
            [controls.symbol(i, look, look.name(name)), Text(rate)],
            style="entry",
            colour=look.palette.classes[i],
        )
        for i, (name, rate) in enumerate(zip(scene.classes, expected, strict=True))
    ]
    right = [
        Box([Text(say("glm.poisson"), style="title"), Text(say("glm.poisson_loss"))], style="bar"),
        Text(say("glm.poisson_formula"), style="formula"),
        Picture("rates", label=say("glm.rates"), role="img"),
        Picture("counts", label=say("glm.counts"), role="img"),
        Box([Text(say("glm.expected")), *rates], style="group expected", testid="rates"),
    ]
    cells = replace(board.place(reading, look, "cells"), label=say("glm.cells"))
    return Box(
        [cells, _spoken(reading, expected, look), Box(right, style="family")], style="census"
    )


def _expected(reading: Reading) -> list[str]:
    """The rates at the probe. That of a class without counts only stands in for 0."""
    found = census(reading)
    logits = (found.W @ reading.scene.probe_terms).tolist()
    totals = found.counts.sum(axis=0).tolist()
    return [exponential(z, 3) if total else "0" for z, total in zip(logits, totals, strict=True)]


def _spoken(reading: Reading, rates: list[str], look: Look) -> Box:
    scene, totals = reading.scene, census(reading).counts.sum(axis=0).astype(int)
    counted = spoken.by_class(scene, totals, look)
    expected = spoken.by_class(scene, rates, look)
    description = look.say("glm.counted", across=CELLS[0], up=CELLS[1], counts=counted)
    return spoken.unseen(description, f"{look.say('glm.expected')} {expected}")


def advice(reading: Reading, look: Look) -> Box:
    """What the counts are, or why their rates look odd."""
    return footer(census(reading).remark, look)


def draw_cells(reading: Reading, look: Look, size: Size) -> Drawing:
    """The points on the grid that they are counted in."""
    plot = board.plot_in(size, look.em)
    across, up = (np.linspace(0, 1, count + 1).tolist() for count in CELLS)
    rules = [[(u, 0), (u, 1)] for u in across] + [[(0, v), (1, v)] for v in up]
    grid = Path(
        *joined([*map(plot.pixels, rules)]), stroke=look.palette.tint(look.palette.muted, 0.4)
    )
    return board.with_points(reading, look, plot, [grid], judged=False)


def draw_rates(reading: Reading, look: Look, size: Size) -> Drawing:
    """The fitted rates as reliefs."""
    return surfaces.reliefs(reading.scene, _heights(reading), look, size)


def draw_counts(reading: Reading, look: Look, size: Size, top: float = 0) -> Drawing:
    """The counts over maps of the fitted rates."""
    plots, counts = maps.tiles(reading.scene.k, size, look.em, top), census(reading).counts
    text_size = min(
        0.9 * look.em, plots[0].width / CELLS[0] / (0.6 * len(f"{counts.max():.0f}") + 0.4)
    )
    numbers = [
        Label(f"{count:.0f}", x, y, look.palette.ink, round(text_size, 1))
        for plot, own in zip(plots, counts.T.tolist(), strict=True)
        for count, (x, y) in zip(own, plot.pixels(_CENTRES).round(1).tolist(), strict=True)
        if count
    ]
    return Drawing(
        [maps.maps(reading.scene, _heights(reading), plots, look), numbers], look.palette.paper
    )


def draw_both(reading: Reading, look: Look, size: Size) -> Drawing:
    """The reliefs above the maps, as the page has them."""
    half = (size[0], size[1] // 2)
    above, below = draw_rates(reading, look, half), draw_counts(reading, look, half, half[1])
    return Drawing([*above.layers, *below.layers], look.palette.paper)


def _heights(reading: Reading) -> Heights:
    found = census(reading)
    shares = np.exp(np.minimum(found.W @ reading.scene.probe_terms - np.log(found.top), 0))
    return Heights(found.terraces, shares.tolist(), ("h", f"{found.top:.0f}"))
