"""Edits of the Softmax page's logits, shift and temperature."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from mlr_core.scene.edits.base import Drag, Edit, NumberEdit, existing, within
from mlr_core.scene.limits import MAX_WEIGHT
from mlr_core.scene.numerals import add_steps, power_of_ten, significant, snap
from mlr_core.scene.state import Bench, Scene
from mlr_core.scene.window import Pair

Position = Annotated[int, Meta(ge=-100, le=100)]
Preset = Literal["probe", "gentle", "equal", "huge"]


class SetLogit(NumberEdit, frozen=True):
    """Type or step one logit, as it is shown: with the shift."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        i = existing(self.label, scene.k)
        return _with_logit(scene, i, self.number(shifted(scene)[i], 0.5))


class PullLogit(Drag, frozen=True):
    """Drag a logit's bar along an axis."""

    label: int
    limits: Pair

    def apply(self, scene: Scene) -> Scene:
        low, high = self.limits
        step = power_of_ten(max(high - low, 1) / 50)
        value = snap(low + float(np.clip(self.at[1], 0, 1)) * (high - low), step)
        scene = _with_logit(scene, existing(self.label, scene.k), value)
        return replace(scene, bench=replace(scene.bench, axis=self.limits))


class SetShift(NumberEdit, frozen=True):
    """Add one number to all logits. The slider is fine near 0, and reaches ±1000."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.position is None:
            shift = within(self.number(scene.bench.shift, 1), -1e6, 1e6)
        else:
            shift = significant(round(1000 * np.sinh(self.position / 16) / np.sinh(100 / 16), 1), 2)
        return replace(scene, bench=replace(scene.bench, shift=shift + 0.0))

    @staticmethod
    def position_of(shift: float) -> int:
        """Where the slider stands at this shift."""
        return int(np.clip(round(16 * np.arcsinh(shift / 1000 * np.sinh(100 / 16))), -100, 100))


class SetTemperature(NumberEdit, frozen=True):
    """Divide all logits. The slider is logarithmic, from 0.01 to 100."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        T = scene.bench.temperature
        if self.position is None:
            T = within(self.number(T, power_of_ten(T / 2)), 1e-3, 1e3)
        else:
            T = significant(10 ** (self.position / 50), 2)
        return replace(scene, bench=replace(scene.bench, temperature=T))

    @staticmethod
    def position_of(temperature: float) -> int:
        """Where the slider stands at this temperature."""
        return int(np.clip(round(50 * np.log10(temperature)), -100, 100))


class UseLogits(Edit, frozen=True):
    """Start again from the probe's logits, or from an example."""

    preset: Preset

    def apply(self, scene: Scene) -> Scene:
        gentle = [2.0, 1.0, -1.0, 0.0, 0.5, -2.0, 1.5, -0.5][: scene.k]
        own = {
            "probe": [],
            "gentle": gentle,
            "equal": [1.0] * scene.k,
            "huge": [z + 1000 for z in gentle],
        }[self.preset]
        return replace(scene, bench=Bench(tuple(own), _probe(scene)))


def follows_probe(scene: Scene) -> bool:
    """Whether the logits are the probe's."""
    return len(scene.bench.logits) != scene.k or scene.bench.instead_of != _probe(scene)


def shifted(scene: Scene) -> list[float]:
    """The logits plus the shift."""
    return [add_steps(z, 1, scene.bench.shift) for z in unshifted(scene)]


def unshifted(scene: Scene) -> tuple[float, ...]:
    """The logits."""
    return _probe(scene) if follows_probe(scene) else scene.bench.logits


def _probe(scene: Scene) -> tuple[float, ...]:
    return tuple(significant(z, 12) for z in scene.probe_logits.clip(-MAX_WEIGHT, MAX_WEIGHT))


def _with_logit(scene: Scene, i: int, shown: float) -> Scene:
    logits = list(unshifted(scene))
    logits[i] = add_steps(within(shown, -1e6, 1e6), -1, scene.bench.shift)
    bench = replace(scene.bench, logits=tuple(logits), instead_of=_probe(scene), axis=Bench().axis)
    return replace(scene, bench=bench)
