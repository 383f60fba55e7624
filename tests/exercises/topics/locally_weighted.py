"""Lesson 02."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import norm

import regresslib as rl

CRASH = rl.datasets.load("mcycle")


def gaussian_weights(x, x0, k):
    return norm.pdf(x, x0, k) / norm.pdf(x0, x0, k)


def weight_shares(x, x0, k):
    return softmax(norm.logpdf(x, x0, k))


def nearest_row(X, query):
    return cdist(X, [query], "seuclidean", V=X.var(axis=0, ddof=1)).argmin()


def loess(x, y, query, m):
    near = np.argsort(abs(x - query))[:m]
    u = x[near] - query
    return np.polyfit(u, y[near], 1, w=(1 - abs(u / u[-1]) ** 3) ** 1.5)[1]


def on_a_parabola(a, b, c, query, k):
    """By fitting the weighted line to a fine grid."""
    u = np.linspace(-9, 9, 181)
    return np.polyfit(u, np.polyval([c, b, a], query + k * u), 1, w=np.e ** (-(u**2) / 4))[1]


def trust_a_prediction():
    queries = {"A": -10, "B": 25, "C": 70}
    (inside,) = (name for name, time in queries.items() if CRASH.X.min() < time < CRASH.X.max())
    return inside


def crash_test_width():
    x, y = CRASH.X[:, 0], CRASH.y
    return min(
        [0.1, 0.3, 1, 3, 10],
        key=lambda k: np.linalg.norm(y[1::2] - rl.lwlr(x[::2], y[::2], x[1::2], k)),
    )


def read_bandwidths():
    data = rl.datasets.load("prostate")
    X, y, new_X, new_y = data.X[::2], data.y[::2], data.X[1::2], data.y[1::2]
    line = rl.ols(X, y)
    straight = (new_y - line.predict(new_X)) ** 2
    ks = [0.5, 1, 2, 4, 8, 16, 1000]
    local = {k: (new_y - rl.lwlr(X, y, new_X, k, standardize=True)) ** 2 for k in ks}
    gain, flat = straight - local[4], line.predict(X) + np.random.default_rng(0).normal(0, 0.7, 49)
    claims = {
        "A": straight.mean() < 1.02 * min(map(np.mean, local.values())),
        # A close fit would be evidence of a bend only if a linear truth did not give one too.
        "B": np.mean((flat - rl.lwlr(X, flat, X, 0.5, standardize=True)) ** 2) > 0.01,
        "C": gain.mean() > gain.std() / np.sqrt(len(gain)),
        "D": local[1000].mean() > 1.02 * local[16].mean(),
    }
    (true,) = (name for name, holds in claims.items() if holds)
    return true


SECOND = {
    "gaussian-weights": gaussian_weights,
    "weight-shares": weight_shares,
    "nearest-row": nearest_row,
    "trust-a-prediction": trust_a_prediction,
    "crash-test-width": crash_test_width,
    "loess": loess,
    "on-a-parabola": on_a_parabola,
    "read-bandwidths": read_bandwidths,
}
EQUIVALENT = {"nearest-row": {"np.sum → np.mean": "Every distance is divided by the same number."}}
