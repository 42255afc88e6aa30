"""From an upload or pasted cells, by way of a preview, to a new scene."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from zlib import crc32

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlr_core.scene import storage
from mlr_core.scene.abridging import abridged_classes
from mlr_core.scene.edits.setup import Open
from mlr_core.scene.limits import MAX_CLASSES, MAX_NAME, MAX_POINTS
from mlr_core.scene.points import Points
from mlr_core.scene.state import Scene
from mlr_core.tables import LabelledPoints, TableError
from mlr_core.tables.editing import cells_of
from mlr_core.tables.layout import table_of
from mlr_core.tables.reading import points_of
from mlr_core.tables.refusals import MAX_MEGABYTES
from mlr_core.tables.scenes import scene_of
from mlr_core.views.look import Say
from mlr_ui import component, lasting
from mlr_ui.data import choices
from mlr_ui.data.memory import remembered
from mlr_ui.data.notes import cause, note

PREVIEW_ROWS = 200
STAGES = ("splitting", "converting", "fitting", "sending")
T = TypeVar("T")


def form(scene: Scene | None, say: Say) -> None:
    """All the steps of an import. Nothing but its last button touches the scene."""
    content = _content(say)
    if not content:
        st.caption(say("data.introduction", points=MAX_POINTS, megabytes=MAX_MEGABYTES))
        return
    questions, status = st.container(), st.empty()
    try:
        with questions:
            read = _points(content, status, say)
    except TableError as refusal:
        with status:
            note(cause(refusal, say), "refusal")
        return
    with status:
        note(_summary(read, say), "summary")
    _loader(read, scene, say)
    _preview(read, say)


def _content(say: Say) -> bytes:
    """The bytes to read. They stay while the other source, another page or language is shown."""
    way, source = st.columns([1, 4], vertical_alignment="center")
    ways = {word: say(f"data.{word}") for word in ("file", "paste")}
    chosen = lasting.pick(
        way.radio, say("data.source"), ways, "data-source", "file", label_visibility="collapsed"
    )
    if chosen == "file":
        with source:
            return _upload(say)
    text = source.text_area(
        say("data.cells"),
        height=84,
        placeholder=say("data.paste_hint"),
        key="data-pasted",
        label_visibility="collapsed",
        persist_state="session",
    )
    return text.encode(errors="replace")


def _upload(say: Say) -> bytes:
    """Streamlit's field is empty once it has been out of sight, so the file is kept here."""
    upload = st.file_uploader(
        say("data.upload"), key="data-file", on_change=_keep_file, label_visibility="collapsed"
    )
    name, content = st.session_state.get("data-kept-file", ("", b""))
    if content and not upload:
        with st.container(horizontal=True, vertical_alignment="center"):
            note(say("data.kept_file", name=name), "file")
            st.button(say("data.close_file"), type="tertiary", on_click=_keep_file)
    return bytes(content)


def _keep_file() -> None:
    upload = st.session_state.get("data-file")
    # An empty file deserves its message.
    kept = (upload.name, upload.getvalue() or b"\n") if upload else ("", b"")
    st.session_state["data-kept-file"] = kept


def _points(content: bytes, status: DeltaGenerator, say: Say) -> LabelledPoints:
    def slow(name: str, inputs: object, stage: str, work: Callable[[], T]) -> T:
        def announced() -> T:
            _progress(status, stage, say)
            return work()

        return remembered(name, inputs, announced)

    tag = f"{len(content)}-{crc32(content)}"
    stated = choices.format_of(tag, say)
    split = partial(table_of, content, header=stated.header, separator=stated.separator)
    table = slow("table", (tag, stated.header, stated.separator), "splitting", split)
    if len(table.sheets) > 1:
        sheet = choices.sheet_of(table.sheets, table.sheet, tag, say)
        if sheet != table.sheet:
            table = slow("sheet", (tag, stated.header, sheet), "splitting", partial(split, sheet))
    tag = f"{tag}-{crc32(repr((table.sheet, table.header, table.separator)).encode())}"
    x1, x2, label = choices.columns_of(table, tag, say)
    convert = partial(points_of, table, x1, x2, label, stated.decimal)
    read = slow("points", (tag, x1, x2, label, stated.decimal), "converting", convert)
    tag = f"{tag}-{x1}-{x2}-{label}"
    if read.merged and st.toggle(
        say("data.apart"), key=f"data-apart-{tag}", persist_state="session"
    ):
        tag += "-apart"
        read = slow("unmerged", (tag, stated.decimal), "converting", partial(convert, merge=False))
    for remark in read.notes:
        note(say(remark.key, **remark.arguments), "remark")
    if len(read.class_names) <= MAX_CLASSES:
        return read
    names = choices.classes_of(read, tag, say)
    if not 1 <= len(names) <= MAX_CLASSES:
        raise TableError("reader.class_count", limit=MAX_CLASSES, count=len(names))
    return remembered("chosen", (read, names), partial(read.only, names))


def _progress(place: DeltaGenerator, stage: str, say: Say) -> None:
    place.progress((STAGES.index(stage) + 1) / (len(STAGES) + 1), say(f"data.{stage}"))


def _summary(read: LabelledPoints, say: Say) -> str:
    counts = np.bincount(read.y, minlength=len(read.class_names))
    crowded = len("".join(read.class_names)) > 4 * MAX_NAME
    names = abridged_classes(read.class_names, MAX_NAME // 2 if crowded else MAX_NAME)
    classes = (f"{name} ({n})" for name, n in zip(names, counts, strict=True))
    return say("data.summary", count=len(read.y), classes=", ".join(classes))


def _loader(read: LabelledPoints, scene: Scene | None, say: Say) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="data-load"):
        pressed = st.button(say("data.load"), type="primary", width=112)
        status = st.container().empty()
    if pressed:
        _progress(status, "fitting", say)
        fresh = scene_of(read, scene.display if scene else None)
        component.send(Open(storage.pieces_of(fresh)))
        st.session_state["data-loaded"] = read, fresh.points
        st.rerun()  # The bridge has already been mounted in this run, without the edit.
    loaded, points = st.session_state.get("data-loaded", (None, None))
    if loaded is read and component.outbox().waiting:
        _progress(status, "sending", say)
    elif loaded is read and scene is not None and scene.points == points:
        with status:
            note(say("data.loaded"), "loaded")


def _preview(read: LabelledPoints, say: Say) -> None:
    if read.skipped:
        with st.expander(say("data.skipped", count=len(read.skipped))):
            reasons = [say(row.key, **row.arguments) for row in read.skipped]
            lines = [row.line for row in read.skipped]
            st.dataframe({say("data.line"): lines, say("data.reason"): reasons}, hide_index=True)
    first = Points.of(read.X[:PREVIEW_ROWS], read.y[:PREVIEW_ROWS])
    columns = cells_of(first, read.class_names)
    del columns["held"]
    titles = (*read.axis_names, "")
    shown = {
        role: st.column_config.TextColumn(title or say(f"data.{role}"))
        for role, title in zip(columns, titles, strict=True)
    }
    st.dataframe(columns, column_config=shown, hide_index=True, height=200, row_height=27)
