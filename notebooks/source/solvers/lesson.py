# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - make your own ridge formula agree with scikit-learn to twelve digits;
# - choose among five solvers, knowing what each costs and where it fails;
# - convert $\lambda$ between this course, scikit-learn, statsmodels and glmnet.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## "My closed form is always a little off"
#
# Here is a puzzle that many people meet. You learnt in lesson 01 to add a column of ones for the
# intercept, and in lesson 03 to add $\lambda I$. You put the two together, and compare with
# scikit-learn, on the Hilbert data of lesson 08.

# %%
import time
import warnings

import numpy as np
from scipy import sparse
from sklearn.linear_model import Lasso, Ridge

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=6, suppress=True)
hilbert = rl.datasets.load("hilbert")
X, y, lam = hilbert.X, hilbert.y, 0.01

A = np.column_stack([np.ones(10), X])
mine = np.linalg.inv(A.T @ A + lam * np.eye(11)) @ A.T @ y
peer = Ridge(alpha=lam).fit(X, y)
theirs = np.append(peer.intercept_, peer.coef_)
rl.table({"": ["intercept", *hilbert.features], "mine": mine, "scikit-learn": theirs})

# %% [markdown]
# Every number is close, and none is the same. The matrix is famously ill-conditioned, we used
# `inv`, and scikit-learn has a whole menu of solvers. So it must be rounding error, or a cleverer
# solver. Must it not?
#
# > **Predict.** Will `solve` in place of `inv` close the gap? Will another of scikit-learn's
# > solvers?
#
# <!-- slide: Predict
# Your ridge: add a column of ones, and invert $A^\top A + \lambda I$.
#
# Your intercept is 1.749. scikit-learn's is 1.783.
#
# **Will `solve` in place of `inv` close the gap?**
# Notes: The data are the Hilbert matrix, so rounding error is a tempting explanation.
# -->
#
# <!-- slide: It is not the solver
# @output
# @pause
# A gap that stays put means **different problems**.
# Notes: Ask what is in the first row and column of that identity matrix.
# -->

# %%
solved = np.linalg.solve(A.T @ A + lam * np.eye(11), A.T @ y)
print(f"inv:   {mine[:3]}\nsolve: {solved[:3]}")
for solver in ["cholesky", "svd"]:
    other = Ridge(alpha=lam, solver=solver).fit(X, y)
    print(f"scikit-learn, {solver:8}: {np.append(other.intercept_, other.coef_[:2])}")

# %% [markdown]
# Neither makes any difference. Our two answers agree with each other, and so do theirs. That is the
# clue. Rounding error would change with the method. A gap that stays put means that we are solving
# *different problems*.
#
# ### Trap: the penalised intercept
#
# Look at `np.eye(11)`. It has eleven ones, and the first belongs to the column of ones. So we have
# minimised
#
# $$\mathrm{RSS} + \lambda b^2 + \lambda \sum_j w_j^2 ,$$
#
# which pulls the intercept towards zero, and bends the other coefficients to make up for it. The
# gap was small only because this intercept and this $\lambda$ are small. Measure the same target
# from another zero, as kelvin does for Celsius, and the slopes ought not to change at all.

# %%
shifted = np.linalg.solve(A.T @ A + lam * np.eye(11), A.T @ (y + 273))
print(f"ours:         first slope {solved[1]:.2f}, then {shifted[1]:.2f}")
print(f"scikit-learn: first slope {theirs[1]:.2f}, then {Ridge(lam).fit(X, y + 273).coef_[0]:.2f}")

# %% [markdown]
# Ours has even changed its sign. To repair it, leave $b$ out of the penalty. It then appears only
# in RSS, and setting that derivative to zero gives
#
# $$-2 \sum_i (y_i - b - x_i^\top w) = 0 \qquad \Longrightarrow \qquad b = \bar{y} - \bar{x}^\top w .$$
#
# Put this back into the residual, which becomes $(y_i - \bar{y}) - (x_i - \bar{x})^\top w$. The
# intercept has gone, and what is left is ridge on **centred** data. So: centre, solve with no
# column of ones, and recover $b$ afterwards.
#
# <!-- slide: You penalised the intercept
# Centre the data, solve, and then set $b = \bar{y} - \bar{x}^\top w$.
# @output
# Notes: Or keep the column of ones, and put a zero in its place in the identity.
# -->

# %%
Xc, yc = X - X.mean(axis=0), y - y.mean()
w = np.linalg.solve(Xc.T @ Xc + lam * np.eye(10), Xc.T @ yc)
centred = np.append(y.mean() - X.mean(axis=0) @ w, w)

fit = rl.ridge(X, y, lam)
print(f"intercept: {centred[0]:.11f}")
for name, other in [("scikit-learn", theirs), ("rl.ridge", np.append(fit.intercept, fit.coef))]:
    print(f"agrees with {name} to twelve digits:", np.allclose(centred, other, rtol=1e-12, atol=0))

# %% [markdown]
# Twelve digits, with the plain `solve` that we had all along. Keeping the column of ones works too,
# if you set its entry in the identity to zero.

# %% [markdown]
# ## Five solvers, one answer
#
# A solver that has converged does not change the answer. It changes how long you wait, how much
# memory you need, and how many digits survive. All five solve
#
# $$(X^\top X + \lambda I)\, w = X^\top y .$$
#
# Two are **direct**: they do a fixed amount of work, and finish.
#
# - **`cholesky`** forms the matrix, and factors it as $L L^\top$, where $L$ is triangular. A
#   triangular system is solved one unknown at a time. Forming the matrix takes about $np^2$
#   operations, and factoring it $p^3/3$. Adding $\lambda$ to the diagonal is free, so **ridge costs
#   what least squares does** by the same method.
# - **`svd`** is the formula from lesson 08. It also takes a multiple of $np^2$, but a larger one.
#   In return it never forms $X^\top X$, and further values of $\lambda$ cost almost nothing (use
#   `rl.ridge_path`).
#
# Three are **iterative**: they start at zero, and improve the answer until it meets a
# **tolerance**, `tol`. Their steps touch $X$ only to multiply by it, which takes one operation for
# each entry that is not zero.
#
# - **`sparse_cg`**, conjugate gradients, walks down the bowl. Plain downhill steps, **gradient
#   descent**, zigzag, as you did in lesson 01. This method picks each direction so that it undoes
#   none of the earlier progress. In exact arithmetic it arrives in at most $p$ steps.
# - **`lsqr`** takes the same steps, on paper. But it treats ridge as least squares with $p$ extra
#   rows, $\sqrt{\lambda}\, I$, whose target is zero. Their squared residuals are just the penalty.
#   It works with $X$ and never with $X^\top X$, so it is kinder to rounding.
# - **`sag`**, stochastic average gradient, looks at a few random rows at a time. It remembers the
#   last gradient it saw for every block of rows, refreshes one block, and steps along their sum. It
#   makes many cheap steps in each pass over the data.
#
# Conjugate gradients is short enough to write out. `residual` is what the equations still lack,
# which is also the way downhill.


# %%
def conjugate_gradients(X, y, lam, steps):
    w = np.zeros(X.shape[1])
    residual = direction = X.T @ y
    for _ in range(steps):
        bent = X.T @ (X @ direction) + lam * direction
        length = (residual @ residual) / (direction @ bent)  # to the lowest point on this line
        w, new = w + length * direction, residual - length * bent
        direction = new + (new @ new) / (residual @ residual) * direction
        residual = new
    return w


diabetes = rl.datasets.load("diabetes")
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)
answers = {"from scratch": conjugate_gradients(Z, diabetes.y, 10, steps=10)}
for solver in ["svd", "cholesky", "sparse_cg", "lsqr", "sag"]:
    answers[solver] = rl.ridge(Z, diabetes.y, 10, solver=solver).coef
rl.table({"": diabetes.features, **answers}, digits=5)

# %% [markdown]
# Ten steps for ten features, and all six columns agree. Our default `tol` is $10^{-12}$.
# scikit-learn's is $10^{-4}$, so its iterative solvers can be a little off for a plain reason: they
# stop sooner.

# %% [markdown]
# ## Iteration by iteration
#
# An iterative solver is fast when the bowl is round, and slow when it is a long, thin valley. The
# condition number measures just that, and mixed units are the easiest way to make it large. The
# explorer has 20 independent features that matter equally. Their numbers range in size from 1 to
# 1,000.
#
# > **Predict.** In raw units, which coefficients will be found first: those of the features with
# > large numbers, or with small ones?
#
# <!-- slide: Five solvers, one answer
# | Solver | Idea |
# |:--|:--|
# | `svd` | one direction at a time |
# | `cholesky` | form the matrix, and factor it |
# | `sparse_cg` | downhill, without zigzags |
# | `lsqr` | the same, without squaring |
# | `sag` | a few random rows at a time |
# Notes: The first two are direct, and cost what least squares does. The others only multiply by X.
# -->
#
# <!-- slide: Predict
# Twenty features matter equally. Their sizes run from 1 to 1,000.
#
# **Which coefficients does an iterative solver find first?**
# Notes: Remind them of the long, thin valley.
# -->
#
# <!-- slide: Iteration by iteration
# @output
# @pause
# Those with large numbers. `sag` needs scaled features.
# Notes: Walk through each solver. Preconditioning scales the unknowns without changing the answer.
# -->

# %%
explore.solver_steps()

# %% [markdown]
# > **Try.** For each solver, go to iteration 0 and press Play. How many iterations does it need
# > with scaled features? Which solver suffers most without?
#
# <details><summary>What you should have seen</summary>
#
# The features with large numbers are found first, because the bowl is steepest along them. With
# scaled features, `sparse_cg` and `lsqr` have ten digits within about 15 iterations, and look
# alike, as promised. In raw units they are still far off at 20, although there are only 20
# features: rounding has spoilt the guarantee. They do arrive by iteration 60.
#
# With scaled features `sag` has about five digits after 60 passes. Without, it suffers most. Its
# step must be small enough for the steepest direction, which is a million times steeper than the
# flattest. After 60 passes, the features with small numbers have hardly left zero. **`sag` needs
# scaled features.**
#
# </details>
#
# Mixed units slow every iterative solver. Standardising would cure that, but it also changes the
# penalty, and so the answer. **Preconditioning** gets the speed without that. Solve for
# $c_j = s_j w_j$, where $s_j$ is the size of column $j$, write the *same* penalty in terms of $c$,
# and convert back at the end. That is what "scaled" means in the explorer, and `rl.ridge` does it
# for every solver but `svd`, which has no need. scikit-learn leaves the scaling to you.
#
# An iterative solver can also run out of iterations. You need to be told when it does.

# %%
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    rl.ridge(diabetes.X, diabetes.y, 10, solver="sag", max_iter=5)
print(caught[0].message)

# %% [markdown]
# Never silence that warning. The coefficients that come with it look like any others. Nor is
# stopping in time proof of a right answer, since a nearly flat valley has a small gradient far from
# its bottom. So every solver here but `svd` bounds its own error afterwards, and warns unless it
# can vouch for about six digits. The message stays in `fit.warning`.

# %% [markdown]
# ## Accuracy against conditioning
#
# Scaling cannot cure columns that are near copies. To measure what each solver makes of them, we
# use the SVD backwards. We choose the singular values, and so the condition number, and build a
# problem whose answer we know.
#
# <!-- slide: Accuracy against conditioning
# @output
# Notes: The SVD loses up to one digit for each power of ten, and Cholesky nearly two.
# -->

# %%
rng = np.random.default_rng(0)
U, V = (np.linalg.qr(rng.normal(size=shape))[0] for shape in [(100, 10), (10, 10)])
true_w, kappas = rng.normal(size=10), np.logspace(0, 7, 8)


def error(solver, kappa):
    B = U * np.geomspace(1, 1 / kappa, 10) @ V.T
    with warnings.catch_warnings(action="ignore"):  # we are measuring the failures
        fit = rl.ridge(B, B @ true_w, 0, intercept=False, solver=solver, max_iter=1000)
    return max(np.linalg.norm(fit.coef - true_w) / np.linalg.norm(true_w), 1e-16)


solvers = ["svd", "cholesky", "sparse_cg", "lsqr", "sag"]
plots.lines(
    kappas,
    {solver: [error(solver, kappa) for kappa in kappas] for solver in solvers},
    xscale="log",
    yscale="log",
    xlabel="condition number of X",
    ylabel="relative error in w",
    alt="All errors grow with the condition number: svd and lsqr slowly, and sag fastest.",
)

# %% [markdown]
# Lower is better. `svd` loses up to one digit for each power of ten in $\kappa$, as lesson 08 led
# us to expect, and `lsqr` loses them at about the same rate, a few digits behind. `cholesky`
# loses nearly two, because $X^\top X$ has condition number $\kappa^2$. `sparse_cg` works with that
# matrix too: from about $\kappa = 10^6$ it meets its tolerance before it has found the weakest
# direction, and stops short. `sag` fails in another way: by $\kappa = 100$, a thousand passes are
# no longer enough. Outside this experiment, each answer with fewer than six right digits would come
# with a warning, and so would some good ones: the check is cautious.
#
# The fit here is exact, which flatters `svd` and `lsqr` somewhat, and we used $\lambda = 0$, the
# hardest case. A positive $\lambda$ lowers the condition number of the equations to
# $(d_{\max}^2 + \lambda) / (d_{\min}^2 + \lambda)$. So ridge helps the solver as well as the
# statistics.

# %% [markdown]
# ## Time against size
#
# The next two cells time the solvers on one core of your computer, so your pictures will differ a
# little from anyone else's. First, ordinary **dense** tables, with 2,000 rows and more and more
# features.

# %%
from threadpoolctl import ThreadpoolController

one_core = ThreadpoolController()


def seconds(X, y, solver):
    times = []
    for _ in range(2):
        with one_core.limit(limits=1):
            start = time.perf_counter()
            rl.ridge(X, y, 100, solver=solver)
            times.append(time.perf_counter() - start)
    return min(times)


widths, target = [10, 30, 100, 300], rng.normal(size=2000)
tables = [rng.normal(size=(2000, p)) for p in widths]
plots.lines(
    widths,
    {solver: [seconds(B, target, solver) for B in tables] for solver in solvers},
    xscale="log",
    yscale="log",
    xlabel="features (2,000 dense rows)",
    ylabel="seconds",
    alt="Time against the number of features. The SVD grows fastest, and sag starts slowest.",
)

# %% [markdown]
# With few features, all but `sag` take a millisecond or two, and you should simply take the most
# accurate. As $p$ grows, the SVD's time climbs fastest. By 300 features, `cholesky`, `sparse_cg`
# and `lsqr` are all well below it, on these well-conditioned tables. Our `sag` is slow because its
# many small steps run in Python. scikit-learn's is compiled, and is meant for very many rows.
#
# The iterative solvers come into their own on **sparse** data, such as word counts, where nearly
# every entry is zero. A SciPy sparse matrix stores only the others. Here each of 5,000 rows has
# ten, however many features there are.
#
# <!-- slide: Sparse data: pay only for what is stored
# @output
# Notes: These times were measured on the computer that built the slides.
# -->


# %%
def word_counts(p, n=5000):
    places = (np.repeat(np.arange(n), 10), rng.integers(p, size=10 * n))
    return sparse.csr_array((np.ones(10 * n), places), shape=(n, p))


widths, target = [100, 300, 1000, 2000], rng.normal(size=5000)
tables = [word_counts(p) for p in widths]
times = {solver: [seconds(B, target, solver) for B in tables] for solver in solvers[2:]}
times["cholesky, made dense"] = [seconds(B.toarray(), target, "cholesky") for B in tables]
plots.lines(
    widths,
    times,
    xscale="log",
    yscale="log",
    xlabel="features (5,000 sparse rows)",
    ylabel="seconds",
    alt="The iterative solvers' times stay level as features are added. The dense solve climbs.",
)

# %% [markdown]
# The iterative lines are nearly level, because the number of stored entries does not change. The
# dense solve pays for every zero, and soon falls far behind `sparse_cg` and `lsqr`. Centring would
# fill in all those zeros, so the solvers subtract the means inside each product instead.
#
# | Solver | Cost | Use it when |
# |:--|:--|:--|
# | `svd` | several times $np^2$ | the table fits in memory; it is ill-conditioned; you want many $\lambda$ |
# | `cholesky` | $np^2 + p^3/3$ | you want one $\lambda$, quickly, on well-conditioned data |
# | `sparse_cg` | the stored entries, times the iterations | the data are sparse, or large and well-conditioned |
# | `lsqr` | the same | the same, and it copes better with ill-conditioning |
# | `sag` | the stored entries, times the passes | rows are very many, features are scaled, and a few digits will do |
#
# These are the methods' own costs. On a dense table with $p \ge n$, or with a $\lambda$ that is
# tiny beside the columns' sums of squares, `rl.ridge` first factors $X$ to look for dependent
# columns, and the other solvers lose most of their lead over `svd`.
#
# `solver="auto"` picks for you. Here it takes the careful ones: `svd` for dense data, and `lsqr`
# for sparse. In scikit-learn it takes the quick ones: `cholesky` and `sparse_cg`.

# %% [markdown]
# ## One λ, four libraries
#
# The other common reason for "a little off" is that libraries scale the objective differently. To
# reproduce this course's $\lambda$ on $n$ rows, pass:
#
# | Library | It minimises | For ridge | For the lasso |
# |:--|:--|:--|:--|
# | this course | RSS + λ·penalty | `lam` = λ | `lam` = λ |
# | scikit-learn | `Ridge`: RSS + α·penalty; `Lasso`: RSS / 2n + α·penalty | `alpha` = λ | `alpha` = λ / 2n |
# | statsmodels, `fit_regularized` | RSS / 2n + α·penalty, with ridge's penalty halved | `alpha` = λ / n, `L1_wt=0` | `alpha` = λ / 2n, `L1_wt=1` |
# | glmnet, in R | as statsmodels, after scaling $y$ | `lambda` = λ·sd(y) / n, `alpha=0` | `lambda` = λ / 2n, `alpha=1` |
#
# Each has a catch. statsmodels penalises a column of ones like any other, so give `alpha` as a
# vector with a zero for it. glmnet standardises the features unless told not to, its `alpha` means
# the mix of the two penalties, and its sd(y) divides by $n$. Whenever you convert, check on one
# example.

# %%
ours = rl.lasso(Z, diabetes.y, 4000).coef
for name, alpha in [("λ", 4000), ("λ / 2n", 4000 / (2 * len(Z)))]:
    coef = Lasso(alpha=alpha, tol=1e-12).fit(Z, diabetes.y).coef_
    print(
        f"alpha = {name:6}: {np.count_nonzero(coef)} features; same as ours:",
        np.allclose(coef, ours),
    )

# %% [markdown]
# Passed straight across, our $\lambda$ is 884 times too strong, and leaves no features at all.
# Converted, it gives the same model.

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
# ### 1. Recall: convert λ
#
# Without looking back, return the `alpha` that makes scikit-learn's `Lasso` match our $\lambda$ on
# `n` rows.


# %%
def lasso_alpha(lam, n):
    return ...


rl.exercise("convert-lambda").check(lasso_alpha)

# %% [markdown]
# ### 2. Build: precondition conjugate gradients
#
# Let $s_j$ be the length of column $j$, the root of its sum of squares. Starting from zero, take
# `steps` steps of conjugate gradients in the unknowns $c_j = s_j w_j$, and return $w$. The objective
# must stay $\mathrm{RSS} + \lambda \sum_j w_j^2$. There is no intercept, so do not centre. You may
# call or copy `conjugate_gradients`.


# %%
def preconditioned(X, y, lam, steps):
    return ...


rl.exercise("precondition").check(preconditioned)

# %% [markdown]
# ### 3. Derive: why a thin valley is slow
#
# Gradient descent on ridge, with a fixed step size $t$, repeats
#
# $$w \leftarrow w + t\, (X^\top y - X^\top X w - \lambda w) .$$
#
# Show that each step multiplies the error $w - \hat{w}$ by a fixed factor along each direction
# $v_j$ of the SVD. On paper, find the $t$ that makes the largest of these factors, ignoring signs,
# as small as it can be. Return that $t$, and then that largest factor, from the largest and
# smallest singular values of $X$.


# %%
def best_step(d_max, d_min, lam):
    return ...


rl.exercise("best-step").check(best_step)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Write $M = X^\top X + \lambda I$. The answer has $X^\top y = M \hat{w}$, so a step turns the error
# $e = w - \hat{w}$ into $e - t M e$. Since $M v_j = m_j v_j$, with $m_j = d_j^2 + \lambda$, the part
# along $v_j$ is multiplied by $1 - t\, m_j$.
#
# The extreme factors belong to the flattest direction and the steepest. A larger $t$ helps the
# first, and overshoots in the second, so the best $t$ has $1 - t\, m_{\min} = t\, m_{\max} - 1$:
#
# $$t = \frac{2}{m_{\max} + m_{\min}} , \qquad \text{factor} = \frac{m_{\max} - m_{\min}}{m_{\max} + m_{\min}} .$$
#
# If $m_{\max}$ is a million times $m_{\min}$, the factor is 0.999998, and one more digit takes over
# a million steps. Raising $\lambda$ brings the two closer, and so can preconditioning.
#
# </details>
#
# ### 4. Judge: two solvers disagree
#
# Here are two of scikit-learn's solvers on `meatspec`. The gap is the distance between their
# coefficients, over the length of `svd`'s. Neither gives a warning.

# %%
meat, lams = rl.datasets.load("meatspec"), [1e-4, 1e-2, 1, 100]
direct = [Ridge(lam, solver="svd").fit(meat.X, meat.y).coef_ for lam in lams]
walked = [Ridge(lam, solver="lsqr", max_iter=1000).fit(meat.X, meat.y) for lam in lams]
gaps = [
    np.linalg.norm(f.coef_ - w) / np.linalg.norm(w) for f, w in zip(walked, direct, strict=True)
]
rl.table({"λ": lams, "lsqr's iterations": [f.n_iter_[0] for f in walked], "gap": gaps}, digits=2)

# %% [markdown]
# Which one change will close the gap at $\lambda = 10^{-4}$? Decide from the table, before you try
# any.
#
# - **A.** Raise `max_iter` for `lsqr`.
# - **B.** Centre `X` and `y` first.
# - **C.** Replace `svd` by `cholesky`.
# - **D.** Lower `tol` for `lsqr`.

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("close-the-gap").check(answer)

# %% [markdown]
# ## Summary
#
# - If two answers differ, and changing the solver does not change the gap, they answer different
#   problems. Check the intercept, the standardising, and the scale of $\lambda$.
# - A column of ones inside $X^\top X + \lambda I$ penalises the intercept. Centre the data instead.
# - Direct solvers cost what least squares does. `svd` keeps the most digits, and `cholesky` is
#   quicker.
# - Iterative solvers suit sparse or very large data. Mixed units slow them, `sag` most of all, and
#   they must tell you when they have not converged.
#
# {{next}}
#
# <!-- slide: One λ, four libraries
# | Library | Ridge | Lasso |
# |:--|:--|:--|
# | this course | λ | λ |
# | scikit-learn | λ | λ / 2n |
# | statsmodels | λ / n | λ / 2n |
# | glmnet | λ · sd(y) / n | λ / 2n |
# Notes: statsmodels penalises a column of ones, and glmnet standardises by default. Check on one
# example.
# -->
#
# <!-- slide: To take away
# - A little off? Check the intercept, the scaling, and $\lambda$.
# - Dense data: `svd` or `cholesky`. Sparse data: `lsqr`.
# - Never silence a convergence warning.
# Notes: Homework: lesson 10, on a table of their own.
# -->
