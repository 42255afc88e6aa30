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
        # A popover that tells Python when it is open also obeys Python's late echo of that, and
        # reopens after a quick close. So this one is the browser's alone, and the bridge tells.
        popover = st.popover(say("share.menu"), icon=":material/share:", key="share-menu")
        opening = component.outbox().opening
        if opening and opening != st.session_state.get("share-opening"):
            component.forget_scene()
            _forget_outcomes()
        st.session_state["share-opening"] = opening
        shown = component.shown() if opening else None
    if shown is None:
        popover.caption(say("share.waiting"))  # Also while closed: an empty popover is disabled.
        return
    with popover, st.container(key="share-body"):
        _tabs(shown, page_path, view, say)
        script.call("filledFor", [opening, shown.revision])


def _tabs(shown: component.Shown, page_path: str, view: str, say: Say) -> None:
    tabs: dict[str, Callable[[Scene, Say], None]] = {
        "class": link.class_tab,
        "link": partial(link.tab, page=page_path, view=view, step=shown.step),
        "picture": partial(picture.tab, view=view),
        "numbers": partial(numbers.tab, own=shown.own),
        "file": partial(files.tab, own=shown.own),
    }
    if not classroom.urls():
        del tabs["class"]
    made = st.tabs(
        [say(f"share.{name}") for name in tabs], key="share-tab", on_change=_forget_outcomes
    )
    for name, tab in zip(tabs, made, strict=True):
        if tab.open:
            with tab:
                if name == "numbers" and (view or page_path == "softmax"):
                    st.info(say("share.other_numbers"))
                tabs[name](shown.scene, say)


def note_view(view: str, points: str) -> None:
    """Say what the Other GLMs page shows, for its links and pictures, and for a reload."""
    st.session_state["share-view"] = view
    script.call("setQuery", {"view": view, "points": points})


def _forget_outcomes() -> None:
    """What came of opening or pasting is not left there to be mistaken for new."""
    st.session_state["share-opened"] = st.session_state["share-pasted"] = ""
