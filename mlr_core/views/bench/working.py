"""The numbers on the way from logits to probabilities, and how they are written."""

import math
from dataclasses import dataclass
from functools import lru_cache

from mlr_core import log_softmax
from mlr_core.scene import bench
from mlr_core.scene.state import CLASS_NAMES, Name, Scene
from mlr_core.views.controls import symbol
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Symbol, Text
from mlr_core.views.notation import number, typed
from mlr_core.views.reading import Reading


@dataclass(frozen=True)
class Working:
    """One softmax. All that can leave the range of float64 is kept as its logarithm."""

    z: list[float]  # With the shift.
    temperature: float
    exponents: list[float]  # z / T
    log_sum: float
    log_p: list[float]
    chosen: int  # The class whose fraction is written out.
    names: tuple[Name, ...]

    @property
    def k(self) -> int:
        """The number of logits, which for an example need not be the scene's."""
        return len(self.z)

    @property
    def argument(self) -> str:
        """What exp is applied to, in a formula."""
        return "z" if self.temperature == 1 else "z/T"

    def logit(self, i: int) -> str:
        """A logit as it could be typed, with the digits that a low temperature magnifies."""
        return typed(self.z[i], _digits(self.z[i], self.temperature))

    def symbol(self, i: int, look: Look) -> Symbol:
        """A class's shape, which screen readers call by its name."""
        return symbol(i, look, look.name(self.names[i]))


@lru_cache(maxsize=1)  # Every view of a frame asks.
def working(reading: Reading) -> Working:
    """Work out the softmax that the page shows."""
    scene = reading.scene
    z, T = bench.shifted(scene), scene.bench.temperature
    log_p: list[float] = log_softmax([(value - max(z)) / T for value in z]).tolist()
    exponents = [value / T for value in z]
    log_sum = max(exponents) - max(log_p)
    names = scene.classes + CLASS_NAMES[scene.k :]
    return Working(z, T, exponents, log_sum, log_p, _chosen(scene, z), names)


def _chosen(scene: Scene, z: list[float]) -> int:
    chosen = scene.display.numerator
    return chosen if chosen is not None and chosen < len(z) else z.index(max(z))


def exponent(value: float) -> str:
    """A number that goes into exp, where decimals count however large it is."""
    return number(value, _digits(value))


def _digits(value: float, divisor: float = 1) -> int:
    size = abs(value) / min(divisor, 1)
    return 4 + math.floor(math.log10(size)) if 1 <= size < 1e7 else 4


def power(value: float, colour: str = "") -> Box:
    """e to some power."""
    return Box([Text("e"), Text(exponent(value), style="power")], colour=colour, style="raised")
