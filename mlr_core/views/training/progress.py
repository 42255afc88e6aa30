"""Where a run stands, beside the optimum and beside Newton's method."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlr_core.fitting.descent import Descent
from mlr_core.fitting.fit import newton_iterates
from mlr_core.scene.edits.training import descent_of, fresh_run, suited_rate
from mlr_core.scene.run import Run
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array
from mlr_core.views.problem import Problem

ARRIVED = 1e-4  # Of the least loss. Nearer than this, no curve or boundary moves visibly.
NEWTON_WORK = 1_000_000  # n·k·m beyond which its steps would hold up the frames.


@dataclass(frozen=True, eq=False)
class Progress:
    """For a scene with points to train on."""

    scene: Scene
    problem: Problem

    @cached_property
    def descent(self) -> Descent:
        """The objective and its batches."""
        settings = self.scene.descent
        key = settings.batch, settings.seed
        return self.problem.kept("descent", key, lambda: descent_of(self.scene))

    @cached_property
    def run(self) -> Run:
        """The scene's run, or the one that would begin now."""
        return self.scene.run or fresh_run(self.descent, self.scene.W)

    @cached_property
    def loss(self) -> float:
        """J(W) on the points as they are now."""
        return self.descent.value(self.scene.W)

    @property
    def has_optimum(self) -> bool:
        """Whether some W is best. The bias of a class without points sinks for ever."""
        complete = all(self.scene.training.counts[: self.scene.k])
        return complete and self.problem.optimum.status == "converged"

    @property
    def least_loss(self) -> float:
        """J at the optimum."""
        return self.problem.optimum.objective / len(self.scene.training)

    @cached_property
    def goal(self) -> Array:
        """The optimum that this run leads to."""
        return self._as_descent_has_it(self.problem.optimum.W)

    @property
    def arrived(self) -> bool:
        """Whether more steps would change nothing that can be seen."""
        return self.has_optimum and self.loss <= self.least_loss * (1 + ARRIVED)

    @property
    def diverging(self) -> bool:
        """Whether a learning rate of the user's keeps the loss from falling."""
        run, rate = self.run, self.scene.descent.rate
        if rate is None or run.at == 0 or rate <= suited_rate(self.scene, self.descent):
            return False
        recent = run.losses[max(run.at - 19, 1) : run.at + 1]
        if recent.mean() > max(run.losses[0], 1.5 * self.least_loss):
            return True
        # A smaller excess only makes it bounce between the valley's sides for ever.
        rises = np.count_nonzero(np.diff(recent) > 0.01 * recent[1:])
        bouncing = rises >= 3 and recent.mean() > 1.2 * self.least_loss
        return bool(bouncing and run.now.step > 300 and not self.scene.descent.batch)

    @cached_property
    def newton(self) -> Array:
        """W after each of Newton's steps from the run's start; none for a large problem."""
        scene, start = self.scene, self.run.weights[0]
        if len(scene.training) * start.size > NEWTON_WORK:
            return np.empty((0, *start.shape))

        def steps() -> Array:
            X, y = scene.training.X, scene.training.y
            path = newton_iterates(X, y, scene.k, scene.phi.features, scene.l2, start)
            return np.array([start, *map(self._as_descent_has_it, path[1:40])])

        return self.problem.kept("newton", start.tobytes(), steps)

    def _as_descent_has_it(self, W: Array) -> Array:
        """Of equal models, the one that descent can reach.

        The rows of (p − y) φᵀ sum to zero, so only the penalty ever moves the mean of W's rows.
        """
        free = (np.arange(W.shape[1]) == 0) | (self.scene.l2 == 0)
        shifted: Array = W - W.mean(axis=0) + free * self.run.weights[0].mean(axis=0)
        return shifted
