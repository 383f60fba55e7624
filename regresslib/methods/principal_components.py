"""Principal components regression (lesson 16)."""

from numpy.typing import ArrayLike

from .. import checks
from ..numerics.centring import centre
from ..numerics.spectrum import decompose
from ..results import Fit
from . import titles


def pcr(X: ArrayLike, y: ArrayLike, components: int, *, standardize: bool = False) -> Fit:
    """Least squares on the `components` directions in which the centred X varies most.

    If X varies in fewer directions than that, all are used, and this is `ols`.

    From scratch, as in the lesson:

    >>> import numpy as np
    >>> def pcr_coefficients(Z, yc, m):
    ...     U, d, Vt = np.linalg.svd(Z, full_matrices=False)
    ...     w = np.zeros(Z.shape[1])
    ...     for j in range(m):
    ...         amount = U[:, j] @ yc  # of pattern j, in the target
    ...         w += amount / d[j] * Vt[j]
    ...     return w
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
    >>> np.allclose(pcr_coefficients(Z, y, 3), rl.pcr(Z, y, 3).coef)
    True
    """
    m = checks.count(components, "components", 0)
    data = centre(X, y, standardize=standardize)
    if m > (p := data.X.shape[1]):
        raise ValueError(f"components must be at most the {p} feature(s) of X, but got {m}.")

    # Write X = U diag(d) Vᵀ, with the largest d first. Ridge keeps a share d² / (d² + λ) of every
    # direction. Here the first m are kept whole, and the rest are cut.
    svd = decompose(data)
    w = svd.V[:, :m] @ (svd.Uty[:m] / svd.d[:m])
    return data.fit(w, len(svd.d), titles.pcr(min(m, len(svd.d))), shrunk=m < p)
