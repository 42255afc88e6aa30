"""Edits of the points and the probe."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from mlr_core.scene.edits.base import Count, Edit, NumberEdit, existing
from mlr_core.scene.limits import MAX_COORDINATE, RefusalError
from mlr_core.scene.numerals import add_steps
from mlr_core.scene.points import Mask, Points
from mlr_core.scene.state import Scene
from mlr_core.scene.window import ASPECT, Pair, Spot

Radius = Annotated[float, Meta(gt=0, le=1)]  # As a share of the board's width.
PROBE_PARTS = 100  # The probe snaps coarsely, which keeps its calculation short.


class AddPoint(Edit, frozen=True):
    """Place a point under the pointer, or else where the probe is."""

    label: int
    at: Spot | None = None

    def apply(self, scene: Scene) -> Scene:
        where = scene.window.place(self.at) if self.at else scene.probe
        point = Points.of([where], existing(self.label, scene.k))
        selected = len(scene.points) if self.at else None
        return replace(scene, points=scene.points.plus(point)).displaying(selected=selected)


class Spray(Edit, frozen=True):
    """Scatter a few points around the pointer."""

    label: int
    at: Spot
    radius: Radius
    count: Annotated[int, Meta(ge=1, le=50)]
    seed: Annotated[int, Meta(ge=0)]

    def apply(self, scene: Scene) -> Scene:
        random = np.random.default_rng(self.seed)
        spots = self.at + random.normal(0, self.radius / 2, (self.count, 2)) * (1, ASPECT)
        X = [scene.window.place(spot) for spot in spots if np.all(np.abs(spot - 0.5) <= 0.5)]
        held = random.uniform(0, 100, len(X)) < scene.held_percent
        more = Points.of(X, existing(self.label, scene.k), held)
        return replace(scene, points=scene.points.plus(more))


class Erase(Edit, frozen=True):
    """Rub out the visible points along a stroke."""

    origin: Spot
    at: Spot
    radius: Radius

    def apply(self, scene: Scene) -> Scene:
        spots = scene.window.to_spots(scene.points.X)
        stroke = np.subtract(self.at, self.origin) / (1, ASPECT)
        offsets = (spots - self.origin) / (1, ASPECT)
        along = np.clip(offsets @ stroke / max(stroke @ stroke, 1e-12), 0, 1)
        distance = np.linalg.norm(offsets - along[:, None] * stroke, axis=1)
        visible = np.all(np.abs(spots - 0.5) <= 0.5, axis=1)
        return keeping(scene, ~(visible & (distance <= self.radius)))


class EraseSelected(Edit, frozen=True):
    """Remove the selected point."""

    def apply(self, scene: Scene) -> Scene:
        return keeping(scene, np.arange(len(scene.points)) != scene.display.selected)


class Clear(Edit, frozen=True):
    """Remove all points."""

    def apply(self, scene: Scene) -> Scene:
        return keeping(scene, np.zeros(len(scene.points), dtype=np.bool_))


class MovePoint(Edit, frozen=True):
    """Select a point, and bring it to the pointer if any. By default it is the selected one."""

    index: int | None = None
    at: Spot | None = None

    def apply(self, scene: Scene) -> Scene:
        index = scene.display.selected if self.index is None else self.index
        if index is None:
            return scene
        scene = scene.displaying(selected=existing(index, len(scene.points)))
        return _put(scene, scene.window.place(self.at)) if self.at else scene


class MoveProbe(Edit, frozen=True):
    """Select the probe, and bring it to the pointer if there is one."""

    at: Spot | None = None

    def apply(self, scene: Scene) -> Scene:
        scene = scene.displaying(selected=None)
        return _put(scene, scene.window.place(self.at, PROBE_PARTS)) if self.at else scene


class Relabel(Edit, frozen=True):
    """Give the selected point another class."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        if scene.display.selected is None:
            return scene
        label = existing(self.label, scene.k)
        return replace(scene, points=scene.points.relabelled(scene.display.selected, label))


class SelectNext(Edit, frozen=True):
    """Walk the selection through the probe and the points."""

    by: Literal[-1, 1]

    def apply(self, scene: Scene) -> Scene:
        count, selected = len(scene.points), scene.display.selected
        index = ((count if selected is None else selected) + self.by) % (count + 1)
        return _reveal(scene.displaying(selected=None if index == count else index))


class Nudge(Edit, frozen=True):
    """Move the selection by steps of an arrow key."""

    by: tuple[Count, Count]

    def apply(self, scene: Scene) -> Scene:
        x1, x2 = (
            add_steps(value, self.by[axis], scene.window.step(axis, PROBE_PARTS))
            for axis, value in enumerate(selection(scene))
        )
        return _reveal(_put(scene, (x1, x2)))


class SetCoordinate(NumberEdit, frozen=True):
    """Type one coordinate of the selection."""

    reframes = True
    axis: Annotated[int, Meta(ge=0, le=1)]

    def apply(self, scene: Scene) -> Scene:
        where = list(selection(scene))
        where[self.axis] = self.number(where[self.axis], scene.window.step(self.axis, PROBE_PARTS))
        return _reveal(_put(scene, (where[0], where[1])))


def selection(scene: Scene) -> Pair:
    """Where the selected point is, or else the probe."""
    if scene.display.selected is None:
        return scene.probe
    x1, x2 = scene.points.X[scene.display.selected].tolist()
    return x1, x2


def keeping(scene: Scene, keep: Mask) -> Scene:
    """The scene with only some of its points."""
    if keep.all():
        return scene
    return replace(scene, points=scene.points.only(keep)).displaying(selected=None)


def _put(scene: Scene, where: Pair) -> Scene:
    if max(map(abs, where)) > MAX_COORDINATE:
        raise RefusalError("refusal.huge_coordinate", limit=MAX_COORDINATE)
    if scene.display.selected is None:
        return replace(scene, probe=where)
    return replace(scene, points=scene.points.moved(scene.display.selected, where))


def _reveal(scene: Scene) -> Scene:
    return scene.displaying(window=scene.window.including(selection(scene)))
