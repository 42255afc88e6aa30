"""Other GLMs: softmax beside one-vs-rest and least squares, and Poisson regression for counts."""

import streamlit as st

from mlr_core.scene.examples import example, first_recipe
from mlr_ui import component, page, setup

say = page.words()
with st.container(key="glms"):
    with st.container(horizontal=True, vertical_alignment="center"):
        choice = st.segmented_control(
            say("glm.choice"),
            ("own", "masking", "counts"),
            default="own",
            required=True,
            format_func=lambda name: say(f"glm.choose_{name}"),
            label_visibility="collapsed",
        )
        st.caption(say("glm.common"), width="stretch")
    slot = None if choice == "own" else (f"glm-{choice}", example(first_recipe(choice)))
    component.live("poisson" if choice == "counts" else "glms", slot)
    if choice == "own":
        setup.menus()
