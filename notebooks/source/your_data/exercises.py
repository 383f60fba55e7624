"""Exercises of lesson 10."""

import numpy as np
from numpy.random import Generator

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


def _folds(rng: Generator) -> tuple[Array, Array]:
    a, b = np.abs(table(rng, p=2)).T
    return a, b


def _regions(rng: Generator) -> tuple[Array, Array]:
    known = rng.choice(20, rng.integers(3, 6), replace=False).astype(float)
    return rng.choice(known, rng.integers(5, 9)), known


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
]
