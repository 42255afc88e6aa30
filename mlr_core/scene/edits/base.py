"""What all edits have in common."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import add_steps, read_number
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Spot

Count = Annotated[float, Meta(ge=-1e5, le=1e5)]


class Edit(Struct, frozen=True, tag=True, tag_field="type", kw_only=True, omit_defaults=True):
    """One small change. In JSON, "type" holds the name of its class."""

    # Whether it brings a window of its own, which undo must then take back too.
    reframes: ClassVar[bool] = False

    @property
    def from_start(self) -> bool:
        """Whether it applies to the scene as the gesture began, and not to the latest.

        Then the result of a drag does not depend on how many of the pointer's positions arrived.
        """
        return False

    def apply(self, scene: Scene) -> Scene:
        """The scene after the edit."""
        raise NotImplementedError


class NumberEdit(Edit, frozen=True, kw_only=True):
    """An edit from a number field: typed text, or presses of an arrow key."""

    text: Annotated[str, Meta(max_length=200)] | None = None
    steps: Count = 0

    def number(self, present: float, step: float) -> float:
        """The field's new value."""
        if self.text is not None:
            return read_number(self.text)
        return add_steps(present, self.steps, step)


class Drag(Edit, frozen=True, kw_only=True):
    """A handle that was taken at `origin` and is now `at` another spot."""

    origin: Spot = (0.5, 0.5)
    at: Spot = (0.5, 0.5)

    @property
    def from_start(self) -> bool:
        return True


class Cancel(Drag, frozen=True):
    """Take back the gesture that is under way."""

    def apply(self, scene: Scene) -> Scene:
        return scene


def existing(index: int, count: int) -> int:
    """An index that still points at something: an edit can be overtaken by an undo."""
    if not 0 <= index < count:
        raise RefusalError("refusal.gone")
    return index


def within(value: float, low: float, high: float) -> float:
    """A typed number that lies in its range."""
    if not low <= value <= high:
        raise RefusalError("refusal.range", low=low, high=high)
    return value
