"""Lesson 08."""

import numpy as np
from numpy.polynomial import Polynomial
from scipy.linalg import hilbert

import regresslib as rl

from .choosing import judge_cell


def degrees_of_freedom(d, lam):
    return len(d) - sum(lam / (value * value + lam) for value in d)


def condition_number(X):
    return np.linalg.norm(X, 2) * np.linalg.norm(np.linalg.pinv(X), 2)


def read_directions():
    d = np.linalg.svd(hilbert(10), compute_uv=False)
    return np.sum(d**2 / (d**2 + 1e-6) > 0.5)


def meat_directions():
    X = rl.datasets.load("meatspec").X[:40]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return round(np.trace(Z @ np.linalg.solve(Z.T @ Z + 0.1 * np.eye(100), Z.T)))


def truncated_svd(X, y, tol):
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0))
    return sum(U[:, j] @ (y - y.mean()) / d[j] * Vt[j] for j in np.flatnonzero(d / d[0] > tol))


def best_penalty(d, a, sigma):
    """The root of the quotient rule's top, with the algebra left to NumPy."""
    top, bottom = Polynomial([(sigma * d) ** 2, 0, a**2]), Polynomial([d**2, 1])
    (lam,) = (top.deriv() * bottom - 2 * top).cutdeg(1).roots()
    return lam, top(lam) / bottom(lam) ** 2


def shakiest_table():
    """Fit fresh noise to each table, and measure how far the coefficients move."""
    cell, rng = judge_cell("08-ill-conditioning"), np.random.default_rng(1)
    moves = {
        name: np.linalg.norm(np.linalg.lstsq(Z, rng.normal(size=(len(Z), 20)))[0])
        for name, Z in zip(cell["tables"], cell["scaled"], strict=True)
    }
    *_, second, worst = sorted(moves, key=moves.get)
    assert moves[worst] > 5 * moves[second]
    return worst


SECOND = {
    work.__name__.replace("_", "-"): work
    for work in [
        degrees_of_freedom, condition_number, read_directions, meat_directions, truncated_svd,
        best_penalty, shakiest_table,
    ]
}  # fmt: skip
