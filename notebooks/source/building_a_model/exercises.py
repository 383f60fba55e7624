"""Exercises of lesson 13."""

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def partial_f(rss_small: float, rss_big: float, n: int, p: int, q: int) -> float:
    gain = (rss_small - rss_big) / q
    noise = rss_big / (n - p - 1)
    return gain / noise


def free_line_columns(x: Array, group: Array, count: int) -> Array:
    indicators, products = [], []
    for level in range(1, count):
        indicators.append(group == level)
        products.append(x * (group == level))
    return np.column_stack([x, *indicators, *products])


def f_at_aic_tie(n: int, p: int, q: int) -> float:
    return (np.exp(2 * q / n) - 1) * (n - p - 1) / q


def featherweight_gentoo() -> dict[str, float | str]:
    return {"slope": 54, "gentoo": "heavier", "bic": "parallel"}


def added_variable(X: Array, y: Array, j: int) -> tuple[Array, Array]:
    others = np.delete(X, j, axis=1)
    extra_x = X[:, j] - rl.ols(others, X[:, j]).predict(others)
    extra_y = y - rl.ols(others, y).predict(others)
    return extra_x, extra_y


def _sizes(rng: Generator) -> tuple[int, int, int]:
    q = int(rng.integers(1, 5))
    return int(rng.integers(15, 80)), q + int(rng.integers(1, 6)), q


def _two_fits(rng: Generator) -> tuple[float, float, int, int, int]:
    rss = positive(rng, 10, 100)
    return (rss + positive(rng, 1, 50), rss, *_sizes(rng))


def _groups(rng: Generator) -> tuple[Array, Array, int]:
    count = int(rng.integers(2, 5))
    return column(rng, 9), rng.permutation(np.arange(9) % count), count


EXERCISES = [
    Exercise(
        "partial-f",
        partial_f,
        clue=[
            "F compares what each new column gained with what a useless column would gain.",
            "The top is the fall in RSS for each new column. The bottom is the big model's "
            "estimate of the noise's variance.",
        ],
        reasoning="Each of the q new columns lowered RSS by (RSS_small − RSS_big) / q. A useless "
        "one would lower it by about the noise's variance, which we estimate by "
        "RSS_big / (n − p − 1).",
        inputs=[(30.0, 10.0, 14, 3, 2), (120.0, 100.0, 25, 4, 1)],
        general=_two_fits,
        mistakes={
            "Share the fall in RSS among the q new columns.": lambda small, big, n, p, q: (
                q * partial_f(small, big, n, p, q)
            ),
            "The intercept is a coefficient too: divide the big"
            " model's RSS by n − p − 1.": lambda small, big, n, p, q: partial_f(
                small, big, n + 1, p, q
            ),
            "Estimate the noise from the big model. The small "
            "one's RSS may hold real signal.": lambda small, big, n, p, q: (
                partial_f(small, big, n, p, q) * big / small
            ),
        },
    ),
    Exercise(
        "free-line-columns",
        free_line_columns,
        clue=[
            "`group == 1` is the indicator of group 1. With three groups you need five columns.",
            "Loop over `range(1, count)`, and fill one list with indicators and another with x "
            "times each. `np.column_stack` sets a list of columns side by side.",
        ],
        reasoning="The baseline's line comes from the intercept and x. Every other group gets an "
        "indicator, which shifts its line, and a product, which tilts it.",
        inputs=arrays(([2, 3, 5], [0, 1, 1], 2), ([2, 3, 5, 7], [2, 0, 1, 2], 3)),
        general=_groups,
        mistakes={
            "Group 0 is the baseline, and gets no columns of its own.": lambda x, group, count: (
                free_line_columns(x, group + 1, count + 1)
            ),
            "Those give parallel lines. Add x times each indicator.": lambda x, group, count: (
                free_line_columns(x, group, count)[:, :count]
            ),
            "Leave out the column of ones.": lambda x, group, count: np.c_[
                np.ones(len(x)), free_line_columns(x, group, count)
            ],
        },
    ),
    Exercise(
        "aic-tie",
        f_at_aic_tie,
        clue=[
            "Write the AIC of each model, and set the two equal. The"
            " small model has p − q columns.",
            "A difference of logs is the log of a ratio, so you can solve for RSS_small / RSS_big. "
            "Then write F in terms of that ratio.",
        ],
        reasoning="At a tie, n log(RSS_small / RSS_big) = 2q, so the ratio is exp(2q / n). And F "
        "is that ratio less 1, times (n − p − 1) / q.",
        inputs=[(10, 2, 1), (20, 5, 2)],
        general=_sizes,
        mistakes={
            "That is the limit for very many rows. Find the exact value.": [
                lambda n, p, q: 2.0,
                lambda n, p, q: 2 * (n - p - 1) / n,
            ],
            "That is the ratio of the two RSS. Now turn it into F.": lambda n, p, q: np.exp(
                2 * q / n
            ),
            "F uses the fall in RSS, so take 1 from the ratio.": lambda n, p, q: (
                np.exp(2 * q / n) * (n - p - 1) / q
            ),
        },
    ),
    Exercise(
        "featherweight-gentoo",
        featherweight_gentoo,
        clue=[
            "Write out the Adelies' line and the Gentoos' line. At what length of flipper is the "
            "gap between them equal to the indicator's coefficient?",
            "The gap is the indicator's coefficient, plus the interaction's times the length. And "
            "for BIC, lower is better.",
        ],
        reasoning="The Gentoos' slope is the baseline's plus their interaction. His four kilograms "
        "are the gap at a flipper of length zero. At 210 mm the steeper slope has more than made "
        "that up, and the Gentoo is over 300 g heavier. BIC is a little lower for parallel lines.",
        mistakes={
            "That is the slope of the baseline, the Adelies.": {"slope": 33},
            "That is how much steeper the Gentoos' line is. Add the baseline's slope.": {
                "slope": 21
            },
            "The indicator alone is the gap at a length of zero. Add 210 times the interaction.": {
                "gentoo": "lighter"
            },
            "For BIC, lower is better.": {"bic": "free"},
        },
    ),
    Exercise(
        "added-variable",
        added_variable,
        clue=[
            "You need two fits to the same features. One has column j as its target.",
            "A fit's residuals are `y - rl.ols(X, y).predict(X)`. Do that twice, with the other "
            "columns in place of `X`.",
        ],
        reasoning="Each residual is the part that the other features cannot explain. The slope of "
        "the second on the first is the coefficient of column j in the full fit.",
        inputs=arrays(([[0, 1], [1, 0], [2, 4], [5, 2]], [1, 2, 6, 4], 0)),
        general=lambda rng: (*regression(rng), int(rng.integers(2))),
        mistakes={
            "Return the feature's residuals first.": lambda X, y, j: added_variable(X, y, j)[::-1],
            "Take the other features out of column j too.": lambda X, y, j: (
                X[:, j],
                added_variable(X, y, j)[1],
            ),
            "Leave column j out of the fit to y.": lambda X, y, j: (
                added_variable(X, y, j)[0],
                y - rl.ols(X, y).predict(X),
            ),
        },
    ),
]
