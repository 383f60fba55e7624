"""Exercises of lesson 18."""

from typing import Any

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, table


def fill_gaps(train: Array, new: Array) -> Array:
    filled = new.copy()
    for j in range(train.shape[1]):
        known = train[train[:, j] != -99, j]
        filled[new[:, j] == -99, j] = np.median(known)
    return filled


def how_unusual(X: Array, new: Array) -> Array:
    A = np.column_stack([np.ones(len(X)), X])
    rows = np.vstack([A, np.column_stack([np.ones(len(new)), new])])
    h = np.sum(rows.T * np.linalg.solve(A.T @ A, rows.T), axis=0)
    return h[len(X) :] / h[: len(X)].max()


def se_between(se_b: float, se_c: float, sigma: float, n_a: int) -> float:
    return np.sqrt(se_b**2 + se_c**2 - 2 * sigma**2 / n_a)


def whole_analysis() -> dict[str, Any]:
    import pandas as pd

    rows = pd.read_csv(rl.datasets.example_file("allotments")).dropna().query("soil_ph > 0")
    columns = [rows.sun_hours, rows.fertiliser_g, rows.soil_ph, rows.mulch == "yes"]
    mended = rl.infer(np.column_stack([*columns, rows.fertiliser_g**2]), rows.yield_kg)
    low, high = mended.interval([[8, 60, 6.5, 1, 60**2]], "new")
    return {
        "leave out": "sacks",
        "rows": len(rows),
        "ahead": "LWLR",
        "remedy": "square",
        "mulch": "less" if mended.high[3] < 5 else "more" if mended.low[3] > 5 else "unclear",
        "new plot": (low[0], high[0]),
    }


def _with_gaps(rng: Generator) -> tuple[Array, Array]:
    rows = table(rng, int(rng.integers(11, 15)))
    for j in range(rows.shape[1]):
        rows[[rng.integers(3), rng.integers(3, len(rows))], j] = -99
    return rows[3:], rows[:3]


def _old_and_new(rng: Generator) -> tuple[Array, Array]:
    rows = table(rng, int(rng.integers(11, 15)))
    return rows[3:], rows[:3]


def _three_groups(rng: Generator) -> tuple[float, float, float, int]:
    sigma, (n_a, n_b, n_c) = positive(rng), rng.integers(2, 60, 3).tolist()
    se_b, se_c = (float(f"{sigma * np.sqrt(1 / n_a + 1 / n):.4g}") for n in (n_b, n_c))
    return se_b, se_c, sigma, n_a


def _h(X: Array, new: Array, *, ones: bool = True) -> Array:
    A, rows = (np.insert(part, 0, 1, axis=1) if ones else part for part in (X, new))
    return np.sum((rows @ np.linalg.pinv(A)) ** 2, axis=1)


EXERCISES = [
    Exercise(
        "what-to-do-with-gaps",
        lambda: "B",
        clue=[
            "Is the aim to explain, or to predict?",
            "Recall the two panels of the explorer. In which did the intervals keep their promise?",
        ],
        reasoning="The tubes broke by accident, so the complete rows are still a fair sample. "
        "Their interval is wider, and it keeps its promise.",
        choices=["A", "B", "C"],
        mistakes={
            "In the filled rows, age takes the credit for cholesterol, and its interval is in "
            "the wrong place.": "A",
            "Then age takes the credit for cholesterol in every row. That answers another "
            "question.": "C",
        },
    ),
    Exercise(
        "fill-the-gaps",
        fill_gaps,
        clue=[
            "Take one column at a time. Its median comes from the known values of `train` alone.",
            "`train[train[:, 0] != -99, 0]` holds the known values of the first column.",
        ],
        reasoning="The medians are part of the model, so they are learnt from the training rows. "
        "A new row then gets the same prediction, whichever other rows arrive with it.",
        inputs=arrays(
            ([[1], [2], [9], [-99]], [[-99], [5]]),
            ([[1, 10], [-99, 20], [3, 60], [8, -99]], [[-99, 7], [4, -99], [6, 9]]),
        ),
        general=_with_gaps,
        mistakes={
            "You took the medians from the new rows. Learn them from `train`.": (
                lambda train, new: fill_gaps(new, new)
            ),
            "The training rows have gaps too. Leave their −99s out of the median.": (
                lambda train, new: np.where(new == -99, np.median(train, axis=0), new)
            ),
            "That is the mean. The task asks for the median.": lambda train, new: np.where(
                new == -99, np.mean(train, axis=0, where=train != -99), new
            ),
        },
    ),
    Exercise(
        "how-unusual",
        how_unusual,
        clue=[
            "Put a column of ones in front of both tables. The same (XᵀX)⁻¹, from the old rows "
            "alone, serves for the old rows and for the new.",
            "With the ones in place, `np.diag(new @ np.linalg.solve(X.T @ X, new.T))` is h₀ for "
            "each new row. The same with X in place of `new` gives the leverages.",
        ],
        reasoning="h₀ measures a row's distance from the mean of the old rows, counting for more "
        "the directions in which they hardly vary. So it sees a broken pattern among the features, "
        "which a check of each column's range cannot.",
        inputs=arrays(
            ([[0], [1], [2]], [[1], [4]]),
            ([[0, 0], [1, 2], [2, 1], [4, 4], [5, 6]], [[3, 3], [5, 0]]),
        ),
        general=_old_and_new,
        mistakes={
            "You left out the column of ones, and so measured from zero and not from the mean.": (
                lambda X, new: _h(X, new, ones=False) / _h(X, X, ones=False).max()
            ),
            "That is h₀ itself. Divide it by the largest leverage of the old rows.": _h,
            "You divided by the average leverage. The task asks for the largest.": (
                lambda X, new: _h(X, new) / _h(X, X).mean()
            ),
        },
    ),
    Exercise(
        "se-between",
        se_between,
        clue=[
            "Write each coefficient as a difference of two groups' means. A mean of m rows has "
            "variance σ²/m, and the means of different groups are independent.",
            "A's mean is in both coefficients, so each squared SE includes σ²/n_a. It cancels in "
            "the difference. What is left of each variance?",
        ],
        reasoning="Both coefficients are measured from A's mean, so both variances include its "
        "σ²/n_a. That mean cancels when you subtract, so take its variance out of each.",
        inputs=[(3.0, 4.0, 4.0, 4), (0.5, 0.5, 1.0, 8), (2.0, 1.5, 6.0, 36)],
        general=_three_groups,
        mistakes={
            "Variances add only for uncorrelated estimates. These two share A's mean.": (
                lambda se_b, se_c, sigma, n_a: np.hypot(se_b, se_c)
            ),
            "A's mean is in both variances, so it must come out twice.": (
                lambda se_b, se_c, sigma, n_a: np.sqrt(se_b**2 + se_c**2 - sigma**2 / n_a)
            ),
            "The shared error cancels in a difference. You have the SE of the sum.": (
                lambda se_b, se_c, sigma, n_a: np.sqrt(se_b**2 + se_c**2 + 2 * sigma**2 / n_a)
            ),
            "That is the variance. Take its square root.": lambda *given: se_between(*given) ** 2,
        },
    ),
    Exercise(
        "whole-analysis",
        whole_analysis,
        clue=[
            "Show the table as `rl.read_table` reads it, and its notes: can a pH be −99? Then "
            "ask when each column becomes known.",
            "If one method is clearly ahead, ask what it can do that the others cannot. Plot the "
            "residuals of least squares against each feature in turn.",
            "Too much fertiliser does harm. Add the fertiliser's square to the formula, and give "
            "the new plot to `get_prediction`.",
        ],
        reasoning="The sacks are counted at the harvest, and a pH of −99 is a code. LWLR is ahead "
        "because yield rises and then falls with fertiliser, which a square lets least squares "
        "follow too. Only then are its intervals worth reading. The code below gives the numbers; "
        "the lesson's model analysis has the comparison, the plots and the report.",
        tolerance=0.005,
        mistakes={
            "That is known in spring. Its coefficient may be near zero, but choosing features by "
            "their p-values spoils the intervals.": {"leave out": "soil_ph"},
            "One column predicts almost perfectly. Would you know it in spring?": {
                "leave out": "none"
            },
            "Three rows have a gap, and others hide one. Read the notes.": {"rows": 150},
            "That many have no empty cell. But can a pH be −99?": {"rows": 147},
            "With the leak left out, one gap is many paired standard errors wide. Compare again.": {
                "ahead": "none"
            },
            "Its gap to least squares is well within the noise. Look further down.": {
                "ahead": "ridge"
            },
            "It fits a straight model too, and does no better than least squares.": {
                "ahead": "lasso"
            },
            "It is a little behind least squares here, and fits the same straight model.": {
                "ahead": "stagewise"
            },
            "No Cook's distance is near 0.5. The pattern is in all the rows.": {"remedy": "drop"},
            "Robust standard errors leave the fit as it is, and its shape is wrong.": {
                "remedy": "robust"
            },
            "A log cannot turn a rise and a fall into a line. Plot the residuals against each "
            "feature.": {"remedy": "log"},
            "The straight fit's interval does hold 5, but its bend swells σ. Use the mended fit.": {
                "mulch": "unclear"
            },
            "A tiny p-value says that the gain is not 0. Compare the interval with 5.": {
                "mulch": "more"
            },
            "That is the interval for the mean of many such plots. One plot has its own noise.": {
                "new plot": (70.2, 72.2)
            },
            "That is from the straight fit, which is too low here and twice as wide.": {
                "new plot": (54.3, 77.5)
            },
            "That is the prediction ± one RMSE, which holds only about 68% of new plots.": {
                "new plot": (68.3, 74.1)
            },
        },
    ),
]
