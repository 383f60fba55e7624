"""Least squares (lesson 01)."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import centre
from ..numerics.rank import compress, find_basis
from ..results import Fit
from . import titles


def ols(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, weights: ArrayLike | None = None
) -> Fit:
    """Minimise RSS = Σ weightᵢ (yᵢ − b − xᵢ·w)², for X of n × p and y of n.

    With dependent columns many w tie, and the one with the smallest Σw² is returned.

    From scratch, as in the lesson:

    >>> def least_squares(X, y):
    ...     return np.linalg.solve(X.T @ X, X.T @ y)
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> fit, X = rl.ols(data.X, data.y), np.column_stack([np.ones(97), data.X])
    >>> np.allclose(least_squares(X, data.y), [fit.intercept, *fit.coef])
    True
    """
    data = centre(X, y, intercept, weights=weights)  # this takes the intercept out
    X, y = compress(data)  # at most p + 1 rows, with the same XᵀX and Xᵀy
    V = find_basis(data, X).directions()  # the identity, unless some columns are dependent

    # The normal equations are XᵀXw = Xᵀy. Write X = QR, where QᵀQ = I and R is a triangle, and
    # they become Rw = Qᵀy. That loses half as many digits as `solve(X.T @ X, X.T @ y)` does.
    Q, R = np.linalg.qr(X @ V)
    w = V @ np.linalg.solve(R, Q.T @ y)
    return data.fit(w, V.shape[1], titles.least_squares())  # with the intercept b = ȳ − x̄·w
