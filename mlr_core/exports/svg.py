"""Shapes written out as SVG, in the plain subset that slide programs also read."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from mlr_core.views.shapes import SUBPIXELS, Label, Marks, Path, Shape

FONT = "Arial, Helvetica, sans-serif"  # Every machine has it, or one with the same widths.
FONT_SCALE = 0.9  # It runs wider than the app's own, for which the shapes are laid out.


def svg(shapes: Iterable[Shape], size: tuple[float, float], paper: str, title: str) -> str:
    """A picture of flat shapes on a sheet of some colour."""
    width, height = (f"{side:g}" for side in size)
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "xmlns:xlink": "http://www.w3.org/1999/xlink",
            "viewBox": f"0 0 {width} {height}",
            "font-family": FONT,
            "fill-rule": "evenodd",
            "stroke-linejoin": "round",
        },
        width=width,
        height=height,
    )
    SubElement(root, "title").text = title
    symbols = SubElement(root, "defs")
    SubElement(root, "rect", width=width, height=height, fill=paper)
    for shape in shapes:
        if isinstance(shape, Label):
            _label(root, shape)
        elif isinstance(shape, Marks):
            _marks(root, symbols, shape)
        elif shape.xy:
            _path(root, shape)
    return tostring(root, encoding="unicode")


def _vertices(xy: bytes) -> list[list[float]]:
    vertices: list[list[float]] = (np.frombuffer(xy, "<i2").reshape(-1, 2) / SUBPIXELS).tolist()
    return vertices


def _paint(fill: str, stroke: str, width: float) -> dict[str, str]:
    """SVG 1.1 has no #rrggbbaa, so a colour's last two digits become an opacity."""
    paint = {"fill": "none", "stroke-width": f"{width:.4g}"}
    for name, colour in (("fill", fill), ("stroke", stroke)):
        if colour:
            paint[name] = colour[:7]
        if colour[7:]:
            paint[f"{name}-opacity"] = f"{int(colour[7:], 16) / 255:.3f}"
    return paint


def _path(root: Element, path: Path) -> None:
    vertices = _vertices(path.xy)
    ends = path.ends or (len(vertices),)
    runs = [vertices[start:stop] for start, stop in zip((0, *ends), ends, strict=False)]
    if path.wall:
        height, colour = path.wall
        sides = "".join(_line(side, "Z") for run in runs for side in _sides(run, height))
        SubElement(root, "path", {"fill-rule": "nonzero"}, fill=colour, d=sides)
    outline = "".join(_line(run, "Z" if path.fill else "") for run in runs if run)
    element = SubElement(root, "path", _paint(path.fill, path.stroke, path.width), d=outline)
    if path.dash:
        element.set("stroke-dasharray", f"{path.dash:g}")


def _line(vertices: list[list[float]], ending: str) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in vertices) + ending


def _sides(outline: list[list[float]], height: float) -> Iterator[list[list[float]]]:
    """The faces of a slab that the viewer sees: those under the edges that run to the right."""
    for seen, edges in groupby(pairwise(outline), key=lambda edge: edge[1][0] >= edge[0][0]):
        if seen:
            rim = [vertex for edge in edges for vertex in edge]
            rim = [rim[0], *rim[1::2]]
            yield [*rim, *([x, y + height] for x, y in reversed(rim))]


def _marks(root: Element, symbols: Element, marks: Marks) -> None:
    name, scale = f"mark-{len(symbols)}", marks.size / 10
    paint = _paint(marks.fill, marks.stroke, marks.width / scale)
    SubElement(symbols, "path", paint, id=name, d=marks.symbol, transform=f"scale({scale:.4g})")
    group = SubElement(root, "g")
    for x, y in _vertices(marks.xy):
        SubElement(group, "use", {"xlink:href": f"#{name}"}, x=f"{x:g}", y=f"{y:g}")


def _label(root: Element, label: Label) -> None:
    size = FONT_SCALE * label.size
    place = {
        "x": f"{label.x:g}",
        "y": f"{label.y + 0.35 * size:g}",  # The baseline: few programs can centre text themselves.
        "font-size": f"{size:.3g}",
        "text-anchor": {"left": "start", "center": "middle", "right": "end"}[label.align],
    }
    if label.bold:
        place["font-weight"] = "bold"
    if label.upright:
        place["transform"] = f"rotate(-90 {label.x:g} {label.y:g})"
    # XML cannot hold control characters, even escaped.
    text = "".join(" " if c < " " or c in "\ufffe\uffff" else c for c in label.text)
    if label.halo:
        SubElement(root, "text", place | _paint(label.halo, label.halo, size / 4)).text = text
    SubElement(root, "text", place, fill=label.fill).text = text
