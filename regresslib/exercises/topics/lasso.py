"""Exercises of lesson 04."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def soft_threshold(z: Array, t: float) -> Array:
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def first_knot(X: Array, y: Array) -> float:
    return 2 * np.abs(X.T @ y).max()


def related_but_zero() -> str:
    data = rl.datasets.load("prostate")
    fit = rl.lasso(data.X, data.y, 40, standardize=True)
    correlations = np.array([np.corrcoef(column, data.y)[0, 1] for column in data.X.T])
    return data.features[np.argmax(np.abs(correlations) * (fit.coef == 0))]


EXERCISES = [
    Exercise(
        "soft-threshold",
        soft_threshold,
        clue="Treat size and sign apart. Take t off the size, stop at zero, and put the sign back. "
        "`np.maximum` works entry by entry.",
        reasoning="`np.abs(z) - t` shrinks the size, `np.maximum(…, 0)` makes the dead zone, and "
        "`np.sign(z)` restores the direction.",
        inputs=arrays(
            ([3], 1.0), ([-3], 1.0), ([0.5], 1.0), ([-4, -2, -0.5, 0, 1.5, 7], 2.0), ([-1, 2], 0.0)
        ),
        mistakes={
            "That is hard thresholding: the values that survive must also shrink by t.": [
                lambda z, t: z * (np.abs(z) > t),
                lambda z, t: z * (np.abs(z) >= t),
            ],
            "You lost the sign: negative values must stay negative.": lambda z, t: np.maximum(
                np.abs(z) - t, 0
            ),
            "You handled only positive z. A large negative "
            "value should survive too.": lambda z, t: np.maximum(z - t, 0),
            "Small values overshoot to the other side. They should stop at zero.": lambda z, t: (
                z - t * np.sign(z)
            ),
            "You used t / 2. The halving belongs to λ; here t "
            "is the threshold itself.": lambda z, t: soft_threshold(z, t / 2),
            "np.max(a, 0) is the largest entry along axis 0. You want np.maximum(a, 0).": (
                lambda z, t: np.sign(z) * np.max(np.abs(z) - t, 0)
            ),
            "That divides, as ridge does, and so never gives "
            "a zero. Subtract instead.": lambda z, t: z / (1 + t),
        },
    ),
    Exercise(
        "first-knot",
        first_knot,
        clue="There are two bugs. With w = 0, feature j stays at zero while |xⱼᵀy| ≤ λ/2. That "
        "must hold for every j, whichever the sign.",
        reasoning="A feature with a large *negative* inner product enters just as early as one "
        "with a positive one, so we need the absolute value. The threshold is λ/2, so λ is twice "
        "the largest.",
        inputs=arrays(
            ([[-1], [1]], [-2, 2]),
            ([[-1], [1]], [2, -2]),
            ([[1, -2], [0, 3], [-1, -1]], [2, -3, 1]),
        ),
        mistakes={
            "The threshold is λ/2, so λ is twice the largest inner product.": [
                lambda X, y: np.abs(X.T @ y).max(),
                lambda X, y: (X.T @ y).max(),
            ],
            "You ignored negative inner products. Take absolute values before the maximum.": [
                lambda X, y: 2 * (X.T @ y).max(),
                lambda X, y: 2 * abs((X.T @ y).max()),
            ],
            "That is scikit-learn's alpha, which is λ / 2n.": lambda X, y: (
                first_knot(X, y) / (2 * len(y))
            ),
        },
    ),
    Exercise(
        "price-for-budget",
        lambda: 6000,
        clue="Move the diabetes explorer until its text shows Σ|w| just under 60, and read λ.",
        reasoning="At that λ the lasso spends 58.3, on four features. At the position before, "
        "5,000, it spends 61.9. A smaller budget takes a larger λ.",
        mistakes={
            "You took the budget for λ. They run in opposite directions: λ = 60 spends 136.": 60,
            "That spends 61.9, which is over the budget.": 5000,
        },
    ),
    Exercise(
        "related-but-zero",
        related_but_zero,
        clue="Fit with `rl.lasso(..., 40, standardize=True)`. For each feature whose coefficient "
        "is zero, compute `np.corrcoef` with the target.",
        reasoning="Its correlation with the target is 0.55, higher than that of prostate weight, "
        "which the lasso keeps. But it is correlated at about 0.67 with both `lcavol` and `svi`, "
        "which are in already. Its zero means redundant, and not irrelevant.",
        choices=["lcavol", "lweight", "age", "lbph", "svi", "lcp", "gleason", "pgg45", "none"],
        mistakes={
            "You read a zero as irrelevant. Compute the correlations: one is above 0.5.": "none",
            "That is the most correlated of all, but its coefficient is not zero.": "lcavol",
        },
    ),
]
