"""The board and the 3D view as pictures. static/snapshots.js saves all but the SVG."""

import msgspec
import streamlit as st

from mlr_core.exports.picture import board_svg
from mlr_core.scene.state import Scene
from mlr_core.views.glms.classifiers import COMPARED
from mlr_core.views.look import Say
from mlr_ui import lasting
from mlr_ui.figures.slide import relief_slide
from mlr_ui.share import script


def tab(scene: Scene, say: Say, view: str) -> None:
    """A preview, and a row of buttons for each view."""
    preview = st.container(key="share-preview")
    with st.container(horizontal=True, gap="medium"):
        dark = st.toggle(say("picture.dark"), key="share-dark")
        probe = view == "counts" or st.toggle(
            say("picture.with_probe"), True, key="share-probe", persist_state="session"
        )
    family = "poisson" if view == "counts" else ""
    if view == "classes":
        names = {name: say(f"glm.{name}") for name in COMPARED}
        family = lasting.segments(
            say("glm.view"), names, "share-family", label_visibility="collapsed"
        )
    picture = board_svg(scene, say, dark, probe, family)
    name = f"softmax-lab-{family}" if family else "softmax-lab"
    script.call("nameBoard", name)
    preview.image(picture, width="stretch", alt=say("board.name"))
    with st.container(horizontal=True, vertical_alignment="center", key="share-saving-board"):
        st.text(say("picture.rates" if view == "counts" else "picture.board"), width="stretch")
        st.button(say("picture.png"), key="share-png")
        st.download_button(say("picture.svg"), picture, f"{name}.svg", on_click="ignore")
    if family:  # The 3D view is of the W that this page does not show.
        return
    figure = msgspec.json.encode(relief_slide(scene, say, dark, probe), enc_hook=lambda x: x.item())
    script.call("offerRelief", {"title": say("page.product"), "figure": figure.decode()})
    with st.container(horizontal=True, vertical_alignment="center", key="share-saving-relief"):
        st.text(say("picture.relief"), width="stretch")
        st.button(say("picture.png"), key="share-relief-png")
        st.button(say("picture.html"), key="share-relief-html")
    st.caption(say("picture.camera"))
