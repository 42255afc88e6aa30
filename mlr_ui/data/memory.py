"""Keep the result of slow work from one run of the page to the next."""

from collections.abc import Callable
from typing import TypeVar, cast

import streamlit as st

from mlr_core.tables import TableError

T = TypeVar("T")


def remembered(name: str, inputs: object, work: Callable[[], T]) -> T:
    """The result or refusal of `work`, which runs again only for other inputs.

    Streamlit's caches would keep a visitor's data after they have left.
    """
    known, outcome = st.session_state.get(f"data-{name}", (None, None))
    if outcome is None or known != inputs:
        try:
            outcome = work()
        except TableError as refusal:
            outcome = TableError(refusal.key, **refusal.arguments)
        st.session_state[f"data-{name}"] = inputs, outcome
    if isinstance(outcome, TableError):
        raise TableError(outcome.key, **outcome.arguments)
    return cast(T, outcome)
