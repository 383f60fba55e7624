# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - find the best line through some points, from scratch and with scikit-learn;
# - say how good it is, from its $R^2$ and from a plot of its misses;
# - fit many features at once, and test the fit on rows that it has never seen;
# - recognise data that have no single best fit.

# %% [markdown]
# ## Predicting a number
#
# How old is this shellfish? What will that house sell for? Predicting a number is called
# **regression**. Predicting a label, such as spam or not spam, is called *classification*.
#
# A label is either right or wrong, but a number can be *nearly* right. If the shellfish is ten
# years old, a guess of eleven is far better than a guess of fifty. So in regression we ask how
# large our misses are, and try to make them small.
#
# We learn from a table of examples, one to a row. The number to predict is the **target**, $y$. The
# measurements that we predict it from are the **features**. Let us start with `wave`, a made-up
# table with just one feature, $x$. (In our plotting calls, `alt` describes the picture for anyone
# who cannot see it.)
#
# <!-- slide: Predicting a number: the wave data
# @output
# **Regression** predicts a number, the **target** $y$, from **features** such as $x$.
# Notes: These are the 200 made-up rows of wave. Classification predicts a label, which is right or
# wrong. A number can be nearly right, so we need to measure our misses.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

wave = rl.datasets.load("wave")
x = wave.X[:, 0]  # X has a column for each feature, and here there is only one
y = wave.y
plots.target_by_feature(wave, ["x"], alt="200 points that climb from left to right, with a ripple.")

# %% [markdown]
# Each dot is a row. As $x$ grows, so does $y$, and a straight line looks like a fair summary. But
# which line?
#
# ## Which line is best?
#
# A line turns any $x$ into a prediction, which we write $\hat{y}$ and call "y hat":
#
# $$\hat{y} = b + w_1 x .$$
#
# The **intercept** $b$ is the line's height at $x = 0$. The slope $w_1$ is how far it climbs when
# $x$ grows by one. A number that multiplies a feature is called a **coefficient**, and $w_1$ is the
# coefficient of our first and only feature.
#
# Number the rows from 1 to $n$. Row $i$ has the feature $x_i$ and the target $y_i$, and the line
# predicts $\hat{y}_i$ for it. The miss, $r_i = y_i - \hat{y}_i$, is called a **residual**. It is
# positive for a point above the line, and negative for a point below.
#
# We want one score for all $n$ rows. Adding up the residuals will not do, since misses above and
# below would cancel. So we square them first, and get the **residual sum of squares**:
#
# $$\mathrm{RSS} = r_1^2 + r_2^2 + \dots + r_n^2 = \sum_i r_i^2 .$$
#
# The sign $\sum_i$ is short for "add up over all the rows". Squaring also makes big misses costly:
# one miss of 2 counts as much as four misses of 1. We call the line with the lowest RSS the best,
# and so the method is named **least squares**. Let us hunt for that line by hand.
#
# The left panel below shows a line, with its residuals as thin upright sticks. Two sliders set its
# slope and its intercept.
#
# The right panel is a map of all their settings, with the slope across and the intercept up. The
# dot marks where we are. Read it like a walker's map, with RSS for height: along each grey contour,
# RSS stays the same.
#
# > **Predict.** You find the best intercept for one slope. Then you make the line steeper. Is that
# > intercept still the best?
#
# <!-- slide: Predict
# The line $\hat{y} = b + w_1 x$ misses row $i$ by a **residual**, $r_i = y_i - \hat{y}_i$.
#
# The best line has the lowest $\mathrm{RSS} = \sum_i r_i^2$.
#
# You find the best intercept $b$ for one slope $w_1$. Then you make the line steeper.
#
# **Is that intercept still the best?**
# Notes: Ask why we square the residuals: otherwise they cancel. Then take a show of hands.
# -->
#
# <!-- slide: Find the best line for wave by hand
# @output
# @pause
# No: a steeper line needs a lower intercept.
# Notes: Each point of the right panel is a whole line. Let the room call out moves until RSS is
# below 1.5. The best is slope 1.7, intercept 3.0.
# -->

# %%
explore.line_by_hand()

# %% [markdown]
# > **Try.** Leave the slope at 1.2, and find the intercept with the lowest RSS. Then set the slope
# > to 1.7, and find the best intercept again.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The best intercept falls from 3.25 to 3.0, where RSS is 1.23. A steeper line has to start lower,
# or it would pass above most of the points. The two numbers must be chosen together.
#
# </details>
#
# The contours close in on a single spot. RSS is shaped like a long bowl, and the best line lies at
# the bottom.
#
# ## The bottom of the bowl
#
# Two sliders were slow work, and a real table might need fifty. We want a formula that goes
# straight to the bottom of the bowl.
#
# How would you know the bottom with your eyes shut? Anywhere else, the ground tilts. Only at the
# bottom is it level. Here are two cuts through our bowl. In each, one slider moves while the other
# stays at its best value.
#
# <!-- slide: The bottom of the bowl is level
# @output
# The best line is where **both derivatives of RSS are zero**.
# Notes: Two cuts through the RSS of wave, one along each slider. Wherever the ground tilts, a step
# downhill gives a better line.
# -->

# %%
plots.cuts_through_the_bowl(x, y)

# %% [markdown]
# The tilt of a curve is its derivative. So our plan is to work out the derivative of RSS for each
# slider, and set both to zero.
#
# ### One derivative for each slider
#
# Write out the residual of row $i$:
#
# $$r_i = y_i - b - w_1 x_i .$$
#
# Raise $b$ by one, and $r_i$ falls by one, so its derivative is $-1$. But RSS holds the *square* of
# $r_i$. By the chain rule, the derivative of $r_i^2$ is $2 r_i$ times the derivative of $r_i$,
# which makes $2 r_i$ times $-1$. Add that up over the rows, and we have the derivative of RSS. We
# write it with a curly $\partial$, to say that only one slider moves:
#
# $$\frac{\partial\, \mathrm{RSS}}{\partial b} = -2 \sum_i 1 \cdot r_i .$$
#
# Raise $w_1$ by one, and $r_i$ falls by $x_i$. So $x_i$ takes the place of the 1:
#
# $$\frac{\partial\, \mathrm{RSS}}{\partial w_1} = -2 \sum_i x_i \cdot r_i .$$
#
# Both follow one recipe: *take a column of numbers, multiply it by the residuals, and add up*. The
# slope uses the column $x$. The intercept uses a column of ones.
#
# ### All the derivatives at once
#
# That suggests a trick. Treat the intercept as one more coefficient, whose feature is always 1. Put
# the two columns in a matrix $X$, and the two coefficients in a vector $w$. One product now makes
# every prediction:
#
# $$\hat{y} = Xw = \begin{bmatrix} 1 & x_1 \\ \vdots & \vdots \\ 1 & x_n \end{bmatrix}
# \begin{bmatrix} b \\ w_1 \end{bmatrix}
# = \begin{bmatrix} b + w_1 x_1 \\ \vdots \\ b + w_1 x_n \end{bmatrix} .$$
#
# The rows of the transpose $X^\top$ are the columns of $X$. So if $r$ is the vector of residuals,
# $X^\top r$ carries out our recipe for every column at once. That gives the list of all the
# derivatives, which is called the **gradient**:
#
# $$\text{gradient of RSS} = -2 X^\top r .$$
#
# At the bottom of the bowl, the gradient is zero:
#
# $$X^\top r = 0 .$$
#
# The residuals are the targets minus the predictions, so put in $r = y - Xw$:
#
# $$X^\top (y - Xw) = 0 .$$
#
# Multiply out, and move the part with $w$ to the other side:
#
# $$X^\top X\, w = X^\top y .$$
#
# These are the **normal equations**. They are plain simultaneous equations, one for each
# coefficient. If the square matrix $X^\top X$ has an inverse, their solution is
#
# $$w = (X^\top X)^{-1} X^\top y .$$
#
# The same steps work for any number of columns. We have our formula for fifty sliders.
#
# ## From scratch
#
# The code is the equation. In NumPy, `@` is the matrix product and `.T` is the transpose. We need
# not work out the inverse, since `np.linalg.solve(A, c)` finds the $w$ for which $Aw = c$.
#
# <!-- slide: One derivative for each slider
# $$\mathrm{RSS} = \sum_i r_i^2, \qquad r_i = y_i - b - w_1 x_i$$
# @pause
# $$\frac{\partial\, \mathrm{RSS}}{\partial b} = -2 \sum_i 1 \cdot r_i \qquad
# \frac{\partial\, \mathrm{RSS}}{\partial w_1} = -2 \sum_i x_i \cdot r_i$$
# @pause
# One recipe: multiply a column by the residuals, and add up.
# Notes: Raise b by one and each residual falls by one. Raise the slope by one and it falls by x.
# So the intercept is the coefficient of a column of ones.
# -->
#
# <!-- slide: The normal equations
# $X$ holds the ones and the features, and $w$ all the coefficients.
#
# $$\text{gradient of RSS} = -2 X^\top (y - Xw) = 0$$
# @pause
# $$X^\top X\, w = X^\top y$$
# @pause
# $$w = (X^\top X)^{-1} X^\top y$$
# Notes: The gradient is the list of all the derivatives. The last step needs an inverse, and we
# come back to that at the end.
# -->
#
# <!-- slide: The code is the equation
# @code
# On `wave`, with a column of ones beside $x$:
# @output
# Notes: Write the inverse on paper, and solve in code. Compare with what the room found by hand.
# -->


# %%
def least_squares(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


ones = np.ones(len(x))
X = np.column_stack([ones, x])  # stand the two columns side by side
w = least_squares(X, y)
print(f"intercept {w[0]:.2f}, slope {w[1]:.2f}")

# %% [markdown]
# That is very near the line we found by hand. Let us draw it, and see whether its RSS is lower.

# %%
predictions = X @ w
residuals = y - predictions
rss = np.sum(residuals**2)
print(f"RSS = {rss:.2f}")
plots.fits(wave, x, {"Least squares": predictions}, alt="A line through the middle of the points.")

# %% [markdown]
# The formula can land between the sliders' stops, so it wins narrowly: our best by hand was 1.23.
#
# In daily work you will call a library. The usual one is scikit-learn. It calls a method a *model*,
# and every model is used in the same way: you make it, `fit` it to data, and ask it to `predict`.
#
# Our `X` has a column of ones, but libraries add that themselves. So we give them `wave.X`, which
# holds the features alone.
#
# <!-- slide: In scikit-learn: make, fit, predict
# @code
# @output
# Notes: Make, fit, predict: every scikit-learn model works so. It adds the intercept itself.
# -->

# %%
from sklearn.linear_model import LinearRegression

model = LinearRegression()
model.fit(wave.X, y)
print(f"intercept {model.intercept_:.2f}, slope {model.coef_[0]:.2f}")
model.predict([[0.5]]).round(2)  # one new row, with x = 0.5

# %% [markdown]
# It finds the same line as we did, and at $x = 0.5$ it predicts 3.85.
#
# ## The same answer, as a picture
#
# There is a way to see the normal equations with no calculus at all. Take a tiny table, with just
# three rows: $x$ is 0, 1 and 2, and the targets are 2, 6 and 4. Three numbers can be read as *one
# point* in a room. So the targets are the point $(2, 6, 4)$: 2 along, 6 across and 4 up.
#
# Any line makes three predictions, so it too is a point in the room. The flat line $\hat{y} = 2$ is
# the point $(2, 2, 2)$, and the line $\hat{y} = 3 + x$ is $(3, 4, 5)$. A line's RSS adds up three
# squared differences, and by Pythagoras that is its squared *distance* from the targets. The best
# line is the nearest one.
#
# Which points can a line reach? Raise $b$ by one, and its point moves by $(1, 1, 1)$. Raise $w_1$
# by one, and it moves by $(0, 1, 2)$. These are the two columns of $X$, and they are the only two
# directions in which we can travel.
#
# Two directions cover a sheet, as north and east cover a map. Tip the room so that this sheet is
# the floor, and the targets hang above it like a lamp. Here are our three rows and two lines, drawn
# in the usual way on the left, and in the room on the right.
#
# <!-- slide: Least squares is a projection
# @output
# The nearest fit is straight below $y$: the residuals are **perpendicular** to every column.
# Notes: Three rows, drawn twice. On the right, three numbers make one point, and RSS is a squared
# distance. The right angle is the normal equations over again.
# -->

# %%
plots.lamp_above_the_floor()

# %% [markdown]
# Which spot on the floor is nearest to a lamp? The one straight below it. That spot is called the
# **projection** of $y$, and it holds the predictions of least squares.
#
# "Straight below" means that the residuals $r$ are perpendicular to the floor. The two columns of
# $X$ run along the floor, so $r$ is perpendicular to both.
#
# There is a test for that. Multiply two vectors entry by entry, and add up: they are perpendicular
# if you get zero. In the picture $r = (-1, 2, -1)$, and the column $x$ is $(0, 1, 2)$. Sure enough,
# $0 + 2 - 2 = 0$. The column of ones gives $-1 + 2 - 1 = 0$ too.
#
# Multiply each column by the residuals, add up, and get zero: that is $X^\top r = 0$ again! It is
# how the normal equations got their name, for "normal" is an old word for perpendicular.
#
# ## How good is the line?
#
# Least squares always returns a line, even through a shapeless cloud. So we need to ask how good
# the best line is. RSS alone cannot say, since it changes with the units of $y$ and the number of
# rows.
#
# We need something to compare it with. The laziest model ignores $x$, and always predicts the mean
# of the targets, $\bar{y}$. The score $R^2$, or **R squared**, is the share of that model's RSS
# which our line removes:
#
# $$R^2 = 1 - \frac{\text{RSS of the line}}{\text{RSS of the mean}} .$$
#
# If the mean has an RSS of 50 and the line has 5, then a tenth is left, and $R^2$ is nine tenths.
# It is 1 for a perfect fit, and 0 for a fit that is no better than the mean. A model that does
# worse than the mean goes below 0. In scikit-learn and in our library, a model's `score` is its
# $R^2$.
#
# <!-- slide: How good is the line?
# Compare it with always predicting the mean:
#
# $$R^2 = 1 - \frac{\text{RSS of the line}}{\text{RSS of the mean}}$$
#
# On `wave`:
# @output
# Notes: One is perfect, and zero is no better than the mean.
# -->

# %%
rss_of_mean = np.sum((y - y.mean()) ** 2)
print(f"R² from scratch:  {1 - rss / rss_of_mean:.3f}")
print(f"R² from score:    {model.score(wave.X, y):.3f}")

# %% [markdown]
# The line removes 97.6% of the mean's RSS.
#
# You will also meet the **correlation**, which says how closely two columns of numbers keep to a
# straight line. It is 1 when they rise exactly in step, near 0 when they are unrelated, and $-1$
# when one falls exactly as the other rises. For a line like ours, $R^2$ is the square of the
# correlation between $x$ and $y$.
#
# Would the line look any different if the fit were poor? On the left below are some made-up points,
# close to our line. On the right, the slider multiplies every residual by the same *stretch*, and
# we fit a new line.
#
# > **Predict.** As the residuals stretch, which will change: the intercept, the slope, or $R^2$?
#
# <!-- slide: Predict
# Some points lie close to their least-squares line. We stretch every residual, and fit again.
#
# **Which changes: the intercept, the slope, or $R^2$?**
# Notes: Take a vote on each of the three.
# -->
#
# <!-- slide: Stretch the residuals, and fit again
# @output
# @pause
# Only $R^2$. The coefficients cannot tell you how good a fit is.
# Notes: Go from 1 to 9. The correlation falls from 0.99 to 0.58, and the line is the same.
# -->

# %%
explore.growing_noise()

# %% [markdown]
# > **Try.** Read the intercept, the slope and the correlation at a stretch of 1. Then read them at
# > 9.
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The correlation falls from 0.99 to 0.58, and $R^2$ falls with it. But the line does not move at
# all. Think of raising the lamp straight up: it gets farther from the floor, and the spot below it
# stays put.
#
# </details>
#
# So the coefficients say what the trend is, and $R^2$ says how closely the points keep to it.
# Neither can tell you the other.
#
# ## The trap: trusting a score without looking
#
# With a line and a good $R^2$ in hand, it is tempting to stop. In 1973 the statistician Francis
# Anscombe published four small data sets to show why we must not. All four give the same line,
# $\hat{y} = 3 + 0.5x$, and the same $R^2$ of two thirds. Now look at the points.
#
# <!-- slide: Anscombe's four data sets: one line, one R²
# @output
# @pause
# A score cannot tell you whether a line is the right shape.
# Notes: Ask the room to describe each panel: fine, a curve, one stray point, and one point that
# decides everything.
# -->

# %%
plots.anscombes_quartet()

# %% [markdown]
# Only the first is what we imagined. The second is a curve. In the third, one stray point tilts the
# line. In the fourth, a single point decides the slope all by itself.
#
# So always look. The most revealing picture is a **residual plot**, which draws each residual
# against its prediction. It takes the trend away, and magnifies what is left. If the model has
# caught the whole pattern, we see a shapeless band around zero. Here is the one for `wave`.
#
# <!-- slide: On wave, R² is 0.976. Are we done?
# @output
# @pause
# No: the residuals hold a wave. **Always plot the residuals.**
# Notes: A good fit leaves a shapeless band. This line underfits, and lesson 02 mends it.
# -->

# %%
plots.scatters(
    {"Residuals of the line through wave": (predictions, residuals)},
    line=(0, 0),
    xlabel="prediction",
    ylabel="residual",
    alt="The residuals rise and fall in five regular waves.",
)

# %% [markdown]
# That is no shapeless band. The line is too low for a while, then too high, then too low again, so
# there is a pattern still to be caught. For all its $R^2$ of 0.976, the line underfits: it is too
# stiff for these data. The next lesson lets it bend.
#
# ## Several features: the age of an abalone
#
# Now for real data. An abalone is a sea snail. To learn its age, you cut through the shell and
# count its growth rings under a microscope. Could we predict the rings from easier measurements?
#
# We have 4,177 animals, with eight features each. There are three sizes: length, diameter and
# height. There are four weights: whole, shucked (the meat), viscera (the gut) and shell. All seven
# come rescaled to small numbers, so do not read them as millimetres or grams. The eighth feature is
# sex, written as 1 for male, −1 for female and 0 for infant.
#
# <!-- slide: Real data: the age of an abalone
# @output
# Predict a sea snail's growth rings from eight features. Here are three.
# Notes: There are 4,177 animals. Counting rings needs a microscope, and measuring is easy.
# -->

# %%
abalone = rl.datasets.load("abalone")
plots.target_by_feature(
    abalone,
    ["diameter", "shucked", "shell"],
    alt="Rings rise with diameter, with meat weight and with shell weight, in three wide clouds.",
)

# %% [markdown]
# Bigger animals tend to be older, but each cloud is wide. So let us use all the features
# together. We write $p$ for their number, here eight, and give each a coefficient of its own:
#
# $$\hat{y} = b + w_1 \cdot \text{sex} + w_2 \cdot \text{length} + \dots + w_8 \cdot \text{shell} .$$
#
# There is nothing new to derive: $X$ just has more columns. This time we fit with the course's own
# `rl.ols`, short for "ordinary least squares", because it prints a labelled table. It takes the
# labels from `abalone.frame`, which is `abalone.X` with its columns named. A fit keeps its numbers
# in `.intercept` and `.coef`.
#
# <!-- slide: Abalone: a coefficient for each feature
# @output
# Notes: The same normal equations, with more columns. A coefficient is the change in predicted
# rings for one more unit, with the other features held fixed. Ask why meat counts against age.
# -->

# %%
rl.ols(abalone.frame, abalone.y)

# %% [markdown]
# Each coefficient is the change in the prediction for one more unit of its feature, *while the
# other features stay the same*. An extra 0.1 of shell weight adds about 0.86 rings.
#
# Those words in italics matter. The coefficient of `shucked` is negative, and yet in the middle
# panel above, the animals with the least meat are the youngest. The two answer different questions.
#
# The panel compares all the animals, large and small. Meatier animals are older on the whole. But
# of two animals that match in every other feature, total weight included, the meatier tends to be
# the younger. That second comparison is the one that a coefficient makes.
#
# ## Testing on rows that the fit has not seen
#
# How well will this model do on the *next* abalone? Scoring it on the rows that it was fitted to is
# like setting an exam from the homework. It has already seen the answers.
#
# So before fitting, we put some rows aside. We fit on the **training rows**, and score on the
# **held-out rows**, also called test rows. scikit-learn's `train_test_split` deals them out at
# random.

# %%
from sklearn.model_selection import train_test_split

# Hold out 1,000 rows. Fixing random_state gives the same deal every time.
X_train, X_test, y_train, y_test = train_test_split(
    abalone.X, abalone.y, test_size=1000, random_state=0
)

# %% [markdown]
# The two sets differ in size, so we compare their average squared miss. That is the **mean squared
# error**, or MSE. Its square root, the **root mean squared error** or RMSE,
# is easier to read: it is the size of a typical miss, in the target's own units.
#
# $$\mathrm{MSE} = \frac{\mathrm{RSS}}{n}, \qquad \mathrm{RMSE} = \sqrt{\mathrm{MSE}} .$$
#
# <!-- slide: Test on rows that the fit has not seen
# Fit on **training** rows, and score on **held-out** rows.
#
# $$\mathrm{MSE} = \frac{\mathrm{RSS}}{n}, \qquad \mathrm{RMSE} = \sqrt{\mathrm{MSE}}$$
#
# On abalone, with 1,000 animals held out:
# @output
# Notes: Scoring on the training rows is setting the exam from the homework. RMSE is a typical miss.
# -->


# %%
def rmse(targets, guesses):
    return np.sqrt(np.mean((targets - guesses) ** 2))


model = LinearRegression().fit(X_train, y_train)
print(f"RMSE on the training rows:   {rmse(y_train, model.predict(X_train)):.1f} rings")
print(f"RMSE on the held-out rows:   {rmse(y_test, model.predict(X_test)):.1f} rings")
print(f"the same, guessing the mean: {rmse(y_test, y_train.mean()):.1f} rings")

# %% [markdown]
# On new animals we miss by about two rings, where guessing the mean misses by about three.
#
# The training rows told much the same story, so was the split worth the trouble? We had thousands
# of animals to learn from. Let us see what happens with fewer.
#
# <!-- slide: Abalone: few rows overfit
# @output
# Judge a model by its **held-out** error.
# Notes: Read from right to left. With fewer rows the fit looks better and predicts worse: it
# overfits.
# -->

# %%
sizes = [10, 20, 50, 100, 300, 1000, 3000]
training, held_out = [], []
for n in sizes:
    X_few, y_few = X_train[:n], y_train[:n]  # the first n training rows
    model = LinearRegression().fit(X_few, y_few)
    training.append(rmse(y_few, model.predict(X_few)))
    held_out.append(rmse(y_test, model.predict(X_test)))
plots.errors_by_rows(sizes, training, held_out)

# %% [markdown]
# The blue line is the *training error*, and the black line is the *held-out error*. Read them from
# right to left. As the rows run out, the fit *looks* better and *predicts* worse. It has nine
# numbers to adjust: the intercept and eight coefficients. That is enough to match the quirks of ten
# animals, which new animals do not share. It overfits, and the held-out rows are what give it away.
#
# ## When there is no inverse
#
# Our formula came with an "if": $X^\top X$ must have an inverse. To see how that can fail, go back
# to `wave`, and suppose that $x$ was typed into the table twice:
#
# $$\hat{y} = b + w_1 x + w_2 x = b + (w_1 + w_2)\, x .$$
#
# Only the sum of the two coefficients matters. We can add 100 to one and take 100 from the other,
# and no prediction changes.
#
# Let us draw the map of RSS again, this time with $w_1$ across and $w_2$ up, and the best intercept
# at every spot. On the left, the second feature is unrelated to $x$. On the right, it is a copy of
# $x$.
#
# <!-- slide: When a column repeats, many fits tie
# @output
# Maps of RSS. On the right, $X^\top X$ is **singular**: it has no inverse.
# Notes: Maps of RSS on wave, as two coefficients vary. With x twice, only their sum matters, and
# the bowl becomes a gutter. Fits also tie whenever there are more coefficients than rows.
# -->

# %%
plots.bowl_and_gutter(x, y)

# %% [markdown]
# The bowl has become a level gutter. Every fit along the bottom of it ties for best, so no
# formula can give *the* answer. The matrix $X^\top X$ has no inverse, and is called **singular**.
#
# This happens whenever one column can be made exactly by adding up multiples of the others, like a
# total beside all its parts. And it *must* happen when there are more coefficients than rows. Think
# of fitting a line to a single point: every line through it is perfect.
#
# ## Strengths and weaknesses
#
# Least squares is the first thing to try on a new table. It is quick, it has no settings to choose,
# and its coefficients can be read. We have also met its weaknesses, and each leads to a later
# lesson.
#
# | Weakness | Where we saw it | Where we mend it |
# |:--|:--|:--|
# | A straight line underfits a curve | the residuals of `wave` | [Lesson 02](02-locally-weighted.ipynb) |
# | With few rows, it overfits | ten abalone | [Lesson 03](03-ridge.ipynb) |
# | With repeated columns, fits tie | the gutter | [Lesson 03](03-ridge.ipynb) |
# | One stray point can move the line | Anscombe's third and fourth | [Lesson 12](12-diagnostics.ipynb) |
#
# <!-- slide: Least squares: strengths and weaknesses
# It is quick, has no settings, and can be read. But:
#
# - a straight line underfits a curve;
# - with few rows, it overfits;
# - with repeated columns, fits tie;
# - one stray point can move the line.
# Notes: Ask where we saw each one. Lessons 02, 03 and 12 mend them.
# -->

# %% [markdown]
# ## Exercises
#
# <!-- notebook -->
# Replace each `...` and run the cell, and its last line checks your answer. If you are stuck, put
# `.hint()` in place of `.check(...)`, then `.hint(2)`, and at last `.solution()`.
# <!-- /notebook -->
# <!-- page: Work out each `...` before you open the hints, one at a time, and then the solution. -->
#
# ### 1. Recall: the normal equations
#
# Without looking back, return the least-squares $w$. Use the columns of `X` just as they are: do
# not add a column of ones.


# %%
def my_least_squares(X, y):
    return ...


rl.exercise("normal-equations").check(my_least_squares)

# %% [markdown]
# ### 2. Build: a fit through a known point
#
# Sometimes one point is known exactly: a spring with no load on it, say, has a length that the
# maker gives. We then want the lowest RSS among the fits that pass through that point.
#
# `X` holds the features, with no column of ones. The known point has the features `x0`, an array,
# and the target `y0`. Return the pair `b, w`: the intercept, and the array of coefficients. To get
# started, ask what a fit with no intercept predicts when every feature is zero.


# %%
def fit_through(X, y, x0, y0):
    return ...


rl.exercise("fit-through").check(fit_through)

# %% [markdown]
# ### 3. Derive: what stretching does to R²
#
# A least-squares line has an $R^2$ of `r2`. As in the slider, we multiply every residual by `c`,
# and fit again. On paper, find the new $R^2$ from those two numbers alone.
#
# Start from the picture of the lamp. Always predicting the mean is a flat line, so it is a spot on
# the floor too. That spot, the best line and the lamp make a triangle with a right angle.


# %%
def stretched_r2(r2, c):
    return ...


rl.exercise("stretched-r2").check(stretched_r2)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# 1. The triangle's longest side runs from the mean to the lamp. Its square is the RSS of the mean,
#    which we call $T$. The upright side's square is the line's RSS. Call the square of the side
#    along the floor $F$.
# 2. By Pythagoras, $T = F + \mathrm{RSS}$. So $R^2 = 1 - \mathrm{RSS} / T = F / T$.
# 3. Turn that round: $F = R^2\, T$, and $\mathrm{RSS} = (1 - R^2)\, T$.
# 4. Stretching raises the lamp. It leaves $F$ alone, and multiplies RSS by $c^2$. So the new $R^2$
#    is $F / (F + c^2\, \mathrm{RSS})$. Put in step 3, and $T$ cancels:
#
# $$R^2_{\text{new}} = \frac{R^2}{R^2 + c^2 (1 - R^2)} .$$
#
# </details>
#
# ### 4. Judge: which line should bend?
#
# Least squares can fit a curve too. Give it $x^2$ as a second feature, and it fits
# $\hat{y} = b + w_1 x + w_2 x^2$, which has one bend.
#
# Here are the residual plots of four straight lines. Each predicts one measurement of some abalone
# from another. You may let *one* of them bend in this way. Whose MSE on held-out abalone would fall
# by the largest share: `"A"`, `"B"`, `"C"` or `"D"`?

# %%
plots.four_abalone_lines()

# %%
answer = ...
rl.exercise("worth-a-bend").check(answer)

# %% [markdown]
# ## Summary
#
# - Regression predicts a number. Least squares chooses the coefficients with the lowest RSS.
# - Setting the gradient to zero gives the normal equations, $X^\top X w = X^\top y$. They say that
#   the residuals are perpendicular to every column.
# - The coefficients give the trend, and $R^2$ says how closely the points keep to it. To see
#   whether the shape is right, plot the residuals.
# - Judge predictions on held-out rows. With few rows, the training error flatters.
# - When a column repeats others, or coefficients outnumber rows, many fits tie and $X^\top X$ has
#   no inverse.
#
# {{next}}
#
# <!-- slide: To take away
# - Least squares finds the lowest RSS by solving $X^\top X w = X^\top y$.
# - $R^2$ says how closely the points keep to the fit.
# - The residual plot says whether its shape is right.
# - Held-out rows say how well it predicts.
# Notes: Next: catching the wave with nothing but straight lines.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and most of it is about getting the formula safely into a
# computer.
#
# ### What a library does with a tie
#
# When many fits tie, `rl.ols` picks the fit with the smallest coefficients. With $x$ typed in
# twice, that is the one with the lowest $w_1^2 + w_2^2$. It also tells you that there was a tie.

# %%
twice = np.column_stack([x, x])
rl.ols(twice, y)

# %% [markdown]
# The two copies share the slope equally. The note gives the **rank**, which is the number of
# columns left when those that add nothing new are dropped. We gave it two features, and only one of
# them counts.
#
# ### A formula without its inverse
#
# It is easy to lose the little $-1$ when copying $(X^\top X)^{-1} X^\top y$. The shapes of the
# matrices still match, so NumPy does not complain. Here is what it does to the line for `wave`.

# %%
wrong = (X.T @ X) @ X.T @ y
print(f"without the inverse: intercept {wrong[0]:.0f}, slope {wrong[1]:.0f}")

# %% [markdown]
# That line starts above 200,000, for targets that are all below 5. A plot would catch the slip at
# once. So would a check that works for any number of features: the residuals must be perpendicular
# to every column. `np.allclose` asks whether numbers are equal, apart from rounding.

# %%
print("the wrong fit passes:", np.allclose(X.T @ (y - X @ wrong), 0))
print("the right fit passes:", np.allclose(X.T @ (y - X @ w), 0))

# %% [markdown]
# ### Why not to test `det == 0`
#
# The *determinant* is a number computed from a square matrix, and on paper it is zero exactly when
# the matrix is singular. So it seems natural to guard our formula with `if det(X.T @ X) == 0`.
#
# Let us try that guard on two tables of random numbers. One is healthy, but its units make every
# number tiny. The other is broken, as its last column is a mixture of the rest. Beside the guard
# we put `np.linalg.matrix_rank`, which counts the columns that add something new.

# %%
rng = np.random.default_rng(0)  # a source of random numbers, the same on every run
healthy = rng.normal(size=(200, 60)) / 10_000  # 200 rows of 60 numbers, scattered round zero
parts = rng.normal(size=(200, 20)) * 1000
broken = np.column_stack([parts, parts @ rng.normal(size=20)])

for name, table in [("healthy", healthy), ("broken", broken)]:
    alarm = np.linalg.det(table.T @ table) == 0
    rank = np.linalg.matrix_rank(table)
    print(f"{name}: det == 0 is {alarm}, and the rank is {rank} of {table.shape[1]} columns")

# %% [markdown]
# The guard is wrong both times, and the rank is right both times.
#
# A determinant is computed as a product, with one factor for each column. For the healthy table,
# sixty small factors make a number too tiny for the computer to store, so it becomes zero. For the
# broken table one factor should be zero, but rounding leaves it just off, and twenty huge factors
# then multiply it.
#
# So the size of a determinant says as much about the units as about the columns. Ask for the rank.
#
# ### `inv` against `solve`
#
# The formula has an inverse in it, so why did our code not call `np.linalg.inv`? Because a computer
# keeps only about sixteen digits, and going by way of the inverse can waste many of them.
#
# To see the waste, we need a hard problem whose answer we know. The powers of $x$ make ten columns
# that look much alike. As the target we take their sum, so a perfect fit exists, and any residual
# is the computer's doing.

# %%
powers = np.vander(x, 10, increasing=True)  # the columns 1, x, x², …, x⁹
total = powers.sum(axis=1)


def report(name, coefficients):
    worst = np.abs(total - powers @ coefficients).max()
    print(f"{name}: fits to 6 decimals? {worst < 1e-6}. To 12 decimals? {worst < 1e-12}.")


report("inv", np.linalg.inv(powers.T @ powers) @ (powers.T @ total))
report("solve", least_squares(powers, total))

# %% [markdown]
# `solve` fits to six decimals, and `inv` does not. Write the inverse on paper, and solve in code.
#
# ### QR: least squares without $X^\top X$
#
# Even `solve` fell short of twelve decimals on the powers of $x$. Digits are lost as soon as we
# form $X^\top X$, so we would like a way round that step.
#
# Think of the floor under the lamp. Columns that look alike point in nearly the same direction
# along it, which makes them awkward to measure with. The *QR decomposition* swaps them for columns
# that cover the same floor, but are perpendicular and of length one:
#
# $$X = QR .$$
#
# $Q$ holds the new columns. The square matrix $R$, no relation of $R^2$, says how to mix them to
# get the old ones back. Put $QR$ into the normal equations, remembering that its transpose is
# $R^\top Q^\top$:
#
# $$R^\top Q^\top Q R\, w = R^\top Q^\top y .$$
#
# $Q^\top Q$ multiplies each new column by each, and adds up. That gives 1 for a column with itself,
# and 0 for two perpendicular ones. A matrix with ones on its diagonal and zeros elsewhere changes
# nothing, so it drops out. Then $R^\top$ cancels from both sides:
#
# $$R\, w = Q^\top y .$$
#
# This is easy to solve, because $R$ is all zeros below its diagonal. The last equation has one
# unknown, the one above it has one more, and so on up.

# %%
Q, R = np.linalg.qr(powers)
report("QR", np.linalg.solve(R, Q.T @ total))

# %% [markdown]
# Now the fit is right to twelve decimals. `rl.ols` uses QR, and does as well.
#
# ### Further practice
#
# **One best fit?** Return `True` if least squares on `X` has exactly one best fit, and `False` if
# many tie. Use the columns as they are, with no intercept added. The section on `det == 0` will
# help.


# %%
def has_one_best_fit(X):
    return ...


rl.exercise("one-best-fit").check(has_one_best_fit)

# %% [markdown]
# **Read the plot.** Here are the residuals of three fits. Which one would be improved by letting
# the line bend: `"A"`, `"B"` or `"C"`?

# %%
plots.three_residual_shapes()

# %%
answer = ...
rl.exercise("read-residuals").check(answer)

# %% [markdown]
# **One measurement.** You may take only *one* measurement of each abalone. Which feature, fitted
# alone, gives the highest $R^2$? Answer with its name, in quotes. The names are in
# `abalone.features`.

# %% tags=["notebook"]
answer = ...
rl.exercise("best-single-feature").check(answer)
