"""What every page begins with."""

from functools import cache
from pathlib import Path

import streamlit as st

from mlr_core.views.look import Say
from mlr_ui import component, language
from mlr_ui.server import STATIC
from mlr_ui.words import translator

STYLES = Path(__file__).parent / "styles"


def words() -> Say:
    """This visitor's translator."""
    return translator(language.present())


def begin() -> None:
    """Set up title, style and the bridge to the browser."""
    st.set_page_config(words()("page.product"), str(STATIC / "icon.svg"), layout="wide")
    st.logo(str(STATIC / "icon.svg"))
    st.html(_style())
    component.bridge()
    language.switch()


@cache
def _style() -> str:
    """All style sheets in the order of their names, so that base.css yields to those after it."""
    sheets = (sheet.read_text("utf-8") for sheet in sorted(STYLES.glob("*.css")))
    return f"<style>{''.join(sheets)}</style>"
