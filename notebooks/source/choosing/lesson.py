# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - choose $\lambda$ or $k$ from one sample, by cross-validation;
# - say honestly how well the chosen model will predict;
# - tell whether one method really beats another;
# - spot a leak, and split rows that come in groups or in time.

# %% [markdown]
# ## One sample, and nothing to test on
#
# In lesson 06 we found the best $\lambda$ by drawing fresh samples, as many as we liked. In real
# life there is one sample. How do we choose then?
#
# Suppose that a clinic has 50 of the diabetes patients from lesson 04. From ten measurements, it
# wants to predict how far the disease will progress in a year. We lock the other 392 patients in a
# drawer. The clinic cannot open it, but we can, to check on the clinic. (We picked a sample that
# shows each step clearly.)
#
# <!-- slide: 50 diabetes patients, 10 features: which λ?
# @picture
# Notes: The target is the disease's progression after a year. The other 392 patients are in a
# drawer, which only we may open.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

diabetes = rl.datasets.load("diabetes")
rows = np.random.default_rng(3634).choice(442, 50, replace=False)
clinic = diabetes.subset(rows)
drawer = diabetes.subset(np.delete(np.arange(442), rows))  # all the other rows
X, y = clinic.X, clinic.y
plots.fifty_patients(clinic)

# %% [markdown]
# Few rows and wide clouds: this is a job for ridge. But training error cannot choose its $\lambda$,
# because it always prefers the weakest penalty. We need rows that the fit has not seen, and we must
# find them among the 50.
#
# ## Hide some rows
#
# So let us hide ten patients, fit on the other 40, and score each $\lambda$ on the ten. This is a
# **hold-out**. Rows that are hidden in order to *choose* something are called **validation rows**.
#
# We cannot try every $\lambda$, so we try a **grid** of 13 values, from weak to strong. With
# `standardize=True`, `rl.ridge` standardises the features for us, as the pipeline of lesson 03 did.

# %%
lams = np.geomspace(0.1, 1000, 13)  # the grid


def errors_on(held):
    """Fit ridge without the rows `held`, and return its MSE on them for each λ."""
    X_kept, y_kept = np.delete(X, held, axis=0), np.delete(y, held)
    errors = []
    for lam in lams:
        fit = rl.ridge(X_kept, y_kept, lam, standardize=True)
        errors.append(np.mean((y[held] - fit.predict(X[held])) ** 2))
    return errors


# %% [markdown]
# Which ten? It ought not to matter. We shuffle the row numbers, cut them into five tens, and try
# hiding each ten.
#
# <!-- slide: Fit ridge on 40 patients, and score on 10
# @picture
# The best $\lambda$ depends on which ten we hide.
# Notes: Each dot is the lowest point of its curve. Ask which curve the room would believe.
# -->

# %%
# RandomState shuffles as scikit-learn does, so that we can compare with it later.
shuffled = np.random.RandomState(0).permutation(50)
tens = np.array_split(shuffled, 5)  # five arrays of ten row numbers

errors = np.array([errors_on(held) for held in tens])  # a row for each ten, a column for each λ
plots.hold_out_curves(lams, errors)

# %% [markdown]
# It matters a great deal. The dot at the lowest point of each curve is the $\lambda$ that this
# hold-out would choose. The choices run from the smallest on our grid to nearly 50. Ten patients
# are too few to judge by. We could hide more, but that would leave too few to fit.
#
# ## Let every row take a turn
#
# We need not pick one of those five curves. We can average them. Then every patient helps to judge,
# and yet every fit still has 40 patients to learn from.
#
# <!-- slide: K-fold cross-validation
# @picture
# Every row is predicted once, by a fit that never saw it.
# Notes: Here K is 5. Average the five scores.
# -->

# %%
plots.five_rounds()

# %% [markdown]
# This is **cross-validation**. Shuffle the rows, and cut them into $K$ equal parts, called
# **folds**. In each round, hide one fold, fit on the others, and score on the hidden one. Five or
# ten folds is usual. (This capital $K$ has nothing to do with the bandwidth $k$.)
#
# Each round gives one MSE. The cross-validated error, CV, is their mean:
#
# $$\mathrm{CV} = \frac{\mathrm{MSE}_1 + \cdots + \mathrm{MSE}_K}{K} .$$
#
# We work that out for each $\lambda$. Its plot against $\lambda$ is the **validation curve**.
#
# <!-- slide: The validation curve of ridge, on 50 patients
# @picture
# Notes: These are the same five curves. Their mean is the cross-validated error.
# -->

# %%
cv = errors.mean(axis=0)  # average over the folds
best = cv.argmin()  # the position of the lowest
print(f"best λ = {lams[best]:.1f}, with CV = {cv[best]:.0f}")
plots.hold_out_curves(lams, errors, cv)

# %% [markdown]
# Out of five quarrelling curves comes a shallow U, like that of lesson 06: overfitting on the left,
# and underfitting on the right. We take the $\lambda$ at its foot. The fits on 40 patients have now
# done their job, so we throw them away, and fit once more with that $\lambda$ on *all* 50.
#
# > **Predict.** Now we open the drawer, and score each $\lambda$ on its 392 patients. Will the
# > clinic's choice be exactly the best there, nearly as good as the best, or far worse?
#
# <!-- slide: Predict
# On 50 patients, cross-validation chose $\lambda = 21.5$.
#
# **On 392 new patients, is that the best, nearly as good, or far worse?**
# Notes: Take a vote. Remind them how far apart the five folds were.
# -->
#
# <!-- slide: Ridge: the estimate, and the real error
# @output
# @pause
# Nearly as good. The foot of the U is broad.
# Notes: The two curves differ in height and shape, but agree on roughly where to stop.
# -->

# %%
explore.folds_against_the_drawer()

# %% [markdown]
# > **Try.** Move right, a step at a time, to uncover the drawer's curve. Where is it lowest? How
# > much does the clinic lose there by its choice of 21.5?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The drawer's own best is one step to the left, at 10, but the clinic loses very little: under
# two parts in a hundred. The foot of the U is broad, so we need only land near it.
#
# </details>
#
# ### In scikit-learn
#
# In daily work, `KFold` makes the folds. `GridSearchCV` tries each value of a grid on them, and
# refits the winner on all the rows. We must tell it two things.
#
# - *What to vary.* A pipeline calls each step by its own name, in small letters. So `"ridge__alpha"`,
#   with two underscores, means the `alpha` of the step `Ridge`.
# - *How to score.* It looks for the *highest* score, so we ask for the negative of the MSE, and put
#   the sign back when we print.
#
# <!-- slide: Cross-validation in scikit-learn
# `GridSearchCV(pipeline, {"ridge__alpha": lams}, cv=five)`
#
# On the 50 patients:
# @output
# Notes: The same numbers as from scratch. The search refits the winner on all the rows.
# -->

# %%
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

five = KFold(5, shuffle=True, random_state=0)
pipeline = make_pipeline(StandardScaler(), Ridge())
search = GridSearchCV(pipeline, {"ridge__alpha": lams}, cv=five, scoring="neg_mean_squared_error")
search.fit(X, y)
print(f"best λ = {search.best_params_['ridge__alpha']:.1f}, with CV = {-search.best_score_:.0f}")

# %% [markdown]
# These are our own numbers, and `search.predict` is now ready for new patients.
#
# The same search chooses any hyperparameter. Here it finds the bandwidth $k$ for the `wave` data of
# lesson 02.

# %%
from regresslib.estimators import LocallyWeighted

wave = rl.datasets.load("wave")
ks = [0.003, 0.01, 0.03, 0.1]
k_search = GridSearchCV(LocallyWeighted(), {"k": ks}, cv=five, scoring="neg_mean_squared_error")
k_search.fit(wave.X, wave.y).best_params_

# %% [markdown]
# That is the bandwidth that looked about right by eye in lesson 02. It has a loser on each side, as
# it should. If your winner is at an end of the grid, a better value may lie beyond, so widen the
# grid.
#
# For ridge there is also a quicker tool, `RidgeCV`. It uses **leave-one-out**, in which every row
# is a fold of its own. That sounds like 50 fits for each $\lambda$, but a shortcut, shown under
# "Going further", gets all 50 errors from one fit.

# %%
from sklearn.linear_model import RidgeCV

quick = make_pipeline(StandardScaler(), RidgeCV(alphas=lams)).fit(X, y)
print(f"best λ = {quick[-1].alpha_:.1f}")  # [-1] is the pipeline's last step

# %% [markdown]
# It lands in the same broad foot of the U, with no shuffle and no folds to set up.
#
# ## How much of the curve is luck?
#
# CV is the mean of five numbers that disagree, so with other patients it would have come out
# differently. We want to know by roughly how much.
#
# A mean is steadier than the numbers in it, because their accidents partly cancel. We saw that in
# lesson 06, where four times the rows left a quarter of the variance. The same holds for any $K$
# numbers that are *independent*, so that each has luck of its own:
#
# $$\text{variance of their mean} = \frac{\text{variance of one number}}{K} .$$
#
# Take the square root of each side, to get back to the numbers' own units. The result is the
# **standard error**, or SE, the typical amount by which luck moves the mean:
#
# $$\mathrm{SE} = \frac{\text{standard deviation of the } K \text{ numbers}}{\sqrt{K}} .$$
#
# Our numbers are the five MSEs. Their fits share most of their rows, and so some of their luck,
# which makes this SE a rough guide. It is written after the mean, with a ± between them.
#
# In the code, `ddof=1` makes the variance divide by $K - 1$ in place of $K$, since a few numbers
# tend to understate their own spread.
#
# <!-- slide: The standard error of a mean
# From the MSEs of the $K$ folds:
#
# $$\mathrm{SE} = \frac{\text{their standard deviation}}{\sqrt{K}}$$
#
# Ridge on the 50 patients:
# @output
# Notes: It says roughly how much of the cross-validated error is luck.
# -->


# %%
def standard_error(values):
    return np.std(values, ddof=1) / np.sqrt(len(values))


print(f"CV = {cv[best]:.0f} ± {standard_error(errors[:, best]):.0f}")

# %% [markdown]
# So luck could easily move our CV up or down by nearly a fifth.
#
# That gives us some freedom. If several values of $\lambda$ score within luck of the best, we might
# prefer the one with the simplest model. The **one-standard-error rule** does so in three steps:
#
# 1. Find the lowest point of the validation curve.
# 2. Draw a level line one SE above it.
# 3. Take the largest $\lambda$ whose CV is still under that line.
#
# The rule is most useful for the lasso, where a larger $\lambda$ tends to mean fewer features.
# `rl.lasso_cv` cross-validates the lasso, and reports both the lowest point and the rule's choice.
#
# <!-- slide: The one-standard-error rule: the lasso on 50 patients
# @output
# Notes: Go up one SE from the lowest point, and then right as far as the curve allows.
# -->

# %%
choice = rl.lasso_cv(X, y, np.geomspace(10, 5000, 40), folds=five, standardize=True)
for name, lam in [("lowest", choice.best), ("one-SE choice", choice.one_se)]:
    coef = rl.lasso(X, y, lam, standardize=True).coef
    print(f"{name}: λ = {lam:.0f}, with {np.count_nonzero(coef)} features")
plots.one_se_picture(choice)

# %% [markdown]
# The rule's choice needs five measurements from each patient in place of nine. It pays for that
# with a higher error. So use the rule when you want a short model. When you only want good
# predictions, take the lowest point.
#
# ## What error should we report?
#
# Back to ridge. It is tempting to report the lowest CV as the error to expect. But think of a race
# between closely matched runners. The winner is good, and also had a lucky day. Tomorrow she will
# probably be slower.
#
# Our values of $\lambda$ ran such a race. The winner won partly by suiting the accidents of these
# validation rows, so its score is flattered. *Rows that helped to choose a model cannot also test
# it.*
#
# With plenty of rows, set some aside at the start as test rows, and look at them once, at the end.
# With 50 we cannot spare any. So we use the same trick again, and let every row take a turn at
# being a test row:
#
# 1. Hide one fold, of ten patients.
# 2. On the other 40 alone, do the *whole search*: cut them into folds, choose $\lambda$, and refit.
# 3. Score that model on the ten, who had no say in its $\lambda$.
# 4. Repeat for each fold, and average.
#
# One cross-validation now runs inside another, so this is **nested cross-validation**. Here is the
# first of its five outer rounds.
#
# <!-- slide: Nested cross-validation: one outer round of five
# @picture
# Rows that chose $\lambda$ cannot also test it.
# Notes: The winner of a race had a lucky day. The inner rounds choose, and the outer fold tests.
# Each of the five folds takes a turn at being the test.
# -->

# %%
plots.nested_rounds()

# %% [markdown]
# The ten test patients take no part in the inner rounds. Those rounds are just what `search.fit`
# does, which makes the code short. `clone` gives each outer round a fresh copy of `search`, so that
# the one which we fitted to all 50 is left alone.

# %%
from sklearn.base import clone

nested = []
for kept, held in five.split(X):  # the row numbers to fit on, and those to hide
    inner = clone(search).fit(X[kept], y[kept])  # a whole cross-validation, inside the 40
    nested.append(np.mean((y[held] - inner.predict(X[held])) ** 2))
    print(f"chose λ = {inner.best_params_['ridge__alpha']:4.1f}, then scored {nested[-1]:.0f}")

# %% [markdown]
# The rounds need not agree on $\lambda$. What we are testing is the *recipe*, "ridge, with
# $\lambda$ chosen by cross-validation", and the mean of the five scores estimates its error. The
# model to use is still `search`, which is that recipe run on all 50.
#
# We now have two estimates of that model's error. We draw them as grey bars, above a black one for
# the error that new patients really bring. Given a list of errors, the plot draws their mean.
#
# <!-- slide: Ridge on 50 patients: what error should we report?
# @picture
# Notes: With one λ to choose the flattery is modest. It grows with the number of choices.
# -->

# %%
in_drawer = np.mean((drawer.y - search.predict(drawer.X)) ** 2)

found = {"the score that chose λ": cv[best], "nested": nested, "in the drawer": in_drawer}
plots.promised_errors(found, alt="The score that chose λ is a little below the other two.")

# %% [markdown]
# The score that chose $\lambda$ is the most hopeful of the three. With a single $\lambda$ to
# choose, the flattery is modest. Luck moves the nested score too, and it will seldom land this near
# the drawer. But its rows had no say in the model, so it is the one to report.
#
# ## Is one method really better?
#
# Was ridge worth the trouble? Let us score two rivals on the *same* folds. One is least squares.
# The other always predicts the mean, and scikit-learn calls it `DummyRegressor`.
#
# `cross_val_score` runs the loop that we have just written, for any model. (Give it `search`, and
# you have nested cross-validation in one line.)


# %%
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score


def fold_errors(model, X, y, folds):
    """The model's MSE on each fold."""
    return -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error")


by_mean = fold_errors(DummyRegressor(), X, y, five)
by_ols = fold_errors(LinearRegression(), X, y, five)
rl.table({"fold": [1, 2, 3, 4, 5], "the mean": by_mean, "least squares": by_ols, "ridge": nested})

# %% [markdown]
# All three methods do worst on fold 1. It holds patients who are hard to predict, which says
# nothing about the methods. To take that out, we subtract ridge's error from the rival's, fold by
# fold. These are **paired differences**.
#
# Their mean is the gap between the two methods. Their standard error, the *paired* SE, says how
# large a gap luck alone tends to make. A real gap should be well beyond that, all the more since an
# SE from five numbers may itself be small by luck. So, with five folds or more, we use one rule
# throughout the course: *a gap is clear if it is over three paired standard errors.*
#
# <!-- slide: Is ridge really better, on 50 patients?
# Subtract the errors fold by fold.
# @output
# A gap is **clear** if it is over three paired standard errors.
# Notes: A gap that is not clear is undecided. That does not make it zero.
# -->

# %%
rivals = {"the mean": by_mean, "least squares": by_ols}
for name, rival in rivals.items():
    differences = rival - np.array(nested)
    gap, se = differences.mean(), standard_error(differences)
    print(f"{name}: behind ridge by {gap:.0f}, which is {gap / se:.1f} paired SE")

# %% [markdown]
# Ridge clearly beats the mean. Its lead over least squares is not clear: 50 patients cannot settle
# it. That is "undecided", and it does not mean that the two are equal.
#
# ## The trap: a leak
#
# Here is a natural plan for a table with 50 rows and 1,000 features. First keep the ten features
# most correlated with the target. Then cross-validate least squares on those ten.
#
# We try it on junk: the features and the target are unrelated random numbers. The best that any
# model can do is to predict the target's mean. The MSE of that is the target's variance, which we
# make 1. So an honest score should be about 1, or worse.
#
# `SelectKBest` does the picking, and `f_regression` tells it to rank the features by the size of
# their correlation.

# %%
from sklearn.feature_selection import SelectKBest, f_regression

rng = np.random.default_rng(0)
X_junk, y_junk = rng.normal(size=(50, 1000)), rng.normal(size=50)

pick_ten = SelectKBest(f_regression, k=10)  # this k is how many to keep
ten = pick_ten.fit_transform(X_junk, y_junk)  # rank the columns, and return the best ten
before = fold_errors(LinearRegression(), ten, y_junk, five)
print(f"CV = {before.mean():.2f}")

# %% [markdown]
# We seem to have predicted noise! The fault is in the first step. Among 1,000 random columns, some
# match our 50 targets by chance. We picked those by looking at *all* the targets, the hidden ones
# included. It is like sitting an exam after seeing the answers. When hidden rows help to shape the
# model, we have a **leak**.
#
# The cure is to put every step that learns from the data into the pipeline. Each round fits a fresh
# copy of the whole pipeline, and so picks its own ten features, from its own training rows.
#
# <!-- slide: A leak: picking 10 of 1,000 features of pure noise
# @picture
# Put every step that learns from the data **inside** the pipeline.
# Notes: There are 50 rows. No model can average an MSE below 1 on new ones.
# -->

# %%
honest = make_pipeline(pick_ten, LinearRegression())
inside = fold_errors(honest, X_junk, y_junk, five)

X_new, y_new = rng.normal(size=(500, 1000)), rng.normal(size=500)  # fresh junk, to check on both
misses = y_new - honest.fit(X_junk, y_junk).predict(X_new)
found = {"picked before splitting": before, "picked in each round": inside, "new rows": misses**2}
plots.promised_errors(found, alt="Only the features picked before splitting score below 1.")

# %% [markdown]
# Now cross-validation tells the truth: the model is useless. This is also why `StandardScaler`
# belongs in the pipeline, since it learns means and standard deviations from the data.
#
# ## Rows in groups or in time
#
# Cross-validation is a rehearsal. It works if the hidden rows are new *in the same way* as the rows
# that we shall really predict. Shuffling spoils that in two common cases.
#
# ### Several rows from one patient
#
# Suppose that each of our patients came four times, with nearly the same results. We can make such
# a table by repeating each row, and adding a little noise to its features.

# %%
patient = np.repeat(np.arange(50), 4)  # whose row each is: 0, 0, 0, 0, 1, 1, 1, 1, …
visits, outcome = X[patient], y[patient]  # each patient's row, four times
visits = visits + rng.normal(0, 0.02 * X.std(axis=0), (200, 10))

# %% [markdown]
# After a shuffle, a hidden visit nearly always has another visit of the same patient among the
# training rows. But a new patient will have none.
#
# `GroupKFold` keeps each patient's rows in one fold, if we tell it whose row each is. Let us
# cross-validate least squares both ways.
#
# <!-- slide: Least squares on 50 patients, with four visits each
# @picture
# To predict new patients, hide **whole patients**.
# Notes: After a shuffle, a hidden visit has its near copies among the training rows.
# -->

# %%
from sklearn.model_selection import GroupKFold

model = LinearRegression()
by_patient = GroupKFold(5, shuffle=True, random_state=0).split(visits, groups=patient)

found = {
    "shuffled rows": fold_errors(model, visits, outcome, five),
    "whole patients": fold_errors(model, visits, outcome, by_patient),
    "in the drawer": (drawer.y - model.fit(visits, outcome).predict(drawer.X)) ** 2,
}
plots.promised_errors(found, alt="Shuffled rows promise far less error than new patients bring.")

# %% [markdown]
# Shuffled rows promise far too little error. Hiding whole patients removes that false hope. The
# same goes for pupils in schools, or sales in shops.
#
# ### Rows in time
#
# Today is usually much like yesterday. After a shuffle, a hidden day has its neighbours on both
# sides among the training rows, and a fit that matches Monday and Wednesday can hardly miss
# Tuesday. Next month will get no such help.
#
# So we should fit on the past, and score on what comes next. `TimeSeriesSplit` makes such *forward
# folds*. Here they are for 120 days, beside our shuffled ones.
#
# <!-- slide: Rows in time: fit on the past, and score on what comes next
# @picture
# Notes: A shuffled day has its neighbours among the training rows. Next month does not.
# -->

# %%
from sklearn.model_selection import TimeSeriesSplit

days, forward = np.arange(120), TimeSeriesSplit(5)
plots.forward_rounds(five.split(days), forward.split(days))

# %% [markdown]
# On the right, every black day comes after all the blue days of its round, just as the future will.
# To use these folds, pass `forward` wherever we passed `five`. (There is a trial under "Going
# further".)
#
# So before you split any table, ask: *what will be new about the rows that I must predict?*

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
# ### 1. Recall: the one-standard-error rule
#
# The arrays hold a grid of $\lambda$, in any order, with the cross-validated error and its standard
# error at each value. Without looking back, return the $\lambda$ that the rule chooses.


# %%
def one_se_choice(lams, mse, se):
    return ...


rl.exercise("one-se-rule").check(one_se_choice)

# %% [markdown]
# ### 2. Build: folds by groups
#
# `groups` has a label for each row, such as a patient's number. Sort the distinct labels, as
# `np.unique` does, and deal them like cards, with no shuffle: the first to fold 0, the second to
# fold 1, and round again after `K`. Cross-validate least squares on those folds, fitting it as
# in lesson 01, with a column of ones. The folds may differ in size, so return the MSE over all the
# rows.


# %%
def group_cv(X, y, groups, K):
    return ...


rl.exercise("group-folds").check(group_cv)

# %% [markdown]
# ### 3. Derive: why pairing helps
#
# Two methods have the fold errors $a_i$ and $b_i$, for $i = 1, \ldots, K$. The standard errors of
# their means are `se_a` and `se_b`. Across the folds, their correlation is
#
# $$\rho = \frac{\sum_i (a_i - \bar{a})(b_i - \bar{b})}{(K - 1)\, \mathrm{sd}(a)\, \mathrm{sd}(b)} ,$$
#
# where sd is the standard deviation, with $K - 1$ inside its variance as before. Starting from the
# definition of variance, find the standard error of the paired differences $a_i - b_i$.


# %%
def paired_se(se_a, se_b, rho):
    return ...


rl.exercise("paired-error").check(paired_se)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# A difference lies $(a_i - \bar{a}) - (b_i - \bar{b})$ from its mean. Square that, add over the
# folds, and divide by $K - 1$. The two squares give variances, and the cross term gives $\rho$:
#
# $$\mathrm{var}(a - b) = \mathrm{var}(a) + \mathrm{var}(b) - 2 \rho\, \mathrm{sd}(a)\, \mathrm{sd}(b) .$$
#
# Divide by $K$, which turns each sd into a standard error, and take the root:
#
# $$\mathrm{SE}_{a - b} = \sqrt{\mathrm{SE}_a^2 + \mathrm{SE}_b^2 - 2 \rho\, \mathrm{SE}_a\, \mathrm{SE}_b} .$$
#
# When the same folds are hard for both methods, $\rho$ is near 1, and nearly everything cancels.
#
# </details>
#
# ### 4. Judge: two validation curves
#
# Another clinic has six blood samples from each of 30 patients, with 40 features. The cell makes up
# such a table, and cross-validates ridge in two ways: with each patient's rows spread over the
# folds, and kept together. You need only read its output.

# %%
rng, patient = np.random.default_rng(0), np.repeat(np.arange(30), 6)
typical = rng.normal(size=(30, 40))  # each patient's usual blood
level = typical[:, :4].sum(axis=1) / 2 + rng.normal(0, 2, 30)  # and usual target
blood = typical[patient] + rng.normal(0, 0.1, (180, 40))
marker = level[patient] + rng.normal(0, 0.5, 180)

penalties = np.geomspace(0.1, 10000, 6)
by_row = rl.ridge_cv(blood, marker, penalties, folds=np.arange(180) % 6)  # each row's fold
by_patient = rl.ridge_cv(blood, marker, penalties, folds=patient % 6)
rl.table({"λ": penalties, "MSE, folds by row": by_row.mse, "MSE, by patient": by_patient.mse})

# %% [markdown]
# The model will be used on further samples from these same 30 patients, whose health is stable.
# Which $\lambda$ do you take, and roughly what MSE do you expect?
#
# - **A.** $\lambda = 1000$, and an MSE of 3.6.
# - **B.** $\lambda = 1$, and an MSE of 0.4.
# - **C.** $\lambda = 1$, and an MSE of 11.
# - **D.** $\lambda = 1000$, and an MSE of 2.7.

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("which-folds").check(answer)

# %% [markdown]
# ## Summary
#
# - One hold-out is noisy. Cross-validation hides each fold in turn, and averages the errors.
# - Take the lowest point of the validation curve, and refit on all the rows. For a simpler model,
#   use the one-standard-error rule.
# - Rows that chose a model cannot also test it. Report the error on test rows, or from nested
#   cross-validation.
# - Compare methods on the same folds. A gap is clear if it is over three paired standard errors.
# - Put every step that learns from the data inside the pipeline.
# - To predict new groups, hide whole groups. To predict the future, hide the future.
#
# {{next}}
#
# <!-- slide: To take away
# - Choose by cross-validation, then refit on all the rows.
# - Rows that chose a model cannot also test it.
# - A gap is clear if it is over three paired standard errors.
# - Hide rows that are new in the way that real ones will be.
# Notes: Every step that learns from the data belongs inside the pipeline.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and each section stands by itself.
#
# ### Forward folds on trial
#
# How far can shuffled days mislead us? We make up a target and five unrelated features that just
# wander: each day adds a random step to the day before. We have 120 days, and want least squares to
# predict the next 20. One history can be lucky, so we average over 30 of them.

# %%
rng, model = np.random.default_rng(2), LinearRegression()
by_shuffle, by_forward, future = [], [], []
for _ in range(30):
    walks = rng.normal(size=(140, 6)).cumsum(axis=0)  # running totals of random steps
    X_past, y_past = walks[:120, :5], walks[:120, 5]  # the last column is the target
    X_next, y_next = walks[120:, :5], walks[120:, 5]
    by_shuffle.append(fold_errors(model, X_past, y_past, five))
    by_forward.append(fold_errors(model, X_past, y_past, forward))
    future.append((y_next - model.fit(X_past, y_past).predict(X_next)) ** 2)

found = {"shuffled folds": by_shuffle, "forward folds": by_forward, "the next 20 days": future}
plots.promised_errors(found, alt="Shuffled folds promise a fraction of the future's error.")

# %% [markdown]
# Shuffled folds promise a fraction of the error that the future brings, and forward folds come much
# nearer. A shuffled day sits between days that the fit has seen, while the future wanders away from
# them.
#
# ### A bandwidth for a crash
#
# `mcycle` records the acceleration of a helmet in a crash test: a sharp dip, and then a noisy tail.
# `explore.validation_curve` draws the curve of `"ridge"`, `"lasso"` or `"lwlr"` for any data set,
# beside the model. Here it chooses the bandwidth of locally weighted regression, by leave-one-out.
#
# > **Predict.** The slider opens at the lowest error. The one-standard-error rule will take a wider
# > $k$. Which part of the fitted curve will suffer?

# %%
explore.validation_curve(rl.datasets.load("mcycle"), "lwlr")

# %% [markdown]
# > **Try.** Move right to the diamond, the last $k$ within one standard error. Which of the two fits
# > would you show an engineer?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The lowest error is at $k = 1.5$, and the rule takes $k = 2.5$. That gives a calmer tail, but a
# shallower dip. If the peak force on the head is what matters, take the narrower one.
# Cross-validation weighs all rows alike, and does not know what you care about.
#
# </details>
#
# ### Leave-one-out from one fit
#
# How does `RidgeCV` leave out each row without refitting? We want the prediction $\tilde{y}_i$ that
# row $i$ would get if it were left out, using only the fit to all the rows.
#
# With standardised features $Z$, ridge's predictions are a fixed matrix times the targets:
#
# $$\hat{y} = H y , \qquad H = \frac{1}{n} + Z (Z^\top Z + \lambda I)^{-1} Z^\top .$$
#
# The $1/n$, added to every entry, is the intercept's share. $H$ is the **hat matrix**, as it puts
# the hat on $y$. Its diagonal entry $h_i$ is the **leverage** of row $i$, the say that the row has
# in its own prediction: raise $y_i$ by 1, and $\hat{y}_i$ rises by $h_i$.
#
# Now we go from the fit without row $i$ to the fit with it, in three moves.
#
# 1. Fit without row $i$. The prediction for it is $\tilde{y}_i$.
# 2. Put the row back, but with $\tilde{y}_i$ as its target. It lies exactly on the fit and adds
# nothing to RSS, so the fit does not move.
# 3. Change that target to the true $y_i$. The prediction rises by $h_i$ times the change.
#
# We now have the ordinary fit to all the rows, so
#
# $$\hat{y}_i = \tilde{y}_i + h_i\, (y_i - \tilde{y}_i) .$$
#
# Subtract both sides from $y_i$:
#
# $$y_i - \hat{y}_i = (1 - h_i)(y_i - \tilde{y}_i) .$$
#
# Divide by $1 - h_i$, and the left-out residual is the ordinary one, enlarged:
#
# $$y_i - \tilde{y}_i = \frac{y_i - \hat{y}_i}{1 - h_i} .$$

# %%
Z, lam = (X - X.mean(axis=0)) / X.std(axis=0), 10
H = 1 / 50 + Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(10), Z.T)
residuals, leverage = y - H @ y, np.diag(H)

left_out = []
for i in range(50):
    fit = rl.ridge(np.delete(Z, i, axis=0), np.delete(y, i), lam)
    left_out.append(y[i] - fit.predict(Z[i])[0])

print(f"50 fits: {np.mean(np.square(left_out)):.3f}")
print(f"one fit: {np.mean((residuals / (1 - leverage)) ** 2):.3f}")
print(f"RidgeCV: {-RidgeCV(alphas=[lam]).fit(Z, y).best_score_:.3f}")
print(f"GCV:     {np.mean(residuals**2) / (1 - leverage.mean()) ** 2:.3f}")

# %% [markdown]
# The first three agree. The last is **generalised cross-validation**, or GCV, which gives every row
# the *mean* leverage. It is a close relative, but a different number. `RidgeCV` has an option called
# `gcv_mode`, yet it computes leave-one-out. So does `rl.ridge_cv`, unless you pass `folds="gcv"` or
# a number of folds.
#
# The lasso's predictions are not a fixed matrix times $y$, so it has no such exact shortcut.
#
# ### Standardising before splitting
#
# The shortcut for leave-one-out standardises once, on all the rows. That is a leak, though a mild
# one, as it never looks at $y$. Let us measure it on our patients, and then on many tiny tables of
# noise. `rng.lognormal` gives their features a few huge values.


# %%
def both_ways(X, y):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    before = rl.ridge_cv(Z, y, [10], folds=five).mse[0]
    inside = rl.ridge_cv(X, y, [10], folds=five, standardize=True).mse[0]
    return before, inside


rng, runs = np.random.default_rng(0), []
for _ in range(41):
    runs.append(both_ways(rng.lognormal(0, 1.5, size=(20, 5)), rng.normal(size=20)))

rl.table(
    {
        "standardised": ["before splitting", "in each round"],
        "MSE, patients": both_ways(X, y),
        "mean MSE, tiny tables": np.mean(runs, axis=0),
    }
)

# %% [markdown]
# On the patients it hardly matters. On the tiny tables, the leak hides real failures. A huge hidden
# value inflates its column's standard deviation, and so tames its own prediction. A new row gets no
# such help. On a table like that, use folds, and standardise in each round.
#
# ### A best value on the edge
#
# A search can only return a value from its grid. Here `make_regression` makes up a table with ten
# rows and ten features, and a target with no noise. (`bias` is its word for the intercept.)

# %%
from sklearn.datasets import make_regression

A, target = make_regression(10, 10, random_state=0, bias=3.5)
grid = np.geomspace(1e-6, 1e6, 200)
print(f"RidgeCV chooses {RidgeCV(alphas=grid).fit(A, target).alpha_:g}")

wider = np.geomspace(1e-12, 1e6, 100)
curve = {"ridge": rl.ridge_cv(A, target, wider).mse}
alt = "The error is level at small λ and rises at large λ. There is no valley."
plots.lines(wider, curve, xscale="log", xlabel="λ", ylabel="leave-one-out MSE", alt=alt)

# %% [markdown]
# `RidgeCV` returns the smallest value that we offered, without comment: the search ran into a wall.
# The wider grid shows that there is no valley to find. So report "shrinkage does not help here",
# and not "$\lambda = 10^{-6}$". A best value on the *upper* edge of a wide grid says the opposite:
# the features may be no better than the mean.
#
# ### More on paired differences
#
# It is tempting to call two methods equal when the gap is smaller than their own standard errors.
# Here is least squares on abalone, with `sex` coded 1, 0, −1 as in lesson 01, and then with a
# column that only says whether the animal is an infant.

# %%
abalone = rl.datasets.load("abalone")
recoded = abalone.X.copy()
recoded[:, 0] = abalone.X[:, 0] == 0  # 1 for an infant, and 0 for an adult

a = fold_errors(LinearRegression(), abalone.X, abalone.y, five)
b = fold_errors(LinearRegression(), recoded, abalone.y, five)
for name, values in [("coded 1, 0, −1", a), ("infant or not", b), ("difference", a - b)]:
    print(f"{name:15} {values.mean():.3f} ± {standard_error(values):.3f}")

# %% [markdown]
# The gap is smaller than either method's own standard error, and yet it is clear. A method's own SE
# mostly measures how much the folds differ in difficulty, and subtracting removes that.
#
# Why does the rule ask for as many as three standard errors? An SE from five numbers is itself
# unsure, and is sometimes small by luck. With a bar of two, equally good methods would be parted
# about one time in ten. With three, it is at most about one time in twenty. Under five folds the
# bar must be higher still, and `rl.compare`, in lesson 10, raises it for you.
#
# ### Further practice
#
# **Leave-one-out from one fit.** Return the leave-one-out MSE, from the residuals and the leverages
# of one fit.


# %%
def leave_one_out(residuals, leverage):
    return ...


rl.exercise("loo-shortcut").check(leave_one_out)

# %% [markdown]
# **Scale without a leak.** Inside one round, a model was fitted on the rows `train`, standardised.
# Return the rows `held`, standardised and ready for that model.


# %%
def scale_held_out(train, held):
    return ...


rl.exercise("scale-held-out").check(scale_held_out)

# %% [markdown]
# **An honest error.** `rl.datasets.load("prostate")` has a `.subset("train")` and a
# `.subset("test")`. On the first, choose $\lambda$ from 1, 3, 10, 30 and 100 with `rl.ridge_cv` and
# `standardize=True`. What MSE should you report for the resulting model? Give three decimals.

# %% tags=["notebook"]
answer = ...
rl.exercise("honest-error").check(answer)
