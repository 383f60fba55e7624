"""Ridge regression and its trace (lesson 03)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..numerics.centring import centre
from ..numerics.iterative import ITERATIVE, centre_for, solve
from ..numerics.spectrum import decompose
from ..results import CoefPath, Fit
from . import titles


def ridge(
    X: Any,
    y: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
    solver: str = "auto",
    tol: float = 1e-12,
    max_iter: int | None = None,
) -> Fit:
    """Minimise RSS + λ Σw²: on centred data, w = (XᵀX + λI)⁻¹ Xᵀy.

    The other solvers are "cholesky" and, for a sparse X too, "sparse_cg", "lsqr" and "sag". They
    refuse an answer that they cannot vouch for. Stop one with `max_iter`, and it warns instead.

    From scratch, as in the lesson:

    >>> def ridge(X, y, lam):
    ...     mean, sd = X.mean(axis=0), X.std(axis=0)
    ...     Z = (X - mean) / sd  # standardise
    ...     A = Z.T @ Z + lam * np.eye(Z.shape[1])  # λ down the diagonal
    ...     w = np.linalg.solve(A, Z.T @ (y - y.mean()))
    ...     coef = w / sd  # back to the features' own units
    ...     intercept = y.mean() - mean @ coef  # the mean row predicts ȳ
    ...     return coef, intercept
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> fit = rl.ridge(data.X, data.y, 10, standardize=True)
    >>> np.allclose(np.append(*ridge(data.X, data.y, 10)), [*fit.coef, fit.intercept])
    True
    """
    lam, tol = checks.setting(lam, "lam", zero=True), checks.setting(tol, "tol", zero=False)
    max_iter = None if max_iter is None else checks.count(max_iter, "max_iter", 1)
    checks.choice(solver, "solver", ("auto", "svd", "cholesky", *ITERATIVE))
    if solver == "auto":
        solver = "lsqr" if checks.is_sparse(X) else "svd"
    title = titles.ridge(lam)
    data = centre_for(solver, X, y, intercept, standardize)  # so the intercept escapes the penalty
    if solver != "svd":
        return solve(data, lam, solver, tol, max_iter, title)

    # Write X = U diag(d) Vᵀ. Along each column of V, XᵀX + λI just multiplies by d² + λ,
    # and Xᵀy is d·Uᵀy. So `solve(X.T @ X + lam * I, X.T @ y)` comes down to a division.
    svd = decompose(data)
    w = svd.V @ (svd.d / (svd.d**2 + lam) * svd.Uty)
    return data.fit(w, len(svd.d), title, shrunk=lam > 0)  # in the data's own units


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
    return data.path(spectrum.ridge(lams), lams, titles.ridge())


def default_lams(d: Array) -> Array:
    """A direction is halved at λ = d², so go a thousand times past the d² at either end."""
    low, high = (d.min(), d.max()) if d.size else (1, 1)
    return np.geomspace(low**2 / 1000, high**2 * 1000, 100)
