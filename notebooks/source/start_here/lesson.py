# %% [markdown]
# {{heading}}
#
# You need Python, NumPy, derivatives, and a little linear algebra: matrix products,
# transposes and inverses. From probability you need what a mean and a variance are; lessons 06 and
# 11 build the rest on those.
#
# Here are 200 measurements. You want to predict the *next* one. How closely should your curve
# follow the points you already have?
#
# > **Predict.** If the curve follows these points more and more closely, do its predictions of new
# > points keep getting better?
#
# <!-- notebook -->
# Click the code below, and press **Shift+Enter** to bring its slider to life. Go on down each lesson
# in the same way. (**Run ▸ Run All Cells** does a whole lesson at once, but leaves you at its foot.)
# <!-- /notebook -->
#
# Drag the slider, or click its handle and use the arrow keys.

# %%
from regresslib import explore

explore.whole_story()

# %% [markdown]
# > **Try.** Go to the right end, then to the left end, and watch the two lines in the right panel.
# > Where does the curve miss *new* points by least?
#
# <details><summary>What you should have seen</summary>
#
# The right panel shows the size of a typical miss: square the misses, average them, and take the
# root. That is the **root mean squared error**, or **RMSE**.
#
# At the right end the curve is a straight line, too stiff for the data. It **underfits**, with an
# RMSE of about 0.08 on old and new points alike. At the left end it is too wiggly. Its RMSE is
# only 0.014 on the old points, but 0.052 on new ones, because it has learnt their noise: it
# **overfits**. Near $k = 0.01$ the RMSE on new points is 0.030. That is the size of the noise
# itself, which no curve can predict.
#
# </details>
#
# ## What the course is about
#
# A setting such as $k$, which you choose before fitting, is a **hyperparameter**. Most methods here
# have one that runs from underfitting to overfitting. You will learn what each does, and how to set
# it from the data alone. Then you will learn how far to trust the fit that comes out.

# %% [markdown]
# ## The lessons
#
# {{map}}
#
# The numbers are names, and not the only order. Choose a route by what you came for.
#
# | To learn | Take |
# |:--|:--|
# | Prediction, as in a machine-learning course | 01 to 08, then 13 |
# | Inference, as in a statistics course | 01, 11, 12, then 03 and 04 |
# | How the computing is done | 01 to 03, 06, 08, 09 |
# | To analyse a table of your own | 01 to 04, 06, 07, 11, 12, then 10 |
# | Everything | 01, 11, 12, then 02 to 09, 13, and 10 last |
#
# Each lesson asks you to **predict** before you move a slider. Do commit to an answer, so that you
# notice when you were wrong. Each builds its method from scratch in a few lines, checks it against
# the library, and shows a **trap**, a common mistake, going wrong. The [glossary](glossary.md) has
# every term, with its Chinese name.

# %% [markdown]
# ## Notation
#
# | Symbol | Meaning | In code |
# |:--|:--|:--|
# | $n$, $p$ | the number of rows, and of features | `n, p = X.shape` |
# | $X$, $y$ | the $n \times p$ table of features, and the $n$ targets | `X`, `y` |
# | $w$, $b$ | the coefficients, and the intercept | `fit.coef`, `fit.intercept` |
# | $\hat{y}$ | the predictions; a hat marks an estimate | `fit.predict(X)` |
# | RSS | the residual sum of squares, $\sum_i (y_i - \hat{y}_i)^2$ | |
# | MSE, RMSE | the mean squared error, $\mathrm{RSS} / n$, and its square root | |
# | $\Vert v \Vert$ | the length of a vector, $\sqrt{\sum_i v_i^2}$ | `np.linalg.norm(v)` |
# | $k$ | the bandwidth, or width of a neighbourhood: larger is less flexible | `k` |
# | $\lambda$ | the penalty on large coefficients: larger is less flexible | `lam` |
#
# The helper library is `regresslib`, always imported as `rl`. It is written to be
# read.<!-- notebook --> `rl.ols??` in a cell shows a function's source.<!-- /notebook -->
#
# Here is a first taste, the straight line from the slider's right end.

# %%
import regresslib as rl

wave = rl.datasets.load("wave")
rl.ols(wave.frame, wave.y)

# %% [markdown]
# The line starts at 3.01 and climbs by 1.68 for each unit of $x$.

# %% [markdown]
# ## How exercises work
#
# The lessons end with exercises that check themselves. Each has a cell like this one.


# %%
def lasso_alpha(lam, n):
    return ...


rl.exercise("convert-lambda").check(lasso_alpha)

# %% [markdown]
# <!-- notebook -->
# Until you replace the `...`, it just says "Not attempted yet". This one belongs to lesson 09, but
# try a wrong answer now, such as `lam / n`, and run the cell with Shift+Enter. The checker shows
# the smallest input on which your answer fails and, if it recognises the mistake, names it. When
# you are stuck, ask for `.hint()` in place of `.check(...)`, then for `.hint(2)`, and after that
# for `.solution()`.
# <!-- /notebook -->
# <!-- page: This one belongs to lesson 09. On these pages its hints and its solution are folded
# under it. In the notebook, a checker shows the smallest input on which your answer fails and, if it
# recognises the mistake, names it. -->
#
# {{next}}
