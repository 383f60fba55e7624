"""The lasso, by following its exact piecewise-linear path (lesson 04)."""

from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..display import number
from ..numerics.active_set import TIE, ActiveSet, between
from ..numerics.centring import centre
from ..progress import progress
from ..results import CoefPath, Fit


def lasso(
    X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise RSS + λ Σ|w|, for X of n × p and y of n. Zeros are exact.

    Of two identical columns, the first takes the whole coefficient.

    >>> [round(float(lasso([-1, 0, 1], [0, 2, 4], lam).coef[0]), 6) for lam in (0, 4, 8)]
    [2.0, 1.0, 0.0]
    """
    lam = checks.setting(lam, "lam", zero=True)
    data = centre(X, y, intercept, standardize)
    active = ActiveSet(data)  # the features that are in: at a high enough λ, none

    for _ in progress(count(), "Lasso"):  # lower λ from knot to knot
        # Soft thresholding gives one feature w = (z − sign·λ/2) / ‖x‖², with z = xᵀr. For all the
        # active ones at once that is w = (XᵀX)⁻¹(Xᵀy − signs·λ/2): a straight line in λ.
        w0 = active.least_squares()  # (XᵀX)⁻¹Xᵀy
        shrink = active.solve(active.signs / 2)  # (XᵀX)⁻¹signs/2
        knot, j = active.next_knot(w0, shrink)
        if lam >= knot * TIE:  # our λ lies on this stretch of the path
            break
        if j in active:
            active.remove(j)  # its w has reached 0
        else:
            active.add(j)  # its |z| has reached the threshold λ/2

    w = active.with_zeros(w0 - max(lam, knot) * shrink)
    return data.fit(w, active.rank(), f"Lasso, λ = {number(lam)}")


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
    return data.path(W, lams, "Lasso path")


def knots(active: ActiveSet, lowest: float) -> tuple[Array, Array]:
    """The walk of `lasso` down to λ = `lowest`, with a note of each knot and of w there."""
    path: dict[float, Array] = {}
    for _ in progress(count(), "Lasso path"):
        w0, shrink = active.least_squares(), active.solve(active.signs / 2)
        knot, j = active.next_knot(w0, shrink)
        w = active.with_zeros(w0 - knot * shrink)
        if knot > 0:
            w[j] = 0
        if knot in path:  # events that tie share a knot
            path[knot][w == 0] = 0
        elif next(reversed(path), np.inf) <= lowest:
            break
        else:
            path[knot] = w
        if knot == 0:
            break
        (active.remove if j in active else active.add)(j)
    return np.array(list(path)), np.array(list(path.values()))
