"""Other GLMs: softmax beside one-vs-rest and least squares, and Poisson regression for counts."""

import streamlit as st

from mlr_core.scene.examples import example, first_recipe
from mlr_ui import component, lasting, page, setup, share

PREPARED = {"classes": "masking", "counts": "counts"}

say = page.words()
with st.container(key="glms"):
    with st.container(horizontal=True, vertical_alignment="center"):
        views = {name: say(f"glm.view_{name}") for name in PREPARED}
        linked = st.query_params.get("view")
        view = lasting.segments(
            say("glm.view"), views, "glm-view", linked, label_visibility="collapsed"
        )
        # Points placed by hand are too few to count, unless a link has brought them.
        usual = "prepared" if view == "counts" != linked else "own"
        usual = st.query_params.get("points", usual) if view == linked else usual
        sources = {"own": say("glm.choose_own"), "prepared": say(f"glm.choose_{PREPARED[view]}")}
        source = lasting.segments(
            say("glm.points"), sources, f"glm-{view}", usual, label_visibility="collapsed"
        )
        st.caption(say("glm.common"), width="stretch")
    share.note_view(view, source)
    name = PREPARED[view]
    slot = None if source == "own" else (f"glm-{name}", example(first_recipe(name)))
    component.live("poisson" if view == "counts" else "glms", slot)
    setup.menus(f"glm.help_{view}", own=source == "own")
