"""Edits of all rows of W at once. Softmax sees only their differences."""

import numpy as np

from mlr_core.scene.edits.base import Edit, existing
from mlr_core.scene.edits.weights import CellEdit
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import add_steps
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array


class AddToRows(CellEdit, frozen=True):
    """Change one entry of the vector that is added to every row."""

    column: int

    def apply(self, scene: Scene) -> Scene:
        vector, j = np.zeros(scene.phi.size), existing(self.column, scene.phi.size)
        before = added(scene)[j]
        vector[j] = add_steps(self.weight(before, j, scene), -1, before)
        return _plus(scene, vector)


class CentreRows(Edit, frozen=True):
    """Make each column sum to zero."""

    def apply(self, scene: Scene) -> Scene:
        mean = scene.W.mean(axis=0)
        # Of a column that is centred already, the mean is only rounding error.
        return _plus(scene, np.where(np.abs(mean) > 1e-14 * np.abs(scene.W).max(axis=0), -mean, 0))


class MakeReference(Edit, frozen=True):
    """Make one class's row zero."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        return _plus(scene, -scene.W[existing(self.label, scene.k)])


class DropBiases(Edit, frozen=True):
    """Set the biases to zero. Unlike the others here, this does change the picture."""

    def apply(self, scene: Scene) -> Scene:
        return scene.by_hand(scene.W * (np.arange(scene.phi.size) > 0))


def added(scene: Scene) -> tuple[float, ...]:
    """What has been added to every row since W last changed in another way."""
    display = scene.display
    current = display.stamp == scene.stamp and len(display.added) == scene.phi.size
    return display.added if current else (0.0,) * scene.phi.size


def _plus(scene: Scene, vector: Array) -> Scene:
    add = np.vectorize(add_steps)
    total = scene.with_weights(add([added(scene)], 1, vector)).rows[0]
    after = scene.by_hand(add(scene.W, 1, vector))
    terms = scene.phi.on_lattice(scene.window).T
    was, now = ((W - W[0]) @ terms for W in (scene.W, after.W))
    if np.abs(now - was).max() > 1e-4 * max(np.abs(was).max(), 1):
        raise RefusalError("rows.swamped")
    return after.displaying(added=total, pose=None, stamp=after.stamp)
