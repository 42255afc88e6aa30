"""The widgets that say how a table is to be read.

Users' text appears only in the options of select boxes, which show it as it is. Every key holds a
`tag` of the table, so that another table starts from its own proposals.
"""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlr_core.scene.limits import MAX_CLASSES
from mlr_core.tables import LabelledPoints
from mlr_core.tables.columns import proposal
from mlr_core.tables.files import SEPARATORS
from mlr_core.tables.layout import Table
from mlr_core.tables.names import distinct, tidy
from mlr_core.views.look import Say
from mlr_ui import lasting

MOST_OFFERED = 500  # Classes. A column with more holds something else.
_SEPARATOR_NAMES = dict(zip(SEPARATORS, ("comma", "semicolon", "tab", "space", "bar"), strict=True))
T = TypeVar("T")


@dataclass(frozen=True)
class Format:
    """What the user has said of a file; None leaves it to the reader."""

    separator: str | None
    header: bool | None
    decimal: str | None


def format_of(tag: str, say: Say) -> Format:
    """Ask for what the reader may have got wrong, or could not know."""

    def ask(place: DeltaGenerator, name: str, options: dict[T, str]) -> T | None:
        meanings: dict[str, T | None] = {"automatic": None}
        meanings |= {word: value for value, word in options.items()}
        words = {word: say(f"data.{word}") for word in meanings}
        key = f"data-{name}-{tag}"
        chosen = lasting.pick(place.selectbox, say(f"data.{name}"), words, key, "automatic")
        return meanings.get(chosen or "")

    left, middle, right = st.columns(3)
    return Format(
        ask(left, "separator", _SEPARATOR_NAMES),
        ask(middle, "header", {True: "titles", False: "no_titles"}),
        ask(right, "decimal", {".": "decimal_point", ",": "decimal_comma"}),
    )


def sheet_of(names: tuple[str, ...], proposed: str, tag: str, say: Say) -> str:
    """One of a workbook's sheets."""
    return st.selectbox(
        say("data.sheet"),
        names,
        names.index(proposed),
        key=f"data-sheet-{tag}",
        persist_state="session",
    )


def columns_of(table: Table, tag: str, say: Say) -> list[int | None]:
    """The positions of x₁, x₂ and the class."""
    names = {at: _column_name(table, at, say) for at in range(len(table.columns))}
    roles = zip(st.columns(3), ("x1", "x2", "label"), proposal(table), strict=True)
    return [
        lasting.pick(
            place.selectbox,
            say(f"data.{role}"),
            names,
            f"data-{role}-{tag}",
            proposed,
            placeholder=say("data.choose"),
        )
        for place, role, proposed in roles
    ]


def _column_name(table: Table, at: int, say: Say) -> str:
    """A column without a title of its own is known by its place and first values."""
    column = table.columns[at]
    if column.title and sum(other.title == column.title for other in table.columns) == 1:
        return column.title
    start = column.title or " · ".join(tidy(cell[:20]) for cell in column.cells[:3]) + " …"
    return say("data.column", number=at + 1, start=start)


def classes_of(read: LabelledPoints, tag: str, say: Say) -> list[str]:
    """Some of too many classes; at first the largest."""
    counts = np.bincount(read.y, minlength=len(read.class_names))
    largest = np.argsort(-counts, kind="stable").tolist()
    offered = sorted(largest[:MOST_OFFERED])
    names = dict(zip(offered, distinct(read.class_names[at] for at in offered), strict=True))
    chosen = st.multiselect(
        say("data.many_classes", count=len(counts), limit=MAX_CLASSES),
        offered,
        sorted(largest[:MAX_CLASSES]),
        format_func=lambda at: f"{names[at]} ({counts[at]})",
        placeholder=say("data.choose"),
        key=f"data-classes-{tag}",
        persist_state="session",
    )
    return [read.class_names[at] for at in chosen]
