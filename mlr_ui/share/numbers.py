"""W and the probe's calculation out as LaTeX, and W in from the clipboard."""

import streamlit as st

from mlr_core.exports import latex
from mlr_core.scene.edits.sharing import PasteWeights
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_core.views.look import Look, Say, Screen
from mlr_ui.component import send

_FORMULAS = {"weights": latex.weights, "calculation": latex.calculation}


def tab(scene: Scene, say: Say, own: bool) -> None:
    """One formula to copy and, for the user's own scene, a field to paste W into."""
    look = Look(Screen(), say)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        formula = st.segmented_control(
            say("latex.title"),
            list(_FORMULAS),
            format_func=lambda name: say(f"latex.{name}"),
            default="weights",
            required=True,
            key="share-formula",
            width="stretch",
        )
        st.button(say("link.copy"), key="share-copy-latex")
    st.code(_FORMULAS[formula](scene, look), language="latex", height=150)
    if not all(latex.can_set(look.name(name)) for name in scene.classes):
        st.caption(say("latex.numbered"))
    if not own:
        st.caption(say("paste.prepared"))
        return
    with st.form("share-paste", border=False):
        label = say("paste.label", k=scene.k, m=scene.phi.size)
        st.text_area(label, placeholder=say("paste.hint"), key="share-matrix", height=100)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button(say("paste.use"), on_click=_paste, args=[scene, say])
            # Plain text, because a refusal quotes what was pasted.
            st.text(st.session_state.get("share-pasted", ""), width="stretch")


def _paste(scene: Scene, say: Say) -> None:
    edit = PasteWeights(st.session_state["share-matrix"])
    try:
        edit.apply(scene)
    except RefusalError as refusal:
        st.session_state["share-pasted"] = refusal.reason(say)
    else:
        send(edit)
        st.session_state["share-pasted"] = say("paste.done")
