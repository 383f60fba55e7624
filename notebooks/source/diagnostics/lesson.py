# %% [markdown]
# {{heading}}
#
# You need lessons 01 and 11. By the end you can:
#
# - read the four diagnostic plots, and say which assumption has failed;
# - derive leverage and Cook's distance, and find a row that steers a fit;
# - meet unequal noise with logs, weights or robust standard errors;
# - fit groups and curves with indicators, interactions and powers.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Ninety-five per cent of whom?
#
# [Lesson 11](11-uncertainty.ipynb) made a promise: a 95% prediction interval holds the true value
# for 95% of rows, whatever their features. Let us test that on `abalone`, where we predict the
# rings in a shell, and so its age. We sort the animals by fitted value, and measure the
# **coverage**, the share of intervals that hold the truth, in each fifth.
#
# <!-- slide: Ninety-five per cent of whom?
# Coverage of abalone's 95% prediction intervals:
# @output
# @pause
# Nearly right on average. Wrong at both ends.
# Notes: Overall it is 94%. Ask whether that is any comfort to someone who studies old animals.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=3, suppress=True)
abalone = rl.datasets.load("abalone")
frame, y = abalone.frame, abalone.y
FIFTHS = {"fitted value": ["lowest fifth", "second", "third", "fourth", "highest fifth", "all"]}


def coverage(fit, target, weights=None):
    low, high = fit.interval(frame, "new", weights=weights)
    inside = ((low <= target) & (target <= high))[np.argsort(fit.fitted)]
    return [f"{part.mean():.0%}" for part in [*np.array_split(inside, 5), inside]]


fit = rl.infer(frame, y)
rl.table({**FIFTHS, "covered": coverage(fit, y)})

# %% [markdown]
# Overall, 94% looks fine. But the intervals cover 99% of the animals that look youngest, and only
# 84% of those that look oldest, where they fail three times as often as promised.
#
# The arithmetic is right, so an assumption must be wrong. We assumed $y = Xw + \varepsilon$, with a
# mean that is **linear** in the columns of $X$, and noise that has **equal variance**, is
# **independent** from row to row, and is **normal**. Lesson 11's formulas cannot tell us which of
# these failed, since they take all four for granted. The residuals can.

# %% [markdown]
# ## Four pictures of the residuals
#
# If the model is right, the residuals $r = y - \hat{y}$ look like noise and nothing else. Each of
# the four standard **diagnostic plots** looks for one kind of pattern. Three of them use
# **studentized residuals**: each residual divided by its own standard error, so that about 95%
# should lie between −2 and 2.
#
# | Plot | What it draws | If all is well |
# |---|---|---|
# | Residuals | residual against fitted value | a level band round zero |
# | Normal **Q–Q** | the sorted residuals against the quantiles of a normal distribution | a straight line |
# | **Scale–location** | the residuals' size, as a square root, against fitted value | a level trend |
# | Influence | residual against *leverage*, how unusual the row's features are | no point beyond the dashed curves |
#
# The green curves are local averages, to guide the eye, and the red point is the row that moves the
# fit most. We shall learn the plots on made-up data, where we know what is broken.
#
# > **Predict.** Let the noise fan out, from small on the left to large on the right, with its
# > average variance unchanged. Which plots will show it? Will $R^2$ warn you?
#
# <!-- slide: Four plots, four questions
# | Plot | Asks |
# |---|---|
# | Residuals | Is the mean the right shape? |
# | Normal Q–Q | Is the noise normal? |
# | Scale–location | Is its variance equal? |
# | Influence | Does one row steer the fit? |
# Notes: List the assumptions of lesson 11 on the board. None of the four plots checks independence.
# -->
#
# <!-- slide: Predict
# The noise fans out from left to right. Its average variance stays the same.
#
# **Which plots show it? Does $R^2$?**
# Notes: Most expect R² to fall.
# -->
#
# <!-- slide: Break one assumption
# @output
# @pause
# $R^2$ barely moves, but scale–location climbs.
# Notes: The Q–Q plot bends too. Show each fault at strength 0 first: that is what healthy data
# look like.
# -->

# %%
explore.broken_assumption()

# %% [markdown]
# > **Try.** Set the strength to 0 and go through the faults: these are four *healthy* samples. Then
# > raise each fault to 10. Which plot shows it best? Does it disturb any other?
#
# <details><summary>What you should have seen</summary>
#
# Even healthy samples have wobbly trends, and a few studentized residuals beyond 2 in size. A
# **bend** makes a U in the first plot. A **fan** tilts scale–location, while $R^2$ only moves from
# 0.92 to 0.93. **Skew** curves the Q–Q plot upwards. The **wild row** crosses the dashed curve.
#
# Faults leak. The bend also makes a U in scale–location, though its noise has equal variance. The
# fan makes an S in the Q–Q plot, though every row's noise is normal. So mend the mean first, then
# the spread, and judge normality last.
#
# </details>
#
# Now we can read abalone's plots.
#
# <!-- slide: Abalone's residuals
# @output
# Notes: Ask for three findings: a fan, a long upper tail, and row 2051. The stripes are harmless.
# -->

# %%
plots.diagnostics(fit)

# %% [markdown]
# The stripes are harmless: rings are whole numbers. But three things are wrong. The residuals fan
# out, which explains our coverage: one width cannot suit every animal. The Q–Q plot shows a long
# upper tail. And one animal in 4,177 stands far beyond the dashed curve. We begin with that one.

# %% [markdown]
# ## One row can steer the fit
#
# > **Predict.** Twenty points have $x$ between 0 and 10. Add one more, 8 below their line, either
# > at $x = 5$ or at $x = 29$. Where does it change the slope more? Where is its residual larger?
#
# <!-- slide: Predict
# Add one point, 8 below the line: in the middle, or far to the right.
#
# **Where does it change the slope more? Where is its residual larger?**
# Notes: Take two separate votes.
# -->
#
# <!-- slide: Move one point
# @output
# @pause
# A far point pulls the line to itself, and so hides its own residual.
# Notes: Keep the offset at −8, and go from x = 5 to 29. Then set the offset to 0.
# -->

# %%
explore.move_a_point()

# %% [markdown]
# > **Try.** The offset is the point's height above the dashed line. Keep it at −8, and move $x$
# > from end to end. Then stay at $x = 29$, and move the offset. Does the leverage change?
#
# <details><summary>What you should have seen</summary>
#
# At $x = 5$ the residual is −7.6, and the slope does not move. At $x = 29$ the slope falls from
# 0.43 to 0.18, yet the residual is only −1.9: the point has pulled the line to itself. Its leverage
# there is 0.76 whatever the offset, and at offset 0 it changes no coefficient.
#
# </details>
#
# ### Leverage
#
# Let $X$ include the column of ones, so that it has $p + 1$ columns, and write $x_i$ for its row
# $i$, stood up as a column. The fitted values are lesson 11's projection of $y$:
#
# $$\hat{y} = X \hat{w} = H y , \qquad H = X (X^\top X)^{-1} X^\top .$$
#
# $H$ is the **hat matrix**. Its diagonal entry $h_i = x_i^\top (X^\top X)^{-1} x_i$ is the
# **leverage** of row $i$: raise $y_i$ by 1, and its own fitted value rises by $h_i$. It depends on
# the features alone. Leverages lie between 0 and 1 and add up to $p + 1$, so the average is
# $(p + 1)/n$.
#
# Since $HX = X$, the residuals are $r = (I - H) y = (I - H) \varepsilon$. The matrix $I - H$ is
# symmetric and, as projecting twice changes nothing, equal to its own square. So
#
# $$\mathrm{Var}(r) = (I - H)\, \sigma^2 I\, (I - H)^\top = \sigma^2 (I - H) , \qquad \mathrm{Var}(r_i) = \sigma^2 (1 - h_i) .$$
#
# High leverage makes a residual *small*. The studentized residual allows for that: it is
# $r_i / (\hat{\sigma}_{(i)} \sqrt{1 - h_i})$, where the subscript $(i)$ means "fitted without row
# $i$".
#
# ### Cook's distance
#
# A row is **influential** if leaving it out changes the fit a lot. Must we refit $n$ times to find
# out? Let $d_i = y_i - x_i^\top \hat{w}_{(i)}$ be the error in predicting row $i$ from the others,
# its **leave-one-out residual**.
#
# **Step 1.** Instead of deleting the row, lower $y_i$ by $d_i$, so that it lies exactly on the fit
# to the others. That fit is best for the others and perfect for row $i$, so it is the least-squares
# fit to the altered data.
#
# **Step 2.** The formula $\hat{w} = (X^\top X)^{-1} \sum_i x_i y_i$ is linear in $y$. So lowering
# $y_i$ by $d_i$ shifts the coefficients by
#
# $$\hat{w} - \hat{w}_{(i)} = (X^\top X)^{-1} x_i\, d_i .$$
#
# **Step 3.** Multiply by $x_i^\top$. The left side becomes $(y_i - r_i) - (y_i - d_i) = d_i - r_i$,
# and the right side $h_i d_i$. Hence $d_i = r_i / (1 - h_i)$, with no refitting.
#
# **Step 4.** The fitted values shift by $X$ times step 2. In the squared length of that,
# $X^\top X$ cancels one inverse, which leaves $h_i d_i^2$. Scaled to have no units, this is
# **Cook's distance**:
#
# $$D_i = \frac{\Vert X \hat{w} - X \hat{w}_{(i)} \Vert^2}{(p + 1)\, \hat{\sigma}^2} = \frac{h_i\, d_i^2}{(p + 1)\, \hat{\sigma}^2} .$$
#
# Influence is leverage *times* squared surprise. The dashed curves mark $D_i = 0.5$, a customary
# reason to look at a row, and not a test. In a large table, look also at any row that stands far
# above the rest.
#
# <!-- slide: Leverage
# $$\hat{y} = Hy , \qquad H = X (X^\top X)^{-1} X^\top$$
#
# The **leverage** $h_i = H_{ii}$ is the pull of $y_i$ on its own fitted value.
# @pause
# $$\mathrm{Var}(r_i) = \sigma^2 (1 - h_i)$$
# Notes: It depends on X alone. On the board: r = (I − H)ε, and I − H is its own square.
# -->
#
# <!-- slide: Leave a row out, without refitting
# $$\hat{w} - \hat{w}_{(i)} = (X^\top X)^{-1} x_i\, d_i , \qquad d_i = \frac{r_i}{1 - h_i}$$
# @pause
# **Cook's distance** is leverage times squared surprise:
#
# $$D_i = \frac{h_i\, d_i^2}{(p + 1)\, \hat{\sigma}^2}$$
# Notes: Deleting a row is the same as moving it on to the fit of the others. Multiply the first
# equation by the row to get the second.
# -->
#
# <!-- slide: Influence from scratch
# @code
# Notes: Column i of pull is what one unit of the target in row i does to the coefficients. The
# n × n hat matrix is never formed.
# -->


# %%
def influence(X, y):
    pull = np.linalg.solve(X.T @ X, X.T)  # w = pull @ y
    r = y - X @ (pull @ y)
    h = np.sum(X.T * pull, axis=0)  # only the diagonal of H
    d = r / (1 - h)
    variance = r @ r / (len(y) - X.shape[1])
    cooks = h * d**2 / (X.shape[1] * variance)
    return h, cooks, pull * d  # a column of shifts for each row


# %% [markdown]
# Here are abalone's three most influential rows, by our function, the library and statsmodels.
#
# <!-- slide: One animal in 4,177
# @output
# Row 2051 has a height of 1.13. Others of its length have about 0.115.
# Notes: Probably 0.13 with a stray digit, but the table cannot prove that.
# -->

# %%
import statsmodels.api as sm

X = np.column_stack([np.ones(len(y)), abalone.X])
h, cooks, shifts = influence(X, y)
theirs = sm.OLS(y, X).fit().get_influence().cooks_distance[0]
top = np.argsort(-cooks)[:3]
about = {"row": top, "height": frame.height[top], "leverage": h[top], "Cook's D": cooks[top]}
rl.table({**about, "rl.infer": fit.cooks[top], "statsmodels": theirs[top]}, digits=3)

# %% [markdown]
# All three agree. Row 2051, counting from 0, has leverage 0.50, where the average is 0.002. Its
# Cook's distance is 5.7, and the next is 0.04. What kind of animal is it?

# %%
alike = frame[(frame.length - frame.length[2051]).abs() < 0.011].drop(index=2051)
without = rl.infer(frame.drop(index=2051), np.delete(y, 2051))
print(f"its length {frame.length[2051]}, its height {frame.height[2051]}")
print(f"median height of others of that length: {alike.height.median():.3f}")
print(f"height's coefficient: {fit.coef[3]:.1f} with it, {without.coef[3]:.1f} without")
print(f"by step 2, with no refit: {fit.coef[3] - shifts[4, 2051]:.1f}")

# %% [markdown]
# It is more than twice as tall as it is long, and ten times as tall as its peers. This one number
# halves the coefficient of height. It looks like 0.13 with a stray digit, though only the original
# records could prove that.
#
# **Look into such a row; do not just delete it.** Correct a mistake if you can, and drop an
# impossible value openly. But an unusual row may be true, and the best evidence you have that the
# model is wrong. If in doubt, report the fit with and without it. We keep this one in, to see what
# else it does.

# %% [markdown]
# ## When the noise is unequal
#
# Noise whose variance differs from row to row is called **heteroscedasticity**. If the mean is
# right, $\hat{w}$ is still unbiased, but its standard errors and the prediction intervals can be
# far off. There are three remedies, and they mend different things.
#
# ### Keep the fit, and mend its standard errors
#
# As in lesson 11, $\hat{w} - w = (X^\top X)^{-1} \sum_i x_i \varepsilon_i$. The rows are
# independent, so their variances add. Give each its own $\sigma_i^2$:
#
# $$\mathrm{Var}(\hat{w}) = (X^\top X)^{-1} \; \sum_i \sigma_i^2\, x_i x_i^\top \; (X^\top X)^{-1} .$$
#
# This is the **sandwich**: a sum between two slices of $(X^\top X)^{-1}$. If every $\sigma_i$ is
# the same, the filling is $\sigma^2 X^\top X$, and we are back at $\sigma^2 (X^\top X)^{-1}$.
#
# We do not know $\sigma_i^2$, and one row estimates it very badly. But we need only the sum, where
# such errors tend to average out. Since $r_i^2$ runs small at high leverage, we put in $d_i^2$.
# That gives the **robust standard errors** called **HC3**. Now look back at step 2: each term of
# the sandwich has become one row's shift times its own transpose. So the variance of a coefficient
# is the sum of its squared shifts, which we already have.
#
# <!-- slide: The sandwich
# **Heteroscedasticity:** each row has its own variance.
#
# $$\mathrm{Var}(\hat{w}) = (X^\top X)^{-1} \; \sum_i \sigma_i^2\, x_i x_i^\top \; (X^\top X)^{-1}$$
# @pause
# Put $d_i^2$ for $\sigma_i^2$: **robust (HC3) standard errors**.
# Notes: Check that equal variances give lesson 11's formula. HC3 is the sum of the squared
# leave-one-out shifts.
# -->

# %%
rl.table(
    {
        "": abalone.features,
        "usual SE": fit.se,
        "HC3 from scratch": np.sqrt(np.sum(shifts**2, axis=1))[1:],
        "rl.infer": rl.infer(frame, y, robust=True).se,
        "statsmodels": sm.OLS(y, X).fit(cov_type="HC3").bse[1:],
    },
    digits=3,
)

# %% [markdown]
# The three versions of HC3 agree, and here each exceeds the usual standard error. Height's goes
# from 1.55 to 11.1: HC3 has noticed that one row moves that coefficient by 11. The coefficients
# themselves are unchanged, and so is the $\hat{\sigma}$ that gave us the wrong prediction
# intervals.
#
# ### Trust the quiet rows more
#
# Suppose that we know each $\sigma_i$, up to a common factor. Divide row $i$ of $X$ and of $y$ by
# it. The coefficients are the same, but every row's noise now has the same variance, so lesson 11
# applies again. Least squares on those rows minimises
#
# $$\sum_i \frac{(y_i - x_i^\top w)^2}{\sigma_i^2} .$$
#
# This is **weighted least squares**, with weights $1/\sigma_i^2$. To compare the remedies we need
# to know the truth, so we draw 500 samples with a slope of 2, and noise in proportion to $x$.
#
# <!-- slide: Mend the errors, or mend the fit
# The noise grows with $x$. In 500 samples:
# @output
# **Weighted least squares** gives row $i$ the weight $1/\sigma_i^2$.
# Notes: HC3 is honest about a poor estimate. Weights give a better one, if you know them.
# -->

# %%
rng = np.random.default_rng(0)
x = np.geomspace(1, 20, 60)
samples = 2 * x + x * rng.normal(size=(500, 60))
remedies = {"usual": {}, "HC3": {"robust": True}, "weighted": {"weights": 1 / x**2}}
results = {"": ["95% intervals that hold the slope", "their mean width"]}
for name, options in remedies.items():
    fits = [rl.infer(x, sample, **options) for sample in samples]
    low, high = np.array([(f.low[0], f.high[0]) for f in fits]).T
    results[name] = [f"{np.mean((low < 2) & (high > 2)):.0%}", f"{np.mean(high - low):.2f}"]
rl.table(results)

# %% [markdown]
# The usual intervals hold the slope only 78% of the time. HC3 nearly restores the coverage, by
# widening them, and needs no knowledge of the noise. The right weights restore it with no widening,
# because they give a better estimate. If your weights are a guess, use them with `robust=True`.
#
# ### Change the scale
#
# Often a positive target errs by a *percentage*, so that large values have large errors. Logs turn
# such factors into sums: if $y = \mu\, e^{\varepsilon}$, then $\log y = \log \mu + \varepsilon$,
# whose noise is the same at every size. Let us try that on abalone. Beside it we try weights, with
# the guess that $\sigma_i$ is in proportion to the fitted value.
#
# <!-- slide: The promise, nearly kept
# @output
# Notes: Robust standard errors would not help here. Intervals for new rows need a model of the
# noise.
# -->

# %%
logged = rl.infer(frame, np.log(y))
weights = 1 / np.maximum(fit.fitted, 4) ** 2  # a floor, as a few fitted values are below zero
weighted = rl.infer(frame, y, weights=weights)
rl.table(
    {
        **FIFTHS,
        "rings": coverage(fit, y),
        "log rings": coverage(logged, np.log(y)),
        "weighted": coverage(weighted, y, weights),
    }
)

# %% [markdown]
# On log rings, the two ends go from 99% and 84% to 94% and 91%. The weights do about as well.
# Neither is perfect, but both are much nearer the promise. To get an interval in rings, take the
# exponential of both ends.
#
# The log changes what a coefficient means. Adding $\delta$ to feature $j$ adds $w_j \delta$ to
# $\log y$, and so *multiplies* the prediction by $e^{w_j \delta}$.
#
# <!-- slide: Reading a coefficient on a log scale
# Adding $\delta$ to a feature multiplies the prediction by $e^{w \delta}$.
# @output
# Notes: For a small wδ, the change is about 100 wδ per cent.
# -->

# %%
w = logged.coef[abalone.features.index("diameter")]
print(f"diameter's coefficient is {w:.2f}")
print(f"0.1 more multiplies the rings by {np.exp(0.1 * w):.2f}")

# %% [markdown]
# Of two animals alike in all else, the one that is wider by 0.1 is predicted to have 18% more
# rings. For small $w_j \delta$, the change is close to $100\, w_j \delta$ per cent. If the feature
# is logged too, then $y$ grows as the feature to the power $w_j$.

# %% [markdown]
# ## When the mean has the wrong shape
#
# No standard error can mend a bend. But **linear means linear in $w$**: the columns of $X$ can be
# anything that we compute from the features. Let $g$ be an **indicator** (a dummy, or one-hot
# column), which is 1 for one group and 0 for the rest.
#
# | Add the column | The mean becomes | Which gives |
# |---|---|---|
# | indicator $g$ | $b + w_1 x + w_2 g$ | parallel lines, $w_2$ apart |
# | and the **interaction** $g x$ | $b + w_1 x + w_2 g + w_3 g x$ | free lines, with slopes $w_1$ and $w_1 + w_3$ |
# | or the **power** $x^2$ | $b + w_1 x + w_2 x^2$ | a parabola |
#
# Three species of penguin need two indicators. A third would make the three add up to the column of
# ones, so one species is the **baseline**, and the others are measured from it.
#
# > **Predict.** We fit body mass to one measurement at a time, adding indicators, then
# > interactions, then squares. No step can raise the RSS. Will each improve the predictions for
# > birds left out?
#
# <!-- slide: Linear means linear in w
# | Add the column | To get |
# |---|---|
# | an **indicator** $g$ | parallel lines |
# | an **interaction** $g x$ | a slope for each group |
# | a **power** $x^2$ | a curve |
# Notes: It is still least squares, and all of lesson 11 applies. Three groups need two indicators.
# -->
#
# <!-- slide: Predict
# We add indicators, then interactions, then squares. No step can raise the RSS.
#
# **Will each step predict new penguins better?**
# Notes: The leave-one-out error comes free, from the leverages.
# -->
#
# <!-- slide: One line, parallel lines, free lines
# @output
# @pause
# Indicators help a lot, interactions a little, and squares not at all.
# Notes: Watch bill depth change sign between the first two positions.
# -->

# %%
explore.penguin_lines()

# %% [markdown]
# > **Try.** Go from left to right, and watch the leave-one-out RMSE, the root mean square of our
# > $d_i$. Which step gains most? What does it do to the slope on bill depth?
#
# <details><summary>What you should have seen</summary>
#
# The indicators gain most. For bill depth, the RMSE falls from 712 g to 362 g, and the slope turns
# from negative to positive: Gentoos are heavy birds with shallow bills. Free slopes gain another 2
# to 6 g. The squares lose about 1 g, so these data give no reason to keep them.
#
# </details>
#
# Let us build the free lines for bill depth ourselves. We measure depth from 17 mm, so that the
# indicators compare the species at a depth that all three have, and not at zero.

# %%
penguins = rl.read_table(rl.datasets.example_file(), target="body_mass_g")
design = penguins.frame[["species=Chinstrap", "species=Gentoo"]].copy()
design["depth"] = penguins.frame.bill_depth_mm - 17
for name in ["Chinstrap", "Gentoo"]:
    design[f"depth × {name}"] = design.depth * design[f"species={name}"]
rl.infer(design, penguins.y)

# %% [markdown]
# The row `depth` is now the slope of the baseline alone: 218 g for each millimetre, in Adelies. The
# slope for Gentoos is about 150 *more* than that, and the interval for the difference is well clear
# of zero. For Chinstraps, the data cannot tell the slope from the Adelies'.

# %% [markdown]
# ## Three traps
#
# ### Trap: coding categories as 1, 0, −1
#
# Abalone's `sex` is 1 for male, 0 for infant and −1 for female, and we have been using it as a
# number. That forces infants to lie halfway between the adults. Do they?
#
# <!-- slide: Trap: categories as numbers
# Mean rings, and two fits to sex alone:
# @output
# One column forces infants to lie halfway.
# Notes: Nothing warns you. The feature merely looks useless.
# -->

# %%
sex, codes = frame.sex.to_numpy(), np.array([1, 0, -1])
as_number = rl.ols(sex, y)
as_indicators = rl.ols(sex[:, None] == [1, 0], y)
means = {
    "true mean": [y[sex == code].mean() for code in codes],
    "as a number": as_number.predict(codes),
    "as indicators": as_indicators.predict(codes[:, None] == [1, 0]),
}
shown = {name: [f"{value:.1f}" for value in values] for name, values in means.items()}
rl.table({"": ["male", "infant", "female"], **shown})

# %% [markdown]
# Infants have about three rings fewer than adults. The single column cannot say so, and predicts
# about 10 for everyone, which makes the feature look useless. Two indicators recover all three
# means. Give indicators to any category that has no order.
#
# ### Trap: comparing $R^2$ of $y$ with $R^2$ of $\log y$
#
# Log rings gave better intervals, and it has a higher $R^2$ too. Does it predict rings better?
#
# <!-- slide: Trap: R² on two scales
# @output
# Compare predictions of the **same** target.
# Notes: The log was worth taking for the intervals. It did not improve the squared error in rings.
# -->

# %%
back = 1 - np.mean((y - np.exp(logged.fitted)) ** 2) / y.var()
print(f"fit to rings, scored on rings:         R² {fit.r2:.2f}")
print(f"fit to log rings, scored on log rings: R² {logged.r2:.2f}")
print(f"fit to log rings, scored on rings:     R² {back:.2f}")

# %% [markdown]
# Not by squared error: in rings it scores 0.49, against 0.53. The 0.59 is a share of a different
# variance, so it cannot be compared with either. Bring both predictions to the scale that you care
# about first. The exponential of a mean log lies below the ordinary mean, and nearer the median. So
# the log fit loses on squared error, though its median miss is a little smaller.
#
# ### Trap: shuffled folds on rows ordered in time
#
# None of the four plots checks independence. Rows taken in time order often break it, as each
# resembles the one before. That also fools **cross-validation**, which holds out each part, or
# *fold*, of the rows in turn, and predicts it from the rest ([lesson 07](07-choosing.ipynb)).
#
# Here the target and five features are unrelated **random walks**: each day adds a random step to
# the day before. We have 200 days, and estimate our error on the next 40 in two ways: with shuffled
# folds, and with folds that always predict forwards. We average over 50 such histories.
#
# <!-- slide: Trap: shuffling time
# Five features that have nothing to do with the target:
# @output
# Hold out the **future**.
# Notes: A shuffled day has its neighbours in the training set. Next month does not.
# -->

# %%
from sklearn.model_selection import KFold, TimeSeriesSplit

days = np.arange(200)
splits = {
    "shuffled folds": list(KFold(5, shuffle=True, random_state=0).split(days)),
    "forward folds": list(TimeSeriesSplit(4).split(days)),
    "the next 40 days": [(days, np.arange(200, 240))],
}
histories = np.random.default_rng(0).normal(size=(50, 240, 6)).cumsum(axis=1)
for name, folds in splits.items():
    errors = [
        walks[new, 0] - rl.ols(walks[old, 1:], walks[old, 0]).predict(walks[new, 1:])
        for walks in histories
        for old, new in folds
    ]
    print(f"{name + ':':17} RMSE {np.sqrt(np.mean(np.square(errors))):.1f}")

fits = [rl.infer(walks[days, 1:], walks[days, 0], robust=True) for walks in histories]
print(f"features with p < 0.05, by HC3: {np.mean([f.p < 0.05 for f in fits]):.0%}")

# %% [markdown]
# Shuffled folds promise about half the error that the future delivers. A held-out day has its
# neighbours in the training set, and next month does not. Forward folds are nearer the truth, and
# here err on the cautious side. Inference is fooled as well: 70% of these useless features are
# "significant": HC3 allows unequal variances, but still assumes independence. If rows have an
# order, plot the residuals in that order, and look for long runs of one sign.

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
# ### 1. Recall: a coefficient on the log scale
#
# In a fit to $\log y$, a feature has the coefficient `w`. Without looking back: by exactly what
# percentage does the predicted $y$ change when that feature grows by `step`?


# %%
def percent_change(w, step):
    return ...


rl.exercise("percent-change").check(percent_change)

# %% [markdown]
# ### 2. Build: a sandwich for groups
#
# Pupils of one school tend to err together, so only the *schools* are independent. Build
# **cluster-robust** standard errors, which treat each group as one piece of evidence: the filling
# is $\sum_g s_g s_g^\top$, where $s_g$ is the sum of $x_i r_i$ over the rows of group $g$. `X`
# includes its ones, `r` holds the ordinary residuals, and `groups` has a label for each row. Return
# a standard error for each column, with no further correction.


# %%
def clustered_se(X, r, groups):
    return ...


rl.exercise("clustered-se").check(clustered_se)

# %% [markdown]
# ### 3. Derive: the RSS without a row
#
# A studentized residual needs $\hat{\sigma}_{(i)}$, and so the RSS of the fit without row $i$.
# Derive that from the full fit's residuals `r` and leverages `h` alone, starting from step 1 of
# Cook's distance. Return an array, with one RSS for each row left out.


# %%
def rss_without(r, h):
    return ...


rl.exercise("rss-without").check(rss_without)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Let $e_i$ be 1 in place $i$, and 0 elsewhere. The altered target is $y - d_i e_i$. Its fit leaves
# no residual in row $i$, so its RSS is the one that we want. Its residuals are
#
# $$(I - H)(y - d_i e_i) = r - d_i (I - H) e_i .$$
#
# Expand the squared length. As $(I - H) r = r$, the cross term is $-2 d_i r_i$. As $I - H$ is its
# own square, the last term is $d_i^2 (1 - h_i)$. With $d_i = r_i / (1 - h_i)$,
#
# $$\mathrm{RSS}_{(i)} = \mathrm{RSS} - 2 d_i r_i + d_i^2 (1 - h_i) = \mathrm{RSS} - \frac{r_i^2}{1 - h_i} .$$
#
# </details>
#
# ### 4. Judge: a colleague's fit
#
# A colleague predicts the whole weight of 150 abalone from their length, and wants prediction
# intervals that suit small and large animals alike.

# %%
catch = abalone.sample(150).frame
plots.diagnostics(rl.infer(catch[["length"]], catch.whole))

# %% [markdown]
# The plots show more than one fault. Which single change do you advise: `"drop"` the marked row,
# use `"robust"` standard errors, add the `"square"` of length, or take `"logs"` of both variables?

# %%
answer = ...
rl.exercise("choose-a-remedy").check(answer)

# %% [markdown]
# ## Summary
#
# - An interval is only as good as its assumptions. Plot the residuals: check the mean, then the
#   spread, then normality.
# - Leverage says how unusual a row's features are. Cook's distance says how far the row moves the
#   fit. Look into such a row before you drop it.
# - Under heteroscedasticity, HC3 mends the standard errors. Prediction intervals need a model of
#   the noise, such as weights or a log scale.
# - Indicators, interactions and powers are just more columns. Judge them on rows left out.
# - Compare fits on one scale, and if rows are ordered in time, hold out the future.
#
# {{next}}
#
# <!-- slide: To take away
# - Plot the residuals before you trust an interval.
# - Look into an influential row. Do not just delete it.
# - HC3 mends standard errors. Weights and logs change the fit.
# - Linear means linear in $w$.
# Notes: Next: lesson 10, on a table of their own.
# -->
