"""The singular value decomposition of the data, and what it says about ridge (lesson 08)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from . import checks
from .centring import Problem, centre
from .checks import Array
from .rank import compress, find_basis


@dataclass(frozen=True)
class Spectrum:
    """X = U diag(d) Vᵀ without the directions that are only rounding, and Uᵀy."""

    U: Array
    d: Array
    V: Array
    Uty: Array

    def ridge(self, lams: Array) -> Array:
        """w = V diag(d / (d² + λ)) Uᵀy, a row for each λ."""
        return (self.d / (self.d**2 + lams[:, None]) * self.Uty) @ self.V.T


def decompose(problem: Problem, every_row: bool = False) -> Spectrum:
    """The SVD of the compressed data or, if U must have a row for every row, of all of it."""
    R, target = compress(problem)
    directions = find_basis(problem, R).directions()
    if every_row:
        R, target = problem.X, problem.y
    if directions.size == 0:
        return Spectrum(np.empty((len(R), 0)), np.empty(0), directions, np.empty(0))
    # The usual SVD is accurate only next to the largest singular value, and so loses a column
    # of fractions beside one in dollars. Jacobi's method gets every one to full precision.
    d, U, V, scale, _, failed = lapack.dgejsv(R @ directions, joba=0)
    if failed:
        raise np.linalg.LinAlgError("The SVD did not converge. Try standardize=True.")
    return Spectrum(U, d * (scale[0] / scale[1]), directions @ V, U.T @ target)


def _singular_values(X: ArrayLike, intercept: bool, standardize: bool) -> tuple[Array, int]:
    X = checks.matrix(X)
    return decompose(centre(X, np.zeros(len(X)), intercept, standardize)).d, X.shape[1]


def effective_df(
    X: ArrayLike, lam: ArrayLike, *, intercept: bool = True, standardize: bool = False
) -> float | Array:
    """Ridge's effective degrees of freedom Σ d² / (d² + λ), for one λ or for each of several.

    The intercept is not counted: the value falls from the rank of X towards 0.

    >>> round(effective_df([-1, 0, 1], 2), 6)
    0.5
    """
    d, _ = _singular_values(X, intercept, standardize)
    df = np.sum(d**2 / (d**2 + checks.grid(lam, "lam", zero=True)[:, None]), axis=1)
    return df if np.ndim(lam) else float(df[0])


def condition_number(X: ArrayLike, *, intercept: bool = True, standardize: bool = False) -> float:
    """Largest over smallest singular value of X, centred if there is an intercept.

    It is infinite if the columns are dependent. That of XᵀX is its square.

    >>> round(condition_number([[4, 0], [0, 1]], intercept=False), 6)
    4.0
    """
    d, p = _singular_values(X, intercept, standardize)
    return float(d.max() / d.min()) if len(d) == p else np.inf
