"""Centre a SciPy sparse matrix without making it dense."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.linalg import LinearOperator

from ..checks.arrays import Array, sparse_matrix
from .centring import Problem, centre, measure


class Centred(LinearOperator):
    """matrix − mean, where the subtraction is put off until each product."""

    def __init__(self, matrix: Any, mean: Array) -> None:
        super().__init__(float, matrix.shape)
        self.matrix, self.transposed, self.mean = matrix, matrix.T, mean

    def _matvec(self, w: Array) -> Array:
        return self.matrix @ w - self.mean @ w

    def _rmatvec(self, r: Array) -> Array:
        return self.transposed @ r.ravel() - self.mean * r.sum()

    def __getitem__(self, rows: Any) -> "Centred":
        return Centred(self.matrix[rows], self.mean)


def centre_sparse(X: Any, y: ArrayLike, intercept: bool, standardize: bool) -> Problem:
    """What `centre` does, for a sparse X."""
    X = sparse_matrix(X)
    (n, p), column = X.shape, X.indices
    target = centre(np.zeros(n), y, intercept)
    stored = np.bincount(column, minlength=p)
    mean = np.bincount(column, X.data, p) / n
    mean += (np.bincount(column, X.data - mean[column], p) - (n - stored) * mean) / n
    spread = np.sqrt(np.bincount(column, (X.data - mean[column]) ** 2, p) + (n - stored) * mean**2)
    sd, length, unit, noise = measure(mean, spread, (n, p), intercept, standardize)

    mean *= intercept
    # A column with no zeros, such as a timestamp, can be centred at once, which keeps its digits.
    now = np.where(stored == n, mean, 0)
    factor = (length > 0) / unit
    X.data = (X.data - now[column]) * factor[column]
    X = Centred(X, (mean - now) * factor)
    return replace(target, X=X, x_mean=mean, unit=unit, sd=sd, length=length, noise=noise)
