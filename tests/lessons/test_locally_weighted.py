"""What lesson 02 says of locally weighted regression, recomputed on other samples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics.pairwise import rbf_kernel

import regresslib as rl
from regresslib import plots

WAVE, ABALONE = rl.datasets.load("wave"), rl.datasets.load("abalone")
x = WAVE.X[:, 0]
TRUTH = rl.datasets.wave_truth(x)


def split(seed, train, test):
    rows = np.random.default_rng(seed).permutation(4177)
    return ABALONE.subset(rows[:train]), ABALONE.subset(rows[-test:])


def squares(train, test, k):
    return (test.y - rl.lwlr(train.X, train.y, test.X, k, intercept=False)) ** 2


def test_the_kernel_is_that_of_a_support_vector_machine():
    weights = rbf_kernel(WAVE.X, [[0.5]], gamma=1 / (2 * 0.1**2))[:, 0]
    local = rl.ols(x, WAVE.y, weights=weights).predict([0.5])
    assert_allclose(rl.lwlr(x, WAVE.y, [0.5], 0.1), local)


def test_the_middle_bandwidth_is_nearest_the_truth_in_every_sample():
    for y in TRUTH + np.random.default_rng(0).normal(0, 0.03, (10, 200)):
        errors = [np.mean((rl.lwlr(x, y, x, k) - TRUTH) ** 2) for k in [1, 0.01, 0.003]]
        assert np.argmin(errors) == 1


def test_the_small_bandwidth_loses_without_its_two_worst_animals():
    train, test = ABALONE.subset(slice(99)), ABALONE.subset(slice(100, 199))
    assert np.sort(squares(train, test, 0.1))[:-2].sum() > 10 * squares(train, test, 1).sum()


def test_on_99_abalone_the_small_bandwidth_always_loses_and_the_others_take_turns():
    splits = [split(seed, 99, 99) for seed in range(15)]
    errors = np.array([[squares(*rows, k).mean() for k in [0.1, 1, 10]] for rows in splits])
    assert (errors.argmax(axis=1) == 0).all()
    assert 0.2 < np.mean(errors[:, 1] < errors[:, 2]) < 0.8


def test_on_2000_abalone_a_local_fit_gains_about_a_tenth():
    local = straight = 0
    for train, test in (split(seed, 2000, 400) for seed in range(5)):
        local += squares(train, test, 0.3).sum()
        line = rl.ols(train.X, train.y, intercept=False)
        straight += np.sum((test.y - line.predict(test.X)) ** 2)
    assert 1 - local / straight == pytest.approx(0.1, abs=0.05)


def test_standardising_helps_and_useless_features_hurt():
    def rmse(X, y, standardize):
        fits = [rl.lwlr(X[:300], y[:300], X[300:], k, standardize=standardize) for k in ks]
        return np.sqrt(np.mean((y[300:] - fits) ** 2, axis=1)).min()

    rng, ks = np.random.default_rng(1), [0.1, 0.2, 0.5, 1, 10, 50]
    X = rng.uniform(size=(400, 5))
    y = np.sin(6 * X[:, :2]).sum(axis=1) + rng.normal(0, 0.1, 400)
    both = X[:, :2] * [1, 1000]
    assert 2 * rmse(both, y, True) < min(rmse(both, y, False), rmse(X, y, True))


def test_beyond_the_data_the_noise_decides_between_soaring_and_diving():
    samples = TRUTH + np.random.default_rng(0).normal(0, 0.03, (60, 200))
    gaps = np.array([rl.lwlr(x, y, [1.18], 0.02) for y in samples]) - rl.datasets.wave_truth(1.18)
    assert np.mean(gaps > 0.3) > 0.25 and np.mean(gaps < -0.3) > 0.25


def test_a_trend_is_taken_from_both_the_points_and_the_curve():
    picture = plots.fits(WAVE, x, {"truth": TRUTH}, trend=(3, 1.7), alt="-")
    points, curve = picture.figure.axes[0].lines
    assert_allclose(curve.get_ydata(), 0.1 * np.sin(30 * x), atol=1e-12)
    assert_allclose(points.get_ydata() - curve.get_ydata(), WAVE.y - TRUTH, atol=1e-12)


# Second answers to the exercises.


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
