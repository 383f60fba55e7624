"""Exercises of lesson 01."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def normal_equations(X: Array, y: Array) -> Array:
    return np.linalg.solve(X.T @ X, X.T @ y)


def has_one_best_fit(X: Array) -> bool:
    return np.linalg.matrix_rank(X) == X.shape[1]


def best_single_feature() -> str:
    data = rl.datasets.load("abalone")
    scores = [rl.ols(column, data.y).score(column, data.y) for column in data.X.T]
    return data.features[np.argmax(scores)]


EXERCISES = [
    Exercise(
        "normal-equations",
        normal_equations,
        clue="The normal equations have the form Aw = c. What are A and c? `np.linalg.solve(A, c)` "
        "does the rest, and `@` multiplies matrices.",
        reasoning="The gradient of RSS is zero where XᵀXw = Xᵀy. Solving that system gives "
        "(XᵀX)⁻¹Xᵀy without ever forming the inverse.",
        inputs=arrays(
            ([[1, 0], [1, 1], [1, 2]], [1, 3, 4]),
            ([[1, 2, 0], [1, 1, 3], [1, 0, 1], [1, 5, 2], [1, 3, 3]], [2, -1, 0, 7, 4]),
            ([[2], [4]], [3, 5]),
        ),
        mistakes={
            "You dropped the inverse: this multiplies by XᵀX, where it should undo XᵀX.": [
                lambda X, y: X.T @ X @ X.T @ y,
                lambda X, y: X.T @ y,
            ],
            "You added a column of ones, but X already holds every column that is wanted.": (
                lambda X, y: normal_equations(np.c_[np.ones(len(y)), X], y)
            ),
            "You inverted XᵀX entry by entry. `1 / A` and `A ** -1` are not the matrix inverse.": (
                lambda X, y: 1 / (X.T @ X) @ X.T @ y
            ),
        },
    ),
    Exercise(
        "one-best-fit",
        has_one_best_fit,
        clue="A determinant depends on the units, and rounding rarely leaves it exactly zero. What "
        "counts the independent columns? NumPy has a function for it.",
        reasoning="There is one best fit when all the columns are independent, that is, when the "
        "rank equals the number of columns. `matrix_rank` judges smallness against the size of the "
        "matrix itself, so multiplying X by a constant cannot fool it.",
        inputs=arrays(
            ([[1, 0], [1, 1], [1, 2]],),
            ([[1, 2], [2, 4], [3, 6]],),
            ([[1e-90, 0], [0, 1e-90], [1e-90, 1e-90]],),
            ([[1e-4, 0], [0, 1e-4], [1e-4, 1e-4]],),
            ([[1, 2, 3], [4, 5, 7]],),
            ([[0.1, 0.7, 0.8], [0.2, 0.1, 0.3], [0.4, 0.3, 0.7], [0.6, 0.7, 1.3]],),
        ),
        mistakes={
            "You are still testing det == 0, which small units and rounding both defeat.": (
                lambda X: np.linalg.det(X.T @ X) != 0
            ),
            "A tolerance on the determinant still depends on the units. Use the rank.": (
                lambda X: abs(np.linalg.det(X.T @ X)) > 1e-10
            ),
            "rl.ols adds an intercept, unless you pass intercept=False.": (
                lambda X: rl.ols(X, np.ones(len(X))).rank == X.shape[1]
            ),
            "You compared the rank with the smaller side of X. With p > n it must still be p.": (
                lambda X: np.linalg.matrix_rank(X) == min(X.shape)
            ),
        },
    ),
    Exercise(
        "read-residuals",
        lambda: "B",
        clue="For each panel, ask: knowing the prediction, could I guess the *sign* of the "
        "residual?",
        reasoning="In B the residuals are positive at both ends and negative in the middle, so a "
        "bend would predict better. C fans out: its noise grows (heteroscedasticity), but its "
        "residuals still centre on zero everywhere. A is what a good fit looks like.",
        choices="ABC",
        mistakes={
            "A is the widest band, but it has no shape. That is "
            "noise, which no curve removes.": "A",
            "C fans out, so its noise is uneven. But it centres on zero all the way along.": "C",
        },
    ),
    Exercise(
        "best-single-feature",
        best_single_feature,
        clue="Loop over the columns, `abalone.X.T`. Fit `rl.ols` on each alone, and compare "
        "`.score`.",
        reasoning="Alone, shell weight reaches an R² of 0.39, against 0.53 for all eight. It has "
        "neither the largest coefficient in the full model nor the steepest slope alone: those "
        "depend on the units, and on the other features.",
        choices=["sex", "length", "diameter", "height", "whole", "shucked", "viscera", "shell"],
        mistakes={
            "Shucked weight has the largest coefficient with the others held fixed. Alone, it is "
            "the weakest measurement.": "shucked",
            "Height has the steepest slope, but only because its "
            "numbers are small. Compare R².": "height",
        },
    ),
]
