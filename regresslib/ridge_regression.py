"""Ridge regression and its trace (lesson 03)."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .centring import centre
from .checks import Array
from .display import number
from .results import CoefPath, Fit
from .spectrum import decompose


def ridge(
    X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise RSS + λ Σw²: on centred data, w = (XᵀX + λI)⁻¹ Xᵀy."""
    lam = checks.setting(lam, "lam", zero=True)
    problem = centre(X, y, intercept, standardize)
    svd = decompose(problem)
    return problem.fit(svd.ridge(np.array([lam]))[0], len(svd.d), f"Ridge, λ = {number(lam)}")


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
    problem = centre(X, y, intercept, standardize)
    svd = decompose(problem)
    lams = default_lams(svd.d) if lams is None else checks.grid(lams, "lams", zero=True)
    return problem.path(svd.ridge(lams), lams, "Ridge trace")


def default_lams(d: Array) -> Array:
    """A direction is halved at λ = d², so go a thousand times past the d² at either end."""
    low, high = (d.min(), d.max()) if d.size else (1, 1)
    return np.geomspace(low**2 / 1000, high**2 * 1000, 100)
