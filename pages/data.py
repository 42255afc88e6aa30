"""Data: bring a table in or edit the present points, beside the board."""

import streamlit as st

from mlr_ui import component, page
from mlr_ui.data import editing, importing

say = page.words()
scene = component.present_scene()

with st.container(key="data"):
    left, right = st.columns(2)
    with right:
        component.live("data")
        with st.container(horizontal=True, vertical_alignment="center", key="data-onward"):
            st.page_link("pages/playground.py", label=say("data.onward"))
            editing.download(scene, say)
    with left:
        titles = [say("data.import"), say("data.points")]
        bring, edit = st.tabs(titles, key="data-tab", on_change="rerun")
        with bring:  # Also while hidden, or the upload would be forgotten.
            importing.form(scene, say)
        if edit.open and scene is not None:
            with edit:
                editing.table(scene, say)
