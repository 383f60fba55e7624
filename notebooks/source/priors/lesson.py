# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - say what a density, a likelihood, a prior and a posterior are, and join them by Bayes' rule;
# - read the penalties of ridge and the lasso as beliefs, and work out the $\lambda$ of a belief;
# - explain why the error of least squares peaks when there are about as many features as rows, and
#   can fall again beyond.

# %% [markdown]
# ## Should she believe her own trial?
#
# We have charged for squares, and for absolute values, because it worked. But where does a penalty
# come from? And what does $\lambda$ *mean*? A very small, made-up example will show us.
#
# A gardener tests a plant feed on five beds of tomatoes. The middle bed gets the dose on the
# packet. The others get one or two scoops more, or one or two fewer, and $x$ counts the extra
# scoops. The target $y$ is the extra crop, in kilograms, compared with what the packet's dose gives
# on average.
#
# No extra feed means no extra crop, so we need no intercept. There is just one unknown, the slope
# $w$, and lesson 01's normal equations shrink to $(x^\top x)\, w = x^\top y$.
#
# <!-- slide: A gardener tests a plant feed on five beds
# @picture
# No feed that she has tried before did so well. **What should she believe?**
# Notes: The data are made up. Ask who would bet on this slope for next year.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

x = np.array([-2.0, -1, 0, 1, 2])
y = np.array([-4.2, 0.4, -0.5, 2.8, 2.1])

best = (x @ y) / (x @ x)  # least squares, for one feature and no intercept
plots.five_beds(x, y, best)

# %% [markdown]
# Least squares says 1.5 kg a scoop. But she has tried many feeds over the years, and hardly any
# changed the crop by even 1 kg a scoop. Her five beds say one thing, and her experience says
# another. We want a fair way to weigh the two, and we will build it in four steps.
#
# ## Step 1. A density says which values are common
#
# As in lesson 11, we suppose that each crop is the true line plus normal noise. She knows how much
# her beds vary: the noise has a standard deviation of $\sigma = 2$ kg.
#
# Imagine a histogram of the noise in a great many beds, with very thin bars, scaled so that its
# whole area is 1. Its outline is called a **density**. It is high where values are common, and the
# area over any range is the probability of landing there. The bells of lesson 11 were densities.
# For normal noise, the height of the bell at a value $r$ is
#
# $$\frac{1}{\sigma \sqrt{2\pi}}\, \exp\left(-\frac{r^2}{2\sigma^2}\right) .$$
#
# The fraction in front is only there to make the area 1. The rest is the exponential function,
# `np.exp`, and what stands in its brackets is the *exponent*. At $r = 0$ the exponent is 0, and the
# curve is at its highest. Farther out the exponent is more and more negative, and the curve sinks
# towards zero.
#
# <!-- slide: The density of normal noise, with σ = 2
# @picture
# High where values are common. An area under it is a probability.
# Notes: Think of a histogram with very thin bars. The shaded part holds about two beds in three.
# -->


# %%
def density(r, sd):
    return np.exp(-(r**2) / (2 * sd**2)) / (sd * np.sqrt(2 * np.pi))


sigma = 2
r = np.linspace(-7, 7, 1401)
plots.noise_density(r, density(r, sigma), sigma)

# %% [markdown]
# The shaded part is about two thirds of the area. So in about two beds out of three, the noise is
# within 2 kg of zero. Noise of 6 kg is possible, but would be a surprise.
#
# ## Step 2. The likelihood says what the data favour
#
# Now we can put any slope on trial. *If* it were the true one, its five residuals would be the
# noise. Do they look like noise? Let us mark them on the density, for three slopes.
#
# <!-- slide: The five beds' residuals, for three slopes
# @picture
# The **likelihood** of a slope is the product of its five heights.
# Notes: If a slope were true, its residuals would be the noise. A poor slope needs surprising noise.
# -->

# %%
residuals = {}
for w in [0, 1.5, 4]:
    residuals[w] = y - w * x

plots.residuals_on_the_bell(residuals, sigma)

# %% [markdown]
# With a slope of 1.5, all five residuals are ordinary, and their stalks are tall. The other two
# slopes need some surprising noise, out where the curve is low.
#
# We want one score for all five. The taller a stalk, the greater the chance of noise very near that
# value. The beds' noises are independent, and independent chances multiply, as two heads in a row
# have a chance of a half times a half. So we multiply the five heights. The product is the
# **likelihood** of that slope.
#
# Each panel above gives one such number. Let us work it out for many slopes, and draw it with the
# *slope* along the bottom.

# %%
slopes = np.linspace(-3, 5, 801)
likelihood = np.zeros(len(slopes))
for i, w in enumerate(slopes):
    likelihood[i] = np.prod(density(y - w * x, sigma))  # multiply the five heights

print(f"the likelihood is highest at w = {slopes[likelihood.argmax()]:.2f}")
curves = {"likelihood": likelihood}
plots.slope_beliefs(slopes, curves, alt="A wide bell, highest at the least-squares slope.")

# %% [markdown]
# Only the shape matters, so the figure scales the curve to an area of 1. It is wide, because five
# beds leave much doubt. And its peak is exactly the least-squares slope.
#
# That is no accident. To multiply exponentials, we add their exponents:
#
# $$\exp\left(-\frac{r_1^2}{2\sigma^2}\right) \cdots \exp\left(-\frac{r_n^2}{2\sigma^2}\right) = \exp\left(-\frac{r_1^2 + \dots + r_n^2}{2\sigma^2}\right) .$$
#
# The sum of the squared residuals is our old friend RSS. So
#
# $$\text{likelihood} \propto \exp\left(-\frac{\mathrm{RSS}}{2\sigma^2}\right) .$$
#
# The sign $\propto$ means "equal, apart from a factor that is the same for every $w$". The
# likelihood is highest where RSS is lowest. With normal noise, least squares is the **maximum
# likelihood** estimate.
#
# <!-- slide: Least squares is maximum likelihood
# Multiply the densities of the residuals, and their exponents add:
#
# $$\text{likelihood} \propto \exp\left(-\frac{\mathrm{RSS}}{2\sigma^2}\right)$$
#
# It is highest where RSS is lowest.
# Notes: This needs independent normal noise. The sign means equal apart from a constant factor.
# -->
#
# ## Step 3. The prior says what we believed before
#
# The likelihood knows only the five beds. We can write her experience as a density too, this time
# over the *slope*. Some feeds help a little, some harm a little, and few do much. Say that their
# slopes are normal around zero, with a standard deviation of $s = 0.5$.
#
# What we believe about $w$ before we see the data is called the **prior**, and $s$ is its width.
#
# <!-- slide: The gardener's experience, and her five beds
# @picture
# The **prior** is what she believed about the slope before the trial.
# Notes: It is normal around zero, with a width s of a half. The likelihood knows only the five beds.
# -->

# %%
s = 0.5
prior = density(slopes, s)

curves["prior"] = prior
plots.slope_beliefs(slopes, curves, alt="The prior is a bell around zero, left of the likelihood.")

# %% [markdown]
# Here is her dilemma in one picture. A slope of 1.5 suits the beds, but such feeds are very rare. A
# slope of 0 is common, but suits the beds badly.
#
# ## Step 4. Bayes' rule joins them
#
# We can settle it by brute force. Imagine a great many gardeners. Each gets a feed whose true slope
# is drawn from the prior, and runs the same trial on five beds. Then we keep only those whose trial
# gave about the same slope as hers. What were *their* true slopes?

# %%
rng = np.random.default_rng(0)
truths = rng.normal(0, s, 500_000)  # a true slope for each gardener
noise = rng.normal(0, sigma, (500_000, 5))  # a row for each gardener, a column for each bed
crops = truths.reshape(-1, 1) * x + noise  # true slope × scoops, plus noise
found = (crops @ x) / (x @ x)  # each one's least-squares slope

kept = truths[np.abs(found - best) < 0.05]
print(f"{len(kept)} gardeners found about {best:.1f}. Their true slopes average {kept.mean():.1f}.")

# %% [markdown]
# They all saw 1.5, but their true slopes average only 0.6. Most of them had a fairly good feed, and
# some luck. She has no reason to think that she is different.
#
# We do not need the crowd. For a slope to turn up among those kept, two things must happen. It must
# be drawn, and the prior says how often that is. Then it must give data like hers, and the
# likelihood says how often that is. If one slope is drawn six times as often as another, but gives
# her data only half as often, it turns up three times as often. So we multiply:
#
# $$\text{posterior} \propto \text{prior} \times \text{likelihood} .$$
#
# This is **Bayes' rule**. The **posterior** is the density of $w$ *after* we have seen the data.
# Let us draw the product over a histogram of the slopes that we kept.
#
# <!-- slide: Bayes' rule: posterior ∝ prior × likelihood
# @picture
# Grey: the true slopes of simulated gardeners whose trials came out like hers.
# Notes: A slope must first be drawn from the prior, and then give data like hers. So we multiply.
# -->

# %%
posterior = prior * likelihood
print(f"the posterior is highest at w = {slopes[posterior.argmax()]:.2f}")

curves["posterior"] = posterior
alt = "The posterior lies between the prior and the likelihood, and fits the histogram."
plots.slope_beliefs(slopes, curves, kept=kept, alt=alt)

# %% [markdown]
# The curve fits the histogram. It is high only where *both* of the other curves allow it to be. The
# value of $w$ at which it peaks is called its **mode**, and is the slope that she now finds most
# plausible. (Books call it the maximum a posteriori estimate, or MAP.)
#
# So her answer is the least-squares slope, pulled towards zero. We have seen that before.
#
# ## The mode is ridge
#
# Let us find the mode by algebra. Write out the likelihood times the prior:
#
# $$\text{posterior} \propto \exp\left(-\frac{\mathrm{RSS}}{2\sigma^2}\right) \exp\left(-\frac{w^2}{2s^2}\right) .$$
#
# Once more the exponents add. The posterior is highest where their total is least negative, so we
# minimise
#
# $$\frac{\mathrm{RSS}}{2\sigma^2} + \frac{w^2}{2s^2} .$$
#
# Multiplying by $2\sigma^2$ does not move the lowest point:
#
# $$\mathrm{RSS} + \frac{\sigma^2}{s^2}\, w^2 .$$
#
# That is ridge! With several features, we give each coefficient the same prior, independently, and
# $w^2$ becomes $\sum_j w_j^2$. *A penalty is a prior*, and its strength is
#
# $$\lambda = \frac{\sigma^2}{s^2} .$$
#
# So $\lambda$ weighs the noise in the data against the room in our belief. Noisy data, or a narrow
# prior, call for a heavy penalty. Let us give her $\lambda$ to scikit-learn.
#
# <!-- slide: A normal prior is ridge's penalty
# The noise has standard deviation $\sigma$, and the prior has width $s$. The mode minimises
#
# $$\frac{\mathrm{RSS}}{2\sigma^2} + \frac{w^2}{2s^2}$$
# @pause
# Multiply by $2\sigma^2$:
#
# $$\mathrm{RSS} + \lambda w^2 , \qquad \lambda = \frac{\sigma^2}{s^2}$$
# Notes: These are the two exponents, with their signs turned. The mode is the posterior's peak.
# -->

# %%
from sklearn.linear_model import Ridge

column = x.reshape(-1, 1)  # scikit-learn wants a table
model = Ridge(alpha=sigma**2 / s**2, fit_intercept=False).fit(column, y)
print(f"ridge with λ = {model.alpha:g}: w = {model.coef_[0]:.2f}")

# %% [markdown]
# Ridge gives 0.58, the peak of our posterior. This also explains why we standardise. One width $s$
# for all the coefficients makes sense only if their features are on one scale.
#
# > **Predict.** She keeps her prior, and repeats the trial on 500 beds. Least squares gives 1.5
# > again. Does $\lambda$ grow, shrink or stay? And where does the mode go?
#
# <!-- slide: Predict
# The gardener keeps her prior, and goes from 5 beds to 500. Least squares gives the same slope.
#
# **What happens to $\lambda$? And to the posterior's mode?**
# Notes: Ask whether n appears in the formula for λ.
# -->
#
# <!-- slide: The gardener's slope: prior, likelihood and posterior
# @output
# @pause
# $\lambda$ stays. The likelihood narrows, and takes the posterior with it.
# Notes: Raise n to 500. Then go back to 5, and widen the prior.
# -->

# %%
explore.belief_in_a_slope()

# %% [markdown]
# > **Try.** Raise $n$ to 500, and watch $\lambda$ and the mode. Go back to 5, and make the prior as
# > wide as it goes. What does ridge turn into?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# $\lambda$ stays at 16, but the mode moves to 1.48. RSS gains a term with every row, while the
# penalty does not. Enough data outvote the prior.
#
# A very wide prior hardly prefers one slope to another. Then $\lambda$ is nearly zero, and we are
# almost back at least squares.
#
# </details>
#
# ## Another prior, another penalty
#
# Notice how the prior became a penalty: we took its exponent, and turned the sign. The logarithm is
# the function that undoes $\exp$, and hands back the exponent. So a penalty has the shape of minus
# the logarithm of its prior.
#
# Which prior would give the lasso's penalty, the absolute value? It must have $|w|$ in its
# exponent:
#
# $$\text{prior} \propto \exp\left(-\frac{|w|}{s}\right) .$$
#
# This is the **Laplace prior**, and $s$ again sets its width. Add the exponents and turn the sign,
# as before. The mode minimises
#
# $$\frac{\mathrm{RSS}}{2\sigma^2} + \frac{|w|}{s} .$$
#
# Multiply by $2\sigma^2$, and we have the lasso, with $\lambda = 2\sigma^2 / s$:
#
# $$\mathrm{RSS} + \frac{2\sigma^2}{s}\, |w| .$$
#
# Let us check that on the five beds, and draw the two priors beside their penalties.
#
# <!-- slide: A penalty is minus the logarithm of a prior
# @picture
# The Laplace prior, $\exp(-|w| / s)$, gives the lasso with $\lambda = 2\sigma^2 / s$.
# Notes: The bell becomes ridge's bowl, and the sharp peak becomes the lasso's V.
# -->

# %%
laplace = np.exp(-np.abs(slopes) / s)
lasso = rl.lasso(column, y, 2 * sigma**2 / s, intercept=False)
print(f"mode {slopes[(laplace * likelihood).argmax()]:.2f}, lasso {lasso.coef[0]:.2f}")

plots.priors_and_penalties(slopes, {"normal: ridge": prior, "Laplace: lasso": laplace})

# %% [markdown]
# The mode and the lasso agree. On the right, the bell has become ridge's bowl, and the sharp peak
# has become the lasso's V.
#
# On the left, the Laplace prior is above the bell near zero, and again far out at the sides. It
# says that many effects are tiny, but that a few are large. It does not say that any is *exactly*
# zero. The lasso's zeros come from taking the mode, which can stick on that sharp peak.
#
# ## When the data cannot choose
#
# Sometimes we cannot do without a prior. Take two features and just one row, in which they are 1
# and 2, and the target is 5. Any coefficients with $w_1 + 2w_2 = 5$ fit it perfectly: $(5, 0)$
# does, and so do $(3, 1)$ and $(1, 2)$. They all have the same likelihood, so the data cannot
# choose between them.
#
# A normal prior can, however wide it is. It prefers the smallest $\sum_j w_j^2$, and for those
# three that is 25, 10 and 5. The perfect fit with the smallest of all is called the **minimum-norm
# fit**, since "norm" means length.
#
# A wider prior is a smaller $\lambda$. So ridge should approach this fit as $\lambda$ fades. Let us
# watch it, and ask least squares too.
#
# <!-- slide: One row and two features: w₁ + 2w₂ = 5
# @picture
# Of all the perfect fits, scikit-learn returns the **minimum-norm** one.
# Notes: The data cannot choose. A normal prior, however wide, prefers the fit nearest to zero.
# -->

# %%
from sklearn.linear_model import LinearRegression

row, target = np.array([[1.0, 2]]), [5]
for lam in [1, 0.1, 0.001]:
    w = Ridge(alpha=lam, fit_intercept=False).fit(row, target).coef_
    print(w.round(2), f"ridge, λ = {lam}")

w = LinearRegression(fit_intercept=False).fit(row, target).coef_
print(w.round(2), "least squares")
plots.perfect_fits(row[0], target[0], w)

# %% [markdown]
# The blue line holds all the perfect fits. Grow a circle from zero, and it first touches the line
# at $(1, 2)$, so that is the minimum-norm fit.
#
# Ridge closes in on it, and `LinearRegression` returns that very point, as does `rl.ols`. Least
# squares itself has no favourite, so the libraries have quietly chosen as a normal prior would.
# That has a surprising result.
#
# ## More features than rows
#
# In lesson 06, test error followed a U: a fit that is too stiff underfits, and one that is too
# flexible overfits. Let us make a fit more flexible by adding features, and not stop.
#
# We simulate 40 rows. Think of 40 pupils, whose exam marks depend on five skills that we cannot
# see. Each feature is the score in one short quiz, which tests a mixture of those skills, with
# plenty of luck. So every extra quiz tells us a little more.
#
# A line has two unknowns, and can pass through any two points. In the same way, 39 coefficients and
# an intercept can match all 40 targets. To pass through every point is to *interpolate*, so
# $p = 39$ is called the **interpolation threshold**.
#
# The explorer draws the test error as far as the chosen $p$. Beside it is the smallest singular
# value that the fit divides by. In lesson 08, a tiny one made least squares explode. Both curves
# show the *median*, or middle value, of 100 samples, so that a few wild fits cannot swamp the rest.
#
# > **Predict.** At $p = 39$ the fit follows all the noise, and its test error is off the top of
# > the plot. At $p = 400$, will it be worse still, about the same, or better?
#
# <!-- slide: Predict
# We have 40 simulated rows. With 39 features, least squares passes through every point, and
# predicts terribly.
#
# **With 400 features, is it worse, the same, or better?**
# Notes: Take a vote. Each feature is a noisy quiz on five hidden skills, which decide the target.
# -->
#
# <!-- slide: 40 simulated rows, and more and more features
# @output
# @pause
# The error falls a second time: **double descent**.
# Notes: Move p up to 400, and watch the right panel too. Then raise λ to 40.
# -->

# %%
explore.double_descent()

# %% [markdown]
# > **Try.** Keep $\lambda = 0$, and read the test MSE at $p = 10$, 39 and 400. Where is the smallest
# > singular value lowest? Then, at $p = 400$, raise $\lambda$ until the peak in the curve has gone.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Better, and by far. The test MSE is about 0.9 at $p = 10$, 30 at $p = 39$, and 0.35 at
# $p = 400$. The peak stands just where the smallest singular value dives. With $\lambda = 40$ there
# is no peak, and the error falls all the way.
#
# </details>
#
# The error falls, climbs to a peak, and falls again. This is **double descent**. From 39 features
# on, every fit is perfect on the training rows. Why are some of those fits so much better than
# others?
#
# Think of packing a suitcase. When everything only just fits, there is one way to do it, and you
# must force the lid. In a larger case there are many ways, and you can choose a gentle one. At the
# threshold there is exactly one perfect fit, and we must take it, however wild it is. Beyond, there
# are many, and we take the smallest.
#
# A perfect fit has to match even the part of the marks that the quizzes cannot predict. That part
# is the luck of the exam, plus whatever the quizzes have missed of the skills. To the fit it is all
# noise, and matching it is what does the harm.
#
# To see that harm alone, let us fit a target that is *pure noise*. The right coefficients are then
# all zero, so the larger ours are, the worse they will predict.
#
# <!-- slide: Fitting pure noise on 40 rows
# @output
# At the threshold, the only perfect fit is a wild one. Beyond, we can choose a gentle one.
# Notes: Least squares divides by each singular value, and a nearly square table has a tiny one.
# -->

# %%
rng, sizes = np.random.default_rng(0), [10, 30, 39, 50, 400]
medians = []
for p in sizes:
    totals = []
    for _ in range(50):
        fit = rl.ols(rng.normal(size=(40, p)), rng.normal(size=40))  # y has nothing to do with X
        totals.append(np.sum(fit.coef**2))
    medians.append(np.median(totals))

rl.table({"features p": sizes, "median Σw²": np.round(medians, 1)})

# %% [markdown]
# The coefficients are huge at 39 features, and small again at 400. There the noise is spread thinly
# over many tiny coefficients, whose effects on a new row mostly cancel.
#
# The explorer's right panel tells the same story. Least squares divides the noise in each pattern
# by its singular value. A random table that is nearly square usually has one tiny singular value:
# there is some pattern that its columns can barely make. Extra columns offer new ways to make that
# pattern, so the smallest singular value grows, and the division does less harm.
#
# That is why the peak passes. The error ends *below* its first dip for another reason: 400 quizzes
# say far more about a pupil's skills than ten do.
#
# ## Trap: "so more features are always better"
#
# Our simulation was kind, since every new feature brought news. The second descent need not go as
# low as the first.
#
# Let us try real data. `meatspec` gives the fat in pieces of meat, and how much light each absorbs
# in 100 channels, or narrow ranges of wavelength. We fit on 40 random rows and $p$ random channels,
# and hold out the other rows. Some rows are exact copies, which would be a leak, so we first keep
# one of each.

# %%
meat = rl.datasets.load("meatspec")
_, different = np.unique(meat.X, axis=0, return_index=True)  # row numbers, without the copies


def held_out_rmse(p, lam, seed):
    rng = np.random.default_rng(seed)
    rows = rng.permutation(different)
    old, new = rows[:40], rows[40:]  # training, and held out
    X = meat.X[:, rng.permutation(100)[:p]]  # p channels, at random
    fit = rl.ridge(X[old], meat.y[old], lam, standardize=True)  # λ = 0 is least squares
    return np.sqrt(np.mean((meat.y[new] - fit.predict(X[new])) ** 2))


# %% [markdown]
# One sample of 40 rows is a matter of luck, so we take the median over 30 of them.
#
# <!-- slide: Trap: the second descent need not win
# Predicting the fat in meat from its spectrum, with 40 rows:
# @output
# Notes: The peak is real. But a hundred channels without a penalty lose to ten, and to ridge.
# -->

# %%
sizes = [3, 5, 10, 20, 30, 39, 50, 70, 100]
errors = {}
for name, lam in [("least squares", 0), ("ridge, λ = 0.001", 0.001)]:
    errors[name] = []
    for p in sizes:
        errors[name].append(np.median([held_out_rmse(p, lam, seed) for seed in range(30)]))

alt = "Least squares soars off the plot at 39 channels, and falls again, but ends above ridge."
plots.lines(sizes, errors, xlabel="channels p", ylabel="held-out RMSE", ylim=(0, 10), alt=alt)

# %% [markdown]
# The peak is there, far above the top of the plot, and so is the second descent. But least squares
# does worse with 100 channels than with 10. With a small penalty there is no peak, and the error
# stays low.
#
# Double descent is no reason to stop regularising. It is a reason to beware of least squares when
# $p$ is near $n$.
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
# ### 1. Recall: from a belief to a penalty
#
# The noise has standard deviation `sigma`. Without looking back, return two values of $\lambda$:
# ridge's for the prior $\exp(-w^2 / 2s^2)$, and then the lasso's for the prior $\exp(-|w| / s)$.


# %%
def prior_to_lambda(sigma, s):
    return ...


rl.exercise("prior-to-lambda").check(prior_to_lambda)

# %% [markdown]
# ### 2. Build: a prior of your own
#
# An earlier study has measured the coefficients, some more precisely than others. Your prior for
# coefficient $j$ is normal, with mean `centre[j]` and standard deviation `width[j]`, independently
# of the rest. The noise has standard deviation `sigma`. Return the posterior's mode. Use `X` and
# `y` as they are, with no intercept and no scaling.
#
# Start on paper: write down what the mode minimises, and set its gradient to zero. For ridge, that
# led to $(X^\top X + \lambda I)\, w = X^\top y$. Now each coefficient has its own $\lambda$, and is
# pulled towards its own centre. `np.diag` puts an array down the diagonal of a matrix.


# %%
def posterior_mode(X, y, sigma, centre, width):
    return ...


rl.exercise("posterior-mode").check(posterior_mode)

# %% [markdown]
# ### 3. Derive: how sure is she now?
#
# The gardener's posterior was a bell: it is a normal density too. On paper, find its standard
# deviation, for one feature `x` with no intercept, noise of standard deviation `sigma`, and a
# normal prior of width `s`. Look at what multiplies $w^2$ in its exponent.


# %%
def posterior_width(x, sigma, s):
    return ...


rl.exercise("posterior-width").check(posterior_width)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Open the brackets in RSS:
#
# $$\mathrm{RSS} = y^\top y - 2\,(x^\top y)\, w + (x^\top x)\, w^2 .$$
#
# So the part of the posterior's exponent that has $w^2$ in it is
#
# $$-\frac{1}{2} \left(\frac{x^\top x}{\sigma^2} + \frac{1}{s^2}\right) w^2 .$$
#
# A normal density with standard deviation $t$ has $-w^2 / 2t^2$ there, wherever its centre is. So
#
# $$\frac{1}{t^2} = \frac{x^\top x}{\sigma^2} + \frac{1}{s^2} .$$
#
# The data and the prior each add to her certainty. With a very wide prior, $t$ is
# $\sigma / \sqrt{x^\top x}$, the standard error of the least-squares slope.
#
# </details>
#
# ### 4. Judge: more rows, more error
#
# A team fits least squares to the ten standardised features of `diabetes`, with an intercept, as
# patients trickle in. Here is how such a study typically goes, over 100 random orders of arrival.

# %%
diabetes = rl.datasets.load("diabetes")
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)

for n in [5, 7, 9, 10]:
    rng, mse = np.random.default_rng(0), []
    for _ in range(100):
        order = rng.permutation(442)
        old, new = order[:n], order[11:]  # the same held-out patients for every n
        fit = rl.ols(Z[old], diabetes.y[old])
        mse.append(np.mean((diabetes.y[new] - fit.predict(Z[new])) ** 2))
    print(f"{n:2} patients: median test MSE {np.median(mse):5.0f}")

# %% [markdown]
# The error has risen as the rows came in. The team now has ten patients. Which plan gives the
# lowest median test MSE? Answer with one letter, in quotes.
#
# - **A.** Wait for an eleventh patient, so that least squares has a unique solution.
# - **B.** Give up the perfect fit: use ridge, with $\lambda$ chosen by leave-one-out
#   cross-validation.
# - **C.** Go back to the first five patients, who gave the lowest error above.
# - **D.** Drop one feature at random, so that there are as many rows as unknowns.

# %%
answer = ...
rl.exercise("more-rows-worse").check(answer)

# %% [markdown]
# ## Summary
#
# - The likelihood says how well each $w$ explains the data. With normal noise, least squares
#   maximises it.
# - The prior says what we believed before. By Bayes' rule, the posterior is proportional to the
#   prior times the likelihood.
# - A penalty is a prior. The posterior's mode is ridge for a normal prior, with
#   $\lambda = \sigma^2 / s^2$, and the lasso for a Laplace prior.
# - When many fits are perfect, `LinearRegression` returns the one nearest to zero. Its test error
#   peaks where $p$ is near $n$, and can fall again beyond. A large enough penalty removes the peak.
#
# {{next}}
#
# <!-- slide: To take away
# - Posterior ∝ prior × likelihood.
# - A penalty is a prior: normal for ridge, and Laplace for the lasso.
# - Enough data outvote the prior.
# - Beware of least squares when $p$ is near $n$.
# Notes: Next we put the whole course to work on one untidy table.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### A zero mode is not a belief in zero
#
# The lasso sets coefficients to exactly zero. Does its posterior say that they *are* zero? Here are
# both priors for two coefficients, seen from above. Each outline encloses the densest nine tenths
# of its distribution, and the cross is least squares.
#
# > **Predict.** We narrow the Laplace prior until the mode has $w_2$ exactly zero. Will the
# > posterior's *mean* of $w_2$ be zero too?

# %%
explore.priors()

# %% [markdown]
# > **Try.** Keep $n = 10$, and narrow the prior to $s = 0.3$. Compare the lasso's mode with its
# > mean. Then raise $n$.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# At $s = 0.3$ the mode has $w_2$ exactly zero. Yet most of the posterior lies above zero, and the
# mean of $w_2$ is 0.37. With more rows, both posteriors close in on the cross.
#
# </details>
#
# Draw a coefficient from a Laplace prior, or from its posterior, and you never get an exact zero.
# Only the *mode* lands there, because the density has a sharp crease along each axis. So "the lasso
# gave it zero" does not mean "it is probably zero".
#
# Nor does a Laplace prior promise that the lasso will win. Draw the true coefficients from that
# very prior, and ridge recovers them about as well. The lasso pulls ahead when most of them really
# are zero.
#
# ### Does the formula pick a good λ?
#
# If the prior is right, then $\lambda = \sigma^2 / s^2$ ought to be the best penalty. Let us make
# it right, by drawing ten true coefficients from the gardener's prior. We add her noise, and see
# which $\lambda$ recovers them best. The formula says 16.

# %%
rng, lams, misses = np.random.default_rng(0), [0, 4, 8, 16, 32, 64], []
for _ in range(500):
    X, w = rng.normal(size=(30, 10)), rng.normal(0, s, 10)
    path = rl.ridge_path(X, X @ w + rng.normal(0, sigma, 30), lams, intercept=False)
    misses.append(np.mean((path.coefs - w) ** 2, axis=1))  # one for each λ

rl.table({"λ": lams, "MSE of the coefficients": np.mean(misses, axis=0).round(3)})

# %% [markdown]
# The error is lowest at 16. With real data nobody tells us $s$, which is why we cross-validate.
#
# Another way is to estimate $\sigma$ and $s$ from the data too. scikit-learn's `BayesianRidge` does
# that. Beware of its names: its `alpha_` is $1 / \sigma^2$, and its `lambda_` is $1 / s^2$. We give
# it 100 coefficients, so that it can see how they spread.

# %%
from sklearn.linear_model import BayesianRidge

X, w = rng.normal(size=(300, 100)), rng.normal(0, s, 100)
model = BayesianRidge().fit(X, X @ w + rng.normal(0, sigma, 300))
print(f"σ is about {model.alpha_**-0.5:.1f}, and s is about {model.lambda_**-0.5:.1f}")

# %% [markdown]
# Both are close to the values that made the data.
#
# ### Further practice
#
# **The shortest perfect fit.** For our one row, $(1, 2)$, the minimum-norm fit pointed the same way
# as the row. In general it is a blend of the rows: $w = X^\top a$, where $a$ has one number for each
# row. Given a table with more columns than rows, and no intercept, find $a$ with
# `np.linalg.solve`, and return $w$.


# %%
def shortest_fit(X, y):
    return ...


rl.exercise("shortest-fit").check(shortest_fit)
