"""The lesson. Its steps change without a rerun, so all its formulas are set here, out of sight."""

import streamlit as st

from mlr_core.lessons.lesson import wording
from mlr_ui import component, language, lessons, page

with st.container(key="lesson"):
    component.live_lesson(lessons.outline())

with st.container(key="backstage"):
    st.page_link("pages/playground.py", label=page.words()("page.playground"))
    for step in lessons.offered().steps:
        if step.formula:
            with st.container(key=f"formula-{language.present()}-{step.id}"):
                st.latex(wording(step.formula, language.present()))
