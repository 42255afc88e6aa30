"""Edits of the points' table that are not yet applied. Streamlit drops them with its editor."""

import secrets
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from mlr_core.scene.points import Points
from mlr_core.tables.editing import cells_of

_TYPES = {"x1": "string", "x2": "string", "label": "string", "held": "bool"}


@dataclass
class Draft:
    """The table of one editor: as it began, and as it was last seen."""

    points: Points
    names: list[str]
    start: pd.DataFrame
    edited: pd.DataFrame
    inherited: bool  # Whether it began with the changes of an earlier editor.
    key: str = field(default_factory=lambda: f"data-editor-{secrets.token_hex(4)}")

    @property
    def changed(self) -> bool:
        """Whether there is something to apply."""
        return self.inherited or not self.edited.equals(self.start)


def present(points: Points, names: list[str]) -> Draft:
    """The draft to show. It follows the points for as long as it has no changes."""
    draft: Draft | None = st.session_state.get("data-draft")
    if draft is None or (not draft.changed and (draft.points, draft.names) != (points, names)):
        draft = _begun(points, names, pd.DataFrame(cells_of(points, names)), inherited=False)
    elif draft.changed and (draft.names != names or not on_show()):
        labels = draft.edited["label"].map(dict(zip(draft.names, names, strict=False)))
        draft = _begun(draft.points, names, draft.edited.assign(label=labels), inherited=True)
    st.session_state["data-draft"] = draft
    return draft


def on_show() -> bool:
    """Whether the draft's editor was there in the run before."""
    draft = st.session_state.get("data-draft")
    return draft is not None and draft.key in st.session_state


def discard() -> None:
    """Start from the scene's points again."""
    st.session_state.pop("data-draft", None)


def _begun(points: Points, names: list[str], cells: pd.DataFrame, inherited: bool) -> Draft:
    """The types hold for a table without rows too, and only a range numbers new rows itself."""
    cells = cells.assign(held=cells["held"].eq(True)).astype(_TYPES)
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    return Draft(points, names, cells, cells, inherited)
