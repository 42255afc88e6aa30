"""Which language a visitor reads: their own choice, or else their browser's."""

import streamlit as st

from mlr_core.lessons.lesson import Language
from mlr_ui.words import LANGUAGES, translator

COOKIE = "softmax-lab-language"  # Set by the browser's side of the bridge.


def chosen() -> Language | None:
    """The language that the visitor has switched to, on this visit or an earlier one."""
    return _known(st.session_state.get("language") or st.context.cookies.get(COOKIE))


def present() -> Language:
    """The language to speak."""
    preferred = (st.context.locale or "").lower().partition("-")[0]
    return chosen() or _known(preferred) or LANGUAGES[0]


def switch() -> None:
    """A button that turns to the other language, and is named in that."""
    (other,) = set(LANGUAGES) - {present()}
    st.button(
        translator(other)("page.language"),
        key="language-switch",
        type="tertiary",
        on_click=st.session_state.update,
        kwargs={"language": other},
    )


def _known(code: object) -> Language | None:
    return next((language for language in LANGUAGES if language == code), None)
