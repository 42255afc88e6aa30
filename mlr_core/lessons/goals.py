"""Whether an exercise is solved. It is judged by what the model does, not by how it is written.

The points, the probe and the window are those that the exercise began with, so moving them does
not help.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from mlr_core import log_softmax, softmax
from mlr_core.lessons.changes import Ordinal, as_matrix, counted
from mlr_core.scene.display import Rows
from mlr_core.scene.points import Points
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array, Pair
from mlr_core.scene.winners import sole_winners

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0)]
Check = tuple[str, object, str]  # A condition, whether it holds, and a number for its message.
_SPOTS = np.mgrid[0:1:61j, 0:1:46j].reshape(2, -1).T


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    """Conditions that must all hold."""

    winner: Ordinal | None = None
    probability: tuple[Ordinal, Share, Share] | None = None
    regions: Ordinal | None = None
    meeting: Pair | None = None
    accuracy: Share | None = None
    test_loss: Annotated[float, Meta(gt=0)] | None = None
    same: Literal["regions", "probabilities"] | None = None
    as_with: Rows | None = None
    changed: tuple[Count, Count] | None = None

    def unmet(self, scene: Scene, start: Scene) -> dict[str, str]:
        """The conditions that do not hold, each with any number that says where it stands."""
        if scene.k != start.k:
            return {"classes": ""}
        checks = [
            *self._at_probe(scene, start),
            *self._across(scene, start),
            *self._on_points(scene, start),
        ]
        if self.changed:
            alike = scene.W.shape == start.W.shape
            count = np.count_nonzero(scene.W != start.W) if alike else scene.W.size
            checks.append(("changed", self.changed[0] <= count <= self.changed[1], str(count)))
        return {name: value for name, holds, value in checks if not holds}

    def _at_probe(self, scene: Scene, start: Scene) -> Iterator[Check]:
        Z = _logits(scene, np.array([start.probe]))
        place = "({:g}, {:g})".format(*start.probe)
        if self.winner:
            yield "winner", sole_winners(Z)[0] == counted(self.winner, scene.k, "class"), place
        if self.probability:
            label, low, high = self.probability
            yield (
                "probability",
                low <= softmax(Z)[0, counted(label, scene.k, "class")] <= high,
                place,
            )

    def _across(self, scene: Scene, start: Scene) -> Iterator[Check]:
        X = start.window.to_plane(_SPOTS)
        Z = _logits(scene, X)
        winners = sole_winners(Z)
        if self.regions:
            count = len(set(winners.tolist()) - {-1})
            yield "regions", count == self.regions, str(count)
        if self.meeting:
            # All classes win somewhere on a small circle around the place.
            angles = np.linspace(0, 2 * np.pi, 360)
            circle = np.column_stack([np.cos(angles), np.sin(angles)]) * start.window.span / 400
            around = sole_winners(_logits(scene, self.meeting + circle))
            yield "meeting", len(set(around.tolist()) - {-1}) >= 3, ""
        if self.same:
            model = start.with_weights(as_matrix(self.as_with, start)) if self.as_with else start
            wanted = _logits(model, X)
            if self.same == "regions":
                yield "same_regions", np.mean(winners == sole_winners(wanted)) >= 0.985, ""
            else:
                yield "same_probabilities", np.allclose(softmax(Z), softmax(wanted), 0, 1e-6), ""

    def _on_points(self, scene: Scene, start: Scene) -> Iterator[Check]:
        if self.accuracy is not None:
            points = _some(start.training, "accuracy needs points")
            right = sole_winners(_logits(scene, points.X)) == points.y
            yield "accuracy", right.mean() >= self.accuracy, str(np.count_nonzero(~right))
        if self.test_loss:
            points = _some(start.points.only(start.points.held), "test_loss needs held-out points")
            log_p = log_softmax(_logits(scene, points.X))[np.arange(len(points)), points.y]
            yield "test_loss", -log_p.mean() < self.test_loss, f"{-log_p.mean():.4g}"


def _logits(scene: Scene, X: Array) -> Array:
    Z: Array = scene.phi.features(X) @ (scene.W - scene.W[0]).T
    return Z


def _some(points: Points, complaint: str) -> Points:
    if not len(points):
        raise ValueError(complaint)
    return points
