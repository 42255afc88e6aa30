"""The Playground: the board, and beside it W, the probe's calculation and the surfaces."""

import streamlit as st

from mlr_ui import component, setup

with st.container(key="workbench"):
    left, right = st.columns(2)
    with left:
        component.live("board")
    with right:
        component.live("model")
        setup.menus()
