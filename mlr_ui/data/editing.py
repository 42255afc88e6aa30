"""The present points: as a table to edit, and as a file to save."""

from functools import partial

import pandas as pd
import streamlit as st

from mlr_core.scene import storage
from mlr_core.scene.abridging import abridged_classes
from mlr_core.scene.edits.setup import Open
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_core.tables.editing import RowError, points_in
from mlr_core.tables.names import distinct
from mlr_core.tables.scenes import with_points
from mlr_core.tables.writing import axis_names, class_names, write_points
from mlr_core.views.look import Say
from mlr_ui import component
from mlr_ui.data import drafts
from mlr_ui.data.notes import cause, note

NAME_LENGTH = 18  # Characters that fit in the column of classes.
MOST_HIDDEN = 10_000  # Points. More would slow every run of the page.


def download(scene: Scene | None, say: Say, key: str = "points-csv") -> None:
    """A button that saves the points. The file is made only when it is pressed."""
    st.download_button(
        say("data.download"),
        partial(write_points, scene, say) if scene is not None else b"",
        "points.csv",
        "text/csv",
        key=key,
        on_click="ignore",
        disabled=scene is None or not len(scene.points),
    )


def stays(scene: Scene) -> bool:
    """Whether the editor is kept behind the other tab, as it reports a cell only after a delay."""
    return drafts.on_show() and len(scene.points) <= MOST_HIDDEN


def table(scene: Scene, say: Say) -> None:
    """The editor. Its changes wait until they are applied, as one undo step, or discarded."""
    names = distinct(abridged_classes(class_names(scene, say), NAME_LENGTH))
    draft = drafts.present(scene.points, names)
    x1, x2 = axis_names(scene, say)
    columns = {
        "_index": st.column_config.NumberColumn(say("data.row"), disabled=True, width=55),
        "x1": st.column_config.TextColumn(x1, width=110),
        "x2": st.column_config.TextColumn(x2, width=110),
        "label": st.column_config.SelectboxColumn(say("data.label"), options=names, width=140),
        "held": st.column_config.CheckboxColumn(say("csv.held"), default=False, width=110),
    }
    st.caption(say("data.editing"))
    edited = draft.edited = st.data_editor(
        draft.start,
        column_config=columns,
        num_rows="dynamic",
        hide_index=False,
        height=440,
        row_height=29,
        placeholder="",
        key=draft.key,
    )
    if draft.changed and draft.points != scene.points:
        note(say("data.outdated"), "remark")
    with st.container(horizontal=True):
        applied = st.button(say("data.apply"), type="primary", disabled=not draft.changed)
        st.button(say("data.discard"), disabled=not draft.changed, on_click=drafts.discard)
    if applied:
        _apply(edited, scene, names, say)


def _apply(edited: pd.DataFrame, scene: Scene, names: list[str], say: Say) -> None:
    try:
        points = points_in({name: edited[name].tolist() for name in edited}, names)
    except RowError as error:
        row = edited.index[error.row - 1]
        note(say("data.bad_row", row=row, cause=cause(error.refusal, say)), "refusal")
    except RefusalError as refusal:
        note(cause(refusal, say), "refusal")
    else:
        component.send(Open(storage.pieces_of(with_points(scene, points))))
        drafts.discard()
        st.rerun()  # The bridge has already been mounted in this run, without the edit.
