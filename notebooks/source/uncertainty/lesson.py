# %% [markdown]
# {{heading}}
#
# You need lesson 01, and to know what a mean, a variance and a normal distribution
# are. By the end you can:
#
# - derive the standard error of a coefficient, and say what its interval and its p-value mean;
# - tell an interval for the mean from an interval for a new row;
# - recognise multicollinearity, and write a bootstrap;
# - spot three conclusions that a table of coefficients does not support.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Would another sample give the same answer?
#
# How much heavier is a penguin whose flipper is one millimetre longer? We have measurements of 342
# birds from Antarctica. Imagine five teams, each of which catches only 20 of them and fits a line.
#
# <!-- slide: Five teams, five slopes
# Each weighs 20 penguins, and fits mass to flipper length.
# @output
# @pause
# You are one team. **How far off might you be?**
# Notes: Nobody made a mistake. The aim is to get the spread of this list from one sample alone.
# -->

# %%
import numpy as np
import pandas as pd
from scipy import stats

import regresslib as rl
from regresslib import explore, plots

birds = pd.read_csv(rl.datasets.example_file()).dropna(subset="body_mass_g")
flipper, mass = birds["flipper_length_mm"].to_numpy(), birds["body_mass_g"].to_numpy()

rng = np.random.default_rng(0)
teams = [rng.choice(len(birds), 20, replace=False) for _ in range(5)]
for number, rows in enumerate(teams, 1):
    print(f"team {number}: {rl.ols(flipper[rows], mass[rows]).coef[0]:.1f} g per mm")

# %% [markdown]
# Nobody made a mistake, yet the answers run from 46.8 to 54.5. An estimate depends on which rows
# you happened to get. Its standard deviation over all the samples that you might have drawn is its
# **standard error** (SE).
#
# In real life you are team 1, and there are no other teams. $R^2$ says how closely the line follows
# your points, but not how far off its slope might be. Can one sample tell you how much *other*
# samples would differ? It can, if we say how samples come about.

# %% [markdown]
# ## The model and its assumptions
#
# As in lesson 01, $X$ has $n$ rows, and $p + 1$ columns: the ones, and $p$ features. No column may
# be a combination of the others, and we need $n > p + 1$. We treat $X$ as fixed, and suppose that
#
# $$y = Xw + \varepsilon .$$
#
# Here $w$ holds the true coefficients, which we never see, and $\varepsilon$ is random **noise**,
# one number for each row. Another sample means another draw of $\varepsilon$. We assume four things
# about it. $\mathbb{E}$ stands for the **expected value**, the average over all possible draws.
#
# 1. **Linearity.** $\mathbb{E}[\varepsilon_i] = 0$ in every row, so the mean of $y$ really is $Xw$.
# 2. **Equal variance**, or homoscedasticity. Every $\varepsilon_i$ has the same variance
#    $\sigma^2$.
# 3. **Independence.** One row's noise tells you nothing about another's.
# 4. **Normality.** The noise has a normal distribution.
#
# Watch where each is used. Lesson 12 shows how to check them, and what to do when they fail.
#
# <!-- slide: The model
# $$y = Xw + \varepsilon$$
#
# 1. **Linearity:** the noise has mean zero in every row.
# 2. **Equal variance:** $\sigma^2$ in every row.
# 3. **Independence** between rows.
# 4. **Normality.**
# Notes: X is fixed, and w is fixed but unknown. Only the noise is drawn again. Ask for data that
# break each assumption.
# -->

# %% [markdown]
# ## The variance of the coefficients
#
# Least squares is a fixed matrix times $y$. Write $\hat{w} = Ay$, with
# $A = (X^\top X)^{-1} X^\top$. Since $AX = I$, putting in the model gives
#
# $$\hat{w} = A(Xw + \varepsilon) = w + A\varepsilon .$$
#
# The estimate is the truth, plus a weighted sum of the noise. By assumption 1 that sum averages to
# zero, so $\mathbb{E}[\hat{w}] = w$: least squares is **unbiased**.
#
# Now for its spread. The **covariance matrix** of a random vector has each entry's variance on its
# diagonal. Elsewhere it has covariances: the average product of two entries' departures from their
# means. For the noise, assumption 2 puts $\sigma^2$ on the diagonal and assumption 3 puts zeros
# elsewhere, so $\mathbb{E}[\varepsilon \varepsilon^\top] = \sigma^2 I$. For the coefficients,
#
# $$\mathrm{Var}(\hat{w}) = \mathbb{E}[(A\varepsilon)(A\varepsilon)^\top] = A\, \mathbb{E}[\varepsilon \varepsilon^\top] A^\top = \sigma^2 A A^\top .$$
#
# In $AA^\top = (X^\top X)^{-1} X^\top X (X^\top X)^{-1}$, the middle cancels one of the inverses.
# That leaves
#
# $$\mathrm{Var}(\hat{w}) = \sigma^2 (X^\top X)^{-1} .$$
#
# With a single feature, the slope's entry works out as $\sigma^2 / \sum_i (x_i - \bar{x})^2$. So
# three things make a slope sure: little noise, many rows, and widely spread $x$. The sum grows in
# proportion to $n$, so halving a standard error takes four times the rows.
#
# <!-- slide: The truth, plus weighted noise
# With $A = (X^\top X)^{-1} X^\top$:
#
# $$\hat{w} = Ay = w + A\varepsilon$$
# @pause
# $$\mathrm{Var}(\hat{w}) = A\, (\sigma^2 I)\, A^\top$$
# @pause
# $$\mathrm{Var}(\hat{w}) = \sigma^2 (X^\top X)^{-1}$$
# Notes: Derive it on the board. Linearity makes it unbiased; equal variance and independence give
# the middle line. Normality has not been used.
# -->

# %% [markdown]
# ## How large is the noise?
#
# The formula needs $\sigma^2$. We cannot see the noise, but we can see the residuals, and a picture
# shows how the two are related. Think of the whole vector $y$ as *one point* in a space of $n$
# dimensions. The vectors that the model can produce, one for each choice of coefficients, fill a
# flat "plane" of $p + 1$ dimensions, the **column space** of $X$. RSS is a squared distance, so
# least squares picks the point of the plane nearest to $y$: its **projection**.
#
# <!-- slide: Least squares is a projection
# @output
# @pause
# $$\hat{\sigma}^2 = \mathrm{RSS} / (n - p - 1)$$
# Notes: Each direction carries σ² of squared noise on average. The fit absorbs p + 1 of them, and
# the residual keeps the rest.
# -->

# %%
plots.projection()

# %% [markdown]
# The right angle is lesson 01's normal equations. It splits the noise in two. The part that lies
# along the plane looks just like signal, and becomes the error of the fit. Only the perpendicular
# part is left as the residual $r$. So the residuals are *smaller* than the noise, and
# $\mathrm{RSS}/n$ would underestimate $\sigma^2$.
#
# By how much? Choose $n$ perpendicular axes of length 1, with the first $p + 1$ in the plane. Along
# any such axis $q$, the noise has the coordinate $q^\top \varepsilon$, whose mean square is
# $q^\top (\sigma^2 I)\, q = \sigma^2$. The residual keeps the last $n - p - 1$ coordinates, and by
# Pythagoras RSS is the sum of their squares. So
#
# $$\mathbb{E}[\mathrm{RSS}] = (n - p - 1)\, \sigma^2 , \qquad \text{and we estimate} \qquad \hat{\sigma}^2 = \frac{\mathrm{RSS}}{n - p - 1} .$$
#
# The count $n - p - 1$ is the residual **degrees of freedom**, and $\hat{\sigma}$ is the **residual
# standard error**. A line through two points has no degrees of freedom left: it fits exactly,
# however noisy they are.

# %% [markdown]
# ## From a standard error to an interval
#
# Put $\hat{\sigma}^2$ in the formula, and the square roots of the diagonal are the estimated
# standard errors. Now we use assumption 4. A weighted sum of normal noise is normal, so $\hat{w}_j$
# lands within 1.96 true standard errors of $w_j$ in 95% of samples. But our SE is itself an
# estimate, and sometimes too small. Allowing for that, the ratio
#
# $$\frac{\hat{w}_j - w_j}{\mathrm{SE}_j}$$
#
# follows **Student's t distribution** with $n - p - 1$ degrees of freedom, a result that we take on
# trust. It is a bell with heavier tails than the normal. Let $c$ be the number such that 95% of it
# lies between $-c$ and $c$. That is 3.18 for 3 degrees of freedom, 2.10 for 18, and nearly 1.96 for
# hundreds. To say that the ratio lies between $-c$ and $c$ is to say that $w_j$ lies in
#
# $$\hat{w}_j \pm c \cdot \mathrm{SE}_j ,$$
#
# the 95% **confidence interval**. Here it is from scratch, for an `X` with its column of ones. For
# once we do compute an inverse, because we want its entries.
#
# <!-- slide: A confidence interval
# $$\hat{w}_j \pm c \cdot \mathrm{SE}_j$$
#
# $c$ comes from **Student's t**, with $n - p - 1$ degrees of freedom.
#
# For 95%, it is 3.18 with 3 of them, 2.10 with 18, and 1.96 in the limit.
# Notes: This is where normality is used. c is above 1.96 because the standard error is itself
# estimated.
# -->
#
# <!-- slide: From scratch
# @code
# Notes: X includes the column of ones, so its rows minus its columns are n − p − 1.
# -->


# %%
def intervals(X, y, level=0.95):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    r = y - X @ w
    df = X.shape[0] - X.shape[1]
    se = np.sqrt(r @ r / df * np.diag(np.linalg.inv(X.T @ X)))
    c = stats.t.ppf((1 + level) / 2, df)
    return w, se, w - c * se, w + c * se


# %% [markdown]
# Try it on the slope of team 1, beside `rl.infer` and statsmodels, Python's usual library for this.
# Like our function, statsmodels needs the column of ones. `rl.infer` adds it for you.
#
# <!-- slide: Team 1, from its own 20 birds
# @output
# Over many teams, the slopes' standard deviation is about 6 too.
# Notes: One sample has told us how much other samples would differ. The first five teams happened
# to agree unusually well.
# -->

# %%
from statsmodels.regression.linear_model import OLS

x, y = flipper[teams[0]], mass[teams[0]]
X = np.column_stack([np.ones(20), x])
fit, peer = rl.infer(pd.DataFrame({"flipper": x}), y), OLS(y, X).fit()
rl.table(
    {
        "": ["slope", "SE", "low", "high"],
        "from scratch": [part[1] for part in intervals(X, y)],
        "rl.infer": [fit.coef[0], fit.se[0], fit.low[0], fit.high[0]],
        "statsmodels": [peer.params[1], peer.bse[1], *peer.conf_int()[1]],
    },
    digits=6,
)

# %% [markdown]
# All three agree. From its own 20 birds, team 1 reports a standard error of 6.0, and a slope
# between 39 and 64. That is a much wider range than our five teams showed. Is it too cautious?
# Unlike the team, we can check.

# %%
slopes = []
for _ in range(500):
    rows = rng.choice(len(birds), 20, replace=False)
    slopes.append(rl.ols(flipper[rows], mass[rows]).coef[0])
print(f"500 teams: standard deviation {np.std(slopes):.1f}")
print(f"95% of them between {np.percentile(slopes, 2.5):.0f} and {np.percentile(slopes, 97.5):.0f}")

# %% [markdown]
# The first five happened to agree unusually well. The real spread is close to the one that team 1
# worked out alone.
#
# ### What does "95%" promise?
#
# To watch intervals succeed and fail, we need to know the truth. So we make up penguins whose true
# slope is 50, with normal noise of $\sigma = 400$ g. A hundred teams each take a sample, and each
# computes its own interval.
#
# > **Predict.** With 20 birds each, about five teams will miss the truth. How many will miss with
# > 640 birds each?
#
# <!-- slide: Predict
# A hundred teams each compute a 95% interval. With 20 birds each, about five miss the truth.
#
# **How many miss with 640 birds each?**
# Notes: Many will say none.
# -->
#
# <!-- slide: A hundred samples, a hundred intervals
# @output
# @pause
# Still about five. More rows make intervals **shorter**. The level says how often they miss.
# Notes: Move n to the right end, then go back to 20 and lower the level to 50. The truth never
# moves; the intervals do.
# -->

# %%
explore.hundred_intervals()

# %% [markdown]
# > **Try.** Move $n$ from end to end, and watch the count of misses. What happens to the width from
# > $n = 40$ to 160? Then go back to 20, and find what it costs to miss less often. Another batch is
# > another hundred teams.
#
# <details><summary>What you should have seen</summary>
#
# About five miss at every $n$: from 2 to 7 in the first batch, and once as many as 11 in the fourth,
# since the count is random too. More rows make the estimates better and the intervals shorter,
# in step. Four times the rows give about half the width.
# To miss less often you must raise the level, and pay in width: at 99% the intervals are
# more than a third longer than at 95%.
#
# </details>
#
# ### Reading the whole table
#
# The share of intervals that hold the truth is their **coverage**. It is a promise about the
# *method*. Your one interval either holds $w_j$ or does not, and you cannot tell which. Here is all
# that `rl.infer` reports to team 1.
#
# <!-- slide: Reading the table
# @output
# The **p-value**: if the true coefficient were 0, how often would $|t|$ be this large?
# Notes: It is not the probability that the coefficient is zero. It is below 0.05 exactly when the
# 95% interval leaves out zero.
# -->

# %%
fit

# %% [markdown]
# The **t statistic** is the coefficient divided by its SE: here the slope is 8.6 standard errors
# from zero. Suppose that the true slope were zero, which is called the **null hypothesis**. The
# **p-value** is the share of samples that would then give a $t$ at least this far from zero. It is
# *not* the probability that the slope is zero. By custom a coefficient with a p-value below 0.05 is
# called **significant**, which happens exactly when its 95% interval leaves out zero. (These
# letters have nothing to do with the number of features, or with lesson 04's $t$.)
#
# The last line has $\hat{\sigma}$, and the **F statistic**, which tests all the features at once.
# Its null hypothesis is that no feature matters. It divides the variation explained per feature by
# the variation left per degree of freedom:
#
# $$F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)} .$$
#
# If no feature matters, both parts measure only noise, and $F$ is typically near 1. We come to VIF
# shortly.

# %% [markdown]
# ## How sure is a prediction?
#
# "What does a penguin with a 200 mm flipper weigh?" is two questions. One asks for the *mean* mass
# of all such birds. For a row $x_0$, with its leading 1, we estimate that by
# $\hat{y}_0 = x_0^\top \hat{w}$. This is again a weighted sum, so the same steps as before give
#
# $$\mathrm{Var}(\hat{y}_0) = x_0^\top \mathrm{Var}(\hat{w})\, x_0 = \sigma^2 h_0 , \qquad h_0 = x_0^\top (X^\top X)^{-1} x_0 .$$
#
# The other asks for the mass of the *next* such bird. That bird brings noise of its own,
# independent of our sample, so the variances add: $\sigma^2 + \sigma^2 h_0$. We get a confidence
# interval for the mean, and a **prediction interval** for a new row:
#
# $$\text{mean: } \hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0} \qquad \qquad \text{new row: } \hat{y}_0 \pm c\, \hat{\sigma} \sqrt{1 + h_0} .$$
#
# Drawn at every $x_0$, each makes a band round the line. The level applies to one $x_0$ at a time.
#
# > **Predict.** As the sample grows, do both bands close in on the line?
#
# <!-- slide: Two questions, two intervals
# With $h_0 = x_0^\top (X^\top X)^{-1} x_0$, the **mean** at $x_0$ is in
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0}$$
# @pause
# A **new row** brings its own noise:
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{1 + h_0}$$
# Notes: The first is a confidence interval, and the second a prediction interval.
# -->
#
# <!-- slide: Predict
# One band is for the mean mass. The other is for the mass of the next bird.
#
# **As the sample grows, do both close in on the line?**
# Notes: Take a show of hands.
# -->
#
# <!-- slide: The two bands
# @output
# @pause
# Only the band for the mean. No sample removes the next bird's noise.
# Notes: Go to 640. Then go to 5, and ask why the bands flare at the ends.
# -->

# %%
explore.two_bands()

# %% [markdown]
# > **Try.** Take $n$ to its right end, and follow both widths. Then go to the left end. Where are
# > the bands narrowest? Step through the samples at each end.
#
# <details><summary>What you should have seen</summary>
#
# Only the band for the mean closes: at 640 birds it is down to about ± 30 g. The other settles near
# $1.96 \sigma$, or ± 784 g. That is the **irreducible error**: more rows of the same features
# cannot remove it. Both bands are narrowest at the mean of the sample's $x$, and flare away from
# it, because an error in the slope counts for more at a distance. With five birds, both bands
# change greatly from one sample to the next, because $\hat{\sigma}$ does.
#
# </details>
#
# ### On real birds
#
# Made-up penguins obey our assumptions by construction. For a harder test, let team 1 predict the
# 322 real birds that it did not catch.
#
# <!-- slide: Team 1 predicts the other 322 birds
# Its 95% intervals for the mean, and for a new row:
# @output
# For one new row, use the **prediction interval**.
# Notes: The interval for the mean is not wrong. It answers another question.
# -->

# %%
others = np.setdiff1d(np.arange(len(birds)), teams[0])
for kind in ["mean", "new"]:
    low, high = fit.interval(flipper[others], kind)
    inside = (low <= mass[others]) & (mass[others] <= high)
    print(f"{kind:4}: ± {np.mean(high - low) / 2:.0f} g on average, holds {inside.mean():.0%}")

# %% [markdown]
# The prediction interval holds 98% of them. The promised 95% is an average over samples, so some
# teams get more and others less. The interval for the mean was never meant to hold single birds,
# and mostly does not.
#
# The two also differ in what they rest on. A coefficient or a mean averages the noise of many rows.
# Unless a few rows dominate, such averages are nearly normal even if the noise is not. A new row's
# noise is averaged with nothing, so a prediction interval leans on normality however large $n$ is.

# %% [markdown]
# ## Real data: a good fit with no significant feature
#
# `cement` records the heat given off by 13 batches of cement as they set, and the percentages of
# four ingredients.
#
# <!-- slide: R² is 0.98. Which ingredient matters?
# @output
# Notes: F says that something matters, and no t says what. Let the room look for the reason before
# going on.
# -->

# %%
cement = rl.datasets.load("cement")
heat = rl.infer(cement.frame, cement.y)
heat

# %% [markdown]
# $R^2$ is 0.98 and $F$ is 111, so the ingredients surely matter. Yet not one has a p-value below
# 0.05. How can both be true?
#
# A coefficient is the change in $y$ for one more unit of its feature, *with the others held fixed*.
# Regress the column $x_j$ on all the other columns, and call the residual $u$: the part of $x_j$
# that they cannot predict. It is perpendicular to those columns, and to $r$. So if we multiply
# $y = X\hat{w} + r$ by $u^\top$, a single term survives:
# $u^\top y = \hat{w}_j\, u^\top x_j = \hat{w}_j\, u^\top u$. Thus $\hat{w}_j$ is the slope of $y$
# on $u$ alone, and its variance is $\sigma^2 / u^\top u$. But $u^\top u$ is the RSS of that side
# regression. Writing $R_j^2$ for its $R^2$,
#
# $$\mathrm{Var}(\hat{w}_j) = \frac{\sigma^2}{\sum_i (x_{ij} - \bar{x}_j)^2} \cdot \frac{1}{1 - R_j^2} .$$
#
# The first factor is the variance that we had for a single feature. The second is the **variance
# inflation factor** (VIF). When features nearly determine one another it is large, and we speak of
# **multicollinearity**.
#
# <!-- slide: Multicollinearity
# $R_j^2$ says how well the *other* features predict feature $j$.
#
# $$\mathrm{VIF}_j = \frac{1}{1 - R_j^2}$$
# @output
# Notes: The variance of a coefficient is multiplied by its VIF. The four percentages add up to
# between 95 and 99, so any three nearly fix the fourth.
# -->

# %%
for j, name in enumerate(cement.features):
    rest, column = np.delete(cement.X, j, axis=1), cement.X[:, j]
    r2 = rl.ols(rest, column).score(rest, column)
    print(f"{name}: R² from the others {r2:.4f}, VIF {1 / (1 - r2):.0f}")
totals = cement.X.sum(axis=1)
print(f"the four add up to between {totals.min():.0f} and {totals.max():.0f}")

# %% [markdown]
# These are the VIFs of the table. The percentages add up to nearly the same total in every batch,
# so one ingredient hardly ever moved with the others held fixed. A VIF of 283 makes a standard
# error $\sqrt{283} \approx 17$ times what it would be for uncorrelated features. Each t test asks
# whether a feature adds anything *to the other three*, and any one can be spared. They cannot all
# be spared.
#
# Does that spoil predictions? Take the average batch, and the same with five points less of `x2`
# and of `x4`. Each value is well within the range of its own column.
#
# <!-- slide: Does it spoil predictions?
# The average batch, and one whose total is unlike any in the data:
# @output
# Notes: Every value in the second recipe is within its column's range. Their total is not.
# -->

# %%
average = cement.X.mean(axis=0)
for recipe in [average, average - [0, 5, 0, 5]]:
    low, high = heat.interval(recipe, "mean")
    print(f"total {recipe.sum():.0f}: mean heat {low[0]:.1f} to {high[0]:.1f}")

# %% [markdown]
# For the usual total the mean heat is known to ± 1.6. For a total unlike any in the data, the
# interval is ten times as wide. Multicollinearity harms single coefficients, and predictions that
# break the pattern among the features. The intervals are still valid: they are wide because the
# data say little. The ways out are rows that break the pattern, fewer features chosen from
# knowledge of the subject, or accepting some bias, as [ridge](03-ridge.ipynb) does.

# %% [markdown]
# ## The bootstrap
#
# Our formula needed a model, and a method simple enough for algebra. What if we lack one of them?
# We would like to draw new samples from the population, as the five teams did. The **bootstrap**
# lets the sample stand in for the population. Draw $n$ of its $n$ rows *with replacement*, so that
# some come twice and some not at all. Refit, and repeat. The spread of the refits estimates the
# standard error.
#
# <!-- slide: The bootstrap
# Let the sample stand in for the population.
# @code
# @output
# Notes: Ask what would happen without replacement: every resample would be the sample itself.
# -->


# %%
def bootstrap(method, X, y, samples):
    rng, coefs = np.random.default_rng(0), []
    for _ in range(samples):
        rows = rng.integers(len(y), size=len(y))
        coefs.append(method(X[rows], y[rows]).coef)
    return np.array(coefs)


print(f"from scratch: SE {bootstrap(rl.ols, flipper, mass, 500).std(ddof=1):.2f}")
print(f"rl.bootstrap: SE {rl.bootstrap(rl.ols, flipper, mass, samples=500).se[0]:.2f}")
print(f"the formula:  SE {rl.infer(flipper, mass).se[0]:.2f}")

# %% [markdown]
# On all 342 birds, resampling comes close to the formula, with no algebra. (The library draws the
# same rows as we do, so it agrees with us exactly.) The middle 95% of the refits is called a
# **percentile interval**. Resampling rows assumes neither equal variance nor normality. It still
# needs independent rows, and enough of them: with ten or twenty, its intervals cover less often
# than they claim.
#
# ### What no simple formula gives
#
# Skip to the traps if you have not met [the lasso](04-lasso.ipynb). At $\lambda = 4000$ it kept
# five of the ten features of `diabetes`. Would other patients have given the same five?
#
# <!-- slide: How often does the lasso keep each feature?
# @output
# Notes: The fit keeps sex and drops s6, but other patients could easily have reversed either.
# -->

# %%
diabetes = rl.datasets.load("diabetes")
refits = rl.bootstrap(
    lambda X, y: rl.lasso(X, y, 4000, standardize=True), diabetes.frame, diabetes.y, samples=200
)
for j in np.argsort(-refits.kept, kind="stable"):
    verdict = "in" if refits.fit.coef[j] else "out"
    print(f"{refits.features[j]:3}  {verdict:3}  kept in {round(200 * refits.kept[j]):3} of 200")

# %% [markdown]
# Four features are kept almost every time. But `sex`, which is in, drops out of one resample in
# six, and `s6`, which is out, gets into nearly half. A single fit hides that.
#
# It is tempting to go on, and report the spread of each coefficient as a confidence interval. Try
# that where we know the true slope to be 2.
#
# <!-- slide: Spread is not a confidence interval
# The true slope is 2. The middle 95% of the refits:
# @output
# The bootstrap's spread shows **variance**. It does not show **bias**.
# Notes: Every refit of the lasso is shrunk, just as the first fit was.
# -->

# %%
u, noise = np.random.default_rng(1).normal(size=(2, 100))
for name, method in [("least squares", rl.ols), ("lasso", lambda X, y: rl.lasso(X, y, 100))]:
    low, high = np.percentile(bootstrap(method, u, 2 * u + noise, 200), [2.5, 97.5])
    print(f"{name:13}  {low:.2f} to {high:.2f}")

# %% [markdown]
# The lasso's range stops well short of 2. The penalty shrinks every refit, so they gather round a
# shrunken value. Their spread says how *stable* a penalised coefficient is, and not where the truth
# lies. The same goes for ridge.

# %% [markdown]
# ## Three traps
#
# ### Trap: p-values after choosing features
#
# A common recipe is to fit everything, drop the features that look useless, refit, and report the
# second table. Let us follow it with 100 rows and 50 features of *pure noise*, keeping those with a
# p-value below 0.25. For comparison, we also test the chosen features on fresh rows. We do it all
# 200 times.
#
# <!-- slide: Trap: p-values after choosing features
# 50 columns of **pure noise**. Keep those with p < 0.25, and refit.
# @output
# Choose on some rows, and test on **others**.
# Notes: These are averages over 200 tries. A valid F test is significant in 5% of them.
# -->

# %%
rng, found = (
    np.random.default_rng(0),
    {"all 50": [], "chosen, same rows": [], "chosen, new rows": []},
)
for _ in range(200):
    (A, A_new), (b, b_new) = rng.normal(size=(2, 100, 50)), rng.normal(size=(2, 100))
    first = rl.infer(A, b)
    keep = first.p < 0.25
    fits = [first, rl.infer(A[:, keep], b), rl.infer(A_new[:, keep], b_new)]
    for results, each in zip(found.values(), fits, strict=True):
        results.append([len(each.p), np.sum(each.p < 0.05), each.f_p < 0.05])

for name, results in found.items():
    tested, significant, f = np.mean(results, axis=0)
    print(f"{name:17}  {significant:.1f} of {tested:2.0f} significant;  F in {f:.0%} of tries")

# %% [markdown]
# Even the first fit finds about one feature in twenty significant. That is what 0.05 means, and it
# is the hazard of **multiple testing**; but $F$ is not fooled. After choosing, five or six features
# are "significant", and $F$ is too in 94% of tries, with nothing there to find. Our derivation took
# $X$ as fixed, but these columns were picked *because* they suited this noise. The same objection
# holds for features picked by stepwise selection or by the lasso. Fix the features before you look
# at $y$, or choose on some rows and test on others, as the last line does.
#
# ### Trap: reading "not significant" as "no effect"
#
# Do penguins with longer bills weigh more? Ask all the birds, and then 500 teams with ten birds
# each.
#
# <!-- slide: Trap: "not significant" is not "no effect"
# Do penguins with longer bills weigh more?
# @output
# Report the **interval**.
# Notes: The relation is the same for every team. Ask what the last interval rules out: very little.
# -->

# %%
bill, rng = birds["bill_length_mm"].to_numpy(), np.random.default_rng(0)
samples = [rng.choice(len(birds), 10, replace=False) for _ in range(500)]
small = [rl.infer(bill[rows], mass[rows]) for rows in samples]
unsure = [each for each in small if each.p[0] >= 0.05]

print(f"not significant for {len(unsure)} teams of 500")
for name, each in [("all birds", rl.infer(bill, mass)), ("one such team", unsure[0])]:
    print(f"{name}: {each.low[0]:.0f} to {each.high[0]:.0f} g per mm")

# %% [markdown]
# The relation is beyond doubt, yet about half of the teams fail to find it. The chance of detecting
# a real effect is a test's **power**, and ten birds give little. The last interval holds zero, but
# it also holds the slope of all the birds. That team has learnt "we cannot tell". To show that an
# effect is negligible, you need an interval that holds *only* negligible values.
#
# ### Trap: reading a coefficient as a cause
#
# Now fit mass to the *depth* of the bill. Then add the species, as two **indicator** columns of 0s
# and 1s, which give each of the three species its own intercept.
#
# <!-- slide: Trap: a coefficient is not a cause
# Grams for each millimetre of bill depth:
# @output
# Both are sure. They answer **different questions**.
# Notes: Gentoos are heavy and have shallow bills. An interval allows for noise, and not for a
# missing variable.
# -->

# %%
for columns in [["bill_depth_mm"], ["bill_depth_mm", "species"]]:
    each = rl.infer(pd.get_dummies(birds[columns], drop_first=True, dtype=float), mass)
    print(f"{' and '.join(columns):25}  {each.low[0]:4.0f} to {each.high[0]:4.0f} g per mm")
print()
for species, group in birds.groupby("species"):
    depth, weight = group["bill_depth_mm"].mean(), group["body_mass_g"].mean()
    print(f"{species:9}  mean depth {depth:.1f} mm, mean mass {weight:.0f} g")

# %% [markdown]
# Both intervals are far from zero, on *opposite sides*. The means show why: Gentoos are heavy, and
# have shallow bills. Across all penguins a deeper bill goes with a lighter bird, but within a
# species it goes with a heavier one. Species is a **confounder**, related to both, and such a
# reversal is called **Simpson's paradox**.
#
# Nor is the second slope a cause: deepening a bill would not add 250 g to its bird. A coefficient
# compares rows that agree on the *other features in the model*. Its interval allows for noise, and
# not for what you left out. To learn what a change would *do*, you need an experiment that assigns
# it at random, or assumptions that the table cannot check.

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
# ### 1. Recall: standard errors
#
# Without looking back, return the standard error of every coefficient. `X` already has its column
# of ones.


# %%
def my_standard_errors(X, y):
    return ...


rl.exercise("standard-errors").check(my_standard_errors)

# %% [markdown]
# ### 2. Build: a bootstrap of residuals
#
# Resampling rows changes $X$, which our model took as fixed. Another bootstrap follows the model
# more closely. It keeps $X$, treats the fitted values as the truth, and draws each new sample's
# noise from the residuals, with replacement.
#
# Write it for least squares. `X` has its column of ones. The drawing has been done for you: each
# row of `picks` holds $n$ indices, which say whose residual goes to the first row, to the second,
# and so on. Use the residuals as they are, with no rescaling. Return the refitted coefficients,
# with one row for each row of `picks`. Then ask yourself which assumptions this needs that
# resampling rows did not.


# %%
def residual_bootstrap(X, y, picks):
    return ...


rl.exercise("residual-bootstrap").check(residual_bootstrap)

# %% [markdown]
# ### 3. Derive: the shape of the band
#
# A line with an intercept is fitted to one feature. You are told only $n$, the mean $\bar{x}$, the
# sum $S_{xx} = \sum_i (x_i - \bar{x})^2$, and $\sigma$. On paper, turn $\sigma^2 h_0$ into a
# formula for the variance of the fitted value at the number $x_0$, with no matrices left in it.
# Then type in your result.


# %%
def variance_of_fit(x0, n, x_mean, sxx, sigma):
    return ...


rl.exercise("variance-of-fit").check(variance_of_fit)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Measure $x$ from its mean. The columns $1$ and $x - \bar{x}$ span the same plane as $1$ and $x$,
# so the fitted values do not change.
#
# The new columns are perpendicular, since $\sum_i (x_i - \bar{x}) = 0$. So $X^\top X$ is diagonal,
# with entries $n$ and $S_{xx}$, and its inverse has $1/n$ and $1/S_{xx}$.
#
# The row to predict is now $(1,\, x_0 - \bar{x})$. Multiply the inverse by it on both sides:
#
# $$\mathrm{Var}(\hat{y}_0) = \frac{\sigma^2}{n} + \frac{\sigma^2 (x_0 - \bar{x})^2}{S_{xx}} .$$
#
# The first term is the doubt about the line's height, and the second about its slope. The second
# vanishes at $\bar{x}$, which is why the band is narrowest there.
#
# </details>
#
# ### 4. Judge: too small to matter?
#
# A made-up field trial gives four treatments at random to 400 plots, and regresses the yield in
# kilograms on them. The model's assumptions hold. A farmer says that a change of less than 2 kg,
# either way, is too small to matter. For which treatment does the trial show, at the 95% level,
# that its effect is too small to matter?

# %%
coef, se = np.array([0.1, 1.5, 0.9, -0.8]), np.array([1.9, 0.6, 0.2, 0.8])
p_values = [f"{p:.3f}" if p >= 0.001 else "< 0.001" for p in 2 * stats.t.sf(abs(coef / se), 395)]
rl.table({"treatment": list("ABCD"), "coefficient": coef, "SE": se, "p": p_values})

# %% [markdown]
# Two of the four are significant. Answer with one letter, in quotes.

# %%
answer = ...
rl.exercise("too-small-to-matter").check(answer)

# %% [markdown]
# ## Summary
#
# - If $y = Xw + \varepsilon$, with independent noise of mean zero and equal variance, least squares
#   is unbiased and $\mathrm{Var}(\hat{w}) = \sigma^2 (X^\top X)^{-1}$.
# - The fit is a projection, which absorbs $p + 1$ directions of the noise. So
#   $\hat{\sigma}^2 = \mathrm{RSS} / (n - p - 1)$.
# - With normal noise, $\hat{w}_j \pm c \cdot \mathrm{SE}_j$ holds the truth in the stated share of
#   samples. More rows shorten it.
# - The interval for a mean closes as $n$ grows. The prediction interval for a new row does not.
# - Multicollinearity multiplies a coefficient's variance by its VIF.
# - The bootstrap measures how much a fit varies. Its spread does not allow for a penalty's bias.
# - P-values are not valid on the rows that chose the features. "Not significant" is not "no
#   effect", and a coefficient is not a cause.
#
# {{next}}
#
# <!-- slide: To take away
# - $\mathrm{Var}(\hat{w}) = \sigma^2 (X^\top X)^{-1}$, if the model is right.
# - Report an interval: for a coefficient, for a mean, or for a new row.
# - Do not test features on the rows that chose them.
# - A coefficient is not a cause.
# Notes: Next: what to do when the model is not right.
# -->
