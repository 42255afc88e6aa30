"""Data: bring a table in or edit the present points, beside the board."""

import streamlit as st

from mlr_ui import component, lasting, page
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
        bring, edit = lasting.tabs(titles, "data-tab")
        with bring:  # Also while hidden, or the upload would be forgotten.
            importing.form(scene, say)
        if scene is not None and (edit.open or editing.stays(scene)):
            with edit:
                editing.table(scene, say)
