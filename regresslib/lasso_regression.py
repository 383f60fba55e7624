"""The lasso, by following its exact piecewise-linear path (lesson 04)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg
from scipy.linalg.blas import dtrsv

from . import checks
from .centring import EPS, Problem, centre
from .checks import Array
from .display import number
from .rank import compress, find_basis
from .results import CoefPath, Fit

TIE = 1 - 1e-11  # values of λ this close in ratio count as one


def lasso(
    X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise RSS + λ Σ|w|, for X of n × p and y of n. Zeros are exact.

    Of two identical columns, the first takes the whole coefficient.

    >>> [round(float(lasso([-1, 0, 1], [0, 2, 4], lam).coef[0]), 6) for lam in (0, 4, 8)]
    [2.0, 1.0, 0.0]
    """
    lam = checks.setting(lam, "lam", zero=True)
    problem = centre(X, y, intercept, standardize)
    R, target = compress(problem)
    w = _between(*_knots(problem, R, target, lam), np.array([lam]))[0]
    return problem.fit(w, find_basis(problem, R).rank, f"Lasso, λ = {number(lam)}")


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
    problem = centre(X, y, intercept, standardize)
    if lams is None:
        lams, W = _knots(problem, *compress(problem), 0)
    else:
        lams = checks.grid(lams, "lams", zero=True)
        W = _between(*_knots(problem, *compress(problem), lams.min()), lams)
    return problem.path(W, lams, "Lasso path")


def _knots(problem: Problem, X: Array, y: Array, lowest: float) -> tuple[Array, Array]:
    """The knots down to λ = `lowest`, and w at each. Events that tie share a knot."""
    lams: list[float] = []
    rows: list[Array] = []
    for lam, w in _follow(problem, X, y):
        if lams and lam == lams[-1]:
            rows[-1][w == 0] = 0
        elif lams and lams[-1] <= lowest:
            break
        else:
            lams.append(lam)
            rows.append(w)
    return np.array(lams), np.array(rows)


def _follow(problem: Problem, X: Array, y: Array) -> Iterator[tuple[float, Array]]:
    """Lower λ from infinity, and yield (λ, w) whenever a feature enters or leaves.

    At the optimum each feature's pull 2xⱼᵀ(y − Xw) equals λ·sign(wⱼ) if it is active, and lies
    within ±λ if it is not. While the active features and their signs stay the same, both
    w = w0 − λ·shrink and pull = pull0 + λ·drift are straight lines in λ.
    """
    rows, p = X.shape
    active: list[int] = []
    sign = np.zeros(p)
    Q, R = np.eye(rows), np.empty((rows, 0))  # X[:, active] = QR
    lam = np.inf
    for _ in range(50 * (rows + p)):
        m, Qty = len(active), Q.T @ y
        half = _solve(R, sign[active] / 2, transposed=True)
        w0, shrink = _solve(R, Qty), _solve(R, half)
        w0[np.abs(w0) * problem.length[active] <= problem.y_noise] = 0
        residual = Q[:, m:] @ Qty[m:]
        pull0, drift = 2 * (residual @ X), 2 * (Q[:, :m] @ half @ X)

        # The λ at which each inactive pull reaches ±λ, and each active w reaches zero.
        size = np.sqrt(residual @ residual)
        pulled = (np.abs(pull0) > 2 * size * problem.noise) & (size > problem.y_noise)
        gap, speed = np.abs(pull0) * pulled, 1 - np.sign(pull0) * drift
        gap[active] = np.maximum(-sign[active] * w0, 0)
        speed[active] = -sign[active] * shrink
        when = np.minimum(gap / np.maximum(speed, gap * 1e-300 + 1e-300), lam)
        while True:
            j = int(np.argmax(when >= when.max() * TIE))  # the first of a tie, which cannot cycle
            if (
                when[j] == 0
                or sign[j]
                or _adds_something(problem, j, active, R, Q.T @ X[:, j], Qty)
            ):
                break
            when[j] = 0

        lam = lam if when[j] >= lam * TIE else float(when[j])
        w = np.zeros(p)
        moved = w0 - lam * shrink
        w[active] = moved * (np.abs(moved) > (1 - TIE) * np.abs(w0))
        rounding = problem.y_noise + 8 * EPS * np.abs(w0) @ problem.length[active]
        w[w * sign * problem.length <= rounding] = 0
        if lam == 0:
            yield lam, w
            return
        w[j] = 0
        yield lam, w
        if sign[j]:
            Q, R = linalg.qr_delete(Q, R, active.index(j), which="col", check_finite=False)
            active.remove(j)
            sign[j] = 0
        else:
            Q, R = linalg.qr_insert(Q, R, X[:, j], m, which="col", check_finite=False)
            active.append(j)
            sign[j] = np.sign(pull0[j])
    raise ValueError("The lasso path is lost in rounding. Remove columns that are near copies.")


def _adds_something(
    problem: Problem, j: int, active: list[int], R: Array, Qtx: Array, Qty: Array
) -> bool:
    """Is feature j's pull more than rounding? Not if it is a mix of the active features."""
    m = len(active)
    new, residual = Qtx[m:], Qty[m:]
    noise = problem.noise[j] + np.abs(_solve(R, Qtx)) @ problem.noise[active]
    size = np.sqrt(new @ new)
    return bool(size > noise and abs(new @ residual) > size * problem.y_noise)


def _solve(R: Array, b: Array, transposed: bool = False) -> Array:
    """Back-substitution with the triangle at the top of R."""
    m = R.shape[1]
    return dtrsv(R[:m], b[:m], trans=transposed) if m else np.empty(0)


def _between(knots: Array, W: Array, lams: Array) -> Array:
    """Read the path off at any λ, by straight lines between the knots."""
    # A λ within rounding of a knot is that knot, so that its zeros stay exact.
    below = np.minimum(np.searchsorted(-knots * TIE, -lams), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    inside = (above < below) & (lams * TIE > knots[below])
    share = np.zeros(len(lams))
    np.divide(lams - knots[below], knots[above] - knots[below], out=share, where=inside)
    return W[below] + share[:, None] * (W[above] - W[below])
