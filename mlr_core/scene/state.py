"""The scene: one immutable value with all that the user has made."""

import math
from functools import cached_property
from typing import Annotated, Literal
from zlib import crc32

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from mlr_core import fit
from mlr_core.scene import limits
from mlr_core.scene.display import Display, Rows, Weight
from mlr_core.scene.limits import RefusalError
from mlr_core.scene.phi import Phi
from mlr_core.scene.points import Points
from mlr_core.scene.run import Run, Settings
from mlr_core.scene.window import Array, Pair, Window

Percent = Annotated[int, Meta(ge=0, le=50)]
Size = Annotated[int, Meta(ge=10, le=limits.MAX_POINTS)]
Noise = Annotated[float, Meta(ge=0, le=3)]
Seed = Annotated[int, Meta(ge=0, le=9999)]
Text = Annotated[str, Meta(max_length=limits.MAX_NAME)]


class Word(Struct, frozen=True):
    """A name that the app gave, as a message key. A name that the user gave is a plain string."""

    key: Text


Name = Word | Text

SHAPES = ("circle", "square", "triangle", "diamond", "star", "plus", "hexagon", "wedge")
CLASS_NAMES = tuple(Word(f"class.{shape}") for shape in SHAPES)
LECTURE_W = ((-29.0, 1.0, 3.0), (9.0, 3.0, -7.0), (17.0, -5.0, 1.0))


class Recipe(Struct, frozen=True):
    """Which starting scene this grew from, and how its points were drawn."""

    name: Text = "lecture"
    size: Size = 150
    noise: Noise = 1.0
    seed: Seed = 1


class Verdict(Struct, frozen=True):
    """What the solver said of one fit."""

    status: Text


class HeldAxes(Struct, frozen=True):
    """The axes of the Softmax page as a drag found them, so that they hold still."""

    low: Annotated[float, Meta(ge=-1e110, le=1e110)]
    high: Annotated[float, Meta(ge=-1e110, le=1e110)]
    log_ceiling: float


class Bench(Struct, frozen=True):
    """The Softmax page. Its own logits stand in for the probe's, until those change."""

    logits: Annotated[tuple[Weight, ...], Meta(max_length=limits.MAX_CLASSES)] = ()
    instead_of: tuple[float, ...] = ()
    held: HeldAxes | None = None
    shift: Annotated[float, Meta(ge=-limits.MAX_SHIFT, le=limits.MAX_SHIFT)] = 0.0
    temperature: Annotated[float, Meta(ge=limits.MIN_TEMPERATURE, le=limits.MAX_TEMPERATURE)] = 1.0


class Scene(Struct, frozen=True, dict=True):
    """Points, model and probe. W is `scale` times `rows`, so scaling back restores it exactly."""

    points: Points
    rows: Rows = LECTURE_W
    scale: Annotated[float, Meta(ge=limits.MIN_SCALE, le=limits.MAX_SCALE)] = 1.0
    phi: Phi = Phi()
    l2: Annotated[float, Meta(ge=0, le=limits.MAX_PENALTY)] = 1.0
    mode: Literal["hand", "fit"] = "hand"
    verdict: Verdict | None = None  # Set while W is the solver's answer for these very points.
    held_percent: Percent = 0
    probe: Pair = (14.0, 6.0)
    classes: tuple[Name, ...] = CLASS_NAMES[:3]
    axes: tuple[Name, Name] | None = None
    recipe: Recipe = Recipe()
    descent: Settings = Settings()
    run: Run | None = None  # Set while W is one of its moments.
    bench: Bench = Bench()
    display: Display = Display()

    @cached_property
    def W(self) -> Array:
        """The weights, k × m."""
        W: Array = np.array(self.rows) * self.scale
        W.flags.writeable = False
        return W

    @cached_property
    def training(self) -> Points:
        """The points that a fit may see."""
        return self.points.only(~self.points.held)

    @property
    def k(self) -> int:
        """The number of classes."""
        return len(self.classes)

    @property
    def C(self) -> float:
        """The penalty as scikit-learn states it."""
        # It minimises  C · Σ loss + ½‖coef_‖²,  so C = 1/λ. For two classes it fits the one row
        # d = w₁ − w₀. The best rows are ±d/2, so (λ/2)(‖w₀‖² + ‖w₁‖²) = (λ/4)‖d‖², and C = 2/λ.
        factor = 2 if sum(map(bool, self.training.counts)) == 2 else 1
        return factor / self.l2 if self.l2 else math.inf

    @property
    def window(self) -> Window:
        """What the board shows."""
        return self.display.window

    @cached_property
    def probe_terms(self) -> Array:
        """φ(x) at the probe."""
        terms: Array = self.phi.features(np.array([self.probe]))[0]
        return terms

    @cached_property
    def probe_logits(self) -> Array:
        """W φ(x) at the probe."""
        return self.shown_logits(self.probe_terms)

    def shown_logits(self, terms: Array) -> Array:
        """W φ for terms (..., m), with what is only rounding error shown as the 0 it stands for."""
        products = self.W * terms[..., None, :]
        z = products.sum(axis=-1)
        return np.where(np.abs(z) < 1e-14 * np.abs(products).max(axis=-1), 0.0, z)

    @property
    def stamp(self) -> int:
        """A number that changes with W."""
        return crc32(self.W.tobytes())

    def is_step_after(self, start: "Scene") -> bool:
        """Whether undo should stop in between. Looking is no step, and a whole run is one."""
        same = replace(self, display=start.display)
        if self.run and start.run and self.run.began_as(start.run):
            same = replace(same, run=start.run, rows=start.rows)
        return same != start

    def displaying(self, **changes: object) -> "Scene":
        """The same scene, looked at differently."""
        return replace(self, display=replace(self.display, **changes))

    def with_weights(self, W: Array) -> "Scene":
        """Take W as the new ×1."""
        if not np.all(np.abs(W) <= limits.MAX_WEIGHT):
            raise RefusalError("refusal.huge_weight", limit=limits.MAX_WEIGHT)
        return replace(self, rows=tuple(map(tuple, (W + 0.0).tolist())), scale=1.0, run=None)

    def by_hand(self, W: Array) -> "Scene":
        """Take W from the user, which ends fitting."""
        return replace(self.with_weights(W), mode="hand", verdict=None)

    def fitted(self) -> "Scene":
        """Take the best W for the training points."""
        X, y = self.training.X, self.training.y
        start = self.W if self.mode == "fit" else None
        result = fit(X, y, self.k, self.phi.features, self.l2, start=start)
        return replace(self.with_weights(result.W), verdict=Verdict(result.status))

    def poses_same_problem(self, other: "Scene") -> bool:
        """Whether the best W for the one is the best W for the other."""
        return (self.points, self.phi, self.l2, self.k) == (
            other.points,
            other.phi,
            other.l2,
            other.k,
        )
