# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - fit a curve of unknown shape with one weighted line for each prediction;
# - say what the bandwidth $k$ does, and why training error cannot choose it;
# - name what the method costs, and three ways in which it fails.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## A line that is wrong on average
#
# Lesson 01 left five waves in the residuals of `wave`. Were we just unlucky with the noise? We know
# the curve that these points were drawn around, so we can take the noise away altogether, and fit a
# line to the truth itself.

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

np.set_printoptions(precision=4, suppress=True)
wave = rl.datasets.load("wave")
x, y = wave.X[:, 0], wave.y

truth = rl.datasets.wave_truth(x)
gap = truth - rl.ols(x, truth).predict(x)
print(f"largest residual, with no noise at all: {np.abs(gap).max():.2f}")

# %% [markdown]
# The line still misses by 0.11, nearly four times the standard deviation of the noise. Least
# squares is often called **unbiased**: averaged over many samples, its predictions are right. That
# holds only *if the truth is a line*. Otherwise it is wrong in the same places every time, and that
# kind of error is called **bias**.
#
# We could add features such as $\sin 30x$, but only because we know the answer. Here is a premise
# that needs no such knowledge: **nearby points share a line.** Look closely enough at any smooth
# curve, and it is straight. So to predict at some point, the **query**, fit a line mostly to the
# points near it, and read the line off there. For another query, fit another line.

# %% [markdown]
# ## What "nearby" means
#
# A **kernel** turns distance into weight. We use the Gaussian kernel. For a query $x$, row $i$ gets
# the weight
#
# $$W_{ii} = \exp\left( -\frac{\Vert x - x_i \Vert^2}{2k^2} \right) .$$
#
# Here $\Vert x - x_i \Vert$ is the distance between them. A row at the query weighs 1. At a
# distance of $k$ it weighs 0.61, at $2k$ it weighs 0.14, and at $3k$ only 0.01. So the
# hyperparameter $k$, the **bandwidth**, is a distance, in the same units as $x$.
#
# You may meet this bell again as the *RBF kernel* of a **support vector machine** (SVM), a method
# that predicts from a weighted sum of a query's similarities to some of the training rows. The
# formula is the same, with scikit-learn's `gamma` for $1 / 2k^2$. There the bells are added up to
# make the prediction; here they only weigh the rows of a fit.
#
# Here is each point's weight for a query at $x = 0.5$.
#
# <!-- slide: What if the truth is not a line?
# Least squares is unbiased only **if** the truth is a line.
# @pause
# A weaker premise: **nearby points share a line.**
# Notes: Even with no noise at all, the line misses the wave by 0.11. That is bias.
# -->
#
# <!-- slide: A kernel says what nearby means
# $$W_{ii} = \exp\left( -\frac{\Vert x - x_i \Vert^2}{2k^2} \right)$$
#
# A row weighs 1 at the query, 0.61 at distance $k$, and 0.01 at $3k$.
# Notes: The bandwidth k is a distance, in the units of x. A support vector machine uses the same
# bell as a similarity between rows, and calls it the RBF kernel.
# -->
#
# <!-- slide: Weights for a query at x = 0.5
# @output
# Notes: Ask how many points matter in the bottom panel: only a handful.
# -->


# %%
def kernel(x, query, k):
    return np.exp(-((x - query) ** 2) / (2 * k**2))


plots.weights(
    wave,
    {f"k = {k}": kernel(x, 0.5, k) for k in [0.5, 0.1, 0.01]},
    alt="The data, above three bells of weights around x = 0.5, each narrower than the last.",
)

# %% [markdown]
# With $k = 0.5$ every point has a say: even the farthest keeps a weight of 0.6. With $k = 0.1$ the
# outer points have dropped out. With $k = 0.01$ only a handful of points matter at all.
#
# > **Predict.** As $k$ shrinks, the local line listens to fewer points. What will its slope do at
# > $x = 0.5$, where the trend goes up but the wave goes down? And what will happen to the whole
# > curve at the very smallest $k$?
#
# In the explorer, the blue line is the fit for one query, and the black dot is its prediction. The
# green curve joins the predictions for all queries.
#
# <!-- slide: Predict
# We shrink $k$, so each line listens to fewer points.
#
# **What happens to the curve at the very smallest $k$?**
# Notes: Ask for a sketch in the air.
# -->
#
# <!-- slide: One line for each query
# @output
# @pause
# Large $k$: one straight line. Small $k$: the curve follows the noise.
# Notes: Start at k = 1, come down to 0.02, move the query along, and finish at 0.003.
# -->

# %%
explore.local_fit(wave)

# %% [markdown]
# > **Try.** Start at the right end of $k$, and come down until the curve shows all five bumps. Move
# > the query, and watch the blue line ride along the curve. Then go on to the left end of $k$: how
# > many points hold up the line?
#
# <details><summary>What you should have seen</summary>
#
# At $k = 1$ the local slope is 1.68 and the curve is the least-squares line. The bumps show faintly
# by $k = 0.05$, and clearly by $k = 0.02$, where the slope at $x = 0.5$ has turned negative. At the
# left end, $k = 0.003$, only three points lie within $3k$ of that query, and their noise throws the
# slope up to 10.4. The line swings from one query to the next, and the curve has kinks that belong
# to the noise.
#
# </details>

# %% [markdown]
# ## One weighted fit for each query
#
# Now the maths. We count each squared residual in proportion to its weight. With the weights on the
# diagonal of an $n \times n$ matrix $W$, and a column of ones in $X$ as before, the error is
#
# $$\sum_i W_{ii} (y_i - x_i^\top w)^2 = (y - Xw)^\top W (y - Xw) .$$
#
# Take care: capital $W$ holds the weights of the *rows*, and small $w$ the coefficients of the
# *columns*. The steps are those of lesson 01, with $W$ carried along. Multiply out, and
# differentiate:
#
# $$\nabla \left( y^\top W y - 2\, w^\top X^\top W y + w^\top X^\top W X w \right) = -2 X^\top W y + 2 X^\top W X w .$$
#
# Set that to zero, and solve:
#
# $$\hat{w} = (X^\top W X)^{-1} X^\top W y , \qquad \hat{y} = x^\top \hat{w} .$$
#
# This is **locally weighted linear regression**, LWLR. Since $W$ depends on the query, so does
# $\hat{w}$. There is no one set of coefficients to keep: the model *is* the data. If all the
# weights are equal they cancel, and we are back at least squares.
#
# Statisticians call it **local regression**, and its best-known form is **LOESS** (or LOWESS). That
# uses a kernel which ends at zero, and sets the bandwidth afresh at each query, to take in a fixed
# share of the rows.

# %% [markdown]
# ## From scratch
#
# We never build $W$, which would be almost all zeros. Multiplying each column of $X^\top$ by its
# row's weight gives $X^\top W$ directly.
#
# <!-- slide: One weighted fit for each query
# $$\min_w \; (y - Xw)^\top W (y - Xw)$$
# @pause
# $$\hat{w} = (X^\top W X)^{-1} X^\top W y$$
#
# $W$ depends on the query, so the model **is** the data.
# Notes: The same steps as in lesson 01, with W carried along. Capital W weighs rows, and small w
# multiplies columns.
# -->
#
# <!-- slide: From scratch
# @code
# Every prediction visits every row.
# Notes: Most weights are almost zero, so sorted data let us skip most rows. At a tiny k they all
# underflow: that is the "singular matrix" error.
# -->


# %%
def local_line(x, y, query, k):
    X = np.column_stack([np.ones(len(x)), x])
    XtW = X.T * kernel(x, query, k)
    w = np.linalg.solve(XtW @ X, XtW @ y)
    return w[0] + w[1] * query


# %% [markdown]
# The library's `rl.lwlr` takes many queries at once. scikit-learn has no LWLR, but its linear
# regression accepts weights, so it can check one query at a time.

# %%
from sklearn.linear_model import LinearRegression

queries, k = [0.25, 0.5, 0.75], 0.01
peers = [LinearRegression().fit(wave.X, y, sample_weight=kernel(x, q, k)) for q in queries]
rl.table(
    {
        "query": queries,
        "from scratch": [local_line(x, y, q, k) for q in queries],
        "rl.lwlr": rl.lwlr(x, y, queries, k),
        "scikit-learn": [peer.predict([[q]])[0] for peer, q in zip(peers, queries, strict=True)],
    },
    digits=7,
)

# %% [markdown]
# The three agree. Now predict along a fine grid, with three very different bandwidths. The climb
# would dwarf the differences, so the picture subtracts the straight trend, $3 + 1.7x$, from both
# points and curves.
#
# <!-- slide: Underfit, about right, overfit
# @output
# Notes: The straight trend is subtracted. Ask which of the three would look different on a new sample.
# -->

# %%
grid = np.linspace(0, 1, 500)
plots.fits(
    wave,
    grid,
    {f"LWLR, k = {k}": rl.lwlr(x, y, grid, k) for k in [1, 0.01, 0.003]},
    trend=(3, 1.7),
    alt="Three fits: a straight line, a smooth wave, and a jagged wave.",
)

# %% [markdown]
# With $k = 1$ the fit is nearly least squares, and underfits. With $k = 0.01$ it finds the wave,
# although nobody told it about sines. With $k = 0.003$ it follows single points up and down. That
# is **overfitting**: the jags are noise, and a new sample would put them somewhere else.

# %% [markdown]
# ## Real data: which k predicts best?
#
# With one feature you can judge by eye. The abalone have eight, so we need a number. The obvious
# one is the error on the rows that we fitted, the **training error**. The honest one is the error
# on rows that the fit has never seen, the **test error**.
#
# We follow the experiment in Harrington's *Machine Learning in Action*: fit on 99 animals, test on
# 99 others, with the columns as they come and no intercept.
#
# > **Predict.** Of $k$ = 0.1, 1 and 10, which has the lowest training error? Which has the lowest
# > test error?
#
# <!-- slide: Predict
# Fit on 99 abalone, and test on 99 others, with $k$ = 0.1, 1 and 10.
#
# **Which $k$ wins on the training rows? On the test rows?**
# Notes: Most of the room gets the first. Ask for the size of the gap in the second.
# -->
#
# <!-- slide: Training error picks the worst k
# @output
# @pause
# Each training row is its own nearest neighbour.
# Notes: Two animals make 80% of the 53,681. At k = 10 every weight is nearly 1, so the winner is
# least squares in disguise.
# -->

# %%
abalone = rl.datasets.load("abalone")
train, test = abalone.subset(slice(0, 99)), abalone.subset(slice(100, 199))


def rss(rows, k):
    return np.sum((rows.y - rl.lwlr(train.X, train.y, rows.X, k, intercept=False)) ** 2)


ks = [0.1, 1, 10]
rl.table(
    {"k": ks, "training RSS": [rss(train, k) for k in ks], "test RSS": [rss(test, k) for k in ks]}
)

# %% [markdown]
# The two columns rank the bandwidths in opposite orders. A training row is its own nearest
# neighbour, with weight 1. At a small $k$ it is predicted mostly from its own answer, which a new
# animal cannot be. So at $k = 0.1$ the training RSS is a tenth of that at $k = 10$, while the test
# RSS is a hundred times larger. Before trusting either end of that column, look behind it.

# %%
wild = rl.lwlr(train.X, train.y, test.X, 0.1, intercept=False)
worst = np.argsort((test.y - wild) ** 2)[-2:]
share = np.sum((test.y - wild)[worst] ** 2) / rss(test, 0.1)
print(f"k = 0.1: predictions of {wild[worst].round()} rings make {share:.0%} of the test RSS")

farthest = np.linalg.norm(test.X[:, None] - train.X, axis=2).max()
print(f"k = 10: the smallest weight is {kernel(farthest, 0, 10):.2f}")
line = rl.ols(train.X, train.y, intercept=False)
print(f"least squares, test RSS: {np.sum((test.y - line.predict(test.X)) ** 2):.1f}")

# %% [markdown]
# Two absurd predictions make most of the disaster, though $k = 0.1$ would come last without them
# too. And the winner ties with least squares, 517.6 against 518.6, because it all but *is* least
# squares: every weight is about 0.95 or more. On other random sets of 99, $k = 1$ and $k = 10$ take
# turns to win. Ninety-nine points lie too thinly in eight dimensions for a local fit to help.
# Flexibility has to be paid for in data: with 2,000 training rows, $k = 0.3$ lowers the test MSE of
# least squares by about a tenth, on average over random splits.
#
# ### When no one k suits everywhere
#
# `mcycle` records the acceleration of a head in a simulated motorcycle crash, made to test helmets.
# Nothing happens for 14 milliseconds; then comes a violent swing; then a long, noisy tail.
#
# > **Predict.** Is there a $k$ that reaches the bottom of the dip *and* gives a smooth tail?
#
# <!-- slide: Predict
# A crash test: calm, then a violent swing, then a noisy tail.
#
# **Can one $k$ suit all three?**
# Notes: The data are the acceleration of a head in a simulated motorcycle crash.
# -->
#
# <!-- slide: The crash test
# @output
# @pause
# No. The dip wants $k = 1$, and the tail wants $k = 5$.
# Notes: Go back and forth between the two.
# -->

# %%
explore.local_fit(rl.datasets.load("mcycle"))

# %% [markdown]
# > **Try.** Find the largest $k$ that still follows the dip at 21 ms, and look at the tail after 35
# > ms. Then find a $k$ that calms the tail, and look back at the dip.
#
# <details><summary>What you should have seen</summary>
#
# The dip needs a $k$ of about 1 or less, and then the tail wobbles with the noise. By $k = 5$ the
# tail is smooth, but the dip has lost about half its depth, and the curve starts to fall before the
# impact. One $k$ is a compromise between the places where the truth bends sharply and the places
# where it does not. Some methods let the bandwidth vary from place to place for this reason.
#
# </details>

# %% [markdown]
# ## The cost
#
# Least squares reads the data once, keeps $p + 1$ numbers, and predicts with one short product.
# LWLR keeps every row, and *each prediction* visits all of them. A thousand queries on a million
# rows need a billion weights.
#
# Yet you saw that most weights are almost zero. A row $6k$ away weighs $e^{-18}$, about one part in
# 66 million. If the rows are sorted by $x$, as these are, a binary search finds the ones within
# reach, and we can skip the others without looking at them.


# %%
def quick_line(x, y, query, k):
    first, last = np.searchsorted(x, [query - 6 * k, query + 6 * k])
    return local_line(x[first:last], y[first:last], query, k), last - first


prediction, used = quick_line(x, y, 0.5, 0.01)
print(f"all 200 rows: {local_line(x, y, 0.5, 0.01):.6f}")
print(f"just {used} rows: {prediction:.6f}")

# %% [markdown]
# The answer is the same to six decimals, for about an eighth of the work. `rl.lwlr` skips rows in
# this way, with one precaution. In a gap in the data *every* weight is tiny, and the tiny ones are
# all there is. So it checks that the rows it kept really do settle the line, and reaches farther if
# they do not.

# %% [markdown]
# ## Three traps
#
# ### Trap: "singular matrix" at small k
#
# Make $k$ much smaller than the gaps between the points, and our function breaks.

# %%
few_x, few_y = np.array([0.0, 1, 2, 3]), np.array([10.0, 12, 11, 15])
print("weights:", kernel(few_x, 1.4, k=0.01))
try:
    local_line(few_x, few_y, 1.4, k=0.01)
except np.linalg.LinAlgError:
    print("LinAlgError: singular matrix")

# %% [markdown]
# The nearest point weighs $e^{-800}$, which is too small for a floating-point number, and is
# rounded to zero. Then $X^\top W X$ is all zeros. Some programs catch this and return 0 or nothing.
# But on paper the weights are positive, and the fit exists. Only their *ratios* matter: the nearest
# point counts overwhelmingly, and the second nearest settles the slope. The answer is the line
# through those two.

# %%
print(rl.lwlr(few_x, few_y, [1.4], k=0.01))

# %% [markdown]
# That is 40% of the way from 12 to 11, as it should be. The library works with ratios of weights,
# so it gets there. Still, take the error as a message: a $k$ this small only joins the dots.
#
# ### Trap: features on different scales
#
# Distance adds up the squared differences of all the features, whatever their units. Here is a
# made-up target that depends equally on two features. One is a share, between 0 and 1. The other is
# a mass, between 0 and 1,000 grams.

# %%
rng = np.random.default_rng(0)
both = rng.uniform(size=(400, 2)) * [1, 1000]
target = np.sin(6 * both[:, 0]) + np.sin(6 * both[:, 1] / 1000) + rng.normal(0, 0.1, 400)

for standardize in [False, True]:
    errors = [
        target[300:] - rl.lwlr(both[:300], target[:300], both[300:], k, standardize=standardize)
        for k in np.geomspace(0.1, 1000, 13)
    ]
    best = np.sqrt(np.mean(np.square(errors), axis=1)).min()
    print(f"standardize={standardize!s:5}  RMSE on new rows, at the best k: {best:.2f}")

# %% [markdown]
# In raw units, "nearby" means nearby in mass: the share could differ by its whole range, and count
# for no more than one gram. So the fit cannot bend along the share, and no $k$ can repair that.
# `standardize=True` measures each feature in its own standard deviations, and the RMSE falls almost
# to the noise of 0.1. That gives every feature an equal say, useless ones too, so leave those out.
#
# ### Trap: extrapolating
#
# Outside the data, the nearest points are the last few at the edge, whichever way they happen to
# lean. The farther out you go, the fewer of them decide the line.
#
# <!-- slide: Do not extrapolate
# @output
# Notes: Beyond the data, the last few points decide the line.
# -->

# %%
beyond = np.linspace(0.7, 1.18, 200)
plots.lines(
    beyond,
    {
        "truth": rl.datasets.wave_truth(beyond),
        "least squares": rl.ols(x, y).predict(beyond),
        "LWLR, k = 0.02": rl.lwlr(x, y, beyond, 0.02),
    },
    xlabel="x (the data end at 1)",
    ylabel="y",
    alt="Beyond x = 1 the local fit leaves the truth, while the straight line keeps to its trend.",
)

# %% [markdown]
# Up to $x = 1$ the local fit is much the better. A little way beyond, the straight line at least
# keeps to the trend, while the local fit soars away, on the strength of the noise in the last few
# points. With other noise it might as easily dive. Use LWLR only where you have data. Check each
# query against the range of each feature, and with several features, against its nearest rows too.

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
# ### 1. Recall: the Gaussian kernel
#
# Without looking back, return the weight of each value in the 1-D array `x`, for the query `x0` and
# the bandwidth `k`.


# %%
def gaussian_weights(x, x0, k):
    return ...


rl.exercise("gaussian-weights").check(gaussian_weights)

# %% [markdown]
# ### 2. Build: LOESS
#
# Let the bandwidth follow the data. The *reach* $h$ is the distance from the query to its `m`th
# nearest row. A row at a distance $d < h$ weighs $(1 - (d / h)^3)^3$, and all the others weigh 0.
# Return the prediction of the weighted line at `query`. The 1-D array `x` need not be sorted.


# %%
def loess(x, y, query, m):
    return ...


rl.exercise("loess").check(loess)

# %% [markdown]
# ### 3. Derive: what a local line makes of a bend
#
# The rows lie exactly on the parabola $y = a + bx + cx^2$, densely and evenly spaced, far to both
# sides of the query. Write $u$ for a row's $x$ minus the query. Under Gaussian weights, the weighted
# mean of $u$ is then 0, and that of $u^2$ is $k^2$. On paper, find LWLR's prediction at the query.


# %%
def on_a_parabola(a, b, c, query, k):
    return ...


rl.exercise("on-a-parabola").check(on_a_parabola)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. Write the local line as $\alpha + \beta u$. At the query $q$ we have $u = 0$, so the prediction
#    is $\alpha$.
# 2. The normal equation for the column of ones is $\sum_i W_{ii} (y_i - \alpha - \beta u_i) = 0$.
#    The weighted mean of $u$ is 0, so $\beta$ drops out, and $\alpha$ is the weighted mean of $y$.
# 3. Put $x = q + u$ into the parabola: $y = (a + bq + cq^2) + (b + 2cq)\, u + c u^2$.
# 4. Take the weighted mean of each term:
#
# $$\hat{y} = (a + bq + cq^2) + c k^2 .$$
#
# The bracket is the truth, so the bias is $ck^2$. Peaks ($c < 0$) are cut off and dips are filled
# in, as in the crash test. Halving $k$ quarters the bias.
#
# </details>
#
# ### 4. Judge: what did the local fit gain?
#
# `prostate` has eight clinical measurements of 97 men. We fit LWLR to 49 of them, with standardised
# features, and test it on the other 48.

# %%
prostate = rl.datasets.load("prostate")
old, new = prostate.subset(slice(0, None, 2)), prostate.subset(slice(1, None, 2))


def mse(rows, k):
    return np.mean((rows.y - rl.lwlr(old.X, old.y, rows.X, k, standardize=True)) ** 2)


ks = [0.5, 1, 2, 4, 8, 16]
rl.table(
    {"k": ks, "training MSE": [mse(old, k) for k in ks], "test MSE": [mse(new, k) for k in ks]}
)

# %% [markdown]
# Which conclusion does the table support?
#
# - `"A"`: Least squares would predict about as well as any of these.
# - `"B"`: The truth bends sharply, as $k = 0.5$ fits almost exactly.
# - `"C"`: With $k = 4$, LWLR predicts clearly better than a linear fit.
# - `"D"`: At $k = 1000$ it would underfit, with a far higher test MSE.

# %%
answer = ...
rl.exercise("read-bandwidths").check(answer)

# %% [markdown]
# ## Summary
#
# - Least squares is unbiased only if the truth is a line. LWLR asks less: that it be nearly
#   straight *nearby*.
# - Each query gets its own fit, $\hat{w} = (X^\top W X)^{-1} X^\top W y$, with Gaussian weights of
#   bandwidth $k$. LOESS is a close relative.
# - A large $k$ underfits, and a small $k$ overfits. Training error favours the small one, so judge
#   on rows that were held out.
# - The cost is keeping all the data, and a fit for every prediction. Standardise the features, and
#   do not extrapolate.
#
# {{next}}
#
# <!-- slide: To take away
# - One weighted line for each query.
# - Choose $k$ on rows that were held out.
# - Standardise the features, and stay inside the data.
# Notes: Next: making least squares less flexible instead.
# -->
