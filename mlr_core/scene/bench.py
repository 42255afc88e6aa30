"""Which logits the Softmax page shows, and how far its axes reach."""

import math

from mlr_core.scene import limits
from mlr_core.scene.numerals import add_steps, round_step, significant
from mlr_core.scene.state import Scene
from mlr_core.scene.window import Pair

# The end of the second chart's axis, in multiples of its longest bar: usually, and at most.
HEADROOM, MOST_HEADROOM = 1.6, 6.0


def probe_logits(scene: Scene) -> tuple[float, ...]:
    """The probe's logits, without their rounding errors."""
    z = scene.probe_logits.clip(-limits.MAX_WEIGHT, limits.MAX_WEIGHT)
    return tuple(significant(value, 12) for value in z.tolist())


def follows_probe(scene: Scene) -> bool:
    """Whether the logits are the probe's."""
    bench = scene.bench
    return len(bench.logits) < limits.MIN_CLASSES or bench.instead_of != probe_logits(scene)


def unshifted(scene: Scene) -> tuple[float, ...]:
    """The logits."""
    return probe_logits(scene) if follows_probe(scene) else scene.bench.logits


def shifted(scene: Scene) -> list[float]:
    """The logits plus the shift."""
    return [add_steps(z, 1, scene.bench.shift) for z in unshifted(scene)]


def logit_axis(scene: Scene) -> Pair:
    """The ends of the first chart: as a drag left them, or else round numbers with room to drag."""
    z, held = shifted(scene), scene.bench.held
    low, high = min(z), max(z)
    if held and not follows_probe(scene) and held.low <= low <= high <= held.high > held.low:
        return held.low, held.high
    spread = max(high - low, 5, 1e-6 * abs(high))
    # From far away, bars that start at 0 would all look alike and be too coarse to drag.
    if low < 4 * spread and high > -4 * spread:
        low, high = min(low, -3), max(high, 3)
    room = max(high - low, spread) / 4
    step = round_step(room)
    return step * math.floor((low - room) / step), step * math.ceil((high + room) / step)


def log_ceiling(scene: Scene) -> float:
    """The logarithm of the second chart's end.

    No fixed axis can hold exp z, so in a drag it holds still only while the longest bar fits and
    can be seen. That is enough to show that the other bars stay as they are.
    """
    top, held = max(shifted(scene)) / scene.bench.temperature, scene.bench.held
    if not held or follows_probe(scene):
        return top + math.log(HEADROOM)
    return min(max(held.log_ceiling, top), top + math.log(MOST_HEADROOM))
