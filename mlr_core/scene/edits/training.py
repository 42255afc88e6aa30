"""Edits that start, steer and rewind gradient descent."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from mlr_core import one_hot
from mlr_core.fitting.descent import Descent
from mlr_core.scene import limits
from mlr_core.scene.edits.base import Edit, NumberEdit, within
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import power_of_ten, round_step, significant
from mlr_core.scene.run import Moment, Run
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Array

Origin = Literal["present", "zero", "random"]
Position = Annotated[int, Meta(ge=0, le=1000)]
RUNAWAY = 1e9  # Weights that have grown by this factor are not coming back.


def descent_of(scene: Scene) -> Descent:
    """The scene's training problem."""
    points, settings = scene.training, scene.descent
    if not len(points):
        raise RefusalError("refusal.nothing_to_fit")
    phi, Y = scene.phi.features(points.X), one_hot(points.y, scene.k)
    return Descent(phi, Y, scene.l2, settings.batch, settings.seed)


def rate_of(scene: Scene, descent: Descent) -> float:
    """The learning rate in use."""
    return scene.descent.rate or suited_rate(scene, descent)


def suited_rate(scene: Scene, descent: Descent) -> float:
    """A round learning rate that descent can bear."""
    settings = scene.descent
    # With momentum β, steps stay stable up to 2 (1 + β) / curvature. The noise of a small batch
    # adds up over 1 / (1 − β) steps, and calls for much less.
    noise = 1 / settings.batch - 1 / len(descent.Y) if settings.batch else 0
    calm = 1 + max(noise, 0) * 4 / (1 - settings.momentum)
    return round_step(1.5 * (1 + settings.momentum) / descent.curvature / calm)


def fresh_run(descent: Descent, W: Array, serial: int = 0) -> Run:
    """A run that stands at W, at rest."""
    first = Moment(0, descent.value(W), descent.accuracy(W), W, np.zeros_like(W))
    return Run((len(W), W.shape[1]), serial).followed_by(first)


class Begin(Edit, frozen=True):
    """Start a run. Each random start takes the next seed."""

    start: Origin

    def apply(self, scene: Scene) -> Scene:
        W = scene.W
        if self.start == "zero":
            W = np.zeros_like(W)
        elif self.start == "random":
            scene = replace(scene, descent=replace(scene.descent, seed=scene.descent.seed + 1))
            reach = np.maximum(np.abs(scene.phi.on_lattice(scene.window)).max(axis=0), 1e-30)
            drawn = np.random.default_rng(scene.descent.seed).normal(0, 2, W.shape) / reach
            W = np.vectorize(significant)(drawn, 2)
        run = fresh_run(descent_of(scene), W, scene.run.serial + 1 if scene.run else 0)
        return _at(scene, run).displaying(playing=False)


class Play(Edit, frozen=True):
    """Let the run go on by itself, or pause it."""

    on: bool

    def apply(self, scene: Scene) -> Scene:
        return (_begun(scene)[0] if self.on else scene).displaying(playing=self.on)


class Tick(Edit, frozen=True):
    """One frame's steps of a run that is playing. The longer it has run, the more they are."""

    def apply(self, scene: Scene) -> Scene:
        if not (scene.run and scene.display.playing and len(scene.training)):
            return scene
        seen = min(scene.descent.batch or limits.MAX_POINTS, len(scene.training))
        # In products of a weight and a term; a step costs 20,000 before it has looked at a point.
        affordable = 800_000 // (20_000 + seen * scene.k * (scene.phi.size + 25))
        count = max(min(1 + scene.run.now.step // 100, affordable), 1)
        return _advanced(scene, scene.run, count)


class Step(Edit, frozen=True):
    """Pause, and take one step forwards or back."""

    by: Literal[-1, 1]

    def apply(self, scene: Scene) -> Scene:
        scene, run = _begun(scene.displaying(playing=False))
        if self.by > 0:
            return _advanced(scene, run, 1)
        if run.at == 0:
            return scene
        # A long run keeps only some of its moments; those in between are worked out again.
        earlier = replace(run, at=run.at - 1)
        missing = run.now.step - 1 - earlier.now.step
        return _advanced(scene, earlier, missing, True) if missing > 0 else _at(scene, earlier)


class Seek(Edit, frozen=True):
    """Pause, and go to one of the run's moments."""

    position: Position = 0

    def apply(self, scene: Scene) -> Scene:
        if not scene.run:
            return scene
        run = replace(scene.run, at=min(self.position, len(scene.run.table) - 1))
        return _at(scene, run).displaying(playing=False)


class Recover(Edit, frozen=True):
    """Go back to the run's start, with a learning rate that suits the points."""

    def apply(self, scene: Scene) -> Scene:
        calm = replace(scene, descent=replace(scene.descent, rate=None))
        return Begin("present").apply(Seek().apply(calm))


class SetRate(NumberEdit, frozen=True):
    """Set the learning rate. The slider is logarithmic, from 0.00001 to 1000."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.position is None:
            rate = rate_of(scene, descent_of(scene))
            rate = self.number(rate, power_of_ten(rate / 2))
        else:
            rate = significant(10 ** (self.position / 20 - 5), 2)
        rate = within(rate, 1e-100, limits.MAX_RATE)
        return replace(scene, descent=replace(scene.descent, rate=rate))

    @staticmethod
    def position_of(rate: float) -> int:
        """Where the slider stands at this rate."""
        return int(np.clip(round(20 * (np.log10(rate) + 5)), 0, 160))


class SetMomentum(NumberEdit, frozen=True):
    """Set the momentum. The slider counts hundredths."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        typed = self.position is None
        momentum = (
            self.number(scene.descent.momentum, 0.01) if typed else (self.position or 0) / 100
        )
        return replace(scene, descent=replace(scene.descent, momentum=within(momentum, 0, 0.999)))


class SetBatch(NumberEdit, frozen=True):
    """Set the batch size. The slider is logarithmic, from one point to all."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        n = max(len(scene.training), 1)
        if self.position is None:
            size = within(self.number(min(scene.descent.batch or n, n), 1), 1, limits.MAX_POINTS)
        else:
            size = n ** min(self.position / 100, 1)
        batch = round(size) if round(size) < n else None
        return replace(scene, descent=replace(scene.descent, batch=batch))

    @staticmethod
    def position_of(size: int, n: int) -> int:
        """Where the slider stands at this size."""
        return round(100 * float(np.log(size) / np.log(n))) if size < n else 100


def _begun(scene: Scene) -> tuple[Scene, Run]:
    return (scene, scene.run) if scene.run else _begun(Begin("present").apply(scene))


def _at(scene: Scene, run: Run) -> Scene:
    return replace(scene.by_hand(run.now.W), run=run)


def _advanced(scene: Scene, run: Run, count: int, keep_later: bool = False) -> Scene:
    descent = descent_of(scene)
    rate, (step, _, _, W, v) = rate_of(scene, descent), run.now
    bound = min(RUNAWAY * max(np.abs(run.weights[0]).max(), 1), limits.MAX_WEIGHT)
    for _ in range(count):
        next_W, next_v = descent.step(W, v, step, rate, scene.descent.momentum)
        if step >= limits.MAX_STEPS or not np.abs(next_W).max() <= bound:
            scene = scene.displaying(playing=False)
            break
        step, W, v = step + 1, next_W, next_v
    if step == run.now.step:
        return _at(scene, run)
    moment = Moment(step, descent.value(W), descent.accuracy(W), W, v)
    return _at(scene, run.followed_by(moment, keep_later))
