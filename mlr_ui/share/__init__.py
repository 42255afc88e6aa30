"""The Share menu in the top bar: links, scene files, pictures and numbers."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from mlr_ui import component, page, server
from mlr_ui.share import files, link, numbers, picture

_TABS = {"link": link.tab, "picture": picture.tab, "numbers": numbers.tab, "file": files.tab}
_LOADER = """
export default async ({ data }) =>
  (await import(new URL(data.module, location.origin))).listen(data.words);
"""


def menu() -> None:
    """The menu's button, and its content while it is open. Call this once, before the page."""
    say = page.words()
    with st.container(key="share"):
        words = {key: say(f"share.{key}") for key in ("opened", "copied", "failed", "controls")}
        module = f"/{server.prefix()}/static/share.js"
        _listener()(key="share-listener", data={"module": module, "words": words})
        popover = st.popover(say("share.menu"), key="share-menu", on_change=_forget)
        if not popover.open:
            return
        scene = component.present_scene()
    with popover, st.container(key="share-body"):
        labels = [say(f"share.{name}") for name in _TABS]
        tabs = st.tabs(labels, key="share-tab", on_change=_forget)
        for tab, fill in zip(tabs, _TABS.values(), strict=True):
            if tab.open and scene is not None:
                with tab:
                    fill(scene, say)


def _forget() -> None:
    """What came of opening or pasting is said until the user turns elsewhere."""
    st.session_state["share-opened"] = st.session_state["share-pasted"] = ""


@st.cache_resource(show_spinner=False)
def _listener() -> ComponentRenderer:
    return st.components.v2.component("softmax_lab_share", js=_LOADER, isolate_styles=False)
