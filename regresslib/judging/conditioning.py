"""What the singular values say about a design, and about ridge on it (lesson 08)."""

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..numerics.centring import centre
from ..numerics.spectrum import decompose


def _singular_values(X: ArrayLike, intercept: bool, standardize: bool) -> tuple[Array, int]:
    data = centre(X, np.zeros(len(checks.matrix(X))), intercept, standardize)
    return decompose(data).d, len(data.length)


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
