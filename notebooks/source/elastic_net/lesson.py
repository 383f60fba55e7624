# %% [markdown]
# {{heading}}
#
# You need lessons 04, 07 and 08. By the end you can:
#
# - turn the lasso into the elastic net, and say when that is worth doing;
# - compare ridge with two methods that cut: principal components regression and best subset;
# - read a penalty as a prior belief, and explain double descent;
# - run the same analysis in scikit-learn and statsmodels, and get the same numbers.
#
# New words are in the [glossary](glossary.md).

# %% [markdown]
# ## Which wavelengths matter?
#
# `meatspec` has 215 samples of meat. For each we know the fat content, in per cent, and how much
# light it absorbs in 100 channels, each a narrow range of wavelengths. An engineer wants a cheaper
# instrument, and asks the lasso which channels to keep. To be safe, she asks five times, with 100
# random rows each time.
#
# <!-- slide: Which wavelengths matter?
# Five samples of `meatspec`, and the channels that the lasso keeps:
# @output
# @pause
# **Why can it not make up its mind?**
# Notes: Neighbouring channels are correlated above 0.999. Noise decides between them.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

meat = rl.datasets.load("meatspec")
rng = np.random.default_rng(0)
samples = [rng.choice(215, 100, replace=False) for _ in range(5)]
for rows in samples:
    fit = rl.lasso(meat.X[rows], meat.y[rows], 30, standardize=True)
    print("the lasso keeps channels", np.flatnonzero(fit.coef) + 1)

# %% [markdown]
# No channel is on all five lists. Neighbouring channels are correlated above 0.999, so one serves
# as well as the next, and noise decides which is kept. Ridge would treat neighbours alike, but it
# drops nothing. Can we have zeros, and still treat similar features similarly?
#
# That is the first of several questions that ridge and the lasso leave open. Each has a short
# answer, built from things that you already know.

# %% [markdown]
# ## The elastic net
#
# Suppose that two columns are exact copies, and need a total coefficient of 2. The splits $(2, 0)$
# and $(1, 1)$ make the same predictions. They also have the same $\sum_j |w_j|$, so the lasso
# cannot choose between them. But $\sum_j w_j^2$ is 4 for the first and 2 for the second. Squares
# prefer sharing. So the **elastic net** charges for both:
#
# $$\mathrm{RSS}(w) + \lambda_1 \sum_j |w_j| + \lambda_2 \sum_j w_j^2 , \qquad \lambda_1 = \lambda \cdot \mathrm{mix} , \quad \lambda_2 = \lambda\, (1 - \mathrm{mix}) .$$
#
# The **mix** is a second hyperparameter. At 1 we have the lasso, and at 0 ridge. Below, two
# features are correlated at 0.98, and both true coefficients are 1. On the left is lesson 04's
# picture, with the solutions for eight samples. On the right is the path for one of them.
#
# > **Predict.** As the mix falls from 1, the diamond must turn into a disc. Which goes first: its
# > flat sides, or its corners?
#
# <!-- slide: The elastic net
# $$\mathrm{RSS}(w) + \lambda_1 \sum_j |w_j| + \lambda_2 \sum_j w_j^2$$
#
# $$\lambda_1 = \lambda \cdot \mathrm{mix} , \qquad \lambda_2 = \lambda\, (1 - \mathrm{mix})$$
# @pause
# For two copies, $(2, 0)$ and $(1, 1)$ tie in $\sum |w_j|$. Squares prefer $(1, 1)$.
# Notes: Have the room work out both penalties for both splits.
# -->
#
# <!-- slide: Predict
# Mix 1 is a diamond. Mix 0 is a disc.
#
# **Which goes first: the flat sides, or the corners?**
# Notes: Most people round off the corners.
# -->
#
# <!-- slide: From diamond to disc
# @output
# @pause
# The sides bulge, so features share. The corners stay, so zeros remain.
# Notes: Step through the samples at mix 1. Then lower the mix to 0.8, and do it again.
# -->

# %%
explore.net_mix()

# %% [markdown]
# > **Try.** At mix 1, step through the samples. Which feature does the lasso keep? Do the same at
# > mix 0.8. Then find the mixes at which the paths still reach exactly zero.
#
# <details><summary>What you should have seen</summary>
#
# The thin ellipse lies almost along a side of the diamond, so a little noise slides the solution
# from one corner to the other. The lasso keeps $w_1$ alone in some samples, and $w_2$ alone in
# others.
#
# The flat sides go first. At mix 0.8 they bulge only slightly, yet every sample keeps both
# features. The corners stay sharp for every mix above 0, and so the paths still reach exactly zero.
# Only ridge's never do.
#
# </details>
#
# ### One change to coordinate descent
#
# Freeze all the coefficients but $w_j$, as in lesson 04. Let $z$ be the inner product of column
# $x_j$ with what the others leave of $y$. Apart from a constant, we must minimise
#
# $$-2 z\, w_j + (\Vert x_j \Vert^2 + \lambda_2)\, w_j^2 + \lambda_1 |w_j| .$$
#
# This is the lasso's problem, with $\Vert x_j \Vert^2 + \lambda_2$ in place of $\Vert x_j \Vert^2$.
# So with the same soft thresholding $S$,
#
# $$w_j = \frac{S(z, \lambda_1 / 2)}{\Vert x_j \Vert^2 + \lambda_2} .$$
#
# The lasso subtracts, ridge divides, and the net does both.
#
# <!-- slide: Subtract, and then divide
# @code
# Notes: This is lesson 04's loop. The change is the l2 in the denominator.
# -->


# %%
def elastic_net(X, y, lam, mix, sweeps=200):
    l1, l2 = lam * mix, lam * (1 - mix)
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, column in enumerate(X.T):
            z = column @ (y - X @ w + column * w[j])
            kept = np.sign(z) * max(abs(z) - l1 / 2, 0)
            w[j] = kept / (column @ column + l2)  # l2 is new
    return w


# %% [markdown]
# We check it on `diabetes`, standardised. scikit-learn's `ElasticNet` divides RSS by $2n$, and
# halves its squared penalty. Matching the terms gives `alpha` $= (\lambda_1 + 2\lambda_2) / 2n$ and
# `l1_ratio` $= \lambda_1 / (\lambda_1 + 2\lambda_2)$. The last column shows a **trap**: converting
# $\lambda$ as for the lasso, and passing the mix as `l1_ratio`.

# %%
from sklearn.linear_model import ElasticNet

diabetes = rl.datasets.load("diabetes")
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)
y, n = diabetes.y - diabetes.y.mean(), len(Z)
lam, mix = 4000, 0.9
total = lam * mix + 2 * lam * (1 - mix)
right = ElasticNet(alpha=total / (2 * n), l1_ratio=lam * mix / total, tol=1e-12)
wrong = ElasticNet(alpha=lam / (2 * n), l1_ratio=mix, tol=1e-12)
rl.table(
    {
        "": diabetes.features,
        "from scratch": elastic_net(Z, y, lam, mix),
        "rl.elastic_net": rl.elastic_net(Z, y, lam, mix).coef,
        "scikit-learn": right.fit(Z, y).coef_,
        "mix as l1_ratio": wrong.fit(Z, y).coef_,
    }
)

# %% [markdown]
# The first three agree, zeros included. The fourth has only half the squared penalty that we meant,
# and its largest coefficients are too large. Now back to the engineer. Here are both methods on her
# first sample.
#
# <!-- slide: Spikes and bands
# @picture
# Notes: The net finds regions of the spectrum. It is a steadier answer, and a longer one.
# -->

# %%
mixes = {"lasso": 1, "elastic net": 0.99}
coefs = {
    name: np.array(
        [rl.elastic_net(meat.X[r], meat.y[r], 30, mix, standardize=True).coef for r in samples]
    )
    for name, mix in mixes.items()
}
for name, W in coefs.items():
    ever, always = W.any(axis=0).sum(), W.all(axis=0).sum()
    print(f"{name}: {ever} channels are kept in some sample, {always} in all five")
plots.lines(
    np.arange(1, 101),
    {name: W[0] for name, W in coefs.items()},
    xlabel="channel",
    ylabel="coefficient",
    alt="The lasso has three spikes. The elastic net spreads them into low bands of channels.",
)

# %% [markdown]
# Even at a mix of 0.99, the spikes spread into bands, and 16 channels are kept in all five samples.
# That correlated features get similar coefficients is called the **grouping effect**. The engineer
# should take it as a message about *regions* of the spectrum. The net's list is steadier, but it is
# longer, and it need not predict better. For prediction, choose both $\lambda$ and the mix by
# cross-validation.

# %% [markdown]
# ## Cutting directions: principal components regression
#
# Lesson 08 wrote the centred $X$ as $U D V^\top$. The columns $X v_j$ are its **principal
# components**: uncorrelated blends of the features, in order of their variance, $d_j^2 / n$. Least
# squares and ridge are both sums over these directions,
#
# $$\hat{w} = \sum_j f_j\, \frac{u_j^\top y}{d_j}\, v_j ,$$
#
# with shrinkage factors $f_j = 1$ for least squares and $f_j = d_j^2 / (d_j^2 + \lambda)$ for
# ridge. The trouble comes from dividing by a small $d_j$, so there is a blunter cure: stop the sum
# early. **Principal components regression** (PCR) has $f_j = 1$ for the first $m$ directions, and
# $f_j = 0$ for the rest. A running sum gives the fits for every $m$ at once. We fit on the first
# 172 rows of `meatspec`, and keep 43 for testing.
#
# <!-- slide: Principal components regression
# $$\hat{w} = \sum_j f_j\, \frac{u_j^\top y}{d_j}\, v_j$$
#
# - Least squares: $f_j = 1$.
# - Ridge **fades**: $f_j = d_j^2 / (d_j^2 + \lambda)$.
# - PCR **cuts**: $f_j = 1$ for the first $m$, and then 0.
# Notes: Recall lesson 08: dividing by a small singular value amplifies noise.
# -->


# %%
def pcr_predictions(X, y, new):
    """Predictions for the rows of `new`. Column m − 1 uses m components."""
    mean, sd = X.mean(axis=0), X.std(axis=0)
    U, d, Vt = np.linalg.svd((X - mean) / sd, full_matrices=False)
    W = np.cumsum(Vt.T * (U.T @ (y - y.mean()) / d), axis=1)
    return y.mean() + (new - mean) / sd @ W


old, new = meat.subset(slice(172)), meat.subset(slice(172, None))
predicted = pcr_predictions(old.X, old.y, new.X)
library = rl.pcr(old.X, old.y, 20, standardize=True).predict(new.X)
print("rl.pcr agrees:", np.allclose(predicted[:, 19], library))

# %% [markdown]
# The library gives the same predictions. To put ridge beside PCR, we measure both in effective
# degrees of freedom, $\sum_j f_j$. For PCR that is simply $m$.
#
# <!-- slide: Ridge fades. PCR cuts.
# @output
# Notes: Both have about 20 degrees of freedom. They distrust the same directions.
# -->

# %%
d = np.linalg.svd((old.X - old.X.mean(axis=0)) / old.X.std(axis=0), compute_uv=False)
lams = np.logspace(-10, 4, 141)
df = rl.effective_df(old.X, lams, standardize=True)
lam, j = lams[np.abs(df - 20).argmin()], np.arange(1, 101)
plots.lines(
    j,
    {"ridge": d**2 / (d**2 + lam), "PCR": 1.0 * (j <= 20)},
    xlabel="direction j (both fits have about 20 degrees of freedom)",
    ylabel="shrinkage factor",
    xlim=(0, 50),
    alt="PCR's factor drops from 1 to 0 after direction 20. Ridge's slides down around there.",
)

# %% [markdown]
# Ridge fades out the same directions that PCR cuts off. So we should expect them to predict much
# alike.
#
# <!-- slide: Two routes, much the same error
# @output
# Notes: Neither sets a feature's coefficient to zero. PCR still needs all 100 channels.
# -->


# %%
def rmse(predictions):
    return np.sqrt(np.mean((predictions.T - new.y) ** 2, axis=-1))


ridge_rmse = rmse(rl.ridge_path(old.X, old.y, lams, standardize=True).predict(new.X))
plots.lines(
    j,
    {"ridge": np.interp(j, df[::-1], ridge_rmse[::-1]), "PCR": rmse(predicted)},
    xlabel="effective degrees of freedom",
    ylabel="test RMSE (% fat)",
    ylim=(0, 13),
    alt="Both errors fall from 12 to about 2, and then rise to 3.8. Ridge's curve is smoother.",
)

# %% [markdown]
# Both fall to an RMSE of about 2, and both end at the 3.8 of least squares. PCR gets there in
# jumps, as whole directions switch on. It drops directions, but not features: every component is a
# blend of all 100 channels, so it would not make the instrument any cheaper.
#
# ### Trap: keeping 99% of the variance
#
# A popular rule keeps enough components to explain 99% of the variance of $X$. Compare it with
# 10-fold cross-validation on the training rows.
#
# <!-- slide: Trap: keeping 99% of the variance
# @output
# The components were ranked without looking at $y$.
# Notes: The first component is the overall level of absorbance. Most of the fat is in small ones.
# -->

# %%
errors = np.zeros(100)
for held in np.array_split(np.random.default_rng(0).permutation(172), 10):
    guesses = pcr_predictions(np.delete(old.X, held, 0), np.delete(old.y, held), old.X[held])
    errors += np.sum((guesses.T - old.y[held]) ** 2, axis=1)

explained = np.cumsum(d**2) / np.sum(d**2)
chosen = {"99% of the variance": np.argmax(explained >= 0.99), "cross-validation": errors.argmin()}
for rule, i in chosen.items():
    print(f"{rule}: m = {i + 1}, test RMSE {rmse(predicted[:, i]):.1f}")
print(f"always guessing the mean: test RMSE {rmse(np.full(43, old.y.mean())):.1f}")

# %% [markdown]
# The rule keeps two components, and does little better than guessing the mean. Components are
# ranked by how much $X$ varies along them, and $y$ has no say. Here the biggest is the overall
# level of absorbance, while fat shows in small changes of the spectrum's shape. Treat $m$ like
# $\lambda$, and cross-validate it.

# %% [markdown]
# ## Cutting features: best subset
#
# If we want few features, why not ask for that directly? **Best subset** regression tries every set
# of a given size, and keeps the one whose least-squares fit has the lowest RSS. It shrinks nothing.
# `prostate` has eight features, so there are only 255 sets to try on its 67 training rows.
#
# <!-- slide: Best subset
# @output
# Notes: Training MSE never rises with size, so it cannot choose the size. Nor may the test column.
# -->

# %%
from itertools import combinations

prostate = rl.datasets.load("prostate")
train, test = prostate.subset("train"), prostate.subset("test")


def best_subset(X, y, size):
    X, y = X - X.mean(axis=0), y - y.mean()
    rss = {s: np.linalg.lstsq(X[:, s], y, rcond=None)[1][0] for s in combinations(range(8), size)}
    return list(min(rss, key=rss.get))


columns = {"size": range(1, 9), "features": [], "training MSE": [], "test MSE": []}
for size in columns["size"]:
    kept = best_subset(train.X, train.y, size)
    fit = rl.ols(train.X[:, kept], train.y)
    columns["features"].append(" ".join(prostate.features[i] for i in kept))
    for name, part in [("training MSE", train), ("test MSE", test)]:
        columns[name].append(f"{np.mean((part.y - fit.predict(part.X[:, kept])) ** 2):.3f}")
rl.table(columns)

# %% [markdown]
# Training MSE never rises with size, so it cannot choose the size. Test MSE is lowest with three
# features, but if we chose by that column it would no longer be a test. The size needs
# cross-validation, with the whole search repeated inside each fold, as lesson 07 warned.
#
# The method has two costs. The first is time: $p$ features have $2^p$ subsets. At a million fits a
# second, 30 features take 18 minutes, and the 100 of `meatspec` take $4 \times 10^{16}$ years.
# Cleverer searches skip most subsets, but no known one is fast on every problem. The second cost is
# variance. How sure is "the best three"? Search again on random sets of 67 of the 97 men.
#
# <!-- slide: The costs of best subset
# $2^p$ fits: 18 minutes for $p = 30$, at a million a second.
#
# And the winner changes with the sample:
# @output
# Notes: For the 100 channels of meatspec, 4e16 years. A feature is wholly in or wholly out.
# -->

# %%
from collections import Counter

rng, winners = np.random.default_rng(0), Counter()
for _ in range(100):
    part = prostate.subset(rng.permutation(97)[:67])
    winners[" ".join(prostate.features[i] for i in best_subset(part.X, part.y, 3))] += 1
for names, count in winners.most_common(3):
    print(f"{count:3} of 100: {names}")
print(f"{len(winners)} different winners in all")

# %% [markdown]
# There is a clear favourite, but other sets win too, although these samples share most of their
# rows. When the winner changes, a coefficient jumps between zero and its full size. The lasso's
# coefficients move continuously with the data, and it needs no search.

# %% [markdown]
# ## A penalty is a prior
#
# Why squares, or absolute values? So far the answer was that they work. There is another: each
# states a belief about the coefficients.
#
# Suppose that $y = Xw + \varepsilon$, where the noise in each row is independent and normal, with
# variance $\sigma^2$. A residual $r$ then has a probability density proportional to
# $e^{-r^2 / 2\sigma^2}$. Multiplying over the rows adds up the exponents, and gives the
# **likelihood**, which says how well each $w$ explains the data:
#
# $$\text{likelihood} \propto \exp(-\mathrm{RSS}(w) / 2\sigma^2) .$$
#
# The sign $\propto$ means "equal, up to a factor without $w$ in it". The likelihood is highest
# where RSS is lowest, so least squares is the **maximum likelihood** estimate.
#
# A **prior** is a distribution for what we believe about $w$ before seeing the data. Say that each
# coefficient is, independently, normal around zero, with standard deviation $s$. **Bayes' rule**
# says that our belief afterwards, the **posterior**, is proportional to the likelihood times the
# prior:
#
# $$\text{posterior} \propto \exp(-\mathrm{RSS}(w) / 2\sigma^2) \cdot \exp(-\textstyle\sum_j w_j^2 / 2s^2) .$$
#
# Its highest point is its **mode**, also called the maximum a posteriori (**MAP**) estimate. To
# find it, take the logarithm, multiply by $-2\sigma^2$, and minimise:
#
# $$\mathrm{RSS}(w) + \frac{\sigma^2}{s^2} \sum_j w_j^2 .$$
#
# That is ridge, with $\lambda = \sigma^2 / s^2$: noisy data or a firm belief call for a heavy
# penalty. Now try the **Laplace** prior, $\exp(-\sum_j |w_j| / s)$, which has a sharp peak at zero
# and longer tails. The same steps give the lasso, with $\lambda = 2\sigma^2 / s$.
#
# The explorer has $\sigma = 2$, and holds least squares at the cross. Each outline encloses the
# densest 90% of its distribution.
#
# > **Predict.** Keep the prior, and collect more rows. What happens to $\lambda$, and what happens
# > to the posterior?
#
# <!-- slide: A penalty is a prior
# $$\text{posterior} \propto \exp(-\mathrm{RSS} / 2\sigma^2) \cdot \text{prior}$$
# @pause
# Normal prior, $\exp(-\sum w_j^2 / 2s^2)$: the mode is **ridge**, with $\lambda = \sigma^2 / s^2$.
#
# Laplace prior, $\exp(-\sum |w_j| / s)$: the mode is the **lasso**, with $\lambda = 2\sigma^2 / s$.
# Notes: On the board: take the logarithm, and multiply by minus two sigma squared.
# -->
#
# <!-- slide: Predict
# Keep the prior, and collect more rows.
#
# **What happens to $\lambda$? And to the posterior?**
# Notes: Ask whether n appears in either formula for λ.
# -->
#
# <!-- slide: Prior, likelihood, posterior
# @output
# @pause
# $\lambda$ stays. The likelihood narrows, and takes the posterior with it.
# Notes: Raise n to 1000. Go back to 10, and compare the lasso's mode with its mean.
# -->

# %%
explore.priors()

# %% [markdown]
# > **Try.** Raise $n$ to 1,000. Go back to 10, and narrow the prior. Last, at $s = 0.3$, look at
# > the lasso's $w_2$: how much of the posterior lies above zero?
#
# <details><summary>What you should have seen</summary>
#
# $\lambda$ does not depend on $n$. But RSS gains a term with every row, so the likelihood narrows,
# and the posterior follows it to least squares. Enough data outvote the prior. With few rows and a
# narrow prior, the posterior hardly leaves the origin.
#
# At $s = 0.3$ and $n = 10$, the lasso's mode has $w_2$ exactly zero. Yet most of the posterior lies
# above zero, and the mean of $w_2$ is 0.37.
#
# </details>
#
# ### Trap: a zero mode is not a belief in zero
#
# A Laplace prior does not say that many coefficients are zero. Draw from it, and you never get an
# exact zero; the same goes for the posterior. Only the *mode* is sparse, because the density has a
# crease along each axis. So "the lasso gave it zero" does not mean "it is probably zero".
#
# ### Does the formula pick a good λ?
#
# Draw coefficients from a normal prior with $s = 0.5$, add noise with $\sigma = 2$, and see which
# $\lambda$ recovers them best. The formula says 16.
#
# <!-- slide: If the prior is right, so is λ
# With $\sigma = 2$ and $s = 0.5$, the formula gives $\lambda = 16$.
# @output
# Notes: In practice nobody tells us s. Cross-validation stands in for knowing it.
# -->

# %%
rng, lams, errors = np.random.default_rng(0), [0, 4, 8, 16, 32, 64], []
for _ in range(500):
    X, w = rng.normal(size=(30, 10)), rng.normal(0, 0.5, 10)
    path = rl.ridge_path(X, X @ w + rng.normal(0, 2, 30), lams, intercept=False)
    errors.append(np.mean((path.coefs - w) ** 2, axis=1))
rl.table({"λ": lams, "MSE of the coefficients": np.mean(errors, axis=0)}, digits=3)

# %% [markdown]
# The error is lowest at 16. With real data nobody tells us $s$, which is why we cross-validate. The
# prior also explains why we standardise: one $s$ for all the coefficients makes sense only if their
# features are on one scale.

# %% [markdown]
# ## Double descent
#
# We have seen test error follow a U: too few features underfit, and too many overfit. With $n$
# rows, $n - 1$ features and an intercept are enough to pass through every point. That is the
# **interpolation threshold**. Beyond it there are many perfect fits, and `rl.ols` returns the one
# with the smallest $\sum_j w_j^2$, the **minimum-norm** solution.
#
# In this simulation there are 40 rows. The target depends on five hidden factors, and each feature
# is a noisy blend of those factors. So every new feature brings a little more news of them.
#
# > **Predict.** At $p = 39$, least squares fits the noise perfectly. Will its test error at
# > $p = 400$ be higher still, about the same, or lower?
#
# <!-- slide: Predict
# 40 rows. With 39 features, least squares passes through every point.
#
# **With 400 features, is its test error higher, the same, or lower?**
# Notes: Take a vote. Say that among the perfect fits we take the one with the smallest norm.
# -->
#
# <!-- slide: Double descent
# @output
# @pause
# The peak is one tiny singular value. Ridge removes it.
# Notes: Sweep p at λ = 0, and watch the right panel. Then go back to 39, and raise λ to 40.
# -->

# %%
explore.double_descent()

# %% [markdown]
# > **Try.** With $\lambda = 0$, read the test MSE at $p = 10$, 39 and 400, and watch the right
# > panel. Then raise $\lambda$ until the peak has gone.
#
# <details><summary>What you should have seen</summary>
#
# Lower, and by far. The median test MSE is about 0.9 at $p = 10$, about 30 at $p = 39$ (a height
# that varies a lot between runs), and 0.35 at $p = 400$, close to the noise's 0.25. Training MSE is
# zero from 39 on. The peak stands just where the smallest singular value dives.
#
# At $\lambda = 4$ the peak is a slight hump. At $\lambda = 40$ the error falls all the way.
#
# </details>
#
# This shape is called **double descent**, and lesson 08 explains it. Least squares divides the
# noise by each nonzero singular value. A random table that is nearly square is usually nearly
# singular, so at the threshold one $d_j$ is tiny, and the only perfect fit has huge coefficients.
# Add more columns, and the smallest $d_j$ grows again. The noise can now be spread thinly over many
# small coefficients. Picking the minimum-norm fit is itself a kind of regularisation, so counting
# features is a poor measure of flexibility.
#
# ### Trap: "so more features are always better"
#
# The second descent need not go lower than the first. Try real data: 40 random rows of `meatspec`,
# with its channels added in random order.
#
# <!-- slide: The second descent may not win
# `meatspec`, 40 rows:
# @output
# Notes: The peak is real. But a hundred channels without a penalty lose to ten.
# -->

# %%
rng, sizes, errors = np.random.default_rng(0), [3, 5, 10, 20, 30, 39, 50, 70, 100], []
for _ in range(30):
    (fitted, held), order = np.split(rng.permutation(215), [40]), rng.permutation(100)
    for p in sizes:
        X = meat.X[:, order[:p]]
        path = rl.ridge_path(X[fitted], meat.y[fitted], [0, 0.001], standardize=True)
        errors.append(np.sqrt(np.mean((path.predict(X[held]).T - meat.y[held]) ** 2, axis=1)))
medians = np.median(np.reshape(errors, (30, len(sizes), 2)), axis=0)
plots.lines(
    sizes,
    {"least squares": medians[:, 0], "ridge, λ = 0.001": medians[:, 1]},
    xlabel="channels p (40 rows)",
    ylabel="median test RMSE (% fat)",
    ylim=(0, None),
    alt="Least squares peaks at 39 channels, and then falls, but ends above ridge's flat curve.",
)

# %% [markdown]
# The peak is there, and so is the second descent. But least squares does worse with 100 channels
# than with 10, while a small penalty keeps the error low from 10 channels on. Double descent is no
# reason to stop regularising. It is a reason to beware of least squares when $p$ is near $n$.

# %% [markdown]
# ## Leaving the course
#
# `regresslib` is small so that you can read it. At work you will more likely use scikit-learn to
# predict, and statsmodels to draw conclusions. Here is one analysis in all three: standardise
# `diabetes`, choose ridge's $\lambda$ by 5-fold cross-validation on 100 rows, and test once on the
# other 342.
#
# ### A scikit-learn pipeline
#
# A `Pipeline` chains steps into one model. `GridSearchCV` refits the *whole* chain in each fold, so
# the scaler never sees held-out rows, and lesson 07's leak cannot happen. It then refits the winner
# on all the rows that it was given. A setting is named by its step, two underscores, and its
# argument. scikit-learn always maximises a score, so it uses minus the MSE. We hand it the folds
# that the library uses.

# %%
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

train, test = diabetes.subset(slice(100)), diabetes.subset(slice(100, None))
parts = np.array_split(np.random.default_rng(0).permutation(100), 5)
folds = [(np.delete(np.arange(100), held), held) for held in parts]
lams = [1, 3, 10, 30, 100, 300]

# %% [markdown]
# With the rows split and the grid fixed, the analysis takes four lines in scikit-learn, and two in
# the library.
#
# <!-- slide: The same analysis, twice
# @code
# Notes: The scaler is inside the pipeline, so each fold has its own. Ridge's alpha is our λ.
# -->

# %%
pipeline = Pipeline([("scale", StandardScaler()), ("model", Ridge())])
options = {"cv": folds, "scoring": "neg_mean_squared_error"}
search = GridSearchCV(pipeline, {"model__alpha": lams}, **options)
search.fit(train.X, train.y)

choice = rl.ridge_cv(train.X, train.y, lams, folds=5, standardize=True)
ours = rl.ridge(train.X, train.y, choice.best, standardize=True)


print(f"scikit-learn: λ = {lams[search.best_index_]}, CV MSE {-search.best_score_:.3f}")
print(f"regresslib:   λ = {choice.best:g}, CV MSE {choice.mse.min():.3f}")

# %% [markdown]
# They choose the same $\lambda$, with the same error. (`GridSearchCV` averages over folds, and the
# library over rows, so with folds of unequal size they would differ slightly.)
#
# The step called `model` can be any **estimator**: an object with `fit` and `predict`, whose
# settings scikit-learn can change. It has no forward stagewise (lesson 05) and no locally weighted
# regression (lesson 02), so `regresslib.estimators` supplies both. PCR is simply one step more.
#
# <!-- slide: Any estimator fits the pipeline
# @output
# Notes: The same folds for all. The four that shrink or cut nearly tie. LWLR is close to least
# squares here.
# -->

# %%
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from regresslib.estimators import LocallyWeighted, Stagewise

pcr = Pipeline([("pca", PCA()), ("ols", LinearRegression())])
grids = {
    "ridge": {"model__alpha": lams},
    "elastic net": {
        "model": [ElasticNet()],
        "model__alpha": [0.03, 0.3, 3],
        "model__l1_ratio": [0.5, 0.9],
    },
    "PCR": {"model": [pcr], "model__pca__n_components": [4, 6, 8]},
    "stagewise": {"model": [Stagewise(eps=0.5)], "model__steps": [100, 200, 400]},
    "LWLR": {"model": [LocallyWeighted()], "model__k": [1.5, 3, 10]},
}
for name, grid in grids.items():
    found = GridSearchCV(pipeline, grid, **options).fit(train.X, train.y)
    spread = found.cv_results_["std_test_score"][found.best_index_]
    print(f"{name:12} CV MSE {-found.best_score_:.0f}, sd between folds {spread:.0f}")

# %% [markdown]
# The four methods that shrink or cut are within one per cent of each other. LWLR is behind: its
# best bandwidth is so wide that it is nearly plain least squares. Each figure is the best of a
# search, and so a little optimistic, and the folds vary widely. To rank the methods, you would need
# lesson 07's paired differences. We stay with ridge.
#
# ### A statsmodels formula
#
# statsmodels describes a model by a **formula**: the target, a tilde, and the features joined by
# `+`. It adds the intercept itself. Its ridge divides RSS by $n$, so its `alpha` is $\lambda / n$.
# And it sets one last **trap**: a single `alpha` penalises the intercept too. Give it one weight
# for each coefficient, with 0 for the first.
#
# <!-- slide: The same analysis in statsmodels
# `smf.ols("y ~ age + sex + …", table).fit_regularized(alpha=…, L1_wt=0)`
# @output
# Notes: Its alpha is λ / n. A single alpha shrinks the intercept as well; give that one a zero.
# -->

# %%
import statsmodels.formula.api as smf

mean, sd = train.X.mean(axis=0), train.X.std(axis=0)
table = ((train.frame - mean) / sd).assign(y=train.y)
model = smf.ols("y ~ " + " + ".join(train.features), table)
alpha = choice.best / len(table)
free = model.fit_regularized(alpha=np.r_[0, np.full(10, alpha)], L1_wt=0)
single = model.fit_regularized(alpha=alpha, L1_wt=0)

scaled = (test.frame - mean) / sd
results = {
    "regresslib": (ours.predict(mean)[0], ours.coef * sd, ours.predict(test.X)),
    "scikit-learn": (
        search.best_estimator_[-1].intercept_,
        search.best_estimator_[-1].coef_,
        search.predict(test.X),
    ),
    "statsmodels": (free.params[0], free.params[1:], free.predict(scaled)),
    "a single alpha": (single.params[0], single.params[1:], single.predict(scaled)),
}
columns = {"": ["intercept", "bmi", "bp", "s5", "test MSE"]}
for name, (b, w, guess) in results.items():
    columns[name] = [f"{v:.3f}" for v in [b, *w[[2, 3, 8]], np.mean((test.y - guess) ** 2)]]
rl.table(columns)

# %% [markdown]
# The three libraries agree on the intercept, on the standardised coefficients (three are shown) and
# on the test MSE. With a single `alpha`, the intercept is pulled down, and every prediction with
# it, which adds a tenth to the test MSE.
#
# What statsmodels is known for is `.fit()`, plain least squares with the standard errors and
# intervals of lesson 11.

# %%
theirs, inference = model.fit(), rl.infer(table[list(train.features)], train.y)
print(f"statsmodels: bmi {theirs.params['bmi']:.3f}, standard error {theirs.bse['bmi']:.3f}")
print(f"rl.infer:    bmi {inference.coef[2]:.3f}, standard error {inference.se[2]:.3f}")

# %% [markdown]
# Both report the same coefficient and standard error, and `theirs.summary()` prints the whole
# table. When two libraries disagree, ask three questions before you suspect a bug. How is $\lambda$
# scaled? Is the intercept penalised? Were the features standardised, and on which rows?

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
# ### 1. Recall: the elastic net's update
#
# Without looking back, return the elastic net's coefficient for one column `x`, where `r` is what
# the other features leave of the target. The column need not have length 1.


# %%
def net_update(x, r, lam, mix):
    return ...


rl.exercise("net-update").check(net_update)

# %% [markdown]
# ### 2. Build: a prior of your own
#
# An earlier study has measured the coefficients, some more precisely than others. Your prior for
# coefficient $j$ is normal, with mean `centre[j]` and standard deviation `width[j]`, independently
# of the rest. The noise has standard deviation `sigma`. Return the posterior's mode. Use `X` and
# `y` as they are, with no intercept and no scaling.


# %%
def posterior_mode(X, y, sigma, centre, width):
    return ...


rl.exercise("posterior-mode").check(posterior_mode)

# %% [markdown]
# ### 3. Derive: how copies share
#
# A table consists of `copies` identical columns $x$, with $x^\top y = z$ and $\Vert x \Vert^2 = q$.
# There is no intercept, $\lambda > 0$, and the mix is strictly between 0 and 1. On paper, find the
# coefficient that the elastic net gives to *each* copy. Return your formula, and use no solver.


# %%
def each_copy(z, q, copies, lam, mix):
    return ...


rl.exercise("each-copy").check(each_copy)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# RSS depends only on the sum of the coefficients. For a given sum, equal shares have the smallest
# sum of squares, and no split has a smaller sum of absolute values. So all $c$ copies get the same
# $w$, and the objective is
#
# $$\Vert y - c w x \Vert^2 + c \lambda_1 |w| + c \lambda_2 w^2 .$$
#
# Expand the square, drop $\Vert y \Vert^2$, and divide by $c$:
#
# $$-2 z w + (c q + \lambda_2)\, w^2 + \lambda_1 |w| .$$
#
# This is the problem in one number again, so
#
# $$w = \frac{S(z, \lambda_1 / 2)}{c q + \lambda_2} .$$
#
# Together the copies get $S(z, \lambda_1 / 2) / (q + \lambda_2 / c)$. Copying a column weakens its
# squared penalty, but leaves its threshold alone.
#
# </details>
#
# ### 4. Judge: more rows, more error
#
# A team fits least squares to the ten standardised features of `diabetes`, with an intercept, as
# patients trickle in. Here is how such a study typically goes, over 100 random orders of arrival.

# %%
rng, counts, errors = np.random.default_rng(0), [5, 7, 9, 10], []
for _ in range(100):
    rows = rng.permutation(442)
    fits = [rl.ols(Z[rows[:count]], y[rows[:count]]) for count in counts]
    errors.append([np.mean((y[rows[11:]] - fit.predict(Z[rows[11:]])) ** 2) for fit in fits])
rl.table({"rows": counts, "median test MSE": [f"{e:.0f}" for e in np.median(errors, axis=0)]})

# %% [markdown]
# The error has risen as the rows came in. The team now has ten patients. Which plan gives the
# lowest median test MSE? Answer with one letter, in quotes.
#
# - **A.** Wait for an eleventh patient, so that least squares has a unique solution.
# - **B.** Give up the perfect fit: use ridge, with $\lambda$ chosen by leave-one-out.
# - **C.** Go back to the first five patients, where the table's error is lowest.
# - **D.** Drop one feature at random, so that there are as many rows as unknowns.

# %%
answer = ...
rl.exercise("more-rows-worse").check(answer)

# %% [markdown]
# ## Summary
#
# - The elastic net subtracts and then divides. It keeps the lasso's zeros, and shares among
#   correlated features.
# - PCR cuts the directions that ridge fades. Choose their number by cross-validation, and not by
#   the variance explained.
# - Best subset searches $2^p$ models, and its choice jumps with the sample.
# - Ridge is the posterior's mode under a normal prior, and the lasso under a Laplace prior.
# - The test error of least squares peaks near $p = n - 1$, and can fall again beyond. A large
#   enough penalty removes the peak.
# - scikit-learn and statsmodels give our numbers, once $\lambda$, the intercept and the scaling
#   match.
#
# ### The course in four questions
#
# We began with a line through a cloud of points. Nearly everything since was least squares with one
# change: weights on the rows, a penalty on the coefficients, an early stop, or fewer directions.
# You will meet many more methods, and can ask the same things of each.
#
# 1. **What does it minimise?** The penalty tells you what it believes.
# 2. **What sets its flexibility?** Something trades bias against variance.
# 3. **How was it judged?** Only rows that took no part in any choice give an honest error.
# 4. **How far can you trust it?** Ask what another sample would have said, and look at the
#    residuals.
#
# {{next}}
#
# <!-- slide: To take away
# - The elastic net gives zeros, and shares.
# - PCR cuts directions. Best subset cuts features.
# - A penalty is a prior.
# - Beware of least squares when $p$ is near $n$.
# Notes: And when two libraries disagree, check λ's scale, the intercept and the standardising.
# -->
#
# <!-- slide: Four questions for any method
# 1. What does it minimise?
# 2. What sets its flexibility?
# 3. How was it judged?
# 4. How far can you trust it?
# Notes: Close the course by having the room answer all four for the lasso.
# -->
