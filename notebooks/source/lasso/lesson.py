# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - explain with a picture why the lasso gives exact zeros and ridge does not;
# - derive soft thresholding, and solve the lasso by coordinate descent;
# - read a lasso path, and say what a zero does and does not mean.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Can the fit choose its own features?
#
# `diabetes` describes 442 patients by age, sex, body mass index, blood pressure, and six blood
# tests, `s1` to `s6`. The target is how far the disease had progressed a year later. Every test
# costs money, so a doctor would like a model that needs only a few. Will ridge give one, if we push
# hard enough?
#
# <!-- slide: Can the fit choose its own features?
# @output
# @pause
# The **lasso** charges for absolute values:
#
# $$\mathrm{RSS}(w) + \lambda \sum_j |w_j|$$
# Notes: Every blood test costs money. Ridge makes coefficients small, but keeps them all.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=3, suppress=True)
diabetes = rl.datasets.load("diabetes")
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)
y = diabetes.y - diabetes.y.mean()

for lam in [10, 1000, 100_000]:
    print(f"λ = {lam:6}: ridge uses {np.count_nonzero(rl.ridge(Z, y, lam).coef)} of 10 features")

# %% [markdown]
# No. Ridge makes coefficients small, but it keeps them all. One small change to the penalty fixes
# that. The **lasso** charges for absolute values in place of squares:
#
# $$\mathrm{RSS}(w) + \lambda \sum_{j=1}^{p} |w_j| .$$
#
# The sum $\sum_j |w_j|$ is called the **L1 penalty**. As with ridge, the features are standardised
# and the intercept is free. Why should so small a change produce zeros? The clearest answer is a
# picture, and to draw it we need another way of looking at a penalty.

# %% [markdown]
# ## A budget in place of a penalty
#
# Instead of charging for coefficients, give them a **budget** $t$, and ask for the lowest RSS that
# stays within it:
#
# $$\text{ridge: } \sum_j w_j^2 \le t \qquad \qquad \text{lasso: } \sum_j |w_j| \le t .$$
#
# This is the **constraint form**, and it gives the same solutions as the **penalty form**. Solve
# the problem with penalty weight $\lambda$, and call what its solution spends $t$. Could some other
# $w$ within that budget have a lower RSS? It would then have a lower RSS *and* no larger a penalty,
# so it would have beaten our solution at the penalised problem. That is impossible. So each
# $\lambda$ has its budget: the amount spent at that $\lambda$.
#
# <!-- slide: The penalty form and the constraint form
# @output
# A **larger** penalty weight $\lambda$ is a **smaller** budget $t$.
# Notes: Some books use one letter for both. They run in opposite directions.
# -->

# %%
lams = [0, 100, 1000, 10_000, 40_000]
spent = [np.abs(rl.lasso(Z, y, lam).coef).sum() for lam in lams]
rl.table({"penalty weight λ": lams, "budget t = Σ|w|": spent})

# %% [markdown]
# The larger $\lambda$, the smaller the budget. At $\lambda = 0$ we buy all of least squares, which
# costs 164.6, and any larger budget would go unspent. At $\lambda = 40{,}000$ we buy nothing. The
# exchange rate between the two depends on the data.

# %% [markdown]
# ## The disc and the diamond
#
# With two features, $w$ is a point in a plane. Ridge's budget allows a **disc**, and the lasso's a
# **diamond**. RSS is the bowl from lesson 01, so the points of equal RSS form **ellipses** around
# the least-squares solution. Let an ellipse grow until it first touches the allowed region. Where
# it touches is the answer.
#
# > **Predict.** Where on a diamond is a growing ellipse likely to touch first? What is special
# > about the coefficients there?
#
# <!-- slide: Predict
# Ridge's budget is a disc. The lasso's is a diamond.
#
# An ellipse of equal error grows until it touches.
#
# **Where will it touch the diamond?**
# Notes: Draw both shapes on the board first.
# -->
#
# <!-- slide: The disc and the diamond
# @output
# @pause
# At a corner, where a coefficient is exactly zero. A disc has no corners.
# Notes: Raise the budget past 1.2 to leave the corner. Then go back to 0.9, and sweep the
# correlation.
# -->

# %%
explore.budgets()

# %% [markdown]
# > **Try.** Raise the budget from its left end, and note when the lasso's $w_2$ stops being zero.
# > Does ridge's $w_2$ ever stay at zero? Then set the budget to 0.9, and move the correlation from
# > end to end.
#
# <details><summary>What you should have seen</summary>
#
# The diamond is touched at a **corner**, and its corners lie on the axes, where a coefficient is
# exactly zero. At correlation 0.4, $w_2$ stays zero until the budget passes 1.2. A corner sticks
# out, so it catches ellipses from a whole range of directions.
#
# The disc has no corners. Ridge's $w_2$ may pass through zero on its way from one sign to the
# other, but it never rests there. The correlation tilts the ellipses: it moves ridge's point a long
# way, while the lasso's stays in its corner. Once the budget passes 2.8 the diamond contains least
# squares, and the budget no longer matters.
#
# </details>
#
# With more features the diamond has edges as well as corners, and everywhere but on its flat faces
# some coefficients are zero. A solution with many zeros is called **sparse**.

# %% [markdown]
# ## Solving the lasso
#
# The corners have a cost. $|w|$ has no derivative at zero, so we cannot set a gradient to zero and
# solve. There is no closed form like ridge's. We shall find the answer in two quite different ways,
# and see whether they agree.
#
# ### As a quadratic programme
#
# A **quadratic programme** minimises a quadratic function under linear constraints, and there are
# general solvers for that. To get rid of the absolute values, split each coefficient into a
# positive and a negative part: $w = u - v$, with $u, v \ge 0$. Paying for both parts of one
# coefficient would be waste, so at the optimum one of them is zero, and $|w_j| = u_j + v_j$. The
# problem becomes
#
# $$\min_{u \ge 0,\; v \ge 0} \; \Vert y - X(u - v) \Vert^2 + \lambda \sum_j (u_j + v_j) .$$
#
# That is smooth, and its only constraints are bounds. We give SciPy its value and its gradient.

# %%
from scipy.optimize import minimize

lam = 4000


def objective(parts):
    residual = y - Z @ (parts[:10] - parts[10:])
    slope = -2 * Z.T @ residual
    return residual @ residual + lam * parts.sum(), np.append(slope, -slope) + lam


parts = minimize(objective, np.zeros(20), jac=True, bounds=[(0, None)] * 20, tol=1e-14).x
programme = parts[:10] - parts[10:]
print(programme.round(2))

# %% [markdown]
# Five of the ten are zero. That worked, but a general solver explains nothing. The second way shows
# where the zeros come from.
#
# ### One coefficient at a time
#
# Freeze every coefficient except $w_j$. Let $r$ be what the *other* features leave of $y$, and
# $x_j$ the column of feature $j$. We must minimise a function of one number:
#
# $$\Vert r - x_j w_j \Vert^2 + \lambda |w_j| = \Vert r \Vert^2 - 2 z\, w_j + \Vert x_j \Vert^2 w_j^2 + \lambda |w_j| , \qquad z = x_j^\top r .$$
#
# The **inner product** $z$ says how well the feature lines up with what is left to explain. For
# standardised columns it is proportional to their correlation. There are three cases.
#
# - If the best $w_j$ is positive, then $|w_j| = w_j$. The derivative is
#   $-2z + 2 \Vert x_j \Vert^2 w_j + \lambda$, which is zero at
#   $w_j = (z - \lambda/2) / \Vert x_j \Vert^2$. That is positive only if $z > \lambda/2$.
# - If it is negative, the same steps give $w_j = (z + \lambda/2) / \Vert x_j \Vert^2$, which needs
#   $z < -\lambda/2$.
# - Otherwise $|z| \le \lambda/2$. A move either way costs more than it gains, so $w_j = 0$.
#
# All three fit in one formula, **soft thresholding**: move $z$ towards zero by a fixed amount
# $\tau$, and stop if you get there.
#
# $$S(z, \tau) = \mathrm{sign}(z) \max(|z| - \tau,\, 0) , \qquad w_j = \frac{S(z, \lambda/2)}{\Vert x_j \Vert^2} .$$
#
# For ridge the same calculation gives $w_j = z / (\Vert x_j \Vert^2 + \lambda)$. Here are both, for
# a column of length 1 and $\lambda = 2$.
#
# <!-- slide: One coefficient at a time
# Let $z$ be the inner product of feature $j$ with what the others leave.
#
# $$w_j = \frac{\mathrm{sign}(z) \max(|z| - \lambda/2,\, 0)}{\Vert x_j \Vert^2}$$
#
# This is **soft thresholding**.
# Notes: There is no closed form for the whole vector. Derive the three cases on the board:
# positive, negative, zero.
# -->
#
# <!-- slide: Ridge divides. The lasso subtracts.
# @output
# Notes: A fraction of something is never nothing. Subtraction leaves a dead zone.
# -->


# %%
def soft_threshold(z, tau):
    return np.sign(z) * np.maximum(np.abs(z) - tau, 0)


z = np.linspace(-3, 3, 121)
plots.lines(
    z,
    {"least squares": z, "lasso": soft_threshold(z, 1), "ridge": z / 3},
    xlabel="z, the feature's inner product with the residual",
    ylabel="coefficient",
    alt="Ridge is a flatter line than least squares. The lasso is flat at zero between −1 and 1.",
)

# %% [markdown]
# Ridge *divides*, and a fraction of something is never nothing. The lasso *subtracts*, which leaves
# a dead zone from −1 to 1. Near zero, a square is almost free, but an absolute value still charges
# the full rate for the first small step.
#
# One consequence will matter in the next lesson. Feature $j$'s inner product with the *full*
# residual, its own share taken out too, is $z - \Vert x_j \Vert^2 w_j$. By the three cases, that is
# exactly $\pm\lambda/2$ for a feature that is in, and no larger in size for one that is out. So at
# the optimum, the features in the model are all tied for the largest correlation with the residual,
# in size.
#
# **Coordinate descent** applies this update to each coefficient in turn, over and over. No update
# can raise the objective, and for the lasso the sweeps converge to its minimum.
#
# <!-- slide: Coordinate descent
# @code
# Notes: It agrees with a general quadratic programme, and with scikit-learn at alpha = λ / 2n.
# -->


# %%
def lasso(X, y, lam, sweeps=200):
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, column in enumerate(X.T):
            z = column @ (y - X @ w + column * w[j])
            w[j] = soft_threshold(z, lam / 2) / (column @ column)
    return w


# %% [markdown]
# Now compare everything. scikit-learn divides RSS by $2n$, so its `alpha` is our $\lambda / 2n$.

# %%
from sklearn.linear_model import Lasso

rl.table(
    {
        "": diabetes.features,
        "programme": programme,
        "from scratch": lasso(Z, y, lam),
        "rl.lasso": rl.lasso(Z, y, lam).coef,
        "scikit-learn": Lasso(alpha=lam / (2 * len(y)), tol=1e-12).fit(Z, y).coef_,
    }
)

# %% [markdown]
# All four agree, on the numbers and on the zeros. At this $\lambda$ the doctor needs only two of
# the six blood tests.

# %% [markdown]
# ## The lasso path
#
# The lasso's version of the ridge trace is its **path**. While the same features are in the model,
# with the same signs, each coefficient is a straight line in $\lambda$. So the whole path is fixed
# by its **knots**, the values where a feature enters or leaves. `rl.lasso_path` computes them
# exactly. The log scale below bends the straight pieces, so each knot is marked on the zero line,
# in the colour of its feature.
#
# > **Predict.** Lower $\lambda$ from the right end, and features enter one by one. Once a feature
# > is in, can a still *smaller* $\lambda$ push it out again?
#
# <!-- slide: Predict
# As $\lambda$ falls, features enter one by one.
#
# **Can a smaller penalty push a feature out again?**
# Notes: Almost everyone says no.
# -->
#
# <!-- slide: The lasso path
# @output
# @pause
# Yes: `s3` leaves, and comes back with the opposite sign.
# Notes: Come in from the right: bmi, s5, bp. Then step slowly from 200 down to 30.
# -->

# %%
explore.lasso_path(diabetes)

# %% [markdown]
# > **Try.** Start at the right end, and note the first three features to enter. What $R^2$ do they
# > reach before a fourth enters? Then watch `s3` as $\lambda$ goes from 200 down to 30.
#
# <details><summary>What you should have seen</summary>
#
# First come `bmi`, `s5` and `bp`. At $\lambda = 15{,}000$ those three, still heavily shrunk, give
# an $R^2$ of 0.40. And yes, a feature can leave: `s3` shrinks to zero, stays out at $\lambda = 80$
# and 60, and comes back with the *opposite* sign. As the other blood tests grow, they take over its
# job.
#
# </details>
#
# Now we list the knots, and look closely at the last few, with $\lambda$ on a linear scale.
#
# <!-- slide: Close up: s3 leaves and returns
# @picture
# Notes: On a linear scale the path is straight between knots. s3 is exactly zero from 92 to 55.
# -->

# %%
path = rl.lasso_path(diabetes.frame, diabetes.y, standardize=True)
inside = path.coefs[:-1] + path.coefs[1:] != 0  # who is in, between one knot and the next
before = np.zeros(10, dtype=bool)
for knot, now in zip(path.lams, inside, strict=False):
    j = np.flatnonzero(now != before)[0]
    print(f"λ = {knot:5.0f}  {path.features[j]:3} {'enters' if now[j] else 'leaves'}")
    before = now

last = path.lams < 220
plots.lines(
    path.lams[last],
    {name: path.standardized[last, path.features.index(name)] for name in ["s3", "s4"]},
    xlabel="λ (a dot at each knot)",
    ylabel="standardised coefficient",
    alt="As λ falls, s3 rises to zero at 92, stays there until 55, and then turns positive.",
)

# %% [markdown]
# There are twelve events for ten features, because `s3` leaves and returns: it lies flat on zero
# from $\lambda = 92$ to 55, and its relative `s4` changes course at both knots. The first knot
# comes from the dead zone. With $w = 0$ the residual is $y$ itself, so nothing enters until
# $\lambda$ falls below $2 \max_j |x_j^\top y|$.
#
# How good are the first three features? The lasso both selects and shrinks, so its $R^2$ undersells
# them. To compare like with like, **refit** them by least squares.

# %%
three = diabetes.frame[["bmi", "s5", "bp"]]
print(f"lasso, three in:      R² {rl.lasso(Z, y, 15_000).score(Z, y):.2f}")
print(f"least squares, three: R² {rl.ols(three, y).score(three, y):.2f}")
print(f"least squares, ten:   R² {rl.ols(Z, y).score(Z, y):.2f}")

# %% [markdown]
# Most of the gap from 0.40 to 0.52 was shrinkage. The other seven features add only 0.04.

# %% [markdown]
# ## Real data: does it predict better?
#
# `prostate` relates a blood marker to eight clinical measurements in 97 men. Among them are the
# logs of cancer volume (`lcavol`) and of prostate weight (`lweight`), and two signs of spread
# (`svi` and `lcp`). It has a standard split, 67 rows to fit and 30 to test. We scale it as *The
# Elements of Statistical Learning* does, so that our least-squares column can be checked against
# that book's table. The two values of $\lambda$ are moderate ones, picked for illustration; lesson
# 07 shows how to choose them.

# %%
prostate = rl.datasets.load("prostate")
P = (prostate.X - prostate.X.mean(axis=0)) / prostate.X.std(axis=0, ddof=1)
old = prostate.groups == "train"
fits = {
    "least squares": rl.ols(P[old], prostate.y[old]),
    "ridge, λ = 24": rl.ridge(P[old], prostate.y[old], 24),
    "lasso, λ = 28": rl.lasso(P[old], prostate.y[old], 28),
}
columns = {"": ["intercept", *prostate.features, "test MSE"]}
for name, fit in fits.items():
    error = np.mean((prostate.y[~old] - fit.predict(P[~old])) ** 2)
    columns[name] = [f"{v:z.3f}" if v else "0" for v in [fit.intercept, *fit.coef, error]]
rl.table(columns)

# %% [markdown]
# Both penalised fits have a lower test MSE than least squares: 0.49 and 0.48, against 0.52. The
# lasso uses only half the features. (Ridge's coefficient for `lcp` shows as 0.000 only by rounding:
# it happens to be changing sign.) But 30 test rows are few. Does the ranking survive other splits?
#
# <!-- slide: Does it predict better?
# On the standard split of `prostate`, the lasso wins. Over 200 random splits:
# @output
# Notes: One split of 30 test rows cannot rank methods. At this λ, the shorter model costs a tenth.
# -->

# %%
rng, errors = np.random.default_rng(0), []
for _ in range(200):
    old, new = np.split(rng.permutation(97), [67])
    A, b = P[old], prostate.y[old]
    refits = [rl.ols(A, b), rl.ridge(A, b, 24), rl.lasso(A, b, 28)]
    errors.append([np.mean((prostate.y[new] - fit.predict(P[new])) ** 2) for fit in refits])
for name, error in zip(fits, np.mean(errors, axis=0), strict=True):
    print(f"mean test MSE {error:.2f}  {name}")

# %% [markdown]
# It does not. On average ridge ties with least squares, and the lasso at this $\lambda$ is about a
# tenth worse. That is the price of so short a model: at $\lambda = 5$ the lasso ties too.
#
# As a rule, the lasso predicts better than ridge where a few features matter a lot, and worse where
# many matter a little.

# %% [markdown]
# ## Two traps
#
# ### Trap: one letter for the budget and the penalty
#
# Some texts write $\lambda$ for the budget, $\sum_j |w_j| \le \lambda$, and a page later for the
# penalty weight. Suppose you read "small $\lambda$ gives a sparse model" in the first sense, and
# pass 30 to a function that means the second.

# %%
sizes = np.abs(path.standardized).sum(axis=1)
equivalent = np.interp(30, sizes, path.lams)
for name, weight in [("30 taken as λ", 30), ("30 taken as the budget", equivalent)]:
    print(f"{name}: λ = {weight:.0f}, {np.count_nonzero(rl.lasso(Z, y, weight).coef)} features")

# %% [markdown]
# You wanted two features, and got all ten. The two run in **opposite directions**: a small budget
# is a heavy penalty. In this course $\lambda$ is always the penalty weight, and a budget is $t$ (no
# relation of the $t$-statistic). In any other source, check which way the zeros come.
#
# ### Trap: reading a zero as "irrelevant"
#
# The lasso gave the blood test `s4` a coefficient of zero. Has it nothing to do with the disease?
# Remove `s3` and `s5` from the table, and ask again.
#
# <!-- slide: Zero does not mean irrelevant
# The lasso gave `s4` a zero. Now remove `s3` and `s5`:
# @output
# Notes: A zero means that it adds too little, given the others, at this λ.
# -->

# %%
reduced = diabetes.frame.drop(columns=["s3", "s5"])
again = rl.lasso(reduced, y, lam, standardize=True)
s4 = diabetes.features.index("s4")

for name, other in [("the target", y), ("s3", Z[:, 6]), ("s5", Z[:, 8])]:
    print(f"correlation of s4 with {name}: {np.corrcoef(Z[:, s4], other)[0, 1]:.2f}")
print(f"\ncoefficient of s4, all ten offered: {rl.lasso(Z, y, lam).coef[s4]:.0f}")
print(f"coefficient of s4, s3 and s5 removed: {again.coef[6] * diabetes.X[:, s4].std():.1f}")

# %% [markdown]
# `s4` is well correlated with the target, and earns a large coefficient once its two relatives are
# gone. Among correlated features the lasso often keeps some and zeroes the rest, and which it keeps
# can change with the sample. A zero means "adds too little, *given the others*, at this $\lambda$".
# It says nothing about causes.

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
# ### 1. Recall: soft thresholding
#
# Without looking back, soft-threshold every entry of the array `z`. In this exercise `t` is the
# threshold, our $\tau$, and not a budget.


# %%
def my_soft_threshold(z, t):
    return ...


rl.exercise("soft-threshold").check(my_soft_threshold)

# %% [markdown]
# ### 2. Build: no negative coefficients
#
# When the coefficients are amounts, as of the ingredients in a mixture, none can be negative.
# Minimise $\mathrm{RSS} + \lambda \sum_j |w_j|$ with every $w_j \ge 0$, by coordinate descent.
# Start at zero, update the columns from first to last, and return $w$ after exactly `sweeps`
# sweeps. Use `X` and `y` as they are, with no intercept. No update may leave a negative value.


# %%
def non_negative_lasso(X, y, lam, sweeps):
    return ...


rl.exercise("non-negative-lasso").check(non_negative_lasso)

# %% [markdown]
# ### 3. Derive: the second knot
#
# Two standardised features have $n$ rows and correlation $\rho$, so that $x_1^\top x_1 = n$ and
# $x_1^\top x_2 = n\rho$. Least squares gives them the coefficients $a$ and $b$, with $a > |b| > 0$,
# so the first enters the lasso first. At what $\lambda$ does the second enter? Work on paper, and
# return a formula, with no fitting or searching. Take care: $b$ may be negative.


# %%
def second_knot(n, rho, a, b):
    return ...


rl.exercise("second-knot").check(second_knot)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The normal equations give $x_1^\top y = n(a + \rho b)$, which is positive, and
# $x_2^\top y = n(\rho a + b)$. While $w_2 = 0$, soft thresholding gives
#
# $$w_1 = a + \rho b - \frac{\lambda}{2n} .$$
#
# The second feature's inner product with the residual is then
#
# $$x_2^\top y - n\rho\, w_1 = n b (1 - \rho^2) + \rho \frac{\lambda}{2} .$$
#
# It enters when that reaches $\pm\lambda/2$. The plus sign gives $\lambda = 2nb(1 + \rho)$, and the
# minus sign $\lambda = -2nb(1 - \rho)$. Only one of them is positive, so
#
# $$\lambda = 2n\,(|b| + \rho b) .$$
#
# Put that back, and $w_1 = a - |b|$, whatever the correlation. The explorer of the diamond has
# $a = 2$ and $b = 0.8$, which is why you left the corner at a budget of 1.2.
#
# </details>
#
# ### 4. Judge: is this the lasso?
#
# A colleague has written a solver, and sends you its coefficients for `Z` and `y` at
# $\lambda = 1{,}000$. You work out each feature's inner product with their residual.

# %%
sent = np.array([0, -7.109, 24.568, 12.939, -2.16, 0, -9.904, 0, 22.814, 1.462])
rl.table({"": diabetes.features, "w": sent, "inner product": (Z.T @ (y - Z @ sent)).round()})

# %% [markdown]
# Without fitting anything, say what you were sent. Answer with a letter, in quotes.
#
# - **A.** The lasso at $\lambda = 1{,}000$, as they say.
# - **B.** The lasso, but at $\lambda = 500$.
# - **C.** The lasso, but at $\lambda = 2{,}000$.
# - **D.** A descent that was stopped too soon.
# - **E.** A least-squares refit of seven features.

# %%
answer = ...
rl.exercise("audit-a-lasso").check(answer)

# %% [markdown]
# ## Summary
#
# - The lasso minimises $\mathrm{RSS} + \lambda \sum_j |w_j|$. A larger $\lambda$ is a smaller
#   budget $t$.
# - Its budget is a diamond, whose corners give exact zeros. Ridge's disc has none.
# - For one coefficient the solution is soft thresholding. Coordinate descent repeats that until
#   nothing changes.
# - The path is straight between knots, where features enter and sometimes leave.
# - A zero means not worth its penalty at this $\lambda$, given the others, which is not the same as
#   unrelated.
#
# {{next}}
#
# <!-- slide: To take away
# - Corners give exact zeros.
# - The lasso is soft thresholding, repeated.
# - A zero does not mean irrelevant.
# Notes: Next: nearly the same path, with no penalty at all.
# -->
