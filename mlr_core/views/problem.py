"""What follows from the points, φ and the penalty alone. It outlasts every change of W."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from numpy.typing import ArrayLike

from mlr_core import fit
from mlr_core.fitting.fit import FitResult
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Problem:
    """A scene whose W does not matter, and for each family where the last fit ended."""

    scene: Scene
    _starts: dict[str, Array] = field(default_factory=dict)
    _kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def followed_by(self, scene: Scene) -> "Problem":
        """This problem if the scene still poses it, or else the next."""
        if scene.poses_same_problem(self.scene):
            return self
        alike = (scene.phi, scene.k) == (self.scene.phi, self.scene.k)
        return Problem(scene, dict(self._starts) if alike else {})

    @cached_property
    def terms(self) -> Array:
        """φ at the points, (n, m)."""
        return self.scene.phi.features(self.scene.points.X)

    @property
    def optimum(self) -> FitResult:
        """The solver's answer for softmax."""
        return self.fitted("softmax")

    def fitted(self, family: str) -> FitResult:
        """A family's fit to the training points."""
        points = self.scene.training
        return self.kept(family, None, lambda: self.solve(family, points.X, points.y))

    def solve(self, family: str, X: Array, y: ArrayLike) -> FitResult:
        """A fit with the scene's φ and penalty, starting from the last one."""
        scene = self.scene
        result = fit(X, y, scene.k, scene.phi.features, scene.l2, family, self._starts.get(family))
        self._starts[family] = result.W
        return result

    def kept(self, name: str, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something else that is dear to work out, kept under a name until its key changes."""
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, work_out()
        return cast(T, self._kept[name][1])
