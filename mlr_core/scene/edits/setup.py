"""Edits of the set-up: starting scene, φ, classes and the held-out share."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import asdict, replace

from mlr_core.scene import limits, storage
from mlr_core.scene.edits.base import Edit, existing
from mlr_core.scene.edits.points import keeping
from mlr_core.scene.examples import example, first_recipe
from mlr_core.scene.outliers import bulk
from mlr_core.scene.phi import Degree, Grid, Phi, Scaling, carry_over
from mlr_core.scene.state import CLASS_NAMES, Noise, Percent, Scene, Seed, Size, Text
from mlr_core.scene.window import Window


class LoadExample(Edit, frozen=True):
    """Start again from a starting scene."""

    reframes = True
    name: Text

    def apply(self, scene: Scene) -> Scene:
        fresh = example(first_recipe(self.name))
        return replace(
            fresh, display=replace(scene.display, window=fresh.window, selected=None, ghost=None)
        )


class Open(Edit, frozen=True):
    """Go on from another scene, given as `storage.pieces_of` it. Undo brings this one back."""

    reframes = True
    pieces: list[str]

    def apply(self, scene: Scene) -> Scene:  # noqa: ARG002
        return storage.restore(self.pieces)


class Redraw(Edit, frozen=True):
    """Draw a starting scene's points anew with one setting changed. The user's own ones stay."""

    size: Size | None = None
    noise: Noise | None = None
    seed: Seed | None = None

    def apply(self, scene: Scene) -> Scene:
        changes = {name: value for name, value in asdict(self).items() if value is not None}
        fresh = example(replace(scene.recipe, **changes))
        scene = SetClasses(max(scene.k, fresh.k)).apply(scene)
        own = scene.points.without(example(scene.recipe).points)
        points = fresh.points.plus(own).holding_out(scene.held_percent)
        return replace(scene, points=points, recipe=fresh.recipe).displaying(selected=None)


class UsePolynomial(Edit, frozen=True):
    """Make φ a polynomial."""

    degree: Degree

    def apply(self, scene: Scene) -> Scene:
        phi = replace(scene.phi, kind="polynomial", degree=self.degree)
        return _with_phi(scene, phi.suited_to(scene.training.X, scene.window))


class UseBumps(Edit, frozen=True):
    """Make φ a grid of bumps over the points, or over the window while there are few."""

    grid: Grid

    def apply(self, scene: Scene) -> Scene:
        box = Window.around(bulk(scene.training.X)) if len(scene.training) >= 10 else scene.window
        return _with_phi(scene, replace(scene.phi, kind="bumps", grid=self.grid, box=box))


class Standardise(Edit, frozen=True):
    """Turn standardising on, with the present points' mean and deviation, or off."""

    on: bool

    def apply(self, scene: Scene) -> Scene:
        scaling = Scaling.of(scene.training.X, scene.window) if self.on else None
        return _with_phi(scene, replace(scene.phi, scaling=scaling, scaling_chosen=True))


class SetClasses(Edit, frozen=True):
    """Add classes, with rows of zeros, or drop the last ones with their points."""

    count: Annotated[int, Meta(ge=limits.MIN_CLASSES, le=limits.MAX_CLASSES)]

    def apply(self, scene: Scene) -> Scene:
        if self.count == scene.k:
            return scene
        W = np.pad(scene.W[: self.count], ((0, max(self.count - scene.k, 0)), (0, 0)))
        classes = (*scene.classes, *CLASS_NAMES[scene.k :])[: self.count]
        return keeping(replace(scene.with_weights(W), classes=classes), scene.points.y < self.count)


class Rename(Edit, frozen=True):
    """Name a class. A blank name brings back that of its shape."""

    label: int
    name: Text

    def apply(self, scene: Scene) -> Scene:
        classes = list(scene.classes)
        label = existing(self.label, scene.k)
        classes[label] = " ".join(self.name.split()) or CLASS_NAMES[label]
        return replace(scene, classes=tuple(classes))


class HoldOut(Edit, frozen=True):
    """Keep a share of each class out of the fit, to test on."""

    percent: Percent

    def apply(self, scene: Scene) -> Scene:
        points = scene.points.holding_out(self.percent)
        return replace(scene, points=points, held_percent=self.percent)


def _with_phi(scene: Scene, phi: Phi) -> Scene:
    if phi.features == scene.phi.features:
        return replace(scene, phi=phi)
    return replace(scene.with_weights(carry_over(scene.W, scene.phi, phi, scene.window)), phi=phi)
