# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - read a table of your own, and check what was done to it;
# - compare the course's methods on it, honestly;
# - see which of your features the model leans on;
# - predict the rows of a second file, and save the predictions.

# %% [markdown]
# ## Name your file
#
# So far we have chosen the data. Now it is your turn. Which method suits *your* table, and how well
# can it predict?
#
# You need a table with one row for each thing observed, and a column of numbers that you want to
# predict. It can be a CSV or text file, or an Excel `.xlsx` workbook. If you have rows whose target
# you do not know yet, put them in a second file, under the same headings.
#
# <!-- notebook -->
# Drag your files into the list at the left of JupyterLab. Put their names in the cell below, in
# quotes, and choose **Run ▸ Run All Cells**.
# <!-- /notebook -->
# <!-- page: To use a table of your own, follow **Run the code** at the top of this page. -->
#
# No table to hand? Leave the cell alone, and the lesson runs on an example. Our remarks on the
# example are tucked into asides, which you can skip once you have your own table.

# %%
file = None  # your table, such as "houses.xlsx"
target = None  # the column to predict, such as "price"; None takes the last
new_file = None  # the rows to predict, if you have any, such as "for-sale.xlsx"
options = {}  # how to read the table; leave this for now

# %% [markdown]
# ## Read it, and look
#
# Our methods need a number in every cell, and real tables have words, dates and empty cells.
# `rl.read_table` turns such a table into $X$ and $y$. We draw the result first, since lesson 01
# showed how much a summary can hide.
#
# Beside its pictures, `plots` holds a few helpers that do this lesson's chores. We shall say what
# each one does as we come to it.

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

if file is None:
    data = rl.read_table(rl.datasets.example_file(), target="body_mass_g", **options)
else:
    data = rl.read_table(file, target=target, **options)  # ** passes on each of the options
plots.overview(data)

# %% [markdown]
# Each panel shows your target against one feature. There are at most eight, with the most
# correlated first. Look for three things:
#
# - *A bend.* A straight fit will miss it, and a locally weighted one may do better.
# - *A lone point*, far from the rest. Find it in your file: is it a typing error?
# - *A nearly perfect line.* Is it too good to be true? A house's sales tax gives away its price,
#   but is not known until the house is sold.
#
# A feature like the tax is a new kind of leak. Cross-validation cannot detect it, since the hidden
# rows have their tax too. So ask of *every* feature: would I know this before I knew the target? If
# not, leave it out.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# These are penguins, measured by Kristen Gorman and the Palmer Station research programme in
# Antarctica. Can we tell a bird's weight without weighing it? It rises steadily with the length of
# the flipper, so there is hope.
#
# </details>
#
# ### Words become columns of 0s and 1s
#
# Some panels may have just two strips of points, at 0 and at 1. (The points are nudged sideways, so
# that you can see them all.) Such a feature is usually made from a column of words.
#
# Say that a table of houses has a column `heating`, whose values are electric, gas and oil. Each
# such value is a **category**.
#
# We could call them 1, 2 and 3. But a straight fit would then have to put gas exactly halfway
# between electric and oil, for no reason at all. Instead we ask yes-or-no questions. Each gets an
# **indicator column**, with 1 for yes and 0 for no:
#
# | `heating` | `heating=gas` | `heating=oil` |
# |:--|--:|--:|
# | electric | 0 | 0 |
# | gas | 1 | 0 |
# | oil | 0 | 1 |
#
# Electric needs no column: two noes already say it. It is the **baseline**, from which the others
# are measured. The coefficient of `heating=gas` is how much more we predict for a house with gas
# than for one with electric heating, if the two are otherwise alike.
#
# ### Check what was done
#
# Here is your table as it was understood: a summary of each column, some notes, and the first rows.

# %%
data

# %% [markdown]
# Read the notes first. One that begins "Check" is a guess, which only you can confirm. The rest say
# what was done, and three kinds are common:
#
# - Rows with a **missing value** were dropped. That means an empty cell, or a code for "unknown"
#   such as NA or −999. If many went, ask whether the rest are still typical.
# - Categories became indicator columns.
# - Dates and **identifiers**, which are labels such as a name or a customer's number, were dropped
#   from the features. They are remembered, and will help us to make the folds.
#
# Then hold the first rows against your file. They are numbered as in a spreadsheet, where the
# headings are row 1. Last, read each column's `min` and `max`: can they be true? A large number may
# be written as `1.3e+06`, which means $1.3 \times 10^6$.
#
# To put something right, go back to the first cell and give an option, as in
# `options = dict(drop=["tax"])`. Put commas between several. A note that tells you to "pass"
# something means this too.
#
# | If you see | The option, for example |
# |:--|:--|
# | an age of 0 that really means "unknown" | `missing={"age": [0]}` |
# | numbers that are only labels, such as regions 1 to 5 | `categories=["region"]` |
# | a column that you would not know in time | `drop=["tax"]` |
# | a column that should not have been dropped | `keep=["rooms"]` |
#
# ## Which rows shall we hide?
#
# Lesson 07 ended with a question: what will be new about the rows that you must predict? The folds
# must rehearse that, and your table gives some clues.
#
# - If rows share an identifier, as one patient's visits do, they go into the same fold. So do
#   copies of a row.
# - If there is a date, each fold is predicted from earlier rows only.
# - Otherwise the rows are shuffled.
#
# `folds_that_fit` follows those clues. It makes five folds, or fewer if your table is too small for
# five. We use these same folds for everything that follows.

# %%
folds = plots.folds_that_fit(data)
folds

# %% [markdown]
# Does that describe your rows? If they come in groups and it does not say so, end the heading of
# the groups' column with ` id`, as in `school id`, and run again. If they are in time order, give
# the file a column of dates. With the wrong folds, the errors below may be far too hopeful.
#
# ## Compare the methods
#
# `rl.compare` runs the nested cross-validation of lesson 07 for every method that we know,
# including LWLR, the locally weighted regression of lesson 02. In each round it hides one fold. On
# the other rows alone it chooses the method's setting: $\lambda$, $k$ or the number of steps. The
# last column shows what it chose.
#
# Before you look, make a guess from your plots. Will anything beat least squares?

# %%
enough = len(data.y) >= 10  # with fewer rows, we skip the comparison
scores = rl.compare(data, folds=folds) if enough else print("Comparing needs 10 rows or more.")
scores

# %% [markdown]
# Read it in three steps.
#
# 1. *Is there anything to find?* The first row ignores your features, and always predicts the mean.
#    If its "clear gap?" is not "yes", no method has been shown to do better than that.
# 2. *How large is a typical miss?* Read the RMSE, which is in your target's own units. Only you can
#    say whether that is good enough.
# 3. *Is the lowest really the best?* In the right panel, each bar is a method's gap to the lowest
#    MSE. As in lesson 07, a gap is clear if it is over three paired standard errors (more, with
#    under five folds). The black line reaches that far to each side. If it crosses zero, the bar is
#    hollow, and the race is undecided.
#
# A clear gap also tells you something about your table:
#
# | If you see | It suggests |
# |:--|:--|
# | ridge clearly ahead of least squares | few rows for so many features |
# | the lasso clearly ahead of ridge | a few of the features do most of the work |
# | LWLR clearly ahead of the rest | the pattern bends, or what one feature does depends on another |
# | least squares and LWLR behind even the mean | they overfit: neither has a penalty to hold it back |
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# Every method cuts the typical miss from about 800 g to about 295 g. LWLR is lowest, but only the
# mean is clearly behind it.
#
# </details>
#
# We have to pick one method to predict with, and we take the lowest. Any method that is not clearly
# behind it is a fair choice too. If you would like a model that is easier to explain, write its
# name, such as `"least squares"`, in place of `scores.best`.

# %%
method = scores.best if enough else "ridge"
print(f"We shall predict with: {method}")

# %% [markdown]
# That method's RMSE, in the table above, is the typical miss to quote beside your predictions. It
# is a little hopeful, because we picked the winner after seeing the scores. Nor is it a limit: some
# rows will be off by a good deal more.
#
# ## Which features does it lean on?
#
# Whichever method won, the straight fits are the easiest to look inside. We begin with the ridge
# trace of lesson 03, now for your features. They are standardised, so their coefficients can be
# compared. The upright black line is the slider's $\lambda$, and the bars are the coefficients
# there. If you have more than ten features, the ten largest are named.
#
# > **Predict.** Which of your features say nearly the same thing? What will their lines do as
# > $\lambda$ grows?

# %%
explore.ridge_trace(data)

# %% [markdown]
# > **Try.** Go to the left end, which is nearly least squares, and move right. How far can you go
# > before $R^2$ falls noticeably? Has any coefficient changed much by then, or turned its sign?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# If a coefficient changes a lot while $R^2$ hardly moves, other features can do its work. Do not
# build a story on its size or its sign. Farther right, all the lines sink towards zero, and $R^2$
# falls with them. That happens with any table.
#
# </details>
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# By $\lambda = 100$, the coefficient of being a Gentoo has halved, and that of bill depth has
# turned negative. Yet $R^2$ has only slipped from 0.875 to 0.856. Gentoos have long flippers and
# shallow bills, so those two features can stand in for the species.
#
# </details>
#
# Could you manage with fewer features? The lasso of lesson 04 lets them in one at a time, as its
# $\lambda$ falls. A dot on the zero line marks where each one enters.
#
# > **Predict.** Which of your features will come in first? How many will you need, to get most of
# > the fit?

# %%
explore.lasso_path(data)

# %% [markdown]
# > **Try.** Go to the right end, where no feature is in, and move left. How many are in when $R^2$
# > stops rising quickly?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The first feature in is the one most correlated with your target. If $R^2$ levels off with only a
# few in, those make a good short list. But a feature that stays out is not thereby useless: of two
# that are alike, one can keep the other out.
#
# This $R^2$ is measured on the training rows. For how well you can predict, go by the comparison.
#
# </details>
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# Flipper length comes in first, then being a Gentoo, and then sex. Those three give most of the
# fit.
#
# </details>
#
# ### The coefficients, in your own units
#
# For numbers to quote, we use ridge again. We choose its $\lambda$ on your folds, and fit all the
# rows. `fit.coef` is for one unit of each feature. Multiply it by the feature's standard deviation,
# and you have the standardised coefficient of the trace. We list both, with the largest
# standardised one first.

# %%
lam = rl.ridge_cv(data.X, data.y, folds=folds, standardize=True).best
fit = rl.ridge(data.X, data.y, lam, standardize=True)

standardised = fit.coef * data.X.std(axis=0)
order = np.argsort(-np.abs(standardised))  # the features' positions, largest first
columns = {
    "": np.array(data.features)[order],
    "for one unit": fit.coef[order],
    "for one standard deviation": standardised[order],
}
rl.table(columns, title=f"Change in the predicted {data.target}, by ridge", digits=3)

# %% [markdown]
# Say a row aloud. For houses, it might be: "Of two houses that are otherwise alike, the one with
# one more square metre is predicted to cost 6,000 more." For an indicator, one unit is the step
# from the baseline to that category. Use the last column to compare features with different units.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# Of two penguins that are otherwise alike, the one whose flipper is a millimetre longer is
# predicted to be 17.2 g heavier. A Gentoo is predicted to be 888 g heavier than an Adelie, the
# baseline, whose other features are the same.
#
# </details>
#
# A coefficient describes the rows that you have. It does not say what would happen if you *changed*
# the feature. Umbrellas predict rain, but leaving yours at home will not keep the day dry.
#
# ## Predict new rows
#
# Now for your second file. There is a trap here: it is natural to read it with `rl.read_table`, as
# we did the first. But suppose that none of the new houses has electric heating. Gas would become
# the baseline, and the columns would no longer mean what the model learnt.
#
# So new rows must be recoded by the *first* table's rules, and `recoded_new_rows` does that. The
# headings may come in any order, and no target is needed. If it meets a category that the first
# table did not have, it says where, and we predict nothing until that is mended.
#
# Then `tuned_predictions` follows the recipe that `rl.compare` tested, this time on *all* the rows
# of your first table. It chooses the method's setting on your folds, refits, and predicts.

# %%
source = new_file
if file is None and new_file is None:  # the example
    source = rl.datasets.example_file("new_penguins")
new = plots.recoded_new_rows(data, source)

shown = None
if new is not None:
    predictions = plots.tuned_predictions(data, method, folds, new)
    shown = plots.labelled_predictions(data, new, predictions)
shown

# %% [markdown]
# Each prediction is labelled by its row's identifier, or else by its row number in your file. A row
# with a missing value is left blank, and an extra column says what it lacks. Lesson 18 shows how to
# predict such rows too.
#
# The column "outside the table's range" names any feature that is larger or smaller than in all of
# your first table. Such a prediction is an **extrapolation**: the model has seen nothing like that
# row, and your RMSE does not cover it. An odd *combination* of ordinary values, such as a tiny flat
# with six bedrooms, is just as risky, but is not marked.
#
# <details class="keep"><summary>Aside: if you are running the example</summary>
#
# These are three made-up birds. The last has a shorter bill and flipper than any that was measured,
# so do not trust its weight.
#
# </details>
#
# ### Save them
#
# Last, we write all your predictions to a spreadsheet, in this notebook's folder. No file is ever
# replaced: if the name is taken by something different, the new file gets a number.

# %%
if new is None or new_file is None:
    print("Nothing was saved. That needs a second file of your own, with predictions above.")
else:
    print(f"Your predictions are in {plots.save_predictions(data, new, predictions)}")

# %% [markdown]
# When you pass the file on, say what it rests on: how many rows, which method, how the rows were
# split, and the typical miss. Lesson 18 goes further, and puts a range round each prediction.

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
# ### 1. Recall: a gap in paired standard errors
#
# The arrays `a` and `b` hold two methods' MSEs on the same folds. Return the gap, `a` less `b`, as a
# number of paired standard errors. Use `ddof=1` in a standard deviation.


# %%
def gap_in_ses(a, b):
    return ...


rl.exercise("gap-in-ses").check(gap_in_ses)

# %% [markdown]
# ### 2. Build: indicator columns for new rows
#
# `known` lists the region codes of a first table, with the baseline first. `regions` holds the code
# of each new row. Return the new rows' indicator columns, as an array of 0s and 1s: a row for each
# new row, and a column for each known region but the baseline, in the order of `known`.


# %%
def indicators(regions, known):
    return ...


rl.exercise("indicators-for-new-rows").check(indicators)

# %% [markdown]
# ### 3. Derive: another baseline
#
# A model's only feature is the heating, with electric as the baseline. Its intercept is `b`, and its
# indicators have the coefficients `w_gas` and `w_oil`. You would rather measure from gas. Find the
# model with gas as its baseline that makes the same predictions. Return its intercept, its
# coefficient for electric, and its coefficient for oil.


# %%
def from_gas(b, w_gas, w_oil):
    return ...


rl.exercise("measure-from-gas").check(from_gas)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The old model predicts $b$ for electric, $b + w_\text{gas}$ for gas, and $b + w_\text{oil}$ for oil.
# The new intercept is the prediction for the new baseline, $b + w_\text{gas}$. Each new coefficient
# is the step from there:
#
# $$\text{electric:} \quad b - (b + w_\text{gas}) = -w_\text{gas} ,$$
#
# $$\text{oil:} \quad (b + w_\text{oil}) - (b + w_\text{gas}) = w_\text{oil} - w_\text{gas} .$$
#
# Oil's coefficient has changed, though no prediction has. A category's coefficient means
# nothing until you know the baseline.
#
# </details>
#
# ### 4. Judge: the allotments
#
# This table is made up. A gardening club recorded 150 equal plots of potatoes: the daily hours of
# sun, the fertiliser, the soil's pH, whether mulch was spread, the sacks filled, and the yield in
# kilograms. Here is the comparison with all five features, and then without the sacks.

# %%
allotments = rl.datasets.example_file("allotments")
garden = rl.read_table(allotments, target="yield_kg")
no_sacks = rl.read_table(allotments, target="yield_kg", drop=["sacks"])

print("With all the features", rl.compare(garden), sep="\n")
print("\nWithout the sacks", rl.compare(no_sacks), sep="\n")

# %% [markdown]
# The club wants to tell a member *in spring* what yield to expect. Which method should it use, and
# what typical miss should it quote?
#
# - **A.** Stagewise, and 1.4 kg.
# - **B.** Ridge, and 1.4 kg.
# - **C.** Ridge, and 5.9 kg.
# - **D.** LWLR, and 3.8 kg.

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("spring-forecast").check(answer)

# %% [markdown]
# ## Summary
#
# - Plot your table, and read the notes on what was dropped and recoded.
# - Leave out any feature that you would not know in time.
# - Let the folds follow your table's groups and dates.
# - Compare with the mean first. A gap is clear if it is over three paired standard errors.
# - Recode new rows by the first table's rules. Quote the typical miss, and beware of extrapolation.
#
# {{next}}

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and each section stands by itself.
#
# ### Does your table bend?
#
# With a very wide bandwidth $k$, LWLR is least squares. If your table bends, a narrower one should
# predict hidden rows better. On the left is the validation curve for $k$, with the line and the
# choice of lesson 07's one-standard-error rule.
#
# With one feature, the right panel shows the fitted curve. With several, we hide one set of rows,
# and it shows their predictions against their true values. The errors on the left are then for
# those rows alone, so they differ from the comparison's.
#
# > **Predict.** Did your first plots show a bend? Will the error dip as $k$ narrows?

# %%
explore.validation_curve(data, "lwlr", folds=folds) if enough else print("LWLR needs more rows.")

# %% [markdown]
# > **Try.** Go to the right end, and move left. Does the error fall before it climbs?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# A deep dip means that there is a bend to follow. A curve that is level and then climbs means that
# LWLR has found none. The climb at the left is overfitting, as the local fits run short of
# neighbours. To decide whether a shallow dip is real, go by the comparison's "clear gap?".
#
# </details>
#
# ### Your folds in scikit-learn
#
# Your table and its folds work in scikit-learn too, so you can try any of its models. Here is the
# search of lesson 07, with `cv=folds`.

# %%
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pipeline = make_pipeline(StandardScaler(), Ridge())
grid = {"ridge__alpha": np.geomspace(0.001, 100000, 17)}
search = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error")
search.fit(data.frame, data.y)
print(f"best λ = {search.best_params_['ridge__alpha']:.3g}")

# %% [markdown]
# To predict a second file, recode it by the first table's rules with `data.encode`, as in
# `search.predict(data.encode("for-sale.xlsx"))`. Its rows must have no missing values.
