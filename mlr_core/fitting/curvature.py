"""Solve H d = -∇J for the Newton step d, as well as rounding allows."""

import numpy as np

from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats

ROUNDING = 1e-14
"""A sum of many floats cannot be trusted beyond this share of the size of its terms."""


class Curvature:
    """The Hessian H at one iterate, ready to give steps from there and from nearby.

    A ridge the size of rounding error is added to the diagonal. It keeps H invertible, and it
    stops noise in the gradient from causing long steps in directions where J is flat.
    """

    def __init__(self, objective: Objective, state: State) -> None:
        self.objective = objective
        self.noise = 10 * ROUNDING * state.doubt + 1e-300
        H = objective.hessian(state.p)
        diagonal = H.reshape(-1)[:: len(H) + 1]
        self.ridge = (self.noise + ROUNDING * diagonal).reshape(state.V.shape)
        diagonal += self.ridge.ravel()
        # With ones on its diagonal, H can be solved however much its rows differ in size.
        self.scale = diagonal**-0.5
        self.scaled = H * self.scale * self.scale[:, None]
        self.p = state.p

    def step(self, state: State) -> tuple[Floats, bool]:
        """Return the Newton step, and whether the ridge hid nothing but noise from it."""
        d = self._solve(state.gradient)
        hidden = self.ridge * d  # ∇J + H d = -ridge · d: the gradient that this step leaves
        if np.abs(hidden).max() <= self.noise:
            return d, True
        if np.vdot(hidden, d) > -0.01 * np.vdot(state.gradient, d):
            d = self._see_past_ridge(state, d)
        return d, False

    def largest_change(self, state: State, dz: Floats) -> float:
        """Return about how far dz moves the log of any probability that H depends on."""
        change = float(np.abs(dz).max())
        if change < 0.1:
            return change
        # Far points move a lot, but those that are certain enough add only noise to H.
        felt = self.p * self.objective.size > 100 * self.noise
        return float(np.abs(self.objective.log_change(state.p, dz) * felt).max())

    def _solve(self, gradient: Floats) -> Floats:
        """Return -(H + ridge)⁻¹ gradient."""
        d = np.linalg.solve(self.scaled, self.scale * gradient.ravel())
        return (-self.scale * d).reshape(gradient.shape)

    def _see_past_ridge(self, state: State, d: Floats) -> Floats:
        """Solve without the ridge, by conjugate gradients with `_solve` as the preconditioner.

        Without this, the iterates crawl along any valley that is flatter than the ridge.
        """
        total, direction, remainder = np.zeros_like(d), d, state.gradient
        size = first_size = -np.vdot(remainder, d)
        for _ in range(20):
            bend = self.objective.hessian_times(state.p, direction)
            curving = np.vdot(direction, bend)
            if not curving > 1e-12 * np.vdot(direction, self.ridge * direction):
                break
            total += size / curving * direction
            remainder = remainder + size / curving * bend
            correction = self._solve(remainder)
            size, last_size = -np.vdot(remainder, correction), size
            if size < 1e-3 * first_size or np.abs(self.ridge * correction).max() < self.noise / 10:
                break
            direction = correction + size / last_size * direction
        return total if total.any() else d
