"""Messages that may quote users' text, and so must not pass through Markdown."""

from html import escape
from typing import Literal

import streamlit as st

from mlr_core.scene.limits import RefusalError
from mlr_core.tables import Skipped
from mlr_core.views.look import Say


def note(text: str, kind: Literal["file", "remark", "summary", "loaded", "refusal"]) -> None:
    """Show text as it is."""
    role = "alert" if kind == "refusal" else "status"
    st.html(f'<p class="data-note" role="{role}" data-testid="data-{kind}">{escape(text)}</p>')


def cause(refusal: RefusalError, say: Say) -> str:
    """A refusal in the visitor's language, with the reason of the row that it may quote."""
    arguments = {
        name: say(value.key, **value.arguments) if isinstance(value, Skipped) else value
        for name, value in refusal.arguments.items()
    }
    return say(refusal.key, **arguments)
