"""Loss, accuracy and ‖W‖ over the steps of a run, against the optimum and Newton's method."""

import numpy as np

from mlr_core.scene.window import Array
from mlr_core.views.look import Look
from mlr_core.views.reading import Reading
from mlr_core.views.training.progress import Progress
from mlr_core.views.training.valley import NEWTON
from mlr_ui.figures.theme import Figure, figure, typed_array

TICKS = (0, *(10**power for power in range(7)))
# Each curve's share of the height, from the top.
DOMAINS = {"y": (0.56, 1), "y2": (0.29, 0.51), "y3": (0, 0.24)}


def curves(reading: Reading, look: Look, _fine: bool) -> Figure:
    """Three curves over one axis, logarithmic so that five steps show beside five thousand."""
    progress, palette = reading.progress, look.palette
    if progress is None:
        return figure([], look)
    run, newton = progress.run, progress.newton
    end = 10 ** np.ceil(np.log10(max(run.steps[-1], len(newton), 100)))
    past = slice(run.at + 1)
    own = np.array([run.losses, 100 * run.accuracies, _norms(run.weights)])
    key = newton.tobytes()
    by_newton = reading.problem.kept("newton curves", key, lambda: _measured(progress, newton))
    dotted = {"mode": "lines+markers", "marker": {"size": 5, "symbol": "diamond"}}
    data = _lines(np.arange(len(newton), dtype=float), by_newton, NEWTON, 1, "dot", dotted)
    if progress.has_optimum:
        best = _measured(progress, progress.goal[None]).repeat(2, axis=1)
        data += _lines(np.array([0, end]), best, palette.muted, 1, "dash")
    if run.at + 1 < len(run.steps):
        data += _lines(run.steps[run.at :], own[:, run.at :], palette.muted, 1)
    single = {"mode": "markers"} if run.at == 0 else {}
    data += _lines(run.steps[past], own[:, past], palette.ink, 2, extra=single)
    losses = np.concatenate(
        [own[0], by_newton[0], [progress.loss if progress.endless else progress.least_loss]]
    )
    narrow = losses.max() < 200 * losses.min()
    return figure(data, look, **_layout(end, narrow, look))


def _norms(weights: Array) -> Array:
    norms: Array = np.sqrt((weights**2).sum(axis=(1, 2)))
    return norms


def _measured(progress: Progress, weights: Array) -> Array:
    descent = progress.descent
    losses, accuracies = [*map(descent.value, weights)], [*map(descent.accuracy, weights)]
    return np.array([losses, np.multiply(accuracies, 100), _norms(weights)])


def _lines(
    steps: Array,
    values: Array,
    colour: str,
    width: float,
    dash: str = "solid",
    extra: Figure | None = None,
) -> list[Figure]:
    """One trace for each of the three curves."""
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "x": typed_array(np.log1p(steps)),
            "y": typed_array(row, "f8"),
            "yaxis": axis,
            "customdata": typed_array(steps),
            "hovertemplate": "%{customdata}: %{y:.4~g}<extra></extra>",
            "line": {"color": colour, "width": width, "dash": dash},
            "cliponaxis": False,
            **(extra or {}),
        }
        for axis, row in zip(DOMAINS, values, strict=True)
        if len(steps)
    ]


def _layout(end: float, narrow: bool, look: Look) -> Figure:
    palette, em = look.palette, look.em
    axis = {
        "gridcolor": palette.tint(palette.muted, 0.18),
        "tickfont": {"color": palette.muted},
        "zeroline": False,
        "fixedrange": True,
        "automargin": False,
    }
    titles = (look.say("training.loss"), look.say("training.accuracy"), "‖W‖")
    kinds: tuple[Figure, ...] = (
        {"type": "log", "nticks": 5, "tickformat": ".2~g" if narrow else ".0e"}
        | ({"dtick": "D2"} if narrow else {}),
        {"range": [-4, 104], "tickvals": [0, 50, 100]},
        {"rangemode": "tozero", "nticks": 3, "tickformat": ".3~g"},
    )
    layout: Figure = {
        f"yaxis{name[1:]}": axis
        | kind
        | {"domain": domain, "title": {"text": title, "standoff": 2}}
        for (name, domain), title, kind in zip(DOMAINS.items(), titles, kinds, strict=True)
    }
    layout["xaxis"] = axis | {
        "anchor": "y3",
        "range": [-0.1, float(np.log1p(end)) + 0.1],
        "tickvals": np.log1p(TICKS).tolist(),
        "ticktext": list(map(str, TICKS)),
    }
    return layout | {"margin": {"l": 3.9 * em, "r": 1.3 * em, "t": 0.4 * em, "b": 1.6 * em}}
