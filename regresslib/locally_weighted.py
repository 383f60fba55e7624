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
            for batch, rows in self._batches(query[:, self.axis], k):
                squares = self._squared_distances(query[batch], rows)
                if skip is not None:
                    squares[np.arange(len(batch)), skip[batch] - rows.start] = np.inf
                predictions[batch] = self._solve(squares, rows, at[batch], k)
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

    def _batches(self, along: Array, k: float) -> Iterator[tuple[Indices, slice]]:
        """Groups of neighbouring queries, each with the rows within its reach."""
        order, line = np.argsort(along), self.places[self.axis]
        reach = REACH * k / self.scale[self.axis] if self.scale[self.axis] else np.inf
        first = np.maximum(np.searchsorted(line, along[order] - reach) - 1, 0)
        last = np.minimum(np.searchsorted(line, along[order] + reach, "right") + 1, len(line))
        start, room = 0, BLOCK // (len(self.design) + 1)
        while start < len(order):
            widths = last[start : start + 64] - first[start]
            stop = start + max(1, int(np.sum(widths * np.arange(1, len(widths) + 1) <= room)))
            yield order[start:stop], slice(first[start], last[stop - 1])
            start = stop

    def _squared_distances(self, query: Array, rows: slice) -> Array:
        offsets = self.places[:, rows] - query[:, :, None]
        return self.scale**2 @ np.square(offsets, out=offsets)

    def _solve(self, squares: Array, rows: slice, at: Array, k: float) -> Array:
        """Solve XᵀWXw = XᵀWy for a batch of queries. NaN marks an answer that can't be trusted."""
        design, p = self.design[:, rows], len(self.design)
        nearest = squares.min(axis=1)
        # Weights are relative to the nearest row, so they cannot all underflow, and the line is
        # centred on it, so that its intercept and slope hardly interfere.
        root = np.exp(np.maximum((nearest[:, None] - squares) / k / k / 4, -200))
        origin = design[:, squares.argmin(axis=1)].T * self.intercept
        origin[:, 0] = 0
        A = np.empty((len(at), p + 1, design.shape[1]))
        np.subtract(design, origin[:, :, None], out=A[:, :p])
        A[:, p] = self.y[rows]
        A *= root[:, None]
        moments = A[:, :p] @ A.transpose(0, 2, 1)

        # Rows out of reach weigh at most `lost` together. Count that as more rounding.
        unseen = len(self.y) - design.shape[1]
        lost = unseen * np.exp(np.minimum(nearest / k / k - REACH**2, 0) / 2) + 1e-150
        scale = np.sqrt(moments.diagonal(0, 1, 2) + lost[:, None] * self.span**2 / EPS)
        XtWX = moments[:, :, :p] / scale[:, :, None] / scale[:, None]
        trusted = np.linalg.eigvalsh(XtWX)[:, 0] > 1e-6
        XtWX[~trusted] = np.eye(p)
        w = np.linalg.solve(XtWX, moments[:, :, p:] / scale[:, :, None])[:, :, 0] / scale
        return np.where(trusted, np.sum((at - origin) * w, axis=1), np.nan)
