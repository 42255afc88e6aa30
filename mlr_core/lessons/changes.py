"""How a lesson sets a scene up. Classes and points are counted from 1."""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from mlr_core.scene import limits
from mlr_core.scene.display import Overlay, Rows, Weight
from mlr_core.scene.edits import apply, setup
from mlr_core.scene.edits.base import Edit
from mlr_core.scene.edits.looking import Pin
from mlr_core.scene.edits.weights import SetMode, SetPenalty, SetScale
from mlr_core.scene.phi import Degree
from mlr_core.scene.points import Points
from mlr_core.scene.state import Percent, Scene, Size
from mlr_core.scene.window import Array, Coordinate, Pair, Window

Ordinal = Annotated[int, Meta(ge=1)]


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """They are made in this order."""

    pin: bool = False
    size: Size | None = None
    classes: Annotated[int, Meta(ge=limits.MIN_CLASSES, le=limits.MAX_CLASSES)] | None = None
    hold_out: Percent | None = None
    standardise: bool | None = None
    degree: Degree | None = None
    penalty: Annotated[float, Meta(ge=0, le=limits.MAX_PENALTY)] | None = None
    add_points: tuple[tuple[Coordinate, Coordinate, Ordinal], ...] = ()
    move_points: tuple[tuple[Ordinal, Coordinate, Coordinate], ...] = ()
    W: Rows | None = None
    add_to_rows: tuple[Weight, ...] | None = None
    fit: Literal["once", "live"] | None = None
    scale: Annotated[float, Meta(ge=limits.MIN_SCALE, le=limits.MAX_SCALE)] | None = None
    batch: Annotated[int, Meta(ge=1, le=limits.MAX_POINTS)] | None = None
    probe: Pair | None = None
    window: tuple[Pair, Pair] | None = None
    overlays: tuple[Overlay, ...] | None = None

    def applied_to(self, scene: Scene) -> Scene:
        """The changed scene, or a ValueError that says what does not suit it."""
        scene = self._with_weights(self._with_points(apply(scene, self._set_up())))
        if self.batch:
            scene = replace(scene, descent=replace(scene.descent, batch=self.batch))
        scene = replace(scene, probe=self.probe or scene.probe)
        window = Window(*self.window) if self.window else scene.window.including(scene.probe)
        if not window.usable:
            raise ValueError("window must be [[x1 from, x1 to], [x2 from, x2 to]]")
        overlays = scene.display.overlays if self.overlays is None else self.overlays
        return scene.displaying(window=window, overlays=overlays)

    def _set_up(self) -> Iterator[Edit]:
        if self.pin:
            yield Pin(True)
        if self.size:
            yield setup.Redraw(size=self.size)
        if self.classes:
            yield setup.SetClasses(self.classes)
        if self.hold_out is not None:
            yield setup.HoldOut(self.hold_out)
        if self.standardise is not None:
            yield setup.Standardise(self.standardise)
        if self.degree:
            yield setup.UsePolynomial(self.degree)
        if self.penalty is not None:
            yield SetPenalty(text=repr(self.penalty))

    def _with_points(self, scene: Scene) -> Scene:
        points = scene.points
        for x1, x2, label in self.add_points:
            points = points.plus(Points.of([(x1, x2)], counted(label, scene.k, "class")))
        for number, x1, x2 in self.move_points:
            points = points.moved(counted(number, len(points), "point"), (x1, x2))
        if points is scene.points:
            return scene
        return apply(replace(scene, points=points, verdict=None), [])

    def _with_weights(self, scene: Scene) -> Scene:
        if self.W is not None:
            scene = scene.by_hand(as_matrix(self.W, scene))
        if self.add_to_rows is not None:
            if len(self.add_to_rows) != scene.phi.size:
                raise ValueError(f"add_to_rows needs {scene.phi.size} numbers")
            scene = scene.by_hand(scene.W + self.add_to_rows)
        if self.fit:
            scene = apply(scene, [SetMode("fit"), SetMode("fit" if self.fit == "live" else "hand")])
        return apply(scene, [SetScale(text=repr(self.scale))]) if self.scale else scene


def as_matrix(rows: Rows, scene: Scene) -> Array:
    """Rows that could be the scene's W."""
    if len(rows) != scene.k or {len(row) for row in rows} != {scene.phi.size}:
        raise ValueError(f"W needs {scene.k} rows of {scene.phi.size} numbers for this scene")
    return np.array(rows)


def counted(number: int, count: int, what: str) -> int:
    """The index of something counted from 1."""
    if number > count:
        raise ValueError(f"there is no {what} {number}: the scene has {count}")
    return number - 1
