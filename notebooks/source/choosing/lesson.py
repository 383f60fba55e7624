# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - estimate test error from one sample, by K-fold, leave-one-out and GCV;
# - read a validation curve with its error bars, and apply the one-standard-error rule;
# - compare two methods by their paired differences;
# - keep the estimate honest.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Test error without a test set
#
# Lesson 06 found the best hyperparameter by drawing fresh samples from a truth that we knew. For
# the 97 men of `prostate` there is no such supply. Training error is no guide, since it always
# prefers the smallest $\lambda$. So we must make "new" rows out of the ones we have.
#
# The simplest way is a **hold-out**: hide some rows, fit on the rest, and score each $\lambda$ on
# the hidden ones. They are called the **validation** rows. Let us hide a third, and do it six times
# with different thirds.
#
# <!-- slide: One hold-out is not enough
# Hide a third of the rows, six times over:
# @output
# Notes: 97 men, 8 features. The answer depends on the split.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=4, suppress=True)
prostate = rl.datasets.load("prostate")
X, y, n = prostate.X, prostate.y, len(prostate.y)
lams = np.logspace(-2, 3, 51)


def errors_on(held):
    """Fit without these rows, and return the MSE on them for each λ."""
    path = rl.ridge_path(np.delete(X, held, axis=0), np.delete(y, held), lams, standardize=True)
    return np.mean((y[held, None] - path.predict(X[held])) ** 2, axis=0)


for seed in range(6):
    errors = errors_on(np.random.default_rng(seed).permutation(n)[:32])
    print(f"split {seed}: best λ = {lams[errors.argmin()]:5.2f}, with MSE {errors.min():.2f}")

# %% [markdown]
# The best $\lambda$ varies eightfold with the split, and the MSE almost twofold. Thirty-two rows
# are too few to judge on, and the fit has lost a third of its data too. We need a way to use every
# row for both jobs.

# %% [markdown]
# ## K-fold cross-validation
#
# Shuffle the rows, and deal them into $K$ groups, called **folds**. Hold out each fold in turn, and
# fit on the others. Every row is then predicted exactly once, by a model that never saw it. (This
# capital $K$ has nothing to do with the bandwidth $k$.)
#
# With $e_1, \ldots, e_K$ for the folds' MSEs, the estimate is their mean, and its **standard
# error** says roughly how much luck there is in that mean:
#
# $$\mathrm{CV} = \frac{1}{K} \sum_{f=1}^{K} e_f , \qquad \mathrm{SE} = \frac{\mathrm{sd}(e_1, \ldots, e_K)}{\sqrt{K}} .$$
#
# It is rough because the fits share most of their rows. When the folds differ in size, we weight
# the mean by their sizes. The shuffle matters: these rows are sorted by the target, so unshuffled
# folds would each be unlike the rest. (For forecasting, do not shuffle: see [lesson
# 12](12-diagnostics.ipynb).)

# %%
folds = np.array_split(np.random.default_rng(0).permutation(n), 10)
per_fold = np.array([errors_on(held) for held in folds])
cv = np.average(per_fold, axis=0, weights=[len(held) for held in folds])
se = per_fold.std(axis=0, ddof=1) / np.sqrt(10)
print(f"best λ = {lams[cv.argmin()]:.4g}, with MSE {cv.min():.4f} ± {se[cv.argmin()]:.4f}")

# %% [markdown]
# The library deals the same folds for the same seed.

# %%
rl.ridge_cv(X, y, lams, folds=10, seed=0, standardize=True)

# %% [markdown]
# Its first row matches ours. Five or ten folds is the usual choice: each fit then sees most of the
# data, and there are not many fits to do. Notice how large the standard error is. That is what the
# second row is about.

# %% [markdown]
# ## The validation curve
#
# A plot of cross-validated error against $\lambda$ is the **validation curve**. It is our estimate
# of the U from lesson 06.
#
# > **Predict.** Is the bottom of the curve a sharp point, or a broad floor? How far could you move
# > $\lambda$ before the error is clearly worse?
#
# <!-- slide: K-fold cross-validation
# Deal the rows into $K$ folds. Hold out each in turn.
#
# $$\mathrm{CV} = \frac{1}{K} \sum_f e_f \qquad \qquad \mathrm{SE} = \frac{\mathrm{sd}(e_f)}{\sqrt{K}}$$
# Notes: Every row is predicted once, by a model that never saw it. Shuffle first.
# -->
#
# <!-- slide: Predict
# We plot that error against $\lambda$.
#
# **Is the bottom a sharp point, or a broad floor?**
# Notes: Ask by what factor λ could be wrong before it matters.
# -->
#
# <!-- slide: The validation curve
# @output
# @pause
# A broad floor. The diamond is the largest $\lambda$ within one standard error.
# Notes: The diamond is more regularised, and its MSE is 16% higher. To predict, take the dot.
# -->

# %%
explore.validation_curve(prostate, "ridge")

# %% [markdown]
# > **Try.** Move right from the lowest point until the curve crosses the dashed line. By what
# > factor has $\lambda$ grown? What has happened to the coefficients? Then go to the left end.
#
# <details><summary>What you should have seen</summary>
#
# The floor is broad. You can raise $\lambda$ about tenfold, from 10 to 100, before the error passes
# the dashed line, and by then the largest coefficient has halved. To the left the curve hardly
# rises at all: with 97 rows and 8 features, least squares is not far from the best. The exact
# position of the lowest point is mostly luck: other shuffles put it anywhere from about 3 to 13.
#
# </details>
#
# The diamond marks the **one-standard-error rule**: find the lowest MSE, add its standard error
# (the dashed line), and choose the *most regularised* model that is still below that line. It is a
# convention for preferring simple models, and it is not free: here the MSE rises from 0.57 to 0.66.
# If you only want predictions, the lowest point is usually better, unless the signal is very weak.
#
# The rule earns its keep with the lasso, where a larger $\lambda$ means fewer features.
#
# > **Predict.** How many of the eight features will the rule keep?
#
# <!-- slide: Predict
# Now the lasso, with the one-standard-error rule.
#
# **How many of the eight features will it keep?**
# Notes: Have everyone hold up fingers.
# -->
#
# <!-- slide: The same for the lasso
# @output
# @pause
# Three, for an MSE of 0.64 in place of 0.57.
# Notes: Move from the dot to the diamond, at λ = 40.
# -->

# %%
explore.validation_curve(prostate, "lasso")

# %% [markdown]
# > **Try.** Count the bars at the lowest point, and again at the diamond.
#
# <details><summary>What you should have seen</summary>
#
# At the lowest point most of the features are in. At the diamond only three are left: cancer
# volume, prostate weight and `svi`. The MSE is 0.64 in place of 0.57. That is what the shorter list
# costs, shrinkage included; it does not show that the other five are useless.
#
# </details>

# %% [markdown]
# ## Comparing two methods
#
# It is tempting to call two methods equal when their error bars overlap. But much of each bar comes
# from some folds being harder than others, and a hard fold is hard for both. So score both on the
# *same* folds, subtract fold by fold, and take the standard error of those **paired differences**.
# Here is least squares on abalone, with `sex` coded 1, 0, −1, and then as an indicator for infants.
#
# <!-- slide: Compare by paired differences
# @output
# @pause
# The error bars overlap, yet the indicator wins every fold.
# Notes: A hard fold is hard for both. Subtracting removes what they share.
# -->

# %%
abalone = rl.datasets.load("abalone")
infant = np.column_stack([abalone.X[:, 0] == 0, abalone.X[:, 1:]])
tenths = np.array_split(np.random.default_rng(0).permutation(len(infant)), 10)


def held_mse(X, y, held):
    fit = rl.ols(np.delete(X, held, axis=0), np.delete(y, held))
    return np.mean((y[held] - fit.predict(X[held])) ** 2)


a, b = (np.array([held_mse(T, abalone.y, held) for held in tenths]) for T in [abalone.X, infant])
for name, e in [("coded 1, 0, −1", a), ("indicator", b), ("difference", a - b)]:
    print(f"{name + ':':16} {e.mean():.3f} ± {e.std(ddof=1) / np.sqrt(10):.3f}")
print(f"the indicator wins {np.sum(b < a)} folds of 10")

# %% [markdown]
# The gap of 0.12 is inside either error bar, yet it is five times its own standard error. As a
# rough guide, trust a gap of more than two paired standard errors; a smaller one is undecided,
# which is not the same as zero. `rl.compare` reports these for you in [lesson
# 10](10-your-data.ipynb). The validation curve's dashed line is not paired, so a model below it can
# still be reliably worse than the best.

# %% [markdown]
# ## Leave-one-out
#
# Why stop at ten folds? With $K = n$, each fold is one row. This is **leave-one-out**. Each fit
# sees all but one row, and there is no shuffle, so no seed. By brute force it takes $n$ fits. We
# scale the columns once here, so that all the fits solve the same kind of problem.

# %%
Z, lam = (X - X.mean(axis=0)) / X.std(axis=0), 5
left_out = np.array(
    [y[i] - rl.ridge(np.delete(Z, i, 0), np.delete(y, i), lam).predict(Z[i])[0] for i in range(n)]
)
print(f"{n} fits: {np.mean(left_out**2):.8f}")

# %% [markdown]
# For ridge, the same number can be had from **one** fit.
#
# ### The leverage shortcut
#
# Ridge's predictions are a linear function of $y$. For centred columns,
#
# $$\hat{y} = H y , \qquad H = \frac{1}{n} + X (X^\top X + \lambda I)^{-1} X^\top ,$$
#
# where the $1/n$ in every entry is the intercept's share. $H$ is the **hat matrix**, because it
# puts the hat on $y$. Its diagonal entry $h_i$ is the **leverage** of row $i$: raise $y_i$ by 1,
# and its own prediction rises by $h_i$.
#
# Let $\tilde{y}_i$ be the prediction for row $i$ when that row is left out. Now put the row back,
# but with $\tilde{y}_i$ as its target. It lies exactly on the fit and adds no error, so the fit
# stays where it is, and still predicts $\tilde{y}_i$. Then change that target back to the true
# $y_i$. The prediction rises by $h_i$ times the change, and becomes the ordinary $\hat{y}_i$:
#
# $$\hat{y}_i = \tilde{y}_i + h_i\, (y_i - \tilde{y}_i) .$$
#
# Subtract both sides from $y_i$, which gives $y_i - \hat{y}_i = (1 - h_i)(y_i - \tilde{y}_i)$, and
# divide:
#
# $$y_i - \tilde{y}_i = \frac{y_i - \hat{y}_i}{1 - h_i} .$$
#
# The leave-one-out residual is the ordinary one, enlarged to undo the row's pull on its own
# prediction.

# %%
H = 1 / n + Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(8), Z.T)
residuals, leverage = y - H @ y, np.diag(H)
shortcut = np.mean((residuals / (1 - leverage)) ** 2)

print(f"one fit: {shortcut:.8f}")
print(f"leverages run from {leverage.min():.2f} to {leverage.max():.2f}")

# %% [markdown]
# The same eight digits, from one fit in place of 97. This is why leave-one-out is the default in
# `rl.ridge_cv`. The lasso's predictions are not linear in $y$, so it has no such exact shortcut.
#
# ### GCV is a different number
#
# **Generalised cross-validation**, GCV, replaces each row's leverage by the *mean* leverage
# $\bar{h}$:
#
# $$\mathrm{GCV} = \frac{\mathrm{RSS} / n}{(1 - \bar{h})^2} .$$
#
# It needs only the sum of the leverages, and no single row can dominate it by having a leverage
# near 1. The two are often confused, not least because scikit-learn's `RidgeCV` has an option
# called `gcv_mode`. Let us see which one `RidgeCV` computes.

# %%
from sklearn.linear_model import RidgeCV

numbers = {
    "leave-one-out, from scratch": shortcut,
    "rl.ridge_cv": rl.ridge_cv(Z, y, [lam]).mse[0],
    "scikit-learn's RidgeCV": -RidgeCV(alphas=[lam]).fit(Z, y).best_score_,
    "GCV, from scratch": np.mean(residuals**2) / (1 - leverage.mean()) ** 2,
    'rl.ridge_cv(folds="gcv")': rl.ridge_cv(Z, y, [lam], folds="gcv").mse[0],
}
rl.table({"": numbers.keys(), "MSE": numbers.values()}, digits=6)

# %% [markdown]
# `RidgeCV` computes leave-one-out. GCV is close to it here, but not equal, and the two part further
# when the leverages are very uneven.
#
# ### The same for k
#
# Nothing in cross-validation is special to $\lambda$. For LWLR, leave-one-out is natural: to
# predict a row, give that row a weight of zero. That removes just what made training error so
# flattering in lesson 02. Here is the motorcycle crash again.
#
# > **Predict.** By eye, the dip wanted $k = 1$ or less, and the tail wanted about 5. Where will
# > leave-one-out settle?
#
# <!-- slide: Leave-one-out, from one fit
# $$y_i - \tilde{y}_i = \frac{y_i - \hat{y}_i}{1 - h_i}$$
#
# The **leverage** $h_i$ is a row's pull on its own prediction.
# @pause
# GCV uses the mean leverage, and is a different number.
# Notes: The left side is the residual when row i is left out. scikit-learn's RidgeCV computes
# leave-one-out.
# -->
#
# <!-- slide: Predict
# The crash test's dip wanted $k = 1$, and its tail wanted $k = 5$.
#
# **Where will leave-one-out settle?**
# Notes: Ask which part of the curve has the larger residuals.
# -->
#
# <!-- slide: The same for k
# @output
# @pause
# At 1.5. Missing the dip costs more than wobbling in the tail.
# Notes: Cross-validation minimises the MSE over all rows. It does not know what you care about.
# -->

# %%
explore.validation_curve(rl.datasets.load("mcycle"), "lwlr")

# %% [markdown]
# > **Try.** Compare the fit at the lowest point with the fit at the diamond. Which would you rather
# > show an engineer?
#
# <details><summary>What you should have seen</summary>
#
# The lowest error is at $k = 1.5$, near the dip's end of the range, because missing the dip costs
# far more than wobbling in the tail. The one-standard-error choice is $k = 2.5$: a calmer tail, and
# a shallower dip. If the peak force on the head is what matters, take the narrower one.
# Cross-validation minimises the MSE over *all* rows, and does not know what you care about.
#
# </details>

# %% [markdown]
# ## When the best value is on the edge
#
# A search can only return a value from its grid. Here is a small made-up problem, with ten rows and
# ten features, and a grid that spans twelve powers of ten.
#
# <!-- slide: A best value on the edge is a warning
# @output
# Notes: The search ran into a wall. Widen the grid, and look at the curve.
# -->

# %%
from sklearn.datasets import make_regression

A, target = make_regression(10, 10, random_state=0, bias=3.5)
grid = np.logspace(-6, 6, 200)
print(f"RidgeCV chooses {RidgeCV(alphas=grid).fit(A, target).alpha_:g}")
rl.ridge_cv(A, target, grid)

# %% [markdown]
# `RidgeCV` returns $10^{-6}$ without comment. That is the smallest value we offered, so it is no
# valley floor: the search ran into a wall. The library says so. When it happens, widen the grid,
# and look at the curve.

# %%
wider = np.logspace(-12, 6, 100)
plots.lines(
    wider,
    {"ridge": rl.ridge_cv(A, target, wider).mse},
    xscale="log",
    xlabel="λ",
    ylabel="leave-one-out MSE",
    alt="The error is level at small λ and rises at large λ. There is no valley.",
)

# %% [markdown]
# There is no valley to find. The curve levels off towards least squares, so the honest report is
# "shrinkage does not help here", and not "$\lambda = 10^{-6}$". That makes sense, since
# `make_regression` adds no noise unless asked. A best value on the *upper* edge would say the
# opposite: the features may be no better than predicting the mean. If you pass no grid, the library
# builds one from the scale of the data.

# %% [markdown]
# ## Two traps
#
# Cross-validation is honest only if the held-out rows had no part in *anything* that shaped the
# model.
#
# ### Trap: choosing features before splitting
#
# Take 50 rows and 1,000 features. Keep the ten that are most correlated with the target, and
# cross-validate least squares on those. Everything is pure noise of variance 1, so no model can
# average an MSE below 1 on new rows.
#
# <!-- slide: Do not choose features before splitting
# Pure noise: no model can average an MSE below 1.
# @output
# Held-out rows must have no part in **anything** that shapes the model.
# Notes: The best 10 of 1,000 features, on 50 rows. Standardising first is the mild case of the same
# leak.
# -->


# %%
def top_ten(X, y):
    return np.argsort(np.abs((y - y.mean()) @ X) / X.std(axis=0))[-10:]


rng, fifths, runs = np.random.default_rng(0), np.split(np.arange(50), 5), []
for _ in range(40):
    F, noise = rng.normal(size=(100, 1000)), rng.normal(size=100)
    old, target = F[:50], noise[:50]
    once = top_ten(old, target)
    inside = [top_ten(np.delete(old, held, 0), np.delete(target, held)) for held in fifths]
    wrong = [held_mse(old[:, once], target, held) for held in fifths]
    right = [held_mse(old[:, c], target, held) for c, held in zip(inside, fifths, strict=True)]
    runs.append([np.mean(wrong), np.mean(right), held_mse(F[:, once], noise, np.arange(50, 100))])


def report(names, runs):
    columns = {"mean MSE": np.mean(runs, axis=0), "median": np.median(runs, axis=0)}
    return rl.table({"": names, **columns}, digits=3)


report(["chosen before splitting", "chosen inside each fold", "on new rows"], runs)

# %% [markdown]
# The wrong order claims to explain about half the variance of pure noise. The ten were chosen for
# fitting *all* the rows, held-out ones included. This is **leakage**. Choose afresh inside each
# fold, and the estimate is close to what new rows bring.
#
# Standardising before splitting is the mild case, since it never looks at $y$. On `prostate` it
# only turns our 0.571 into 0.570. It takes a small sample with long-tailed features to make it
# matter.

# %%
runs = []
for _ in range(200):
    skewed, noise = rng.lognormal(0, 1.5, size=(40, 5)), rng.normal(size=40)
    old, target = skewed[:20], noise[:20]
    before = (old - old.mean(axis=0)) / old.std(axis=0)
    wrong = rl.ridge_cv(before, target, [10], folds=5).mse[0]
    right = rl.ridge_cv(old, target, [10], folds=5, standardize=True).mse[0]
    fit = rl.ridge(old, target, 10, standardize=True)
    runs.append([wrong, right, np.mean((noise[20:] - fit.predict(skewed[20:])) ** 2)])

report(["standardised before splitting", "standardised inside each fold", "on new rows"], runs)

# %% [markdown]
# The wrong order again promises too little error: an extreme held-out value inflates its column's
# standard deviation, and so tames its own prediction. In the other two rows a few wild predictions
# lift the mean well above the median, by an amount that changes a lot with the seed. The leak hides
# just those failures.
#
# With a number of folds, `standardize=True` works inside each split. Leave-one-out and GCV use one
# scaling for all the rows, because the shortcut needs it. On a small, skewed sample, pass
# `folds=len(y)` to leave one out with no leak at all.
#
# ### Trap: reporting the error that chose λ
#
# The lowest point of a validation curve is the best of many noisy numbers, so it is lucky as well
# as good. Here we have ten rows and ten features, and the target is again pure noise.
#
# <!-- slide: Do not report the error that chose λ
# Ten rows, and a target of pure noise.
# @output
# Notes: The best of many noisy numbers is lucky. Keep a test set, or nest the search.
# -->

# %%
runs = []
for _ in range(200):
    features, noise = rng.normal(size=(1010, 10)), rng.normal(size=1010)
    search = rl.ridge_cv(features[:10], noise[:10])
    fit = rl.ridge(features[:10], noise[:10], search.best)
    runs.append([search.mse.min(), np.mean((noise[10:] - fit.predict(features[10:])) ** 2)])

report(["the error that chose λ", "on 1,000 new rows"], runs)

# %% [markdown]
# On average, the error that chose $\lambda$ promises 0.93, and the chosen model delivers 1.53. The
# medians are closer, since a minority of runs go badly wrong. Rows that have been used to choose
# are no longer new. Keep a **test set** that you look at once, at the very end. If rows are too
# precious for that, use **nested** cross-validation: an outer loop holds out rows, and the whole
# search for $\lambda$ is repeated inside each of its folds.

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
# ### 1. Recall: leave-one-out from one fit
#
# Without looking back, return the leave-one-out MSE, from the residuals and leverages of one fit.


# %%
def leave_one_out(residuals, leverage):
    return ...


rl.exercise("loo-shortcut").check(leave_one_out)

# %% [markdown]
# ### 2. Build: K-fold by groups
#
# When one patient gives several rows, shuffled folds put that patient on both sides of the split.
# To estimate the error on *new* patients, keep each one's rows together. `groups` has a label for
# each row. Sort the distinct labels, and deal them like cards, with no shuffle: the first to fold
# 0, the second to fold 1, and round again after `K`. Cross-validate `rl.ols`, and return the MSE
# over all the rows.


# %%
def group_cv(X, y, groups, K):
    return ...


rl.exercise("group-folds").check(group_cv)

# %% [markdown]
# ### 3. Derive: why pairing helps
#
# Two methods have the fold errors $a_f$ and $b_f$, with the standard errors `se_a` and `se_b`.
# Across the folds, their correlation is $\rho = \mathrm{cov}(a, b) / (\mathrm{sd}(a)\,\mathrm{sd}(b))$.
# Starting from the definition of variance, find the standard error of the paired differences
# $a_f - b_f$.


# %%
def paired_se(se_a, se_b, rho):
    return ...


rl.exercise("paired-error").check(paired_se)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# A difference lies $(a_f - \bar{a}) - (b_f - \bar{b})$ from its mean. Square that, add over the
# folds, and divide by $K - 1$. The two squares give variances, and the cross term a covariance:
#
# $$\mathrm{var}(a - b) = \mathrm{var}(a) + \mathrm{var}(b) - 2 \rho\, \mathrm{sd}(a)\, \mathrm{sd}(b) .$$
#
# Divide by $K$, which turns each sd into a standard error, and take the root:
#
# $$\mathrm{SE}_{a - b} = \sqrt{\mathrm{SE}_a^2 + \mathrm{SE}_b^2 - 2 \rho\, \mathrm{SE}_a\, \mathrm{SE}_b} .$$
#
# On abalone $\rho$ is above 0.99, so nearly everything cancels.
#
# </details>
#
# ### 4. Judge: two validation curves
#
# A clinic has six blood samples from each of 30 patients, with 40 features. Here is ridge,
# cross-validated in two ways: with each patient's rows spread over the folds, and kept together.

# %%
rng, patient = np.random.default_rng(0), np.repeat(np.arange(30), 6)
typical = rng.normal(size=(30, 40))
level = typical[:, :4].sum(axis=1) / 2 + rng.normal(0, 2, 30)
blood = typical[patient] + rng.normal(0, 0.1, (180, 40))
marker, penalties = level[patient] + rng.normal(0, 0.5, 180), np.logspace(-1, 4, 6)


def curve(fold):
    masks = [fold == f for f in range(6)]
    paths = [rl.ridge_path(blood[~m], marker[~m], penalties) for m in masks]
    misses = [marker[m, None] - p.predict(blood[m]) for m, p in zip(masks, paths, strict=True)]
    return np.mean(np.vstack(misses) ** 2, axis=0)


by_row, by_patient = curve(np.arange(180) % 6), curve(patient % 6)
rl.table({"λ": penalties, "MSE, folds by row": by_row, "MSE, folds by patient": by_patient})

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
# - One hold-out is noisy. K-fold predicts every row once, and gives a standard error.
# - For ridge, leave-one-out costs one fit: divide each residual by $1 - h_i$. GCV uses the mean
#   leverage, and is a different number.
# - To predict, start from the lowest point. The one-standard-error rule usually gives up some
#   accuracy for a more regularised model.
# - Compare two methods on the same folds, by their paired differences.
# - A best value on the grid's edge is a warning.
# - Choose features and scale them inside each fold, and do not report the error that made the
#   choice.
#
# {{next}}
#
# <!-- slide: To take away
# - Cross-validate, and compare by paired differences.
# - Choose features, and scale them, inside each fold.
# - Rows that chose the model cannot also test it.
# Notes: Next: what λ really does.
# -->
