"""Save the scene as a file, and open one."""

import streamlit as st

from mlr_core.scene import document, storage
from mlr_core.scene.edits.setup import Open
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_core.views.look import Say
from mlr_ui.component import send


def tab(scene: Scene, say: Say, own: bool) -> None:
    """A row of things to save, and a place to drop a scene file."""
    st.caption(say("file.about"))
    with st.container(horizontal=True):
        st.download_button(
            say("file.save"),
            lambda: document.write_file(scene),
            "softmax-lab-scene.json",
            "application/json",
            on_click="ignore",
        )
        # Imported here, so that start-up does not wait for pandas.
        from mlr_ui.data.editing import download

        download(scene, say, key="share-csv")
    # A new key empties the field, so that the same file can be opened again.
    key = f"share-upload-{st.session_state.setdefault('share-uploads', 0)}"
    opened = say("share.opened" if own else "share.opened_behind")
    st.file_uploader(say("file.open"), "json", key=key, on_change=_open, args=[key, opened, say])
    if outcome := st.session_state.get("share-opened"):
        (st.success if outcome == opened else st.error)(outcome)
    elif not own:
        st.info(say("share.prepared"))


def _open(key: str, opened: str, say: Say) -> None:
    if (file := st.session_state[key]) is None:
        return
    st.session_state["share-uploads"] += 1
    try:
        send(Open(storage.pieces_of(document.read_file(file.getvalue()))))
    except RefusalError as refusal:
        st.session_state["share-opened"] = refusal.reason(say)
    else:
        st.session_state["share-opened"] = opened
