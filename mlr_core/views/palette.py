"""The colour and the symbol of each class, in the light and the dark theme."""

from dataclasses import dataclass
from functools import cache

# SVG paths of about equal visual weight, in the order of `scene.state.SHAPES`.
SYMBOLS = (
    "M9 0A9 9 0 1 0-9 0A9 9 0 1 0 9 0Z",
    "M-8-8H8V8H-8Z",
    "M0-11L10.4 7.5H-10.4Z",
    "M0-11L10 0L0 11L-10 0Z",
    "M0-12L3.4-4.6L11.4-3.7L5.5 1.8L7 9.7L0 5.8L-7 9.7L-5.5 1.8L-11.4-3.7L-3.4-4.6Z",
    "M-4-10H4V-4H10V4H4V10H-4V4H-10V-4H-4Z",
    "M-5.5-7H5.5L11.5 0L5.5 7H-5.5L-11.5 0Z",
    "M0 11L10.4-7.5H-10.4Z",
)
RING = SYMBOLS[0]
CROSS = "M-10-7L-7-10L0-3L7-10L10-7L3 0L10 7L7 10L0 3L-7 10L-10 7L-3 0Z"
BRACKETS = "M-10-4V-10H-4M4-10H10V-4M10 4V10H4M-4 10H-10V4"


@dataclass(frozen=True)
class Palette:
    """Colours as #rrggbb. Those of the classes have enough contrast to be used for text."""

    paper: str
    ink: str
    muted: str
    probe: str
    classes: tuple[str, ...]

    def tint(self, colour: str, strength: float) -> str:
        """A colour thinned with the paper's."""
        return mix(self.paper, colour, strength)


LIGHT = Palette(
    paper="#ffffff",
    ink="#1d232b",
    muted="#626875",
    probe="#bf0f96",
    classes=(
        "#cf2f2b",
        "#0f7b55",
        "#1f5fcc",
        "#a85a00",
        "#7443c9",
        "#07788c",
        "#6d6a00",
        "#59606e",
    ),
)
DARK = Palette(
    paper="#101317",
    ink="#e8ebef",
    muted="#a3aab8",
    probe="#ff6fdc",
    classes=(
        "#ff7069",
        "#3ecf96",
        "#6aa5ff",
        "#ffab40",
        "#b996ff",
        "#45d0e6",
        "#d3cf4a",
        "#b4bcca",
    ),
)


@cache
def mix(one: str, other: str, share: float) -> str:
    """So much of the other colour, and the rest of the one."""
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in channels).hex()
