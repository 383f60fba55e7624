"""What lesson 11 promises and advises, tried on other samples than the lesson's."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from regresslib.lessons.uncertainty import explorers
from scipy import stats

import regresslib as rl
from regresslib import explore

from .claims import claim
from .course import cells

BIRDS = pd.read_csv(rl.datasets.example_file()).dropna(subset="body_mass_g")
FLIPPER, MASS = BIRDS["flipper_length_mm"].to_numpy(), BIRDS["body_mass_g"].to_numpy()
CAUGHT = np.random.default_rng(0).choice(342, 20, replace=False)
OURS = np.column_stack([np.ones(20), FLIPPER[CAUGHT]])
CEMENT = rl.datasets.load("cement")


def numbers(explorer, *position):
    text = explorer.frame(*position).text.replace(",0", "0")
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def fits_to_noise(X, samples=20_000):
    """Coefficients, RSS and standard errors, with a column for each sample of N(0, 1) noise."""
    noise = np.random.default_rng(11).normal(size=(len(X), samples))
    w, rss = np.linalg.lstsq(X, noise)[:2]
    diagonal = np.diag(np.linalg.inv(X.T @ X))
    return w, rss, np.sqrt(np.outer(diagonal, rss / (len(X) - X.shape[1])))


@claim(
    "95% of values lie within 1.96 standard deviations of the centre",
    "in 95% of samples, our slope lands within 1.96 standard errors of the truth",
)
def test_the_normal_bell(says):
    slopes = fits_to_noise(OURS)[0][1]
    says(np.mean(np.abs(slopes) < 1.96 * slopes.std()), stats.norm.ppf(0.975))


@claim(
    "Doubling the range halves the standard error, and so does halving the noise",
    "it takes about *four* times as many to halve it",
    "Widely spread $x$, little noise and many rows all steady the slope",
    "Little noise, many rows and widely spread features make a coefficient steady",
)
def test_what_steadies_a_slope():
    explorer = explore.wobbling_line()
    steps = [(1, 2, 1), (2, 2, 1), (2, 1, 1), (2, 1, 3)]
    errors = np.array([numbers(explorer, *step)[-1] for step in steps])
    assert_allclose(errors[1:] / errors[:-1], 0.5, atol=0.02)


@claim(
    "over many samples they average to the true slope",
    "Down the diagonal of this matrix lie the variances of the coefficients",
    "They run a little small",
    "So RSS averages $(n - p - 1)\\, \\sigma^2$",
    "They give it the variance $\\sigma^2 h_0$",
)
def test_the_formulas_match_many_samples():
    X = sm.add_constant(CEMENT.X)
    (w, rss, _), inverse = fits_to_noise(X), np.linalg.inv(X.T @ X)
    assert np.all(np.abs(w.mean(axis=1)) < 0.03 * w.std(axis=1))
    assert_allclose(w.var(axis=1), np.diag(inverse), rtol=0.04)
    assert rss.mean() == pytest.approx(13 - 5, rel=0.02)
    assert np.var(X[0] @ w) == pytest.approx(X[0] @ inverse @ X[0], rel=0.04)


@claim(
    "So close a match is luck: most teams would get something between 4 and 8",
    "each of them learns, from one sample, roughly how much the others would differ",
    "The promised 95% is an average over teams, so some get more and some less",
)
def test_twenty_real_birds_give_the_spread_of_slopes_and_predict_the_others():
    rng, found = np.random.default_rng(11), []
    for _ in range(300):
        caught, others = np.split(rng.permutation(len(MASS)), [20])
        fit = rl.infer(FLIPPER[caught], MASS[caught])
        low, high = fit.interval(FLIPPER[others], "new")
        found.append([*fit.coef, *fit.se, np.mean((low < MASS[others]) & (MASS[others] < high))])
    slopes, errors, covered = np.transpose(found)
    assert errors.mean() == pytest.approx(slopes.std(), rel=0.1)
    assert np.mean((errors > 4) & (errors < 8)) > 0.75
    assert np.mean(np.abs(errors - slopes.std()) < 0.15) < 0.15
    assert covered.mean() == pytest.approx(0.95, abs=0.01)
    assert covered.min() < 0.9 and covered.max() > 0.98


@claim(
    "For $c$ that is 97.5%: the middle, plus the left tail",
    "large misses are more common than the normal bell says",
    "a useless feature will still be significant in one sample out of twenty",
    'So "95%" is a promise about the thrower',
    'What does "95%" promise?',
    "say what a 95% interval promises",
    "A hundred teams each work out a 95% interval",
)
def test_t_keeps_the_promise_where_the_normal_bell_would_not(says):
    w, _, se = fits_to_noise(OURS)
    t = w[1] / se[1]
    says(0.95 + 0.05 / 2)
    assert np.mean(np.abs(t) < stats.t.ppf(0.975, 18)) == pytest.approx(0.95, abs=0.004)
    assert np.mean(np.abs(t) < 1.96) < 0.94


@claim(
    "its p-value is below 0.05. That happens exactly when its 95% interval leaves out zero",
    "it is above 0.05",
    "Not one ingredient has a p-value below 0.05",
)
def test_significant_means_that_the_interval_leaves_out_zero(says):
    fit = rl.infer(FLIPPER[CAUGHT], MASS[CAUGHT])
    touching = rl.infer(FLIPPER[CAUGHT], MASS[CAUGHT] - fit.low[0] * FLIPPER[CAUGHT])
    says(touching.p[0], fit.level)
    assert rl.infer(BIRDS["bill_length_mm"].iloc[CAUGHT[:10]], MASS[CAUGHT[:10]]).p[0] > 0.05
    assert rl.infer(CEMENT.X, CEMENT.y).p.min() > 0.05


@claim(
    "About five miss at every $n$",
    "Still about five. More rows make the intervals **shorter**",
    "To miss less often you must raise the level, and pay with longer intervals",
)
def test_more_rows_shorten_the_intervals_and_leave_the_misses():
    hundred = explore.hundred_intervals()
    misses, *_, reach = np.transpose([numbers(hundred, i, 3) for i in range(7)])
    assert misses.min() >= 3 and misses.max() <= 7 and np.all(np.diff(reach) < 0)
    misses, *_, reach = np.transpose([numbers(hundred, 1, i) for i in range(5)])
    assert np.all(np.diff(misses) < 0) and np.all(np.diff(reach) > 0)
    for n, (w, se) in explorers._slopes(seed=11, samples=2000).items():
        missed = np.abs(w - explorers.SLOPE) > stats.t.ppf(0.975, n - 2) * se
        assert missed.mean() == pytest.approx(0.05, abs=0.016)


@claim(
    "Only the band for the mean closes in. The other settles near ± 800 g",
    "The mean is known best in the middle",
    "More rows close the interval for a mean, but not the prediction interval for a new row",
)
def test_the_two_bands():
    bands = explore.two_bands()
    for sample in range(4):
        (_, few, _, _, far), (_, mean, new, _, _) = (numbers(bands, i, 3, sample) for i in (0, 6))
        assert few < far and mean < few / 4 and new == pytest.approx(800, rel=0.08)


@claim(
    "Longer bills do go with heavier birds, beyond any doubt",
    "holds zero, but it also holds the colony's slope, and slopes twice as steep",
)
def test_ten_birds_cannot_tell():
    bill = BIRDS["bill_length_mm"].to_numpy()
    colony, ten = rl.infer(bill, MASS), rl.infer(bill[CAUGHT[:10]], MASS[CAUGHT[:10]])
    assert colony.t[0] > 10 and ten.low[0] < 0 < 2 * colony.coef[0] < ten.high[0]


@claim("About half of all teams with ten birds would fail to find this slope significant")
def test_ten_birds_often_cannot_tell():
    rng, bill = np.random.default_rng(11), BIRDS["bill_length_mm"].to_numpy()
    teams = [rng.choice(342, 10, replace=False) for _ in range(400)]
    failed = [rl.infer(bill[rows], MASS[rows]).p[0] > 0.05 for rows in teams]
    assert np.mean(failed) == pytest.approx(0.5, abs=0.1)


@claim("So long as no few rows dominate it, such a sum is nearly normal")
@pytest.mark.parametrize(("last", "coverage"), [(1, 0.8), (100, 0.74)])
def test_one_far_row_gives_the_slope_the_shape_of_its_own_noise(last, coverage):
    X = sm.add_constant(np.append(np.linspace(0, 1, 199), last))
    w, rss = np.linalg.lstsq(X, np.random.default_rng(11).uniform(-1, 1, (200, 5000)))[:2]
    reach = stats.t.ppf(0.9, 198) * np.sqrt(rss / 198 * np.linalg.inv(X.T @ X)[1, 1])
    assert np.mean(np.abs(w[1]) < reach) == pytest.approx(coverage, abs=0.02)


@claim("Least squares wins, and it always does", "The extras can only add to the variance")
def test_no_unbiased_weighted_sum_is_steadier():
    pull = np.linalg.pinv(OURS)
    extras = np.random.default_rng(11).normal(0, 1e-4, (500, 20)) @ (np.eye(20) - OURS @ pull)
    rivals = pull[1] + extras
    assert_allclose(rivals @ OURS, [[0, 1]] * 500, atol=1e-9)
    assert_allclose(np.sum(rivals**2, axis=1), pull[1] @ pull[1] + np.sum(extras**2, axis=1))


@claim(
    "what that does to 80% intervals",
    "The slope's interval is close to its promise, and the prediction interval falls short",
    "More rows would not help it",
)
@pytest.mark.parametrize("n", [200, 2000])
def test_with_many_rows_only_the_prediction_interval_needs_normal_noise(n):
    rng, x, covered = np.random.default_rng(11), np.linspace(0, 1, n), []
    for _ in range(200):
        sample, new = rng.uniform(-1, 1, (2, n))
        fit = rl.infer(x, sample, level=0.8)
        low, high = fit.interval(x, "new")
        covered.append([fit.low[0] < 0 < fit.high[0], np.mean((low < new) & (new < high))])
    slope, row = np.mean(covered, axis=0)
    assert slope == pytest.approx(0.8, abs=0.06)
    assert row == pytest.approx(stats.norm.ppf(0.9) / np.sqrt(3), abs=0.015)


@claim(
    "$F$ averages a little over 1",
    "The four percentages add up to nearly the same total in every batch",
    "Only the share $1 - R_j^2$ of its $S_{xx}$ is of any use",
    "makes a standard error about 17 times what it would be for unrelated features",
    "Any one can be spared, but not all of them",
    "the interval is ten times as wide",
)
def test_cement():
    X, y = CEMENT.X, CEMENT.y
    fit = rl.infer(X, y)
    assert 1 < stats.f.mean(4, 8) < 1.4 and np.ptp(X.sum(axis=1)) <= 4
    inflation = fit.se / (fit.sigma / np.sqrt(13 * X.var(axis=0)))
    others = [np.delete(X, j, axis=1) for j in range(4)]
    assert_allclose(inflation**-2, [1 - rl.infer(A, X[:, j]).r2 for j, A in enumerate(others)])
    assert round(inflation.max()) == 17 and min(rl.infer(A, y).r2 for A in others) > 0.97
    low, high = fit.interval(X.mean(axis=0) - [[0, 0, 0, 0], [0, 5, 0, 5]])
    assert 10 <= (high - low)[1] / (high - low)[0] < 11


@claim(
    "Its whole interval, 0.5 to 1.3, lies between",
    "A's interval runs from −3.6 to 3.8",
    "its interval reaches 2.7",
    "its interval allows a loss of 2.4 kg",
    "at the 95% level",
)
def test_the_trials_intervals(says):
    low, high = stats.t.interval(0.95, 395, [0.1, 1.5, 0.9, -0.8], [1.9, 0.6, 0.2, 0.8])
    says(low[2], high[2])
    assert np.round([low[0], high[0], high[1], low[3]], 1).tolist() == [-3.6, 3.8, 2.7, -2.4]


def test_the_exercises_answers_agree_with_the_matrix_formulas():
    X, fit = np.column_stack([np.ones(len(MASS)), FLIPPER]), rl.infer(FLIPPER, MASS)
    assert_allclose(rl.exercise("standard-errors").answer(X, MASS), [fit.intercept_se, *fit.se])

    summary = len(MASS), FLIPPER.mean(), len(MASS) * FLIPPER.var(), fit.sigma
    variance = rl.exercise("variance-of-fit").answer(230, *summary)
    assert_allclose(variance, fit.sigma**2 * (np.linalg.solve(X.T @ X, [1, 230]) @ [1, 230]))


def test_the_trial_that_is_shown_has_one_negligible_treatment():
    (cell,) = (c for c in cells("uncertainty") if '"treatment": list(' in c)
    scope = {"np": np, "rl": rl, "stats": stats}
    exec(cell, scope)
    low, high = stats.t.interval(0.95, 395, scope["coef"], scope["se"])
    (only,) = np.flatnonzero((low > -2) & (high < 2))
    assert rl.exercise("too-small-to-matter").check("ABCD"[only]).passed


# Second answers to the exercises.


def standard_errors(X, y):
    pull = np.linalg.pinv(X)
    sigma = np.linalg.norm(y - X @ pull @ y) / np.sqrt(len(y) - len(pull))
    return sigma * np.linalg.norm(pull, axis=1)


def slope_gap(x1, y1, x2, y2):
    (first, one), (second, two) = (
        (rl.ols(x, y).coef[0], standard_errors(np.c_[x, x**0], y)[0])
        for x, y in [(x1, y1), (x2, y2)]
    )
    return first - second, np.hypot(one, two)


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
    "slope-gap": slope_gap,
    "variance-of-fit": variance_of_fit,
    "too-small-to-matter": too_small_to_matter,
}
