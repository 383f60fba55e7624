"""Exercises of lesson 03."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression, table


def standardise(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def ridge(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    coef = np.linalg.solve(Xc.T @ Xc + lam * np.eye(X.shape[1]), Xc.T @ yc)
    return coef, y.mean() - X.mean(axis=0) @ coef


def ridge_towards(X: Array, y: Array, lam: float, guess: Array) -> tuple[Array, float]:
    Xc = X - X.mean(axis=0)
    coef = np.linalg.solve(Xc.T @ Xc + lam * np.eye(X.shape[1]), Xc.T @ y + lam * guess)
    return coef, y.mean() - X.mean(axis=0) @ coef


def shrink_factors(n: int, rho: float, lam: float) -> tuple[float, float]:
    together, apart = n * (1 + rho), n * (1 - rho)
    return together / (together + lam), apart / (apart + lam)


def one_blood_test() -> str:
    data, tests = rl.datasets.load("diabetes"), ["s1", "s2", "s3", "s4"]
    others = [name for name in data.features if name not in tests]
    lists = {"none": others, **{name: [*others, name] for name in tests}}
    return min(lists, key=lambda name: rl.ridge_cv(data.frame[lists[name]], data.y, [0]).mse[0])


def small_clinic() -> dict[str, float | str]:
    return {"use": 10, "steadiest": 1000, "gain": "smaller"}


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


def _with_guess(rng: Generator) -> tuple[Array, Array, float, Array]:
    X, y = regression(rng)
    return X, y, positive(rng, 1, 100), column(rng, X.shape[1])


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


def _added_everywhere(X: Array, y: Array, lam: float) -> object:
    if len(X) < X.shape[1]:
        return ...  # the matrix is singular
    return _with_matrix(lambda X, lam: X.T @ X + lam)(X, y, lam)


EXERCISES = [
    Exercise(
        "ridge-closed-form",
        ridge,
        clue=[
            "Subtract the means from the columns of X and from y. That takes the intercept out of "
            "the problem, and out of the penalty.",
            "Solve (XᵀX + λI)w = Xᵀy on the centred data, with I = `np.eye(X.shape[1])`. Then "
            "choose the intercept so that the mean row predicts the mean of y.",
        ],
        reasoning="On centred data the best intercept is zero, so it drops out, and escapes the "
        "penalty. Undoing the centring gives b = ȳ − x̄·w.",
        inputs=RIDGE_INPUTS,
        general=lambda rng: (*regression(rng), positive(rng)),
        called="my_ridge",
        mistakes={
            **INTERCEPT_MISTAKES,
            "Your identity is sized by the rows. XᵀX is p × p, so use np.eye(X.shape[1]).": (
                _with_matrix(lambda X, lam: X.T @ X + lam * np.eye(len(X)))
            ),
            "You added λ to every entry of XᵀX. It goes on the diagonal alone.": (
                _added_everywhere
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
        clue=[
            "There are two bugs. Afterwards, each column should have a mean of 0 and a standard "
            "deviation of 1. Check both on a small table.",
            "Compare `X.mean()` with `X.mean(axis=0)`. And which divisor has the column's own "
            "units?",
        ],
        reasoning="Each column needs its own mean, so `axis=0`. And the divisor must have the same "
        "units as the column, so that they cancel: the standard deviation does, the variance not.",
        inputs=arrays(([[0, 10], [4, 30]],), ([[1, 5, 0.1], [2, 3, 0.4], [6, 1, 0.1]],)),
        general=lambda rng: (table(rng),),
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
        clue=[
            "Unsteady means that the line moves a long way while λ is still small.",
            "Look for a line that is far from zero at the left, and near zero by λ = 100, while "
            "others have hardly moved.",
        ],
        reasoning="It is the largest coefficient of least squares, at −38, and has lost nine "
        "tenths of that by λ = 100. It was mostly cancelling `s2`, with which it is correlated at "
        "0.9. That makes it a candidate to drop; held-out rows should decide.",
        choices=["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"],
        mistakes={
            "Age is steady and small. That is the other rule for dropping.": "age",
            "s5 falls at first, but then holds at over 20. It matters.": "s5",
            "s2 is unsteady too, but another starts even farther from zero.": "s2",
        },
    ),
    Exercise(
        "cement-price",
        cement_price,
        clue=[
            "Put 0 first in the list of λ, so that you have the RSS of least squares to divide by.",
            "Fit `rl.ridge(cement.X, cement.y, 0.01, standardize=True)`, or the lesson's own "
            "function, for each λ in turn. Then sum the squared residuals.",
        ],
        reasoning="RSS is 3% above least squares there, and 16% above at the next value. It lies "
        "in the level stretch of the trace, so two of our four rules agree.",
        mistakes={"That is the answer for the raw columns. Standardise first.": 10},
    ),
    Exercise(
        "ridge-towards",
        ridge_towards,
        clue=[
            "Redo the lesson's derivation. What is the gradient of the new penalty? As a check, a "
            "huge λ should return `guess` itself.",
            "The penalty's gradient is 2λ(w − g). Add it to −2Xᵀy + 2XᵀXw, set the sum to zero, "
            "and move what has no w to the right. Centring still deals with the intercept.",
        ],
        reasoning="On centred data, a zero gradient gives (XᵀX + λI)w = Xᵀy + λg. Only the right "
        "side has changed. Equally, fit ordinary ridge to what the guess leaves, y − Xg, and add "
        "g back. Ordinary ridge is the guess that nothing matters.",
        inputs=arrays(
            ([[0], [2]], [1, 5], 2.0, [1]),
            ([[0, 1], [2, 0], [4, 5]], [1, 2, 6], 3.0, [2, -1]),
        ),
        general=_with_guess,
        mistakes={
            "You did not centre X, so the coefficients are doing the intercept's job.": [
                lambda X, y, lam, g: with_intercept(X, y, g + uncentred(X, y - X @ g, lam)),
                lambda X, y, lam, g: (g + uncentred(X, y - X @ g, lam), 0),
            ],
            "That is ordinary ridge, which shrinks towards zero. A huge λ should "
            "give the guess.": lambda X, y, lam, guess: ridge(X, y, lam),
            "You added the guess to a fit of all of y, which counts its share twice. Fit only "
            "what the guess leaves.": [
                lambda X, y, lam, guess: with_intercept(X, y, ridge(X, y, lam)[0] + guess),
                lambda X, y, lam, guess: (ridge(X, y, lam)[0] + guess, ridge(X, y, lam)[1]),
            ],
            "That is the correction to the guess. Add the guess back.": [
                lambda X, y, lam, guess: ridge(X, y - X @ guess, lam),
                lambda X, y, lam, guess: with_intercept(X, y, ridge(X, y - X @ guess, lam)[0]),
            ],
            "You shrink towards minus the guess. Check the sign as λg crosses to "
            "the right side.": lambda X, y, lam, guess: ridge_towards(X, y, lam, -guess),
            "The guess needs its λ: the penalty's "
            "gradient is 2λ(w − g).": lambda X, y, lam, guess: ridge_towards(
                X, y, lam, guess / lam
            ),
            "The coefficients are right, but the intercept is ȳ − x̄·w.": lambda X, y, lam, guess: (
                ridge_towards(X, y, lam, guess)[0],
                y.mean(),
            ),
        },
    ),
    Exercise(
        "sum-and-difference",
        shrink_factors,
        clue=[
            "Standardised columns give a 2 × 2 matrix ZᵀZ with n on the diagonal, and nρ off it. "
            "Write out the two rows of ridge's equations, with ZᵀZ + λI on the left.",
            "Add the two equations, and you have one for w₁ + w₂ alone. Subtract them for w₁ − "
            "w₂. Least squares is the case λ = 0.",
        ],
        reasoning="Adding the two equations gives (n(1 + ρ) + λ)(w₁ + w₂) on the left, and "
        "subtracting them gives (n(1 − ρ) + λ)(w₁ − w₂). The right sides do not depend on λ, so "
        "divide each result by its value at λ = 0.",
        inputs=[(10, 0.5, 5.0), (10, 0.0, 10.0), (100, 0.97, 5.0), (20, -0.5, 2.0)],
        general=lambda rng: (
            int(rng.integers(5, 200)),
            round(rng.uniform(-0.99, 0.99), 2),
            positive(rng, 0.5, 200),
        ),
        forbidden={
            "solve inv pinv lstsq eig eigh eigvals eigvalsh svd ridge ridge_path my_ridge Ridge": (
                "Solve the two equations on paper, and return a formula in n, rho and lam."
            )
        },
        mistakes={
            "Those multiply the equations' right sides. Divide each by its value at λ = 0, to "
            "compare with least squares.": lambda n, rho, lam: (
                1 / (n * np.array([1 + rho, 1 - rho]) + lam)
            ),
            "Return the factor of the sum first.": lambda n, rho, lam: shrink_factors(n, -rho, lam),
            "You lost n. A standardised column has a sum of squares "
            "of n, and not 1.": lambda n, rho, lam: shrink_factors(1, rho, lam),
            "That holds for uncorrelated features. ZᵀZ has nρ "
            "off its diagonal.": lambda n, rho, lam: shrink_factors(n, 0, lam),
            "Those are the shares that ridge takes away. Return the shares "
            "that are left.": lambda n, rho, lam: 1 - np.array(shrink_factors(n, rho, lam)),
            "Those are upside down. Divide ridge's value by that of "
            "least squares.": lambda n, rho, lam: 1 / np.array(shrink_factors(n, rho, lam)),
        },
    ),
    Exercise(
        "small-clinic",
        small_clinic,
        clue=[
            "Which column of errors is about patients that the fit has not seen? And what does a "
            "huge λ do to the coefficients, whatever the sample?",
            "The steadiest fit need not be a good one. For the last part, recall why least squares "
            "was unsteady on 30 abalone, and not on all of them.",
        ],
        reasoning="The held-out error is lowest at λ = 10. The clinics agree best at λ = 1000, "
        "where all their coefficients are near zero, and they all predict badly: agreeing is not "
        "being right. More patients steady least squares, and leave ridge less to gain.",
        mistakes={
            "Training error always prefers λ = 0. Judge by the held-out patients.": {"use": 0},
            "λ = 1 suited the abalone. Each table needs its own choice.": {"use": 1},
            "That λ predicts best. Which one leaves the coefficients least room to differ?": {
                "steadiest": 10
            },
            "Ridge gains by steadying the fit. What do more rows do to least squares?": {
                "gain": "larger"
            },
        },
    ),
    Exercise(
        "one-blood-test",
        one_blood_test,
        clue=[
            "A coefficient describes a feature *given the others in the fit*. Which fit "
            "will the clinic be using?",
            "Only one column of the table comes from fits with a single one of the four tests. "
            "Look there for the test that is farthest from zero.",
        ],
        reasoning="With all four in, each can stand in for the others, and `s3` has the smallest "
        "coefficient. Without its relatives it has the largest. Holding out one patient at a time "
        "agrees: the MSE is 3,130 with none of the four, 3,061 with `s1`, 3,012 with `s3`, and "
        "3,002 with all of them. This is why features are dropped one at a time.",
        choices=["s1", "s2", "s3", "s4", "none"],
        mistakes={
            "Any one test can go while the other three stand in for it. That does not mean "
            "that all four can go together.": "none",
            "s1 is the largest with all ten in, where it is set against its relatives. Another "
            "test does more without them.": "s1",
            "s2 is large in least squares because it is set against s1. Without its relatives, it "
            "adds little.": "s2",
            "s4 is the most correlated with the target, but the six features that stay already "
            "carry most of what it knows.": "s4",
        },
    ),
]
