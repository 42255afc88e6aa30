"""Test points, and two slow, independent judges: a linear program and Newton in 80 digits."""

from decimal import Decimal, Overflow, localcontext

import numpy as np
from scipy.optimize import linprog

as_decimals = np.frompyfunc(Decimal, 1, 1)


def blobs(seed, n, k, apart=1.5):
    """Return k clusters of unit spread on a circle of radius `apart`, and their labels."""
    y = np.arange(n) % k
    centres = apart * np.column_stack([np.cos(2 * np.pi * y / k), np.sin(2 * np.pi * y / k)])
    return centres + np.random.default_rng(seed).normal(size=(n, 2)), y


def separable(phi, y):
    """Say whether some W raises a margin and lowers none."""
    phi = phi / np.linalg.norm(phi, axis=1, keepdims=True)
    U, sizes, _ = np.linalg.svd(phi, full_matrices=False)
    phi = U[:, sizes > 1e-12 * sizes[0]]
    classes, y = np.unique(y, return_inverse=True)
    e = np.eye(len(classes))
    A = np.array(
        [
            np.outer(e[label] - e[rival], row).ravel()
            for row, label in zip(phi, y, strict=True)
            for rival in range(len(classes))
            if rival != label
        ]
    )
    best = linprog(-A.sum(axis=0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1))
    return -best.fun > 1e-6


def counts_separable(phi, y):
    """Say whether some w lowers a logit, raises none, and moves none that has a count."""
    best = linprog(phi.sum(axis=0), phi, 0 * y, phi[y > 0], 0 * y[y > 0], bounds=(-1, 1))
    return -best.fun > 1e-6


def optimum(phi, y, l2, W, steps=200):
    """Improve W until it is the optimum. Return the objective and probabilities there."""
    with localcontext(prec=80, Emax=10**17, Emin=-(10**17)):
        phi, W = as_decimals(phi), as_decimals(W)
        k, m = W.shape
        Y = np.eye(k, dtype=int).astype(object)[y]
        penalty = as_decimals(np.tile([0.0] + [l2] * (m - 1), (k, 1)))

        def evaluate(W):
            z = phi @ W.T
            z = z - z.max(axis=1, keepdims=True)
            total = np.exp(z).sum(axis=1)
            loss = sum(t.ln() for t in total) - (Y * z).sum()
            return loss + (penalty * W * W).sum() / 2, np.exp(z) / total[:, None]

        value, P = evaluate(W)
        for _ in range(steps):
            g = ((P - Y).T @ phi + penalty * W).ravel()
            step = _solve(_hessian(phi, P) + np.diag(penalty.ravel()), -g)
            if -g @ step < Decimal("1e-40"):
                break
            step = step.reshape(k, m)
            while (trial := evaluate(W + step))[0] > value:
                step = step / 4
            W, (value, P) = W + step, trial
        return float(value), P.astype(float)


def output_optimum(family, phi, y, l2, w, steps=200):
    """Do the same for one output of another family. Return the objective and means."""
    with localcontext(prec=80, Emax=10**17, Emin=-(10**17)) as context:
        context.traps[Overflow] = False
        phi, y, w = as_decimals(phi), as_decimals(y), as_decimals(w)
        penalty = as_decimals(np.array([0.0] + [l2] * (len(w) - 1)))

        def evaluate(w):
            loss, h, curvature = np.array(list(map(ONE_POINT[family], phi @ w, y))).T
            return loss.sum() + penalty @ (w * w) / 2, h, curvature

        value, h, curvature = evaluate(w)
        for _ in range(steps):
            g = (h - y) @ phi + penalty * w
            step = _solve((phi.T * curvature) @ phi + np.diag(penalty), -g)
            if -g @ step <= Decimal("1e-40") * abs(value):
                break
            while (trial := evaluate(w + step))[0] > value:
                step = step / 4
            w, (value, h, curvature) = w + step, trial
        return float(value), h.astype(float)


def _bernoulli(z, y):
    e = (-abs(z)).exp()
    return max(z, 0) - y * z + (1 + e).ln(), (1 if z > 0 else e) / (1 + e), e / (1 + e) ** 2


ONE_POINT = {  # loss, mean and curvature
    "bernoulli": _bernoulli,
    "gaussian": lambda z, y: ((z - y) ** 2 / 2, z, Decimal(1)),
    "poisson": lambda z, y: (z.exp() - y * z, z.exp(), z.exp()),
}


def _hessian(phi, P):
    classes = range(P.shape[1])
    return np.block(
        [[(phi.T * (P[:, i] * (int(i == j) - P[:, j]))) @ phi for j in classes] for i in classes]
    )


def _solve(H, b):
    """Gauss-Jordan elimination, with a ridge far below what floats can see."""
    ridge = np.diag(H.diagonal() * Decimal("1e-65") + Decimal("1e-65"))
    rows = np.column_stack([H + ridge, b])
    for i in range(len(b)):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, -1]
