# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - put categories and interactions into a model, and say what each coefficient means;
# - write a model as a statsmodels formula, draw it, and predict new rows from it;
# - test a whole group of columns at once;
# - choose between models of your own.

# %% [markdown]
# ## Does a deeper bill mean a lighter penguin?
#
# So far we have been handed our columns. In a real study we choose them, and the choice can change
# the answer completely. Let us see it happen with the penguins of lesson 11.
#
# We read them into a pandas table, drop the rows with missing values, and shorten the columns'
# names. That leaves 333 birds. We start with their mass, and the depth of the bill, which is its
# thickness from top to bottom.
#
# <!-- slide: Does a deeper bill mean a lighter penguin?
# @picture
# Notes: These are 333 penguins. The slope is far from zero. Ask whether anyone believes it, and
# what else they notice in the cloud.
# -->

# %%
import numpy as np
import pandas as pd

import regresslib as rl
from regresslib import explore, plots

birds = pd.read_csv(rl.datasets.example_file()).dropna()
birds.columns = ["species", "island", "bill", "depth", "flipper", "mass", "sex"]
plots.bill_depth_and_mass(birds)

# %% [markdown]
# The least-squares line runs downhill: the deeper the bill, the lighter the bird. That is odd, for
# we would expect big birds to have big bills. But these penguins are of three species, Adelie,
# Chinstrap and Gentoo, and our line knows nothing of that.
#
# > **Predict.** We let each species have a line of its own. Will the three lines still run
# > downhill, lie flat, or run uphill?
#
# <!-- slide: Predict
# Across all the penguins, mass falls as bill depth rises.
#
# **Give each species its own line. Downhill, flat or uphill?**
# Notes: Take a vote, and ask whether the parts must behave like the whole.
# -->
#
# <!-- slide: Penguins: one line, parallel lines, free lines
# @output
# @pause
# Within every species the slope is uphill: **Simpson's paradox**.
# Notes: Gentoos are heavy and have shallow bills. The single line was comparing species.
# -->

# %%
explore.bill_depth_lines()

# %% [markdown]
# > **Try.** Move to "parallel lines", where the species share one slope. What happens to it? Then
# > move to "free lines", where each has its own. Which species has the steepest?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The slope turns from −193 to +257 grams for each millimetre. With free lines all three run uphill,
# and the Gentoos' is the steepest.
#
# </details>
#
# Gentoos are heavy birds with shallow bills, so the single line was mostly comparing Gentoos with
# the rest. Species is a **confounder**: something that affects both the feature and the target. A
# trend that reverses inside every group, as this one does, is called **Simpson's paradox**.
#
# So we have three models of the same birds. We shall learn to build each one, to read it, and to
# choose between them.
#
# ## A category becomes columns
#
# Least squares needs numbers, and species is a category. We could number the species 1, 2 and 3,
# but that would force the second to lie halfway between the other two. Instead we use
# **indicators**, columns that answer a question with 1 for yes and 0 for no.
#
# Let $x$ be the depth of the bill. The indicator $c$ asks "is it a Chinstrap?", and $g$ asks "is it
# a Gentoo?". We fit
#
# $$\hat{y} = b + w_1 x + w_2 c + w_3 g .$$
#
# To see what this says, put in the 0s and 1s of each species.
#
# | Species | Chinstrap? $c$ | Gentoo? $g$ | Its line |
# |---|---|---|---|
# | Adelie | 0 | 0 | $b + w_1 x$ |
# | Chinstrap | 1 | 0 | $(b + w_2) + w_1 x$ |
# | Gentoo | 0 | 1 | $(b + w_3) + w_1 x$ |
#
# These are the parallel lines: one slope, and three intercepts. The Adelies have no column. They
# are the **baseline**, from which the others are measured. Let us build the columns ourselves.
#
# <!-- slide: Indicators give parallel lines
# $x$ is bill depth. $c$ is 1 for a Chinstrap, and $g$ for a Gentoo.
#
# $$\hat{y} = b + w_1 x + w_2 c + w_3 g$$
#
# @pause
# Adelies have no column. They are the **baseline**.
# Notes: Put in the 0s and 1s of each species on the board. A third indicator would add up with the
# other two to the column of ones.
# -->

# %%
c = (birds["species"] == "Chinstrap").astype(float)  # True becomes 1, and False 0
g = (birds["species"] == "Gentoo").astype(float)
X = np.column_stack([birds["depth"], c, g])  # the three columns, side by side

rl.table(
    {"": ["depth", "Chinstrap", "Gentoo"], "coefficient": rl.ols(X, birds["mass"]).coef.round()}
)

# %% [markdown]
# A Gentoo is about 2,246 grams heavier than an Adelie *with the same depth of bill*. A Chinstrap is
# hardly different from an Adelie.
#
# Why no column for Adelies? Every bird is of exactly one species, so three indicators would add up
# to 1 in every row. That is the intercept's column of ones over again, and we saw in lesson 01 that
# a repeated column makes fits tie.
#
# ### Let a formula do it
#
# Building columns by hand soon gets tedious. In statsmodels we can describe the model by a
# **formula**: the target, then `~`, then the features joined by `+`. It adds the intercept itself,
# and turns a column of text into indicators. The baseline is the first category in the alphabet.
#
# <!-- slide: A formula builds the columns
# `smf.ols("mass ~ depth + species", birds).fit()`
# @output
# Notes: Mass is in grams, and depth in millimetres. Each species is measured from the Adelies.
# -->

# %%
import statsmodels.formula.api as smf

parallel = smf.ols("mass ~ depth + species", birds).fit()
print(parallel.params.round().to_string())  # the coefficients, with their names

# %% [markdown]
# The coefficients are ours again. `species[T.Gentoo]` is the formula's name for $g$, and you can
# ignore the `T.` in it. This is the call to use from now on. Its result has all the standard errors
# and intervals of lesson 11.
#
# Take care when a category is stored as numbers, as the abalone's sex is. A formula would give it a
# single slope. Write `C(sex)`, with C for category, to get indicators. In a scikit-learn pipeline,
# `OneHotEncoder` makes them.
#
# ## Holding the others fixed
#
# The coefficient of depth is usually read as "257 grams for each millimetre, *holding species
# fixed*". But nobody held anything: we gave least squares all the birds at once. What does the
# phrase mean?
#
# Think of judging whether a child is tall. You compare her with children of her own age. In the
# same way, we ask two things of each bird. How much deeper is its bill than the mean for its
# species? And how much heavier is it?
#
# A fit to species alone predicts each species' mean, so both answers are residuals. A plot of one
# against the other is an **added-variable plot**.
#
# <!-- slide: Holding species fixed
# @picture
# Notes: On the right, each bird is measured from the mean of its own species. The slope there is
# exactly the coefficient of depth in the model with species.
# -->

# %%
extra_depth = smf.ols("depth ~ species", birds).fit().resid  # what species cannot explain
extra_mass = smf.ols("mass ~ species", birds).fit().resid

slope = rl.ols(extra_depth, extra_mass).coef[0]
print(f"slope of the residuals: {slope:.0f} g per mm")
plots.penguins_added_variable(birds, extra_depth, extra_mass)

# %% [markdown]
# The three clouds have slid on top of each other, and the slope through them is 257: exactly our
# coefficient. This holds in every least-squares fit. *A coefficient is the slope on the part of its
# feature that the other features cannot explain.* Change the other features, and you have asked a
# different question.
#
# We often call a coefficient an "effect", but it only compares one bird with another. It does not
# say that deepening a bird's bill would make the bird heavier.
#
# ## When one effect depends on another
#
# Parallel lines insist that a millimetre is worth the same in every species. To free the slopes, we
# add two more columns, each the depth *times* an indicator:
#
# $$\hat{y} = b + w_1 x + w_2 c + w_3 g + w_4\, c x + w_5\, g x .$$
#
# For an Adelie both new columns are 0, and the slope is $w_1$. For a Gentoo, put in $c = 0$ and
# $g = 1$, and collect the terms with $x$:
#
# $$\hat{y} = (b + w_3) + (w_1 + w_5)\, x .$$
#
# So $w_5$ is how much *steeper* the Gentoos' line is than the baseline's. A product of features is
# an **interaction**: it lets the effect of one depend on the other. In a formula, `depth:species`
# is the products alone, and `depth * species` is short for `depth + species + depth:species`.
#
# <!-- slide: An interaction frees the slopes
# Add depth $x$ times each indicator, $c$ and $g$:
#
# $$\hat{y} = b + w_1 x + w_2 c + w_3 g + w_4\, c x + w_5\, g x$$
#
# @pause
# Adelies have slope $w_1$. Gentoos have slope $w_1 + w_5$.
#
# `"mass ~ depth * species"`
# Notes: The coefficient of an indicator is now the gap between two lines at a depth of zero.
# -->

# %%
free = smf.ols("mass ~ depth * species", birds).fit()
print(free.params.round().to_string())

# %% [markdown]
# The row `depth` is now the slope for Adelies alone, 218. The last row says that the Gentoos' slope
# is 149 more than that.
#
# But what has become of the Gentoos' extra two kilograms? Their indicator now says −124. Lines that
# are not parallel have a different gap at every depth, and $w_3$ is the gap at a depth of *zero*,
# where there are no penguins.
#
# Such a model is easier to see than to read. An **effect plot** draws the fitted mean against one
# feature, with its 95% confidence band. With `by` we get a line for each value of a second feature.
# The grey marks along the bottom show where there are data.
#
# <!-- slide: An effect plot
# `plots.effect(free, "depth", by="species")`
# @picture
# Notes: The model is mass ~ depth * species. The bands are for the mean, and not for single birds.
# -->

# %%
plots.effect(free, "depth", by="species")

# %% [markdown]
# At the depths that they share, the Gentoos are far above the others, and their line looks steeper.
# But three slopes from a sample will never be exactly equal. Could the difference be chance?
#
# ## One test for a group of columns
#
# Lesson 11 gave us a p-value for each coefficient. But freeing the slopes took *two* columns, and
# each only compares one species with the baseline. We have one question, "do the slopes differ at
# all?", and we want one test for it.
#
# The parallel model is the free model with two coefficients set to zero. When a small model sits
# inside a big one like this, they are **nested models**. (The name has nothing to do with nested
# cross-validation.) The big one can always copy the small one, so its RSS cannot be higher. Even
# useless columns lower RSS a little, by fitting some of the noise.
#
# So we ask whether RSS fell by *more than useless columns would manage*. Say that the big model has
# $p$ columns besides the intercept, and that $q$ of them are new. First we find what each new
# column gained:
#
# $$\text{gain} = \frac{\mathrm{RSS}_\text{small} - \mathrm{RSS}_\text{big}}{q} .$$
#
# What would a useless column gain? In lesson 11 we divided RSS by $n - p - 1$ to estimate
# $\sigma^2$, the noise's variance:
#
# $$\hat{\sigma}^2 = \frac{\mathrm{RSS}_\text{big}}{n - p - 1} .$$
#
# Read that backwards: RSS holds about one $\sigma^2$ for each degree of freedom. A new column takes
# one degree of freedom away. So a useless column lowers RSS by $\sigma^2$ on average.
#
# Now divide what our columns gained by what useless ones would. The ratio is called $F$:
#
# $$F = \frac{\text{gain}}{\hat{\sigma}^2} .$$
#
# If the new columns are useless, $F$ averages about 1. If they matter, it tends to be larger. In
# statsmodels, RSS is called `ssr`, and $n - p - 1$ is `df_resid`.
#
# <!-- slide: Did RSS fall by more than chance?
# The big model has $p$ columns, of which $q$ are new.
#
# $$\text{gain} = (\mathrm{RSS}_\text{small} - \mathrm{RSS}_\text{big}) / q$$
#
# @pause
# A useless column gains, on average, about
#
# $$\hat{\sigma}^2 = \mathrm{RSS}_\text{big} / (n - p - 1)$$
#
# @pause
#
# $$F = \text{gain} / \hat{\sigma}^2$$
#
# Notes: The t-tests of an interaction change with the baseline. This test does not. The small model
# must be nested in the big one.
# -->


# %%
def f_statistic(small, big):
    q = small.df_resid - big.df_resid  # the number of new columns
    gain = (small.ssr - big.ssr) / q
    noise = big.ssr / big.df_resid
    return gain / noise


F = f_statistic(parallel, free)
print(f"each new column gained {(parallel.ssr - free.ssr) / 2:,.0f}")
print(f"a useless one would gain about {free.ssr / free.df_resid:,.0f}")
print(f"F = {F:.2f}")

# %% [markdown]
# Our two columns gained about eight times what useless ones would. Could luck do that? Let us make
# a world in which the lines really are parallel. We take the parallel model's fitted values, add
# fresh noise, fit both models, and compute $F$. Then we do it a thousand times.
#
# <!-- slide: F in a thousand worlds with parallel lines
# @picture
# Notes: Each world has the parallel model's fitted masses, plus fresh noise. The p-value is the
# share of such worlds beyond the real penguins' F.
# -->

# %%
import statsmodels.api as sm

X_small = sm.add_constant(X)  # the columns that we built by hand
X_big = np.column_stack([X_small, c * birds["depth"], g * birds["depth"]])
sigma = np.sqrt(parallel.ssr / parallel.df_resid)

rng, by_chance = np.random.default_rng(0), []
for _ in range(1000):
    made_up = np.array(parallel.fittedvalues) + rng.normal(0, sigma, len(birds))
    small, big = sm.OLS(made_up, X_small).fit(), sm.OLS(made_up, X_big).fit()
    by_chance.append(f_statistic(small, big))

plots.f_by_chance(by_chance, F)

# %% [markdown]
# Chance hardly ever reaches our $F$. The share of such worlds in which it does is our p-value. This
# is the **partial F test**, "partial" because it tests only some of the columns.
#
# Under lesson 11's assumptions this heap has a known shape, so we need not simulate. In
# statsmodels, `anova_lm` does the whole test. Give it the small model first.
#
# <!-- slide: The partial F test in statsmodels
# Penguins' mass: parallel lines in bill depth, against free lines.
#
# `anova_lm(parallel, free)`
# @output
# Notes: Read the second row: two new columns, then F, then its p-value. The small model goes first.
# -->

# %%
from statsmodels.stats.anova import anova_lm

test = anova_lm(parallel, free)
print(test[["df_diff", "F", "Pr(>F)"]].round(4))

# %% [markdown]
# There is a row for each model. The first has nothing to be compared with, so it shows `NaN`, "not
# a number". The second has the number of new columns, then our own $F$, and then the p-value,
# 0.0004. That is strong evidence that the slopes differ.
#
# ## Choosing between models
#
# Our table also has each bird's sex, its island, and the length of its flipper. Would a model with
# flippers beat our model with bills? Neither of the two sits inside the other, so the F test cannot
# say. We want a score that any model can be given.
#
# Cross-validation, from lesson 07, is one. Plain $R^2$ will not do, since a new column can never
# lower it. But statsmodels reports three scores that take back what columns gain by luck, and each
# needs only a single fit.
#
# ### Three scores that charge for columns
#
# **Adjusted $R^2$** divides each RSS by its degrees of freedom. A useless column then shrinks both
# RSS and its divisor, and on average the two changes cancel:
#
# $$\text{adjusted } R^2 = 1 - \frac{\mathrm{RSS} \,/\, (n - p - 1)}{\text{RSS of the mean} \,/\, (n - 1)} .$$
#
# **AIC**, Akaike's information criterion, adds up two charges: one for the misses, and one for the
# coefficients. *Lower is better.*
#
# $$\mathrm{AIC} = n \log(\mathrm{RSS} / n) + 2\,(p + 1) .$$
#
# Each column costs 2. To see why, take 100 rows and a few columns. RSS then holds nearly a hundred
# $\sigma^2$, and a useless column removes about one of them. When a number falls by a hundredth,
# its log falls by about a hundredth. Multiply by $n = 100$, and the first charge falls by about 1.
#
# So a price of 1 would just take back the lucky gain. The second 1 is for harm done: the column has
# fitted noise, which makes the predictions for new rows worse by about as much.
#
# **BIC**, the Bayesian information criterion, is stricter. It raises the price from 2 to $\log n$,
# which for our birds is nearly 6:
#
# $$\mathrm{BIC} = n \log(\mathrm{RSS} / n) + (p + 1) \log n .$$
#
# One AIC or BIC means nothing by itself, and libraries differ by a constant. Look only at the
# differences between models.
#
# > **Predict.** We add columns of random numbers to a good model. Which will say that it is getting
# > better: $R^2$, adjusted $R^2$, AIC, BIC or cross-validation? Which will object most?
#
# <!-- slide: Scores that charge for columns
# For $n$ rows and $p$ columns:
#
# $$\text{adjusted } R^2 = 1 - \frac{\mathrm{RSS} \,/\, (n - p - 1)}{\text{RSS of the mean} \,/\, (n - 1)}$$
#
# $$\mathrm{AIC} = n \log(\mathrm{RSS} / n) + 2\,(p + 1)$$
#
# $$\mathrm{BIC} = n \log(\mathrm{RSS} / n) + (p + 1) \log n$$
#
# Notes: These need no nesting. For AIC and BIC lower is better, and only differences matter.
# -->
#
# <!-- slide: Predict
# We add columns of random numbers to a good model of penguins' mass.
#
# **Which is fooled: R², adjusted R², AIC, BIC, or cross-validation?**
# Notes: Ask also whether AIC or BIC will object more.
# -->
#
# <!-- slide: Useless columns in a model of penguins' mass
# @output
# @pause
# R² is fooled. Adjusted R² stays level. The other three object.
# Notes: The model is flipper + species + sex. The curves are averages over many random draws.
# -->

# %%
explore.useless_columns()

# %% [markdown]
# > **Try.** We start from `mass ~ flipper + species + sex`, and show AIC and BIC as changes from
# > there. Every score is an average over many draws of the random columns. Drag from 0 to 40. Which
# > scores get better, and which worse?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# $R^2$ climbs, and is fooled. Adjusted $R^2$ stays level. AIC, BIC and the cross-validated error
# all get worse, and BIC rises far faster than AIC.
#
# </details>
#
# ### Five real candidates
#
# Let us score some models in all five ways. To cross-validate a formula, we fit it to the training
# folds, and hand the held-out rows to `predict`. In pandas, `.iloc` picks rows by their positions.

# %%
from sklearn.model_selection import KFold


def cv_rmse(formula):
    errors = []
    for train, held_out in KFold(10, shuffle=True, random_state=0).split(birds):
        fit, new = smf.ols(formula, birds.iloc[train]).fit(), birds.iloc[held_out]
        errors.append(np.mean((new["mass"] - fit.predict(new)) ** 2))
    return np.sqrt(np.mean(errors))


# %% [markdown]
# Model A uses the bill, and B the flipper. Both have species and sex, so that the race is fair. The
# other three each add something to B.
#
# <!-- slide: Five models of penguins' mass
# @output
# Notes: Island raises R² and worsens every other score. AIC and BIC disagree about flipper × species.
# All agree on the last model.
# -->

# %%
formulas = {
    "A": "mass ~ depth + species + sex",
    "B": "mass ~ flipper + species + sex",
    "C": "mass ~ flipper + species + sex + island",
    "D": "mass ~ flipper * species + sex",
    "E": "mass ~ flipper + species * sex",
}
scores = {}
for name, formula in formulas.items():
    fit = smf.ols(formula, birds).fit()
    scores[name] = [fit.rsquared, fit.rsquared_adj, fit.aic, fit.bic, cv_rmse(formula)]

plots.model_scores_table(formulas, scores)

# %% [markdown]
# Model B beats A by every score, so flippers it is. Adding island, in C, raises $R^2$ and makes the
# other four scores worse, so island can go.
#
# Model D is a close call: AIC slightly prefers it to B, and BIC, with its higher price, does not. A
# difference in AIC of less than about 2 is a near tie, and then we may as well keep the simpler
# model.
#
# Model E lets the gap between the sexes differ by species, and it wins on every score. Notice that
# we compared only a few models, each with a reason behind it. Lesson 15 shows what goes wrong with
# p-values when we search through many.
#
# ## Predicting new rows
#
# Let us put the winner to work. We give it *raw* rows, with the same column names as our table, and
# the formula builds their indicators and products. `summary_frame` lays out lesson 11's two
# intervals.
#
# <!-- slide: Predict raw new rows
# `mass ~ flipper + species * sex`, for two new penguins:
#
# `best.get_prediction(new).summary_frame()`
# @output
# Notes: The first is a female Adelie with flippers of 190 mm, and the second a male Gentoo with
# 220 mm. The mean_ci columns are for the mean of such birds, and the obs_ci columns for one bird.
# -->

# %%
best = smf.ols(formulas["E"], birds).fit()
new = pd.DataFrame(
    {"species": ["Adelie", "Gentoo"], "sex": ["female", "male"], "flipper": [190, 220]}
)
predicted = best.get_prediction(new).summary_frame()
print(predicted.drop(columns="mean_se").round())

# %% [markdown]
# The column `mean` is the prediction. The `mean_ci` columns are the 95% confidence interval for the
# mean of all such birds. The `obs_ci` columns are the prediction interval for one bird, and so are
# much wider.
#
# ## The trap: scores from different rows
#
# A formula silently drops every row that lacks a value in one of the columns it uses. Suppose that
# nobody wrote down the island for ten of our birds. Adding island to model B made its AIC worse.
# What does AIC say now?
#
# <!-- slide: Trap: scores from different rows
# Model C is model B plus island, which did not help. Now island is missing for ten birds:
# @output
# Compare models on the **same rows** and the **same target**.
# Notes: A formula silently drops rows with missing values. Check nobs, or drop them first.
# -->

# %%
patchy = birds.copy()
patchy.loc[patchy.index[:10], "island"] = None  # erase the first ten islands

for name in ["B", "C"]:
    fit = smf.ols(formulas[name], patchy).fit()
    print(f"model {name}: AIC {fit.aic:.0f}, from {fit.nobs:.0f} rows")

# %% [markdown]
# Island seems to win by a mile, but only because it is charged for the misses of ten fewer birds.
# Scores and F tests compare models of *the same rows and the same target*. So drop incomplete rows
# first, as we did, and do not set the AIC of `mass` against that of `np.log(mass)`.
#
# ## Exercises
#
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the partial F test
#
# Two nested models are fitted to `n` rows. The big one has `p` columns besides the intercept, and
# `q` of those are new. Without looking back, return $F$.


# %%
def partial_f(rss_small, rss_big, n, p, q):
    return ...


rl.exercise("partial-f").check(partial_f)

# %% [markdown]
# ### 2. Build: the columns of free lines
#
# Do a formula's work yourself. The array `x` holds a feature, and the array `group` holds each
# row's group: 0, 1, 2 and so on, up to `count - 1`. Group 0 is the baseline. Return the table for
# free lines: first `x`, then the indicators in order, then their interactions with `x` in order.
# Leave out the column of ones.


# %%
def free_line_columns(x, group, count):
    return ...


rl.exercise("free-line-columns").check(free_line_columns)

# %% [markdown]
# ### 3. Derive: AIC is an F test in disguise
#
# AIC and $F$ both weigh a fall in RSS against the number of new columns. So there must be some
# value of $F$ at which the two nested models tie on AIC. Find it on paper, in terms of $n$, $p$ and
# $q$, which mean what they did in exercise 1.


# %%
def f_at_aic_tie(n, p, q):
    return ...


rl.exercise("aic-tie").check(f_at_aic_tie)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The big model pays $2q$ more for its columns, so at a tie it saves that much on its misses:
#
# $$n \log(\mathrm{RSS}_\text{small} / \mathrm{RSS}_\text{big}) = 2q .$$
#
# Undo the log:
#
# $$\mathrm{RSS}_\text{small} / \mathrm{RSS}_\text{big} = e^{2q/n} .$$
#
# $F$ depends on the same ratio:
#
# $$F = \left(\frac{\mathrm{RSS}_\text{small}}{\mathrm{RSS}_\text{big}} - 1\right) \frac{n - p - 1}{q} = \left(e^{2q/n} - 1\right) \frac{n - p - 1}{q} .$$
#
# With many rows this is close to 2. One useless column gets past that about one time in six, so AIC
# is more generous than a test at the 5% level.
#
# </details>
#
# ### 4. Judge: the featherweight Gentoo
#
# A colleague fits free lines in the length of the flipper. He reports that "a Gentoo is four
# kilograms lighter than an Adelie with the same flippers".

# %%
his = smf.ols("mass ~ flipper * species", birds).fit()
simpler = smf.ols("mass ~ flipper + species", birds).fit()
print(his.params.round(1).to_string())
print(f"\nBIC: free lines {his.bic:.1f}, parallel lines {simpler.bic:.1f}")

# %% [markdown]
# - `"slope"`: how many grams does a Gentoo gain for each millimetre of flipper, to the nearest gram?
# - `"gentoo"`: both species include birds with flippers of 210 mm. At that length, does his model
#   make the Gentoo `"heavier"` or `"lighter"`?
# - `"bic"`: does BIC lean towards `"free"` or `"parallel"` lines?

# %%
answer = {"slope": ..., "gentoo": ..., "bic": ...}
rl.exercise("featherweight-gentoo").check(answer)

# %% [markdown]
# ## Summary
#
# - A category becomes indicators, each measured from a baseline. An interaction lets the effect of
#   one feature depend on another.
# - A coefficient is the slope on what the other features cannot explain. Adding a confounder can
#   reverse it.
# - `smf.ols(formula, table).fit()` builds the columns, and predicts from raw rows. `plots.effect`
#   draws what it says.
# - Test a group of columns with one partial F test: `anova_lm(small, big)`.
# - Choose between models by AIC, BIC or cross-validation, on the same rows and the same target.
#
# {{next}}
#
# <!-- slide: To take away
# - Indicators shift a line. Interactions tilt it.
# - A coefficient depends on what else is in the model.
# - A group of columns needs one F test.
# - Choose by AIC, BIC or cross-validation, on the same rows.
# Notes: Every line here was straight. Next we let them bend.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Trap: a category coded as a number
#
# Since lesson 01, the abalone's `sex` has been 1 for a male, 0 for an infant and −1 for a female,
# and we have used it as a number. That forces infants to lie halfway between the adults. Do they?

# %%
data = rl.datasets.load("abalone")
abalone = data.frame.assign(rings=data.y)  # the features and the target, in one table
kinds = pd.DataFrame({"sex": [-1, 0, 1]})

found = {
    "": ["female", "infant", "male"],
    "mean rings": abalone.groupby("sex")["rings"].mean().round(1),
}
for formula in ["rings ~ sex", "rings ~ C(sex)"]:
    found[formula] = smf.ols(formula, abalone).fit().predict(kinds).round(1)
rl.table(found)

# %% [markdown]
# Infants have about three rings fewer than adults. The single column cannot say so, and predicts
# about 10 for everyone. With `C(sex)`, two indicators recover all three means. Does sex still
# matter once we know the animal's measurements?

# %%
measured = "rings ~ length + diameter + height + whole + shucked + viscera + shell"
without = smf.ols(measured, abalone).fit()
for term in ["sex", "C(sex)"]:
    fit = smf.ols(f"{measured} + {term}", abalone).fit()
    print(f"adding {term:6}: F = {f_statistic(without, fit):.1f}")

# %% [markdown]
# As a number, sex gains no more than chance could explain. As a category, it clearly matters. So a
# feature can look useless only because of *how it is coded*.
#
# ### A coefficient is not a cause
#
# Deepening a penguin's bill would not add 257 grams to the bird. A coefficient compares rows that
# agree on the other features *in the model*, and those birds may still differ in ways that we left
# out. Males, for one, are heavier and have deeper bills. Let us hold sex fixed too.

# %%
for formula in ["mass ~ depth", "mass ~ depth + species", "mass ~ depth + species + sex"]:
    low, high = smf.ols(formula, birds).fit().conf_int().loc["depth"]
    print(f"{formula:28}  {low:4.0f} to {high:4.0f} g per mm")

# %% [markdown]
# Here are three 95% intervals for "the effect of depth", and no two overlap. An interval allows for
# noise, and not for what we left out. Nor need the third be the last word: we have not measured the
# birds' ages, or their diet.
#
# To learn what a change would *do*, we need an experiment that assigns it at random, or assumptions
# that the table cannot check. Random assignment works because a coin toss is unrelated to every
# confounder, even those that nobody has thought of.
#
# ### Another baseline
#
# Our baseline was an accident of the alphabet. Writing `C(species, Treatment('Gentoo'))` makes
# Gentoos the baseline instead. Let us try all three, and read the p-values of the two interaction
# columns.

# %%
for baseline in ["Adelie", "Chinstrap", "Gentoo"]:
    fit = smf.ols(f"mass ~ depth * C(species, Treatment('{baseline}'))", birds).fit()
    first, second = fit.pvalues.iloc[-2:]  # the last two rows are the interaction
    print(f"{baseline:9}: R² {fit.rsquared:.3f}, p-values {first:.4f} and {second:.4f}")

# %% [markdown]
# It is the same fit each time. Yet from the Adelies only one difference is significant, and from
# the Gentoos both are. The partial F test has no such quirk: it is the same whichever species is
# the baseline.
#
# ### Names that you will meet
#
# - *Dummy coding* is our way with a category: an indicator for every value but the baseline.
# - *One-hot encoding* keeps all the indicators, as scikit-learn's `OneHotEncoder()` does. The
#   ridge penalty then breaks the tie.
# - The *overall F test* asks whether any of the features helps. Its small model is `"mass ~ 1"`,
#   the intercept alone, and statsmodels gives it as `free.fvalue` and `free.f_pvalue`.
# - *Analysis of variance*, or ANOVA, is an older name for comparing models by their RSS.
# - `Q("body mass")` lets a formula use a column whose name has spaces or symbols.
#
# ### An interaction of two categories
#
# Are males heavier than females by the same amount in every species? `species + sex` says that they
# are. `species * sex` lets each of the six groups have a mean of its own. For a category, an effect
# plot shows dots and bars in place of lines and bands.

# %%
same_gap = smf.ols("mass ~ species + sex", birds).fit()
own_gaps = smf.ols("mass ~ species * sex", birds).fit()

print(anova_lm(same_gap, own_gaps)[["df_diff", "F", "Pr(>F)"]].round(4))
plots.effect(own_gaps, "species", by="sex")

# %% [markdown]
# The gap is about twice as wide in Gentoos as in Chinstraps, and with $F = 8.76$ that is hard to
# put down to chance. Books call this a two-way analysis of variance. It is least squares on
# indicators.
#
# Males also have deeper bills, so a wide gap between the sexes makes a species' line steep. Could
# that be why the slopes differed? Let us test them again, with `species * sex` in both models.

# %%
one_slope = smf.ols("mass ~ depth + species * sex", birds).fit()
own_slopes = smf.ols("mass ~ depth * species + species * sex", birds).fit()
print(anova_lm(one_slope, own_slopes)[["df_diff", "F", "Pr(>F)"]].round(2))

# %% [markdown]
# Among birds of the same sex, chance could explain the differences in slope. Our first test was not
# wrong: it asked about males and females together. Like a coefficient, a test depends on what else
# is in the model.
#
# ### Does every step help?
#
# We went from one line, to parallel lines, to free lines. We could go on to free *curves*, by
# adding the square of the measurement and its interactions. No step can raise RSS.
#
# > **Predict.** We fit mass to each of three measurements in turn. Will every step improve the
# > predictions for held-out birds?

# %%
explore.penguin_lines()

# %% [markdown]
# > **Try.** Go from left to right. The readout is the leave-one-out RMSE: cross-validation with one
# > bird in each fold. Which step gains most, and which gains nothing?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The indicators gain most, for all three measurements. Free slopes gain only a few grams more, and
# the squares lose a little. So an interaction can be significant and still add little to the
# predictions.
#
# </details>
#
# ### Ridge from a formula
#
# A formula can be fitted with lesson 03's penalty too, by `fit_regularized`. Setting `L1_wt=0` asks
# for ridge, and `standardize` standardises a feature.
#
# Two things differ from scikit-learn. It divides RSS by $n$, so its `alpha` is $\lambda / n$. And a
# single `alpha` penalises the intercept as well, so we give one for each coefficient, with 0 for
# the first.

# %%
model = smf.ols("mass ~ standardize(flipper) + standardize(bill)", birds)
alpha = 30 / len(birds)  # λ = 30

for name, alphas in [("intercept free", np.array([0, alpha, alpha])), ("a single alpha", alpha)]:
    fit = model.fit_regularized(alpha=alphas, L1_wt=0)
    print(f"{name}: {np.asarray(fit.params).round()}")
print(f"mean mass: {birds['mass'].mean():.0f}")

# %% [markdown]
# With its intercept free, the fit predicts the mean mass for the mean bird, as ridge should. A
# single `alpha` pulls the intercept down, and every prediction with it.
#
# ### Further practice
#
# **An added-variable plot for any feature.** Return the plot's two coordinates for column `j` of
# `X`: first the residuals of that column, and then those of `y`, each from a least-squares fit to
# the *other* columns, with an intercept. `np.delete(X, j, axis=1)` gives those others.


# %% tags=["notebook"]
def added_variable(X, y, j):
    return ...


rl.exercise("added-variable").check(added_variable)
