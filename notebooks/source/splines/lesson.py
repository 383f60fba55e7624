# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - fit a curve by least squares, and say where a polynomial goes wrong;
# - build a spline from scratch, and fit one in statsmodels and in scikit-learn;
# - control how much it bends, by its knots or by a penalty;
# - give each feature a curve of its own, and test, draw and use that model.

# %% [markdown]
# ## How can a linear model bend?
#
# In a test of motorcycle helmets, a sensor records the acceleration of a head just after a crash.
# Time is in milliseconds, and acceleration is in g, the pull of gravity.
#
# <!-- slide: A head in a motorcycle crash
# @picture
# Notes: There are 133 readings. LWLR could follow them, but it gives no coefficients to test.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

crash = rl.datasets.load("mcycle")
time, y = crash.X[:, 0], crash.y
grid = np.linspace(time.min(), time.max(), 300)  # the times at which we draw a curve

line = rl.ols(time, y)
plots.crash_curves(
    crash,
    grid,
    {"least squares": line.predict(grid)},
    alt="The readings lie flat, plunge, rebound and settle. A straight line misses all of that.",
)

# %% [markdown]
# Nothing happens at first. Then the head is thrown one way, rebounds, and settles. A straight line
# is hopeless.
#
# Lesson 02's locally weighted regression, LWLR, could follow this shape. But it makes a new fit for
# every query, so it leaves us no single set of coefficients. We would like a curve that keeps all
# of lesson 13: formulas, F tests, intervals, and other features alongside.
#
# Lesson 12 showed the way, when it fitted a square root: least squares never asks where its columns
# came from. We can give it $x$, $x^2$ and $x^3$ as three features, and it will fit
#
# $$\hat{y} = b + w_1 x + w_2 x^2 + w_3 x^3 .$$
#
# This is a curve in $x$, but it is still a sum of columns times coefficients, and that is all that
# "linear" means. A set of columns made from one feature is called a **basis**. Think of them as
# ingredients: least squares chooses how much of each to use, and our job is to supply good ones.
#
# ## Polynomials, and their ends
#
# The powers of $x$ are the obvious ingredients. They make a **polynomial**, whose **degree** is the
# highest power. A higher degree allows more bends.
#
# <!-- slide: A basis: new columns from one feature
#
# $$\hat{y} = b + w_1 x + w_2 x^2 + w_3 x^3$$
#
# A curve in $x$, but still **linear in the coefficients**.
#
# So it is still least squares.
# Notes: The columns are ingredients. Least squares chooses how much of each to use.
# -->


# %%
def powers(x, degree):
    columns = []
    for power in range(1, degree + 1):
        columns.append(x**power)
    return np.column_stack(columns)  # side by side


curves = {}
for degree in [3, 6, 10]:
    curves[f"degree {degree}"] = rl.ols(powers(time, degree), y).predict(powers(grid, degree))
plots.crash_curves(
    crash,
    grid,
    curves,
    alt="Degree 3 misses the plunge. Degree 10 follows it, but ripples at both ends.",
)

# %% [markdown]
# It takes a high degree to follow the plunge, and by then the curve ripples at the start, where the
# data are flat. Can we trust it? We test it by ten-fold cross-validation, as in lesson 07. These
# rows are in time, but we may shuffle them: we want to fill in between the readings, and not to
# forecast.
#
# Our function keeps the curve from each of the ten fits, so it takes two tables of powers. `B` has
# a row for each reading, to fit on. `B_grid` has a row for each of the 300 times in `grid`, to draw
# with.

# %%
from sklearn.model_selection import KFold

folds = KFold(10, shuffle=True, random_state=2)


def ten_fits(B, B_grid):
    curves, errors = [], []
    for train, held_out in folds.split(B):
        fit = rl.ols(B[train], y[train])
        curves.append(fit.predict(B_grid))
        errors.append(np.mean((y[held_out] - fit.predict(B[held_out])) ** 2))
    return curves, np.sqrt(np.mean(errors))  # the ten curves, and the held-out RMSE


# %% [markdown]
# Each fit sees nine tenths of the readings, so we would hope for ten curves that are much alike.
#
# <!-- slide: Crash data: ten fits of a polynomial
# @picture
# Notes: Each fit leaves out one fold of ten. Look at the right-hand end, where readings are few.
# -->

# %%
line_curves, line_rmse = ten_fits(powers(time, 1), powers(grid, 1))
print(f"a straight line: held-out RMSE {line_rmse:.0f}")

polynomial = ten_fits(powers(time, 10), powers(grid, 10))
plots.crash_ten_fits(
    crash,
    grid,
    {"degree 10": polynomial},
    alt="Ten polynomials agree in the middle. At the right end, one flies off the plot.",
)

# %% [markdown]
# They agree in the middle, but look at the right-hand end. One fit did not see the last reading,
# and it flies off the plot. That one miss is so large that, on held-out rows, the polynomial does
# hardly better than the straight line.
#
# A polynomial is one formula for the whole range. We raised its degree to let it bend in the
# middle, and that set it loose at the ends too, where few readings hold it. In the words of lesson
# 12, the last reading has a leverage of 0.99: it decides its own fitted value almost alone. Take it
# away, and the end is free to swing.
#
# We want ingredients that let the curve bend where it needs to, and keep it stiff elsewhere.
#
# ## Build the curve in pieces
#
# Let us cut the time axis at a few places, called **knots**. For each knot $c$ we make a column
# that is zero up to the knot, and only then switches on. Whatever its coefficient, it adds nothing
# to the left of $c$. Here are three ways to switch on.
#
# <!-- slide: A column that switches on at a knot c
# @picture
# Notes: Each is zero to the left of the knot. The first changes the height, the second the slope,
# and the third starts so gently that the join cannot be seen.
# -->

# %%
plots.knot_columns()

# %% [markdown]
# The first is an indicator: 0 before the knot, and 1 after it. Each such column lets the *height*
# jump, so the fit is a staircase, or **step function**.
#
# The second gets rid of the jump, by growing from zero. It is shaped like a hinge, and we write it
#
# $$(x - c)_+ ,$$
#
# which means $x - c$ when that is positive, and 0 otherwise. Take $x + 2\,(x - 5)_+$. Up to 5 the
# hinge is off, and the slope is 1. After 5 it is on, and the slope is 3. So a hinge changes the
# *slope*, while the two pieces still meet.
#
# The third gets rid of the corner too, by cubing the hinge:
#
# $$(x - c)_+^3 .$$
#
# A tenth past the knot, this is only a thousandth. It starts so gently that neither the slope nor
# the slope's own derivative jumps. Think of the curve as a road. At a plain hinge, a car would have
# to spin on the spot. At a cubed hinge, the driver eases the wheel round, and the passengers cannot
# tell where the bend began.
#
# Now we can assemble a curve. Start with a cubic, a polynomial of degree 3. Then add one cubed
# hinge for each knot $c_j$, with its own coefficient $v_j$:
#
# $$\hat{y} = b + w_1 x + w_2 x^2 + w_3 x^3 + \sum_j v_j\, (x - c_j)_+^3 .$$
#
# Between any two knots this is just a cubic, and at each knot it turns smoothly into another. A
# curve made of polynomial pieces joined like this is a **spline**, and ours is a *cubic* spline.
#
# One function can build all three kinds. Degree 3 gives the cubic spline, and degree 1 the hinges.
# Degree 0 gives the steps, since a number to the power 0 is 1. `np.where(test, a, b)` takes `a`
# where the test is true, and `b` elsewhere.
#
# <!-- slide: A cubic spline
# A cubic, and a cubed hinge at each knot $c_j$:
#
# $$\hat{y} = b + w_1 x + w_2 x^2 + w_3 x^3 + \sum_j v_j\, (x - c_j)_+^3$$
#
# Cubic pieces, joined smoothly.
# Notes: The plus sign means: zero when negative. There are three columns, and one more for each knot.
# -->
#
# <!-- slide: A spline's basis from scratch
# @code
# Notes: Degree 0 gives steps, degree 1 a broken line, and degree 3 a cubic spline.
# -->


# %%
def spline_basis(x, knots, degree):
    columns = []
    for power in range(1, degree + 1):  # the polynomial
        columns.append(x**power)
    for knot in knots:  # zero until x passes the knot
        columns.append(np.where(x > knot, (x - knot) ** degree, 0))
    return np.column_stack(columns)


# %% [markdown]
# Where should the knots go? A good habit is to put them at quantiles of the feature, so that every
# piece has about as many readings. Seven knots make eight pieces.
#
# <!-- slide: Crash data: three fits with the same seven knots
# @picture
# Notes: The faint upright lines are the knots. All three are ordinary least squares.
# -->

# %%
knots = np.quantile(time, np.arange(1, 8) / 8)  # at 1/8, 2/8, ..., 7/8 of the readings

curves = {}
for name, degree in [("steps", 0), ("hinges", 1), ("cubic spline", 3)]:
    fit = rl.ols(spline_basis(time, knots, degree), y)
    curves[name] = fit.predict(spline_basis(grid, knots, degree))
plots.crash_curves(
    crash,
    grid,
    curves,
    knots,
    alt="A staircase, a broken line and a smooth curve all follow the plunge.",
)

# %% [markdown]
# The staircase jumps at the knots, the broken line turns corners there, and in the cubic spline we
# cannot see the joins at all.
#
# The spline has three powers and seven hinges. That is ten columns, just as many as our polynomial
# had, so it is a fair race. Let us give it the same ten folds.
#
# <!-- slide: Crash data: ten columns each, and the same ten folds
# @picture
# Notes: The number of coefficients is the same. Nearly all of the spline's gain is at the last reading.
# -->

# %%
spline = ten_fits(spline_basis(time, knots, 3), spline_basis(grid, knots, 3))
plots.crash_ten_fits(
    crash,
    grid,
    {"degree 10": polynomial, "cubic spline": spline},
    alt="The ten splines stay close together, even at the ends.",
)

# %% [markdown]
# The ten splines stay together, and the held-out error is about halved. Nearly all of that gain is
# at the last reading. On the others, the polynomial's RMSE is 25 and the spline's is 23.
#
# So what the spline has bought us is a steady end, for no more coefficients. Its knots are close
# together round the plunge, while its long last piece is a single cubic, with little room to swing.
#
# ## The same curve, from bumps
#
# Our hinges are easy to build, but their coefficients are hard to read. Each changes everything to
# the right of its knot. And neighbouring hinges look so alike that their columns are nearly
# collinear.
#
# We can do better. Add up a few neighbouring cubed hinges in just the right amounts, and they rise,
# fall, and then cancel for good. What is left is a smooth bump, called a **B-spline**. Libraries
# use these as their basis.
#
# <!-- slide: Crash data: a spline is a sum of bumps
# @picture
# Notes: The bumps are B-splines, for the same seven knots. Each coefficient sets one bump's height.
# The sum is the curve that the cubed hinges gave.
# -->

# %%
plots.bumps_add_up(crash, grid, knots)

# %% [markdown]
# On the left are the bumps for our seven knots, with one shaded. There are eleven, counting the
# half bump at each end: as many as our ten columns and the intercept.
#
# On the right, least squares has multiplied each bump by a coefficient, which stretches it or turns
# it upside down. Add them up, and we have exactly the same curve as before. But now each
# coefficient raises or lowers the curve only where its own bump stands.
#
# ### How many knots?
#
# The explorer draws the bumps under the fit. It starts with no knots, where four wide bumps make a
# plain cubic.
#
# > **Predict.** Each new knot adds a bump. As we go from no knots to 30, what will the error on the
# > training rows do? And the error on held-out rows?
#
# <!-- slide: Predict
# We fit a cubic spline to the crash data, with more and more knots.
#
# **What happens to the training error? And to the held-out error?**
# Notes: Ask for a guess at the best number of knots, for 133 readings.
# -->
#
# <!-- slide: Crash data: a spline over its basis of bumps
# @output
# @pause
# Too few knots underfit, and too many overfit.
# Notes: More knots make narrower bumps, and narrower bumps can follow the noise.
# -->

# %%
explore.spline_knots()

# %% [markdown]
# > **Try.** Add knots. How many does it take to bring the held-out RMSE under 25? What do 30 knots
# > do to the curve, and to the two errors?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Four knots are enough, and anything from five to ten does about equally well. With 30 the curve
# wiggles after the noise. The training error is lower, but the held-out error is higher.
#
# </details>
#
# So the number of knots is a hyperparameter, like the bandwidth of lesson 02.
#
# In a statsmodels formula, `bs` makes the bumps. Its `df` is the number of degrees of freedom to
# spend: that is, of columns besides the intercept. A cubic needs three, and each knot one more, so
# it places `df` − 3 knots, at quantiles. With `df=10` we should get our own spline again.
#
# <!-- slide: A spline in a formula
# `smf.ols("acceleration ~ bs(time, df=10)", table)`
# @picture
# Notes: df counts columns: three, and one for each knot. The predictions are those of our own basis.
# -->

# %%
import pandas as pd
import statsmodels.formula.api as smf

table = pd.DataFrame({"time": time, "acceleration": y})
result = smf.ols("acceleration ~ bs(time, df=10)", table).fit()

theirs = result.predict(pd.DataFrame({"time": grid}))
print("the same curve as ours:", np.allclose(theirs, curves["cubic spline"]))
plots.effect(result, "time")

# %% [markdown]
# It is the same curve, and since it is least squares, it comes with a confidence band. The band
# rests on lesson 11's assumption of equal noise everywhere. So it is too wide in the quiet start,
# and too narrow in the noisy rebound.
#
# ## Many knots, and a penalty
#
# There is another way to control the bending. Take more knots than we could need, and hold the
# coefficients back with the ridge penalty of lesson 03:
#
# $$\mathrm{RSS} + \lambda \sum_j w_j^2 .$$
#
# Here $w_j$ is the coefficient of the $j$th bump. A bump must now lower RSS enough to pay for its
# height. One with many readings under it can afford to stay tall, while one that chases a stray
# reading or two is cut down. This is a **penalised spline**, and it is simply ridge regression on a
# basis.
#
# > **Predict.** We take 30 evenly spaced knots, and begin with almost no penalty. What shape will
# > the curve have when $\lambda$ is huge?
#
# <!-- slide: Predict
# A **penalised spline** has many bumps, with coefficients $w_j$, and minimises
#
# $$\mathrm{RSS} + \lambda \sum_j w_j^2$$
#
# **What shape is the curve when λ is huge?**
# Notes: This is ridge on a basis. Remind them that the intercept is not penalised.
# -->
#
# <!-- slide: Crash data: 30 knots, and a penalty
# @output
# @pause
# First the wiggles shrink, and then the signal.
# Notes: With a huge penalty only the intercept is left, and the curve is flat at the mean.
# -->

# %%
explore.spline_penalty()

# %% [markdown]
# > **Try.** Raise $\lambda$. Where is the held-out RMSE lowest? What is left at the far right?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The held-out RMSE is lowest near $\lambda = 0.3$. By then the wiggles on the right have halved,
# and the plunge has lost only a tenth of its depth. Beyond that, the plunge shrinks fast. In the
# end only the intercept is left: a flat line at the mean.
#
# </details>
#
# In scikit-learn, `SplineTransformer` makes the bumps, and a pipeline passes them on to `RidgeCV`,
# which chooses $\lambda$ by cross-validation. We do not standardise here, because the bumps are
# already on one scale. Let us set it beside lesson 02's local fit, with a bandwidth that suits
# these data.
#
# <!-- slide: Crash data: a penalised spline beside LWLR
# `make_pipeline(SplineTransformer(n_knots=30), RidgeCV(lams))`
# @picture
# Notes: Both let nearby readings decide. The spline keeps its coefficients, and LWLR all the data.
# -->

# %%
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

from regresslib.estimators import LocallyWeighted

lams = np.geomspace(0.001, 100, 11)
penalised = make_pipeline(SplineTransformer(n_knots=30), RidgeCV(alphas=lams))

curves = {}
for name, model in [("ridge on bumps", penalised), ("LWLR", LocallyWeighted(k=1.5))]:
    mse = -cross_val_score(model, crash.X, y, cv=folds, scoring="neg_mean_squared_error").mean()
    title = f"{name}: held-out RMSE {mse**0.5:.0f}"
    curves[title] = model.fit(crash.X, y).predict(grid.reshape(-1, 1))  # the grid as one column
plots.crash_curves(
    crash, grid, curves, alt="The penalised spline and the local fit have the same broad shape."
)

# %% [markdown]
# The spline keeps a few more wiggles, but the two have the same broad shape, and predict about
# equally well. Both let the nearby readings decide. But LWLR must fit again for each query, while
# the spline is fitted once.
#
# So, few knots or a penalty? Here they do about equally well. For tests and intervals, use a
# formula, and settle on a few knots before you see the fit. Use a penalty when you want a pipeline
# to choose the bending for you.
#
# ## A curve for each feature
#
# A spline is only columns, so it can share a model with other features. Let us go back to the
# abalone, and predict their rings from two weights: the shell, and the meat (`shucked`). We give
# each weight its own curve, $f_1$ and $f_2$, and add them up:
#
# $$\hat{y} = b + f_1(\text{shell}) + f_2(\text{shucked}) .$$
#
# This is an **additive model**. To fit it, we just set the two bases side by side. We add
# indicators for sex too, and take the log of the rings, which evened out the noise in lesson 12.
#
# Are the curves worth their columns? A straight line is a spline that happens not to bend, so the
# model with lines is nested in the model with curves. That calls for lesson 13's partial F test.
#
# <!-- slide: An additive model for abalone
# A curve for the weight of the shell, and one for the meat:
#
# `np.log(rings) ~ bs(shell, df=5) + bs(shucked, df=5) + sex`
#
# Against straight lines:
# @output
# Notes: Lines are nested in splines, so the partial F test applies. There are eight new columns.
# -->

# %%
from statsmodels.stats.anova import anova_lm

data = rl.datasets.load("abalone")
abalone = data.frame.assign(rings=data.y)  # the features and the target, in one table
abalone["sex"] = abalone["sex"].map({-1: "female", 0: "infant", 1: "male"})

straight = smf.ols("np.log(rings) ~ shell + shucked + sex", abalone).fit()
curved = smf.ols("np.log(rings) ~ bs(shell, df=5) + bs(shucked, df=5) + sex", abalone).fit()
print(anova_lm(straight, curved)[["df_diff", "F", "Pr(>F)"]].round(4))

# %% [markdown]
# Each curve has five columns where a line had one, so eight are new. Useless columns would give an
# $F$ of about 1, and ours is over 150. Lesson 12 found that neighbouring abalone share their luck,
# which flatters $F$, but not by nearly that much. The curves are needed.
#
# A spline's coefficients mean little one by one, so we read it from an effect plot. The plot varies
# one feature and holds the others still: a number at its median, and a category at its commonest
# value.
#
# <!-- slide: Abalone: the curve for shell weight
# `plots.effect(curved, "shell")`
# @picture
# Notes: The model is additive. Other values of meat and sex would only move this curve up or down.
# -->

# %%
plots.effect(curved, "shell")

# %% [markdown]
# The curve rises steeply for light shells, and then more gently. Now for the meat.

# %%
plots.effect(curved, "shucked")

# %% [markdown]
# Of two animals with the same sex and weight of shell, the one with more meat tends to be
# *younger*.
#
# Trust both plots most near the medians: about a quarter for the shell, and a third for the meat.
# Their ends describe animals that we never see, such as a middling body in a tiny shell, or a
# middling shell with far too much meat. The grey marks cannot warn us, for they show one feature at
# a time.
#
# Because the model adds its curves, each has the same shape for every animal. The other features
# only move it up or down. To give each sex a shape of its own, we would write an interaction,
# `bs(shell, df=5) * sex`, just as we did for lines.
#
# To predict, we hand over raw rows as before, and the formula remembers its knots. The answers are
# logs, so `np.exp` turns the prediction and the ends of its interval back into rings.

# %%
new = pd.DataFrame({"shell": [0.1, 0.4], "shucked": [0.15, 0.5], "sex": ["infant", "female"]})
logs = curved.get_prediction(new).summary_frame()
in_rings = np.exp(logs[["mean", "obs_ci_lower", "obs_ci_upper"]])
in_rings.columns = ["prediction", "low", "high"]
rl.table(dict(in_rings.round(1)))

# %% [markdown]
# A typical infant of that size has about 8 rings, and the large female about 13. The 95% prediction
# intervals are wide: the curves have mended the shape of the mean, but the noise is still there.
#
# ## The trap: beyond the last reading
#
# A spline learns each part of its curve from the readings there. So what does it say where there
# are none? Our crash data end before 58 ms. Let us ask about 80 ms, when the head must be nearly at
# rest.
#
# <!-- slide: Trap: beyond the last reading
# The crash data end before 58 ms. The acceleration at 80 ms:
# @output
# A spline knows nothing outside its data.
# Notes: Three tools give three answers, and none of them comes from a reading near that time.
# -->

# %%
late = np.array([80.0])
ours = rl.ols(spline_basis(time, knots, 3), y)
print(f"from scratch: {ours.predict(spline_basis(late, knots, 3))[0]:.0f} g")
print(f"scikit-learn: {penalised.predict(late.reshape(-1, 1))[0]:.0f} g")
try:
    result.predict(pd.DataFrame({"time": late}))
except Exception:
    print("statsmodels:  an error, as the time is out of range")

# %% [markdown]
# Our own spline carries on with its last cubic, and predicts a second crash. scikit-learn repeats
# its value at the edge, and `bs` refuses. Repeating looks wise here only because the readings
# happened to end near rest. None of the three *knows*, so check that new rows lie within the range
# of the old.
#
# You will meet that refusal in cross-validation too, when a held-out row is the largest or
# smallest. Then tell `bs` the whole range: `bs(time, df=10, lower_bound=0, upper_bound=60)`.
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
# ### 1. Recall: the basis of a cubic spline
#
# Without looking back, return the table of columns for a cubic spline: the powers of `x` in rising
# order, and then a column for each knot. Leave out the column of ones.


# %%
def cubic_basis(x, knots):
    return ...


rl.exercise("cubic-basis").check(cubic_basis)

# %% [markdown]
# ### 2. Build: charge for roughness
#
# Our penalty charges for tall bumps, so it eats into a real plunge. We could charge instead for
# *differences* between neighbouring bumps. With the bumps as the columns of `B`, and no intercept,
# return the $w$ that minimises
#
# $$\mathrm{RSS} + \lambda \sum_j (w_{j+1} - w_j)^2 .$$
#
# First build a matrix $D$ for which $Dw$ lists those differences. Plain ridge squares the entries
# of $w$, and solves $(B^\top B + \lambda I)\, w = B^\top y$. We square the entries of $Dw$ instead,
# and that puts $D^\top D$ in the place of $I$.


# %%
def smooth_bumps(B, y, lam):
    return ...


rl.exercise("smooth-bumps").check(smooth_bumps)

# %% [markdown]
# ### 3. Derive: the last piece
#
# Beyond the last knot, every hinge is switched on, and our spline is one plain cubic. That is what
# predicted the second crash. Starting from
#
# $$\hat{y} = b + w_1 x + w_2 x^2 + w_3 x^3 + \sum_j v_j\, (x - c_j)_+^3 ,$$
#
# find that cubic's coefficients of $x^2$ and of $x^3$, and return them in that order. `v` and
# `knots` are arrays, with one entry for each knot.


# %%
def last_piece(w2, w3, v, knots):
    return ...


rl.exercise("last-piece").check(last_piece)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# Beyond the last knot, each $x - c_j$ is positive, so $(x - c_j)_+$ is just $x - c_j$. Multiply out
# its cube:
#
# $$(x - c_j)^3 = x^3 - 3 c_j x^2 + 3 c_j^2 x - c_j^3 .$$
#
# Each of these is multiplied by its $v_j$. Collecting the terms in $x^2$ and in $x^3$ gives
#
# $$\Big(w_2 - 3 \sum_j v_j c_j\Big)\, x^2 + \Big(w_3 + \sum_j v_j\Big)\, x^3 .$$
#
# If we made both brackets zero, the curve would carry on as a straight line. That is the idea of
# the natural spline, under Going further.
#
# </details>
#
# ### 4. Judge: does it need a curve?
#
# A clinic predicts how far diabetes will progress from body mass index, `bmi`. It tries a line and
# two splines, and tests each spline against the line.

# %%
data = rl.datasets.load("diabetes")
patients = data.frame.assign(progression=data.y)
line = smf.ols("progression ~ bmi", patients).fit()

print(f"line:  R² {line.rsquared:.3f}, AIC {line.aic:.0f}")
for df in [5, 12]:
    fit = smf.ols(f"progression ~ bs(bmi, df={df})", patients).fit()
    p_value = anova_lm(line, fit)["Pr(>F)"].iloc[1]
    print(f"df={df:<2}: R² {fit.rsquared:.3f}, AIC {fit.aic:.0f}, p-value {p_value:.2f}")

# %% [markdown]
# - `"use"`: which model should the clinic use: `"line"`, `"df=5"` or `"df=12"`?
# - `"knots"`: how many knots does `df=12` place among the patients?
# - `"straight"`: do the tests prove that the true relation is straight, `"yes"` or `"no"`?

# %%
answer = {"use": ..., "knots": ..., "straight": ...}
rl.exercise("curve-or-line").check(answer)

# %% [markdown]
# ## Summary
#
# - A basis turns one feature into several columns. The fit bends, and is still least squares.
# - Polynomials of high degree swing at their ends. A spline joins cubic pieces smoothly at knots,
#   and is steadier.
# - Control the bending by the number of knots, as in `bs(x, df=5)`, or by a penalty, as in
#   `make_pipeline(SplineTransformer(n_knots=30), RidgeCV(lams))`.
# - An additive model gives each feature a curve. Test a curve with `anova_lm`, and read it from an
#   effect plot.
# - A spline knows nothing beyond its data.
#
# {{next}}
#
# <!-- slide: To take away
# - New columns let least squares bend.
# - Splines are steadier than polynomials of high degree.
# - Control them by knots, or by a ridge penalty.
# - Test a curve with F, draw it, and stay within the data.
# Notes: Tests and intervals need a spline with no penalty, and knots chosen without looking at the target.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and no later lesson depends on it.
#
# ### Natural splines, and going beyond the data
#
# A cubic spline is least sure of itself at its ends, where it has readings on one side only. A
# *natural* spline adds a rule: beyond the outermost knots, the curve must be a straight line.
#
# In a formula it is `cr`. Its columns add up to a column of ones, which the intercept already has,
# so we ask for `constraints='center'` to remove the overlap. Let us follow three curves past the
# data.

# %%
far = np.linspace(time.min(), 75, 300)
natural = smf.ols("acceleration ~ cr(time, df=10, constraints='center')", table).fit()

curves = {
    "degree 10": rl.ols(powers(time, 10), y).predict(powers(far, 10)),
    "cubic spline": ours.predict(spline_basis(far, knots, 3)),
    "natural spline": natural.predict(pd.DataFrame({"time": far})),
}
plots.crash_curves(
    crash,
    far,
    curves,
    alt="Past the data, polynomial and cubic spline curve away. The natural one runs straight.",
)

# %% [markdown]
# The polynomial leaves the plot at once, and the cubic spline curves away. The natural spline goes
# straight on. That is a milder guess, but it is still a guess: a real head comes to rest.
#
# In scikit-learn, `SplineTransformer(extrapolation="linear")` also carries on in a straight line.
#
# ### A curve for each sex
#
# Might the curve for shell weight have a different shape in infants? Let us fit the interaction,
# test it against the additive model, and score all three of our models.

# %%
by_sex = smf.ols("np.log(rings) ~ bs(shell, df=5) * sex + bs(shucked, df=5)", abalone).fit()
print(anova_lm(curved, by_sex)[["df_diff", "F", "Pr(>F)"]].round(4))

for name, fit in [("straight", straight), ("curved", curved), ("by sex", by_sex)]:
    print(f"{name:8}: AIC {fit.aic:.0f}, BIC {fit.bic:.0f}")

# %% [markdown]
# The test finds a difference. Lower scores are better, below zero too, so AIC takes the ten new
# columns, but BIC does not. With thousands of rows, even a small difference can be detected. Let us
# see how large this one is.

# %%
plots.effect(by_sex, "shell", by="sex")

# %% [markdown]
# The curves part most at the right, where animals are few and the bands are wide. Elsewhere the
# gaps between them are small beside their rise, so the additive model loses little.
#
# ### Powers in a formula
#
# A formula can hold a polynomial too. Write a square as `I(x**2)`. The `I` means "do this as
# arithmetic", for `**` has another meaning in a formula. Here is what happens without it.

# %%
for formula in ["rings ~ shell + shell**2", "rings ~ shell + I(shell**2)"]:
    print(f"{formula:27} has {list(smf.ols(formula, abalone).fit().params.index)}")

# %% [markdown]
# The first model has no square at all, and nothing warned us. Look at the names of the coefficients
# whenever you try a new kind of term.
#
# ### A curve for every feature, in a pipeline
#
# Given several columns, `SplineTransformer` makes a basis for each, and so fits an additive model.
# Let us try it, with a light penalty, on all seven measurements of the abalone. We leave out row
# 2051, whose impossible height we found in lesson 12.

# %%
from sklearn.linear_model import LinearRegression, Ridge

kept = abalone.drop(index=2051)
X, rings = kept.drop(columns=["sex", "rings"]), kept["rings"]
additive = make_pipeline(SplineTransformer(n_knots=6), Ridge(alpha=0.01))

for name, model in [("straight lines", LinearRegression()), ("additive splines", additive)]:
    mse = -cross_val_score(model, X, rings, cv=folds, scoring="neg_mean_squared_error").mean()
    print(f"{name}: held-out RMSE {mse**0.5:.2f} rings")

# %% [markdown]
# The curves take a few per cent off the error. Unlike a formula, the pipeline needed no column's
# name, which is handy when there are many.
#
# ### Further practice
#
# **Read a broken line.** A fit has the columns $x$ and $(x - c_j)_+$, for knots in rising order.
# The array `w` holds their coefficients, in that order. Return the slope of each piece, from left
# to right.


# %%
def piece_slopes(w):
    return ...


rl.exercise("piece-slopes").check(piece_slopes)
