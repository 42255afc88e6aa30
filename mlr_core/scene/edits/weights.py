"""Edits of W, and of how it is fitted."""

from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from mlr_core.scene import limits
from mlr_core.scene.display import Rows
from mlr_core.scene.edits.base import Count, Edit, NumberEdit, existing, within
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.numerals import add_steps, power_of_ten, round_step, significant
from mlr_core.scene.phi import Phi
from mlr_core.scene.state import LECTURE_W, Scene
from mlr_core.scene.window import Window


class CellEdit(NumberEdit, frozen=True, kw_only=True):
    """Type in a cell that belongs to a column of W, step it with a key, or scrub it."""

    pixels: Count | None = None

    @property
    def from_start(self) -> bool:
        return self.pixels is not None

    def weight(self, present: float, column: int, scene: Scene) -> float:
        """The cell's new value."""
        key, pixel = _steps(scene.rows, scene.scale, scene.phi, scene.window)[column]
        if self.pixels is None:
            return self.number(significant(present, 15), key)
        return add_steps(significant(present, 15), round(self.pixels), pixel)


class SetWeight(CellEdit, frozen=True):
    """Change one weight."""

    row: int
    column: int

    def apply(self, scene: Scene) -> Scene:
        cell = existing(self.row, scene.k), existing(self.column, scene.phi.size)
        W = scene.W.copy()
        W[cell] = self.weight(W[cell], self.column, scene)
        return scene.by_hand(W)


@lru_cache(maxsize=32)
def _steps(rows: Rows, scale: float, phi: Phi, window: Window) -> list[tuple[float, float]]:
    """For each column of W, the step of an arrow key and of one pixel of scrubbing.

    A key changes a logit by about 1. A hand's breadth of scrubbing sweeps a boundary across the
    board, however steep W is and whatever the units are.
    """
    terms = phi.on_lattice(window)
    logits = scale * terms @ np.transpose(rows)
    steepness = max(np.abs(logits - logits.mean(axis=1, keepdims=True)).max(), 8)
    reaches = np.maximum(np.abs(terms).max(axis=0), 1e-30).tolist()
    return [(power_of_ten(2 / reach), round_step(steepness / reach / 150)) for reach in reaches]


class SetScale(NumberEdit, frozen=True):
    """Multiply all of W. The slider's `position` is logarithmic, with ×1 in the middle."""

    position: Annotated[int, Meta(ge=-100, le=100)] | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.position is None:
            scale = self.number(scene.scale, power_of_ten(scene.scale / 2))
        else:
            scale = significant(limits.MAX_SCALE ** (self.position / 100), 2)
        scale = within(scale, limits.MIN_SCALE, limits.MAX_SCALE)
        return replace(scene, scale=scale, mode="hand", verdict=None, run=None)

    @staticmethod
    def position_of(scale: float) -> int:
        """Where the slider stands at this scale."""
        return round(100 * float(np.log(scale) / np.log(limits.MAX_SCALE)))


class ResetWeights(Edit, frozen=True):
    """Go back to the lecture's W, and so to its φ."""

    def apply(self, scene: Scene) -> Scene:
        if scene.k != len(LECTURE_W):
            raise RefusalError("refusal.needs_three")
        return replace(scene.by_hand(np.array(LECTURE_W)), phi=Phi())


class SetMode(Edit, frozen=True):
    """Choose who sets W: the hand, or the solver after every change."""

    mode: Literal["hand", "fit"]

    def apply(self, scene: Scene) -> Scene:
        if self.mode == "fit" and scene.mode == "hand":
            scene = scene.fitted()
        return replace(scene, mode=self.mode)


class FitOnce(Edit, frozen=True):
    """Fit W now, and leave it to the hand."""

    def apply(self, scene: Scene) -> Scene:
        if not len(scene.training):
            raise RefusalError("refusal.nothing_to_fit")
        return replace(scene.fitted(), mode="hand")


class SetPenalty(NumberEdit, frozen=True):
    """Set l2. The slider's `position` is 0 for none, then logarithmic from 0.001 to 1000."""

    position: Annotated[int, Meta(ge=0, le=125)] | None = None

    def apply(self, scene: Scene) -> Scene:
        if self.position is None:
            l2 = self.number(scene.l2, power_of_ten(scene.l2 / 2) if scene.l2 > 1e-9 else 0.001)
        elif self.position < 5:
            l2 = 0.0
        else:
            l2 = significant(10 ** ((self.position - 65) / 20), 2)
        changed = replace(scene, l2=within(l2, 0, limits.MAX_PENALTY) + 0.0)
        # A W that the solver found follows its penalty, also after "Fit once".
        return changed.fitted() if scene.verdict and scene.mode == "hand" else changed

    @staticmethod
    def position_of(l2: float) -> int:
        """Where the slider stands at this penalty."""
        return int(np.clip(round(65 + 20 * np.log10(l2)), 5, 125)) if l2 else 0
