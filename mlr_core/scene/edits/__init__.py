"""Edits are small typed values; `apply` turns a scene and some edits into the next scene."""

from collections.abc import Iterable

from msgspec.structs import replace

from mlr_core.scene.edits import looking, points, setup, weights
from mlr_core.scene.edits.base import Cancel, Edit
from mlr_core.scene.state import Scene

AnyEdit = (
    Cancel
    | points.AddPoint
    | points.Spray
    | points.Erase
    | points.EraseSelected
    | points.Clear
    | points.MovePoint
    | points.MoveProbe
    | points.Relabel
    | points.SelectNext
    | points.Nudge
    | points.SetCoordinate
    | weights.SetWeight
    | weights.SetScale
    | weights.ResetWeights
    | weights.SetMode
    | weights.FitOnce
    | weights.SetPenalty
    | looking.Pan
    | looking.FitView
    | setup.LoadExample
    | setup.Redraw
    | setup.UsePolynomial
    | setup.UseBumps
    | setup.Standardise
    | setup.SetClasses
    | setup.Rename
    | setup.HoldOut
)


def apply(scene: Scene, edits: Iterable[Edit], start: Scene | None = None) -> Scene:
    """Apply the edits of a gesture that began at `start`, and refit once if the mode asks for it.

    Raises a RefusalError if an edit cannot be made.
    """
    start = start or scene
    for edit in edits:
        before = start if edit.from_start else scene
        scene = edit.apply(before)
        unchanged = scene.verdict is not None and scene.verdict is before.verdict
        if unchanged and not scene.poses_same_problem(before):
            scene = replace(scene, verdict=None)
    return scene.fitted() if scene.mode == "fit" and scene.verdict is None else scene
