"""Locally weighted linear regression (lesson 02)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .centring import EPS, centre
from .checks import Array, Indices
from .rank import compress, find_basis
from .steep_weights import careful_prediction

REACH = 10  # in units of k; a row this far away weighs e⁻⁵⁰
BLOCK = 2**17  # numbers held at once for a batch of queries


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

    X is n × p, `query` is m × p, and m predictions come back. With `standardize`,
    distances and k are in standard deviations.

    >>> lwlr([0, 1, 2], [0, 1, 4], [0.5, 1.5], k=0.01).round(6).tolist()
    [0.5, 2.5]
    """
    k = checks.setting(k, "k", zero=False)
    model = LocalModel(X, y, intercept, standardize)
    return model.predict(checks.new_rows(query, len(model.scale), model.names, "query"), k)


class LocalModel:
    """The rows, sorted along their widest feature so that a query's neighbours are a slice."""

    def __init__(self, X: ArrayLike, y: ArrayLike, intercept: bool, standardize: bool) -> None:
        problem = centre(X, y, intercept, standardize and intercept)
        self.basis = find_basis(problem, compress(problem)[0])
        self.intercept, self.names = intercept, problem.names
        self.x_mean, self.y_mean, self.unit = problem.x_mean, problem.y_mean, problem.unit
        # A constant column is equally far from every row, so it cannot change the weights' ratios.
        self.scale = (problem.sd > 0) / np.where(standardize & (problem.sd > 0), problem.sd, 1)
        self.axis = int(np.argmax(problem.sd * self.scale))
        X = checks.matrix(X)
        self.order = np.argsort(X[:, self.axis])
        self.places = X.T.take(self.order, axis=1)  # a row for each feature, like `design`
        ones = np.ones((int(intercept), len(X)))
        self.design = np.vstack([ones, self.places[self.basis.columns]])
        self.y = problem.y[self.order]
        self.size = np.abs(self.design).max(axis=1)
        self.span = np.ptp(self.design, axis=1) if intercept else self.size.copy()
        self.span[: int(intercept)] = 1

    def predict(self, query: Array, k: float, skip: Indices | None = None) -> Array:
        """Predict each query; `skip` gives for each a sorted row that it may not use."""
        predictions = np.zeros(len(query))
        if len(self.design) == 0:
            return predictions
        at = self._design_of(query)
        with np.errstate(over="ignore", under="ignore"):  # a weight may vanish, at no cost
            order, most = np.argsort(query[:, self.axis]), BLOCK // len(self.design) ** 2 + 1
            for start in range(0, len(order), most):
                group, parts = order[start : start + most], []
                for batch, rows in self._batches(group, query[group, self.axis], k):
                    squares = self._squared_distances(query[batch], rows)
                    if skip is not None:
                        squares[np.arange(len(batch)), skip[batch] - rows.start] = np.inf
                    parts.append(self._moments(squares, rows, k))
                predictions[group] = self._solve(
                    at[group], *map(np.concatenate, zip(*parts, strict=True))
                )
            for i in np.flatnonzero(np.isnan(predictions)):
                squares = self._squared_distances(query[i : i + 1], slice(None))[0]
                if skip is not None:
                    squares[skip[i]] = np.inf
                predictions[i] = careful_prediction(
                    self.design, self.y, at[i], squares, k, 8 * EPS * self.size + 1e-13 * self.span
                )
        return predictions + self.y_mean

    def _design_of(self, query: Array) -> Array:
        """The queries in the independent columns, as the smallest Σw² would see them."""
        columns, mix = self.basis.columns, self.basis.mix
        if len(columns) < query.shape[1]:
            centred = np.linalg.solve(mix @ mix.T, mix @ ((query - self.x_mean) / self.unit).T).T
            query = centred * self.unit[columns] + self.x_mean[columns]
        return np.hstack([np.ones((len(query), int(self.intercept))), query])

    def _batches(self, order: Indices, along: Array, k: float) -> Iterator[tuple[Indices, slice]]:
        """Runs of `order`, queries sorted `along` the axis, each with the rows in its reach."""
        line = self.places[self.axis]
        reach = REACH * k / self.scale[self.axis] if self.scale[self.axis] else np.inf
        first = np.maximum(np.searchsorted(line, along - reach) - 1, 0)
        last = np.minimum(np.searchsorted(line, along + reach, "right") + 1, len(line))
        start, room = 0, BLOCK // (len(self.design) + 1)
        while start < len(order):
            widths = last[start : start + 64] - first[start]
            stop = start + max(1, int(np.sum(widths * np.arange(1, len(widths) + 1) <= room)))
            yield order[start:stop], slice(first[start], last[stop - 1])
            start = stop

    def _squared_distances(self, query: Array, rows: slice) -> Array:
        offsets = self.places[:, None, rows] - query.T[:, :, None]
        squares = np.square(offsets, out=offsets).reshape(len(offsets), -1)
        return np.dot(self.scale**2, squares).reshape(len(query), -1)

    def _moments(self, squares: Array, rows: slice, k: float) -> tuple[Array, Array, Array]:
        """For each query: [XᵀWX, XᵀWy], the origin of its X, and the weight out of its reach."""
        design, p = self.design[:, rows], len(self.design)
        # Weights are relative to the nearest row, so they cannot all underflow, and the line is
        # centred on it, so that its intercept and slope hardly interfere.
        nearest, sharpness = squares.min(axis=1), min(0.5 / k / k, 1e300)
        origin = design[:, squares.argmin(axis=1)].T * self.intercept
        origin[:, 0] = 0
        root = np.exp(np.maximum((squares - nearest[:, None]) * (-sharpness / 2), -200))
        A = np.empty((len(squares), p + 1, design.shape[1]))
        np.subtract(design, origin[:, :, None], out=A[:, :p])
        A[:, p] = self.y[rows]
        A *= root[:, None]
        unseen = len(self.y) - design.shape[1]
        lost = unseen * np.exp(np.minimum(nearest * sharpness - REACH**2 / 2, 0))
        return _products(A), origin, lost

    def _solve(self, at: Array, moments: Array, origin: Array, lost: Array) -> Array:
        """Solve XᵀWXw = XᵀWy for many queries. NaN marks an answer that cannot be trusted."""
        p = len(self.design)
        # Weight that was skipped, or raised so as not to underflow, counts as more rounding.
        scale = np.sqrt(moments.diagonal(0, 1, 2) + (lost[:, None] + 1e-150) * self.span**2 / EPS)
        XtWX = moments[:, :, :p] / scale[:, :, None] / scale[:, None]
        trusted = np.linalg.eigvalsh(XtWX)[:, 0] > 1e-6
        XtWX[~trusted] = np.eye(p)
        w = np.linalg.solve(XtWX, moments[:, :, p:] / scale[:, :, None])[:, :, 0] / scale
        return np.where(trusted, np.sum((at - origin) * w, axis=1), np.nan)


def _products(A: Array) -> Array:
    """A @ Aᵀ for a stack of matrices, without its last row."""
    if A.shape[1] > 12:
        return A[:, :-1] @ A.mT
    # With so few rows, dot products for half of a symmetric matrix beat a matrix product.
    products = np.empty((len(A), A.shape[1], A.shape[1]))
    for i in range(A.shape[1] - 1):
        products[:, i, i:] = products[:, i:, i] = np.vecdot(A[:, i, None], A[:, i:])
    return products[:, :-1]
