"""The 3D view: probability surfaces or logit planes, with the points and the probe.

The graphics card works in single precision, so everything lies in the unit cube. The ticks and
the hover labels carry the true numbers.
"""

import numpy as np

from mlr_core.model.softmax import log_sigmoid
from mlr_core.scene.numerals import round_step
from mlr_core.scene.window import Array, Pair
from mlr_core.views import meshes
from mlr_core.views.axes import ticks
from mlr_core.views.board import axis_titles, drawn_points
from mlr_core.views.landscape import log_odds
from mlr_core.views.look import Look
from mlr_core.views.reading import Reading
from mlr_core.views.space import MOST_POINTS, shown_classes
from mlr_ui.figures.theme import Figure, figure, literal, literal_in_space, typed_array

GLYPHS = "●■▲◆★✚⬢▼"  # Plotly's 3D markers have no triangle.
FLOOR = -5  # These are log-odds.
FINE_LEVELS = (-8, FLOOR, -3.6, -2.6, -1.8, -1.1, -0.4, 0.4, 1.1, 1.8, 2.6, 3.6, 5, 8)
COARSE_LEVELS = (FLOOR, -2.8, -1.3, 1.3, 2.8, 5)
LIGHTING = {"ambient": 0.68, "diffuse": 0.5, "specular": 0, "fresnel": 0}
# The defaults take the thin triangles of a cliff for rounding errors, and leave them unlit.
EXACT_NORMALS = {"facenormalsepsilon": 0, "vertexnormalsepsilon": 0}
LIFT = 0.008  # What lies on a surface must not sink into it.


def relief(reading: Reading, look: Look, fine: bool, probe: bool = True) -> Figure:
    """The figure."""
    scene = reading.scene
    logits = scene.display.relief == "logits"
    classes = shown_classes(scene)
    spots, Z = _grid(reading, fine)
    heights = (0.0, 1.0)
    if logits:
        planes = reading.landscape.true_logits(spots.reshape(2, -1).T).reshape(Z.shape)
        heights = _round_limits(planes)
        surfaces = {i: meshes.over_grid(spots, planes[i]) for i in classes}
    else:
        odds = log_odds(Z)
        surfaces = {i: _probability(spots, odds[i], fine, len(classes) == 1) for i in classes}
    data = [
        *(
            _surface(reading, look, i, mesh, heights, fine)
            for i, mesh in surfaces.items()
            if len(mesh.triangles)
        ),
        _boundaries(reading, look, heights),
        _points(reading, look, heights),
        *([_probe(reading, look, heights)] if probe else []),
    ]
    titles = (*axis_titles(scene, look), look.say("space.logit" if logits else "space.p"))
    limits = (scene.window.x1, scene.window.x2, heights)
    space: Figure = {
        f"{name}axis": _axis(limits[at], titles[at], name == "z", look)
        for at, name in enumerate("xyz")
    }
    space |= {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.33, "y": 1, "z": 0.72},
        "camera": {
            "eye": {"x": 0.55, "y": -1.75, "z": 1.35},
            "center": {"x": -0.04, "y": 0, "z": -0.14},
        },
        "dragmode": "turntable",
    }
    margin = dict.fromkeys("lrtb", 0)
    return figure(data, look, {"plotGlPixelRatio": look.screen.density}, scene=space, margin=margin)


def _grid(reading: Reading, fine: bool) -> tuple[Array, Array]:
    spots, Z = reading.landscape.grid
    if fine:
        return spots, Z
    rows, columns = (
        np.linspace(0, n - 1, min(n // 3 + 1, 19)).round().astype(int) for n in Z.shape[1:]
    )
    return spots[:, rows][:, :, columns], Z[:, rows][:, :, columns]


def _round_limits(Z: Array) -> Pair:
    """Limits in steps so large that the axis seldom moves during a drag."""
    step = round_step(max(np.ptp(Z), 1e-9 * np.abs(Z).max(), 2) / 2)
    return step * float(np.ceil(Z.min() / step - 1)), step * float(np.floor(Z.max() / step + 1))


def _probability(spots: Array, odds: Array, fine: bool, alone: bool) -> meshes.Mesh:
    """Among other surfaces, one ends just above the floor: there they would all be one sheet."""
    levels = FINE_LEVELS if fine else COARSE_LEVELS
    vertices, triangles = meshes.cut(meshes.over_grid(spots, odds), levels)
    if not alone:
        above = triangles[vertices[triangles, 2].max(axis=1) > FLOOR]
        used, corners = np.unique(above, return_inverse=True)
        vertices, triangles = vertices[used], corners.reshape(-1, 3)
    vertices[:, 2] = np.exp(log_sigmoid(vertices[:, 2]))
    return meshes.Mesh(vertices, triangles)


def _placed(spots: Array, values: Array, heights: Pair, lift: float = 0) -> Figure:
    up = (values - heights[0]) / (heights[1] - heights[0]) + lift
    return {"x": typed_array(spots[:, 0]), "y": typed_array(spots[:, 1]), "z": typed_array(up)}


def _hover(reading: Reading, spots: Array, values: Array, title: str) -> Figure:
    numbers = np.column_stack([reading.scene.window.to_plane(spots), values])
    place = "x₁ = %{customdata[0]:.5~g}, x₂ = %{customdata[1]:.5~g}"
    template = f"{title} = %{{customdata[2]:.4~g}}<br>{place}<extra></extra>"
    return {"customdata": typed_array(numbers, "f8"), "hovertemplate": template}


def _surface(
    reading: Reading, look: Look, i: int, mesh: meshes.Mesh, heights: Pair, fine: bool
) -> Figure:
    scene, palette = reading.scene, look.palette
    spots, values = mesh.vertices[:, :2], mesh.vertices[:, 2]
    name, logits = literal(look.name(scene.classes[i])), scene.display.relief == "logits"
    title = f"z({name})" if logits else f"p({name} | x)"
    return {
        "type": "mesh3d",
        **_placed(spots, values, heights),
        **{key: typed_array(mesh.triangles[:, at], "u4") for at, key in enumerate("ijk")},
        **(_hover(reading, spots, values, title) if fine else {"hoverinfo": "skip"}),
        "color": palette.tint(palette.classes[i], 0.62),
        "lighting": LIGHTING | EXACT_NORMALS,
        "lightposition": {"x": 2e4, "y": -6e4, "z": 1e5},
    }


def _boundaries(reading: Reading, look: Look, heights: Pair) -> Figure:
    """The creases of the logits' upper side; for probabilities, the same lines on the floor."""
    gap = np.full((1, 3), np.nan)
    runs = [np.empty((0, 3))]
    for boundary in reading.landscape.boundaries:
        for line in boundary.lines:
            on_top = reading.scene.display.relief == "logits"
            values = (
                reading.landscape.true_logits(line)[boundary.i] if on_top else np.zeros(len(line))
            )
            runs += [np.column_stack([line, values]), gap]
    places = np.concatenate(runs)
    return {
        "type": "scatter3d",
        "mode": "lines",
        **_placed(places[:, :2], places[:, 2], heights, LIFT / 2),
        "line": {"color": look.palette.ink, "width": look.em / 3},
        "hoverinfo": "skip",
    }


def _points(reading: Reading, look: Look, heights: Pair) -> Figure:
    """Each point at its own class's logit, or at the height of its one-hot label."""
    scene, classes = reading.scene, shown_classes(reading.scene)
    spots = scene.window.to_spots(scene.points.X)
    which = drawn_points(scene, spots, MOST_POINTS)
    spots, y = spots[which], scene.points.y[which]
    if scene.display.relief == "logits":
        values = reading.landscape.true_logits(spots)[
            y if len(classes) > 1 else classes[0], np.arange(len(y))
        ]
    else:
        values = np.isin(y, classes).astype(np.float64)
    size = look.em * (1.6 if len(y) < 100 else 1)
    return {
        "type": "scatter3d",
        "mode": "text",
        **_placed(spots, values, heights, 3 * LIFT),
        "text": [GLYPHS[label] for label in y.tolist()],
        "textposition": "middle center",
        "textfont": {"size": size, "color": [look.palette.classes[label] for label in y.tolist()]},
        "hoverinfo": "skip",
    }


def _probe(reading: Reading, look: Look, heights: Pair) -> Figure:
    """A stem from the floor, with a bead where it meets each surface."""
    scene = reading.scene
    logits = scene.display.relief == "logits"
    at_probe = scene.probe_logits if logits else np.exp(reading.probe_log_p)
    values = np.array([heights[0], *sorted(at_probe[shown_classes(scene)])])
    values = values if scene.window.shows(scene.probe) else values[:0]
    spots = np.tile(scene.window.to_spots(scene.probe), (len(values), 1))
    return {
        "type": "scatter3d",
        "mode": "lines+markers",
        **_placed(spots, values, heights, 3 * LIFT),
        **_hover(reading, spots, values, "z" if logits else "p"),
        "line": {"color": look.palette.probe, "width": look.em / 3},
        "marker": {"color": look.palette.probe, "size": look.em / 4, "symbol": "x"},
    }


def _axis(limits: Pair, title: str, upright: bool, look: Look) -> Figure:
    marks, remark = ticks(limits, 6)
    # At the floor, the upright axis's label would print over another's.
    marks = [(share, "" if upright and share < 0.05 else text) for share, text in marks]
    palette = look.palette
    return {
        "range": [-0.02, 1.04],
        "tickvals": [share for share, _ in marks],
        "ticktext": [text for _, text in marks],
        "tickfont": {"color": palette.muted},
        "title": {"text": literal_in_space(f"{title} ({remark})" if remark else title)},
        "gridcolor": palette.tint(palette.muted, 0.3),
        "tickangle": 0,
        "zeroline": False,
        "showspikes": False,
    }
