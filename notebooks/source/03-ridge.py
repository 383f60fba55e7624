# %% [markdown]
# # 03 · Ridge and the ridge trace
#
# **55 minutes.** By the end you can:
#
# - say why least squares is unstable when features are many or alike;
# - derive ridge regression, and write it from scratch;
# - read a ridge trace, to choose $\lambda$ and to spot features that can go.

# %% [markdown]
# ## Two ways for least squares to go wrong
#
# ### More features than rows
#
# To measure the fat in meat you can do slow chemistry, or shine infrared light through it.
# `meatspec` holds the light absorbed at 100 wavelengths, and the percentage of fat. Suppose that we
# could afford the chemistry for only 40 samples.
#
# Lesson 01 showed that with $p > n$ many $w$ tie. Does it matter which we take? Here are two of
# them. An intercept and 39 channels are enough to hit 40 points, so one fit uses the first 39
# channels, and the other the last 39. We print the typical miss on the training and the test
# samples.
#
# <!-- slide: 100 features, 40 rows
# Two fits to meat fat, each on 39 wavelengths. Typical miss:
# @output
# Both are perfect. Both are useless.
# Notes: Guessing the mean misses by about 13. Point at the size of the coefficients.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=3, suppress=True)
meat = rl.datasets.load("meatspec")
train, test = meat.subset(slice(40)), meat.subset(slice(40, None))


def report(name, fit, columns=slice(None)):
    old, new = (np.mean((d.y - fit.predict(d.X[:, columns])) ** 2) ** 0.5 for d in [train, test])
    largest = np.abs(fit.coef).max()
    print(f"{name}: training {old:.1f}, test {new:.1f}, largest |w| {largest:.2g}")


report("first 39", rl.ols(train.X[:, :39], train.y), slice(None, 39))
report(" last 39", rl.ols(train.X[:, -39:], train.y), slice(-39, None))

# %% [markdown]
# Both fit the 40 samples perfectly, so RSS cannot choose between them. On new samples one is three
# times as bad as the other, and neither is any use: always guessing the mean would miss by about 13
# points of fat. Look at the size of the coefficients. These fits hit every point by setting huge
# numbers against each other.
#
# ### Features that say the same thing
#
# The trouble does not need $p > n$. The abalone have 4,177 rows and only 8 features. To compare
# coefficients we **standardise**: subtract each column's mean and divide by its standard deviation.
# A coefficient then means "rings for one standard deviation of this feature".

# %%
abalone = rl.datasets.load("abalone")
X, y = abalone.X, abalone.y
Z = (X - X.mean(axis=0)) / X.std(axis=0)

print(f"correlation of whole and shucked weight: {np.corrcoef(X[:, 4], X[:, 5])[0, 1]:.2f}")
rl.table({"": abalone.features, "least squares": rl.ols(Z, y).coef}, digits=3)

# %% [markdown]
# Whole weight gets +4.5, and shucked weight, the meat alone, gets −4.5. The two are correlated at
# 0.97, so these large terms nearly cancel. The fit hangs on the small *difference* between two
# columns, about which the data say little. Such features are called **collinear**. Watch what
# happens when we have only 100 animals, and take five different hundreds.
#
# <!-- slide: Features that say the same thing
# Abalone: whole weight gets **+4.5**, and meat weight **−4.5**.
#
# Five samples of 100 animals:
# @output
# Notes: The two weights are correlated at 0.97. The fit hangs on their small difference.
# -->

# %%
hundreds = np.random.default_rng(1).permutation(len(y))[:500].reshape(5, 100)
print("coefficient of whole weight:", np.array([rl.ols(Z[i], y[i]).coef[4] for i in hundreds]))

# %% [markdown]
# The answer depends heavily on which animals we happened to catch. Averaged over many samples,
# least squares may be right. But we only ever have one sample. **Ridge regression** gives up being
# right on average, in return for being stable.

# %% [markdown]
# ## Put a price on size
#
# In both cases the symptom was large coefficients. So let us charge for them. Ridge minimises
#
# $$\mathrm{RSS}(w) + \lambda \sum_{j=1}^{p} w_j^2 ,$$
#
# where $\lambda \ge 0$ is the price, and $\sum_j w_j^2$ is called the **L2 penalty**. A coefficient
# may now be large only if it lowers RSS by more than it costs. Pulling coefficients towards zero in
# this way is called **shrinkage**, or **regularisation**.
#
# Two decisions come first. The intercept is **not** charged: adding 100 to every $y$ should add 100
# to every prediction, at no cost. We arrange that by centring $X$ and $y$, which makes the best
# intercept zero. And we **standardise first**. A length in millimetres needs a coefficient a
# thousand times smaller than in metres, so in raw units the penalty would depend on your choice of
# ruler.
#
# The penalty is $\lambda w^\top w$, whose gradient is $2\lambda w$. Add that to the gradient from
# lesson 01, and set the sum to zero:
#
# $$-2 X^\top y + 2 X^\top X w + 2 \lambda w = 0 \qquad \Longrightarrow \qquad (X^\top X + \lambda I)\, w = X^\top y .$$
#
# Here $I$ is the $p \times p$ identity matrix. So
#
# $$\hat{w} = (X^\top X + \lambda I)^{-1} X^\top y .$$
#
# This is least squares with $\lambda$ added along the diagonal, like a ridge across the matrix. And
# this time there is no "if": **the inverse exists for every $\lambda > 0$**. A matrix is singular
# only if it sends some $v \ne 0$ to zero. But for every $v \ne 0$,
#
# $$v^\top (X^\top X + \lambda I)\, v = \Vert Xv \Vert^2 + \lambda \Vert v \Vert^2 > 0 ,$$
#
# since the first term cannot be negative, and the second is positive. So
# $(X^\top X + \lambda I)\, v$ is never zero. You can arrive at ridge from either side: repair a
# singular matrix, or penalise large coefficients. The solution is the same.

# %% [markdown]
# ## From scratch
#
# Standardise, centre $y$, and solve. The last two lines convert back to the data's own units, and
# recover the intercept from the fact that the fit passes through the means.
#
# <!-- slide: Put a price on size
# $$\min_w \; \mathrm{RSS}(w) + \lambda \sum_j w_j^2$$
# @pause
# $$\hat{w} = (X^\top X + \lambda I)^{-1} X^\top y$$
# @pause
# This inverse exists for **every** $\lambda > 0$.
# Notes: Add 2λw to the gradient from lesson 01. Ridge gives up unbiasedness for stability.
# -->
#
# <!-- slide: Standardise, then solve
# @code
# The intercept is never penalised.
# Notes: Two traps: the identity is p by p, and the divisor is the standard deviation, not the
# variance.
# -->


# %%
def ridge(X, y, lam):
    mean, sd = X.mean(axis=0), X.std(axis=0)
    Z = (X - mean) / sd
    A = Z.T @ Z + lam * np.eye(Z.shape[1])
    w = np.linalg.solve(A, Z.T @ (y - y.mean()))
    coef = w / sd
    return coef, y.mean() - mean @ coef


# %% [markdown]
# The library does the same when given `standardize=True`. scikit-learn calls $\lambda$ `alpha`, and
# leaves the standardising to you.

# %%
from sklearn.linear_model import Ridge

rl.table(
    {
        "": abalone.features,
        "from scratch": ridge(X, y, 50)[0],
        "rl.ridge": rl.ridge(X, y, 50, standardize=True).coef,
        "scikit-learn": Ridge(alpha=50).fit(Z, y).coef_ / X.std(axis=0),
    },
    digits=6,
)

# %% [markdown]
# They agree. Does it cure our two problems?

# %%
report("smallest perfect fit", rl.ols(train.X, train.y))
report("ridge", rl.ridge(train.X, train.y, 0.1, standardize=True))
print("whole weight:", np.array([rl.ridge(Z[i], y[i], 5).coef[4] for i in hundreds]))

# %% [markdown]
# On the meat, just preferring small coefficients does most of the work. The first line is the
# perfect fit with the smallest $\sum_j w_j^2$, which `rl.ols` picks out of the tie. That is ridge
# in the limit $\lambda \to 0$. A real price gives up the perfect fit, and predicts as well or a
# little better, with coefficients over a hundred times smaller again. On the abalone, the five
# samples now nearly agree. They agree on a value well below the 4.5 from all the rows: that is the
# bias we accepted.
#
# The values of $\lambda$ differ from example to example because RSS is a sum over rows. To have the
# same effect, the price must grow with $n$: 5 on 100 animals is like 200 on all of them.

# %% [markdown]
# ## The ridge trace
#
# Each $\lambda$ gives a different $w$. A plot of all the coefficients against $\log \lambda$ is the
# **ridge trace**. It always shows *standardised* coefficients, so that their sizes can be compared.
# We use the 30 values $\lambda = e^{i - 10}$, for $i = 0, \ldots, 29$.
#
# <!-- slide: The ridge trace
# @picture
# Least squares at the left, and zero at the right.
# Notes: A trace always shows standardised coefficients, so that sizes can be compared.
# -->

# %%
lams = np.exp(np.arange(30) - 10)
path = rl.ridge_path(abalone.frame, y, lams, standardize=True)
print("smallest λ:", path.standardized[0])
print(f"largest λ:  none above {np.abs(path.standardized[-1]).max():.0e}")
plots.trace(path, alt="Eight coefficients start at least squares, and close in on zero as λ grows.")

# %% [markdown]
# At the left end the penalty is too small to matter, and the coefficients are those of least
# squares. At the right end they are all but zero, and the model predicts the mean. Everything of
# interest happens in between, from about $\lambda = 1$ to $\lambda = 10^5$.
#
# > **Predict.** The penalty pushes $\sum_j w_j^2$ down. Does that mean that *every* coefficient
# > shrinks steadily? And how much fit must we lose to halve the coefficient of whole weight?
#
# <!-- slide: Predict
# The penalty pushes $\sum_j w_j^2$ down.
#
# **Does every coefficient shrink steadily?**
# Notes: Most say yes. Also ask how much RSS it will cost to halve the largest one.
# -->
#
# <!-- slide: Move λ
# @output
# @pause
# No: shell weight grows first. And halving whole weight costs 1% of RSS.
# Notes: Stop at λ = 30, where length turns positive.
# -->

# %%
explore.ridge_trace(abalone)

# %% [markdown]
# > **Try.** Start at the left end, and note RSS. Move right until whole weight has halved. Then
# > follow shell weight all the way. Where does length change sign?
#
# <details><summary>What you should have seen</summary>
#
# Whole weight halves by $\lambda = 30$, and RSS rises only from 20,495 to 20,742, about 1%. The
# large opposed coefficients were buying almost nothing. Shell weight *grows*, from 1.2 to about
# 2.1, as it takes over the work of whole weight, and shrinks only later. So the total shrinks
# steadily, but single coefficients need not. Length turns from negative to positive at about
# $\lambda = 30$.
#
# </details>

# %% [markdown]
# ## Choosing λ from the trace
#
# The classical advice is to take the smallest $\lambda$ at which four things hold:
#
# 1. the coefficients have **settled**, and no longer change quickly;
# 2. **implausible signs** have turned;
# 3. no coefficient has an **absurd size**;
# 4. **RSS has grown little**.
#
# Let us put numbers to these for the abalone.

# %%
candidates = [0, 10, 30, 100, 300, 1000]
some = rl.ridge_path(X, y, candidates, standardize=True)
rss = np.sum((y[:, None] - some.predict(X)) ** 2, axis=0)
columns = dict(zip(abalone.features, some.standardized.T.round(3), strict=True))
rl.table({"λ": candidates, **columns, "RSS rise, %": (100 * (rss / rss[0] - 1)).round(1)})

# %% [markdown]
# Take the four in turn.
#
# 1. Whole weight, the least stable, falls from 4.5 to 1.0 by $\lambda = 100$, and moves much less
#    after that. Shell weight has reached its plateau there. Shucked weight is still shrinking
#    steadily, so this test is only partly met, as is common with real data.
# 2. At $\lambda = 0$, a longer shell means a *younger* animal, which is hard to believe. That sign
#    turns near $\lambda = 30$.
# 3. Rings have a standard deviation of 3.2, so 4.5 rings for one standard deviation of weight was
#    suspiciously large. By $\lambda = 100$ no coefficient is above 2.5.
# 4. RSS is up by 3.5% at $\lambda = 100$, but by about 20% at 1,000.
#
# So the trace suggests a $\lambda$ between about 30 and 100. Notice that shucked weight stays
# firmly negative. Not every surprising sign is an accident: among animals of the same overall size,
# the older ones have more shell and less meat.
#
# Settling is easier to see in a small example. `cement` has 13 batches, with the percentages of
# four ingredients, and the heat given off in setting. The percentages add up to nearly 100, so the
# columns are almost dependent.

# %%
cement = rl.datasets.load("cement")
path = rl.ridge_path(cement.frame, cement.y, np.geomspace(1e-4, 100, 100), standardize=True)
plots.trace(path, alt="Four coefficients shift at small λ, level off, and then shrink to zero.")

# %% [markdown]
# The coefficients shift quickly between $\lambda = 0.003$ and $0.1$, and `x3` changes sign on the
# way, near 0.014. From about 0.1 to 1 the unstable pair, `x2` and `x4`, are level, and that is
# where to choose. Beyond about 10, all four just shrink.
#
# Reading a trace is a judgement, and it aims at coefficients that you can believe. If you want the
# best *predictions*, let held-out rows choose $\lambda$ instead, as lesson 07 will.

# %% [markdown]
# ## Dropping features from the trace
#
# The trace also suggests which features could go. There are three rules of thumb:
#
# - **Stable and small.** Sex is never above 0.06 in size. It does little at any $\lambda$.
# - **Unstable, and heading for zero.** Viscera weight starts at −1.07, and is down to −0.15 by
#   $\lambda = 300$, while shell and shucked weight are still large. Its size came from
#   collinearity.
# - **In doubt, drop one and refit.** Drop only one at a time, since the others change when it goes.
#
# <!-- slide: Choose the smallest λ at which…
# 1. the coefficients have **settled**
# 2. implausible **signs** have turned
# 3. no **size** is absurd
# 4. **RSS** has grown little
# @pause
# For the abalone: between 30 and 100.
# Notes: This is a judgement. Lesson 07 lets held-out rows decide.
# -->
#
# <!-- slide: Which features can go?
# **Stable and small:** sex. **Unstable, heading for zero:** viscera.
#
# In doubt, drop one and refit:
# @output
# Notes: One at a time, because the others change when a feature goes.
# -->


# %%
def refit(*dropped):
    kept = abalone.frame.drop(columns=list(dropped))
    return rl.ridge(kept, y, 50, standardize=True).score(kept, y)


for dropped in [[], ["sex"], ["sex", "viscera"], ["sex", "viscera", "shucked"]]:
    print(f"R² {refit(*dropped):.3f}  without {', '.join(dropped) or 'nothing'}")

# %% [markdown]
# Sex and viscera weight together cost only 0.003 of $R^2$. Dropping shucked weight as well, which
# the trace shows to be large and lasting, costs about twenty times as much.
#
# ### Shrinking against eliminating
#
# The older way to simplify a model is **stepwise elimination**. Fit least squares, and divide each
# coefficient by its standard error, which measures how much it would vary between samples. That
# ratio is its $t$-statistic. Drop the feature with the smallest $|t|$, refit, and repeat until
# every $|t|$ is at least 2. The code uses a standard result: the variance of $\hat{w}_j$ is that of
# the noise, times entry $j$ on the diagonal of $(X^\top X)^{-1}$.


# %%
def stepwise(Z, y):
    kept, w = list(range(Z.shape[1])), np.zeros(Z.shape[1])
    while kept:
        A = Z[:, kept]
        fit = rl.ols(A, y)
        noise = np.sum((y - fit.predict(A)) ** 2) / (len(y) - len(kept) - 1)
        t = np.abs(fit.coef) / np.sqrt(noise * np.diag(np.linalg.pinv(A.T @ A)))
        if t.min() >= 2:
            w[kept] = fit.coef
            break
        del kept[t.argmin()]
    return w


# %% [markdown]
# Now suppose that the heat of one batch of cement had been measured a little differently. We change
# that one number, and follow the coefficient of `x4` under both methods.
#
# <!-- slide: Shrinking is smooth. Eliminating jumps.
# @output
# Notes: Only one measurement out of thirteen changes. Stepwise elimination drops features by their
# t-statistics.
# -->

# %%
C = (cement.X - cement.X.mean(axis=0)) / cement.X.std(axis=0)
nudges = np.linspace(-5, 5, 201)
heats = [cement.y + nudge * (np.arange(13) == 2) for nudge in nudges]
plots.lines(
    nudges,
    {
        "stepwise": [stepwise(C, heat)[3] for heat in heats],
        "ridge, λ = 0.3": [rl.ridge(C, heat, 0.3).coef[3] for heat in heats],
    },
    xlabel="change in the heat of one batch (it is 104 calories a gram)",
    ylabel="coefficient of x4",
    alt="The stepwise coefficient jumps, while the ridge coefficient moves along a gentle line.",
)

# %% [markdown]
# Ridge moves smoothly: a small change in the data makes a small change in the answer. Stepwise
# elimination jumps. A feature is either in or out, so a hair's difference in one measurement can
# turn `x4` from irrelevant into important.

# %% [markdown]
# ## Two traps
#
# ### Trap: an identity sized by rows
#
# $X^\top X$ is $p \times p$, so $I$ must be too. `np.eye(len(X))` is $n \times n$.

# %%
try:
    Z[:50].T @ Z[:50] + 50 * np.eye(len(Z[:50]))
except ValueError:
    print("ValueError: cannot add an 8 × 8 matrix and a 50 × 50 one")
print("right:", (Z[:50].T @ Z[:50] + 50 * np.eye(Z.shape[1])).shape)

# %% [markdown]
# Here at least it fails loudly. The mistake survives in tutorials because they often try it on a
# square $X$, where $n = p$ hides it. Test your code on a table that is not square.
#
# ### Trap: dividing by the variance
#
# Standardising divides by the standard deviation. Code in circulation divides by the variance
# instead. It looks much the same, but it does not remove the units: it turns them upside down. Let
# us measure height in a unit 100 times smaller, which ought to change nothing.

# %%
rescaled = X * [1, 1, 1, 100, 1, 1, 1, 1]
for name, spread in [("variance", np.var), ("standard deviation", np.std)]:
    tables = [(A - A.mean(axis=0)) / spread(A, axis=0) for A in [X, rescaled]]
    before, after = (rl.ridge(A, y, 1000).coef[3] * A[:, 3].std() for A in tables)
    print(f"dividing by the {name}: effect of height {before:.2f}, then {after:.2f}")

# %% [markdown]
# With the variance, a change of unit wipes out most of the effect of height. With the standard
# deviation, it changes nothing. After standardising, check that `Z.std(axis=0)` is all ones.

# %% [markdown]
# ## Exercises
#
# Replace each `...`, and run the cell to check your answer. For help, run
# `rl.exercise("ridge-closed-form").hint()` in a new cell, with the name of the exercise that you
# are on. `.solution()` gives the worked answer.
#
# ### 1. Write the formula
#
# Return `(coef, intercept)` for ridge on the columns *as they are*, without standardising. The
# intercept must not be penalised.


# %%
def my_ridge(X, y, lam):
    return ...


rl.exercise("ridge-closed-form").check(my_ridge)

# %% [markdown]
# ### 2. Find the bug
#
# This should give every column a mean of 0 and a standard deviation of 1, as `np.std` computes it.
# There is more than one bug.


# %%
def standardise(X):
    return ...  # delete this line, and mend the code below
    return (X - X.mean()) / X.var(axis=0)


rl.exercise("standardise").check(standardise)

# %% [markdown]
# ### 3. Read the plot
#
# This is the trace of `diabetes`, which you will meet in the next lesson. Which feature is the
# clearest case of "unstable, and heading for zero"? Answer with its name, in quotes.

# %%
diabetes = rl.datasets.load("diabetes")
path = rl.ridge_path(diabetes.frame, diabetes.y, np.geomspace(0.01, 1e4, 80), standardize=True)
plots.trace(path, alt="The ridge trace of ten diabetes features.")

# %%
answer = ...
rl.exercise("read-trace").check(answer)

# %% [markdown]
# ### 4. Investigate
#
# On standardised `cement`, which is the largest $\lambda$ of 0.01, 0.03, 0.1, 0.3, 1, 3 and 10 that
# keeps RSS within 5% of least squares?

# %%
answer = ...
rl.exercise("cement-price").check(answer)

# %% [markdown]
# ## Summary
#
# - With many or collinear features, least squares sets large coefficients against each other, and
#   they change from sample to sample.
# - Ridge minimises $\mathrm{RSS} + \lambda \sum_j w_j^2$. Its solution,
#   $(X^\top X + \lambda I)^{-1} X^\top y$, exists for every $\lambda > 0$. It accepts bias in
#   return for stability.
# - Standardise first, and never penalise the intercept.
# - On the trace, look for settled coefficients, believable signs and sizes, and little rise in RSS.
#
# **Next:** ridge made the coefficient of sex small, but we had to drop it ourselves. [04 The
# lasso](04-lasso.ipynb) sets coefficients to exactly zero, and does it without jumping.
#
# <!-- slide: To take away
# - Ridge trades a little bias for stability.
# - Standardise first, and leave the intercept free.
# - The trace shows which coefficients to believe.
# Notes: Next: a penalty that gives exact zeros.
# -->
