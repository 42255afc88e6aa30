"""The present scene as a scikit-learn program, beside what scikit-learn makes of it."""

import streamlit as st

from mlr_core.views.look import Look, Screen
from mlr_ui import component, page, scikit_learn

say = page.words()
look = Look(Screen(), say)
scene = component.present_scene()

if scene is not None:
    with st.container(key="scikit-learn"):
        left, right = st.columns([6, 5], gap="large")
        with left:
            st.subheader(say("sklearn.programs"), anchor=False)
            scikit_learn.listings(scene, look)
        with right:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.subheader(say("sklearn.result"), anchor=False)
                with st.container(width="content", key="history"):
                    component.live("history")
            scikit_learn.comparison(scene, look)
            st.subheader(say("sklearn.why"), anchor=False)
            st.markdown(say("sklearn.why_shift"))
            st.latex(
                r"\frac{e^{(w_i + v)^\top \varphi}}{\sum_j e^{(w_j + v)^\top \varphi}}"
                r" = \frac{e^{w_i^\top \varphi}}{\sum_j e^{w_j^\top \varphi}}"
            )
            st.markdown(say("sklearn.why_choice"))
