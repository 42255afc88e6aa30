"""Edits of how the scene is looked at."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from mlr_core.scene.edits.base import Edit
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Spot, Window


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
