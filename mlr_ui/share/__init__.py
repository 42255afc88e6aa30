"""The Share menu in the top bar: links, scene files, pictures and numbers."""

import streamlit as st

from mlr_ui import classroom, component, page
from mlr_ui.share import files, link, numbers, picture, script

_TABS = {"link": link.tab, "picture": picture.tab, "numbers": numbers.tab, "file": files.tab}


def menu(page_path: str) -> None:
    """The menu's button, and its content while it is open. Call this once, before the page."""
    say = page.words()
    st.session_state["share-page"] = page_path
    prepared = st.session_state.pop("showed-prepared", False)
    with st.container(key="share"):
        keys = ("opened", "copied", "failed", "controls")
        script.call("listen", {key: say(f"share.{key}") for key in keys})
        popover = st.popover(
            say("share.menu"), icon=":material/share:", key="share-menu", on_change=_start_afresh
        )
        if not popover.open:
            return
        scene = component.present_scene()
    with popover, st.container(key="share-body"):
        offered = ({"class": link.class_tab} if classroom.urls() else {}) | _TABS
        labels = [say(f"share.{name}") for name in offered]
        tabs = st.tabs(labels, key="share-tab", on_change=_start_afresh)
        for tab, fill in zip(tabs, offered.values(), strict=True):
            if tab.open and scene is not None:
                with tab:
                    if prepared and fill is not link.class_tab:
                        st.info(say("share.prepared"))
                    fill(scene, say)


def _start_afresh() -> None:
    """Neither an old scene nor what came of opening or pasting is there to be mistaken for new."""
    component.forget_scene()
    st.session_state["share-opened"] = st.session_state["share-pasted"] = ""
