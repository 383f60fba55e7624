# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - follow a curve of unknown shape, using nothing but straight lines;
# - derive a fit in which some rows count for more than others, and write it from scratch;
# - set how flexible the curve is, and say why the training error cannot set it for you.

# %% [markdown]
# ## What if the truth is not a line?
#
# Lesson 01 left a job unfinished. We fitted the best possible line to `wave`, and its residuals
# still rose and fell in waves. No other line can do better, so we need something that bends.
#
# We could try to guess a formula for the ripple. But with real data we seldom know the formula, so
# we want a method that finds the shape by itself. For a clue, let us look at the data close up.
#
# <!-- slide: Close up, a curve is nearly straight
# @output
# One line cannot follow `wave`. But **nearby rows share a line**.
# Notes: On the left is the least-squares line of lesson 01. Ask what the strip would look like if
# we slid it along: another line, with another slope.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

wave = rl.datasets.load("wave")
x, y = wave.X[:, 0], wave.y
plots.wave_close_up(x, y)

# %% [markdown]
# Inside the strip, the points climb much faster than the blue line. Yet they do lie along *a* line:
# the green one, fitted to those rows alone, suits them well.
#
# The Earth is round, but a flat map of your own town works perfectly well. For another town, you
# take another map. In the same way, a smooth curve is nearly straight if you look at a short enough
# piece of it.
#
# That gives us a plan. Call the place where we want a prediction the **query**, $q$.
#
# 1. Fit a line, listening mostly to the rows near the query.
# 2. Read off the line's height at the query. That is the prediction.
# 3. For the next query, start again with a new line.
#
# <!-- slide: The plan: a line for each query
# The **query** $q$ is the place where we want a prediction.
#
# 1. Fit a line, listening mostly to the rows near $q$.
# 2. Read off its height at $q$.
# 3. For the next query, start again.
# Notes: The Earth is round, but a flat map of one town works. For another town, take another map.
# -->

# %% [markdown]
# ## What does "near" mean?
#
# Our strip had hard edges: a row was either in or out. Slide it along, and the line would jump each
# time that a row crossed an edge. It is better to let rows fade out gradually.
#
# So we give each row a **weight**, a number that says how much it counts. A row at the query gets a
# weight of 1, and the weight falls towards 0 as we move away. A rule that turns distance into
# weight is called a **kernel**. Ours is the bell-shaped *Gaussian* kernel, which gives row $i$ the
# weight
#
# $$W_i = \exp\left( -\frac{(x_i - q)^2}{2k^2} \right) .$$
#
# Read it from the inside. The difference $x_i - q$ says how far the row is from the query, and
# squaring it treats left and right alike. Then comes $\exp(-\dots)$, which is $e$ to that power. It
# turns zero into 1, and a large number into almost 0.
#
# The number $k$ is the **bandwidth**. It is the yardstick for "far", in the same units as $x$. (The
# 2 beside it is only a custom.) Let us see what a row weighs when it is 0, 1, 2 or 3 yardsticks
# away. Any $k$ gives the same four weights, which `rl.table` lays out in named columns.
#
# <!-- slide: A kernel turns distance into weight
# $$W_i = \exp\left( -\frac{(x_i - q)^2}{2k^2} \right)$$
#
# The **bandwidth** $k$ sets how far from $q$ is far.
# @output
# Notes: The weight says how much row i counts. It is 1 at the query, and all but gone by 3k.
# -->


# %%
def kernel(x, query, k):
    return np.exp(-((x - query) ** 2) / (2 * k**2))


k = 5
distances = np.array([0, k, 2 * k, 3 * k])
rl.table({"distance": ["0", "k", "2k", "3k"], "weight": kernel(distances, query=0, k=k).round(2)})

# %% [markdown]
# At a distance of $3k$, a row has almost no say. So here is a handy rule: *the fit listens to the
# rows within about $3k$ of the query*.
#
# Now let us put the query at $x = 0.5$, and draw the weight of every row of `wave`, for three
# bandwidths.
#
# <!-- slide: Weights on wave, for a query at 0.5
# @output
# Notes: Each green dot is the weight of the row above it. Ask how many rows matter at the bottom.
# -->

# %%
weights = {}
for k in [0.5, 0.1, 0.01]:
    weights[f"k = {k}"] = kernel(x, 0.5, k)
plots.weights(wave, weights, alt="The data, above three ever narrower bells of weights.")

# %% [markdown]
# Each green dot is the weight of the row above it. With $k = 0.5$, every row has a say. With
# $k = 0.1$, the outer rows have dropped out. With $k = 0.01$, only a handful are left.
#
# ## One query, one line
#
# Before we work out how to fit a line with weights, let us see what such a line does. This time we
# put the query at $x = 0.72$. The rows within $3k$ of it are pale green. The green line is their
# fit, and the black dot is its prediction.
#
# > **Predict.** With a wide bandwidth, the line climbs. As $k$ shrinks, will it get steeper, stay
# > as it is, or tip over and point downhill?
#
# <!-- slide: Predict
# We fit a weighted line to `wave`, for a query at $x = 0.72$. With a wide bandwidth $k$, it climbs.
#
# **As $k$ shrinks, does it get steeper, stay as it is, or tip downhill?**
# Notes: Take a vote on the three.
# -->
#
# <!-- slide: One query on wave, one line
# @output
# @pause
# It tips over, to follow the rows nearby.
# Notes: Come down from k = 1 to 0.02. Then go to the left end, and count the rows that are left.
# -->

# %%
explore.one_local_line()

# %% [markdown]
# > **Try.** Move $k$ down from 1 to 0.02, and watch the slope. Then go on to the left end. How many
# > rows is the line listening to there?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# At $k = 1$ every row counts about equally, and we have nearly the line of lesson 01. By $k = 0.02$
# the slope is negative: the line follows the ripple, which runs downhill here. At the left end it
# rests on just four rows, so a little chance in any one of them can swing it.
#
# </details>
#
# One line gives us one prediction. To get more, we keep $k = 0.02$ and move the query. The black
# dot will leave a trail behind it.
#
# > **Predict.** Every fit is a straight line. Will the trail be straight too, or a zigzag with
# > corners, or a smooth curve?
#
# <!-- slide: Predict
# We walk the query along `wave`, and fit a new straight line at every step.
#
# **Do the predictions make a line, a zigzag, or a smooth curve?**
# Notes: The bandwidth stays at 0.02. We keep just one point from each line.
# -->
#
# <!-- slide: Walk the query along wave
# @output
# @pause
# A smooth curve: **locally weighted linear regression**, or LWLR.
# Notes: Press Play. The weights change gradually, so the line turns gradually.
# -->

# %%
explore.walk_the_query()

# %% [markdown]
# > **Try.** Step the query from 0.2 to 0.3, and then to 0.4, reading the slope as you go. Does it
# > flip at one step, or turn by degrees? Then go on to the far end.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The slope falls by degrees from about 4 to below zero, and comes back. A small move of the query
# changes each weight only a little, so the line turns like a ski going over bumps. The trail is a
# smooth curve.
#
# </details>
#
# We have found the ripple without knowing its formula. This method is **locally weighted linear
# regression**, or LWLR.
#
# ## Fitting a line with weights
#
# Now for the step that we skipped. Fix one query, so that each row has its weight $W_i$. We want a
# line that tries hard to pass near the heavy rows, and hardly cares about the light ones.
#
# Least squares adds up the squared residuals, where $r_i = y_i - b - w_1 x_i$ is the line's miss on
# row $i$. We make one change, and multiply each square by its row's weight:
#
# $$\text{weighted RSS} = \sum_i W_i \, r_i^2 .$$
#
# Think of the weights as votes. A row of weight 1 has a whole vote, a row of weight ½ has half a
# vote, and a row of weight 0 might as well not be there. Finding the line with the lowest weighted
# RSS is called **weighted least squares**.
#
# Take care with the letters. Capital $W$ is for the weights of the *rows*, which the kernel gives
# us. Small $w$ is for the coefficients, which we are looking for.
#
# ### The same recipe, with weights
#
# As in lesson 01, the bottom of the bowl is where the derivatives are zero. The weights do not
# depend on the line, so they simply come along for the ride. For the intercept $b$, the derivative
# of the weighted RSS is
#
# $$-2 \sum_i 1 \cdot W_i \, r_i ,$$
#
# and for the slope $w_1$ it is
#
# $$-2 \sum_i x_i \cdot W_i \, r_i .$$
#
# Our old recipe was to multiply a column by the residuals, and add up. The new one is to multiply a
# column by the *weighted* residuals, and add up.
#
# To write that with matrices, we need one that multiplies each residual by its own weight. So we
# put the weights down the diagonal of a square matrix $W$, with zeros everywhere else. For three
# rows, it works like this:
#
# $$W r = \begin{bmatrix} W_1 & 0 & 0 \\ 0 & W_2 & 0 \\ 0 & 0 & W_3 \end{bmatrix}
# \begin{bmatrix} r_1 \\ r_2 \\ r_3 \end{bmatrix}
# = \begin{bmatrix} W_1 r_1 \\ W_2 r_2 \\ W_3 r_3 \end{bmatrix} .$$
#
# As before, $X$ holds a column of ones beside the column $x$, and $w$ holds $b$ and $w_1$.
# Multiplying by $X^\top$ carries out the recipe for both columns at once. So both derivatives are
# zero when
#
# $$X^\top W r = 0 .$$
#
# Put in the residuals, $r = y - Xw$:
#
# $$X^\top W (y - Xw) = 0 .$$
#
# Multiply out, and move the part with $w$ to the other side:
#
# $$X^\top W X \, w = X^\top W y .$$
#
# These are the normal equations, with a $W$ in the middle of each side. Their solution is
#
# $$w = (X^\top W X)^{-1} X^\top W y .$$
#
# If every weight is 1, then $W$ changes nothing, and we are back at least squares. That is why a
# wide bandwidth gave us our old line.
#
# Last, we read off the line's height at the query:
#
# $$\hat{y} = b + w_1 q .$$
#
# ## From scratch
#
# We never need to build $W$, which is nearly all zeros. Each column of $X^\top$ belongs to one row
# of the data, and all that $W$ does in $X^\top W$ is to multiply that column by the row's weight.
# NumPy does just that for `X.T * weights`, with a plain `*` in place of `@`.
#
# <!-- slide: Weighted least squares
# Row $i$ has a residual $r_i$, and a weight $W_i$:
#
# $$\text{weighted RSS} = \sum_i W_i \, r_i^2$$
# @pause
# Its derivatives are zero when
#
# $$\sum_i 1 \cdot W_i \, r_i = 0 \qquad \text{and} \qquad \sum_i x_i \cdot W_i \, r_i = 0$$
# Notes: Weights are votes. The recipe is that of lesson 01: multiply a column by the residuals,
# now weighted, and add up.
# -->
#
# <!-- slide: The normal equations, with weights
# The matrix $W$ has the rows' weights down its diagonal.
#
# $$X^\top W (y - Xw) = 0$$
# @pause
# $$X^\top W X \, w = X^\top W y$$
# @pause
# $$w = (X^\top W X)^{-1} X^\top W y$$
# Notes: Capital W weighs rows, and small w holds coefficients. Ask what happens if every weight is 1.
# -->
#
# <!-- slide: One prediction, from scratch
# @code
# Notes: Weigh, solve, read off. All of it is done again for the next query.
# -->


# %%
def local_line(x, y, query, k):
    weights = kernel(x, query, k)  # one for each row
    X = np.column_stack([np.ones(len(x)), x])
    XtW = X.T * weights
    w = np.linalg.solve(XtW @ X, XtW @ y)  # the weighted fit
    return w[0] + w[1] * query  # its height at the query


print(f"{local_line(x, y, query=0.72, k=0.02):.4f}")

# %% [markdown]
# That is the height of the black dot in our first slider, at $k = 0.02$. Let us check it against
# scikit-learn. It has no LWLR, but its `LinearRegression` can do weighted least squares, if we pass
# our weights as `sample_weight`.

# %%
from sklearn.linear_model import LinearRegression

line = LinearRegression()
line.fit(wave.X, y, sample_weight=kernel(x, 0.72, 0.02))
line.predict([[0.72]]).round(4)

# %% [markdown]
# It agrees. But that line is good for one query only. For daily work, our library has
# `LocallyWeighted`, which fits a new line for every query that you give it. You use it like any
# scikit-learn model: make, fit, predict.
#
# <!-- slide: The call to use, here on wave
# @code
# @output
# Notes: scikit-learn has no LWLR, but LinearRegression with sample_weight agrees for any one query.
# -->

# %%
from regresslib.estimators import LocallyWeighted

model = LocallyWeighted(k=0.02)
model.fit(wave.X, y)
model.predict([[0.25], [0.5], [0.72]]).round(4)  # three queries

# %% [markdown]
# The last of the three is our number again.
#
# Here `fit` does little more than store the rows, since no weight is known until a query arrives.
# That is the price of LWLR. Least squares boils a table down to a few coefficients, which we can
# read. LWLR must keep the whole table, and solve a new fit for every prediction.
#
# ## Too stiff, too flexible, about right
#
# The equations found $b$ and $w_1$ for us, but they did not find $k$. A setting that we must choose
# before fitting is called a **hyperparameter**. To see how much this one matters, we draw the whole
# curve for three bandwidths.
#
# The steady climb of `wave` would hide the details. So the picture subtracts that trend,
# $3 + 1.7x$, from both the points and the curves, and leaves just the ripple.
#
# <!-- slide: Three bandwidths on wave, with its trend subtracted
# @output
# Notes: Underfit, about right, overfit. The bandwidth is a hyperparameter: we choose it, and the
# fit does not. Ask which curve would change most if we measured the points again.
# -->

# %%
grid = np.linspace(0, 1, 500)  # 500 evenly spaced queries
queries = grid.reshape(500, 1)  # predict wants a table: 500 rows of one feature
curves = {}
for k in [1, 0.01, 0.003]:
    model = LocallyWeighted(k=k).fit(wave.X, y)
    curves[f"LWLR, k = {k}"] = model.predict(queries)
plots.fits(wave, grid, curves, trend=(3, 1.7), alt="A flat line, a smooth wave and a jagged wave.")

# %% [markdown]
# The points are a mixture of two things. There is a pattern, which new data would show again. And
# there is chance scatter around it, which new data would not repeat.
#
# With $k = 1$, the fit **underfits**: it is too stiff to follow the pattern. With $k = 0.003$, it
# **overfits**: it is so flexible that it follows the scatter too. Measure the points again, and its
# spikes would be different ones. With $k = 0.01$, it follows the pattern and ignores most of the
# scatter.
#
# ## The trap: letting the training error choose k
#
# We judged those curves by eye, but we would rather have a number. It seems natural to try many
# bandwidths, and keep the one with the smallest error. But the error on which rows?
#
# As in lesson 01, we deal the rows into two sets. The fit sees only the *training rows*. The
# *held-out rows* are hidden from it, and stand in for new data.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(wave.X, y, test_size=50, random_state=1)
print(f"{len(y_train)} training rows, {len(y_test)} held out")

# %% [markdown]
# For each of many bandwidths we measure the RMSE, the typical miss, on both sets. We want to try
# tiny bandwidths as well as huge ones, so `np.geomspace` gives us values that grow by the same
# *factor* at every step. The plot's axis is *logarithmic* to match: each labelled mark is ten times
# the last.
#
# <!-- slide: On wave, which k has the lowest error?
# @output
# @pause
# Training error picks the smallest $k$. **Choose on held-out rows.**
# Notes: We fit on 150 rows and hold out 50. Read from right to left: the two errors fall together,
# and then they part.
# -->


# %%
def rmse(targets, guesses):
    return np.sqrt(np.mean((targets - guesses) ** 2))


ks = np.geomspace(0.003, 1, 25)
training, held_out = [], []
for k in ks:
    model = LocallyWeighted(k=k).fit(X_train, y_train)
    training.append(rmse(y_train, model.predict(X_train)))
    held_out.append(rmse(y_test, model.predict(X_test)))
plots.errors_by_bandwidth(ks, training, held_out)

# %% [markdown]
# Read it from right to left. On the right both errors are high, which is the mark of underfitting.
# As $k$ shrinks, they fall side by side. Then they go opposite ways: the training error keeps
# falling, while the held-out error climbs. That is the mark of overfitting.
#
# Let each error pick its favourite. `np.argmin` gives the position of the smallest number in a list.

# %%
for name, errors in [("training", training), ("held-out", held_out)]:
    best = np.argmin(errors)
    print(f"{name} error picks k = {ks[best]:.3f}, with a held-out RMSE of {held_out[best]:.3f}")

# %% [markdown]
# The training error picks the smallest bandwidth on offer, the one with the spikes. On the held-out
# rows, its miss is about one and a half times that of the other choice.
#
# Why is the training error so easily fooled? When the query is a training row, the nearest row to
# it is *itself*. So its own answer goes into the fit, with the largest weight of all. Let us see
# what share of the votes that is.
#
# <!-- slide: A training row votes for its own answer
# When a training row of `wave` is the query, it weighs 1 in its own fit.
# @output
# A new row has no such help.
# Notes: These are averages over the 150 training rows. At a small k, the fit is copying the answer.
# -->

# %%
x_train = X_train[:, 0]
for k in [1, 0.01, 0.003]:
    shares = []
    for query in x_train:
        shares.append(1 / kernel(x_train, query, k).sum())  # its own weight is 1
    print(f"k = {k}: on average, a row holds {np.mean(shares):.0%} of the weight in its own fit")

# %% [markdown]
# At the smallest bandwidth, a row holds over half of the votes, on average. The fit is mostly
# copying the answer, and a new row has no answer to copy. So *choose $k$ by the error on held-out
# rows*. Lesson 07 shows how to do that when rows are scarce.
#
# ## More than one feature
#
# With several features, the query is a whole row of them, and each fit has a coefficient for each
# feature. The equations stay the same. For the squared distance in the kernel, we add up the
# squared differences of all the features, as Pythagoras would. A row that is 3 from the query in
# one feature, and 4 in another, has a squared distance of $9 + 16 = 25$.
#
# That sum is fair only if the features have similar scales. Otherwise, a mass in grams drowns out a
# length in metres. The cure is to divide each feature by its *standard deviation*, the square root
# of its variance, so that all have the same spread. `LocallyWeighted(k=1, standardize=True)` does
# that for you. The bandwidth is then measured in standard deviations too.
#
# Do not expect much from many features and few rows. A row is near only if it is near in *every*
# feature. Let us scatter 200 rows at random, with every feature between 0 and 1, and count the
# rows that lie close to the middle.
#
# <!-- slide: With many features, few rows are near
# 200 random rows, with each feature between 0 and 1:
# @output
# LWLR is at its best with few features and plenty of rows.
# Notes: A row is near only if it is near in every feature. Put the features on one scale, too.
# -->

# %%
rng = np.random.default_rng(0)  # a source of random numbers, the same on every run
for p in [1, 2, 4, 8]:
    scattered = rng.uniform(size=(200, p))  # 200 rows of p features
    distance = np.sqrt(np.sum((scattered - 0.5) ** 2, axis=1))
    print(f"p = {p}: {np.sum(distance < 0.3)} rows lie within 0.3 of the middle")

# %% [markdown]
# With eight features, the neighbourhood is empty. To hear enough rows we must widen $k$, and that
# takes us back towards least squares. LWLR is at its best with few features and plenty of rows.

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...` and run the cell, and its last line checks your answer. If you are stuck, put
# `.hint()` in place of `.check(...)`, then `.hint(2)`, and at last `.solution()`.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the Gaussian kernel
#
# Without looking back, return the weight of each value in the 1-D array `x`. Here `x0` is the
# query, $q$, and `k` is the bandwidth.


# %%
def gaussian_weights(x, x0, k):
    return ...


rl.exercise("gaussian-weights").check(gaussian_weights)

# %% [markdown]
# ### 2. Build: a bandwidth that follows the data
#
# A popular form of LWLR, called LOESS, reaches farther where the rows are sparse. Its *reach* $h$
# is the distance from the query to the `m`th nearest row. A row at a distance $d < h$ has the weight
# $(1 - (d / h)^3)^3$, and all the others have the weight 0.
#
# Fit the line with those weights, and return its prediction at `query`. The 1-D array `x` may be in
# any order. Write out the whole fit here, without calling `local_line`.


# %%
def loess(x, y, query, m):
    return ...


rl.exercise("loess").check(loess)

# %% [markdown]
# ### 3. Derive: what a local line makes of a bend
#
# How well can a straight line, however local, follow a bend? Suppose that the rows lie exactly on
# the parabola $y = a + bx + cx^2$, where $a$, $b$ and $c$ are any three numbers. They are closely
# and evenly spaced, and go on far to both sides of the query. On paper, find LWLR's prediction at
# the query, and return your formula.
#
# Write $u_i = x_i - q$. The *weighted mean* of $u$ is $\sum_i W_i u_i / \sum_i W_i$. You may use
# two facts about Gaussian weights on such rows: the weighted mean of $u$ is 0, and that of $u^2$ is
# $k^2$. Start from the first of the two derivatives that we set to zero, which says that
# $\sum_i W_i r_i = 0$.


# %%
def on_a_parabola(a, b, c, query, k):
    return ...


rl.exercise("on-a-parabola").check(on_a_parabola)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. Write the local line as $\alpha + \beta u$. At the query $u = 0$, so the prediction is $\alpha$.
# 2. The weighted residuals add up to zero: $\sum_i W_i (y_i - \alpha - \beta u_i) = 0$. The weighted
#    mean of $u$ is 0, so $\beta$ drops out, and $\alpha$ is the weighted mean of $y$.
# 3. Put $x = q + u$ into the parabola: $y = (a + bq + cq^2) + (b + 2cq)\, u + c u^2$.
# 4. Take the weighted mean of each term:
#
# $$\hat{y} = (a + bq + cq^2) + c k^2 .$$
#
# The bracket is the parabola's true height, so the fit is off by $ck^2$. It cuts off peaks, where
# $c < 0$, and fills in dips. Halving $k$ quarters this error.
#
# </details>
#
# ### 4. Judge: what did the local fit gain?
#
# `prostate` has eight clinical measurements of 97 men, from which we predict the result of a blood
# test. We fit LWLR to half of the men, and hold out the rest. The table gives the mean squared
# error, MSE.

# %%
prostate = rl.datasets.load("prostate")
X_old, y_old = prostate.X[0::2], prostate.y[0::2]  # rows 0, 2, 4, …
X_new, y_new = prostate.X[1::2], prostate.y[1::2]  # rows 1, 3, 5, …

ks, training, held_out = [0.5, 1, 2, 4, 8, 16], [], []
for k in ks:
    model = LocallyWeighted(k=k, standardize=True).fit(X_old, y_old)
    training.append(np.mean((y_old - model.predict(X_old)) ** 2))
    held_out.append(np.mean((y_new - model.predict(X_new)) ** 2))
rl.table({"k": ks, "training MSE": np.round(training, 3), "held-out MSE": np.round(held_out, 3)})

# %% [markdown]
# Which conclusion does the table support?
#
# - `"A"`: Least squares would predict about as well as any of these.
# - `"B"`: The truth bends sharply, as $k = 0.5$ fits almost exactly.
# - `"C"`: With $k = 4$, LWLR predicts clearly better than a linear fit.
# - `"D"`: At $k = 1000$ it would underfit, with a far higher held-out MSE.

# %%
answer = ...
rl.exercise("read-bandwidths").check(answer)

# %% [markdown]
# ## Summary
#
# - A smooth curve is nearly straight close up. LWLR fits a new line for each query, and keeps only
#   its height there.
# - A kernel gives the rows near the query the most weight. The line then comes from the weighted
#   normal equations, $X^\top W X w = X^\top W y$.
# - The bandwidth $k$ is a hyperparameter. Too large a $k$ underfits, and too small a $k$ overfits.
# - The training error favours a tiny $k$, so choose on held-out rows.
# - LWLR keeps all the rows, and needs plenty of them near each query.
#
# {{next}}
#
# <!-- slide: To take away
# - LWLR fits one weighted line for each query.
# - A large bandwidth $k$ underfits, and a small one overfits.
# - Choose $k$ on held-out rows.
# Notes: We have made least squares more flexible. Next, we make it less so.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and you can read the sections in any order.
#
# ### When no one k suits everywhere
#
# `mcycle` records the acceleration of a head in a simulated motorcycle crash, made to test helmets.
# Time is in milliseconds (ms), and acceleration in multiples of gravity (g). At first nothing
# happens. Then comes a violent dip, to about 120 g below zero, and at last a long, scattered tail.
# To measure how calm our curve is in that tail, we count its *turns*: its peaks and its troughs.
#
# > **Predict.** Is there a $k$ that reaches the bottom of the dip *and* gives a calm tail?

# %%
explore.crash_test_bandwidth()

# %% [markdown]
# > **Try.** Find the largest $k$ at which the curve dips by at least 115 g. How often does its tail
# > turn? Then find a $k$ with at most two turns, and read the depth of the dip.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The dip needs a $k$ of 1 or less, and then the tail wobbles up and down. By $k = 3$ the tail is
# calm, but the dip has lost over a quarter of its depth. One bandwidth has to be a compromise
# between the places that bend sharply and those that do not.
#
# </details>
#
# To move both $k$ and the query on any data set with one feature, use `explore.local_fit(data)`.
#
# ### LWLR on the abalone
#
# Does LWLR help with the eight features of lesson 01's abalone? Here is an experiment from
# Harrington's *Machine Learning in Action*. It fits on 99 animals and tests on 99 others. It does
# not standardise the features, and it fixes $b$ at zero, which we ask for with `intercept=False`.
# We use `rl.lwlr(X, y, queries, k)`, which fits and predicts in one call.

# %%
abalone = rl.datasets.load("abalone")
X_old, y_old = abalone.X[:99], abalone.y[:99]
X_new, y_new = abalone.X[100:199], abalone.y[100:199]

for k in [0.1, 1, 10]:
    on_old = np.sum((y_old - rl.lwlr(X_old, y_old, X_old, k, intercept=False)) ** 2)
    on_new = np.sum((y_new - rl.lwlr(X_old, y_old, X_new, k, intercept=False)) ** 2)
    print(f"k = {k:<4} training RSS {on_old:5.1f}   held-out RSS {on_new:7.1f}")

# %% [markdown]
# The two errors rank the bandwidths in opposite orders. The best on the training rows is a disaster
# on the held-out rows. And is the winner, $k = 10$, better than a plain linear fit?

# %%
line = rl.ols(X_old, y_old, intercept=False)
print(f"least squares: held-out RSS {np.sum((y_new - line.predict(X_new)) ** 2):.1f}")

# %% [markdown]
# It is all but a tie. A bandwidth of 10 is so wide that every weight is close to 1, so the winner is
# least squares in disguise. Flexibility has to be paid for in rows. Let us try again with 2,000.

# %%
X_old, X_new, y_old, y_new = train_test_split(
    abalone.X, abalone.y, train_size=2000, test_size=400, random_state=0
)
line = rl.ols(X_old, y_old, intercept=False)
local = rl.lwlr(X_old, y_old, X_new, 0.3, intercept=False)
print(f"least squares: held-out RMSE {rmse(y_new, line.predict(X_new)):.2f}")
print(f"LWLR, k = 0.3: held-out RMSE {rmse(y_new, local):.2f}")

# %% [markdown]
# Now there are enough neighbours, and the local fit makes a modest gain.
#
# ### Skipping the tiny weights
#
# Our `local_line` weighs every row for every query. A thousand queries on a million rows would need
# a billion weights, most of them almost zero. A row $6k$ away weighs about one part in 66,000,000,
# so let us leave out everything beyond that.
#
# The rows of `wave` are sorted by $x$. So `np.searchsorted` can find where the near ones begin and
# end, as you find a word in a dictionary, without reading every entry.

# %%
query, k = 0.5, 0.01
first, last = np.searchsorted(x, [query - 6 * k, query + 6 * k])
print(f"all 200 rows: {local_line(x, y, query, k):.6f}")
print(f"just {last - first} rows: {local_line(x[first:last], y[first:last], query, k):.6f}")

# %% [markdown]
# We get the same answer from about an eighth of the rows. The library skips rows in this way too.
# In a gap in the data, where the tiny weights are all there is, it reaches farther.
#
# ### "Singular matrix" at a small k
#
# If $k$ is much smaller than the gaps between the rows, our function breaks. Here are four rows, a
# whole unit apart.

# %%
few_x, few_y = np.array([0, 1, 2, 3]), np.array([10, 12, 11, 15])
print("weights:", kernel(few_x, 1.4, k=0.01))
try:
    local_line(few_x, few_y, 1.4, k=0.01)
except np.linalg.LinAlgError:
    print("LinAlgError: singular matrix")

# %% [markdown]
# Even the nearest row weighs only $e^{-800}$. That is too small for the computer to store, so it
# becomes zero, which is called *underflow*. Then $X^\top W X$ is all zeros, and has no inverse.
#
# On paper the fit still exists, because only the *ratios* of the weights matter: doubling everyone's
# votes changes no election. The nearest row outweighs the rest by far, and the second nearest settles
# the slope. So we should get the line through those two. The library works with the ratios.

# %%
rl.lwlr(few_x, few_y, [1.4], k=0.01).round(2)

# %% [markdown]
# That lies on the line from $(1, 12)$ to $(2, 11)$, as it should. Still, a singular matrix is a
# sign that $k$ is too small to be useful: the fit is only drawing lines through pairs of dots.
#
# ### Features on different scales
#
# Let us see the harm that unequal scales can do. We make up a target that ripples equally with two
# features. One is a length, from 0 to 1 metre, and the other a mass, from 0 to 1,000 grams.

# %%
rng = np.random.default_rng(0)
length, mass = rng.uniform(0, 1, 400), rng.uniform(0, 1000, 400)
both = np.column_stack([length, mass])
target = np.sin(6 * length) + np.sin(6 * mass / 1000) + rng.normal(0, 0.1, 400)  # with scatter

# %% [markdown]
# We fit on the first 300 rows, and hold out the rest. To be fair, each version gets its own best $k$.

# %%
for standardize in [False, True]:
    errors = []
    for k in np.geomspace(0.1, 1000, 13):
        model = LocallyWeighted(k=k, standardize=standardize).fit(both[:300], target[:300])
        errors.append(rmse(target[300:], model.predict(both[300:])))
    print(f"standardize={standardize}: lowest held-out RMSE {min(errors):.2f}")

# %% [markdown]
# In raw units, "near" means near in mass, since a whole metre counts for no more than one gram. So
# the fit cannot bend along the length, and no $k$ repairs that. On one scale, the error is less than
# half as large. Every feature then has an equal say, so leave out any that you know to be useless.
#
# ### Beyond the data
#
# Predicting outside the range of the data is called *extrapolating*. LWLR will do it without
# complaint, so let us see what it says past the right-hand end of `wave`.

# %%
beyond = np.linspace(0.7, 1.18, 200)
curves = {"least squares": rl.ols(x, y).predict(beyond), "LWLR": rl.lwlr(x, y, beyond, k=0.02)}
plots.beyond_the_data(x, y, beyond, curves)

# %% [markdown]
# Where there are points, the local fit is much the better. Beyond them, it soars away. Out there
# the last few rows get nearly all the weight. The very last happens to lie a little above the one
# before it, and the farther out we go, the more that chance rise decides the slope. With other
# scatter it could as easily dive. Use LWLR only where you have data.
#
# ### The same bell in another method
#
# You may meet our kernel again as the *RBF kernel* of a *support vector machine*, or SVM. There, the
# bell measures how alike two rows are. An SVM centres a bell on some of the training rows, and adds
# up multiples of those bells to make its prediction. In LWLR, the bell only weighs the rows of a fit.
#
# scikit-learn sets the width by `gamma`, which is our $1 / (2k^2)$.

# %%
from sklearn.metrics.pairwise import rbf_kernel

theirs = rbf_kernel(wave.X, [[0.5]], gamma=1 / (2 * 0.1**2))[:, 0]
print("the same weights:", np.allclose(theirs, kernel(x, 0.5, k=0.1)))

# %% [markdown]
# So a large `gamma` is a small bandwidth.
#
# ### Further practice
#
# **Find the bug.** This should return each row's *share* of the total weight, so that the shares add
# up to 1. It works until $k$ gets small. The section on "singular matrix" will help.


# %%
def weight_shares(x, x0, k):
    return ...  # delete this line, and mend the code below
    weights = np.exp(-((x - x0) ** 2) / (2 * k**2))
    return weights / weights.sum()


rl.exercise("weight-shares").check(weight_shares)

# %% [markdown]
# **Measure fairly.** Return the index of the row of `X` that is nearest to `query`. Use the ordinary
# (Euclidean) distance of Pythagoras, with each feature measured in its own standard deviations.


# %%
def nearest_row(X, query):
    return ...


rl.exercise("nearest-row").check(nearest_row)

# %% [markdown]
# **Trust a prediction.** You fit LWLR to the crash test, `mcycle`. It returns a number for any
# query. Which of these is backed by data: `"A"` at −10 ms, `"B"` at 25 ms, or `"C"` at 70 ms?

# %%
answer = ...
rl.exercise("trust-a-prediction").check(answer)

# %% [markdown]
# **Choose a bandwidth.** Fit `mcycle` on its rows 0, 2, 4, …, and hold out the others. Which $k$ of
# those below has the lowest held-out error?

# %% tags=["notebook"]
ks = [0.1, 0.3, 1, 3, 10]
answer = ...
rl.exercise("crash-test-width").check(answer)
