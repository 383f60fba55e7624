"""Locally weighted linear regression (lesson 02)."""

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Indices
from ..numerics.neighbours import Neighbours, SortedRows


def lwlr(
    X: ArrayLike,
    y: ArrayLike,
    query: ArrayLike,
    k: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> Array:
    """For each query x, fit a line with weights exp(−‖x − xᵢ‖² / 2k²), and read it off at x.

    X is n × p and `query` m × p. With `standardize`, distances and k are in standard deviations.

    From scratch, as in the lesson:

    >>> def kernel(x, query, k):
    ...     return np.exp(-((x - query) ** 2) / (2 * k**2))
    >>> def local_line(x, y, query, k):
    ...     weights = kernel(x, query, k)  # one for each row
    ...     X = np.column_stack([np.ones(len(x)), x])
    ...     XtW = X.T * weights
    ...     w = np.linalg.solve(XtW @ X, XtW @ y)  # the weighted fit
    ...     return w[0] + w[1] * query  # its height at the query
    >>> import regresslib as rl
    >>> data = rl.datasets.load("wave")
    >>> x, y = data.X[:, 0], data.y
    >>> np.allclose(local_line(x, y, 0.5, 0.02), rl.lwlr(x, y, [0.5], 0.02))
    True
    """
    return LocalModel(X, y, intercept, standardize).predict(query, k)


class LocalModel(SortedRows):
    """Rows that are sorted once, for predictions at many values of k."""

    def predict(self, query: ArrayLike, k: float, skip: Indices | None = None) -> Array:
        """Predict each query; `skip` gives for each a sorted row that it may not use."""
        neighbours = Neighbours(self, query, checks.setting(k, "k", zero=False), skip)
        predictions = np.zeros(len(neighbours.query))
        for near in neighbours:  # a few queries at a time, with the rows within their reach
            W = np.exp(near.squared_distances / (-2 * neighbours.k**2))  # the kernel, a row a query
            XtWX, XtWy = near.weigh(W)  # (X.T * W) @ X and (X.T * W) @ y; X has a column of ones
            w = near.solve(XtWX, XtWy)  # one weighted fit for each query
            predictions[near.which] = np.vecdot(near.query, w)  # its line, read off at the query
        return neighbours.mend(predictions)  # refits any query whose weights were too steep
