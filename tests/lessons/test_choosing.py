"""What lesson 07 advises holds on other seeds than its own."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import regresslib as rl
from regresslib.judging.cross_validation import splits

from .course import judge_cell

PROSTATE = rl.datasets.load("prostate")
LAMS = np.logspace(-2, 3, 51)


def mse(fit, X, y):
    return np.mean((y - fit.predict(X)) ** 2)


def se(values):
    return np.std(values, ddof=1) / np.sqrt(len(values))


def test_the_lowest_point_predicts_better_than_the_one_standard_error_choice():
    X, y, errors = PROSTATE.X, PROSTATE.y, []
    for seed in range(3):
        for kept, held in splits(len(y), 10, seed):
            search = rl.ridge_cv(X[kept], y[kept], LAMS, folds=10, standardize=True)
            lams = [search.best, search.one_se]
            fits = [rl.ridge(X[kept], y[kept], lam, standardize=True) for lam in lams]
            errors.append([mse(fit, X[held], y[held]) for fit in fits])
    lowest, rule = np.mean(errors, axis=0)
    assert rule > 1.05 * lowest


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_pairing_finds_a_gap_that_lies_inside_the_error_bars(seed):
    data = rl.datasets.load("abalone")
    infant = np.column_stack([data.X[:, 0] == 0, data.X[:, 1:]])
    folds, y = list(splits(len(infant), 10, seed)), data.y
    a, b = (
        np.array([mse(rl.ols(X[kept], y[kept]), X[held], y[held]) for kept, held in folds])
        for X in [data.X, infant]
    )
    assert 4 * se(a - b) < np.mean(a - b) < min(se(a), se(b))


def test_two_paired_standard_errors_seldom_part_equally_good_methods():
    rng, parted = np.random.default_rng(1), []
    folds = list(splits(100, 10, 0))
    for _ in range(300):
        X = rng.normal(size=(100, 2))
        y = X.sum(axis=1) + rng.normal(size=100)  # either feature alone is as good as the other
        gaps = []
        for kept, held in folds:
            slopes = y[kept] @ X[kept] / np.sum(X[kept] ** 2, axis=0)
            gaps.append(np.mean((y[held, None] - X[held] * slopes) ** 2, axis=0) @ [1, -1])
        parted.append(abs(np.mean(gaps)) > 2 * se(gaps))
    assert np.mean(parted) < 0.12


def test_choosing_features_before_splitting_flatters_and_inside_the_folds_does_not():
    rng, runs = np.random.default_rng(1), []

    def error(X, y, choose, kept, held):
        best = np.argsort(np.abs((y[choose] - y[choose].mean()) @ X[choose]) / X[choose].std(0))
        columns = X[:, best[-10:]]
        return mse(rl.ols(columns[kept], y[kept]), columns[held], y[held])

    old, new, folds = np.arange(50), np.arange(50, 100), list(splits(50, 5, 0))
    for _ in range(25):
        X, y = rng.normal(size=(100, 1000)), rng.normal(size=100)
        leaky = np.mean([error(X, y, old, kept, held) for kept, held in folds])
        honest = np.mean([error(X, y, kept, kept, held) for kept, held in folds])
        runs.append([leaky, honest, error(X, y, old, old, new)])
    leaky, honest, fresh = np.mean(runs, axis=0)
    assert leaky < 0.7 and fresh > 1
    assert honest == pytest.approx(fresh, rel=0.15)


def test_standardising_before_splitting_hardly_matters_on_prostate():
    X, y = PROSTATE.X, PROSTATE.y
    leaky = rl.ridge_cv((X - X.mean(axis=0)) / X.std(axis=0), y, [10], folds=10).mse[0]
    honest = rl.ridge_cv(X, y, [10], folds=10, standardize=True).mse[0]
    assert (leaky, honest) == pytest.approx((0.570, 0.571), abs=5e-4)


def test_the_error_that_chose_lambda_flatters_on_average():
    rng, runs = np.random.default_rng(1), []
    for _ in range(200):
        X, y = rng.normal(size=(10, 10)), rng.normal(size=10)
        search = rl.ridge_cv(X, y)
        fit = rl.ridge(X, y, search.best)
        runs.append([search.mse.min(), 1 + fit.intercept**2 + fit.coef @ fit.coef])
    chosen, expected = np.mean(runs, axis=0)
    assert chosen < 1.1 and expected > 1.35


@pytest.mark.parametrize(("size", "rule_wins"), [(0, True), (0.3, False)])
def test_the_one_standard_error_rule_predicts_better_only_on_a_weak_signal(size, rule_wins):
    rng, runs = np.random.default_rng(1), []
    for _ in range(100):
        X = rng.normal(size=(50, 10))
        y = size * X.sum(axis=1) + rng.normal(size=50)
        search = rl.ridge_cv(X, y)
        fits = [rl.ridge(X, y, lam) for lam in [search.best, search.one_se]]
        runs.append([fit.intercept**2 + np.sum((fit.coef - size) ** 2) for fit in fits])
    lowest, rule = np.mean(runs, axis=0)
    assert (rule < lowest) == rule_wins


# Second answers to the exercises.


def loo_shortcut(residuals, leverage):
    return np.average(residuals**2 * (1 - leverage) ** -2.0)


def one_se_rule(lams, mse, se):
    lowest, error = min(zip(mse, se, strict=True), key=lambda pair: pair[0])
    return max(lam for lam, value in zip(lams, mse, strict=True) if value - lowest < error)


def scale_held_out(train, held):
    centre = train.sum(axis=0) / len(train)
    return (held - centre) * np.sqrt(len(train)) / np.linalg.norm(train - centre, axis=0)


def honest_error():
    train, test = map(rl.datasets.load("prostate").subset, ["train", "test"])
    Z = scale_held_out(train.X, train.X)
    fit = RidgeCV([1, 3, 10, 30, 100]).fit(Z, train.y)
    return np.mean((test.y - fit.predict(scale_held_out(train.X, test.X))) ** 2)


def group_folds(X, y, groups, K):
    split = PredefinedSplit([sorted(set(groups)).index(label) % K for label in groups])
    return np.mean((y - cross_val_predict(LinearRegression(), X, y, cv=split)) ** 2)


def paired_error(se_a, se_b, rho):
    """From four folds that have these standard errors and this correlation."""
    u, v = np.sqrt(3) * np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    a, b = se_a * u, se_b * (rho * u + np.sqrt(1 - rho**2) * v)
    return np.std(a - b, ddof=1) / 2


def which_folds():
    """Draw further samples from the same patients, and see which promise is kept."""
    cell, rng = judge_cell("choosing"), np.random.default_rng(1)
    who = np.repeat(np.arange(30), 100)
    X = cell["typical"][who] + rng.normal(0, 0.1, (3000, 40))
    y = cell["level"][who] + rng.normal(0, 0.5, 3000)
    error = {
        lam: np.mean((y - Ridge(lam).fit(cell["blood"], cell["marker"]).predict(X)) ** 2)
        for lam in [1, 1000]
    }
    options = {"A": (1000, 3.6), "B": (1, 0.4), "C": (1, 11), "D": (1000, 2.7)}
    best = min(error, key=error.get)
    (right,) = (k for k, (lam, e) in options.items() if lam == best and 0.7 < e / error[lam] < 1.4)
    return right


SECOND = {
    work.__name__.replace("_", "-"): work
    for work in [
        loo_shortcut, one_se_rule, scale_held_out, honest_error, group_folds, paired_error,
        which_folds,
    ]
}  # fmt: skip
