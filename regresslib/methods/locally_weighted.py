"""Locally weighted linear regression (lesson 02)."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Indices
from ..numerics.neighbours import Neighbours, SortedRows


def lwlr(
    X: ArrayLike | SortedRows,
    y: ArrayLike,
    query: ArrayLike,
    k: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> Array:
    """For each query x, fit a line with weights exp(−‖x − xᵢ‖² / 2k²), and read it off at x.

    X is n × p and `query` m × p. With `standardize`, distances and k are in standard deviations.

    >>> lwlr([0, 1, 2], [0, 1, 4], [0.5, 1.5], k=0.01).round(6).tolist()
    [0.5, 2.5]
    """
    k = checks.setting(k, "k", zero=False)
    rows = X if isinstance(X, SortedRows) else SortedRows(X, y, intercept, standardize)
    neighbours = Neighbours(rows, query, k)
    predictions = np.zeros(len(neighbours.query))

    for near in neighbours:  # a few queries at a time, with the rows that are within their reach
        W = np.exp(near.squared_distances / (-2 * neighbours.k**2))  # the kernel, a row a query
        XtWX, XtWy = near.weigh(W)  # (X.T * W) @ X and (X.T * W) @ y; X has a column of ones
        w = near.solve(XtWX, XtWy)  # one weighted fit for each query
        predictions[near.which] = np.vecdot(near.query, w)  # its line, read off at the query

    return neighbours.mend(predictions)  # refits any query whose weights were too steep to solve


class LocalModel(SortedRows):
    """Rows that are sorted once, for `lwlr` at many values of k."""

    def predict(self, query: Array, k: float, skip: Indices | None = None) -> Array:
        """Predict each query; `skip` gives for each a sorted row that it may not use."""
        rows = copy(self)
        rows.skip = skip
        return lwlr(rows, self.y, query, k)
