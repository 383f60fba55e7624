# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - read the four diagnostic plots, and say which assumption has failed;
# - find a row that steers a fit, by its leverage and Cook's distance;
# - mend a bend and a fan by changing scale, and check that the mend worked;
# - read a coefficient on a log scale.

# %% [markdown]
# ## Ninety-five per cent of whom?
#
# Lesson 11 made a promise: a 95% prediction interval misses only one row in twenty, whatever that
# row's features are. Let us test it on the abalone of lesson 01, the sea snails whose age is
# counted in rings. We use two features, the weight of the shell and the animal's height.
#
# <!-- slide: Predicting an abalone's rings from its shell weight and height
# @output
# Notes: Rings measure age. We fit a plain linear model to these 4,177 animals. Ask what looks
# awkward for it.
# -->

# %%
import numpy as np
import statsmodels.api as sm
from scipy import stats

import regresslib as rl
from regresslib import explore, plots

abalone = rl.datasets.load("abalone")
table = abalone.frame[["shell", "height"]].assign(rings=abalone.y)  # assign adds a column
plots.rings_and_shell_weight(table)

# %% [markdown]
# Heavier shells have more rings. We fit the model as in lesson 11, and call it `plain`. Its
# prediction for one of our own rows is that row's **fitted value**.
#
# The promise is about new rows. But three coefficients cannot follow the quirks of thousands of
# animals, so our own rows will do for the test. We sort them by fitted value into five equal
# groups. In each group, we find the share whose rings fall outside their prediction interval.

# %%
X = sm.add_constant(table[["shell", "height"]])
plain = sm.OLS(table["rings"], X).fit()


def misses(result, target):
    band = result.get_prediction().conf_int(obs=True)  # an interval for each of our rows
    missed = np.array((target < band[:, 0]) | (target > band[:, 1]))  # too low, or too high
    order = np.argsort(np.array(result.fittedvalues))  # row numbers, lowest fitted value first
    return [missed[rows].mean() for rows in np.array_split(order, 5)]


# %% [markdown]
# <!-- slide: Abalone: how often do the 95% prediction intervals miss?
# @output
# About right on average. Wrong at both ends.
# Notes: The animals are sorted by fitted value. Ask whether the average is any comfort to someone
# who studies old animals.
# -->

# %%
before = misses(plain, table["rings"])
plots.misses_by_fifth({"plain fit": before})

# %% [markdown]
# Every bar should end at the dashed line. But the intervals hardly ever miss an animal that looks
# young, and miss those that look oldest nearly twice as often as promised.
#
# The arithmetic is right, so an assumption must be wrong. We assumed that the mean is linear, and
# that the noise has equal variance, is normal, and is independent from row to row. Lesson 11's
# formulas take all that for granted, so they cannot warn us.
#
# The residuals can. If the model is right, they look like noise and nothing else. Four standard
# pictures, the **diagnostic plots**, each search them for one kind of pattern. We shall meet them
# one at a time.
#
# ## Is the mean right? Is the spread equal?
#
# The first is lesson 01's residual plot: each residual against its fitted value. We hope for a
# level band round zero. A green curve follows the local average, to guide the eye.
#
# The second looks only at the residuals' size. Is a miss of five rings large? That depends on the
# noise, so we divide each residual by the standard deviation that the model expects of it. With
# many rows, that is very nearly $\hat{\sigma}$. The result is a **studentized residual**, and about
# 95% of those should lie between −2 and 2.
#
# We then drop the signs, and take square roots so that a few large ones do not hog the picture.
# This is the **scale–location plot**, and we hope that its green curve is level too.
#
# <!-- slide: Abalone's residuals: a bend and a fan
# @output
# Left: is the **mean** right? Right: is the **spread** equal?
# Notes: Both green curves should be level. A studentized residual is a residual over its own
# standard error. The stripes are harmless.
# -->

# %%
r = plain.resid  # the residuals
size = np.sqrt(np.abs(r / r.std()))  # with so many rows, r.std() will do as every row's yardstick
alt = "The residuals' trend is an arch, and the trend of their size climbs."
plots.bend_and_fan(plain.fittedvalues, r, size, alt=alt)

# %% [markdown]
# The stripes are harmless: rings are whole numbers. But on the left, where we have zoomed in on the
# middle of the cloud, the green curve is an arch. The model guesses too high at both ends, and too
# low in the middle. We call that a *bend*.
#
# On the right, the curve climbs: animals that look older have larger residuals. We call that a
# *fan*. Its formal name is **heteroscedasticity**, which just means unequal variance. One width of
# interval cannot suit both ends of a fan.
#
# ## Is the noise normal?
#
# Line up a class of children, from shortest to tallest. If their heights are normal, we know
# roughly what to expect: many near the middle, close together, and a few stragglers at each end. We
# can check each child against the height expected for that place in the line.
#
# A **quantile** is the value that has a given share of the others below it. The 0.5 quantile is the
# median, and the 0.9 quantile has nine tenths below it. `stats.norm.ppf` turns a share into its
# quantile, for a normal bell with mean 0 and standard deviation 1.
#
# Where should ten normal values fall? In the left panel below, we cut the bell into ten slices of
# equal area, and expect one value in each. Its dot stands at the quantile that halves the slice.
#
# We do the same with a slice for every animal. Then we sort the studentized residuals, and plot
# each against the quantile for its place in the line. That is the **Q–Q plot**, for "quantile
# against quantile", in the right panel. Normal noise gives a straight line: the dashed one, on
# which the two are equal.
#
# <!-- slide: The Q–Q plot: are abalone's residuals normal?
# @output
# Sort the residuals. Plot each against the normal **quantile** for its place.
# Notes: A quantile has a given share of the values below it. The left panel shows the idea for ten
# rows. On the right, the largest residuals are too large.
# -->

# %%
n = len(r)
shares = (np.arange(n) + 0.5) / n  # the middle of each of n equal shares
expected = stats.norm.ppf(shares)
observed = np.sort(r / r.std())
plots.quantiles_explained(expected, observed)

# %% [markdown]
# Our points curve away from that dashed line. Where normal noise would give a residual of 3, ours
# are above 4. Yet where it would give −3, ours stop well short, but for one stray that we shall
# soon meet. So an animal can be far older than the model says, but is seldom far younger. Lopsided
# noise like this, with one long tail, is called *skewed*.
#
# ## Does one row steer the fit?
#
# The last plot looks for single rows that have too much say. It uses two measures, which we shall
# watch first and work out afterwards. **Leverage** says how unusual a row's features are, and
# **Cook's distance** says how far the row moves the fit.
#
# On the left of the explorer, we add one red point to twenty others. On the right is our fourth
# plot, the *influence plot*: each point's studentized residual against its leverage. A point beyond
# its two dashed curves has a large Cook's distance.
#
# > **Predict.** We put the point 8 below the others' line, either in the middle or far out to the
# > right. Where does it change the slope more? Where is its residual larger?
#
# <!-- slide: Predict
# Twenty points lie along a line. We add one more, 8 below it: in the middle, or far to the right.
#
# **Where does it change the slope more? Where is its residual larger?**
# Notes: Take two separate votes.
# -->
#
# <!-- slide: Move one point among twenty
# @output
# @pause
# A far point pulls the line to itself, and so hides its own residual.
# Notes: Set the offset to −8, and go from x = 5 to 29. Then set the offset back to 0.
# -->

# %%
explore.move_a_point()

# %% [markdown]
# > **Try.** The offset is the point's height above the others' line. Set it to −8, and move $x$
# > from end to end. Then stay at the right, and move the offset. Does the leverage change?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# In the middle, the residual is −7.6, and the slope does not move. At the far right the slope falls
# from 0.46 to 0.21, yet the residual is only −1.9. The point has pulled the line to itself. Its
# leverage depends on $x$ alone, and at offset 0 it does no harm.
#
# </details>
#
# It is a see-saw: a child at the very end can tip it, and a child at the pivot cannot. To tilt the
# line, a row needs both a long lever and a push. In the middle, all that it can do is lower or
# raise the whole line.
#
# ### The lever
#
# We have met the lever already. Lesson 11's $h_0$ measured how unusual a new row is. Write $x_i$
# for the features of our own row $i$, with a 1 in front for the intercept. The same formula gives
# that row's leverage:
#
# $$h_i = x_i^\top (X^\top X)^{-1} x_i .$$
#
# It lies between 0 and 1. Think of it as the row's share of the vote on its own fitted value. Write
# $\hat{y}_{(i)}$ for what the *other* rows would predict, if row $i$ were left out. Then the fitted
# value is a blend:
#
# $$\hat{y}_i = h_i\, y_i + (1 - h_i)\, \hat{y}_{(i)} .$$
#
# A row with leverage near 1 gets whatever fitted value it asks for. We take the blend on trust
# here, and prove it under "Going further".
#
# ### The push
#
# So a residual can hide a bad row. The honest measure of surprise is the miss of the *other* rows'
# prediction, $d_i = y_i - \hat{y}_{(i)}$, called the **leave-one-out residual**. To find it,
# subtract both sides of the blend from $y_i$:
#
# $$y_i - \hat{y}_i = (1 - h_i)\, (y_i - \hat{y}_{(i)}) .$$
#
# The left side is the ordinary residual, and the last bracket is $d_i$. So we need no refitting:
#
# $$d_i = \frac{r_i}{1 - h_i} .$$
#
# Try it on the red point. At the far right its leverage was about three quarters, so only a quarter
# of its miss of 8 showed in its residual.
#
# ### Lever times push
#
# Leave row $i$ out, and every fitted value shifts a little. To measure the whole move, we square
# those shifts and add them up. The total, also proved under "Going further", is $h_i d_i^2$: the
# lever, times the squared push.
#
# Cook's distance divides that by the noise's variance, to remove the units, and by the number of
# coefficients:
#
# $$D_i = \frac{h_i\, d_i^2}{(p + 1)\, \hat{\sigma}^2} .$$
#
# By custom, a row with $D_i$ above 0.5 deserves a look. The dashed curves of the influence plot
# mark that limit.
#
# <!-- slide: Lever times push
# The **leverage** of row $i$ is $h_i = x_i^\top (X^\top X)^{-1} x_i$.
# @pause
# The other rows would miss it by $d_i = r_i / (1 - h_i)$.
# @pause
# **Cook's distance** says how far it moves the fit:
#
# $$D_i = \frac{h_i\, d_i^2}{(p + 1)\, \hat{\sigma}^2}$$
# Notes: Leverage is the row's share of the vote on its own fitted value. So the residual r shows
# only the rest of the true miss, d.
# -->
#
# <!-- slide: Leverage and Cook's distance from scratch
# @code
# Notes: X includes its column of ones. No row is ever really left out.
# -->


# %%
def influence(X, y):
    inverse = np.linalg.inv(X.T @ X)
    h = np.array([row @ inverse @ row for row in X])  # leverage
    r = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
    d = r / (1 - h)  # leave-one-out residuals
    variance = np.sum(r**2) / (len(y) - X.shape[1])
    return h, h * d**2 / (X.shape[1] * variance)


# %% [markdown]
# In statsmodels, both come from `get_influence`. Let us ask for the abalone with the largest Cook's
# distance.

# %%
h, cooks = influence(X.to_numpy(), abalone.y)
worst = cooks.argmax()  # the number of the row with the largest

theirs = plain.get_influence()
their_h, their_cooks = theirs.hat_matrix_diag, theirs.cooks_distance[0]
print(f"from scratch: row {worst}, leverage {h[worst]:.2f}, Cook's distance {cooks[worst]:.1f}")
print(f"statsmodels:  leverage {their_h[worst]:.2f}, Cook's distance {their_cooks[worst]:.1f}")

# %% [markdown]
# They agree. Among 4,177 animals, row 2051 holds nearly half of the vote on its own fitted value.
# Here it is in the influence plot.
#
# <!-- slide: Abalone's influence plot
# @output
# Notes: All the other animals are in the thin stack on the left. One has both lever and push.
# -->

# %%
plots.abalone_influence(table)

# %% [markdown]
# The other animals are stacked at the left, with almost no leverage. Row 2051 has both a long lever
# and a push, and stands far beyond the dashed curves. We shall visit it shortly.
#
# ## The four plots together
#
# Reading the plots takes practice, so let us try all four on made-up data, where we can break one
# thing at a time. The row with the largest Cook's distance is red.
#
# The line of text above the plots measures each of them. A green curve's *span* is its highest
# point minus its lowest, and the residual plot's is given first. The Q–Q *gap* is the points'
# average distance from their line.
#
# > **Predict.** We let the noise fan out, from small on the left to large on the right, with its
# > average variance unchanged. Which plots will show it? Will $R^2$ warn us?
#
# <!-- slide: Predict
# The noise round a line fans out from left to right. Its average variance stays the same.
#
# **Which of the four plots show it? Does $R^2$?**
# Notes: Most expect R² to fall.
# -->
#
# <!-- slide: Made-up data: break one assumption
# @output
# @pause
# $R^2$ barely moves, but scale–location climbs.
# Notes: Show each fault at strength 0 first: that is what healthy data look like. The fan bends the
# Q–Q plot too.
# -->

# %%
explore.broken_assumption()

# %% [markdown]
# > **Try.** At strength 0 the data are healthy. Raise the fan to 10, and watch $R^2$ and each plot.
# > Then try the other faults. Which plot shows each one best?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The fan tilts scale–location, while $R^2$ barely moves. The bend makes a U in the residual plot.
# Skew curves the Q–Q plot, and the wild row crosses the dashed curve.
#
# Faults also leak into each other's plots. The fan twists the Q–Q plot, though each row's noise is
# normal. The bend puts a U in scale–location, though the variance is equal.
#
# </details>
#
# Because faults leak, the order of repair matters. Clear up any mistakes in the data. Then *mend
# the mean, then the spread, and judge normality last*. Plot again after each change.
#
# ## Mending the model
#
# Our abalone have all four faults: a wild row, a bend, a fan and skew. We take them in that order.
#
# ### Look into the wild row
#
# What is so unusual about row 2051? We look at its measurements, and fit again without it.
#
# <!-- slide: Abalone 2051
# @output
# Look into such a row. **Do not just delete it.**
# Notes: It is more than twice as tall as it is long. It is probably a slip in typing, but the table
# cannot prove that.
# -->

# %%
kept = table.drop(index=2051)
without = sm.OLS(kept["rings"], sm.add_constant(kept[["shell", "height"]])).fit()

print(f"its height {table['height'][2051]}, its length {abalone.frame['length'][2051]}")
print(f"the median height: {table['height'].median()}")
print(f"height's coefficient with it:    {plain.params['height']:.1f}")
print(f"height's coefficient without it: {without.params['height']:.1f}")

# %% [markdown]
# An abalone is a flat creature, yet this one is more than twice as tall as it is long. It looks
# like a slip in typing, and this single number nearly halves the coefficient of height. We leave
# the row out, and say so in our report.
#
# We drop it because it is *impossible*, and not because it fits badly. An unusual row may be true,
# and your best evidence that the model is wrong. If in doubt, report the fit both with and without
# it.
#
# Cook's distance finds only the mistakes that steer the fit. Two other animals have a height of
# zero, which is just as impossible. They barely move the fitted values, so we leave them in, and
# note them in the report too.
#
# ### Mend the mean
#
# In our very first picture, the rings rose steeply and then flattened. A straight line cannot do
# that, but a square root does. So let us give the model $\sqrt{\text{shell}}$ in place of shell
# weight.
#
# Replacing a column by a function of it is called a **transformation**. Least squares neither knows
# nor cares how a column was made: it still finds one coefficient to multiply it by. So we fit as
# before, and draw our first two plots again.
#
# <!-- slide: Mend the mean: the square root of shell weight
# @output
# The bend has nearly gone. The fan is still there.
# Notes: These are abalone's first two plots again, without row 2051. It is still least squares.
# -->

# %%
X_root = sm.add_constant(kept[["shell", "height"]])
X_root["shell"] = np.sqrt(X_root["shell"])
rooted = sm.OLS(kept["rings"], X_root).fit()

size = np.sqrt(np.abs(rooted.resid / rooted.resid.std()))
alt = "The residuals' trend is nearly level, but the trend of their size still climbs."
plots.bend_and_fan(rooted.fittedvalues, rooted.resid, size, alt=alt)

# %% [markdown]
# The arch has nearly gone. But the curve on the right still climbs, and changing a feature will not
# cure that. The trouble is in the target.
#
# ### Mend the spread
#
# We might misjudge a toddler's age by a year, and a grandparent's by fifteen. Errors in age tend to
# be a *percentage* of the age. In other words, the noise multiplies:
#
# $$y = \text{typical value} \times \text{luck} .$$
#
# Logarithms turn multiplying into adding. (We use natural logs, `np.log`, which `np.exp` undoes.)
#
# $$\log y = \log(\text{typical value}) + \log(\text{luck}) .$$
#
# Now the noise is added on, and is the same size for young and old. That is just what lesson 11
# asked for. It needs a target that is always positive, as rings are.
#
# A new scale for the target changes the shape of the mean, so we must think again about shell
# weight. Its square root is its power one half. Suppose that the typical value is some number $a$
# times *any* power $w$ of shell weight. Logs turn that into a straight line:
#
# $$\log(a \times \text{shell}^{w}) = \log a + w \log(\text{shell}) .$$
#
# So in place of the square root we use the log of shell weight, and the fit chooses the power for
# itself. Then we plot again: `plots.diagnostics` draws all four for any least-squares result of
# statsmodels.
#
# <!-- slide: Mend the spread: take logs
# If errors are a percentage of the target,
#
# $$y = \text{typical value} \times \text{luck}$$
# @pause
# $$\log y = \log(\text{typical value}) + \log(\text{luck})$$
#
# Now the noise is the same at every size.
# Notes: We misjudge a toddler's age by a year, and a grandparent's by fifteen. The target must be
# positive.
# -->
#
# <!-- slide: Plot again: abalone's fit, after taking logs
# @output
# Notes: Both green curves are nearly level, and no row crosses the dashed curves. Some skew
# remains.
# -->

# %%
X_log = sm.add_constant(kept[["shell", "height"]])
X_log["shell"] = np.log(X_log["shell"])
log_rings = np.log(kept["rings"])

logged = sm.OLS(log_rings, X_log).fit()
plots.diagnostics(logged)

# %% [markdown]
# Both green curves are now nearly level, and no row crosses the dashed curves. The Q–Q plot is
# straighter too, though some skew remains. Real data never give perfect plots. What matters is
# whether the model now keeps its promise.
#
# <!-- slide: Abalone: how often do the 95% prediction intervals miss now?
# @output
# Notes: The same count as at the start. It is not perfect, but young and old are now treated much
# alike.
# -->

# %%
after = misses(logged, log_rings)
plots.misses_by_fifth({"plain fit": before, "after mending": after})

# %% [markdown]
# Every group is now within two points of the promise. The remaining skew shows in the *side* of the
# misses: about nine in ten are animals older than their interval allows.
#
# The intervals are for log rings, so take `np.exp` of both ends to get rings. They then come out
# narrow for young animals and wide for old ones, as they should.
#
# ### Reading a coefficient on a log scale
#
# The logs change what a coefficient means. Raising a feature by a step $s$ adds $ws$ to $\log y$.
# Undo the log, and that *multiplies* the prediction by $e^{ws}$.
#
# If the feature is logged too, then multiplying it by a factor $f$ is a step of $\log f$. That
# multiplies the prediction by $e^{w \log f}$, which is $f^{w}$. Our model has one feature of each
# kind.
#
# <!-- slide: Reading coefficients, when the target is log rings
# A step $s$ in a feature multiplies the prediction by $e^{ws}$.
#
# A factor $f$ in a logged feature multiplies it by $f^{w}$.
# @output
# Notes: On a log scale, effects are percentages. Height is a plain feature, and shell weight a
# logged one.
# -->

# %%
w = logged.params
print(f"0.02 taller:       rings × {np.exp(w['height'] * 0.02):.3f}")
print(f"shell 10% heavier: rings × {1.1 ** w['shell']:.3f}")

# %% [markdown]
# Take two animals of the same height, one with a shell heavier by a tenth. We predict that it has
# 2.6% more rings.
#
# ## The trap: good plots do not prove independence
#
# With four decent plots, it is tempting to trust every standard error. But we had one more
# assumption, and none of the plots has checked it. Shuffle the rows, and all four stay exactly as
# they were.
#
# If the rows have an order, look at the residuals in that order. We cut the file into runs of about
# 50 animals, and average each run's residuals. For comparison, we do the same after shuffling.
#
# We also print the **Durbin–Watson** statistic, which compares each residual with the next. It is
# near 2 when neighbours are unrelated, and falls towards 0 as they go together.
#
# <!-- slide: The trap: abalone's residuals, in file order
# @output
# The four plots miss this. **How were the rows collected?**
# Notes: Each bar averages about 50 neighbouring rows of the mended model. A Durbin–Watson near 2 is
# healthy.
# -->

# %%
from statsmodels.stats.stattools import durbin_watson

in_order = logged.resid.to_numpy()
shuffled = np.random.default_rng(0).permutation(in_order)

averages = {}
for name, residuals in [("in the file's order", in_order), ("shuffled", shuffled)]:
    averages[name] = [run.mean() for run in np.array_split(residuals, 84)]
    print(f"{name}: Durbin–Watson {durbin_watson(residuals):.1f}")
plots.residuals_in_runs(averages)

# %% [markdown]
# Whole stretches of the file are older than the model expects, and others are younger.
# Durbin–Watson agrees: it is far below 2, until we shuffle.
#
# Perhaps neighbouring rows were caught in the same place; the file does not say. But animals that
# share their luck are like witnesses who have talked to each other. We have less evidence than the
# count of rows suggests, and so our standard errors are too small. There is a remedy under "Going
# further".
#
# So always ask how the rows were collected. Pupils in one school, visits by one patient and days in
# one year are seldom independent.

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
# ### 1. Recall: a coefficient on the log scale
#
# In a fit to $\log y$, a feature has the coefficient `w`. Without looking back: by exactly what
# percentage does the predicted $y$ change when that feature grows by `step`?


# %%
def percent_change(w, step):
    return ...


rl.exercise("percent-change").check(percent_change)

# %% [markdown]
# ### 2. Build: an interval in the target's own units
#
# `x` and `y` are arrays of positive numbers. Fit a line to $\log y$ against $\log x$, with an
# intercept. Then return `(low, high)`, the prediction interval for the $y$ of one new row whose
# feature is `x0`, in the units of $y$ itself.
#
# Recall from lesson 11 that a prediction interval reaches $c\, \hat{\sigma} \sqrt{h_0 + 1}$ to each
# side. You are given `c`.


# %%
def log_interval(x, y, x0, c):
    return ...


rl.exercise("log-interval").check(log_interval)

# %% [markdown]
# ### 3. Derive: how much of a slip shows?
#
# A row has leverage `h` and residual `r`. Then somebody mistypes its target, adding `slip` to it,
# and fits again. Starting from the blend, work out the row's new residual and its new leave-one-out
# residual. Return them in that order.


# %%
def after_a_slip(r, h, slip):
    return ...


rl.exercise("typing-slip").check(after_a_slip)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The other rows have not changed, so neither has their prediction $\hat{y}_{(i)}$. The
# leave-one-out residual therefore takes the whole slip:
#
# $$\text{new } d_i = \frac{r_i}{1 - h_i} + \text{slip} .$$
#
# The leverage depends only on the features, so it has not changed either. The residual is still
# $1 - h_i$ times $d_i$:
#
# $$\text{new } r_i = r_i + (1 - h_i) \times \text{slip} .$$
#
# At a leverage of nine tenths, only a tenth of the slip shows in the residual.
#
# </details>
#
# ### 4. Judge: a colleague's fit
#
# A colleague predicts the whole weight of 150 abalone from their length, and wants prediction
# intervals that suit small and large animals alike.

# %%
catch = abalone.sample(150).frame
plots.diagnostics(sm.OLS(catch["whole"], sm.add_constant(catch["length"])).fit())

# %% [markdown]
# The plots show more than one fault. Which single change do you advise?
#
# - `"drop"` the marked row;
# - keep the fit, but switch to `"robust"` standard errors, a kind that allows for unequal noise;
# - add the `"square"` of length as a second feature;
# - take `"logs"` of both length and weight.

# %%
answer = ...
rl.exercise("choose-a-remedy").check(answer)

# %% [markdown]
# ## Summary
#
# - An interval is only as good as its assumptions. The residual plot checks the mean,
#   scale–location the spread, and the Q–Q plot normality.
# - Leverage says how unusual a row's features are, and Cook's distance how far the row moves the
#   fit. Look into such a row before you drop it.
# - Mend the mean, then the spread, and judge normality last. Plot again after each change.
# - Transforming a feature can mend a bend. Taking the log of the target mends noise that is a
#   percentage, and makes effects percentages too.
# - None of the four plots checks independence. Ask how the rows were collected.
#
# {{next}}
#
# <!-- slide: To take away
# - Plot the residuals before you trust an interval.
# - Look into a row that steers the fit. Do not just delete it.
# - Mend the mean, then the spread. Plot again each time.
# - The four plots do not check independence.
# Notes: Next: which columns belong in a model, and what they say.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Where the leverage formulas come from
#
# Put the least-squares coefficients into $\hat{y} = X\hat{w}$, and the fitted values are a matrix
# times the targets:
#
# $$\hat{y} = Hy , \qquad H = X (X^\top X)^{-1} X^\top .$$
#
# $H$ is called the **hat matrix**, because it puts the hat on $y$. Its entry $H_{ji}$ says how far
# fitted value $j$ rises when target $i$ rises by one. The leverages are its diagonal, and they add
# up to $p + 1$.
#
# We need one fact about it. Fitting the fitted values changes nothing, so $HH = H$. Since $H$ is
# also its own transpose, entry $(i, i)$ of that equation says
#
# $$\sum_j H_{ji}^2 = h_i .$$
#
# *Leaving a row out.* Instead of deleting row $i$, lower its target by $d_i$, so that it lies
# exactly on the other rows' fit. That fit is best for the others and perfect for row $i$, so least
# squares now chooses it. Deleting the row and lowering it come to the same thing.
#
# *The blend.* Lowering target $i$ by $d_i$ lowers its own fitted value by $h_i d_i$, and that takes
# it to $\hat{y}_{(i)}$:
#
# $$\hat{y}_i = \hat{y}_{(i)} + h_i\, d_i .$$
#
# Put in $d_i = y_i - \hat{y}_{(i)}$, and this is the blend.
#
# *Cook's distance.* Each fitted value $j$ falls by $H_{ji}\, d_i$. Square those shifts and add them
# up. By our one fact,
#
# $$\sum_j H_{ji}^2\, d_i^2 = h_i\, d_i^2 .$$
#
# Let us check that against the fit that really did leave out row 2051.

# %%
shifts = plain.fittedvalues - without.predict(X)
d = r / (1 - h)
print(f"by refitting: {np.sum(shifts**2):.2f}")
print(f"by formula:   {h[2051] * d[2051] ** 2:.2f}")

# %% [markdown]
# *A residual's standard error.* A residual is the row's own noise, less the part that the fit has
# followed: $r_i = \varepsilon_i - \sum_j H_{ji}\, \varepsilon_j$. As in lesson 11, we square the
# multipliers and add them up. That gives $1 - 2h_i + \sum_j H_{ji}^2$, so
#
# $$\text{variance of } r_i = \sigma^2 (1 - h_i) .$$
#
# A studentized residual is $r_i$ over the square root of this. In our plots $\sigma$ is estimated
# without row $i$, so that a wild row cannot stretch its own yardstick.
#
# ### Robust standard errors
#
# Sometimes we want to keep the target's own units, fan and all. If the mean is right, the
# coefficients are still right on average, but their standard errors can be wrong. Can we mend just
# those?
#
# In lesson 11, a coefficient was a weighted sum of the targets. Call its multipliers $a_i$; they
# are a row of $(X^\top X)^{-1} X^\top$. We added up the variances with one $\sigma$ for all. Now
# let each row have its own:
#
# $$\text{variance of the coefficient} = \sum_i a_i^2\, \sigma_i^2 .$$
#
# We do not know $\sigma_i^2$, so we put in the row's squared miss, $d_i^2$. That is a poor guess
# for any one row, but the errors tend to cancel in the sum. The result is a **robust standard
# error**, of the kind called HC3. Here it is for the model with the square root.

# %%
A = X_root.to_numpy()
multipliers = np.linalg.solve(A.T @ A, A.T)  # a row for each coefficient
d = rooted.resid.to_numpy() / (1 - rooted.get_influence().hat_matrix_diag)
by_hand = np.sqrt(multipliers**2 @ d**2)

robust = sm.OLS(kept["rings"], X_root).fit(cov_type="HC3")
rl.table({"": X_root.columns, "usual": rooted.bse, "by hand": by_hand, "HC3": robust.bse}, digits=3)

# %% [markdown]
# Ours agree with statsmodels', and for both features they are about a third larger than the usual
# ones. The coefficients have not changed. Nor does HC3 mend prediction intervals: it cannot say how
# noisy a *new* row will be.
#
# In matrices, the same variances are the diagonal of
#
# $$(X^\top X)^{-1} \; \Big( \sum_i d_i^2\, x_i x_i^\top \Big) \; (X^\top X)^{-1} .$$
#
# This is known as the **sandwich**: a filling between two equal slices.
#
# ### Weights: trust the quiet rows more
#
# Suppose that we know how noisy each row is, at least compared with the others. Divide row $i$ of
# $X$ and of $y$ by its $\sigma_i$. The true coefficients stay the same, but every row's noise is
# now equal, so lesson 11 applies again. Least squares on those rows minimises
#
# $$\sum_i \frac{r_i^2}{\sigma_i^2} .$$
#
# This is **weighted least squares**, with weights $1 / \sigma_i^2$, and statsmodels calls it `WLS`.
# To compare the remedies we need to know the truth. So we make up samples with a slope of 2, and
# noise in proportion to $x$. A method's coverage is the share of its intervals that hold that
# slope.

# %%
rng = np.random.default_rng(0)
x = np.geomspace(1, 20, 60)  # from 1 to 20, in equal ratios
A = sm.add_constant(x)

found = {"usual": [], "HC3": [], "weighted": []}  # the slope's interval, in each sample
for _ in range(400):
    y = 2 * x + x * rng.normal(size=60)
    found["usual"].append(sm.OLS(y, A).fit().conf_int()[1])
    found["HC3"].append(sm.OLS(y, A).fit(cov_type="HC3", use_t=True).conf_int()[1])
    found["weighted"].append(sm.WLS(y, A, weights=1 / x**2).fit().conf_int()[1])

for name, ends in found.items():
    low, high = np.transpose(ends)
    print(
        f"{name:8}  coverage {np.mean((low < 2) & (high > 2)):.0%}, width {np.mean(high - low):.2f}"
    )

# %% [markdown]
# The usual intervals fall well short of their promise. HC3 nearly restores it, by widening them.
# The right weights restore it with no widening, because they give a better estimate. If your
# weights are only a guess, use them together with HC3.
#
# Weights can mend prediction intervals too, but a new row then needs a weight of its own. For
# abalone, let us guess that the noise is in proportion to the fitted value.

# %%
weighted = sm.WLS(kept["rings"], X_root, weights=1 / rooted.fittedvalues**2).fit()

for shell, height in [(0.05, 0.08), (0.5, 0.19)]:  # a small animal, and a large one
    row = [[1, np.sqrt(shell), height]]
    weight = 1 / rooted.predict(row) ** 2
    low, high = weighted.get_prediction(row, weights=weight).conf_int(obs=True)[0]
    print(f"shell {shell}: {low:.1f} to {high:.1f} rings")

# %% [markdown]
# The large animal gets an interval about twice as wide. Our own library's `rl.infer` takes
# `weights=` and `robust=True` as well. After either, it gives a new row's interval only if you
# supply that row's weight.
#
# ### Trap: comparing R² across scales
#
# Our model of log rings has a much higher $R^2$ than our best model of rings. Does it predict rings
# better? To find out, we turn its predictions back into rings, and score those.

# %%
missed_by = kept["rings"] - np.exp(logged.fittedvalues)
in_rings = 1 - np.sum(missed_by**2) / np.sum((kept["rings"] - kept["rings"].mean()) ** 2)

print(f"fit to rings, scored on rings:         R² {rooted.rsquared:.2f}")
print(f"fit to log rings, scored on log rings: R² {logged.rsquared:.2f}")
print(f"fit to log rings, scored on rings:     R² {in_rings:.2f}")

# %% [markdown]
# It does not. The middle score is a share of a different variance, so it cannot be compared with
# the others. Scored on rings, the log fit is even a little behind. Logs play down the very old
# animals, so `np.exp` of a fitted value falls a little short of the *mean* number of rings.
#
# What the logs bought us was better intervals. Before you compare two models, bring both
# predictions to the scale that you care about.
#
# ### When rows share their luck
#
# How much do abalone's runs matter? **Cluster-robust** standard errors let the rows within a group
# err together, and ask only that different groups be independent. We do not know the true groups,
# so we cut the file into long stretches.

# %%
runs = np.arange(len(kept)) // 100  # 0 for the first 100 rows, 1 for the next 100, and so on
clustered = sm.OLS(log_rings, X_log).fit(cov_type="cluster", cov_kwds={"groups": runs})
rl.table({"": X_log.columns, "usual": logged.bse, "clustered": clustered.bse}, digits=2)

# %% [markdown]
# Every standard error grows by more than half.
#
# Rows in time order can be far worse. A *random walk* adds a random step each day to the day
# before. Let us fit one such walk to another that has nothing to do with it, many times over.

# %%
rng = np.random.default_rng(0)
significant = []
for _ in range(200):
    first, second = rng.normal(size=200).cumsum(), rng.normal(size=200).cumsum()  # running totals
    fit = sm.OLS(first, sm.add_constant(second)).fit(cov_type="HC3")
    significant.append(fit.pvalues[1] < 0.05)
print(f"significant in {np.mean(significant):.0%} of the tries")

# %% [markdown]
# It should be one try in twenty, and it is most of them. HC3 is no help, since it still assumes
# independence. Lesson 07 shows how to test predictions on rows in groups or in time.
#
# ### Further practice
#
# **A sandwich for groups.** Build cluster-robust standard errors yourself. Each group counts as one
# piece of evidence, so the sandwich's filling is $\sum_g s_g s_g^\top$, where $s_g$ is the sum of
# $x_i r_i$ over the rows of group $g$.
#
# `X` includes its ones, `r` holds the ordinary residuals, and `groups` has a label for each row.
# Return a standard error for each column, with no further correction.


# %%
def clustered_se(X, r, groups):
    return ...


rl.exercise("clustered-se").check(clustered_se)

# %% [markdown]
# **The RSS without a row.** To estimate $\sigma$ without row $i$, we need the RSS of the fit
# without it. Derive that from the full fit's residuals `r` and leverages `h` alone. Return an
# array, with one RSS for each row left out.


# %%
def rss_without(r, h):
    return ...


rl.exercise("rss-without").check(rss_without)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The fit without row $i$ misses that row by $d_i$. So over *all* the rows, its squared misses add
# up to the RSS that we want, plus $d_i^2$.
#
# We can add them up another way. Its misses are the full fit's residuals, plus the shifts in the
# fitted values. Those two are perpendicular, since the shifts lie along lesson 01's floor. By
# Pythagoras, the total is $\mathrm{RSS} + h_i d_i^2$. Set the two totals equal:
#
# $$\mathrm{RSS}_{(i)} = \mathrm{RSS} - (1 - h_i)\, d_i^2 = \mathrm{RSS} - \frac{r_i^2}{1 - h_i} .$$
#
# </details>
