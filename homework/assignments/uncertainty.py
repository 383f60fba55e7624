"""Class 4: delivery times fan out with distance, and one long trip steers the fit."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

import regresslib as rl

from ..questions import Assignment, Function, Question, Scope


def table(rng: Generator) -> pd.DataFrame:
    km, parcels, rain = rng.uniform(1, 15, 90), rng.integers(1, 9, 90), rng.random(90) < 0.4
    noise = (0.5 + 0.7 * km) * rng.normal(size=90)
    # One trip is long and quick. Another has even more leverage, but is as the model expects.
    far, loaded = rng.choice(90, 2, replace=False)
    km[far], rain[far], noise[far] = rng.uniform(27, 31), False, -rng.uniform(28, 36)
    parcels[loaded], noise[loaded] = rng.integers(24, 29), 0
    pace = rng.uniform(2.5, 3.5) + rng.uniform(0.6, 1) * rain
    minutes = 8 + pace * km + rng.uniform(1.5, 2.5) * parcels + noise
    trips = {"km": km, "parcels": parcels, "rain": rain.astype(int), "minutes": minutes}
    return pd.DataFrame(trips).round(1)


def facts(scope: Scope) -> dict[str, Any] | None:
    X, y = scope["features"].to_numpy(), scope["minutes"].to_numpy()
    fit = rl.infer(X, y, level=0.9)
    thirds = np.split(np.argsort(X[:, 0], kind="stable"), 3)

    def coverage(y: np.ndarray, weights: Any = None, robust: bool = False) -> list[float]:
        refit = rl.infer(X, y, level=0.9, weights=weights, robust=robust)
        low, high = refit.interval(X, "new", weights=weights)
        return [float(np.mean(((low <= y) & (y <= high))[rows])) for rows in thirds]

    held, robust = coverage(y), coverage(y, weights=np.ones(len(y)), robust=True)
    weighted, logged = coverage(y, weights=1 / X[:, 0] ** 2), coverage(np.log(y))
    spread = [fit.residuals[rows].std() for rows in thirds]
    second, row = np.argsort(fit.cooks)[-2:]
    slopes = fit.coef[0], rl.ols(np.delete(X, row, 0), np.delete(y, row)).coef[0]
    true = (
        spread[2] > 2.2 * spread[0]
        and held[0] == 1
        and held[2] <= 0.8
        and fit.cooks[row] > 0.7
        and fit.cooks[second] < 0.25
        and row == X[:, 0].argmax()
        and slopes[1] > 1.08 * slopes[0]
        and robust[0] - robust[2] > 0.15
        and all(abs(each[0] - each[2]) < 0.11 for each in (weighted, logged))
    )
    found = {"held": held, "spread": spread, "row": row, "slopes": slopes, "km": X[row, 0]}
    remedies = {"robust": robust, "weighted": weighted, "logged": logged}
    return found | remedies | {"cooks": fit.cooks[row]} if true else None


def _claimed(rng: Generator) -> tuple:
    X, w, j = rng.normal(2, 1, (rng.integers(7, 10), 2)), rng.normal(0, 1, 2), rng.integers(2)
    return X, 3 + X @ w + rng.normal(size=len(X)), j, w[j] + rng.normal(0, 0.5)


def _round(rng: Generator) -> tuple:
    X, y = _claimed(rng)[:2]
    new = rng.normal(3, 1, (rng.integers(2, 5), 2))
    return np.insert(X, 0, 1, axis=1), y, np.insert(new, 0, 1, axis=1)


ASSIGNMENT = Assignment(
    name="hw4",
    title="Homework 4: uncertainty and diagnostics",
    story="""
You need lessons 01, 11 and 12. A made-up courier timed 90 separate trips. The features are the
distance in `km`, the number of `parcels`, and an indicator of `rain`. **The plain model** is least
squares of `minutes` on those three, with an intercept, fitted to all the rows.
""",
    table=table,
    setup="""
features, minutes = table.drop(columns="minutes"), table.minutes
""",
    questions=[
        Question(
            title="A promise to a customer",
            name="margin",
            text="""
The next trip is 4 km, with 15 parcels and no rain. The courier will quote the plain model's
prediction ± a margin, which should hold that trip's time with a probability of 90%. Taking the
model's assumptions as true for now, what is the margin, in minutes?
""",
            solution="""
fit = rl.infer(features, minutes, level=0.9)
low, high = fit.interval([[4, 15, 0]], "new")
margin = (high[0] - low[0]) / 2
""",
            also=[(" / 2", " / 2 * 1.645 / fit.multiplier")],  # t is all but normal here
            mistakes={
                "That is the interval for the mean of all such trips. One trip brings noise of "
                "its own.": ('"new"', '"mean"'),
                "That allows for the trip's noise, but not for the doubt about the fit.": (
                    "(high[0] - low[0]) / 2",
                    "fit.multiplier * fit.sigma",
                ),
                "That is the margin for 95%, and not for 90%.": ("0.9", "0.95"),
                "That leaves 10% in each tail, and so holds only 80%.": ("0.9", "0.8"),
                "That is the interval's whole width. The margin goes to each side.": (" / 2", ""),
            },
        ),
        Function(
            title="Test a claim other than zero",
            name="p_against",
            text="""
A table's p-values test whether a coefficient is zero, but a claim may be "three minutes for each
kilometre". Return the two-sided p-value for the null hypothesis that the true coefficient of
column `j` of `X`, counting from 0, is `value`. The model has an intercept, but `X` holds only the
features. Use the usual standard error. `scipy.stats.t.sf(t, df)` is the share of Student's
distribution that lies above `t`.
""",
            solution="""
def p_against(X, y, j, value):
    from scipy import stats

    fit = rl.infer(X, y)
    t = (fit.coef[j] - value) / fit.se[j]
    return 2 * stats.t.sf(abs(t), fit.df)
""",
            mistakes={
                "That is one tail. A t as far out on the other side counts too.": ("2 * ", ""),
                "That tests zero. Measure the estimate from the claimed value.": (" - value", ""),
                "You used the normal distribution. The standard error is itself an estimate, so "
                "the tails are heavier.": ("t.sf(abs(t), fit.df)", "norm.sf(abs(t))"),
                "You tested the coefficient before that of column j. A column of ones shifts "
                "them along by one.": (
                    "(fit.coef[j] - value) / fit.se[j]",
                    "([fit.intercept, *fit.coef][j] - value) / [fit.intercept_se, *fit.se][j]",
                ),
                "The intercept uses up a degree of freedom too.": ("fit.df", "fit.df + 1"),
                "Each feature uses up a degree of freedom.": ("fit.df", "len(y) - 1"),
                "For a negative t your p-value is above 1. Use the size of t.": ("abs(t)", "t"),
            },
            example="np.array([[1.0], [2], [3], [4]]), np.array([2.0, 7, 8, 13]), 0, 3.0",
            inputs=_claimed,
        ),
        Function(
            title="A whole day's trips",
            name="total_se",
            text="""
Each row of `new` is one of tomorrow's trips, and you predict their *total* time by adding up the
predictions. For one trip, lesson 11 found that the prediction's error has the standard error
$\\hat{\\sigma} \\sqrt{1 + h_0}$. Derive the same for the total, and return it. Each trip has noise
of its own, but all the predictions use the same $\\hat{w}$. Here `X` and `new` already have their
column of ones.
""",
            solution="""
def total_se(X, y, new):
    r = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
    variance = r @ r / (len(y) - X.shape[1])
    # The total is s @ w, where s is the sum of the new rows, whose h₀ is the sum of H.
    H = new @ np.linalg.solve(X.T @ X, new.T)
    return np.sqrt(variance * (len(new) + H.sum()))
""",
            mistakes={
                "You added the trips' variances as if their errors were independent. An error "
                "in the coefficients is shared by all of them.": ("+ H.sum()", "+ H.trace()"),
                "You added the trips' standard errors. Their noises partly cancel.": (
                    "np.sqrt(variance * (len(new) + H.sum()))",
                    "np.sqrt(variance * (1 + H.diagonal())).sum()",
                ),
                "That is for the expected total. Tomorrow's trips bring noise too.": (
                    "len(new) + ",
                    "",
                ),
                "You counted one trip's noise. Each trip brings its own.": ("len(new)", "1"),
                "You left out the doubt about the coefficients.": (" + H.sum()", ""),
                "RSS / n underestimates the noise. Divide by the degrees of freedom.": (
                    " - X.shape[1]",
                    "",
                ),
                "That is the variance. Take its root.": ("np.sqrt", ""),
            },
            example="np.array([[1.0, 1], [1, 2], [1, 3], [1, 4]]), np.array([2.0, 7, 8, 13]), "
            "np.array([[1.0, 2], [1, 5]])",
            inputs=_round,
        ),
        Question(
            title="Which trip steers the fit?",
            name="steering_row",
            text="""
Leaving out which one trip would move the plain model's fitted values most, by the sum of their
squared changes? Give its row, counting from 0.
""",
            solution="""
fit = rl.infer(features, minutes)
steering_row = np.argmax(fit.cooks)
""",
            mistakes={
                "That row has the largest residual. An influential row pulls the fit towards "
                "itself, so its own residual need not be the largest.": (
                    "fit.cooks",
                    "abs(fit.residuals)",
                ),
                "That row has the most leverage, but it agrees with the others. Influence takes "
                "both leverage and surprise.": ("cooks", "leverage"),
                "You counted from 1.": ("cooks)", "cooks) + 1"),
                "That is the largest Cook's distance. The question asks for its row.": (
                    "argmax",
                    "max",
                ),
            },
        ),
        Question(
            title="A kilometre in the rain",
            name="wet_pace",
            text="""
The plain model lets rain add the same time to every trip, however long. Add the one column that
lets the slope on `km` differ in the rain, and refit on all the rows. By this model, how many
minutes does one more kilometre add *when it rains*?
""",
            solution="""
w = rl.ols(features.assign(wet_km=features.rain * features.km), minutes).coef
wet_pace = w[0] + w[3]
""",
            mistakes={
                "The interaction's coefficient is the difference between two slopes.": (
                    "w[0] + ",
                    "",
                ),
                "Beside an interaction, the coefficient of km is the slope when it is dry.": (
                    " + w[3]",
                    "",
                ),
                "The indicator's coefficient shifts the line, and is no part of its slope.": (
                    "w[3]",
                    "w[2]",
                ),
                "That is the plain model's one slope, for wet and dry alike.": (
                    "w[0] + w[3]",
                    "rl.ols(features, minutes).coef[0]",
                ),
            },
        ),
    ],
    written="""
The manager writes: "I shall quote the plain model's 90% interval for every trip. If the plots show
anything odd, we delete the most influential row and switch on robust standard errors, and all will
be well."

Look at the diagnostic plots, and at how often that interval holds the shortest and the longest
third of the trips, by `km`. Which assumption fails, and whom would the quotes let down? Judge each
of the manager's two remedies, and propose a better one.
""",
    rubric="""
1. Equal variance fails: the residuals fan out, and scale–location climbs. Their standard deviation
   is {spread[0]:.1f} minutes in the shortest third, and {spread[2]:.1f} in the longest.
2. The 90% interval holds {held[0]:.0%} of the shortest third, and {held[2]:.0%} of the longest.
   It is too wide for short trips, and lets down the customers who are far away.
3. Row {row}, of {km} km, has a Cook's distance of {cooks:.1f}. Without it the slope on `km` goes
   from {slopes[0]:.2f} to {slopes[1]:.2f}. That is a reason to look into it, or to report both
   fits, and not to delete it unseen. The fan would remain.
4. Robust standard errors mend the coefficients' intervals. They change neither the fit nor the
   estimate of the noise, so short trips would still get too wide a margin, and long ones too
   narrow: {robust[0]:.0%} of the shortest third are then held, and {robust[2]:.0%} of the longest.
5. Proposes a model of the noise: weights that fall with distance, or a log scale. With weights of
   1 / km², the interval holds {weighted[0]:.0%} and {weighted[2]:.0%} of those thirds, and on log
   minutes {logged[0]:.0%} and {logged[2]:.0%}. Weights from the fitted time earn the mark too,
   though it is distance that drives the noise, and they may help little.
   The interaction of question 5 is welcome, but does not earn this mark alone.
""",
    facts=facts,
)
