"""Widgets with translated options, whose choice outlasts a change of language or of page.

The browser knows a choice by its words. So each language has a widget of its own, which starts
where the one before it was left.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import streamlit as st

from mlr_ui import language

T = TypeVar("T")


def pick(
    widget: Callable[..., Any],
    label: str,
    options: Mapping[T, str],
    name: str,
    default: T | None = None,
    **settings: Any,
) -> T | None:
    """A radio group or a select box. `options` gives each value's words."""
    values = list(options)

    def show(key: str, start: T | None) -> T | None:
        index = values.index(start) if start is not None and start in options else None
        return cast(T | None, widget(label, values, index, options.get, key=key, **settings))

    return _lasting(name, default, show)


def segments(label: str, options: Mapping[str, str], name: str, **settings: Any) -> str:
    """A segmented control, at first on its first option."""

    def show(key: str, start: str) -> str:
        chosen: str = st.segmented_control(
            label,
            list(options),
            default=start,
            required=True,
            format_func=options.__getitem__,
            key=key,
            **settings,
        )
        return chosen

    return _lasting(name, next(iter(options)), show)


def tabs(titles: list[str], name: str) -> list[Any]:
    """Tabs that know whether they are open."""
    made: list[Any] = []

    def show(key: str, start: int) -> int:
        made.extend(st.tabs(titles, default=titles[start], key=key, on_change="rerun"))
        return next((at for at, tab in enumerate(made) if tab.open), start)

    _lasting(name, 0, show)
    return made


def _lasting(name: str, default: T, show: Callable[[str, T], T]) -> T:
    key = f"{name}-{language.present()}"
    start, last = st.session_state.get(f"lasting-{name}", (default, default))
    if key not in st.session_state:  # Only then, since another default makes another widget.
        start = last
    chosen = show(key, start)
    st.session_state[f"lasting-{name}"] = start, chosen
    return chosen
