"""What follows from the points, φ and the penalty alone. It outlasts every change of W."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from mlr_core import fit
from mlr_core.fitting.fit import FitResult
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Problem:
    """A scene whose W does not matter, and where the fit of the problem before it ended."""

    scene: Scene
    start: Array | None = None
    _kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def followed_by(self, scene: Scene) -> "Problem":
        """This problem if the scene still poses it, or else the next."""
        if scene.poses_same_problem(self.scene):
            return self
        alike = (scene.phi, scene.k) == (self.scene.phi, self.scene.k)
        solved: FitResult | None = vars(self).get("optimum")
        return Problem(scene, solved.W if solved and alike else None)

    @cached_property
    def terms(self) -> Array:
        """φ at the points, (n, m)."""
        return self.scene.phi.features(self.scene.points.X)

    @cached_property
    def optimum(self) -> FitResult:
        """The solver's answer."""
        scene, points = self.scene, self.scene.training
        return fit(points.X, points.y, scene.k, scene.phi.features, scene.l2, start=self.start)

    def kept(self, name: str, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something else that is dear to work out, kept under a name until its key changes."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work_out()
        return cast(T, self._kept[name][1])
