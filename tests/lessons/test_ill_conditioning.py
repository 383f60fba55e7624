"""What lesson 08 says of the SVD, of conditioning and of ridge's gain."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy.linalg import hilbert

import regresslib as rl
from regresslib import plots

from .course import judge_cell

H = rl.datasets.load("hilbert").X


def distance(w, lams, sigma=0.01):
    """The lesson's formula for the mean squared distance of ridge from the truth."""
    _, d, Vt = np.linalg.svd(H)
    lams = np.asarray(lams)[:, None]
    return np.sum((lams**2 * (Vt @ w) ** 2 + sigma**2 * d**2) / (d**2 + lams) ** 2, axis=1)


def test_the_picture_sends_each_direction_to_an_axis_of_the_ellipse():
    X = np.array([[1.4, 1.2], [0.4, 0.8]])
    left, right = plots.svd(X).figure.axes
    v, du = (np.array([arrow.get_xy()[0] for arrow in ax.patches]) for ax in (left, right))
    assert v @ v.T == pytest.approx(np.eye(2))
    assert du == pytest.approx(v @ X.T)
    radii = np.linalg.norm(right.lines[0].get_xydata(), axis=1)
    assert np.linalg.norm(du, axis=1) == pytest.approx([radii.max(), radii.min()], rel=0.01)


def test_the_picture_refuses_a_matrix_that_it_cannot_draw():
    with pytest.raises(ValueError, match="X is 10 × 10"):
        plots.svd(H)


def test_the_formula_gives_the_measured_distance():
    rng, lams, w = np.random.default_rng(1), [1e-6, 4e-4, 1], np.ones(10)
    targets = H @ w + rng.normal(0, 0.01, (600, 10))
    coefs = np.array([rl.ridge_path(H, y, lams, intercept=False).coefs for y in targets])
    measured = np.sum((coefs - w) ** 2, axis=2).mean(axis=0)
    assert measured == pytest.approx(distance(w, lams), rel=0.15)


def test_ridge_recovers_a_truth_only_along_the_strong_directions():
    lams = np.logspace(-12, 4, 400)
    assert distance(np.ones(10), lams).min() < 0.1
    assert 8 < distance((-1.0) ** np.arange(10), lams).min() < 10


def test_at_like_condition_numbers_abalone_is_pinned_down_and_cement_is_not():
    abalone, cement = (rl.datasets.load(name) for name in ["abalone", "cement"])
    first, second = (rl.condition_number(data.X, standardize=True) for data in [abalone, cement])
    assert first == pytest.approx(second, rel=0.2)
    assert rl.infer(abalone.X, abalone.y).t[abalone.features.index("whole")] > 10
    assert rl.infer(cement.X, cement.y).p.min() > 0.05


# Second answers to the exercises.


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
    cell, rng = judge_cell("ill_conditioning"), np.random.default_rng(1)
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
