"""What every page begins with."""

import streamlit as st

from mlr_core.views.look import Say
from mlr_ui import component
from mlr_ui.server import STATIC
from mlr_ui.words import translator


def begin() -> Say:
    """Set up title, style and the bridge to the browser, and return the visitor's translator."""
    say = translator()
    st.set_page_config(say("page.product"), str(STATIC / "icon.svg"), layout="wide")
    st.logo(str(STATIC / "icon.svg"))
    st.html(STATIC / "page.css")
    st.html(STATIC / "lab.css")
    component.bridge()
    return say
