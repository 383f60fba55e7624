"""Lessons 06 to 09: ridge beats least squares on collinear sensors, though their SEs overlap."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import regresslib as rl

from ..questions import SAMPLE_SD, Assignment, Function, Question, Scope


def table(rng: Generator) -> pd.DataFrame:
    gases = rng.normal(size=(60, 3))
    gases[rng.integers(60)] = rng.uniform(4, 7, 3)  # smog, so that whose scale is used matters
    signals = gases @ rng.uniform(0, 1, (3, 16)) + rng.normal(0, 0.1, (60, 16))
    readings = 200 + signals * rng.uniform(5, 30, 16)
    air = pd.DataFrame(readings, columns=[f"s{j}" for j in range(1, 17)])
    air["ozone"] = rng.uniform(40, 60) + gases @ rng.uniform(3, 6, 3) + rng.normal(0, 4, 60)
    return air.round(1).assign(fold=rng.permutation(60) % 6)


def facts(scope: Scope) -> dict[str, Any] | None:
    X, y, fold = (scope[name].to_numpy() for name in ["sensors", "ozone", "fold"])

    def mse(lam: float, old: Any, new: Any) -> float:
        fit = rl.ridge(X[old], y[old], lam, standardize=True)
        return float(np.mean((y[new] - fit.predict(X[new])) ** 2))

    a, b = (np.array([mse(lam, fold != f, fold == f) for f in range(6)]) for lam in (0, 10))
    cv, se = np.mean([a, b, a - b], axis=1), np.std([a, b, a - b], axis=1, ddof=1) / np.sqrt(6)
    if not 3.1 * se[2] < cv[2] < 0.9 * (se[0] + se[1]):
        return None
    training = [mse(lam, fold >= 0, fold >= 0) for lam in (0, 10)]
    d = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), compute_uv=False)
    found = {"cv": cv, "se": se, "gap": cv[2] / se[2], "training": training, "d": d}
    true = cv[0] > 1.7 * training[0] and d[3] ** 2 < 5
    return found | {"df": np.sum(d**2 / (d**2 + 10))} if true else None


def _instruments(rng: Generator) -> tuple:
    return rng.normal(0, 3), rng.uniform(1.5, 4), rng.integers(2, 6), rng.integers(6, 12)


def _folded(rng: Generator) -> tuple:
    X = rng.normal(1, 2, (14, 3))
    y = 4 + X @ rng.normal(0, 0.5, 3) + rng.normal(0, 2, 14)
    return X, y, [0.3, 3.0, 30.0, 300.0], rng.permutation(14) % rng.integers(3, 5)


ASSIGNMENT = Assignment(
    name="hw3",
    title="Homework 3: choosing, and trusting the answer",
    story="""
You need lessons 06 to 09. A made-up air monitor has 16 cheap `sensors`, which respond to much the
same gases. In 60 independent samples of air, a costly instrument also measured the `ozone`. One
happened to catch a smog, and its readings are sound. The samples have been dealt into six folds of
ten, and `fold` says which each is in. It is not a feature.
""",
    table=table,
    setup="""
sensors, ozone, fold = table.drop(columns=["ozone", "fold"]), table.ozone, table.fold
""",
    questions=[
        Function(
            title="More rows, from a faulty instrument",
            name="pooled_error",
            text="""
You measure one true value `n` times with a sound instrument, and `m` times with one that reads too
high by `offset`. Every measurement also has independent noise, of standard deviation `sigma`. You
predict the sound instrument's next reading by the mean of all $n + m$. On paper, find the expected
test error, and return your formula. (Then see for yourself whether $m = 0$ is always best.)
""",
            solution="""
def pooled_error(offset, sigma, n, m):
    bias, variance = offset * m / (n + m), sigma**2 / (n + m)
    return bias**2 + variance + sigma**2
""",
            mistakes={
                "You left out the variance. Another sample would give another mean.": (
                    " + variance",
                    "",
                ),
                "You left out the noise of the new measurement.": (" + sigma**2", ""),
                "You left out the bias. On average, the faulty readings move the mean.": (
                    "bias**2 + ",
                    "",
                ),
                "The error has the square of the bias in it.": ("bias**2", "bias"),
                "Only some of the readings are off, so the bias is a share of the offset.": (
                    " * m / (n + m)",
                    "",
                ),
                "The faulty readings lower the variance too: that is their use.": (
                    "sigma**2 / (n + m)",
                    "sigma**2 / n",
                ),
                "A mean of many measurements varies less than one does.": (
                    "sigma**2 / (n + m)",
                    "sigma**2",
                ),
                "The noise adds its variance, and not its standard deviation.": (
                    "+ sigma**2",
                    "+ sigma",
                ),
            },
            example="1.0, 3.0, 4, 6",
            inputs=_instruments,
        ),
        Question(
            title="Is ridge ahead?",
            name="paired_gap",
            text="""
Cross-validate least squares, and ridge with $\\lambda = 10$, on the six given folds. Standardise
inside each split. Take the mean MSE of least squares less that of ridge: how many *paired*
standard errors is that gap? Pair as lesson 07 does, and use `ddof=1` for a standard error.
""",
            solution="""
def fold_mse(lam, held):
    fit = rl.ridge(sensors[~held], ozone[~held], lam, standardize=True)
    return np.mean((ozone[held] - fit.predict(sensors[held])) ** 2)


a, b = (np.array([fold_mse(lam, fold == f) for f in range(6)]) for lam in [0, 10])
paired_gap = np.mean(a - b) / (np.std(a - b, ddof=1) / np.sqrt(6))
""",
            also=[("lam, standardize", "lam * 50 / 49, standardize")],  # scaling with ddof=1
            mistakes={
                "You standardised before splitting, so the held-out rows had a say in the scale.": (
                    "    fit = rl.ridge(sensors[~held], ozone[~held], lam, standardize=True)\n"
                    "    return np.mean((ozone[held] - fit.predict(sensors[held])) ** 2)",
                    "    Z = sensors / sensors.std(ddof=0)\n"
                    "    fit = rl.ridge(Z[~held], ozone[~held], lam)\n"
                    "    return np.mean((ozone[held] - fit.predict(Z[held])) ** 2)",
                ),
                "You combined two separate standard errors. Subtract fold by fold first, so that "
                "what makes a fold hard for both cancels.": (
                    "np.std(a - b, ddof=1)",
                    "np.hypot(a.std(ddof=1), b.std(ddof=1))",
                ),
                "You divided by the standard deviation of the differences. The standard error of "
                "their mean is smaller.": (" / np.sqrt(6)", ""),
                "There are six differences, one for each fold, and not sixty.": (
                    "np.sqrt(6)",
                    "np.sqrt(60)",
                ),
                "Your standard deviation has ddof=0.": ("ddof=1", "ddof=0"),
                "You subtracted the other way round.": ("np.mean(a - b)", "np.mean(b - a)"),
                "Ridge was fitted in raw units.": (", standardize=True", ""),
            },
        ),
        Function(
            title="An error that you may report",
            name="nested_mse",
            text="""
Write nested cross-validation for ridge. `fold` has a label for each row of `X`, and the folds may
differ in size. Hold out each fold in turn, and predict it by ridge, with the $\\lambda$ from `lams`
that has the lowest leave-one-out error. Work out which rows that search may see, if the result is
to be honest. Return the MSE over all the rows. Do not standardise. You may use scikit-learn's
`RidgeCV` for the search.
""",
            solution="""
def nested_mse(X, y, lams, fold):
    squares = []
    for label in np.unique(fold):
        held = fold == label
        search = rl.ridge_cv(X[~held], y[~held], lams)
        fit = rl.ridge(X[~held], y[~held], search.best)
        squares.append((y[held] - fit.predict(X[held])) ** 2)
    return np.concatenate(squares).mean()
""",
            mistakes={
                "You chose λ on all the rows, so the held-out ones had a say. Search afresh "
                "inside each split.": ("X[~held], y[~held], lams", "X, y, lams"),
                "You fitted to all the rows, so the held-out ones were not new.": (
                    "X[~held], y[~held], search",
                    "X, y, search",
                ),
                "That is the error that chose λ, which is lucky as well as good.": (
                    "np.concatenate(squares).mean()",
                    "rl.ridge_cv(X, y, lams).mse.min()",
                ),
                "That is the one-standard-error rule. Take the λ with the lowest error.": (
                    "search.best",
                    "search.one_se",
                ),
                "You gave each fold an equal say. They differ in size, so average over rows.": (
                    "np.concatenate(squares).mean()",
                    "np.mean([part.mean() for part in squares])",
                ),
            },
            example="np.arange(6.0)[:, None], np.array([1.0, 3, 2, 5, 4, 7]), np.array([0.1, 10]), "
            "np.arange(6) % 3",
            inputs=_folded,
        ),
        Question(
            title="A penalty that means something",
            name="six_lam",
            text="""
Ridge keeps a share of each direction, its shrinkage factor. The sum of the factors says how many
directions' worth it keeps in all: 16 at $\\lambda = 0$, and fewer as $\\lambda$ grows. Standardise
the sensors, using all 60 rows. At which $\\lambda$ is that sum exactly six? You may find it by
trial and error.
""",
            solution="""
from scipy.optimize import brentq

Z = (sensors - sensors.mean()) / sensors.std(ddof=0)
d = np.linalg.svd(Z, compute_uv=False)
six_lam = brentq(lambda lam: np.sum(d**2 / (d**2 + lam)) - 6, 1e-6, 1e9)
""",
            also=[SAMPLE_SD],
            mistakes={
                "A shrinkage factor compares λ with the square of a singular value.": ("d**2", "d"),
                "You added 1 for the intercept. Add up only the shrinkage factors.": (
                    "- 6",
                    "- 5",
                ),
                "Those are the singular values in raw units. Standardise first.": (
                    " / sensors.std(ddof=0)",
                    "",
                ),
                "You summed what ridge removes from each direction. Sum what it keeps.": (
                    "d**2 / (",
                    "lam / (",
                ),
            },
        ),
        Question(
            title="A little off",
            name="too_low",
            text="""
A colleague standardises the sensors, puts a column of ones beside them to make $A$, and solves
$(A^\\top A + \\lambda I)\\, w = A^\\top y$ with $\\lambda = 10$, on all 60 rows. On average over
those rows, by how much do the colleague's predictions fall below those of this course's ridge at
the same $\\lambda$? You can compute both, or work it out on paper.
""",
            solution="""
# The ones are perpendicular to centred columns, so only the intercept changes.
theirs = ozone.sum() / (len(ozone) + 10)
too_low = ozone.mean() - theirs
""",
            mistakes={
                "They are different fits: that identity matrix penalises the intercept too.": (
                    " + 10",
                    "",
                ),
                "You subtracted the other way round.": (
                    "ozone.mean() - theirs",
                    "theirs - ozone.mean()",
                ),
                "That is the colleague's intercept, and not the gap.": ("ozone.mean() - ", ""),
            },
        ),
    ],
    written="""
The monitor's maker writes: "Least squares has a lower training MSE than ridge at $\\lambda = 10$.
On the six folds their ranges of CV ± SE overlap, so ridge is no better. We shall ship least
squares, and print its training MSE on the box."

Answer both arguments. Explain what is going on in terms of bias and variance, and of the singular
values of the standardised sensors. What error should go on the box? Would that change if
$\\lambda$ had been picked as the best of many on these same folds?
""",
    rubric="""
1. Training MSE ({training[0]:.1f} against {training[1]:.1f}) cannot decide: least squares
   minimises it, so it always wins.
2. The ranges do overlap ({cv[0]:.1f} ± {se[0]:.1f} against {cv[1]:.1f} ± {se[1]:.1f}), but hard
   folds are hard for both. The paired gap is {cv[2]:.1f} ± {se[2]:.1f}, or {gap:.1f} standard
   errors. That is over three, so ridge's lead is clear.
   Allow a wrong number that is carried over from question 2.
3. Least squares overfits: its held-out error is far above its training error, which is a sign of
   variance. Ridge accepts some bias to remove part of it.
4. The singular values fall from {d[0]:.1f} to {d[15]:.2f}, and from the fourth on they are at most
   {d[3]:.1f}. Least squares divides noise by the small ones. Ridge turns those directions
   down: its 16 shrinkage factors add up to {df:.1f}.
5. Print a held-out MSE, about {cv[1]:.0f} for ridge. Had these folds chosen λ, that would be
   optimistic, and it would take test rows or nested cross-validation.
""",
    facts=facts,
)
