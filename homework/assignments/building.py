"""Lessons 13 and 14: poor soil gets most fertiliser, and each soil has a curve of its own."""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from numpy.random import Generator
from statsmodels.stats.anova import anova_lm

from ..questions import Assignment, Function, Question, Scope

SOILS = ["clay", "loam", "sand"]
DOSES = [30, 100, 170]  # where the rubric reads each soil's curve


def table(rng: Generator) -> pd.DataFrame:
    soil, farm = rng.permutation(240) % 3, rng.integers(4, size=240)
    nitrogen = 200 * rng.beta(np.array([1, 1, 1.8])[soil], np.array([1, 1.8, 1])[soil])
    bare, most = np.array([27, 46, 8]) + rng.uniform(-2, 2, 3), np.array([13, 8, 19])
    harvest = bare[soil] + most[soil] * (1 - np.exp(-nitrogen / 50)) + rng.normal(0, 1.8, 240)
    harvest += np.array([-2, 1.5, -1.5, 2])[farm]  # not in a line, so one slope cannot stand in
    rain = rng.normal(300, 40, 240).round()
    harvest += 0.02 * (rain - 300)
    rain[rng.choice(np.arange(10, 240), rng.integers(25, 36), replace=False)] = np.nan
    fields = {"nitrogen": nitrogen.round(), "soil": np.take(SOILS, soil), "farm": farm + 1}
    return pd.DataFrame(fields | {"rain": rain, "harvest": harvest.round(1)})


def facts(scope: Scope) -> dict[str, Any] | None:
    known = scope["table"].dropna()
    if pd.crosstab(known.soil, pd.qcut(known.nitrogen, 4)).min(axis=None) < 2:
        return None  # some soil's curve would have a piece with no data to hold it
    given = scope["table"].groupby("soil").nitrogen
    if given.min().max() > DOSES[0] or given.max().min() < DOSES[-1]:
        return None  # the rubric would read some soil's curve beyond its data
    pooled, parallel, shared, own = (
        smf.ols(f"harvest ~ {terms}", scope["table"]).fit()
        for terms in [
            "nitrogen",
            "nitrogen + soil",
            "bs(nitrogen, df=6) + soil + C(farm)",
            "bs(nitrogen, df=6) * soil + C(farm)",
        ]
    )
    test = anova_lm(shared, own).iloc[1]
    doses = pd.DataFrame({"nitrogen": DOSES * 3, "soil": np.repeat(SOILS, 3), "farm": 1})
    early, late = np.diff(own.predict(doses).to_numpy().reshape(3, 3)).T
    found = {
        "pooled": pooled.params["nitrogen"],
        "within": parallel.params["nitrogen"],
        "doses": given.mean().to_numpy(),
        "significant": np.sum(own.pvalues.filter(like=":") < 0.05),
        "F": test["F"],
        "aic": shared.aic - own.aic,
        "bic": own.bic - shared.bic,
        "early": early,
        "late": late,
        "most": scope["table"].nitrogen.max(),
    }
    true = (
        found["pooled"] < 0 < found["within"]
        and pooled.pvalues["nitrogen"] < 0.05
        and found["significant"] <= 4
        and test["df_diff"] == 12
        and test["Pr(>F)"] < 0.001
        and min(found["aic"], found["bic"]) > 6
        and all(early > 2 * abs(late))
        and early[2] > max(1.5 * early[1], 1.1 * early[0])
    )
    return found if true else None


def _bent(rng: Generator) -> tuple:
    x = np.linspace(0, 6, 14) + rng.uniform(0, 0.3, 14)
    knots = np.array([2, 4]) + rng.uniform(-0.4, 0.4, 2)
    return x, 5 + 3 * np.sin(x) + rng.normal(size=14), knots, rng.uniform(1, 5.5)


def _reported(rng: Generator) -> tuple:
    r2 = rng.uniform(0.3, 0.6)
    return r2, r2 + rng.uniform(0.05, 0.3), rng.integers(50, 90), *rng.integers([2, 1], [5, 5])


ASSIGNMENT = Assignment(
    name="hw5",
    title="Homework 5: building a model",
    story="""
You need lessons 13 and 14. Here are 240 made-up fields of potatoes. The `harvest` is in tonnes a
hectare. The farmers chose how much `nitrogen` to spread, in kilograms a hectare. Each field has a
kind of `soil`, and belongs to one of four farms, whose number in `farm` is only a label. `rain` is
the summer's rainfall, in millimetres. Fit every model by least squares, with an intercept.
""",
    table=table,
    setup="\n",
    questions=[
        Question(
            title="The gap between two lines",
            name="loam_lead",
            text="""
Fit harvest to nitrogen and soil alone, with free lines: each soil has its own intercept and its
own slope. By this model, how many more tonnes does loam give than sand, when both get 50 kg of
nitrogen?
""",
            solution="""
import statsmodels.formula.api as smf

free = smf.ols("harvest ~ nitrogen * soil", table).fit()
loam, sand = free.predict(pd.DataFrame({"nitrogen": 50, "soil": ["loam", "sand"]}))
loam_lead = loam - sand
""",
            mistakes={
                "That is the gap with no nitrogen. Beside an interaction, the indicators' "
                "coefficients give the gap at zero only.": ("50", "0"),
                "Your lines are parallel. It takes an interaction to free the slopes.": (
                    "nitrogen * soil",
                    "nitrogen + soil",
                ),
                "Your lines share one intercept. In a formula, `:` gives the products alone.": (
                    "nitrogen * soil",
                    "nitrogen : soil",
                ),
                "That is loam against clay, the baseline, from which each coefficient is "
                "measured.": ('"sand"', '"clay"'),
                "That is the gap between the soils' mean harvests, with nitrogen not held fixed.": (
                    "loam - sand",
                    'table.groupby("soil").harvest.mean() @ np.array([0, 1, -1])',
                ),
                "You subtracted the other way round.": ("loam - sand", "sand - loam"),
            },
        ),
        Question(
            title="Is rain worth a column?",
            name="bic_change",
            text="""
Start from `harvest ~ nitrogen * soil`. What is BIC with `rain` added, minus BIC without it? Look
the table over first, so that the comparison is fair, and make up no values.
""",
            solution="""
import statsmodels.formula.api as smf

rows = table.dropna()
without = smf.ols("harvest ~ nitrogen * soil", rows).fit()
with_rain = smf.ols("harvest ~ nitrogen * soil + rain", rows).fit()
bic_change = with_rain.bic - without.bic
""",
            mistakes={
                "Your two models were fitted to different rows. A formula silently drops those "
                "with a gap in one of its columns.": (".dropna()", ""),
                "You filled the gaps with the mean, which makes up measurements. Drop those rows "
                "for both models.": ("dropna()", "fillna(table.rain.mean())"),
                "A gap does not mean that no rain fell. Drop those rows for both models.": (
                    "dropna()",
                    "fillna(0)",
                ),
                "That is AIC, whose price for a column is lower.": (".bic", ".aic"),
                "You subtracted the other way round.": (
                    "with_rain.bic - without.bic",
                    "without.bic - with_rain.bic",
                ),
            },
        ),
        Question(
            title="One curve, or a curve for each soil?",
            name="shape_f",
            text="""
Now let the harvest bend, by a cubic spline in nitrogen with three knots, at the quantiles where
`bs` puts them. In the *shared* model there is one curve, which each soil and each farm moves up or
down. The *separate* model also lets the curve have a different shape in each soil. Neither uses
rain. On all 240 fields, what is the F statistic of the partial F test between the two?
""",
            solution="""
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm

shared = smf.ols("harvest ~ bs(nitrogen, df=6) + soil + C(farm)", table).fit()
separate = smf.ols("harvest ~ bs(nitrogen, df=6) * soil + C(farm)", table).fit()
shape_f = anova_lm(shared, separate)["F"][1]
""",
            mistakes={
                "You gave the farm's number a slope. It is a category, so write C(farm).": (
                    "C(farm)",
                    "farm",
                ),
                "You left out the farms, so their differences count as noise.": (" + C(farm)", ""),
                "Your spline has no knots. `df` counts columns, and three go to the cubic.": (
                    "df=6",
                    "df=3",
                ),
                "You estimated the noise from the small model. Use the big one.": (
                    "(shared, separate)",
                    "(shared, separate, scale=shared.scale)",
                ),
                "That is the overall F test, whose small model is the intercept alone.": (
                    'anova_lm(shared, separate)["F"][1]',
                    "separate.fvalue",
                ),
                "You dropped the fields with no rainfall figure. These models can use them.": (
                    "table)",
                    "table.dropna())",
                ),
                "That is the p-value, and not F.": ('"F"', '"Pr(>F)"'),
            },
        ),
        Function(
            title="What is one more kilogram worth?",
            name="spline_slope",
            text="""
On a curve, no single coefficient says what a little more of a feature is worth. The curve's slope
does. Fit a cubic spline with an intercept to the 1-D arrays `x` and `y`, with a knot at each entry
of `knots`. Return its exact derivative at the number `query`, which lies within the data. Build
the columns yourself, and differentiate them on paper.
""",
            solution="""
def spline_slope(x, y, knots, query):
    hinges = np.maximum(x[:, None] - knots, 0) ** 3
    fit = rl.ols(np.column_stack([x, x**2, x**3, hinges]), y)
    w, v = fit.coef[:3], fit.coef[3:]
    past = np.maximum(query - knots, 0)
    return w @ [1, 2 * query, 3 * query**2] + v @ (3 * past**2)
""",
            mistakes={
                "That is the slope of the first piece's cubic. The hinges add to it.": (
                    " + v @ (3 * past**2)",
                    "",
                ),
                "You switched on every hinge. One adds nothing to the left of its knot.": (
                    "np.maximum(query - knots, 0)",
                    "query - knots",
                ),
                "The derivative of a cubed hinge is three times its square.": (
                    "3 * past**2",
                    "past**2",
                ),
                "That is the curve's height at the query, and not its slope.": (
                    "w @ [1, 2 * query, 3 * query**2] + v @ (3 * past**2)",
                    "fit.intercept + w @ [query, query**2, query**3] + v @ past**3",
                ),
                "The coefficient of x is the slope only where the other columns are level.": (
                    "w @ [1, 2 * query, 3 * query**2] + v @ (3 * past**2)",
                    "w[0]",
                ),
                "Your spline has no intercept.": ("]), y)", "]), y, intercept=False)"),
            },
            example="np.arange(8.0), np.array([1.0, 4, 6, 7, 9, 8, 8, 9]), np.array([3.5]), 5.0",
            inputs=_bent,
        ),
        Function(
            title="A test that the paper left out",
            name="f_from_r2",
            text="""
A paper fits two models to `n` rows, which fall into `g` groups. Both have a cubic spline in one
feature, with `m` knots. In the small model, the groups only move one curve up or down. In the big
one, each group has a whole curve of its own. The paper gives only each model's $R^2$. On paper,
count the columns and work out the partial F statistic. Return your formula.
""",
            solution="""
def f_from_r2(r2_small, r2_big, n, g, m):
    curve = m + 3  # the columns of one spline
    q = (g - 1) * curve
    p = curve + (g - 1) + q
    # Each RSS is 1 − R² times the RSS of the mean, which cancels.
    gain, noise = (r2_big - r2_small) / q, (1 - r2_big) / (n - p - 1)
    return gain / noise
""",
            mistakes={
                "A cubic spline has three powers, as well as a column for each knot.": (
                    "m + 3",
                    "m",
                ),
                "You counted a column of ones in the spline. The intercept and the indicators "
                "already set each curve's height.": ("m + 3", "m + 4"),
                "The baseline group needs no new columns: it keeps the small model's spline.": (
                    "(g - 1) * curve\n    p = curve + ",
                    "g * curve\n    p = ",
                ),
                "You left the groups' indicators out of the big model's columns.": (
                    " + (g - 1) + ",
                    " + ",
                ),
                "The intercept uses up a degree of freedom too.": ("p - 1", "p"),
                "Estimate the noise from the big model, and not from the small one.": (
                    "(1 - r2_big) / (n - p - 1)",
                    "(1 - r2_small) / (n - p + q - 1)",
                ),
                "That is the gain of all the new columns together. F takes the gain of each.": (
                    ") / q",
                    ")",
                ),
            },
            example="0.5, 0.6, 100, 3, 2",
            inputs=_reported,
        ),
    ],
    written="""
An adviser writes: "Over all the fields, the harvest falls as nitrogen rises, so nitrogen does
harm. If you must use it, every soil responds alike: in the separate model of question 3, most of
the interaction's p-values are above 0.05. That model will also tell you what 300 kg would do."

Answer the three claims. Say what AIC and BIC make of the shared and the separate model, and why.
Draw an effect plot of the separate model, with a curve for each soil, and tell a farmer what it
shows.
""",
    rubric="""
1. Soil is a confounder, and this is Simpson's paradox. The slope is {pooled:.3f} tonnes for each
   kilogram over all the fields, but {within:+.3f} with soil held fixed. Sand is the poorest soil
   and gets most nitrogen: {doses[2]:.0f} kg on average, against {doses[1]:.0f} for loam.
2. A group of columns needs one test. Of the 12 p-values, {significant} fall below 0.05 with clay
   as the baseline, but each asks about one column, given all the others. Together they have
   F = {F:.1f}, with a p-value below 0.001, so the soils do respond differently. Here and in
   points 3 and 4, allow numbers and conclusions that follow from a wrong model in question 3.
3. AIC prefers the separate model, by {aic:.0f}, and BIC the shared one, by {bic:.0f}. Each of the
   12 columns costs 2 in AIC, but log 240 = 5.5 in BIC. The student need not choose a model.
4. Reads the plot: the curves rise steeply and then flatten, and sand gains most. From 30 to 100 kg,
   clay gains {early[0]:.1f} tonnes, loam {early[1]:.1f} and sand {early[2]:.1f}. From 100 to
   170 kg they gain {late[0]:z.1f}, {late[1]:z.1f} and {late[2]:z.1f}. Accept that a curve levels
   off, or that it still creeps up. Wiggles within the bands mean little.
5. No field had more than {most:.0f} kg, and a spline knows nothing beyond its data. `bs` refuses
   to predict at 300, and a number from another tool would rest on no field.
""",
    facts=facts,
)
