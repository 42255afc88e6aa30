"""The triangle of all probabilities of three classes, with the points and the probe in it."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from mlr_core import softmax
from mlr_core.scene.window import Array
from mlr_core.views.board import markers
from mlr_core.views.contours import Indices
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Picture, Text
from mlr_core.views.palette import BRACKETS, CROSS, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Shape, Size, joined, pack

MOST_SHOWN = 600  # All of them move with W, so each is painted anew in every frame.
TALL = 3**0.5 / 2
# Placed as the lecture's regions are: circle on top, square to the right.
CORNERS = np.array([(0, -TALL), (0.5, 0), (-0.5, 0)])


def place(reading: Reading, look: Look) -> Box:
    """The triangle and how to read it; or why these classes have none."""
    scene, say = reading.scene, look.say
    if scene.k != 3:
        why = say("simplex.two") if scene.k == 2 else say("simplex.many", k=scene.k, d=scene.k - 1)
        return Box([Text(why)], style="vacant")
    notes = [Text(say("simplex.reading"))]
    if len(scene.points) > MOST_SHOWN:
        notes.append(Text(say("simplex.sampled", count=MOST_SHOWN)))
    else:
        notes.append(Text(say("simplex.try")))
    picture = Picture("simplex", label=say("simplex.description"), role="img")
    return Box([picture, Box(notes, style="notes")], style="simplex")


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """The regions, which never change, and over them what W moves."""
    if reading.scene.k != 3:
        return Drawing([], look.palette.paper)
    em, palette = look.em, look.palette
    side = max(min(size[0] - 3.6 * em, (size[1] - 2.7 * em) / TALL), em)
    corners = CORNERS * side + (size[0] / 2, (size[1] + side * TALL) / 2 - 0.55 * em)
    probe = pack([np.exp(reading.probe_log_p) @ corners])
    cross = Marks(probe, CROSS, 0.55 * em, palette.probe, palette.paper, 1.5)
    layers = [_regions(corners, look), [*_points(reading, corners, look), cross]]
    return Drawing(layers, palette.paper)


def _regions(corners: Array, look: Look) -> list[Shape]:
    """Class i wins between its corner, the middles of its two sides and the centre."""
    palette, em = look.palette, look.em
    centre, middles = corners.mean(axis=0), (corners + np.roll(corners, -1, axis=0)) / 2
    shapes: list[Shape] = []
    # Where each caption begins: beside the top corner, and under the other two.
    captions = corners + em * np.array([(1.4, 0), (-1.3, 1.25), (-1.3, 1.25)])
    for i, (x, y) in enumerate(captions.round(1).tolist()):
        colour = palette.classes[i]
        kite = [corners[i], middles[i], centre, middles[i - 1]]
        shapes += [
            Path(pack(kite), fill=palette.tint(colour, 0.17)),
            Label("p", x, y, palette.ink, em),
            Marks(pack([(x + 0.65 * em, y + 0.3 * em)]), SYMBOLS[i], 0.32 * em, colour),
            Label("= 1", x + 1.25 * em, y, palette.ink, em, "left"),
        ]
    return [
        *shapes,
        Path(pack(corners), fill="none", stroke=palette.muted),
        Path(*joined([[centre, middle] for middle in middles]), stroke=palette.ink, width=em / 9),
    ]


def _points(reading: Reading, corners: Array, look: Look) -> list[Shape]:
    scene, selected = reading.scene, reading.scene.display.selected
    sample = _sample(len(scene.points))
    chosen = np.array([] if selected is None else [selected], dtype=np.intp)
    shown = np.append(sample, chosen)
    pixels = np.empty((len(scene.points), 2))
    pixels[shown] = softmax(reading.terms[shown] @ (scene.W - scene.W[0]).T) @ corners
    radius = look.em * (0.4 if len(sample) <= 60 else 0.28)
    marks = markers(scene, pixels, sample, radius, look)
    if len(chosen):
        marks += markers(scene, pixels, chosen, 0.45 * look.em, look)
        ink = look.palette.ink
        marks.append(Marks(marks[-1].xy, BRACKETS, 0.75 * look.em, stroke=ink, width=1.5))
    # A place in the triangle is no place on the board, so there is nothing to drag.
    return [replace(mark, grab=None, indices=b"") for mark in marks]


@lru_cache(maxsize=8)
def _sample(count: int) -> Indices:
    """All of so many points, or the same few of them in every frame."""
    return np.sort(np.random.default_rng(0).choice(count, min(count, MOST_SHOWN), replace=False))
