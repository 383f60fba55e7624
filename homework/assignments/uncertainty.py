"""Lessons 11 and 12: delivery times fan out with distance, and one long trip steers the fit."""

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
    pace, wet = rng.uniform(2.5, 3.5), rng.uniform(3, 6)
    minutes = 8 + pace * km + rng.uniform(1.5, 2.5) * parcels + wet * rain + noise
    trips = {"km": km, "parcels": parcels, "rain": rain.astype(int), "minutes": minutes}
    return pd.DataFrame(trips).round(1)


def facts(scope: Scope) -> dict[str, Any] | None:
    X, y = scope["features"].to_numpy(), scope["minutes"].to_numpy()
    fit = rl.infer(X, y, level=0.9)
    thirds = np.split(np.argsort(X[:, 0], kind="stable"), 3)

    def coverage(X: np.ndarray, y: np.ndarray, level: float = 0.9) -> list[float]:
        low, high = rl.infer(X, y, level=level).interval(X, "new")
        return [float(np.mean(((low <= y) & (y <= high))[rows])) for rows in thirds]

    held, wide, logged = coverage(X, y), coverage(X, y, 0.99), coverage(X, np.log(y))
    both = coverage(np.column_stack([np.log(X[:, 0]), X[:, 1:]]), np.log(y))
    low, high = rl.infer(X, y, level=0.99).interval(X[thirds[0]], "new")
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
        and wide[2] >= 0.9
        and all(abs(each[0] - each[2]) < 0.11 for each in (logged, both))
    )
    found = {"held": held, "spread": spread, "row": row, "slopes": slopes, "km": X[row, 0]}
    remedies = {"wide": wide, "margin": np.mean(high - low) / 2, "logged": logged, "both": both}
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
You need lessons 11 and 12. A made-up courier timed 90 separate trips. The features are the
distance in `km`, the number of `parcels`, and `rain`, which is 1 if it rained and 0 if not. **The
plain model** is least squares of `minutes` on those three, with an intercept, on all the rows.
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
model's assumptions as true for now, what is the margin, in minutes? (In statsmodels, `conf_int`
takes `alpha`, which is 1 minus the level.)
""",
            solution="""
import statsmodels.api as sm
from scipy import stats

result = sm.OLS(minutes, sm.add_constant(features)).fit()
trip = result.get_prediction([[1, 4, 15, 0]])
c = stats.t.ppf((1 + 0.9) / 2, result.df_resid)
margin = c * trip.se_obs[0]  # half the width of trip.conf_int(obs=True, alpha=0.1)
""",
            also=[("c * ", "1.645 * ")],  # t is all but normal here
            mistakes={
                "That is the interval for the mean of all such trips. One trip brings noise of "
                "its own.": ("se_obs", "se_mean"),
                "That allows for the trip's noise, but not for the doubt about the fit.": (
                    "trip.se_obs[0]",
                    "np.sqrt(result.scale)",
                ),
                "That is the margin for 95%, and not for 90%.": ("0.9", "0.95"),
                "That leaves 10% in each tail, and so holds only 80%.": ("0.9", "0.8"),
                "That is the interval's whole width. The margin goes to each side.": (
                    "c * ",
                    "2 * c * ",
                ),
            },
        ),
        Function(
            title="Test a claim other than zero",
            name="p_against",
            text="""
A table's p-values test whether a coefficient is zero, but a claim may be "three minutes for each
kilometre". Return the two-sided p-value for the null hypothesis that the true coefficient of
column `j` of `X`, counting from 0, is `value`. The model has an intercept, but `X` holds only the
features. `scipy.stats.t.sf(t, df)` is the share of the t curve, with `df` degrees of freedom,
that lies above `t`.
""",
            solution="""
def p_against(X, y, j, value):
    import statsmodels.api as sm
    from scipy import stats

    result = sm.OLS(y, sm.add_constant(X)).fit()
    t = (result.params[j + 1] - value) / result.bse[j + 1]
    return 2 * stats.t.sf(abs(t), result.df_resid)
""",
            mistakes={
                "That is one tail. A t as far out on the other side counts too.": ("2 * ", ""),
                "That tests zero. Measure the estimate from the claimed value.": (" - value", ""),
                "You used the normal distribution. The standard error is itself an estimate, so "
                "the tails are heavier.": ("t.sf(abs(t), result.df_resid)", "norm.sf(abs(t))"),
                "You tested the coefficient before that of column j. A column of ones shifts "
                "them along by one.": ("j + 1", "j"),
                "The intercept uses up a degree of freedom too.": (
                    "result.df_resid",
                    "result.df_resid + 1",
                ),
                "Each feature uses up a degree of freedom.": ("result.df_resid", "len(y) - 1"),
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
import statsmodels.api as sm

result = sm.OLS(minutes, sm.add_constant(features)).fit()
influence = result.get_influence()
steering_row = np.argmax(influence.cooks_distance[0])
""",
            mistakes={
                "That row has the largest residual. An influential row pulls the fit towards "
                "itself, so its own residual need not be the largest.": (
                    "influence.cooks_distance[0]",
                    "abs(result.resid)",
                ),
                "That row has the most leverage, but it agrees with the others. Influence takes "
                "both leverage and surprise.": ("cooks_distance[0]", "hat_matrix_diag"),
                "You counted from 1.": ("[0])", "[0]) + 1"),
                "That is the largest Cook's distance. The question asks for its row.": (
                    "argmax",
                    "max",
                ),
            },
        ),
        Question(
            title="Twice as far",
            name="doubling_percent",
            text="""
Fit the log of `minutes` to the log of `km`, with `parcels` and `rain` as they are, on all the rows.
Two trips have the same parcels and weather, but one is twice as far. By what percentage is its
predicted time longer? For a quarter longer, you would give 25.
""",
            solution="""
import statsmodels.api as sm

X = sm.add_constant(features.assign(km=np.log(features.km)))
w = sm.OLS(np.log(minutes), X).fit().params["km"]
doubling_percent = 100 * (2**w - 1)
""",
            mistakes={
                "The coefficient of a logged feature is a power. It gives percentages directly "
                "only for small changes.": ("2**w - 1", "w"),
                "That is a step of 1 in log km. Doubling is a step of log 2.": (
                    "2**w",
                    "np.exp(w)",
                ),
                "That is the change in log minutes. Undo the log.": ("2**w - 1", "w * np.log(2)"),
                "That is the longer time as a percentage of the shorter. Take off 100.": (
                    " - 1",
                    "",
                ),
                "That is the factor by which the time grows. Turn it into a percentage.": (
                    "100 * (2**w - 1)",
                    "2**w",
                ),
                "You did not take the log of km.": ("np.log(features.km)", "features.km"),
            },
        ),
    ],
    written="""
The manager writes: "I shall quote the plain model's 90% interval for every trip. If the plots show
anything odd, we delete the most influential row and raise the level to 99%, and all will be well."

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
4. A higher level widens every interval alike, and leaves the fan. At 99% it holds {wide[2]:.0%} of
   the longest third, but a short trip is quoted about ± {margin:.0f} minutes, where the residuals'
   standard deviation is {spread[0]:.1f}. One width cannot suit both ends.
5. Proposes the log of minutes, so that the margin grows with the time, and checks it by plotting
   or counting again. The 90% interval then holds {logged[0]:.0%} and {logged[2]:.0%} of those
   thirds, or {both[0]:.0%} and {both[2]:.0%} with the log of km too. Weights that fall with
   distance earn the mark as well.
""",
    facts=facts,
)
