"""A change of coordinates, ψ = T (φ - centre), in which the problem is easy on floats.

Newton's method gives the same steps in any coordinates, but rounding does not: columns such as
x⁴ and x⁵ of a year differ only in their last digits. Here they are centred, scaled and, where
needed, made orthogonal. The penalty is transformed with them, so the objective stays the same.
"""

import math
import sys
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlr_core.fitting.moments import thin
from mlr_core.model.checks import Floats, Indices

EPSILON = sys.float_info.epsilon

FAR = 100.0
"""A point this many times further out than the typical one counts as an outlier."""


@dataclass(eq=False)
class Coordinates:
    """The features ψ, r × n with r ≤ m, and the way to and from them."""

    psi: Floats
    centre: Floats  # (m,), with 0 for the constant feature
    spread: Floats  # (m,), how far φ typically is from the centre
    T: Floats  # r × m
    T_inverse: Floats  # m × r, so that φ - centre = T_inverse ψ
    blur: float  # about how far rounding may have moved ψ, which is of size 1
    lossy: bool = False  # whether what was dropped as rounding could have mattered

    @cached_property
    def thinned(self) -> Indices:
        """The points to fit first, which are the same for every output."""
        return thin(self.psi)

    def penalty(self, l2: float) -> Floats:
        """Return P such that vᵀ P v = l2 ‖w[1:]‖², where w = v T."""
        root = math.sqrt(l2) * self.T[:, 1:]
        return root @ root.T

    def to_weights(self, V: Floats) -> Floats:
        """Return W with W φ = V ψ."""
        W = V @ self.T
        W[:, 0] -= W.dot(self.centre)
        return W

    def blurs(self, phi: Floats, l2: float) -> bool:
        """Say whether the given points differ, but by so little that ψ hardly shows it."""
        extent = phi.max(axis=1) - phi.min(axis=1)
        close = extent < 1e-6 * self.spread
        close[0] = False
        if not close.any():
            return False
        # Without a penalty to say what is small, a difference in the last digits is a tie.
        tie = np.minimum(100 * EPSILON * np.abs(phi[:, 0]), 1e-6 * math.sqrt(l2) or math.inf)
        return bool((extent > tie)[close].any())

    def logits(self, W: Floats, phi: Floats) -> Floats:
        """Return W φ, measured from the centre so that a large offset costs no digits."""
        bias = W[:, 0] + W.dot(self.centre)
        z: Floats = bias[:, None] + W[:, 1:].dot(phi[1:] - self.centre[1:, None])
        return z

    def from_weights(self, W: Floats) -> Floats:
        """Return V with V ψ = W φ."""
        V = W @ self.T_inverse
        V[:, 0] += W.dot(self.centre) * self.T_inverse[0, 0]
        return V


def choose_coordinates(phi: Floats, l2: float, focus: Indices | slice = slice(None)) -> Coordinates:
    """Return coordinates for the m × n features φ that suit the points in `focus`."""
    n = phi.shape[1]
    centre, spread = _centre_and_spread(phi[:, focus])
    # A feature too small to overcome the penalty is measured against the penalty instead.
    least = math.sqrt(l2) / math.sqrt(n)
    scale = np.maximum(spread, least)
    scale[0] = 1
    u = np.subtract(phi, centre[:, None], order="C")
    u *= 1 / scale[:, None]
    if l2 > 0 and _needs_no_more(sample(u[:, focus])):
        return Coordinates(u, centre, spread, np.diag(1 / scale), np.diag(scale), EPSILON)
    return _decorrelated(u, centre, scale, least, focus)


def _decorrelated(
    u: Floats, centre: Floats, scale: Floats, least: float, focus: Indices | slice
) -> Coordinates:
    """Make the features u = (φ - centre) / scale orthogonal, and drop the redundant ones."""
    # Outliers are weighted down, or their size would hide how the other points differ.
    size = np.abs(u).max(axis=0)
    weight = np.minimum(1, FAR * np.median(size[focus]) / size) / math.sqrt(len(size))
    # R has the same inner products between features as the points give, in at most m columns.
    R = np.transpose(np.linalg.qr((u * weight).T, mode="r"))
    spread = scale * np.linalg.norm(R, axis=1)
    noise = EPSILON * (spread + np.abs(centre)) / scale
    L, L_inverse, length = _orthogonalise(R, noise, scale)
    rank = len(length)
    # A feature such as 1e15 + (0, 1, 2) is all rounding by that measure, yet it may be exact.
    dropped = np.linalg.norm(L[rank:].dot(R), axis=1)
    noticeable = dropped > 1e-4 * np.abs(L[rank:]).dot(np.linalg.norm(R, axis=1))
    lossy = bool((noticeable & (dropped > 1e-4 * np.abs(L[rank:]).dot(least / scale))).any())
    lossy &= least > 0 or rank < len(size)  # With a feature for each point, none is missed.
    blur = float((np.abs(L[:rank]).dot(noise) / length).max())
    T = _shortest_weights(L[:rank] / scale, L[rank:] / scale)
    unit = np.hypot(length, np.hypot.reduce(least * T[:, 1:], axis=1, initial=0))
    T /= unit[:, None]
    T_inverse = scale[:, None] * L_inverse * unit
    return Coordinates((T * scale).dot(u), centre, spread, T, T_inverse, blur, lossy)


def sample(phi: Floats) -> Floats:
    """Return enough of the points to judge their spread by."""
    return phi[:, :: 1 + phi.shape[1] // 200]


def _centre_and_spread(phi: Floats) -> tuple[Floats, Floats]:
    """Return each feature's median and median distance from it, judged on some of the points."""
    ordered = np.sort(sample(phi))
    middle = (ordered.shape[1] - 1) // 2
    centre = ordered[:, middle].copy()
    spread = np.sort(np.abs(ordered - centre[:, None]))[:, middle]
    centre[0], spread[0] = 0, 1
    blur = 100 * EPSILON * np.abs(centre)
    for a in (spread <= blur).nonzero()[0]:  # Most points share one value: ask the others.
        distance = np.abs(phi[a] - centre[a])
        distance = np.sort(distance[distance > (blur[a] if distance.max() > blur[a] else 0)])
        spread[a] = distance[(len(distance) - 1) // 2] if len(distance) else abs(centre[a]) or 1
    return centre, spread


def _needs_no_more(u: Floats) -> bool:
    """Say whether no combination of the features is tiny, and none is huge."""
    u = np.ascontiguousarray(u)
    gram = u.dot(u.T)
    return bool(gram.trace() < 1e9 * u.shape[1]) and is_well_conditioned(gram)


def is_well_conditioned(gram: Floats) -> bool:
    """Say whether the matrix, scaled to a diagonal of ones, has no eigenvalue below 1e-7."""
    lowered = gram.copy()
    lowered.reshape(-1)[:: len(gram) + 1] *= 1 - 1e-7
    try:
        return math.isfinite(np.linalg.cholesky(lowered).trace())
    except np.linalg.LinAlgError:
        return False


def _orthogonalise(R: Floats, noise: Floats, scale: Floats) -> tuple[Floats, Floats, Floats]:
    """Run Gram-Schmidt on the rows of R, one a feature, until only rounding noise is left.

    Return L, the way back from its first r rows, and r lengths. The first r rows of L R are
    orthogonal with those lengths, and the rest are zero but for noise.

    The constant goes first, and then always the feature that is longest in the user's units.
    That keeps the penalty well conditioned too, which an SVD would not.
    """
    m = len(R)
    R, L, L_inverse = R.copy(), np.eye(m), np.zeros((m, m))
    left = np.ones(m, dtype=bool)
    order: list[int] = []
    while True:
        length = np.sqrt(np.einsum("ab,ab->a", R, R))
        left &= length > 8 * np.abs(L).dot(noise)
        if not left.any():
            break
        a = int(np.argmax(np.where(left, length * scale, -1))) if order else 0
        left[a] = False
        share = left * R.dot(R[a]) / length[a] ** 2
        R -= share[:, None] * R[a]
        L -= share[:, None] * L[a]
        share[a] = 1
        L_inverse[:, len(order)] = share
        order.append(a)
    redundant = [a for a in range(m) if a not in order]
    return L[order + redundant], L_inverse[:, : len(order)], length[order]


def _shortest_weights(T: Floats, null: Floats) -> Floats:
    """Shorten T's rows by the rows of `null`: weights that give every point the logit 0.

    Where many W fit equally well, this picks the one with the smallest ‖W[:, 1:]‖.
    """
    if len(null) == 0:
        return T
    null = null / np.abs(null[:, 1:]).max(axis=1, keepdims=True)
    N = null[:, 1:]
    shortest: Floats = T - np.linalg.solve(N.dot(N.T), N.dot(T[:, 1:].T)).T.dot(null)
    return shortest
