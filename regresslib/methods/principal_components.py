"""Principal components regression (lesson 13)."""

from numpy.typing import ArrayLike

from .. import checks
from ..numerics.centring import centre
from ..numerics.rank import compress, find_basis
from ..numerics.spectrum import svd
from ..results import Fit


def pcr(X: ArrayLike, y: ArrayLike, components: int, *, standardize: bool = False) -> Fit:
    """Least squares on the `components` directions in which the centred X varies most.

    If X varies in fewer directions than that, all are used, and this is `ols`.

    >>> pcr([[-2, 0], [2, 0], [0, -1], [0, 1]], [-2, 2, -3, 3], 1).coef.round(6).tolist()
    [1.0, 0.0]
    """
    m = checks.count(components, "components", 0)
    data = centre(X, y, standardize=standardize)
    if m > (p := data.X.shape[1]):
        raise ValueError(f"components must be at most the {p} feature(s) of X, but got {m}.")
    X, y = compress(data)  # at most p + 1 rows, with the same XᵀX and Xᵀy

    # Write X = U diag(d) Vᵀ, with the largest d first. Ridge keeps a share d² / (d² + λ) of every
    # direction. Here the first m are kept whole, and the rest are cut.
    U, d, V = svd(X, find_basis(data, X))
    w = V[:, :m] @ (U[:, :m].T @ y / d[:m])
    return data.fit(w, len(d), f"Principal components regression, {min(m, len(d))} kept")
