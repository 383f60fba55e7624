"""Least squares (lesson 01)."""

import numpy as np
from numpy.typing import ArrayLike

from .centring import centre
from .rank import compress, find_basis
from .results import Fit


def ols(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, weights: ArrayLike | None = None
) -> Fit:
    """Minimise RSS = Σ weightᵢ (yᵢ − b − xᵢ·w)², for X of n × p and y of n.

    With dependent columns many w tie, and the one with the smallest Σw² is returned.

    >>> ols([0, 1, 2], [1, 3, 5])
    Least squares
               coefficient
    intercept            1
    x1                   2
    """
    problem = centre(X, y, intercept, weights=weights)
    R, target = compress(problem)
    V = find_basis(problem, R).directions()
    # With X = QR the normal equations XᵀXw = Xᵀy become Rw = Qᵀy. Forming XᵀX would
    # square the condition number, and so lose twice the digits.
    Q, R = np.linalg.qr(R @ V)
    return problem.fit(V @ np.linalg.solve(R, Q.T @ target), V.shape[1], "Least squares")
