"""What a frame is made of: a tree of plain controls, text and pictures."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mlr_core.scene.edits.base import Edit
from mlr_core.views.shapes import Plot, Shape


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
    command: Literal["undo", "redo", "place"] | None = None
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


class Layer(Node, frozen=True):
    """Shapes that are painted together, so that one layer's change leaves the others alone."""

    shapes: Sequence[Shape]


class Picture(Node, frozen=True):
    """Layers on top of each other. It is empty until the browser has reported its size."""

    name: str
    children: Sequence[Layer | None] = ()
    plot: Plot | None = None
    board: bool = False  # Whether the tools work on it.
    description: str = ""


def changes(new: Node, old: Node | None) -> Node | None:
    """The new tree with None in place of every branch that the browser already has."""
    if new == old:
        return None
    if isinstance(new, Box | Picture) and isinstance(old, type(new)):
        before = [*old.children, *[None] * (len(new.children) - len(old.children))]
        pairs = zip(new.children, before, strict=False)
        return replace(new, children=[child and changes(child, was) for child, was in pairs])
    return new
