"""The line of the slice, as it lies on the board."""

from mlr_core.scene.edits.looking import MoveCut
from mlr_core.scene.state import Scene
from mlr_core.views.look import Look
from mlr_core.views.palette import RING
from mlr_core.views.shapes import Label, Marks, Path, Plot, Shape, pack

END_NAMES = ("A", "B")


def cut_line(scene: Scene, plot: Plot, look: Look) -> list[Shape]:
    """The line and its ends, while the slice is open. Other pages have the board without it."""
    if "slice" not in look.screen.sizes:
        return []
    ends, ink = plot.pixels(scene.display.cut).round(1), look.palette.ink
    (ax, ay), (bx, by) = ends.tolist()
    return [
        Path(pack(ends), stroke=ink, width=look.em / 6, dash=look.em / 2, grab=MoveCut()),
        *end_mark(0, ax, ay, look, MoveCut(0)),
        *end_mark(1, bx, by, look, MoveCut(1)),
    ]


def end_mark(end: int, x: float, y: float, look: Look, grab: MoveCut | None = None) -> list[Shape]:
    """A lettered disc, the same on the board and under the curves."""
    ink, paper = look.palette.ink, look.palette.paper
    return [
        # Tied, or else the disc would run ahead of its letter.
        Marks(pack([(x, y)]), RING, 0.75 * look.em, ink, paper, grab=grab, tied=True),
        Label(END_NAMES[end], x, y + 0.05 * look.em, paper, 0.9 * look.em, bold=True),
    ]
