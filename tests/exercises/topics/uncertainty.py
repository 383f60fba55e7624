"""Lesson 11."""

import numpy as np
from scipy import stats

import regresslib as rl


def standard_errors(X, y):
    pull = np.linalg.pinv(X)
    sigma = np.linalg.norm(y - X @ pull @ y) / np.sqrt(len(y) - len(pull))
    return sigma * np.linalg.norm(pull, axis=1)


def residual_bootstrap(X, y, picks):
    fit = rl.ols(X, y, intercept=False)
    return fit.coef + (y - fit.predict(X))[picks] @ np.linalg.pinv(X).T


def variance_of_fit(x0, n, x_mean, sxx, sigma):
    squares = sxx + n * x_mean**2  # the uncentred 2 × 2 inverse, multiplied out
    return sigma**2 * (squares - 2 * x0 * n * x_mean + n * x0**2) / (n * sxx)


def too_small_to_matter():
    """By two one-sided tests."""
    trial = {"A": (0.1, 1.9), "B": (1.5, 0.6), "C": (0.9, 0.2), "D": (-0.8, 0.8)}
    (only,) = (name for name, (w, se) in trial.items() if stats.t.sf((2 - abs(w)) / se, 395) < 0.05)
    return only


SECOND = {
    "standard-errors": standard_errors,
    "residual-bootstrap": residual_bootstrap,
    "variance-of-fit": variance_of_fit,
    "too-small-to-matter": too_small_to_matter,
}
