# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - work out from one sample how far a coefficient might be off;
# - say what a 95% interval promises, and read statsmodels' table of coefficients;
# - put an interval round a prediction, for an average or for one new row;
# - explain why "not significant" does not mean "no effect".

# %% [markdown]
# ## Would another sample give the same answer?
#
# How much heavier is a penguin whose flipper is one millimetre longer? We have measurements of 342
# birds from Antarctica. Let us pretend that they are the whole colony, and that our team has time
# to catch only 20.
#
# The pandas library reads their file into a table, and `dropna` leaves out any bird that was not
# weighed. We take out two columns, by name, as NumPy arrays.

# %%
import numpy as np
import pandas as pd
from scipy import stats

import regresslib as rl
from regresslib import explore, plots

birds = pd.read_csv(rl.datasets.example_file()).dropna(subset="body_mass_g")
flipper = birds["flipper_length_mm"].to_numpy()
mass = birds["body_mass_g"].to_numpy()

# %% [markdown]
# A random generator chooses our birds. We start it from a fixed number, its seed, so that you get
# the same birds as we do.
#
# <!-- slide: We catch 20 penguins, and fit a line
# @output
# **How far off might that slope be?**
# Notes: The grey birds are the rest of the colony, which a real team never sees.
# -->

# %%
rng = np.random.default_rng(0)
caught = rng.choice(342, 20, replace=False)  # 20 different row numbers
x, y = flipper[caught], mass[caught]

line = rl.ols(x, y)
print(f"our slope: {line.coef[0]:.1f} g per mm")
plots.penguins_caught(flipper, mass, caught, line)

# %% [markdown]
# Our answer is 51.7 grams for each millimetre. But had we caught other birds, we would have drawn
# another line. How different might it be? Let us send out a thousand teams, each to catch 20 birds.
#
# <!-- slide: A thousand teams, each with 20 penguins
# @output
# The spread of an estimate over samples is its **standard error**.
# Notes: Nobody made a mistake. The aim of the lesson is to get the width of this heap from one
# sample alone.
# -->

# %%
lines, slopes = [], []
for _ in range(1000):
    rows = rng.choice(342, 20, replace=False)
    fit = rl.ols(flipper[rows], mass[rows])
    lines.append(fit)
    slopes.append(fit.coef[0])

print(f"standard deviation of the slopes: {np.std(slopes):.1f}")
plots.penguin_teams(flipper, mass, lines[:30], slopes)

# %% [markdown]
# Nobody made a mistake, yet the slopes differ. On the right they are piled into a heap, where each
# bar counts the teams that got that slope.
#
# We measure the heap's width by its standard deviation, the square root of its variance. The
# standard deviation of an estimate, from sample to sample, is called its **standard error** (SE). A
# typical team is off by about one standard error, here 6.1.
#
# That is the number we want. But in real life there are no other teams. Can *one* sample tell us
# how much other samples would differ? It can, if we say how samples come about.
#
# ## A model of where data come from
#
# We suppose that there is one true line, and that each bird's mass is the line's value plus some
# luck of its own. One bird has just eaten, and another has not. That luck is the **noise**,
# $\varepsilon$ (epsilon):
#
# $$y_i = b + w_1 x_i + \varepsilon_i .$$
#
# With any number of features, in the matrices of lesson 01, this is $y = Xw + \varepsilon$. From
# now on $w$ means the *true* coefficients, which we never see. Our estimates of them wear a hat:
# $\hat{w}$.
#
# <!-- slide: The model: y = Xw + noise
# @picture
# The mean is **linear**. The noise has **equal variance**, and is **independent** and **normal**.
# Notes: Each bird's mass is drawn from the bell at its flipper length. Ask for data that would
# break each assumption.
# -->

# %%
plots.bells_along_the_line()

# %% [markdown]
# Each bell shows where the birds with one flipper length tend to fall: often near the line, and
# seldom far from it. We are making four assumptions.
#
# 1. *The mean is linear.* Every bell is centred on the line.
# 2. *Equal variance.* Every bell has the same standard deviation, $\sigma$ (sigma).
# 3. *Independence.* One bird's noise tells us nothing about another's.
# 4. *Normal noise.* The bells have the shape called the **normal distribution**, in which 95% of
#    values lie within 1.96 standard deviations of the centre.
#
# Lesson 12 shows how to check these. Here we take them as true, and see what they buy.
#
# ## What makes a slope steady?
#
# The model lets us make up penguins. In the explorer, the true slope is 50. Every team measures
# birds with the same flipper lengths, and only the noise is drawn afresh.
#
# > **Predict.** You may choose which 20 birds to weigh. For the steadiest slope, should their
# > flippers be much alike, or very different? Or does it not matter?
#
# <!-- slide: Predict
# You may choose which 20 penguins to weigh, to find the slope of mass on flipper length.
#
# **Should their flippers be much alike, or very different? Or does it not matter?**
# Notes: Some will say that birds which are alike give a cleaner answer.
# -->
#
# <!-- slide: Made-up penguins: thirty teams' lines
# @output
# @pause
# Widely spread $x$, little noise and many rows all steady the slope.
# Notes: Double the range, then halve the noise, then take four times the birds. Each halves the
# standard error.
# -->

# %%
explore.wobbling_line()

# %% [markdown]
# > **Try.** Double the range of the flippers, and read the standard error. Then halve the noise.
# > How many birds does it take to halve the standard error once more?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Doubling the range halves the standard error, and so does halving the noise. Extra birds help
# less: it takes about *four* times as many to halve it.
#
# </details>
#
# Think of holding a plank with shaky hands. With your hands close together, it tilts wildly. With
# them far apart, the same shaking hardly tilts it at all. Let us turn that into a formula, in three
# steps.
#
# ### Step 1: the slope is a weighted sum
#
# Measure each flipper from the sample's mean: $u_i = x_i - \bar{x}$. That only slides the picture
# sideways, so the slope is unchanged. Write $S_{xx} = \sum_i u_i^2$, which is large when the
# flippers are widely spread.
#
# Fit the line $\hat{b} + \hat{w}_1 u$. In lesson 01 we found that each column, multiplied by the
# residuals, adds up to zero. For the column $u$, that says
#
# $$\sum_i u_i\, (y_i - \hat{b} - \hat{w}_1 u_i) = 0 .$$
#
# Multiply out:
#
# $$\sum_i u_i y_i - \hat{b} \sum_i u_i - \hat{w}_1 S_{xx} = 0 .$$
#
# Distances from a mean add up to zero, so the middle term vanishes. Solve what is left for the
# slope:
#
# $$\hat{w}_1 = \sum_i \frac{u_i}{S_{xx}}\, y_i .$$
#
# This is a *weighted sum*: each bird's mass is multiplied by a number that depends only on the
# flippers, and the results are added. A heavy bird on the right tips the line up, and a heavy bird
# on the left tips it down.
#
# ### Step 2: its error is a weighted sum of the noise
#
# Each $y_i$ is a point on the true line, plus noise. Put the two parts through the sum separately.
# The first part is least squares on points that lie exactly on the true line, so it gives the true
# slope, $w_1$. The noise gives the rest:
#
# $$\hat{w}_1 = w_1 + \sum_i \frac{u_i}{S_{xx}}\, \varepsilon_i .$$
#
# The noise averages zero, and so that last sum does too. One team's slope is too high and another's
# too low, but over many samples they average to the true slope. How widely do they scatter?
#
# ### Step 3: add up the variances
#
# We keep the flippers fixed, as the explorer did, so only the noise changes from team to team. Then
# we need two rules. Multiplying something by a number multiplies its variance by the *square* of
# that number. And when we add independent things, their variances add. Each $\varepsilon_i$ has
# variance $\sigma^2$, so
#
# $$\text{variance of } \hat{w}_1 = \sum_i \frac{u_i^2}{S_{xx}^2}\, \sigma^2 .$$
#
# The $u_i^2$ add up to $S_{xx}$, which cancels once. Take the square root, and we have the standard
# error:
#
# $$\mathrm{SE} = \frac{\sigma}{\sqrt{S_{xx}}} .$$
#
# There is the plank: the shaking on top, and the spread of the hands below. Four times the birds
# make $S_{xx}$ about four times as large, and so halve the standard error.
#
# <!-- slide: The standard error of a slope
# With $u_i = x_i - \bar{x}$, $S_{xx} = \sum_i u_i^2$, and noise $\varepsilon_i$ of variance
# $\sigma^2$:
#
# $$\hat{w}_1 = \sum_i \frac{u_i}{S_{xx}}\, y_i = w_1 + \sum_i \frac{u_i}{S_{xx}}\, \varepsilon_i$$
# @pause
# $$\text{variance} = \sum_i \frac{u_i^2}{S_{xx}^2}\, \sigma^2 = \frac{\sigma^2}{S_{xx}}$$
# Notes: A multiplier is squared, and independent variances add. Think of a plank held in shaky
# hands. Normal noise has not been used.
# -->
#
# ### How large is the noise?
#
# We still need $\sigma$. We cannot see the noise, but the residuals are a good stand-in. They run a
# little small, because the line was chosen to be close to these very points. With only two birds it
# would pass through both, however noisy they were.
#
# Two birds, then, tell us nothing about the noise, and 20 birds give us only 18 birds' worth. Each
# coefficient that we fit uses up one row. With $p$ features and an intercept, $n - p - 1$ are left,
# and that count is called the **degrees of freedom**. To estimate the noise's variance, we divide
# RSS by it, and not by $n$:
#
# $$\hat{\sigma}^2 = \frac{\mathrm{RSS}}{n - p - 1} .$$
#
# <!-- slide: The standard error, from our 20 penguins alone
# $$\hat{\sigma}^2 = \frac{\mathrm{RSS}}{n - p - 1} \qquad \mathrm{SE} = \frac{\hat{\sigma}}{\sqrt{S_{xx}}}$$
# @output
# The divisor is the **degrees of freedom**: rows minus coefficients.
# Notes: A line through two points leaves no residual, however noisy they are. Compare the answer
# with the thousand teams.
# -->

# %%
residuals = y - line.predict(x)
sigma = np.sqrt(np.sum(residuals**2) / (20 - 2))
sxx = np.sum((x - x.mean()) ** 2)

print(f"the noise: about {sigma:.0f} g")
print(f"standard error, from our 20 birds: {sigma / np.sqrt(sxx):.1f}")
print(f"standard error, from 1,000 teams:  {np.std(slopes):.1f}")

# %% [markdown]
# From our own 20 birds we get 6.0, where a thousand teams found 6.1. So close a match is luck: most
# teams would get something between 4 and 8. But each of them learns, from one sample, roughly how
# much the others would differ.
#
# With several features, $S_{xx}$ grows into the matrix $X^\top X$, which holds every column's sum
# of squares on its diagonal. And dividing by a number becomes multiplying by an inverse. So in
# place of $\sigma^2 / S_{xx}$ we have
#
# $$\sigma^2 (X^\top X)^{-1} .$$
#
# Down the diagonal of this matrix lie the variances of the coefficients, one for each. The proof is
# our three steps again, and you will find it under "Going further".
#
# ## From a standard error to an interval
#
# We would like to report a range that probably holds the true slope. A weighted sum of normal noise
# is itself normal. So in 95% of samples, our slope lands within 1.96 standard errors of the truth.
#
# Now turn that round. If we are within that distance of the truth, then the truth is within that
# distance of us. So we reach out that far on each side of our estimate.
#
# There is one catch. Our standard error is itself an estimate, and is sometimes too small. Counted
# in *estimated* standard errors, large misses are more common than the normal bell says. They
# follow **Student's t distribution**, a bell with thicker ends, or *tails*. Its shape depends on
# the degrees of freedom, and we take that shape on trust.
#
# <!-- slide: How far must we reach, to hold 95%?
# @picture
# **Confidence interval**: $\hat{w}_j \pm c \cdot \mathrm{SE}_j$, with $c$ from the t curve.
# Notes: The standard error is itself an estimate, so we reach farther than the normal bell asks.
# With many rows the two agree.
# -->

# %%
plots.t_beside_normal([3, 18])

# %% [markdown]
# The area under each curve stands for all the samples that we might draw. The shaded part holds 95%
# of them, and we call its reach to each side $c$. With five birds we would have three degrees of
# freedom, and $c$ would be 3.18. Our 20 birds have 18, and need only 2.10. The range
#
# $$\hat{w}_j \pm c \cdot \mathrm{SE}_j$$
#
# is the **confidence interval** for coefficient $j$, and 95% is its *level*.
#
# ## From scratch
#
# Here is everything so far, for any `X` that has its column of ones. `np.linalg.inv` inverts a
# matrix, and `np.diag` picks out its diagonal. SciPy's `stats.t.ppf` finds the point with a given
# share of the t curve to its left. For $c$ that is 97.5%: the middle, plus the left tail.
#
# <!-- slide: Confidence intervals from scratch
# @code
# Notes: X includes the column of ones, so its rows minus its columns are n − p − 1.
# -->


# %%
def intervals(X, y, level=0.95):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    r = y - X @ w
    df = X.shape[0] - X.shape[1]  # degrees of freedom
    variance = np.sum(r**2) / df  # of the noise
    se = np.sqrt(variance * np.diag(np.linalg.inv(X.T @ X)))
    c = stats.t.ppf((1 + level) / 2, df)
    return w, se, w - c * se, w + c * se


X = np.column_stack([np.ones(20), x])
w, se, low, high = intervals(X, y)
print(f"slope {w[1]:.1f}, SE {se[1]:.1f}, interval {low[1]:.1f} to {high[1]:.1f}")

# %% [markdown]
# So we report a slope between about 39 and 64 grams per millimetre.
#
# ### What does "95%" promise?
#
# To watch intervals succeed and fail, we go back to made-up penguins, whose true slope we know. A
# hundred teams each catch $n$ birds, and each team's interval is drawn as an upright stroke. The
# `batch` slider sends out a fresh hundred.
#
# > **Predict.** With 20 birds each, about five teams will miss the truth. How many will miss with
# > 640 birds each?
#
# <!-- slide: Predict
# A hundred teams each work out a 95% interval for a slope. With 20 birds each, about five miss the
# truth.
#
# **How many miss with 640 birds each?**
# Notes: Many will say none.
# -->
#
# <!-- slide: Made-up penguins: a hundred teams' intervals
# @output
# @pause
# Still about five. More rows make the intervals **shorter**.
# Notes: Move n to the right end. Then go back to 20, and change the level. The truth never moves;
# the intervals do.
# -->

# %%
explore.hundred_intervals()

# %% [markdown]
# > **Try.** Move $n$ from end to end, and watch the count of misses. Then go back to 20, and raise
# > the level. What does it cost to miss less often?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# About five miss at every $n$. More birds bring the estimates closer to the truth, but they shorten
# the intervals in step. To miss less often you must raise the level, and pay with longer intervals.
#
# </details>
#
# The truth stays put, and the intervals jump about, like hoops thrown at a peg. So "95%" is a
# promise about the thrower, and not about one throw. Our own interval either holds the true slope
# or does not, and we cannot tell which.
#
# ## How sure is a prediction?
#
# "What does a penguin with a 200 mm flipper weigh?" is really two questions. A biologist wants the
# *mean* mass of all such birds. A vet wants the mass of the *next* one through the door.
#
# Each question has its own interval. Work it out at every flipper length, and it makes a band round
# the fitted line. The explorer draws both bands, for a sample of $n$ made-up penguins.
#
# > **Predict.** As the sample grows, do both bands close in on the line?
#
# <!-- slide: Predict
# One band round the line is for the **mean** mass at each flipper length. The other is for the mass
# of the **next bird**.
#
# **As the sample grows, do both close in on the line?**
# Notes: Take a show of hands.
# -->
#
# <!-- slide: Made-up penguins: the two bands
# @output
# @pause
# Only the band for the mean. No sample removes the next bird's noise.
# Notes: Go to 640. Then go to 10, and ask why the bands flare at the ends.
# -->

# %%
explore.two_bands()

# %% [markdown]
# > **Try.** Take $n$ to its right end, and follow both widths. Then go to the left end. Is the mean
# > known better at 200 mm, in the middle, or at 230 mm?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Only the band for the mean closes in. The other settles near ± 800 g, about twice the noise's
# $\sigma$ of 400 g. The mean is known best in the middle, because an error in the slope counts for
# more at a distance.
#
# </details>
#
# The biologist's only doubt is where the line is. Write $x_0$ for the bird that we ask about, as a
# vector with a 1 for the intercept: here $(1, 200)$. Its prediction $\hat{y}_0$ is one more
# weighted sum of the masses, so our three steps work again. They give it the variance
# $\sigma^2 h_0$, where
#
# $$h_0 = x_0^\top (X^\top X)^{-1} x_0 .$$
#
# This $h_0$ is a single number, which says how unusual the bird's flipper is. It is $1/n$ at the
# mean flipper length, and grows as we move away, as exercise 3 will show. The standard error is the
# square root of the variance, so the confidence interval for the mean is
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0} .$$
#
# The vet has a second doubt. Even if we knew the line exactly, the next bird would bring noise of
# its own. The two doubts are independent, so their variances add, to $\sigma^2 h_0 + \sigma^2$.
# That gives the **prediction interval**:
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0 + 1} .$$
#
# More birds shrink $h_0$ towards zero, but nothing shrinks the 1.
#
# <!-- slide: Two questions about a new row, x₀
# With $h_0 = x_0^\top (X^\top X)^{-1} x_0$, the **mean** is in
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0}$$
# @pause
# One **new bird** adds its own noise. Its **prediction interval** is
#
# $$\hat{y}_0 \pm c\, \hat{\sigma} \sqrt{h_0 + 1}$$
# Notes: h₀ says how unusual the row is. More rows shrink it, and nothing shrinks the 1.
# -->

# %%
x0 = np.array([1, 200])
h0 = x0 @ np.linalg.inv(X.T @ X) @ x0
middle, c = x0 @ w, stats.t.ppf(0.975, 18)

for name, reach in [("mean", c * sigma * np.sqrt(h0)), ("next bird", c * sigma * np.sqrt(h0 + 1))]:
    print(f"{name}: {middle - reach:.0f} to {middle + reach:.0f} g")

# %% [markdown]
# The vet's interval is several times as wide as the biologist's.
#
# ## Reading statsmodels' table
#
# scikit-learn is built for predicting, and gives no standard errors. For those, the usual library
# is statsmodels. It has two habits to remember: the target comes *first*, and you add the column of
# ones yourself, with `add_constant`. We put the feature in a pandas table, a `DataFrame`, so that
# it has a name.
#
# <!-- slide: In statsmodels: mass on flipper, for our 20 penguins
# `result = sm.OLS(y, sm.add_constant(features)).fit()`
# @output
# Notes: The target comes first, and you add the ones yourself. Read the flipper row from left to
# right.
# -->

# %%
import statsmodels.api as sm

features = pd.DataFrame({"flipper": x})
result = sm.OLS(y, sm.add_constant(features)).fit()
result.summary().tables[1]  # the part about the coefficients

# %% [markdown]
# The row `const` is the intercept. In the row `flipper`, `coef` and `std err` are our slope and its
# standard error, and the last two columns are our interval. All agree with the function that we
# wrote. In code they are `result.params`, `result.bse` and `result.conf_int()`.
#
# For our 200 mm bird, `get_prediction` gives both intervals. `obs=True` asks for the vet's, which
# is about one new observation.
#
# <!-- slide: In statsmodels: the mass at a 200 mm flipper
# @code
# @output
# Notes: The new row needs its 1 too. For one new bird, always ask for obs=True.
# -->

# %%
prediction = result.get_prediction([[1, 200]])
print("mean:     ", prediction.conf_int().round())
print("next bird:", prediction.conf_int(obs=True).round())

# %% [markdown]
# These match ours too.
#
# ## Could the slope be luck?
#
# The table has two more columns, `t` and `P>|t|`. They answer a sceptic, who says: "Flippers have
# nothing to do with mass. The true slope is zero, and yours is just luck." That claim is called the
# **null hypothesis**.
#
# To reply, we count how many standard errors our slope lies from zero. This is the **t statistic**:
#
# $$t = \frac{\hat{w}_j}{\mathrm{SE}_j} .$$
#
# If the sceptic were right, our whole slope would be a miss, and $t$ would be that miss counted in
# standard errors. We know how such misses fall: they follow the t curve. Let us see where ours is.
#
# <!-- slide: Could the slope on flipper length be luck?
# @picture
# The **p-value**: if the true slope were 0, how often would $t$ be this far out?
# Notes: t is the slope over its standard error. The p-value is not the probability that the slope
# is zero.
# -->

# %%
t = w[1] / se[1]
plots.t_if_no_slope(t, 18, alt="Our t lies far to the right of the whole curve.")

# %% [markdown]
# Luck almost never reaches that far. The **p-value**, in the column `P>|t|`, says how often it
# does. It is the share of the area under the curve that lies at least as far from zero as our $t$,
# on either side. Here that area is too thin to see, and the table rounds it to zero. (This "p" has
# nothing to do with the number of features.)
#
# By custom, a coefficient is called **significant** if its p-value is below 0.05. That happens
# exactly when its 95% interval leaves out zero. Such intervals miss the truth one time in twenty,
# so a useless feature will still be significant in one sample out of twenty.
#
# Take care with the meaning. A p-value says how often we would get so large a $t$ *if* the slope
# were zero. It is not the probability that the slope is zero.
#
# ## The trap: "not significant" is not "no effect"
#
# Do penguins with longer *bills* weigh more? Suppose that we measured the bills of only our first
# ten birds.
#
# <!-- slide: Mass on bill length, for ten penguins
# @output
# **Does bill length have nothing to do with mass?**
# Notes: The shaded tails are the p-value. Let the room draw its conclusion before the next slide.
# -->

# %%
bill = birds["bill_length_mm"].to_numpy()
ten = caught[:10]
small = sm.OLS(mass[ten], sm.add_constant(bill[ten])).fit()

print(f"p-value {small.pvalues[1]:.2f}")
plots.t_if_no_slope(small.tvalues[1], 8, alt="Our t lies within the curve, with both tails shaded.")

# %% [markdown]
# This time luck could well have done it: the p-value is the share of the curve in the two shaded
# tails, and it is above 0.05. It is tempting to write "bill length has no effect on mass". Before
# we do, let us look at the interval, beside the one from all 342 birds.
#
# <!-- slide: "Not significant" is not "no effect"
# @picture
# Ten birds cannot tell. **Report the interval.**
# Notes: The short sample's interval holds zero, but it holds the colony's slope too.
# -->

# %%
colony = sm.OLS(mass, sm.add_constant(bill)).fit()
plots.bill_slope_intervals({"ten birds": small.conf_int()[1], "all 342": colony.conf_int()[1]})

# %% [markdown]
# Longer bills do go with heavier birds, beyond any doubt. Our interval holds zero, but it also
# holds the colony's slope, and slopes twice as steep. About half of all teams with ten birds would
# fail to find this slope significant. What our ten taught us is "we cannot tell".
#
# So report the interval, and not just the verdict. To show that an effect is too small to matter,
# you need an interval that holds *only* values too small to matter.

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
# ### 1. Recall: standard errors
#
# Without looking back, return the standard error of every coefficient. `X` already has its column
# of ones.


# %%
def my_standard_errors(X, y):
    return ...


rl.exercise("standard-errors").check(my_standard_errors)

# %% [markdown]
# ### 2. Build: do two colonies share a slope?
#
# Two teams work on different islands, so their samples are independent. Each fits its own line,
# with its own $\hat{\sigma}$. Their slopes differ, but is that more than luck?
#
# Return `(gap, se)`: the first slope minus the second, and the standard error of that gap. `x1` and
# `x2` are plain arrays of flipper lengths, with no column of ones. You will need both rules of step
# 3.


# %%
def slope_gap(x1, y1, x2, y2):
    return ...


rl.exercise("slope-gap").check(slope_gap)

# %% [markdown]
# ### 3. Derive: the shape of the band
#
# Why is the band for the mean narrowest in the middle? A line with an intercept is fitted to one
# feature. You are told only $n$, the mean $\bar{x}$, the sum $S_{xx}$, and $\sigma$.
#
# On paper, turn $\sigma^2 h_0$ into a formula with no matrices left in it. Then type in your
# result. Here `x0` is a plain number: the value of the feature at which we predict.


# %%
def variance_of_fit(x0, n, x_mean, sxx, sigma):
    return ...


rl.exercise("variance-of-fit").check(variance_of_fit)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Measure $x$ from its mean, as in step 1. The line and its predictions do not change, and the
# columns of $X$ are now the ones and $u$.
#
# The entries of $X^\top X$ are $n$ and $S_{xx}$ on the diagonal, and $\sum_i u_i = 0$ off it. So
# its inverse has $1/n$ and $1/S_{xx}$ on the diagonal.
#
# The row to predict is now $(1, u_0)$, where $u_0$ is `x0` minus the mean. Multiply the inverse by
# that row on both sides:
#
# $$\sigma^2 h_0 = \frac{\sigma^2}{n} + \frac{\sigma^2 u_0^2}{S_{xx}} .$$
#
# The first term is the doubt about the line's height, and the second about its slope. The second
# vanishes at the mean, which is why the band is narrowest there.
#
# </details>
#
# ### 4. Judge: too small to matter?
#
# A made-up field trial gives four treatments at random to 400 plots. Each coefficient below is a
# treatment's estimated effect on the yield, in kilograms. The model's assumptions hold.

# %%
coef, se = np.array([0.1, 1.5, 0.9, -0.8]), np.array([1.9, 0.6, 0.2, 0.8])
p_values = 2 * stats.t.cdf(-abs(coef / se), 395)  # cdf is the share to the left: one tail
shown = [f"{p:.3f}" for p in p_values]
rl.table({"treatment": list("ABCD"), "coefficient": coef, "SE": se, "p": shown})

# %% [markdown]
# A farmer says that a change of less than 2 kg, either way, is too small to matter. For which
# treatment does the trial show, at the 95% level, that its effect is too small to matter? Answer
# with one letter, in quotes.

# %%
answer = ...
rl.exercise("too-small-to-matter").check(answer)

# %% [markdown]
# ## Summary
#
# - Another sample would give another fit. A standard error says by how much, and a model of the
#   noise lets us find it from one sample.
# - Little noise, many rows and widely spread features make a coefficient steady.
# - A confidence interval reaches about two standard errors to each side. Its level is the share of
#   samples in which it holds the truth.
# - A p-value says how often luck alone would give so large a $t$. "Not significant" is not "no
#   effect", so report the interval.
# - More rows close the interval for a mean, but not the prediction interval for a new row.
# - `sm.OLS(y, sm.add_constant(X)).fit()` gives all of these.
#
# {{next}}
#
# <!-- slide: To take away
# - A **standard error** says how much other samples would differ.
# - A **confidence interval** holds the truth in a stated share of samples.
# - For one new row, use the **prediction interval**.
# - "Not significant" is not "no effect".
# Notes: All of it rests on four assumptions. Next we check them.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Do the bands hold real penguins?
#
# Made-up penguins obey our assumptions, but do real ones? Let us draw our team's bands over the 322
# birds that we did not catch.

# %%
new_x, new_y = np.delete(flipper, caught), np.delete(mass, caught)  # all but ours
prediction = result.get_prediction(sm.add_constant(new_x))
bands = {"mean": prediction.conf_int(), "next bird": prediction.conf_int(obs=True)}

for name, band in bands.items():
    inside = (band[:, 0] <= new_y) & (new_y <= band[:, 1])  # above low, and below high
    print(f"the band for the {name} holds {inside.mean():.0%} of them")
plots.bands_over_new_birds(new_x, new_y, bands["mean"], bands["next bird"])

# %% [markdown]
# The prediction interval holds 98% of them. (The promised 95% is an average over teams, so some get
# more and some less.) The band for the mean misses more than half, as it was never meant to hold
# them.
#
# ### The variance, in matrices
#
# Here are our three steps again, for any number of features. First, least squares is a fixed matrix
# times $y$:
#
# $$\hat{w} = Ay , \qquad A = (X^\top X)^{-1} X^\top .$$
#
# Row $j$ of $A$ holds the multipliers that make coefficient $j$. Second, put in
# $y = Xw + \varepsilon$. Since $AX$ is the identity matrix, which changes nothing,
#
# $$\hat{w} = w + A\varepsilon .$$
#
# Third, add up the variances. Coefficient $j$ gets $\sigma^2$ times the sum of the squares of row
# $j$. Those sums of squares are the diagonal of $AA^\top$, so let us write that out:
#
# $$AA^\top = (X^\top X)^{-1}\; X^\top X\; (X^\top X)^{-1} .$$
#
# The first two factors undo each other, and the last is left. So the variances are the diagonal of
# $\sigma^2 (X^\top X)^{-1}$, which is called the **covariance matrix** of $\hat{w}$. Its other
# entries say how two coefficients err together.
#
# A prediction is $x_0^\top A y$, so its multipliers are $x_0^\top A$. The sum of their squares is
# $x_0^\top AA^\top x_0$, and that is our $h_0$.
#
# ### Why we divide by n − p − 1
#
# In lesson 01 the targets were one point, hanging like a lamp above a floor of all possible fits.
# The true means, $Xw$, are a spot on that floor. The noise is the arrow from that spot to the lamp.

# %%
plots.projection()

# %% [markdown]
# The arrow has two parts. The part along the floor looks just like a change of coefficients, so it
# becomes the error of the fit. Only the upright part is left as the residuals.
#
# With $n$ rows the room has $n$ perpendicular directions, and the noise favours none of them. On
# average, each holds $\sigma^2$ of its squared length. The floor takes $p + 1$ directions, one for
# each column of $X$. So RSS averages $(n - p - 1)\, \sigma^2$. Let us try it with five rows, and
# noise of variance 1.

# %%
rng = np.random.default_rng(0)
five = np.arange(5.0)
rss = []
for _ in range(1000):
    noisy = 2 * five + rng.normal(size=5)  # a true line, plus normal noise
    rss.append(np.sum((noisy - rl.ols(five, noisy).predict(five)) ** 2))
print(f"average RSS: {np.mean(rss):.1f}")

# %% [markdown]
# It is close to three, and not to five.
#
# ### Could another method be steadier?
#
# Step 2 showed that the slope of least squares is right on average. Such an estimate is called
# **unbiased**, and there are others. Split the birds into a short-flippered half and a
# long-flippered half, and join the two halves' average points.
#
# That line's slope is a weighted sum of the masses too. By step 3, its standard error is $\sigma$
# times the root of the sum of its squared multipliers.

# %%
ordered = np.sort(x)
u = ordered - ordered.mean()
by_least_squares = u / np.sum(u**2)

distance = ordered[10:].mean() - ordered[:10].mean()  # between the two halves
by_halves = np.array([-1] * 10 + [1] * 10) / (10 * distance)

for name, multipliers in [("least squares", by_least_squares), ("two halves", by_halves)]:
    print(f"{name}: SE {sigma * np.sqrt(np.sum(multipliers**2)):.1f}")

# %% [markdown]
# Least squares wins, and it always does. The **Gauss–Markov theorem** says that no unbiased
# weighted sum of the targets has a smaller variance. It needs our first three assumptions, but not
# normal noise.
#
# To see why, write any rival's multipliers as ours plus some extras, $u_i / S_{xx} + e_i$. Square
# them, and add up:
#
# $$\frac{1}{S_{xx}} + \frac{2}{S_{xx}} \sum_i e_i u_i + \sum_i e_i^2 .$$
#
# Our multipliers already give back the true slope. So for the rival to be unbiased, its extras must
# give nothing on any true line, and that needs $\sum_i e_i u_i = 0$. The middle term vanishes, and
# we have
#
# $$\frac{1}{S_{xx}} + \sum_i e_i^2 .$$
#
# The extras can only add to the variance. To beat least squares with a weighted sum you must accept
# some bias, as ridge does in lesson 03.
#
# ### What if the noise is not normal?
#
# Our intervals need the heap of slopes over many samples, the slope's **sampling distribution**, to
# be normal. A slope adds up the noise of many rows. So long as no few rows dominate it, such a sum
# is nearly normal even when its parts are not. But a prediction interval must hold the noise of
# *one* new row, whatever its shape.
#
# Let us see what that does to 80% intervals, with 200 rows and noise that is spread evenly between
# −1 and 1. The share of intervals that really hold their value is called their **coverage**.

# %%
rng = np.random.default_rng(0)
rows = sm.add_constant(np.linspace(0, 1, 200))
slope_held, row_held = [], []
for _ in range(400):
    old, new = rng.uniform(-1, 1, 200), rng.uniform(-1, 1, 200)  # the true slope is 0
    fit = sm.OLS(old, rows).fit()
    low, high = fit.conf_int(alpha=0.2)[1]  # alpha is the share of misses allowed
    slope_held.append(low < 0 < high)
    band = fit.get_prediction(rows).conf_int(obs=True, alpha=0.2)
    row_held.append(np.mean((band[:, 0] < new) & (new < band[:, 1])))
print(f"coverage of the slope {np.mean(slope_held):.0%}, and of new rows {np.mean(row_held):.0%}")

# %% [markdown]
# The slope's interval is close to its promise, and the prediction interval falls short. More rows
# would not help it: a prediction interval leans on normal noise however large the sample is.
#
# ### A good fit with no significant feature
#
# `cement` records the heat given off by 13 batches of cement as they set, and the percentages of
# four ingredients. This time we use our own library's `rl.infer`. It adds the intercept itself, and
# its table has some extras.

# %%
cement = rl.datasets.load("cement")
heat = rl.infer(cement.frame, cement.y)
heat

# %% [markdown]
# Not one ingredient has a p-value below 0.05, and yet $R^2$ is 0.98. (The Durbin–Watson line checks
# independence, and lesson 12 explains it.)
#
# The **F statistic**, under the table, tests all the features at once. Its null hypothesis is that
# none of them matters. It compares what the fit explains, per feature, with what is left, per
# degree of freedom:
#
# $$F = \frac{R^2 / p}{(1 - R^2) / (n - p - 1)} .$$
#
# If no feature matters, both parts measure only noise, and $F$ averages a little over 1. Here it
# is 111. So the ingredients surely matter, but we cannot say which. How can that be?
#
# A coefficient says what happens when its feature changes *and the others stay fixed*. So the only
# spread that steadies it is the part of its feature that the others cannot predict. Let us measure
# that part, by fitting each ingredient to the other three.

# %%
for j, name in enumerate(cement.features):
    column, rest = cement.X[:, j], np.delete(cement.X, j, axis=1)
    r2 = rl.ols(rest, column).score(rest, column)
    print(f"{name}: R² from the others {r2:.4f}, 1 / (1 − R²) = {1 / (1 - r2):.0f}")

# %% [markdown]
# Almost nothing is left. The four percentages add up to nearly the same total in every batch, so
# any three give away the fourth. Such features are called collinear.
#
# Write $R_j^2$ for the score of feature $j$ in that list. Only the share $1 - R_j^2$ of its
# $S_{xx}$ is of any use, and so our formula becomes
#
# $$\text{variance of } \hat{w}_j = \frac{\sigma^2}{S_{xx}} \cdot \frac{1}{1 - R_j^2} .$$
#
# The second factor is the **variance inflation factor**, the column VIF in the table. The largest
# here makes a standard error about 17 times what it would be for unrelated features. Each $t$ asks
# whether one ingredient adds anything *to the other three*. Any one can be spared, but not all of
# them.
#
# Does this spoil predictions? Take the average batch, and then the same with the percentages of
# `x2` and `x4` each lowered by five.

# %%
average = cement.X.mean(axis=0)
for recipe in [average, average - [0, 5, 0, 5]]:
    low, high = heat.interval(recipe, "mean")
    print(f"ingredients total {recipe.sum():.0f}: mean heat {low[0]:.1f} to {high[0]:.1f}")

# %% [markdown]
# For the usual total, the mean heat is known well. For a total unlike any in the data, the interval
# is ten times as wide. Even that width trusts the model to stay linear out there, and no batch can
# tell us whether it does.
#
# The ways out are to collect rows that break the pattern, to drop a feature that you know to be
# redundant, or to accept some bias, as ridge does.
