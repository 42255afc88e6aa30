"""The present points: as a table to edit, and as a file to save."""

import secrets
from functools import partial

import pandas as pd
import streamlit as st

from mlr_core.scene import storage
from mlr_core.scene.edits.setup import Open
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_core.tables.editing import RowError, cells_of, points_in
from mlr_core.tables.scenes import with_points
from mlr_core.tables.writing import axis_names, class_names, write_points
from mlr_core.views.look import Say
from mlr_ui import component
from mlr_ui.data.memory import remembered
from mlr_ui.data.notes import cause, note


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


def table(scene: Scene, say: Say) -> None:
    """The editor, which starts afresh when the points change. Its changes are one undo step."""
    names = class_names(scene, say)
    key, frame = remembered("cells", (scene.points, names), partial(_frame, scene, names))
    x1, x2 = axis_names(scene, say)
    columns = {
        "_index": st.column_config.NumberColumn(say("data.row"), disabled=True, width=55),
        "x1": st.column_config.TextColumn(x1, width=110),
        "x2": st.column_config.TextColumn(x2, width=110),
        "label": st.column_config.SelectboxColumn(say("data.label"), options=names, width=140),
        "held": st.column_config.CheckboxColumn(say("csv.held"), default=False, width=110),
    }
    st.caption(say("data.editing"))
    edited = st.data_editor(
        frame,
        column_config=columns,
        num_rows="dynamic",
        hide_index=False,
        height=440,
        row_height=29,
        placeholder="",
        key=key,
    )
    changed = any(st.session_state[key].values())
    if not st.button(say("data.apply"), type="primary", disabled=not changed):
        return
    try:
        points = points_in({name: edited[name].tolist() for name in edited}, names)
    except RowError as error:
        row = edited.index[error.row - 1]
        note(say("data.bad_row", row=row, cause=cause(error.refusal, say)), "refusal")
    except RefusalError as refusal:
        note(cause(refusal, say), "refusal")
    else:
        component.send(Open(storage.pieces_of(with_points(scene, points))))
        st.rerun()  # The bridge has already been mounted in this run, without the edit.


def _frame(scene: Scene, names: list[str]) -> tuple[str, pd.DataFrame]:
    """A key for a new editor, and its table. The types hold for a table without rows too."""
    rows = pd.RangeIndex(1, len(scene.points) + 1)
    types = {"x1": "string", "x2": "string", "label": "string", "held": "bool"}
    frame = pd.DataFrame(cells_of(scene.points, names), rows).astype(types)
    return f"data-editor-{secrets.token_hex(4)}", frame
