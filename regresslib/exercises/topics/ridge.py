"""Exercises of lesson 03."""

from collections.abc import Callable

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def standardise(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def ridge(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    coef = np.linalg.solve(Xc.T @ Xc + lam * np.eye(X.shape[1]), Xc.T @ yc)
    return coef, y.mean() - X.mean(axis=0) @ coef


def cement_price() -> float:
    cement, lams = rl.datasets.load("cement"), [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
    path = rl.ridge_path(cement.X, cement.y, lams, standardize=True)
    rss = np.sum((cement.y[:, None] - path.predict(cement.X)) ** 2, axis=0)
    return np.max(lams, where=rss < 1.05 * rss[0], initial=0)


def penalised_intercept(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    w = rl.ridge(np.c_[X, np.ones(len(y))], y, lam, intercept=False).coef
    return w[:-1], w[-1]


def uncentred(X: Array, y: Array, lam: float) -> Array:
    return rl.ridge(X, y, lam, intercept=False).coef


def with_intercept(X: Array, y: Array, coef: Array) -> tuple[Array, float]:
    return coef, y.mean() - X.mean(axis=0) @ coef


def _scaled_variants(spread: Callable[..., Array]) -> list[Callable[..., tuple[Array, float]]]:
    """Ridge on scaled columns, with the coefficients converted back or not."""

    def coef(X: Array, y: Array, lam: float) -> Array:
        return ridge(X / spread(X, axis=0), y, lam)[0]

    return [
        lambda X, y, lam: with_intercept(X, y, coef(X, y, lam) / spread(X, axis=0)),
        lambda X, y, lam: with_intercept(X, y, coef(X, y, lam)),
        lambda X, y, lam: (coef(X, y, lam), y.mean()),
    ]


def _with_matrix(matrix: Callable[[Array, float], Array]) -> Callable[..., tuple[Array, float]]:
    """Ridge with something else in the place of XᵀX + λI."""

    def mistake(X: Array, y: Array, lam: float) -> tuple[Array, float]:
        Xc = X - X.mean(axis=0)
        return with_intercept(X, y, np.linalg.solve(matrix(Xc, lam), Xc.T @ y))

    return mistake


RIDGE_INPUTS = arrays(
    ([[0, 1], [2, 0], [4, 5]], [1, 2, 6], 2.0),
    ([[1, 2, 0], [0, 1, 3], [4, 1, 1]], [3, 1, 8], 0.5),
    ([[1, 20], [2, 10], [3, 50], [5, 30], [4, 80]], [101, 103, 102, 107, 104], 10.0),
    ([[1, 0, 2, 5], [3, 1, 1, 0], [0, 4, 2, 2]], [2, -1, 5], 3.0),
)
INTERCEPT_MISTAKES = {
    "You penalised the intercept. Centre X and y, in place "
    "of adding a column of ones.": penalised_intercept,
    "The coefficients are right, but the intercept is ȳ − x̄·w: the fit passes through the means.": [
        lambda X, y, lam: (ridge(X, y, lam)[0], y.mean()),
        lambda X, y, lam: (ridge(X, y, lam)[0], 0),
    ],
    "You did not centre X before solving, so the coefficients are doing the intercept's job.": [
        lambda X, y, lam: (uncentred(X, y, lam), 0),
        lambda X, y, lam: (uncentred(X, y, lam), y.mean()),
        lambda X, y, lam: with_intercept(X, y, uncentred(X, y, lam)),
        lambda X, y, lam: (uncentred(X, y - y.mean(), lam), y.mean()),
        lambda X, y, lam: with_intercept(X, y, uncentred(X, y - y.mean(), lam)),
    ],
    "Return the coefficients first, and then the intercept.": lambda X, y, lam: ridge(X, y, lam)[
        ::-1
    ],
}

EXERCISES = [
    Exercise(
        "ridge-closed-form",
        ridge,
        clue="Subtract the means from the columns of X and from y. Solve (XᵀX + λI)w = Xᵀy, with "
        "I of size p. Then choose the intercept so that the mean row predicts the mean of y.",
        reasoning="On centred data the best intercept is zero, so it drops out, and escapes the "
        "penalty. Undoing the centring gives b = ȳ − x̄·w.",
        inputs=RIDGE_INPUTS,
        mistakes={
            **INTERCEPT_MISTAKES,
            "Your identity is sized by the rows. XᵀX is p × p, so use np.eye(X.shape[1]).": (
                _with_matrix(lambda X, lam: X.T @ X + lam * np.eye(len(X)))
            ),
            "You added λ to every entry of XᵀX. It goes on the diagonal alone.": (
                _with_matrix(lambda X, lam: X.T @ X + lam)
            ),
            "You dropped the inverse: solve with XᵀX + λI, and do not multiply by it.": (
                _with_matrix(lambda X, lam: np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])))
            ),
            "Your λ is on another scale. Add it as it is, with no n, 2 or square.": [
                lambda X, y, lam: ridge(X, y, lam * len(y)),
                lambda X, y, lam: ridge(X, y, lam / len(y)),
                lambda X, y, lam: ridge(X, y, lam * 2),
                lambda X, y, lam: ridge(X, y, lam**2),
            ],
            "You divided by the variance. Here, centre the "
            "columns and do not scale them.": _scaled_variants(np.var),
            "You standardised. Here, centre the columns and "
            "leave their units alone.": _scaled_variants(np.std),
        },
    ),
    Exercise(
        "standardise",
        standardise,
        clue="There are two bugs. Afterwards, `Z.mean(axis=0)` should be all zeros, and "
        "`Z.std(axis=0)` all ones. Check both on a small table.",
        reasoning="Each column needs its own mean, so `axis=0`. And the divisor must have the same "
        "units as the column, so that they cancel: the standard deviation does, the variance not.",
        inputs=arrays(([[0, 10], [4, 30]],), ([[1, 5, 0.1], [2, 3, 0.4], [6, 1, 0.1]],)),
        mistakes={
            "You divided by the variance, instead of the standard deviation.": [
                lambda X: (X - X.mean(axis=0)) / X.var(axis=0),
                lambda X: (X - X.mean()) / X.var(axis=0),
            ],
            "You used one number for the whole table. Each column needs its own: axis=0.": [
                lambda X: (X - X.mean()) / X.std(axis=0),
                lambda X: (X - X.mean(axis=0)) / X.std(),
                lambda X: (X - X.mean()) / X.std(),
            ],
            "You divided by n − 1, as pandas does. This course uses NumPy's default, n.": (
                lambda X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
            ),
        },
    ),
    Exercise(
        "read-trace",
        lambda: "s1",
        clue="Look for a line that is far from zero at the left, and near zero by λ = 100, while "
        "others have hardly moved.",
        reasoning="It is the largest coefficient of least squares, at −38, and has lost nine "
        "tenths of that by λ = 100. It was mostly cancelling `s2`, with which it is correlated at "
        "0.9. That makes it a candidate to drop; held-out rows should decide.",
        choices=["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"],
        mistakes={
            "Age is stable and small. That is the other rule for dropping.": "age",
            "s5 falls at first, but then holds at over 20. It matters.": "s5",
            "s2 is unstable too, but another starts even farther from zero.": "s2",
        },
    ),
    Exercise(
        "cement-price",
        cement_price,
        clue="Use `rl.ridge_path(..., standardize=True)`, and put 0 first in the list, so that you "
        "have the RSS of least squares to divide by.",
        reasoning="RSS is 3% above least squares there, and 16% above at the next value. It lies "
        "in the level stretch of the trace, so two of our four criteria agree.",
        mistakes={"That is the answer for the raw columns. Standardise first.": 10},
    ),
]
