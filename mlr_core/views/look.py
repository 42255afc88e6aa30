"""What a view needs to know besides the scene: the screen, the theme and the language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from mlr_core.lessons.lesson import Language, Lesson
from mlr_core.scene.abridging import abridged_classes
from mlr_core.scene.state import Name, Word
from mlr_core.views.palette import DARK, LIGHT, Palette

Pixels = Annotated[int, Meta(ge=0, le=4000)]
Key = Annotated[str, Meta(max_length=40)]
Say = Callable[..., str]  # From a message key and its arguments to words.
SHORT_NAME = 14  # Characters.
NO_ROW = -1  # Of a cell that belongs to a column of W, but to no class.


class Place(Struct, frozen=True):
    """Where a visitor is in the lesson."""

    step: Key
    stage: Annotated[int, Meta(ge=0, le=2)] = 0  # Past the question, or at the hint or solution.
    pick: int | None = None  # The answer that was predicted.
    presenting: bool = False
    solved: Annotated[tuple[Key, ...], Meta(max_length=500)] = ()


class Screen(Struct, frozen=True):
    """What the browser reports about itself."""

    parts: Annotated[tuple[Key, ...], Meta(max_length=12)] = ()
    sizes: Annotated[dict[Key, tuple[Pixels, Pixels]], Meta(max_length=24)] = {}
    em: Annotated[float, Meta(ge=8, le=64)] = 14
    density: Annotated[float, Meta(ge=1, le=2)] = 1  # Of the screen's pixels, as far as it pays.
    dark: bool = False
    webgl: bool = True
    language: Language = "en"
    place: Place | None = None
    touched: tuple[int, int] | None = None  # The cell of W under the pointer or in focus.


@dataclass(frozen=True)
class Look:
    """A screen, a language, and the lesson that the server offers."""

    screen: Screen
    say: Say
    lesson: Lesson | None = None
    moving: bool = False  # Within a gesture, so that another frame is sure to follow.

    @property
    def palette(self) -> Palette:
        """The theme's colours."""
        return DARK if self.screen.dark else LIGHT

    @property
    def em(self) -> float:
        """The size of ordinary text, in pixels. Pictures scale their details by it."""
        return self.screen.em

    @property
    def touched_row(self) -> int | None:
        """The class whose weight is being touched."""
        touched = self.screen.touched
        return touched[0] if touched and touched[0] != NO_ROW else None

    def name(self, name: Name) -> str:
        """The name of a class or an axis."""
        return self.say(name.key) if isinstance(name, Word) else name

    def short_names(self, classes: Sequence[Name]) -> list[str]:
        """The classes' names where there is little room."""
        return abridged_classes([self.name(name) for name in classes], SHORT_NAME)
