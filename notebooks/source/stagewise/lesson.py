# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - write forward stagewise regression, and the shortcut that makes it fast;
# - say what the step size and the number of steps each control;
# - tell when it follows the lasso, and when it does not;
# - check a short list of features by refitting.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Sparse models without the calculus
#
# The lasso took a quadratic programme, or a derivation with three cases. Suppose that you knew none
# of that, and could only *try things and keep what works*. You might invent this:
#
# 1. Standardise the features, and centre $y$.
# 2. Start with every coefficient at zero.
# 3. For each coefficient in turn, try adding a small step $\varepsilon$, and try subtracting it.
# 4. Of those $2p$ moves, keep the one that leaves the lowest RSS.
# 5. Go back to step 3.
#
# That is **forward stagewise regression**. It is **greedy**: it takes the best move now, and never
# plans ahead. It has no penalty, and no $\lambda$. A feature that is never the best move simply
# stays at zero.
#
# Standardising matters here as it did for ridge. All the features share one step size, so a step
# must mean the same for each: $\varepsilon$ rings for one standard deviation, in the case of the
# abalone.
#
# > **Predict.** The rule says to take the best move, even if every move makes RSS worse. What will
# > it do once it gets near the least-squares solution? And will a large step get there sooner, or
# > never?
#
# <!-- slide: Try things, and keep what works
# 1. Standardise, and start at $w = 0$.
# 2. Try $\pm\varepsilon$ on every coefficient.
# 3. Keep the move with the lowest RSS.
# 4. Repeat.
# Notes: This is forward stagewise. There is no penalty and no calculus. Starting at zero is what
# makes it sparse.
# -->
#
# <!-- slide: Predict
# It takes the best move even if every move makes things worse.
#
# **What does it do near the least-squares solution?**
# Notes: Collect guesses: stop, oscillate, drift away.
# -->
#
# <!-- slide: Step by step
# @output
# @pause
# It steps back and forth for ever. Only a small $\varepsilon$ gets close.
# Notes: Walk from step 1 with ε = 0.1. Then go to step 2,000, and compare the sizes of step.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=3, suppress=True)
abalone = rl.datasets.load("abalone")
explore.stagewise(abalone)

# %% [markdown]
# > **Try.** With $\varepsilon = 0.1$, go to step 1 and press Play. Which feature moves first, and
# > for how long is it alone? Go through steps 68 to 82 singly: when does progress stop?
# > Then go to step 2,000, and compare $R^2$ for each
# > $\varepsilon$. Least squares has 0.528.
#
# <details><summary>What you should have seen</summary>
#
# Shell weight takes the first dozen steps alone. Height, shucked weight and diameter follow. From
# step 73 each step only undoes the one before, and $R^2$ is stuck at about 0.512.
#
# Every large step gets stuck short of the best fit. How far short is partly luck: 0.3 happens to
# land better than 0.1. With $\varepsilon = 1$ the walk is over after about a dozen steps. Only
# $\varepsilon = 0.01$ reaches 0.528, and it needs about 1,500 steps.
#
# </details>

# %% [markdown]
# ## From scratch
#
# Here is the recipe exactly as stated. Each row of `moves` is one of the $2p$ candidates. We keep
# every $w$ along the way, since the path is the point.


# %%
def stagewise(Z, y, eps, steps):
    p = Z.shape[1]
    moves = eps * np.vstack([np.eye(p), -np.eye(p)])
    path = [np.zeros(p)]
    for _ in range(steps):
        errors = [np.sum((y - Z @ (path[-1] + move)) ** 2) for move in moves]
        path.append(path[-1] + moves[np.argmin(errors)])
    return np.array(path)


Z = (abalone.X - abalone.X.mean(axis=0)) / abalone.X.std(axis=0)
y = abalone.y - abalone.y.mean()
slow = stagewise(Z, y, eps=0.1, steps=200)
rl.table({"": abalone.features, **{f"step {i}": slow[i].round(1) for i in [1, 10, 20, 40, 70]}})

# %% [markdown]
# After ten steps only shell weight has moved. After forty, four features are in, and the other four
# have never been touched. The model is sparse, although nothing in the code asks for zeros.
#
# ### The shortcut
#
# That code computes all $n$ predictions for each of $2p$ moves, only to throw away all but one. A
# line of algebra tells us the winner in advance. Let $r = y - Xw$ be the current residual, and
# $x_j$ the column of feature $j$. Changing $w_j$ by $\delta = \pm\varepsilon$ turns the residual
# into $r - \delta x_j$, so the new RSS is
#
# $$\Vert r - \delta x_j \Vert^2 = \Vert r \Vert^2 - 2 \delta\, x_j^\top r + \varepsilon^2 \Vert x_j \Vert^2 .$$
#
# The first term is the old RSS. The last is the same for every move, because each standardised
# column has $\Vert x_j \Vert^2 = n$. Only the middle term differs. It is lowest when $|x_j^\top r|$
# is largest, and $\delta$ has the same sign as $x_j^\top r$.
#
# For centred columns of equal length, the inner product $x_j^\top r$ is proportional to the
# correlation of $x_j$ with $r$. So the rule is: **find the feature most correlated with the
# residual, and take one step in its direction.**
#
# <!-- slide: The shortcut
# $$\Vert r - \delta x_j \Vert^2 = \Vert r \Vert^2 - 2 \delta\, x_j^\top r + \varepsilon^2 n$$
# @pause
# Only the middle term differs between moves.
#
# So step on the feature **most correlated with the residual**.
# Notes: Here δ is plus or minus ε, and r is the current residual.
# -->
#
# <!-- slide: From scratch
# @code
# Notes: It takes the same steps as trying all 2p moves.
# -->


# %%
def quick_stagewise(Z, y, eps, steps):
    path = np.zeros((steps + 1, Z.shape[1]))
    for step in range(steps):
        inner = Z.T @ (y - Z @ path[step])
        j = np.abs(inner).argmax()
        path[step + 1] = path[step]
        path[step + 1, j] += eps * np.sign(inner[j])
    return path


# %% [markdown]
# The library goes one step further. A move changes the vector $X^\top r$ by $-\delta X^\top x_j$, a
# column of $X^\top X$ that can be computed once and kept. After that a step does not touch the rows
# at all. scikit-learn has no forward stagewise, so we compare our three versions.

# %%
coarse = rl.stagewise(abalone.frame, abalone.y, eps=0.1, steps=200)
print("shortcut takes the same 200 steps:", np.allclose(slow, quick_stagewise(Z, y, 0.1, 200)))
print("library takes the same 200 steps: ", np.allclose(slow, coarse.standardized))
print("ending at", coarse.standardized[-1])

# %% [markdown]
# All three take the same steps. As with ridge, `.standardized` holds the coefficients for one
# standard deviation, and `.coefs` holds them in the data's own units.

# %% [markdown]
# ## The size of the step
#
# Let us look at that whole path.
#
# <!-- slide: ε = 0.1: stuck after about 70 steps
# @output
# Notes: Whole weight stops at 0.4, where least squares has 4.5. The step is too wide for the
# valley.
# -->

# %%
plots.trace(coarse, alt="Coefficients climb in steps for 70 rounds. Then one zigzags for ever.")

# %% [markdown]
# From about step 70 nothing new happens. One coefficient, that of sex, goes up by 0.1 and down
# again for ever. This **oscillation** is predicted by our formula. The best move changes RSS by
#
# $$-2 \varepsilon\, |x_j^\top r| + \varepsilon^2 n ,$$
#
# which is a gain only while $|x_j^\top r| / n > \varepsilon / 2$. Once every feature is below that,
# each move overshoots. The walk takes the least bad one, and here the best move is then to undo it.
#
# Notice how far from least squares it stuck. Whole weight is at 0.4, and least squares has 4.5. To
# get there, whole weight must rise *while* its near copies fall. The valley in RSS is long and
# narrow, and runs diagonally, like the one you zigzagged down in lesson 01. A large step in any one
# coefficient climbs the valley's wall. A smaller step fits inside.
#
# <!-- slide: ε = 0.01: nearly least squares
# @picture
# Notes: Ask what this picture reminds them of.
# -->

# %%
fine = rl.stagewise(abalone.frame, abalone.y, eps=0.01, steps=2000)
print("step 2,000:   ", fine.standardized[-1].round(2))
print("least squares:", rl.ols(Z, y).coef.round(2))
plots.trace(
    fine, alt="With small steps the coefficients go on to nearly their least-squares values."
)

# %% [markdown]
# With $\varepsilon = 0.01$ the walk arrives within about 0.1 of least squares in every coefficient,
# after some 1,600 steps. So $\varepsilon$ sets the resolution. If a path starts to oscillate before
# you have seen enough, divide $\varepsilon$ by ten, and take at least ten times the steps.
#
# ### If you have read the book
#
# Harrington's *Machine Learning in Action* runs this experiment with $\varepsilon = 0.01$ for 200
# steps, and with $\varepsilon = 0.001$ for 5,000. Its coefficients look nothing like ours. That is
# because its columns are divided by their *variance*, the trap from lesson 03. Do the same, switch
# our own standardising off, and its numbers appear. (The book's last row is our step 199 or 4,999.)

# %%
by_variance = Z / abalone.X.std(axis=0)
rl.table(
    {
        "": abalone.features,
        "ε = 0.01": rl.stagewise(by_variance, y, 0.01, 199, standardize=False).coefs[-1],
        "ε = 0.001": rl.stagewise(by_variance, y, 0.001, 4999, standardize=False).coefs[-1],
    }
)

# %% [markdown]
# These are right for those columns, but the columns do not share a scale. One step in height moves
# the predictions about twenty times as far as one step in sex. So the sizes in this table cannot be
# compared with each other, and its values of $\varepsilon$ do not carry over to standardised data.

# %% [markdown]
# ## Stagewise and the lasso
#
# The path above starts with one feature, and lets the others in one by one. That should remind you
# of the lasso. The two have different hyperparameters, steps and $\lambda$, but we can plot both
# against the budget they have spent, $\sum_j |w_j|$.
#
# > **Predict.** One method solves an optimisation problem exactly, and the other stumbles along
# > greedily. How alike will their paths be?
#
# <!-- slide: Predict
# The lasso solves an optimisation problem exactly.
#
# Stagewise stumbles along greedily.
#
# **How alike are their paths?**
# Notes: We plot both against the size that they have reached.
# -->
#
# <!-- slide: Stagewise over the lasso
# @output
# @pause
# The same, for as long as every coefficient moves one way.
# Notes: They part at a size of about 6, where the lasso starts to shrink shell weight.
# -->

# %%
exact = rl.lasso_path(abalone.frame, abalone.y, standardize=True)
plots.overlay(fine, exact, alt="The two paths coincide up to a total size of 6, and then part.")

# %% [markdown]
# Up to $\sum_j |w_j| \approx 6$ the dashed lines hide under the solid ones. Then they part, and
# they meet again near least squares. Let us measure the gap.

# %%
budget = np.abs(exact.standardized).sum(axis=1)
for step in [200, 400, 600, 800, 1000]:
    w = fine.standardized[step]
    t = np.abs(w).sum()
    twin = [np.interp(t, budget, column) for column in exact.standardized.T]
    print(f"step {step:4}: Σ|w| = {t:.1f}, largest gap {np.abs(w - twin).max():.2f}")

# %% [markdown]
# For 600 steps the gap is less than one step. This is no accident. Lesson 04 showed that the
# features in the lasso are all tied for the largest correlation with the residual. Stagewise always
# steps on the most correlated feature, which lowers that correlation. So it too keeps the leading
# features tied at the top.
#
# They part where the lasso starts to *shrink* a coefficient, here that of shell weight, to pay for
# others. The lasso does that while the feature's correlation with the residual is still positive.
# Stagewise can move a coefficient only in the direction of that correlation. So it leaves shell
# weight alone until its correlation has turned negative, and grown large enough to lead again. The
# rule is: **as long as every lasso coefficient moves one way, stagewise with tiny steps follows the
# lasso.**
#
# ### Stopping early is the regulariser
#
# After $m$ steps, $\sum_j |w_j|$ is at most $m \varepsilon$. So the number of steps is a budget,
# and stopping early does the job of $\lambda$. That pays when rows are scarce. Fit on just 40
# animals, test on the rest, and average over 50 such samples.
#
# <!-- slide: Stopping early is the regulariser
# @picture
# Notes: Fitted on 40 animals. The number of steps does the job of λ, as it does in gradient
# boosting.
# -->

# %%
rng, steps = np.random.default_rng(0), np.arange(0, 1001, 10)
errors = {"training": 0, "test": 0}
for _ in range(50):
    old, new = np.split(rng.permutation(len(y)), [40])
    path = rl.stagewise(Z[old], y[old], eps=0.02, steps=1000)
    for name, rows in [("training", old), ("test", new)]:
        predictions = Z[rows] @ path.coefs[steps].T + path.intercepts[steps]
        errors[name] += np.mean((y[rows, None] - predictions) ** 2, axis=0) / 50

print("test error is lowest near step", round(steps[errors["test"].argmin()], -2))
plots.lines(
    steps,
    errors,
    xlabel="step",
    ylabel="MSE",
    alt="Training error keeps falling. Test error falls, and then creeps up again.",
)

# %% [markdown]
# The training error falls all the way. The test error reaches its lowest point part of the way
# along, and then creeps up: the later steps overfit the 40 animals. The same idea,
# many small greedy steps and an early stop, is the heart of gradient boosting.

# %% [markdown]
# ## What it is good for
#
# Measurements cost time and money. Length takes a ruler, but viscera weight takes a dissection.
# Stagewise offers a short list: the first few features to enter. To check it, we refit each list by
# least squares. With only eight features we can also try every other list of the same length, which
# is called **best subset selection**.
#
# <!-- slide: The order of entry is not a ranking
# @output
# Notes: Height enters second and adds 0.006. Shucked weight enters third and adds 0.09. The best
# pair is shell and shucked weight.
# -->

# %%
from itertools import combinations


def refit(columns):
    A = Z[:, list(columns)]
    return rl.ols(A, y).score(A, y)


order = np.argsort((fine.coefs != 0).argmax(axis=0))
rl.table(
    {
        "next to enter": [abalone.features[j] for j in order],
        "R² of those so far": [f"{refit(order[:m]):.3f}" for m in range(1, 9)],
        "best R² with as many": [
            f"{max(map(refit, combinations(range(8), m))):.3f}" for m in range(1, 9)
        ],
    }
)

# %% [markdown]
# As a short list it does well: the first four give an $R^2$ of 0.509, where the best four give
# 0.515, and all eight 0.528. Two of the four, shell and shucked weight, mean opening the animal, so
# here costly measurements carry the signal.
#
# But **the order of entry is greedy, and not a ranking**. Height enters second and adds 0.006, no
# more than viscera weight adds in seventh place. The first two give 0.40, while the best pair,
# shell and shucked weight, gives 0.47. A feature enters when it is the most correlated with the
# residual of a *shrunken* fit, which is not the same as adding most to a full one. So refit before
# you stop collecting anything, and with few rows judge the refit on held-out ones. Check the coding
# too: sex adds nothing here only because it is still the single column of lesson 03.

# %% [markdown]
# ## Two traps
#
# ### Trap: starting the weights at 1
#
# Many iterative methods may start anywhere, and code often begins with `np.ones`. Starting at
# $w = 1$ is the same as starting at zero on the target $y - X\mathbf{1}$, so we can try it with the
# library.

# %%
ones = np.ones(8)
print("from ones: ", ones + rl.stagewise(Z, y - Z @ ones, 0.1, 20).standardized[-1])
print("from zeros:", rl.stagewise(Z, y, 0.1, 20).standardized[-1])

# %% [markdown]
# After 20 steps from zero we have a small model, with three features. From ones, most features
# still hold the 1 that we gave them, and that the data never asked for. Stopping early keeps you
# near the starting point, so the start *is* the assumption: no effect until the data show one.
#
# ### Trap: stagewise is not stepwise
#
# The names are nearly the same. Forward **stepwise** selection adds the feature that helps most,
# and then *refits least squares in full* on all the features chosen. Forward **stagewise** moves
# one coefficient by $\varepsilon$, and leaves the others alone. Compare their first moves.

# %%
shell = abalone.features.index("shell")
print(f"stepwise:  shell weight gets {rl.ols(Z[:, shell], y).coef[0]:.2f}")
print(f"stagewise: shell weight gets {fine.standardized[1, shell]:.2f}")

# %% [markdown]
# Both pick shell weight. Stepwise gives it all the credit it can take at once, and is finished in
# $p$ moves, with no shrinkage. It jumps, like its backward cousin in lesson 03. Stagewise commits
# only a little, so a correlated feature still gets its turn.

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
# ### 1. Recall: the best move
#
# Given standardised columns `Z` and the residual `r`, return `(j, sign)`: the index of the
# coefficient to move, and its direction, `1` or `-1`. Use the shortcut, without looking back.


# %%
def best_move(Z, r):
    return ...


rl.exercise("best-move").check(best_move)

# %% [markdown]
# ### 2. Build: a walk that cannot oscillate
#
# Let the walk choose its own resolution. Start at zero. In each round, if the best move would lower
# RSS, take it. If not, stay put and halve $\varepsilon$, which uses up the round. Return the
# coefficients after `rounds` rounds, as one array. `Z` is standardised, and `y` is centred.


# %%
def halving_walk(Z, y, eps, rounds):
    return ...


rl.exercise("halving-walk").check(halving_walk)

# %% [markdown]
# ### 3. Derive: how far off can it stick?
#
# Two standardised features have correlation $\rho$, so that $x_1^\top x_2 = n\rho$. Call a point
# $w$ *stuck* if no move of $\pm\varepsilon$ lowers its RSS. Over all stuck points, what is the
# largest gap between $w_1$ and its least-squares value? Work on paper, and return a formula, with
# no solvers or searching. It should hold for a negative $\rho$ too.


# %%
def largest_gap(eps, rho):
    return ...


rl.exercise("largest-gap").check(largest_gap)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Let $d = \hat{w} - w$ be the gap to least squares. Our residual $r$ is that of least squares plus
# $Xd$, and the first part is perpendicular to both columns. So, writing $g_j = x_j^\top r / n$,
#
# $$g_1 = d_1 + \rho\, d_2 , \qquad g_2 = \rho\, d_1 + d_2 , \qquad \text{and so} \qquad d_1 = \frac{g_1 - \rho\, g_2}{1 - \rho^2} .$$
#
# A point is stuck when both $|g_j| \le \varepsilon / 2$. The gap is largest with both at that
# limit, and with the signs that make the two terms add:
#
# $$|d_1| = \frac{\varepsilon}{2} \cdot \frac{1 + |\rho|}{1 - \rho^2} = \frac{\varepsilon}{2\,(1 - |\rho|)} .$$
#
# Uncorrelated features stick within half a step of least squares. At $\rho = 0.97$, as for whole
# and shucked weight, the walk can stick nearly 17 steps away.
#
# </details>
#
# ### 4. Judge: what to run next
#
# Here is stagewise with $\varepsilon = 2$ on `meatspec`, the 100 wavelengths of lesson 03. It is
# fitted to 150 samples, and tested on the other 65.

# %%
meat = rl.datasets.load("meatspec")
path = rl.stagewise(meat.X[:150], meat.y[:150], eps=2, steps=400)
shown = [0, 40, 100, 200, 300, 399, 400]
squares = (meat.y - path.predict(meat.X).T[shown]) ** 2
rl.table(
    {
        "step": shown,
        "Σ|w|": np.abs(path.standardized[shown]).sum(axis=1),
        "training MSE": squares[:, :150].mean(axis=1).round(1),
        "test MSE": squares[:, 150:].mean(axis=1).round(1),
    }
)

# %% [markdown]
# You have time for one more run. Which will end with the lowest test MSE? Decide from the table,
# and answer with a letter, in quotes.
#
# - **A.** $\varepsilon = 2$, for 100 steps.
# - **B.** $\varepsilon = 2$, for 4,000 steps.
# - **C.** $\varepsilon = 0.02$, for 4,000 steps.
# - **D.** $\varepsilon = 0.2$, for 4,000 steps.
# - **E.** $\varepsilon = 0.2$, for 400 steps.

# %%
answer = ...
rl.exercise("next-walk").check(answer)

# %% [markdown]
# ## Summary
#
# - Forward stagewise starts at zero, and repeatedly moves one coefficient by $\pm\varepsilon$: that
#   of the feature most correlated with the residual.
# - $\varepsilon$ is the resolution. When no step of that size helps, the path oscillates.
# - The number of steps is the hyperparameter. **Early stopping** regularises.
# - With small steps it follows the lasso, for as long as the lasso's coefficients each move one
#   way.
# - The first features to enter are a short list, and not a ranking. Refit to check it.
#
# {{next}}
#
# <!-- slide: To take away
# - $\varepsilon$ is the resolution. The number of steps does the job of $\lambda$.
# - The order of entry is greedy, not a ranking. Refit to check.
# - **Stage**wise nudges one coefficient. **Step**wise refits them all.
# Notes: Next: why a hyperparameter is so often best in the middle.
# -->
