"""Read a lesson file, and say where a mistake in it is."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from mlr_core.lessons import figures
from mlr_core.lessons.changes import Changes
from mlr_core.lessons.lesson import VERSION, Identifier, Lesson, Step, Words
from mlr_core.scene.document import read_file
from mlr_core.scene.edits import apply
from mlr_core.scene.examples import NAMES, PREPARED, example, first_recipe
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene


class LessonError(Exception):
    """A mistake, and its place. Its cause may be a RefusalError, whose words are still to come."""


class _File(Struct, forbid_unknown_fields=True):
    version: int
    id: Identifier
    step: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=200)]


def read_lesson(path: Path) -> Lesson:
    """The lesson with all its scenes worked out, so that none can fail in front of a class."""
    with _at(str(path)):
        text = path.read_text("utf-8-sig")
        content = tomllib.loads(text)
        if content.get("version") != VERSION:
            raise ValueError(f"this release reads lessons that begin with `version = {VERSION}`")
        file = msgspec.convert(content, _File)
    lines = [
        n for n, line in enumerate(text.splitlines(), 1) if re.match(r"\s*\[\[\s*step\s*]]", line)
    ]
    steps, scenes = [], dict[str, tuple[Scene, ...]]()
    for at, table in enumerate(file.step):
        line = f", from line {lines[at]}" if at < len(lines) else ""
        with _at(f"{path}, step {at + 1} ({table.get('id', 'without an id')}){line}"):
            step = msgspec.convert(table, Step)
            if step.id in scenes:
                raise ValueError("an earlier step has the same id")
            scenes[step.id] = _scenes(step, path.parent)
            steps.append(step)
    return Lesson(file.id, tuple(steps), scenes)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except LessonError as error:
        raise LessonError(f"{place}, {error}") from error.__cause__
    except RefusalError as error:
        raise LessonError(f"{place}:") from error
    except OSError as error:
        raise LessonError(f"{place}: {error.strerror}: {error.filename}") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise LessonError(f"{place}: {error}".replace("`$.", "`")) from None


def _scenes(step: Step, folder: Path) -> tuple[Scene, ...]:
    """The scene at the start; then after the question, or at the hint and the solution."""
    if step.question and step.exercise:
        raise ValueError("a step has a question or an exercise, not both")
    if re.search(r"\\[bfrt]", json.dumps(step.formula).replace(r"\\", "").replace(r"\n", "")):
        raise ValueError("put the formula in single quotes, or TOML takes its backslashes away")
    with _at("scene"):
        start = _scene(step.scene, folder)
    with _at("set"):
        start = step.set.applied_to(start)
    with _at("text"):
        _check(start, step.text)
    if question := step.question:
        with _at("question"):
            after = start if question.set == Changes() else question.set.applied_to(start)
            if question.correct > len(question.options):
                raise ValueError(f"correct must be from 1 to {len(question.options)}")
            _check(start, question.ask, *question.options)
            _check(after, step.text, question.answer)
        return start, after
    if exercise := step.exercise:
        with _at("exercise"):
            solved = exercise.set.applied_to(start)
            _check(start, exercise.hint, exercise.solution)
            if not exercise.goal.unmet(start, start):
                raise ValueError("the goal is met before anything has been done")
            if unmet := exercise.goal.unmet(solved, start):
                raise ValueError(f"its `set` does not meet the goal: {', '.join(unmet)}")
        return start, start, solved
    return (start,)


def _scene(name: str, folder: Path) -> Scene:
    if name.lower().endswith(".json"):
        return apply(read_file((folder / name).read_bytes()), [])
    if name not in (*NAMES, *PREPARED):
        raise ValueError(f"`{name}` is neither a .json file nor one of {', '.join(NAMES)}")
    return apply(example(first_recipe(name)), [])


def _check(scene: Scene, *texts: Words) -> None:
    for words in texts:
        for text in [words] if isinstance(words, str) else words.values():
            figures.check(text, scene.k)
