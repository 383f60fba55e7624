# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - turn the lasso into the elastic net, which shares among features that are alike;
# - say what principal components are, and fit a regression on the first few;
# - run both in scikit-learn, and explain why keeping 99% of the variance can fail.

# %% [markdown]
# ## Which wavelengths matter?
#
# To measure the fat in meat you can do slow chemistry, or shine infrared light through it. The
# table `meatspec` has both. Each row is one piece of meat, and the target is its percentage of fat.
# The 100 features say how much light the meat absorbs in 100 channels, each a narrow range of
# wavelengths. Together they make a curve, its **spectrum**.
#
# Some rows of this table are exact copies of others. A copy among the held-out rows would be a
# leak, since the fit has seen its answer. So we first keep just one of each.
#
# <!-- slide: Infrared spectra of thirty pieces of meat
# @picture
# Notes: Each curve is one row of the table, with 100 features. The target is the colour.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

full = rl.datasets.load("meatspec")
_, first = np.unique(full.X, axis=0, return_index=True)  # where each different row first appears
meat = full.subset(np.sort(first))
X, y = meat.X, meat.y

print(f"{len(full.y)} rows, of which {len(y)} are different")
plots.meat_spectra(meat)

# %% [markdown]
# Each curve is one piece of meat, and we have drawn thirty. The fattest are yellow, and the leanest
# are dark. On the left they have much the same shape, at different heights: when one channel is
# high, they all are.
#
# On the right we subtract each curve's own average, to bring them all to one height. Now the fat
# shows as a small bump near channel 41. So we have a hundred features that move together, and what
# we want is hidden in their small differences.
#
# An engineer wants to know which channels matter. That sounds like a job for the lasso, which sets
# most coefficients to zero. To be safe she asks it five times, drawing 100 random rows each time.
# The figure has a line for each draw, with a mark at every channel that the lasso keeps.
#
# <!-- slide: Five draws of 100 pieces of meat: what the lasso keeps
# @picture
# No channel is on all five lists.
# Notes: Neighbouring channels are near copies, so chance decides between them.
# -->

# %%
rng = np.random.default_rng(1)
draws = [rng.choice(len(y), 100, replace=False) for _ in range(5)]

by_lasso = []
for rows in draws:
    by_lasso.append(rl.lasso(X[rows], y[rows], 30, standardize=True).coef)  # λ = 30

plots.channels_kept({"lasso": by_lasso}, alt="Three or four marks a line, in shifting places.")

# %% [markdown]
# Each draw keeps three or four channels, and no channel is on all five lists. The marks fall in
# roughly the same places, but hop from one neighbour to another. Neighbouring channels are
# correlated above 0.999. One serves as well as the next, so chance decides which is kept.
#
# Ridge would treat neighbours alike, but it drops nothing. Can we have zeros, and still treat
# similar features in a similar way?
#
# ## Charge for both
#
# Take the extreme case: twins, two columns that are exact copies. Only the sum of their
# coefficients affects the predictions. Say that the sum should be 2. What does each penalty charge
# for the different ways to split it?
#
# | First twin, $w_1$ | Second twin, $w_2$ | The lasso adds absolute values | Ridge adds squares |
# |--:|--:|--:|--:|
# | 2 | 0 | 2 + 0 = 2 | 4 + 0 = 4 |
# | 1 | 1 | 1 + 1 = 2 | 1 + 1 = 2 |
# | 0 | 2 | 0 + 2 = 2 | 0 + 4 = 4 |
#
# The lasso charges the same for all three, so the slightest difference between near twins can tip
# it to one end. Squares are cheapest when the work is shared. A little of ridge's penalty should be
# enough to break the lasso's tie.
#
# The **elastic net** charges for both. It chooses the $w$ that minimises
#
# $$\mathrm{RSS} + \lambda_1 \sum_j |w_j| + \lambda_2 \sum_j w_j^2 .$$
#
# We set the two prices through their total, $\lambda$, and the **mix**, which is the lasso's share
# of that total:
#
# $$\lambda_1 = \lambda \cdot \mathrm{mix} , \qquad \lambda_2 = \lambda \cdot (1 - \mathrm{mix}) .$$
#
# A mix of 1 is the lasso, and a mix of 0 is ridge.
#
# <!-- slide: The elastic net charges for both
# For twin features, $(2, 0)$ and $(1, 1)$ tie in $\sum_j |w_j|$. Squares prefer $(1, 1)$.
# @pause
# $$\mathrm{RSS} + \lambda_1 \sum_j |w_j| + \lambda_2 \sum_j w_j^2$$
#
# $$\lambda_1 = \lambda \cdot \mathrm{mix} , \qquad \lambda_2 = \lambda \cdot (1 - \mathrm{mix})$$
# Notes: Have the room work out both penalties for both splits. Mix 1 is the lasso, and 0 is ridge.
# -->
#
# Let us try it on made-up near twins, whose true coefficients are both 1. We have eight samples,
# each of 50 rows, and a slider picks one of them.
#
# On the left below is lesson 04's map of the two coefficients. The green shape is the budget: the
# lasso's diamond at mix 1, and ridge's disc at mix 0. The blue ring is a contour of RSS. It is long
# and thin, because trading one twin for the other hardly changes the predictions. The black dot,
# where the two touch, is the fit at $\lambda = 40$, and the grey dots are the other samples' fits.
# On the right are the chosen sample's two coefficients at every $\lambda$.
#
# > **Predict.** The lasso drops one of the twins in most of these samples. How far must the mix
# > fall before all eight keep both: to about 0.9, to about 0.4, or all the way to 0?
#
# <!-- slide: Predict
# Two near twins both matter. At mix 1, the lasso drops one in most of eight samples.
#
# **When do all eight keep both: at a mix of 0.9, of 0.4, or only at 0?**
# Notes: Take a vote. Ask also whether the zeros will survive.
# -->
#
# <!-- slide: Near twins: from the diamond to the disc
# @output
# @pause
# The sides bulge, so twins share. The corners stay, so zeros remain.
# Notes: Step through the samples at mix 1. Then lower the mix to 0.9, and do it again.
# -->

# %%
explore.net_mix()

# %% [markdown]
# > **Try.** At mix 1, step through the samples. Which twin is dropped? Now lower the mix until no
# > sample drops one. At which mixes can a large $\lambda$ still make coefficients exactly zero?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The lasso drops $w_1$ in some samples, and $w_2$ in others. The ring lies almost along a flat side
# of the diamond, so a little noise slides the fit from one corner to the other.
#
# At mix 0.9 all eight samples keep both. The sides bulge only slightly, but the ring now touches
# them away from the corners. The corners stay sharp, so every mix above 0 can still give exact
# zeros.
#
# </details>
#
# ## One change to the lasso's code
#
# We want to compute this fit, and lesson 04's coordinate descent nearly does it. That method
# *updates* one coefficient at a time, while the others are held still.
#
# Call the coefficient $w$, and its column $x$. Multiply $x$ by what the other features leave of the
# target, and add up: that is the feature's pull, $c$. In lesson 04 we found the lasso's cost of
# choosing $w$, compared with staying at zero:
#
# $$(x^\top x)\, w^2 - 2cw + \lambda_1 |w| .$$
#
# There we wrote $n$ for $x^\top x$, as the two are equal for a standardised column. The cheapest
# $w$ came from soft thresholding: move $c$ towards zero by $\lambda_1 / 2$, and stop if it gets
# there. Write $S(c,\ \lambda_1 / 2)$ for the result. Then the lasso's update is
#
# $$w = \frac{S(c,\ \lambda_1 / 2)}{x^\top x} .$$
#
# The net adds $\lambda_2 w^2$ to the cost. We already have a term in $w^2$, so the new one joins
# it:
#
# $$(x^\top x + \lambda_2)\, w^2 - 2cw + \lambda_1 |w| .$$
#
# This is the lasso's cost again, with $x^\top x + \lambda_2$ in place of $x^\top x$. So it has the
# same answer, with that one change:
#
# $$w = \frac{S(c,\ \lambda_1 / 2)}{x^\top x + \lambda_2} .$$
#
# The lasso subtracts, ridge divides, and the net does both. Here is lesson 04's loop with the new
# update. As before, `Z` is the standardised table and `yc` the centred target.
#
# <!-- slide: One coefficient, with the others held still
# Its column is $x$, and $c$ is its pull on what the others leave. Minimise
#
# $$(x^\top x + \lambda_2)\, w^2 - 2cw + \lambda_1 |w|$$
# @pause
# With soft thresholding $S$, subtract and then divide:
#
# $$w = \frac{S(c,\ \lambda_1 / 2)}{x^\top x + \lambda_2}$$
# Notes: This is the lasso's problem. The squared penalty has joined the term in w squared.
# -->
#
# <!-- slide: The elastic net from scratch
# @code
# Notes: Z is standardised, and yc is the centred target. The change is the l2 in the denominator.
# -->


# %%
def elastic_net(Z, yc, lam, mix, sweeps=200):
    l1, l2 = lam * mix, lam * (1 - mix)
    w = np.zeros(Z.shape[1])
    for _ in range(sweeps):
        for j in range(len(w)):
            x = Z[:, j]
            w[j] = 0  # take feature j out
            c = x @ (yc - Z @ w)  # its pull
            kept = np.sign(c) * max(abs(c) - l1 / 2, 0)  # subtract
            w[j] = kept / (x @ x + l2)  # divide
    return w


# %% [markdown]
# A hundred near copies need thousands of sweeps to settle, so we try our plain loop on every tenth
# channel.

# %%
tenth = X[:, ::10]  # channels 1, 11, …, 91
Z, yc = (tenth - tenth.mean(axis=0)) / tenth.std(axis=0), y - y.mean()
lam, mix = 100, 0.9

ours = elastic_net(Z, yc, lam, mix, sweeps=1000)
print(f"{np.sum(ours == 0)} of the ten coefficients are exactly zero")

# %% [markdown]
# The zeros are still there. In scikit-learn the net is `ElasticNet`. Its `alpha` sets the strength,
# like our $\lambda$, and its `l1_ratio` sets the lasso's share, like our mix. Both are on scales of
# their own, so to compare answers we must convert ours. ("Going further" explains the conversion.)
#
# <!-- slide: The elastic net in scikit-learn
# `make_pipeline(StandardScaler(), ElasticNet(alpha=…, l1_ratio=…))`
#
# `alpha` sets the strength, and `l1_ratio` the lasso's share. Both are on scales of their own.
# Notes: It halves its squared penalty, so its ratio is not quite our mix. Once we convert, it
# gives the same coefficients as our loop.
# -->

# %%
from sklearn.linear_model import ElasticNet
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

l1, l2 = lam * mix, lam * (1 - mix)
alpha = (l1 + 2 * l2) / (2 * len(y))
ratio = l1 / (l1 + 2 * l2)

# A tiny tol and a large max_iter keep it sweeping until it has really settled.
net = ElasticNet(alpha=alpha, l1_ratio=ratio, tol=1e-10, max_iter=100_000)
make_pipeline(StandardScaler(), net).fit(tenth, y)

rl.table({"": meat.features[::10], "from scratch": ours, "scikit-learn": net.coef_}, digits=3)

# %% [markdown]
# The two agree, zeros included.
#
# ## The engineer asks again
#
# We give the same five draws to the net, with the same $\lambda$ and a mix of 0.99, and draw the
# same figure. `rl.elastic_net` is a fast version of our function.
#
# <!-- slide: The same five draws of 100 pieces of meat
# @picture
# Notes: The lasso picks a channel, and the net keeps a band. Its list is steadier, and longer.
# -->

# %%
by_net = []
for rows in draws:
    by_net.append(rl.elastic_net(X[rows], y[rows], 30, 0.99, standardize=True).coef)

always = np.all(np.array(by_net) != 0, axis=0)  # for each channel: did every draw keep it?
print(f"{always.sum()} channels are on all five of the net's lists")
found = {"lasso": by_lasso, "elastic net": by_net}
plots.channels_kept(found, alt="The lasso's single marks become three bands, which overlap.")

# %% [markdown]
# Where the lasso picked a channel, the net keeps a band of neighbours, and 17 channels are now on
# every list. Features that are alike get coefficients that are alike, and so tend to come and go
# together. This is the **grouping effect**.
#
# So the engineer should report *regions* of the spectrum, and not single channels. This fit draws
# on three. She should try other penalties too, since the outer bands move when $\lambda$ changes.
# The band round channel 41, where we saw the bump, stays put.
#
# The net's list is steadier, but it is longer, and it need not predict better. If prediction is
# what you want, let `GridSearchCV` choose both `alpha` and `l1_ratio`, as we do under "Going
# further".
#
# ## A few blends instead of a hundred channels
#
# Here is another way to deal with features that move together. If a hundred channels say nearly the
# same thing, perhaps a few numbers can sum them all up. Clothes shops do this. Your arms, legs and
# chest all differ from mine, but one number, the size, says most of it. A second, slim or broad,
# says most of the rest.
#
# To see how to find such numbers, take just two channels, the first and the last. We standardise
# them to make a table $Z$, and draw each row as a dot.
#
# The singular value decomposition (SVD) of lesson 08 gives this table two directions, $v_1$ and
# $v_2$. A direction has one entry for each feature, just as a row has, so we can draw it among the
# dots. We draw the arrows at twice their length, to make them easy to see.
#
# <!-- slide: Principal components of two channels of the meat spectra
# @picture
# Notes: The first direction runs along the cloud, and the second across it. A component is a row's
# position along a direction.
# -->

# %%
pair = StandardScaler().fit_transform(X[:, [0, 99]])  # standardise the two channels
U, d, Vt = np.linalg.svd(pair, full_matrices=False)  # the directions are the rows of Vt
components = pair @ Vt.T  # how far each row lies along each direction

plots.two_channels_turned(pair, components)

# %% [markdown]
# The first direction runs along the cloud, and the second runs across it. So we can describe a row
# by two new numbers: how far along it lies, and how far across. On the right we have turned the
# cloud, so that those numbers are the axes.
#
# We measure them as we measured amounts in lesson 08: multiply the row by the arrow, entry by
# entry, and add up. Here $v_1$ is about $(0.7, 0.7)$, and $v_2$ about $(-0.7, 0.7)$. So for the row
# $(1, 2)$,
#
# $$\text{along} = 0.7 \cdot 1 + 0.7 \cdot 2 = 2.1 , \qquad \text{across} = -0.7 \cdot 1 + 0.7 \cdot 2 = 0.7 .$$
#
# Each number is a *blend* of the features. The first adds the channels, and is like the size of a
# coat. The second takes their difference, and is like slim or broad.
#
# The product $Z v_j$ does this for every row at once. It makes a new column, called the $j$th
# **principal component**. The turned cloud has no tilt, because components are never correlated
# with each other.
#
# ### How much does each component say?
#
# A component says a lot about the rows if they differ widely in it, so we want its variance. We
# have met $Z v_j$ before. In lesson 08 we fed $v_j$ to the table as coefficients, and out came a
# pattern $u_j$, times a singular value $d_j$:
#
# $$Z v_j = d_j\, u_j .$$
#
# A pattern has length 1, so its squares add up to 1, and the component's squares add up to $d_j^2$.
# The component has mean zero, like the columns that it blends. So its variance is $d_j^2 / n$. A
# strong direction is simply one in which the cloud is long.
#
# A component's share of the total is called its **explained variance**. The $n$ cancels, and leaves
#
# $$\frac{d_j^2}{d_1^2 + \dots + d_p^2} .$$
#
# Now for all 100 channels. We will soon want to test predictions, so we set some rows aside first.
#
# <!-- slide: Explained variance of 100 standardised channels
# Component $j$ is $Z v_j$. Its share of the variance is $d_j^2 / \sum_k d_k^2$.
# @output
# Notes: The d are the singular values. Two numbers nearly sum up a whole spectrum.
# -->

# %%
order = np.random.default_rng(1).permutation(len(y))  # the row numbers, shuffled
old, new = meat.subset(order[:150]), meat.subset(order[150:])  # training, and held out

scaler = StandardScaler().fit(old.X)  # learns the training rows' means and sds
Z, yc = scaler.transform(old.X), old.y - old.y.mean()
U, d, Vt = np.linalg.svd(Z, full_matrices=False)
share = d**2 / np.sum(d**2)
for j in range(4):
    print(f"component {j + 1}: {share[j]:5.1%} of the variance")

# %% [markdown]
# The first component alone holds 98.4% of the variance. Two numbers nearly sum up a whole spectrum.
#
# ## Regression on the components
#
# That suggests a plan: keep the first $m$ components, and fit least squares to those. This is
# **principal components regression**, or PCR.
#
# We already have its formula. Lesson 08 built the least-squares coefficients one direction at a
# time. For each, we measure the amount of its pattern in the centred target $y_c$, and divide by
# its singular value:
#
# $$w = \frac{u_1^\top y_c}{d_1}\, v_1 + \frac{u_2^\top y_c}{d_2}\, v_2 + \dots + \frac{u_p^\top y_c}{d_p}\, v_p .$$
#
# Term $j$ moves $w$ along $v_j$, and so adds a multiple of $Z v_j$ to the predictions. In other
# words, each term is the work of one component. No term depends on any other, so to drop a
# component we just drop its term.
#
# PCR stops after $m$ terms. Those that it drops are the ones that divide by the smallest $d_j$, and
# so magnify the noise most.
#
# <!-- slide: Principal components regression (PCR)
# Least squares on the first $m$ components. Stop the SVD's sum early:
#
# $$w = \sum_{j=1}^{m} \frac{u_j^\top y_c}{d_j}\, v_j$$
#
# The terms that we drop are those that divide by the smallest $d_j$.
# Notes: With all p terms this is least squares, as in lesson 08. The centred target is y_c.
# -->
#
# <!-- slide: PCR from scratch
# @code
# Notes: Each turn of the loop adds one direction. Z is standardised, and yc is the centred target.
# -->


# %%
def pcr_coefficients(Z, yc, m):
    U, d, Vt = np.linalg.svd(Z, full_matrices=False)
    w = np.zeros(Z.shape[1])
    for j in range(m):
        amount = U[:, j] @ yc  # of pattern j, in the target
        w += amount / d[j] * Vt[j]
    return w


# %% [markdown]
# In scikit-learn, PCR is a pipeline of three steps: standardise, find the components, and fit. The
# middle step is called `PCA`, for **principal component analysis**. This is the call to use from
# now on.

# %%
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

pcr = make_pipeline(StandardScaler(), PCA(n_components=5), LinearRegression())
pcr.fit(old.X, old.y)

Z_new = scaler.transform(new.X)
predicted = old.y.mean() + Z_new @ pcr_coefficients(Z, yc, 5)
print("from scratch:", predicted[:3].round(3))  # the first three held-out rows
print("scikit-learn:", pcr.predict(new.X[:3]).round(3))

# %% [markdown]
# They agree. All that is left is to choose $m$.
#
# ## How many components?
#
# It is natural to keep just enough components to explain 99% of the variance. For our spectra that
# means two.
#
# > **Predict.** With no components we always guess the mean fat, and the RMSE is about 15.
# > With two, we keep over 99% of the variance. Will the RMSE be about 1, about 5, or over 10?
#
# <!-- slide: Predict
# Guessing the mean fat gives an RMSE of about 15. Two components hold over 99% of the spectra's
# variance.
#
# **With those two, is the RMSE about 1, about 5, or over 10?**
# Notes: Take a vote. It sounds as if almost nothing has been thrown away.
# -->
#
# <!-- slide: PCR for fat, fitted on 150 pieces of meat
# @output
# @pause
# Two components do little better than none.
# Notes: Stop at two. Then go on to three and four, and finally to all of them.
# -->

# %%
explore.components_kept()

# %% [markdown]
# > **Try.** Read the RMSE at $m = 2$. Which single component helps most? What happens when you keep
# > all 100?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Two components keep 99.6% of the variance, yet the RMSE only falls from 14.6 to 13.2. The third
# helps most. The error is below 3 from about 15 to 30 components. With all 100 we are back at least
# squares, which overfits, and it is 4.9.
#
# </details>
#
# ### Trap: keeping 99% of the variance
#
# How can we keep nearly everything, and predict almost nothing? Let us look at the first three
# components. A direction now has 100 entries, one for each channel, so the top row draws it as a
# curve. Where the curve is above zero, the blend adds that channel, and where it is below, the
# blend subtracts it. The bottom row plots the fat against each component.
#
# <!-- slide: The first three components of the meat spectra
# @picture
# Notes: The first is the height of the spectrum, and the second its tilt. The fat is in the bump.
# The components were ranked without looking at the target.
# -->

# %%
components = Z @ Vt.T
plots.components_and_fat(Vt[:3], components[:, :3], old.y)

# %% [markdown]
# The first component counts every channel equally, so it is the height of the spectrum. The second
# subtracts the early channels from the late ones, so it is the tilt. Each says only a little about
# fat.
#
# The third has a peak near channel 41, and subtracts the channels on either side. That makes it
# large when a spectrum has the bump that we saw at the start. (It adds the last channels too, but
# they say much less about fat.) This component has only 0.3% of the variance, and it follows the
# fat best.
#
# The SVD never saw $y$. It ranks directions by how much the *features* vary, and the loudest thing
# in the features need not be the thing that we want. So treat $m$ like $\lambda$, and choose it by
# cross-validation on the training rows. Our library's `rl.folds_for` cuts them into five folds.
#
# <!-- slide: Choose m by cross-validation
# The components are ranked **without looking at the target**. For fat in meat:
# @output
# Notes: The search uses the training rows only. PCA is inside the pipeline, so each fold finds its
# own components.
# -->

# %%
from sklearn.model_selection import GridSearchCV

grid = {"pca__n_components": [2, 5, 10, 15, 20, 30, 50]}  # the step, two underscores, its setting
search = GridSearchCV(pcr, grid, cv=rl.folds_for(old), scoring="neg_mean_squared_error")
search.fit(old.X, old.y)

m = search.best_params_["pca__n_components"]
error = np.sqrt(np.mean((new.y - search.predict(new.X)) ** 2))
print(f"cross-validation keeps {m} components: held-out RMSE {error:.1f}")

# %% [markdown]
# Cross-validation keeps far more than two, and its error is about a fifth of what two gave us.
#
# ## Ridge fades, and PCR cuts
#
# Ridge also distrusts the weak directions. In lesson 08 it multiplied term $j$ of our sum by a
# shrinkage factor, $d_j^2 / (d_j^2 + \lambda)$. PCR's factor is 1 for the first $m$ terms, and 0
# for the rest. Let us draw both. We set $\lambda = d_m^2$, so that ridge's factor is a half just
# where PCR stops.
#
# <!-- slide: On the meat spectra, ridge fades and PCR cuts
# @output
# Notes: They distrust the same directions, so they predict much alike. Neither drops a channel.
# -->

# %%
lam = d[m - 1] ** 2
ridge = rl.ridge(old.X, old.y, lam, standardize=True)
print(f"ridge: held-out RMSE {np.sqrt(np.mean((new.y - ridge.predict(new.X)) ** 2)):.1f}")

j = np.arange(1, 101)
factors = {"ridge": d**2 / (d**2 + lam), "PCR": np.where(j <= m, 1, 0)}
alt = "PCR's factor drops from 1 to 0 in one step. Ridge's slides down around the same place."
plots.lines(j, factors, xlabel="direction j", ylabel="shrinkage factor", alt=alt)

# %% [markdown]
# Ridge is a dimmer, and PCR is a switch. They turn down the same directions, and so they predict
# much alike.
#
# Notice that PCR drops directions, and not features. Every component is a blend of all 100
# channels, so we must still measure them all. For a shorter list of features, use the lasso or the
# net.
#
# ## Exercises
#
# <!-- notebook -->
# Replace each `...`, and the last line of the cell checks your answer. With `.hint()` in place of
# `.check(...)` you get a hint, with `.hint(2)` a stronger one, and with `.solution()` the worked
# answer.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the elastic net's update
#
# Without looking back, return the elastic net's coefficient for one column `x`, where `r` is what
# the other features leave of the target, so that the pull is `x @ r`. The column need not be
# standardised.


# %%
def net_update(x, r, lam, mix):
    return ...


rl.exercise("net-update").check(net_update)

# %% [markdown]
# ### 2. Build: loud or useful?
#
# Write a check for the trap. Standardise `X`, and return two arrays, each with one entry for every
# principal component, in order:
#
# - its explained variance, as a share of 1;
# - the $R^2$ that it would reach alone, which is the square of its correlation with `y`.


# %%
def component_shares(X, y):
    return ...


rl.exercise("component-shares").check(component_shares)

# %% [markdown]
# ### 3. Derive: how copies share
#
# A table consists of `copies` identical columns $x$. Each has the pull $z = x^\top y$ on the
# target, and the sum of squares $q = x^\top x$. There is no intercept, $\lambda > 0$, and the mix
# is strictly between 0 and 1. On paper, find the coefficient that the elastic net gives to *each*
# copy. Return your formula, and use no solver.


# %%
def each_copy(z, q, copies, lam, mix):
    return ...


rl.exercise("each-copy").check(each_copy)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# RSS depends only on the sum of the coefficients. For a given sum, equal shares have the smallest
# sum of squares, and no split has a smaller sum of absolute values. So every copy gets the same
# $w$. With $p$ for the number of copies, we must minimise
#
# $$(y - pwx)^\top (y - pwx) + p \lambda_1 |w| + p \lambda_2 w^2 .$$
#
# Open the brackets, drop $y^\top y$, and divide by $p$:
#
# $$(pq + \lambda_2)\, w^2 - 2zw + \lambda_1 |w| .$$
#
# This has the same form as the cost of one coefficient, so
#
# $$w = \frac{S(z,\ \lambda_1 / 2)}{pq + \lambda_2} .$$
#
# Together the copies get $S(z,\ \lambda_1 / 2) / (q + \lambda_2 / p)$. Copying a column weakens its
# squared penalty, but leaves its threshold alone.
#
# </details>
#
# ### 4. Judge: a small laboratory
#
# A laboratory has only 50 pieces of meat, and tries PCR with five values of $m$.

# %%
few = meat.subset(order[:50])
counts = [2, 4, 10, 25, 35]
trial = GridSearchCV(
    pcr,
    {"pca__n_components": counts},
    cv=rl.folds_for(few),
    scoring="neg_root_mean_squared_error",
    return_train_score=True,
)
scores = trial.fit(few.X, few.y).cv_results_
training, validation = -scores["mean_train_score"], -scores["mean_test_score"]
rl.table({"m": counts, "training RMSE": training.round(1), "CV RMSE": validation.round(1)})

# %% [markdown]
# - `"m"`: which of these five should it use?
# - `"channels"`: with that model, how many channels must it measure for each new piece?
# - `"method"`: it now wants a cheap instrument, with as few channels as possible. Which method
#   should it try first: `"lasso"`, `"net"` or `"pcr"`?

# %%
answer = {"m": ..., "channels": ..., "method": ...}
rl.exercise("fifty-samples").check(answer)

# %% [markdown]
# ## Summary
#
# - Among features that are nearly alike, the lasso picks by chance. The elastic net adds ridge's
#   penalty, so it shares among them, and still gives zeros.
# - Its update subtracts, as the lasso does, and then divides, as ridge does.
# - Principal components are uncorrelated blends of the features, in order of their variance. PCR
#   fits least squares to the first few, and so cuts the directions that ridge fades.
# - The components are ranked without looking at the target. Choose their number by
#   cross-validation, and not by the variance explained.
#
# {{next}}
#
# <!-- slide: To take away
# - The lasso picks among near copies. The elastic net shares.
# - Principal components are blends, in order of their variance.
# - PCR cuts the directions that ridge fades.
# - Choose their number by cross-validation.
# Notes: Next we ask where a penalty comes from.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Choosing λ and the mix together
#
# `GridSearchCV` can search two settings at once: it tries every pair. We need not convert anything
# now, as we can search over scikit-learn's own `alpha` and `l1_ratio`. To keep it quick, we use
# every tenth channel again.

# %%
model = make_pipeline(StandardScaler(), ElasticNet(max_iter=100_000))
grid = {"elasticnet__alpha": [0.01, 0.1, 1], "elasticnet__l1_ratio": [0.5, 0.9, 1]}
both = GridSearchCV(model, grid, cv=rl.folds_for(meat), scoring="neg_root_mean_squared_error")
both.fit(tenth, y)

for i, setting in enumerate(both.cv_results_["params"]):
    score = both.cv_results_["mean_test_score"][i]
    alpha, ratio = setting["elasticnet__alpha"], setting["elasticnet__l1_ratio"]
    print(f"alpha {alpha:<4}  l1_ratio {ratio:<3}  CV RMSE {-score:.1f}")

# %% [markdown]
# At every `alpha` here, the plain lasso predicts best. Fat shows in the *differences* between
# channels, and at the same `alpha` the net shrinks those harder.
#
# But that does not make the lasso the better method. The best `alpha` is on the edge of the grid,
# so the search is not finished. Make it a hundred times smaller still, and all three ratios have a
# CV RMSE of about 3.
#
# ### The mix depends on the units of y
#
# A mix of 0.99 sounds like almost pure lasso, and yet it turned single channels into bands. Is one
# part in a hundred always that strong? Let us write the fat as a fraction instead of a percentage.
# Dividing both $y$ and $\lambda$ by 100 leaves the lasso's list just as it was. What about the net?

# %%
for name, mix in [("lasso", 1), ("net", 0.99)]:
    for units, scale in [("percentage", 1), ("fraction", 100)]:
        kept = []
        for rows in draws:
            fit = rl.elastic_net(X[rows], y[rows] / scale, 30 / scale, mix, standardize=True)
            kept.append(int(np.sum(fit.coef != 0)))
        print(f"channels kept {kept}: {name}, fat as a {units}")

# %% [markdown]
# With the same meat and the same mix, the net keeps about a quarter as many channels. The
# coefficients are now 100 times smaller, so their absolute values are 100 times smaller, but their
# squares are 10,000 times smaller. The squared penalty has lost most of its say.
#
# So what a mix does depends on the units of $y$. Search over a wide range of mixes, rather than
# borrowing one from another problem.
#
# ### From λ and the mix to scikit-learn's settings
#
# `ElasticNet` divides RSS by $2n$. It then charges `alpha * l1_ratio` for the absolute values, and
# `alpha * (1 - l1_ratio) / 2` for the squares. Multiply everything by $2n$, and we can read off our
# two prices. With $a$ for `alpha` and $\rho$ (rho) for `l1_ratio`,
#
# $$\lambda_1 = 2n\, a\, \rho , \qquad 2\lambda_2 = 2n\, a\, (1 - \rho) .$$
#
# Add these, and $\rho$ drops out, which gives $a$. The first then gives $\rho$:
#
# $$a = \frac{\lambda_1 + 2\lambda_2}{2n} , \qquad \rho = \frac{\lambda_1}{\lambda_1 + 2\lambda_2} .$$
#
# So `l1_ratio` is not the same number as our mix. It is tempting to skip all this: to convert
# $\lambda$ as for the lasso, and pass the mix as it is. Here is what that does to our fit on ten
# channels.

# %%
hasty = ElasticNet(alpha=100 / (2 * len(y)), l1_ratio=0.9, tol=1e-10, max_iter=100_000)
make_pipeline(StandardScaler(), hasty).fit(tenth, y)
print(
    f"largest coefficient: {ours.max():.1f} as we meant it, and {hasty.coef_.max():.1f} like this"
)

# %% [markdown]
# We got the right $\lambda_1$, but only half the $\lambda_2$ that we meant, so the fit is shrunk
# too little.
#
# ### Ridge and PCR at every strength
#
# We compared ridge with PCR at one setting. To compare them at all settings, we need a common
# ruler. Add up the shrinkage factors, and you have the number of directions that a fit really uses,
# its **effective degrees of freedom**. For PCR that is simply $m$.

# %%
used, by_ridge = [], []
lams = np.geomspace(1e5, 1e-11, 80)
path = rl.ridge_path(old.X, old.y, lams, standardize=True)
guesses = path.predict(new.X)  # a column for each λ
for i, lam in enumerate(lams):
    used.append(np.sum(d**2 / (d**2 + lam)))
    by_ridge.append(np.sqrt(np.mean((new.y - guesses[:, i]) ** 2)))

by_pcr = []
for count in range(1, 101):
    predicted = old.y.mean() + Z_new @ pcr_coefficients(Z, yc, count)
    by_pcr.append(np.sqrt(np.mean((new.y - predicted) ** 2)))

errors = {"ridge": np.interp(j, used, by_ridge), "PCR": by_pcr}  # ridge's, read off at 1, 2, …
alt = "Both errors fall steeply, and end a little higher. Ridge's is smooth, and PCR's jumps."
plots.lines(j, errors, xlabel="effective degrees of freedom", ylabel="held-out RMSE", alt=alt)

# %% [markdown]
# The two fall to much the same lowest error, and both end at least squares. PCR moves in jumps, as
# whole directions switch on.
#
# ### Partial least squares
#
# PCR wasted its first components because it never looked at $y$. **Partial least squares**, or PLS,
# does look. Its first blend counts each standardised feature in proportion to its correlation with
# the target. Each later blend does the same with what is still unexplained. scikit-learn's version
# standardises for you.

# %%
from sklearn.cross_decomposition import PLSRegression

for count in [1, 2, 3, 5, 15]:
    pls = PLSRegression(n_components=count).fit(old.X, old.y)
    error = np.sqrt(np.mean((new.y - pls.predict(new.X)) ** 2))
    print(f"m = {count:2}: held-out RMSE {error:4.1f} for PLS, {by_pcr[count - 1]:4.1f} for PCR")

# %% [markdown]
# With two or three blends PLS is well ahead. Given enough, PCR catches up. So PLS gives a shorter
# summary here, rather than a better prediction. Its number of blends needs cross-validation too.
#
# ### Further practice
#
# **The net is a lasso in disguise.** Add $p$ made-up rows below `X`, and $p$ targets after `y`, so
# that RSS on the longer table is the old RSS plus $\lambda_2 \sum_j w_j^2$, for every $w$. Any
# lasso solver can then fit the net. New row $j$ should have one positive entry, in column $j$, and
# there is no intercept. Return the longer `(X, y)`.


# %%
def net_as_lasso(X, y, l2):
    return ...


rl.exercise("net-as-lasso").check(net_as_lasso)
