# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - measure how fragile a problem is by its condition number;
# - explain least squares and ridge one direction at a time, with the SVD;
# - count a ridge model's effective degrees of freedom.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Ten harmless numbers
#
# The **Hilbert matrix** has the entries $X_{ij} = 1 / (i + j - 1)$. They all lie between 0.05 and
# 1, and no column is a combination of the others. Our target is five 0s followed by five 1s. What
# could go wrong?

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=3, suppress=True)
hilbert = rl.datasets.load("hilbert")
X, y = hilbert.X, hilbert.y
print(X[:4, -5:])
print(f"determinant: {np.linalg.det(X):.1e}")

# %% [markdown]
# That is the top right corner, and you can see the trouble: each column is very nearly its
# neighbour. The tiny determinant proves nothing: divide the identity matrix by 200,000, and its
# determinant is as small. We shall need a better measure.
#
# With an intercept there are 11 unknowns for 10 rows, so there are many perfect fits. `rl.ols`
# returns the one with the *smallest* coefficients.
#
# > **Predict.** The features and the target are all between 0 and 1. Roughly how large are the
# > coefficients of the smallest perfect fit?


# %%
def describe(name, coef, intercept):
    score = 1 - np.mean((y - X @ coef - intercept) ** 2) / y.var()
    sizes = f"{np.abs(coef).min():.2g} to {np.abs(coef).max():.2g}"
    print(f"{name}: R² {score:.3f}, intercept {intercept:.3g}, |w| from {sizes}")


exact = rl.ols(X, y)
describe("least squares", exact.coef, exact.intercept)

# %% [markdown]
# Up to fifty *billion*, with an intercept of 89,644. This is no bug: exact arithmetic gives the
# same. To make a sharp step out of ten smooth, nearly equal columns, you must magnify their tiny
# differences. Such a fit is useless, as we find if we round the features to six decimals, and
# predict again.
#
# <!-- slide: Predict
# $$X_{ij} = \frac{1}{i + j - 1}$$
#
# Ten rows, ten columns. The target is five 0s, then five 1s.
#
# **How large are the coefficients of the smallest perfect fit?**
# Notes: This is the Hilbert matrix. Take bids, in powers of ten.
# -->
#
# <!-- slide: Fifty billion
# Least squares needs coefficients up to $5 \times 10^{10}$.
# @pause
# @output
# Notes: It is no bug: exact arithmetic agrees. X was rounded to six decimals.
# -->

# %%
gentle = rl.ridge(X, y, 0.01)
describe("ridge, λ = 0.01", gentle.coef, gentle.intercept)

for name, fit in [("least squares", exact), ("ridge", gentle)]:
    change = np.abs(fit.predict(X.round(6)) - fit.predict(X)).max()
    print(f"rounding X moves a prediction of {name} by {change:.0e}")

# %% [markdown]
# A change in the seventh decimal throws least squares out by tens of thousands. Ridge, at the
# modest $\lambda = 0.01$, keeps every coefficient between 0.8 and 2.2 in size. It settles for an
# $R^2$ of 0.725, and hardly notices the rounding. A problem in which small changes of the data
# cause large changes in the answer is **ill-conditioned**. To see where that comes from, we need to
# take $X$ apart.

# %% [markdown]
# ## One direction at a time
#
# Start with a table small enough to draw: two rows, and two columns that are rather alike. Take
# every coefficient vector $w$ of length 1, a circle of them, and see what predictions $Xw$ they
# make.
#
# <!-- slide: A matrix turns a circle into an ellipse
# @picture
# $X v_j = d_j u_j$: the **singular value decomposition**.
# Notes: Raising both coefficients moves the predictions a lot. Trading one for the other hardly
# moves them. Now read it from right to left, as least squares must.
# -->

# %%
small = np.array([[1.4, 1.2], [0.4, 0.8]])
U, d, Vt = np.linalg.svd(small)
print("d =", d, "  U D Vᵀ gives the table back:", np.allclose(U @ np.diag(d) @ Vt, small))
plots.svd(small)

# %% [markdown]
# The circle becomes an ellipse. Along $v_1$, "more of both columns", a step of 1 moves the
# predictions by about 2. Along $v_2$, "more of one, and less of its near copy", it moves them by
# only 0.32. Now read from right to left, as fitting must: noise of 0.32 along $u_2$ shifts the
# coefficients by a whole unit.
#
# Every matrix does this, in any number of dimensions. There are perpendicular unit vectors $v_j$,
# **directions** for the coefficients, which it sends to perpendicular unit vectors $u_j$,
# **patterns** in the predictions, stretched by the **singular values**
# $d_1 \ge d_2 \ge \ldots \ge 0$. Make the vectors the columns of $V$ and $U$, put the $d_j$ on the
# diagonal of $D$, and you have the **singular value decomposition**, or SVD:
#
# $$X v_j = d_j u_j , \qquad X = U D V^\top .$$
#
# So $Xw$ takes three steps: $V^\top$ measures how much of each direction is in $w$, $D$ stretches
# each amount, and $U$ adds up the patterns. The $v_j$ and $u_j$ are also called the right and left
# **singular vectors**; for centred $X$, the $v_j$ are the directions of its **principal
# components**. Hilbert's ellipse has ten axes, so we plot just their lengths.
#
# <!-- slide: Some directions are barely felt
# @output
# Move $w$ by 1 along $v_j$, and the predictions move by $d_j$.
# Notes: The condition number is the first singular value over the last, here 1.6e13.
# -->

# %%
d = np.linalg.svd(X, compute_uv=False)
plots.lines(
    np.arange(1, 11),
    {"Hilbert": d},
    yscale="log",
    xticks=range(1, 11),
    xlabel="direction j",
    ylabel="singular value",
    alt="The ten singular values fall from about 2 to about 1e-13.",
)

# %% [markdown]
# The scale is logarithmic: each direction is felt about 5 to 200 times more weakly than the one
# before.
#
# Now solve least squares in these terms. The target holds an amount $u_j^\top y$ of pattern $j$. To
# produce that, we must move $u_j^\top y / d_j$ along $v_j$. The patterns are perpendicular, so each
# can be handled separately:
#
# $$\hat{w} = \sum_j \frac{u_j^\top y}{d_j}\, v_j .$$
#
# There is the explosion. **Least squares divides by every singular value.** Whatever lies along a
# weak pattern, signal or noise, is magnified by $1 / d_j$.
#
# ### The condition number
#
# The ratio of the strongest direction to the weakest is the **condition number**:
#
# $$\kappa = d_{\max} / d_{\min} .$$
#
# It says how thin the ellipse is: 6.4 in our picture. It is 1 for perpendicular columns of equal
# length, and infinite for dependent ones. Unlike the determinant, it does not change when you
# multiply the whole table by a constant. A relative error in the data can come out $\kappa$ times
# larger in $w$, and more if the fit is poor. A computer keeps about 16 digits, so with
# $\kappa = 10^{m}$ you should expect to lose $m$ of them.

# %%
kappas = {
    name: rl.condition_number(rl.datasets.load(name).X, standardize=True)
    for name in ["prostate", "abalone", "cement", "meatspec"]
}
kappas["hilbert (as it is)"] = rl.condition_number(X, intercept=False)
rl.table({"": kappas.keys(), "condition number": [f"{k:.2g}" for k in kappas.values()]})

# %% [markdown]
# Hilbert's $1.6 \times 10^{13}$ leaves the computer three or four digits. The other tables are no
# trouble for it, but real data are far noisier than rounding. Near dependence among features is
# called **multicollinearity**, and $\kappa$ alone does not say how much it hurts. Noise of size
# $\sigma$ moves $\hat{w}$ by about $\sigma / d_j$ along $v_j$, and $d_j$ grows like $\sqrt{n}$.
# Abalone and `cement` have much the same $\kappa$, but one has 4,177 rows and the other 13. [Lesson
# 11](11-uncertainty.ipynb) turns this into standard errors.
#
# The singular values of $X^\top X$ are the $d_j^2$, so its condition number is $\kappa^2$. For
# Hilbert, the normal equations would need 26 digits before giving one. So `rl.ols` uses the **QR
# decomposition** $X = QR$, where $Q$ has perpendicular unit columns and $R$ is triangular, and
# solves $Rw = Q^\top y$. $R$ has the singular values of $X$, so nothing is squared.

# %% [markdown]
# ## What ridge does
#
# Put the SVD into ridge's formula. (If there is an intercept, $X$ and $y$ are centred first, as in
# lesson 03, and the $d_j$ are those of the centred $X$.) Since $U^\top U = I$, we have
# $X^\top X = V D^2 V^\top$. With $n \ge p$ the directions are a full set, so $I = V V^\top$. Then
# $X^\top X + \lambda I = V (D^2 + \lambda I) V^\top$, and to invert that we only invert the
# diagonal. With $X^\top y = V D U^\top y$,
#
# $$\hat{w} = V (D^2 + \lambda I)^{-1} D\, U^\top y = \sum_j \frac{d_j^2}{d_j^2 + \lambda} \cdot \frac{u_j^\top y}{d_j}\, v_j .$$
#
# This is the least-squares sum again, with each term multiplied by a **shrinkage factor**,
# $d_j^2 / (d_j^2 + \lambda)$. If $d_j^2$ is far above $\lambda$, the factor is nearly 1, and the
# direction is left alone. If it is far below, the factor is nearly 0, and the direction is switched
# off. Ridge does not shrink everything evenly. It shrinks what the data know least about.
#
# The formula is also an algorithm, and it is the one that the library uses. One SVD serves every
# $\lambda$.

# %%
from sklearn.linear_model import Ridge


def ridge_by_svd(X, y, lam):
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt.T @ (d / (d**2 + lam) * (U.T @ (y - y.mean())))


rl.table(
    {
        "": hilbert.features,
        "from scratch": ridge_by_svd(X, y, 0.01),
        "rl.ridge": gentle.coef,
        "scikit-learn": Ridge(alpha=0.01).fit(X, y).coef_,
    },
    digits=7,
)

# %% [markdown]
# All three agree. With $\lambda$ in the denominator, there is nothing tiny left to divide by.
#
# ### Effective degrees of freedom
#
# Least squares with $p$ independent features has $p$ directions to use. Ridge uses a fraction of
# each. Add up the fractions, and you have its **effective degrees of freedom**:
#
# $$\mathrm{df}(\lambda) = \sum_j \frac{d_j^2}{d_j^2 + \lambda} .$$
#
# It runs from the rank down to 0. It is also the sum of the leverages from lesson 07, less 1 for the
# intercept. A bare $\lambda$ means little without the data, but "four degrees of freedom" means
# "about as flexible as least squares on four features".
#
# The explorer uses the Hilbert matrix with an even simpler target, all ones, and no intercept. Its
# coefficients are not standardised, since the columns share a scale.
#
# > **Predict.** As $\lambda$ grows through eight powers of ten, will the directions fade together,
# > or one after another?
#
# <!-- slide: Least squares divides by each of them
# $$\hat{w} = \sum_j \frac{u_j^\top y}{d_j}\, v_j$$
# @pause
# Ridge multiplies each term by
#
# $$\frac{d_j^2}{d_j^2 + \lambda}$$
# Notes: Noise along a weak pattern is magnified. The factors add up to the effective degrees of
# freedom.
# -->
#
# <!-- slide: Predict
# We raise $\lambda$ through eight powers of ten.
#
# **Do the directions fade together, or one after another?**
# Notes: Point back at the spacing of the singular values.
# -->
#
# <!-- slide: The Hilbert trace
# @output
# @pause
# One after another, the weakest first.
# Notes: Each bar that falls takes one set of swings out of the trace.
# -->

# %%
explore.hilbert_trace()

# %% [markdown]
# > **Try.** Start at the left end, and move right slowly. Each time a bar falls, look at the trace.
# > How large is the largest residual when the largest coefficient first drops below 10?
#
# <details><summary>What you should have seen</summary>
#
# The bars fall one after another, the weakest first, and each fall takes one set of swings out of
# the trace. That is why coefficients can change sign several times along it. The last four
# directions are off even at $\lambda = 10^{-10}$. Across the slider, the degrees of freedom go from
# 5.2 to 2.0, and the largest coefficient from 274 to under 2. By the time it is below 10, the
# largest residual is still only 0.08.
#
# </details>
#
# ### Why scikit-learn gives another answer
#
# Ask scikit-learn for plain least squares on our first problem, and it does not explode.
#
# <!-- slide: scikit-learn cuts directions off
# @output
# Its default is a regulariser too, with factors of 1 or 0.
# Notes: From version 1.9. It also drops a healthy column whose units are small beside another's.
# -->

# %%
from sklearn.linear_model import LinearRegression

for tol in [1e-6, 1e-12]:
    peer = LinearRegression(tol=tol).fit(X, y)
    print(f"tol = {tol:g}: rank {peer.rank_}, R² {peer.score(X, y):.3f}")
print(f"rl.ols:      rank {exact.rank}, R² {exact.score(X, y):.3f}")

# %% [markdown]
# From version 1.9, `LinearRegression` treats every singular value below `tol` times the largest as
# zero, and `tol` is $10^{-6}$ unless you say otherwise. Here that keeps five directions, out of the
# nine that are left after centring, and gives $R^2 = 0.911$. With `tol=1e-12` it keeps all nine,
# and fits perfectly.
#
# So the default is a regulariser too, the **truncated SVD**. Its factors are 1 or 0, where ridge's
# fade smoothly. That may be what you want, but it is not least squares, and nothing tells you. It
# also bites on healthy data. A column in dollars beside a column of fractions can have a $\kappa$
# above a million from the units alone.

# %%
rng = np.random.default_rng(0)
money = np.column_stack([rng.normal(5e7, 1e7, 50), rng.uniform(0, 0.1, 50)])
outcome = money @ [1e-7, 20]
print(f"scikit-learn: {abs(LinearRegression().fit(money, outcome).coef_[1]):.3f}")
print(f"rl.ols:       {rl.ols(money, outcome).coef[1]:.3f}")

# %% [markdown]
# The second coefficient is 20 by construction, and the cut-off has removed it. Ill-conditioning
# that comes from units is cured by scaling the columns, which `rl.ols` does before it judges the
# rank. Ill-conditioning that comes from near copies is real, and needs more data or a penalty.

# %% [markdown]
# ## The smallest example: two points
#
# You do not need ten dimensions. Take two points that are close together in $x$, and fit a line.
# With one centred feature there is one singular value, with $d^2 = \sum_i (x_i - \bar{x})^2$, and
# close points make it small. The explorer jitters the two points twenty times, and fits both
# methods to each pair.
#
# > **Predict.** Least squares passes through both points every time. What will its twenty lines
# > look like, away from the points?
#
# <!-- slide: Predict
# Two points, close together, jittered twenty times.
#
# **What do the twenty least-squares lines look like?**
# Notes: Each passes exactly through its two points.
# -->
#
# <!-- slide: Two points
# @output
# @pause
# They fan out. Ridge's stay together, around too flat a slope.
# Notes: Raise the jitter, and then λ. This is the bias–variance trade in one picture.
# -->

# %%
explore.two_points()

# %% [markdown]
# > **Try.** Raise the jitter from end to end. Then, at the largest jitter, raise $\lambda$ until
# > the ridge lines stay together. Do they stay around the truth?
#
# <details><summary>What you should have seen</summary>
#
# The least-squares lines fan out, and at the larger jitters some even slope the wrong way: whenever
# the two points land close together in $x$, a tiny $d$ magnifies the noise. One such pair can
# dominate the standard deviation, so it does not rise steadily. The ridge lines stay together, but
# around a slope that is too flat. At the right end of $\lambda$ they are all level. It is the trade
# from lesson 06, in a single picture. At the smallest jitter there was little variance to remove,
# and ridge mostly adds bias.
#
# </details>

# %% [markdown]
# ## Is the shrunken answer closer to the truth?
#
# Ridge's coefficients are smaller and steadier, but are they more *right*? To find out, we choose
# the true coefficients ourselves: ten ones. We make 1,000 noisy targets from them, and follow two
# errors as $\lambda$ grows. One is the training MSE. The other is the squared distance from the
# truth, $\sum_j (\hat{w}_j - w_j)^2$.
#
# <!-- slide: Worse fit, better coefficients
# @picture
# Whenever there is noise, some $\lambda > 0$ beats least squares on average.
# Notes: Bias squared starts out flat, while variance starts falling at once.
# -->

# %%
true_w, lams, sigma = np.ones(10), np.logspace(-8, 1, 46), 0.01
training, distance = np.zeros(46), np.zeros(46)
for _ in range(1000):
    noisy = X @ true_w + rng.normal(0, sigma, 10)
    path = rl.ridge_path(X, noisy, lams, intercept=False)
    training += np.mean((noisy[:, None] - path.predict(X)) ** 2, axis=0) / 1000
    distance += np.sum((path.coefs - true_w) ** 2, axis=1) / 1000

print("training error only rises:", np.all(np.diff(training) > 0))
print(f"the coefficients are closest near λ = {lams[distance.argmin()]:.0e}")
plots.lines(
    lams,
    {"error of the coefficients": distance, "training MSE": training},
    xscale="log",
    yscale="log",
    xlabel="λ",
    ylabel="mean over 1,000 samples",
    alt="Training error only rises with λ. The coefficients' error falls steeply, and then rises.",
)

# %% [markdown]
# Training error only rises, as it must: least squares is, by definition, its minimum. But the error
# of the coefficients first *falls*, by a factor of thousands, before bias takes over.
#
# The SVD says that this is no fluke. Write $a_j = v_j^\top w$ for the amount of direction $j$ in
# the truth. Ridge loses the share $\lambda / (d_j^2 + \lambda)$ of it, and lets in noise multiplied
# by $d_j / (d_j^2 + \lambda)$. Square and add:
#
# $$\text{mean squared distance} = \sum_j \frac{\lambda^2 a_j^2}{(d_j^2 + \lambda)^2} + \sum_j \frac{\sigma^2 d_j^2}{(d_j^2 + \lambda)^2} .$$
#
# The first sum is bias², and the second is variance. As $\lambda$ leaves zero, the bias² starts out
# flat, like $\lambda^2$, while the variance starts falling at once. So, whenever there is noise,
# **some $\lambda > 0$ beats least squares** on average. The theorem does not say which. Lesson 07's
# cross-validation looks for the best *predictions*, and that need not be the same $\lambda$.

# %%
U, d, Vt = np.linalg.svd(X)
lam = lams[distance.argmin()]
bias2 = np.sum((lam * (Vt @ true_w) / (d**2 + lam)) ** 2)
variance = sigma**2 * np.sum((d / (d**2 + lam)) ** 2)
print(f"theory:   {bias2 + variance:.3f}, of which bias² is {bias2 / (bias2 + variance):.0%}")
print(f"measured: {distance.min():.3f}")
print(f"degrees of freedom there: {rl.effective_df(X, lam, intercept=False):.1f}")

# %% [markdown]
# The formula matches the experiment, to within the luck of the sampling. At the best $\lambda$,
# nearly half of the error is bias that we chose to accept. Ridge uses about three directions of the
# ten, and that is enough because our truth lies almost wholly along them. Make the truth
# $1, -1, 1, \ldots$, which lies mostly along the weak ones, and no $\lambda$ brings the error below
# 8, where guessing all zeros scores 10. Ridge cannot recover what the data barely record.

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
# ### 1. Recall: degrees of freedom
#
# Without looking back, return ridge's effective degrees of freedom, from an array of singular
# values.


# %%
def degrees_of_freedom(d, lam):
    return ...


rl.exercise("degrees-of-freedom").check(degrees_of_freedom)

# %% [markdown]
# ### 2. Build: the truncated SVD
#
# Write scikit-learn's cut-off yourself, from `np.linalg.svd`, without `lstsq` or `pinv`. Centre the
# data, and return the least-squares coefficients from only those directions whose singular value
# is above `tol` times the largest. It must cope with a singular value of exactly zero.


# %%
def truncated_svd(X, y, tol):
    return ...


rl.exercise("truncated-svd").check(truncated_svd)

# %% [markdown]
# ### 3. Derive: the best λ for one direction
#
# The theorem did not say which $\lambda$ is best. For a single direction, you can. Its term in the
# mean squared distance is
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
# $$E = \frac{\sigma^2}{d^2 + \lambda} = \frac{\sigma^2 a^2}{d^2 a^2 + \sigma^2} ,$$
#
# which is below least squares' $\sigma^2 / d^2$. The best $\lambda$ is noise over signal, and does
# not depend on $d$: one $\lambda$ suits all the directions if the truth has equal amounts of each.
#
# </details>
#
# ### 4. Judge: four tables
#
# Each of these tables has two features, and a target with the same amount of noise.

# %%
rng, tables = np.random.default_rng(0), {}
recipes = {"A": (200, 9, 1e7), "B": (100_000, 0.02, 1), "C": (16, 0.07, 1), "D": (10, 9, 1)}
for name, (rows, spread, unit) in recipes.items():
    first, other = rng.normal(size=(2, rows))
    tables[name] = np.column_stack([first, unit * (first + spread * other)])

scaled = [(T - T.mean(axis=0)) / T.std(axis=0) for T in tables.values()]
rl.table(
    {
        "": tables.keys(),
        "rows": [len(Z) for Z in scaled],
        "κ, raw": [rl.condition_number(T) for T in tables.values()],
        "κ, standardised": [rl.condition_number(Z) for Z in scaled],
        "largest d, standardised": [np.linalg.svd(Z, compute_uv=False)[0] for Z in scaled],
    },
    digits=3,
)

# %% [markdown]
# You fit least squares to each, standardised. In which would fresh noise move the coefficients
# most?

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("shakiest-table").check(answer)

# %% [markdown]
# ## Summary
#
# - The SVD splits a problem into directions. Least squares divides by each singular value, so weak
#   directions magnify noise.
# - The condition number $\kappa = d_{\max} / d_{\min}$ measures the danger from rounding. Forming
#   $X^\top X$ squares it.
# - Ridge multiplies each direction by $d^2 / (d^2 + \lambda)$. The sum of those factors is its
#   effective degrees of freedom.
# - Training error only rises with $\lambda$, yet on average the coefficients first get closer to
#   the truth.
#
# {{next}}
#
# <!-- slide: To take away
# - Weak directions magnify noise.
# - Ridge switches off those with $d^2$ below $\lambda$.
# - Forming $X^\top X$ squares the condition number.
# Notes: Next: five ways to compute ridge.
# -->
