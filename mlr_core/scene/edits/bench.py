"""Edits of the Softmax page's logits, shift and temperature."""

import math
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from mlr_core.scene.bench import log_ceiling, logit_axis, probe_logits, shifted, unshifted
from mlr_core.scene.display import Topic
from mlr_core.scene.edits.base import Drag, Edit, NumberEdit, existing, within
from mlr_core.scene.limits import MAX_SHIFT, MAX_TEMPERATURE, MAX_WEIGHT, MIN_TEMPERATURE
from mlr_core.scene.numerals import add_steps, power_of_ten, round_step, significant, snap
from mlr_core.scene.state import Bench, HeldAxes, Scene

Position = Annotated[int, Meta(ge=-100, le=100)]
Preset = Literal["probe", "lecture", "gentle", "negative", "equal", "two"]
BEYOND_FLOAT64 = 750  # exp overflows above 709.8, and underflows to 0 below −745.2.


class SetLogit(NumberEdit, frozen=True):
    """Type or step one logit, as it is shown: with the shift."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        z = shifted(scene)
        value = self.number(z[existing(self.label, len(z))], 0.5)
        return _with_logit(scene, self.label, within(value, -MAX_WEIGHT, MAX_WEIGHT), None)


class PullLogit(Drag, frozen=True):
    """Drag a logit's bar sideways."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        z, (low, high) = shifted(scene), logit_axis(scene)
        pulled = z[existing(self.label, len(z))] + (self.at[0] - self.origin[0]) * (high - low)
        value = min(max(snap(pulled, round_step((high - low) / 400)), low), high)
        return _with_logit(scene, self.label, value, HeldAxes(low, high, log_ceiling(scene)))


class FitBars(Edit, frozen=True):
    """Let go of the axes that a drag held still."""

    def apply(self, scene: Scene) -> Scene:
        return _with(scene)


class SetShift(NumberEdit, frozen=True):
    """Add one number to all logits. The slider is fine near 0, and reaches ±1000."""

    position: Position | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.position is None:
            shift = within(self.number(scene.bench.shift, 1), -MAX_SHIFT, MAX_SHIFT)
        else:
            shift = significant(round(1000 * np.sinh(self.position / 16) / np.sinh(100 / 16), 1), 2)
        return _with(scene, shift=shift + 0.0)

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
            T = within(self.number(T, power_of_ten(T / 2)), MIN_TEMPERATURE, MAX_TEMPERATURE)
        else:
            T = significant(10 ** (self.position / 50), 2)
        return _with(scene, temperature=T)

    @staticmethod
    def position_of(temperature: float) -> int:
        """Where the slider stands at this temperature."""
        return int(np.clip(round(50 * np.log10(temperature)), -100, 100))


class LeaveFloat64(Edit, frozen=True):
    """Shift by whole thousands, up until exp overflows or down until all of it underflows."""

    by: Literal[-1, 1]

    def apply(self, scene: Scene) -> Scene:
        needed = BEYOND_FLOAT64 * scene.bench.temperature - self.by * max(unshifted(scene))
        distance = min(1000.0 * max(math.ceil(needed / 1000), 1), MAX_SHIFT)
        return _with(scene, shift=self.by * distance)


class UseLogits(Edit, frozen=True):
    """Start again from the probe's logits, or from an example."""

    preset: Preset

    def apply(self, scene: Scene) -> Scene:
        bench = Bench(self.logits(scene.k), probe_logits(scene))
        topic = "odds" if self.preset == "two" else scene.display.topic
        return replace(scene, bench=bench).displaying(numerator=None, topic=topic)

    def logits(self, k: int) -> tuple[float, ...]:
        """The example, in a scene of k classes."""
        examples: dict[Preset, tuple[float, ...]] = {
            "probe": (),
            "lecture": (3.0, 9.0, -47.0),
            "gentle": (2.0, 1.0, -1.0, 0.0, 0.5, -2.0, 1.5, -0.5)[:k],
            "negative": (-7.0, -5.0, -13.0),  # The lecture's W at (7, 5).
            "equal": (1.0,) * k,
            "two": (2.0, 0.5),
        }
        return examples[self.preset]


class ChooseNumerator(Edit, frozen=True):
    """Write out the fraction of one class."""

    label: int

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(numerator=existing(self.label, len(unshifted(scene))))


class OpenTopic(Edit, frozen=True):
    """Choose what stands under the charts."""

    topic: Topic

    def apply(self, scene: Scene) -> Scene:
        return scene.displaying(topic=self.topic)


def _with(scene: Scene, held: HeldAxes | None = None, **changes: object) -> Scene:
    return replace(scene, bench=replace(scene.bench, held=held, **changes))


def _with_logit(scene: Scene, i: int, shown: float, held: HeldAxes | None) -> Scene:
    logits = list(unshifted(scene))
    logits[i] = min(max(add_steps(shown, -1, scene.bench.shift), -MAX_WEIGHT), MAX_WEIGHT)
    scene = _with(scene, held, logits=tuple(logits), instead_of=probe_logits(scene))
    return scene.displaying(numerator=i)
