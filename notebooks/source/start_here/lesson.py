# %% [markdown]
# {{heading}}
#
# This course is about predicting one number from others: the age of a shellfish from its weight,
# say. We look at some examples, draw a line or a curve through them, and use it on cases that we
# have not seen.
#
# By the end of this short lesson you can:
#
# - say why a curve can follow its examples too closely;
# - run the code, move a slider and check an exercise;
# - find your way round the course.
#
# ## The whole story in one slider
#
# The left panel below shows 200 points, and a curve that is drawn to follow them. We say that the
# curve is *fitted* to the points. A slider, called $k$, sets how stiff it is. The smaller $k$ is,
# the more the curve bends.
#
# Call those 200 the *old* points. We have also kept some *new* points hidden, which come from the
# same source, and which the curve never sees. For each $k$, the right panel shows how far the curve
# typically misses the old points, in blue, and the new ones, in black. At first the two misses are
# almost equal. The panel fills in as you move the slider to the left.
#
# > **Predict.** As the curve follows the old points more and more closely, does it keep getting
# > better at the new ones?
#
# <!-- notebook -->
# The grey box below is a *cell* of code. Click it and press **Shift+Enter** to run it, which brings
# the slider to life. Go down every lesson in this way, in order, since a cell often needs the ones
# above it.
# <!-- /notebook -->
#
# Drag the slider, or click its handle and use the arrow keys.

# %%
from regresslib import explore

explore.whole_story()

# %% [markdown]
# > **Try.** Go to the right end, and then move slowly to the left end. What happens to the miss on
# > the old points? Where is the miss on new points smallest?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# The miss on the old points falls all the way. The miss on new points falls to 0.030, near
# $k = 0.01$, and then climbs back to 0.052. Closer is better only up to a point.
#
# </details>
#
# There are two ways to go wrong. At the right end, the curve is too stiff to follow the ripple in
# the data, so it misses old and new points alike. We say that it **underfits**.
#
# At the left end, it chases every chance bump in the old points. New points have different bumps,
# so the extra wiggles only lead it astray. We say that it **overfits**, like a student who learns
# last year's answers by heart.
#
# That is the story of this course. You will meet several ways to fit data, and most have a setting
# like $k$. You will learn how each one works, how to find the good spot in the middle, and how far
# to trust the result.
#
# ## Your first exercise
#
# A café has fitted three curves that predict a day's ice-cream sales from its temperature. It has
# also tried them on some new days. Here is each curve's typical miss, in ice creams.
#
# | Curve | On the old days | On new days |
# |:--|--:|--:|
# | A | 2 | 19 |
# | B | 15 | 15 |
# | C | 7 | 9 |
#
# Which curve should it use for tomorrow: `"A"`, `"B"` or `"C"`?
#
# <!-- notebook -->
# Replace the `...` with your answer, in quotes, and run the cell. Its last line checks you. Try a
# wrong answer too: the checker knows the common mistakes, and explains them.
# <!-- /notebook -->
# <!-- page: Decide on your answer before you open the hints, and then the solution. -->

# %%
import regresslib as rl

answer = ...
rl.exercise("choose-a-curve").check(answer)

# %% [markdown]
# <!-- notebook -->
# Every exercise works like this. When you are stuck, put `.hint()` in place of `.check(answer)`.
# There is a stronger hint in `.hint(2)`, and the worked answer in `.solution()`.
# <!-- /notebook -->
#
# Both cells began by importing from `regresslib`, the course's own small library, which we call
# `rl` for short. It holds our data, pictures and exercises, and the methods that we build.
#
# <!-- notebook -->
# To read the code of any of its functions, run the name with two question marks after it, as in
# `explore.whole_story??`.
# <!-- /notebook -->
#
# ## The map
#
# You need Python and NumPy, derivatives, and matrices: their products, transposes and inverses. You
# should also know what a mean and a variance are. We build everything else as we go.
#
# Take the lessons in the order of their numbers. Some of the questions below will mean little until
# you get there. If you are in a hurry to reach a lesson, the column "Needs" says which it builds
# on. The minutes do not count the exercises.
#
# {{map}}
#
# Most lessons start with a question, and ask you to predict before you move a slider. Do commit to
# a guess, so that you notice when you are surprised. Then we work out the method, write it in a few
# lines, and check it against a standard library.
#
# Exercises and a summary follow. Whatever comes after those, under "Going further", is optional.
#
# ## Notation
#
# There is nothing here to learn now. Each symbol is explained when we first need it, and this table
# is for looking back. The [glossary](glossary.md) does the same for words.
#
# | Symbol | What it stands for | From lesson |
# |:--|:--|:--|
# | $n$, $p$ | how many examples we have, and how many measurements of each | 01 |
# | $X$ | the table of measurements, with a row for each example | 01 |
# | $y$, $\hat{y}$ | the numbers to predict, and our predictions of them | 01 |
# | $w$, $b$ | what we multiply the measurements by, and what we then add | 01 |
# | RSS, MSE | the sum of the squared misses, and their mean | 01 |
# | RMSE | the square root of MSE: the slider's "typical miss" | 01 |
# | $k$ | how far around it a curve looks: larger is stiffer | 02 |
# | $\lambda$ (lambda) | how hard we hold $w$ back: larger is stiffer | 03 |
#
# ## Summary
#
# - A curve that is too stiff underfits, and one that is too wiggly overfits.
# - Judge a curve by how it does on new points.
#
# {{next}}
