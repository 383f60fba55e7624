"""Lesson 09."""

import numpy as np
from scipy.sparse.linalg import cg
from sklearn.linear_model import Ridge

import regresslib as rl


def convert_lambda(lam, n):
    return 0.5 * lam / n


def free_intercept(X, y, lam):
    p = X.shape[1]
    A = np.block([[X, np.ones((len(X), 1))], [np.sqrt(lam) * np.eye(p), np.zeros((p, 1))]])
    *coef, intercept = np.linalg.lstsq(A, np.r_[y, np.zeros(p)])[0]
    return coef, intercept


def ridge_as_least_squares(X, y, lam):
    extra = np.diag(np.full(X.shape[1], -(lam**0.5)))
    return np.linalg.lstsq(np.r_[extra, X], np.r_[0 * extra[0], y])[0]


def cost_of_raw_units():
    X = rl.datasets.load("prostate").X
    return np.linalg.cond(np.cov(X.T)) / np.linalg.cond(np.corrcoef(X.T))


def precondition(X, y, lam, steps):
    matrix, scaling = X.T @ X + lam * np.eye(X.shape[1]), np.diag(1 / np.sum(X**2, axis=0))
    return cg(matrix, X.T @ y, rtol=0, maxiter=steps, M=scaling)[0]


def best_step(d_max, d_min, lam):
    """Where the two extreme factors, 1 − tm, are r and −r."""
    return np.linalg.solve([[d_min**2 + lam, 1], [d_max**2 + lam, -1]], [1, 1])


def close_the_gap():
    """Try each of the four changes."""
    meat = rl.datasets.load("meatspec")

    def gap(X=meat.X, y=meat.y, direct="svd", max_iter=1000, tol=1e-4):
        w = Ridge(1e-4, solver=direct).fit(X, y).coef_
        walked = Ridge(1e-4, solver="lsqr", max_iter=max_iter, tol=tol).fit(X, y).coef_
        return np.linalg.norm(walked - w) / np.linalg.norm(w)

    gaps = {
        "A": gap(max_iter=100_000),
        "B": gap(meat.X - meat.X.mean(axis=0), meat.y - meat.y.mean()),
        "C": gap(direct="cholesky"),
        "D": gap(tol=1e-12),
    }
    (right,) = (name for name, value in gaps.items() if value < 0.5)
    assert gaps[right] < 1e-5
    return right


SECOND = {
    work.__name__.replace("_", "-"): work
    for work in [
        convert_lambda, free_intercept, ridge_as_least_squares, cost_of_raw_units, precondition,
        best_step, close_the_gap,
    ]
}  # fmt: skip
