# %% [markdown]
# {{heading}}
#
# By the end you can:
#
# - measure how far a result might be off, by drawing new samples from your own;
# - find out how firm the lasso's choice of features is;
# - say why dropping features one by one makes a fit jumpy;
# - explain why p-values mislead once the data have chosen the features, and what to do instead.

# %% [markdown]
# ## Would other patients give the same five?
#
# In lesson 04 we predicted how far diabetes progresses in a year, from ten measurements of 442
# patients. They are age, sex, body mass index (`bmi`), blood pressure (`bp`) and six blood tests.
# The lasso set some coefficients to exactly zero, and so chose its own features. Here is that fit.
#
# <!-- slide: The lasso keeps five of ten features of diabetes
# @picture
# **Would other patients have given the same five?**
# Notes: There are 442 patients, and λ is 4,000, as in lesson 04.
# -->

# %%
import numpy as np

import regresslib as rl
from regresslib import explore, plots

diabetes = rl.datasets.load("diabetes")
chosen = rl.lasso(diabetes.X, diabetes.y, 4000, standardize=True)
plots.lasso_choice(diabetes, chosen.coef)

# %% [markdown]
# Five features are in, and five are out. It is tempting to tell a doctor that sex matters, and that
# the blood test `s6` does not. But would 442 *other* patients have given the same five?
#
# Lesson 11 answered such questions with a formula for the standard error, the spread of a result
# from sample to sample. That formula is for least squares. It cannot tell us how often a feature
# would be kept. We need a way that works with no formula at all.
#
# ## Let the sample stand in for the population
#
# We shall try the new way on an easy problem first, where we can check it. Pretend that the 442
# patients are the whole **population**, everyone whom we want to know about. Our clinic sees only
# 40 of them, and fits a line: progression against body mass index.
#
# <!-- slide: An easier problem: one slope
# Progression against body mass index, for 40 of the 442.
# @output
# Notes: We pretend that the 442 are everyone. Our clinic sees only these 40.
# -->

# %%
bmi, progression = diabetes.X[:, 2], diabetes.y
seen = np.random.default_rng(0).choice(442, 40, replace=False)  # 40 different row numbers
x, y = bmi[seen], progression[seen]

print(f"slope in our clinic:     {rl.ols(x, y).coef[0]:.1f}")
print(f"slope in the population: {rl.ols(bmi, progression).coef[0]:.1f}")

# %% [markdown]
# Our slope is too low, but a real clinic would not know that. To see how far off it might be, we
# would like to draw more samples from the population. We cannot. All that we have is our 40.
#
# Still, those 40 are a small portrait of the population. They have light patients and heavy ones,
# in roughly the right shares. So let us draw new samples from the *portrait*.
#
# Write each patient on a card, and put the cards in a hat. Draw one, copy it down, and *put it
# back*. Do that 40 times. This is drawing **with replacement**, and the 40 copied rows are a
# **resample**. Here is one from a hat of only eight cards.
#
# <!-- slide: Draw a card, copy it, and put it back
# A **resample**: $n$ of our $n$ rows, drawn **with replacement**.
# @output
# Notes: Ask what would happen if we did not put the cards back. Every resample would be the sample.
# -->

# %%
rng = np.random.default_rng(0)
print("the sample:", np.arange(8))
print("a resample:", np.sort(rng.integers(8, size=8)))  # eight draws, each from 0 to 7

# %% [markdown]
# Some cards come more than once, and others not at all. That is why we put them back. If we did
# not, we would draw the same cards every time, and every fit would be the same.
#
# The explorer resamples our 40 patients. On the left, a dot grows with the number of times that it
# is drawn, and the blue line is fitted to the resample, beside our own dashed one. On the right,
# the resamples' slopes pile up. The explorer opens on our own sample, before any card is drawn.
#
# > **Predict.** A resample has 40 rows, drawn from our 40 patients. How many of the patients will a
# > typical one miss altogether: about 1, about 5, or about 15?
#
# <!-- slide: Predict
# We draw 40 times from 40 patients, with replacement.
#
# **How many patients are never drawn: about 1, about 5, or about 15?**
# Notes: Take a vote. Most people guess too few.
# -->
#
# <!-- slide: Resample the 40 patients, and fit again
# @output
# @pause
# Each resample misses about a third of the patients, and has its own slope.
# Notes: Step through the first five. A large dot was drawn several times. Then let the heap grow.
# -->

# %%
explore.resampled_patients()

# %% [markdown]
# > **Try.** Step through the first five resamples. How many patients does each miss? Then go on to
# > a thousand. What is the standard deviation of their slopes?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# A typical resample misses about 15 patients, a little over a third, and counts some others twice
# or more. So each tilts the line in its own way. The slopes pile up round our own, with a standard
# deviation of 2.2.
#
# </details>
#
# This is the **bootstrap**: draw a resample, fit again, repeat, and look at the spread of these
# *refits*. The name comes from pulling yourself up by your own bootstraps, since we seem to get new
# samples out of nothing.
#
# ## From scratch
#
# The code is a short loop. Its argument `method` is any function that fits, such as `rl.ols`. We
# use the same row numbers for `X` and for `y`, so that each patient keeps their own target.
#
# <!-- slide: The bootstrap from scratch
# @code
# Notes: The same rows index X and y. Nothing here depends on which method we refit.
# -->


# %%
def bootstrap(method, X, y, samples):
    rng, coefs = np.random.default_rng(0), []
    for _ in range(samples):
        rows = rng.integers(len(y), size=len(y))  # with replacement
        coefs.append(method(X[rows], y[rows]).coef)
    return np.array(coefs)  # a row for each resample


# %% [markdown]
# Does it work? For once we have the population, so we can do what no real clinic can. We send out a
# thousand other clinics, each to see 40 patients, and set their slopes beside our resamples'.
#
# <!-- slide: Slopes from 40 diabetes patients
# @picture
# The bootstrap copies the **width**, and not the centre.
# Notes: The top heap needs a thousand clinics. The bottom one needs only ours.
# -->

# %%
resampled = bootstrap(rl.ols, x, y, 1000)[:, 0]  # the one coefficient of each refit

clinics = []
for _ in range(1000):
    rows = rng.choice(442, 40, replace=False)
    clinics.append(rl.ols(bmi[rows], progression[rows]).coef[0])

print(f"standard deviation: {np.std(clinics):.1f} by clinics, {np.std(resampled):.1f} by resamples")
plots.clinics_and_resamples(clinics, resampled, rl.ols(bmi, progression), rl.ols(x, y))

# %% [markdown]
# The two heaps have nearly the same width. The top one took a thousand clinics, and the bottom one
# took only ours. So the standard deviation of the refits serves as a standard error. Like lesson
# 11's, it is an estimate: most clinics that resampled their own 40 would get between 1.5 and 3.
#
# Now look at where they stand. The clinics scatter round the population's slope, and the resamples
# scatter round *ours*. Resampling brings no new patients, so it cannot move our answer closer to
# the truth. What it offers is a likeness:
#
# > Resamples stray from our sample about as far as our sample strays from the population.
#
# ### An interval, with no formula
#
# Our heap of refits is about as wide on one side as on the other. Suppose that 95% of them land
# within some distance of our slope. By the likeness, our slope is then very probably within that
# distance of the truth. So the range that holds those refits should hold the truth too.
#
# To find that range, we cut off the lowest 2.5% of the refits, and the highest 2.5%. What is left
# is a 95% **percentile interval**. `np.percentile` finds the two cuts.

# %%
low, high = np.percentile(resampled, [2.5, 97.5])
print(f"95% percentile interval: {low:.1f} to {high:.1f}")

# %% [markdown]
# It holds the population's slope. In practice you can leave the loop to SciPy. We give it our
# arrays, and a function that turns them into one number. `paired=True` keeps each `x` with its `y`.
# Beside its answer we put that of lesson 11's formula, from statsmodels.
#
# <!-- slide: The slope for our 40 patients, in two ways
# `stats.bootstrap((x, y), slope, paired=True, method="percentile")`
# @output
# Notes: A percentile interval is the middle 95% of the refits. It needed no algebra.
# -->

# %%
import statsmodels.api as sm
from scipy import stats


def slope(x, y):
    return rl.ols(x, y).coef[0]


np.random.seed(0)  # SciPy draws from this, unless it is given a generator
boot = stats.bootstrap((x, y), slope, paired=True, method="percentile", n_resamples=1000)
formula = sm.OLS(y, sm.add_constant(x)).fit()
print(f"SciPy:   SE {boot.standard_error:.1f}, interval {np.round(boot.confidence_interval, 1)}")
print(f"formula: SE {formula.bse[1]:.1f}, interval {formula.conf_int()[1].round(1)}")

# %% [markdown]
# SciPy's interval differs a little from ours, because it drew other resamples. Both come close to
# the formula's. And resampling asked for less: we never said that the noise was normal, or of the
# same size in every row.
#
# It does need a good portrait. The rows must be independent draws from the population, and there
# must be enough of them. A percentile interval tends to be a little too short, and the fewer the
# rows, the more often it misses.
#
# ## How often does the lasso keep a feature?
#
# Now we can go back to our question, with all 442 patients as the sample. Nothing in our loop was
# special to least squares, so we hand it the lasso. For each feature, we count the share of the
# refits in which its coefficient is not zero. This is its **selection frequency**.
#
# <!-- slide: The lasso on 500 resamples of the diabetes patients
# @picture
# One fit says "in" or "out". The bootstrap says how firmly.
# Notes: Sex is in, but drops out now and then. s6 is out, but gets in nearly half of the time.
# -->


# %%
def lasso(X, y):
    return rl.lasso(X, y, 4000, standardize=True)


refits = bootstrap(lasso, diabetes.X, diabetes.y, 500)
kept = np.mean(refits != 0, axis=0)  # for each feature, the share of refits that use it
plots.selection_frequencies(diabetes.features, kept, chosen.coef)

# %% [markdown]
# Four features are kept almost every time. But `sex`, which is in, drops out of about one resample
# in six. And `s6`, which is out, gets into nearly half. So we should not tell the doctor that `s6`
# is useless. How often do we get exactly our five?

# %%
same = np.all((refits != 0) == (chosen.coef != 0), axis=1)  # do all ten verdicts match?
print(f"exactly the same five: {np.mean(same):.0%} of the resamples")

# %% [markdown]
# In only about a third. A list of chosen features is an estimate, just as a slope is, and another
# sample would often give another list. So report the frequencies with it, and the $\lambda$ that
# they belong to. At twice our $\lambda$, `sex` is hardly ever kept.
#
# A frequency is not the chance that a feature really matters. Every resample shares our sample's
# luck. So a useless feature that happens to suit our patients can be kept in most of the resamples
# too.
#
# For your own data, `rl.bootstrap(lasso, X, y)` will run this loop for you, and its `.kept` holds
# the frequencies.
#
# ### Steady is not the same as right
#
# We have 500 values of each lasso coefficient. Can we take their middle 95% as a confidence
# interval? Let us try on made-up rows, where we know that the true slope is 2. We use a strong
# penalty, so that its effect is easy to see.
#
# <!-- slide: 100 made-up rows, with a true slope of 2
# @picture
# Refits show how **steady** a fit is, and not its bias.
# Notes: Every refit of the lasso is shrunk, just as the first fit was.
# -->


# %%
def lasso_at_100(X, y):
    return rl.lasso(X, y, 100)


rng = np.random.default_rng(1)
feature = rng.normal(size=100)
target = 2 * feature + rng.normal(size=100)

by_ols = bootstrap(rl.ols, feature, target, 500)
by_lasso = bootstrap(lasso_at_100, feature, target, 500)
plots.shrunken_refits(by_ols, by_lasso, truth=2)

# %% [markdown]
# The lasso's refits agree with each other, and they are all too low. The penalty shrinks every one
# of them, just as it shrank the first fit. Measure a room a hundred times with a faulty ruler, and
# your readings will agree too.
#
# So for the lasso, and for ridge, the spread of the refits says how *steady* a coefficient is. It is
# not a confidence interval for the truth.
#
# ## Dropping features one by one
#
# There is an older way to choose features, which shrinks nothing, and you will meet it often. It
# uses lesson 11's $t$, a coefficient divided by its standard error. A coefficient is significant,
# roughly, when $t$ is at least 2 in size. **Stepwise elimination** goes like this:
#
# 1. Fit least squares.
# 2. If every $t$ is at least 2 in size, stop.
# 3. Otherwise drop the feature whose $t$ is nearest to zero, and go back to step 1.
#
# We drop only one at a time, since every other $t$ changes when a feature goes. Our library's
# `rl.infer` is a short way to get lesson 11's table. It adds the intercept itself, and keeps the
# features' coefficients, $t$ statistics and p-values in `.coef`, `.t` and `.p`.
#
# <!-- slide: Stepwise elimination
# @code
# Notes: t is a coefficient over its standard error. We refit after every drop.
# -->


# %%
def stepwise(X, y):
    kept = list(range(X.shape[1]))  # start with every column
    while kept:
        size = np.abs(rl.infer(X[:, kept], y).t)
        if size.min() >= 2:
            break
        del kept[size.argmin()]  # drop the weakest
    return kept


# %% [markdown]
# We try it on a small table. Cement gives off heat as it sets, and `cement` records that heat for 13
# batches, with the percentages of four ingredients. These add up to nearly 100, so they are
# collinear: any three nearly give the fourth.

# %%
cement = rl.datasets.load("cement")
for j in stepwise(cement.X, cement.y):
    print("keep", cement.features[j])

# %% [markdown]
# That looks like a clear answer: two ingredients matter, and `x3` and `x4` do not. But every
# measurement is a little off. Suppose that the heat of just one batch had been read differently.
# The explorer shows the standardised coefficients that stepwise elimination ends with, beside those
# of lesson 03's ridge.
#
# > **Predict.** One batch gave off 104.3 calories a gram. We raise that by two, and change nothing
# > else. Will stepwise elimination's coefficients move a little, or a lot? And those of ridge?
#
# <!-- slide: Predict
# On 13 batches of cement, stepwise elimination keeps `x1` and `x2`.
#
# **One batch's heat goes from 104.3 to 106.3. Do the coefficients move a little, or a lot?**
# Notes: Ask the same about ridge, which keeps all four ingredients.
# -->
#
# <!-- slide: Cement: change the heat of one batch
# @output
# @pause
# Ridge glides. Stepwise elimination **jumps**.
# Notes: Move right one stop at a time. A feature is wholly in or wholly out.
# -->

# %%
explore.one_batch_nudged()

# %% [markdown]
# > **Try.** Move right, one stop at a time. Where does the list of features change? What happens
# > there to the coefficient of `x4`, under each method?
#
# <details class="keep"><summary>What you should have seen</summary>
#
# Between 105.8 and 106.3, stepwise elimination drops `x2`, and takes `x3` and `x4` instead. The
# coefficient of `x4` leaps from zero to the largest of all. Ridge's coefficients hardly move.
#
# </details>
#
# We picked a batch that shows the jump, but it is no freak. Misread *every* batch by about one
# calorie, and the list changes about one time in four.
#
# Think of the lights in a room. Ridge has a dimmer for each feature: a small change in the data
# turns each coefficient up or down a little. Stepwise elimination has only on–off switches. When
# two features nearly tie for last place, a hair's difference decides which goes, and every later
# step builds on that decision.
#
# The lasso has zeros too, but it is a dimmer that can reach "off". A feature comes in with a tiny
# coefficient, and grows from there.
#
# ## The trap: p-values after choosing
#
# Stepwise elimination leaves a tidy model, in which everything is significant. It is natural to
# print its table, and report that. Let us do so on a table where we know the truth: 100 rows of
# 20 features, and a target, all *pure noise*. No feature has anything to do with the target.
#
# <!-- slide: Stepwise elimination on 20 columns of pure noise
# @output
# **Every true coefficient is zero.**
# Notes: There are 100 rows. Ask whether anyone would doubt this table in a report.
# -->

# %%
rng = np.random.default_rng(8)
X, y = rng.normal(size=(100, 20)), rng.normal(size=100)

survivors = stepwise(X, y)
final = rl.infer(X[:, survivors], y)
rl.table({"column": survivors, "t": final.t.round(1), "p-value": final.p.round(3)})

# %% [markdown]
# We have made three discoveries out of nothing, and the table gives no hint of it. We picked a
# striking example, but most such tables of noise give at least one. How?
#
# Ask twenty people each to toss a fair coin four times. Any one of them has just one chance in
# sixteen of four heads, yet quite probably somebody will get them. If you then show us only that
# person, their coin looks remarkable. It was the *search* that found the heads, and you have left
# the search out of the story.
#
# A p-value makes a promise about one feature, named in advance: if it is useless, it has only a 5%
# chance of looking significant. So it has a 95% chance of staying quiet. For twenty independent
# tests, the chances multiply:
#
# $$\text{chance that all twenty stay quiet} = 0.95^{20} \approx 0.36 ,$$
#
# $$\text{chance of at least one false discovery} \approx 1 - 0.36 = 0.64 .$$
#
# This is the hazard of **multiple testing**. Choosing features then hides it, since we throw away
# the quiet ones. The final table is worked out as if the survivors were all that we had ever tried.
#
# <!-- slide: Try twenty, and one may well look good
# A useless feature stays quiet 95% of the time.
# @pause
# $$\text{all twenty stay quiet:} \quad 0.95^{20} \approx 0.36$$
# @pause
# The final table shows the winners, and leaves out the search.
# Notes: Twenty people toss a coin four times each. Show only the one who got four heads.
# -->
#
# ### Choose on some rows, and test on others
#
# To expose the lucky coin, ask its owner to toss again. We can do the same with **sample
# splitting**: choose the features on half of the rows, and get their p-values and intervals from the
# other half. Luck in the first half does not carry over to the second.
#
# We try that on 40 new tables of noise. For each survivor we save two intervals: one from the rows
# that chose it, and one from the rows that did not.
#
# <!-- slide: 95% intervals for the survivors, in 40 tables of noise
# @picture
# Choose on some rows, and test on **others**.
# Notes: The true value is zero every time. The features are the same in both panels.
# -->

# %%
same_rows, other_rows = [], []
for _ in range(40):
    X, y = rng.normal(size=(200, 20)), rng.normal(size=200)
    survivors = stepwise(X[:100], y[:100])  # choose on the first half
    if survivors:
        same_rows.append(rl.infer(X[:100, survivors], y[:100]))
        other_rows.append(rl.infer(X[100:, survivors], y[100:]))

plots.survivors_intervals(same_rows, other_rows)

# %% [markdown]
# The truth is zero every time, and an interval that misses it is red. On the rows that chose them,
# they all miss. That is no accident: a feature survived only if it looked significant there, which
# means that its interval left out zero.
#
# On the other rows nearly all hold the truth, as a 95% interval should. The price is that each job
# gets only half of the rows, so real effects are harder to find.
#
# The trap is the same whoever does the choosing: stepwise elimination, the lasso, or you, looking
# at plots of the target. To trust a p-value, name the features before you look, or test them on
# rows that had no part in the choice. Either way, report every test that you made. Each useless
# feature that you test still has one chance in twenty of looking significant.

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
# ### 1. Recall: a bootstrap standard error
#
# Return the bootstrap standard error of the slope of `y` on `x`. The drawing has been done for you:
# each row of `picks` holds the row numbers of one resample. `np.polyfit(x, y, 1)` fits a line, and
# returns its slope and then its intercept. Use `np.std` as it comes.


# %%
def bootstrap_se(x, y, picks):
    return ...


rl.exercise("bootstrap-se").check(bootstrap_se)

# %% [markdown]
# ### 2. Build: an interval for something new
#
# A doctor asks at what body mass index the line reaches a progression of 200. Lesson 11 gave no
# formula for how sure that is, and the bootstrap needs none. Return the 95% percentile interval, as
# `(low, high)`, for the `x` at which the fitted line reaches `level`. `picks` is as above.


# %%
def crossing_interval(x, y, level, picks):
    return ...


rl.exercise("crossing-interval").check(crossing_interval)

# %% [markdown]
# ### 3. Derive: who gets left out?
#
# Of our $n$ patients, $m$ have a rare condition. What is the chance that a resample holds none of
# them? Find it on paper, starting from a single draw. With $m = 1$, your formula should explain why
# a resample missed about 15 of our 40 patients.


# %%
def chance_of_none(n, m):
    return ...


rl.exercise("left-out-chance").check(chance_of_none)

# %% [markdown]
# <details><summary>The worked steps</summary>
#
# One draw picks one of the $m$ with chance $m/n$, so it misses them all with chance $1 - m/n$. The
# card goes back, so every draw is the same, and independent of the others. All $n$ miss with chance
#
# $$\left(1 - \frac{m}{n}\right)^n .$$
#
# For $n = 40$ and $m = 1$ that is 0.36, and it hardly changes as $n$ grows. So however large the
# sample, a resample misses a little over a third of its rows.
#
# </details>
#
# ### 4. Judge: four reports
#
# Four teams each have 300 patients, and 40 measurements of each. Each reports one measurement as
# linked to recovery, with a small p-value from least squares. Whose p-value means what it says?
#
# - **A** ran stepwise elimination, and reports a survivor from the final table.
# - **B** let the lasso choose, refitted least squares on its choice, and reports from that table.
# - **C** ran stepwise elimination on 150 patients, which left one feature. It reports that
#   feature's p-value on the other 150.
# - **D** picked the measurement that was most correlated with recovery. It then drew a resample of
#   the 300, and reports that measurement's p-value on the resample.

# %%
answer = ...  # "A", "B", "C" or "D"
rl.exercise("four-reports").check(answer)

# %% [markdown]
# ## Summary
#
# - The bootstrap draws $n$ of the $n$ rows with replacement, refits, and repeats. The spread of the
#   refits is a standard error, and their middle is a percentile interval.
# - A list of chosen features is an estimate. Selection frequencies show how firm it is.
# - With a penalty, the refits show how steady a coefficient is, and not where the truth lies.
# - Stepwise elimination can jump at a tiny change in the data, where ridge glides.
# - Rows that chose a feature cannot also test it. Name it in advance, or split the sample.
#
# {{next}}
#
# <!-- slide: To take away
# - Resample with replacement, refit, and look at the spread.
# - A list of chosen features is an estimate too.
# - Stepwise elimination jumps, where ridge glides.
# - Rows that chose a feature cannot also test it.
# Notes: And with a penalty, the refits show steadiness, and not where the truth lies.
# -->

# %% [markdown]
# ## Going further
#
# Everything from here on is optional, and each section stands by itself.
#
# ### Best subset: try every list
#
# Stepwise elimination never goes back on a decision, so it can miss the best list of features. Why
# not try them all? **Best subset** regression fits every list of a given size, and keeps the one with
# the lowest RSS. Python's `combinations` gives the lists.

# %%
from itertools import combinations


def best_subset(X, y, size):
    X, y = X - X.mean(axis=0), y - y.mean()  # centring takes care of the intercept
    rss = {}
    for columns in combinations(range(X.shape[1]), size):
        part = X[:, columns]
        w = np.linalg.solve(part.T @ part, part.T @ y)
        rss[columns] = np.sum((y - part @ w) ** 2)
    return min(rss, key=rss.get)  # the columns with the lowest RSS


# %% [markdown]
# `prostate` has eight measurements of men with prostate cancer, from which we predict a blood test.
# We search on its 67 training rows, and try each size's winner on the 30 that are held out.

# %%
prostate = rl.datasets.load("prostate")
old, new = prostate.subset("train"), prostate.subset("test")

errors = {"training": [], "test": []}
for size in range(1, 9):
    columns = best_subset(old.X, old.y, size)
    fit = rl.ols(old.X[:, columns], old.y)
    errors["training"].append(np.mean((old.y - fit.predict(old.X[:, columns])) ** 2))
    errors["test"].append(np.mean((new.y - fit.predict(new.X[:, columns])) ** 2))

alt = "Training error falls with every feature. Test error is lowest with three."
plots.lines(range(1, 9), errors, xlabel="features in the best subset", ylabel="MSE", alt=alt)

# %% [markdown]
# The 30 test rows happen to vary less than the others, so compare the curves' shapes, and not their
# heights. Training error falls with every feature, so it cannot choose the size. Test error is
# lowest with three, but if we chose by it, it would no longer be a test. The size needs lesson 07's
# cross-validation, with the whole search repeated inside each fold.
#
# How firm is "the best three"? We ask the bootstrap. A `Counter` tallies the winners.

# %%
from collections import Counter

rng, winners = np.random.default_rng(0), Counter()
for _ in range(100):
    rows = rng.integers(67, size=67)
    winners[best_subset(old.X[rows], old.y[rows], 3)] += 1

for columns, wins in winners.most_common(3):
    print(f"{wins} of 100:", [prostate.features[j] for j in columns])
print(len(winners), "different winners in all")

# %% [markdown]
# No list wins even half of the time. A complete search finds the best list for *these* rows, and is
# still a row of switches. It is costly too. Each feature is in or out, so $p$ features make $2^p$
# lists. At a million fits a second, 30 features take 18 minutes, and 50 take over 35 years.
#
# ### A bootstrap of residuals
#
# Sometimes the features were not drawn by chance. An experimenter chose them, and would choose the
# same again. Then only the noise would differ in another sample, and we can resample just that.
#
# We treat the fitted line as the truth, and its residuals as a hat full of noise. Each row keeps its
# $x$, and gets a new target: its fitted value, plus a residual from the hat. This is a **bootstrap
# of residuals**. Here is one such sample, for our 40 patients.

# %%
x, y = bmi[seen], progression[seen]
fitted = rl.ols(x, y).predict(x)
residuals = y - fitted

rng = np.random.default_rng(0)
plots.residuals_dealt_again(x, y, fitted + rng.choice(residuals, 40), fitted)

# %% [markdown]
# Every point has kept its place from left to right, and has a new height. We do that a thousand
# times, and fit each.

# %%
slopes = []
for _ in range(1000):
    slopes.append(slope(x, fitted + rng.choice(residuals, 40)))
print(f"SE by residuals: {np.std(slopes):.1f}, by the formula: {formula.bse[1]:.1f}")

# %% [markdown]
# It agrees with the formula, because it assumes much the same: that the line is right, and that any
# row could have had any row's noise. If the noise is larger in some rows than in others, both can
# be wrong together. Then resample whole rows, so that each keeps its own noise.
#
# ### Further practice
#
# **Resample the residuals.** Write the bootstrap of residuals for any number of features. `X` has
# its column of ones. Each row of `picks` holds $n$ row numbers, which say whose residual goes to the
# first row, to the second, and so on. Use the residuals as they are. Return the refitted
# coefficients, with one row for each row of `picks`.


# %%
def residual_bootstrap(X, y, picks):
    return ...


rl.exercise("residual-bootstrap").check(residual_bootstrap)
