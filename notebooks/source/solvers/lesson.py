# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - find out why two ridge programs disagree, and make yours match scikit-learn's;
# - fit ridge by walking downhill, and say what makes the walk slow;
# - choose one of scikit-learn's solvers for your data;
# - convert $\lambda$ from one library to another.
#
# ## "My ridge is always a little off"
#
# Sooner or later you will write ridge yourself, compare it with a library, and find that they
# disagree. Who is right? Here is the way that it happens to many people.
#
# In lesson 01 we got an intercept by adding a column of ones. In lesson 03 we got ridge by adding
# $\lambda I$ to the normal equations. It seems natural to do both. We try it on the Hilbert data of
# lesson 08, and call the table with its column of ones `A`. We copy ridge's formula just as it is
# written, with `np.linalg.inv` for the inverse.
#
# <!-- slide: My ridge on the Hilbert data
# @picture
# Add a column of ones, add $\lambda I$, and invert. It looks just like scikit-learn's.
# Notes: Ten rows and ten features, as in lesson 08. The column of ones is from lesson 01, and λI
# from lesson 03.
# -->

# %%
import numpy as np
from sklearn.linear_model import Lasso, Ridge

import regresslib as rl
from regresslib import explore, plots

hilbert = rl.datasets.load("hilbert")
X, y, lam = hilbert.X, hilbert.y, 0.01
A = np.column_stack([np.ones(10), X])
mine = np.linalg.inv(A.T @ A + lam * np.eye(11)) @ A.T @ y  # the intercept, then w
model = Ridge(alpha=lam).fit(X, y)
plots.my_fit_beside_theirs(y, A @ mine, model.predict(X))

# %% [markdown]
# By eye, the two fits are the same. Now look at the numbers. `np.append` joins scikit-learn's
# intercept and coefficients into one array, like ours.

# %%
theirs = np.append(model.intercept_, model.coef_)
rl.table({"": ["intercept", *hilbert.features], "mine": mine, "scikit-learn": theirs})

# %% [markdown]
# Every number is close, and none is the same.
#
# There is an obvious suspect. The Hilbert matrix is ill-conditioned, so tiny errors can grow, and a
# computer rounds every number that it stores. Perhaps scikit-learn has a more careful **solver**,
# which is the method that a program uses to work out the answer.
#
# That is easy to test. We can swap `inv` for `solve`. And `Ridge` lets us choose its solver by
# name, so we can try two of them, `"cholesky"` and `"svd"`.
#
# > **Predict.** Will either change close the gap?
#
# <!-- slide: A little off
# My ridge on the Hilbert data has an intercept of 1.749. scikit-learn's has 1.783.
#
# The matrix is ill-conditioned, and I used `inv`.
#
# **Will a more careful solver close the gap?**
# Notes: A solver is the method that works out the answer. Rounding error is a tempting explanation,
# so take a vote.
# -->
#
# <!-- slide: It is not the solver
# @output
# @pause
# A gap that stays put means **different problems**.
# Notes: Rounding error would change with the method. Ask what the first 1 in that identity matrix
# does.
# -->

# %%
solved = np.linalg.solve(A.T @ A + lam * np.eye(11), A.T @ y)
print(f"my intercept, by inv:   {mine[0]:.6f}")
print(f"my intercept, by solve: {solved[0]:.6f}")
for solver in ["cholesky", "svd"]:
    other = Ridge(alpha=lam, solver=solver).fit(X, y)
    print(f"scikit-learn's, by {solver}: {other.intercept_:.6f}")

# %% [markdown]
# Nothing moves. Our two answers agree with each other, and so do scikit-learn's. That is the clue.
# Each solver does different arithmetic, and so makes different rounding errors. If those were to
# blame, the gap would have changed. A gap that stays put means that we are solving *different
# problems*.
#
# ### Trap: the penalised intercept
#
# Look at `np.eye(11)`. It has eleven ones, but there are only ten features. The extra one belongs
# to the column of ones. Without meaning to, we have put a penalty on the intercept $b$, and
# minimised
#
# $$\mathrm{RSS} + \lambda\, b^2 + \lambda \sum_j w_j^2 .$$
#
# Is that so bad? Suppose that $y$ is a temperature in Celsius, and we change to kelvin by
# adding 273. The intercept should rise by 273, and the coefficients should not change at all.
# Let us see whether they do.
#
# <!-- slide: Trap: the penalised intercept
# @output
# With a column of ones, $\lambda I$ **penalises the intercept too**.
# Notes: These are the ten Hilbert coefficients. Adding 273 to the target, as from Celsius to
# kelvin, should change the intercept alone.
# -->

# %%
mine_shifted = np.linalg.solve(A.T @ A + lam * np.eye(11), A.T @ (y + 273))
theirs_shifted = Ridge(alpha=lam).fit(X, y + 273).coef_
plots.my_coefficients_beside_theirs(
    {"Target y": (mine[1:], model.coef_), "Target y + 273": (mine_shifted[1:], theirs_shifted)}
)

# %% [markdown]
# scikit-learn's coefficients stay where they were. Ours are wrecked. A large intercept is now
# expensive, so our fit holds it down, and bends the coefficients to make up the height. We were
# only "a little off" before because the intercept happened to be small.
#
# ### The repair
#
# We want $b$ to be free of the penalty. Then it appears only in RSS, and lesson 01 told us what the
# best $b$ does: it makes the residuals add up to zero. So the average prediction equals the average
# target.
#
# Write $x_i$ for the list of row $i$'s features. Its prediction is $b + x_i^\top w$: each feature
# times its coefficient, added up, plus the intercept. Average that over the rows, with $\bar{x}$
# for the list of the columns' means:
#
# $$b + \bar{x}^\top w = \bar{y} , \qquad \text{so} \qquad b = \bar{y} - \bar{x}^\top w .$$
#
# Put this $b$ into the residual of row $i$:
#
# $$y_i - b - x_i^\top w = (y_i - \bar{y}) - (x_i - \bar{x})^\top w .$$
#
# The intercept has gone, and both brackets hold centred data. So we centre, solve with no column of
# ones, and work out $b$ afterwards.
#
# <!-- slide: The repair: centre first
# @code
# @output
# Notes: With no penalty on b, the average prediction equals the average target. So centre, solve,
# and recover b. These are the Hilbert data again.
# -->

# %%
Xc, yc = X - X.mean(axis=0), y - y.mean()
w = np.linalg.solve(Xc.T @ Xc + lam * np.eye(10), Xc.T @ yc)
b = y.mean() - X.mean(axis=0) @ w

gap = np.abs(np.append(b, w) - theirs).max()
print(f"intercept {b:.6f}; every gap is under 1e-12: {gap < 1e-12}")

# %% [markdown]
# Now we match scikit-learn to twelve decimals, with the plain `solve` that we had all along.
#
# > **Quick check.** There is another repair. Keep the column of ones, and mend the penalty so that
# > this returns the same coefficients and intercept as `Ridge`.


# %%
def ridge_with_ones(X, y, lam):
    return ...  # delete this line, and mend the code below
    A = np.column_stack([np.ones(len(X)), X])
    penalty = lam * np.eye(A.shape[1])
    w = np.linalg.solve(A.T @ A + penalty, A.T @ y)
    return w[1:], w[0]


rl.exercise("free-intercept").check(ridge_with_ones)

# %% [markdown]
# ## Walking downhill
#
# If the solver was innocent, why does scikit-learn offer a choice of them? Because of size. With
# 100,000 features, $X^\top X$ has ten billion entries, and would fill 80 gigabytes. We need a way
# to the answer that never builds it.
#
# Think again of the bowl from lesson 01, whose height is now RSS plus the penalty. Imagine standing
# on its side in thick fog. You cannot see the bottom, but you can feel which way the ground tilts.
# So you take a step downhill, feel again, and repeat. That is **gradient descent**.
#
# We centre the features and the target first, as in our repair, so that there is no intercept to
# find. The tilt is then the gradient that we found in lesson 03. RSS gives the first term, with the
# residuals in its bracket, and the penalty gives the second:
#
# $$\text{gradient} = -2 X^\top (y - Xw) + 2 \lambda w .$$
#
# The gradient points uphill, so we turn it round. We also drop the 2, since we shall choose the
# length of our steps anyway:
#
# $$\text{downhill} = X^\top (y - Xw) - \lambda w .$$
#
# We start at $w = 0$, and each step adds a small multiple of "downhill". The arrow means "becomes":
#
# $$w \leftarrow w + \varepsilon \cdot \text{downhill} .$$
#
# The number $\varepsilon$ (epsilon) is the **step size**. Notice that a step only multiplies
# vectors by $X$ and by $X^\top$. The huge matrix never appears.
#
# Let us watch it on the `diabetes` data of lesson 04, with $\lambda = 10$. We take just two
# standardised features, the similar blood tests `s1` and `s2`, so that we can draw the bowl from
# above. Each ring joins points of equal height.
#
# > **Predict.** We have thirty steps to spend. Will a larger step size always leave us nearer the
# > bottom?
#
# <!-- slide: Gradient descent
# Start at $w = 0$, and feel which way RSS + penalty falls:
#
# $$\text{downhill} = X^\top (y - Xw) - \lambda w$$
# @pause
# Take a step that way, with **step size** $\varepsilon$, and repeat:
#
# $$w \leftarrow w + \varepsilon \cdot \text{downhill}$$
# Notes: A walker in fog. The data are centred. We never build the matrix of the normal equations,
# which matters when there are very many features.
# -->
#
# <!-- slide: Predict
# We fit ridge to two similar diabetes features, by thirty steps of gradient descent.
#
# **Will a larger step size always leave us nearer the bottom?**
# Notes: Ask what the bowl looks like when two features are nearly copies.
# -->
#
# <!-- slide: Thirty steps down the diabetes bowl
# @output
# @pause
# No. Too long a step overshoots the valley, further each time.
# Notes: Raise the step size one stop at a time. Watch the zigzag appear, and then grow.
# -->

# %%
explore.thirty_steps_downhill()

# %% [markdown]
# > **Try.** Raise the step size one notch at a time. Which one ends nearest the bottom? What
# > happens at the next notch?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Small steps drop into the valley, and then creep along it. A step size of 0.0022 zigzags, but ends
# nearest, 0.36 away. At 0.0024 each zigzag is wider than the last, and the walk ends farther off
# than it began.
#
# </details>
#
# ### Why a thin valley is slow
#
# This bowl is a long, thin valley, and lesson 08 tells us why. Crossing the valley raises both
# coefficients together. That is the strong direction: the predictions change quickly, so the walls
# are steep. Walking along the valley trades one coefficient for the other. That is the weak
# direction: the predictions hardly change, so the floor is nearly flat.
#
# We can put a number on that. Take one direction, with singular value $d$ and pattern $u$, and say
# that we have gone a distance $c$ along it. Lesson 08 gave its bill as
# $(u^\top y - d c)^2 + \lambda c^2$. Take the derivative, turn it round and drop the 2, as before:
#
# $$\text{downhill} = d\, u^\top y - (d^2 + \lambda)\, c .$$
#
# At the bottom, where $c = c_{\text{best}}$, this is zero. So the first term must equal
# $(d^2 + \lambda)\, c_{\text{best}}$, and
#
# $$\text{downhill} = (d^2 + \lambda)\, (c_{\text{best}} - c) .$$
#
# The last bracket is the distance that is still to go. A step is $\varepsilon$ times "downhill", so
# it covers this share of that distance:
#
# $$\text{share covered} = \varepsilon\, (d^2 + \lambda) .$$
#
# Say that the bottom is 10 away. A share of a half leaves 5 to go, and a share of 1 lands on it. A
# share of 2 overshoots, and leaves us 10 away on the other side. Any more, and each step ends
# farther off than it began. Here are the shares for three of the explorer's step sizes.

# %%
diabetes = rl.datasets.load("diabetes")
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)
s1, s2 = diabetes.features.index("s1"), diabetes.features.index("s2")  # their column numbers

U, d, Vt = np.linalg.svd(Z[:, [s1, s2]], full_matrices=False)
for step_size in [0.0002, 0.0022, 0.0024]:
    strong, weak = step_size * (d**2 + 10)
    print(f"ε = {step_size}: share {strong:.2f} of the strong direction, {weak:.2f} of the weak")

# %% [markdown]
# The last step size takes the strong direction past 2, and that is why its walk blew up. So the
# *strongest* direction, with singular value $d_{\max}$, sets a speed limit:
#
# $$\varepsilon < \frac{2}{d_{\max}^2 + \lambda} .$$
#
# But the same $\varepsilon$ must serve the *weakest* direction too. Even near the limit, a step
# covers only about an eighth of the way along it. The more ill-conditioned the table, the longer
# the walk.
#
# ### From scratch, and when to stop
#
# The walk gets ever nearer the answer, which we call **convergence**, but it never quite arrives.
# So we need a rule for stopping. Ours is to stop when the ground is nearly level: when "downhill"
# has shrunk to a small fraction of its first length. That fraction is the **tolerance**, `tol`.
#
# <!-- slide: Why a thin valley is slow
# Along a direction with singular value $d$, one step covers this share of the way:
#
# $$\varepsilon\, (d^2 + \lambda)$$
# @pause
# The **strongest** direction limits the step size: a share above 2 blows up.
#
# The **weakest** direction then crawls.
# Notes: Steep walls and a flat floor. One step size has to serve both.
# -->
#
# <!-- slide: Gradient descent, from scratch
# @code
# Notes: The data are centred. We stop when the ground is nearly level, and tol says how nearly.
# -->


# %%
def gradient_descent(X, y, lam, step_size, tol):
    w = np.zeros(X.shape[1])
    level = tol * np.linalg.norm(X.T @ y)  # X.T @ y is downhill at w = 0
    for steps in range(10_000):
        downhill = X.T @ (y - X @ w) - lam * w
        if np.linalg.norm(downhill) < level:
            return w, steps
        w = w + step_size * downhill
    raise RuntimeError("Not converged. Try another step size.")


# %% [markdown]
# We run it on all ten diabetes features, standardised, with $\lambda = 10$ and a step size just
# under their speed limit. For three tolerances, we measure how far its worst coefficient is from
# scikit-learn's. For scale, the largest coefficient is about 25.
#
# <!-- slide: The tolerance buys digits
# Gradient descent on ten standardised diabetes features, against `Ridge`:
# @output
# Nearly level ground can still be **far from the bottom**.
# Notes: The floor of a thin valley is nearly level all along its length. This is the second way to
# be a little off.
# -->

# %%
target = diabetes.y - diabetes.y.mean()  # centre
best_w = Ridge(alpha=10).fit(Z, target).coef_

for tol in [1e-2, 1e-4, 1e-8]:
    w, steps = gradient_descent(Z, target, 10, step_size=0.001, tol=tol)
    print(f"tol {tol:.0e}: {steps:4} steps, off by {np.abs(w - best_w).max():.1g}")

# %% [markdown]
# A tighter tolerance costs more steps, and buys more digits. With a loose one we stop well short,
# because the floor of a thin valley is nearly level even far from its lowest point.
#
# The penalised intercept was one way to be a little off, and here is a second: *stopping too soon*.
# You can tell them apart, because this gap shrinks when you lower `tol`.
#
# ## Six solvers, one answer
#
# We have now seen both kinds of solver. A **direct** solver does a fixed amount of work, and has
# the answer. An **iterative** solver improves a guess until it meets its tolerance, and each round
# is called an *iteration*.
#
# Here are six choices for the `solver` of `Ridge`. Our own `rl.ridge` takes the same six. The first
# two are direct.
#
# - `"cholesky"` builds $X^\top X + \lambda I$ and solves the equations, much as we did. It is
#   quick, but on an ill-conditioned table it magnifies rounding errors, so that fewer digits of its
#   answer are right.
# - `"svd"` is the recipe of lesson 08. It takes longer, and keeps the most digits.
#
# The next three are iterative. Each is a cleverer walk than ours, and needs no step size from you.
#
# - `"sparse_cg"` uses *conjugate gradients*. It picks each new heading so that it undoes none of
#   the earlier progress, which stops the zigzag.
# - `"lsqr"` would take the very same steps if there were no rounding. But it arranges the
#   arithmetic so that it loses fewer digits.
# - `"sag"`, for *stochastic average gradient*, does not read the whole table before each step. It
#   updates its idea of the gradient from a few random rows, and so takes many cheap steps.
#
# The sixth, `"auto"`, is the default, and picks one for you. Let us ask all six for the coefficient
# of `s1`. We fix `random_state` because `sag` draws rows at random.
#
# <!-- slide: Six solvers, one answer
# Ridge's coefficient of `s1`, on the standardised diabetes data:
# @output
# Notes: Cholesky and the SVD are direct. The next three walk downhill until they meet tol. Auto
# picks one for you.
# -->

# %%
names = ["cholesky", "svd", "sparse_cg", "lsqr", "sag", "auto"]
usual, tight = [], []
for name in names:
    model = Ridge(alpha=10, solver=name, random_state=0)
    usual.append(model.fit(Z, target).coef_[s1])
    model = Ridge(alpha=10, solver=name, random_state=0, tol=1e-10)
    tight.append(model.fit(Z, target).coef_[s1])
rl.table({"solver": names, "default tol, 1e-4": usual, "tol = 1e-10": tight}, digits=6)

# %% [markdown]
# At the default tolerance, `sag` stops a little short. At a tight one, all six agree. A solver that
# has converged does not change the answer. It changes how long you wait, and how much memory you
# need.
#
# So choose by the table that you have. In lesson 04, a sparse model was one whose coefficients were
# mostly zero. In the same way, a *table* is **sparse** if nearly all its entries are zero, as when
# each column counts one word in a set of messages. Any other table is *dense*. The iterative
# solvers can skip the zeros.
#
# | Your table | Use |
# |:--|:--|
# | An ordinary one, which fits in memory | `"auto"`, or `"cholesky"` |
# | Very ill-conditioned, with a tiny $\lambda$ | `"svd"` |
# | Sparse, or with too many features for $X^\top X$ | `"lsqr"` or `"sparse_cg"` |
# | Very many rows, with standardised features | `"sag"` is worth a try |
#
# ### Mixed units make a thin valley
#
# Why does that last line ask for standardised features? A feature with large numbers makes a strong
# direction, and one with small numbers makes a weak one. So mixed units alone can turn a round bowl
# into a thin valley.
#
# The explorer fits twenty unrelated features that matter equally, but whose numbers range in size
# from 1 to 1,000. It does so twice: in these raw units (squares), and with the columns scaled to
# one size (circles).
#
# On the right, each coefficient starts at zero, and must climb to the black dash that marks its
# answer. It counts as *found* when it is within a tenth. On the left, a line will trace the error
# of the worst coefficient.
#
# > **Predict.** In raw units, which coefficients will be found first: those of the features with
# > large numbers, or with small ones?
#
# <!-- slide: Which solver?
# | Your table | Use |
# |:--|:--|
# | Ordinary | `auto`, `cholesky` |
# | Very ill-conditioned | `svd` |
# | Sparse, or very wide | `lsqr`, `sparse_cg` |
# | Very many rows, standardised | try `sag` |
# Notes: Sparse means that nearly all the entries are zero. The iterative solvers can skip those.
# -->
#
# <!-- slide: Predict
# Twenty features matter equally. Their numbers range in size from 1 to 1,000.
#
# **Which coefficients does an iterative solver find first?**
# Notes: Remind them of the steep walls and the flat floor.
# -->
#
# <!-- slide: Twenty features, iteration by iteration
# @output
# @pause
# Those with large numbers. `sag` needs scaled features.
# Notes: Press Play for sag, and then for the other two. With scaled features all three do well.
# -->

# %%
explore.solver_steps()

# %% [markdown]
# > **Try.** Press Play, and see which coefficients `sag` has found in raw units after 60
# > iterations. Then try the other two solvers. Which suffers most from the raw units?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The features with large numbers are found first, because the bowl is steepest along them. In raw
# units, `sag` has found none of the ten small ones after 60 iterations. `lsqr` and `sparse_cg` do
# get there by then, but with scaled features they need only about 15.
#
# </details>
#
# Mixed units slow every iterative solver, and `sag` most of all. So standardise, as lesson 03
# advised for the penalty's sake.
#
# ### Has it really converged?
#
# An iterative solver stops for one of two reasons. It may use up its allowance of iterations,
# `max_iter`, and then the cure is to raise that. Or it may meet its tolerance.
#
# But meeting the tolerance does not prove that the coefficients are right. Our own walk met its
# loosest tolerance while it was still off by 7. So check for yourself: lower `tol`, and see whether
# the coefficients move.
#
# ## One λ, several meanings
#
# There is a third way to be off, and it can be a long way. Libraries do not agree on what the
# strength of a penalty means.
#
# In this course, every method minimises RSS plus $\lambda$ times a penalty. scikit-learn's `Ridge`
# does too, so its `alpha` is our $\lambda$. But its `Lasso` does not, as we saw in lesson 04. With
# $\alpha$ for `alpha` and $n$ for the number of rows, it minimises
#
# $$\frac{\mathrm{RSS}}{2n} + \alpha \sum_j |w_j| .$$
#
# To convert, we make this look like ours. Multiplying a bowl's height by a constant does not move
# its lowest point, so multiply by $2n$:
#
# $$\mathrm{RSS} + 2n\alpha \sum_j |w_j| .$$
#
# Whatever now stands in front of the penalty is our $\lambda$:
#
# $$\lambda = 2n\alpha , \qquad \text{so} \qquad \alpha = \frac{\lambda}{2n} .$$
#
# Let us try $\lambda = 4000$ on the diabetes data, once passed straight across, and once converted.
# `Lasso` is iterative too, so we lower its `tol` to be sure of every digit.
#
# <!-- slide: Converting λ
# scikit-learn's `Lasso`, on $n$ rows, minimises
#
# $$\frac{\mathrm{RSS}}{2n} + \alpha \sum_j |w_j|$$
# @pause
# Multiply by $2n$, and read off our $\lambda$:
#
# $$\mathrm{RSS} + 2n\alpha \sum_j |w_j| \qquad \alpha = \frac{\lambda}{2n}$$
# Notes: Multiplying by a constant does not move the lowest point. For Ridge, alpha is simply λ.
# -->
#
# <!-- slide: The diabetes lasso at λ = 4000
# @output
# Notes: Passed straight across, λ is far too strong. Whenever you convert, check on one example.
# -->

# %%
n = len(target)
columns = {
    "": diabetes.features,
    "rl.lasso": rl.lasso(Z, target, 4000).coef,
    "alpha = λ": Lasso(alpha=4000).fit(Z, target).coef_,
    "alpha = λ / 2n": Lasso(alpha=4000 / (2 * n), tol=1e-12).fit(Z, target).coef_,
}
rl.table(columns)

# %% [markdown]
# With 442 rows, $2n$ is 884. So passed straight across, the penalty is 884 times too strong, and
# leaves no features at all. Converted, it gives our model.
#
# The same steps work for any library. Look up what it minimises, scale that until it begins with
# plain RSS, and read off $\lambda$. Then check on one example.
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
# ### 1. Recall: convert λ
#
# Without looking back, return the `alpha` that makes scikit-learn's `Lasso` match our $\lambda$ on
# `n` rows.


# %%
def lasso_alpha(lam, n):
    return ...


rl.exercise("convert-lambda").check(lasso_alpha)

# %% [markdown]
# ### 2. Build: ridge as least squares
#
# `lsqr` is really a solver for plain least squares. It can do ridge because of a trick: add some
# made-up rows to the table, whose squared residuals add up to the penalty.
#
# Find those rows. Return ridge's coefficients, with no intercept, from one least-squares fit to a
# taller `X` and a longer `y`. `np.linalg.lstsq(X, y)[0]` makes such a fit, and
# `np.vstack([top, bottom])` stacks two tables.


# %%
def ridge_as_least_squares(X, y, lam):
    return ...


rl.exercise("ridge-as-least-squares").check(ridge_as_least_squares)

# %% [markdown]
# ### 3. Derive: the best step size
#
# A step of gradient descent covers the share $\varepsilon\,(d^2 + \lambda)$ of the way along each
# direction. So it multiplies the distance still to go by some factor, which is negative if the step
# overshoots.
#
# On paper, find the $\varepsilon$ that makes the largest of these factors, ignoring signs, as small
# as it can be. Return that $\varepsilon$, and then that largest factor. You are given the largest
# and smallest singular values of $X$.


# %%
def best_step(d_max, d_min, lam):
    return ...


rl.exercise("best-step").check(best_step)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Write $m = d^2 + \lambda$. A step covers the share $\varepsilon m$, so it multiplies what is left
# by $1 - \varepsilon m$.
#
# The extreme factors belong to the weakest direction and the strongest. A larger $\varepsilon$
# helps the first, and overshoots in the second. At the best one, the two are equal in size:
#
# $$1 - \varepsilon\, m_{\min} = \varepsilon\, m_{\max} - 1 .$$
#
# Solve for $\varepsilon$, and put it back into either side:
#
# $$\varepsilon = \frac{2}{m_{\max} + m_{\min}} , \qquad \text{factor} = \frac{m_{\max} - m_{\min}}{m_{\max} + m_{\min}} .$$
#
# If $m_{\max}$ is a million times $m_{\min}$, one more digit takes over a million steps. Raising
# $\lambda$ makes their ratio smaller, so ridge helps the solver too.
#
# </details>
#
# ### 4. Judge: two solvers disagree
#
# `meatspec` has 100 features that are near copies of each other. We fit it with two of
# scikit-learn's solvers, and neither gives a warning. The gap is the distance between their
# coefficients, divided by the length of `svd`'s, so a gap of 1 is as large as the answer itself.
# You need only read the output.

# %%
meat = rl.datasets.load("meatspec")
for penalty in [1e-4, 1e-2, 1, 100]:
    direct = Ridge(penalty, solver="svd").fit(meat.X, meat.y)
    walked = Ridge(penalty, solver="lsqr", max_iter=1000).fit(meat.X, meat.y)
    gap = np.linalg.norm(walked.coef_ - direct.coef_) / np.linalg.norm(direct.coef_)
    rough = 10 ** np.round(np.log10(gap))  # to the nearest power of ten
    early = walked.n_iter_[0] < 50  # n_iter_ counts the iterations
    print(f"λ = {penalty:<6} gap about {rough:<6g}  lsqr took under 50 iterations: {early}")

# %% [markdown]
# Which one change will close the gap at $\lambda = 10^{-4}$? Decide from the output, before you try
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
# - When two programs disagree, change the solver and lower the tolerance. A gap that stays put
#   means that they solve different problems.
# - A column of ones inside ridge's formula penalises the intercept. Centre the data instead.
# - Gradient descent walks downhill. The strongest direction limits its step size, and the weakest
#   then sets how long it takes.
# - Direct solvers suit ordinary tables. Iterative ones suit sparse or huge tables, want scaled
#   features, and can stop too soon.
# - Libraries scale their penalties differently. Convert $\lambda$, and check on one example.
#
# {{next}}
#
# <!-- slide: To take away
# Three ways to be off:
#
# - a **penalised intercept**: centre the data;
# - **stopping too soon**: lower `tol`, and standardise;
# - **another meaning of λ**: convert it.
# Notes: A solver that has converged does not change the answer. Next, they try the methods on a
# table of their own.
# -->
#
# ## Going further
#
# Everything from here on is optional, and each section can be read by itself.
#
# ### Conjugate gradients, from scratch
#
# Gradient descent wastes effort, because each step partly undoes the one before. Conjugate
# gradients makes two changes.
#
# First, it has no step size. It works out how far away the lowest point along its heading is, and
# goes exactly there. Second, its next heading is not straight downhill. It mixes in some of the
# last heading, just enough that the new move spoils nothing that the earlier ones achieved.
#
# So each step settles one heading for good. With $p$ features there are only $p$ to settle, and in
# exact arithmetic it arrives in at most $p$ steps.


# %%
def conjugate_gradients(X, y, lam, steps):
    w = np.zeros(X.shape[1])
    downhill = heading = X.T @ y
    for _ in range(steps):
        bend = X.T @ (X @ heading) + lam * heading  # how the tilt changes along the heading
        length = (downhill @ downhill) / (heading @ bend)  # to the lowest point on this line
        w = w + length * heading
        new = downhill - length * bend  # the way downhill from there
        heading = new + (new @ new) / (downhill @ downhill) * heading
        downhill = new
    return w


# %% [markdown]
# Let us set it against gradient descent on the ten standardised diabetes features, for ten steps
# each.

# %%
plain, errors = np.zeros(10), {"gradient descent": [], "conjugate gradients": []}
for steps in range(1, 11):
    plain = plain + 0.001 * (Z.T @ (target - Z @ plain) - 10 * plain)
    clever = conjugate_gradients(Z, target, 10, steps)
    errors["gradient descent"].append(np.abs(plain - best_w).max())
    errors["conjugate gradients"].append(np.abs(clever - best_w).max())
plots.lines(
    np.arange(1, 11),
    errors,
    yscale="log",
    xlabel="steps",
    ylabel="largest error in w",
    alt="Gradient descent barely improves. Conjugate gradients plunges at the tenth step.",
)

# %% [markdown]
# At the tenth step, conjugate gradients lands on the answer, while gradient descent has hardly
# begun. In a very thin valley, rounding spoils this promise, and it needs more than $p$ steps.
#
# ### Preconditioning
#
# Standardising speeds up an iterative solver, but it also changes what the penalty means, and so
# the answer. Can we have the speed, and keep the answer in raw units?
#
# We can, by changing the unknowns. Let $s_j$ be the size of column $j$. Divide the column by $s_j$,
# and solve for $c_j = s_j w_j$, so that the predictions stay the same. Then write the *same*
# penalty in terms of $c$:
#
# $$\lambda\, w_j^2 = \frac{\lambda}{s_j^2}\, c_j^2 .$$
#
# The columns now have one size, and each unknown has its own penalty. At the end,
# $w_j = c_j / s_j$. This is called **preconditioning**. It is what "scaled" means in the explorer,
# and `rl.ridge` does it for you. scikit-learn leaves the scaling to you.
#
# ### An answer that is refused
#
# Coefficients from an unfinished walk look like any others. So `rl.ridge` checks its solver's work,
# and refuses an answer that it cannot vouch for. Here we give it the Hilbert data with no penalty
# at all, which is a very thin valley indeed. `try` and `except` let us print the error and carry
# on.

# %%
try:
    rl.ridge(X, y, 0, solver="sparse_cg")
except ValueError as error:
    print(error)

# %% [markdown]
# "Nearly dependent" is another name for collinear. The solver stopped on the nearly level floor of
# the valley, far from the bottom. A larger $\lambda$ would make that floor steeper, and `svd` would
# not need to walk at all.
#
# The message also mentions `max_iter`, a limit on the iterations. If you set it yourself, you get
# the doubtful answer, with a warning in place of the error.
#
# ### How many digits survive?
#
# Scaling cannot cure columns that are near copies. To see what each solver makes of them, we build
# tables whose answer we know. We run the SVD backwards: we choose perpendicular patterns and
# directions, and then the singular values.
#
# The *condition number*, $\kappa$, is the largest singular value divided by the smallest. We raise
# it from 1 to ten million, with no penalty to help. We set `max_iter`, so as to get even the
# doubtful answers. Since we measure their errors ourselves, we can do without their warnings.

# %%
import warnings

rng = np.random.default_rng(0)
# qr turns ten random columns into ten perpendicular ones, of length 1.
U = np.linalg.qr(rng.normal(size=(100, 10)))[0]  # the patterns
V = np.linalg.qr(rng.normal(size=(10, 10)))[0]  # the directions
true_w = rng.normal(size=10)


def relative_error(solver, kappa):
    table = U @ np.diag(np.geomspace(1, 1 / kappa, 10)) @ V.T
    with warnings.catch_warnings(action="ignore"):
        fit = rl.ridge(table, table @ true_w, 0, intercept=False, solver=solver, max_iter=200)
    return np.linalg.norm(fit.coef - true_w) / np.linalg.norm(true_w)


# %%
kappas, errors = np.logspace(0, 7, 8), {}
for solver in ["svd", "cholesky", "sparse_cg", "lsqr", "sag"]:
    errors[solver] = [relative_error(solver, kappa) for kappa in kappas]
plots.lines(
    kappas,
    errors,
    xscale="log",
    yscale="log",
    xlabel="condition number of X",
    ylabel="relative error in w",
    alt="All errors grow with the condition number: svd and lsqr slowly, and sag fastest.",
)

# %% [markdown]
# Lower is better. `svd` and `lsqr` lose up to about one digit for each power of ten in $\kappa$.
# `cholesky` loses nearly two, because $X^\top X$ has the condition number $\kappa^2$. `sparse_cg`
# works with that matrix too, and ends up far behind `lsqr`.
#
# `sag` fails in another way: it runs out of iterations. Here is the warning that we set aside, on
# the diabetes data.

# %%
with warnings.catch_warnings(record=True) as caught:  # collect it, so that we can print it
    warnings.simplefilter("always")
    rl.ridge(Z, target, 10, solver="sag", max_iter=5)
print(caught[0].message)

# %% [markdown]
# You can also read the message afterwards, as `fit.warning`. Without `max_iter`, `rl.ridge` returns
# an answer from these solvers only if it can vouch for about six digits. The check is cautious, so
# it refuses some good answers too.
#
# ### The race
#
# How long does each solver take? We can count their arithmetic, for $n$ rows and $p$ features.
#
# | Solver | Operations, roughly |
# |:--|:--|
# | `cholesky` | $np^2$ to build the matrix, and $p^3/3$ to solve |
# | `svd` | several times $np^2$, but further values of $\lambda$ are nearly free (`rl.ridge_path`) |
# | the iterative three | a few for each stored entry of $X$, in each iteration |
#
# Adding $\lambda$ down a diagonal takes next to no time, so a direct ridge costs what least squares
# does.
#
# Now let us time them, on random tables with 2,000 rows. The times are your computer's, so your
# picture will differ from anyone else's. We ask for one processor core to keep the race fair,
# though some computers, such as recent Macs, ignore the request.

# %%
import time

from threadpoolctl import ThreadpoolController

cores = ThreadpoolController()


def seconds(table, outcome, solver):
    with cores.limit(limits=1):
        start = time.perf_counter()
        rl.ridge(table, outcome, 100, solver=solver)
        return time.perf_counter() - start


# %%
rng = np.random.default_rng(0)
widths, outcome = [10, 30, 100, 300], rng.normal(size=2000)
tables = [rng.normal(size=(2000, p)) for p in widths]
times = {}
for solver in ["svd", "cholesky", "sparse_cg", "lsqr", "sag"]:
    times[solver] = [seconds(table, outcome, solver) for table in tables]
plots.solver_times(widths, times, alt="The five solvers' times, on tables of growing width.")

# %% [markdown]
# As the tables widen, `svd` falls behind `cholesky`. But on narrow tables the direct solvers take a
# blink, so you may as well have the most accurate. That is why `"auto"` means `svd` in `rl.ridge`,
# where scikit-learn takes the quicker `cholesky`. Our `sag` is slow because its many small steps
# run in Python, while scikit-learn's are compiled.
#
# These tables are well-conditioned, which suits the iterative solvers. With a tiny $\lambda$, or as
# many features as rows, `rl.ridge` first searches the table for columns that are mixes of others.
# That extra work eats into any lead over `svd`.
#
# ### Sparse data
#
# Count the words in 5,000 short messages, with a column for each word. A message uses about ten
# words, however large the dictionary is, so nearly every entry is zero. SciPy's sparse arrays store
# only the others.

# %%
from scipy import sparse


def word_counts(p):
    rng = np.random.default_rng(0)
    messages = np.repeat(np.arange(5000), 10)  # each row number, ten times
    words = rng.integers(p, size=50_000)  # a random column for each
    return sparse.csr_array((np.ones(50_000), (messages, words)), shape=(5000, p))


counts = word_counts(2000)
print(f"{counts.nnz:,} entries stored, out of {5000 * 2000:,}")

# %% [markdown]
# An iterative solver works only on those stored entries. We race two of them against `cholesky`,
# which in `rl.ridge` needs the zeros written out by `toarray`.

# %%
widths, outcome = [100, 300, 1000, 2000], np.random.default_rng(1).normal(size=5000)
times = {"sparse_cg": [], "lsqr": [], "cholesky": []}
for p in widths:
    counts = word_counts(p)
    times["sparse_cg"].append(seconds(counts, outcome, "sparse_cg"))
    times["lsqr"].append(seconds(counts, outcome, "lsqr"))
    times["cholesky"].append(seconds(counts.toarray(), outcome, "cholesky"))
plots.solver_times(widths, times, alt="The iterative times stay low, while cholesky's climbs.")

# %% [markdown]
# More columns bring hardly any more stored entries, so an iteration costs much the same. `cholesky`
# pays for every zero. For a sparse table, `"auto"` picks `lsqr` in `rl.ridge`, and `sparse_cg` in
# scikit-learn.
#
# Do not centre a sparse table yourself, since that would fill in all its zeros. The solvers allow
# for the means as they multiply.
#
# ### λ in statsmodels and glmnet
#
# You may meet two other libraries: statsmodels, in Python, and glmnet, in R. To get this course's
# $\lambda$ on $n$ rows, pass these values.
#
# | Library | For ridge | For the lasso |
# |:--|:--|:--|
# | scikit-learn | `alpha` = λ | `alpha` = λ / 2n |
# | statsmodels, `fit_regularized` | `alpha` = λ / n, `L1_wt=0` | `alpha` = λ / 2n, `L1_wt=1` |
# | glmnet | `lambda` = λ · sd(y) / n, `alpha=0` | `lambda` = λ / 2n, `alpha=1` |
#
# glmnet standardises the features unless told not to, and its sd(y) divides by $n$. Its `alpha`
# only chooses the kind of penalty. statsmodels penalises a column of ones like any other, so centre
# the data first.
#
# Even the right conversion needs checking. Here is statsmodels' lasso on the diabetes data at
# $\lambda = 100$, with its default settings and with stricter ones.

# %%
from statsmodels.regression.linear_model import OLS

ours = rl.lasso(Z, target, 100).coef
alpha = 100 / (2 * len(target))
usual = OLS(target, Z).fit_regularized(alpha=alpha, L1_wt=1)
strict = OLS(target, Z).fit_regularized(alpha=alpha, L1_wt=1, zero_tol=0, maxiter=3000)
print(f"default: off by {np.abs(usual.params - ours).max():.2f}")
print(f"strict:  off by {np.abs(strict.params - ours).max():.2f}")

# %% [markdown]
# By default it is far off, and this time the solver *is* to blame. Once a coefficient reaches zero,
# it is frozen there, even if it ought to come back. `zero_tol=0` turns that off, and `maxiter`
# gives the walk time to finish.
#
# ### Further practice
#
# **Precondition conjugate gradients.** Let $s_j$ be the length of column $j$, the root of its sum
# of squares. Starting from zero, take `steps` steps of conjugate gradients in the unknowns
# $c_j = s_j w_j$, and return $w$. You must still minimise $\mathrm{RSS} + \lambda \sum_j w_j^2$.
# There is no intercept, so do not centre. Start from a copy of the code of `conjugate_gradients`.


# %%
def preconditioned(X, y, lam, steps):
    return ...


rl.exercise("precondition").check(preconditioned)

# %% [markdown]
# **The cost of raw units.** The steps that gradient descent needs grow in proportion to the
# condition number of $X^\top X$, when $\lambda$ is tiny. By what factor does standardising
# `prostate` cut that number? Centre the columns in both cases, and answer to within 5%.

# %% tags=["notebook"]
answer = ...
rl.exercise("cost-of-raw-units").check(answer)
