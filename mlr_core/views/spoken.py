"""What screen readers get in place of a board."""

from collections.abc import Iterable

from mlr_core.scene.state import Scene
from mlr_core.views.look import Look
from mlr_core.views.nodes import Announcement, Box, Text
from mlr_core.views.notation import number, probability
from mlr_core.views.reading import Reading


def board(reading: Reading, look: Look) -> Box:
    """For screen readers: the board in words, and the probe's result whenever it has changed."""
    scene, say = reading.scene, look.say
    results = by_class(scene, map(probability, reading.probe_log_p.tolist()), look)
    x1, x2 = (number(x, 12) for x in scene.probe)
    result = say("spoken.probe", x1=x1, x2=x2, results=results)
    return unseen(described(reading, look), result)


def described(reading: Reading, look: Look) -> str:
    """The board in words: each class's points, and where it wins."""
    scene, say = reading.scene, look.say
    sentences = []
    for i, name in enumerate(scene.classes):
        heart = reading.landscape.hearts[i]
        where = (
            "none" if heart is None else "".join(str(min(int(3 * at), 2)) for at in heart.tolist())
        )
        count, region = scene.points.counts[i], say(f"spoken.region_{where}")
        sentences.append(say("spoken.class", name=look.name(name), count=count, region=region))
    return " ".join(sentences)


def unseen(description: str, result: str) -> Box:
    """A board's description, and a result that screen readers announce."""
    nodes = [Text(description, testid="description"), Announcement(result, testid="result")]
    return Box(nodes, style="unseen")


def by_class(scene: Scene, values: Iterable[object], look: Look) -> str:
    """One value a class, each after its class's name."""
    pairs = zip(scene.classes, values, strict=True)
    return ", ".join(f"{look.name(name)} {value}" for name, value in pairs)
