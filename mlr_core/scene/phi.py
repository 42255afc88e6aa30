"""A scene's choice of features φ, as data that can be stored."""

from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from mlr_core import Bumps, Polynomial, Standardised
from mlr_core.model.features import Features
from mlr_core.scene.limits import MAX_COORDINATE, MAX_DEGREE, MIN_SPAN
from mlr_core.scene.numerals import power_of_ten, significant, snap
from mlr_core.scene.outliers import bulk
from mlr_core.scene.window import Array, Pair, Window

Degree = Annotated[int, Meta(ge=1, le=MAX_DEGREE)]
Grid = tuple[Annotated[int, Meta(ge=2, le=5)], Annotated[int, Meta(ge=2, le=4)]]
Spread = Annotated[float, Meta(ge=MIN_SPAN, le=MAX_COORDINATE)]
_LATTICE = np.mgrid[0:1:15j, 0:1:15j].reshape(2, -1).T


class Scaling(Struct, frozen=True):
    """u = (x − centre) / scale, in numbers short enough to be shown in full."""

    centre: Pair
    scale: tuple[Spread, Spread]

    @classmethod
    def of(cls, X: Array, window: Window) -> "Scaling":
        """Mean and standard deviation of X without far outliers; failing that, of the window."""
        centre, spread = window.to_plane((0.5, 0.5)), window.span / 4
        if len(X) >= 3:
            usual = bulk(X)
            centre, deviation = usual.mean(axis=0), usual.std(axis=0)
            spread = np.where(deviation > 1e-12 * np.abs(centre), deviation, spread)
        s1, s2 = (significant(max(s, MIN_SPAN), 2) for s in spread)
        c1, c2 = centre.tolist()
        return cls((snap(c1, power_of_ten(s1 / 10)), snap(c2, power_of_ten(s2 / 10))), (s1, s2))

    def raw_units_are_poor(self, degree: int) -> bool:
        """Whether terms in raw units would be far from 1, or nearly copies of each other.

        One penalty serves all weights, so it would crush some terms and ignore others.
        """
        return any(
            (abs(centre) + 2 * scale) ** degree > 500 or scale < 0.3 or abs(centre) > 5 * scale
            for centre, scale in zip(self.centre, self.scale, strict=True)
        )


class Phi(Struct, frozen=True, dict=True):
    """A polynomial of some degree, or bumps on a grid over a box.

    Scaling and box are fixed when chosen: if they followed the points, the meaning of W and of
    the penalty would change during a drag.
    """

    kind: Literal["polynomial", "bumps"] = "polynomial"
    degree: Degree = 1
    scaling: Scaling | None = None
    scaling_chosen: bool = False  # By the user, so that a change of degree leaves it alone.
    grid: Grid = (4, 3)
    box: Window = Window()

    @cached_property
    def features(self) -> Features:
        """φ itself."""
        if self.kind == "bumps":
            return self.bumps
        if self.scaling:
            return Standardised(Polynomial(self.degree), self.scaling.centre, self.scaling.scale)
        return Polynomial(self.degree)

    @property
    def bumps(self) -> Bumps:
        """The grid of bumps."""
        return Bumps(self.box.x1, self.box.x2, self.grid)

    @cached_property
    def size(self) -> int:
        """m, the number of terms."""
        return int(self.features(np.zeros((1, 2))).shape[1])

    @property
    def linear(self) -> bool:
        """Whether the boundaries are straight."""
        return self.kind == "polynomial" and self.degree == 1

    def suited_to(self, X: Array, window: Window) -> "Phi":
        """Standardise if raw units would fit these points poorly, unless the user has chosen."""
        if self.scaling_chosen:
            return self
        scaling = Scaling.of(X, window)
        return replace(self, scaling=scaling if scaling.raw_units_are_poor(self.degree) else None)

    def on_lattice(self, window: Window) -> Array:
        """φ at 15 × 15 places across a window, to judge what its terms do there."""
        return self.features(window.to_plane(_LATTICE))


def carry_over(W: Array, old: Phi, new: Phi, window: Window) -> Array:
    """The weights for a new φ whose logits in the window are nearest to the old ones."""
    if old.kind == new.kind == "polynomial" and old.scaling == new.scaling and new.size >= old.size:
        return np.pad(W, ((0, 0), (0, new.size - old.size)))
    # min ‖Φ_new Vᵀ − Φ_old Wᵀ‖², with columns of equal length so that units do not matter
    logits, terms = old.on_lattice(window) @ W.T, new.on_lattice(window)
    size = np.maximum(np.abs(terms).max(axis=0), 1e-100)
    V = np.linalg.lstsq(terms / size, logits, rcond=1e-12)[0].T
    V[np.abs(V) < 1e-10 * np.abs(V).max()] = 0
    return np.vectorize(significant)(V / size, 12)  # type: ignore[no-any-return]
