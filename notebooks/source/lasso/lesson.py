# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - explain with a picture why the lasso sets coefficients to exactly zero, and ridge does not;
# - derive the lasso's rule for one coefficient, and build a whole solver from it;
# - run the lasso in scikit-learn, and read its path;
# - say what a zero means, and what it does not.

# %% [markdown]
# ## Which tests can the doctor skip?
#
# A clinic has records of 442 patients with diabetes. For each one it knows the age, the sex, the
# body mass index (`bmi`), the blood pressure (`bp`), and six blood tests, `s1` to `s6`. The target
# is a score for how far the disease had progressed a year later. Let us look at all ten features.
#
# <!-- slide: 442 patients with diabetes: which tests can we skip?
# @picture
# Notes: The brackets hold correlations with the target, which is how far the disease progressed in
# a year. s1 to s6 are blood tests, and each costs money.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

diabetes = rl.datasets.load("diabetes")
plots.progression_by_feature(diabetes)

# %% [markdown]
# The number in brackets is each feature's correlation with the target. It is negative for `s3`,
# whose cloud runs downhill. The strongest four are `bmi`, `s5`, `bp` and `s4`, and most of the
# others seem to say something too.
#
# Every test costs money, so the doctor would like a model that needs only a few. A feature can be
# skipped if its coefficient is *exactly* zero. Ridge, in lesson 03, pulled coefficients towards
# zero. Will it get them there, if we push hard?
#
# As we did there, we standardise the features to make $Z$, and centre the target to make $y_c$.
# That takes care of the intercept. Then we fit ridge with a huge $\lambda$, 4,000. Our library's
# `rl.ridge` is called like `rl.ols`, with $\lambda$ as a third argument.
#
# <!-- slide: Ridge on the diabetes data
# @picture
# Ridge's coefficients are small. None is zero.
# Notes: The features are standardised. A small coefficient still needs its test to be done.
# -->

# %%
Z = (diabetes.X - diabetes.X.mean(axis=0)) / diabetes.X.std(axis=0)  # standardise
yc = diabetes.y - diabetes.y.mean()  # centre

fits = {"least squares": rl.ols(Z, yc).coef, "ridge, λ = 4,000": rl.ridge(Z, yc, 4000).coef}
plots.diabetes_bars(fits, alt="Ridge's ten bars are short, but none of them is zero.")

# %% [markdown]
# Ridge has made the coefficients small, but it has kept all ten. The shortest bars have their
# values written beside them, and not one is zero. The doctor must still order every test.
#
# So let us change the penalty. Ridge adds the *squares* of the coefficients to RSS, the sum of the
# squared residuals. The **lasso** adds their *absolute values*, and chooses the $w$ that minimises
#
# $$\mathrm{RSS} + \lambda \sum_{j=1}^{p} |w_j| .$$
#
# The sum $\sum_j |w_j|$ is called the **L1 penalty**. It looks like a small change. To see what it
# does, we will draw it.
#
# <!-- slide: The lasso: charge for absolute values
# Ridge minimises
#
# $$\mathrm{RSS} + \lambda \sum_j w_j^2$$
# @pause
# The **lasso** minimises
#
# $$\mathrm{RSS} + \lambda \sum_j |w_j|$$
# Notes: The second sum is the L1 penalty. As with ridge, we standardise first and leave the
# intercept free.
# -->

# %% [markdown]
# ## The disc and the diamond
#
# There are two ways to make a shopper buy less. You can raise the prices, or you can hand over a
# fixed sum to spend. So far $\lambda$ has been a price, which the fit pays for the size of its
# coefficients. The other way is a **budget**: find the lowest RSS that you can, without letting
# their size pass a limit. A budget is easier to draw, so we start there.
#
# We make up a problem with just two features, so that a fit is a point $(w_1, w_2)$ on a map. Which
# points can we afford with a budget of 1?
#
# - Ridge measures size by squares, so it can afford $w_1^2 + w_2^2 \le 1$. Those points fill a
#   *disc*.
# - The lasso measures it by absolute values, so it can afford $|w_1| + |w_2| \le 1$. It can spend
#   everything on one coefficient, as at $(1, 0)$, or half on each. Those points fill a *diamond*.
#
# Now we add RSS to the map. It is the bowl of lesson 01, and a cross marks least squares at the
# bottom. Each ring round the cross joins fits of equal RSS, and is called a **contour**.
#
# <!-- slide: A budget for two coefficients
# @picture
# Notes: The shaded points are those we can afford. Each ring joins fits of equal RSS. We want the
# smallest ring that reaches the shading.
# -->

# %%
plots.budgets_and_contours()

# %% [markdown]
# We would like to stand on the cross, but we cannot afford it. The farther out a ring is, the worse
# its fits. So imagine a ring growing from the cross until it first touches the shaded shape. *The
# point where it touches is the best fit that we can afford.*
#
# > **Predict.** The explorer below marks that point with a dot. It opens with a generous budget,
# > where both methods use both features. As we cut the budget, will $w_2$ become exactly zero for
# > ridge, for the lasso, for both, or for neither?
#
# <!-- slide: Predict
# Ridge's budget is a disc. The lasso's is a diamond.
#
# The best fit is where a growing contour of RSS first touches.
#
# **As the budget shrinks, does either set a coefficient to exactly zero?**
# Notes: Take a vote: ridge, the lasso, both or neither. Ask where on the map a coefficient is zero.
# -->
#
# <!-- slide: The disc and the diamond
# @output
# @pause
# The lasso lands on a corner, where $w_2$ is exactly zero.
# Notes: Cut the budget to 1.2, and then to the end. Then move the correlation: the lasso stays in
# its corner.
# -->

# %%
explore.budgets()

# %% [markdown]
# > **Try.** Cut the budget, one step at a time. When does the lasso's $w_2$ reach zero? Does
# > ridge's? Then, at the smallest budget, change the correlation between the two features, which
# > tilts the rings. Which dot moves?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The lasso's dot slides down an edge, reaches the corner at a budget of 1.2, and stays there.
# Ridge's $w_2$ is never zero. When the rings tilt, ridge's dot rolls round the disc, while the
# lasso's stays in its corner.
#
# </details>
#
# A corner sticks out, so rings that come from many directions all hit it first. And the corners lie
# on the axes, where a coefficient is zero. A disc has no corners, so nothing holds ridge's dot on
# an axis.
#
# With ten features we cannot draw the diamond, but it still has corners and edges on which some
# coefficients are zero. A model with many zero coefficients is called **sparse**.
#
# ### From the budget back to the price
#
# We drew a budget, but the lasso's formula has a price. Luckily, the two lead to the same fits.
#
# Run the lasso at some price, and suppose that its $\sum_j |w_j|$ comes to 50. Could another fit
# have a lower RSS, and still keep within a budget of 50? No: with less RSS and no more penalty, it
# would have been the lasso's choice. So the lasso's fit is the best one for that budget.
#
# Every price has its matching budget, then. The higher the price, the less the fit buys, so *a
# larger $\lambda$ is a smaller budget*.
#
# <!-- slide: A price, or a budget
# The lasso's fit at a price $\lambda$ has some total size, $\sum_j |w_j|$.
#
# No fit within that budget has a lower RSS.
# @pause
# A **larger** $\lambda$ is a **smaller** budget.
# Notes: A fit with less RSS and no more penalty would have been the lasso's choice. So the two
# views give the same fits.
# -->

# %% [markdown]
# ## One coefficient: a tug of war
#
# Now we want to compute the lasso ourselves. For ridge we set the derivatives to zero and solved.
# That fails here, because $|w|$ is shaped like a V, and has no derivative at its tip. So we start
# with an easier problem: one standardised feature $x$, with one coefficient $w$.
#
# Think of a tug of war. The data pull the coefficient away from zero, and the penalty pulls it
# back. We want to know how strong each side is.
#
# For the data's side, recall the recipe of lesson 01: multiply a column by the residuals $r$, and
# add up. We call the result, $x^\top r$, the feature's **pull**. Suppose that we are guessing too
# low where $x$ is positive, and too high where it is negative. Then every product $x_i r_i$ is
# positive, and the pull says: raise $w$. Least squares obeys until the pull is zero.
#
# To set the pull against the penalty, we need to see how RSS depends on $w$. Write $y_i$ for the
# centred target of row $i$. Its prediction is $x_i w$, so its squared residual is
#
# $$(y_i - x_i w)^2 = y_i^2 - 2 x_i y_i\, w + x_i^2\, w^2 .$$
#
# Add that up over the rows:
#
# $$\mathrm{RSS} = \sum_i y_i^2 - 2 w \sum_i x_i y_i + w^2 \sum_i x_i^2 .$$
#
# Each of the three sums is just a number.
#
# - The first is the RSS at $w = 0$. No choice of $w$ changes it, so we leave it out.
# - The second is the pull at $w = 0$, where the residuals are the $y_i$ themselves. We call it $c$.
# - The third is $n$, the number of rows. A standardised column has mean 0 and variance 1, so its
#   squares average 1.
#
# Add the penalty, and we have the cost of choosing $w$, compared with staying at zero:
#
# $$\text{cost} = n w^2 - 2 c w + \lambda |w| .$$
#
# A negative cost means that the move is worth making. Here is the cost for a weak pull and for a
# strong one, with $n = 10$ and $\lambda = 20$. A dot marks the lowest point of each curve.
#
# <!-- slide: One feature: the cost is nw² − 2cw + λ|w|
# @picture
# $c = x^\top y_c$ is the feature's **pull** at zero.
# Notes: Here n is 10 and λ is 20. The penalty puts a kink at zero, and a weak pull cannot get out
# of it.
# -->

# %%
n, lam = 10, 20
w = np.linspace(-1, 3.5, 181)  # the coefficients to try

costs = {}
for c in [6, 25]:
    without_penalty = n * w**2 - 2 * c * w
    costs[c] = (without_penalty, without_penalty + lam * np.abs(w))
plots.weak_and_strong_pull(w, costs)

# %% [markdown]
# The penalty puts a kink in the curve at zero. With the weak pull, the kink is the lowest point.
# The strong pull gets the coefficient out, though not as far as it would go without the penalty.
#
# ### How strong is strong enough?
#
# When is it worth leaving zero? Try a step upwards. Then $w$ is positive, so $|w|$ is just $w$, and
# we can gather the last two terms of the cost:
#
# $$\text{cost} = n w^2 + (\lambda - 2c)\, w .$$
#
# The first term is never negative, so the step can pay only if the bracket is negative, that is, if
# $c > \lambda/2$. And then a small enough step does pay, since the square of a tiny $w$ is tinier
# still.
#
# So $\lambda/2$ is the strength of the penalty's side. In our figure it is 10, which beats a pull
# of 6 and loses to a pull of 25. A step down works in the same way, so there are three cases.
#
# *A weak pull*, between $-\lambda/2$ and $\lambda/2$. No step pays, and so
#
# $$w = 0 .$$
#
# *A strong pull upwards*, $c > \lambda/2$. Then $w$ is positive, and we are clear of the kink. So
# we can set the derivative of the cost to zero, as usual:
#
# $$2 n w - 2c + \lambda = 0 ,$$
#
# $$w = \frac{c - \lambda/2}{n} .$$
#
# For the pull of 25, that is $(25 - 10) / 10 = 1.5$, just where the figure has its purple dot.
#
# *A strong pull downwards*, $c < -\lambda/2$. This is the mirror image:
#
# $$w = \frac{c + \lambda/2}{n} .$$
#
# All three say the same thing: move $c$ towards zero by $\lambda/2$, stop if you get there, and
# then divide by $n$. Moving a number towards zero by a fixed amount, without letting it cross, is
# called **soft thresholding**. The amount is the threshold.
#
# Let us draw this rule beside those of least squares and ridge. Least squares has $\lambda = 0$, so
# it gives $c/n$. Ridge's penalty, $\lambda w^2$, turns the $n w^2$ of the cost into
# $(n + \lambda)\, w^2$, so it gives $c/(n + \lambda)$.
#
# <!-- slide: Minimise nw² − 2cw + λ|w|
# A weak pull, $|c| \le \lambda/2$, leaves $w = 0$.
# @pause
# If $c > \lambda/2$, set the derivative $2nw - 2c + \lambda$ to zero:
#
# $$w = \frac{c - \lambda/2}{n}$$
# @pause
# **Soft thresholding**: move $c$ towards zero by $\lambda/2$, but never past it.
# Notes: A first small step gains twice the pull for each unit, and costs λ. A strong pull downwards
# is the mirror image.
# -->
#
# <!-- slide: Ridge divides. The lasso subtracts.
# @picture
# Notes: One feature, with n = 10 and λ = 20. A fraction of something is never nothing. Subtracting
# leaves a flat stretch at zero.
# -->


# %%
def soft_threshold(z, t):
    size = np.maximum(np.abs(z) - t, 0)  # take t off the size of z, but stop at zero
    return np.sign(z) * size  # np.sign is 1, −1 or 0, so this puts the sign back


c = np.linspace(-40, 40, 81)
rules = {"least squares": c / n, "lasso": soft_threshold(c, lam / 2) / n, "ridge": c / (n + lam)}
plots.coefficient_by_pull(c, rules)

# %% [markdown]
# *Ridge divides, and the lasso subtracts.* Ridge's penalty is like a spring, which goes slack at
# zero, so even the weakest pull moves the coefficient a little. The lasso's penalty keeps its full
# strength all the way to zero. That gives its line a flat stretch, in which every pull leaves the
# coefficient at exactly zero. It is the diamond's corner again, seen from one coefficient.

# %% [markdown]
# ## From scratch: one coefficient at a time
#
# We can solve the lasso for one feature, and we have ten. So we let them take turns.
#
# Hold nine coefficients still, and subtract their share of the predictions from $y_c$. What is left
# is a problem with one feature, and soft thresholding solves it. Then move on to the next
# coefficient, and do the same.
#
# On the map of the coefficients, each turn goes downhill along just one axis, or coordinate. So the
# method is called **coordinate descent**. One pass through all the features is a *sweep*.
#
# <!-- slide: Coordinate descent: one coefficient at a time
# @code
# Notes: Z is standardised and yc is centred. Each turn is the problem with one feature, which soft
# thresholding solves.
# -->


# %%
def lasso(Z, yc, lam, sweeps=200):
    w = np.zeros(Z.shape[1])
    for _ in range(sweeps):
        for j in range(len(w)):
            x = Z[:, j]
            w[j] = 0  # take feature j out
            c = x @ (yc - Z @ w)  # its pull on what the others leave
            w[j] = soft_threshold(c, lam / 2) / (x @ x)  # x @ x is n
    return w


# %% [markdown]
# Why sweep more than once? Because each move changes what is left for the others. Let us give our
# function the doctor's problem, and stop it after different numbers of sweeps.

# %%
lam = 4000
after = {"": diabetes.features}
for sweeps in [1, 2, 3, 10, 200]:
    after[f"sweep {sweeps}"] = lasso(Z, yc, lam, sweeps).round(1)
rl.table(after)

# %% [markdown]
# In the first sweep, `age` has the first turn, and takes credit for what other features explain
# better. By the second, they have had their say, and `age` is back at zero.
#
# No move can raise the cost, and as we go on sweeping, the coefficients settle at the lasso's
# answer. Here ten sweeps are as good as 200. Let us add that answer to our bars.
#
# <!-- slide: The lasso on the diabetes data
# @picture
# Five coefficients are exactly zero.
# Notes: These are the earlier bars again, with the lasso added. Of the six blood tests, only s3 and
# s5 are left.
# -->

# %%
w = lasso(Z, yc, lam)
fits["lasso, λ = 4,000"] = w
plots.diabetes_bars(fits, alt="The lasso keeps sex, bmi, bp, s3 and s5. Its other five are zero.")

# %% [markdown]
# Five coefficients are exactly zero. Of the six blood tests, the doctor needs only two, `s3` and
# `s5`. And where ridge squashed every bar, the lasso has left `bmi` almost as long as least squares
# had it. The fit has chosen its own features.
#
# ### How the tug of war ends
#
# As a coefficient grows, the residuals shrink, and so its feature's pull weakens. With the
# coefficient at $w$, the residuals are $y_i - x_i w$, and
#
# $$\text{pull} = \sum_i x_i (y_i - x_i w) = c - nw .$$
#
# Where does that end? For a strong pull upwards, we found that $nw = c - \lambda/2$. So
#
# $$\text{final pull} = c - (c - \lambda/2) = \lambda/2 .$$
#
# The coefficient moves until the two sides balance. So every feature *in the model*, with a
# coefficient that is not zero, should end with a pull of the same size. Let us draw all ten and
# see.
#
# <!-- slide: The lasso on the diabetes data: the final pulls
# @picture
# In the model: a pull of exactly $\pm\lambda/2$. Out: no more than that.
# Notes: A pull is the feature times the residuals, added up. λ is 4,000, so the limit is 2,000.
# -->

# %%
residuals = yc - Z @ w
pulls = Z.T @ residuals  # one for each column of Z
plots.final_pulls(diabetes.features, pulls, w, lam)

# %% [markdown]
# The five features in the model are tied: each pulls with exactly $\lambda/2$, in the direction of
# its coefficient. The five that are out pull too, but not hard enough (`s6` only just falls short).
# This pattern is the mark of a finished lasso, and you can use it to check any solver.
#
# ### The lasso in scikit-learn
#
# scikit-learn's `Lasso` uses coordinate descent too. As with ridge, we put it in a pipeline after
# `StandardScaler`, which standardises the features.
#
# One thing differs. `Lasso` divides RSS by $2n$ before it adds the penalty. To keep the two in the
# same balance, we must divide our $\lambda$ by $2n$ as well:
#
# $$\text{alpha} = \frac{\lambda}{2n} .$$
#
# <!-- slide: The lasso in scikit-learn
# `make_pipeline(StandardScaler(), Lasso(alpha))`
#
# `Lasso`'s alpha is $\lambda / (2n)$. `Ridge`'s alpha is $\lambda$.
# Notes: This is the call to use from now on. Its coefficients agree with ours.
# -->

# %%
from sklearn.linear_model import Lasso
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

n = len(diabetes.y)
model = make_pipeline(StandardScaler(), Lasso(alpha=lam / (2 * n)))
model.fit(diabetes.X, diabetes.y)

theirs = model[-1].coef_  # model[-1] is the pipeline's last step
rl.table({"": diabetes.features, "from scratch": w.round(1), "scikit-learn": theirs.round(1)})

# %% [markdown]
# The two agree, on the numbers and on the zeros. This is the call to use from now on.

# %% [markdown]
# ## The lasso path
#
# Each $\lambda$ gives the doctor a different list of tests. The coefficients for every $\lambda$,
# taken together, are called the lasso's **path**. Start with a price so high that all are zero, and
# lower it. The features then *enter* one by one, each when its pull reaches $\lambda/2$.
#
# The explorer starts at a high price. Its left panel draws the path as you lower $\lambda$, and its
# right panel shows the coefficients where you have stopped.
#
# > **Predict.** In our first figure, the features most correlated with the target were `bmi`, `s5`,
# > `bp` and `s4`. Will those be the first four to enter?
#
# <!-- slide: Predict
# In the diabetes data, `bmi`, `s5`, `bp` and `s4` are the most correlated with the target.
#
# As $\lambda$ falls, features enter the lasso one by one.
#
# **Will those be the first four?**
# Notes: Most say yes. Ask what a feature's pull is measured against.
# -->
#
# <!-- slide: The diabetes data: lower λ, and let features in
# @output
# @pause
# No. `s3` is fourth, and `s4` has to wait.
# Notes: Move left from the opening position, and call out each new feature. s4 is the eighth.
# -->

# %%
explore.features_entering()

# %% [markdown]
# > **Try.** Move left, one step at a time. Which feature enters third, and which fourth? How many
# > are in when `s4` joins them?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# After `bmi` and `s5` comes `bp`, but the fourth is `s3`. Seven features are in before `s4` joins
# them, at $\lambda = 800$. A pull is measured against the *residuals*, so it counts only what the
# features already in have left unexplained.
#
# </details>
#
# > **Quick check.** You are given a budget: $\sum_j |w_j|$ must be at most 60. What is the smallest
# > $\lambda$ on the slider that keeps within it?

# %%
answer = ...
rl.exercise("price-for-budget").check(answer)

# %% [markdown]
# To draw a path of your own, use `rl.lasso_path`, just as we used `rl.ridge_path` for the ridge
# trace.
#
# <!-- slide: The whole lasso path of the diabetes data
# @picture
# Notes: Read it from right to left. Each line leaves zero at a knot. Least squares is at the far
# left.
# -->

# %%
lams = np.geomspace(10, 100_000, 60)  # evenly spread on a logarithmic axis
path = rl.lasso_path(diabetes.frame, diabetes.y, lams, standardize=True)
plots.trace(path, alt="From right to left, ten lines leave zero one after another.")

# %% [markdown]
# Read it from right to left. In a ridge trace the lines fade towards zero together. Here each line
# lies exactly on zero until its own moment: `bmi` and `s5` set off at nearly 40,000, and `bp` at
# about 20,000. A value of $\lambda$ at which a feature enters (or, now and then, leaves again) is
# called a **knot** of the path.
#
# Where should the doctor stop? As with ridge, held-out rows decide, and lesson 07 shows how.
#
# ### How good is a short list?
#
# The lasso does two jobs: it chooses features, and it shrinks the coefficients of those that it
# keeps. To judge the choice alone, we **refit**: we run plain least squares on just the chosen
# features.
#
# Let us try that on the first three to enter. `rl.lasso` is called just like `rl.ridge`. As in
# lesson 01, `.score` gives $R^2$, which is 0 for guessing the mean and 1 for a perfect fit.
#
# <!-- slide: Diabetes: the first three features to enter
# @output
# The lasso shrinks what it keeps. **Refit** to judge its list.
# Notes: The three are bmi, bp and s5. These are scores on the training rows.
# -->

# %%
short = rl.lasso(Z, yc, 15_000)
three = Z[:, short.coef != 0]  # the columns that it kept: bmi, bp and s5

print(f"R² {short.score(Z, yc):.2f}: the lasso, with three features in")
print(f"R² {rl.ols(three, yc).score(three, yc):.2f}: least squares on those three")
print(f"R² {rl.ols(Z, yc).score(Z, yc):.2f}: least squares on all ten")

# %% [markdown]
# The lasso's own score is well below that of all ten features. But most of that gap comes from
# shrinking, which the refit undoes. So three features do nearly as well as ten on these patients,
# and only one of them is a blood test.

# %% [markdown]
# ## The trap: reading a zero as "irrelevant"
#
# At $\lambda = 4{,}000$ the lasso gave `s4` a zero. It is tempting to report that `s4` has nothing
# to do with the disease. Yet in our first figure, only three features were more correlated with the
# target. How can both be true?
#
# For a clue, let us compare `s4` with `s3` and `s5`, the two blood tests that were kept.

# %%
for name in ["s3", "s5"]:
    correlation = np.corrcoef(diabetes.frame["s4"], diabetes.frame[name])[0, 1]
    print(f"correlation of s4 with {name}: {correlation:.2f}")

# %% [markdown]
# So `s4` is strongly correlated with `s3` and `s5`: once you know those two, you can make a good
# guess at it. Suppose that the clinic had never done them. We remove their columns, and fit again
# at the same $\lambda$.
#
# <!-- slide: Trap: a zero does not mean irrelevant
# @picture
# Without `s3` and `s5`, the lasso needs `s4`.
# Notes: The diabetes data, with λ = 4,000 in both panels. s4 is correlated with both of the tests
# that we removed.
# -->

# %%
removed = [diabetes.features.index("s3"), diabetes.features.index("s5")]  # their column numbers
again = lasso(np.delete(Z, removed, axis=1), yc, lam)  # the other eight columns

plots.before_and_after_removal(diabetes.features, w, removed, again)

# %% [markdown]
# Now `s4` has one of the largest coefficients. The patients are the same, and so is `s4`. It had a
# zero only because other tests had already said what it has to say.
#
# So a zero means *adds too little, given the other features, at this $\lambda$*. That is good
# enough for deciding which tests to skip. It does not tell us what is related to the disease, or
# what causes it.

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
# ### 1. Recall: soft thresholding
#
# Without looking back, soft-threshold every entry of the array `z`, with the threshold `t`.


# %%
def my_soft_threshold(z, t):
    return ...


rl.exercise("soft-threshold").check(my_soft_threshold)

# %% [markdown]
# ### 2. Build: no negative coefficients
#
# When the coefficients are amounts, as of the ingredients in a mixture, none can be negative.
# Minimise $\mathrm{RSS} + \lambda \sum_j |w_j|$ with every $w_j \ge 0$, by coordinate descent.
# Which of our three cases has to change?
#
# Start at zero, update the columns from first to last, and return $w$ after exactly `sweeps`
# sweeps. No update may leave a negative value. Use `X` and `y` as they are, with no intercept. The
# columns are not standardised, so divide by $x^\top x$ in place of $n$.


# %%
def non_negative_lasso(X, y, lam, sweeps):
    return ...


rl.exercise("non-negative-lasso").check(non_negative_lasso)

# %% [markdown]
# ### 3. Derive: the second knot
#
# Two standardised features have $n$ rows and correlation $\rho$ (rho), so that
# $x_1^\top x_1 = x_2^\top x_2 = n$ and $x_1^\top x_2 = n\rho$. Least squares gives them the
# coefficients `a` and `b`. (There is no intercept here.) Suppose that $a > |b| > 0$, so that the
# first enters the lasso first.
#
# At what $\lambda$ does the second enter? Use the normal equations to write both pulls at zero in
# terms of `a` and `b`. Then find $w_1$ while it is alone, and the pull that this leaves for the
# second feature. Work on paper, and return a formula, with no fitting or searching. Take care: `b`
# may be negative.


# %%
def second_knot(n, rho, a, b):
    return ...


rl.exercise("second-knot").check(second_knot)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# The normal equations give the two pulls at zero:
#
# $$x_1^\top y_c = n(a + \rho b) , \qquad x_2^\top y_c = n(\rho a + b) .$$
#
# The first is positive. So while $w_2 = 0$, soft thresholding gives
#
# $$w_1 = a + \rho b - \frac{\lambda}{2n} .$$
#
# The residuals are then $y_c - x_1 w_1$, and the pull of the second feature is
#
# $$x_2^\top y_c - n\rho\, w_1 = n b (1 - \rho^2) + \rho \frac{\lambda}{2} .$$
#
# It enters when that reaches $\pm\lambda/2$. The plus sign gives $\lambda = 2nb(1 + \rho)$, and the
# minus sign $\lambda = -2nb(1 - \rho)$. Only one of them is positive, so
#
# $$\lambda = 2n\,(|b| + \rho b) .$$
#
# Put that back, and $w_1 = a - |b|$, whatever the correlation. The explorer of the diamond has
# $a = 2$ and $b = 0.8$, which is why you reached the corner at a budget of 1.2.
#
# </details>
#
# ### 4. Judge: is this the lasso?
#
# A colleague has written a solver, and sends you its coefficients for our patients at
# $\lambda = 1{,}000$. You work out each feature's pull.

# %%
sent = np.array([0, -7.109, 24.568, 12.939, -2.16, 0, -9.904, 0, 22.814, 1.462])
rl.table({"": diabetes.features, "w": sent, "pull": (Z.T @ (yc - Z @ sent)).round()})

# %% [markdown]
# Without fitting anything, say what you were sent. Answer with a letter, in quotes.
#
# - **A.** The lasso at $\lambda = 1{,}000$, as they say.
# - **B.** The lasso, but at $\lambda = 500$.
# - **C.** The lasso, but at $\lambda = 2{,}000$.
# - **D.** A descent that was stopped too soon.
# - **E.** A least-squares refit of seven features.

# %%
answer = ...
rl.exercise("audit-a-lasso").check(answer)

# %% [markdown]
# ## Summary
#
# - The lasso minimises $\mathrm{RSS} + \lambda \sum_j |w_j|$. A larger $\lambda$ is a smaller
#   budget.
# - Its budget is a diamond, whose corners give exact zeros. Ridge's disc has no corners.
# - For one coefficient, the answer is soft thresholding: a weak pull gives zero, and a strong one
#   is cut by $\lambda/2$. Coordinate descent applies that to each coefficient in turn.
# - In scikit-learn, use `make_pipeline(StandardScaler(), Lasso(alpha=lam / (2 * n)))`.
# - The path shows the features entering as $\lambda$ falls. A zero means that a feature adds too
#   little, given the others. It does not mean irrelevant.
#
# {{next}}
#
# <!-- slide: To take away
# - The lasso charges for absolute values, and gives exact zeros.
# - A larger λ is a smaller budget.
# - Ridge divides. The lasso subtracts.
# - A zero does not mean irrelevant.
# Notes: Next comes nearly the same path, with no penalty at all.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### A feature can leave again
#
# You might expect that a feature, once in, stays in as the price falls. Given no values of
# $\lambda$, `rl.lasso_path` finds every knot exactly, so we can check.

# %%
exact = rl.lasso_path(diabetes.frame, diabetes.y, standardize=True)
plots.knots_table(exact)

# %% [markdown]
# There are twelve knots for ten features, because `s3` leaves and comes back. Let us look closely
# at that end of the path, with $\lambda$ on an ordinary scale.

# %%
plots.path_close_up(exact, ["s3", "s4"], up_to=220)

# %% [markdown]
# As $\lambda$ falls, `s3` shrinks to zero, rests there, and returns with the *opposite* sign. The
# best coefficient for a feature depends on the others, and they are still changing.
#
# Notice too that the lines are straight from knot to knot. That holds for every lasso path, and it
# is why the knots are all that `rl.lasso_path` needs to find. In our figure of the whole path, it
# was the logarithmic axis that bent them.
#
# ### The optimality conditions
#
# We saw that the features in the model end with equal pulls. Written out, with $r$ for the
# residuals and $x_j$ for column $j$ of $Z$, these are the lasso's **optimality conditions**:
#
# $$x_j^\top r = \frac{\lambda}{2}\, \mathrm{sign}(w_j) \quad \text{if } w_j \ne 0 ,$$
#
# $$|x_j^\top r| \le \frac{\lambda}{2} \quad \text{if } w_j = 0 .$$
#
# They say that no coefficient can do better by moving alone. Could several do better by moving
# together? For a tiny move, the change in RSS is the sum of the changes that each would make alone,
# and so is the change in the penalty. If no part gains, the sum cannot gain.
#
# And the cost is one bowl, creased but with no second dip, so a point that no tiny move improves is
# the lowest of all. That is why coordinate descent cannot come to rest in the wrong place.
#
# The conditions also give the first knot. With every coefficient at zero, $r = y_c$. That is the
# answer for as long as no pull is above $\lambda/2$ in size.

# %%
print(f"twice the largest pull at zero: {2 * np.abs(Z.T @ yc).max():.0f}")
print(f"the first knot:                 {exact.lams[0]:.0f}")

# %% [markdown]
# There is no point in trying a larger $\lambda$ than this one.
#
# ### The lasso as a quadratic programme
#
# Here is a quite different way to the same answer. A **quadratic programme** asks for the lowest
# point of a smooth bowl, within straight walls. There are general solvers for that, but first we
# must get rid of the kink in $|w|$.
#
# Write each coefficient as a difference of two parts, $w_j = u_j - v_j$, where neither part may be
# negative. Then charge for $u_j + v_j$. We could make $-3$ as $2 - 5$ and pay 7, but it is cheapest
# as $0 - 3$. At the cheapest, one part is zero and $u_j + v_j = |w_j|$. So we minimise
#
# $$\mathrm{RSS} + \lambda \sum_j (u_j + v_j) , \qquad \text{with every } u_j \ge 0 \text{ and } v_j \ge 0 .$$
#
# SciPy's `minimize` can do that. We give it a starting point, the walls as `bounds`, and a function
# for the cost. `jac=True` says that our function returns the gradient too.

# %%
from scipy.optimize import minimize


def cost_and_gradient(parts):
    u, v = parts[:10], parts[10:]
    r = yc - Z @ (u - v)
    of_rss = -2 * Z.T @ r  # its derivative for each w
    gradient = np.append(of_rss + lam, -of_rss + lam)  # along each u, then each v
    return r @ r + lam * parts.sum(), gradient


walls = [(0, None)] * 20  # each part is at least 0, with no upper limit
parts = minimize(cost_and_gradient, np.zeros(20), jac=True, bounds=walls, tol=1e-14).x
print("the same as coordinate descent:", np.allclose(parts[:10] - parts[10:], w, atol=0.01))

# %% [markdown]
# Two methods with nothing in common have found the same coefficients.
#
# ### Is that number a price or a budget?
#
# Every price has a matching budget: the $\sum_j |w_j|$ that the lasso spends at that price. Let us
# find those budgets for our patients.

# %%
spent = []
for price in lams:
    spent.append(np.abs(rl.lasso(Z, yc, price).coef).sum())

plots.spending_by_price(lams, spent)

# %% [markdown]
# The two run in opposite directions. At the far right the price is so high that the lasso buys
# nothing.
#
# Some books write $\lambda$ for the budget. Suppose that you read "the lasso with $\lambda = 30$"
# in one of them, and pass 30 to a function that expects a price. For our patients, a budget of 30
# matches a price of about 20,000.

# %%
for price in [30, 20_000]:
    coef = rl.lasso(Z, yc, price).coef
    print(f"λ = {price:5}: spends {np.abs(coef).sum():3.0f}, on {np.count_nonzero(coef)} features")

# %% [markdown]
# You wanted two features, and got all ten. To tell which a source means, see which way the zeros
# come. If a larger number gives more zeros, it is a price.
#
# ### Does the lasso predict better?
#
# `prostate` relates a blood marker to eight clinical measurements in 97 men. Its `groups` mark a
# standard split, of 67 rows for training and 30 held out. The two values of $\lambda$ below are
# just examples.
#
# You can check our least squares against *The Elements of Statistical Learning*. That book divides
# by $n - 1$ when it works out a variance, so we ask for the same with `ddof=1`.

# %%
prostate = rl.datasets.load("prostate")
P = (prostate.X - prostate.X.mean(axis=0)) / prostate.X.std(axis=0, ddof=1)
marker = prostate.y


def three_fits(rows):
    return {
        "least squares": rl.ols(P[rows], marker[rows]),
        "ridge": rl.ridge(P[rows], marker[rows], 24),
        "lasso": rl.lasso(P[rows], marker[rows], 28),
    }


old, new = prostate.groups == "train", prostate.groups == "test"
plots.prostate_table(prostate.features, three_fits(old), P[new], marker[new])

# %% [markdown]
# The lasso has the lowest held-out MSE, with only half of the features. But 30 rows are a small
# test. Let us repeat it on 200 random splits, and add a fourth method: least squares, refitted on
# the features that the lasso chose.

# %%
rng = np.random.default_rng(0)
errors = {"least squares": [], "ridge": [], "lasso": [], "lasso, refitted": []}
for _ in range(200):
    order = rng.permutation(97)  # the row numbers, shuffled
    old, new = order[:67], order[67:]
    found = three_fits(old)
    for name, fit in found.items():
        errors[name].append(np.mean((marker[new] - fit.predict(P[new])) ** 2))
    kept = P[:, found["lasso"].coef != 0]
    refit = rl.ols(kept[old], marker[old])
    errors["lasso, refitted"].append(np.mean((marker[new] - refit.predict(kept[new])) ** 2))

for name in errors:
    print(f"mean held-out MSE {np.mean(errors[name]):.2f}: {name}")

# %% [markdown]
# The lasso's win was the luck of one split: on average it is the worst of the four. Its short list
# is not to blame, since the same features, refitted, do as well as all eight. At this $\lambda$ it
# shrinks them too much.
#
# With $\lambda$ well chosen for each, the lasso tends to beat ridge where a few features matter a
# lot, and to lose where many matter a little.
#
# ### Further practice
#
# **Find the bugs.** For centred `X` and `y`, this should return the first knot: the smallest
# $\lambda$ at which every coefficient is zero. It has more than one bug.


# %%
def first_knot(X, y):
    return ...  # delete this line, and mend the code below
    return (X.T @ y).max()


rl.exercise("first-knot").check(first_knot)

# %% [markdown]
# **Investigate.** Fit the lasso to all 97 rows of `prostate`, standardised, with $\lambda = 40$.
# Does any feature get a zero although its correlation with the target is above one half? Answer
# with its name, or `"none"`.

# %% tags=["notebook"]
answer = ...
rl.exercise("related-but-zero").check(answer)
