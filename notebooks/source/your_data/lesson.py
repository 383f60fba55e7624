# %% [markdown]
# {{heading}}
#
# By the end you will have:
#
# - read a table of your own, and checked what was done to it;
# - compared every method on it, honestly;
# - read a model in your own units, with intervals, and checked its residuals;
# - predicted new rows, and said how far off they may be.
#
# This lesson puts the others to work, above all [07](07-choosing.ipynb), [11](11-uncertainty.ipynb)
# and [12](12-diagnostics.ipynb). New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Name your file
#
# You need a table with one row for each observation, and a column of numbers that you want to
# predict. CSV, tab-separated or space-separated text and Excel's `.xlsx` all work, up to 200 MB.
# So does a pandas DataFrame in place of the file, if you want to read or clean the table yourself.
#
# <!-- notebook -->
# Drag the file into the list at the left of JupyterLab. Then change the two lines below, as in
# `file = "houses.xlsx"` and `target = "price"`, and choose **Run ▸ Run All Cells**. With
# `target = None`, the last column is used.
# <!-- /notebook -->
# <!-- page: To use a table of your own, follow **Run the code** at the top of this page. -->
#
# As it stands, the lesson runs on an example: penguins, measured by Kristen Gorman and the Palmer
# Station research programme in Antarctica. Can we tell a bird's weight without weighing it?
# Paragraphs that begin **For the penguins** describe that example. The others apply to any table.

# %%
import regresslib as rl

file = rl.datasets.example_file()
target = "body_mass_g"

# %% [markdown]
# ## Look at the data
#
# The methods need numbers in every cell, and real tables do not oblige. `read_table` follows these
# rules, lists what it did, and shows the first rows as it understood them.
#
# 1. A column of text **categories** becomes columns of 0s and 1s, called **indicators**, dummies or
#    one-hot columns. One category, the baseline, gets no column. The intercept stands for it, and a
#    full set would be dependent.
# 2. **Dates** and **identifiers**, such as names, are dropped. So is a column that is more than half
#    empty. Row numbers are recognised only under a heading such as `id`.
# 3. A row with a **missing value** is dropped. A stray word among numbers counts as missing.
# 4. Titles, and a row of **totals**, are skipped.

# %%
import numpy as np

from regresslib import explore, plots

data = rl.read_table(file, target=target)
data

# %% [markdown]
# Hold the first rows against your file, and read the notes. One that begins "Check" is a guess. If
# many rows were dropped, ask whether those that remain are still typical. Then read the smallest
# and largest values, since some things only you can know. Add them to the call above:
#
# | If you see | Add, for example |
# |:--|:--|
# | −999, or an age of 0, that stands for "unknown" | `missing={"age": [0]}` |
# | numbers that are only labels, such as a region's code | `categories=["region"]` |
# | a column that should not be used, or should not have been dropped | `drop=["tax"]`, `keep=["NO"]` |
#
# **For the penguins,** 11 of the 344 rows had gaps. Species, island and sex became five indicators,
# which makes eight features with the three measurements.
#
# Now plot before you fit, as Anscombe taught us.

# %%
plots.overview(data)

# %% [markdown]
# These are the features most correlated with the target. Look for bends, for lone points far from
# the rest, and for separate clusters. Be suspicious of a feature that predicts almost perfectly:
# would you really know it *before* you knew the target?
#
# **For the penguins,** weight rises steadily with flipper length. Bill depth falls into two
# clusters, with the heavier birds in the shallower one. Those are the Gentoos. Within each cluster
# the trend is *upwards*, so the other features will change what this one means.

# %% [markdown]
# ## Compare every method
#
# `rl.compare` runs the nested cross-validation of lesson 07. It holds out each fifth of the rows in
# turn. On the rest, it standardises, and chooses $\lambda$, $k$ or the number of steps by a second
# cross-validation. Only then does it predict the held-out rows.
#
# > **Predict.** From the plots above, will the flexible LWLR beat a straight fit? Do you have so
# > few rows for each feature that shrinkage will help?

# %%
enough = len(data.y) >= 10
rl.compare(data) if enough else print("Comparing needs 10 rows or more.")

# %% [markdown]
# First compare each method with **the mean**, which uses no features at all. If none clearly beats
# it, these methods have found nothing that predicts.
#
# To compare two methods, use the right panel. The error bars on the left include the luck of the
# folds, and a hard fold is hard for every method. Subtracting fold by fold removes that, and gives
# the **paired** standard error. Treat a gap of less than two or three of those as unproven. It is a
# rough guide, since five folds are few, and they share their training rows. Before you rely on a
# gap, see whether it survives other folds, as with `rl.compare(data, seed=1)`.
#
# | If you see | It suggests |
# |:--|:--|
# | no clear gap between the methods | these rows cannot tell them apart: take the simplest |
# | ridge and the lasso clearly ahead of least squares | too many features, or too much alike, for the rows |
# | the lasso and stagewise clearly ahead of ridge | a few features carry the signal |
# | LWLR clearly ahead | the relation bends, or features interact: see lesson 12 |
# | LWLR worse than the mean | a few rows lie far from the rest, and it extrapolates: look for typing errors |
#
# The folds are random, which assumes that rows are independent. If yours are a time series, or
# several rows describe one person, these errors can be far too hopeful.
#
# **For the penguins,** every method cuts the RMSE from about 800 g to about 295 g. LWLR is lowest,
# but no method that uses the features is even one paired standard error behind it. With `seed=1`,
# least squares is four behind, and with `seed=2` LWLR is not lowest. Any gain is small and unsure.

# %% [markdown]
# ## Move λ on your own trace
#
# The trace shows how correlated features share the work as the penalty grows. With more than ten
# features, the ten largest are named, and the others are grey.
#
# > **Predict.** Which of your features are near copies of each other? What will their lines do as
# > $\lambda$ grows?

# %%
explore.ridge_trace(data)

# %% [markdown]
# > **Try.** Note a line that changes sign, and one that grows. Would you trust either coefficient?
# > Hold that thought until you have seen the intervals below.
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** being a Gentoo has the largest coefficient at first, and shrinks early,
# while flipper length holds up: Gentoos have long flippers, so the two share the work. Bill depth
# starts positive, and turns negative as the species fades from the model. That is the pattern from
# the overview plot. Dream island *grows*, from −6 to about −77.
#
# </details>
#
# ### And along the lasso's path
#
# The path shows how well a short list of features can do. The order of entry is not a ranking: of
# two features that are alike, one can keep the other out.

# %%
explore.lasso_path(data)

# %% [markdown]
# > **Try.** Come in from the right end. How few features give nine tenths of the final $R^2$?
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** three. Flipper length enters first, and then being a Gentoo and being male.
# At $\lambda = 50000$ they reach an $R^2$ of 0.85, against 0.875 for all eight. The islands come
# last.
#
# </details>
#
# ### And along k
#
# For LWLR with several features there is no curve to draw, so the explorer plots predictions
# against the truth, for rows that it held out. A perfect method would put them on the dashed line.
# It is a single hold-out, so its errors will differ from those of `rl.compare`. If your table has
# one feature, you get the explorer from lesson 02.

# %%
explore.local_fit(data) if enough else print("LWLR needs more rows.")

# %% [markdown]
# > **Try.** Move left from the right end, where LWLR is least squares. Does the error dip clearly
# > before it climbs?
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** there is a slight dip at $k = 2$, and the one-standard-error rule goes
# all the way to the right. That agrees with the paired gaps above, which could not tell LWLR from
# least squares. Below $k = 1$ the local fits run short of neighbours.
#
# </details>

# %% [markdown]
# ## Read the coefficients, with their intervals
#
# Now fit all the rows. Intervals belong to least squares, with the features chosen *before* you saw
# any fit. Some tables allow none: there may be fewer rows than features, or a column that is a mix
# of others. The cell then says why, and the rest of the lesson goes on with ridge.

# %%
try:
    fit = rl.infer(data.frame, data.y)
except rl.NoInference as reason:
    fit = None
    print(f"No intervals for this table. {reason}")
fit

# %% [markdown]
# Each coefficient is the change in the prediction for one unit of its feature, *with all the others
# held fixed*. For an indicator, one unit is the step from the baseline to that category. Read `low`
# and `high` before `p`. An interval that holds zero does not show that there is no effect: see how
# large an effect it also allows. A large VIF says that other features carry much the same
# information, which widens the interval. And none of this shows what would happen if you *changed*
# a feature. A coefficient describes the rows you have, and not a cause.
#
# **For the penguins,** a millimetre of flipper adds about 16 g, somewhere from 10 to 22. A male is
# 290 to 480 g heavier than a female of the same species, island and measurements. Now go back to
# the trace. Bill depth, whose line changed sign, has $t = 3.4$. Dream island, whose line grew, has
# $t = -0.2$. A trace shows what the penalty does. It does not say which coefficients to believe.
#
# Ridge can be fitted to any table. Here it is beside least squares, with $\lambda$ chosen by
# leave-one-out. Multiplying by each feature's standard deviation makes the sizes comparable, and
# the largest come first.

# %%
choice = rl.ridge_cv(data.X, data.y, standardize=True)
model = rl.ridge(data.frame, data.y, choice.best, standardize=True)
sd = data.X.std(axis=0)
order = np.argsort(-np.abs(model.coef * sd))
rl.table(
    {
        "": [data.features[j] for j in order],
        "ridge, for one unit": model.coef[order],
        "for one sd": (model.coef * sd)[order],
        "least squares, for one sd": (rl.ols(data.X, data.y).coef * sd)[order],
    },
    title=f"Change in the predicted {data.target}; λ = {choice.best:.3g}",
    digits=3,
)

# %% [markdown]
# Where the last two columns differ much, the penalty is doing work that the rows could not. Ridge's
# coefficients are biased on purpose, so the intervals above are not theirs.
#
# **For the penguins,** the two are close, as the comparison led us to expect.

# %% [markdown]
# ## Look at the residuals
#
# The intervals assume that the mean is linear in the features, that the noise has the same spread
# everywhere, and that rows are independent. The interval for a new row also needs normal noise.
# Plots can check all but independence, for which you must know how the rows were collected.

# %%
if fit and fit.df > 1:
    picture = plots.diagnostics(fit)
else:
    fitted = model.predict(data.X)
    cloud = {"Residuals of ridge": (fitted, data.y - fitted)}
    labels = {"xlabel": "fitted value", "ylabel": "residual"}
    picture = plots.scatters(cloud, line=(0, 0), alt="Residuals against fitted values.", **labels)
picture

# %% [markdown]
# | If you see | Try, from lesson 12 |
# |:--|:--|
# | a bend in the residuals | a power, a logarithm or an interaction |
# | a scale–location line that climbs | the logarithm of the target, weights, or `robust=True` in `rl.infer` |
# | Q–Q points that leave the line | to doubt the interval for a new row; a logarithm may help |
# | a row beyond the dashed curves | to look that row up, and fit with and without it |
#
# A bend in one feature can hide in these plots, so plot the residuals against each feature too.
# The row index counts from 0 among the rows that were kept: `data.rows[i]` is that row's number in
# your file.
#
# **For the penguins,** the band is level and about even, the Q–Q points follow the line, and the
# largest Cook's distance is 0.03. Clean plots are no proof, though. Add an interaction of sex with
# species, and the male's advantage turns out to be clearly smaller among the Chinstraps. The 290
# to 480 g above is an average over the species.

# %% [markdown]
# ## Predict new rows
#
# New rows must be recoded just as the old ones were. Reading them with `read_table` would not do:
# a file that lacks one category would get other indicators. `data.encode` uses the first table's.
# Name a second file, with the same headings in any order, and the categories spelt as in the first.
# It needs no target. Until you have one, the cell says so and uses the first three of your own rows.

# %%
new_file = rl.datasets.example_file("new_penguins")

try:
    new = data.encode(new_file)
except ValueError as reason:
    new = data.frame.head(3)
    print(f"{reason}\nSo these are the first rows of the table that was fitted.")
rl.table(dict(new))

# %% [markdown]
# **For the penguins,** these are three made-up birds. None is a Chinstrap, yet that column is there.

# %%
columns = {"prediction": (fit or model).predict(new)}
if fit:
    columns["95% from"], columns["to"] = fit.interval(new, kind="new")
columns["within the data's range"] = ((new >= data.X.min(0)) & (new <= data.X.max(0))).all(axis=1)
rl.table(columns, title=data.target)

# %% [markdown]
# Quote a prediction with its **prediction interval** and its level. A prediction ± one RMSE is no
# substitute: with normal noise it holds only about 68% of new values. A row outside the range of the
# data is an extrapolation, which no interval covers. So is an unusual *combination* of ordinary
# values, though this last column cannot see that.
#
# **For the penguins,** the third bird is smaller than any that was measured, so do not trust its line.
#
# You can test the interval on your own rows. A studentized residual measures a row against a fit
# that left it out, so it tells whether that fit's interval would have caught the row.

# %%
if fit and fit.df > 1:
    t = fit.studentized[~np.isnan(fit.studentized)]
    print(f"The 95% interval catches {np.mean(np.abs(t) < fit.multiplier):.0%} of left-out rows.")
else:
    print("There is no interval to test. Report the RMSE from the comparison, and call it that.")

# %% [markdown]
# A share near 95% is an average over all the rows. If the scale–location line climbed, the interval
# is still too wide at one end and too narrow at the other.
#
# **For the penguins,** an ordinary bird's interval reaches about 575 g to either side, and such
# intervals catch 94% of the birds. Three measurements, with species and sex, tell a bird's weight only that well.

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...`, and only then open the hints, one at a time, and the solution.
# To have your answers checked, follow **Run the code** at the top of this page. -->
#
# ### 1. Recall: a gap in paired standard errors
#
# The arrays `a` and `b` hold two methods' MSEs on the same folds: any number, of equal size. Without
# looking back, return the gap, `a` less `b`, as a number of paired standard errors. Use `ddof=1` in
# a standard deviation.


# %%
def gap_in_ses(a, b):
    return ...


rl.exercise("gap-in-ses").check(gap_in_ses)

# %% [markdown]
# ### 2. Build: a better warning of extrapolation
#
# Our check of each column's range cannot see an unusual *combination*. Lesson 11's
# $h_0 = x_0^\top (X^\top X)^{-1} x_0$ can, and for a row of $X$ itself it is that row's leverage.
# For each row of `new`, return its $h_0$ divided by the largest leverage in `X`. Above 1, the row is
# more unusual than any that the fit has seen. The model has an intercept, but both arrays hold only
# the features.


# %%
def how_unusual(X, new):
    return ...


rl.exercise("how-unusual").check(how_unusual)

# %% [markdown]
# ### 3. Derive: two categories, and neither is the baseline
#
# A table's only feature is a category: A, B or C. A is the baseline, with `n_a` rows, and least
# squares fits each group by its mean. The indicators' coefficients have the standard errors `se_b`
# and `se_c`, and the residual standard error is `sigma`. You want to compare C with B. On paper,
# derive the standard error of $\hat{w}_C - \hat{w}_B$ from those four numbers.


# %%
def se_between(se_b, se_c, sigma, n_a):
    return ...


rl.exercise("se-between").check(se_between)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Each coefficient is a step from the baseline: $\hat{w}_B = \bar{y}_B - \bar{y}_A$, and
# $\hat{w}_C = \bar{y}_C - \bar{y}_A$. The three means come from different rows, so they are
# independent, and their variances add:
#
# $$\mathrm{SE}_B^2 = \frac{\hat{\sigma}^2}{n_B} + \frac{\hat{\sigma}^2}{n_A} , \qquad \mathrm{SE}_C^2 = \frac{\hat{\sigma}^2}{n_C} + \frac{\hat{\sigma}^2}{n_A} .$$
#
# In the difference, $\bar{y}_A$ cancels, and $\bar{y}_C - \bar{y}_B$ is left. So
#
# $$\mathrm{SE}^2 = \frac{\hat{\sigma}^2}{n_B} + \frac{\hat{\sigma}^2}{n_C} = \mathrm{SE}_B^2 + \mathrm{SE}_C^2 - \frac{2 \hat{\sigma}^2}{n_A} .$$
#
# A small baseline widens both intervals in the table, yet B and C may be easy to tell apart.
#
# </details>
#
# ### 4. Judge: a whole analysis
#
# This table is made up, and has faults planted in it. A gardening club recorded 150 equal plots of
# potatoes: daily hours of sun, grams of fertiliser for each square metre, the soil's pH, whether the
# gardener chose to spread mulch, the sacks filled, and the yield. The club wants to tell a member
# *in spring* what yield to expect.

# %%
garden = rl.read_table(rl.datasets.example_file("allotments"), target="yield_kg")
garden

# %% [markdown]
# Work through it in order, and carry each decision into the next step. You can check as you go. To
# compare or plot a DataFrame `X` that you have changed, read it with its target, as
# `rl.read_table(X.assign(y=y))`.
#
# | Part | Your task |
# |:--|:--|
# | `"leave out"` | Name the feature that must not be used, or say `"none"`. Keep all the others. |
# | `"rows"` | Drop each row with an unknown value. How many are left? |
# | `"ahead"` | Name the method that beats least squares by over three paired standard errors, or say `"none"`. |
# | `"remedy"` | Plot the residuals of least squares, also against each feature. Make one change: `"drop"` a row, add a `"square"`, use `"robust"` standard errors, or take the `"log"` of the yield. |
# | `"mulch"` | Mulched plots yield more than like plots without. At the 95% level, is the difference `"more"` than 5 kg, `"less"`, or is that `"unclear"`? |
# | `"new plot"` | A plot has 8 hours of sun, 60 g of fertiliser, a pH of 6.5, and mulch. Give the 95% interval for its yield as `(low, high)`, to one decimal or more. |
#
# Then write the club a report of about 150 words: what you did, what you found, and what it does
# not show.

# %%
answer = {
    "leave out": ...,
    "rows": ...,
    "ahead": ...,
    "remedy": ...,
    "mulch": ...,
    "new plot": ...,
}
rl.exercise("whole-analysis").check(answer)

# %% [markdown]
# <details><summary>A model analysis and report</summary>
#
# ```python
# known = garden.subset(garden.frame.soil_ph > 0)
# X, y = known.frame.drop(columns="sacks"), known.y
# display(rl.compare(rl.read_table(X.assign(y=y))))
#
# straight = rl.infer(X, y)
# left = rl.read_table(X.assign(residual=straight.residuals))
# display(plots.diagnostics(straight), plots.overview(left))
#
# X["fertiliser squared"] = X.fertiliser_g**2
# mended = rl.infer(X, y)
# display(mended, plots.diagnostics(mended))
# display(rl.compare(rl.read_table(X.assign(y=y))))
# print(mended.interval([[8, 60, 6.5, 1, 60**2]], "new"))
# ```
#
# **Data.** We used 143 of the 150 plots: three lack their hours of sun, and four have a pH of −99,
# which we took for "unknown". We left out the sacks, which are counted at the harvest.
#
# **Model.** LWLR beat least squares by about nine paired standard errors. The residuals showed why:
# yield rises with fertiliser up to about 70 g, and then falls. Adding its square cut the
# cross-validated RMSE from 5.9 kg to 3.0 kg, against 9.6 kg for the mean. No method then does
# clearly better, and the residuals look healthy.
#
# **Findings.** Mulched plots yield 2.4 to 4.3 kg more than like plots without (95% interval). The
# new plot should yield about 71 kg, with a 95% prediction interval of 65.4 to 77.0 kg.
#
# **Limits.** Gardeners chose their own mulch, so it may not be the cause. We chose the square after
# seeing these rows, so next year's plots are the real test, and their weather may differ.
#
# </details>

# %% [markdown]
# ## Summary
#
# - Read the notes on what was dropped and recoded, and plot before you fit.
# - Compare with the mean first. Then judge the gaps between methods by their paired standard errors.
# - Judge a coefficient by its interval, and not by its line on the trace.
# - Look at the residuals before you believe an interval.
# - Report a prediction with its interval, and an error that was not used to choose anything.
#
# {{next}}
