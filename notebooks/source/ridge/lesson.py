# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - say why least squares is unstable when features are many or alike;
# - derive ridge regression, and write it from scratch;
# - choose $\lambda$ and drop features from a ridge trace, and test whether that helped.
#
# New words are in the [glossary](glossary.md).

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
# channels, and the other the last 39. We print the RMSE on the training and the test samples.
#
# <!-- slide: 100 features, 40 rows
# Two fits to meat fat, each on 39 wavelengths. RMSE:
# @output
# Both are perfect. Both are useless.
# Notes: Guessing the mean has an RMSE of about 13. Point at the size of the coefficients.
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
# times as bad as the other, and neither is any use: always guessing the mean has an RMSE of about
# 13 points of fat. Look at the size of the coefficients. These fits hit every point by setting huge
# numbers against each other.
#
# ### Features that say the same thing
#
# The trouble does not need $p > n$. The abalone have only 8 features. To compare coefficients we
# **standardise**: subtract each column's mean and divide by its standard deviation. A coefficient
# then means "rings for one standard deviation of this feature".

# %%
abalone = rl.datasets.load("abalone")
X, y = abalone.X, abalone.y
Z = (X - X.mean(axis=0)) / X.std(axis=0)

print(f"correlation of whole and shucked weight: {np.corrcoef(X[:, 4], X[:, 5])[0, 1]:.2f}")
rl.table({"": abalone.features, "least squares": rl.ols(Z, y).coef}, digits=3)

# %% [markdown]
# Whole weight gets +4.5, and shucked weight, the meat alone, gets −4.5. The two are correlated at
# 0.97, so these large terms nearly cancel. The fit hangs on the small *difference* between two
# columns, and it takes many rows to measure that. Features that are nearly combinations of one
# another are **collinear**, and the condition is **multicollinearity**. Here we have 4,177 rows.
# Watch what happens with only 100, in five different samples.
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
# The answer depends heavily on which animals we happened to catch. The standard deviation of a
# coefficient from sample to sample is its **standard error** (SE). Remarkably, one sample is enough
# to estimate it. `rl.infer` does so, and [lesson 11](11-uncertainty.ipynb) derives how, and on what
# assumptions.
#
# <!-- slide: How much would it vary?
# The **standard error** is a coefficient's spread from sample to sample.
# @output
# Notes: t is the coefficient over its SE. Beyond about 2 in size, chance is a poor explanation.
# -->

# %%
for rows in [hundreds[0], np.arange(len(y))]:
    fit = rl.infer(Z[rows], y[rows])
    print(f"{len(rows):4} rows: {fit.coef[4]:.1f}, SE {fit.se[4]:.1f}, t = {fit.t[4]:.1f}")

# %% [markdown]
# For these 100 animals the SE is ten times that for all of them. When the assumptions hold, the
# truth is within two standard errors of the estimate 95% of the time. (The abalone strain them, as
# [lesson 12](12-diagnostics.ipynb) shows, so these SEs are on the small side.) The coefficient
# divided by its SE is its **$t$-statistic**. If $|t|$ is below about 2, the data cannot tell the
# coefficient from zero.
#
# So multicollinearity hurts when rows are few. Least squares may be right on average, but we only
# ever have one sample. **Ridge regression** accepts some **bias**, an error on average, in return
# for being stable.

# %% [markdown]
# ## Penalise size
#
# In both cases the symptom was large coefficients. So let us charge for them. Ridge minimises
#
# $$\mathrm{RSS}(w) + \lambda \sum_{j=1}^{p} w_j^2 ,$$
#
# where $\lambda \ge 0$ is the **penalty weight**, a hyperparameter, and $\sum_j w_j^2$ is called
# the **L2 penalty**. A coefficient may now be large only if it lowers RSS by more than it costs.
# Pulling coefficients towards zero in this way is called **shrinkage**, or **regularisation**.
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
# <!-- slide: Penalise size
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
# They agree. Does it help with our two problems?

# %%
report("smallest perfect fit", rl.ols(train.X, train.y))
report("ridge", rl.ridge(train.X, train.y, 0.1, standardize=True))
print("whole weight:", np.array([rl.ridge(Z[i], y[i], 5).coef[4] for i in hundreds]))

# %% [markdown]
# On the meat, just preferring small coefficients does most of the work. The first line is the
# perfect fit with the smallest $\sum_j w_j^2$, which `rl.ols` picks out of the tie. That is ridge
# in the limit $\lambda \to 0$. A real penalty gives up the perfect fit, with coefficients over a
# hundred times smaller again. Here it predicts a little better, and on random samples of 40 it cuts
# the RMSE by about a third. On the abalone, the five samples now nearly agree, on a value well
# below the 4.5 from all the rows: that is the bias we accepted.
#
# The values of $\lambda$ differ from example to example because RSS is a sum over rows. To have the
# same effect, $\lambda$ must grow with $n$: 5 on 100 animals shrinks like 200 on all of them. But
# more rows *need* less shrinking, as we shall see.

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
# Whole weight halves by $\lambda = 30$, and RSS rises only from 20,495 to 20,742, about 1%.
# Collinear features can stand in for each other, so very different coefficients fit almost equally
# well. Shell weight *grows*, from 1.2 to about 2.1, as it takes over the work of whole weight, and
# shrinks only later. So the total shrinks steadily, but single coefficients need not. Length turns
# from negative to positive at about $\lambda = 30$.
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
# Let us put numbers to these where least squares was in trouble: on the first hundred animals. (The
# table leaves out diameter and height, which stay positive.)
#
# <!-- slide: Choose the smallest λ at which…
# 1. the coefficients have **settled**
# 2. implausible **signs** have turned
# 3. no **size** is absurd
# 4. **RSS** has grown little
# Notes: These are heuristics. None of them looks at new rows.
# -->
#
# <!-- slide: The rules on 100 animals
# @output
# @pause
# Between 1 and 3.
# Notes: Whole weight settles, length and shell turn positive, and RSS is up by 6 to 11%.
# -->


# %%
def trace_table(data, lams):
    path = rl.ridge_path(data.X, data.y, lams, standardize=True)
    rss = np.sum((data.y[:, None] - path.predict(data.X)) ** 2, axis=0)
    columns = dict(zip(data.features, path.standardized.T.round(2) + 0.0, strict=True))
    del columns["diameter"], columns["height"]
    return {"λ": lams, **columns, "RSS +%": (100 * (rss / rss[0] - 1)).round(1)}


few = abalone.subset(hundreds[0])
rl.table(trace_table(few, [0, 0.3, 1, 3, 10, 30]))

# %% [markdown]
# 1. Whole weight falls from 10 to 1.4 by $\lambda = 1$, and moves much less after that. Shucked
#    weight never settles, so this rule is only partly met, as is common with real data.
# 2. At $\lambda = 0$, a longer or a heavier shell means a *younger* animal, which is hard to
#    believe. Both signs have turned by $\lambda = 3$. (So has that of viscera, which all the rows
#    put below zero: a plausible sign need not be the right one.)
# 3. Rings have a standard deviation of about 3, so 10 rings for one standard deviation of weight
#    looks absurd. By $\lambda = 1$ no coefficient is above 4 in size.
# 4. RSS is up by 6% at $\lambda = 1$, and by 11% at 3, but by 21% at 10.
#
# So the trace suggests a $\lambda$ of 1 to 3. Shucked weight stays firmly negative. Not every
# surprising sign is an accident: among animals of the same overall size, the older ones have less
# meat.
#
# Settling is easier to see in `cement`. It has 13 batches, with the percentages of four
# ingredients, and the heat given off in setting. The percentages add up to nearly 100, so the
# columns are almost dependent.

# %%
cement = rl.datasets.load("cement")
path = rl.ridge_path(cement.frame, cement.y, np.geomspace(1e-4, 100, 100), standardize=True)
plots.trace(path, alt="Four coefficients shift at small λ, level off, and then shrink to zero.")

# %% [markdown]
# The coefficients shift quickly between $\lambda = 0.003$ and $0.1$, and `x3` changes sign on the
# way. The unstable pair, `x2` and `x4`, level off from about 0.1, and that is where to choose.
#
# ### Do the rules work?
#
# None of the four rules looks at new rows, so let us. For the hundred animals we have 4,077 others.
# For cement we predict each batch from the other twelve. That is **leave-one-out** (LOO)
# cross-validation, which lesson 07 explains.

# %%
rest = abalone.subset(np.delete(np.arange(len(y)), hundreds[0]))
guesses = rl.ridge_path(few.X, few.y, [0, 1, 3], standardize=True).predict(rest.X)
print("100 animals, MSE at λ = 0, 1, 3:", np.mean((rest.y - guesses.T) ** 2, axis=1).round(2))
left_out = rl.ridge_cv(cement.X, cement.y, [0, 0.1], standardize=True)
print("cement, MSE at λ = 0, 0.1:", left_out.mse.round(2))

# %% [markdown]
# Both choices beat least squares: slightly for the animals, and by a sixth for cement. Now apply
# the same rules to *all* the abalone, with the leave-one-out MSE beside them.
#
# <!-- slide: The rules on all 4,177 animals
# @output
# @pause
# They say 30 to 100. That predicts **worse** than least squares.
# Notes: Cover the last column, and let the room choose first.
# -->

# %%
candidates = [0, 10, 30, 100, 300]
left_out = rl.ridge_cv(X, y, candidates, standardize=True)
rl.table({**trace_table(abalone, candidates), "LOO MSE": left_out.mse.round(2)})

# %% [markdown]
# The trace tells the same story. Whole weight drops from 4.5 to 1.0, length turns positive, and RSS
# is up only 3.5% at $\lambda = 100$. So the rules say 30 to 100, and **they are wrong**: the
# held-out MSE rises from 5.03 to 5.08 and 5.19. The 4.5 was not absurd. Its standard error is 0.4,
# and shrinking it adds bias where there was little instability to cure. A trace moves whenever
# features are collinear, whether or not there are enough rows to tell them apart.
#
# Where is the changeover? A program cannot judge signs, so let it use rule 4 alone: shrink until
# RSS is up by 3%. We try that on 100 samples of each size, and test on the other animals.
#
# <!-- slide: The rules help when rows are few
# Shrink until RSS is up by 3%. Test on the other animals:
# @output
# Notes: The trace looks alike at every size. Only held-out rows tell the cases apart.
# -->

# %%
rng, grid = np.random.default_rng(0), np.append(0, np.geomspace(0.01, 1000, 26))
for n in [30, 100, 300, 1000]:
    errors = []
    for _ in range(100):
        old, new = np.split(rng.permutation(len(y)), [n])
        path = rl.ridge_path(X[old], y[old], grid, standardize=True)
        rss = np.sum((y[old] - path.predict(X[old]).T) ** 2, axis=1)
        chosen = np.flatnonzero(rss <= 1.03 * rss[0])[-1]
        errors.append(np.mean((y[new] - path.predict(X[new]).T[[0, chosen]]) ** 2, axis=1))
    plain, shrunk = np.transpose(errors)
    wins = np.mean(shrunk < plain)
    print(f"{n:4} rows: mean MSE {plain.mean():.2f} → {shrunk.mean():.2f}, ridge wins {wins:.0%}")

# %% [markdown]
# The rule wins nine times in ten on 30 animals, and mostly loses from 300 up. Use the trace to see
# which coefficients lean on each other. **Let held-out rows choose $\lambda$**, as lesson 07 will.

# %% [markdown]
# ## Dropping features from the trace
#
# The trace also suggests which features could go. Here are the three classical rules, read from the
# table for all the rows:
#
# - **Stable and small.** Sex is never above 0.06 in size.
# - **Unstable, and heading for zero.** Viscera weight starts at −1.07, and is down to −0.15 by
#   $\lambda = 300$, while shell and shucked weight are still large.
# - **In doubt, drop one and refit.** Drop only one at a time, since the others change when it goes.
#
# <!-- slide: Which features can go?
# **Stable and small:** sex. **Unstable, heading for zero:** viscera.
#
# In doubt, drop one and refit:
# @output
# Notes: Viscera has t = −7.5, and dropping it costs 1%. Sex looks safe to drop, but wait.
# -->


# %%
def held_out(frame):
    return rl.ridge_cv(frame, y, [0]).mse[0]  # least squares, by leave-one-out


print(f"held-out MSE {held_out(abalone.frame):.2f} with all eight")
t = dict(zip(abalone.features, rl.infer(X, y).t, strict=True))
for name in ["sex", "viscera", "shucked"]:
    error = held_out(abalone.frame.drop(columns=name))
    print(f"held-out MSE {error:.2f} without {name} (t = {t[name]:.1f})")

# %% [markdown]
# Shucked weight, large and lasting on the trace, is indeed needed. Viscera weight costs only 1% to
# drop, but its effect is no accident, with $t = -7.5$: heading for zero does not mean being zero.
# Sex costs nothing, and its $t$ is small. Can it go?
#
# ### Trap: a category coded as a number
#
# The column `sex` holds 1 for males, −1 for females and 0 for infants. One coefficient on that
# column forces infants to lie *halfway between* the adults. Instead, give each category but one a
# column of 0s and 1s, called an **indicator** or **dummy variable** (this is **one-hot encoding**).
# The category left out, here females, is the baseline that the intercept describes.
#
# <!-- slide: Trap: a category coded as a number
# Male 1, infant 0, female −1 puts infants halfway. Use **indicators**:
# @output
# Notes: No trace and no t-statistic can find what the coding has hidden.
# -->

# %%
sex = abalone.frame["sex"]
coded = abalone.frame.drop(columns="sex").assign(infant=1.0 * (sex == 0), male=1.0 * (sex == 1))
fit = rl.infer(coded, y)
print(
    "mean rings, female, infant, male:", np.array([y[sex == s].mean() for s in [-1, 0, 1]]).round(1)
)
print(f"infant: {fit.coef[-2]:.2f} rings, t = {fit.t[-2]:.1f}")
print(f"male:    {fit.coef[-1]:.2f} rings, t = {fit.t[-1]:.1f}")
print(f"held-out MSE {held_out(coded):.2f}")

# %% [markdown]
# Infants are not halfway: they have about three rings fewer than either kind of adult, and still
# 0.8 fewer than a female of the same measurements. With indicators the MSE falls from 5.03 to 4.91,
# better than any $\lambda$ managed. The rule would have dropped a feature that matters. A small
# coefficient says only that a column is of little use *as it is coded*.
#
# ### Shrinking against eliminating
#
# The older way to simplify a model is **stepwise elimination**. Fit least squares, drop the feature
# with the smallest $|t|$, refit, and repeat until every $|t|$ is at least 2.


# %%
def stepwise(Z, y):
    kept, w = list(range(Z.shape[1])), np.zeros(Z.shape[1])
    while kept:
        fit = rl.infer(Z[:, kept], y)
        if np.abs(fit.t).min() >= 2:
            w[kept] = fit.coef
            break
        del kept[np.abs(fit.t).argmin()]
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
# ## Two traps in the code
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
# Here at least it fails loudly. On a square $X$, where $n = p$, the mistake goes unnoticed, so test
# your code on a table that is not square.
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
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...`, and only then open the hints, one at a time, and the solution.
# To have your answers checked, follow **Run the code** at the top of this page. -->
#
# ### 1. Recall: the closed form
#
# Without looking back, return `(coef, intercept)` for ridge on the columns *as they are*, without
# standardising. The intercept must not be penalised.


# %%
def my_ridge(X, y, lam):
    return ...


rl.exercise("ridge-closed-form").check(my_ridge)

# %% [markdown]
# ### 2. Build: shrink towards a guess
#
# Last year's large study found the coefficients $g$, and this year you have only a few rows. Then
# $g$ is a better thing to shrink towards than zero. Return the `(coef, intercept)` that minimise
#
# $$\mathrm{RSS} + \lambda \sum_j (w_j - g_j)^2 ,$$
#
# where $g$ is the array `guess`. Again, do not standardise, and leave the intercept free.


# %%
def ridge_towards(X, y, lam, guess):
    return ...


rl.exercise("ridge-towards").check(ridge_towards)

# %% [markdown]
# ### 3. Derive: what ridge shrinks most
#
# Two standardised features have $n$ rows and correlation $\rho$, so that $x_1^\top x_1 = n$ and
# $x_1^\top x_2 = n\rho$. Ridge's $w_1 + w_2$ is that of least squares times some factor, and its
# $w_1 - w_2$ is that of least squares times another. Find both on paper, and return them as
# `(factor of the sum, factor of the difference)`, with no matrices or solvers.


# %%
def shrink_factors(n, rho, lam):
    return ...


rl.exercise("sum-and-difference").check(shrink_factors)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# With $z_j = x_j^\top y$, the two rows of $(X^\top X + \lambda I)\, w = X^\top y$ are
#
# $$(n + \lambda)\, w_1 + n\rho\, w_2 = z_1 , \qquad n\rho\, w_1 + (n + \lambda)\, w_2 = z_2 .$$
#
# Add them, and subtract them:
#
# $$w_1 + w_2 = \frac{z_1 + z_2}{n(1 + \rho) + \lambda} , \qquad w_1 - w_2 = \frac{z_1 - z_2}{n(1 - \rho) + \lambda} .$$
#
# Least squares is the case $\lambda = 0$. Dividing by it leaves the factors
#
# $$\frac{n(1 + \rho)}{n(1 + \rho) + \lambda} \qquad \text{and} \qquad \frac{n(1 - \rho)}{n(1 - \rho) + \lambda} .$$
#
# For $n = 100$, $\rho = 0.97$ and $\lambda = 5$ they are 0.975 and 0.375. Ridge hardly touches what
# the two features say together. It shrinks their difference, which the data measure badly.
#
# </details>
#
# ### 4. Judge: one blood test, or none?
#
# `diabetes`, which you will meet in the next lesson, has ten features. Four of them, `s1` to `s4`,
# are related blood tests. A clinic will keep the other six features and fit least squares, but it
# can pay for at most one of these four. Which choice will predict best? Answer with the test's
# name, in quotes, or `"none"`.

# %%
diabetes = rl.datasets.load("diabetes")
D, target = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0), diabetes.y
tests, others = [4, 5, 6, 7], [0, 1, 2, 3, 8, 9]
rl.table(
    {
        "": [diabetes.features[j] for j in tests],
        "correlation with y": [np.corrcoef(D[:, j], target)[0, 1].round(2) for j in tests],
        "w, all ten": rl.ols(D, target).coef[tests].round(1),
        "t, all ten": rl.infer(D, target).t[tests].round(1),
        "t, with the six": [rl.infer(D[:, [j, *others]], target).t[0].round(1) for j in tests],
    }
)

# %%
answer = ...
rl.exercise("one-blood-test").check(answer)

# %% [markdown]
# ## Summary
#
# - With few rows and many or collinear features, least squares sets large coefficients against each
#   other, and they change from sample to sample.
# - Ridge minimises $\mathrm{RSS} + \lambda \sum_j w_j^2$. Its solution,
#   $(X^\top X + \lambda I)^{-1} X^\top y$, exists for every $\lambda > 0$. It accepts bias in
#   return for stability.
# - Standardise first, and never penalise the intercept.
# - The trace rules look for settled coefficients, believable signs and sizes, and little rise in
#   RSS. They help when rows are few, and can hurt when rows are plenty. Test on held-out rows.
# - Code categories as indicators before you judge them.
#
# {{next}}
#
# <!-- slide: To take away
# - Ridge trades bias for stability. That pays when rows are few.
# - Standardise first, and leave the intercept free.
# - The trace suggests. Held-out rows decide.
# - Code categories as indicators.
# Notes: Next: a penalty that gives exact zeros.
# -->
