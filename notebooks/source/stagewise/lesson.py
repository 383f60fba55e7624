# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - write forward stagewise regression from scratch, with no calculus;
# - say what the size of its steps controls, and what their number controls;
# - explain why it follows the lasso's path;
# - use it to draw up a short list of features, and check that list.

# %% [markdown]
# ## How far can trial and error get?
#
# The lasso gave us a sparse model, one with many coefficients at exactly zero. It took a penalty, a
# kink and three cases to get there. Suppose that we knew none of that, and could only *try things
# and keep what works*. How good a model could we find?
#
# We go back to the abalone, the sea snails whose age is counted in rings. To begin with we use just
# two of their eight features: the weight of the shell, and the weight of the meat (`shucked`).
#
# <!-- slide: 4,177 abalone: can trial and error predict their rings?
# @picture
# Notes: Rings measure age. Shucked weight is the weight of the meat. Today we use no calculus and
# no penalty.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

abalone = rl.datasets.load("abalone")
plots.rings_by_two_weights(abalone)

# %% [markdown]
# Both weights rise with age, and the right panel shows that they also rise together.
#
# Imagine a machine with one dial for each coefficient, and a meter that shows the error. Every dial
# starts at zero. We try one click up and one click down on each dial, putting it back each time.
# Then we make the one click that gave the lowest reading.
#
# The size of a click is the **step size**, written $\varepsilon$ (epsilon). All the dials share it,
# so a click must mean the same on each. We therefore standardise the features to make $Z$, and
# centre the target to make $y_c$, as in lesson 03.
#
# Here is the first round, with $\varepsilon = 0.5$. Our meter shows the mean squared error, MSE.
#
# <!-- slide: Abalone rings from two weights: the first round
# Start at zero, and try a step of $\varepsilon = 0.5$ each way.
# @output
# Notes: The features are standardised, and the target is centred. Ask the room which move to keep.
# -->

# %%
Z = (abalone.X - abalone.X.mean(axis=0)) / abalone.X.std(axis=0)  # standardise
yc = abalone.y - abalone.y.mean()  # centre

print(f"MSE {np.mean(yc**2):5.2f}: both at zero")
for name in ["shell", "shucked"]:
    x = Z[:, abalone.features.index(name)]
    for move in [0.5, -0.5]:
        print(f"MSE {np.mean((yc - move * x) ** 2):5.2f}: {name} {move:+}")

# %% [markdown]
# Raising the coefficient of shell weight helps most, so we keep that move. Then we play another
# round from there, and another. This is **forward stagewise regression**:
#
# 1. Start with every coefficient at zero.
# 2. For each coefficient in turn, try adding $\varepsilon$, and try subtracting it.
# 3. Make the one move that leaves the lowest error.
# 4. Go back to 2.
#
# A method like this is called **greedy**: it takes whatever is best right now, and never plans
# ahead.
#
# <!-- slide: Forward stagewise regression
# 1. Start with every coefficient at zero.
# 2. Try adding and subtracting $\varepsilon$ on each.
# 3. Make the one move that leaves the lowest error.
# 4. Go back to 2.
# Notes: ε is the step size. The method is greedy: it takes the best move now, and never plans
# ahead.
# -->

# %% [markdown]
# ## Watch it walk
#
# With two coefficients we can follow the walk on a map, as in lesson 04. Each contour joins fits of
# equal error. The contours are long and thin, so our bowl is really a valley. The cross at its
# lowest point is least squares.
#
# The cross gives shucked weight a *negative* coefficient, as in lesson 01: of two animals with the
# same shell, the meatier tends to be the younger. Our first round saw no sign of that, so the walk
# will have to discover it on the way.
#
# > **Predict.** What will the walk do when it gets near the cross: come to rest, step back and
# > forth, or wander away again?
#
# <!-- slide: Predict
# Stagewise makes the best of its moves, each of size $\varepsilon$.
#
# **Near least squares, does it come to rest, step back and forth, or wander away?**
# Notes: Take a vote. Let them read the four rules again.
# -->
#
# <!-- slide: Abalone rings from two weights: the walk
# @output
# @pause
# It steps back and forth for ever. The smallest $\varepsilon$ gets closest.
# Notes: Press Play with ε = 0.5. Then go to the last step, and compare the three sizes.
# -->

# %%
explore.two_dial_walk()

# %% [markdown]
# > **Try.** With $\varepsilon = 0.5$, go forward one step at a time. For how many steps does only
# > the dial of shell weight turn? When does a step first undo the one before? Then go to the last
# > step, and try all three sizes of $\varepsilon$. Which ends with the lowest MSE?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The first four steps all go to shell weight. Then the two dials take turns, in a staircase down
# the valley. Step 13 undoes step 12, and from then on the walk goes back and forth for ever. The
# smallest $\varepsilon$ takes longest to get there, but ends closest to least squares.
#
# </details>
#
# Our rules never allow the walk to stand still. When every move makes things worse, it takes the
# least bad one, and then steps back. We say that it **oscillates**. It has got as far as steps of
# that size can take it.
#
# Look at the start of the walk, too. For a while it runs along an axis, where the coefficient of
# shucked weight is exactly zero. Had we stopped there, we would have had a sparse model.

# %% [markdown]
# ## From scratch
#
# The code follows the four rules. We use RSS, the sum of the squared residuals, as the error: it is
# just $n$ times the MSE, so it picks the same moves. One function finds the best move.
#
# <!-- slide: From scratch: one step
# @code
# Notes: Z is standardised and yc is centred. With p features there are 2p trials. The whole method
# is this function in a loop.
# -->


# %%
def best_step(Z, yc, w, eps):
    trials, errors = [], []
    for j in range(len(w)):
        for move in [eps, -eps]:
            trial = w.copy()  # leave w itself alone
            trial[j] += move
            trials.append(trial)
            errors.append(np.sum((yc - Z @ trial) ** 2))
    return trials[np.argmin(errors)]  # the one with least RSS


# %% [markdown]
# A second function repeats it. We keep the coefficients after every step, and call that record the
# path, as we did for the lasso. Let us run it on all eight features.
#
# <!-- slide: Stagewise on all eight abalone features, with ε = 0.1
# @output
# Notes: These are standardised coefficients. A feature that has never been the best move is still
# at zero.
# -->


# %%
def stagewise(Z, yc, eps, steps):
    path = [np.zeros(Z.shape[1])]  # step 0: every coefficient is zero
    for _ in range(steps):
        path.append(best_step(Z, yc, path[-1], eps))
    return np.array(path)  # a row for each step, a column for each feature


by_trial = stagewise(Z, yc, eps=0.1, steps=60)
plots.steps_table(abalone.features, by_trial, [1, 10, 20, 40, 60])

# %% [markdown]
# After ten steps, only the coefficient of shell weight has moved. After forty, four features are in
# and four have never been touched. Nothing in the code asks for zeros. A coefficient that is never
# the best one to move simply stays where it began.
#
# scikit-learn has no forward stagewise, so from now on use our library's `Stagewise`. It has `fit`
# and `predict`, like a scikit-learn model. It standardises for you, so give it the raw rows.
#
# <!-- slide: The call to use
# `Stagewise(eps=0.1, steps=60)`
#
# Predicted rings for three abalone:
# @output
# Notes: scikit-learn has no forward stagewise. Ours has the same fit and predict, and standardises
# for you.
# -->

# %%
from regresslib.estimators import Stagewise

model = Stagewise(eps=0.1, steps=60)
model.fit(abalone.X, abalone.y)

w = by_trial[-1]  # the coefficients after the last step
by_hand = abalone.y.mean() + Z[:3] @ w  # the first three animals, with the mean put back
print("from scratch:", by_hand.round(3))
print("Stagewise:   ", model.predict(abalone.X[:3]).round(3))

# %% [markdown]
# The predictions agree.

# %% [markdown]
# ## Which move wins?
#
# The method needs no algebra, but a little will tell us what it is really doing. We want to know
# how much one step changes RSS.
#
# Take one feature, whose column of $Z$ is $x$, and raise its coefficient by $\varepsilon$. The
# prediction for row $i$ rises by $\varepsilon x_i$, so its residual $r_i$ falls by as much. The new
# squared residual is
#
# $$(r_i - \varepsilon x_i)^2 = r_i^2 - 2 \varepsilon\, x_i r_i + \varepsilon^2 x_i^2 .$$
#
# Add that up over the rows:
#
# $$\text{new RSS} = \sum_i r_i^2 - 2 \varepsilon \sum_i x_i r_i + \varepsilon^2 \sum_i x_i^2 .$$
#
# We met all three sums in lesson 04. The first is the old RSS. The second is the feature's *pull*:
# how well it lines up with what we still get wrong. The third is $n$, as for every standardised
# column. So for a step up,
#
# $$\text{change in RSS} = -2 \varepsilon \cdot \text{pull} + \varepsilon^2 n .$$
#
# For a step down, the first term changes sign. The better of the two is to step the way that the
# feature pulls, which gives
#
# $$\text{change in RSS} = -2 \varepsilon\, |\text{pull}| + \varepsilon^2 n .$$
#
# Read this as a reward and a fee. The reward, $2\varepsilon\,|\text{pull}|$, is larger for a
# feature that pulls harder. The fee, $\varepsilon^2 n$, is the same for every move. So all that
# trial and error comes down to one rule: *find the feature with the strongest pull, and take one
# step its way.*
#
# Let us test the rule on our walk. Here are the pulls after step 19.
#
# <!-- slide: Which move wins?
# With residuals $r$, a standardised feature $x$ has the **pull** $x^\top r$.
#
# A step of $\varepsilon$ in that direction changes RSS by
#
# $$-2 \varepsilon\, |\text{pull}| + \varepsilon^2 n$$
# @pause
# So the feature with the strongest pull wins.
# Notes: Expand the new sum of squares on the board. The first term is a reward, and the second a
# fee that every move pays.
# -->

# %%
pulls = Z.T @ (yc - Z @ by_trial[19])  # one for each feature
plots.pulls_before_a_step(abalone.features, pulls)

# %% [markdown]
# The longest bar belongs to shucked weight, and it points down. So step 20 should lower that
# coefficient, and touch no other. Let us see what trial and error did.

# %%
plots.steps_table(abalone.features, by_trial, [19, 20])

# %% [markdown]
# Just as the rule said, the coefficient of shucked weight has gone one step down, and no other has
# moved.

# %% [markdown]
# ## The size of the step
#
# The reward and the fee also explain why the walk gets stuck. A step lowers RSS only if its reward
# is larger than its fee:
#
# $$2 \varepsilon\, |\text{pull}| > \varepsilon^2 n .$$
#
# Divide both sides by $2\varepsilon$:
#
# $$|\text{pull}| > \frac{\varepsilon n}{2} .$$
#
# For our walk, with $\varepsilon = 0.1$ and 4,177 animals, the right side is about 200. After step
# 19, the strongest pull was well above that.
#
# But as the fit improves, the pulls weaken. Once they are all below this threshold, no step helps,
# and the walk oscillates. A smaller $\varepsilon$ lowers the threshold, so it should let the walk
# go farther.
#
# Let us compare two sizes. That will take thousands of steps, so we use `rl.stagewise`, a fast
# version of our function. It does its own standardising, and returns the whole path.
#
# <!-- slide: When does a step help?
# A step lowers RSS only if its reward beats its fee:
#
# $$2 \varepsilon\, |\text{pull}| > \varepsilon^2 n$$
# @pause
#
# $$|\text{pull}| > \frac{\varepsilon n}{2}$$
#
# When no pull is that strong, the walk **oscillates**.
# Notes: A smaller step size ε lowers the threshold. n is the number of rows.
# -->
#
# <!-- slide: Stagewise on the abalone, with two sizes of step
# @picture
# Notes: The dots are least squares. Follow whole weight: the coarse walk sticks far short, and the
# fine one arrives.
# -->

# %%
coarse = rl.stagewise(abalone.frame, abalone.y, eps=0.1, steps=200)
fine = rl.stagewise(abalone.frame, abalone.y, eps=0.01, steps=2000)

plots.coarse_and_fine({"ε = 0.1": coarse, "ε = 0.01": fine}, rl.ols(Z, yc).coef)

# %% [markdown]
# The dots at the right of each panel are the least-squares coefficients. The coarse walk sticks
# after about 70 steps, with whole weight nowhere near its dot. The fine walk very nearly arrives.
#
# Why does the coarse walk stop so far away? The abalone's four weights are collinear: each can
# nearly be made from the others. To make progress, the coefficient of whole weight must rise
# *while* those of the other three fall. The way down is a narrow, diagonal valley, like the one on
# our map.
#
# But we may turn only one dial at a time, so we cannot walk along the valley. We have to zigzag
# across it. A short step stays near the floor, and gains a little. A long step crosses the floor
# and ends high on the opposite side, worse off than before.
#
# So $\varepsilon$ sets how fine the walk is, and a small one costs only time. If a path oscillates
# before you have seen enough, divide $\varepsilon$ by ten, and take at least ten times as many
# steps.

# %% [markdown]
# ## Have we seen this path before?
#
# The fine walk starts with one feature, and lets the others in one by one. So does the lasso. Let
# us lay one path over the other.
#
# One is measured in steps and the other in $\lambda$, so we need a scale that they share. Along the
# bottom we put $\sum_j |w_j|$, the budget spent so far. Given no values of $\lambda$,
# `rl.lasso_path` finds the lasso's whole path.
#
# <!-- slide: The abalone: stagewise over the lasso
# @picture
# They agree while the lasso's coefficients all move away from zero.
# Notes: Ask first how alike they will be. The horizontal axis is the budget spent. They part at
# about 6, where the lasso starts to shrink shell weight.
# -->

# %%
exact = rl.lasso_path(abalone.frame, abalone.y, standardize=True)
plots.overlay(fine, exact, alt="The two paths coincide up to a budget of 6, and then part.")

# %% [markdown]
# The solid lines are stagewise, and the dashed lines are the lasso. Up to a budget of about 6, the
# dashed lines are hidden under the solid ones. Trial and error, with no penalty at all, has found
# the lasso's path.
#
# To see why, recall how the lasso's tug of war ends: the features in the model all pull equally
# hard, and the others pull less. Let us watch how hard three features pull during our walk, whether
# up or down. The path keeps its standardised coefficients in `.standardized`, with a row for each
# step.
#
# <!-- slide: The abalone: pulls during a walk
# @picture
# Stepping on the strongest pull keeps the leaders tied, as in the lasso.
# Notes: Each step weakens the pull of the feature that moves. A feature enters when the leader has
# come down to its level.
# -->

# %%
sizes = []
for w in fine.standardized[:301]:  # steps 0 to 300
    sizes.append(np.abs(Z.T @ (yc - Z @ w)))  # the size of every feature's pull

plots.pulls_along_the_walk(fine, np.array(sizes), ["shell", "height", "shucked"])

# %% [markdown]
# Shell weight has the strongest pull, so it gets the steps, and each step weakens its pull. The
# other two measure much the same thing, so their pulls weaken too, but more slowly. In time shell
# weight pulls no harder than height, and height enters. From then on, whichever is ahead gets the
# next step and drops back, so the two stay level.
#
# The line of shucked weight seems to bounce, because we drew only the *size* of each pull. The pull
# itself passes through zero and turns negative. When it is as strong as the other two, shucked
# weight enters as well, with a step down.
#
# It is like mowing only the tallest grass: everything that you cut ends up at one height. Stagewise
# keeps its features tied for the strongest pull, and that is just what the lasso does.
#
# Why, then, did the two paths part after a budget of 6? There the lasso starts to shrink the
# coefficient of shell weight, to pay for others. That feature's pull is still upwards, and
# stagewise can only step the way that a feature pulls, so it cannot follow. *While every lasso
# coefficient moves away from zero, stagewise with tiny steps follows the lasso.*

# %% [markdown]
# ## When to stop
#
# Left to run, a fine walk ends near least squares. But lesson 03 showed that least squares overfits
# when rows are few. Ridge and the lasso hold it back with $\lambda$. What do we have?
#
# Each step adds at most $\varepsilon$ to $\sum_j |w_j|$. So *the number of steps, times
# $\varepsilon$, is a budget*: 100 steps of 0.02 can spend at most 2. To hold the fit back, we
# simply stop before the end. This is called **early stopping**.
#
# To see where to stop, we need the error at each stage of a walk. A path has a model for every
# step, in `.intercepts` and `.coefs`. These are in the features' own units, so they work on raw
# rows.

# %%
steps = np.arange(0, 1001, 20)  # every twentieth step


def errors_along(path, data):
    errors = []
    for step in steps:
        guesses = path.intercepts[step] + data.X @ path.coefs[step]
        errors.append(np.mean((data.y - guesses) ** 2))
    return errors


# %% [markdown]
# We fit on 30 animals, and hold out all the others. One sample could be lucky, so we do this for 50
# samples, and draw the average of each error.
#
# <!-- slide: Fit on 30 abalone, and test on the rest
# @picture
# **Early stopping** does the job of $\lambda$.
# Notes: This is the average of 50 samples, with ε = 0.02. Few steps are like a large λ, and many
# steps like a small one.
# -->

# %%
rng = np.random.default_rng(0)
training, held_out = [], []
for _ in range(50):
    rows = rng.permutation(len(yc))  # the row numbers, shuffled
    old, new = abalone.subset(rows[:30]), abalone.subset(rows[30:])
    path = rl.stagewise(old.X, old.y, eps=0.02, steps=1000)
    training.append(errors_along(path, old))
    held_out.append(errors_along(path, new))

plots.errors_by_step(steps, np.mean(training, axis=0), np.mean(held_out, axis=0))

# %% [markdown]
# The training error falls all the way. The held-out error is lowest after about 300 steps, and then
# climbs: the later steps are fitting the accidents of 30 animals.
#
# So take a small $\varepsilon$, and let held-out rows choose the number of steps. Few steps are
# like a large $\lambda$, and many steps are like a small one.
#
# This plan, to take small greedy steps and stop early, needs no formula for the best fit. So it
# reaches well beyond straight lines. Let each step add a little of a yes-or-no rule, such as "heavy
# shells are older", and you have the widely used method called *gradient boosting*.

# %% [markdown]
# ## A short list of features
#
# Measurements take time and money. Length needs only a ruler, but the weight of the gut (`viscera`)
# needs a dissection. Stagewise offers us a short list: the first few features to enter. Let us read
# their order from the fine walk on all the animals.

# %%
order = []
for w in fine.standardized:
    for j in range(len(w)):
        if w[j] != 0 and j not in order:  # feature j has just entered
            order.append(j)

print([abalone.features[j] for j in order])

# %% [markdown]
# How much would we lose by measuring only the first few? As in lesson 04, we refit: we run least
# squares on the first feature, then on the first two, and so on. We score each list by its $R^2$ on
# the training rows.
#
# <!-- slide: Abalone rings: refit on the first features to enter
# @picture
# The first four do nearly as well as all eight.
# Notes: Each bar is least squares on that feature and all those to its left. Ask which feature
# looks the most useful.
# -->


# %%
def refit(columns):
    return rl.ols(Z[:, columns], yc).score(Z[:, columns], yc)


scores = []
for count in range(1, 9):
    scores.append(refit(order[:count]))
plots.short_list_scores(abalone.features, order, scores)

# %% [markdown]
# The first four features do nearly as well as all eight. We could leave out half of the
# measurements and lose little, though shell and shucked weight still mean opening the animal.

# %% [markdown]
# ## The trap: reading the order as a ranking
#
# Height entered second, so it is tempting to call it the second most useful feature. But the second
# bar above is hardly taller than the first: height adds almost nothing. Suppose that we can afford
# just two measurements. Should they be the first two to enter?
#
# <!-- slide: Trap: the order of entry is not a ranking
# Least squares on two abalone features:
# @output
# Height enters second, but shucked weight is the better partner.
# Notes: A feature enters on its pull against a fit that is still shrunken. Refit before you stop
# measuring anything.
# -->

# %%
shell, height, shucked = order[:3]
print(f"R² {refit([shell]):.2f}: shell weight alone")
print(f"R² {refit([shell, height]):.2f}: with height, which entered second")
print(f"R² {refit([shell, shucked]):.2f}: with shucked weight, which entered third")

# %% [markdown]
# Shucked weight is much the better partner. So why did height get in first?
#
# When height entered, the coefficient of shell weight was still only part of the way up. The
# residuals still said "large animals are older than you think", and any measure of size could help
# with that. Height was doing work that shell weight could have done alone. Shucked weight has
# something new to say, but it is heard only once size has been dealt with.
#
# The order of entry is greedy. Treat it as a list of candidates, and refit before you stop
# measuring anything. If rows are few, judge those refits on held-out rows.

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the best move
#
# You are given standardised columns `Z` and the residuals `r`. Without trying any moves, return
# `(j, sign)`: the number of the coefficient to move, and its direction, `1` or `-1`. `np.argmax`
# gives the position of an array's largest entry.


# %%
def best_move(Z, r):
    return ...


rl.exercise("best-move").check(best_move)

# %% [markdown]
# ### 2. Build: a walk that cannot oscillate
#
# Let the walk choose its own step size. Start at zero. In each round, if the best move would lower
# RSS, take it. If not, stay put and halve $\varepsilon$, which uses up the round. Return the
# coefficients after `rounds` rounds, as one array. `Z` is standardised, and `y` is centred.


# %%
def halving_walk(Z, y, eps, rounds):
    return ...


rl.exercise("halving-walk").check(halving_walk)

# %% [markdown]
# ### 3. Derive: how far off can it stick?
#
# Two standardised features have correlation $\rho$ (rho), so that $x_1^\top x_2 = n\rho$. Call a
# point $w$ *stuck* if no move of $\pm\varepsilon$ lowers its RSS. Over all stuck points, what is
# the largest gap between $w_1$ and its least-squares value?
#
# Start by writing the two pulls in terms of the two gaps. (When both gaps are zero, so are both
# pulls.) Work on paper, and return a formula, with no solvers or searching. It should hold for a
# negative $\rho$ too.


# %%
def largest_gap(eps, rho):
    return ...


rl.exercise("largest-gap").check(largest_gap)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Let $d_1$ and $d_2$ be the gaps: the least-squares coefficients minus ours. Our residuals are
# those of least squares, on which no feature pulls, plus $d_1 x_1 + d_2 x_2$. Write $g_1$ and $g_2$
# for the pulls divided by $n$. Then
#
# $$g_1 = d_1 + \rho\, d_2 , \qquad g_2 = \rho\, d_1 + d_2 .$$
#
# Take $\rho$ times the second from the first, to get rid of $d_2$:
#
# $$d_1 = \frac{g_1 - \rho\, g_2}{1 - \rho^2} .$$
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
# In `meatspec`, the target is the fat in a piece of meat, and the features are the light that it
# absorbs at 100 wavelengths. Here is stagewise with $\varepsilon = 2$, fitted to 150 pieces, with
# the other 65 held out.

# %%
meat = rl.datasets.load("meatspec")
old, new = meat.subset(slice(0, 150)), meat.subset(slice(150, None))  # the first 150, and the rest

path = rl.stagewise(old.X, old.y, eps=2, steps=400)
plots.walk_report(path, old, new, [0, 40, 100, 200, 300, 399, 400])

# %% [markdown]
# You have time for one more run. Which will end with the lowest held-out MSE? Decide from the
# table, and answer with a letter, in quotes.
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
# - Forward stagewise starts at zero, and keeps moving one coefficient by $\varepsilon$: that of the
#   feature with the strongest pull. `Stagewise` does it for you.
# - $\varepsilon$ sets how fine the walk is. When no step of that size helps, the walk oscillates.
# - With tiny steps it follows the lasso, for as long as the lasso's coefficients all move away from
#   zero.
# - The number of steps sets a budget, so early stopping does the job of $\lambda$.
# - The first features to enter are a short list, and not a ranking. Refit to check them.
#
# {{next}}
#
# <!-- slide: To take away
# - Take a tiny step on the feature with the strongest pull, and repeat.
# - That comes close to the lasso's path.
# - The number of steps does the job of λ.
# - The order of entry is not a ranking. Refit to check.
# Notes: Next we ask why a hyperparameter is so often best in the middle.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### The shortcut
#
# With $p$ features, our `stagewise` works out all the predictions $2p$ times for every step, and
# throws away all but one trial. But we know the winner in advance: it is the feature with the
# strongest pull.


# %%
def quick_stagewise(Z, yc, eps, steps):
    w = np.zeros(Z.shape[1])
    path = [w.copy()]
    for _ in range(steps):
        pulls = Z.T @ (yc - Z @ w)
        j = np.argmax(np.abs(pulls))  # the strongest
        w[j] += eps * np.sign(pulls[j])  # one step its way
        path.append(w.copy())
    return np.array(path)


print("the same 60 steps:", np.allclose(quick_stagewise(Z, yc, 0.1, 60), by_trial))

# %% [markdown]
# The walk is the same, with no trials at all.
#
# `rl.stagewise` saves even more. A step up on feature $j$ takes $\varepsilon x_j$ off the
# residuals, and so takes $\varepsilon Z^\top x_j$ off the pulls. That is the same every time, so it
# is worked out once and kept. After that, a step does not look at the rows at all.
#
# ### Five sizes of step, on all eight features
#
# Here is the walk on all eight features, for you to steer. Least squares has an $R^2$ of 0.528.
#
# > **Predict.** Does a smaller $\varepsilon$ always end with a better fit?

# %%
explore.stagewise(abalone)

# %% [markdown]
# > **Try.** Go to step 2,000, and compare $R^2$ for each $\varepsilon$.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Only $\varepsilon = 0.01$ reaches 0.528. Among the larger steps there is some luck: 0.3 happens to
# land better than 0.1. The step size limits how far off the walk *can* stick, but it may stick
# nearer.
#
# </details>
#
# ### Where stagewise and the lasso part
#
# After a budget of about 6, the lasso shrinks the coefficient of shell weight against its pull, and
# stagewise cannot. Let us see what it does instead.

# %%
chosen = [600, 700, 800, 900, 1000]
coefs, shell_pulls = [], []
for step in chosen:
    w = fine.standardized[step]
    coefs.append(w[shell].round(2))
    shell_pulls.append(round(Z[:, shell] @ (yc - Z @ w)))
rl.table({"step": chosen, "coefficient of shell weight": coefs, "its pull": shell_pulls})

# %% [markdown]
# It leaves that coefficient almost where it is, while other steps wear the pull down through zero.
# Only when that pull has become the strongest *downwards* does the coefficient fall. So stagewise
# turns later than the lasso. The two meet again near least squares.
#
# ### Starting the coefficients at 1
#
# Many methods that improve a fit step by step can start anywhere, so it may seem harmless to start
# from `np.ones`. Let us take 20 steps from each start.

# %%
w = np.ones(8)
for _ in range(20):
    w = best_step(Z, yc, w, 0.1)

rl.table({"": abalone.features, "from zeros": by_trial[20].round(1), "from ones": w.round(1)})

# %% [markdown]
# From zeros we have a small model, with three features. From ones, most features still hold the 1
# that we gave them, which the data never asked for. Stopping early keeps us near the start, so the
# start is an assumption. Starting at zero says: no effect until the data show one.
#
# ### Stagewise is not stepwise
#
# The names are nearly the same. Forward **stepwise** selection adds the feature that helps most,
# and then refits least squares in full on all the features chosen so far. Compare the first moves
# of the two.

# %%
print(f"stepwise:  shell weight gets {rl.ols(Z[:, [shell]], yc).coef[0]:.2f}")
print(f"stagewise: shell weight gets {fine.standardized[1, shell]:.2f}")

# %% [markdown]
# Both pick shell weight. Stepwise gives it at once all the credit that it can take, with no
# shrinkage. Stagewise commits only a little, so a correlated feature still gets its turn.
#
# ### The best list of each length
#
# With only eight features we can try *every* list of a given length, and keep the best. That is
# called **best subset selection**. `combinations` gives us the lists.

# %%
from itertools import combinations

for count in range(1, 5):
    best = 0
    for columns in combinations(range(8), count):
        best = max(best, refit(list(columns)))
    print(f"{count} of 8: R² {scores[count - 1]:.3f} for the first to enter, {best:.3f} at best")

# %% [markdown]
# The greedy list is well behind only at two features. Trying every list soon becomes impossible,
# though, since each extra feature doubles their number.
#
# ### The numbers in *Machine Learning in Action*
#
# Chapter 8 of Harrington's *Machine Learning in Action* runs stagewise on these abalone, and its
# coefficients look nothing like ours. It divides each column by its *variance*, where we divide by
# the standard deviation. If we do the same, and switch our own standardising off, its numbers
# appear.
#
# We take 199 and 4,999 steps, which give the last coefficients that it prints for its two runs.

# %%
by_variance = (abalone.X - abalone.X.mean(axis=0)) / abalone.X.var(axis=0)
short = rl.stagewise(by_variance, yc, eps=0.01, steps=199, standardize=False)
long = rl.stagewise(by_variance, yc, eps=0.001, steps=4999, standardize=False)

rl.table({"": abalone.features, "ε = 0.01": short.coefs[-1], "ε = 0.001": long.coefs[-1]})

# %% [markdown]
# These columns do not share a scale: one step in height moves the predictions about twenty times as
# far as one step in sex. So the sizes in this table cannot be compared with each other, and its
# values of $\varepsilon$ do not carry over to standardised data.
#
# ### Further practice
#
# **Find the bugs.** This should return the coefficients after `steps` steps of forward stagewise.
# It has more than one bug.


# %%
def walk(Z, y, eps, steps):
    return ...  # delete this line, and mend the code below
    w = np.ones(Z.shape[1])
    for _ in range(steps):
        pulls = Z.T @ y
        j = np.argmax(np.abs(pulls))
        w[j] += eps * np.sign(pulls[j])
    return w


rl.exercise("stagewise-walk").check(walk)

# %% [markdown]
# **Investigate.** A clinic can afford two of the six blood tests in the `diabetes` data of
# lesson 04. Run stagewise with $\varepsilon = 0.5$ for 150 steps. The first test to enter is `s5`.
# Which is the second? Answer with its name, in quotes.

# %% tags=["notebook"]
answer = ...
rl.exercise("next-blood-test").check(answer)
