# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - split the expected error of a prediction into bias², variance and noise;
# - measure the three parts by simulation;
# - say how $k$, $\lambda$, a polynomial's degree and more rows move each part.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Why is the best setting in the middle?
#
# We have met three hyperparameters: the bandwidth $k$, the penalty $\lambda$, and the number of
# stagewise steps. They work in different ways, yet each can be set too high or too low. Let us look
# at that pattern once more, and then explain it.
#
# We made `wave` ourselves, so we can do what real data never allow: keep the same $x$, and measure
# $y$ again with fresh noise. We fit on the original $y$, and test on the new one.

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

wave = rl.datasets.load("wave")
x, y = wave.X[:, 0], wave.y
truth, sigma = rl.datasets.wave_truth(x), 0.03
rng = np.random.default_rng(0)


def fresh_sample():
    return truth + rng.normal(0, sigma, len(x))


# %% [markdown]
# The horizontal axis below runs from large $k$ to small, so that the model gets more flexible, or
# more **complex**, as you go right.
#
# <!-- slide: Why is test error a U?
# @output
# Notes: A U is something that falls plus something that rises. Ask what the two things might be.
# -->

# %%
ks = np.geomspace(0.05, 0.001, 25)
fits = np.array([rl.lwlr(x, y, x, k) for k in ks])
plots.lines(
    1 / ks,
    {
        "training": np.mean((y - fits) ** 2, axis=1),
        "test": np.mean((fresh_sample() - fits) ** 2, axis=1),
    },
    xscale="log",
    xlabel="complexity, 1 / k",
    ylabel="mean squared error (MSE)",
    alt="Training error falls all the way as complexity grows. Test error is a U.",
)

# %% [markdown]
# Training error falls all the way. Test error is a **U**. On its left side the model underfits, and
# both errors are high. On its right side it overfits, and the two errors part. A U is what you get
# by adding something that falls to something that rises. What are the two things?

# %% [markdown]
# ## Two ways to be wrong
#
# Imagine a hundred laboratories. Each measures its own sample, fits the same method, and reports a
# curve. The curves can be wrong in two ways. They can all *agree* on the wrong answer: that is
# **bias**. Or they can be right on average, but *disagree* with each other: that is **variance**.
# You are one laboratory, so both hurt you.
#
# > **Predict.** At a large $k$, will the laboratories' curves agree with each other? Will they
# > agree with the truth? And at a small $k$?
#
# The left panel has the straight trend taken away. It shows ten laboratories as thin lines, and the
# mean of 200 as a thick one. Bias is the gap between the thick line and the dashed truth. Variance
# is the spread of the thin lines. The slider shows $k$ itself, so the flexible end is now on the
# *left*.
#
# <!-- slide: A hundred laboratories
# Each takes its own sample, and fits the same method.
# @pause
# They may all **agree on a wrong answer**: bias.
# @pause
# They may **disagree with each other**: variance.
# Notes: You are one laboratory, so both hurt you.
# -->
#
# <!-- slide: Predict
# At a large $k$:
#
# **Will their curves agree with each other? With the truth?**
# Notes: Then ask the same for a small k.
# -->
#
# <!-- slide: Many samples, one k
# @output
# @pause
# Underfitting is bias. Overfitting is variance.
# Notes: Show both ends, and then k = 0.012. The best model is slightly biased.
# -->

# %%
explore.tradeoff_k()

# %% [markdown]
# > **Try.** Go to each end, and describe the cloud. There, step to another sample: how much does
# > its blue fit change? Then find the $k$ with the lowest test error. Is the bias zero there?
#
# <details><summary>What you should have seen</summary>
#
# At the right end the curves lie almost on top of each other, and all miss the wave: high bias, low
# variance. **Underfitting is bias.** At the left end their mean lies on the truth, but each single
# curve is jagged: low bias, high variance. **Overfitting is variance.**
#
# The best $k$ is about 0.012 to 0.015, and there the thick line falls a little short of the peaks.
# The best model is slightly biased, because removing the last of the bias would cost more in
# variance. Noisier data would have more variance and the same bias, and so a larger best $k$.
#
# </details>

# %% [markdown]
# ## The decomposition
#
# The numbers above that picture add up, and we can prove that they must. Fix one point $x$, and
# write $f$ for the truth there. A new measurement is $y = f + e$, where the noise $e$ has mean zero
# and variance $\sigma^2$. Our prediction $\hat{y}$ is random too, because it comes from a noisy
# training sample. Write $\mathbb{E}$ for the average over all samples, and
# $m = \mathbb{E}[\hat{y}]$ for the mean prediction: the thick line.
#
# Add and subtract $f$ and $m$, to cut the error into three pieces:
#
# $$y - \hat{y} = (f - m) + (m - \hat{y}) + e .$$
#
# The first piece is a fixed number. The second is the luck of the training sample, and the third is
# the luck of the new measurement. Square the sum, and average. We get three squares and three cross
# terms:
#
# $$\mathbb{E}[(y - \hat{y})^2] = (f - m)^2 + \mathbb{E}[(m - \hat{y})^2] + \mathbb{E}[e^2]$$
#
# $$\qquad + \; 2 (f - m)\, \mathbb{E}[m - \hat{y}] + 2 (f - m)\, \mathbb{E}[e] + 2\, \mathbb{E}[(m - \hat{y})\, e] .$$
#
# Each cross term is zero:
#
# - $\mathbb{E}[m - \hat{y}] = 0$, because $m$ is the mean of $\hat{y}$.
# - $\mathbb{E}[e] = 0$, because the noise has mean zero.
# - The new noise is independent of the training sample. So the mean of the last product is the
#   product of the two means, and both are zero.
#
# What remains is the **bias–variance decomposition**:
#
# $$\mathbb{E}[(y - \hat{y})^2] = \underbrace{(f - m)^2}_{\text{bias}^2} + \underbrace{\mathbb{E}[(\hat{y} - m)^2]}_{\text{variance}} + \underbrace{\sigma^2}_{\text{noise}} .$$
#
# We assumed nothing about the method, so this holds for all of them. None of the parts can be
# negative. And $\sigma^2$ does not depend on the method at all. It is the **irreducible error**: a
# floor that no model of these features can get below, on average, on new data.
#
# Remember the third bullet. It needs the measurement to be *new*. For a training row, the same
# noise is in both $y$ and $\hat{y}$, the cross term does not vanish, and the error comes out too
# low.

# %% [markdown]
# ## Measuring the parts
#
# In code, the average over all samples becomes an average over many. Each row of `fits` is one
# laboratory's curve. We average each part over the 200 values of $x$ too.


# %%
def parts(method, samples=200):
    fits = np.array([method(fresh_sample()) for _ in range(samples)])
    bias2 = np.mean((fits.mean(axis=0) - truth) ** 2)
    variance = np.mean(fits.var(axis=0))
    measured = np.mean([(fresh_sample() - fit) ** 2 for fit in fits])
    return [bias2, variance, sigma**2, bias2 + variance + sigma**2, measured]


# %% [markdown]
# Note that `measured` knows nothing of the three parts. It just scores each fit on new data, so it
# is a real test of the theorem. The errors are small, so we show them in millionths.
#
# <!-- slide: Cut the error into three
# With $f$ the truth, $m$ the mean prediction, and $e$ new noise:
#
# $$y - \hat{y} = (f - m) + (m - \hat{y}) + e$$
# @pause
# Square and average. The cross terms vanish:
#
# $$\text{error} = \text{bias}^2 + \text{variance} + \text{noise}$$
# Notes: Do the three cross terms on the board. The last one needs the measurement to be new.
# -->
#
# <!-- slide: The parts add up
# @output
# Notes: The last row knows nothing of the others. It just scores each fit on new data.
# -->

# %%
rows = ["bias²", "variance", "noise", "sum of the three", "measured test MSE"]
columns = {f"k = {k}": parts(lambda y, k=k: rl.lwlr(x, y, x, k)) for k in [0.1, 0.012, 0.003]}
rl.table({"millionths": rows, **{k: np.round(1e6 * np.array(v)) for k, v in columns.items()}})

# %% [markdown]
# In every column the last two rows agree to about 1%, which is the luck left in 200 samples. At
# $k = 0.1$ the error is mostly bias. At $k = 0.003$ the bias has gone, and variance has taken its
# place. At $k = 0.012$ both are small, and most of what remains is noise.
#
# ### What a coefficient costs
#
# For least squares we can derive the variance. The training targets are $y = f + \varepsilon$, with
# independent noise in each of the $n$ rows. By lesson 01, the fit is the projection of $y$ onto
# $p + 1$ columns, counting the ones. Replace them by perpendicular columns $q_j$ of length 1, as QR
# does. Then
#
# $$\hat{y} = \sum_j (q_j^\top y)\, q_j , \qquad \hat{y} - m = \sum_j (q_j^\top \varepsilon)\, q_j ,$$
#
# because the part that comes from $f$ is the same in every sample. Each $q_j^\top \varepsilon$ has
# mean zero, and variance $\sigma^2 \sum_i q_{ji}^2 = \sigma^2$, since the variances of independent
# terms add. By Pythagoras, the squared length of $\hat{y} - m$ is the sum of their $p + 1$ squares.
# Each square averages $\sigma^2$. Share that among the $n$ rows:
#
# $$\text{variance} = \frac{\sigma^2 (p + 1)}{n} .$$
#
# Every independent column adds $\sigma^2 / n$, whether it helps or not. Let us test that on
# **polynomial regression**: least squares on $x, x^2, \dots, x^p$, where $p$ is the **degree**.
# High powers are nearly dependent, so we use Legendre's polynomials, which combine into the same
# curves. `rl.bias_variance` runs the experiment of `parts`.
#
# <!-- slide: Each coefficient costs σ² / n
# $$\text{variance} = \sigma^2 (p + 1) / n$$
# @output
# Notes: Polynomials of degree p. The projection keeps p + 1 of the noise's n directions, and each
# carries σ².
# -->


# %%
def polynomial(degree):
    columns = np.polynomial.legendre.legvander(2 * x - 1, degree)[:, 1:]
    return lambda y: rl.ols(columns, y).predict(columns)


degrees = [1, 9, 13, 17, 31]
runs = [rl.bias_variance(polynomial(p), truth, sigma, samples=100) for p in degrees]
rl.table(
    {
        "degree": degrees,
        "bias²": [round(1e6 * run.bias2) for run in runs],
        "variance": [round(1e6 * run.variance) for run in runs],
        "σ²(p + 1)/n": [round(1e6 * sigma**2 * (p + 1) / len(x)) for p in degrees],
        "sum with noise": [round(1e6 * run.total) for run in runs],
    },
    title="In millionths",
)

# %% [markdown]
# The variance follows the formula, within the luck of 100 samples. The straight line's bias² is
# over 500 times its variance. By degree 17 the bias has almost gone, and further coefficients only
# cost. It is the same U again.
#
# ### The three parts at one x
#
# Those were averages over the rows, but the theorem holds at each $x$. In the next explorer the
# blue line is a polynomial's mean fit, the red lines lie two standard deviations either side of it,
# and the ticks below are the rows.
#
# > **Predict.** At degree 19 the bias has all but gone. Is the variance the same at every $x$? If
# > not, where is it largest?
#
# <!-- slide: Predict
# A polynomial of degree 19, fitted to many samples.
#
# **At which $x$ do the fits disagree most?**
# Notes: The formula gave only the average over the rows.
# -->
#
# <!-- slide: The three parts at one x
# @output
# @pause
# At the edges. An average can hide a very bad place.
# Notes: At degree 13, go from a peak to a crossing. At degree 19, go from 0.52 to 0.
# -->

# %%
explore.tradeoff_degree()

# %% [markdown]
# > **Try.** At degree 13, move $x$ from the peak at 0.48 to 0.72, where blue crosses the truth.
# > Then take degree 19, and go out to $x = 0$. Raise the degree there.
#
# <details><summary>What you should have seen</summary>
#
# At degree 13, bias² is the largest part at the peak, and vanishes wherever the mean fit crosses
# the truth. At degree 19 the variance is 62 millionths at $x = 0.52$, but nearly 10,000 at $x = 0$,
# a hair outside the data, where no rows hold the curve from the other side. At degree 31 it is over
# 400,000 there. The formula's average over the rows gives no warning of that. The noise is the same
# everywhere.
#
# </details>

# %% [markdown]
# ## Shrinkage is the same trade
#
# Lesson 03 said that ridge gives up unbiasedness for stability. Now we can watch it happen. But our
# straight line has almost no variance to remove, so ridge has nothing to offer there. It needs a
# model that is too flexible.
#
# So we give it one: $x$ itself, and 60 narrow Gaussian bumps spread along the axis. The model is
# still linear in its coefficients, and by adding up bumps it can draw almost any smooth curve. The
# bumps share one scale already, so we do not standardise.

# %%
centres = np.linspace(0, 1, 60)


def features(x):
    return np.column_stack([x, np.exp(-((x[:, None] - centres) ** 2) / (2 * 0.02**2))])


B, grid = features(x), np.linspace(x.min(), x.max(), 500)
plots.fits(
    wave,
    grid,
    {f"Ridge, λ = {lam:g}": rl.ridge(B, y, lam).predict(features(grid)) for lam in [1e-6, 0.1, 3]},
    trend=(3, 1.7),
    ylim=(-0.27, 0.27),
    alt="Three ridge fits, less the trend: one wobbles, one is smooth, one misses both ends.",
)

# %% [markdown]
# The trend is subtracted again. With almost no penalty, the 61 coefficients chase the noise in
# small wobbles. At $\lambda = 0.1$ the curve is smoother. At $\lambda = 3$ it misses both ends.
#
# > **Predict.** As $\lambda$ grows from almost nothing, which changes first: does the variance
# > fall, or does the bias rise?
#
# <!-- slide: Predict
# Now ridge, on 61 features. We raise $\lambda$ from almost nothing.
#
# **Which comes first: less variance, or more bias?**
# Notes: The features are x and 60 narrow bumps.
# -->
#
# <!-- slide: Many samples, one λ
# @output
# @pause
# Variance falls first, almost for free. Then bias takes over.
# Notes: Start at the left end. The best λ is near 0.1.
# -->

# %%
explore.tradeoff_lam()

# %% [markdown]
# > **Try.** Start at the left end. How far can you go before the thick line leaves the truth, and
# > where does it leave? How much variance have you shed by then? Go on to the right end.
#
# <details><summary>What you should have seen</summary>
#
# The variance falls first. From $\lambda = 10^{-6}$ to 0.1 it drops from 0.00027 to 0.00015, while
# bias² stays below 0.00002. That gain is nearly free. The best $\lambda$ is near 0.1 or
# 0.2. Past 1 the bias climbs steeply, and mostly at the two ends: ridge shrinks the trend too,
# towards the mean of $y$, which tilts this picture. At 100 the bias² is more than a hundred times
# the noise. The fits then agree with each other almost perfectly, and are all wrong.
#
# </details>
#
# ### What more rows do
#
# Here are three values of $\lambda$, refitted with `rl.ridge`, and then the last again with every
# $x$ measured ten times.


# %%
def ridge_parts(lam, copies):
    B, f = features(np.tile(x, copies)), np.tile(truth, copies)
    run = rl.bias_variance(lambda y: rl.ridge(B, y, lam).predict(B), f, sigma, samples=40)
    return [round(1e6 * part) for part in [run.bias2, run.variance, run.total]]


cases = [(1e-6, 1), (0.1, 1), (5, 1), (5, 10)]
columns = {f"λ = {lam:g}, n = {200 * copies}": ridge_parts(lam, copies) for lam, copies in cases}
rl.table({"millionths": ["bias²", "variance", "sum with noise"], **columns})

# %% [markdown]
# At the smallest $\lambda$ the variance is close to the least-squares formula,
# $\sigma^2 \times 62 / 200$, or 279 millionths. Its bias² is really almost 0: the mean of only
# 40 fits keeps a fortieth of their variance, which passes for bias. Of the first three,
# $\lambda = 0.1$ is best.
#
# More rows lower the variance. Here they remove most of the bias too, because RSS grows with $n$
# and the penalty does not: ten times the rows act like a tenth of the $\lambda$. What more rows
# cannot cure is bias from the model's *shape*, such as a straight line's, or LWLR's at a fixed $k$.
#
# The hyperparameters of this course all make the same trade:
#
# | To get | $k$ | $\lambda$ | degree | stagewise steps |
# |:--|:--|:--|:--|:--|
# | less variance, at the cost of bias | larger | larger | lower | fewer |
# | less bias, at the cost of variance | smaller | smaller | higher | more |
#
# With real data you know neither the truth nor the noise, so you cannot measure the parts. You can
# still read the symptoms. If training error is far below test error, suspect variance, and shrink,
# smooth, or collect more rows. If both are high and close together, the cause is bias *or*
# irreducible error. Try a more flexible model: if test error falls, it was bias.

# %% [markdown]
# ## Two traps
#
# ### Trap: leaving variance out of the sum
#
# Error is sometimes described as bias plus noise: the model's fault, and the data's. By that
# account the best model is the one with the least bias. Try the account on a very small $k$.

# %%
overfit = rl.bias_variance(lambda y: rl.lwlr(x, y, x, 0.003), truth, sigma)
print(f"bias² + noise:            {overfit.bias2 + overfit.noise:.5f}")
print(f"bias² + variance + noise: {overfit.total:.5f}")
print(f"measured test MSE:        {overfit.test_error:.5f}")

# %% [markdown]
# Without variance, this model looks as good as any model could be. Its real error is half as large
# again. Bias describes the *average* of many fits, and you never get to use that average. You get
# one fit.
#
# ### Trap: choosing by training error
#
# Training error is the one number that is always to hand. Let it choose $k$, from the fits at the
# top of this lesson, and score its choice on many fresh samples.
#
# <!-- slide: Never choose by training error
# @output
# The noise is 0.0009. Far below that means memorised.
# Notes: Training error picks the most flexible model on offer.
# -->

# %%
training = np.mean((y - fits) ** 2, axis=1)
test = np.mean([(fresh_sample() - fits) ** 2 for _ in range(200)], axis=(0, 2))
for name, i in [("training", training.argmin()), ("test", test.argmin())]:
    print(f"{name:8} error picks k = {ks[i]:.3f}: training {training[i]:.5f}, test {test[i]:.5f}")

# %% [markdown]
# Training error picks the smallest $k$ on offer, and it would pick a smaller one if it could. It
# reports an error far *below* the noise floor of 0.0009, which should make you suspicious: nothing
# can predict noise, so it must have been memorised. On new data that choice is much worse than the
# one made by test error.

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
# ### 1. Recall: the three parts
#
# `fits` has a row of predictions for each sample, `truth` has the true value at each point, and the
# noise has standard deviation `sigma`. This should return the expected test MSE, averaged over the
# points. Without looking back, find its bugs.


# %%
def expected_error(fits, truth, sigma):
    return ...  # delete this line, and mend the code below
    return np.mean((fits.mean(axis=0) - truth) ** 2) + sigma


rl.exercise("expected-error").check(expected_error)

# %% [markdown]
# ### 2. Build: the parts without the luck
#
# `parts` draws samples, so its answer wobbles. Ridge needs none, because its predictions are linear
# in the targets: `rl.ridge(X, y, lam).predict(X)` is $Sy$, for an $n \times n$ matrix $S$ that does
# not depend on $y$. Find $S$, from ridge's formula or by fitting well-chosen targets. Then return
# the exact `bias2, variance`, each averaged over the rows, when $y$ is `truth` plus independent
# noise of standard deviation `sigma`.


# %%
def exact_parts(X, truth, sigma, lam):
    return ...


rl.exercise("exact-parts").check(exact_parts)

# %% [markdown]
# ### 3. Derive: how much training error flatters
#
# On a training row, one cross term of the decomposition does not vanish. Work it out for least
# squares with an intercept, $p$ independent features and $n$ rows, using the columns $q_j$. Return
# the expected *training* MSE, given `bias2` averaged over the rows, and the noise's `sigma`.


# %%
def expected_training(bias2, sigma, n, p):
    return ...


rl.exercise("expected-training").check(expected_training)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. The pieces are $y - \hat{y} = (f - m) + (m - \hat{y}) + \varepsilon$, where $\varepsilon$ is now
#    the noise that was fitted. The three squares are as before, and the first two cross terms still
#    vanish.
# 2. The third, summed over the rows, is
#    $-2\, \varepsilon^\top (\hat{y} - m) = -2 \sum_j (q_j^\top \varepsilon)^2$.
# 3. Each of those $p + 1$ squares averages $\sigma^2$. Shared among $n$ rows, the cross term is
#    $-2 \sigma^2 (p + 1) / n$: minus twice the variance.
# 4. Add it to bias², variance and noise:
#
# $$\text{training MSE} = \text{bias}^2 + \sigma^2 - \frac{\sigma^2 (p + 1)}{n} .$$
#
# A useless column lowers training error by just as much as it raises test error, on average.
#
# </details>
#
# ### 4. Judge: what to try next
#
# Least squares predicts the weight of an abalone's meat from its length and diameter. Here are its
# errors as the training set grows, each averaged over 100 random splits.

# %%
abalone = rl.datasets.load("abalone")
sizes, meat = abalone.X[:, 1:3], abalone.X[:, 5]
orders = [np.random.default_rng(seed).permutation(len(meat)) for seed in range(100)]


def errors(n, order):
    squares = (meat - rl.ols(sizes[order[:n]], meat[order[:n]]).predict(sizes)) ** 2
    return squares[order[:n]].mean(), squares[order[n:]].mean()


ns = [10, 30, 100, 300]
means = np.round(1e6 * np.mean([[errors(n, order) for n in ns] for order in orders], axis=0))
rl.table({"rows": ns, "training MSE": means[:, 0], "test MSE": means[:, 1]}, title="In millionths")

# %% [markdown]
# You have 300 rows, and want a much lower test MSE. What is the sound next step?
#
# - `"A"`: Measure ten times as many abalone, and refit.
# - `"B"`: Add the two features' squares and product.
# - `"C"`: Add a ridge penalty, and choose $\lambda$ with care.
# - `"D"`: Stop, as the error that is left is irreducible.

# %%
answer = ...
rl.exercise("read-learning-curve").check(answer)

# %% [markdown]
# ## Summary
#
# - Training error falls as a model gets more complex. Test error is usually a U.
# - Expected test error = bias² + variance + noise. Underfitting is bias, overfitting is variance,
#   and noise is the irreducible error. Their mix changes from one $x$ to another.
# - Least squares has variance $\sigma^2 (p + 1) / n$, averaged over its rows.
# - A smaller $k$ costs variance. Shrinkage costs bias. The best setting usually has some of each.
# - Training error hides variance, so it cannot choose a setting.
#
# {{next}}
#
# <!-- slide: To take away
# - Test error = bias² + variance + noise.
# - A smaller $k$ costs variance. Shrinkage costs bias.
# - Training error cannot see variance.
# Notes: Next: finding the bottom of the U from one sample.
# -->
