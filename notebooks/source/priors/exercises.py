"""Exercises of lesson 17."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, regression


def posterior_mode(X: Array, y: Array, sigma: float, centre: Array, width: Array) -> Array:
    lams = sigma**2 / width**2
    return centre + np.linalg.solve(X.T @ X + np.diag(lams), X.T @ (y - X @ centre))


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
            "That beats ten rows, as the table shows. But the rows are not at fault, and another "
            "plan does better by keeping them all.": "C",
            "A unique solution need not be a stable one. Nine features and an intercept on ten "
            "rows is the top of the peak.": "D",
        },
    ),
]
