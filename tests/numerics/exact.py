"""The textbook formulas in arithmetic so long that rounding plays no part."""

import mpmath as mp
import numpy as np


def _solve(X, y, lam, intercept, weights):
    """(coef, intercept). A vanishing λ picks the smallest Σw² out of a tie."""
    A = mp.matrix([[1] * intercept + row for row in np.reshape(X, (len(y), -1)).tolist()])
    AtW = A.T * mp.diag(weights)
    vanishing = mp.mpf(10) ** (-mp.mp.dps // 2)
    penalty = mp.diag([0] * intercept + [lam + vanishing] * (A.cols - intercept))
    w = list(mp.lu_solve(AtW * A + penalty, AtW * mp.matrix(np.asarray(y).tolist())))
    return w[intercept:], w[0] * intercept


@mp.workdps(200)
def ridge(X, y, lam, intercept=True):
    coef, b = _solve(X, y, lam, intercept, [1] * len(y))
    return np.array(coef, dtype=float), float(b)


@mp.workdps(200)
def leave_one_out(X, y, lam, intercept=True):
    total = 0
    for i in range(len(y)):
        coef, b = _solve(np.delete(X, i, 0), np.delete(y, i), lam, intercept, [1] * (len(y) - 1))
        total += (y[i] - b - mp.fdot(coef, X[i].tolist())) ** 2
    return float(total / len(y))


@mp.workdps(3000)
def lwlr(X, y, query, k, intercept=True):
    squares = [sum((mp.mpf(a) - b) ** 2 for a, b in zip(x, query, strict=True)) for x in X.tolist()]
    weights = [mp.exp((min(squares) - square) / (2 * mp.mpf(k) ** 2)) for square in squares]
    coef, b = _solve(X, y, 0, intercept, weights)
    return float(b + mp.fdot(coef, list(query)))
