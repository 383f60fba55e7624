"""The lasso, by following its exact piecewise-linear path (lesson 04)."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..numerics.active_set import TIE, ActiveSet, between
from ..numerics.centring import centre
from ..progress import progress
from ..results import CoefPath, Fit
from . import titles


def lasso(
    X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise RSS + λ Σ|w|, for X of n × p and y of n. Zeros are exact.

    Of two identical columns, the first takes the whole coefficient.

    From scratch, as in the lesson:

    >>> def soft_threshold(z, t):
    ...     size = np.maximum(np.abs(z) - t, 0)  # take t off the size of z, but stop at zero
    ...     return np.sign(z) * size  # np.sign is 1, −1 or 0, so this puts the sign back
    >>> def lasso(Z, yc, lam, sweeps=200):
    ...     w = np.zeros(Z.shape[1])
    ...     for _ in range(sweeps):
    ...         for j in range(len(w)):
    ...             x = Z[:, j]
    ...             w[j] = 0  # take feature j out
    ...             c = x @ (yc - Z @ w)  # its pull on what the others leave
    ...             w[j] = soft_threshold(c, lam / 2) / (x @ x)  # x @ x is n
    ...     return w
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
    >>> np.allclose(lasso(Z, y, 20), rl.lasso(Z, y, 20).coef)
    True
    """
    lam = checks.setting(lam, "lam", zero=True)
    data = centre(X, y, intercept, standardize)
    active = ActiveSet(data)
    for knot, _, w0, shrink in walk(active):
        if lam >= knot * TIE:  # our λ lies on this stretch of the path
            w = active.with_zeros(w0 - max(lam, knot) * shrink)
            break
    return data.fit(w, active.rank(), titles.lasso(lam), shrunk=lam > 0)


def walk(active: ActiveSet) -> Iterator[tuple[float, int, Array, Array]]:
    """Lower λ from where no feature is in. Down to each knot, the active w are w0 − λ·shrink.

    Yields the knot, the feature that enters or leaves there, w0 and shrink. The last knot is 0.
    """
    for _ in progress(count(), titles.LASSO):
        # Soft thresholding gives one feature w = (z − sign·λ/2) / ‖x‖², with z = xᵀr. For all the
        # active ones at once that is w = (XᵀX)⁻¹(Xᵀy − signs·λ/2): a straight line in λ.
        w0 = active.least_squares()  # (XᵀX)⁻¹Xᵀy
        shrink = active.solve(active.signs / 2)  # (XᵀX)⁻¹signs/2
        knot, j = active.next_knot(w0, shrink)
        yield knot, j, w0, shrink
        if knot == 0:
            return
        if j in active:
            active.remove(j)  # its w has reached 0
        else:
            active.add(j)  # its |z| has reached the threshold λ/2


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> CoefPath:
    """The lasso for each λ in `lams`; without them, at each knot, from the first down to λ = 0.

    A knot is a λ where a feature enters or leaves. Between knots the path is straight.

    >>> lasso_path([-1, 0, 1], [0, 2, 4]).lams.round(6).tolist()
    [8.0, 0.0]
    """
    data = centre(X, y, intercept, standardize)
    if lams is None:
        lams, W = knots(ActiveSet(data), 0)
    else:
        lams = checks.grid(lams, "lams", zero=True)
        W = between(*knots(ActiveSet(data), lams.min()), lams)
    return data.path(W, lams, titles.lasso())


def knots(active: ActiveSet, lowest: float) -> tuple[Array, Array]:
    """Each knot down to λ = `lowest`, and w there."""
    path: dict[float, Array] = {}
    for knot, j, w0, shrink in walk(active):
        w = active.with_zeros(w0 - knot * shrink)
        if knot > 0:
            w[j] = 0
        if knot in path:  # events that tie share a knot
            path[knot][w == 0] = 0
        elif next(reversed(path), np.inf) <= lowest:
            break
        else:
            path[knot] = w
    return np.array(list(path)), np.array(list(path.values()))
