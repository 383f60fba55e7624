"""The lasso, by following its exact piecewise-linear path (lesson 04)."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.blas import dnrm2, dtrsv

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
    # We keep rotating the rows, which changes no RSS, so that the active columns form a triangle.
    # Below it is what they cannot explain: of the other columns, and of y in the last place.
    M = np.column_stack([X, y])
    active, sign, lam = np.empty(0, dtype=np.intp), np.zeros(p), np.inf
    for _ in range(50 * (rows + p)):
        m, signs, lengths = len(active), sign[active], problem.length[active]
        R = M[:m].take(active, axis=1)
        half = _solve(R, signs, transposed=True)
        w0, shrink = _solve(R, M[:m, p]), _solve(R, half / 2)
        size = np.abs(w0)
        w0[size * lengths <= problem.y_noise] = 0
        products, drift = M[m:, p].dot(M[m:]), half.dot(M[:m, :p])
        pull0, residual = 2 * products[:p], math.sqrt(products[p])

        # The λ at which each inactive pull reaches ±λ, and each active w reaches zero.
        gap, speed = np.abs(pull0), 1 - np.sign(pull0) * drift
        gap[active], speed[active] = -signs * w0, -signs * shrink
        when = np.where(gap > 0, lam, 0.0)  # one that is already there goes at once
        np.divide(gap, speed, out=when, where=(gap > 0) & (speed > gap / lam))
        while True:
            j = int((when >= when.max() * TIE).argmax())  # the first of a tie, so it cannot cycle
            if when[j] == 0 or sign[j]:
                break
            # A pull may be only rounding, as when the feature is a mix of the active ones.
            noise = problem.noise[j] + np.abs(_solve(R, M[:m, j])).dot(problem.noise[active])
            if gap[j] / 2 > noise * residual + problem.y_noise * dnrm2(M[m:, j]):
                break
            # Rule out all the plain cases along with it, since wide data have thousands.
            plain = (gap <= 2 * residual * problem.noise) | (residual <= problem.y_noise)
            when[j] = when[plain & (sign == 0)] = 0

        lam = lam if when[j] >= lam * TIE else float(when[j])
        moved, w = w0 - lam * shrink, np.zeros(p)
        rounding = problem.y_noise + 8 * EPS * size.dot(lengths)
        w[active] = moved * (moved * signs > (1 - TIE) * size + rounding / lengths)
        if lam == 0:
            yield lam, w
            return
        w[j] = 0
        yield lam, w
        if sign[j]:
            place, active, sign[j] = int((active == j).argmax()), active[active != j], 0
            for i in range(place, m - 1):
                _reflect(M[i : i + 2], active[i])
        else:
            active, sign[j] = np.concatenate([active, [j]]), math.copysign(1, pull0[j])
            _reflect(M[m:], j)
    raise ValueError("The lasso path is lost in rounding. Remove columns that are near copies.")


def _reflect(rows: Array, j: int) -> None:
    """A Householder reflection, in place, that leaves column j with zeros below its first row."""
    v = rows[:, j].copy()
    top = -math.copysign(dnrm2(v), v[0])
    v[0] -= top
    rows += v[:, None] * (v.dot(rows) / (top * v[0]))
    rows[1:, j] = 0


def _solve(R: Array, b: Array, transposed: bool = False) -> Array:
    """Back-substitution with an upper triangle."""
    return dtrsv(R, b, trans=transposed) if len(b) else np.empty(0)


def _between(knots: Array, W: Array, lams: Array) -> Array:
    """Read the path off at any λ, by straight lines between the knots."""
    # A λ within rounding of a knot is that knot, so that its zeros stay exact.
    below = np.minimum(np.searchsorted(-knots * TIE, -lams), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    inside = (above < below) & (lams * TIE > knots[below])
    share = np.zeros(len(lams))
    np.divide(lams - knots[below], knots[above] - knots[below], out=share, where=inside)
    return W[below] + share[:, None] * (W[above] - W[below])
