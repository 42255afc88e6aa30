"""Mount the live parts in a Streamlit page, and let widgets send them edits."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, cast

import msgspec
import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from mlr_core.scene import storage
from mlr_core.scene.edits.base import Edit
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.state import Scene
from mlr_ui import language, server
from mlr_ui.summary import Summary
from mlr_ui.words import catalogue

_LOADER = """
export default async function (component) {
  const lab = await import(new URL(component.data.module, location.origin));
  return lab.mount(component);
}
"""


class Report(msgspec.Struct):
    """What the browser tells Streamlit."""

    summary: Summary | None
    sender: str
    delivered: int
    opening: int = 0


class Loan(msgspec.Struct):
    """The scene on the screen, as the browser hands it over."""

    revision: float
    pieces: list[str]
    own: bool
    step: Annotated[str, msgspec.Meta(pattern="^[a-z0-9-]*$")]


class Shown(NamedTuple):
    """A scene, whether it is the user's own, and the lesson's step if it belongs to one."""

    scene: Scene
    own: bool
    step: str
    revision: float


@dataclass
class Outbox:
    """Numbered edits from widgets, offered again on every run until the browser has made them."""

    sender: str = field(default_factory=secrets.token_hex)
    sent: int = 0
    waiting: list[tuple[int, Edit]] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)
    opening: int = 0  # Counts how often Share has been opened, but is 0 while it is closed.


def outbox() -> Outbox:
    """This visitor's outbox."""
    box: Outbox = st.session_state.setdefault("outbox", Outbox())
    return box


def send(edit: Edit) -> None:
    """Have the browser edit the user's own scene. Call this from a widget's callback."""
    box = outbox()
    box.sent += 1
    box.waiting.append((box.sent, edit))


def bound(
    name: str, value: object, edit: Callable[[Any], Edit], argument: str = "value"
) -> dict[str, Any]:
    """Arguments that make a widget show a value of the scene, and send an edit when changed.

    When the scene changes by other means, the widget is replaced by one with the new default.
    Setting its state would not do: in a closed menu it misses that, and later reports its old
    default as the user's choice. While edits are under way the widget is ahead, and stays.
    """
    name = f"{name}-{outbox().sender[:6]}"  # Or the browser would hand a new session old values.
    name += f"-{language.present()}"  # It knows a choice by its words.
    version, default = st.session_state.setdefault(f"bound-{name}", (0, value))
    if st.session_state.get(f"{name}-{version}", default) != value and not outbox().waiting:
        version, default = st.session_state[f"bound-{name}"] = version + 1, value
    key = f"{name}-{version}"
    return {argument: default, "key": key, "on_change": lambda: send(edit(st.session_state[key]))}


def live(part: str, slot: tuple[str, Scene] | None = None) -> None:
    """Show one of the parts that `mlr_core.views.frame` draws.

    It shows the user's scene, or else the named slot's, which begins as the scene given.
    """
    prepared = slot and {"name": slot[0], "pieces": storage.pieces_of(slot[1])}
    _mount(part, {"part": part, "slot": prepared})


def live_lesson(outline: object) -> None:
    """Show the lesson. The browser chooses the step, and with it the slot."""
    _mount("lesson", {"part": "lesson", "outline": outline})


def present_scene() -> Scene | None:
    """The user's own scene, on a page that shows no other; see `shown`."""
    found = shown()
    return found.scene if found and found.own else None


def shown() -> Shown | None:
    """The whole scene on the screen, or None until it has arrived.

    While a page calls this, every finished gesture reruns the page.
    """
    # No scene has a negative revision, and a new one each time tells the browser to offer again.
    revision, found = st.session_state.setdefault("loan", (-time.time(), None))
    if not st.session_state["borrowing"]:
        st.session_state["borrowing"] = True
        _mount("loan", {"has": revision}, on_scene_change=_take_loan)
    return cast(Shown | None, found)


def forget_scene() -> None:
    """Drop a scene that nothing has kept up to date."""
    if not st.session_state["borrowed"]:
        st.session_state.pop("loan", None)


def _take_loan() -> None:
    with suppress(msgspec.ValidationError, RefusalError):
        loan = msgspec.convert(_heard("loan", "scene"), Loan)
        st.session_state["loan"] = (
            loan.revision,
            Shown(storage.restore(loan.pieces), loan.own, loan.step, loan.revision),
        )


def bridge() -> None:
    """Carry the outbox to the browser and its report back. Every page has one, unseen."""
    st.session_state["borrowed"] = st.session_state.get("borrowing")  # In the last run.
    st.session_state["borrowing"] = False
    box = outbox()
    spoken = language.present()
    data = {
        "sender": box.sender,
        "edits": msgspec.to_builtins(box.waiting),
        "words": {
            key: text for key, text in catalogue(spoken).items() if key.startswith("browser.")
        },
        "language": spoken,
        "cookie": f"{language.COOKIE}={spoken}" if language.chosen() else "",
    }
    _mount("bridge", data, on_report_change=_take_report)


def _take_report() -> None:
    try:
        report = msgspec.convert(_heard("bridge", "report"), Report)
    except msgspec.ValidationError:
        return
    box = outbox()
    box.summary, box.opening = report.summary or box.summary, report.opening
    if report.sender == box.sender:
        box.waiting = [(number, edit) for number, edit in box.waiting if number > report.delivered]


def _heard(name: str, field: str) -> object:
    """What a component has said, or None if it has left the page while that was under way."""
    return st.session_state.get(f"live-{name}", {}).get(field)


def _mount(name: str, data: dict[str, Any], **callbacks: Any) -> None:
    module = f"/{server.prefix()}/static/main.js"
    _renderer()(key=f"live-{name}", data=data | {"module": module}, **callbacks)


@st.cache_resource(show_spinner=False)
def _renderer() -> ComponentRenderer:
    return st.components.v2.component("softmax_lab", js=_LOADER, isolate_styles=False)
