"""What lesson 03 advises holds on rows, and seeds, that the lesson does not show."""

import numpy as np
import pytest
from scipy.stats import zscore
from sklearn.linear_model import LinearRegression, Ridge

import regresslib as rl

ABALONE = rl.datasets.load("abalone")
X, y = ABALONE.X, ABALONE.y


def left_out(X, y, *lams):
    return rl.ridge_cv(X, y, lams, standardize=True).mse


def test_the_choices_from_the_trace_beat_least_squares_on_cement_and_on_100_animals():
    cement = rl.datasets.load("cement")
    plain, chosen = left_out(cement.X, cement.y, 0, 0.1)
    assert chosen < 0.9 * plain

    rng, errors = np.random.default_rng(7), []
    for _ in range(100):
        old, new = np.split(rng.permutation(len(y)), [100])
        path = rl.ridge_path(X[old], y[old], [0, 1, 3], standardize=True)
        errors.append(np.mean((y[new] - path.predict(X[new]).T) ** 2, axis=1))
    for plain, *chosen in [np.mean(errors, axis=0), np.median(errors, axis=0)]:
        assert max(chosen) < plain


def test_the_choice_from_the_trace_loses_on_all_the_animals():
    plain, low, high = left_out(X, y, 0, 30, 100)
    assert plain < low < high


@pytest.mark.parametrize(("n", "least", "most"), [(30, 0.8, 1), (300, 0, 0.5), (1000, 0, 0.25)])
def test_shrinking_until_rss_is_up_3_percent_wins_only_on_few_rows(n, least, most):
    rng, lams, wins = np.random.default_rng(1), np.append(0, np.geomspace(0.01, 1000, 26)), []
    for _ in range(100):
        old, new = np.split(rng.permutation(len(y)), [n])
        squares = (y - rl.ridge_path(X[old], y[old], lams, standardize=True).predict(X).T) ** 2
        rss, test = squares[:, old].sum(axis=1), squares[:, new].mean(axis=1)
        wins.append(test[rss <= 1.03 * rss[0]][-1] < test[0])
    assert least <= np.mean(wins) <= most


def test_indicators_of_sex_beat_its_single_column_at_every_lambda():
    coded = np.column_stack([X[:, 0] == 0, X[:, 0] == 1, X[:, 1:]])
    assert abs(rl.infer(X, y).t[0]) < 2 and rl.infer(coded, y).t[0] < -8
    assert left_out(coded, y, 0)[0] < left_out(X, y, 0, *np.geomspace(0.01, 1e3, 30)).min() - 0.1


def test_two_standard_errors_cover_95_percent_under_the_assumptions_and_less_on_abalone():
    whole, rng = rl.infer(X, y), np.random.default_rng(2)
    ideal = whole.fitted + whole.sigma * rng.normal(size=len(y))

    def coverage(target):
        truth = rl.ols(X, target).coef[4]
        fits = [rl.infer(X[rows], target[rows]) for rows in rng.integers(len(y), size=(300, 100))]
        return np.mean([abs(fit.coef[4] - truth) < 2 * fit.se[4] for fit in fits])

    assert coverage(ideal) == pytest.approx(0.95, abs=0.035)
    assert coverage(y) < 0.9


def test_ridge_beats_the_smallest_perfect_fit_on_other_samples_of_meat():
    meat, rng, wins = rl.datasets.load("meatspec"), np.random.default_rng(3), []
    for _ in range(10):
        old, new = map(meat.subset, np.split(rng.permutation(len(meat.y)), [40]))
        ridge, plain = rl.ridge(old.X, old.y, 0.1, standardize=True), rl.ols(old.X, old.y)
        wins.append(ridge.score(new.X, new.y) > plain.score(new.X, new.y))
    assert sum(wins) >= 8


def test_a_real_penalty_cuts_the_rmse_on_meat_by_about_a_third():
    meat, rng, errors = rl.datasets.load("meatspec"), np.random.default_rng(4), []
    for _ in range(60):
        old, new = map(meat.subset, np.split(rng.permutation(len(meat.y)), [40]))
        fits = rl.ridge(old.X, old.y, 0.1, standardize=True), rl.ols(old.X, old.y)
        errors.append([np.mean((new.y - fit.predict(new.X)) ** 2) ** 0.5 for fit in fits])
    for shrunk, plain in [np.mean(errors, axis=0), np.median(errors, axis=0)]:
        assert shrunk / plain == pytest.approx(2 / 3, abs=0.08)


# Second answers to the exercises.


def by_scikit_learn(X, y, lam):
    fit = Ridge(lam).fit(X, y)
    return fit.coef_, fit.intercept_


def correct_the_guess(X, y, lam, guess):
    correction, intercept = by_scikit_learn(X, y - X @ guess, lam)
    return guess + correction, intercept


def shrink_factors(n, rho, lam):
    """Solve one example by Cramer's rule, with the penalty and without."""

    def sum_and_difference(diagonal):
        determinant = diagonal**2 - (n * rho) ** 2
        first, second = 3 * diagonal - n * rho, diagonal - 3 * n * rho
        return np.array([first + second, first - second]) / determinant

    return sum_and_difference(n + lam) / sum_and_difference(n)


def one_blood_test():
    """The lowest error on random held-out rows."""
    data, rng = rl.datasets.load("diabetes"), np.random.default_rng(0)
    extra = {"none": [], "s1": [4], "s2": [5], "s3": [6], "s4": [7]}
    errors = dict.fromkeys(extra, 0)
    for _ in range(30):
        old, new = np.split(rng.permutation(442), [300])
        for name, more in extra.items():
            X = data.X[:, [0, 1, 2, 3, 8, 9, *more]]
            errors[name] += np.sum((data.y[new] - rl.ols(X[old], data.y[old]).predict(X[new])) ** 2)
    return min(errors, key=errors.get)


def read_trace():
    """The coefficient that loses the most between least squares and λ = 100."""
    data = rl.datasets.load("diabetes")
    start, later = (np.abs(Ridge(lam).fit(zscore(data.X), data.y).coef_) for lam in [0.01, 100])
    return data.features[np.argmax(start - later)]


def cement_price():
    data = rl.datasets.load("cement")

    def unexplained(model):
        return 1 - model.fit(zscore(data.X), data.y).score(zscore(data.X), data.y)

    limit = 1.05 * unexplained(LinearRegression())
    return max(lam for lam in [0.01, 0.03, 0.1, 0.3, 1, 3, 10] if unexplained(Ridge(lam)) <= limit)


SECOND = {
    "ridge-closed-form": by_scikit_learn,
    "ridge-towards": correct_the_guess,
    "sum-and-difference": shrink_factors,
    "one-blood-test": one_blood_test,
    "standardise": lambda X: zscore(X),
    "read-trace": read_trace,
    "cement-price": cement_price,
}
UNSEEN = "Centred columns are perpendicular to a constant, so shifting y changes nothing."
EQUIVALENT = {
    "ridge-closed-form": {
        "y - y.mean() → y + y.mean()": UNSEEN,
        "y - y.mean() → y": UNSEEN,
        "y.mean → y.sum": UNSEEN,
    },
}
