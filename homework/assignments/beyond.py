"""Lessons 16 and 17: a fish's fat shows in its shape, a small part of the variance of its sizes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import regresslib as rl

from ..questions import SAMPLE_SD, Assignment, Function, Question, Scope


def table(rng: Generator) -> pd.DataFrame:
    size, plump = rng.normal(size=(2, 80))
    shape = np.outer(plump, [-0.18, -0.18, 0.18, 0.18, 0.18]) + rng.normal(0, 0.05, (80, 5))
    sizes = (1 + 0.12 * (size[:, None] + shape)) * [70, 15, 40, 16, 9]
    fish = pd.DataFrame(sizes, columns=["length", "skull", "girth", "depth", "width"])
    fish["water"] = 10.5 + 1.5 * size + rng.uniform(-2.5, 2.5, 80)  # so a mean is a poor guess
    fat = 17 + rng.uniform(1.8, 2.4) * plump + 0.3 * size - rng.uniform(0.2, 0.35) * fish.water
    fish["fat"] = fat + rng.normal(0, 0.7, 80)
    fish.loc[rng.choice(np.arange(10, 80), rng.integers(3, 7), replace=False), "water"] = -99
    return fish.round(1)


def facts(scope: Scope) -> dict[str, Any] | None:
    X, y = scope["sizes"].to_numpy(), scope["fat"].to_numpy()
    U, d, Vt = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), full_matrices=False)
    share, second = d**2 / np.sum(d**2), Vt[1] * np.sign(Vt[1, 2])
    errors = np.zeros(3)
    for held in np.split(np.arange(80), 10):
        old = np.delete(X, held, 0), np.delete(y, held)
        for i, m in enumerate([1, 2, 5]):
            errors[i] += np.sum((y[held] - rl.pcr(*old, m, standardize=True).predict(X[held])) ** 2)
    rmse, (low, high) = np.sqrt(errors / 80), rl.infer(X, y).interval(X, "new")
    alone = max(np.corrcoef(size, y)[0, 1] ** 2 for size in X.T)
    true = (
        share[0] > 0.955
        and np.ptp(Vt[0]) < 0.03
        and min(second * [-1, -1, 1, 1, 1]) > 0.2
        and rmse[0] > 0.93 * y.std()
        and max(rmse[1:]) < 0.65 * rmse[0]
        and np.corrcoef(U[:, 0], y)[0, 1] ** 2 > 0.01  # or question 2's answer would print as 0.00
        and alone < 0.2
    )
    found = {"share": share, "rmse": rmse, "sd": y.std(), "margin": np.mean(high - low) / 2}
    standing_in = min(abs(np.corrcoef(size, U[:, 0])[0, 1]) for size in X.T)
    return found | {"alone": alone, "standing_in": standing_in} if true else None


def _settings(rng: Generator) -> tuple:
    return rng.uniform(0.1, 2), rng.uniform(0.1, 0.9), rng.integers(20, 200)


def _components(rng: Generator) -> tuple:
    p = rng.integers(3, 6)
    X = rng.normal(2, 1, (9, p)) * rng.uniform(0.5, 3, p)
    return X, rng.normal(5, 2, 9), rng.integers(1, p)


ASSIGNMENT = Assignment(
    name="hw6",
    title="Homework 6: components, priors and the elastic net",
    story="""
You need lessons 16 and 17. A made-up fish farm wants to know a salmon's `fat`, in per cent,
without cutting it open. For 80 fish it has five `sizes`, in centimetres, and the temperature of
the `water`, in °C. The table is just as the farm sent it. Only question 1 uses the water: for the
others, use the five sizes of all 80 fish.
""",
    table=table,
    setup="""
sizes, fat = table.drop(columns=["water", "fat"]), table.fat
""",
    questions=[
        Question(
            title="Look before you fit",
            name="water_slope",
            text="""
When the farm's thermometer fails, it records an impossible number. Look the table over, as with
`table.describe()`, and drop those rows. Fit fat to all six features by least squares. By how much
does the predicted fat change for one more degree, holding the sizes fixed?
""",
            solution="""
known = table[table.water > -99]
water_slope = rl.ols(known.drop(columns="fat"), known.fat).coef[-1]
""",
            mistakes={
                "No water is at −99 °C. That is a code for 'unknown', and those few rows set "
                "your slope.": ("table[table.water > -99]", "table"),
                "An unknown temperature is not 0 °C. Drop those rows.": (
                    "table[table.water > -99]",
                    "table.replace(-99, 0)",
                ),
                "You filled the unknown temperatures with their mean, which makes up "
                "measurements. Drop those rows.": (
                    "table[table.water > -99]",
                    "table.replace(-99, table.water[table.water > -99].mean())",
                ),
                "That is the slope on water alone, with the sizes not held fixed.": (
                    'known.drop(columns="fat")',
                    "known.water",
                ),
                "That is for one standard deviation, and not for one degree.": (
                    "coef[-1]",
                    "coef[-1] * known.water.std()",
                ),
            },
        ),
        Question(
            title="Ninety-five per cent of what?",
            name="pcr_r2",
            text="""
Standardise the five sizes, and keep the fewest principal components that hold 95% of their
variance. What $R^2$ does PCR with those components reach for `fat`, on these same fish?
""",
            solution="""
Z = (sizes - sizes.mean()) / sizes.std(ddof=0)
d = np.linalg.svd(Z, compute_uv=False)
held = np.cumsum(d**2) / np.sum(d**2)
m = np.argmax(held >= 0.95) + 1
pcr_r2 = rl.pcr(Z, fat, m).score(Z, fat)
""",
            mistakes={
                "You kept too many components. A component's variance goes with the square of "
                "its singular value.": ("d**2", "d"),
                "That is the share of the variance of the sizes, in which fat has no part.": (
                    "rl.pcr(Z, fat, m).score(Z, fat)",
                    "held[m - 1]",
                ),
                "Those are the components in raw units, where length dominates. Standardise.": (
                    " / sizes.std(ddof=0)",
                    "",
                ),
            },
        ),
        Function(
            title="Let the target choose",
            name="best_components",
            text="""
PCR keeps the `m` components with the most variance. Keep instead the `m` that *lower RSS most*.
As lesson 08's patterns $u_j$ are perpendicular, you can work out on paper what each takes off
RSS, with no search over subsets. Centre `X` and `y`, but do not standardise. Return the
coefficients, one for each column of `X`, without the intercept.
""",
            solution="""
def best_components(X, y, m):
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    amounts = U.T @ (y - y.mean())
    kept = np.argsort(-(amounts**2))[:m]
    return Vt[kept].T @ (amounts[kept] / d[kept])
""",
            mistakes={
                "That is plain PCR, in which y has no say.": ("amounts**2", "d"),
                "You ranked by the coefficient along each direction. A weak direction can have a "
                "large one, and yet explain little.": ("amounts**2", "abs(amounts / d)"),
                "You ranked by each component's pull on y, which favours the long ones.": (
                    "amounts**2",
                    "abs(amounts * d)",
                ),
                "A negative amount of a pattern lowers RSS as much as a positive one.": (
                    "amounts**2",
                    "amounts",
                ),
                "You kept the components that lower RSS least.": ("-(amounts**2)", "amounts**2"),
                "To make a pattern, least squares divides by its singular value.": (
                    " / d[kept]",
                    "",
                ),
                "You did not centre X.": (" - X.mean(axis=0)", ""),
            },
            example="np.array([[1.0, 2], [2, 1], [3, 5], [4, 4]]), np.array([1.0, 3, 4, 7]), 1",
            inputs=_components,
        ),
        Question(
            title="A belief as a penalty",
            name="girth_mode",
            text="""
Before seeing these fish, a biologist believed that the coefficient of each *standardised* size is
normal around zero, independently, with a standard deviation of 0.5. The noise has a standard
deviation of 1.2, and the intercept is free. At the posterior's mode, what is the standardised
coefficient of `girth`?
""",
            solution="""
Z = (sizes - sizes.mean()) / sizes.std(ddof=0)
girth_mode = rl.ridge(Z, fat, 1.2**2 / 0.5**2).coef[2]
""",
            also=[SAMPLE_SD],
            mistakes={
                "λ is a ratio of variances, and not of standard deviations.": ("**2", ""),
                "Your λ is upside down. A narrow prior, or noisy data, makes it large.": (
                    "1.2**2 / 0.5**2",
                    "0.5**2 / 1.2**2",
                ),
                "Your λ leaves out the noise.": ("1.2**2", "1"),
                "That is for one centimetre, and not for one standard deviation.": (
                    "coef[2]",
                    "coef[2] / sizes.girth.std(ddof=0)",
                ),
            },
        ),
        Function(
            title="Reading someone else's settings",
            name="from_sklearn",
            text="""
A paper fitted scikit-learn's `ElasticNet(alpha, l1_ratio=l1_ratio)` to `n` rows. Return the pair
`lam, mix` with which `rl.elastic_net` gives the same fit. Lesson 16 converts in the other
direction. You can test your answer on the fish.
""",
            solution="""
def from_sklearn(alpha, l1_ratio, n):
    l1, l2 = 2 * n * alpha * l1_ratio, n * alpha * (1 - l1_ratio)
    return l1 + l2, l1 / (l1 + l2)
""",
            mistakes={
                "l1_ratio is not the mix, since scikit-learn halves its squared penalty.": (
                    ", n * alpha",
                    ", 2 * n * alpha",
                ),
                "scikit-learn divides RSS by 2n, and not by n, so the absolute penalty doubles.": (
                    "2 * n",
                    "n",
                ),
                "scikit-learn divides RSS by 2n, so λ must grow with the rows.": ("n * ", ""),
                "Those are λ₁ and λ₂. Turn them into λ and the mix.": (
                    "l1 + l2, l1 / (l1 + l2)",
                    "l1, l2",
                ),
                "Those are the wrong way round. Return λ first, and then the mix.": (
                    "l1 + l2, l1 / (l1 + l2)",
                    "l1 / (l1 + l2), l1 + l2",
                ),
                "The mix is the share of the absolute penalty, and not of the squared one.": (
                    "l1 / (",
                    "l2 / (",
                ),
            },
            example="0.3, 0.5, 80",
            inputs=_settings,
        ),
    ],
    written="""
A consultant reports: "I ran PCR on the components that hold 95% of the variance of the
standardised sizes, since the rest are noise. It predicts fat badly, so the sizes are of little use.
If you do use it, it needs only one measurement for each component that it keeps. Quote each
prediction ± one RMSE, as a 95% interval."

Answer these claims. Say what the first two components measure in a fish, and compare numbers of
components on held-out rows. What should the farm fit, and what should it quote?
""",
    rubric="""
1. Components are ranked by the variance of the sizes, and fat has no say. The second holds only
   {share[1]:.1%} of it, against {share[0]:.1%}, yet it is no noise.
2. The first is overall size, with nearly equal weights. The second is shape: girth, depth and
   width against length and skull. Fat goes with being plump for one's length.
3. Held-out error shows that the sizes do predict. Ten-fold RMSE is about {rmse[0]:.2f} with one
   component, {rmse[1]:.2f} with two and {rmse[2]:.2f} with all five, where fat's standard
   deviation is {sd:.2f}. Other folds will differ a little. Fit two or more, or least squares.
4. PCR drops directions, and not features: even one component is a blend of all five sizes. Also
   right: any one size nearly stands in for the first (correlation about {standing_in:.2f} or more),
   but none predicts fat alone (R² at most {alone:.2f}), so the farm must take more than one.
5. With normal noise, ± one RMSE holds only about 68% of new fish. Quote a prediction interval: for
   least squares on the five sizes, the 95% one is about ± {margin:.1f}.
""",
    facts=facts,
)
