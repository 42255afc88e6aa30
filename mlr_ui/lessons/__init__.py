"""The lesson that this server offers: the lecture, or the one named with --lesson."""

import os
from functools import cache
from pathlib import Path
from zlib import crc32

from mlr_core.lessons.lesson import Lesson
from mlr_core.lessons.reading import read_lesson
from mlr_core.scene import storage

VARIABLE = "SOFTMAX_LAB_LESSON"
LECTURE = Path(__file__).parent / "lecture.toml"


@cache
def offered() -> Lesson:
    """The lesson, which is read once."""
    return read_lesson(Path(os.environ.get(VARIABLE, LECTURE)))


@cache
def outline() -> dict[str, object]:
    """What the browser needs to walk through the lesson by itself; see static/lesson.js."""
    lesson, steps = offered(), []
    for step in lesson.steps:
        scenes, slots = lesson.scenes[step.id], []
        for scene in scenes:
            # A stage that sets nothing shares the first one's slot. An edited lesson gets new ones.
            pieces, later = storage.pieces_of(scene), "" if scene is scenes[0] else " later"
            name = f"{lesson.id} {step.id}{later} {crc32(''.join(pieces).encode())}"
            slots.append({"name": name, "pieces": pieces})
        steps.append({"id": step.id, "asks": bool(step.question), "slots": slots})
    return {"id": lesson.id, "steps": steps}
