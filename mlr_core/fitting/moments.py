"""The sums Σₙ cₙ ψ(xₙ) ψ(xₙ)ᵀ of which a Hessian is made, and where large fits spend their time."""

from functools import cache

import numpy as np

from mlr_core.model.checks import Floats, Indices

BLOCK = 2**15
"""How many products to hold at a time: few enough to stay in the processor's cache."""

THINNING = 8
"""A large problem is first solved for one point in this many."""


def second_moments(psi: Floats, c: Floats) -> Floats:
    """For m × n features and s × n weights, return the s matrices Σₙ cₙ ψ ψᵀ, as (s, m²)."""
    (m, n), s = psi.shape, len(c)
    # Σₙ c ψₐ ψᵦ is a matrix product once two of its three factors are multiplied out.
    # Take the two that make fewer rows: s·m for c ψₐ, or m(m + 1)/2 for ψₐ ψᵦ with a ≤ b.
    if 2 * s <= m + 1 or s * m * n < BLOCK:
        return ((c[:, None] * psi).reshape(s * m, n) @ psi.T).reshape(s, m * m)
    products = np.empty((m * (m + 1) // 2, n))
    row = 0
    for a in range(m):
        np.multiply(psi[a], psi[a:], out=products[row : row + m - a])
        row += m - a
    return (c @ products.T).take(_symmetric_order(m), axis=1)


def thin(psi: Floats) -> Indices:
    """Choose about one point in THINNING. Far points have the most say, and the best chance."""
    chance = np.einsum("an,an->n", psi, psi)
    chance *= 1 / (2 * THINNING * chance.mean())
    chance += 1 / (2 * THINNING)
    return draw(np.minimum(chance, 1, out=chance))


def draw(chance: Floats) -> Indices:
    """Choose points in proportion to their chances, evenly and with no random numbers."""
    total = chance.cumsum()
    return total.searchsorted(np.arange(0.5, total[-1]))


@cache
def _symmetric_order(m: int) -> Indices:
    """Return, for each entry of a symmetric m×m matrix, its place in the upper triangle."""
    a, b = np.triu_indices(m)
    order = np.empty((m, m), dtype=np.intp)
    order[a, b] = order[b, a] = np.arange(len(a))
    return order.ravel()
