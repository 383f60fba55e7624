"""Exercises of lesson 01."""

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def normal_equations(X: Array, y: Array) -> Array:
    return np.linalg.solve(X.T @ X, X.T @ y)


def has_one_best_fit(X: Array) -> bool:
    return np.linalg.matrix_rank(X) == X.shape[1]


def best_single_feature() -> str:
    data = rl.datasets.load("abalone")
    scores = [rl.ols(column, data.y).score(column, data.y) for column in data.X.T]
    return data.features[np.argmax(scores)]


def fit_through(X: Array, y: Array, x0: Array, y0: float) -> tuple[float, Array]:
    shifted = X - x0
    w = np.linalg.solve(shifted.T @ shifted, shifted.T @ (y - y0))
    return float(y0 - x0 @ w), w


def stretched_r2(r2: float, c: float) -> float:
    return r2 / (r2 + c**2 * (1 - r2))


def _perhaps_dependent(rng: np.random.Generator) -> tuple[Array]:
    """Whole numbers, so that whether a determinant is zero does not depend on the processor."""
    X = rng.integers(-9, 10, (rng.integers(5, 9), 3)).astype(float)
    return ([X, np.c_[X, -2 * X[:, 0]], np.c_[0 * X[:, 0], X]][rng.integers(3)],)


def _with_a_point(rng: np.random.Generator) -> tuple[Array, Array, Array, float]:
    X, y = regression(rng)
    return X[1:], y[1:], X[0], float(column(rng)[0])


def _slid(X: Array, y: Array, x0: Array, y0: float) -> tuple[float, Array]:
    w = rl.ols(X, y).coef
    return float(y0 - x0 @ w), w


EXERCISES = [
    Exercise(
        "normal-equations",
        normal_equations,
        clue=[
            "Set the gradient of RSS to zero. The residuals must be perpendicular to every "
            "column of X.",
            "The normal equations have the form Aw = c, with `X.T @ X` for A. What is c? "
            "`np.linalg.solve` does the rest.",
        ],
        reasoning="The gradient of RSS is zero where XᵀXw = Xᵀy. Solving that system gives "
        "(XᵀX)⁻¹Xᵀy without ever forming the inverse.",
        inputs=arrays(
            ([[1, 0], [1, 1], [1, 2]], [1, 3, 4]),
            ([[1, 2, 0], [1, 1, 3], [1, 0, 1], [1, 5, 2], [1, 3, 3]], [2, -1, 0, 7, 4]),
            ([[2], [4]], [3, 5]),
        ),
        general=regression,
        called="my_least_squares",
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
        clue=[
            "A determinant depends on the units, and rounding rarely leaves it exactly zero. "
            "What counts the columns that add something new?",
            "Compare `np.linalg.matrix_rank(X)` with the number of columns.",
        ],
        reasoning="There is one best fit when every column adds something new, that is, when the "
        "rank equals the number of columns. `matrix_rank` judges smallness against the size of the "
        "matrix itself, so multiplying X by a constant cannot fool it.",
        inputs=arrays(
            ([[1, 0], [1, 1], [1, 2]],),
            ([[1, 2], [2, 4], [3, 6]],),
            ([[1e-90, 0], [0, 1e-90], [1e-90, 1e-90]],),
            ([[1e-4, 0], [0, 1e-4], [1e-4, 1e-4]],),
            ([[1, 0, 1], [0, 1, 1]],),
            # The sum cancels so many digits that no processor's determinant rounds to zero.
            ([[1000.1, -999.4, 0.7], [2000.2, -1999.9, 0.3], [4000.6, -3999.3, 1.3]],),
        ),
        general=_perhaps_dependent,
        mistakes={
            "You are still testing det == 0, which tiny numbers and rounding both defeat.": (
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
        clue=[
            "A bend changes where the residuals are centred, and not how widely they scatter.",
            "For each panel, ask: knowing the prediction, could I guess the *sign* of the "
            "residual?",
        ],
        reasoning="In B the residuals are positive at both ends and negative in the middle, so a "
        "bend would predict better. C fans out: its scatter grows, but its "
        "residuals still centre on zero everywhere. A is what a good fit looks like.",
        choices="ABC",
        mistakes={
            "A is the widest band, but it has no shape. That is "
            "scatter, which no curve removes.": "A",
            "C fans out, so its scatter is uneven. But it centres on zero all the way along.": "C",
        },
    ),
    Exercise(
        "best-single-feature",
        best_single_feature,
        clue=[
            "Coefficients depend on the units, so they cannot tell you. Make eight fits.",
            "Loop over the columns, `abalone.X.T`. Fit `rl.ols` on each alone, and compare "
            "`.score`.",
        ],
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
    Exercise(
        "fit-through",
        fit_through,
        clue=[
            "A fit without a column of ones always passes through one particular point. Which?",
            "Move the origin to the given point: use `X - x0` and `y - y0`, and fit with no "
            "intercept.",
            "That gives w. Then choose b so that the prediction at x0, b + `x0` · w, is y0.",
        ],
        reasoning="A fit with no intercept always passes through the origin. So move the origin "
        "to the known point, by subtracting it from every row, and fit with no column of ones. "
        "That gives w. Then b is whatever makes the prediction at x0 equal y0.",
        inputs=arrays(([[0], [2], [3]], [1, 2, 6], [1], 3.0)),
        general=_with_a_point,
        mistakes={
            "Those are the ordinary slopes, from a fit with a free intercept. Once it is pinned "
            "at the point, other slopes fit better.": _slid,
            "Your w is right, but y0 is the height at x0. The intercept is the height at "
            "zero.": lambda X, y, x0, y0: (y0, fit_through(X, y, x0, y0)[1]),
            "You added the point as one more row. That pulls the fit towards it, but not "
            "through it.": (
                lambda X, y, x0, y0: (
                    (fit := rl.ols(np.vstack([X, x0]), np.r_[y, y0])).intercept,
                    fit.coef,
                )
            ),
            "You shifted X but not y, so the slopes are those of a fit through (x0, 0).": (
                lambda X, y, x0, y0: (
                    y0 - x0 @ (w := normal_equations(X - x0, y)),
                    w,
                )
            ),
        },
    ),
    Exercise(
        "stretched-r2",
        stretched_r2,
        clue=[
            "The square of the triangle's longest side is the RSS of the mean. The square of its "
            "upright side is the RSS of the line. What does Pythagoras say?",
            "The RSS of the mean is the sum of two parts: a share `r2` along the floor, and a "
            "share `1 - r2` from the residuals. Which one does stretching change, and by what "
            "factor?",
        ],
        reasoning="By Pythagoras, the RSS of the mean splits into a share R² along the floor, and "
        "a share 1 − R² from the residuals. Stretching leaves the first alone, and multiplies the "
        "second by c².",
        inputs=[(0.5, 2.0), (0.9, 3.0)],
        general=lambda rng: (positive(rng, 0.05, 0.98), positive(rng)),
        forbidden={"ols least_squares linalg corrcoef": "Find a formula, with no fit in it."},
        mistakes={
            "RSS is a sum of squares, so stretching the residuals by c multiplies it by c².": (
                lambda r2, c: r2 / (r2 + c * (1 - r2))
            ),
            "You kept the denominator fixed. The targets have moved, so their sum of "
            "squares changes too.": lambda r2, c: 1 - c**2 * (1 - r2),
            "That is the share left in the residuals, 1 − R².": (
                lambda r2, c: 1 - stretched_r2(r2, c)
            ),
        },
    ),
    Exercise(
        "worth-a-bend",
        lambda: "C",
        clue=[
            "A bend changes where the residuals are centred, and not how widely they scatter.",
            "For each panel, ask: knowing the prediction, could I guess the *sign* of the "
            "residual?",
        ],
        reasoning="In C the residuals are positive at both ends and negative between: weight "
        "grows faster than length. A squared term halves its MSE on the other abalone, "
        "although its R² was already 0.87. It helps none of the other three. R² "
        "measures the scatter, and only the plot shows whether a curve can remove it.",
        choices="ABCD",
        mistakes={
            "A has the lowest R², but a low R² does not mean a wrong shape. This is nearly "
            "all scatter, which no curve removes.": "A",
            "B fans out, so its scatter is uneven. But it centres on zero all the way along, "
            "so there is no bend to catch.": "B",
            "D has the highest R², which says nothing of shape. Its residuals form a level "
            "band, with a few strays.": "D",
        },
    ),
]
