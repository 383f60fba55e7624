"""Exercises of lesson 08."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def degrees_of_freedom(d: Array, lam: float) -> float:
    return np.sum(d**2 / (d**2 + lam))


def condition_number(X: Array) -> float:
    d = np.linalg.svd(X, compute_uv=False)
    return d.max() / d.min()


def meat_directions() -> float:
    meat = rl.datasets.load("meatspec").subset(slice(40))
    return round(float(rl.effective_df(meat.X, 0.1, standardize=True)))


EXERCISES = [
    Exercise(
        "degrees-of-freedom",
        degrees_of_freedom,
        clue="Each direction counts for the share of it that ridge keeps. At λ = 0 each must "
        "count 1.",
        reasoning="Direction j is multiplied by dⱼ² / (dⱼ² + λ), and the degrees of freedom are "
        "the sum of those factors. One with d² = λ counts for exactly a half.",
        inputs=arrays(([2], 1.0), ([3, 0.5], 0.0), ([10, 2, 0.1], 4.0)),
        mistakes={
            "The singular values must be squared: λ is added to those of XᵀX.": lambda d, lam: (
                np.sum(d / (d + lam))
            ),
            "d / (d² + λ) turns Uᵀy into coefficients. The share that is kept has d² on top.": (
                lambda d, lam: np.sum(d / (d**2 + lam))
            ),
            "You added up the shares that ridge removes, not those that it keeps.": (
                lambda d, lam: np.sum(lam / (d**2 + lam))
            ),
        },
    ),
    Exercise(
        "condition-number",
        condition_number,
        clue="Try it on `np.diag([10, 1])`, whose condition number is 10. Whose singular values "
        "is it using?",
        reasoning="The singular values of XᵀX are the squares of those of X. A square root would "
        "mend the easy cases, but forming XᵀX has by then rounded the smallest one away. So take "
        "the SVD of X itself.",
        inputs=arrays(
            ([[10, 0], [0, 1]],), ([[1, 2], [3, 4], [5, 7]],), ([[1, 1], [1e-9, 0], [0, 1e-9]],)
        ),
        tolerance=1e-4,
        mistakes={
            "That is the condition number of XᵀX, which is the square of that of X.": lambda X: (
                condition_number(X.T @ X)
            ),
            "The square root comes too late: forming XᵀX has already lost the weakest direction.": (
                lambda X: np.sqrt(condition_number(X.T @ X))
            ),
            "That is upside down: the largest singular value goes on top.": lambda X: (
                1 / condition_number(X)
            ),
        },
    ),
    Exercise(
        "read-directions",
        lambda: 4,
        clue="A direction keeps more than half when d² > λ. So draw a line at d = √λ, and count.",
        reasoning="√λ is 0.001. Four singular values lie above it: about 1.8, 0.34, 0.036 and "
        "0.0025. The Hilbert explorer shows the same four tall bars at that λ.",
        mistakes={"You compared d with λ. It is d² that competes with λ.": 6},
    ),
    Exercise(
        "meat-directions",
        meat_directions,
        clue="`rl.effective_df` takes X, λ and `standardize=True`. Use only the first 40 rows.",
        reasoning="The hundred channels move together so closely that ridge is really fitting "
        "only a handful of directions. That is how 40 rows could be enough.",
        tolerance=0.1,
        mistakes={
            "That is the number of features. Ridge uses only a share of each direction.": 100,
            "That is about the rank, which is what least squares would use.": 39,
        },
    ),
]
