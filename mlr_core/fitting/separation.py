"""Whether the loss, without a penalty, has a minimum at all.

For a point x of class y and a rival class c, the margin z_y - z_c is linear in the weights: it is
a·V with a = (b_y - b_c) ψ(x)ᵀ. The points are *separable* if some direction D raises a margin and
lowers none. The loss then falls for ever along D. In every other case it has a minimum.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mlr_core.fitting.families import NO_AND_YES
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats


def is_separable(objective: Objective, state: State, blur: float) -> bool | None:
    """Decide, given a state near the lowest loss. None means that rounding prevented it."""
    tie = min(max(1e-10, 100 * blur), 1e-4)
    if objective.family.has_classes and _separates_all(objective, state):
        return True
    if _curves_up_everywhere(objective, state, tie):
        return False
    return _search_for_direction(_as_classes(objective), tie)


def _as_classes(objective: Objective) -> Objective:
    """Return classes with the same separating directions.

    A Poisson loss falls for ever if z falls where the count is 0 and stays put elsewhere. So
    every point is a "no", whose z must not rise, and one with a count is also a "yes".
    """
    if objective.family.has_classes:
        return objective.as_classes()
    psi = np.hstack([objective.psi, objective.psi[:, objective.y[0] > 0]])
    yes = np.arange(psi.shape[1]) >= objective.y.size
    return Objective(NO_AND_YES, psi, yes.astype(np.intp), 2, objective.penalty)


def _separates_all(objective: Objective, state: State) -> bool:
    """Say whether every margin is positive, so that V itself is a separating direction."""
    z = objective.family.class_logits(state.z)
    beaten = z < z.take(objective.as_classes().targets) - 0.1
    return bool(beaten.sum() == beaten.size - len(objective.y))


def _curves_up_everywhere(objective: Objective, state: State, tie: float) -> bool:
    """Try the quick proof that no direction separates."""
    # If D of length 1 separated, all a·D would be ≥ 0. The loss's g and H would then obey
    #     Dᵀ H D  ≤  Σ p_c (a·D)²  ≤  max ‖a‖ · Σ p_c (a·D)  =  max ‖a‖ · (-g·D)  ≤  max ‖a‖ · ‖g‖.
    g = state.gradient - state.V.dot(objective.penalty)
    H = replace(objective, penalty=0 * objective.penalty).hessian(state.h)
    bound = math.sqrt(2 * objective.size.max()) * (np.linalg.norm(g) + tie * state.doubt)
    return bool(np.isfinite(H).all() and np.linalg.eigvalsh(H)[0] > 2 * bound + 1e-13 * H.trace())


def _search_for_direction(objective: Objective, tie: float) -> bool | None:
    """Find the shortest D = Σ (1 + xᵢ) aᵢ with x ≥ 0, by Lawson and Hanson's active set method.

    If D is 0, a positive mix of the margins is constant, so none can rise unless another falls.
    Otherwise D lowers no margin, or adding more of that aᵢ would shorten it: so D separates.
    """
    B, y, n = objective.B, objective.y, len(objective.y)
    psi = objective.psi / np.abs(objective.psi).max(axis=0)
    psi /= np.linalg.norm(psi, axis=0)
    total = (objective.k * B[y] - B.sum(axis=0)).T.dot(psi.T).ravel()  # Σ aᵢ
    span, x, D = _Span(np.empty((len(total), 0)), np.empty((0, 0))), np.empty(0), total
    for _ in range(30 * len(total)):
        length = np.linalg.norm(D)
        # Classes that overlap among themselves can make x huge while others still separate.
        if length <= min(1e-14 * (n * objective.k + x.sum()), 1e-3):
            return False if x.sum() < 1e15 else None
        z = B.dot(D.reshape(-1, len(psi))).dot(psi) / length
        margins = z.take(objective.targets) - z
        rival, point = divmod(int(margins.argmin()), n)
        if margins[rival, point] >= -tie:
            return bool(margins.max() > 10 * tie)
        a = np.outer(B[y[point]] - B[rival], psi[:, point]).ravel()
        span, x, D = _shorten(total, span.with_column(a), np.append(x, 0))
    return None


class _Span(NamedTuple):
    """Orthonormal columns Q = A S for the columns A in use, updated as those come and go."""

    Q: Floats
    S: Floats

    def remainder(self, a: Floats) -> Floats:
        """Return the part of a outside the span. A second pass removes the first's rounding."""
        for _ in range(2):
            a = a - self.Q.dot(a.dot(self.Q))
        return a

    def with_column(self, a: Floats) -> "_Span":
        """Take one step of Gram-Schmidt."""
        new = self.remainder(a)
        length, S = np.linalg.norm(new), np.zeros((len(self.S) + 1,) * 2)
        S[:-1, :-1] = self.S
        S[:, -1] = np.append(-self.S.dot(a.dot(self.Q)), 1) / length
        return _Span(np.column_stack([self.Q, new / length]), S)

    def without_column(self, j: int) -> "_Span":
        """Reflect Q so that only its last column draws on column j of A, and drop both."""
        u = self.S[j].copy()
        u[-1] += math.copysign(np.linalg.norm(u), u[-1])
        u *= math.sqrt(2) / np.linalg.norm(u)
        Q, S = (M[:, :-1] - np.outer(M.dot(u), u[:-1]) for M in self)
        return _Span(Q, np.delete(S, j, axis=0))


def _shorten(total: Floats, span: _Span, x: Floats) -> tuple[_Span, Floats, Floats]:
    """Move x ≥ 0 so as to shorten D = total + A x, dropping each column whose x reaches 0."""
    while True:
        target = -span.S.dot(total.dot(span.Q))
        if not (target < 0).any():
            return span, target, span.remainder(total)
        reach = np.where(target < 0, x / (x - target), np.inf)
        first = int(reach.argmin())
        x = np.maximum(x + reach[first] * (target - x), 0)
        span, x = span.without_column(first), np.delete(x, first)
