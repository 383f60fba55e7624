"""Exercises of lesson 17."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def posterior_mode(X: Array, y: Array, sigma: float, centre: Array, width: Array) -> Array:
    lams = sigma**2 / width**2
    return centre + np.linalg.solve(X.T @ X + np.diag(lams), X.T @ (y - X @ centre))


def prior_to_lambda(sigma: float, s: float) -> tuple[float, float]:
    return sigma**2 / s**2, 2 * sigma**2 / s


def posterior_width(x: Array, sigma: float, s: float) -> float:
    return 1 / np.sqrt(np.dot(x, x) / sigma**2 + 1 / s**2)


def shortest_fit(X: Array, y: Array) -> Array:
    return X.T @ np.linalg.solve(X @ X.T, y)


def _a_wide_table(rng: Generator) -> tuple:
    n = int(rng.integers(2, 5))
    return rng.normal(size=(n, n + 3)).round(1), column(rng, n)


def _a_prior(rng: Generator) -> tuple:
    X, y = regression(rng)
    p = X.shape[1]
    width = np.array([positive(rng, 0.05, 2) for _ in range(p)])
    return X, y, positive(rng), np.round(rng.normal(size=p), 1), width


EXERCISES = [
    Exercise(
        "posterior-mode",
        posterior_mode,
        clue=[
            "Write down minus the logarithm of the posterior, and multiply it by 2σ². Each "
            "coefficient gets its own λ, which charges for its distance from its centre.",
            "Solve for the departure from the centre. That is ridge on `y - X @ centre`, with "
            "`np.diag(sigma**2 / width**2)` in place of λI.",
        ],
        reasoning="The mode minimises RSS + Σ λⱼ(wⱼ − centreⱼ)², with λⱼ = σ²/widthⱼ². In terms "
        "of the departure from the centre, that is ridge on what the centre leaves of y.",
        inputs=arrays(
            ([[1], [2]], [3, 4], 2, [1], [0.5]),
            ([[1, 0], [1, 1], [0, 2]], [1, 4, 2], 3, [2, -1], [0.5, 2]),
        ),
        general=_a_prior,
        mistakes={
            "You shrank towards zero. This prior pulls each coefficient towards its centre.": (
                lambda X, y, sigma, centre, width: posterior_mode(X, y, sigma, 0 * centre, width)
            ),
            "You added the centre, but did not first take its predictions out of y.": (
                lambda X, y, sigma, centre, width: (
                    centre + posterior_mode(X, y, sigma, 0 * centre, width)
                )
            ),
            "That is the departure from the centre. Add the centre back.": (
                lambda X, y, sigma, centre, width: (
                    posterior_mode(X, y, sigma, centre, width) - centre
                )
            ),
            "Each λ is a ratio of variances, the noise's over the prior's: σ² / width².": [
                lambda X, y, sigma, centre, width: posterior_mode(X, y, 1, centre, width),
                lambda X, y, sigma, centre, width: posterior_mode(
                    X, y, sigma**0.5, centre, width**0.5
                ),
            ],
        },
    ),
    Exercise(
        "more-rows-worse",
        lambda: "B",
        clue=[
            "Count the unknowns, the intercept included, and compare them with the rows.",
            "The peak is at p = n − 1. Which plans move towards it, and which one removes it?",
        ],
        reasoning="With ten features the peak is at 11 rows, and the team has been climbing it. "
        "A and D both land on its top. C steps away from it, but throws away half the data. Ridge "
        "fades the weak directions that cause the peak, and keeps every row.",
        choices="ABCD",
        mistakes={
            "More rows help in the end, but 11 rows for 11 unknowns is the top of the peak.": "A",
            "That beats ten rows, as the output shows. But the rows are not at fault, and another "
            "plan does better by keeping them all.": "C",
            "A unique solution need not be a stable one. Nine features and an intercept on ten "
            "rows is the top of the peak.": "D",
        },
    ),
    Exercise(
        "prior-to-lambda",
        prior_to_lambda,
        clue=[
            "Minus the logarithm of the likelihood is RSS / 2σ². Add that of the prior.",
            "The priors add w² / 2s² and |w| / s. Multiply by 2σ², so that RSS stands alone.",
        ],
        reasoning="Multiplying by 2σ² turns w² / 2s² into (σ²/s²)·w², and |w| / s into "
        "(2σ²/s)·|w|. In both, more noise or a narrower prior means a heavier penalty.",
        inputs=[(3.0, 0.5), (1.0, 4.0)],
        general=lambda rng: (positive(rng), positive(rng)),
        mistakes={
            "Ridge's is upside down. A narrow prior should give a large λ.": (
                lambda sigma, s: (s**2 / sigma**2, 2 * sigma**2 / s)
            ),
            "Ridge's λ is a ratio of variances, so square both.": (
                lambda sigma, s: (sigma / s, 2 * sigma**2 / s)
            ),
            "The Laplace prior has no 2 in it, so the 2 of 2σ² does not cancel.": (
                lambda sigma, s: (sigma**2 / s**2, sigma**2 / s)
            ),
        },
    ),
    Exercise(
        "posterior-width",
        posterior_width,
        clue=[
            "A normal density with standard deviation t has −w² / 2t² in its exponent, wherever "
            "its centre is. So only the terms in w² matter.",
            "In RSS the term in w² is (xᵀx)·w². Divide it by 2σ², add the prior's w² / 2s², and "
            "set the total equal to w² / 2t².",
        ],
        reasoning="Matching the terms in w² gives 1/t² = xᵀx/σ² + 1/s². The data and the prior "
        "each add a positive amount, so the posterior is narrower than either.",
        inputs=arrays(([1, 2], 3, 2), ([-2, -1, 0, 1, 2], 2, 0.5)),
        general=lambda rng: (rng.normal(size=5).round(1), positive(rng), positive(rng)),
        mistakes={
            "That is the variance. Take its square root.": (
                lambda x, sigma, s: posterior_width(x, sigma, s) ** 2
            ),
            "That is the width of the likelihood alone. The prior has a term in w² too.": (
                lambda x, sigma, s: sigma / np.sqrt(x @ x)
            ),
            "You added the variances. It is their reciprocals that add.": (
                lambda x, sigma, s: np.sqrt(sigma**2 / (x @ x) + s**2)
            ),
        },
    ),
    Exercise(
        "shortest-fit",
        shortest_fit,
        clue=[
            "Put w = Xᵀa into Xw = y. What equations must a satisfy?",
            "They are (XXᵀ)a = y, with one equation for each row. Solve them, and return Xᵀa.",
        ],
        reasoning="Any part of w that is perpendicular to every row changes no prediction, and "
        "only adds length. So the shortest fit is a blend of the rows, Xᵀa, with (XXᵀ)a = y.",
        inputs=arrays(([[1, 2]], [5]), ([[1, 0, 1], [0, 2, 1]], [3, 6])),
        general=_a_wide_table,
        forbidden={"lstsq pinv ols LinearRegression": "Use `np.linalg.solve` on n equations."},
        mistakes={
            "That is a, with one number for each row. The coefficients are Xᵀa.": (
                lambda X, y: np.linalg.solve(X @ X.T, y)
            ),
        },
    ),
]
