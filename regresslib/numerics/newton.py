"""The elastic net on many features, without a visit to every knot."""

import numpy as np

from ..checks import Array
from ..progress import progress
from ..words import N_

FEW = 30  # features, for which the walk is as quick


def all_at_once(X: Array, y: Array, l1: float, l2: float) -> Array | None:
    """w, or None if its optimality conditions cannot be shown to hold.

    At the optimum w = S(Xᵀr, l1/2) / l2, for the residual r. So look for r, by Newton's method on
    ‖r − y‖² + l2‖w‖², which is convex, and quadratic while no feature enters or leaves.
    """
    if X.shape[1] <= FEW or l1 == 0 or l2 <= 1e-12 * np.vdot(X, X):
        return None

    def coefficients(r: Array) -> Array:
        z = r @ X
        return (z - np.clip(z, -l1 / 2, l1 / 2)) / l2

    def height(r: Array) -> float:
        return np.sum((r - y) ** 2) + l2 * np.sum(coefficients(r) ** 2)

    r = np.zeros(len(y))
    for _ in progress(range(200), N_("Elastic net")):
        signs = np.sign(coefficients(r))
        A, w = X[:, signs != 0], np.zeros(len(signs))
        # Solve (AᵀA + l2·I)w = Aᵀy − signs·l1/2 along A's shorter side, and polish once.
        tall, pull = len(A) > A.shape[1], signs[signs != 0] * l1 / 2
        H = (A.T @ A if tall else A @ A.T) + l2 * np.eye(min(A.shape))
        for _ in range(2):
            b = A.T @ (y - X @ w) - pull - l2 * w[signs != 0]
            w[signs != 0] += (
                np.linalg.solve(H, b) if tall else (b - np.linalg.solve(H, A @ b) @ A) / l2
            )
        target = y - X @ w
        if (np.sign(coefficients(target)) == signs).all():
            return w if _optimal(X, target, w, l1, l2) else None
        step, start = target - r, height(r)
        while height(r + step) > start and step @ step > 1e-24 * (y @ y):
            step /= 2
        r += step
    return None


def _optimal(X: Array, r: Array, w: Array, l1: float, l2: float) -> bool:
    """Each pull is ±l1 where w is not zero, and within that where it is, and none is borderline."""
    pull, inside = 2 * (r @ X - l2 * w), w != 0
    tied = np.abs(pull - l1 * np.sign(w)) <= 1e-10 * l1
    return bool(np.where(inside, tied & (l2 * np.abs(w) > 1e-12 * l1), np.abs(pull) <= l1).all())
