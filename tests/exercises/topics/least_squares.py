"""Lesson 01."""

import numpy as np
from scipy.linalg import null_space

import regresslib as rl

ABALONE = rl.datasets.load("abalone")


def normal_equations(X, y):
    return np.linalg.pinv(X) @ y


def one_best_fit(X):
    return null_space(X).size == 0


def fit_through(X, y, x0, y0):
    """By a Lagrange multiplier."""
    A, a = np.c_[np.ones(len(y)), X], np.r_[1, x0]
    b, *w, _ = np.linalg.solve(np.block([[A.T @ A, a[:, None]], [a, 0]]), np.r_[A.T @ y, y0])
    return b, w


def stretched_r2(r2, c):
    """By making three points with that R², and stretching their residuals."""
    x, r = np.array([-1, 0, 1]) / 2**0.5, np.array([1, -2, 1]) / 6**0.5
    y = 5 + r2**0.5 * x + c * (1 - r2) ** 0.5 * r
    return 1 - np.var(y - np.polyval(np.polyfit(x, y, 1), x)) / np.var(y)


def read_residuals():
    """The panel of the released plot in which a parabola explains the most."""
    u, e = np.linspace(0, 1, 80), np.random.default_rng(1).normal(size=(3, 80))
    panels = [0.6 * e[0], 6 * (u - 0.5) ** 2 - 0.5 + 0.2 * e[1], u * e[2]]
    return "ABC"[np.argmax([rl.ols(np.c_[u, u**2], r).score(np.c_[u, u**2], r) for r in panels])]


def best_single_feature():
    return ABALONE.frame.apply(lambda x: np.corrcoef(x, ABALONE.y)[0, 1] ** 2).idxmax()


def worth_a_bend():
    everyone = ABALONE.frame.assign(rings=ABALONE.y)
    some, others = everyone[::20], everyone.drop(everyone.index[::20])

    def mse(x, y, degree):
        fit = np.polyfit(some[x], some[y], degree)
        return np.mean((others[y] - np.polyval(fit, others[x])) ** 2)

    pairs = [("shell", "rings"), ("whole", "shucked"), ("length", "whole"), ("length", "diameter")]
    left = [mse(*pair, 2) / mse(*pair, 1) for pair in pairs]
    assert sorted(left)[0] < 0.5 and sorted(left)[1] > 1
    return "ABCD"[np.argmin(left)]


SECOND = {
    "normal-equations": normal_equations,
    "one-best-fit": one_best_fit,
    "read-residuals": read_residuals,
    "best-single-feature": best_single_feature,
    "fit-through": fit_through,
    "stretched-r2": stretched_r2,
    "worth-a-bend": worth_a_bend,
}
