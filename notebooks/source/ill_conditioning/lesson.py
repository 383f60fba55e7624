# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - say why least squares sometimes returns enormous coefficients;
# - take a table apart into its strong and weak directions, with the SVD;
# - say what ridge does to each direction, and compute ridge that way;
# - tell when ridge brings the coefficients closer to the truth, and when it cannot.
#
# ## Ten harmless columns
#
# In lesson 03, least squares gave wild coefficients when the features were nearly copies of each
# other, and ridge calmed them. But how wild can they get? And how does a single number, $\lambda$,
# know which part of a fit needs calming?
#
# An extreme case shows it best. The *Hilbert matrix* is a made-up table with ten rows and ten
# columns. Its first row is $1, \frac{1}{2}, \frac{1}{3}, \ldots$, its second is
# $\frac{1}{2}, \frac{1}{3}, \frac{1}{4}, \ldots$, and so on. Our target is five 0s followed by five
# 1s.
#
# <!-- slide: Ten harmless columns: the Hilbert matrix
# @output
# Row $i$ of column $j$ holds $1 / (i + j - 1)$.
# Notes: Ten rows and ten features. We must mix the curves on the left to make the step on the
# right. Take bids for the largest coefficient.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

hilbert = rl.datasets.load("hilbert")
X, y = hilbert.X, hilbert.y
plots.hilbert_columns(X, y)

# %% [markdown]
# Each curve on the left is one column. To fit the target, we must mix these smooth, similar curves
# so that they make the sharp step on the right.
#
# It can be done. We leave out the intercept for now. Then each row is one equation for the ten
# coefficients, and these ten equations have exactly one solution.
#
# > **Predict.** Every number in the table lies between 0 and 1. Roughly how large is the largest
# > coefficient?

# %%
exact = rl.ols(X, y, intercept=False)
print(f"R²: {exact.score(X, y):.3f}")
print(f"largest coefficient: {np.abs(exact.coef).max():.2g}")

# %% [markdown]
# The fit is perfect, and its largest coefficient is about six hundred billion. (`e+11` is Python's
# way to write $\times 10^{11}$.) This is no bug: exact arithmetic gives the same answer.
#
# Does that matter, if the fit is perfect? Let us change the features very slightly, by rounding
# them to six decimals, and predict again with the same coefficients. For comparison, we do the same
# with a gentle ridge.
#
# <!-- slide: A perfect fit that is useless
# Fit the Hilbert data. Round the features to six decimals, and predict again.
# @output
# @pause
# Tiny changes in, huge changes out: the problem is **ill-conditioned**.
# Notes: Least squares has an R² of 1. The targets are 0 and 1, so compare the change with that.
# -->

# %%
gentle = rl.ridge(X, y, 1e-4, intercept=False)
for name, fit in [("least squares", exact), ("ridge", gentle)]:
    largest = np.abs(fit.coef).max()
    change = np.abs(fit.predict(X.round(6)) - fit.predict(X)).max()
    print(f"{name}: largest coefficient {largest:.2g}")
    print(f"    a prediction moves by {change:.0e}")

# %% [markdown]
# A prediction that should be 0 or 1 has moved by hundreds of thousands. The huge coefficients had
# been cancelling each other, and the rounding upset their balance. Ridge hardly notices.
#
# When a tiny change in the data can make a huge change in the answer, we call the problem
# **ill-conditioned**. To see where that comes from, we start with the smallest example there is.
#
# ## Two points
#
# Rest a plank on two bricks, and slip a coin under one end. If the bricks are far apart, the plank
# barely tilts. If they are close together, the same coin tips it a long way.
#
# A line through two points is such a plank. In both panels it starts level, along the dashes. Then
# we nudge the right-hand point up from its hollow ring, by the same small amount.
#
# <!-- slide: The same nudge, twice
# @output
# The slope moves by the nudge **divided by the gap**.
# Notes: A plank on two bricks, with a coin slipped under one end. Dividing by something small is
# the whole story of this lesson.
# -->

# %%
plots.plank_on_two_points(gaps=[2, 0.2], nudge=0.2)

# %% [markdown]
# A slope is a rise divided by a run. So when we nudge one target,
#
# $$\text{change in the slope} = \frac{\text{nudge}}{\text{gap between the points}} .$$
#
# A gap ten times smaller makes a change ten times larger. And real targets are nudged all the time,
# by noise. Remember this fraction, because every explosion in this lesson is a *division by
# something small*.
#
# ## Strong and weak directions
#
# With one feature, the small thing that we divide by is easy to see: it is the gap. What plays the
# part of the gap when there are ten features?
#
# Take a table that is small enough to draw, with two rows and two similar columns. Think of it as a
# machine. We feed in two coefficients, $w$, and out come two predictions, $Xw$. Let us feed it
# twice.

# %%
small = np.array([[1.4, 1.2], [0.4, 0.8]])
print("w = (1,  1) gives", (small @ [1, 1]).round(1))
print("w = (1, -1) gives", (small @ [1, -1]).round(1))

# %% [markdown]
# The two inputs are the same size, but their outputs are not. The first adds the columns, and gives
# large predictions. The second subtracts one column from the other, and they are so alike that
# little is left.
#
# To see the whole story, think of $w$ as an arrow from the origin. Its *length* is
# $\sqrt{w_1^2 + w_2^2}$, by Pythagoras. We feed in every $w$ of length 1, a whole circle of them,
# and draw what comes out.
#
# <!-- slide: A table turns a circle into an ellipse
# @picture
# One **direction** $v_j$ goes in. One **pattern** $u_j$ comes out, stretched by $d_j$.
# Notes: The table has two rows and two similar columns. Raising both coefficients moves the
# predictions a lot. Trading one for the other hardly moves them.
# -->

# %%
plots.svd(small)

# %% [markdown]
# The circle comes out as a thin ellipse. Two inputs are drawn as arrows, and each keeps its colour
# from the left panel to the right.
#
# The arrow $v_1$ raises both coefficients, like our first input. It comes out as the long arrow:
# the predictions feel it strongly. It is a *strong* direction.
#
# The arrow $v_2$ raises one coefficient and lowers the other, like our second. It comes out as the
# short arrow: the predictions hardly feel it. It is a *weak* direction.
#
# An arrow on the right tells us two things: which way it points, and how long it is. So we need
# three names in all:
#
# - A **direction**, $v_j$, is an arrow on the left: a way to change the coefficients, by a step of
#   length 1.
# - Its **pattern**, $u_j$, is the arrow on the right, rescaled to length 1. It says which
#   predictions rise and which fall. Here $u_1$ raises both, while $u_2$ raises the first and lowers
#   the second.
# - Its **singular value**, $d_j$, is the length of the arrow on the right: how far the predictions
#   move when the coefficients move by 1.
#
# So an arrow on the right is its length times its pattern, which is how the picture labels it:
#
# $$X v_j = d_j\, u_j .$$
#
# Notice that the arrows are perpendicular on the left, and *still* perpendicular on the right.
# Every table, of any size, has a set of directions like that. Finding them, with their patterns and
# singular values, is called the **singular value decomposition**, or SVD.
#
# NumPy does it in one call. It puts the patterns in the columns of `U`, and the singular values in
# `d`, largest first. The directions are in the *rows* of `Vt`, whose `t` stands for transposed.
#
# <!-- slide: The singular value decomposition
# Every table $X$ has perpendicular directions $v_j$ that it sends to perpendicular patterns $u_j$:
#
# $$X v_j = d_j\, u_j$$
#
# The stretch $d_j$ is a **singular value**. A small one marks a weak direction.
# Notes: In NumPy, U, d, Vt = np.linalg.svd(X). The patterns are the columns of U, and the
# directions are the rows of Vt.
# -->

# %%
U, d, Vt = np.linalg.svd(small)
print("singular values:", d.round(2))

v2, u2, d2 = Vt[1], U[:, 1], d[1]  # Python counts from 0
print("X v₂ equals d₂ u₂:", np.allclose(small @ v2, d2 * u2))  # equal but for rounding

# %% [markdown]
# The strong direction is stretched to 2.02, and the weak one is squashed to 0.32. Those are the
# lengths of the two arrows on the right of the picture.
#
# ## Least squares, one direction at a time
#
# Fitting runs the machine *backwards*. We know the predictions that we want, and ask which
# coefficients make them. What was squashed on the way out must be blown up on the way back.
#
# Let us check that, with targets of 3 and 0. Two coefficients can match two targets exactly, so
# fitting is just solving $Xw = y$. We nudge the targets by 0.1 along each pattern in turn, and see
# how far the coefficients move. `np.linalg.norm` gives the length of a vector.

# %%
targets = np.array([3.0, 0.0])
before = np.linalg.solve(small, targets)
for j in range(2):
    after = np.linalg.solve(small, targets + 0.1 * U[:, j])
    moved = np.linalg.norm(after - before)
    print(f"pattern {j + 1}: w moves by {moved:.3f}, and 0.1 / d is {0.1 / d[j]:.3f}")

# %% [markdown]
# The coefficients move by the nudge divided by the singular value. It is the plank again, and *the
# singular value is the gap*.
#
# That suggests a recipe for the whole of least squares: split the targets into patterns, and make
# each pattern by itself. The patterns are perpendicular, like east and north on a map. So we can
# reach our targets, the point $(3, 0)$, by going some way along the first, and then some way along
# the second.
#
# <!-- slide: A target, split into patterns
# @picture
# The amount of pattern $u_j$ in the target $y$ is $u_j^\top y$.
# Notes: This is the table with two rows. Its patterns are perpendicular, like east and north.
# -->

# %%
plots.target_in_patterns(small, targets)

# %% [markdown]
# *First, measure the amount of each pattern.* How far east is the point $(5, 2)$? Multiply it by
# the arrow for east, $(1, 0)$, entry by entry, and add up: you get 5. The same works for any arrow
# of length 1. Our $u_1$ is about $(0.9, 0.4)$, so its amount in the targets is
# $0.9 \cdot 3 + 0.4 \cdot 0 = 2.7$, as in the picture. In symbols,
#
# $$\text{amount of pattern } j = u_j^\top y .$$
#
# *Next, find how far to go along each direction.* Going a distance $c_j$ along direction $j$ makes
# $d_j c_j$ of its pattern. That must equal the amount, so
#
# $$c_j = \frac{u_j^\top y}{d_j} .$$
#
# *Last, add up the moves,* one for each of the $p$ directions:
#
# $$w = c_1 v_1 + c_2 v_2 + \dots + c_p v_p .$$
#
# Let us try it on the small table. `U.T @ targets` measures all the amounts at once.

# %%
c = (U.T @ targets) / d
print("by the recipe:", (c[0] * Vt[0] + c[1] * Vt[1]).round(3))
print("by solve:     ", before.round(3))

# %% [markdown]
# The recipe finds the same coefficients, and it shows its working. So now we can look inside the
# Hilbert fit. For each of its ten directions we draw the amount, the singular value and the
# distance, without their signs.
#
# <!-- slide: Least squares, one direction at a time
# The target $y$ holds an amount $u_j^\top y$ of pattern $j$.
# @pause
# Going a distance $c_j$ along direction $v_j$ makes $d_j c_j$ of it. So
#
# $$c_j = \frac{u_j^\top y}{d_j}$$
# @pause
# $$w = c_1 v_1 + c_2 v_2 + \dots + c_p v_p$$
# Notes: The patterns are perpendicular, so each can be matched by itself. The singular value plays
# the part of the gap between the two points.
# -->
#
# <!-- slide: Inside the Hilbert fit
# @output
# Least squares **divides by every singular value**, however small.
# Notes: Each line of the grid is a factor of a thousand. The amounts are ordinary, and the
# distances mirror the singular values.
# -->

# %%
U, d, Vt = np.linalg.svd(X)
amounts = U.T @ y
distances = amounts / d
plots.by_direction(
    {"least squares: distance c": distances, "amount in y": amounts, "singular value d": d},
    alt="The amounts are level. The singular values plunge, and the distances soar to match.",
)

# %% [markdown]
# There is the explosion. The amounts are all of an ordinary size. But the singular values plunge,
# on a scale where each grid line is a thousand times the one below, and so the distances soar.
#
# *Least squares divides by every singular value, however small.* It will go any distance along a
# weak direction to match a little more of the target, even if that little is only noise.
#
# ## What ridge does
#
# Ridge minimises RSS plus $\lambda$ times the squared length of $w$. So it must *pay* for distance.
# Let us see what it decides to buy.
#
# The moves along the directions are perpendicular, so by Pythagoras the squared length of $w$ is
# $c_1^2 + \dots + c_p^2$. Direction $j$ therefore adds $\lambda\, c_j^2$ to the penalty.
#
# The patterns are perpendicular too, so their squared misses add up in the same way. Of pattern $j$
# we want the amount $u_j^\top y$, and we make $d_j c_j$. The difference, squared, goes into RSS. So
# each direction has a little bill of its own:
#
# $$\underbrace{(u_j^\top y - d_j c_j)^2}_{\text{what we still miss}} + \underbrace{\lambda\, c_j^2}_{\text{the penalty}} .$$
#
# There is only one unknown here, $c_j$. The bill is lowest where its derivative is zero:
#
# $$-2 d_j\, (u_j^\top y - d_j c_j) + 2 \lambda c_j = 0 .$$
#
# Halve this, and gather the terms with $c_j$ on the left:
#
# $$(d_j^2 + \lambda)\, c_j = d_j\, u_j^\top y .$$
#
# Divide, and write the result so that the least-squares distance shows:
#
# $$c_j = \frac{d_j^2}{d_j^2 + \lambda} \cdot \frac{u_j^\top y}{d_j} .$$
#
# So ridge takes the least-squares distance, and multiplies it by a number between 0 and 1. That
# number is the direction's **shrinkage factor**:
#
# $$f_j = \frac{d_j^2}{d_j^2 + \lambda} .$$
#
# It is a contest between $d_j^2$ and $\lambda$. If $d_j^2$ is much the larger, the factor is nearly
# 1, and the direction is left alone. If $\lambda$ is much the larger, the factor is nearly 0, and
# the direction is switched off. At a tie, half is kept.
#
# <!-- slide: Ridge pays for distance
# Choose the distance $c_j$ along direction $j$ to minimise the miss plus the penalty:
#
# $$(u_j^\top y - d_j c_j)^2 + \lambda\, c_j^2$$
# @pause
# $$c_j = \frac{d_j^2}{d_j^2 + \lambda} \cdot \frac{u_j^\top y}{d_j}$$
#
# That is the least-squares distance, times a **shrinkage factor**.
# Notes: Set the derivative to zero. The factor is a contest between d squared and λ, and at a tie
# half is kept.
# -->
#
# <!-- slide: The Hilbert factors, at λ = 0.0001
# @output
# Notes: Read down the last column. Three directions are kept, nearly whole, and the rest are
# switched off.
# -->

# %%
factors = d**2 / (d**2 + 1e-4)
columns = {"direction": range(1, 11), "singular value d": d, "factor": factors.round(2)}
rl.table(columns, digits=2)

# %% [markdown]
# Our gentle ridge, with its $\lambda$ of $10^{-4}$, keeps the three strongest directions nearly
# whole, and switches off the rest. Here are the distances again, on the same axes as before.
#
# <!-- slide: The Hilbert fit, before and after ridge
# @output
# Ridge leaves strong directions alone, and **switches weak ones off**.
# Notes: These are the distances along each direction, at λ = 0.0001. The two lines agree until d
# squared falls below λ.
# -->

# %%
plots.by_direction(
    {"least squares": distances, "ridge": factors * distances},
    alt="The two agree for three directions. Then least squares soars, and ridge falls away.",
)

# %% [markdown]
# The two agree for three directions. They part at the fourth, the first whose $d_j^2$ is below
# $\lambda$. That is how one $\lambda$ knows what to calm. It shrinks most in the directions that
# the data say least about.
#
# > **Quick check.** Use the table of singular values. At $\lambda = 10^{-6}$, of how many
# > directions would ridge keep more than half?

# %%
answer = ...
rl.exercise("read-directions").check(answer)

# %% [markdown]
# ### From scratch
#
# The recipe is also a way to compute ridge. We cancel one $d_j$ in the formula for $c_j$, so that
# we never divide by a tiny singular value:
#
# $$c_j = \frac{d_j\, u_j^\top y}{d_j^2 + \lambda} .$$
#
# It works for a table with more rows than columns too. Part of $y$ then lies along none of the
# patterns. No coefficients can make that part, so it stays in the residuals. In the code,
# `full_matrices=False` tells NumPy to leave it aside, and return one pattern for each direction.
#
# <!-- slide: Ridge by the SVD
# @code
# Notes: Take the table apart, measure the target, choose the distances, and add up the moves. For
# an intercept, centre X and y first.
# -->


# %%
def ridge_by_svd(X, y, lam):
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    amounts = U.T @ y  # how much of each pattern is in y
    distances = d * amounts / (d**2 + lam)
    return Vt.T @ distances  # add up distance × direction


# %% [markdown]
# Most fits need an intercept. As in lesson 03, we allow for it by centring: we subtract each
# column's mean, and the target's, before we start. scikit-learn's `Ridge` does that by itself, and
# `solver="svd"` asks it to use our recipe.

# %%
from sklearn.linear_model import Ridge

ours = ridge_by_svd(X - X.mean(axis=0), y - y.mean(), 0.01)
model = Ridge(alpha=0.01, solver="svd").fit(X, y)
rl.table({"": hilbert.features, "from scratch": ours, "scikit-learn": model.coef_}, digits=6)

# %% [markdown]
# They agree in every digit shown.
#
# ### The ridge trace, explained
#
# In lesson 03 we drew the ridge trace, the coefficients against $\lambda$. Now we can see what
# drives it. The explorer has a trace on the left, and the ten shrinkage factors on the right. It
# counts a direction as *kept* if its factor is above a half.
#
# The table is still the Hilbert matrix, but the target is now ten ones, which its smooth columns
# match more easily than a step.
#
# > **Predict.** As $\lambda$ grows, will the directions fade all together, or one after another?
#
# <!-- slide: Predict
# We fit the Hilbert matrix to a target of ones, and raise $\lambda$. Direction $j$ keeps the share
#
# $$\frac{d_j^2}{d_j^2 + \lambda}$$
#
# **Do the directions fade together, or one after another?**
# Notes: Point back at how far apart the singular values are.
# -->
#
# <!-- slide: The Hilbert trace, beside its factors
# @output
# @pause
# One after another, the weakest first.
# Notes: Move slowly from the left. Each bar that falls takes one set of swings out of the trace.
# -->

# %%
explore.hilbert_trace()

# %% [markdown]
# > **Try.** Move slowly to the right, and watch the bars fall. Stop when the largest coefficient
# > first drops below 10. How large is the largest residual there?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The directions go one after another, the weakest first: five are kept, then four, three and two.
# The largest coefficient starts at 274. When it first drops below 10, the largest residual is still
# only 0.08.
#
# </details>
#
# So the weak directions supplied nearly all of the coefficients' size, and very little of the fit.
#
# ## Is the calmer answer closer to the truth?
#
# Ridge's coefficients are smaller and steadier. But are they more *right*? To find out, we do as in
# lesson 06, and choose the truth ourselves.
#
# We pick ten true coefficients, make targets from them, and add a little noise. Then we fit, and
# measure two things. One is the training MSE. The other is the *error in $w$*: the squared
# differences between the fitted and the true coefficients, added up. We average each over 200 noisy
# samples.


# %%
def average_errors(true_w, lam):
    rng = np.random.default_rng(0)  # the same noise for every λ
    in_w, training = [], []
    for _ in range(200):
        noisy = X @ true_w + rng.normal(0, 0.01, 10)  # noise with standard deviation 0.01
        w = ridge_by_svd(X, noisy, lam)
        in_w.append(np.sum((w - true_w) ** 2))
        training.append(np.mean((noisy - X @ w) ** 2))
    return np.mean(in_w), np.mean(training)


# %% [markdown]
# Our first truth is that every coefficient is 1. We try a range of penalties, from tiny to large.
#
# <!-- slide: A worse fit, with better coefficients
# @output
# The Hilbert matrix, with ten true coefficients of 1, and noisy targets.
# Notes: Training error only rises. The error in w falls as weak directions, full of noise, are
# switched off. It rises again when strong ones go too.
# -->

# %%
lams = np.geomspace(1e-8, 10, 19)
ones = np.ones(10)
ones_error, training = np.zeros(19), np.zeros(19)
for i, lam in enumerate(lams):
    ones_error[i], training[i] = average_errors(ones, lam)
plots.errors_by_penalty(
    lams,
    {"error in w": ones_error, "training MSE": training},
    alt="Training MSE only rises with λ. The error in w falls steeply, and then rises.",
)

# %% [markdown]
# The training MSE only rises, so by that measure ridge only does harm. Yet the error in $w$ first
# *falls*, to less than a ten-thousandth of where it began.
#
# To explain this U, look at one direction, with singular value $d$. Say that the true coefficients
# lie a distance $a$ along it. They put an amount $d\,a$ of its pattern into the targets, and noise
# adds a nudge. Least squares divides that amount by $d$, and finds
#
# $$\frac{d\,a + \text{nudge}}{d} = a + \frac{\text{nudge}}{d} .$$
#
# Ridge multiplies that by the shrinkage factor $f$. Subtract the true $a$, and ridge is off by
#
# $$-(1 - f)\, a + f\, \frac{\text{nudge}}{d} .$$
#
# The first part is the truth that ridge gives up, and the second is the noise that it lets in. This
# is a fixed number plus a wobble, as in lesson 06, so their squares add.
#
# Noise pushes the targets equally in every way that they can move. So along a pattern, as in a
# single row, its average square is $\sigma^2$, the variance of the noise. That leaves
#
# $$\text{average squared error} = \underbrace{(1 - f)^2\, a^2}_{\text{bias}^2} + \underbrace{f^2\, \sigma^2 / d^2}_{\text{variance}} .$$
#
# In a weak direction the variance is enormous, so switching it off is a bargain. That is the way
# down the U. In a strong direction there is little variance to save, and switching it off just
# throws away the truth. That is the way back up.
#
# ### Trap: steady does not mean right
#
# It is tempting to conclude that ridge finds the true coefficients. Let us try one more truth, a
# zigzag: $1, -1, 1, -1$ and so on. Nothing else changes. For scale, a dashed line shows the error
# of simply guessing that every coefficient is zero.
#
# <!-- slide: Why the error is a U
# Along one direction: the truth is $a$, the noise is $\sigma$, and ridge keeps the share $f$.
#
# $$\text{error} = (1 - f)^2\, a^2 + f^2\, \sigma^2 / d^2$$
# @pause
# Small $d$: switching off saves a huge variance.
#
# Large $d$: switching off only adds bias.
# Notes: The first term is bias squared, and the second is variance. Least squares has f = 1.
# -->
#
# <!-- slide: Trap: steady does not mean right
# @output
# Two true $w$ for the Hilbert matrix. Ridge misses the one along **weak directions**.
# Notes: These are the errors in w, with the same noise. The zigzag truth is 1, −1, 1, −1 and so on.
# -->

# %%
zigzag = np.array([1, -1, 1, -1, 1, -1, 1, -1, 1, -1])
zigzag_error = np.zeros(19)
for i, lam in enumerate(lams):
    zigzag_error[i], _ = average_errors(zigzag, lam)
plots.errors_by_penalty(
    lams,
    {"ones": ones_error, "zigzag": zigzag_error},
    guessing=np.sum(zigzag**2),
    alt="For the zigzag, the error falls only to the level of guessing zeros, and stays there.",
)

# %% [markdown]
# Ridge still stops the explosion. But for the zigzag, no $\lambda$ does much better than guessing
# zeros. To see why, we split each truth into directions, just as we split the target into patterns.
# Then we ask how much of its squared length lies along the three strongest.

# %%
for name, true_w in [("ones", ones), ("zigzag", zigzag)]:
    along = Vt @ true_w  # its distance along each of the ten directions
    share = np.sum(along[:3] ** 2) / np.sum(along**2)
    print(f"{name}: {share:.1%} lies along the three strongest directions")

# %% [markdown]
# The ones lie almost wholly along the directions that ridge keeps. The zigzag lies mostly along the
# weak ones: it adds a column, takes away a near copy, and leaves hardly a mark on the targets.
#
# Ridge cannot recover what the data barely record. Along a weak direction it answers "about zero",
# whatever the truth may be. So when features are near copies, a steady coefficient need not be a
# true one.
#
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
# ### 1. Recall: the shrinkage factors
#
# Without looking back, return the share of each direction that ridge keeps. `d` is an array of
# singular values.


# %%
def shrinkage_factors(d, lam):
    return ...


rl.exercise("shrinkage-factors").check(shrinkage_factors)

# %% [markdown]
# ### 2. Build: keep it or drop it
#
# Ridge fades directions out. A blunter cure, the *truncated SVD*, keeps each direction whole or
# drops it altogether.
#
# Write it with `np.linalg.svd` as your only solver. Centre the data first. Return the least-squares
# coefficients from only those directions whose singular value is above `tol` times the largest.
# Your function must cope with a singular value of exactly zero.


# %%
def truncated_svd(X, y, tol):
    return ...


rl.exercise("truncated-svd").check(truncated_svd)

# %% [markdown]
# ### 3. Derive: the best λ for one direction
#
# Where is the bottom of the U? Put $f = d^2 / (d^2 + \lambda)$ into the average squared error of
# one direction, and it becomes
#
# $$E(\lambda) = \frac{\lambda^2 a^2 + \sigma^2 d^2}{(d^2 + \lambda)^2} .$$
#
# Minimise this on paper, with no numerical search. Return the best $\lambda$, and then $E$ there.


# %%
def best_penalty(d, a, sigma):
    return ...


rl.exercise("best-penalty").check(best_penalty)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Use the quotient rule, and cancel one factor of $d^2 + \lambda$:
#
# $$E'(\lambda) = \frac{2 \lambda a^2 (d^2 + \lambda) - 2 (\lambda^2 a^2 + \sigma^2 d^2)}{(d^2 + \lambda)^3} = \frac{2 d^2 (\lambda a^2 - \sigma^2)}{(d^2 + \lambda)^3} .$$
#
# This is negative until $\lambda = \sigma^2 / a^2$, and positive after. There the top of $E$ is
# $\sigma^2 (\lambda + d^2)$, so
#
# $$E = \frac{\sigma^2}{d^2 + \lambda} = \frac{\sigma^2 a^2}{d^2 a^2 + \sigma^2} .$$
#
# That is below the $\sigma^2 / d^2$ of least squares. So more noise calls for a larger $\lambda$,
# and a larger truth for a smaller one, whatever $d$ is.
#
# </details>
#
# ### 4. Judge: four tables
#
# Each of four tables has two features, and a target with the same amount of noise. A colleague sums
# them up by $\kappa$ ("kappa"), the largest singular value divided by the smallest. She works it
# out on the raw columns, and again after standardising them. The cell makes up the tables, and you
# need only read its output.

# %%
recipes = {"A": (200, 9, 1e7), "B": (100_000, 0.02, 1), "C": (16, 0.07, 1), "D": (10, 9, 1)}
rng, tables = np.random.default_rng(0), {}
for name, (rows, spread, unit) in recipes.items():
    first, other = rng.normal(size=(2, rows))
    tables[name] = np.column_stack([first, unit * (first + spread * other)])
plots.kappa_report(tables)

# %% [markdown]
# You fit least squares to each table, standardised. In which would fresh noise move the
# coefficients most?

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("shakiest-table").check(answer)

# %% [markdown]
# ## Summary
#
# - A problem is ill-conditioned when tiny changes in the data can make huge changes in the answer.
# - The SVD splits a table into perpendicular directions. A singular value says how strongly the
#   predictions feel its direction. Near copies among the columns make weak directions.
# - Least squares divides by every singular value, so weak directions magnify noise.
# - Ridge multiplies each direction by $d^2 / (d^2 + \lambda)$. It keeps the strong ones, and
#   switches off the weak.
# - That can bring the coefficients far closer to the truth, but it cannot recover a truth that lies
#   along weak directions.
#
# {{next}}
#
# <!-- slide: To take away
# - The SVD splits a table into strong and weak directions.
# - Least squares divides by each singular value $d$, so weak directions magnify noise.
# - Ridge switches off those with $d^2$ below $\lambda$.
# - What lies along them is lost, whether noise or truth.
# Notes: Next: the ways to compute ridge, and why two programs can disagree.
# -->
#
# ## Going further
#
# Everything from here on is optional, and each section can be read by itself.
#
# ### Two points, shaken
#
# What does noise do to the plank, and can ridge steady it? The explorer takes two points on a true
# line of slope 1, and jitters them at random, both sideways and up and down. It does this twenty
# times, and fits a line to each pair: by least squares on the left, and by ridge on the right.
#
# > **Predict.** Least squares passes exactly through both points every time. As the jitter grows,
# > what will its twenty lines look like?

# %%
explore.two_points()

# %% [markdown]
# > **Try.** Raise the jitter to its right end, and read the spread of the least-squares slopes.
# > Then raise $\lambda$ to 0.1. What happens to the spread of ridge's slopes, and to their mean?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The least-squares lines fan out, and their slopes have a standard deviation of 2.18. The wildest
# line comes from the pair that landed closest together. Ridge cuts the spread to 0.35, but its mean
# slope is only 0.36.
#
# </details>
#
# This is the trade of lesson 06: ridge has less variance, and pays for it with bias.
#
# ### The condition number
#
# It is handy to have one number for how ill-conditioned a table is. The **condition number**,
# $\kappa$, compares its strongest direction with its weakest:
#
# $$\kappa = \frac{d_{\max}}{d_{\min}} .$$
#
# It says how thin the ellipse is. It is 1 for perpendicular columns of equal length, and infinite
# when one column is an exact mix of the others.
#
# You may have met the *determinant*, a number that is zero for a singular matrix. Would a tiny
# determinant do as a warning? No, because it changes with the units. The identity matrix is as
# healthy as a table can be. Watch what happens when we divide it by 200,000.

# %%
for name, table in [("Hilbert", X), ("identity / 200,000", np.eye(10) / 200_000)]:
    print(f"{name}: determinant {np.linalg.det(table):.0e}, κ {np.linalg.cond(table):.1e}")

# %% [markdown]
# The determinants are about equally tiny, but $\kappa$ tells the two apart.
#
# The condition number warns us about the computer's own rounding. A computer keeps about 16 digits
# of each number, and solving can lose about one digit for each power of ten in $\kappa$. So the
# Hilbert matrix leaves us only about three that we can count on.
#
# The normal equations make this worse. $X^\top X$ stretches each direction twice, so its singular
# values are the $d_j^2$, and its condition number is $\kappa^2$. That loses twice as many digits.
# It is why `rl.ols` uses another method, called QR, which never forms $X^\top X$.
#
# How do real tables compare? Beside `abalone` we try `prostate`, with eight measurements of 97
# patients, `cement`, with four ingredients of 13 mixes, and `meatspec`, with the light that meat
# absorbs at 100 neighbouring wavelengths. `rl.condition_number` centres a table, and can
# standardise it too.

# %%
for name in ["prostate", "abalone", "cement", "meatspec"]:
    table = rl.datasets.load(name).X
    kappa = rl.condition_number(table, standardize=True)
    Z = (table - table.mean(axis=0)) / table.std(axis=0)
    weakest = np.linalg.svd(Z, compute_uv=False).min()  # only the singular values
    print(f"{name:9} {len(table):5} rows, κ {kappa:.2g}, smallest d {weakest:.2g}")

# %% [markdown]
# None of them troubles the computer. But noise is a far larger nudge than rounding, and its effect
# depends on the smallest singular value itself, not on a ratio.
#
# Compare `abalone` with `cement`. Their columns are about equally collinear (*multicollinear* is
# another word for it), and they have much the same $\kappa$. But singular values grow like the
# square root of the number of rows, so abalone's weakest direction is far stronger. More rows tame
# the noise without changing $\kappa$.
#
# ### Effective degrees of freedom
#
# Is $\lambda = 1$ a strong penalty? That depends on the table, since $\lambda$ competes with its
# $d_j^2$. We would like a measure that means the same for every table.
#
# Least squares uses all $p$ directions. Ridge uses a share of each. Add up the shares, and you have
# its **effective degrees of freedom**:
#
# $$\mathrm{df}(\lambda) = \sum_j \frac{d_j^2}{d_j^2 + \lambda} .$$

# %%
penalties = np.geomspace(1e-12, 100, 57)
df = [rl.effective_df(X, lam, intercept=False) for lam in penalties]
plots.lines(
    penalties,
    {"ridge": df},
    xscale="log",
    xlabel="λ",
    ylabel="effective degrees of freedom",
    alt="On the Hilbert matrix, the degrees of freedom fall from about six to zero as λ grows.",
)

# %% [markdown]
# The count falls as the directions are switched off. At $\lambda = 10^{-4}$ it is about three, so
# that ridge is about as flexible as least squares on three features, although it has ten
# coefficients.
#
# If you met leverage at the end of lesson 07, this is the sum of the rows' leverages, less 1 if
# there is an intercept.
#
# ### Some penalty always helps
#
# Was the dip in the error in $w$ a piece of luck? The directions are perpendicular, so we can add
# up their errors. With $a_j$ for the truth's distance along direction $j$, and the shrinkage
# factors written out,
#
# $$\text{average error in } w = \sum_j \frac{\lambda^2 a_j^2}{(d_j^2 + \lambda)^2} + \sum_j \frac{\sigma^2 d_j^2}{(d_j^2 + \lambda)^2} .$$
#
# The first sum is bias², and the second is variance. Let us check it against our experiment, with
# the truth of ten ones.

# %%
U, d, Vt = np.linalg.svd(X)
lam, sigma, a = 0.001, 0.01, Vt @ np.ones(10)
bias2 = np.sum(lam**2 * a**2 / (d**2 + lam) ** 2)
variance = np.sum(sigma**2 * d**2 / (d**2 + lam) ** 2)
print(f"formula:  {bias2 + variance:.2f}")
print(f"measured: {average_errors(np.ones(10), lam)[0]:.2f}")

# %% [markdown]
# They match, to within the luck of the samples.
#
# Now let $\lambda$ grow from zero. The bias² has $\lambda^2$ on top, so it starts out flat. The
# variance starts to fall at once. So whenever there is noise, some $\lambda$ above zero beats least
# squares on average.
#
# This does not tell us which $\lambda$, since we do not know the $a_j$. Cross-validation, in lesson
# 07, looks for the best *predictions*, and that need not be the same $\lambda$.
#
# ### scikit-learn's cut-off
#
# Ask scikit-learn's `LinearRegression` to fit the Hilbert data, and the answer depends on its
# version. It uses the SVD, and drops every direction whose singular value is below a cut-off. That
# is the *truncated SVD*, whose factors are all 1 or 0.
#
# In versions 1.6 to 1.8, the cut-off is near the limit of the computer's digits. From version 1.9
# it is `tol` times the largest singular value, and `tol` is a millionth unless you say otherwise.
#
# NumPy's own least squares, `lstsq`, makes the same kind of cut, and calls it `rcond`. So we can
# see both answers, whichever version you have. We centre the data, as `LinearRegression` does.

# %%
Xc, yc = X - X.mean(axis=0), y - y.mean()
for cut_off in [1e-14, 1e-6]:
    w, _, kept, _ = np.linalg.lstsq(Xc, yc, rcond=cut_off)
    r2 = 1 - np.sum((yc - Xc @ w) ** 2) / np.sum(yc**2)
    print(f"cut-off {cut_off:g}: {kept} directions, R² {r2:.3f}, largest |w| {np.abs(w).max():.0e}")

# %% [markdown]
# Centring leaves nine directions. The low cut-off keeps them all, and explodes. The high one keeps
# five, and gives up the perfect fit. That may be what you want, but it is not least squares, and no
# message tells you so.
#
# The cut can also bite a healthy table. If one column is in dollars and another holds small
# fractions, the units alone make one singular value tiny beside the other.

# %%
rng = np.random.default_rng(0)
dollars, fraction = rng.normal(5e7, 1e7, 50), rng.uniform(0, 0.1, 50)
money = np.column_stack([dollars, fraction])
outcome = 1e-7 * dollars + 20 * fraction

centred, spread = money - money.mean(axis=0), money.std(axis=0)
raw = np.linalg.lstsq(centred, outcome - outcome.mean(), rcond=1e-6)[0]
scaled = np.linalg.lstsq(centred / spread, outcome - outcome.mean(), rcond=1e-6)[0]
print(f"coefficient of fraction, from raw columns: {abs(raw[1]):.1f}")
print(f"from standardised columns, converted back: {scaled[1] / spread[1]:.1f}")

# %% [markdown]
# The true coefficient is 20, and the cut-off has wiped it out. Standardising brings it back. So put
# a `StandardScaler` before `LinearRegression` when the units are very different, and this table
# comes out right in all these versions. `rl.ols` scales the columns by itself.
#
# Ill-conditioning that comes from units is cured by scaling. The kind that comes from near copies
# is real, and needs more data or a penalty.
#
# ### The SVD in other books
#
# Stack the patterns as the columns of $U$, and the directions as the columns of $V$. Put the
# singular values down the diagonal of a matrix $D$, with zeros elsewhere. Then all the equations
# $X v_j = d_j u_j$ become one:
#
# $$X = U D V^\top .$$
#
# Read it from right to left. $V^\top$ measures how far $w$ goes along each direction, $D$ stretches
# those distances, and $U$ adds up the patterns. Our `ridge_by_svd` is then
#
# $$w = V\, (D^2 + \lambda I)^{-1} D\, U^\top y .$$
#
# The usual names for the $u_j$ and $v_j$ are the left and right *singular vectors*. For a centred
# table, the $v_j$ are also the directions of its *principal components*, which return later in the
# course.
#
# ### Further practice
#
# **Degrees of freedom.** Return ridge's effective degrees of freedom, from an array of singular
# values.


# %%
def degrees_of_freedom(d, lam):
    return ...


rl.exercise("degrees-of-freedom").check(degrees_of_freedom)

# %% [markdown]
# **Find the bug.** This should return the condition number of `X`, as it is, with no centring.


# %%
def condition_number(X):
    return ...  # delete this line, and mend the code below
    d = np.linalg.svd(X.T @ X, compute_uv=False)
    return d.max() / d.min()


rl.exercise("condition-number").check(condition_number)

# %% [markdown]
# **A hundred features, forty rows.** Ridge can fit all 100 features of `meatspec` to its first 40
# rows. Standardised, with $\lambda = 0.1$, how many effective degrees of freedom does that model
# have, to the nearest whole number?

# %% tags=["notebook"]
answer = ...
rl.exercise("meat-directions").check(answer)
