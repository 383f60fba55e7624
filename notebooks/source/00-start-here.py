# %% [markdown]
# # 00 · Start here
#
# **5 minutes.** You need Python, NumPy, derivatives, and a little linear algebra: matrix products,
# transposes and inverses.
#
# Here are 200 measurements. You want to predict the *next* one. How closely should your curve
# follow the points you already have?
#
# > **Predict.** If the curve follows these points more and more closely, do its predictions of new
# > points keep getting better?
#
# In JupyterLab, choose **Run ▸ Run All Cells** to bring the slider to life. Drag it, or click its
# handle and use the arrow keys.

# %%
from regresslib import explore

explore.whole_story()

# %% [markdown]
# > **Try.** Go to the right end, then to the left end, and watch the two lines in the right panel.
# > Where does the curve miss *new* points by least?
#
# <details><summary>What you should have seen</summary>
#
# At the right end the curve is a straight line. It is **too stiff**, and misses old and new points
# alike by about 0.08. At the left end it is **too wiggly**: it misses the old points by only 0.014,
# but new ones by 0.052, because it has learnt their noise. Near $k = 0.01$ it is **about right**,
# and misses new points by 0.030. That is the size of the noise itself, which no curve can predict.
#
# </details>
#
# That is the whole course in one picture. Every method here has a dial that runs from too stiff to
# too wiggly. You will learn what each dial does, why the best setting lies in between, and how to
# find it from the data alone.

# %% [markdown]
# ## The lessons
#
# | Lesson | The question it answers | Minutes |
# |:--|:--|--:|
# | [01 Least squares](01-least-squares.ipynb) | Which line is best, and how good is it? | 45 |
# | [02 Locally weighted regression](02-locally-weighted.ipynb) | What if the truth is not a line? | 50 |
# | [03 Ridge](03-ridge.ipynb) | What if the features say nearly the same thing? | 55 |
# | [04 The lasso](04-lasso.ipynb) | Can the fit choose its own features? | 55 |
# | [05 Forward stagewise](05-stagewise.ipynb) | How far can tiny greedy steps get? | 40 |
# | [06 Bias and variance](06-bias-variance.ipynb) | Why is the best setting in the middle? | 45 |
# | [07 Choosing λ and k](07-choosing.ipynb) | How do I find that setting from one sample? | 55 |
# | [08 When least squares explodes](08-ill-conditioning.ipynb) | Why do coefficients blow up, and what exactly does ridge do about it? | 50 |
# | [09 Ridge solvers](09-solvers.ipynb) | Why is my ridge a little off from scikit-learn's, and which solver should I use? | 50 |
# | [10 Your own data](10-your-data.ipynb) | Which method suits *my* table? | 30 |
#
# Take them in order. Each asks you to **predict** before you move a slider. Do commit to an answer:
# a wrong guess, corrected, is what you will remember. Each builds its method from scratch in a few
# lines, checks it against the library, and shows a **trap**, a common mistake, going wrong.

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
# | typical miss | $\sqrt{\mathrm{RSS} / n}$, the root mean squared error | |
# | $\Vert v \Vert$ | the length of a vector, $\sqrt{\sum_i v_i^2}$ | `np.linalg.norm(v)` |
# | $k$ | the width of a neighbourhood: larger is stiffer | `k` |
# | $\lambda$ | the price of large coefficients: larger is stiffer | `lam` |
#
# The helper library is `regresslib`, always imported as `rl`. It is written to be read: `rl.ols??`
# in a cell shows a function's source. Here is a first taste, the straight line from the slider's
# right end.

# %%
import regresslib as rl

wave = rl.datasets.load("wave")
rl.ols(wave.frame, wave.y)

# %% [markdown]
# The line starts at 3.01 and climbs by 1.68 for each unit of $x$.

# %% [markdown]
# ## How exercises work
#
# Lessons 01 to 09 end with exercises that check themselves. Each has a cell like this one.


# %%
def lasso_alpha(lam, n):
    return ...


rl.exercise("convert-lambda").check(lasso_alpha)

# %% [markdown]
# Until you replace the `...`, it just says "Not attempted yet". This one belongs to lesson 09, but
# try a wrong answer now, such as `lam / n`, and run the cell with Shift+Enter. The checker shows
# the smallest input on which your answer fails and, if it recognises the mistake, names it. When
# you are stuck, ask for `.hint()` in place of `.check(...)`, and after that for `.solution()`.
#
# **Next:** [01 Least squares](01-least-squares.ipynb) shows where those two numbers come from.
