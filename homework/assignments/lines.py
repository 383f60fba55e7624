"""Lessons 01 and 02: sunflowers grow along an S, which a line fits with a high R²."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import regresslib as rl

from ..questions import Assignment, Function, Question, Scope


def table(rng: Generator) -> pd.DataFrame:
    day, middle = rng.uniform(15, 95, 100), rng.uniform(50, 60)
    grown = rng.uniform(170, 260) / (1 + np.exp((middle - day) / rng.uniform(7, 9)))
    height = 20 + grown + rng.normal(0, rng.uniform(4, 6), 100)
    return pd.DataFrame({"day": day, "height": height}).round(1)


def facts(scope: Scope) -> dict[str, Any] | None:
    (x, y), (new, truth) = scope["train"].to_numpy().T, scope["test"].to_numpy().T
    line, ks = rl.ols(x, y), [0.5, 1.5, 4, 12, 40]
    residuals = y - line.predict(x)
    errors = [np.sqrt(np.mean((truth - rl.lwlr(x, y, new, k)) ** 2)) for k in ks]
    found = {
        "line": np.sqrt(np.mean((truth - line.predict(new)) ** 2)),
        "errors": ", ".join(f"{error:.1f}" for error in errors),
        "k": ks[np.argmin(errors)],
        "far": line.predict([150])[0],
        "tallest": max(y.max(), truth.max()),
        "last": x.max(),
        "local": rl.lwlr(x, y, [150], ks[np.argmin(errors)])[0],
    }
    stretches = [(15, 22), (32, 48), (62, 78), (88, 95)]
    sums = [residuals[(low <= x) & (x <= high)].sum() for low, high in stretches]
    true = (
        line.score(x, y) > 0.9
        and min(np.multiply(sums, [1, -1, 1, -1])) > 30
        and found["k"] in (1.5, 4)
        and 1.2 * min(errors) < errors[0] < 30
        and min(errors) < found["line"] / 2
        and found["far"] > 1.5 * found["tallest"]
        and np.sum(x == x.max()) == 1  # question 5 speaks of one plant
        and all(_solvable(x, query, ks[0]) for query in [*x, *new])
    )
    return found if true else None


def _solvable(x: np.ndarray, query: float, k: float) -> bool:
    """Whether lesson 02's own `local_line`, which solves the normal equations, is accurate here."""
    X = np.column_stack([np.ones(len(x)), x])
    return bool(np.linalg.cond((X.T * np.exp(-((x - query) ** 2) / (2 * k**2))) @ X) < 1e13)


def _scored(rng: Generator) -> tuple:
    y = rng.normal(10, 3, rng.integers(5, 9))
    return y, rng.uniform(0.5, 1.2) * y + rng.normal(1, 1.5, len(y))


def _curve(rng: Generator) -> tuple:
    x = rng.uniform(0, 10, 12)
    return x, 5 + 3 * np.sin(x) + rng.normal(size=12), rng.uniform(3, 7), rng.uniform(1.2, 2.5)


ASSIGNMENT = Assignment(
    name="hw1",
    title="Homework 1: lines, and lines that bend",
    story="""
You need lessons 01 and 02. In this made-up nursery, 100 sunflowers were each measured once: `day`
is a plant's age, and `height` is in centimetres. Fit on the 60 in `train`, always with an
intercept. The 40 in `test` are held out, and stand for new plants.
""",
    table=table,
    setup="""
train, test = table[:60], table[60:]
""",
    questions=[
        Question(
            title="How far off is the line?",
            name="line_rmse",
            text="""
Fit height to day by least squares. What is the line's RMSE on the new plants? The RMSE is the
square root of the mean squared residual.
""",
            solution="""
line = rl.ols(train.day, train.height)
line_rmse = np.sqrt(np.mean((test.height - line.predict(test.day)) ** 2))
""",
            mistakes={
                "That is the training error. Score the line on plants that it has not seen.": (
                    "test.",
                    "train.",
                ),
                "You fitted the line to the held-out plants, so they were no longer new.": (
                    "train.",
                    "test.",
                ),
                "That is the MSE, in square centimetres. Take its root.": ("np.sqrt", ""),
                "You added the squares up. RSS grows with the rows: take the mean.": (
                    "np.mean",
                    "np.sum",
                ),
                "Your line has no intercept, so it is forced through the origin.": (
                    "train.height)",
                    "train.height, intercept=False)",
                ),
            },
        ),
        Function(
            title="R² for any predictions",
            name="r_squared",
            text="""
Return the $R^2$ of `predictions` for the targets `y`, two 1-D arrays. The predictions may come
from any method, fitted to any rows, and may be very bad.
""",
            solution="""
def r_squared(y, predictions):
    return 1 - np.sum((y - predictions) ** 2) / np.sum((y - y.mean()) ** 2)
""",
            mistakes={
                "That is the squared correlation, which forgives a wrong level or scale. It is R² "
                "only for least squares on its own rows.": (
                    "return",
                    "return np.corrcoef(y, predictions)[0, 1] ** 2  #",
                ),
                "That is the spread of the predictions over that of y. It is R² only for least "
                "squares on its own rows.": (
                    "1 - np.sum((y - predictions)",
                    "np.sum((y.mean() - predictions)",
                ),
                "The variance of the residuals ignores their mean, so a constant miss is free.": (
                    "np.sum((y - predictions) ** 2)",
                    "len(y) * np.var(y - predictions)",
                ),
                "That is the share that is left unexplained.": ("1 - ", ""),
                "R² compares with predicting the mean of y, and not with predicting zero.": (
                    "y - y.mean()",
                    "y",
                ),
                "R² compares with the mean of y, and not with that of the predictions.": (
                    "y.mean()",
                    "predictions.mean()",
                ),
                "R² can be negative: predictions can be worse than the mean.": (
                    "1 - np.sum((y - predictions) ** 2) / np.sum((y - y.mean()) ** 2)",
                    "max(0, 1 - np.mean((y - predictions) ** 2) / y.var())",
                ),
            },
            example="np.array([1.0, 2, 4]), np.array([2.0, 2, 3])",
            inputs=_scored,
        ),
        Function(
            title="How fast is it growing?",
            name="local_slope",
            text="""
LWLR fits a whole line at each query, and then keeps only its height there. Its slope is useful
too: for the sunflowers, it is the growth in a day. Return the slope of the local line at the
number `query`, for the 1-D arrays `x` and `y`, with lesson 02's Gaussian kernel of bandwidth `k`.
""",
            solution="""
def local_slope(x, y, query, k):
    weights = np.exp(-((x - query) ** 2) / (2 * k**2))
    X = np.column_stack([np.ones(len(x)), x])
    w = np.linalg.solve((X.T * weights) @ X, (X.T * weights) @ y)
    return w[-1]
""",
            mistakes={
                "Your weights are the squares of the kernel's. Either its 2 is missing, or you "
                "multiplied the rows by the weights before a fit that squares them.": (
                    "2 * k**2",
                    "k**2",
                ),
                "The bandwidth is a distance, so the kernel must square it.": ("k**2", "k"),
                "Your local line has no intercept, so it is forced through the origin.": (
                    "np.ones(len(x)), x",
                    "x",
                ),
                "That is the prediction at the query, and not the slope.": (
                    "w[-1]",
                    "w[0] + w[1] * query",
                ),
                "That is the intercept, and not the slope.": ("w[-1]", "w[0]"),
                "Every row has the same say, so that is the slope of least squares.": (
                    " * weights",
                    "",
                ),
            },
            example="np.array([0.0, 1, 2, 3]), np.array([1.0, 2, 5, 6]), 1.2, 0.8",
            inputs=_curve,
        ),
        Question(
            title="The price of a close fit",
            name="chosen_rmse",
            text="""
A grower tries LWLR with $k$ = 0.5, 1.5, 4, 12 and 40 days, and keeps the $k$ with the lowest
*training* error. What RMSE will the grower then get on the new plants?
""",
            solution="""
def rmse(rows, k):
    return np.sqrt(np.mean((rows.height - rl.lwlr(train.day, train.height, rows.day, k)) ** 2))


chosen = min([0.5, 1.5, 4, 12, 40], key=lambda k: rmse(train, k))
chosen_rmse = rmse(test, chosen)
""",
            mistakes={
                "That is the training error, where each plant helps to predict itself.": (
                    "rmse(test, chosen)",
                    "rmse(train, chosen)",
                ),
                "You chose k by the held-out error. That is wiser, but not what the grower did.": (
                    "rmse(train, k)",
                    "rmse(test, k)",
                ),
                "That is the MSE, in square centimetres. Take its root.": ("np.sqrt", ""),
                "You fitted to the held-out plants, so they were no longer new.": (
                    "train.day, train.height",
                    "rows.day, rows.height",
                ),
            },
        ),
        Question(
            title="Who holds up the line?",
            name="top_share",
            text="""
Ask LWLR, with $k = 4$, about day 120, which is beyond the data. What share of the total weight
goes to the one training plant that gets most? Give a fraction between 0 and 1.
""",
            solution="""
weights = np.exp(-((train.day - 120) ** 2) / (2 * 4**2))
top_share = weights.max() / weights.sum()
""",
            mistakes={
                "That is the weight itself. Only ratios of weights matter: divide by the total.": (
                    " / weights.sum()",
                    "",
                ),
                "The 2 is missing from your kernel.": ("2 * 4**2", "4**2"),
                "The bandwidth is a distance, so the kernel must square it.": ("4**2", "4"),
                "You counted the held-out plants, which take no part in the fit.": (
                    "train.",
                    "table.",
                ),
            },
            also=[("weights.max()", "100 * weights.max()")],
        ),
    ],
    written="""
The grower writes: "The straight line has an $R^2$ above 0.9, so sunflowers grow at a steady rate.
I shall use the line to tell customers how tall a plant will be on day 150."

Reply. Does that $R^2$ show steady growth, and what do the line's residuals say? Which method
would you use within the days measured, with which of question 4's bandwidths if any, and why?
What can be said about day 150, by either method?
""",
    rubric="""
1. A high R² says that the trend is large beside the scatter, and not that its shape is right.
2. The residuals are not shapeless: by day, they run above zero, below, above and below. Growth is
   slow, then fast, then slow.
3. Chooses LWLR by its error on the new plants. The five bandwidths give RMSEs of {errors} cm,
   against the line's {line:.1f}, so k = {k} is best. Accept a near tie.
4. Says why a middle k wins: a small one follows the noise, though its training error is lowest,
   and a large one misses the bend.
5. Day 150 is an extrapolation for *both* methods. The line says {far:.0f} cm, though growth is
   levelling off and the tallest plant has {tallest:.0f}. LWLR would rest on the last few plants,
   up to day {last:.0f}: with k = {k}, it says {local:.0f} cm. Neither can be trusted.
""",
    facts=facts,
)
