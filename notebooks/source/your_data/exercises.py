"""Exercises of lesson 10."""

from typing import Any

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, table


def gap_in_ses(a: Array, b: Array) -> float:
    gaps = a - b
    return gaps.mean() / (gaps.std(ddof=1) / np.sqrt(len(gaps)))


def indicators(regions: Array, known: Array) -> Array:
    columns = []
    for region in known[1:]:
        columns.append(regions == region)
    return np.column_stack(columns).astype(float)


def from_gas(b: float, w_gas: float, w_oil: float) -> tuple[float, float, float]:
    return b + w_gas, -w_gas, w_oil - w_gas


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


def _folds(rng: Generator) -> tuple[Array, Array]:
    a, b = np.abs(table(rng, p=2)).T
    return a, b


def _regions(rng: Generator) -> tuple[Array, Array]:
    known = rng.choice(20, rng.integers(3, 6), replace=False).astype(float)
    return rng.choice(known, rng.integers(5, 9)), known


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
        "gap-in-ses",
        gap_in_ses,
        clue=[
            "Subtract first, fold by fold. From then on there is only one list of numbers.",
            "The standard error of a mean is the standard deviation over the square root of the "
            "count. Start from `(a - b).std(ddof=1)`.",
        ],
        reasoning="A hard fold raises both errors, and subtracting takes that out. The gap is the "
        "mean of the differences, and its standard error is their standard deviation over the "
        "square root of the number of folds.",
        inputs=arrays(([11, 23], [10, 20]), ([5, 9, 2, 7], [6, 12, 2, 9])),
        general=_folds,
        mistakes={
            "That treats the two methods' errors as independent, but they share their folds. "
            "Subtract fold by fold first.": lambda a, b: (
                np.mean(a - b) / np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))
            ),
            "You divided by the spread of one fold's gap. The mean of several is surer, by the "
            "square root of their number.": lambda a, b: gap_in_ses(a, b) / np.sqrt(len(a)),
            "NumPy's std divides by the count. Pass ddof=1.": lambda a, b: (
                np.mean(a - b) / np.std(a - b) * np.sqrt(len(a))
            ),
            "Mind the sign: the gap is positive when a has the larger errors.": [
                lambda a, b: gap_in_ses(b, a),
                lambda a, b: abs(gap_in_ses(a, b)),
            ],
        },
    ),
    Exercise(
        "indicators-for-new-rows",
        indicators,
        clue=[
            "The columns come from `known` alone. Each asks one yes-or-no question of every row.",
            "`regions == known[1]` is the first column. `np.column_stack` joins a list of them.",
        ],
        reasoning="The model learnt one coefficient for each of the first table's columns. So a "
        "region keeps its column, all 0s, even if no new row comes from it.",
        inputs=arrays(([1, 2, 3, 2], [1, 2, 3]), ([7, 7, 4], [5, 9, 4, 7])),
        general=_regions,
        mistakes={
            "The baseline gets no column: 0s in all the others already say it.": (
                lambda regions, known: indicators(regions, np.append(-1, known))
            ),
            "You took the regions from the new rows. Take them from `known`.": (
                lambda regions, known: 1.0 * (regions[:, None] == np.unique(regions)[1:])
            ),
        },
    ),
    Exercise(
        "measure-from-gas",
        from_gas,
        clue=[
            "Write down the old model's prediction for each kind of heating.",
            "The new intercept is the prediction for gas. A coefficient is the step from there.",
        ],
        reasoning="The intercept is the baseline's prediction, and each coefficient is a step from "
        "the baseline. So the intercept gains w_gas, and every step loses it.",
        inputs=[(100.0, 20.0, 5.0), (3.0, -1.0, 2.5)],
        general=lambda rng: (positive(rng), positive(rng), -positive(rng)),
        mistakes={
            "Oil is now measured from gas, so its coefficient changes too.": (
                lambda b, gas, oil: (b + gas, -gas, oil)
            ),
            "The intercept is the baseline's prediction, and the baseline is now gas.": (
                lambda b, gas, oil: (b, -gas, oil - gas)
            ),
        },
    ),
    Exercise(
        "spring-forecast",
        lambda: "D",
        clue=[
            "When does each feature become known?",
            "Only one of the two comparisons could be acted on in spring. Has it a clear gap?",
        ],
        reasoning="The sacks are counted at the harvest, so they are a leak, and the first "
        "comparison is no guide. Without them, LWLR is clearly ahead of every straight fit.",
        choices=["A", "B", "C", "D"],
        mistakes={
            "That is the lowest error of all, but would you know the sacks in spring?": "A",
            "No gap to ridge is clear in the first table. But it needs the sacks, in spring.": "B",
            "That is the right table. But another method is clearly ahead of ridge in it.": "C",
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
            "Show `garden`, and read its notes: can a pH be −99? Then ask when each column "
            "becomes known.",
            "If one method is clearly ahead, ask what it can do that the others cannot. Plot the "
            "residuals of least squares against each feature in turn.",
            "Too much fertiliser does harm. Add the column `garden.frame.fertiliser_g ** 2`, refit "
            "with `rl.infer`, and give the new plot that column too.",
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
