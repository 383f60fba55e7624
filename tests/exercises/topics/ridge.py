"""Second answers to the exercises of lesson 03."""

import numpy as np
from scipy.stats import zscore
from sklearn.linear_model import LinearRegression, Ridge

import regresslib as rl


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
