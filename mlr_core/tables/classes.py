"""From a column of labels to class indices."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mlr_core.tables.names import seated, tidy, unguarded
from mlr_core.tables.numbers import MISSING, is_number, number_in


def classes_of(
    labels: Sequence[str], exported: Sequence[str] = ()
) -> tuple[NDArray[np.intp], list[str]]:
    """Each label's class, and the classes' names in their order.

    Labels that differ only in case or spacing, and 1 and 1.0, are one class, named as first spelt.
    An export lists its classes itself, and keeps apart even those that differ only in case.
    """
    spelt = {label: unguarded(tidy(label)) for label in dict.fromkeys(labels)}
    numeric = all(is_number(name) or name.casefold() in MISSING for name in spelt.values())

    def identity(name: str) -> str | float:
        value = number_in(name)  # Beyond 15 digits, different codes could be the same float.
        return value if numeric and abs(value) < 1e15 else name.casefold()

    known = {identity(name): name for name in reversed(exported)}
    for label, name in spelt.items():
        if name not in exported:
            spelt[label] = known.setdefault(identity(name), _plain(name) if numeric else name)
    names = list(dict.fromkeys(spelt.values()))
    if exported and set(names) & set(exported):
        names = list(dict.fromkeys([*exported, *names]))
    elif numeric:
        names.sort(key=lambda name: number_in(name) if is_number(name) else np.inf)
    else:
        names = seated(names)
    place = {name: at for at, name in enumerate(names)}
    index = {label: place[name] for label, name in spelt.items()}
    return np.fromiter(map(index.__getitem__, labels), np.intp, len(labels)), names


def _plain(name: str) -> str:
    """1 for 1.0 and 1.000e+00, as programs write the labels that they hold as floats."""
    value = number_in(name)
    return (
        f"{value:.0f}" if abs(value) < 1e15 and value % 1 == 0 and set(name) & {".", ","} else name
    )
