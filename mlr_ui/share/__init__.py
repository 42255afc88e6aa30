"""The Share menu in the top bar: links, scene files, pictures and numbers."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from mlr_core.scene.state import Scene
from mlr_core.views.look import Say
from mlr_ui import classroom, component, page
from mlr_ui.share import files, link, numbers, picture, script


def menu(page_path: str) -> None:
    """The menu's button, and its content while it is open. Call this once, before the page."""
    say = page.words()
    view = st.session_state.get("share-view", "") if page_path == "other-glms" else ""
    with st.container(key="share"):
        keys = ("opened", "copied", "failed", "controls")
        script.call("listen", {key: say(f"share.{key}") for key in keys})
        popover = st.popover(
            say("share.menu"), icon=":material/share:", key="share-menu", on_change=_start_afresh
        )
        if not popover.open:
            return
        shown = component.shown()
    tabs: dict[str, Callable[[Scene, Say], None]] = {
        "class": link.class_tab,
        "link": partial(link.tab, page=page_path, view=view, step=shown.step if shown else ""),
        "picture": partial(picture.tab, view=view),
        "numbers": numbers.tab,
        "file": files.tab,
    }
    if not classroom.urls():
        del tabs["class"]
    with popover, st.container(key="share-body"):
        labels = [say(f"share.{name}") for name in tabs]
        for name, tab in zip(
            tabs, st.tabs(labels, key="share-tab", on_change=_start_afresh), strict=True
        ):
            if tab.open and shown:
                with tab:
                    if name == "numbers" and (view or page_path == "softmax"):
                        st.info(say("share.other_numbers"))
                    tabs[name](shown.scene, say)
                    if not shown.own and name in ("numbers", "file"):
                        st.info(say("share.prepared"))


def note_view(view: str) -> None:
    """Say what the Other GLMs page shows, "classes" or "counts", for its links and pictures."""
    st.session_state["share-view"] = view


def _start_afresh() -> None:
    """Neither an old scene nor what came of opening or pasting is there to be mistaken for new."""
    component.forget_scene()
    st.session_state["share-opened"] = st.session_state["share-pasted"] = ""
