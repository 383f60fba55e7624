"""The singular value decomposition of the data, with every singular value accurate."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from ..checks import Array
from .centring import Problem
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
    X, y = compress(problem)
    directions = find_basis(problem, X).directions()
    if every_row:
        X, y = problem.X, problem.y
    if directions.size == 0:
        return Spectrum(np.empty((len(X), 0)), np.empty(0), directions, np.empty(0))
    # The usual SVD is accurate only next to the largest singular value, and so loses a column
    # of fractions beside one in dollars. Jacobi's method gets every one to full precision.
    d, U, V, scale, _, failed = lapack.dgejsv(X @ directions, joba=0)
    if failed:
        raise np.linalg.LinAlgError("The SVD did not converge. Try standardize=True.")
    return Spectrum(U, d * (scale[0] / scale[1]), directions @ V, U.T @ y)
