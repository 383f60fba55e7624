"""LWLR's safeguards: which rows matter to a query, and whether its weighted fit can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist

from .. import checks
from ..checks import Array, Indices
from ..progress import progress
from .centring import EPS, centre
from .rank import compress, find_basis
from .steep_weights import careful_prediction

REACH = 10  # in units of k; a row this far away weighs e⁻⁵⁰
BLOCK = 2**17  # numbers held at once for a batch of queries


class SortedRows:
    """The rows, sorted along their widest feature so that a query's neighbours are a slice."""

    skip: Indices | None = None  # for each query, a sorted row that it may not use

    def __init__(self, X: ArrayLike, y: ArrayLike, intercept: bool, standardize: bool) -> None:
        problem = centre(X, y, intercept, standardize and intercept)
        R = compress(problem)[0]
        self.basis = find_basis(problem, R)
        self.intercept, self.names = intercept, problem.names
        self.x_mean, self.y_mean, self.unit = problem.x_mean, problem.y_mean, problem.unit
        # A constant column is equally far from every row, so it cannot change the weights' ratios.
        self.scale = (problem.sd > 0) / np.where(standardize & (problem.sd > 0), problem.sd, 1)
        self.axis = int(np.argmax(problem.sd * self.scale))
        X = checks.matrix(X)
        self.order = np.argsort(X[:, self.axis])
        self.places, self.y = X.take(self.order, axis=0), problem.y[self.order]
        columns = self.basis.columns
        self.design = np.ones((int(intercept) + len(columns), len(X)))  # a row for each column
        self.design[int(intercept) :] = self.places.T[columns]
        self.size, self.span = np.abs(self.design).max(axis=1), self._span(self.design)
        self._untangle(R[:, columns], problem.length[columns])

    def _span(self, design: Array) -> Array:
        span = np.ptp(design, axis=1) if self.intercept else np.abs(design).max(axis=1)
        span[: int(self.intercept)] = 1
        return span

    def _untangle(self, R: Array, length: Array) -> None:
        """Mix nearly dependent columns into perpendicular ones, which changes no prediction.

        Left as they are, they would make every XᵀWX too ill-conditioned to solve.
        """
        self.mixing: Array | None = None
        self.working, self.rounding = self.design, np.zeros(len(self.design))
        if len(length) > 1 and np.linalg.eigvalsh((R / length).T @ (R / length))[0] < 1e-3:
            triangle, columns = np.linalg.qr(R, mode="r"), self.basis.columns
            self.mixing = solve_triangular(triangle, np.eye(len(length))) / self.unit[columns, None]
            self.working = np.ascontiguousarray(self.mixed(self.design.T).T)
            # Mixing rounds. A local spread must stand well above that to count.
            spread = self.span[int(self.intercept) :] @ np.abs(self.mixing)
            self.rounding[int(self.intercept) :] = np.minimum(
                1e20 * (EPS * spread) ** 2, 100 / len(self.y)
            )
        self.width = self._span(self.working)

    def mixed(self, at: Array) -> Array:
        """Rows of the design, in the columns that the weighted fits use."""
        if self.mixing is None:
            return at
        ones, features = np.hsplit(at, [int(self.intercept)])
        return np.hstack([ones, (features - self.x_mean[self.basis.columns]) @ self.mixing])

    def design_of(self, query: Array) -> Array:
        """The queries in the independent columns, as the smallest Σw² would see them."""
        columns, mix = self.basis.columns, self.basis.mix
        if len(columns) < query.shape[1]:
            centred = np.linalg.solve(mix @ mix.T, mix @ ((query - self.x_mean) / self.unit).T).T
            query = centred * self.unit[columns] + self.x_mean[columns]
        return np.hstack([np.ones((len(query), int(self.intercept))), query])

    def within_reach(self, along: Array, k: float) -> tuple[Indices, Indices]:
        """For queries at these places on the axis: the first row that matters, and the end."""
        line = self.places[:, self.axis]
        reach = REACH * k / self.scale[self.axis] if self.scale[self.axis] else np.inf
        first = np.maximum(np.searchsorted(line, along - reach) - 1, 0)
        return first, np.minimum(np.searchsorted(line, along + reach, "right") + 1, len(line))


@dataclass
class Near:
    """A few queries with the rows in their reach, measured from each query's nearest row.

    So the weights cannot all underflow, and the line's intercept and slope hardly interfere.
    """

    which: Indices
    query: Array  # queries × columns
    X: Array  # queries × rows × columns
    y: Array
    squared_distances: Array  # queries × rows, less that of the nearest
    doubt: Array  # queries × columns: a diagonal of XᵀWX this small may be all error
    rounding: Array  # more of the same, for each unit of weight

    def solve(self, XtWX: Array, XtWy: Array) -> Array:
        """w for each query, or NaN where XᵀWX is too ill-conditioned to be trusted."""
        diagonal = XtWX.diagonal(0, 1, 2)
        scale = np.sqrt(diagonal + self.doubt + diagonal[:, :1] * self.rounding)
        XtWX = XtWX / scale[:, :, None] / scale[:, None]
        trusted = np.linalg.eigvalsh(XtWX)[:, 0] > 1e-6
        if not trusted.all():
            XtWX[~trusted], scale[~trusted] = np.eye(scale.shape[1]), np.nan
        return np.linalg.solve(XtWX, (XtWy / scale)[:, :, None])[:, :, 0] / scale


class Neighbours:
    """The queries in batches, each with the rows that matter to it."""

    def __init__(self, rows: SortedRows, query: ArrayLike, k: float) -> None:
        self.rows, self.k = rows, min(max(k, 1e-150), 1e150)  # so that k² is a number
        self.query = checks.new_rows(query, len(rows.scale), rows.names, "query")
        self.at = rows.design_of(self.query) if len(rows.design) else self.query[:, :0]

    def _batches(self) -> Iterator[tuple[Indices, slice]]:
        order = np.argsort(self.query[:, self.rows.axis])
        first, last = self.rows.within_reach(self.query[order, self.rows.axis], self.k)
        start, room = 0, BLOCK // (len(self.rows.design) + 1)
        while start < len(order) and len(self.rows.design):
            widths = last[start : start + 64] - first[start]
            stop = start + max(1, int(np.sum(widths * np.arange(1, len(widths) + 1) <= room)))
            yield order[start:stop], slice(first[start], last[stop - 1])
            start = stop

    def _squares(self, which: Indices, part: slice) -> Array:
        rows = self.rows
        squares = cdist(self.query[which], rows.places[part], "sqeuclidean", w=rows.scale**2)
        if rows.skip is not None:
            squares[np.arange(len(which)), rows.skip[which] - part.start] = np.inf
        return squares

    def __iter__(self) -> Iterator[Near]:
        rows, k, at = self.rows, self.k, self.rows.mixed(self.at)
        for which, part in progress(list(self._batches()), "LWLR"):
            design, squares = rows.working[:, part], self._squares(which, part)
            nearest = squares.argmin(axis=1)
            least = squares[np.arange(len(which)), nearest]
            squares -= least[:, None]
            np.minimum(squares, 800 * k * k, out=squares)  # a weight under e⁻⁴⁰⁰ is slow to use
            origin = design[:, nearest].T * rows.intercept
            origin[:, 0] = 0
            # Weight that was skipped, or raised so as not to underflow, counts as rounding.
            beyond = np.minimum(least, (REACH * k) ** 2) / (2 * k * k) - REACH**2 / 2
            lost = (len(rows.y) - design.shape[1]) * np.exp(beyond) + 1e-150
            doubt = lost[:, None] * (rows.width**2 / EPS)
            X = (design - origin[:, :, None]).mT
            yield Near(which, at[which] - origin, X, rows.y[part], squares, doubt, rows.rounding)

    def mend(self, predictions: Array) -> Array:
        """Refit each query that got NaN, slowly and over all rows; and put y's mean back."""
        rows = self.rows
        noise = 8 * EPS * rows.size + 1e-13 * rows.span
        with np.errstate(over="ignore", under="ignore"):  # a weight may vanish, at no cost
            for i in progress(np.flatnonzero(np.isnan(predictions)), "LWLR, steep weights"):
                squares = self._squares(np.array([i]), slice(0, None))[0]
                predictions[i] = careful_prediction(
                    rows.design, rows.y, self.at[i], squares, self.k, noise
                )
        return predictions + rows.y_mean
