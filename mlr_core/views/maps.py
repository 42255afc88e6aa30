"""One small flat map a class."""

import math

from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT
from mlr_core.views.contours import areas
from mlr_core.views.landscape import LEVELS
from mlr_core.views.look import Look
from mlr_core.views.palette import CROSS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Marks, Path, Plot, Shape, Size, pack
from mlr_core.views.surfaces import Heights, caption


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """The probabilities, for a browser without WebGL."""
    plots = tiles(reading.scene.k, size, look.em)
    shapes = maps(reading.scene, Heights.of_probabilities(reading), plots, look)
    return Drawing([shapes], look.palette.paper)


def maps(scene: Scene, heights: Heights, plots: list[Plot], look: Look) -> list[Shape]:
    """Each class's function from above, with a shade for every tenth."""
    palette, em, terraces = look.palette, look.em, heights.terraces
    shapes: list[Shape] = []
    for i, plot in enumerate(plots):
        outlines = areas(terraces, plot.pixels(terraces.spots))[i * len(LEVELS) :]
        shapes += [
            Path(xy, ends, fill=palette.tint(palette.classes[i], 0.08 + 0.55 * p))
            for p, (xy, ends) in zip(LEVELS, outlines, strict=False)
            if xy
        ]
        shapes.append(Path(pack(plot.outline), stroke=palette.muted))
        x, y = plot.left + plot.width / 2, plot.bottom + em
        shapes += caption(i, heights.legend[0], x, y, palette, em)
        if scene.window.shows(scene.probe):
            probe = pack([plot.pixels(scene.window.to_spots(scene.probe))])
            shapes.append(Marks(probe, CROSS, 0.45 * em, palette.probe, palette.paper))
    return shapes


def tiles(count: int, size: Size, em: float, top: float = 0) -> list[Plot]:
    """Plots of the board's proportions, as large as they can be with a caption under each."""

    def width(columns: int) -> float:
        rows = math.ceil(count / columns)
        return max(min(size[0] / columns - em, (size[1] / rows - 2.2 * em) * ASPECT), 1)

    columns = max(range(1, count + 1), key=width)
    wide = width(columns)
    across, down = size[0] / columns, wide / ASPECT + 2.2 * em
    left = (across - wide) / 2
    top += max((size[1] - math.ceil(count / columns) * down) / 2, 1)
    return [
        Plot(left + i % columns * across, top + i // columns * down, wide, wide / ASPECT)
        for i in range(count)
    ]
