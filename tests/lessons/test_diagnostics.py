"""What lesson 12 advises holds on other seeds and on held-out rows."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from regresslib.lessons.diagnostics import exercises
from regresslib.lessons.diagnostics import explorers as diagnostics
from scipy import stats

import regresslib as rl

ABALONE = rl.datasets.load("abalone")
X, y = ABALONE.X, ABALONE.y


def test_logs_and_weights_even_out_the_coverage_of_held_out_animals():
    inside, fitted = np.zeros((3, len(y))), np.zeros(len(y))
    for new in np.array_split(np.random.default_rng(1).permutation(len(y)), 5):
        old = np.delete(np.arange(len(y)), new)
        guess = rl.ols(X[old], y[old]).predict(X)
        fitted[new], ones = guess[new], np.ones(len(y))
        ways = [(y, ones), (np.log(y), ones), (y, 1 / np.maximum(guess, 4) ** 2)]
        for row, (target, weights) in zip(inside, ways, strict=True):
            fit = rl.infer(X[old], target[old], weights=weights[old])
            low, high = fit.interval(X[new], "new", weights=weights[new])
            row[new] = (low <= target[new]) & (target[new] <= high)
    fifths = np.array_split(np.argsort(fitted), 5)
    plain, *mended = np.transpose([inside[:, rows].mean(axis=1) for rows in fifths])
    assert plain[0] > 0.98 and plain[-1] < 0.86
    assert np.min(mended) > 0.9 and np.max(mended) < 0.97


def test_hc3_mends_the_coverage_even_of_guessed_weights_and_right_weights_are_narrower():
    x = np.geomspace(1, 20, 60)
    samples = 2 * x + x * np.random.default_rng(1).normal(size=(20_000, 60))

    def judged(weights=x**0, robust=False):
        """All the samples at once, by the lesson's formulas; the library must agree on one."""
        root = np.sqrt(weights)
        A, targets = sm.add_constant(x) * root[:, None], samples * root
        pull = np.linalg.pinv(A)
        r, h = targets - targets @ pull.T @ A.T, np.diag(A @ pull)
        noise = (r / (1 - h)) ** 2 if robust else np.sum(r**2, axis=1, keepdims=True) / 58
        reach = stats.t.ppf(0.975, 58) * np.sqrt(np.sum(noise * pull[1] ** 2, axis=1))
        slopes, fit = targets @ pull[1], rl.infer(x, samples[0], weights=weights, robust=robust)
        assert_allclose([fit.low[0], fit.high[0]], [slopes[0] - reach[0], slopes[0] + reach[0]])
        return np.mean(np.abs(slopes - 2) < reach), np.mean(2 * reach)

    robust, weighted = judged(robust=True), judged(weights=x**-2)
    assert judged()[0] < 0.85
    assert min(robust[0], weighted[0], judged(weights=x**-0.5, robust=True)[0]) > 0.91
    assert weighted[1] < 0.7 * robust[1]


def test_the_log_fit_has_the_higher_r2_but_predicts_held_out_rings_worse():
    errors = []
    for target, back in [(y, np.asarray), (np.log(y), np.exp)]:
        fit = rl.infer(X, target)
        left_out = back(target - fit.residuals / (1 - fit.leverage))
        errors.append((fit.r2, np.mean(np.delete(y - left_out, 2051) ** 2)))
    assert np.all(np.less(*errors))


def test_the_log_fit_has_the_smaller_median_miss_on_held_out_animals():
    for seed in range(3):
        plain, logged = [], []
        for held in np.array_split(np.random.default_rng(seed).permutation(len(y)), 5):
            A, b = np.delete(X, held, 0), np.delete(y, held)
            plain += list(y[held] - rl.ols(A, b).predict(X[held]))
            logged += list(y[held] - np.exp(rl.ols(A, np.log(b)).predict(X[held])))
        assert np.median(np.abs(logged)) < np.median(np.abs(plain))
        assert abs(np.median(logged)) < abs(np.median(plain)) and np.mean(logged) > 0


def test_forward_folds_are_nearer_the_futures_error_than_shuffled_ones():
    rng, days = np.random.default_rng(1), np.arange(240)
    histories = rng.normal(size=(50, 240, 6)).cumsum(axis=1)

    def rmse(*folds):
        errors = [
            walks[new, 0] - rl.ols(walks[old, 1:], walks[old, 0]).predict(walks[new, 1:])
            for walks in histories
            for old, new in folds
        ]
        return np.sqrt(np.mean(np.square(errors)))

    future = rmse(np.split(days, [200]))
    shuffled = rmse(np.split(rng.permutation(200), [160]))
    forward = rmse(*(np.split(days[: end + 40], [end]) for end in (40, 80, 120, 160)))
    assert shuffled < 0.6 * future and abs(forward - future) < abs(shuffled - future)


@pytest.mark.parametrize("fault", diagnostics.FAULTS)
def test_each_fault_shows_in_its_own_plot_and_not_at_strength_zero(fault):
    def sign(strength):
        fit = rl.infer(*diagnostics.faulty(fault, strength))
        t, centred = fit.studentized, fit.fitted - fit.fitted.mean()
        return {
            "bend": np.corrcoef(centred**2, t)[0, 1] / 0.4,
            "fan": np.corrcoef(centred, np.abs(t))[0, 1] / 0.4,
            "skew": np.mean(t**3),
            "wild row": fit.cooks.max() / 0.5,
        }[fault]

    assert sign(0) < 0.5 and sign(10) > 1


def test_the_exercises_answers_match_refitting_and_statsmodels():
    A, b, groups = sm.add_constant(X[:40]), y[:40], np.arange(40) % 7
    theirs = sm.OLS(b, A).fit("qr", "cluster", {"groups": groups, "use_correction": False})
    assert_allclose(exercises.clustered_se(A, theirs.resid, groups), theirs.bse)
    refitted = [np.linalg.lstsq(np.delete(A, i, 0), np.delete(b, i))[1][0] for i in range(40)]
    assert_allclose(exercises.rss_without(theirs.resid, np.diag(A @ np.linalg.pinv(A))), refitted)


# Second answers to the exercises.


def clustered_se(X, r, groups):
    bread = np.linalg.inv(X.T @ X)
    filling = X.T @ (np.outer(r, r) * (groups[:, None] == groups)) @ X
    return np.sqrt(np.diag(bread @ filling @ bread))


def rss_without(r, h):
    return [sum(r**2) - 2 * d * ri + d**2 * (1 - hi) for ri, hi, d in np.c_[r, h, r / (1 - h)]]


def choose_a_remedy():
    """The one whose intervals suit animals of every size, in the whole table."""
    data = rl.datasets.load("abalone")
    catch = data.sample(150).frame
    x, y, new, truth = catch.length, catch.whole, data.frame.length, data.frame.whole
    keep = np.arange(150) != rl.infer(x, y).cooks.argmax()
    intervals = {
        "drop": rl.infer(x[keep], y[keep]).interval(new, "new"),
        "robust": rl.infer(x, y, robust=True).interval(new, "new"),
        "square": rl.infer(np.c_[x, x**2], y).interval(np.c_[new, new**2], "new"),
        "logs": np.exp(rl.infer(np.log(x), np.log(y)).interval(np.log(new), "new")),
    }

    def worst(name):
        low, high = intervals[name]
        inside = ((low < truth) & (truth < high)).to_numpy()[np.argsort(new)]
        return max(abs(part.mean() - 0.95) for part in np.array_split(inside, 5))

    return min(intervals, key=worst)


SECOND = {
    "percent-change": lambda w, step: 100 * np.e ** (step * w) - 100,
    "clustered-se": clustered_se,
    "rss-without": rss_without,
    "choose-a-remedy": choose_a_remedy,
}
EQUIVALENT = {
    "clustered-se": {
        "groups == g → groups != g": "As Xᵀr = 0, the other rows' sum is minus the group's."
    }
}
