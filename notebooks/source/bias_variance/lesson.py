# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - split the error of a prediction into three parts: bias², variance and noise;
# - measure each part, by repeating an experiment many times;
# - explain why the best $k$ or $\lambda$ lies in the middle;
# - tell from a model's errors what to try next.

# %% [markdown]
# ## Why is the best setting in the middle?
#
# One shape keeps coming back. In lesson 02 we turned the bandwidth $k$ of a locally weighted fit,
# and in lesson 03 the penalty $\lambda$ of ridge. Both times, the error on held-out rows fell and
# then rose again, in a U. Why should two such different methods behave alike?
#
# To find out, we need data whose secret we know. We made `wave` ourselves, by taking a curve and
# adding a random number to each point. That curve is the **truth**, and we write $f$ for its height
# at any $x$. On the right below, and in every later picture of the curve, we subtract the straight
# trend so that the ripple is easier to see.
#
# <!-- slide: The wave data: truth plus noise
# @output
# Each measurement is $y = f + e$: the **truth**, plus **noise**.
# Notes: Both k and λ gave a U of held-out error. To see why, we use data whose truth we know. The
# later pictures subtract the trend, as on the right.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

wave = rl.datasets.load("wave")
x, y = wave.X[:, 0], wave.y
truth = rl.datasets.wave_truth(x)  # the true curve, at each x
plots.truth_and_noise(x, truth, y)

# %% [markdown]
# No point lies quite on the curve. The gap is called **noise**, and we write it $e$, for "error":
#
# $$y = f + e .$$
#
# In real data, noise has two sources. One is *measurement error*: a ruler is misread, or a ring is
# miscounted. The other is everything that affects the target but is not among our features, such
# as how well one abalone happened to feed.
#
# Noise averages zero. We call its standard deviation $\sigma$ (sigma), so its variance, the average
# of $e^2$, is $\sigma^2$. For `wave` we chose $\sigma = 0.03$. Let us see what the noise does to a
# perfect model, one that predicts the truth itself.

# %%
sigma = 0.03
print(f"MSE of the truth itself: {np.mean((y - truth) ** 2):.5f}")
print(f"σ²:                      {sigma**2:.5f}")

# %% [markdown]
# Even the truth has a mean squared error (MSE) of about $\sigma^2$. That part of the error is not
# the model's fault. This lesson is about the rest.
#
# ## A hundred laboratories
#
# In lesson 03 we sent out a thousand biologists, to see how much a fit owes to luck. Let us do the
# same for `wave`, and have a hundred laboratories run the experiment. They use the same 200 values
# of $x$, and the truth is the same for all. But each takes its own measurements, and so gets its
# own noise. One laboratory's 200 measurements are its *sample*.
#
# We could never afford that in real life, but a computer does it at once. `rng.normal` draws random
# noise, with the mean and standard deviation that we ask for. We draw a row of it for each
# laboratory, and NumPy adds the same `truth` to every row.

# %%
rng = np.random.default_rng(0)  # the same random numbers on every run
samples = truth + rng.normal(0, sigma, size=(100, 200))
samples.shape  # a row for each laboratory, a column for each x

# %% [markdown]
# Every laboratory now fits a curve to its own sample by locally weighted regression (LWLR), all
# with the same $k$. Recall that a small $k$ gives a flexible curve, and a large $k$ a stiff one.
#
# We can ask two different questions about the hundred curves. Do they agree with *each other*? And
# does their average, the *mean fit*, agree with *the truth*? The explorer draws ten of the curves,
# and the mean of all hundred.
#
# > **Predict.** Answer both questions for a very large $k$. Then answer both for a very small $k$.
#
# <!-- slide: A hundred laboratories
# Each measures `wave` at the same $x$, and gets its own noise.
#
# Each fits a locally weighted curve, with the same bandwidth $k$.
# @pause
# - Do the curves agree with **each other**?
# - Does their mean agree with **the truth**?
# Notes: These are two different questions. A small k is flexible, and a large k is stiff.
# -->
#
# <!-- slide: Predict
# A hundred laboratories fit `wave`, with a very large bandwidth $k$.
#
# **Do their curves agree with each other? With the truth?**
# Notes: Then ask the same for a very small k.
# -->
#
# <!-- slide: Many samples of wave, one k
# @output
# @pause
# Stiff fits agree, and are wrong. Flexible fits disagree, and are right on average.
# Notes: Show the right end, and then the left. Read out both distances each time.
# -->

# %%
explore.ten_laboratories()

# %% [markdown]
# > **Try.** Go to each end of the slider, and read the two distances. Which is the larger at each
# > end?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# At the right end the curves lie almost on top of each other, and all of them miss the ripple. At
# the left end their mean lies on the truth, but each single curve jumps about in its own way.
#
# </details>
#
# Think of two bathroom scales. The stiff fit is like one that always reads two kilos too much. The
# flexible fit is like one that is right on average, but gives a different reading each time you
# step on it. If you may weigh yourself only once, either will mislead you.
#
# ## Two ways to be wrong
#
# We want a number for each of these faults. First we need the laboratories' curves, so here is a
# function that fits a model to every sample in turn. We run it for a stiff model, with $k = 0.05$,
# and for a flexible one, with $k = 0.003$.


# %%
from regresslib.estimators import LocallyWeighted


def fit_all(model, X):
    fits = []
    for sample in samples:
        model.fit(X, sample)
        fits.append(model.predict(X))
    return np.array(fits)  # a row for each laboratory, a column for each x


stiff = fit_all(LocallyWeighted(k=0.05), wave.X)
flexible = fit_all(LocallyWeighted(k=0.003), wave.X)

# %% [markdown]
# A hundred whole curves are a lot to think about. So let us stand at just one $x$, on a crest of
# the ripple. There, each laboratory's curve is a single number: its prediction, $\hat{y}$. We draw
# each prediction as a dot along a number line, with the dots spread upwards so that they do not
# hide each other.
#
# <!-- slide: A hundred predictions, at one crest of wave
# @output
# **Bias**: how far their mean is from the truth. **Variance**: how widely they spread.
# Notes: Two bathroom scales: one is always two kilos out, and the other never gives the same
# reading twice. Underfitting is bias, and overfitting is variance.
# -->

# %%
crest = np.argmin(np.abs(x - 0.26))  # the position of the x that is nearest to 0.26
plots.predictions_at_one_x({"stiff": stiff[:, crest], "flexible": flexible[:, crest]}, truth[crest])

# %% [markdown]
# The stiff fits huddle together in the wrong place. The flexible fits are centred on the truth, but
# spread widely around it.
#
# To put that in symbols, we need a way to write "the average over all the laboratories that there
# could ever be". This is called the **expectation**, and written $\mathbb{E}[\dots]$. The mean
# prediction, which is the solid bar in the picture, is
#
# $$m = \mathbb{E}[\hat{y}] .$$
#
# The **bias** is how far that mean is from the truth:
#
# $$\text{bias} = m - f .$$
#
# The **variance** of the fit is the ordinary variance of the dots, their average squared distance
# from their own mean. It measures how much the *predictions* scatter, where $\sigma^2$ measures how
# much the *data* do:
#
# $$\text{variance} = \mathbb{E}[(\hat{y} - m)^2] .$$
#
# Let us work out both for our two rows of dots.

# %%
for name, fits in [("stiff", stiff), ("flexible", flexible)]:
    dots = fits[:, crest]
    print(f"{name:8}  bias {dots.mean() - truth[crest]:.3f}  variance {dots.var():.5f}")

# %% [markdown]
# The stiff model has a large bias, which is negative because it falls short of the crest. The
# flexible model has almost no bias, but over ten times the variance.
#
# Now we can say what underfitting and overfitting really are. A model that underfits is too stiff
# to reach the truth, whatever sample it gets: it has high bias. A model that overfits follows its
# own sample's noise, and so changes with the sample: it has high variance.
#
# ## The three parts of the error
#
# What we really care about is predicting new data. Suppose that we measure once more at our $x$,
# and get a new $y$. We square our miss, and average over all the luck in our sample and in the new
# measurement. This is the **test error**, the number that we have been estimating with held-out
# rows:
#
# $$\text{test error} = \mathbb{E}[(y - \hat{y})^2] .$$
#
# How much of it comes from bias, and how much from variance? To see, walk from our prediction to
# the new measurement in three steps.
#
# <!-- slide: A miss is made of three steps
# @output
# $$y - \hat{y} = (m - \hat{y}) + (f - m) + e$$
# Notes: The middle step is the same for every laboratory. The other two are luck, and average zero.
# -->

# %%
plots.three_steps_of_a_miss()

# %% [markdown]
# The first step is luck: our sample put our prediction a little way from the mean one. The second
# is built into the method, and is the same for every laboratory. The third is the noise in the new
# measurement. Any step may point either way, but together they always make up the miss:
#
# $$y - \hat{y} = (m - \hat{y}) + (f - m) + e .$$
#
# The middle step is the bias with its sign turned, which will not matter once we square it. For the
# test error, we need the average *square* of the whole sum. That sounds messy, but one small fact
# will tidy it up.
#
# ### A fixed number plus a wobble
#
# Take the number 3, and toss a coin to add or subtract 1. You get 4 or 2, whose squares are 16
# and 4. Their average is 10, which is $3^2 + 1^2$. The two squares have simply added up.
#
# That is no accident. Let $a$ be any fixed number, and $u$ any random wobble that averages zero.
# Multiply out the square:
#
# $$(a + u)^2 = a^2 + 2au + u^2 .$$
#
# Now average each term. The middle one is $2a$ times the average of $u$, so it vanishes:
#
# $$\mathbb{E}[(a + u)^2] = a^2 + \mathbb{E}[u^2] .$$
#
# We shall use this fact twice.
#
# ### First, split off the noise
#
# Take one laboratory, which has finished its fit. Its miss on a new measurement is
#
# $$y - \hat{y} = (f - \hat{y}) + e .$$
#
# For this laboratory, $f - \hat{y}$ is a fixed number: our $a$. The noise $e$ is *new*, so it owes
# nothing to the fit. It is our wobble $u$, and its average square is $\sigma^2$. So the average
# squared miss over many new measurements is
#
# $$(f - \hat{y})^2 + \sigma^2 .$$
#
# Now average that over the laboratories:
#
# $$\text{test error} = \mathbb{E}[(f - \hat{y})^2] + \sigma^2 .$$
#
# ### Then split what is left
#
# The gap between a prediction and the truth is the other two steps of our walk:
#
# $$f - \hat{y} = (f - m) + (m - \hat{y}) .$$
#
# The first bracket is a fixed number, the same for every laboratory. The second is a wobble that
# averages zero, because $m$ is the average of $\hat{y}$. So our fact applies again:
#
# $$\mathbb{E}[(f - \hat{y})^2] = (f - m)^2 + \mathbb{E}[(m - \hat{y})^2] .$$
#
# Squaring forgets the sign, so those are the squared bias and the variance. Put the two splits
# together, and we have the **bias–variance decomposition**:
#
# $$\text{test error} = \text{bias}^2 + \text{variance} + \sigma^2 .$$
#
# We never said how the predictions were made, so this holds for every method. And none of the parts
# can be negative, so no model of these features can expect a test error below $\sigma^2$. The noise
# is a floor, also called the **irreducible error**.
#
# ## Measuring the parts
#
# Let us put the formula to the test. Our hundred laboratories stand in for the expectation, so we
# average down the columns of `fits`, with `axis=0`. That gives a bias and a variance at each $x$.
# Then we average over the 200 values of $x$, to get one number for each part.
#
# <!-- slide: A fixed number plus a wobble
# Let $a$ be fixed, and let $u$ average zero. Write $\mathbb{E}$ for the average.
#
# $$(a + u)^2 = a^2 + 2au + u^2$$
# @pause
# $$\mathbb{E}[(a + u)^2] = a^2 + \mathbb{E}[u^2]$$
# Notes: Try 3, plus or minus 1. The squares are 16 and 4, and their average is 9 + 1.
# -->
#
# <!-- slide: Use that twice
# The truth is $f$, a prediction is $\hat{y}$, and the mean prediction is $m$.
#
# $$\mathbb{E}[(y - \hat{y})^2] = \mathbb{E}[(f - \hat{y})^2] + \sigma^2$$
# @pause
# $$\mathbb{E}[(f - \hat{y})^2] = (f - m)^2 + \mathbb{E}[(m - \hat{y})^2]$$
# @pause
# **Test error = bias² + variance + noise**
# Notes: First the wobble is the new noise, whose variance is σ². Then it is our sample's luck.
# -->
#
# <!-- slide: The three parts, from scratch
# `fits` has a row of predictions for each laboratory.
# @code
# Notes: Average over the laboratories first, and over x last.
# -->


# %%
def parts(fits):
    mean_fit = fits.mean(axis=0)  # m, at each x
    bias2 = np.mean((mean_fit - truth) ** 2)
    variance = np.mean((fits - mean_fit) ** 2)
    return bias2, variance, sigma**2


# %% [markdown]
# For a fair check, we also measure the test error directly. Each laboratory takes new measurements,
# and scores its curve on them. That calculation knows nothing of bias or variance.
#
# <!-- slide: On wave, the parts add up
# @output
# Notes: The last number knows nothing of the others. It just scores each fit on new measurements.
# -->

# %%
new = truth + rng.normal(0, sigma, size=(100, 200))  # new noise, at the same x

for name, fits in [("stiff", stiff), ("flexible", flexible)]:
    bias2, variance, noise = parts(fits)
    print(f"{name}: bias² {bias2:.5f}, variance {variance:.5f}, noise {noise:.5f}")
    measured = np.mean((new - fits) ** 2)
    print(f"    their sum {bias2 + variance + noise:.5f}, measured test error {measured:.5f}")

# %% [markdown]
# For both models, the sum matches the measured error, apart from a little luck. Above the noise,
# the stiff model's error is nearly all bias, and the flexible model's is nearly all variance.
#
# scikit-learn has no call for this experiment, so our library has one. Give `rl.bias_variance` a
# function that turns a sample into predictions, along with the truth and $\sigma$.


# %%
def stiff_fit(sample):
    return LocallyWeighted(k=0.05).fit(wave.X, sample).predict(wave.X)


result = rl.bias_variance(stiff_fit, truth, sigma, samples=100)
print(f"bias² {result.bias2:.5f}, variance {result.variance:.5f}, noise {result.noise:.5f}")

# %% [markdown]
# It agrees with our own numbers for the stiff model.
#
# ## Where the U comes from
#
# Now we can follow all three parts as $k$ moves. We start with a very flexible fit, which has next
# to no bias. The right panel starts almost empty, and draws the parts and their sum as you go. The
# second slider picks out one laboratory's curve in blue.
#
# > **Predict.** Will the lowest test error come while the bias is still zero, or only after some
# > bias has crept in?
#
# <!-- slide: Predict
# On `wave`, a tiny bandwidth $k$ has next to no bias. We widen it.
#
# **Is the test error lowest while the bias is still zero?**
# Notes: Many people expect the best model to be one with no bias.
# -->
#
# <!-- slide: The three parts on wave, as k grows
# @output
# @pause
# No. A little bias buys a larger fall in variance.
# Notes: Move right one step at a time. The U is a falling curve plus a rising one, on a floor.
# -->

# %%
explore.tradeoff_k()

# %% [markdown]
# > **Try.** Move $k$ to the right, one step at a time. Which part falls, and which rises? Stop
# > where the sum is lowest, and read the bias² there.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Variance falls, bias² rises, and the noise never moves. The sum is lowest at a $k$ of about 0.012,
# where bias² is small but no longer zero. The mean fit falls just short of the crests.
#
# </details>
#
# Let us draw the whole picture for ourselves, with our two functions.
#
# <!-- slide: On wave, the U is a sum
# @output
# Something that falls, plus something that rises: the **bias–variance trade-off**.
# Notes: A wider bandwidth cancels more noise, but takes in rows where the truth has curved away.
# -->

# %%
ks = [0.002, 0.005, 0.012, 0.025, 0.04]
fits_at, found = {}, []
for k in ks:
    fits_at[k] = fit_all(LocallyWeighted(k=k), wave.X)  # kept for later
    found.append(parts(fits_at[k]))
plots.three_parts_and_sum(ks, found, "bandwidth k (flexible on the left, stiff on the right)")

# %% [markdown]
# There is our U: *something that falls, plus something that rises*. A wider bandwidth averages over
# more rows, so more of their noise cancels, and the variance falls. But it also takes in rows where
# the truth has curved away, so the bias rises.
#
# This is the **bias–variance trade-off**. From the second dot to the third, the variance more than
# halves, for a rise in bias² that is too small to see. That is a good trade. From the third to the
# fourth, bias² rises by more than the variance falls. The bottom of the U is where the trade stops
# paying.
#
# So why not insist on a model with no bias at all? Because it is right only on average, and you
# never get to use the average. You are one laboratory, with one fit.
#
# ## Ridge makes the same trade
#
# Does the same story explain the U of ridge? A straight line through 200 rows has hardly any
# variance to remove, so we first need to give ridge a model that is too flexible.
#
# A feature can be any number that we work out from $x$. So we invent sixty new ones, each a narrow
# bump: the bell of lesson 02, centred at its own place along $x$. A bump is 1 at its centre, and
# almost 0 for rows far from it. Each bump becomes a column of our table, and gets a coefficient of
# its own.
#
# <!-- slide: A flexible linear model: x and 60 bumps
# @output
# Each bump is a feature, with a coefficient of its own.
# Notes: Raising and lowering the bumps can draw almost any smooth curve, and the noise too.
# -->

# %%
columns = [x]  # keep x itself, for the trend
for centre in np.linspace(0, 1, 60):
    columns.append(np.exp(-((x - centre) ** 2) / (2 * 0.02**2)))
X_bumps = np.column_stack(columns)
plots.bump_features(x, X_bumps[:, 1:])

# %% [markdown]
# On the left are our features. On the right, each of a few bumps is multiplied by a coefficient,
# which stretches it or turns it upside down. Add them up, and you have a smooth curve. With all
# sixty we can draw almost any.
#
# So least squares now has plenty of freedom to chase the noise. Ridge holds it back, by charging
# $\lambda$ times the sum of the squared coefficients. All these features run from 0 to 1, so for
# once we do not standardise them.
#
# > **Predict.** As $\lambda$ grows from almost nothing, which happens first: does the variance
# > fall, or does the bias rise?
#
# <!-- slide: Predict
# We fit ridge to `wave`, with 61 features. We raise $\lambda$ from almost nothing.
#
# **Which comes first: less variance, or more bias?**
# Notes: As with k, the flexible end is on the left.
# -->
#
# <!-- slide: The three parts on wave, as λ grows
# @output
# @pause
# Variance falls first, almost for free. Then bias takes over.
# Notes: Stop where the sum is lowest, and compare with the left end. Then go all the way.
# -->

# %%
explore.tradeoff_lam()

# %% [markdown]
# > **Try.** Move to $\lambda = 0.1$. How much variance has gone, and how much bias² has come? Then
# > go on to the right end.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# By $\lambda = 0.1$, nearly half of the variance has gone, and there is hardly any bias². Past
# $\lambda = 1$, the bias climbs steeply, and soon leaves the top of its panel. At the right end the
# laboratories agree almost perfectly, and all are wrong.
#
# There the curves also run downhill. The penalty has shrunk the coefficient of $x$ along with the
# rest, so the fits climb too slowly: they start above the truth, and end below it.
#
# </details>
#
# Our two functions work here unchanged, with scikit-learn's `Ridge` as the model.

# %%
from sklearn.linear_model import Ridge

for lam in [0.0001, 0.1, 2]:
    bias2, variance, noise = np.round(parts(fit_all(Ridge(alpha=lam), X_bumps)), 5)
    print(f"λ = {lam:<6}  bias² {bias2:.5f}  variance {variance:.5f}  sum {bias2 + variance:.5f}")

# %% [markdown]
# Once more, the middle setting has the lowest sum. Shrinking pulls every laboratory's coefficients
# towards the same place, zero. That brings the fits closer to each other, and draws them all away
# from the truth.
#
# This is what happened to the biologists of lesson 03. Ridge made their answers agree, which is
# less variance. It also made their coefficient of whole weight too small on average, which is bias.
# The trade was a good one, so their held-out error fell.
#
# So $k$ and $\lambda$ are two handles on one thing: how closely the fit may follow its own sample.
# That is often called the model's **complexity**, and a more flexible model is a more complex one.
# The number of stagewise steps, in lesson 05, is a third such handle.
#
# | To get | bandwidth $k$ | penalty $\lambda$ | stagewise steps |
# |:--|:--|:--|:--|
# | less variance, at the cost of bias | larger | larger | fewer |
# | less bias, at the cost of variance | smaller | smaller | more |
#
# ## The trap: believing the training error
#
# With real data you have one sample, and no truth, so you cannot measure the three parts. You have
# only two numbers: the error on your training rows, and the test error, from held-out rows. Let us
# use the laboratories to learn how those two behave. Here are their averages for LWLR, beside the
# noise floor.
#
# <!-- slide: On wave, training error sinks below the floor
# @output
# Nothing can predict new noise. This noise has been **copied**.
# Notes: The proof needed the noise to be new. A training row's noise is already in the fit.
# -->

# %%
training, test = [], []
for k in ks:
    fits = fits_at[k]
    training.append(np.mean((samples - fits) ** 2))  # on the measurements that were fitted
    test.append(np.mean((new - fits) ** 2))  # on new ones
plots.errors_and_the_floor(ks, training, test, sigma**2)

# %% [markdown]
# The test error stays above the floor, as we proved that it must. The training error knows no such
# limit. It is below the floor even at the best $k$, and on the left it sinks towards zero. That
# looks like a wonderful model, yet it is claiming to predict far better than the truth itself.
#
# Our proof needed the noise to be *new*. A training row's noise is not new: it has already pulled
# the fit towards itself. So the very thing that causes variance, following the noise, makes the
# training error look better.
#
# ## What to try next
#
# The two errors together give us a way to diagnose a model.
#
# *If the training error is far below the test error*, as it was for our smallest $k$, suspect
# variance. Make the model stiffer.
#
# *If the two are close together but too high*, as they were for our largest $k$, there is little
# variance left. The error is bias or noise, and these two numbers cannot say which. Try a more
# flexible model: if the test error falls, it was bias.
#
# Or we could collect more rows. Which fault would that mend? Let each laboratory measure every $x$
# four times, and fit our stiff and flexible models again. `np.tile` repeats an array from end to
# end.
#
# <!-- slide: What to try next
# | Training and test error | Suspect | Try |
# |:--|:--|:--|
# | far apart | variance | a stiffer model, or more rows |
# | close, but high | bias, or noise | a more flexible model |
# Notes: With real data we have one sample and no truth, so we read the symptoms. If the more
# flexible model does better on held-out rows, it was bias.
# -->
#
# <!-- slide: Four times the rows of wave
# @output
# More rows cut the variance. They do not make a stiff model bend.
# Notes: More rows also let us afford a smaller k, and that does lower the bias.
# -->

# %%
X_more = np.tile(x, 4).reshape(-1, 1)  # 800 rows, as one column
more_samples = np.tile(truth, 4) + rng.normal(0, sigma, size=(100, 800))

for name, k, before in [("stiff", 0.05, stiff), ("flexible", 0.003, flexible)]:
    after = []
    for sample in more_samples:
        after.append(LocallyWeighted(k=k).fit(X_more, sample).predict(wave.X))
    for rows, fits in [(200, before), (800, np.array(after))]:
        bias2, variance, noise = parts(fits)
        print(f"{name:8} on {rows} rows: bias² {bias2:.4f}, variance {variance:.6f}")

# %% [markdown]
# Four times the rows leave about a quarter of the variance, and the same bias. That is a great help
# to the flexible model, and next to none to the stiff one. More rows are a cure for overfitting,
# but they do not make a stiff model bend.
#
# > **Quick check.** Your ridge model has a training error of 0.1 and a test error of 2.4. What
# > should you try first: `"A"` a larger $\lambda$, `"B"` a smaller $\lambda$, or `"C"` more
# > features?

# %%
answer = ...
rl.exercise("diagnose").check(answer)

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...` and run the cell, and its last line checks your answer. If you are stuck, put
# `.hint()` in place of `.check(...)`, then `.hint(2)`, and at last `.solution()`.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the three parts
#
# `fits` has a row of predictions for each laboratory, `truth` has the true value at each point, and
# the noise has standard deviation `sigma`. The function below should return the test error,
# averaged over the points. Without looking back, find its two bugs.


# %%
def expected_error(fits, truth, sigma):
    return ...  # delete this line, and mend the code below
    return np.mean((fits.mean(axis=0) - truth) ** 2) + sigma


rl.exercise("expected-error").check(expected_error)

# %% [markdown]
# ### 2. Build: the parts of a staircase
#
# Here is a new method. Cut the points, in order, into blocks of `size` points each. Predict every
# point by the mean of the measurements in its block, so that the fit looks like a staircase.
#
# `samples` has a row of measurements for each laboratory, and its columns divide evenly into
# blocks, so the first block is `samples[:, :size]`. Fit the staircase for every laboratory. Return
# the pair `bias2, variance`, each averaged over the points.


# %%
def step_parts(samples, truth, size):
    return ...


rl.exercise("step-parts").check(step_parts)

# %% [markdown]
# ### 3. Derive: shrinking a mean
#
# We measure one true value $f$, $n$ times. Each measurement gets new noise, of standard deviation
# $\sigma$. The mean of those measurements, $\bar{y}$, has expectation $f$ and variance
# $\sigma^2 / n$.
#
# In the spirit of ridge, we shrink it, and predict $\hat{y} = c\, \bar{y}$ for some fixed number
# $c$. On paper, find the test error on one new measurement, and return your formula.


# %%
def shrunk_error(c, f, sigma, n):
    return ...


rl.exercise("shrunk-mean").check(shrunk_error)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. The mean prediction is $m = cf$, so the bias is $(c - 1) f$.
# 2. Multiplying by $c$ multiplies every squared distance by $c^2$, so the variance is
#    $c^2 \sigma^2 / n$.
# 3. Add the noise of the new measurement:
#
# $$\text{test error} = (c - 1)^2 f^2 + \frac{c^2 \sigma^2}{n} + \sigma^2 .$$
#
# This is lowest at $c = f^2 / (f^2 + \sigma^2 / n)$, which is below 1. A little shrinkage always
# helps, though how much depends on the $f$ that we do not know.
#
# </details>
#
# ### 4. Judge: what to try next
#
# Least squares predicts the weight of an abalone's meat from its length and diameter. Here are its
# errors as the training set grows, each averaged over 100 random deals.

# %%
abalone = rl.datasets.load("abalone")
sizes, meat = abalone.X[:, 1:3], abalone.X[:, 5]

for n in [10, 30, 100, 300]:
    training, test = [], []
    for seed in range(100):
        order = np.random.default_rng(seed).permutation(len(meat))  # the row numbers, shuffled
        old, rest = order[:n], order[n:]
        squares = (meat - rl.ols(sizes[old], meat[old]).predict(sizes)) ** 2
        training.append(squares[old].mean())
        test.append(squares[rest].mean())
    print(f"{n:3} rows: training MSE {np.mean(training):.4f}, test MSE {np.mean(test):.4f}")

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
# - A fit depends on the luck of its sample. Bias is how far the mean fit is from the truth, and
#   variance is how much the fits differ from sample to sample.
# - Test error is bias² + variance + noise. The noise, which includes measurement error, is a floor
#   under every model.
# - A larger $k$ or $\lambda$ lowers the variance and raises the bias. Their sum makes the U, and
#   the best setting has some of each.
# - Training error hides variance. A wide gap to the test error calls for a stiffer model, or more
#   rows.
#
# {{next}}
#
# <!-- slide: To take away
# - Test error = bias² + variance + noise.
# - A stiffer model has less variance, and more bias.
# - Training error hides variance.
# Notes: Next: finding the bottom of the U when we have only one sample.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and most of it is about finding the variance exactly.
#
# ### What a coefficient costs
#
# For least squares, we can work out the variance with no laboratories at all. Put lesson 01's
# formula for $w$ into $\hat{y} = Xw$, where $X$ has $n$ rows, and $p + 1$ columns counting the
# ones:
#
# $$\hat{y} = S y , \qquad S = X (X^\top X)^{-1} X^\top .$$
#
# So each prediction is a weighted sum of the targets. The entry $S_{ij}$, in row $i$ and column
# $j$, says how much of target $j$ goes into prediction $i$. The truth is the same in every sample,
# so only the noise moves that prediction away from its mean:
#
# $$\hat{y}_i - m_i = \sum_j S_{ij}\, e_j .$$
#
# The rows' noises are *independent*: none tells you anything about another. The variances of
# independent terms add up, so
#
# $$\text{variance}(\hat{y}_i) = \sigma^2 \sum_j S_{ij}^2 .$$
#
# That much holds for ridge and LWLR too, each with its own $S$. For least squares we can go on. Its
# $S$ equals its own transpose, and $SS = S$, since fitting the predictions again changes nothing.
# So
#
# $$\sum_j S_{ij}^2 = (SS)_{ii} = S_{ii} .$$
#
# It remains to add up the diagonal of $S$. The diagonal sum of a product $AB$ is the same as that
# of $BA$. So we may move the first $X$ to the back, which leaves the identity matrix of size
# $p + 1$:
#
# $$\sum_i S_{ii} = \text{diagonal sum}\big((X^\top X)^{-1} X^\top X\big) = p + 1 .$$
#
# Divide by $n$, to average over the rows:
#
# $$\text{variance} = \frac{\sigma^2 (p + 1)}{n} .$$
#
# Every coefficient costs $\sigma^2 / n$, whether its feature helps or not. Let us try it on
# features that are nothing but random numbers.


# %%
def least_squares_parts(X):
    fits = []
    for sample in samples:
        fits.append(rl.ols(X, sample).predict(X))
    return parts(np.array(fits))


for p in [1, 9, 39]:
    bias2, variance, noise = least_squares_parts(rng.normal(size=(200, p)))
    print(f"p = {p:2}: variance {variance:.6f}, formula {sigma**2 * (p + 1) / 200:.6f}")

# %% [markdown]
# The measured variance follows the formula, within the luck of a hundred samples.
#
# ### The degree of a polynomial
#
# Another way to bend a line is to give least squares the features $x, x^2, \dots, x^p$. This is
# *polynomial regression*, and $p$ is its *degree*. High powers look so alike that they upset the
# arithmetic. So we use NumPy's *Legendre* columns, which are mixtures of the powers and can draw
# exactly the same curves. The function `least_squares_parts` is from the section above.

# %%
degrees, found = [13, 15, 17, 19, 25, 31, 41], []
for degree in degrees:
    powers = np.polynomial.legendre.legvander(2 * x - 1, degree)  # it wants x between −1 and 1
    found.append(least_squares_parts(powers[:, 1:]))  # without the column of ones
plots.three_parts_and_sum(degrees, found, "degree (stiff on the left, flexible on the right)")

# %% [markdown]
# This time the stiff end is on the left, since a *higher* degree is more flexible. By degree 17 the
# bias has almost gone. After that, each new coefficient only adds variance. With 200 rows it adds
# very little, so this side of the U climbs gently.
#
# ### The three parts at one x
#
# We have been averaging over $x$, but the decomposition holds at each $x$ by itself. Below, the
# blue curve is a polynomial's mean fit. The rose curves lie two standard deviations (sd) to each
# side, so most laboratories' fits fall between them. The ticks along the bottom are the rows.
#
# > **Predict.** At degree 19, is the variance the same at every $x$? If not, where is it largest?

# %%
explore.tradeoff_degree()

# %% [markdown]
# > **Try.** Set the degree to 19, and read the variance in the middle. Then move $x$ out to 0.
# > Raise the degree there.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# At $x = 0$, just outside the data, the variance is over a hundred times that in the middle. There
# are no rows beyond to hold the curve down, and a higher degree makes it far worse. An average over
# the rows can hide a very bad place.
#
# </details>
#
# ### New noise, or new x?
#
# Our laboratories were tested at the same $x$ that they were fitted on, with only the noise new.
# Real held-out rows have new $x$ as well. The decomposition still holds there, but its parts need
# not be the same. Let us test LWLR at evenly spread places, most of which lie between the rows.

# %%
between = np.linspace(x.min(), x.max(), 500)
for k in [0.012, 0.003]:
    for name, places in [("the same x", x), ("new x", between)]:
        gaps = []
        for sample in samples[:30]:
            gaps.append(rl.lwlr(x, sample, places, k) - rl.datasets.wave_truth(places))
        print(f"k = {k}, {name}: test error {np.mean(np.square(gaps)) + sigma**2:.4f}")

# %% [markdown]
# At the good bandwidth it hardly matters. But the overfitted model does about twice as badly at new
# $x$. In a gap it extends a line through a few noisy rows, and that line can point anywhere. So
# testing at the same $x$ was kind to it.
#
# ### More rows weaken a penalty
#
# More rows did not touch the bias of LWLR at a fixed $k$. Ridge is different. With ten times the
# rows, RSS is about ten times as large, and the penalty stays as it was. So $\lambda$ should act
# like a tenth of itself.
#
# Noise averages zero, so the mean fit of ridge is simply its fit to the truth. That gives us the
# bias with no laboratories.

# %%
for copies, lam in [(1, 5), (10, 5), (1, 0.5)]:
    model = Ridge(alpha=lam).fit(np.tile(X_bumps, (copies, 1)), np.tile(truth, copies))
    bias2 = np.mean((model.predict(X_bumps) - truth) ** 2)
    print(f"{200 * copies:4} rows, λ = {lam:<3}: bias² {bias2:.5f}")

# %% [markdown]
# The last two lines match. More rows wear away the bias of a penalty, but not the bias of a shape
# that is too stiff.
#
# ### Further practice
#
# **Bias alone.** `fits` has a row of predictions for each laboratory, and `truth` has the true
# value at each point. Return bias², averaged over the points.


# %%
def bias_squared(fits, truth):
    return ...


rl.exercise("bias-squared").check(bias_squared)

# %% [markdown]
# **A noisier wave.** Suppose that the noise in `wave` had the larger standard deviation below.
# Guess which way the best $k$ moves, and then measure it. Which of these bandwidths has the lowest
# test error?

# %% tags=["notebook"]
larger_sigma, ks = 0.2, [0.003, 0.01, 0.03, 0.1, 0.3]
answer = ...
rl.exercise("noisier-wave").check(answer)

# %% [markdown]
# **The parts without the luck.** Read "What a coefficient costs" first. The predictions of
# `rl.ridge(X, y, lam).predict(X)`, which has an intercept and does not standardise, are $Sy$ for a
# matrix $S$ that does not depend on $y$. Find $S$, from ridge's formula or by fitting well-chosen
# targets. Return the exact `bias2, variance`, each averaged over the rows, when the noise has
# standard deviation `sigma`.


# %%
def exact_parts(X, truth, sigma, lam):
    return ...


rl.exercise("exact-parts").check(exact_parts)

# %% [markdown]
# **How much training error flatters.** This too follows "What a coefficient costs". Take least
# squares with an intercept, $n$ rows, and $p$ features of which none repeats the others. Return its
# expected *training* MSE, given `bias2` averaged over the rows, and the noise's `sigma`.


# %%
def expected_training(bias2, sigma, n, p):
    return ...


rl.exercise("expected-training").check(expected_training)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. Square the three steps, $y_i - \hat{y}_i = (m_i - \hat{y}_i) + (f_i - m_i) + e_i$. The three
#    squares average to variance, bias² and noise, as before.
# 2. But $e_i$ is now noise that was fitted, so the cross term $-2 e_i (\hat{y}_i - m_i)$ no longer
#    averages zero. Since $\hat{y}_i - m_i = \sum_j S_{ij} e_j$, it averages $-2 \sigma^2 S_{ii}$.
# 3. Over the rows, that comes to $-2 \sigma^2 (p + 1) / n$: minus twice the variance. So
#
# $$\text{training MSE} = \text{bias}^2 + \sigma^2 - \frac{\sigma^2 (p + 1)}{n} .$$
#
# A useless column lowers the training error by just as much as it raises the test error *at the
# same $x$*. At new $x$, it raises the test error by more.
#
# </details>
