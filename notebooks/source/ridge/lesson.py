# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - say why least squares is unsteady when rows are few and features are alike;
# - derive ridge regression, write it from scratch, and run it in scikit-learn;
# - choose the strength of its penalty from a plot, and test that choice on held-out rows.

# %% [markdown]
# ## Does a heavier shell mean an older animal?
#
# In lesson 01 we predicted the age of an abalone, a sea snail, from eight features. Its age is
# counted in the rings of its shell. Four of the features are weights: the whole animal, its meat
# (`shucked`), its gut (`viscera`) and its shell. Let us look at the shell.
#
# <!-- slide: Does a heavier shell mean an older abalone?
# @picture
# Notes: Rings measure age. Ask for a show of hands. Then point at the right panel: the two weights
# say nearly the same thing.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

abalone = rl.datasets.load("abalone")
X, y = abalone.X, abalone.y
plots.shell_weight_and_age(abalone)

# %% [markdown]
# On the left, heavier shells have more rings, as we would expect. Keep the right panel in mind too:
# if you know the weight of the shell, you nearly know the weight of the whole animal.
#
# We have 4,177 animals, but counting rings under a microscope is slow. Suppose that a biologist has
# time for only 30. We draw 30 rows, which we call a *sample*, and fit least squares to those. Here
# are its coefficients, beside those from all the animals, laid out by `rl.table`.
#
# <!-- slide: Least-squares coefficients for abalone rings
# @output
# Notes: These are the coefficients for predicting rings. Read the last row: it has changed sign.
# -->

# %%
rows = np.random.default_rng(5233).choice(len(y), 30, replace=False)  # 30 different row numbers
few = abalone.subset(rows)  # those rows, as few.X and few.y

on_all, on_few = rl.ols(X, y).coef, rl.ols(few.X, few.y).coef
rl.table({"": abalone.features, "all animals": on_all.round(1), "30 animals": on_few.round(1)})

# %% [markdown]
# Read the last row. On all the animals, shell weight has a positive coefficient: of two animals
# that are otherwise alike, the one with the heavier shell is older. Our biologist finds a large
# *negative* coefficient, and would report the opposite.
#
# We picked this sample because it shows the trouble clearly. Is it a rare one? Let us send out a
# thousand biologists, each to catch 30 animals and report the coefficient of shell weight. We draw
# their answers as a histogram, where the height of a bar says how many landed there.
#
# <!-- slide: A thousand samples of 30 abalone
# @output
# Notes: Each sample gives one least-squares coefficient for shell weight. The shaded side has the
# wrong sign.
# -->

# %%
rng = np.random.default_rng(1)
samples = [rng.choice(len(y), 30, replace=False) for _ in range(1000)]
shell = abalone.features.index("shell")  # the number of its column

by_ols = []
for sample in samples:
    by_ols.append(rl.ols(X[sample], y[sample]).coef[shell])

print(f"negative in {np.mean(np.array(by_ols) < 0):.0%} of the samples")
plots.shell_weight_samples(
    {"least squares": by_ols},
    on_all[shell],
    alt="The samples' coefficients spread far to both sides of zero.",
)

# %% [markdown]
# The black line is the answer from all the animals, and the samples scatter far to both sides of
# it. Ours was not rare at all: 43% of the biologists get the wrong sign. They might almost as well
# toss a coin. Each of them found the best fit to their own animals, so what has gone wrong?
#
# ## Features that say the same thing
#
# Let us go back to our own 30 animals, and overrule least squares. We set the coefficient of shell
# weight by hand, and let least squares choose the other seven to suit it.
#
# The bars below are the coefficients of the four weights. Beside them, each dot is an animal, with
# its predicted rings against its true ones. A perfect fit would put every dot on the diagonal.
#
# > **Predict.** Least squares chose about −20, and its RMSE, the typical miss, is 2.4 rings. If we
# > insist on +10, near the answer from all the animals, what will the RMSE be: under 3, about 5, or
# > over 10?
#
# <!-- slide: Predict
# On 30 abalone, least squares gives shell weight about −20. Its RMSE is 2.4 rings.
#
# **We force +10, and refit the rest. Is the RMSE under 3, about 5, or over 10?**
# Notes: Take a vote. Reversing a large coefficient sounds as if it must ruin the fit.
# -->
#
# <!-- slide: 30 abalone: set one coefficient by hand
# @output
# @pause
# The coefficients swing. The predictions hardly move.
# Notes: Watch the bar for whole weight go one way as shell weight goes the other.
# -->

# %%
explore.shell_weight_trade()

# %% [markdown]
# > **Try.** Drag from −20 to +10. What happens to the RMSE? And to the coefficient of whole weight?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The RMSE rises only from 2.40 to 2.44, and the predictions hardly move. As the coefficient of
# shell weight goes up, that of whole weight comes down to make up for it.
#
# </details>
#
# Suppose that you want a café's prices for a coffee and for a bun, and all you have is old
# receipts. On every receipt there is one coffee and one bun, for £5. Is that £3 and £2? Or £20 for
# the coffee and −£15 for the bun? Both fit perfectly. To tell them apart you need receipts on which
# the two do *not* go together.
#
# An abalone's four weights go together in the same way. The whole animal is little more than its
# meat, gut and shell, so the fit can take from one coefficient and give to the others. Features are
# **collinear** when one of them can nearly be made from the others, by scaling and adding. (Books
# call this multicollinearity.)
#
# Thousands of animals hold enough exceptions to settle the matter. Among 30, many very different
# sets of coefficients nearly tie, and chance picks the winner. Often it picks huge coefficients
# that cancel each other, like the £20 and the −£15.
#
# ## Charge for size
#
# We want a way to break near ties, in favour of modest coefficients. So let us charge for size.
# Square each coefficient, and add up: that is the **penalty**. We number the features with $j$, as
# we number the rows with $i$, so the penalty is $\sum_j w_j^2$. (Books call it the L2 penalty, with
# a 2 for the squares.)
#
# **Ridge regression** chooses the $w$ with the lowest total of RSS and penalty:
#
# $$\mathrm{RSS} + \lambda \sum_j w_j^2 .$$
#
# The number **$\lambda$** (lambda) sets the strength of the penalty, and we choose it ourselves. At
# $\lambda = 0$ size is free, and we have least squares. The larger $\lambda$ is, the more a
# coefficient must lower RSS to be worth its cost.
#
# At the café, £3 and £2 have a penalty of $9 + 4 = 13$, while £20 and −£15 have $400 + 225 = 625$.
# The modest answer wins easily. Pulling coefficients towards zero like this is called
# **shrinkage**. It is one kind of **regularisation**, which means holding a fit back so that it
# does not chase the accidents of its sample.
#
# The intercept $b$ is not in the penalty. If every animal had 100 more rings, we would want every
# prediction to rise by 100, and the intercept must be free to do that.
#
# <!-- slide: Ridge regression: charge for size
# With **collinear** features, many fits nearly tie.
# @pause
# Break the tie in favour of small coefficients. Minimise
#
# $$\mathrm{RSS} + \lambda \sum_j w_j^2$$
#
# The intercept is not charged.
# Notes: A coffee and a bun always cost 5 together. Prices of 3 and 2 fit, and so do 20 and −15.
# Their penalties are 13 and 625.
# -->
#
# ### Put the features on one scale
#
# There is a catch. Rewrite a weight in grams instead of kilograms, and its numbers become a
# thousand times larger. Its coefficient becomes a thousand times smaller, and so escapes the
# penalty almost entirely. We do not want the fit to depend on our choice of units.
#
# So we first **standardise** each feature: subtract its mean, and divide by its standard deviation
# (sd), the square root of its variance. A weight in grams has an sd in grams, so the division
# cancels the units. We call the standardised table $Z$.
#
# <!-- slide: Standardise, so that units do not matter
# For each feature $x$:
#
# $$z = \frac{x - \text{mean}}{\text{standard deviation}}$$
#
# Each column of the new table, $Z$, has mean 0 and standard deviation 1.
# Notes: In grams, a weight needs a coefficient a thousand times smaller than in kilograms, and
# would escape the penalty.
# -->
#
# Every column of $Z$ has a mean of 0 and an sd of 1. A coefficient on $Z$ is a **standardised
# coefficient**: the change in predicted rings when that feature rises by one standard deviation.
# These can be compared with each other, and charged at one rate.
#
# ## Solving for the coefficients
#
# We want a formula for the best $w$. First we get the intercept out of the way. It pays no penalty,
# so it does what it did in lesson 01: it makes the residuals add up to zero. In other words, the
# mean prediction equals $\bar{y}$, the mean of the target.
#
# Every column of $Z$ has mean zero, so the mean prediction is just $b$, whatever $w$ is. The best
# $b$ is then $\bar{y}$. We subtract it, and let $w$ explain what is left, $y_c = y - \bar{y}$.
# Subtracting a mean is called **centring**. The residuals are now
#
# $$r = y_c - Zw .$$
#
# As in lesson 01, the lowest point is where the gradient, the list of derivatives, is zero. With
# $Z$ in the place of $X$, the gradient of RSS is $-2 Z^\top r$. The penalty adds $2\lambda w$,
# since the derivative of each $w_j^2$ is $2 w_j$:
#
# $$-2 Z^\top (y_c - Zw) + 2 \lambda w = 0 .$$
#
# Divide by 2, multiply out, and move the term without $w$ to the right:
#
# $$Z^\top Z w + \lambda w = Z^\top y_c .$$
#
# We would like to take $w$ out as a factor, but we cannot add the number $\lambda$ to a matrix. So
# we bring in the *identity matrix* $I$, with ones on its diagonal and zeros elsewhere. Multiplying
# by it changes nothing, so $\lambda w$ is $\lambda I w$:
#
# $$(Z^\top Z + \lambda I)\, w = Z^\top y_c .$$
#
# These are the normal equations of lesson 01 with one change: $\lambda$ is added down the diagonal,
# like a ridge across the matrix. Their solution is
#
# $$w = (Z^\top Z + \lambda I)^{-1} Z^\top y_c .$$
#
# <!-- slide: Set the gradient to zero
# $Z$ is the standardised table, and $y_c = y - \bar{y}$.
# $$-2 Z^\top (y_c - Zw) + 2 \lambda w = 0$$
# @pause
# $$(Z^\top Z + \lambda I)\, w = Z^\top y_c$$
# @pause
# $$w = (Z^\top Z + \lambda I)^{-1} Z^\top y_c$$
# Notes: The first term is the gradient of RSS, from lesson 01. The penalty adds the second.
# -->
#
# ### Why there is always one answer
#
# In lesson 01 the inverse failed to exist when we entered one feature *twice*. Only the sum of its
# two coefficients affected the predictions, so the bowl became a level gutter. Suppose that the sum
# is 2. Every way to split it has the same RSS, but look at the penalty.
#
# | First, $w_1$ | Second, $w_2$ | Penalty, $w_1^2 + w_2^2$ |
# |--:|--:|--:|
# | −1 | 3 | 10 |
# | 0 | 2 | 4 |
# | 1 | 1 | 2 |
# | 2 | 0 | 4 |
# | 3 | −1 | 10 |
#
# The tie is broken, and the gutter is a bowl again. Given two copies of a feature, ridge shares the
# work equally between them.
#
# The penalty curves upwards in *every* direction, so it leaves no level gutter in any table. *For
# every $\lambda > 0$ the inverse exists*, even with more features than rows. There is a picture and
# a short proof under "Going further".
#
# <!-- slide: One feature entered twice, with w₁ + w₂ = 2
# Every split has the same RSS, but not the same penalty:
#
# $$3^2 + (-1)^2 = 10, \qquad 2^2 + 0^2 = 4, \qquad 1^2 + 1^2 = 2$$
# @pause
# For every $\lambda > 0$, ridge has exactly one answer.
# Notes: The penalty curves upwards in every direction, so no level gutter is left. The notebook has
# the proof.
# -->
#
# ## From scratch
#
# Our $w$ works on standardised rows, and we would like coefficients that work on raw ones. Feature
# $j$ adds this much to a prediction:
#
# $$w_j \, \frac{x_j - \text{mean}_j}{\text{sd}_j} = \frac{w_j}{\text{sd}_j} \, x_j - \frac{w_j}{\text{sd}_j} \, \text{mean}_j .$$
#
# So its raw coefficient is $w_j / \text{sd}_j$. The last term is the same for every row, and goes
# into the intercept.
#
# The code follows the maths: standardise, solve, and go back to raw units. `np.eye(p)` makes an $I$
# with $p$ rows and columns.
#
# <!-- slide: Ridge from scratch
# @code
# Notes: The last two steps go back to the data's own units. The intercept is never penalised.
# -->


# %%
def ridge(X, y, lam):
    mean, sd = X.mean(axis=0), X.std(axis=0)
    Z = (X - mean) / sd  # standardise
    A = Z.T @ Z + lam * np.eye(Z.shape[1])  # λ down the diagonal
    w = np.linalg.solve(A, Z.T @ (y - y.mean()))
    coef = w / sd  # back to the features' own units
    intercept = y.mean() - mean @ coef  # ȳ, less every feature's last term
    return coef, intercept


# %% [markdown]
# In scikit-learn the two steps are two objects. `StandardScaler` standardises, and `Ridge` solves;
# its name for $\lambda$ is `alpha`. `make_pipeline` joins them into a **pipeline**, one model that
# passes the rows through each step in turn. This is the call to use from now on.
#
# <!-- slide: Ridge in scikit-learn
# `make_pipeline(StandardScaler(), Ridge(alpha=1))`
#
# Predicted rings for three abalone, after fitting on 30:
# @output
# Notes: alpha is λ. The pipeline remembers the training rows' means and standard deviations.
# -->

# %%
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(StandardScaler(), Ridge(alpha=1))
model.fit(few.X, few.y)

coef, intercept = ridge(few.X, few.y, 1)
print("from scratch:", (X[:3] @ coef + intercept).round(3))  # the table's first three animals
print("scikit-learn:", model.predict(X[:3]).round(3))

# %% [markdown]
# The predictions agree. Notice that we gave `predict` raw rows. The pipeline remembers the means
# and standard deviations of the training rows, and applies those to every new row.
#
# ## The thousand biologists again
#
# Does it help? We give the same thousand samples to ridge, with $\lambda = 1$ for now, and draw the
# same figure.
#
# <!-- slide: The same thousand samples of 30 abalone
# @picture
# The wrong sign: 43% for least squares, and 4% for ridge.
# Notes: The animals are the same. Only the penalty is new.
# -->

# %%
coefs = []
for sample in samples:
    coef, intercept = ridge(X[sample], y[sample], 1)
    coefs.append(coef)
coefs = np.array(coefs)  # a row for each sample, a column for each feature
by_ridge = coefs[:, shell]

print(f"negative in {np.mean(by_ridge < 0):.0%} of the samples")
found = {"least squares": by_ols, "ridge, λ = 1": by_ridge}
plots.shell_weight_samples(
    found, on_all[shell], alt="Ridge's coefficients form a narrow heap, nearly all above zero."
)

# %% [markdown]
# The answers have drawn together, and the share with the wrong sign falls from 43% to 4%. Nobody
# caught an extra animal.
#
# This steadiness has a price. Let us average the biologists' answers for another coefficient, that
# of whole weight.

# %%
whole = abalone.features.index("whole")
print(f"least squares on all the animals: {on_all[whole]:.1f}")
print(f"ridge on 30, on average:          {coefs[:, whole].mean():.1f}")

# %% [markdown]
# Ridge holds back large coefficients that cancel, *even when they are right*. So samples that agree
# with each other can be wrong together. Lesson 06 weighs this price against the gain.
#
# ## The ridge trace
#
# Why $\lambda = 1$? Each $\lambda$ gives different coefficients, so let us see them all. A plot of
# the standardised coefficients against $\lambda$ is called the **ridge trace**. Its $\lambda$ axis
# is logarithmic: each mark is ten times the last.
#
# Remember that these coefficients are per standard deviation. The sd of shell weight is about a
# tenth, so its coefficient of about −20 appears here as about −2.
#
# > **Predict.** As $\lambda$ grows, the penalty pushes $\sum_j w_j^2$ down. On our 30 animals, will
# > *every* coefficient move steadily towards zero?
#
# <!-- slide: Predict
# As $\lambda$ grows, the penalty pushes $\sum_j w_j^2$ down.
#
# **Does every coefficient move steadily towards zero?**
# Notes: Most say yes. We will try it on the 30 abalone.
# -->
#
# <!-- slide: The ridge trace of 30 abalone
# @output
# @pause
# No. Shell weight crosses zero and grows, before it shrinks.
# Notes: Follow the thick line. It takes over the work that whole weight gives up.
# -->

# %%
explore.ridge_on_thirty()

# %% [markdown]
# > **Try.** Move right, one step at a time, and follow shell weight, the thick line. Where does it
# > turn positive? Where is it highest? Does $\sum_j w_j^2$ ever rise?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Shell weight is positive by $\lambda = 0.1$, and goes on *growing* until about $\lambda = 1$. It is
# taking over the work that whole weight gives up. Only later does it shrink. The total,
# $\sum_j w_j^2$, falls at every step, but a single coefficient need not.
#
# </details>
#
# To draw a trace of your own, fit ridge for many values of $\lambda$. `np.geomspace` gives 30 of
# them, evenly spread on a logarithmic axis, and `rl.ridge_path` fits them all.
#
# <!-- slide: The whole trace, for 30 abalone
# @picture
# As whole weight collapses, shell weight takes over.
# Notes: Least squares is at the left, and all zeros at the right. Shell weight peaks near λ = 1.
# -->

# %%
lams = np.geomspace(0.001, 1000, 30)
path = rl.ridge_path(few.frame, few.y, lams, standardize=True)  # frame is X with column names
plots.trace(path, alt="Large coefficients fall quickly up to λ = 1, and then all drift to zero.")

# %% [markdown]
# Read it from left to right, from $10^{-3}$, a thousandth, to $10^3$, a thousand. At first the
# penalty is too weak to matter, and we have least squares. Then the large coefficients that were
# cancelling each other collapse. At the far right every coefficient is near zero, and the model
# predicts the mean for every animal.
#
# ### Four rules for choosing λ
#
# We want to be past the collapse, but well short of the far right. The traditional advice is to
# take the smallest $\lambda$ at which four things hold:
#
# 1. The coefficients have *settled*: they no longer change quickly.
# 2. Any *signs* that make no sense have turned.
# 3. No coefficient has an absurd *size*.
# 4. *RSS* has risen only a little.
#
# Here is part of our trace as a table, with the rise in RSS above that of least squares.
#
# <!-- slide: Take the smallest λ at which…
# 1. the coefficients have **settled**
# 2. senseless **signs** have turned
# 3. no **size** is absurd
# 4. **RSS** has risen only a little
# Notes: These are rules of thumb for reading a ridge trace. None of them looks at new rows.
# -->
#
# <!-- slide: Standardised coefficients for 30 abalone
# @output
# @pause
# The four rules point to about $\lambda = 1$.
# Notes: Let the room choose a row first. Shell weight turns positive, and whole weight settles.
# -->

# %%
plots.ridge_rules_table(few, [0, 0.1, 0.3, 1, 3, 10, 30], ["whole", "shucked", "shell"])

# %% [markdown]
# 1. *Settled.* Whole weight falls from 11 to below 1 by $\lambda = 1$, and moves little after that.
# 2. *Signs.* At first, a heavier shell means a younger animal. That sign has turned by
#    $\lambda = 0.1$. Shucked weight stays negative, as it is on all the animals.
# 3. *Size.* Rings have a standard deviation of only about 3, so 11 rings for one standard deviation
#    of weight looks absurd. By $\lambda = 1$ no coefficient is above 3 in size.
# 4. *RSS.* It is up by 9% at $\lambda = 1$, but by 33% at 10.
#
# So the rules point to about $\lambda = 1$.
#
# ## Held-out rows have the last word
#
# The rules call for judgement, and they look only at the training rows. What we really want is to
# predict *new* animals. We have thousands that the fit has never seen, so they can be our held-out
# rows. For each $\lambda$ of the trace, we measure the mean squared error (MSE) on them, and on our
# own 30. (`np.delete` returns a copy of an array without the given entries.)


# %%
def mse(X, y, coef, intercept):
    return np.mean((y - (X @ coef + intercept)) ** 2)


rest = np.delete(np.arange(len(y)), rows)  # every row number but our 30
training, held_out = [], []
for lam in lams:
    coef, intercept = ridge(few.X, few.y, lam)
    training.append(mse(few.X, few.y, coef, intercept))
    held_out.append(mse(X[rest], y[rest], coef, intercept))

# %% [markdown]
# That gives us two errors for each $\lambda$ of the trace. Let us draw them.
#
# <!-- slide: Fit on 30 abalone, and test on the rest
# @picture
# Training error always prefers $\lambda = 0$. Held-out error does not.
# Notes: The bottom of the held-out curve is near the λ that the four rules chose. The gain comes
# from having few rows. With thousands, there is next to nothing to gain.
# -->

# %%
plots.ridge_errors(lams, training, held_out)

# %% [markdown]
# The training error only rises. Nothing can beat least squares there, since it is by definition the
# best fit to those rows. So training error can never tell us to use a penalty.
#
# The held-out error falls, and then climbs. With too small a $\lambda$ the fit overfits: it follows
# the accidents of 30 animals. With too large a $\lambda$ it underfits: it is held back too hard to
# follow even the real pattern. The bottom is close to the $\lambda$ that the rules chose.
#
# Compare the shapes of the two curves, and not their heights. Our 30 happen to include two very old
# animals, which lift the training error.
#
# Ridge gave up a little of its fit to the animals that it had, and gained on those that it had not
# seen. Among our thousand biologists, $\lambda = 1$ predicts better than least squares for nine in
# ten.
#
# The gain comes from having few rows. With thousands of abalone, the large coefficients are well
# measured, and the four rules shrink away something real. So when the rules and the held-out rows
# disagree, believe the held-out rows. Lesson 07 shows how to test when you have no rows to spare.
#
# ## The trap: forgetting to standardise
#
# `Ridge` does not standardise for you, and it does not warn you. Let us see what that can cost. We
# multiply the four weights by 1,000, as if going from kilograms to grams. The animals are the same,
# so the error ought to be the same.
#
# <!-- slide: Trap: forgetting to standardise
# Held-out MSE after fitting on 30 abalone, with $\lambda = 1$:
# @output
# Without the scaler, the fit depends on the units.
# Notes: Large numbers need only tiny coefficients, so the weights escape the penalty.
# -->

# %%
rescaled = X * [1, 1, 1, 1, 1000, 1000, 1000, 1000]  # a factor for each column
models = {
    "Ridge alone": Ridge(alpha=1),
    "with the scaler": make_pipeline(StandardScaler(), Ridge(alpha=1)),
}

for name, model in models.items():
    for units, table in [("as given", X), ("weights × 1,000", rescaled)]:
        model.fit(table[rows], y[rows])
        error = np.mean((y[rest] - model.predict(table[rest])) ** 2)
        print(f"MSE {error:.2f}: {name}, {units}")

# %% [markdown]
# `Ridge` alone gives two different answers for the same animals. As given, the weights are small
# numbers, so they need large coefficients and are charged heavily. Multiplied by 1,000, they escape
# the penalty. Either way, the units have decided how hard to shrink. With the scaler, the units
# make no difference, so keep it in the pipeline.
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
# ### 1. Recall: the formula
#
# Without looking back, return `(coef, intercept)` for ridge. This time leave the columns in their
# own units, as `Ridge` alone does: centre them, but do not divide by the standard deviation. The
# intercept must not be penalised.


# %%
def my_ridge(X, y, lam):
    return ...


rl.exercise("ridge-closed-form").check(my_ridge)

# %% [markdown]
# ### 2. Build: shrink towards a guess
#
# Last year's large study found the coefficients $g$, and this year you have only a few rows. Then
# $g$ is a better thing to shrink towards than zero. Return the `(coef, intercept)` that minimise
#
# $$\mathrm{RSS} + \lambda \sum_j (w_j - g_j)^2 ,$$
#
# where $g$ is the array `guess`. Start from the gradient, as we did for ridge. Again, centre the
# columns without scaling them, and leave the intercept free.


# %%
def ridge_towards(X, y, lam, guess):
    return ...


rl.exercise("ridge-towards").check(ridge_towards)

# %% [markdown]
# ### 3. Derive: what ridge shrinks most
#
# At the café we knew the sum of the two prices well, and their difference not at all. Does ridge
# treat the two differently? For two standardised features with $n$ rows and correlation $\rho$
# (rho),
#
# $$Z^\top Z = \begin{pmatrix} n & n\rho \\ n\rho & n \end{pmatrix} .$$
#
# Ridge's $w_1 + w_2$ is that of least squares times some factor, and its $w_1 - w_2$ is that of
# least squares times another. Find both on paper, and return them as
# `(factor of the sum, factor of the difference)`, with no matrices or solvers.


# %%
def shrink_factors(n, rho, lam):
    return ...


rl.exercise("sum-and-difference").check(shrink_factors)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Call the two entries of $Z^\top y_c$ $c_1$ and $c_2$. The two rows of
# $(Z^\top Z + \lambda I)\, w = Z^\top y_c$ are
#
# $$(n + \lambda)\, w_1 + n\rho\, w_2 = c_1 , \qquad n\rho\, w_1 + (n + \lambda)\, w_2 = c_2 .$$
#
# Add them, and subtract them:
#
# $$w_1 + w_2 = \frac{c_1 + c_2}{n(1 + \rho) + \lambda} , \qquad w_1 - w_2 = \frac{c_1 - c_2}{n(1 - \rho) + \lambda} .$$
#
# Least squares is the case $\lambda = 0$. Dividing by it leaves the factors
#
# $$\frac{n(1 + \rho)}{n(1 + \rho) + \lambda} \qquad \text{and} \qquad \frac{n(1 - \rho)}{n(1 - \rho) + \lambda} .$$
#
# For $n = 30$, $\rho = 0.97$ and $\lambda = 1$ they are 0.98 and 0.47. Ridge hardly touches what
# the two features say together. It shrinks their difference, which the data measure badly.
#
# </details>
#
# ### 4. Judge: a small clinic
#
# A clinic predicts how far diabetes will progress in a year, from ten measurements. It fits ridge
# to 30 patients, and tests on 412 others.

# %%
diabetes = rl.datasets.load("diabetes")
order = np.random.default_rng(1).permutation(442)  # the row numbers, shuffled
old, new = diabetes.subset(order[:30]), diabetes.subset(order[30:])

for lam in [0, 1, 10, 100, 1000]:
    coef, intercept = ridge(old.X, old.y, lam)
    on_old, on_new = mse(old.X, old.y, coef, intercept), mse(new.X, new.y, coef, intercept)
    print(f"λ = {lam:4}: training MSE {on_old:4.0f}, held-out MSE {on_new:4.0f}")

# %% [markdown]
# - `"use"`: which of these five values of $\lambda$ should the clinic use?
# - `"steadiest"`: many clinics do the same, each with 30 patients of its own. At which of the five
#   would their coefficients agree most closely?
# - `"gain"`: with 300 patients to fit on, would the best ridge's gain over least squares be
#   `"larger"` or `"smaller"`?

# %%
answer = {"use": ..., "steadiest": ..., "gain": ...}
rl.exercise("small-clinic").check(answer)

# %% [markdown]
# ## Summary
#
# - Collinear features can stand in for each other. With few rows, many fits nearly tie, and least
#   squares changes wildly from sample to sample.
# - Ridge minimises $\mathrm{RSS} + \lambda \sum_j w_j^2$. It adds $\lambda$ down the diagonal of
#   the normal equations, and has exactly one solution for every $\lambda > 0$.
# - Standardise first, and leave the intercept out of the penalty:
#   `make_pipeline(StandardScaler(), Ridge(alpha=lam))` does both.
# - The ridge trace suggests a $\lambda$: look for settled coefficients, sensible signs and sizes,
#   and little rise in RSS. Held-out rows have the last word.
#
# {{next}}
#
# <!-- slide: To take away
# - Few rows and collinear features make least squares unsteady.
# - Ridge charges for size, and always has one answer.
# - Standardise first, and leave the intercept free.
# - The trace suggests λ. Held-out rows decide.
# Notes: Next comes a penalty that sets coefficients to exactly zero.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Does ridge win on other samples?
#
# We tested ridge on one sample of 30 animals. Here are all thousand, each tested on the animals
# that it left out. Our function with $\lambda = 0$ is least squares.

# %%
plain, shrunk = [], []
for sample in samples:
    X_new, y_new = np.delete(X, sample, axis=0), np.delete(y, sample)
    coef, intercept = ridge(X[sample], y[sample], 0)
    plain.append(mse(X_new, y_new, coef, intercept))
    coef, intercept = ridge(X[sample], y[sample], 1)
    shrunk.append(mse(X_new, y_new, coef, intercept))

print(f"mean held-out MSE: least squares {np.mean(plain):.2f}, ridge {np.mean(shrunk):.2f}")
print(f"ridge wins in {np.mean(np.array(shrunk) < plain):.0%} of the samples")

# %% [markdown]
# Ridge predicts better in nine samples out of ten, so ours was no fluke.
#
# ### The gutter becomes a bowl
#
# Let us watch the penalty break a tie. Shell weight is our only feature, and we enter it twice,
# with coefficients $w_1$ and $w_2$. We fix their sum at 2, which is near the best, and try
# different splits.

# %%
Z = (few.X - few.X.mean(axis=0)) / few.X.std(axis=0)
first = np.linspace(-4, 6, 101)  # the values of w1 to try
rss, with_penalty = [], []
for w1 in first:
    w2 = 2 - w1
    residuals = few.y - few.y.mean() - w1 * Z[:, shell] - w2 * Z[:, shell]
    rss.append(np.sum(residuals**2))
    with_penalty.append(rss[-1] + 1 * (w1**2 + w2**2))  # λ = 1

plots.twin_features_floor(first, rss, with_penalty)

# %% [markdown]
# On the left we are walking along lesson 01's gutter. RSS is level, with no lowest point for least
# squares to find. On the right, the penalty has bent the gutter into a bowl, whose bottom is the
# even split, $w_1 = w_2 = 1$.
#
# ### Proof that the inverse exists
#
# A square matrix is singular, with no inverse, exactly when it turns some vector $v$ that is not
# zero into zero. Such a $v$ is the direction of a gutter: add it to a solution, and you have
# another. Suppose that our matrix had one:
#
# $$(Z^\top Z + \lambda I)\, v = 0 .$$
#
# Multiply on the left by $v^\top$, to get a single number, and open the bracket:
#
# $$v^\top Z^\top Z v + \lambda\, v^\top v = 0 .$$
#
# A vector's transpose times the vector is the sum of its squares. So $v^\top v$ is positive, since
# $v$ is not all zeros. And $v^\top Z^\top$ is the transpose of $Zv$, so the first term is the sum
# of the squares of $Zv$, which cannot be negative. With $\lambda > 0$, the two terms cannot add up
# to zero. So there is no such $v$, and the inverse exists.
#
# ### More features than rows
#
# To measure the fat in meat you can do slow chemistry, or shine infrared light through it.
# `meatspec` holds the light absorbed at 100 wavelengths, and the percentage of fat. Suppose that we
# can afford the chemistry for only 40 pieces of meat.
#
# An intercept and 39 features are enough to hit 40 points exactly, so least squares has many
# perfect fits to choose from. Here are two: one uses the first 39 wavelengths, and one the last 39.

# %%
meat = rl.datasets.load("meatspec")
order = np.random.default_rng(1).permutation(len(meat.y))
old, new = meat.subset(order[:40]), meat.subset(order[40:])  # training and held-out rows

for name, columns in [("first 39", range(39)), ("last 39", range(61, 100))]:
    fit = rl.ols(old.X[:, columns], old.y)
    on_old = mse(old.X[:, columns], old.y, fit.coef, fit.intercept) ** 0.5
    on_new = mse(new.X[:, columns], new.y, fit.coef, fit.intercept) ** 0.5
    print(f"{name}: training RMSE {on_old:.1f}, held-out RMSE {on_new:.0f}")
print(f"always guessing the mean: held-out RMSE {np.mean((new.y - old.y.mean()) ** 2) ** 0.5:.0f}")

# %% [markdown]
# Both are perfect on the training rows, and on new meat both are worse than guessing the mean.
# Ridge has one answer for every $\lambda > 0$, so we can give it all 100 wavelengths.

# %%
for lam in [0.000001, 0.0001, 0.01, 1, 100]:
    fit = ridge(old.X, old.y, lam)  # the pair (coef, intercept), which *fit hands on as two
    on_old, on_new = mse(old.X, old.y, *fit) ** 0.5, mse(new.X, new.y, *fit) ** 0.5
    print(f"λ = {lam:<6g}: training RMSE {on_old:4.1f}, held-out RMSE {on_new:4.1f}")

# %% [markdown]
# Even a tiny penalty cuts the error to about a quarter of that of guessing. Of all the fits that
# are nearly perfect, it picks one with small coefficients, and here that preference does most of
# the work. The exact $\lambda$ matters little, until it is so large that the fit underfits.
#
# ### When the four rules fail
#
# The rules served us well on 30 abalone. Let us try them on all 4,177. We do not know where the
# trace will move, so we begin with a very wide search. It takes 30 values of $\lambda$, each $e$
# times the last, from a tiny $e^{-10}$ to a huge $e^{19}$. Here are the coefficients at its two
# ends.

# %%
wide = np.exp(np.arange(30) - 10)
path = rl.ridge_path(abalone.frame, y, wide, standardize=True)
ends = path.standardized.round(2) + 0.0  # adding zero drops the minus sign from a zero
rl.table({"": abalone.features, "smallest λ": ends[0], "largest λ": ends[-1]})

# %% [markdown]
# The search is wide enough: it runs from least squares to all zeros. Now we look closely at the
# part where the large coefficients collapse.

# %%
names = ["sex", "whole", "shucked", "viscera", "shell"]
plots.ridge_rules_table(abalone, [0, 10, 30, 100, 300], names)

# %% [markdown]
# It is the same story as before. Whole weight collapses, shell weight takes over, and RSS is up by
# only a few per cent. The rules point to about $\lambda = 100$. That is far more than before,
# because RSS is a sum over rows: with twice the rows, it takes twice the $\lambda$ to shrink as
# hard.
#
# Now for the last word. One split into training and held-out rows can be lucky, so we average over
# 40 random splits, each with 3,500 rows for training.


# %%
def average_held_out(X, y, lam):
    rng, errors = np.random.default_rng(0), []  # the same splits at every call
    for _ in range(40):
        order = rng.permutation(len(y))
        old, new = order[:3500], order[3500:]
        errors.append(mse(X[new], y[new], *ridge(X[old], y[old], lam)))
    return np.mean(errors)


for lam in [0, 100]:
    print(f"λ = {lam:3}: held-out MSE {average_held_out(X, y, lam):.2f}")

# %% [markdown]
# The rules' choice predicts *worse* than least squares. With this many rows the large coefficients
# were well measured, and we shrank away something real. A trace collapses when features are
# collinear, whether or not there are enough rows to tell them apart.
#
# How many rows does it take for the rules to stop helping? A program cannot judge signs, so let it
# use the fourth rule alone: shrink until RSS is about to rise by more than 3%.


# %%
def by_fourth_rule(X, y):
    best = ridge(X, y, 0)
    limit = 1.03 * mse(X, y, *best)
    for lam in np.geomspace(0.01, 1000, 16):
        fit = ridge(X, y, lam)
        if mse(X, y, *fit) > limit:
            break
        best = fit
    return best


# %% [markdown]
# We try it on 50 samples of each size, and test each on the animals that it left out.

# %%
rng = np.random.default_rng(0)
for n in [30, 100, 300, 1000]:
    wins = 0
    for _ in range(50):
        order = rng.permutation(len(y))
        X_old, y_old, X_new, y_new = X[order[:n]], y[order[:n]], X[order[n:]], y[order[n:]]
        by_rule = mse(X_new, y_new, *by_fourth_rule(X_old, y_old))
        if by_rule < mse(X_new, y_new, *ridge(X_old, y_old, 0)):
            wins += 1
    print(f"{n:4} animals: the rule beats least squares in {wins} samples of 50")

# %% [markdown]
# The rule usually wins on 30 animals, and usually loses on 1,000.
#
# ### Dropping features by the trace
#
# A feature costs time to measure, so we may want to drop some. There are three traditional rules
# for that:
#
# 1. Drop a feature whose standardised coefficient is *steady and small*.
# 2. Drop one whose coefficient is *unsteady, and heads quickly for zero*.
# 3. In doubt, drop *one at a time* and refit, since the others change when it goes.
#
# In the table for all the abalone, above, sex fits the first rule. Whole weight fits the second,
# and so does viscera. Shucked weight fits neither. Let us drop each in turn, and test least squares
# on held-out rows.

# %%
print(f"all eight features: held-out MSE {average_held_out(X, y, 0):.2f}")
for name in ["sex", "whole", "viscera", "shucked"]:
    without = np.delete(X, abalone.features.index(name), axis=1)
    print(f"without {name}: held-out MSE {average_held_out(without, y, 0):.2f}")

# %% [markdown]
# Shucked weight is needed most, and the column for sex is not missed. But dropping whole weight
# raises the error, although it fits the second rule best. Like the rules for $\lambda$, these rules
# offer candidates, and held-out rows decide. (Sex does matter once it is coded in a better way.
# Lesson 13 shows how to code such categories.)
#
# ### A trace that settles: cement
#
# Cement gives off heat as it sets. `cement` has 13 batches, with that heat and the percentages of
# four ingredients. The percentages add up to nearly 100, so any three nearly give the fourth: they
# are collinear.

# %%
cement = rl.datasets.load("cement")
path = rl.ridge_path(cement.frame, cement.y, np.geomspace(0.0001, 100, 60), standardize=True)
plots.trace(path, alt="Four coefficients shift at small λ, level off, and then shrink to zero.")

# %% [markdown]
# Follow `x2` and `x4`. They shift, level off from about $\lambda = 0.1$, and only later shrink to
# zero. The start of that level stretch is what we mean by "settled".
#
# With 13 rows we cannot spare many for a test. So we hold out one batch at a time, and predict it
# from the other twelve.

# %%
for lam in [0, 0.1]:
    errors = []
    for i in range(13):
        fit = ridge(np.delete(cement.X, i, axis=0), np.delete(cement.y, i), lam)
        errors.append(mse(cement.X[i], cement.y[i], *fit))
    print(f"λ = {lam}: held-out MSE {np.mean(errors):.1f}")

# %% [markdown]
# Here, with few rows, the trace's choice beats least squares.
#
# ### Trap: an identity sized by rows
#
# $Z^\top Z$ has a row and a column for each *feature*, so $I$ must too. It is easy to write
# `np.eye(len(Z))`, but `len` counts the rows.

# %%
print("ZᵀZ:               ", (Z.T @ Z).shape)
print("np.eye(len(Z)):    ", np.eye(len(Z)).shape)
print("np.eye(Z.shape[1]):", np.eye(Z.shape[1]).shape)

# %% [markdown]
# NumPy refuses to add the first two, so here you would find out. On a square table the mistake
# goes unnoticed, and waits for the next one. Test your code on a table that is not square.
#
# ### Trap: dividing by the variance
#
# Standardising divides by the standard deviation. `X.var` looks much like `X.std`, but dividing by
# the variance does not remove the units: it turns them upside down. Here is one column, in two
# units, treated both ways.

# %%
for units, column in [("as given", X[:, shell]), ("× 1,000", 1000 * X[:, shell])]:
    centred = column - column.mean()
    by_sd, by_variance = centred / column.std(), centred / column.var()
    print(
        f"shell weight {units}: spread {by_sd.std():.3f} by sd, {by_variance.std():.3f} by variance"
    )

# %% [markdown]
# Divided by its variance, the column with the larger numbers ends up a thousand times *smaller*. It
# then needs a huge coefficient, and the penalty all but removes it. After standardising, check that
# `Z.std(axis=0)` is all ones.
#
# ### Further practice
#
# **Find the bugs.** This should give every column a mean of 0 and a standard deviation of 1, as
# `np.std` computes it. There is more than one bug.


# %%
def standardise(X):
    return ...  # delete this line, and mend the code below
    return (X - X.mean()) / X.var(axis=0)


rl.exercise("standardise").check(standardise)

# %% [markdown]
# **Read a trace.** This is the trace of all the `diabetes` patients. Which feature is the clearest
# case of the second rule for dropping features, "unsteady, and heads quickly for zero"? Answer with
# its name, in quotes.

# %%
path = rl.ridge_path(diabetes.frame, diabetes.y, np.geomspace(0.1, 10000, 50), standardize=True)
plots.trace(
    path,
    alt="s1 starts lowest and is near zero by λ = 100, as s2 is. s5 and bmi stay high.",
)

# %%
answer = ...
rl.exercise("read-trace").check(answer)

# %% [markdown]
# **Apply the fourth rule.** On standardised `cement`, which is the largest $\lambda$ of 0.01, 0.03,
# 0.1, 0.3, 1, 3 and 10 that keeps RSS within 5% of least squares?

# %% tags=["notebook"]
candidates = [0.01, 0.03, 0.1, 0.3, 1, 3, 10]
answer = ...
rl.exercise("cement-price").check(answer)

# %% [markdown]
# **One blood test, or none?** Four of the features of `diabetes`, `s1` to `s4`, are related blood
# tests. A clinic will keep the other six features and fit least squares, but it can pay for at most
# one of these four. Which choice will predict best? Answer with the test's name, in quotes, or
# `"none"`. The table gives each test's standardised coefficient in two different fits.

# %%
D, target = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0), diabetes.y
six = [0, 1, 2, 3, 8, 9]  # the columns that stay

print("    correlation with y   with all ten   with the six")
for j in [4, 5, 6, 7]:
    correlation = np.corrcoef(D[:, j], target)[0, 1]
    with_all, with_six = rl.ols(D, target).coef[j], rl.ols(D[:, six + [j]], target).coef[-1]
    print(f"{diabetes.features[j]}: {correlation:18.2f} {with_all:14.1f} {with_six:14.1f}")

# %%
answer = ...
rl.exercise("one-blood-test").check(answer)
