"""The board as a picture for a slide: the shapes that the browser gets, and a legend beside."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from unicodedata import east_asian_width

from mlr_core.exports.svg import FONT_SCALE, svg
from mlr_core.scene.examples import MEASURED
from mlr_core.scene.state import Scene
from mlr_core.views import board
from mlr_core.views.glms import classifiers, counts
from mlr_core.views.look import Look, Say, Screen
from mlr_core.views.palette import CROSS, RING, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Label, Marks, Path, Plot, Shape, pack

EM = 24  # Large enough for the back of a lecture hall.
BOARD = (976, 726)
MARGIN = 14
NOTE = 0.65 * EM
DASHES = "M-12 0H-3M3 0H12"


def board_svg(
    scene: Scene, say: Say, dark: bool = False, probe: bool = True, family: str = ""
) -> str:
    """The scene's W, or else a family's fit. About 16:9, and wider where long names need it."""
    look = Look(Screen(em=EM, dark=dark), say)
    overlays = tuple(name for name in scene.display.overlays if name != "handles")
    reading = Reading.of(scene.displaying(selected=None, overlays=overlays))
    if family == "poisson":
        drawing = counts.draw_both(reading, look, BOARD)
    elif family:
        drawing = classifiers.draw(family, reading, look, BOARD, probe)
        reading = classifiers.under(family, reading)
    else:
        drawing = board.draw(reading, look, BOARD, probe)
    entries = _entries(reading, look, probe or family == "poisson", family)
    under = max(label.y for label in _labels(entries)) + 2 * EM
    legend = [*entries, *(_title(family, under, look) if family else _ramp(under, look))]
    notes = [
        Label(text, MARGIN, BOARD[1] + (line + 0.5) * 1.3 * NOTE, look.palette.muted, NOTE, "left")
        for line, text in enumerate(_notes(scene, say))
    ]
    width = max(1280, *(label.x + _width(label) + MARGIN for label in _labels([*legend, *notes])))
    height = BOARD[1] + 1.3 * NOTE * len(notes) + MARGIN / 2
    drawn = chain(*filter(None, drawing.layers))
    shapes = [*(shape for shape in drawn if not _is_knob(shape)), *legend, *notes]
    return svg(shapes, (round(width), round(height)), drawing.paper, say("board.name"))


def _is_knob(shape: Shape) -> bool:
    """Whether it is there only for a hand to take. Points and the probe move freely."""
    return isinstance(shape, Marks) and shape.tied


def _entries(reading: Reading, look: Look, probe: bool, family: str) -> list[Shape]:
    """A line for each class, and for each other mark that the board has."""
    scene, palette, say = reading.scene, look.palette, look.say
    radius = 0.5 * EM

    def solid(symbol: str, colour: str) -> Callable[[bytes], Marks]:
        return lambda xy: Marks(xy, symbol, radius, colour)

    def ring(size: float, colour: str, width: float) -> Callable[[bytes], Marks]:
        return lambda xy: Marks(xy, RING, size, stroke=colour, width=width)

    entries = [
        (look.name(name), solid(SYMBOLS[i], palette.classes[i]))
        for i, name in enumerate(scene.classes)
    ]
    if probe and scene.window.shows(scene.probe):
        entries.append((say("picture.probe"), solid(CROSS, palette.probe)))
    if family != "poisson" and not reading.right.all():
        entries.append((say("legend.wrong"), ring(1.3 * radius, palette.ink, 2)))
    if scene.points.held.any():
        entries.append((say("legend.held"), ring(0.8 * radius, palette.muted, 3)))
    dashes = partial(Marks, symbol=DASHES, size=radius, width=EM / 7)
    if family in classifiers.COMPARED:
        entries.append((say("picture.half"), partial(dashes, stroke=palette.classes[0])))
    if scene.display.ghost and family != "poisson":
        entries.append((say("picture.pinned"), partial(dashes, stroke=palette.muted)))
    shapes: list[Shape] = []
    for line, (text, mark) in enumerate(entries):
        x, y = BOARD[0] + EM, (1.3 + 1.5 * line) * EM
        shapes += [mark(pack([(x, y)])), Label(text, x + 1.1 * EM, y, palette.ink, EM, "left")]
    return shapes


def _title(family: str, top: float, look: Look) -> list[Shape]:
    left, ink = BOARD[0] + 0.5 * EM, look.palette.ink
    return [
        Label(look.say(f"glm.{family}"), left, top, ink, EM, "left", bold=True),
        Label(look.say(f"glm.{family}_formula"), left, top + 1.5 * EM, ink, EM, "left"),
    ]


def _ramp(top: float, look: Look) -> list[Shape]:
    """What the shading means."""
    palette, left, step = look.palette, BOARD[0] + 0.5 * EM, 1.6 * EM
    title = f"{look.say('legend.shading')} (%)"
    shapes: list[Shape] = [Label(title, left, top, palette.ink, EM, "left")]
    for place, (text, colour) in enumerate(board.ramp(palette)):
        box = Plot(left + place * step, top + 0.8 * EM, step, 1.3 * EM)
        x, y = box.pixels((0.5, 0.5)).tolist()
        shapes += [
            Path(pack(box.outline), fill=colour),
            Label(text, x, y, palette.ink, 0.8 * EM),
        ]
    return shapes


def _notes(scene: Scene, say: Say) -> list[str]:
    notes = [say(f"credit.{scene.recipe.name}")] if scene.recipe.name in MEASURED else []
    if len(scene.points) > board.MOST_DRAWN:
        notes.append(say("note.sampled", count=board.MOST_DRAWN))
    return notes


def _labels(shapes: list[Shape]) -> list[Label]:
    return [shape for shape in shapes if isinstance(shape, Label)]


def _width(label: Label) -> float:
    """A generous guess, since the font is the viewer's."""
    wide = sum(c.isupper() or c in "mw@%" or east_asian_width(c) in "WF" for c in label.text)
    return FONT_SCALE * label.size * (0.56 * len(label.text) + 0.46 * wide)
