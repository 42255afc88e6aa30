"""Solve H d = -∇J for the Newton step d, as well as rounding allows."""

import math
from typing import NamedTuple, cast

import numpy as np

from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats

ROUNDING = 1e-14
"""A sum of many floats cannot be trusted beyond this share of the size of its terms."""


class Step(NamedTuple):
    """A Newton step, and what it says about the distance to the optimum."""

    d: Floats
    dz: Floats  # the change in the logits
    length: float  # the largest of those
    change: float  # about how far it moves the log of any mean that H depends on
    rate: float  # by about what factor it shrinks the error
    decrement: float  # -∇J · d, twice the fall in J that it promises
    exact: bool  # whether the ridge hid nothing but noise from it


class Curvature:
    """The Hessian H at one iterate, ready to give steps from there and from nearby.

    A ridge the size of rounding error is added to the diagonal. It keeps H invertible, and it
    stops noise in the gradient from causing long steps in directions where J is flat.
    """

    def __init__(self, objective: Objective, h: Floats, doubt: float, far: bool = False) -> None:
        self.objective = objective
        self.noise = 10 * ROUNDING * doubt + 1e-300
        (rows, m), n = objective.shape, h.shape[1]
        size = rows * m
        # About how many more steps cost as much as a new H.
        price = max(size // 30, int(m >= 20 and n >= 1000))
        self.price = price if objective.family.has_classes else 0
        count = max(400, 6 * size, n // 16)
        rough = far and self.price > 0 and n > 3 * count and n * size**2 > 2e6
        H = objective.rough_hessian(h, count) if rough else objective.hessian(h)
        self.root, ridge = _factorise(H, self.noise)
        self.ridge = ridge.reshape(-1, len(objective.psi))
        self.age = 0  # the steps taken since H was computed
        self.drift = math.inf if rough else 0.0  # how far any log h has moved in them
        self.last_change = 1.0  # and how far in the last

    def step(self, state: State) -> Step:
        """Return the Newton step."""
        d = self.solve(state.gradient)
        hidden = self.ridge * d  # ∇J + H d = -ridge · d: the gradient that this step leaves
        exact = bool(np.abs(hidden).max() <= self.noise)
        if not exact and np.vdot(hidden, d) > -0.01 * np.vdot(state.gradient, d):
            d = self._see_past_ridge(state, d)
        dz = self.objective.logits(d)
        length = change = float(max(dz.max(), -dz.min()))
        decrement = -float(np.vdot(state.gradient, d))
        if length >= 0.1 and decrement < 1 and not self.objective.family.quadratic:
            # Far points move a lot, but those that are certain enough add only noise to H.
            felt = state.h * self.objective.size > 100 * self.noise
            moves = np.abs(self.objective.response(state.h, dz)[felt] / state.h[felt])
            change = float(moves.max(initial=0))
        return Step(d, dz, length, change, change / self.last_change, decrement, exact)

    def solve(self, gradient: Floats) -> Floats:
        """Return -(H + ridge)⁻¹ gradient."""
        d: Floats = -self.root.dot(gradient.reshape(-1, len(self.root)).dot(self.root).T).T
        return d.reshape(gradient.shape)

    def follow(self, before: State, after: State, change: float) -> None:
        """Note a step. If H is costly, correct it to explain how the gradient changed (BFGS)."""
        self.age, self.drift, self.last_change = self.age + 1, self.drift + change, change
        if self.price == 0 or before.value - after.value < ROUNDING * before.value:
            return
        # For the step s, from the gradient g to g + y, the new H obeys H s = y.
        s, g = (after.V - before.V).ravel(), before.gradient.ravel()
        y = after.gradient.ravel() - g
        if (sy := s.dot(y)) > 0:
            u = g.dot(self.root)
            v = y.dot(self.root) / sy + u / math.sqrt(sy * u.dot(u))
            self.root -= s[:, None].dot(v[None])

    def _see_past_ridge(self, state: State, d: Floats) -> Floats:
        """Solve without the ridge, by conjugate gradients with `solve` as the preconditioner.

        Without this, the iterates crawl along any valley that is flatter than the ridge.
        """
        total, direction, remainder = np.zeros_like(d), d, state.gradient
        size = first_size = -np.vdot(remainder, d)
        for _ in range(20):
            bend = self.objective.hessian_times(state.h, direction)
            curving = np.vdot(direction, bend)
            if not curving > 1e-12 * np.vdot(direction, self.ridge * direction):
                break
            total += size / curving * direction
            remainder = remainder + size / curving * bend
            correction = self.solve(remainder)
            size, last_size = -np.vdot(remainder, correction), size
            if size < 1e-3 * first_size or np.abs(self.ridge * correction).max() < self.noise / 10:
                break
            direction = correction + size / last_size * direction
        return total if total.any() else d


def _factorise(H: Floats, noise: float) -> tuple[Floats, Floats]:
    """Add a ridge to H. Return R with R Rᵀ = (H + ridge)⁻¹, and the ridge."""
    diagonal = H.reshape(-1)[:: len(H) + 1]
    ridge = noise + ROUNDING * diagonal
    for _ in range(5):
        diagonal += ridge
        try:
            return _invert_triangle(cast(Floats, np.linalg.cholesky(H.T).T)), ridge
        except np.linalg.LinAlgError:  # Rounding outdid the ridge.
            ridge *= 10
    return np.full_like(H, np.nan), ridge


def _invert_triangle(U: Floats) -> Floats:
    """Invert upper triangular matrices by halves, several times quicker than NumPy does."""
    size = U.shape[-1]
    if size <= 12 or U.size <= 24**2:
        return cast(Floats, np.linalg.inv(U))
    # [A B]⁻¹   [A⁻¹  -A⁻¹ B C⁻¹]     Both halves are inverted in one call.
    # [0 C]   = [0        C⁻¹   ]     If the size is odd, they share a row.
    h, inverse = (size + 1) // 2, np.zeros(U.shape)
    halves = _invert_triangle(np.array([U[..., :h, :h], U[..., -h:, -h:]]))
    inverse[..., :h, :h], inverse[..., -h:, -h:] = halves
    inverse[..., :h, h:] = -halves[0] @ U[..., :h, h:] @ inverse[..., h:, h:]
    return inverse
