"""Exercises of lesson 11."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def standard_errors(X: Array, y: Array) -> Array:
    r = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
    variance = r @ r / (X.shape[0] - X.shape[1])
    return np.sqrt(variance * np.diag(np.linalg.inv(X.T @ X)))


def slope_gap(x1: Array, y1: Array, x2: Array, y2: Array) -> tuple[float, float]:
    slopes, variances = [], []
    for x, y in [(x1, y1), (x2, y2)]:
        u = x - x.mean()
        slope = np.sum(u * y) / np.sum(u**2)
        r = y - y.mean() - slope * u
        slopes.append(slope)
        variances.append(np.sum(r**2) / (len(y) - 2) / np.sum(u**2))
    return slopes[0] - slopes[1], np.sqrt(variances[0] + variances[1])


def variance_of_fit(x0: float, n: int, x_mean: float, sxx: float, sigma: float) -> float:
    return sigma**2 * (1 / n + (x0 - x_mean) ** 2 / sxx)


def too_small_to_matter() -> str:
    coef, se = np.array([0.1, 1.5, 0.9, -0.8]), np.array([1.9, 0.6, 0.2, 0.8])
    farthest = np.abs(coef) + 1.97 * se  # the end of each interval that is farther from zero
    return "ABCD"[np.flatnonzero(farthest < 2)[0]]


def _divided_by(X: Array, y: Array, divisor: int) -> Array:
    return standard_errors(X, y) * np.sqrt((X.shape[0] - X.shape[1]) / divisor)


def _sample(rng: Generator) -> tuple[Array, Array]:
    X, y = regression(rng)
    return np.column_stack([np.ones(len(y)), X]), y


def _two_colonies(rng: Generator) -> tuple[Array, Array, Array, Array]:
    (X1, y1), (X2, y2) = regression(rng), regression(rng)
    return X1[:, 0], y1, X2[:, 0], y2


def _gap_with(combine: Callable[[float, float], float]) -> Callable[..., tuple[float, float]]:
    """The right gap, with a standard error that is some other mix of the two slopes' own."""

    def answer(x1: Array, y1: Array, x2: Array, y2: Array) -> tuple[float, float]:
        first = standard_errors(np.vander(x1, 2), y1)[0]
        second = standard_errors(np.vander(x2, 2), y2)[0]
        return slope_gap(x1, y1, x2, y2)[0], combine(first, second)

    return answer


def _summary(rng: Generator) -> tuple[float, int, float, float, float]:
    x0, x_mean = column(rng, 2).tolist()
    return x0, int(rng.integers(3, 50)), x_mean, positive(rng, 1, 1000), positive(rng)


SAMPLES = arrays(
    ([[1, 0], [1, 1], [1, 2], [1, 3]], [0, 2, 1, 3]),
    ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 5], [1, 6, 2], [1, 7, 7]], [1, 4, 2, 9, 5, 8]),
)
EXERCISES = [
    Exercise(
        "standard-errors",
        standard_errors,
        clue=[
            "Fit, and estimate σ² from the residuals. The variances of the coefficients are then "
            "on the diagonal of one matrix.",
            "Divide RSS by `X.shape[0] - X.shape[1]`. Multiply that by "
            "`np.diag(np.linalg.inv(X.T @ X))`, and you have the variances.",
        ],
        reasoning="σ² is estimated by RSS over n − p − 1, which is the rows minus the columns, "
        "since the ones are a column. The standard errors are the square roots of the diagonal "
        "of σ²(XᵀX)⁻¹.",
        inputs=SAMPLES,
        general=_sample,
        called="my_standard_errors",
        forbidden={"infer intervals OLS": "Recall the formula, and write it out yourself."},
        mistakes={
            "Those are the variances. A standard error is the square root of one.": (
                lambda X, y: standard_errors(X, y) ** 2
            ),
            "Each coefficient uses up one degree of freedom. Divide RSS by the rows "
            "minus the columns.": [
                lambda X, y: _divided_by(X, y, len(y)),
                lambda X, y: _divided_by(X, y, len(y) - 1),
            ],
            "You counted the intercept twice. X.shape[1] is p + 1 already.": (
                lambda X, y: _divided_by(X, y, len(y) - X.shape[1] - 1)
            ),
            "You left out the size of the noise. Multiply (XᵀX)⁻¹ by the estimate of σ².": (
                lambda X, y: np.sqrt(np.diag(np.linalg.inv(X.T @ X)))
            ),
        },
    ),
    Exercise(
        "slope-gap",
        slope_gap,
        clue=[
            "Find each team's slope, and its variance: RSS over n − 2, divided by Sxx.",
            "The gap is the first slope plus −1 times the second. What does multiplying by −1 do "
            "to a variance? Then add the variances, and take the square root.",
        ],
        reasoning="Multiplying by −1 multiplies a variance by 1, so the variances add even though "
        "the slopes are subtracted. A gap of more than about two of its own standard errors is "
        "hard to put down to luck.",
        inputs=arrays(
            ([0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 2], [1, 5, 6]),
            ([1, 2, 4, 7, 8], [3, 1, 6, 9, 14], [2, 3, 5, 9], [8, 5, 6, 1]),
        ),
        general=_two_colonies,
        mistakes={
            "You added the standard errors. It is their squares, the variances, that add.": (
                _gap_with(lambda a, b: a + b)
            ),
            "Subtracting a shaky number makes a result shakier. Add the variances.": [
                _gap_with(lambda a, b: a - b),
                _gap_with(lambda a, b: np.sqrt(abs(a**2 - b**2))),
            ],
            "That is the gap's variance. Take its square root.": (
                _gap_with(lambda a, b: a**2 + b**2)
            ),
        },
    ),
    Exercise(
        "variance-of-fit",
        variance_of_fit,
        clue=[
            "Measure x from its mean. The line is the same, but XᵀX becomes diagonal.",
            "Its diagonal is n and sxx, and the new row is (1, x0 − x_mean). Multiply the inverse "
            "by that row on both sides.",
        ],
        reasoning="With x centred, XᵀX is diagonal, with entries n and sxx. So the line's height "
        "at the mean has variance σ²/n, its slope has variance σ²/sxx, and the two "
        "variances add. The slope's error is multiplied by the distance from the mean.",
        inputs=[(3.0, 4, 1.0, 5.0, 2.0), (2.0, 10, 2.0, 8.0, 3.0), (-1.0, 25, 6.0, 70.0, 0.5)],
        general=_summary,
        forbidden={"inv pinv solve lstsq": "Do the inverse on paper, so that no matrix is left."},
        mistakes={
            "That is the variance of the error for a new row. The fit alone has no extra σ².": (
                lambda x0, n, x_mean, sxx, sigma: (
                    variance_of_fit(x0, n, x_mean, sxx, sigma) + sigma**2
                )
            ),
            "That is the standard error. Return its square, the variance.": (
                lambda *given: np.sqrt(variance_of_fit(*given))
            ),
            "The line pivots about the mean of x, so the distance is x0 − x_mean.": (
                lambda x0, n, x_mean, sxx, sigma: variance_of_fit(x0, n, 0, sxx, sigma)
            ),
            "That is the slope's share alone. The line's height is uncertain too.": (
                lambda x0, n, x_mean, sxx, sigma: sigma**2 * (x0 - x_mean) ** 2 / sxx
            ),
            "A variance scales with σ², and not with σ.": (
                lambda x0, n, x_mean, sxx, sigma: variance_of_fit(x0, n, x_mean, sxx, 1) * sigma
            ),
        },
    ),
    Exercise(
        "too-small-to-matter",
        too_small_to_matter,
        clue=[
            "A p-value compares a coefficient with 0, but the farmer asks about ±2.",
            "Work out each interval, as about two standard errors to each side. Which lies wholly "
            "between −2 and 2?",
        ],
        reasoning="Its whole interval, 0.5 to 1.3, lies between −2 and 2. It has the smallest "
        "p-value of the four: the effect is clearly there, and clearly small. Each of the other "
        "intervals reaches past 2 kg on at least one side.",
        choices="ABCD",
        mistakes={
            "A large p-value is no evidence of a small effect. A's interval runs from −3.6 to "
            "3.8, so the trial says very little about it.": "A",
            "B's estimate is under 2, but its interval reaches 2.7.": "B",
            "D is not significant, yet its interval allows a loss of 2.4 kg.": "D",
        },
    ),
]
