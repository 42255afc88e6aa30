import re
import shutil
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from mlr_core.lessons import figures
from mlr_core.lessons.lesson import Control
from mlr_core.lessons.reading import LessonError, read_lesson
from mlr_core.scene.edits import apply
from mlr_core.scene.edits.points import Clear, MoveProbe
from mlr_core.scene.edits.weights import SetScale, SetWeight
from mlr_core.views import frame
from mlr_core.views.lesson.exhibits import EXHIBITS
from mlr_core.views.lesson.prose import prose
from mlr_core.views.look import Look, Place, Screen
from mlr_core.views.reading import Reading
from mlr_ui.lessons import LECTURE
from mlr_ui.words import LANGUAGES, catalogue

SAMPLES = Path(__file__).parent.parent / "samples"
SAMPLE = (SAMPLES / "lesson-1.toml").read_text("utf-8")
LESSON = read_lesson(LECTURE)
STEPS = {step.id: step for step in LESSON.steps}
EXERCISES = [step.id for step in LESSON.steps if step.exercise]


def text_of(node):
    sent = msgspec.json.encode(node, enc_hook=lambda scalar: scalar.item()).decode()
    return " ".join("".join(re.findall(r'"text":"(.*?)"', sent)).replace("\\n", " ").split())


def shown(step, stage=0, edits=(), language="en", lesson=LESSON):
    screen = Screen(("lesson",), language=language, place=Place(step, stage))
    look = Look(screen, lambda key, **given: catalogue(language)[key].format(**given), lesson)
    return text_of(frame.parts(Reading.of(apply(lesson.scenes[step][stage], edits)), look))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_stage_can_be_shown_also_without_points(language):
    for step, scenes in LESSON.scenes.items():
        for stage in range(len(scenes)):
            for edits in ([], [Clear()]):
                assert "{" not in shown(step, stage, edits, language)


def test_every_text_of_the_lecture_is_in_both_languages_and_quotes_figures():
    for step in LESSON.steps:
        texts = [step.title, step.text]
        if step.question:
            texts += [step.question.ask, step.question.answer, *step.question.options]
        if step.exercise:
            texts += [step.exercise.hint, step.exercise.solution]
        for words in texts:
            assert set(words) == set(LANGUAGES), step.id
            english, german = (set(re.findall(r"{\w+}", words[each])) for each in LANGUAGES)
            assert english == german, step.id


def test_the_numbers_are_the_lectures_and_follow_an_edit():
    assert "−8.57%, −25.7% and 134%" in shown("logits", 1)
    assert "−7, −5 and −13, and square gets 88%" in shown("softmax", 1)
    assert "square has 99.75%" in shown("model")
    assert "square has 64%" in shown("model", edits=[SetScale(text="0.1")])


def test_the_right_answer_is_not_always_in_the_same_place():
    questions = [step.question for step in LESSON.steps if step.question]
    assert 0.2 < sum(each.correct == len(each.options) for each in questions) / len(questions) < 0.6


def test_a_step_that_fits_says_when_a_hand_has_taken_over():
    assert "Fit again" in shown("rings", edits=[SetWeight(0, 0, text="1")])


def test_every_figure_and_control_of_the_format_exists(lecture):
    fields = [*figures.OF_THE_SCENE, *(f"{name}2" for name in figures.OF_A_CLASS)]
    text = " ".join(f"{{{field}}}" for field in fields)
    said = text_of(prose(text, Reading.of(lecture), Look(Screen(), catalogue("en").get)))
    assert said.startswith("3 3 21 (14, 6) (1, 14, 6) square 6 403 : 1 1.95 21 ")
    assert said.endswith("square (9, 3, −7) (0, 1, 0) 9 0.9975 99.75% −25.7%")
    assert set(EXHIBITS) == set(get_args(Control))


@pytest.mark.parametrize("step", EXERCISES)
def test_an_exercise_starts_unsolved_and_its_solution_passes(step):
    start, _, solution = LESSON.scenes[step]
    assert STEPS[step].exercise.goal.unmet(start, start)
    assert not STEPS[step].exercise.goal.unmet(solution, start)


@pytest.mark.parametrize(
    ("step", "edits", "solved"),
    [
        ("one-number", [SetWeight(2, 1, text="0")], True),
        ("one-number", [SetWeight(2, 1, text="0"), SetWeight(0, 0, text="-30")], False),
        ("one-number", [SetWeight(2, 0, text="73")], False),  # A tie.
        ("one-number", [SetWeight(2, 0, text="18"), MoveProbe((0.1, 0.5))], False),
        ("nine-numbers", [SetScale(text="2")], False),
        ("vanish", [SetWeight(0, 0, text="-200")], True),
        ("by-hand", [Clear()], False),
        ("meeting", [SetWeight(1, 0, text="-9"), SetWeight(2, 0, text="38")], False),
    ],
)
def test_other_solutions_pass_and_near_misses_do_not(step, edits, solved):
    assert ("✓ Solved" in shown(step, edits=edits)) == solved


def test_the_documented_lesson_of_version_1_opens_and_can_name_a_scene_file(tmp_path):
    assert SAMPLE in (SAMPLES.parent.parent / "docs/lessons.md").read_text("utf-8")
    lesson = read_lesson(SAMPLES / "lesson-1.toml")
    assert "These are 342 penguins" in shown("look", language="de", lesson=lesson)
    assert "the odds are now 20.1 : 1" in shown("predict", 1, lesson=lesson)
    shutil.copy(SAMPLES / "scene-1.json", tmp_path / "mine.json")
    own = SAMPLE.replace('scene = "penguins"', 'scene = "mine.json"')
    (tmp_path / "own.toml").write_text(own, "utf-8-sig")
    assert read_lesson(tmp_path / "own.toml").scenes["look"][0].recipe.name != "penguins"


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        ("version = 1", "version = 2", "version = 1"),
        ('title = "Your turn"', "title = Your turn", "line 27"),
        ("correct = 2", "correct = 3", r"step 2 \(predict\), from line 12, question: correct"),
        ("scale = 0.5", "scal = 0.5", r"step 2 .*unknown field `scal` - at `question.set`"),
        ("{name1}", "{name4}", r"step 3 .*text: {name4} is not a known figure"),
        ('scene = "penguins"', 'scene = "gone.json"', r"step 1 .*scene: .*gone.json"),
        ('["softmax", "scale"]', '["softmax", "scales"]', r"step 2 .*show\[1\]"),
        ("[-22, 1, 3], ", "", r"step 3 .*exercise: W needs 3 rows of 3"),
        ("[-22, 1, 3]", "[-28, 1, 3]", "does not meet the goal: winner"),
        ("'h(x) = g(W \\textcolor{magenta}{\\varphi(x)})'", '"\\frac{a}{b}"', "single quotes"),
        ("winner = 1", "winner = 2", "met before"),
        ('id = "try"', 'id = "look"', "step 3 .*same id"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, right, wrong, place):
    (tmp_path / "own.toml").write_text(SAMPLE.replace(right, wrong), "utf-8")
    with pytest.raises(LessonError, match=f"own.toml.*{place}"):
        read_lesson(tmp_path / "own.toml")
