"""Surfaces: the board and W, beside the model in three dimensions."""

import streamlit as st

from mlr_ui import component, setup

with st.container(key="halves"):
    left, right = st.columns(2)
    with left:
        component.live("board_and_weights")
    with right:
        component.live("space")
        setup.menus()
