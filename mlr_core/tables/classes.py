"""From a column of labels to class indices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlr_core.tables.names import seated, tidy, unguarded
from mlr_core.tables.numbers import MISSING, is_number, number_in, unit_of


class Classes(NamedTuple):
    """Each label's class, and the classes' names in their order."""

    y: NDArray[np.intp]
    names: list[str]
    merged: dict[str, list[str]]  # The spellings of each class that has several.


def classes_of(labels: Sequence[str], exported: Sequence[str] = (), merge: bool = True) -> Classes:
    """Number the labels. Their spacing never matters.

    With `merge`, those that differ only in case, and 1 and 1.0, are one class, named as first
    spelt. An export lists its classes itself, and keeps apart even those.
    """
    written = {label: unguarded(tidy(label)) for label in dict.fromkeys(labels)}
    spelt = dict(written)
    numeric = all(is_number(name) or name.casefold() in MISSING for name in spelt.values())

    def identity(name: str) -> str | float:
        return number_in(name) if numeric and _is_whole(name) else name.casefold()

    known = {identity(name): name for name in reversed(exported)}
    for label, name in spelt.items():
        if merge and name not in exported:
            spelt[label] = known.setdefault(identity(name), _plain(name) if numeric else name)
    spellings: dict[str, list[str]] = {}
    for name, spelling in dict.fromkeys(zip(spelt.values(), written.values(), strict=True)):
        spellings.setdefault(name, []).append(spelling)
    names = list(spellings)
    if exported and set(names) & set(exported):
        names = list(dict.fromkeys([*exported, *names]))
    elif numeric:
        names.sort(key=lambda name: number_in(name) if is_number(name) else np.inf)
    else:
        names = seated(names)
    place = {name: at for at, name in enumerate(names)}
    index = {label: place[name] for label, name in spelt.items()}
    y = np.fromiter(map(index.__getitem__, labels), np.intp, len(labels))
    return Classes(y, names, {name: forms for name, forms in spellings.items() if forms[1:]})


def _is_whole(name: str) -> bool:
    """Only whole numbers go by their value: 3.1 and 3.10 may be two versions.

    Beyond 15 digits, different codes could be the same float.
    """
    value = number_in(name)
    return abs(value) < 1e15 and value % 1 == 0 and not unit_of(name)


def _plain(name: str) -> str:
    """1 for 1.0 and 1.000e+00, as programs write the labels that they hold as floats."""
    return f"{number_in(name):.0f}" if _is_whole(name) and set(name) & {".", ","} else name
