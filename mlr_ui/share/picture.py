"""The board as a picture."""

import streamlit as st

from mlr_core.exports.picture import board_svg
from mlr_core.scene.state import Scene
from mlr_core.views.look import Say


def tab(scene: Scene, say: Say) -> None:
    """A preview, and buttons to save it."""
    preview = st.container(key="share-preview")
    with st.container(horizontal=True, vertical_alignment="center"):
        buttons = st.container(horizontal=True, width="content")
        picture = board_svg(scene, say, st.toggle(say("picture.dark"), key="share-dark"))
    preview.image(picture, width="stretch")
    buttons.download_button(say("picture.svg"), picture, "softmax-lab.svg", on_click="ignore")
    buttons.button(say("picture.png"), key="share-png")  # share.js paints it from the preview.
