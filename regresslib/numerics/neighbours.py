"""LWLR's safeguards: which rows matter to a query, and in which columns to fit them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist

from .. import checks
from ..checks import Array, Indices
from ..progress import progress
from ..words import N_
from .centring import EPS, centre
from .rank import compress, find_basis
from .steep_weights import careful_prediction
from .weighted_fits import BLOCK, Near

REACH = 10  # in units of k; a row this far away weighs e⁻⁵⁰
SHARED_BLOCK = 2**19  # weights held at once for queries that share an origin


class SortedRows:
    """The rows, sorted along their widest feature so that a query's neighbours are a slice."""

    def __init__(self, X: ArrayLike, y: ArrayLike, intercept: bool, standardize: bool) -> None:
        problem = centre(X, y, intercept, checks.flag(standardize, "standardize") and intercept)
        R = compress(problem)[0]
        self.basis = find_basis(problem, R)
        self.intercept, self.names = intercept, problem.names
        self.x_mean, self.y_mean, self.unit = problem.x_mean, problem.y_mean, problem.unit
        # A constant column is equally far from every row, so it cannot change the weights' ratios.
        self.scale = (problem.sd > 0) / np.where(standardize & (problem.sd > 0), problem.sd, 1)
        self.axis = int(np.argmax(problem.sd * self.scale))
        self.widest = problem.sd[self.axis] * self.scale[self.axis]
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


class Neighbours:
    """The queries in batches, each with the rows that matter to it."""

    def __init__(self, rows: SortedRows, query: ArrayLike, k: float, skip: Indices | None) -> None:
        self.skip = skip
        self.rows, self.k = rows, min(max(k, 1e-150), 1e150)  # so that k² is a number
        self.query = checks.new_rows(query, len(rows.scale), rows.names, "query")
        self.stretch = None if np.all(rows.scale == 1) else rows.scale**2
        self.at = rows.design_of(self.query) if len(rows.design) else self.query[:, :0]

    def __iter__(self) -> Iterator[Near]:
        rows = self.rows
        if len(rows.design) == 0:
            return
        at, order = rows.mixed(self.at), np.argsort(self.query[:, rows.axis])
        # Under a wide kernel many queries can share one origin, which is several times quicker.
        together = SHARED_BLOCK // max(len(rows.y), len(rows.design) ** 2)
        if len(rows.design) > 2 and self.k >= rows.widest and min(together, len(order)) >= 16:
            again = []
            for which in progress(np.array_split(order, len(order) // together + 1), N_("LWLR")):
                yield (near := self._near(which, slice(0, None), at, shared=True))
                again.append(which[~near.trusted])
            order = np.concatenate(again)
        for which, part in progress(list(self._batches(order)), N_("LWLR")):
            yield self._near(which, part, at, shared=False)

    def _batches(self, order: Indices) -> Iterator[tuple[Indices, slice]]:
        """Runs of the sorted queries, each with the rows in its reach."""
        first, last = self.rows.within_reach(self.query[order, self.rows.axis], self.k)
        start, room = 0, BLOCK // (len(self.rows.design) + 1)
        while start < len(order):
            widths = last[start : start + 64] - first[start]
            stop = start + max(1, int(np.sum(widths * np.arange(1, len(widths) + 1) <= room)))
            yield order[start:stop], slice(first[start], last[stop - 1])
            start = stop

    def _squares(self, which: Indices, part: slice) -> Array:
        rows = self.rows
        squares = cdist(self.query[which], rows.places[part], "sqeuclidean", w=self.stretch)
        if self.skip is not None:
            squares[np.arange(len(which)), self.skip[which] - part.start] = np.inf
        return squares

    def _near(self, which: Indices, part: slice, at: Array, shared: bool) -> Near:
        rows, k = self.rows, self.k
        design, squares = rows.working[:, part], self._squares(which, part)
        # Weights are relative to the nearest row, so they cannot all underflow, and the line is
        # centred on it, so that its intercept and slope hardly interfere.
        nearest = squares.argmin(axis=1)
        least = squares[np.arange(len(which)), nearest]
        squares -= least[:, None]
        np.minimum(squares, 800 * k * k, out=squares)  # a weight under e⁻⁴⁰⁰ is slow to work with
        origin = (design.mean(axis=1)[None] if shared else design[:, nearest].T) * rows.intercept
        origin[:, 0] = 0
        A = np.empty((len(origin), len(design) + 1, design.shape[1]))
        np.subtract(design, origin[:, :, None], out=A[:, :-1])
        A[:, -1] = rows.y[part]
        # Weight that was skipped, or raised so as not to underflow, counts as more rounding.
        beyond = np.minimum(least, (REACH * k) ** 2) / (2 * k * k) - REACH**2 / 2
        lost = (len(rows.y) - design.shape[1]) * np.exp(beyond) + 1e-150
        doubt = lost[:, None] * (rows.width**2 / EPS)
        return Near(which, at[which] - origin, squares, A, doubt, rows.rounding)

    def mend(self, predictions: Array) -> Array:
        """Refit each query that got NaN, slowly and over all rows; and put y's mean back."""
        rows = self.rows
        noise = 8 * EPS * rows.size + 1e-13 * rows.span
        with np.errstate(over="ignore", under="ignore"):  # a weight may vanish, at no cost
            for i in progress(np.flatnonzero(np.isnan(predictions)), N_("LWLR, steep weights")):
                squares = self._squares(np.array([i]), slice(0, None))[0]
                predictions[i] = careful_prediction(
                    rows.design, rows.y, self.at[i], squares, self.k, noise
                )
        return predictions + rows.y_mean
