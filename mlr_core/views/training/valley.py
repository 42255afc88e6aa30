"""The loss over two weights, with the others at their optimum, and the paths across it."""

import numpy as np

from mlr_core.fitting.descent import Descent
from mlr_core.scene.edits.looking import ChoosePlane, plane_of
from mlr_core.scene.limits import MAX_COORDINATE
from mlr_core.scene.window import Array, Window
from mlr_core.views import contours
from mlr_core.views.axes import axes
from mlr_core.views.contours import areas
from mlr_core.views.look import Look
from mlr_core.views.matrix import term_names
from mlr_core.views.nodes import Box, Choice, Node, Picture, Text
from mlr_core.views.palette import RING, SYMBOLS
from mlr_core.views.reading import Reading
from mlr_core.views.shapes import Drawing, Marks, Path, Plot, Shape, Size, joined, pack
from mlr_core.views.training.progress import Progress

NEWTON = "#c77700"  # Tells its steps from descent's in both themes.
MOST_POINTS = 200  # Of more, a sample shapes the contours.
_MESH = np.array(np.meshgrid(*[np.linspace(0, 1, 27)] * 2))
# Of the root of the height, which contours well.
_LEVELS = np.sqrt(2.0 ** np.arange(-7, 0)).tolist()


def place(reading: Reading, look: Look) -> Box:
    """The choice of the two weights, over the picture."""
    scene, say = reading.scene, look.say
    names = [
        f"{look.name(name)} {term}" for name in scene.classes for term in term_names(scene, look)
    ]
    plane = plane_of(scene)
    choices: list[Node] = []
    for axis, key in enumerate(("training.across", "training.up")):
        edit = ChoosePlane(axis)
        choices += [Text("→↑"[axis]), Choice(names, plane[axis], edit, label=say(key))]
    about = say("training.valley")
    if len(scene.training) > MOST_POINTS:
        about += " " + say("training.valley_sampled", count=MOST_POINTS)
    picture = Picture("valley", label=about, tip=about, role="img", testid="valley")
    return Box([Box(choices, style="group"), picture], style="valley")


def draw(reading: Reading, look: Look, size: Size) -> Drawing:
    """Contours that hold still while the run goes on, and over them the paths."""
    progress, palette, em = reading.progress, look.palette, look.em
    if progress is None:
        return Drawing([], palette.paper)
    plane = list(plane_of(reading.scene))
    run, goal = progress.run, progress.goal.ravel()[plane]
    path = run.weights.reshape(len(run.table), -1)[:, plane]
    window = _window(goal, path)
    plot = Plot(
        round(2.9 * em), round(0.5 * em), size[0] - round(3.7 * em), size[1] - round(2.1 * em)
    )
    key = plot, window, *plane, look.screen.dark, progress.goal.tobytes()
    ground = reading.problem.kept(
        "valley", key, lambda: _ground(progress, plane, window, plot, look)
    )

    def pixels(weights: Array) -> Array:
        return plot.pixels(window.to_spots(weights).clip(0, 1))

    newton = pixels(progress.newton.reshape(-1, reading.scene.W.size)[:, plane])
    paths: list[Shape] = [
        Path(*joined([newton] if len(newton) else []), stroke=NEWTON, width=1.5, dash=3),
        Marks(pack(newton), SYMBOLS[3], 0.28 * em, NEWTON),
        Path(pack(pixels(path[run.at :])), stroke=palette.muted),
        Path(pack(pixels(path[: run.at + 1])), stroke=palette.ink, width=em / 8),
        Marks(pack(pixels(path[run.at][None])), RING, 0.4 * em, palette.ink, palette.paper),
    ]
    if progress.has_optimum:
        paths.append(
            Marks(pack(pixels(goal[None])), RING, 0.65 * em, stroke=palette.ink, width=1.5)
        )
    return Drawing([ground, paths], palette.paper)


def _window(goal: Array, path: Array) -> Window:
    """Around the goal, and growing by leaps, so that it seldom moves."""
    goal = goal.clip(-MAX_COORDINATE / 4, MAX_COORDINATE / 4)
    reach = np.maximum(1.1 * np.abs(path - goal).max(axis=0), np.abs(goal) / 2)
    reach = np.where(reach > 1e-15, reach, 1).clip(max=MAX_COORDINATE / 4)
    reach = np.sqrt(2) ** np.ceil(2 * np.log2(reach))
    (left, bottom), (right, top) = (goal - reach).tolist(), (goal + reach).tolist()
    return Window((left, right), (bottom, top))


def _ground(
    progress: Progress, plane: list[int], window: Window, plot: Plot, look: Look
) -> list[Shape]:
    palette = look.palette
    weights = window.to_plane(_MESH.reshape(2, -1).T)
    J = losses_over(progress.descent, progress.goal, plane, weights).reshape(_MESH.shape[1:])
    heights = np.sqrt((J - J.min()) / max(np.ptp(J), 1e-300))
    outlines = contours.above(_MESH, heights[None], _LEVELS)
    bands = [
        Path(xy, ends, fill=palette.tint(palette.muted, 0.06 * at))
        for at, (xy, ends) in enumerate(areas(outlines, plot.pixels(outlines.spots)), 1)
        if xy
    ]
    return [*bands, *axes(plot, window.x1, window.x2, ("", ""), palette, look.em)]


def losses_over(descent: Descent, W: Array, plane: list[int], weights: Array) -> Array:
    """J, up to a constant, with two of W's entries replaced by each of some pairs."""
    n, m = descent.phi.shape
    sample = descent
    if n > MOST_POINTS:
        which = np.random.default_rng(0).choice(n, MOST_POINTS, replace=False)
        sample = Descent(descent.phi[which], descent.Y[which], descent.l2 * MOST_POINTS / n)
    change = weights - W.ravel()[plane]
    Z = np.repeat((W @ sample.phi.T)[:, None], len(weights), axis=1)
    for axis, entry in enumerate(plane):
        Z[entry // m] += np.outer(change[:, axis], sample.phi[:, entry % m])
    Z -= Z.max(axis=0)
    total = np.exp(Z.clip(min=-50), dtype=np.float32).sum(axis=0)
    J = (np.log(total) - np.einsum("kgn,nk->gn", Z, sample.Y)).mean(axis=1)
    J += weights**2 @ (np.mod(plane, m) > 0) * descent.l2 / n / 2
    # Tilted to the slope that all points give, a sample's valley has its bottom in the right place.
    tilt = descent.gradient(W) - sample.gradient(W)
    losses: Array = J + change @ tilt.ravel()[plane]
    return losses
