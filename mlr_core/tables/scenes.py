"""A scene for points that were read, whatever their units."""

import numpy as np
from msgspec.structs import replace

from mlr_core.scene.limits import MAX_CLASSES, MIN_CLASSES
from mlr_core.scene.phi import Phi
from mlr_core.scene.points import Points
from mlr_core.scene.state import CLASS_NAMES, Display, Name, Recipe, Scene
from mlr_core.scene.window import Window
from mlr_core.tables.names import SHAPE_NAMES, distinct
from mlr_core.tables.reading import LabelledPoints
from mlr_core.tables.refusals import TableError

UNNAMED_AXES = ("x1", "x2")


def scene_of(read: LabelledPoints, display: Display | None = None) -> Scene:
    """A fitted scene that shows all the points. Of `display`, all but the window is kept."""
    if not 1 <= len(read.class_names) <= MAX_CLASSES:
        raise TableError("table.class_count", limit=MAX_CLASSES, count=len(read.class_names))
    window = Window.around(read.X)
    scene = Scene(
        Points.of(read.X, read.y),
        phi=Phi().suited_to(read.X, window),
        probe=window.place((0.5, 0.5), parts=100),
        classes=_classes(read.class_names),
        axes=_axes(*read.axis_names),
        recipe=Recipe(name="own"),
        display=replace(display or Display(), window=window, selected=None),
    )
    return replace(scene.with_weights(np.zeros((scene.k, scene.phi.size))).fitted(), mode="fit")


def _classes(names: list[str]) -> tuple[Name, ...]:
    """The app's own names follow the language again. A single class gets an empty rival."""
    classes: list[Name] = [
        CLASS_NAMES[at] if any(name == own[at] for own in SHAPE_NAMES) else name
        for at, name in enumerate(distinct(names))
    ]
    return (*classes, *CLASS_NAMES[len(classes) : MIN_CLASSES])


def _axes(first: str, second: str) -> tuple[Name, Name] | None:
    titles = first or UNNAMED_AXES[0], second or UNNAMED_AXES[1]
    if titles == UNNAMED_AXES:
        return None
    first, second = distinct(titles)
    return first, second
