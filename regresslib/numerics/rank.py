"""The rank decision that the methods share: which directions do the data really pin down?"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg
from scipy.linalg import lapack

from ..checks import Array, Indices
from ..progress import progress
from ..words import N_
from .centring import Problem


@dataclass(frozen=True)
class Basis:
    """Independent columns, and every column as a mix of them: X = X[:, columns] @ mix."""

    columns: Indices
    mix: Array

    @property
    def rank(self) -> int:
        return len(self.columns)

    def directions(self) -> Array:
        """Orthonormal columns V, p × rank, that span the rows of X.

        Any part of w outside them adds to Σw² and changes no fitted value. So least
        squares and ridge look for w = Vz, and XV has no dependent columns.
        """
        # Cholesky, unlike QR, keeps the exact zeros of `mix`.
        return np.linalg.solve(np.linalg.cholesky(self.mix @ self.mix.T), self.mix).T


def compress(problem: Problem) -> tuple[Array, Array]:
    """R and Qᵀy from X = QR: at most p + 1 rows, and the same RSS for every w."""
    n, p = problem.X.shape
    if n <= p:
        return problem.X, problem.y
    # A block of rows at a time, under the R so far: it stays in the cache, and X is not copied.
    R, step = np.empty((0, p + 1)), max(8000 // (p + 1) - p, 8 * p)
    for start in progress(range(0, n, step), N_("Factoring")):
        block = np.empty((len(R) + min(step, n - start), p + 1), order="F")
        block[: len(R)] = R
        block[len(R) :, :p] = problem.X[start : start + step]
        block[len(R) :, p] = problem.y[start : start + step]
        R = np.triu(lapack.dgeqrf(block, lwork=32 * (p + 1), overwrite_a=True)[0][: p + 1])
    return R[:, :p], R[:, p]


def find_basis(problem: Problem, R: Array) -> Basis:
    """Pivoted QR of the compressed columns R, each measured in units of its own rounding.

    A column counts as new if what the earlier ones leave of it is longer than 1 in those
    units. Metres or miles, the verdict is the same.
    """
    scaled = R / problem.noise
    triangle, order = linalg.qr(scaled, mode="r", pivoting=True, check_finite=False)
    rank = min(int(np.sum(np.abs(triangle.diagonal()) > 1)), len(problem.y) - problem.intercept)
    columns, p = order[:rank].astype(np.intp), R.shape[1]
    if rank in (0, p):
        return Basis(np.arange(rank), np.eye(rank, p))
    while True:
        # Let long columns stand for short ones, so that `mix` holds no large numbers.
        columns = columns[np.argsort(-problem.length[columns], kind="stable")]
        mix = _mix(scaled, columns) * problem.noise / problem.noise[columns, None]
        i, j = np.unravel_index(np.abs(mix).argmax(), mix.shape)
        if abs(mix[i, j]) < 10:
            return Basis(columns, mix)
        columns[i] = j


def _mix(scaled: Array, columns: Indices) -> Array:
    """Regress every column on the chosen ones, and zero the shares that are only rounding.

    Left in, a 1e-16 share of a column in dollars would swamp a column of fractions.
    """
    Q, R = np.linalg.qr(scaled[:, columns])
    mix = linalg.solve_triangular(R, Q.T @ scaled)
    doubt = np.linalg.norm(linalg.solve_triangular(R, np.eye(len(R))), axis=1)
    rounding = np.where(np.abs(mix) < doubt[:, None], mix, 0)
    mix -= rounding
    for j in np.flatnonzero(np.linalg.norm(R @ rounding, axis=0) > 1):
        # These shares were cancelling an error in the others, so fit the others again.
        kept = mix[:, j] != 0
        q, r = np.linalg.qr(scaled[:, columns[kept]])
        mix[kept, j] = np.linalg.solve(r, q.T @ scaled[:, j])
    mix[:, columns] = np.eye(len(columns))
    return mix
