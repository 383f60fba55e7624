"""What lesson 15 says is computed here, and what it advises holds on other samples too."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

import regresslib as rl
from regresslib import explore

from .claims import claim
from .course import cells, run

DIABETES, CEMENT = rl.datasets.load("diabetes"), rl.datasets.load("cement")
BMI, PROGRESSION = DIABETES.X[:, 2], DIABETES.y


def lesson(*words):
    """The variables after running the lesson's cells that hold these words, without pictures."""
    scope = {"np": np, "rl": rl}
    for word in words:
        source = next(cell for cell in cells("bootstrap") if word in cell)
        run(source.partition("\nplots.")[0], scope)
    return scope


def slopes(x, y):
    centred = x - x.mean(axis=-1, keepdims=True)
    return np.sum(centred * y, axis=-1) / np.sum(centred**2, axis=-1)


def resampled(rng, x, y, count=400):
    picks = rng.integers(len(y), size=(count, len(y)))
    return slopes(x[picks], y[picks])


def t_of(X, y):
    X, y = X - X.mean(axis=0), y - y.mean()
    inverse = np.linalg.inv(X.T @ X)
    w = inverse @ X.T @ y
    return w / np.sqrt(np.sum((y - X @ w) ** 2) / (len(y) - len(w) - 1) * np.diag(inverse))


def eliminate(X, y):
    kept = list(range(X.shape[1]))
    while kept and (size := np.abs(t_of(X[:, kept], y))).min() < 2:
        del kept[size.argmin()]
    return kept


@claim(
    "with a standard deviation of 2.2",
    "A typical resample misses about 15 patients, a little over a third",
    "Each resample misses about a third of the patients",
)
def test_the_resamples(says):
    explorer = explore.resampled_patients()
    says(float(explorer.frame(10).text.split()[-1].rstrip(".")))
    missed = [int(explorer.frame(i).text.split()[3]) for i in range(1, 6)]
    assert np.mean(missed) == pytest.approx(15, abs=1.5)


@claim(
    "Resamples stray from our sample about as far as our sample strays from the population",
    "The clinics scatter round the population's slope, and the resamples scatter round *ours*",
    "most clinics that resampled their own 40 would get between 1.5 and 3",
)
def test_the_bootstrap_copies_the_width_and_not_the_centre():
    rng = np.random.default_rng(5)
    clinics = rng.integers(442, size=(2000, 40))
    real = slopes(BMI[clinics], PROGRESSION[clinics])
    refits = np.array([resampled(rng, BMI[rows], PROGRESSION[rows]) for rows in clinics[:200]])
    assert refits.std(axis=1).mean() == pytest.approx(real.std(), rel=0.07)
    assert np.mean((refits.std(axis=1) > 1.5) & (refits.std(axis=1) < 3)) > 0.8
    assert real.mean() == pytest.approx(slopes(BMI, PROGRESSION), abs=0.2)
    assert np.std(refits.mean(axis=1) - real[:200]) < 0.15 * real.std()


@claim(
    "we cut off the lowest 2.5% of the refits, and the highest 2.5%. What is left is a 95%",
    "A percentile interval is the middle 95% of the refits",
    "we never said that the noise was normal, or of the same size in every row",
    "tends to be a little too short, and the fewer the rows, the more often it misses",
    "Return the 95% percentile interval",
)
def test_percentile_intervals_cover_with_enough_rows():
    def coverage(n):
        rng, held = np.random.default_rng(3), []
        for _ in range(500):
            x = rng.uniform(-1, 1, n)
            y = x + np.abs(x) * (rng.exponential(size=n) - 1)
            low, high = np.percentile(resampled(rng, x, y, 500), [2.5, 97.5])
            held.append(low < 1 < high)
        return np.mean(held)

    few, some, many = coverage(10), coverage(40), coverage(150)
    assert few < 0.9 < min(some, many) and max(some, many) < 0.95
    assert many == pytest.approx(0.95, abs=0.03)


@claim(
    "Four features are kept almost every time",
    "drops out of about one resample in six. And `s6`, which is out, gets into nearly half",
    "In only about a third",
    "will run this loop for you, and its `.kept` holds the frequencies",
)
def test_the_selection_frequencies():
    scope = lesson("chosen = ", "def bootstrap(", "def lasso", "same = ")
    ours = rl.bootstrap(scope["lasso"], DIABETES.X, DIABETES.y, samples=500)
    assert ours.kept == pytest.approx(scope["kept"])
    assert np.flatnonzero(ours.kept > 0.97).tolist() == [2, 3, 6, 8]
    assert 1 - ours.kept[1] == pytest.approx(1 / 6, abs=0.03) and 0.42 < ours.kept[9] < 0.5
    assert np.mean(scope["same"]) == pytest.approx(1 / 3, abs=0.05)


@claim(r"At twice our $\lambda$, `sex` is hardly ever kept")
def test_the_frequencies_belong_to_one_lambda():
    def lasso(X, y):
        return rl.lasso(X, y, 8000, standardize=True)

    assert rl.bootstrap(lasso, DIABETES.X, DIABETES.y, samples=100).kept[1] < 0.1


@claim("a useless feature that happens to suit our patients can be kept in most of the resamples")
def test_a_lucky_useless_feature_is_kept_in_most_resamples():
    def lasso(X, y):
        return rl.lasso(X, y, 4000, standardize=True)

    useless = np.random.default_rng(0).normal(size=(442, 40))
    left = DIABETES.y - lasso(DIABETES.X, DIABETES.y).predict(DIABETES.X)
    luckiest = useless[:, np.abs(left @ stats.zscore(useless)).argmax()]
    assert rl.bootstrap(lasso, np.c_[DIABETES.X, luckiest], DIABETES.y, samples=100).kept[-1] > 0.5


@claim("Misread *every* batch by about one calorie, and the list changes about one time in four")
def test_the_jump_is_no_freak():
    errors = np.random.default_rng(0).normal(size=(500, 13))
    changed = [eliminate(CEMENT.X, CEMENT.y + error) != [0, 1] for error in errors]
    assert np.mean(changed) == pytest.approx(1 / 4, abs=0.05)


@claim(
    "The lasso's refits agree with each other, and they are all too low",
    "Can we take their middle 95% as a confidence interval?",
    "for the lasso, and for ridge, the spread of the refits says how *steady* a coefficient is",
)
@pytest.mark.parametrize(("method", "lam"), [(rl.lasso, 100), (rl.ridge, 40)])
def test_penalised_refits_miss_the_truth(method, lam):
    x, noise = np.random.default_rng(1).normal(size=(2, 100))
    refits = rl.bootstrap(lambda X, y: method(X, y, lam), x, 2 * x + noise, samples=500)
    assert refits.coefs.max() < 2


@claim(
    "Between 105.8 and 106.3, stepwise elimination drops `x2`, and takes `x3` and `x4` instead",
    "One batch gave off 104.3 calories a gram",
    "goes from 104.3 to 106.3",
    "leaps from zero to the largest of all. Ridge's coefficients hardly move",
    "When two features nearly tie for last place, a hair's difference decides which goes",
)
def test_stepwise_jumps_where_ridge_glides():
    explorer = explore.one_batch_nudged()
    before, after = (explorer.controls[0].positions.index(heat) for heat in [105.8, 106.3])
    assert "keeps x1, x2." in explorer.frame(before).text and CEMENT.y[2] == 104.3
    assert "keeps x1, x3, x4." in explorer.frame(after).text
    Z, stepwise = stats.zscore(CEMENT.X), lesson("def stepwise")["stepwise"]
    one, two = (np.where(np.arange(13) == 2, heat, CEMENT.y) for heat in [105.8, 106.3])
    assert stepwise(Z, one) == eliminate(Z, one) == [0, 1] and stepwise(Z, two) == [0, 2, 3]
    assert np.abs(rl.ols(Z[:, [0, 2, 3]], two).coef).argmax() == 2
    assert np.abs(t_of(Z, one)).argmin() != np.abs(t_of(Z, two)).argmin()
    assert np.abs(rl.ridge(Z, one, 0.3).coef - rl.ridge(Z, two, 0.3).coef).max() < 0.2


@claim("it is a dimmer that can reach", "A feature comes in with a tiny coefficient, and grows")
def test_a_feature_enters_the_lasso_gradually():
    Z, heats = stats.zscore(CEMENT.X), np.linspace(105.5, 106.3, 17)
    targets = [np.where(np.arange(13) == 2, heat, CEMENT.y) for heat in heats]
    x3 = [rl.lasso(Z, y, 3).coef[2] for y in targets]
    assert x3[0] == 0 and x3[-1] < -0.5 and np.abs(np.diff(x3)).max() < 0.07


@claim(
    r"0.95^{20} \approx 0.36 ,$$ $$\text{chance of at least one false discovery} "
    r"\approx 1 - 0.36 = 0.64",
    r"0.95^{20} \approx 0.36",
    "only a 5% chance of looking significant. So it has a 95% chance of staying quiet",
    "A useless feature stays quiet 95% of the time",
    "most such tables of noise give at least one",
    "On the rows that chose them, they all miss",
    "On the other rows nearly all hold the truth, as a 95% interval should",
    "95% intervals for the survivors",
    "one chance in sixteen of four heads, yet quite probably somebody will get them",
)
def test_choosing_spoils_p_values_and_splitting_mends_them(says):
    says(0.95, 0.95**20, 0.95**20, 1 - 0.95**20)
    assert 1 - (15 / 16) ** 20 > 0.7
    rng, found, same, other = np.random.default_rng(4), [], [], []
    for _ in range(200):
        X, y = rng.normal(size=(200, 20)), rng.normal(size=200)
        found.append(kept := eliminate(X[:100], y[:100]))
        if kept:
            limit = stats.t.ppf(0.975, 99 - len(kept))
            same.extend(np.abs(t_of(X[:100, kept], y[:100])) > limit)
            other.extend(np.abs(t_of(X[100:, kept], y[100:])) > limit)
    assert np.mean([bool(kept) for kept in found]) == pytest.approx(0.64, abs=0.08)
    assert all(same) and np.mean(other) == pytest.approx(0.05, abs=0.03)


@claim(
    "For $n = 40$ and $m = 1$ that is 0.36, and it hardly changes as $n$ grows",
    "a resample misses a little over a third of its rows",
)
def test_the_share_left_out(says):
    says(stats.binom.pmf(0, 40, 1 / 40))
    assert stats.binom.pmf(0, 10**6, 1e-6) == pytest.approx(0.36, abs=0.01)
    misses = [0 not in draw for draw in product(range(4), repeat=4)]
    assert rl.exercise("left-out-chance").answer(4, 1) == np.mean(misses)


@claim(
    "so it can miss the best list of features",
    "Training error falls with every feature, so it cannot choose the size. Test error is lowest "
    "with three",
    "The 30 test rows happen to vary less than the others",
    "No list wins even half of the time",
    "30 features take 18 minutes, and 50 take over 35 years",
)
def test_best_subset():
    scope = lesson("def best_subset", "prostate = ", "Counter()")
    errors, best_subset = scope["errors"], scope["best_subset"]
    assert np.all(np.diff(errors["training"]) < 0) and np.argmin(errors["test"]) == 2
    assert scope["new"].y.var() < 0.8 * scope["old"].y.var()
    assert max(scope["winners"].values()) < 50
    assert round(2**30 / 6e7) == 18 and 35 < 2**50 / 1e6 / (365.25 * 86400) < 36
    X = np.random.default_rng(0).normal(size=(30, 11))
    assert best_subset(X, 5 + X[:, 1] - X[:, 10], 2) == (1, 10)  # it searches every column
    rng, beaten = np.random.default_rng(0), []
    for _ in range(100):  # of six columns that are much alike; it misses in about one in twenty
        X = rng.normal(size=(30, 1)) + 0.2 * rng.normal(size=(30, 6))
        y = X[:, 0] + rng.normal(size=30)
        kept = eliminate(X, y)
        best = best_subset(X, y, len(kept))
        beaten.append(rl.infer(X[:, best], y).r2 - rl.infer(X[:, kept], y).r2)
    assert min(beaten) > -1e-12 and max(beaten) > 1e-3


@claim(
    "It agrees with the formula, because it assumes much the same",
    "If the noise is larger in some rows than in others, both can be wrong together. Then resample "
    "whole rows",
)
def test_residuals_share_the_formulas_assumption():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 400)
    y, truth = x + x**2 * rng.normal(size=400), np.sqrt(np.sum(x**6)) / np.sum(x**2)
    picks = rng.integers(400, size=(500, 400))
    by_residuals = rl.exercise("residual-bootstrap").answer(np.vander(x, 2), y, picks)[:, 0].std()
    assert by_residuals == pytest.approx(rl.infer(x, y).se[0], rel=0.08)
    assert by_residuals < 0.8 * truth and resampled(rng, x, y).std() == pytest.approx(
        truth, rel=0.15
    )


def crossing_interval(x, y, level, picks):
    x, y = x[picks], y[picks]
    return tuple(np.quantile(x.mean(1) + (level - y.mean(1)) / slopes(x, y), [0.025, 0.975]))


def residual_bootstrap(X, y, picks):
    fit = rl.ols(X, y, intercept=False)
    return fit.coef + (y - fit.predict(X))[picks] @ np.linalg.pinv(X).T


def four_reports():
    """The team whose recipe finds something in noise only about one time in twenty."""
    rng, alarms = np.random.default_rng(0), []
    for _ in range(60):
        X, y = rng.normal(size=(120, 20)), rng.normal(size=120)
        a, c = eliminate(X, y), eliminate(X[:60], y[:60])[:1]
        pulls = np.abs(stats.zscore(X).T @ y)
        b = np.flatnonzero(rl.lasso(X, y, 1.8 * pulls.max(), standardize=True).coef).tolist()
        trials = [(a, slice(None)), (b, slice(None)), (c, slice(60, None))]
        trials.append(([pulls.argmax()], rng.integers(120, size=120)))
        alarms.append([abs(t_of(X[r][:, k], y[r])[0]) > 2 if k else np.nan for k, r in trials])
    (only,) = np.flatnonzero(np.nanmean(alarms, axis=0) < 0.2)
    return "ABCD"[only]


SECOND = {
    "bootstrap-se": lambda x, y, picks: slopes(x[picks], y[picks]).std(),
    "crossing-interval": crossing_interval,
    "left-out-chance": lambda n, m: stats.binom.pmf(0, n, m / n),
    "four-reports": four_reports,
    "residual-bootstrap": residual_bootstrap,
}
