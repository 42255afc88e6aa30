"""What the parts of a page are made of: a tree of plain controls, text and places for pictures."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mlr_core.scene.edits.base import Edit

# What the browser does by itself: see static/buttons.js, and for the second line static/lesson.js.
Command = Literal[
    "undo", "redo", "place",
    "next", "previous", "step", "stage", "pick", "reset", "present", "playground",
]  # fmt: skip


class Node(Struct, frozen=True, tag=True, tag_field="is", omit_defaults=True, kw_only=True):
    """What any node may have."""

    style: str = ""  # Class names in the style sheet.
    colour: str = ""
    label: str = ""  # Its name for screen readers.
    tip: str = ""
    role: str = ""
    testid: str = ""


class Box(Node, frozen=True):
    """Other nodes in order. In a frame's changes, None stands for one that stayed as it was."""

    children: Sequence[Node | None]


class Text(Node, frozen=True):
    """Literal text."""

    text: str


class Symbol(Node, frozen=True):
    """A small icon, as an SVG path within ±12."""

    path: str


class Bar(Node, frozen=True):
    """A share between 0 and 1."""

    share: float


class Thumbnail(Node, frozen=True):
    """A tiny square picture: signed bytes, row by row from the top."""

    values: bytes


class Button(Node, frozen=True):
    """Sends an edit, picks a tool, or runs one of the browser's own commands."""

    children: Sequence[Node]
    edit: Edit | None = None
    tool: str | int | None = None  # A number is the class to place.
    command: Command | None = None
    argument: int = 0
    pressed: bool | None = None
    disabled: bool = False


class Field(Node, frozen=True):
    """A number to type or step. It shows `text`, and `exact` while it is being edited."""

    text: str
    edit: Edit
    exact: str = ""
    cell: tuple[int, int] | None = None  # A cell of W can also be touched and scrubbed.


class Slider(Node, frozen=True):
    """Sends its edit with a whole `position`."""

    position: int
    limits: tuple[int, int]
    edit: Edit
    spoken: str


class Choice(Node, frozen=True):
    """A list to choose from. Its edit, or its command, gets the `position` of the choice."""

    options: Sequence[str]
    position: int
    edit: Edit | None = None
    command: Command | None = None


class Picture(Node, frozen=True):
    """The place of a drawing. The browser reports its size, and then gets the drawing by name."""

    name: str
    board: bool = False  # Whether the tools work on it.
    description: str = ""


class Chart(Node, frozen=True):
    """The place of a Plotly figure, which the browser asks for by name when it has time."""

    name: str
    duty: float  # The share of the browser's time that it may take while the scene changes.
    spatial: bool = False  # Whether it needs WebGL.
    description: str = ""  # Of the keys that turn a spatial one.


class Ticker(Node, frozen=True):
    """Sends its edit once a frame while it is on the screen, with a pause in milliseconds."""

    edit: Edit
    pause: int = 0


class Formula(Node, frozen=True):
    """A copy of one that Streamlit has set on the page, with the theme's colours for LaTeX's."""

    name: str
    colours: dict[str, str]


class Solved(Node, frozen=True):
    """Has the browser remember that an exercise is solved."""

    name: str


class Announcement(Node, frozen=True):
    """Text for screen readers only, which they speak once it has stopped changing."""

    text: str


def changes(new: Node, old: Node | None) -> Node | None:
    """The new tree with None in place of every branch that the browser already has."""
    if new == old:
        return None
    if isinstance(new, Box) and isinstance(old, Box):
        pairs = zip(new.children, chain(old.children, repeat(None)), strict=False)
        return replace(new, children=[child and changes(child, was) for child, was in pairs])
    return new
