"""Other GLMs: softmax beside one-vs-rest and least squares, and Poisson regression for counts."""

import streamlit as st

from mlr_core.scene.examples import example, first_recipe
from mlr_ui import component, lasting, page, setup

say = page.words()
with st.container(key="glms"):
    with st.container(horizontal=True, vertical_alignment="center"):
        options = {name: say(f"glm.choose_{name}") for name in ("own", "masking", "counts")}
        choice = lasting.segments(say("glm.choice"), options, "glm", label_visibility="collapsed")
        st.caption(say("glm.common"), width="stretch")
    slot = None if choice == "own" else (f"glm-{choice}", example(first_recipe(choice)))
    component.live("poisson" if choice == "counts" else "glms", slot)
    if choice == "own":
        setup.menus()
