"""What lesson 07 says is so, and what it advises holds on other samples than its own."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import (
    KFold,
    PredefinedSplit,
    TimeSeriesSplit,
    cross_val_predict,
)

import regresslib as rl
from regresslib import explore
from regresslib.judging.cross_validation import splits

from .claims import claim
from .course import cells, judge_cell, run

DIABETES = rl.datasets.load("diabetes")
LAMS = np.geomspace(0.1, 1000, 13)
FIFTHS = {n: list(splits(n, 5, 0)) for n in (40, 50)}


def se(values):
    return np.std(values, ddof=1, axis=0) / np.sqrt(len(values))


def ols_error(X, y, kept, held):
    A = np.column_stack([np.ones(len(y)), X])
    return np.mean((y[held] - A[held] @ np.linalg.lstsq(A[kept], y[kept])[0]) ** 2)


def ridge_errors(X, y, kept, held):
    Z, centred = (X - X[kept].mean(axis=0)) / X[kept].std(axis=0), y - y[kept].mean()
    U, d, Vt = np.linalg.svd(Z[kept], full_matrices=False)
    W = Vt.T @ ((d * (centred[kept] @ U))[:, None] / (d[:, None] ** 2 + LAMS))
    return np.mean((centred[held, None] - Z[held] @ W) ** 2, axis=0)


@pytest.fixture(scope="module")
def lesson():
    """The variables of the thread, as far as the leak."""
    scope = {}
    for source in cells("choosing"):
        if "SelectKBest" in source:
            return scope
        run(source, scope)


@pytest.fixture(scope="module")
def clinics():
    """For other clinics: the error by fold and λ, in the drawer by λ, and nested by fold."""
    rng, X, y, found = np.random.default_rng(1), DIABETES.X, DIABETES.y, []
    for _ in range(100):
        rows, drawer = np.split(rng.permutation(442), [50])
        errors, nested = [], []
        for kept, held in FIFTHS[50]:
            errors.append(ridge_errors(X, y, rows[kept], rows[held]))
            inner = sum(ridge_errors(X, y, rows[kept][a], rows[kept][b]) for a, b in FIFTHS[40])
            nested.append(errors[-1][inner.argmin()])
        found.append((np.array(errors), ridge_errors(X, y, rows, drawer), nested))
    return found


@claim("because it always prefers the weakest penalty")
def test_training_error_rises_with_lambda(lesson):
    rows = np.arange(50)
    assert (np.diff(ridge_errors(lesson["X"], lesson["y"], rows, rows)) > 0).all()


@claim(
    "from the smallest on our grid to nearly 50. Ten patients are too few to judge by",
    "so we need only land near it",
)
def test_averaging_the_folds_chooses_better_than_one_of_them(lesson, clinics):
    chosen = LAMS[lesson["errors"].argmin(axis=1)]
    assert chosen.min() == LAMS[0] and 45 < chosen.max() < 50
    one = np.mean([real[errors.argmin(axis=1)] / real.min() for errors, real, _ in clinics])
    five = np.mean([real[errors.mean(0).argmin()] / real.min() for errors, real, _ in clinics])
    assert five < 1.06 and one - 1 > 1.5 * (five - 1)


@claim(
    "chose $\\lambda = 21.5$",
    "by its choice of 21.5",
    "one step to the left, at 10, but the clinic loses very little: under two parts in a hundred",
)
def test_the_explorer_shows_the_lessons_curve_and_the_drawers(lesson, says):
    explorer = explore.folds_against_the_drawer()
    texts = [explorer.frame(i).text for i in range(13)]
    cv, real = np.array([re.findall(r"\d+", text) for text in texts], dtype=float).T
    says(LAMS[cv.argmin()])
    assert cv == pytest.approx(lesson["cv"], abs=0.51)
    assert real.argmin() == cv.argmin() - 1 == 6 and real[7] < 1.02 * real[6]


@claim(
    "These are our own numbers",
    "It lands in the same broad foot of the U",
    "luck could easily move our CV up or down by nearly a fifth",
    "needs five measurements from each patient in place of nine",
    "All three methods do worst on fold 1",
    "Ridge clearly beats the mean. Its lead over least squares is not clear",
    "Give it `search`, and you have nested cross-validation in one line",
)
def test_the_findings_on_our_clinic(lesson):
    X, y, cv, nested = (lesson[name] for name in ["X", "y", "cv", "nested"])
    assert -lesson["search"].cv_results_["mean_test_score"] == pytest.approx(cv)
    assert 4 < lesson["quick"][-1].alpha_ < 25
    assert 0.17 < se(lesson["errors"])[cv.argmin()] / cv.min() < 0.2
    choice = lesson["choice"]
    lowest, rule = (rl.lasso(X, y, lam, standardize=True) for lam in [choice.best, choice.one_se])
    assert (np.count_nonzero(rule.coef), np.count_nonzero(lowest.coef)) == (5, 9)
    assert not np.argmax([nested, *lesson["rivals"].values()], axis=1).any()
    mean, least = (np.mean(e - nested) / se(e - nested) for e in lesson["rivals"].values())
    assert mean > 3 > least > 0
    first = list(lesson["five"].split(X))[:1]
    assert lesson["fold_errors"](lesson["search"], X, y, first) == pytest.approx(nested[:1])


@claim("the bandwidth that looked about right by eye in lesson 02. It has a loser on each side")
def test_the_same_search_chooses_k(lesson):
    assert lesson["k_search"].best_params_ == {"k": 0.01}
    assert min(lesson["ks"]) < 0.01 < max(lesson["ks"])


@claim("When you only want good predictions, take the lowest point")
def test_the_lowest_point_predicts_better_than_the_one_standard_error_choice(clinics):
    losses = []
    for errors, real, _ in clinics:
        cv = errors.mean(axis=0)
        rule = np.flatnonzero(cv <= cv.min() + se(errors)[cv.argmin()]).max()
        losses.append(real[rule] / real[cv.argmin()])
    assert np.mean(losses) > 1.05


@claim(
    "so its score is flattered",
    "is the most hopeful of the three",
    "to choose, the flattery is modest",
)
def test_the_winning_score_is_flattered_a_little(lesson, clinics):
    assert lesson["cv"].min() < min(np.mean(lesson["nested"]), lesson["in_drawer"])
    ratios = [np.mean(nested) / errors.mean(axis=0).min() for errors, _, nested in clinics]
    assert 1.02 < np.mean(ratios) < 1.1 and np.mean(np.array(ratios) > 1) > 0.8


@claim("it will seldom land this near the drawer")
def test_the_nested_score_is_usually_farther_from_the_drawer(lesson, clinics):
    ours = abs(np.mean(lesson["nested"]) - lesson["in_drawer"])
    gaps = [
        abs(np.mean(nested) - real[errors.mean(axis=0).argmin()])
        for errors, real, nested in clinics
    ]
    assert np.mean(np.array(gaps) <= ours) < 0.15


@claim(
    "With a bar of two, equally good methods would be parted about one time in ten. With three, "
    "it is at most about one time in twenty",
    "a gap is clear if it is over three paired standard errors",
)
def test_how_often_the_rule_parts_equally_good_methods():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(50, 4000, 2))  # either feature alone is as good as the other
    y, gaps = (X.sum(axis=2) + rng.normal(size=(50, 4000)))[..., None], []
    for kept, held in FIFTHS[50]:
        slopes = np.sum(y[kept] * X[kept], axis=0) / np.sum(X[kept] ** 2, axis=0)
        gaps.append(np.mean((y[held] - X[held] * slopes) ** 2, axis=0) @ [1, -1])
    sizes = np.abs(np.mean(gaps, axis=0)) / se(gaps)
    assert 0.08 < np.mean(sizes > 2) < 0.14 and np.mean(sizes > 3) < 0.055


@claim("The gap is smaller than either method's own standard error, and yet it is clear")
def test_pairing_finds_a_gap_that_lies_inside_the_error_bars():
    data = rl.datasets.load("abalone")
    infant = np.column_stack([data.X[:, 0] == 0, data.X[:, 1:]])
    folds = list(KFold(5, shuffle=True, random_state=0).split(infant))
    a, b = (np.array([ols_error(X, data.y, *fold) for fold in folds]) for X in [data.X, infant])
    assert 3 * se(a - b) < np.mean(a - b) < min(se(a), se(b))


@claim("We seem to have predicted noise", "Now cross-validation tells the truth")
def test_choosing_features_before_splitting_flatters_and_inside_the_folds_does_not():
    rng, runs = np.random.default_rng(1), []

    def error(X, y, choose, kept, held):
        best = np.argsort(np.abs((y[choose] - y[choose].mean()) @ X[choose]) / X[choose].std(0))
        return ols_error(X[:, best[-10:]], y, kept, held)

    old, new = np.arange(50), np.arange(50, 100)
    for _ in range(25):
        X, y = rng.normal(size=(100, 1000)), rng.normal(size=100)
        leaky = np.mean([error(X, y, old, kept, held) for kept, held in FIFTHS[50]])
        honest = np.mean([error(X, y, kept, kept, held) for kept, held in FIFTHS[50]])
        runs.append([leaky, honest, error(X, y, old, old, new)])
    leaky, honest, fresh = np.mean(runs, axis=0)
    assert leaky < 0.7 and fresh > 1
    assert honest == pytest.approx(fresh, rel=0.15)


@claim("Shuffled rows promise far too little error. Hiding whole patients removes that false hope")
def test_whole_patients_must_be_hidden():
    rng, runs, patient = np.random.default_rng(1), [], np.repeat(np.arange(50), 4)
    whole = [(np.isin(patient, kept), np.isin(patient, held)) for kept, held in FIFTHS[50]]
    shuffled = list(splits(200, 5, 0))
    for _ in range(40):
        rows, drawer = np.split(rng.permutation(442), [50])
        X, y = DIABETES.X[rows[patient]], DIABETES.y[rows[patient]]
        X = X + rng.normal(0, 0.02 * X.std(axis=0), X.shape)
        cvs = [np.mean([ols_error(X, y, *fold) for fold in way]) for way in (shuffled, whole)]
        X, y = np.vstack([X, DIABETES.X[drawer]]), np.append(y, DIABETES.y[drawer])
        runs.append([*cvs, ols_error(X, y, slice(200), slice(200, None))])
    by_row, by_patient, real = np.mean(runs, axis=0)
    assert by_row < 0.75 * real and 0.95 * real < by_patient < 1.2 * real


@claim("a fraction of the error that the future brings, and forward folds come much nearer")
def test_the_future_must_be_hidden():
    rng, runs = np.random.default_rng(1), []
    forward = list(TimeSeriesSplit(5).split(range(120)))
    ways = [list(splits(120, 5, 0)), forward, [(slice(120), slice(120, 140))]]
    for walks in rng.normal(size=(200, 140, 6)).cumsum(axis=1):
        X, y = walks[:, :5], walks[:, 5]
        runs.append([np.mean([ols_error(X, y, *fold) for fold in way]) for way in ways])
    shuffled, ahead, real = np.mean(runs, axis=0)
    assert shuffled < real / 3 and ahead == pytest.approx(real, rel=0.25)


@claim("The lowest error is at $k = 1.5$, and the rule takes $k = 2.5$", "but a shallower dip")
def test_the_two_bandwidths_for_the_crash(says):
    data = rl.datasets.load("mcycle")
    search = rl.lwlr_cv(data.X, data.y, [1, 1.2, 1.5, 2, 2.5, 3, 4], folds="loo")
    says(search.best, search.one_se)
    narrow, wide = (rl.lwlr(data.X, data.y, np.arange(15, 28), k).min() for k in [1.5, 2.5])
    assert wide > narrow + 10


@claim("On the patients it hardly matters. On the tiny tables, the leak hides real failures")
def test_standardising_before_splitting(lesson):
    five = lesson["five"]

    def both_ways(X, y):
        ways = [(X / X.std(axis=0), False), (X, True)]
        return [
            rl.ridge_cv(A, y, [10], folds=five, standardize=inside).mse[0] for A, inside in ways
        ]

    before, inside = both_ways(lesson["X"], lesson["y"])
    assert before == pytest.approx(inside, rel=0.02)
    rng = np.random.default_rng(1)
    runs = [both_ways(rng.lognormal(0, 1.5, (20, 5)), rng.normal(size=20)) for _ in range(40)]
    before, inside = np.mean(runs, axis=0)
    assert inside > 1.3 * before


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
