"""Edits of how the scene is looked at."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from mlr_core.scene.display import Ghost, Index, Overlay, Panel, Relief
from mlr_core.scene.edits.base import Drag, Edit, NumberEdit, existing, within
from mlr_core.scene.edits.points import selection
from mlr_core.scene.numerals import significant
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array, Spot, Window

CUT_PARTS = 100  # The slice's line snaps as coarsely as the probe.
SHORTEST_CUT = 0.01  # As a share of the board.


class Pan(Edit, frozen=True):
    """Bring what is under `origin` to `at`, magnified by `zoom`."""

    origin: Spot = (0.5, 0.5)
    at: Spot = (0.5, 0.5)
    zoom: Annotated[float, Meta(ge=0.01, le=100)] = 1.0

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(window=scene.window.moved(self.origin, self.at, self.zoom))


class FitView(Edit, frozen=True):
    """Show all points and the probe; on an empty board, the lecture's window."""

    def apply(self, scene: Scene) -> Scene:
        if not len(scene.points):
            return scene.displaying(window=Window().including(scene.probe))
        return scene.displaying(window=Window.around(np.vstack([scene.points.X, scene.probe])))


class OpenPanel(Edit, frozen=True):
    """Choose what stands under W."""

    panel: Panel

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(panel=self.panel)


class Toggle(Edit, frozen=True):
    """Show or hide something on the board."""

    overlay: Overlay

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(overlays=tuple(sorted({*scene.display.overlays} ^ {self.overlay})))


class Pin(Edit, frozen=True):
    """Keep the present boundaries as ghost lines, or let them go."""

    on: bool

    def apply(self, scene: Scene) -> Scene:
        ghost = Ghost(scene.with_weights(scene.W).rows, scene.phi) if self.on else None
        return scene.displaying(ghost=ghost)


class MoveCut(Drag, frozen=True):
    """Move one end of the slice's line, or all of it."""

    end: Literal[0, 1] | None = None

    def apply(self, scene: Scene) -> Scene:
        window, ends = scene.window, np.array(scene.display.cut)
        if self.end is not None:
            return _with_end(scene, self.end, window.to_spots(window.place(self.at, CUT_PARTS)))
        # Whole steps keep round coordinates round.
        step = np.array([window.step(axis, CUT_PARTS) for axis in (0, 1)]) / window.span
        shift = np.rint(np.subtract(self.at, self.origin) / step) * step
        return _with_cut(scene, ends + np.clip(shift, -ends.min(axis=0), 1 - ends.max(axis=0)))


class SetCut(NumberEdit, frozen=True):
    """Type one coordinate of an end of the slice's line."""

    end: Annotated[int, Meta(ge=0, le=1)]
    axis: Annotated[int, Meta(ge=0, le=1)]

    def apply(self, scene: Scene) -> Scene:
        window, axis = scene.window, self.axis
        where = window.to_plane(scene.display.cut[self.end])
        value = self.number(significant(where[axis], 14), window.step(axis, CUT_PARTS))
        where[axis] = within(value, *(window.x1, window.x2)[axis])
        return _with_end(scene, self.end, window.to_spots(where))


def _with_end(scene: Scene, end: int, spot: Array) -> Scene:
    ends = np.array(scene.display.cut)
    ends[end], other = spot, ends[1 - end]
    if np.abs(spot - other).max() < SHORTEST_CUT:  # A line needs a direction.
        ends[end, 0] = other[0] + np.copysign(SHORTEST_CUT, 0.5 - other[0])
    return _with_cut(scene, ends)


def _with_cut(scene: Scene, ends: Array) -> Scene:
    return scene.displaying(cut=tuple(map(tuple, np.clip(ends, 0, 1).tolist())))


class ShowPoint(NumberEdit, frozen=True):
    """Select a point and bring it into view. A typed number counts from 1, as the table does."""

    index: Index

    def apply(self, scene: Scene) -> Scene:
        count = len(scene.points)
        present = existing(self.index, count) + 1
        scene = scene.displaying(selected=round(within(self.number(present, 1), 1, count)) - 1)
        return scene.displaying(window=scene.window.including(selection(scene)))


class TurnPage(Edit, frozen=True):
    """Show other rows of the table of points, which otherwise follows the selection."""

    row: Index

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(first_row=self.row, selected=None)


class ShowRelief(Edit, frozen=True):
    """Choose what the 3D view shows, and for which class if not for all."""

    relief: Relief
    label: Index | None = None

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(relief=self.relief, only=self.label)


class ChoosePlane(Edit, frozen=True):
    """Choose the weight along one axis of the loss landscape. Choosing the other's swaps them."""

    axis: Annotated[int, Meta(ge=0, le=1)]
    position: Index = 0

    def apply(self, scene: Scene) -> Scene:
        plane = list(plane_of(scene))
        if self.position in plane and self.position != plane[self.axis]:
            plane.reverse()
        plane[self.axis] = self.position
        return scene.displaying(plane=tuple(plane))


def plane_of(scene: Scene) -> tuple[int, int]:
    """The landscape's weights, counted row by row. By default, the first class's first slopes."""
    plane = scene.display.plane
    return plane if plane and plane[0] != plane[1] and max(plane) < scene.W.size else (1, 2)
