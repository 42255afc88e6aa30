"""What a lesson file says; see docs/lessons.md."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from mlr_core.lessons.changes import Changes, Ordinal
from mlr_core.lessons.goals import Goal
from mlr_core.scene.state import Scene

VERSION = 1
Identifier = Annotated[str, Meta(pattern="^[a-z0-9-]{1,40}$")]
Language = Literal["en", "de"]
Board = Literal["points", "probe", "model", "regions"]
Control = Literal[
    "tools", "classes", "one_hot", "weights", "logits", "softmax", "worked", "fraction", "scale",
    "rules", "odds", "overflow", "surfaces", "slice", "rows", "score", "losses", "fit", "penalty",
    "degree", "families", "descent",
]  # fmt: skip
# One text for all, or one for each language.
Words = str | Annotated[dict[Language, str], Meta(min_length=1)]


def wording(words: Words, language: Language) -> str:
    """The text in a language, or in the only one that it has."""
    return words if isinstance(words, str) else words.get(language, next(iter(words.values())))


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """A prediction, and what is revealed after it."""

    ask: Words
    options: Annotated[tuple[Words, ...], Meta(min_length=2, max_length=4)]
    correct: Ordinal
    answer: Words
    set: Changes = Changes()
    board: Board | None = None
    show: tuple[Control, ...] | None = None


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    """A goal, help towards it, and changes that reach it."""

    goal: Goal
    hint: Words
    solution: Words
    set: Changes


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """One idea."""

    id: Identifier
    title: Words
    text: Words
    formula: Words = ""
    code: Words = ""
    scene: str = "lecture"
    set: Changes = Changes()
    board: Board = "regions"
    show: tuple[Control, ...] = ()
    question: Question | None = None
    exercise: Exercise | None = None


@dataclass(frozen=True, eq=False)
class Lesson:
    """Steps, and for each the scene that every stage of it begins with."""

    id: str
    steps: tuple[Step, ...]
    scenes: dict[str, tuple[Scene, ...]]
