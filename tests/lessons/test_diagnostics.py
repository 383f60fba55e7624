"""What lesson 12 advises holds on other seeds and on held-out rows."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from regresslib.lessons.diagnostics import exercises, explorers
from scipy import stats

import regresslib as rl
from regresslib import explore
from regresslib.plots.residuals import layers, trend

from .claims import claim

ABALONE = rl.datasets.load("abalone")
ALL = ABALONE.frame[["shell", "height"]].to_numpy()
X, y = np.delete(ALL, 2051, axis=0), np.delete(ABALONE.y, 2051)
ROOT, LOG = np.c_[np.sqrt(X[:, 0]), X[:, 1]], np.c_[np.log(X[:, 0]), X[:, 1]]
PLAIN, ROOTED, LOGGED = rl.infer(ALL, ABALONE.y), rl.infer(ROOT, y), rl.infer(LOG, np.log(y))


def by_fifth(fitted, values, measure=np.mean):
    return np.array([measure(values[rows]) for rows in np.array_split(np.argsort(fitted), 5)])


def numbers(explorer, *position):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", explorer.frame(*position).text)]


def held_out_misses(X, target, weights):
    missed, fitted = np.zeros((2, len(target)))
    for new in np.array_split(np.random.default_rng(1).permutation(len(target)), 5):
        old = np.delete(np.arange(len(target)), new)
        fit = rl.infer(X[old], target[old], weights=weights[old])
        low, high = fit.interval(X[new], "new", weights=weights[new])
        missed[new], fitted[new] = (target[new] < low) | (target[new] > high), fit.predict(X[new])
    return by_fifth(fitted, missed)


@claim(
    "a 95% prediction interval misses only one row in twenty",
    "how often do the 95% prediction intervals miss",
    "hardly ever miss an animal that looks young, and miss those that look oldest nearly twice as",
    "Every group is now within two points of the promise",
    "Weights can mend prediction intervals too",
)
def test_logs_and_weights_even_out_the_misses_of_held_out_animals():
    plain = held_out_misses(X, y, y**0)
    assert plain[0] < 0.012 and 0.085 < plain[-1] < 0.1
    assert np.abs(held_out_misses(LOG, np.log(y), y**0) - 0.05).max() < 0.02
    assert np.ptp(held_out_misses(ROOT, y, ROOTED.fitted**-2)) < np.ptp(plain) / 2


@claim(
    "about 95% of those should lie between −2 and 2",
    "The 0.5 quantile is the median, and the 0.9 quantile has nine tenths below it",
    "Normal noise gives a straight line",
)
def test_healthy_residuals():
    x, noise = np.random.default_rng(12).normal(size=(2, 20_000))
    fit = rl.infer(x, x + noise)
    assert np.mean(np.abs(fit.studentized) < 2) == pytest.approx(0.95, abs=0.01)
    assert np.mean(fit.studentized < stats.norm.ppf(0.9)) == pytest.approx(0.9, abs=0.01)


@claim(
    "The model guesses too high at both ends, and too low in the middle",
    "animals that look older have larger residuals",
    "Where normal noise would give a residual of 3, ours are above 4",
    "where it would give −3, ours stop well short, but for one stray that we shall soon meet",
    "r.std() will do as every row's yardstick",
)
def test_the_faults_of_the_plain_fit():
    means = by_fifth(PLAIN.fitted, PLAIN.residuals)
    assert means[0] < 0 < means[2] and means[4] < 0
    assert np.all(np.diff(by_fifth(PLAIN.fitted, PLAIN.residuals, np.std)) > 0)
    assert np.quantile(PLAIN.studentized, stats.norm.cdf(3)) > 4
    assert np.quantile(PLAIN.studentized, stats.norm.cdf(-3)) > -2.5
    assert np.flatnonzero(PLAIN.residuals < -3 * PLAIN.sigma).tolist() == [2051]
    assert_allclose(np.delete(PLAIN.residuals / PLAIN.sigma / PLAIN.studentized, 2051), 1, 0.03)


@claim(
    "the residual is −7.6, and the slope does not move. At the far right the slope falls from 0.46 "
    "to 0.21, yet the residual is only −1.9",
    "Its leverage depends on $x$ alone, and at offset 0 it does no harm",
    "its leverage was about three quarters, so only a quarter of its miss of 8 showed",
)
def test_a_far_point_hides_its_residual(says):
    explorer = explore.move_a_point()
    middle, far, on_line = (numbers(explorer, *place) for place in [(0, 0), (12, 0), (12, 8)])
    says(middle[1], far[4], far[3], far[1])
    assert (far[0], far[1] / -8) == pytest.approx((3 / 4, 1 / 4), abs=0.025)
    assert middle[3] == middle[4] == on_line[3] and on_line[0] == far[0] and on_line[2] == 0


@claim(
    "Then the fitted value is a blend",
    "is $h_i d_i^2$: the lever, times the squared push",
    "The leverages are its diagonal, and they add up to $p + 1$",
    "Deleting the row and lowering it come to the same thing",
)
def test_the_formulas_match_refitting():
    A, b = X[:30], y[:30]
    fit = rl.infer(A, b)
    assert fit.leverage.sum() == pytest.approx(3)
    for i, h in enumerate(fit.leverage):
        others = rl.ols(np.delete(A, i, 0), np.delete(b, i)).predict(A)
        d = b[i] - others[i]
        assert fit.fitted[i] == pytest.approx(h * b[i] + (1 - h) * others[i])
        assert np.sum((fit.fitted - others) ** 2) == pytest.approx(h * d**2)
        assert_allclose(rl.ols(A, b - d * (np.arange(30) == i)).predict(A), others)


@claim(
    "The fan tilts scale–location, while $R^2$ barely moves",
    "The bend makes a U in the residual plot",
    "Skew curves the Q–Q plot, and the wild row crosses the dashed curve",
    "The fan twists the Q–Q plot",
    "The bend puts a U in scale–location",
)
def test_each_fault_shows_in_its_own_plot_and_some_leak():
    explorer = explore.broken_assumption()
    healthy, broken = (np.array([numbers(explorer, f, s) for f in range(4)]) for s in (0, 10))
    bend, fan, skew, wild = range(4)
    assert broken[:, 1:].argmax(axis=0).tolist() in (
        [bend, fan, skew, wild],
        [bend, fan, fan, wild],
    )
    assert abs(broken[fan, 0] - healthy[fan, 0]) < 0.015 and broken[wild, 4] > 0.5
    assert min(broken[[fan, skew], 3]) > 2.5 * healthy[:, 3].max()
    drawn = layers(rl.infer(*explorers._faulty("bend", 10)))
    for name in ["shape trend", "spread trend"]:
        curve = drawn[name][1]
        assert min(curve[0], curve[-1]) > curve[10:30].max() + 0.2


@claim(
    "a row with $D_i$ above 0.5 deserves a look",
    "The dashed curves of the influence plot mark that limit",
    "no row crosses the dashed curves",
    "row 2051 holds nearly half of the vote",
    "this single number nearly halves the coefficient of height",
)
def test_the_wild_row():
    assert np.flatnonzero(PLAIN.cooks > 0.5).tolist() == [2051] and LOGGED.cooks.max() < 0.5
    assert 0.4 < PLAIN.leverage[2051] < 0.5 < PLAIN.coef[1] / rl.ols(X, y).coef[1] < 0.6


@claim(
    "The arch has nearly gone",
    "changing a feature will not cure that",
    "Errors in age tend to be a *percentage* of the age",
    "A new scale for the target changes the shape of the mean",
    "Both green curves are now nearly level",
    "The Q–Q plot is straighter too, though some skew remains",
)
def test_each_mend_does_what_is_said():
    def sway(fit):
        return np.ptp(trend(fit.fitted, fit.studentized)[1])

    def fan(fit, residuals):
        spreads = by_fifth(fit.fitted, residuals, np.std)
        return spreads.max() / spreads.min()

    assert max(sway(ROOTED), sway(LOGGED)) < 0.45 * sway(rl.infer(X, y))
    assert sway(rl.infer(ROOT, np.log(y))) > 3 * sway(LOGGED)
    flexible = rl.infer(np.c_[X, X**2, X**3, np.sqrt(X), LOG[:, 0], X.prod(axis=1)], y)
    assert fan(flexible, flexible.residuals) > 2
    assert (
        fan(ROOTED, ROOTED.residuals / ROOTED.fitted) < 1.3 and fan(LOGGED, LOGGED.residuals) < 1.2
    )
    assert 0.3 < stats.skew(LOGGED.residuals) < 0.6 * stats.skew(PLAIN.residuals)


@claim("our own rows will do for the test")
def test_own_rows_are_missed_as_often_as_held_out_ones():
    fit = rl.infer(X, y)
    low, high = fit.interval(X, "new")
    own = by_fifth(fit.fitted, (y < low) | (y > high))
    assert_allclose(own, held_out_misses(X, y, y**0), atol=0.005)


@claim("In the middle, all that it can do is lower or raise the whole line")
def test_a_row_at_the_pivot_moves_every_fitted_value_alike():
    x = np.arange(21.0)
    assert_allclose(rl.ols(x, x - 8 * (x == 10)).predict(x) - x, -8 / 21)


@claim("Two other animals have a height of zero", "They barely move the fitted values")
def test_the_impossible_rows_that_steer_nothing():
    flat = X[:, 1] == 0
    assert flat.sum() == 2
    for A, target, fit in [(X, y, rl.infer(X, y)), (LOG, np.log(y), LOGGED)]:
        shifts = rl.ols(A[~flat], target[~flat]).predict(A) - fit.fitted
        assert np.sqrt(np.mean(shifts**2)) < 0.01 * fit.sigma and fit.cooks[flat].max() < 0.5


@claim("about nine in ten are animals older than their interval allows")
def test_the_mended_intervals_miss_on_one_side():
    low, high = np.exp(LOGGED.interval(LOG, "new"))
    assert np.sum(y > high) / np.sum((y > high) | (y < low)) == pytest.approx(0.9, abs=0.02)


@claim("`np.exp` of a fitted value falls a little short of the *mean* number of rings")
def test_the_log_fit_is_behind_only_because_it_falls_short_of_the_mean():
    back = np.exp(LOGGED.fitted)
    assert np.all(by_fifth(back, y - back) > 0) and back.mean() > 0.95 * y.mean()
    lifted = back * np.exp(LOGGED.residuals).mean()
    assert 1 - np.mean((y - lifted) ** 2) / y.var() == pytest.approx(ROOTED.r2, abs=0.001)


@claim("We predict that it has 2.6% more rings", "narrow for young animals and wide for old ones")
def test_the_steps_that_are_read_are_ones_that_animals_take(says):
    says(1.1 ** LOGGED.coef[0] - 1)
    assert np.log(1.1) < rl.infer(LOG[:, 1], LOG[:, 0]).sigma
    assert 1.2 * rl.infer(LOG[:, 0], LOG[:, 1]).sigma > 0.02
    low, high = np.exp(LOGGED.interval(LOG, "new"))
    assert np.all(np.diff(by_fifth(LOGGED.fitted, high - low)) > 0)


@claim(
    "Shuffle the rows, and all four stay exactly as they were",
    "so our standard errors are too small",
    "Every standard error grows by more than half",
)
def test_the_plots_miss_the_runs_that_make_the_standard_errors_too_small():
    order = np.random.default_rng(12).permutation(len(y))
    shuffled = rl.infer(LOG[order], np.log(y)[order])
    for name in ["fitted", "studentized", "leverage"]:
        assert_allclose(getattr(shuffled, name), getattr(LOGGED, name)[order], atol=1e-9)
    A = sm.add_constant(LOG)
    for run in [50, 100]:
        groups = np.arange(len(y)) // run
        assert np.all(exercises.clustered_se(A, LOGGED.residuals, groups)[1:] > 1.5 * LOGGED.se)
    stretches = [rl.infer(LOG[rows], np.log(y)[rows]) for rows in np.split(np.arange(len(y)), 12)]
    spread = np.std([fit.coef for fit in stretches], axis=0)
    assert np.all(spread > 1.3 * np.mean([fit.se for fit in stretches], axis=0))


@claim("It should be one try in twenty, and it is most of them. HC3 is no help")
def test_unrelated_random_walks_look_related():
    walks = np.random.default_rng(12).normal(size=(60, 2, 200)).cumsum(axis=2)
    assert np.mean([rl.infer(a, b, robust=True).p < 0.05 for a, b in walks]) > 0.6


@claim(
    "for both features they are about a third larger than the usual ones",
    "it gives a new row's interval only if you supply that row's weight",
    "The large animal gets an interval about twice as wide",
)
def test_robust_and_weighted_fits_of_abalone():
    robust, weighted = rl.infer(ROOT, y, robust=True), rl.infer(ROOT, y, weights=ROOTED.fitted**-2)
    assert_allclose(robust.se / ROOTED.se, 4 / 3, atol=0.03)
    rows = np.array([[0.05**0.5, 0.08], [0.5**0.5, 0.19]])
    for fit in [robust, weighted]:
        with pytest.raises(ValueError, match="weights="):
            fit.interval(rows, "new")
    low, high = weighted.interval(rows, "new", weights=ROOTED.predict(rows) ** -2)
    assert (high - low)[1] / (high - low)[0] == pytest.approx(2, abs=0.1)


@claim(
    "The usual intervals fall well short of their promise. HC3 nearly restores it, by widening "
    "them",
    "The right weights restore it with no widening",
    "If your weights are only a guess, use them together with HC3",
)
def test_hc3_mends_the_coverage_even_of_guessed_weights_and_right_weights_are_narrower():
    x = np.geomspace(1, 20, 60)
    samples = 2 * x + x * np.random.default_rng(1).normal(size=(5000, 60))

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
    assert weighted[1] < 0.7 * robust[1] and weighted[1] < 1.05 * judged()[1]


@claim("Does it predict rings better?", "It does not. The middle score")
def test_the_log_fit_has_the_higher_r2_but_predicts_held_out_rings_no_better():
    errors = []
    for fit, target, back in [(ROOTED, y, np.asarray), (LOGGED, np.log(y), np.exp)]:
        left_out = back(target - fit.residuals / (1 - fit.leverage))
        errors.append((fit.r2, np.mean((y - left_out) ** 2)))
    assert np.all(np.less(*errors))


def test_the_exercises_answers_match_refitting_and_statsmodels():
    A, b, groups = sm.add_constant(ABALONE.X[:40]), ABALONE.y[:40], np.arange(40) % 7
    theirs = sm.OLS(b, A).fit("qr", "cluster", {"groups": groups, "use_correction": False})
    assert_allclose(exercises.clustered_se(A, theirs.resid, groups), theirs.bse)
    refitted = [np.linalg.lstsq(np.delete(A, i, 0), np.delete(b, i))[1][0] for i in range(40)]
    assert_allclose(exercises.rss_without(theirs.resid, np.diag(A @ np.linalg.pinv(A))), refitted)


def test_a_slip_does_what_refitting_shows():
    x, y = ABALONE.X[:9, 1], ABALONE.y[:9]
    before, after = rl.infer(x, y), rl.infer(x, y + 7 * (np.arange(9) == 0))
    left_out = y[0] + 7 - rl.ols(x[1:], y[1:]).predict(x[:1])[0]
    found = exercises.after_a_slip(before.residuals[0], before.leverage[0], 7)
    assert_allclose(found, [after.residuals[0], left_out])


# Second answers to the exercises.


def log_interval(x, y, x0, c):
    u, fit = np.log(x), rl.infer(np.log(x), np.log(y))
    h0 = 1 / len(u) + (np.log(x0) - u.mean()) ** 2 / (len(u) * u.var())
    middle, factor = (
        np.exp(fit.intercept) * x0 ** fit.coef[0],
        np.exp(c * fit.sigma * (1 + h0) ** 0.5),
    )
    return middle / factor, middle * factor


def after_a_slip(r, h, slip):
    residual = r + slip - h * slip
    return residual, residual / (1 - h)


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
        "robust": rl.infer(x, y, robust=True).interval(new, "new", weights=np.ones(len(new))),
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
    "log-interval": log_interval,
    "typing-slip": after_a_slip,
    "clustered-se": clustered_se,
    "rss-without": rss_without,
    "choose-a-remedy": choose_a_remedy,
}
EQUIVALENT = {
    "clustered-se": {
        "groups == g → groups != g": "As Xᵀr = 0, the other rows' sum is minus the group's."
    }
}
