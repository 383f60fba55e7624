# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - take a table of your own from a question to a short report;
# - test for a curve and an interaction, choose a model, and check it;
# - say when gaps may be filled, and when they must not be;
# - predict raw new rows, with intervals, and with a pipeline that copes with gaps.

# %% [markdown]
# ## Start with a question
#
# Each lesson so far has taught one tool. But nobody will ever ask you for a partial F test. They
# will hand you an untidy table and ask, "What does this tell us?" In what order do the tools go?
#
# That depends on which of two jobs you have been given.
#
# | | To explain | To predict |
# |:--|:--|:--|
# | The question | How does price change with area? | What will this house sell for? |
# | The answer | an effect, with its interval | a number, with its typical miss |
# | The check | diagnostic plots | held-out rows |
# | The tool | a statsmodels formula | a scikit-learn pipeline |
#
# We shall do both, in that order. Our question has this form: *how does the target change with one
# feature, and is that the same in every group?* Choose your feature and your group now, before you
# see any result. If you try many and report the best, its p-value will flatter it.
#
# <!-- notebook -->
# Name your files and columns below, as you did in lesson 10, and choose **Run ▸ Run All Cells**.
# <!-- /notebook -->
# <!-- page: To use a table of your own, follow **Run the code** at the top of this page. -->
#
# No table to hand? Leave the cell alone, and the lesson runs on an example. Our remarks on the
# example are tucked into asides, which you can skip once you have your own table.

# %%
file = None  # your table, such as "houses.xlsx"
target = None  # the column to explain, such as "price"; None takes the last
feature = None  # the column that you ask about, such as "area"; None makes a guess
group = None  # a category, such as "district"; None makes a guess
new_file = None  # the rows to predict, if you have any, such as "for-sale.xlsx"
options = {}  # how to read the table, as in lesson 10, such as dict(drop=["tax"])

# %% [markdown]
# ## Read it, and look

# %%
import numpy as np
import pandas as pd

import regresslib as rl
from regresslib import explore, plots

source, new_source = file, new_file
if file is None:  # the example
    source, target = rl.datasets.example_file(), target or "body_mass_g"
    feature, group = feature or "bill_length_mm", group or "species"
    new_source = new_file or rl.datasets.example_file("new_penguins")

data = rl.read_table(source, target=target, **options)  # ** passes on each of the options
data

# %% [markdown]
# Read the notes, as in lesson 10, and see how many rows were dropped for a gap, that is, a missing
# value. Then look at the plots, for a bend, a lone point, or a line so perfect that it may be a
# leak. To leave a column out, name it under `drop` in `options`.

# %%
plots.overview(data)

# %% [markdown]
# A formula wants its categories as words, and builds the indicators itself. It also reads each
# column's name as Python, so a heading such as `floor area` or `class` would trip it up. As in
# lesson 10, helpers in `plots` do such chores. `table_for_formulas` gives us a table that a formula
# can read, and tells you if it has to change a name.
#
# We keep the *names* of the target, the feature and the group in `y`, `x` and `g`.

# %%
table = plots.table_for_formulas(data)
y, x, g = plots.question_columns(data, table, feature, group)

print(f"How does {y} change with {x}?")
print(f"Is that the same for every {g}?" if g else "No category was found to make groups from.")

# %% [markdown]
# If that is not your question, set `feature` and `group` at the top, and run again.
#
# ## What shall we do about the gaps?
#
# A row with no gap is a **complete row**, and `table` holds only those. That seems wasteful: one
# empty cell costs us everything else in its row. Why not write the column's mean in the gap, and
# keep the row? Filling a gap with a guess is called **imputation**.
#
# Let us try it where we know the truth. In each of many made-up studies, a hundred children's
# weights depend on their age and their height. Some heights are lost, at random. No age is lost,
# and it is the coefficient of *age* that we want. Each upright stroke below is one study's
# confidence interval for it, and is red if it misses the truth.
#
# > **Predict.** A 95% interval should hold the truth in 95% of studies. Will it still, if we drop
# > the rows with gaps? Will it, if we fill them?

# %%
explore.filled_gaps()

# %% [markdown]
# > **Try.** Raise the gaps to 20%, and on to half. How often does each kind of interval hold the
# > truth? Then set the correlation between age and height to 0.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# After dropping, the intervals grow wider, and keep their promise. After filling, they drift
# upwards: with 20% of the heights lost, only 45% hold the truth. With no correlation, the drift
# goes away.
#
# </details>
#
# Why should filling heights spoil the coefficient of age? Think of the filled rows. On paper, those
# children are all of one height. Really the older ones are taller, and heavier for it. The fit sees
# the extra weight, cannot see the extra height, and gives the credit to age.
#
# So *to explain, use the complete rows*. That has one limit. If rows have gaps *because* of their
# target, as when the heaviest children refuse to be measured, the rest are no fair sample. Your
# report should say how many rows went, and why you think they did.
#
# ## To explain: four models
#
# Does the target follow a line or a curve? Do the groups share one shape, or has each its own? Two
# choices make four models. For houses, they would be:
#
# | | One shape for all groups | A shape for each group |
# |:--|:--|:--|
# | A line | `price ~ area + district` | `price ~ area * district` |
# | A curve | `price ~ bs(area, df=4) + district` | `price ~ bs(area, df=4) * district` |
#
# The `*` is the interaction of lesson 13, and `bs` is the spline of lesson 14, here with one knot.
# Every other feature is added on at the end, so that it is held fixed. Make sure that you want
# that. With the number of rooms held fixed, you are asking what *larger rooms* are worth, and not a
# larger house. If that is not your question, drop the column.
#
# A formula is only text, so the next cell pieces these four together from your columns' names. Any
# further term that all four need goes in `extra`.

# %%
# The checks below may send you back to change these two.
take_log = False
extra = ""
if file is None and not options:  # the example
    extra += " + species:sex"  # lesson 13 found that the sexes differ more in some species

# The pieces: the left of the ~, the terms at the end, and the group.
left = f"np.log({y})" if take_log else y
others = "".join(f" + {name}" for name in table if name not in (y, x, g)) + extra
plus_group = f" + {g}" if g else ""
can_curve = plots.has_room_to_curve(table[x])

formulas = {"line": f"{left} ~ {x}{plus_group}{others}"}
if can_curve:
    formulas["curve"] = f"{left} ~ bs({x}, df=4){plus_group}{others}"
else:
    print(f"No curve: that needs eight or more different numbers in {x}.")
if g:
    formulas["line by group"] = f"{left} ~ {x} * {g}{others}"
else:
    print("No interaction: that needs a category to make groups from.")
if can_curve and g:
    formulas["curve by group"] = f"{left} ~ bs({x}, df=4) * {g}{others}"

for name, formula in formulas.items():
    print(f"{name}: {formula}")

# %% [markdown]
# `models_that_fit` calls `smf.ols(formula, table).fit()` on each. If your table cannot support a
# model, it leaves that one out and says why. There may be too few rows, or one column may repeat
# what others say.

# %%
fits = plots.models_that_fit(formulas, table)
fitted = ", ".join(fits) or "no model"
print(f"Fitted to {len(table)} complete rows: {fitted}.")

# %% [markdown]
# ### Test the curve and the interaction
#
# Each question sets a small model against a bigger one that contains it. That is a job for the
# partial F test.

# %%
from statsmodels.stats.anova import anova_lm

questions = {
    "Does it bend?": ("line", "curve"),
    "Do the groups' lines differ in slope?": ("line", "line by group"),
    "Do the groups' curves differ in shape?": ("curve", "curve by group"),
}
for question, (small, big) in questions.items():
    if small in fits and big in fits:
        test = anova_lm(fits[small], fits[big]).iloc[1]  # the second row holds the test
        print(f"{question} F = {test['F']:.2f}, p = {test['Pr(>F)']:.2g}")
    else:
        print(f"{question} Not tested: that needs both '{small}' and '{big}'.")

# %% [markdown]
# A small p-value is evidence for the bigger model. A large one does not prove the smaller: you may
# just have too few rows to tell.
#
# Before you believe that the groups differ, rule out two impostors. One is *a bend*. Suppose that
# price rises ever faster with area, along the same curve in every district. A district of cottages
# sits on the gentle part, and one of villas on the steep part. Lines through the two will have
# different slopes, with no interaction at all. So if there is a bend, go by the third test, and not
# the second.
#
# The other is *another feature's interaction*. Suppose that a garden is worth more in one district,
# and that larger houses have gardens more often. Area will then take the credit, and seem to be
# worth more there. To find out, set `extra = " + district:garden"`, and see whether the p-value
# stays small.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# These are the penguins again, and we ask how mass changes with the length of the bill. There is no
# sign of a bend, nor that the species differ in slope.
#
# But without `species:sex` in `extra`, the second test would give p = 0.0032. That is the second
# impostor. Males have longer bills, and a male Chinstrap outweighs a female by less than in the
# other species. With no term to say so, the fit gives Chinstraps a lower slope instead.
#
# </details>
#
# ### Choose one
#
# "Curve" and "line by group" are not nested, so no F test can choose between them. AIC can, since
# all our models have the same rows and the same target. We take the lowest. If a simpler model is
# within about 2 of it, choose that one by hand, as in `choice = "line"`.

# %%
best = None
if fits:
    aic = {name: fit.aic for name, fit in fits.items()}
    for name in fits:
        print(f"{name:15} AIC above the lowest: {aic[name] - min(aic.values()):5.1f}")
    choice = min(aic, key=aic.get)  # the name with the lowest AIC
    best = fits[choice]
    print(f"We take: {choice}")
else:
    print("No model could be fitted, for the reasons above. Go on to the pipeline.")

# %% [markdown]
# ### Check it
#
# The best of four may still be a bad model. Before we believe its tests and intervals, we look at
# the four plots of lesson 12.

# %%
plots.diagnostics(best) if best else print("There is no model to check.")

# %% [markdown]
# A bend in one feature can get lost among the fitted values, which mix all the features. So we also
# draw the residuals against each feature that has enough different numbers to bend (six at most).
# Again we hope for level bands.

# %%
plots.residuals_by_feature(best, table) if best else None

# %% [markdown]
# Go through the plots in lesson 12's order: mistakes, the mean, the spread, and normality last.
# After any change, run the lesson again.
#
# | If you see | Then |
# |:--|:--|
# | a Cook's distance above 0.5, or far above all the rest | look up that row in your file: is it a mistake? |
# | a bend against another feature, say `age` | add its square with `extra = " + I(age ** 2)"`, above |
# | a spread that grows with the fitted value | try `take_log = True`, above |
# | a Q–Q plot far from straight | distrust the prediction intervals most |
#
# In a formula, `I(...)` means "work this out as plain arithmetic, and use it as a column".
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# AIC takes the simplest model, with one slope for all three species. Its residuals are level and
# evenly spread, the Q–Q plot is close to straight, and no bird steers the fit. We can go on.
#
# </details>
#
# None of these plots checks that the rows are independent. For that, ask how they were collected.
# Do several come from one patient or one school, or do they follow each other in time? Then they
# may share their noise, and your intervals can be far too narrow, and your p-values far too small.
# Say so in your report.
#
# ### Draw the answer
#
# Now we can answer the question. The effect plot shows the fitted mean, with its confidence band.

# %%
plots.effect(best, x, by=g) if best else print("There is no model to draw.")

# %% [markdown]
# Look at the slopes and shapes, more than at the heights. The other features are held at the values
# in the caption, which may not be typical of every group. And if you chose "line" or "curve", the
# groups run parallel only because the model allows nothing else.
#
# A report also needs a number, and a curve has no single slope to quote. So in each group we take a
# typical step, across the middle half of its values of the feature. With a hundred houses lined up
# by area, that is from the 25th to the 75th. How much does the fitted mean change over that step,
# with everything else held fixed?

# %%
plots.typical_step(best, table, x, g) if best else print("There is no model to measure.")

# %% [markdown]
# Say one row aloud. For houses, it might be: "In this district, a house of 120 square metres costs
# on average 300,000 more than one of 70 that is otherwise alike." If you took the log, `np.exp` of
# the change is the factor by which the prediction is multiplied.
#
# Each group takes a step of its own length, so their changes differ even when their lines are
# parallel. The last column divides the change by the length of the step. For a line, that is its
# slope. For a curve, it also depends on where the step is taken, so leave it to the tests to say
# whether the groups differ.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# Of two Adelies that are otherwise alike, one with a bill of 40.8 mm is on average 84.5 g heavier
# than one with 36.7 mm. That is 20.6 g for each millimetre, and our model gives every species this
# same slope.
#
# </details>
#
# ### Intervals for new rows
#
# The same model can put a range round a prediction, with `get_prediction`, as in lesson 13. First
# `raw_new_rows` reads your second file by the first one's rules, and leaves its gaps empty. Then
# `rows_for_intervals` picks the rows that can have an interval: those with no gap, and with your
# feature inside the range that the model has seen, since `bs` refuses to go beyond it.

# %%
new = plots.raw_new_rows(data, new_source)

shown = None
if new is not None:
    # An empty table, in which we fill the rows that are ready.
    forecast = pd.DataFrame(index=new.index, columns=["formula", "low", "high"], dtype=float)
    ready = plots.rows_for_intervals(new, table, x)
    if best and len(ready):
        found = best.get_prediction(ready).summary_frame()
        values = found[["mean", "obs_ci_lower", "obs_ci_upper"]].to_numpy()
        forecast.loc[ready.index] = np.exp(values) if take_log else values  # exp undoes a log
    else:
        print("No intervals: they need a model, and a complete new row within its range.")
    shown = plots.forecast_table(new, table, forecast)
shown

# %% [markdown]
# Beside each prediction are the ends of the 95% prediction interval, for that one row. Where they
# are blank, the last two columns say why. A row that has an interval, but is outside the range of
# some other feature, is still an extrapolation.
#
# ## To predict: a pipeline
#
# A formula has nothing to say about a row with a gap. But if a customer wants a price, "one cell
# was empty" is no answer. So now we *do* fill the gaps.
#
# Did we not just see that go wrong? What went wrong was a coefficient and its interval. This time
# we shall read neither. We shall judge the whole recipe, filling included, by its misses on
# held-out rows. If filling does harm, the harm will be in that score.
#
# First we take back the incomplete rows. Only those with no target stay out, since there is
# nothing to learn from them.

# %%
whole, folds = plots.rows_with_gaps(data)
X = whole.drop(columns=y)

print(f"{len(whole)} rows, of which {X.isna().any(axis=1).sum()} have a gap.")
print(folds)

# %% [markdown]
# Here is the trap. It is natural to tidy the whole table first, and cross-validate afterwards. But
# the value that fills a gap is *learnt* from rows, just as a coefficient is. Learn it from all of
# them, and the held-out rows have had a say in their own test. It is the kind of leak that we met
# in lesson 07. A median gives very little away, but a step that looks at the target can give away a
# great deal, as picking features did there.
#
# So make it a habit to put every step inside the pipeline. Each time that is fitted, every step
# learns afresh, from the training rows alone. But our columns need different steps, so we first
# make three short chains, each a small pipeline of its own:
#
# - *Numbers:* an **imputer**, the step that fills gaps, writes the median in each. Then we
#   standardise.
# - *Categories:* fill with the commonest value, and make an indicator for every category. With no
#   baseline left out, many fits tie, but ridge's penalty breaks such ties.
# - *Your feature, if we tried a curve for it:* fill, and make a spline's columns as well.

# %%
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, SplineTransformer, StandardScaler

for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
for_categories = make_pipeline(
    SimpleImputer(strategy="most_frequent"),
    OneHotEncoder(handle_unknown="ignore", sparse_output=False),  # a fold may lack a rare category
)
for_curve = make_pipeline(
    SimpleImputer(strategy="median"),
    SplineTransformer(n_knots=4, extrapolation="linear"),  # it goes straight on past the ends
)

# %% [markdown]
# A **column transformer** sends each column down its chain, and sets the results side by side. Ridge
# comes last, and `RidgeCV` chooses its own $\lambda$ from whichever rows it is given.

# %%
from sklearn.compose import make_column_transformer
from sklearn.linear_model import RidgeCV

numbers = list(X.select_dtypes("number"))
categories = [name for name in X if name not in numbers]

prepare = make_column_transformer(
    (for_numbers, numbers),
    (for_categories, categories),
    (for_curve, [x] if can_curve else []),
)
pipeline = make_pipeline(prepare, RidgeCV(alphas=np.geomspace(0.001, 10000, 15)))

# %% [markdown]
# To scikit-learn, all that is one model, which takes raw rows. We cross-validate it, and beside it
# `DummyRegressor`, which always predicts the mean.

# %%
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score

enough, rmse = len(whole) >= 10, {}
if enough:
    for name, model in {"the mean": DummyRegressor(), "the pipeline": pipeline}.items():
        scores = cross_val_score(model, X, whole[y], cv=folds, scoring="neg_mean_squared_error")
        rmse[name] = np.sqrt(-scores.mean())  # scikit-learn's score is minus the MSE
    print(rl.table({"": rmse.keys(), "RMSE on held-out rows": rmse.values()}, digits=3))
else:
    print("No score: cross-validation needs 10 rows or more. Do not rely on the predictions.")

# %% [markdown]
# If the pipeline is not well below the mean, your features predict little. If it is, its RMSE is
# the typical miss to quote, for new rows that have gaps about as often as your table has.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# Nine birds of unknown sex have come back. The pipeline cuts the typical miss from about 800 g to
# about 300 g.
#
# </details>
#
# Last, we fit the pipeline to all the rows, and set its predictions beside the formula's.

# %%
pipeline.fit(X, whole[y])

shown = None
if new is not None:
    forecast["pipeline"] = pipeline.predict(new[X.columns])
    shown = plots.forecast_table(new, table, forecast)
shown

# %% [markdown]
# Now every row has a prediction, but the last two columns still matter. A row with a gap rests on a
# guessed value, and a row outside the range is still an extrapolation. The intervals belong to the
# formula, so do not move them over to the pipeline's numbers.
#
# We save the table as in lesson 10, without replacing any file.

# %%
if new is None or new_file is None:
    print("Nothing was saved. That needs a second file of your own, with predictions above.")
else:
    print(f"Your predictions are in {plots.save_forecast(new, table, forecast)}")

# %% [markdown]
# ## Write the report
#
# Your reader will not open this notebook. They need five short paragraphs, in their own units, and
# the effect plot. Everything for them is in the outputs above.
#
# | Paragraph | What it says |
# |:--|:--|
# | Question | What you asked, and whether you chose it before you looked |
# | Data | Where the rows came from, how many you left out, and why |
# | Model | *Every* model that you tried, how you chose, and what the checks showed |
# | Findings | The size of the effect, with its interval; the typical miss of a prediction |
# | Limits | What the analysis cannot show |
#
# Two limits belong in nearly every report. Unless the feature was assigned at random, an effect may
# be the work of a confounder. And our intervals take the model as given, though we chose it on the
# same rows, so they are somewhat too sure.
#
# <details class="keep"><summary>Aside: a report on the example</summary>
#
# *Question.* Among penguins that are otherwise alike, are those with longer bills heavier, and is
# that the same in each species? We had seen these birds in earlier lessons, so the question was not
# chosen blind.
#
# *Data.* Of 344 penguins recorded near Palmer Station, we used the 333 with complete records. Nine
# lacked only their sex, and two had not been measured.
#
# *Model.* We fitted a line and a curve in the length of the bill, each with and without an
# interaction with species. All held sex, island, flipper and depth of bill fixed, and let the
# difference between the sexes depend on the species. (Without that term the slopes seem to differ,
# but the fit is clearly worse.) AIC chose one slope for all species, and the diagnostic plots
# showed no fault.
#
# *Findings.* Mass rises by about 21 g for each millimetre of bill. Across the middle half of the
# Adelies' bill lengths, that comes to about 85 g (95% interval 29 to 140). We found no sign that
# the slope differs between species. A separate ridge model predicts a bird's mass with a typical
# miss of about 300 g.
#
# *Limits.* These are birds of three islands, and others may differ. A long bill need not *cause*
# weight: both may reflect a bird's general size. We chose the model on these same birds.
#
# </details>

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the broken tubes
#
# A doctor wants a confidence interval for the effect of age on blood pressure, holding cholesterol
# fixed. Cholesterol rises with age. It is missing for a quarter of her patients, whose tubes of
# blood broke in the post. What should she do?
#
# - **A.** Fill the gaps with the mean cholesterol, and use every patient.
# - **B.** Use only the patients whose rows are complete.
# - **C.** Leave cholesterol out, and use every patient.

# %%
answer = ...  # "A", "B" or "C"
rl.exercise("what-to-do-with-gaps").check(answer)

# %% [markdown]
# ### 2. Build: an imputer
#
# `train` and `new` are arrays with the same columns, and in both a gap is written as −99. Return a
# copy of `new` with each gap filled as a pipeline would fill it: by the median of that column's
# known values in `train`.


# %%
def fill_gaps(train, new):
    return ...


rl.exercise("fill-the-gaps").check(fill_gaps)

# %% [markdown]
# ### 3. Derive: two groups, and neither is the baseline
#
# A table's only feature is a category: A, B or C. A is the baseline, with `n_a` rows, and least
# squares fits each group by its mean. The indicators' coefficients have the standard errors `se_b`
# and `se_c`, and `sigma` is $\hat{\sigma}$, the estimated size of the noise. Your report must
# compare C with B. On paper, derive the standard error of $\hat{w}_C - \hat{w}_B$ from those four
# numbers.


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
# ### 4. Judge: the allotments, to the end
#
# Lesson 10's gardening club wants to tell its members *in spring* what yield to expect. Its made-up
# table of 150 plots is the file `rl.datasets.example_file("allotments")`. Sun is in hours a day,
# fertiliser is in grams for each square metre, and each gardener chose whether to mulch. Work
# through the parts in order, and carry each decision into the next.
#
# | Part | Your task |
# |:--|:--|
# | `"leave out"` | Name the feature that must not be used, or say `"none"`. Keep all the others. |
# | `"rows"` | Read the notes of `rl.read_table`, and check its guess. How many rows are complete? |
# | `"ahead"` | Name the method of `rl.compare` that clearly beats least squares, or say `"none"`. |
# | `"remedy"` | Plot the residuals of least squares, also against each feature. Make one change: `"drop"` a row, add a `"square"`, use `"robust"` standard errors (which allow for a fan), or take the `"log"` of the yield. |
# | `"mulch"` | Mulched plots yield more than similar plots without. At the 95% level, is the difference `"more"` than 5 kg, `"less"`, or is that `"unclear"`? |
# | `"new plot"` | A plot has 8 hours of sun, 60 g of fertiliser, a pH of 6.5, and mulch. Give the 95% interval for its yield as `(low, high)`, to one decimal or more. |
#
# Then write the club a report of about 150 words: what you did, what you found, and what it does
# not show.

# %% tags=["notebook"]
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
# import statsmodels.formula.api as smf
#
# garden = rl.read_table(rl.datasets.example_file("allotments"), drop=["sacks"])
# display(garden, rl.compare(garden))
#
# beds = plots.table_for_formulas(garden)
# formula = "yield_kg ~ sun_hours + fertiliser_g + soil_ph + mulch"
# straight = smf.ols(formula, beds).fit()
# display(plots.diagnostics(straight), plots.residuals_by_feature(straight, beds))
#
# mended = smf.ols(formula + " + I(fertiliser_g ** 2)", beds).fit()
# display(plots.diagnostics(mended), plots.effect(mended, "fertiliser_g"), mended.conf_int())
# plot = pd.DataFrame([{"sun_hours": 8, "fertiliser_g": 60, "soil_ph": 6.5, "mulch": "yes"}])
# display(mended.get_prediction(plot).summary_frame())
# ```
#
# *Question.* What yield can a member expect, and does mulch go with a better one?
#
# *Data.* We used 143 of the 150 plots: three lack their hours of sun, and four have a pH of −99,
# which we took for "unknown". We left out the sacks, which are counted at the harvest.
#
# *Model.* LWLR beat least squares by about nine paired standard errors. The residuals showed why:
# yield rises with fertiliser up to about 70 g, and then falls. Adding its square halved the typical
# residual, and the diagnostic plots then look healthy.
#
# *Findings.* Mulched plots yield 2.4 to 4.3 kg more than similar plots without (95% interval). The
# new plot should yield about 71 kg, with a 95% prediction interval of 65.4 to 77.0 kg.
#
# *Limits.* Gardeners chose their own mulch, so it may not be the cause. We chose the square after
# seeing these rows, so next year's plots are the real test, and their weather may differ.
#
# </details>

# %% [markdown]
# ## Summary
#
# - Write down the question first. Is the job to explain, or to predict?
# - To explain, fit a few formulas to the complete rows. Test, choose, check, and then draw the
#   effect. Filling gaps with means can put an interval in the wrong place.
# - To predict, put every step that learns from rows into one pipeline, and cross-validate it whole.
# - Report every model that you tried, the effect with its interval, and the limits.
#
# {{next}}

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and each section stands by itself.
#
# ### Any model fits the pipeline
#
# The last step can be any **estimator**: an object with scikit-learn's `fit` and `predict`.
# scikit-learn has no forward stagewise and no locally weighted regression, so
# `regresslib.estimators` supplies both. Principal components regression is simply one step more.
#
# `GridSearchCV` tries each model with each of its settings, and refits the whole chain in every
# fold. A setting is named by its step, two underscores, and its argument.

# %%
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

from regresslib.estimators import Stagewise

chain = Pipeline([("prepare", prepare), ("model", Ridge())])
pcr = Pipeline([("pca", PCA()), ("ols", LinearRegression())])
grids = {
    "ridge": {"model__alpha": [1, 30]},
    "stagewise": {"model": [Stagewise()], "model__steps": [100, 400]},
    "PCR": {"model": [pcr], "model__pca__n_components": [0.99, 0.9999]},  # shares of variance
}
if enough:
    lowest = []
    for grid in grids.values():
        search = GridSearchCV(chain, grid, cv=folds, scoring="neg_mean_squared_error", refit=False)
        search.fit(X, whole[y])
        lowest.append(np.sqrt(-search.best_score_))
    print(rl.table({"": grids.keys(), "lowest RMSE": lowest}, digits=3))
else:
    print("A search needs 10 rows or more.")

# %% [markdown]
# Each figure is the best of a search, and so is a little flattered. To rank the methods, you would
# need the nested cross-validation and the paired differences of lesson 07.
#
# ### Ridge in statsmodels
#
# A formula can be fitted with a penalty too, but there are two things to know. statsmodels divides
# RSS by $n$, so its `alpha` is our $\lambda / n$. And a single `alpha` penalises the intercept as
# well, which is the trap of lesson 09. Give it one for each coefficient, with 0 for the first:
#
# ```python
# import statsmodels.formula.api as smf
#
# lam = 10
# model = smf.ols(formulas["line"], table)
# alpha = np.full(model.exog.shape[1], lam / len(table))
# alpha[0] = 0  # leave the intercept alone
# penalised = model.fit_regularized(alpha=alpha, L1_wt=0)  # L1_wt=0 asks for ridge
# ```
#
# It does not standardise your columns, and it gives no intervals.
#
# ### A better warning of extrapolation
#
# A check of each column's range cannot see an odd combination. For a row $x_0$, the number
# $h_0 = x_0^\top (X^\top X)^{-1} x_0$ can, and for a row of $X$ itself it is that row's leverage. For
# each row of `new`, return its $h_0$ divided by the largest leverage in `X`. Above 1, the row is
# more unusual than any that the fit has seen. The model has an intercept, but both arrays hold only
# the features.


# %%
def how_unusual(X, new):
    return ...


rl.exercise("how-unusual").check(how_unusual)

# %% [markdown]
# ### Where next
#
# Some tables need more than least squares. Each of these keeps the formulas that you know.
#
# | If | Look up | In statsmodels |
# |:--|:--|:--|
# | the target is yes or no | *logistic regression*, which fits a probability | `smf.logit` |
# | the target is a count | *generalised linear models*, such as Poisson regression | `smf.glm` |
# | rows come in groups, as pupils do in schools | *mixed models*, which give each group noise of its own | `smf.mixedlm` |
#
# And if you have too few complete rows to spare any, look up *multiple imputation*. It fills each
# gap several times, with plausible values drawn from the other columns, and widens the intervals
# by how much the answers disagree.
