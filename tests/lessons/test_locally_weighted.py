"""What lesson 02 says of locally weighted regression, recomputed on other samples."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import train_test_split

import regresslib as rl
from regresslib import explore, plots

from .claims import claim

WAVE, ABALONE = rl.datasets.load("wave"), rl.datasets.load("abalone")
x = WAVE.X[:, 0]
TRUTH = rl.datasets.wave_truth(x)
SAMPLES = TRUTH + np.random.default_rng(0).normal(0, 0.03, (60, 200))


def readouts(explorer):
    """The numbers of the readout, at each position of the one slider."""
    texts = {at: explorer.update(at) for at in explorer.controls[0].positions}
    return {at: [*map(float, re.findall(r"-?\d+(?:\.\d+)?", text))] for at, text in texts.items()}


def rmse(targets, guesses):
    return np.sqrt(np.mean((targets - guesses) ** 2))


def split(seed, train, test):
    rows = np.random.default_rng(seed).permutation(4177)
    return ABALONE.subset(rows[:train]), ABALONE.subset(rows[-test:])


def squares(train, test, k):
    return (test.y - rl.lwlr(train.X, train.y, test.X, k, intercept=False)) ** 2


@claim("climb much faster than the blue line", "fitted to those rows alone, suits them well")
def test_the_strip_has_a_line_of_its_own():
    near = (x > 0.16) & (x < 0.26)
    own, overall, y = rl.ols(x[near], WAVE.y[near]), rl.ols(x, WAVE.y), WAVE.y[near]
    assert own.coef[0] > 2 * overall.coef[0]
    assert rmse(y, own.predict(x[near])) < 0.6 * rmse(y, overall.predict(x[near]))


@claim("the line would jump each time that a row crossed an edge", "The trail is a smooth curve.")
def test_hard_edges_jump_and_the_bell_does_not():
    queries = x[100] + 0.05 + np.array([-1e-9, 1e-9])
    hard = [rl.ols(x, WAVE.y, weights=1.0 * (abs(x - q) < 0.05)).predict([q])[0] for q in queries]
    assert np.ptp(hard) > 1e-4 and np.ptp(rl.lwlr(x, WAVE.y, queries, 0.02)) < 1e-7


@claim("the fit listens to the rows within about $3k$ of the query")
def test_rows_beyond_three_bandwidths_hardly_matter():
    for query in np.linspace(0.1, 0.9, 9):
        near = abs(x - query) < 0.06
        alone = rl.lwlr(x[near], WAVE.y[near], [query], 0.02)
        assert_allclose(alone, rl.lwlr(x, WAVE.y, [query], 0.02), atol=0.003)


@claim(
    "we have nearly the line of lesson 01. By $k = 0.02$ the slope is negative",
    "it rests on just four rows, so a little chance in any one of them can swing it",
    "the height of the black dot in our first slider, at $k = 0.02$",
    "put the query at $x = 0.72$",
    "for a query at $x = 0.72$",
    "Move $k$ down from 1 to 0.02",
    "Come down from k = 1 to 0.02.",
    "we keep $k = 0.02$",
    "The bandwidth stays at 0.02.",
)
def test_one_local_line_tips_over():
    explorer = explore.one_local_line()
    seen = readouts(explorer)
    assert explorer.controls[0].positions[explorer.start[0]] == 1
    assert seen[1][0] == pytest.approx(rl.ols(x, WAVE.y).coef[0], abs=0.02)
    assert seen[0.02][0] < 0 and seen[0.005][-1] == 4
    assert seen[0.02][1] == round(rl.lwlr(x, WAVE.y, [0.72], 0.02)[0], 2)
    slopes = {
        k: [rl.ols(x, y, weights=gaussian_weights(x, 0.72, k)).coef[0] for y in SAMPLES[:20]]
        for k in [0.005, 0.02]
    }
    assert np.std(slopes[0.005]) > 5 * np.std(slopes[0.02])


@claim(
    "The slope falls by degrees from about 4 to below zero, and comes back.",
    "Step the query from 0.2 to 0.3, and then to 0.4",
)
def test_the_line_turns_by_degrees():
    slopes = [
        seen[0] for at, seen in readouts(explore.walk_the_query()).items() if 0.2 <= at <= 0.4
    ]
    assert round(slopes[0]) == round(slopes[-1]) == 4 and slopes[5] < 0
    assert np.abs(np.diff(slopes)).max() < np.ptp(slopes) / 2


@claim(
    "a row of weight ½ has half a vote",
    "only the *ratios* of the weights matter",
)
def test_weights_are_votes():
    whole = rl.ols([0, 1, 3], [1, 5, 2], weights=[1, 1, 1]).coef
    assert_allclose(
        rl.ols([0, 1, 3, 3, 9], [1, 5, 2, 2, 9], weights=[1, 1, 0.5, 0.5, 0]).coef, whole
    )
    assert_allclose(rl.ols([0, 1, 3], [1, 5, 2], weights=[2, 2, 2]).coef, whole)


@claim(
    "With $k = 0.01$, it follows the pattern and ignores most of the scatter.",
    "Measure the points again, and its spikes would be different ones.",
    "Too large a $k$ underfits, and too small a $k$ overfits.",
)
def test_the_middle_bandwidth_is_nearest_the_truth_in_every_sample():
    misses = np.array(
        [[rl.lwlr(x, y, x, k) - TRUTH for k in [1, 0.01, 0.003]] for y in SAMPLES[:10]]
    )
    errors = np.mean(misses**2, axis=2)
    assert (errors.argmin(axis=1) == 1).all() and errors[:, 1].max() < 0.03**2 / 3
    assert abs(np.corrcoef(misses[:5, 2].ravel(), misses[5:, 2].ravel())[0, 1]) < 0.15


@claim(
    "The training error picks the smallest bandwidth on offer",
    "its miss is about one and a half times that of the other choice",
    "*choose $k$ by the error on held-out rows*",
)
def test_training_error_picks_the_smallest_bandwidth():
    ratios = []
    for seed in range(8):
        a, b, y_a, y_b = train_test_split(x, WAVE.y, test_size=50, random_state=seed)
        ks = [0.003, 0.005, 0.01, 0.013, 0.02, 0.1, 1]
        assert (np.diff([rmse(y_a, rl.lwlr(a, y_a, a, k)) for k in ks]) > 0).all()
        held_out = [rmse(y_b, rl.lwlr(a, y_a, b, k)) for k in ks]
        ratios.append(held_out[0] / min(held_out))
    assert min(ratios) > 1.1 and ratios[1] == pytest.approx(1.5, abs=0.1)


@claim("The fit is mostly copying the answer, and a new row has no answer to copy.")
def test_without_its_own_row_a_small_bandwidth_loses_its_lead():
    a, _, y, _ = train_test_split(x, WAVE.y, test_size=50, random_state=1)
    own = [rl.lwlr(a, unit, [at], 0.003)[0] for unit, at in zip(np.eye(150), a, strict=True)]
    without = [rl.lwlr(np.delete(a, i), np.delete(y, i), [a[i]], 0.003)[0] for i in range(150)]
    assert np.mean(own) > 0.5 and rmse(y, without) > 2 * rmse(y, rl.lwlr(a, y, a, 0.003))


@claim("LWLR is at its best with few features and plenty of rows.")
def test_the_gain_on_least_squares_fades_with_more_features_or_fewer_rows():
    def ratio(n, p):
        rng = np.random.default_rng(0)
        X = rng.uniform(size=(n + 100, p))
        y = np.sin(6 * X).sum(axis=1) / np.sqrt(p) + rng.normal(0, 0.1, n + 100)
        local = min(rmse(y[n:], rl.lwlr(X[:n], y[:n], X[n:], k)) for k in [0.03, 0.1, 0.3, 1])
        return local / rmse(y[n:], rl.ols(X[:n], y[:n]).predict(X[n:]))

    assert ratio(200, 2) < ratio(20, 2) and ratio(200, 2) < 0.4 and ratio(200, 8) > 0.85


@claim(
    "The dip needs a $k$ of 1 or less, and then the tail wobbles up and down.",
    "By $k = 3$ the tail is calm, but the dip has lost over a quarter of its depth.",
)
def test_no_bandwidth_suits_the_whole_crash():
    seen = readouts(explore.crash_test_bandwidth())
    assert all((depth >= 115) == (k <= 1) for k, (depth, _, _) in seen.items())
    assert all((turns <= 2) == (k >= 3) for k, (_, _, turns) in seen.items())
    assert seen[3][0] < 0.75 * 120


@claim("The best on the training rows is a disaster on the held-out rows.")
def test_on_99_abalone_the_small_bandwidth_always_loses():
    splits = [split(seed, 99, 99) for seed in range(8)]
    errors = np.array([[squares(*rows, k).mean() for k in [0.1, 1, 10]] for rows in splits])
    assert (errors.argmax(axis=1) == 0).all()


@claim("every weight is close to 1, so the winner is least squares in disguise")
def test_a_bandwidth_of_ten_weighs_all_abalone_alike():
    assert np.exp(-(cdist(ABALONE.X[:99], ABALONE.X[100:199]).max() ** 2) / 200) > 0.94


@claim("Now there are enough neighbours, and the local fit makes a modest gain.")
def test_on_2000_abalone_a_local_fit_gains_about_a_tenth():
    local = straight = 0
    for train, test in (split(seed, 2000, 400) for seed in range(5)):
        local += squares(train, test, 0.3).sum()
        line = rl.ols(train.X, train.y, intercept=False)
        straight += np.sum((test.y - line.predict(test.X)) ** 2)
    assert 1 - local / straight == pytest.approx(0.1, abs=0.05)


@claim("A row $6k$ away weighs about one part in 66,000,000", "from about an eighth of the rows")
def test_far_rows_weigh_next_to_nothing():
    assert round(1e-6 / gaussian_weights(6, 0, 1)) == 66
    assert round(200 / np.sum(abs(x - 0.5) < 0.06)) == 8


@claim(
    "On one scale, the error is less than half as large.",
    "leave out any that you know to be useless",
)
def test_standardising_helps_and_useless_features_hurt():
    def best(X, standardize):
        fits = [rl.lwlr(X[:300], y[:300], X[300:], k, standardize=standardize) for k in ks]
        return min(rmse(y[300:], fit) for fit in fits)

    rng, ks = np.random.default_rng(1), [0.1, 0.2, 0.5, 1, 10, 50]
    X = rng.uniform(size=(400, 5))
    y = np.sin(6 * X[:, :2]).sum(axis=1) + rng.normal(0, 0.1, 400)
    both = X[:, :2] * [1, 1000]
    assert 2 * best(both, True) < min(best(both, False), best(X, True))


@claim("With other scatter it could as easily dive.", "the last few rows get nearly all the weight")
def test_beyond_the_data_the_noise_decides_between_soaring_and_diving():
    gaps = np.array([rl.lwlr(x, y, [1.18], 0.02) for y in SAMPLES]) - rl.datasets.wave_truth(1.18)
    assert np.mean(gaps > 0.3) > 0.25 and np.mean(gaps < -0.3) > 0.25
    assert weight_shares(x, 1.18, 0.02)[-5:].sum() > 0.95


@claim("which is our $1 / (2k^2)$")
def test_the_kernel_is_that_of_a_support_vector_machine():
    weights = rbf_kernel(WAVE.X, [[0.5]], gamma=1 / (2 * 0.1**2))[:, 0]
    local = rl.ols(x, WAVE.y, weights=weights).predict([0.5])
    assert_allclose(rl.lwlr(x, WAVE.y, [0.5], 0.1), local)


@claim("The data run from 2.4 to 57.6 ms.", "no data before 2.4 ms", "the data end at 57.6 ms")
def test_the_crash_tests_range(says):
    says(CRASH.X.min(), CRASH.X.max())


@claim("The best k gains under 2% on that", "k = 4 beats it by about 1%")
def test_a_local_fit_gains_little_on_prostate():
    data = rl.datasets.load("prostate")
    fits = [rl.lwlr(data.X[::2], data.y[::2], data.X[1::2], k, standardize=True) for k in [4, 16]]
    best, widest = np.mean((data.y[1::2] - fits) ** 2, axis=1)
    assert 0.005 < 1 - best / widest < 0.015


@claim("a point k away must weigh exp(−½), about 0.61")
def test_the_weight_at_one_bandwidth(says):
    says(gaussian_weights(2, 0, 2))


@claim("Try it with x = [0, 1], x0 = 0.4 and k = 0.01, and print the weights.")
def test_the_hints_weights_underflow():
    assert not np.exp(-((np.array([0, 1]) - 0.4) ** 2) / (2 * 0.01**2)).any()


def test_the_nearest_row_is_not_found_by_scaling_by_the_range():
    def by_range(X, query):
        return cdist(X, [query], "seuclidean", V=np.ptp(X, axis=0) ** 2).argmin()

    verdict = rl.exercise("nearest-row").check(by_range)
    assert not verdict.passed and "range" in verdict.message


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


@claim("The very last happens to lie a little above the one before it")
def test_the_order_of_the_last_two_rows_decides_whether_the_fit_soars():
    wave = rl.datasets.load("wave")
    swapped = np.r_[wave.y[:-2], wave.y[-1], wave.y[-2]]
    soars, dives = (rl.lwlr(wave.X, targets, [1.18], 0.02)[0] for targets in [wave.y, swapped])
    assert dives < wave.y[-2] < wave.y[-1] < soars


@claim("the farther out we go, the more that chance rise decides the slope")
def test_far_out_the_slope_nears_that_of_the_last_two_rows():
    wave = rl.datasets.load("wave")
    u, v = wave.X[:, 0], wave.y
    slopes = []
    for query in [1.05, 1.1, 1.18, 1.5]:
        exponents = -((u - query) ** 2) / (2 * 0.02**2)
        slopes.append(np.polyfit(u, v, 1, w=np.exp((exponents - exponents.max()) / 2))[0])
    last_two = (v[-1] - v[-2]) / (u[-1] - u[-2])
    assert np.all(np.diff(np.abs(np.array(slopes) - last_two)) < 0)
