"""The confusion matrix: how many points of each class the model gives to each class."""

import numpy as np

from mlr_core.views.contours import Indices
from mlr_core.views.look import Look
from mlr_core.views.nodes import Picture
from mlr_core.views.palette import RING, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Label, Marks, Path, Plot, Shape, Size, pack


def matrices(reading: Reading) -> dict[str, Indices]:
    """Counts by true class and predicted class, under the message key of whose they are.

    If any point has no outright winner, a last column counts the ties.
    """
    points, k = reading.scene.points, reading.scene.k
    cells = (points.held * k + points.y) * (k + 1) + reading.predicted
    counts = np.bincount(cells, minlength=2 * k * (k + 1)).reshape(2, k, k + 1)
    training, test = counts if counts[..., k].any() else counts[..., :k]
    if test.any():
        return {"score.training": training, "score.test": test}
    return {"confusion.all": training}


def place(reading: Reading, look: Look) -> Picture:
    """Where the matrices go, and what they say to a screen reader."""
    spoken = [
        f"{look.say(key)}: "
        + "; ".join(_sentence(reading, counts, i, j, look) for i, j in np.argwhere(counts).tolist())
        for key, counts in matrices(reading).items()
    ]
    label = ". ".join([look.say("confusion.description"), *spoken])
    return Picture("confusion", label=label, role="img", testid="confusion")


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """One matrix, or the training points' beside the held-out points'."""
    found, em, palette = matrices(reading), look.em, look.palette
    k, columns = next(iter(found.values())).shape
    gutter, margin = 4.6 * em, (2.6 if len(found) > 1 else 1.4) * em
    footer = 1.6 * em if size[1] > (1.2 * k + 3) * em else 0
    high = min((size[1] - footer - 2) / (k + 1), 3 * em)
    wide = max(min(((size[0] - gutter - 2) / len(found) - margin) / columns, 4.2 * em), 1)
    left = gutter + (size[0] - gutter - len(found) * (margin + columns * wide)) / 2
    top = (size[1] - footer - (k + 1) * high) / 2 + high
    small, middle = 0.88 * em, top + k * high / 2
    above = max(top - min(high, 1.6 * em) / 2, small / 2)
    shapes: list[Shape] = [
        Label(look.say("confusion.predicted"), left + 0.5 * em, above, palette.ink, small, "right"),
        Label(look.say("confusion.true"), left - 0.2 * em, middle, palette.ink, small, "right"),
    ]
    for key, counts in found.items():
        plot = Plot(left + margin, top, columns * wide, k * high)
        shapes += _headings(plot, counts, look) + _cells(reading, plot, counts, look)
        if len(found) > 1:
            x = plot.left - 1.8 * em
            shapes.append(Label(look.say(key), x, middle, palette.muted, small, upright=True))
        if footer:
            text = look.say("confusion.diagonal", right=counts.trace(), count=counts.sum())
            x = plot.left + plot.width / 2
            shapes.append(Label(text, x, plot.bottom + 0.9 * em, palette.muted, small))
        left = plot.right
    return Drawing([shapes], palette.paper, Plot(0, 0, *size))


def _sentence(reading: Reading, counts: Indices, i: int, j: int, look: Look) -> str:
    classes = reading.scene.classes
    true, count = look.name(classes[i]), counts[i, j]
    if j == len(classes):
        return look.say("confusion.tied", count=count, true=true)
    return look.say("confusion.cell", count=count, true=true, predicted=look.name(classes[j]))


def _headings(plot: Plot, counts: Indices, look: Look) -> list[Shape]:
    (k, columns), palette, em = counts.shape, look.palette, look.em
    wide, high = plot.width / columns, plot.height / k
    y, size = plot.top - min(high, 1.6 * em) / 2, round(min(0.45 * em, 0.4 * high, 0.36 * wide), 1)
    shapes: list[Shape] = []
    for i in range(k):
        both = [
            (plot.left + (i + 0.5) * wide, y),
            (plot.left - 0.7 * em, plot.top + (i + 0.5) * high),
        ]
        shapes.append(Marks(pack(both), SYMBOLS[i], size, palette.classes[i]))
    if columns > k:
        text = look.say("confusion.tie")
        text = text if wide > 0.42 * em * len(text) else "="
        shapes.append(Label(text, plot.right - wide / 2, y, palette.ink, 0.88 * em))
    return shapes


def _cells(reading: Reading, plot: Plot, counts: Indices, look: Look) -> list[Shape]:
    """Each cell is shaded by its share of its row: the diagonal in colour, mistakes in grey."""
    (k, columns), palette = counts.shape, look.palette
    wide, high = plot.width / columns, plot.height / k
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (wide - 1, high - 1) / 2
    shapes: list[Shape] = []
    for i, row in enumerate(counts.tolist()):
        for j, count in enumerate(row):
            x, y = round(plot.left + (j + 0.5) * wide, 1), round(plot.top + (i + 0.5) * high, 1)
            strength = round(0.16 + 0.26 * count / sum(row), 2) if count else 0.07
            fill = palette.tint(palette.classes[i] if i == j else palette.muted, strength)
            size = min(1.1 * look.em, 0.95 * high, 1.8 * wide / max(len(str(count)), 2.4))
            ink = palette.ink if count else palette.muted
            shapes += [
                Path(pack(square + np.array((x, y))), fill=fill),
                Label(str(count), x, y + 0.06 * size, ink, size, bold=count > 0),
            ]
            if count:  # Only marks can be pointed at within their outline.
                tip = _sentence(reading, counts, i, j, look)
                shapes.append(Marks(pack([(x, y)]), RING, high / 2, "transparent", tip=tip))
    return shapes
