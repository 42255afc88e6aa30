"""Names of classes and axes: as they are compared, as a scene holds them, and in a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from mlr_core.scene.abridging import abridged, cut
from mlr_core.scene.limits import MAX_NAME
from mlr_core.scene.state import SHAPES
from mlr_core.tables.numbers import is_number, unit_of

# The app's own class names, in each of its languages.
SHAPE_NAMES = (
    SHAPES,
    ("Kreis", "Quadrat", "Dreieck", "Raute", "Stern", "Plus", "Sechseck", "Keil"),
)
_SHAPE_PLACES = {name.casefold(): at for own in SHAPE_NAMES for at, name in enumerate(own)}
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
# A spreadsheet may split a line at another separator than the file's, so a cell can begin there.
_CELL_START = r"(?:^|(?<=[,;]))"
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠])"""
_PROBABILITY = re.compile(r"p([1-8])\((.*)\)")


def tidy(name: str) -> str:
    """A name without what cannot be seen: odd spaces, control codes, accents stored apart."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", name)).split())


def distinct(names: Iterable[str]) -> list[str]:
    """Names short enough for a scene. Those that are then the same get a number."""
    names = list(names)
    taken: list[str] = []
    for name, abridgement in zip(names, abridged(names, MAX_NAME), strict=True):
        short, number = name if len(name) <= MAX_NAME else abridgement, 1
        while short in taken or (short != name and short in names):
            number += 1
            short = f"{cut(name, MAX_NAME - len(f' ({number})'))} ({number})"
        taken.append(short)
    return taken


def guarded(name: str) -> str:
    """A name with an apostrophe before whatever a spreadsheet would take for a formula."""
    plain = is_number(name) and name.isascii() and not unit_of(name)
    return name if plain else re.sub(_CELL_START + _FORMULA, "'", name)


def unguarded(cell: str) -> str:
    """The name that `guarded` was given."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", cell)


def probability_title(label: int, name: str) -> str:
    """The title of a class's column in an export. It records the class's place."""
    return f"p{label + 1}({name})"


def exported_classes(titles: Iterable[str]) -> list[str]:
    """The classes in their order, if these are the titles of an export."""
    found = {int(title[1]): title[2] for title in map(_PROBABILITY.fullmatch, titles) if title}
    places = list(range(1, len(found) + 1))
    return [found[place] for place in places] if len(found) > 1 and sorted(found) == places else []


def seated(names: Sequence[str]) -> list[str]:
    """Put the app's own names where their shapes are, and the others in the places between.

    Shapes that come before them are added if all names are shapes. Otherwise no place is added:
    among galaxies and quasars, a star is not the fifth shape.
    """
    places = {name: _SHAPE_PLACES.get(name.casefold()) for name in names}
    seats = {place: name for name, place in reversed(places.items()) if place is not None}
    if len(seats) == len(names):
        spelt = {name.casefold() for name in names}
        language = max(SHAPE_NAMES, key=lambda own: sum(n.casefold() in spelt for n in own))
        return [seats.get(place, language[place]) for place in range(max(seats, default=-1) + 1)]
    seats = {place: name for place, name in seats.items() if place < len(names)}
    others = (name for name in names if name not in seats.values())
    return [seats.get(place) or next(others) for place in range(len(names))]
