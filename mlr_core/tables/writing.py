"""A scene's points as CSV that opens in a spreadsheet, and that `read_points` reads back."""

import csv
import io
from collections.abc import Callable, Iterable

from mlr_core import predict_proba
from mlr_core.scene.state import CLASS_NAMES, Name, Scene, Word
from mlr_core.scene.window import Array
from mlr_core.scene.winners import sole_winners
from mlr_core.tables.names import distinct, guarded, probability_title, tidy
from mlr_core.tables.scenes import UNNAMED_AXES


def write_points(scene: Scene, say: Callable[..., str]) -> bytes:
    """One row a point: its coordinates, class, whether it is held out, and the model's view.

    Excel expects the separator and decimal mark of its user's language, so those follow `say`.
    It reads UTF-8 only after a byte order mark.
    """
    decimal, separator = (",", ";") if say("csv.decimal_mark") == "," else (".", ",")
    names = class_names(scene, say)
    titles = [
        *axis_names(scene, say),
        say("csv.class"),
        say("csv.held"),
        say("csv.predicted"),
        *(probability_title(label, name) for label, name in enumerate(names)),
    ]
    X, cells = scene.points.X, [guarded(name) for name in names]
    P = predict_proba(scene.W, X, scene.phi.features)
    columns = [
        *(_exact(values, decimal) for values in X.T),
        [cells[label] for label in scene.points.y.tolist()],
        ["1" if held else "0" for held in scene.points.held.tolist()],
        ["" if winner < 0 else cells[winner] for winner in sole_winners(P).tolist()],
        *([f"{p:.8g}".replace(".", decimal) for p in _normal(values)] for values in P.T),
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(guarded, titles))
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue().encode("utf-8-sig")


def class_names(scene: Scene, say: Callable[..., str]) -> list[str]:
    """The classes' names in words, numbered where two are the same."""
    return distinct(_spelt(scene.classes, CLASS_NAMES, say))


def axis_names(scene: Scene, say: Callable[..., str]) -> list[str]:
    """The two axes' names in words."""
    return _spelt(scene.axes or UNNAMED_AXES, UNNAMED_AXES, say)


def _spelt(names: Iterable[Name], blanks: Iterable[Name], say: Callable[..., str]) -> list[str]:
    def words(name: Name) -> str:
        return tidy(say(name.key) if isinstance(name, Word) else name)

    return [words(name) or words(blank) for name, blank in zip(names, blanks, strict=False)]


def _exact(values: Array, decimal: str) -> list[str]:
    """The shortest digits that read back as the same floats."""
    return [repr(value).replace(".", decimal) for value in values.tolist()]


def _normal(probabilities: Array) -> list[float]:
    """Excel takes numbers below 1e-307 for text, so those become 0."""
    normal: list[float] = (probabilities * (probabilities > 1e-307)).tolist()
    return normal
