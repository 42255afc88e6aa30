"""A scene for points that were read, whatever their units."""

import numpy as np
from msgspec.structs import replace

from mlr_core.scene.abridging import abridged_classes
from mlr_core.scene.display import Display
from mlr_core.scene.limits import MAX_CLASSES, MAX_NAME, MIN_CLASSES
from mlr_core.scene.outliers import bulk
from mlr_core.scene.phi import Phi
from mlr_core.scene.points import Points
from mlr_core.scene.state import CLASS_NAMES, Name, Recipe, Scene
from mlr_core.scene.window import Window
from mlr_core.tables.names import SHAPE_NAMES, distinct
from mlr_core.tables.reading import LabelledPoints
from mlr_core.tables.refusals import TableError

UNNAMED_AXES = ("x1", "x2")


def scene_of(read: LabelledPoints, display: Display | None = None) -> Scene:
    """A fitted scene that shows all but far outliers. What `display` has open stays open."""
    if not 1 <= len(read.class_names) <= MAX_CLASSES:
        raise TableError("reader.class_count", limit=MAX_CLASSES, count=len(read.class_names))
    window, before = Window.around(bulk(read.X)), display or Display()
    scene = Scene(
        Points.of(read.X, read.y, read.held),
        phi=Phi().suited_to(read.X[~read.held], window),
        held_percent=min(50, 5 * round(20 * float(read.held.mean()))),  # In the slider's steps.
        probe=window.place((0.5, 0.5), parts=100),
        classes=_classes(read.class_names),
        axes=_axes(*read.axis_names),
        recipe=Recipe(name="own"),
        display=Display(window, panel=before.panel, overlays=before.overlays),
    )
    return replace(scene.with_weights(np.zeros((scene.k, scene.phi.size))).fitted(), mode="fit")


def with_points(scene: Scene, points: Points) -> Scene:
    """The scene with other points, and a window that shows those that are new."""
    new, window = points.without(scene.points).X, scene.window
    if window.count_outside(new):
        window = Window.around(np.vstack([bulk(points.X), new]))
    return replace(scene, points=points, verdict=None).displaying(window=window, selected=None)


def _classes(names: list[str]) -> tuple[Name, ...]:
    """The app's own names follow the language again. A single class gets an empty rival."""
    classes: list[Name] = [
        CLASS_NAMES[at] if any(name == own[at] for own in SHAPE_NAMES) else name
        for at, name in enumerate(distinct(abridged_classes(names, MAX_NAME)))
    ]
    return (*classes, *CLASS_NAMES[len(classes) : MIN_CLASSES])


def _axes(first: str, second: str) -> tuple[Name, Name] | None:
    titles = first or UNNAMED_AXES[0], second or UNNAMED_AXES[1]
    if titles == UNNAMED_AXES:
        return None
    first, second = distinct(titles)
    return first, second
