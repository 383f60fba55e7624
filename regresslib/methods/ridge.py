"""Ridge regression and its trace (lesson 03)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..display import number
from ..numerics.centring import centre
from ..numerics.iterative import choose_solver
from ..numerics.rank import compress, find_basis
from ..numerics.spectrum import decompose, svd
from ..results import CoefPath, Fit


def ridge(
    X: Any,
    y: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
    solver: str = "auto",
    tol: float = 1e-12,
    max_iter: int = 10_000,
) -> Fit:
    """Minimise RSS + λ Σw²: on centred data, w = (XᵀX + λI)⁻¹ Xᵀy.

    Lesson 09 explains the other solvers, which stop by `tol` and `max_iter`, and warn if they
    cannot vouch for their answer: "cholesky" and, for a sparse X too, "sparse_cg", "lsqr", "sag".

    >>> ridge([-1, 0, 1], [0, 2, 4], lam=2).coef.round(6).tolist()
    [1.0]
    """
    lam = checks.setting(lam, "lam", zero=True)
    title = f"Ridge, λ = {number(lam)}"
    if other := choose_solver(solver, X, tol, max_iter):
        return other.fit(X, y, lam, intercept, standardize, title)

    data = centre(X, y, intercept, standardize)  # so the intercept escapes the penalty
    X, y = compress(data)  # at most p + 1 rows, with the same XᵀX and Xᵀy

    # Write X = U diag(d) Vᵀ. Along each column of V, XᵀX + λI just multiplies by d² + λ,
    # and Xᵀy is d·Uᵀy. So `solve(X.T @ X + lam * I, X.T @ y)` comes down to a division.
    U, d, V = svd(X, find_basis(data, X))
    w = V @ (d / (d**2 + lam) * (U.T @ y))
    return data.fit(w, len(d), title)  # in the data's own units, with b = ȳ − x̄·w


def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> CoefPath:
    """Ridge for each λ in `lams`, in that order, all from one SVD.

    The default runs from nearly least squares to nearly zero.

    >>> ridge_path([-1, 0, 1], [0, 2, 4], [0, 2, 6]).coefs.round(6).tolist()
    [[2.0], [1.0], [0.5]]
    """
    data = centre(X, y, intercept, standardize)
    spectrum = decompose(data)
    lams = default_lams(spectrum.d) if lams is None else checks.grid(lams, "lams", zero=True)
    return data.path(spectrum.ridge(lams), lams, "Ridge trace")


def default_lams(d: Array) -> Array:
    """A direction is halved at λ = d², so go a thousand times past the d² at either end."""
    low, high = (d.min(), d.max()) if d.size else (1, 1)
    return np.geomspace(low**2 / 1000, high**2 * 1000, 100)
