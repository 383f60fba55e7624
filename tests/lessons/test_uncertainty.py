"""What lesson 11 promises and advises, tried on other samples than the lesson's."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from regresslib.lessons.uncertainty import explorers as intervals
from scipy import stats

import regresslib as rl
from regresslib import explore

from .course import cells

BIRDS = pd.read_csv(rl.datasets.example_file()).dropna(subset="body_mass_g")
FLIPPER, MASS = BIRDS["flipper_length_mm"].to_numpy(), BIRDS["body_mass_g"].to_numpy()


def slope_of(x, y):
    """The slope of least squares, along the last axis."""
    centred = x - x.mean(axis=-1, keepdims=True)
    return np.sum(centred * y, axis=-1) / np.sum(centred**2, axis=-1)


def test_the_explorers_intervals_cover_at_every_n_and_halve_with_four_times_the_rows():
    found = intervals.slopes(seed=11, samples=3000)
    for n, (w, se) in found.items():
        assert np.mean(se**2) == pytest.approx(w.var(), rel=0.1)  # so n − 2 is the right divisor
        for level in [0.5, 0.95]:
            covered = np.abs(w - intervals.SLOPE) < stats.t.ppf((1 + level) / 2, n - 2) * se
            assert abs(covered.mean() - level) < 3.5 * np.sqrt(level * (1 - level) / 3000)
    assert found[160][1].mean() / found[40][1].mean() == pytest.approx(0.5, abs=0.02)


def test_the_explorers_show_what_their_folds_say():
    hundred, bands = explore.hundred_intervals(), explore.two_bands()
    misses = [int(hundred.frame(i, 3).text.split()[1]) for i in range(len(intervals.SIZES))]
    assert (min(misses), max(misses)) == (2, 7)
    mean, new = map(int, re.findall(r"± (\d+)", bands.frame(7, 3).text))
    assert mean == pytest.approx(1.96 * 400 / np.sqrt(640), rel=0.05)
    assert new == pytest.approx(1.96 * 400, rel=0.05)


def test_twenty_real_birds_give_the_spread_of_slopes_and_predict_the_others():
    rng, found = np.random.default_rng(11), []
    for _ in range(300):
        caught, others = np.split(rng.permutation(len(MASS)), [20])
        fit = rl.infer(FLIPPER[caught], MASS[caught])
        low, high = fit.interval(FLIPPER[others], "new")
        found.append([*fit.coef, *fit.se, np.mean((low < MASS[others]) & (MASS[others] < high))])
    slopes, errors, covered = np.transpose(found)
    assert errors.mean() == pytest.approx(slopes.std(), rel=0.1)
    assert covered.mean() == pytest.approx(0.95, abs=0.01)


def test_with_many_rows_only_the_prediction_interval_needs_normal_noise():
    rng, x, covered = np.random.default_rng(11), np.linspace(0, 1, 200), []
    for _ in range(300):
        sample, new = rng.uniform(-1, 1, (2, 200))
        fit = rl.infer(x, sample, level=0.8)
        low, high = fit.interval(x, "new")
        covered.append([fit.low[0] < 0 < fit.high[0], np.mean((low < new) & (new < high))])
    slope, row = np.mean(covered, axis=0)
    assert slope == pytest.approx(0.8, abs=0.05)
    assert row == pytest.approx(stats.norm.ppf(0.9) / np.sqrt(3), abs=0.015)  # 74%, and not 80%


@pytest.mark.parametrize(
    ("n", "shrink", "least", "most"),
    [(10, 0, 0.85, 0.94), (20, 0, 0.88, 0.94), (100, 0, 0.91, 0.97), (100, 50, 0, 0.05)],
)
def test_percentile_intervals_need_enough_rows_and_no_penalty(n, shrink, least, most):
    rng, covered = np.random.default_rng(11), []
    for _ in range(700):
        x, noise = rng.normal(size=(2, n))
        rows = rng.integers(n, size=(300, n))
        # With one feature and a positive slope, the lasso takes λ / 2Sxx off least squares.
        slopes = slope_of(x[rows], (2 * x + noise)[rows]) - shrink / (n * x[rows].var(axis=1))
        low, high = np.percentile(slopes, [2.5, 97.5])
        covered.append(low < 2 < high)
    assert least <= np.mean(covered) <= most


def test_chosen_features_fool_f_on_their_own_rows_and_not_on_others():
    rng, fooled = np.random.default_rng(11), []
    for _ in range(100):
        X, y = rng.normal(size=(2, 100, 50)), rng.normal(size=(2, 100))
        keep = rl.infer(X[0], y[0]).p < 0.25
        fooled.append([rl.infer(A[:, keep], b).f_p < 0.05 for A, b in zip(X, y, strict=True)])
    same, fresh = np.mean(fooled, axis=0)
    assert same > 0.85 and fresh < 0.11


def test_a_deeper_bill_goes_with_a_heavier_bird_in_every_species():
    assert rl.infer(BIRDS["bill_depth_mm"], MASS).high[0] < 0
    for _, group in BIRDS.groupby("species"):
        assert rl.infer(group["bill_depth_mm"], group["body_mass_g"]).low[0] > 0


def test_the_exercises_answers_agree_with_the_matrix_formulas():
    X, fit = np.column_stack([np.ones(len(MASS)), FLIPPER]), rl.infer(FLIPPER, MASS)
    assert_allclose(rl.exercise("standard-errors").answer(X, MASS), [fit.intercept_se, *fit.se])

    summary = len(MASS), FLIPPER.mean(), len(MASS) * FLIPPER.var(), fit.sigma
    variance = rl.exercise("variance-of-fit").answer(230, *summary)
    assert_allclose(variance, fit.sigma**2 * (np.linalg.solve(X.T @ X, [1, 230]) @ [1, 230]))

    picks = np.random.default_rng(11).integers(len(MASS), size=(2000, len(MASS)))
    refits = rl.exercise("residual-bootstrap").answer(X, MASS, picks)
    assert_allclose(refits.std(axis=0), [fit.intercept_se, *fit.se], rtol=0.05)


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
