"""Hand a value to one of the functions of static/share.js."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from mlr_ui import server

_LOADER = """
export default async ({ data }) =>
  (await import(new URL(data.module, location.origin)))[data.name](data.value);
"""


def call(name: str, value: object) -> None:
    """The browser calls the function, and again whenever the value changes."""
    data = {"module": f"/{server.prefix()}/static/share.js", "name": name, "value": value}
    _renderer()(key=f"share-script-{name}", data=data)


@st.cache_resource(show_spinner=False)
def _renderer() -> ComponentRenderer:
    return st.components.v2.component("softmax_lab_share", js=_LOADER, isolate_styles=False)
