"""Training: the board, beside gradient descent step by step."""

import streamlit as st

from mlr_ui import component, setup

with st.container(key="halves"):
    left, right = st.columns(2)
    with left:
        component.live("board_and_gradient")
    with right:
        component.live("training")
        setup.menus()
