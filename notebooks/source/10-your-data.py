# %% [markdown]
# # 10 · Your own data
#
# **30 minutes.** By the end you will have:
#
# - read a table of your own, and checked what was done to it;
# - compared every method on it, honestly;
# - read a model in your own units, and predicted new rows.

# %% [markdown]
# ## Name your file
#
# You need a table with one row for each observation, and a column of numbers that you want to
# predict. CSV, tab-separated or space-separated text and Excel's `.xlsx` all work, up to 200 MB.
# Drag the file into the list at the left of JupyterLab. Then change the two lines below, as in
# `file = "houses.xlsx"` and `target = "price"`, and choose **Run ▸ Run All Cells**. With
# `target = None`, the last column is used.
#
# Until you do, the lesson runs on an example: penguins, measured by Kristen Gorman and the Palmer
# Station research programme in Antarctica. Can we tell a bird's weight without weighing it?
# Paragraphs that begin **For the penguins** describe that example. The others apply to any table.

# %%
import regresslib as rl

file = rl.datasets.example_file()
target = "body_mass_g"

# %% [markdown]
# ## Look at the data
#
# The methods need numbers in every cell, and real tables do not oblige. `read_table` follows four
# rules, and lists under the table everything that it did.
#
# 1. A column of text **categories** becomes columns of 0s and 1s, called **indicators**. One
#    category, the baseline, gets no column. The intercept stands for it, and a full set would be
#    dependent.
# 2. **Dates** and **identifiers**, such as names or row numbers, are dropped. So is a column that
#    is more than half empty.
# 3. A row with a **missing value** is dropped.
# 4. A stray word in a column of numbers counts as missing, and is named with its row.

# %%
import numpy as np

from regresslib import explore, plots

data = rl.read_table(file, target=target)
data

# %% [markdown]
# Read the notes, and then the smallest and largest values. A minimum of −999, or an age of 0, is
# usually a code for "unknown", and no program can tell. Numbers that are only labels, such as
# postcodes, will have been taken as quantities: put a letter in front of them in the file. And if
# many rows were dropped, ask whether those that remain are still typical.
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
rl.compare(data)

# %% [markdown]
# First compare each bar with **the mean**, which uses no features at all. A method that does not
# clearly beat it has found nothing. Then compare the gaps between the methods with their error
# bars.
#
# | If you see | It suggests |
# |:--|:--|
# | all the methods close together | the relation is nearly linear, and rows are plentiful: take the simplest |
# | ridge and the lasso well ahead of least squares | too many features, or too much alike, for the rows |
# | the lasso and stagewise ahead of ridge | a few features carry the signal |
# | LWLR well ahead | the relation bends: try logarithms or squares too |
# | LWLR worse than the mean | a few rows lie far from the rest, and it extrapolates: look for typing errors |
#
# The folds are random, which assumes that rows are independent. If yours are a time series, or
# several rows describe one person, these errors will be too hopeful.
#
# **For the penguins,** every method cuts the typical miss from about 800 g to about 295 g, and the
# gaps between them are well within a standard error. With 333 rows for eight features, least
# squares needs no help.

# %% [markdown]
# ## Move λ on your own trace
#
# Even when the errors tie, the trace tells you which coefficients to believe. With more than ten
# features, the ten largest are named, and the others are grey.
#
# > **Predict.** Which of your features are near copies of each other? What will their lines do as
# > $\lambda$ grows?

# %%
explore.ridge_trace(data)

# %% [markdown]
# > **Try.** Apply the four tests from lesson 03. Where have the coefficients settled? Which signs
# > turn? Is any size absurd? How much has RSS grown by then?
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** being a Gentoo has the largest coefficient at first, and shrinks early,
# while flipper length holds up: Gentoos have long flippers, so the two share the work. Bill depth
# starts positive, and turns negative as the species fades from the model. That is the pattern from
# the overview plot.
#
# </details>
#
# The lasso's path shows which features you could do without.

# %%
explore.lasso_path(data)

# %% [markdown]
# > **Try.** Come in from the right end. How few features give nine tenths of the final $R^2$?
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** flipper length enters first, and then being a Gentoo and being male. Those
# three give an $R^2$ of 0.85, against 0.875 for all eight. The islands come last.
#
# </details>
#
# For LWLR with several features there is no curve to draw, so the explorer plots predictions
# against the truth, for rows that it held out. A perfect method would put them on the dashed line.
# It is a single hold-out, so its errors will differ from those of `rl.compare`. If your table has
# one feature, you get the explorer from lesson 02.

# %%
explore.local_fit(data)

# %% [markdown]
# > **Try.** Move left from the right end, where LWLR is least squares. Does the error dip clearly
# > before it climbs?
#
# <details><summary>What you should have seen</summary>
#
# **For the penguins,** there is a slight dip at $k = 2$, but it is well inside the error bars, and
# the one-standard-error rule goes all the way to the right. Below $k = 1$ the local fits run short
# of neighbours. There is no bend worth chasing.
#
# </details>

# %% [markdown]
# ## Read the coefficients in your own units
#
# Now fit one model on all the rows. We take ridge, since it is safe on any table, with $\lambda$
# chosen by leave-one-out. To use the lasso, change `ridge` to `lasso` in both places.

# %%
choice = rl.ridge_cv(data.X, data.y, standardize=True)
model = rl.ridge(data.frame, data.y, choice.best, standardize=True)
choice

# %% [markdown]
# If there is a warning about the grid's edge, lesson 07 says what it means. Remember too that this
# error chose $\lambda$. The one to report is the one from `rl.compare`.
#
# We standardised in order to fit, but the coefficients come back in the table's own units. The last
# column multiplies each by its feature's standard deviation, so that their sizes can be compared.
# The largest come first.

# %%
effects = model.coef * data.X.std(axis=0)
order = np.argsort(-np.abs(effects))
rl.table(
    {
        "": [data.features[j] for j in order],
        "for one unit": model.coef[order],
        "for one standard deviation": effects[order],
    },
    title=f"Change in the predicted {data.target}",
    digits=3,
)

# %% [markdown]
# Read each row as "with all the other features held fixed". For an indicator, one unit is the step
# from the baseline to that category. None of this shows what would happen if you *changed* a
# feature: a coefficient describes the rows you have, and not a cause.
#
# **For the penguins,** each millimetre of flipper adds about 17 g. A male is about 390 g heavier
# than a female of the same species and measurements.

# %% [markdown]
# ## Predict new rows
#
# A new row needs a value for each feature, with 0 or 1 for the indicators. As a start we copy the
# first three rows of your table, and raise the most important measurement by one standard
# deviation. Put in your own values, as in `new["flipper_length_mm"] = [190, 200, 210]`.

# %%
new = data.frame.head(3)
measured = [j for j in order if len(np.unique(data.X[:, j])) > 2] or list(order)  # not an indicator
name = data.features[measured[0]]
new[name] += data.X[:, measured[0]].std()

inside = ((new >= data.frame.min()) & (new <= data.frame.max())).all(axis=1)
rl.table(
    {
        name: new[name],
        "prediction before": model.predict(data.X[:3]),
        "prediction now": model.predict(new),
        "within the data's range": inside,
    }
)

# %% [markdown]
# Quote each prediction with the typical miss from the comparison. A row outside the range of the
# data is an extrapolation, and that miss does not apply to it.
#
# **For the penguins,** flippers 14 mm longer add about 234 g to each prediction, and a typical bird
# is still 295 g off.

# %% [markdown]
# ## Summary
#
# - Read the notes on what was dropped and recoded, and plot before you fit.
# - Compare with the mean first. Then compare the gaps between methods with their standard errors.
# - Use the trace and the path to see which coefficients are stable.
# - Report coefficients in their own units, with an error that was not used to choose anything.
#
# That is the course. Every method in it had one dial between too stiff and too wiggly, and you now
# know how to find its middle. You will meet the same dial in every other kind of model.
