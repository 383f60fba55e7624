# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - derive the normal equations, and solve them in three lines of NumPy;
# - judge a fit by $R^2$ and by its residuals, and say what each can hide;
# - recognise data that have no single best line.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Which line is best?
#
# **Regression** predicts a number: the age of a shellfish, the fat in a piece of meat.
# **Classification** predicts a label: spam or not. The difference matters, because a number can be
# *nearly* right. A prediction of 11 for a true 10 is better than a prediction of 50, so we need a
# way to say how wrong we are.
#
# Our first data set, `wave`, has one feature $x$ and a target $y$. It is made up, so for once we
# know the truth behind it.

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=4, suppress=True)
wave = rl.datasets.load("wave")
x, y = wave.X[:, 0], wave.y
wave

# %% [markdown]
# There are 200 rows, with $x$ between 0 and 1 and $y$ between about 3 and 4.7.
#
# A line predicts $\hat{y} = b + wx$, with intercept $b$ and slope $w$. It misses each point by a
# **residual**, $y_i - \hat{y}_i$. Adding the residuals up is no use, because misses above and below
# would cancel. So we square them first, which gives the **residual sum of squares**:
#
# $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat{y}_i)^2 .$$
#
# Squaring makes one miss of 2 cost as much as four misses of 1. It also makes the error a smooth
# function of $b$ and $w$, which is what will let us solve for the best line. First, though, try to
# find it by hand. The right panel is a contour map of RSS: each point on it is one whole line.
#
# > **Predict.** You find the best intercept for the slope you start with. Then you steepen the
# > line. Is that intercept still the best?
#
# <!-- slide: Which line is best?
# A line misses each point by a **residual**. Square them, and add:
#
# $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat{y}_i)^2$$
#
# The best line has the lowest RSS.
# Notes: Regression predicts a number, classification a label. Ask why we do not just add the
# residuals: they cancel.
# -->
#
# <!-- slide: Predict
# You find the best intercept for one slope. Then you steepen the line.
#
# **Is that intercept still the best?**
# Notes: Take a show of hands before going on.
# -->
#
# <!-- slide: Find the line by hand
# @output
# @pause
# No. The valley runs diagonally, but there is only one valley.
# Notes: Let the room call out moves until RSS is below 1.5. The best is slope 1.7, intercept 3.0.
# -->

# %%
explore.line_by_hand()

# %% [markdown]
# > **Try.** Get RSS below 1.5, moving one slider at a time. How often do you have to switch? Can
# > you then reach the very middle of the rings?
#
# <details><summary>What you should have seen</summary>
#
# No: a steeper line needs a lower intercept, so the valley runs diagonally and you have to zigzag
# down it. Near the bottom, one notch of either slider alone can be too coarse, and you have to move
# both. The lowest you can reach is slope 1.7 and intercept 3.0, with RSS 1.23. There is only one
# valley. The surface is a bowl, so the place where it is flat is the best line of all.
#
# </details>

# %% [markdown]
# ## The normal equations
#
# Two sliders were tedious, and real data have dozens of features. Let us find the bottom of the
# bowl by calculus, for any number of them.
#
# Put the features in a matrix $X$, one row for each observation. The intercept needs no special
# treatment: add a **column of ones** to $X$, and its coefficient is added to every prediction,
# which is just what an intercept does. All the predictions are now one product, $Xw$, and
#
# $$\mathrm{RSS}(w) = (y - Xw)^\top (y - Xw) = y^\top y - 2\, w^\top X^\top y + w^\top X^\top X w .$$
#
# The two cross terms merged because $y^\top X w$ is a single number, and so equals its own
# transpose. Now take the **gradient** $\nabla$, the vector of derivatives with respect to each
# coefficient, term by term. The first term has no $w$ in it. The second is linear in $w$, like
# $-2cw$, whose derivative is $-2c$. The third is quadratic, like $aw^2$, whose derivative is $2aw$.
# So
#
# $$\nabla \mathrm{RSS} = -2 X^\top y + 2 X^\top X w = -2 X^\top (y - Xw) .$$
#
# At the bottom of the bowl the gradient is zero. That gives the **normal equations** and, if
# $X^\top X$ has an inverse, their solution:
#
# $$X^\top X \hat{w} = X^\top y \qquad \Longrightarrow \qquad \hat{w} = (X^\top X)^{-1} X^\top y .$$
#
# This is **ordinary least squares**, or OLS. "Normal" here means perpendicular. The equations say
# $X^\top (y - X\hat{w}) = 0$: the residuals are at right angles to every column. If they still
# leaned towards some column, adding a little more of that column would shorten them. So $X\hat{w}$
# is the **projection** of $y$ onto the columns: of all their combinations, the nearest to $y$, as
# the nearest spot on the floor is straight below you.
#
# ### The model behind the line
#
# That was geometry, and holds for any numbers. To learn about the world from $\hat{w}$, we need a
# **linear model** of how the data arose, with true coefficients $w$ and random **noise**
# $\varepsilon$:
#
# $$y = Xw + \varepsilon .$$
#
# It assumes that the noise has **mean zero** whatever the features are, so that the line has the
# right shape; that it has the **same variance** $\sigma^2$ in every row; and that the rows' noises
# are **independent**. The first alone makes $\hat{w}$ right on average. The others say how far off
# it may be, which is the subject of [lesson 11](11-uncertainty.ipynb).

# %% [markdown]
# ## From scratch
#
# The code is the equation. `np.linalg.solve(A, c)` finds the $w$ for which $Aw = c$.
#
# <!-- slide: The bottom of the bowl
# $$\mathrm{RSS}(w) = (y - Xw)^\top (y - Xw)$$
# @pause
# $$\nabla \mathrm{RSS} = -2 X^\top (y - Xw) = 0$$
# @pause
# $$\hat{w} = (X^\top X)^{-1} X^\top y$$
# Notes: The intercept is the coefficient of a column of ones. The middle line says that the
# residuals are perpendicular to every column: the fit is the projection of y onto the columns.
# -->
#
# <!-- slide: The model behind the line
# $$y = Xw + \varepsilon$$
#
# The noise has **mean zero** and **one variance**, and is **independent** from row to row.
# Notes: Fitting needs none of this. Trusting the fit does: lessons 11 and 12.
# -->
#
# <!-- slide: The code is the equation
# @code
# @output
# Write the inverse on paper. **Solve** in code.
# Notes: Ask what happens if the inverse is dropped. The shapes still match, so there is no error,
# only nonsense.
# -->


# %%
def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


X = np.column_stack([np.ones(len(x)), x])
w = least_squares(X, y)
print("intercept and slope:", w)

# %% [markdown]
# These are close to what you found by hand. We can check the claim about right angles too, and then
# draw the line.

# %%
residuals = y - X @ w
print("residuals are perpendicular to every column:", np.allclose(X.T @ residuals, 0))
plots.fits(wave, x, {"Least squares": X @ w}, alt="A straight line through wavy points.")

# %% [markdown]
# The line runs through the middle of the points. Since the residuals are perpendicular to the
# column of ones, they add up to zero: those above the line balance those below.
#
# The library and scikit-learn both add the intercept for you, so they take the features alone,
# without the ones.

# %%
from sklearn.linear_model import LinearRegression

fit = rl.ols(wave.X, y)
peer = LinearRegression().fit(wave.X, y)
rl.table(
    {
        "": ["intercept", "slope"],
        "from scratch": w,
        "rl.ols": [fit.intercept, *fit.coef],
        "scikit-learn": [peer.intercept_, *peer.coef_],
    },
    digits=7,
)

# %% [markdown]
# All three agree in every digit shown.

# %% [markdown]
# ## How good is the fit?
#
# Least squares always returns a line, however little the data resemble one. The coefficients cannot
# tell you whether to trust it. To see why, we build two data sets around our line. We fit a line to
# pure noise and keep its residuals. Then we add them to our line, once at the size of `wave`'s
# residuals, and once nine times as large.

# %%
fitted = fit.predict(x)
noise = np.random.default_rng(0).normal(size=len(x))
scatter = noise - rl.ols(x, noise).predict(x)
scatter *= residuals.std() / scatter.std()
tight, loose = fitted + scatter, fitted + 9 * scatter

for name, target in [("tight", tight), ("loose", loose)]:
    again = rl.ols(x, target)
    r = np.corrcoef(again.predict(x), target)[0, 1]
    print(f"{name:5}  b = {again.intercept:.4f}  w = {again.coef[0]:.4f}  correlation {r:.2f}")

# %% [markdown]
# The coefficients are *the same*. Residuals are perpendicular to every column however far you
# stretch them, so the old line still solves the normal equations. What differs is the
# **correlation** between prediction and target, which is 1 if they rise exactly in step and 0 if
# they are unrelated: 0.99 for one, and 0.58 for the other.
#
# <!-- slide: Same line, different fit
# @output
# The coefficients cannot tell you how good a fit is.
# Notes: The right panel is the left one with every residual stretched nine times.
# -->

# %%
plots.scatters(
    {"Correlation 0.99": (x, tight), "Correlation 0.58": (x, loose)},
    line=(fit.intercept, fit.coef[0]),
    alt="The same line through points close to it, and through a wide, shapeless cloud.",
)

# %% [markdown]
# You would bet on a prediction from the left panel, and hardly on one from the right. The usual way
# to put a number on this compares the fit with the laziest possible model, which always predicts
# the mean $\bar{y}$:
#
# $$R^2 = 1 - \frac{\mathrm{RSS}}{\sum_i (y_i - \bar{y})^2} .$$
#
# $R^2$ is 1 for a perfect fit, and 0 for one that is no better than the mean. For least squares
# with an intercept, scored on the rows it was fitted to, it is the square of the correlation above.
# On new rows it can even be negative.
#
# > **Predict.** The slider stretches the residuals of 100 such points, and refits the line.
# > Which will move: the intercept, the slope, or $R^2$?
#
# <!-- slide: Predict
# $$R^2 = 1 - \frac{\mathrm{RSS}}{\sum_i (y_i - \bar{y})^2}$$
#
# We stretch the residuals, and refit.
#
# **Which moves: the intercept, the slope, or $R^2$?**
# Notes: The denominator is the error of always predicting the mean.
# -->
#
# <!-- slide: Turn up the noise
# @output
# @pause
# Only $R^2$. A low $R^2$ need not mean a small effect.
# Notes: Stop at 6.5, where R² is one half, and ask whether the trend has gone.
# -->

# %%
explore.growing_noise()

# %% [markdown]
# > **Try.** Find where $R^2$ drops below one half. Has the trend gone? Then go to the left end.
#
# <details><summary>What you should have seen</summary>
#
# Only $R^2$ moves. It reaches one half at 6.5, and the trend is as steep as ever. At the left end
# the points lie on the line and $R^2 = 1$. So $R^2$ weighs the trend against the scatter. By itself
# it does not say how large an effect is.
#
# </details>
#
# ### One number is not enough
#
# In 1973 the statistician Francis Anscombe published four small data sets, made to teach one
# lesson. Fit each of them.

# %%
anscombe = rl.datasets.load("anscombe")
quartet = {name: anscombe.subset(name) for name in ["I", "II", "III", "IV"]}
for name, d in quartet.items():
    line = rl.ols(d.X, d.y)
    score = line.score(d.X, d.y)
    print(f"{name:3}  b = {line.intercept:.2f}  w = {line.coef[0]:.2f}  R² = {score:.2f}")

# %% [markdown]
# To two decimals they have the same line and the same $R^2$. Now look at them.
#
# <!-- slide: One line, one R², four stories
# @output
# @pause
# Always plot.
# Notes: Anscombe's quartet. Ask the room to describe each panel: fine, a curve, an outlier, one
# point deciding everything.
# -->

# %%
plots.scatters(
    {name: (d.X, d.y) for name, d in quartet.items()},
    line=(3, 0.5),
    alt="One line through a loose cloud, an arch, a line with an outlier, and a stack of points.",
)

# %% [markdown]
# Only the first is what you imagined. The second is a curve. The third is a tight line, tilted by
# one outlier. In the fourth, a single point decides the slope all by itself.
#
# With many features you cannot plot the data like this, but you can always plot the **residuals**
# against the predictions. If the model has caught all there is to catch, they form a shapeless band
# around zero. Here are those of `wave`.
#
# <!-- slide: R² is 0.976. Are we done?
# @picture
# @pause
# No: the residuals hold a wave. The line **underfits**.
# Notes: This is the puzzle that lesson 02 solves.
# -->

# %%
print(f"R² = {fit.score(x, y):.3f}")
plots.scatters(
    {"Residuals of the straight line": (fitted, y - fitted)},
    line=(0, 0),
    xlabel="prediction",
    ylabel="residual",
    alt="The residuals rise and fall in five regular waves.",
)

# %% [markdown]
# $R^2$ is 0.976, which sounds like a finished job, yet the residuals hold five regular waves. That
# is a pattern we could have predicted and did not: the model's first assumption fails. The line
# **underfits**. It is not flexible enough for the truth, and more rows would not cure that.

# %% [markdown]
# ## Real data: the age of an abalone
#
# An abalone is a sea snail. To learn its age you cut the shell and count its rings under a
# microscope. It would be much easier to measure and weigh it. We have 4,177 of them, with their sex
# (coded 1 for male, −1 for female, 0 for infant), three sizes and four weights. Fitting on
# `.frame`, a pandas table, puts the features' names on the result. (That coding of sex is the
# textbook's, and a poor one. [Lesson 12](12-diagnostics.ipynb) does better.)

# %%
abalone = rl.datasets.load("abalone")
age = rl.ols(abalone.frame, abalone.y)
print(f"R² = {age.score(abalone.X, abalone.y):.3f}")
age

# %% [markdown]
# The measurements account for about half of the variation in rings. This table shows the two
# strengths of least squares. It is **cheap**: the fit took milliseconds, and there was
# nothing to tune. And it is **readable**: each coefficient is the change in the prediction for one
# more unit of that feature, *with the others held fixed*. An extra 0.1 of shell weight adds about
# 0.86 rings to the prediction.
#
# Mind those last words, though. Whole weight counts for +9.3 and the weight of the meat ("shucked")
# for −20.3, although heavy animals have more of both. Lesson 03 comes back to this.
#
# Now take our own advice, and plot the residuals.
#
# <!-- slide: The abalone's residuals
# @output
# @pause
# The noise grows with the prediction, and one row is suspect.
# Notes: Row 2051 has a height of 1.13, and halves that coefficient. Lesson 12 takes up both faults.
# -->

# %%
predicted = age.predict(abalone.X)
plots.scatters(
    {"Residuals of the abalone": (predicted, abalone.y - predicted)},
    line=(0, 0),
    ring=2051,
    xlabel="predicted rings",
    ylabel="residual",
    alt="Residuals that fan out to the right. Row 2051 lies far below the rest.",
)

# %% [markdown]
# The stripes are harmless: rings are whole numbers. The fan is not. The residuals' standard
# deviation grows from 1.5 in the fifth with the lowest predictions to 3.3 in the highest, so the
# second assumption fails. Unequal variance is called **heteroscedasticity**. And row 2051 claims a
# height of 1.13, over twice that of any other animal. Fit again without it.

# %%
rest = abalone.subset(np.arange(len(abalone.y)) != 2051)
print(f"coefficient of height, all rows: {age.coef[3]:.1f}")
print(f"without row 2051:                {rl.ols(rest.X, rest.y).coef[3]:.1f}")

# %% [markdown]
# One row in 4,177 halves a coefficient, as one point set the slope of Anscombe's fourth line.
# [Lesson 12](12-diagnostics.ipynb) shows how to find such rows, and what to do about them and the
# fan.

# %% [markdown]
# ## When there is no inverse
#
# Our formula came with an "if". Suppose that one column repeats another. Then any amount of
# coefficient can move from one copy to the other without changing a single prediction.
#
# <!-- slide: When there is no inverse
# Repeat a column, and many $w$ tie:
# @output
# It always happens when $p > n$.
#
# Check the **rank**, and not `det == 0`.
# Notes: A determinant depends on the units, and rounding rarely leaves it exactly zero.
# -->

# %%
twice = np.column_stack([X, x])
for candidate in [[w[0], w[1], 0], [w[0], 0, w[1]], [w[0], w[1] + 100, -100]]:
    print(np.array(candidate), f" RSS {np.sum((y - twice @ candidate) ** 2):.4f}")

# %% [markdown]
# All three have the same RSS. The bowl has become a trough with a level floor, and no single $w$ is
# best. In matrix language, $X^\top X$ is **singular**: it has no inverse. The same happens whenever
# a column is a combination of others, such as a total beside its parts. The **rank** of $X$ counts
# the columns that really are independent.
#
# It *must* happen when there are more features than rows, $p > n$, because $n$ equations cannot pin
# down more than $n$ unknowns. Faced with a tie, `rl.ols` returns the solution with the smallest
# $\sum_j w_j^2$, and tells you.

# %%
rl.ols(np.column_stack([x, x]), y)

# %% [markdown]
# The two copies share the slope equally. Here is the other case: five abalone, and eight features.

# %%
few = abalone.subset(slice(5))
tiny = rl.ols(few.X, few.y)
print(f"rank {tiny.rank}; R² on those five: {tiny.score(few.X, few.y):.2f}")
print(f"R² on all the abalone: {tiny.score(abalone.X, abalone.y):.0f}")

# %% [markdown]
# The intercept and four independent columns are enough to hit five points exactly. That perfect fit
# is worthless: on the other animals it does far worse than guessing the mean.

# %% [markdown]
# ## Three traps
#
# ### Trap: dropping the inverse
#
# The formula is sometimes copied as $(X^\top X)\, X^\top y$, without its $-1$. The shapes still
# match, so NumPy does not complain.

# %%
wrong = (X.T @ X) @ X.T @ y
print("without the inverse:", wrong.round())
print("with it:            ", least_squares(X, y))

# %% [markdown]
# A line that starts above 200,000 is no fit to data between 3 and 5. Plot every fit, or check that
# its residuals are perpendicular to the columns.
#
# ### Trap: testing `det == 0`
#
# A singular matrix has determinant zero, so it is tempting to guard the formula with
# `if det(X.T @ X) == 0`. In floating point that test fails in both directions.

# %%
rng = np.random.default_rng(0)
healthy = 1e-4 * rng.normal(size=(200, 60))  # independent columns, in small units
parts = 1e3 * rng.normal(size=(200, 20))
broken = np.column_stack([parts, parts @ rng.normal(size=20)])  # the last is a mix of the rest

for name, A in [("healthy", healthy), ("broken", broken)]:
    det = abs(np.linalg.det(A.T @ A))
    size = f"about 1e{round(np.log10(det), -1):.0f}" if det else "exactly 0"
    print(f"{name:7}  determinant {size:11}  rank {rl.ols(A, y).rank} of {A.shape[1]}")

# %% [markdown]
# The healthy matrix sets off the alarm, and the singular one has an enormous determinant. (We print
# only its rough size, since its digits are rounding error.) This determinant is a product of one
# factor for each column. Sixty small factors round to zero. In the broken matrix one factor should
# be zero, but rounding leaves it just off, and twenty others of about $10^8$ multiply it. Change
# the units and you can have any size you like, so the size means nothing.
#
# Ask for the rank instead: `fit.rank` counts the features, with the intercept apart, and
# `np.linalg.matrix_rank(A)` counts the independent columns of any matrix.
#
# ### Trap: `inv` in place of a solve
#
# The formula has an inverse in it, but the code should not. Computing the inverse and then
# multiplying by it is more work than solving, and it adds rounding error. Here a polynomial of
# degree 9 can fit the target *exactly*, so any residual is the computer's doing.

# %%
powers = np.vander(x, 10, increasing=True)  # the columns 1, x, x², …, x⁹
exact = powers.sum(axis=1)
answers = {
    "inv": np.linalg.inv(powers.T @ powers) @ (powers.T @ exact),
    "solve": least_squares(powers, exact),
    "rl.ols": rl.ols(powers, exact, intercept=False).coef,
}
for name, coef in answers.items():
    worst = np.abs(exact - powers @ coef).max()
    print(f"{name:6}  fits to 6 decimals: {worst < 1e-6!s:5}  to 12 decimals: {worst < 1e-12}")

# %% [markdown]
# `inv` cannot even manage six decimals, and `solve` can. Write the inverse on paper, and solve in
# code.
#
# `rl.ols` does better again, because it never forms $X^\top X$, a step that itself loses digits. It
# uses the **QR decomposition**, $X = QR$. The columns of $Q$ have the same combinations as those of
# $X$, but are perpendicular and of length 1, so $Q^\top Q = I$. The matrix $R$ is triangular. The
# normal equations become $R^\top R \hat{w} = R^\top Q^\top y$, that is, $R\hat{w} = Q^\top y$,
# which is solved one unknown at a time from the last row up.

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
# ### 1. Recall: the normal equations
#
# Without looking back, return the least-squares $w$. Use the columns of `X` just as they are.


# %%
def my_least_squares(X, y):
    return ...


rl.exercise("normal-equations").check(my_least_squares)

# %% [markdown]
# ### 2. Build: a fit through a known point
#
# Sometimes one point is known exactly: a scale has been calibrated against a standard weight. Of
# all the fits $\hat{y} = b + x^\top w$ that predict exactly `y0` at `x0`, find the one with the
# lowest RSS, and return the pair `b, w`: a number and an array. Here `X` has no column of ones,
# and `x0` has a value for each feature.


# %%
def fit_through(X, y, x0, y0):
    return ...


rl.exercise("fit-through").check(fit_through)

# %% [markdown]
# ### 3. Derive: what stretching does to R²
#
# A least-squares fit with an intercept has an $R^2$ of `r2`. As in the explorer, we multiply every
# residual by `c`, and refit. On paper, find the new $R^2$ from those two numbers alone. Start by
# splitting $\sum_i (y_i - \bar{y})^2$ into a part from the fit and a part from the residuals.


# %%
def stretched_r2(r2, c):
    return ...


rl.exercise("stretched-r2").check(stretched_r2)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. With $r$ for the residuals, $y - \bar{y} = (\hat{y} - \bar{y}) + r$.
# 2. The first part is a combination of the columns, counting the ones, so $r$ is perpendicular to
#    it. By Pythagoras the total sum of squares is $T = F + \mathrm{RSS}$, where
#    $F = \sum_i (\hat{y}_i - \bar{y})^2$.
# 3. So $\mathrm{RSS} = (1 - R^2)\, T$ and $F = R^2\, T$.
# 4. Stretching leaves $\hat{y}$, $\bar{y}$ and $F$ alone, and multiplies RSS by $c^2$. The new
#    $R^2$ is $F / (F + c^2\, \mathrm{RSS})$, and $T$ cancels:
#
# $$R^2_{\text{new}} = \frac{R^2}{R^2 + c^2 (1 - R^2)} .$$
#
# For 0.976 and $c = 9$ that is about a third: the square of the loose cloud's correlation, 0.58.
#
# </details>
#
# ### 4. Judge: which line should bend?
#
# Here are the residuals of four straight lines, each predicting one measurement of 209 abalone from
# another. You may let *one* of them bend, by adding the square of its feature as a column. Which
# would shed the largest share of its squared error on other abalone: `"A"`, `"B"`, `"C"` or `"D"`?

# %%
some = abalone.frame.assign(rings=abalone.y)[::20]
pairs = [("shell", "rings"), ("whole", "shucked"), ("length", "whole"), ("length", "diameter")]
panels = {}
for letter, (feature, target) in zip("ABCD", pairs, strict=True):
    u, v = some[feature].to_numpy(), some[target].to_numpy()
    line = rl.ols(u, v)
    guess, miss = line.predict(u), v - line.predict(u)
    title = f"{letter}: R² = {line.score(u, v):.2f}"
    panels[title] = ((guess - guess.mean()) / guess.std(), miss / miss.std())
plots.scatters(
    panels,
    line=(0, 0),
    xlabel="prediction, rescaled",
    ylabel="residual, rescaled",
    alt="Four residual plots: a lopsided cloud, a fan, a valley, and a level band with strays.",
)

# %%
answer = ...
rl.exercise("worth-a-bend").check(answer)

# %% [markdown]
# ## Summary
#
# - Least squares minimises RSS. Setting the gradient to zero gives $X^\top X \hat{w} = X^\top y$:
#   the fit is a projection, and the residuals are perpendicular to every column.
# - The model $y = Xw + \varepsilon$ assumes independent noise, with mean zero and one variance.
# - The intercept is the coefficient of a column of ones.
# - The coefficients do not say how good a fit is, and $R^2$ does not say whether its shape is
#   right. Plot the residuals.
# - With dependent columns, or $p > n$, many $w$ tie. Check the rank, not the determinant.
#
# {{next}}
#
# <!-- slide: To take away
# - Least squares solves $X^\top X w = X^\top y$.
# - $R^2$ says how tight the fit is.
# - The residual plot says whether its shape is right.
# Notes: Next: catching the wave with nothing but straight lines.
# -->
