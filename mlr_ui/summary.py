"""The little that Streamlit's widgets need to know of a scene."""

from typing import Self

from msgspec import Struct

from mlr_core.scene.phi import Phi
from mlr_core.scene.state import CLASS_NAMES, Name, Percent, Recipe, Scene


class Summary(Struct, frozen=True):
    """Nothing here changes during a drag, so dragging never reruns a page."""

    recipe: Recipe = Recipe()
    phi: Phi = Phi()
    classes: tuple[Name, ...] = CLASS_NAMES[:3]
    held_percent: Percent = 0

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Summarise a scene."""
        return cls(scene.recipe, scene.phi, scene.classes, scene.held_percent)
