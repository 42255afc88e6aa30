"""What the model says about a scene's points and probe, worked out once for all views."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlr_core import log_softmax
from mlr_core.scene.points import Mask
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array
from mlr_core.views.contours import Indices
from mlr_core.views.landscape import Landscape
from mlr_core.views.problem import Problem
from mlr_core.views.training.progress import Progress


@dataclass(frozen=True, eq=False)
class Reading:
    """A scene, with a landscape and a problem that may be taken over from the reading before."""

    scene: Scene
    landscape: Landscape
    problem: Problem

    @classmethod
    def of(cls, scene: Scene, before: "Reading | None" = None, draft: bool = False) -> "Reading":
        """Read a scene. While W stays the same, so does the landscape, unless it was a draft."""
        landscape = Landscape(scene.W, scene.phi, scene.window, draft)
        if before is None:
            return cls(scene, landscape, Problem(scene))
        old, keys = before.scene, ("rows", "scale", "phi", "window")
        if not before.landscape.draft:
            if old is scene:
                return before
            if all(getattr(old, key) == getattr(scene, key) for key in keys):
                landscape = before.landscape
        return cls(scene, landscape, before.problem.followed_by(scene))

    @cached_property
    def progress(self) -> Progress | None:
        """Where gradient descent stands, if there are points to train on."""
        return Progress(self.scene, self.problem) if len(self.scene.training) else None

    @cached_property
    def probe_log_p(self) -> Array:
        """The logarithms of the probabilities at the probe."""
        return log_softmax((self.scene.W - self.scene.W[0]) @ self.scene.probe_terms)

    @property
    def terms(self) -> Array:
        """φ at the points, (n, m)."""
        return self.problem.terms

    @cached_property
    def _against_rivals(self) -> Array:
        """zⱼ − z_y for each class and point (k, n), with −∞ for the point's own class y."""
        own = self.scene.points.y, np.arange(len(self.scene.points))
        Z: Array = (self.scene.W - self.scene.W[0]) @ self.terms.T
        Z -= Z[own]
        Z[own] = -np.inf
        return Z

    @cached_property
    def right(self) -> Mask:
        """The points whose own class wins outright. A tie is no win."""
        right: Mask = self._against_rivals.max(axis=0) < 0
        return right

    @cached_property
    def predicted(self) -> Indices:
        """The class that wins outright at each point, or k where the first place is shared."""
        predicted, wrong = self.scene.points.y.copy(), np.flatnonzero(~self.right)
        leads = self._against_rivals.take(wrong, axis=1)
        top = leads.max(axis=0)
        first = leads == top
        alone = (top > 0) & (first.sum(axis=0) == 1)
        predicted[wrong] = np.where(alone, first.argmax(axis=0), self.scene.k)
        return predicted

    @cached_property
    def losses(self) -> Array:
        """−log p of each point's own class."""
        # log(1 + Σ_{j≠y} exp(zⱼ − z_y)), measured from the largest term
        top = np.maximum(self._against_rivals.max(axis=0), 0)
        rest = np.exp(self._against_rivals - top).sum(axis=0)
        losses: Array = top + np.log1p(np.expm1(-top) + rest)
        return losses
