"""An interior-point method, which brings nearly separable points close to their optimum.

With huge weights, a point's curvature is exp(-margin): nothing, until a step carries the boundary
onto it. Newton's method then finds the points that matter one at a time, in hundreds of steps.
Here the probabilities q are unknowns of their own, kept away from 0 by slacks s:

    Bᵀ Σₙ (q - y) ψᵀ + V P = 0,      log q = z + s + a constant for each point,      q s = μ.

At μ = 0 this says q = softmax(z) and ∇J = 0. For μ > 0 a point's curvature falls only as
μ/margin², so every step sees every point. The result is just a start: `newton.py` judges it.
"""

from typing import NamedTuple

import numpy as np

from mlr_core.fitting.curvature import Curvature
from mlr_core.fitting.objective import Objective, State
from mlr_core.model.checks import Floats


class Unknowns(NamedTuple):
    """The unknowns of the equations above, or a step in them."""

    V: Floats
    z: Floats
    q: Floats
    s: Floats

    def toward(self, step: "Unknowns") -> "Unknowns":
        """Take as much of the step as keeps q and s positive."""
        t = 1 / max(1, -(step.q / self.q).min() / 0.99, -(step.s / self.s).min() / 0.99)
        return Unknowns(*(old + t * change for old, change in zip(self, step, strict=True)))

    @property
    def gap(self) -> float:
        """Σ q s, which is about how far J is above its minimum."""
        return float(np.vdot(self.q, self.s))


def approach_from_inside(objective: Objective, state: State) -> State:
    """Lower μ until it hardly matters. Return the result, or `state` if that is better."""
    classes = objective.as_classes()
    zero = classes.at_zero()
    here = Unknowns(zero.V, zero.z, zero.h, np.full_like(zero.h, 100))
    for _ in range(100):
        here = _advance(classes, here)
        if here.gap < state.value:
            state = min(state, objective.at(here.V), key=lambda candidate: candidate.value)
        if not here.gap > 1e-4 * state.value:
            break
    return state


def _residual(objective: Objective, q: Floats) -> Floats:
    """Return q - y, with q_y - 1 as minus the sum of the wrong classes to keep its digits."""
    residual = q.copy()
    residual.put(objective.targets, 0)
    residual.put(objective.targets, -residual.sum(axis=0))
    return residual


def _advance(objective: Objective, here: Unknowns) -> Unknowns:
    """Take one of Mehrotra's steps: aim at μ = 0 to see how far μ can fall, then aim there."""
    V, z, q, s = here
    # Linearised, the last two equations give dq = w (dz + error - their mean under w). That is
    # how softmax responds to dz, with w for p, so the first one needs the usual Hessian.
    w = q / (1 + s)
    total = w.sum(axis=0)
    share, mismatch = w / total, z - np.log(q)
    doubt = float(np.abs(_residual(objective, q)).sum()) / 2
    curvature = Curvature(objective, w / np.sqrt(total), doubt)

    def aim_at(mu: Floats | float) -> Unknowns:
        error = mismatch + mu / q
        residual = _residual(objective, q + total * objective.response(share, error))
        d = curvature.solve(objective.to_gradient(residual) + V.dot(objective.penalty))
        dz = objective.logits(d)
        dq = total * objective.response(share, error + dz)
        return Unknowns(d, dz, dq, (mu - s * dq) / q - s)

    bold = aim_at(0.0)
    mu = (here.toward(bold).gap / here.gap) ** 3 * here.gap / q.size
    return here.toward(aim_at(mu - bold.q * bold.s))
