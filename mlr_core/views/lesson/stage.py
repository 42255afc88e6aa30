"""One step: its heading, the board over the question, and the text over its exhibits."""

from msgspec.structs import replace

from mlr_core.lessons.lesson import Board, Exercise, Lesson, Question, Step, wording
from mlr_core.scene.edits.weights import SetMode
from mlr_core.views import board, controls, spoken
from mlr_core.views.lesson.exhibits import EXHIBITS
from mlr_core.views.lesson.prose import prose
from mlr_core.views.look import Look, Place
from mlr_core.views.nodes import Box, Button, Choice, Command, Formula, Node, Solved, Text
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Size

BOARDS: dict[Board, str] = {
    "points": "points",
    "probe": "points-and-probe",
    "model": "regions",
    "regions": "board",
}


def stage(reading: Reading, look: Look) -> Box:
    """The step that the browser is at."""
    lesson, place = look.lesson, look.screen.place
    if lesson is None or place is None or place.step not in lesson.scenes:
        return Box([])
    place = replace(place, stage=min(place.stage, len(lesson.scenes[place.step]) - 1))
    step = next(step for step in lesson.steps if step.id == place.step)
    kind, show = step.board, step.show
    task: list[Node] = []
    if question := step.question:
        task = _question(question, place, reading, look)
        if place.stage:
            kind, show = question.board or kind, show if question.show is None else question.show
    elif step.exercise:
        task = _exercise(step.exercise, lesson, place, reading, look)
    left = [
        board.place(reading, look, BOARDS[kind]),
        Box(task, style="task", testid="task"),
        spoken.board(reading, look) if kind in ("model", "regions") else _counted(reading, look),
    ]
    exhibits = [EXHIBITS[name](reading, look) for name in show]
    if lesson.scenes[step.id][place.stage].mode == "fit" and reading.scene.mode == "hand":
        again = controls.button("lesson.refit", SetMode("fit"), look)
        exhibits.append(Box([Text(look.say("lesson.by_hand")), again], style="bar"))
    right = [*_explanation(step, reading, look), *exhibits]
    columns = Box([Box(right, style="telling"), Box(left, style="showing")], style="columns")
    return Box([_heading(lesson, step, place, look), columns], style="lesson")


def _counted(reading: Reading, look: Look) -> Box:
    """A description that gives no region away."""
    scene = reading.scene
    counts = spoken.by_class(scene, scene.points.counts[: scene.k], look)
    return spoken.unseen(look.say("lesson.points", count=counts), "")


def _button(key: str, command: Command, look: Look, disabled: bool = False) -> Button:
    text, tip = look.say(f"lesson.{key}"), look.say(f"lesson.{key}_tip")
    return Button([Text(text)], command=command, tip=tip, disabled=disabled, style=key)


def _heading(lesson: Lesson, step: Step, place: Place, look: Look) -> Box:
    at, language = lesson.steps.index(step), look.screen.language
    titles = [
        f"{number}. {'✓ ' if each.id in place.solved else ''}{wording(each.title, language)}"
        for number, each in enumerate(lesson.steps, 1)
    ]
    asking = bool(step.question) and not place.stage
    first = at == 0 and not (step.question and place.stage)
    last = at + 1 == len(lesson.steps) and not asking
    way = [
        _button("previous", "previous", look, first),
        _button("reveal" if asking else "next", "next", look, last),
    ]
    extras = [
        _button("reset", "reset", look),
        _button("playground", "playground", look),
        _button("leave" if place.presenting else "present", "present", look),
    ]
    chooser = Choice(titles, at, command="step", label=look.say("lesson.steps"), testid="title")
    return Box([chooser, Box(extras, style="group"), Box(way, style="group")], style="bar heading")


def _explanation(step: Step, reading: Reading, look: Look) -> list[Node]:
    language, palette = look.screen.language, look.palette
    nodes: list[Node] = [prose(step.text, reading, look)]
    if step.formula:
        colours = dict(zip(("red", "green", "blue"), palette.classes, strict=False))
        nodes.append(Formula(f"{language}-{step.id}", colours | {"magenta": palette.probe}))
    if step.code:
        nodes.append(Text(wording(step.code, language).strip(), style="code"))
    return nodes


def _question(question: Question, place: Place, reading: Reading, look: Look) -> list[Node]:
    options = [prose(option, reading, look) for option in question.options]
    if not place.stage:
        buttons = [
            Button([option], command="pick", argument=at) for at, option in enumerate(options)
        ]
        return [prose(question.ask, reading, look, "strong"), Box(buttons, style="group options")]
    right = place.pick == question.correct - 1
    key = "answer" if place.pick is None else "right" if right else "wrong"
    verdict = [Text(look.say(f"lesson.{key}") + " "), options[question.correct - 1]]
    asked = [prose(question.ask, reading, look), Box(verdict, style="verdict", role="status")]
    return [Box(asked, style="asked"), prose(question.answer, reading, look)]


def _exercise(
    exercise: Exercise, lesson: Lesson, place: Place, reading: Reading, look: Look
) -> list[Node]:
    unmet = exercise.goal.unmet(reading.scene, lesson.scenes[place.step][0])
    if place.stage == 2:
        status: list[Node] = [Text(look.say("lesson.shown"))]
    elif unmet:
        name, value = next(iter(unmet.items()))
        status = [Text(look.say(f"goal.{name}", value=value))]
    else:
        status = [Text(look.say("lesson.solved"), style="success"), Solved(place.step)]
    helps = [
        replace(
            _button(key, "stage", look),
            argument=0 if place.stage == at else at,
            pressed=place.stage == at,
        )
        for at, key in enumerate(("hint", "solution"), 1)
    ]
    verdict = Box(status, style="verdict", role="status", testid="verdict")
    help_text = ("", exercise.hint, exercise.solution)[place.stage]
    return [Box([verdict, Box(helps, style="group")], style="bar"), prose(help_text, reading, look)]


def draw_points(reading: Reading, look: Look, size: Size, probe: bool = False) -> Drawing:
    """The board before the model has been introduced."""
    plot = board.plot_in(size, look.em)
    lines = board.asked_for(board.GUIDES, reading, plot, look)
    return board.with_points(reading, look, plot, lines, judged=False, probe=probe)
