"""One browser's conversation with the model: a request of edits in, a frame's changes out."""

import logging
import time
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from mlr_core.lessons.lesson import Lesson
from mlr_core.scene import storage
from mlr_core.scene.edits import KINDS, apply
from mlr_core.scene.edits.base import Edit
from mlr_core.scene.examples import example
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Recipe, Scene
from mlr_core.views import frame
from mlr_core.views.look import Look, Screen
from mlr_core.views.nodes import Box, Node, changes
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing
from mlr_ui.figures import FIGURES
from mlr_ui.figures.theme import CONFIG, Figure
from mlr_ui.summary import Summary
from mlr_ui.words import translator

if TYPE_CHECKING:
    AnyEdit = Edit
else:
    AnyEdit = reduce(or_, KINDS)

log = logging.getLogger(__name__)
MOST_EDITS = 200  # In one request; see static/link.js.
LONGEST_SECONDS = 20
MOST_DRAFTS = 9  # In a row.
# The pieces of a stored scene. None stands for one that the other side already has.
Pieces = list[str | None]


class Restore(Struct):
    """Go on from a scene that the browser has kept, or with no pieces from the lecture's."""

    pieces: Pieces
    undoing: bool = False  # Then the panels stay as they are, and window and pins too, unless ...
    reframed: bool = False  # ... the step brought its own.


class Request(Struct):
    """What has happened in the browser since the last reply."""

    restore: Restore | None = None
    screen: Screen | None = None
    edits: Annotated[list[AnyEdit], Meta(max_length=MOST_EDITS)] = []
    done: bool = False  # The gesture has ended.
    charts: dict[str, bool] = {}  # The figures that it has time for, and whether for fine ones.


class Saved(Struct):
    """The scene at the end of a gesture, for the browser to keep."""

    pieces: Pieces
    step: bool  # Whether it is an undo step, or only looked at differently.
    reframed: bool
    summary: Summary


class Reply(Struct, omit_defaults=True):
    """The first message of an answer. The drawings that changed follow in a second."""

    parts: dict[str, Node | None]
    saved: Saved | None = None
    refusal: str = ""
    unreadable: bool = False  # The scene to restore, which the browser must then keep aside.


class Pictures(Struct, omit_defaults=True):
    """The second message. None stands for a figure that the browser already has."""

    drawings: dict[str, Drawing]
    figures: dict[str, Figure | None] = {}
    draft: bool = False  # Only the board is up to date. The browser asks again if the hand rests.


class Connection:
    """The server's copy of a scene, which lasts only as long as the socket."""

    def __init__(self, lesson: Lesson | None = None) -> None:
        self._look = Look(Screen(), translator(), lesson)
        self._start = example(Recipe())  # The scene as the present gesture began.
        self._reading = Reading.of(self._start)
        self._reframed = False
        self._drafts = 0
        self._pieces: list[str] = []
        self._shown: dict[str, Node] = {}
        self._drawn: dict[str, Drawing] = {}
        self._wishes: dict[str, bool] = {}
        self._charted: dict[str, Figure] = {}

    def answer(self, message: str, crowded: bool = False) -> str:
        """Reply to a request. One that is not of our making raises a msgspec.MsgspecError.

        On a crowded server, most frames within a drag are drafts, which show only the board.
        """
        request = _DECODER.decode(message)
        moving = request.edits and not (request.done or request.screen or request.charts)
        draft = crowded and moving and "board" in self._look.screen.sizes
        self._drafts = (self._drafts + 1) % (MOST_DRAFTS + 1) if draft else 0
        self._wishes = {name: fine for name, fine in request.charts.items() if name in FIGURES}
        screen = request.screen or self._look.screen
        self._look = Look(screen, translator(screen.language), self._look.lesson, bool(moving))
        restore = request.restore
        before = self._reading.scene
        damage = self._restore(restore) if restore else ""
        unseen = self._unseen_since(before) if restore and restore.undoing else ""
        parts, refusal = self._attempt(request.edits)
        changed = {name: changes(node, self._shown.get(name)) for name, node in parts.items()}
        self._shown |= parts
        resend = bool(restore and (damage or not restore.undoing))
        saved = self._save(resend) if request.done else None
        return _ENCODER.encode(
            Reply(changed, saved, damage or refusal or unseen, bool(damage))
        ).decode()

    def draw(self) -> str:
        """The rest of the answer. It comes apart so that the browser can lay out the first part
        while the contours are being worked out."""
        try:
            drawings = frame.drawings(self._reading, self._look, "board" if self._drafts else "")
        except Exception:
            log.exception("A scene could not be drawn.")
            drawings = dict.fromkeys(self._look.screen.sizes, Drawing([], self._look.palette.paper))
        changed = {name: new.changes(self._drawn.get(name)) for name, new in drawings.items()}
        self._drawn |= drawings
        figures = {name: self._figure(name, fine) for name, fine in self._wishes.items()}
        return _ENCODER.encode(Pictures(changed, figures, bool(self._drafts))).decode()

    def _figure(self, name: str, fine: bool) -> Figure | None:
        try:
            figure = FIGURES[name](self._reading, self._look, fine)
        except Exception:
            log.exception("A chart could not be drawn.")
            figure = {"data": [], "layout": {}, "config": CONFIG}
        known, self._charted[name] = self._charted.get(name), figure
        return None if figure == known else figure

    def _restore(self, how: Restore) -> str:
        """Go on from a stored scene, or say why it cannot be read."""
        pieces = self._completed(how.pieces)
        try:
            scene = self._restored(pieces, how)
        except RefusalError as error:
            if not how.undoing:  # What is here may be another slot's, and must not take its place.
                self._restore(Restore([]))
            return error.reason(self._look.say)
        self._reading, self._start, self._pieces = Reading.of(scene, self._reading), scene, pieces
        return ""

    def _unseen_since(self, before: Scene) -> str:
        """Say if undo has changed points or W on the one page that shows neither."""
        scene = self._reading.scene
        same = scene.points == before.points and scene.stamp == before.stamp
        blind = self._look.screen.parts == ("softmax",)
        return self._look.say("note.unseen_undo") if blind and not same else ""

    def _attempt(self, edits: Sequence[Edit]) -> tuple[dict[str, Node], str]:
        """The parts after the edits, and why one of them was not made."""
        try:
            return self._advance(edits)
        except RefusalError as error:
            refusal = error.reason(self._look.say)
        except Exception:
            # The browser would send the same edits again after a broken socket, for ever.
            log.exception("A request could not be answered.")
            refusal = self._look.say("refusal.fault")
        try:
            return frame.parts(self._reading, self._look), refusal
        except Exception:
            # A fault in one page's views must not cost a scene that the other pages can show.
            log.exception("A scene could not be described.")
            return dict.fromkeys(self._look.screen.parts, Box([])), refusal

    def _advance(self, edits: Sequence[Edit]) -> tuple[dict[str, Node], str]:
        """Go on to the next scene, and describe it. Nothing changes unless all of that succeeds.

        Which edits share a request depends on the network, so a refused one spares the others.
        """
        scene = self._reading.scene
        refusals: list[RefusalError] = []
        after = apply(scene, _in_time(edits), self._start, refusals.append)
        reading = Reading.of(after, self._reading, bool(self._drafts))
        parts = {} if self._drafts else frame.parts(reading, self._look)
        self._reading = reading
        if any(edit.reframes for edit in edits):
            self._reframed |= (after.window, after.display.ghost) != (
                scene.window,
                scene.display.ghost,
            )
        return parts, refusals[0].reason(self._look.say) if refusals else ""

    def _completed(self, pieces: Pieces) -> list[str]:
        known = dict(enumerate(self._pieces))
        return [known.get(at, "") if piece is None else piece for at, piece in enumerate(pieces)]

    def _restored(self, pieces: list[str], how: Restore) -> Scene:
        scene = storage.restore(pieces) if pieces else example(Recipe())
        present = self._reading.scene.display
        if not how.undoing:
            return scene
        if how.reframed:
            present = replace(present, window=scene.window, ghost=scene.display.ghost)
        return replace(scene, display=replace(present, selected=None, playing=False))

    def _save(self, resend: bool) -> Saved:
        scene, start = self._reading.scene, self._start
        same_points = bool(self._pieces) and scene.points == start.points
        blocks = self._pieces[1:] if same_points else storage.blocks_of(scene.points)
        pieces, known = (
            [storage.head_of(scene), *blocks],
            {} if resend else dict(enumerate(self._pieces)),
        )
        saved = Saved(
            [None if piece == known.get(at) else piece for at, piece in enumerate(pieces)],
            step=scene.is_step_after(start),
            reframed=self._reframed,
            summary=Summary.of(scene),
        )
        self._start, self._pieces, self._reframed = scene, pieces, False
        return saved


def _in_time(edits: Sequence[Edit]) -> Iterator[Edit]:
    deadline = time.thread_time() + LONGEST_SECONDS
    for edit in edits:
        if time.thread_time() > deadline:
            raise RefusalError("refusal.too_slow")
        yield edit


_DECODER = msgspec.json.Decoder(Request)
_ENCODER = msgspec.json.Encoder(enc_hook=lambda scalar: scalar.item())  # For NumPy's numbers.
