"""What lesson 17 says is computed here, and its exercises get second answers."""

import re
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from regresslib.lessons.priors import explorers
from scipy import stats
from sklearn.linear_model import BayesianRidge, LinearRegression, RidgeCV

import regresslib as rl
from regresslib import explore

from .claims import claim

DOSE, CROP = np.array([-2.0, -1, 0, 1, 2]), np.array([-4.2, 0.4, -0.5, 2.8, 2.1])
SIGMA, WIDTH = 2, 0.5
SLOPES = np.linspace(-4, 6, 10_001)


def likelihood(x=DOSE, y=CROP, sigma=SIGMA):
    logs = stats.norm.logpdf(y - np.outer(SLOPES, x), scale=sigma).sum(axis=1)
    return np.exp(logs - logs.max())


def moments(heights):
    mean = np.average(SLOPES, weights=heights)
    return mean, np.average((SLOPES - mean) ** 2, weights=heights) ** 0.5


def readout(explorer, *positions):
    pairs = zip(explorer.controls, positions, strict=True)
    return explorer.frame(*(control.positions.index(at) for control, at in pairs)).text


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


@cache
def descent(seed=0, samples=100):
    return [np.median(part, axis=1) for part in explorers._descent(seed, samples)]


@claim(
    "Least squares says 1.5 kg a scoop",
    "With a slope of 1.5, all five residuals are ordinary",
    "The other two slopes need some surprising noise",
    "Least squares gives 1.5 again",
)
def test_the_five_beds(says):
    says(rl.ols(DOSE, CROP, intercept=False).coef[0])
    worst = {w: np.abs(CROP - w * DOSE).max() / SIGMA for w in (0, 1.5, 4)}
    assert worst[1.5] < 1 and worst[0] > 2 and worst[4] > 2


@claim("in about two beds out of three, the noise is within 2 kg of zero")
def test_the_shaded_area():
    assert 1 - 2 * stats.norm.sf(2, scale=SIGMA) == approx(2 / 3, abs=0.02)


@claim("With normal noise, least squares is the **maximum likelihood** estimate")
@pytest.mark.parametrize("sigma", [0.5, 3])
def test_the_likelihood_peaks_at_least_squares(sigma):
    x, noise = np.random.default_rng(0).normal(size=(2, 8))
    y = x + noise
    assert SLOPES[likelihood(x, y, sigma).argmax()] == approx(x @ y / (x @ x), abs=1e-3)


@claim(
    "a standard deviation of $s = 0.5$",
    "hardly any changed the crop by even 1 kg a scoop",
    "A slope of 1.5 suits the beds, but such feeds are very rare",
    "A slope of 0 is common, but suits the beds badly",
)
def test_the_prior_is_her_experience():
    assert 2 * stats.norm.sf(1, scale=WIDTH) < 0.05 and stats.norm.sf(1.5, scale=WIDTH) < 0.002
    assert np.interp([0, 1.5], SLOPES, likelihood()) == approx([np.exp(-22.5 / 8), 1])


@claim(
    "They all saw 1.5, but their true slopes average only 0.6",
    "Most of them had a fairly good feed, and some luck",
    "The curve fits the histogram",
)
def test_the_crowd_follows_bayes_rule(says):
    rng = np.random.default_rng(1)
    truths = rng.normal(0, WIDTH, 300_000)
    found = (np.outer(truths, DOSE) + rng.normal(0, SIGMA, (300_000, 5))) @ DOSE / 10
    near = np.abs(found - 1.5) < 0.05
    kept = truths[near]
    says(found[near].mean(), kept.mean())
    assert np.mean((kept > 0) & (kept < 1.5)) > 0.9
    posterior = np.cumsum(likelihood() * stats.norm.pdf(SLOPES, scale=WIDTH))
    gap = stats.kstest(kept, lambda w: np.interp(w, SLOPES, posterior / posterior[-1])).statistic
    assert gap < 0.03


@claim(
    "The posterior's mode is ridge for a normal prior, with $\\lambda = \\sigma^2 / s^2$, and the "
    "lasso for a Laplace prior",
    "gives the lasso with $\\lambda = 2\\sigma^2 / s$",
)
@pytest.mark.parametrize(("sigma", "s"), [(2, 0.5), (1, 0.2), (3, 0.3), (0.7, 3)])
def test_a_penalty_is_a_prior(sigma, s):
    for method, prior, lam in [
        (rl.ridge, stats.norm, sigma**2 / s**2),
        (rl.lasso, stats.laplace, 2 * sigma**2 / s),
    ]:
        mode = SLOPES[np.argmax(likelihood(sigma=sigma) * prior.pdf(SLOPES, scale=s))]
        assert method(DOSE, CROP, lam, intercept=False).coef[0] == approx(mode, abs=1e-3)


@claim(
    "$\\lambda$ stays at 16, but the mode moves to 1.48",
    "Then $\\lambda$ is nearly zero, and we are almost back at least squares",
)
def test_enough_data_outvote_the_prior(says):
    explorer = explore.belief_in_a_slope()
    lam, _, mode = numbers(readout(explorer, 500, 0.5))
    many = rl.ridge(np.tile(DOSE, 100), np.tile(CROP, 100), 16, intercept=False).coef[0]
    says(many)
    assert lam == 16 and mode == approx(many, abs=0.005)
    lam, best, mode = numbers(readout(explorer, 5, 4))
    assert lam == 0.25 and mode == approx(best, abs=0.05)


@claim("It says that many effects are tiny, but that a few are large")
def test_the_laplace_prior_has_a_peak_and_tails():
    for scale in (WIDTH, WIDTH / 2**0.5):  # as drawn, and with the normal's variance
        laplace, normal = stats.laplace(scale=scale), stats.norm(scale=WIDTH)
        assert laplace.cdf(0.05) > normal.cdf(0.05) and laplace.sf(1.5) > 5 * normal.sf(1.5)


@claim(
    "`LinearRegression` returns that very point, as does `rl.ols`",
    "When many fits are perfect, `LinearRegression` returns the one nearest to zero",
)
def test_least_squares_returns_the_shortest_fit():
    rng = np.random.default_rng(0)
    for X, y in [(np.array([[1.0, 2]]), [5]), (rng.normal(size=(4, 9)), rng.normal(size=4))]:
        shortest = X.T @ np.linalg.solve(X @ X.T, y)
        assert_allclose(rl.ols(X, y, intercept=False).coef, shortest)
        assert_allclose(LinearRegression(fit_intercept=False).fit(X, y).coef_, shortest)
        assert_allclose(rl.ridge(X, y, 1e-8, intercept=False).coef, shortest, atol=1e-6)


@claim(
    "The test MSE is about 0.9 at $p = 10$, 30 at $p = 39$, and 0.35 at $p = 400$",
    "With $\\lambda = 40$ there is no peak, and the error falls all the way",
)
def test_the_readouts_of_double_descent(says):
    explorer = explore.double_descent()
    few, threshold, many = (numbers(readout(explorer, p, 0))[2] for p in (10, 39, 400))
    says(few, many)
    assert round(threshold) == 30
    assert np.all(np.diff(descent()[0][:, explorers.LAMS.index(40)]) < 0)


@claim(
    "The error falls, climbs to a peak, and falls again",
    "The peak stands just where the smallest singular value dives",
    "From 39 features on, every fit is perfect on the training rows",
    "A large enough penalty removes the peak",
)
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_double_descent_is_not_the_luck_of_a_seed(seed):
    test, train, smallest = descent(seed)
    peak, plain = explorers.SIZES.index(39), test[:, 0]
    assert plain.argmax() == smallest.argmin() == peak
    assert plain[-1] < plain[:peak].min() < 0.8 * plain[0]
    assert np.all(train[peak:, 0] < 1e-10) and np.all(train[:peak, 0] > 1e-3)
    assert np.all(np.diff(test[:, explorers.LAMS.index(100)]) < 0)


@pytest.mark.parametrize(("p", "lam"), [(10, 0), (100, 0), (39, 40)])
def test_the_explorers_error_is_that_of_real_fits_on_new_rows(p, lam):
    rng, errors = np.random.default_rng(3), []
    for _ in range(80):
        hidden = rng.normal(size=(340, 5))
        X = hidden @ rng.normal(0, 5**-0.5, (5, p)) + rng.normal(size=(340, p))
        y = hidden.sum(axis=1) / 5**0.5 + rng.normal(0, 0.5, 340)
        errors.append(np.mean((y[40:] - rl.ridge(X[:40], y[:40], lam).predict(X[40:])) ** 2))
    shown = descent()[0][explorers.SIZES.index(p), explorers.LAMS.index(lam)]
    assert np.median(errors) == approx(shown, rel=0.12)


@claim(
    "The coefficients are huge at 39 features, and small again at 400",
    "whose effects on a new row mostly cancel",
    "A random table that is nearly square usually has one tiny singular value",
    "so the smallest singular value grows",
)
def test_why_the_peak_is_at_the_threshold():
    rng, sizes, weakest, left = np.random.default_rng(1), [], [], []
    for _ in range(30):
        X, y = rng.normal(size=(40, 400)), rng.normal(size=40)
        X -= X.mean(axis=0)
        square, wide = (rl.ols(X[:, :p], y).coef for p in (39, 400))
        sizes.append([square @ square, wide @ wide])
        weakest.append([np.linalg.svdvals(X[:, :p])[38] for p in (39, 50, 400)])
        effects = wide * rng.normal(size=400)
        left.append(abs(effects.sum()) / np.abs(effects).sum())
    huge, small = np.median(sizes, axis=0)
    assert huge > 20 and small < 0.2 and np.median(left) < 0.1
    assert np.all(np.diff(weakest) > 0) and np.median(weakest, axis=0)[0] < 0.2


@claim(
    "That part is the luck of the exam, plus whatever the quizzes have missed of the skills. To "
    "the fit it is all noise, and matching it is what does the harm"
)
def test_the_peak_needs_only_something_that_the_features_miss():
    rng, errors = np.random.default_rng(5), []
    for _ in range(40):
        hidden, mixing = rng.normal(size=(240, 5)), rng.normal(0, 5**-0.5, (5, 39))
        X, skill = hidden @ mixing + rng.normal(size=(240, 39)), hidden.sum(axis=1) / 5**0.5
        best = np.linalg.solve(mixing.T @ mixing + np.eye(39), mixing.sum(axis=0) / 5**0.5)
        targets = X @ best, skill, skill + rng.normal(0, 0.5, 240)
        misses = [y[40:] - rl.ols(X[:40], y[:40]).predict(X[40:]) for y in targets]
        errors.append(np.mean(np.square(misses), axis=1))
    predictable, without_luck, with_luck = np.median(errors, axis=0)
    assert predictable < 1e-10 and 3 < without_luck < with_luck


@claim(
    "Draw the true coefficients from that very prior, and ridge recovers them about as well. The "
    "lasso pulls ahead when most of them really are zero"
)
def test_the_lasso_needs_true_zeros_to_beat_ridge():
    rng, errors = np.random.default_rng(6), []
    for _ in range(80):
        X, noise = rng.normal(size=(30, 10)), rng.normal(0, SIGMA, 30)
        # Both truths have a mean square of 2s², which sets ridge's λ.
        for w in (rng.laplace(0, WIDTH, 10), np.repeat([10**0.5 * WIDTH, 0], [2, 8])):
            for method, lam in [(rl.ridge, 8), (rl.lasso, 2 * SIGMA**2 / WIDTH)]:
                fit = method(X, X @ w + noise, lam, intercept=False)
                errors.append(np.mean((fit.coef - w) ** 2))
    laplace, sparse = np.reshape(errors, (80, 2, 2)).mean(axis=0)
    assert laplace[0] == approx(laplace[1], rel=0.12) and sparse[1] < 0.75 * sparse[0]


@claim("The lasso's zeros come from taking the mode, which can stick on that sharp peak")
def test_the_mode_sticks_on_the_peak():
    for s in (0.1, 0.2):
        posterior = likelihood() * stats.laplace.pdf(SLOPES, scale=s)
        assert SLOPES[posterior.argmax()] == approx(0) and moments(posterior)[0] > 0.05


@claim(
    "The error ends *below* its first dip for another reason: 400 quizzes say far more about a "
    "pupil's skills than ten do"
)
def test_the_second_descent_wins_only_if_the_features_bring_news():
    rng, errors = np.random.default_rng(4), []
    for _ in range(30):
        hidden, luck = rng.normal(size=(240, 5)), rng.normal(size=(240, 400))
        X = hidden @ rng.normal(0, 5**-0.5, (5, 400)) + luck
        y = hidden.sum(axis=1) / 5**0.5 + rng.normal(0, 0.5, 240)
        tables = X, X[:, :10], np.c_[X[:, :10], luck[:, 10:]]
        guesses = [rl.ols(table[:40], y[:40]).predict(table[40:]) for table in tables]
        errors.append(np.mean((y[40:] - guesses) ** 2, axis=1))
    many, ten, padded_with_luck = np.median(errors, axis=0)
    assert many < ten < padded_with_luck


@claim(
    "The peak is there, far above the top of the plot, and so is the second descent",
    "least squares does worse with 100 channels than with 10",
    "With a small penalty there is no peak, and the error stays low",
)
@pytest.mark.parametrize("first", [0, 30])
def test_the_second_descent_loses_on_the_spectra(first):
    meat, errors = rl.datasets.load("meatspec"), []
    different = np.unique(meat.X, axis=0, return_index=True)[1]
    for seed in range(first, first + 30):
        rng = np.random.default_rng(seed)
        (old, new), X = np.split(rng.permutation(different), [40]), meat.X[:, rng.permutation(100)]
        for p in (10, 39, 100):
            for lam in (0, 0.001):
                fit = rl.ridge(X[old, :p], meat.y[old], lam, standardize=True)
                errors.append(np.mean((meat.y[new] - fit.predict(X[new, :p])) ** 2) ** 0.5)
    plain, ridge = np.median(np.reshape(errors, (30, 3, 2)), axis=0).T
    assert ridge[2] < plain[0] < plain[2] < 10 and plain[1] > 20
    assert ridge[1] < ridge[0]


@cache
def plans():
    """Each plan's median test MSE, and that of staying as they are."""
    data, rng, errors = rl.datasets.load("diabetes"), np.random.default_rng(0), []
    Z, y = stats.zscore(data.X), data.y
    for _ in range(100):
        order = rng.permutation(442)
        ten, new, nine = order[:10], order[11:], rng.permutation(10)[:9]
        guesses = [
            rl.ols(Z[order[:11]], y[order[:11]]).predict(Z[new]),
            RidgeCV(np.geomspace(0.01, 1000, 11)).fit(Z[ten], y[ten]).predict(Z[new]),
            rl.ols(Z[order[:5]], y[order[:5]]).predict(Z[new]),
            rl.ols(Z[ten][:, nine], y[ten]).predict(Z[new][:, nine]),
            rl.ols(Z[ten], y[ten]).predict(Z[new]),
        ]
        errors.append(np.mean((y[new] - guesses) ** 2, axis=1))
    return dict(zip([*"ABCD", "stay"], np.median(errors, axis=0), strict=True))


@claim("A and D both land on its top. C steps away from it")
def test_the_teams_plans():
    mse = plans()
    assert mse["B"] < mse["C"] < mse["stay"] < min(mse["A"], mse["D"])


@claim(
    "At $s = 0.3$ the mode has $w_2$ exactly zero. Yet most of the posterior lies above zero, and "
    "the mean of $w_2$ is 0.37",
    "narrow the prior to $s = 0.3$",
    "With more rows, both posteriors close in on the cross",
)
def test_a_zero_mode_is_not_a_belief_in_zero(says):
    axis = np.linspace(-4, 6, 501)
    w = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    misfit = 10 * np.sum((w - explorers.BEST) @ explorers.PAIR * (w - explorers.BEST), axis=1)
    posterior = np.exp(-misfit / (2 * SIGMA**2) - np.abs(w).sum(axis=1) / 0.3)
    says(0.3, np.average(w[:, 1], weights=posterior))
    assert (
        w[posterior.argmax(), 1] == approx(0) and np.average(w[:, 1] > 0, weights=posterior) > 0.7
    )
    assert re.search(r"exactly 0\), mean \(.*, 0.37\)", readout(explore.priors(), 0.3, 10))
    for method in explorers.PRIORS:
        assert np.abs(explorers._posterior(method, 0.3, 1000)[3].T - explorers.BEST).max() < 0.25


@claim("Each outline encloses the densest nine tenths of its distribution")
def test_an_outline_holds_nine_tenths():
    _, mode, _, outline = explorers._posterior("ridge", 0.5, 10)
    precision, offsets = 10 * explorers.PAIR / SIGMA**2 + np.eye(2) / 0.5**2, outline.T - mode
    assert_allclose(
        stats.chi2.cdf(np.sum(offsets @ precision * offsets, axis=1), 2), 0.9, atol=0.01
    )


@claim("$\\lambda = \\sigma^2 / s^2$ ought to be the best penalty", "The error is lowest at 16")
@pytest.mark.parametrize("seed", range(3))
def test_the_formula_gives_the_best_penalty(seed):
    squares = np.linalg.svdvals(np.random.default_rng(seed).normal(size=(30, 10)))[:, None] ** 2
    lams = np.arange(65)
    expected = np.sum((lams**2 * WIDTH**2 + squares * SIGMA**2) / (squares + lams) ** 2, axis=0)
    assert expected.argmin() == 16


@claim(
    "its `alpha_` is $1 / \\sigma^2$, and its `lambda_` is $1 / s^2$",
    "Both are close to the values that made the data",
)
@pytest.mark.parametrize("seed", range(3))
def test_bayesian_ridge_finds_both_widths(seed):
    rng = np.random.default_rng(seed)
    X, w, noise = rng.normal(size=(300, 100)), rng.normal(0, WIDTH, 100), rng.normal(0, SIGMA, 300)
    model = BayesianRidge().fit(X, X @ w + noise)
    assert [model.alpha_**-0.5, model.lambda_**-0.5] == approx([noise.std(), w.std()], rel=0.1)


@claim("The gardener's posterior was a bell: it is a normal density too")
def test_the_posterior_is_normal_with_the_derived_width():
    posterior = likelihood() * stats.norm.pdf(SLOPES, scale=WIDTH)
    mean, sd = moments(posterior)
    assert rl.exercise("posterior-width").answer(DOSE, SIGMA, WIDTH) == approx(sd)
    assert_allclose(posterior / posterior.sum(), stats.norm.pdf(SLOPES, mean, sd) / 1000, atol=1e-9)


def by_the_densities(sigma, s):
    """Each prior's fall in log density from w = 0 to 1, on the scale of one squared residual."""
    priors = (stats.norm(scale=s), stats.laplace(scale=s), stats.norm(scale=sigma))
    normal, laplace, noise = (prior.logpdf(0) - prior.logpdf(1) for prior in priors)
    return normal / noise, laplace / noise


def by_extra_rows(X, y, sigma, centre, width):
    rows = np.vstack([X / sigma, np.diag(1 / width)])
    return np.linalg.lstsq(rows, np.r_[y / sigma, centre / width])[0]


def by_shrinking_the_prior(x, sigma, s):
    covariance = s**2 * np.outer(x, x) + sigma**2 * np.eye(len(x))
    return (s**2 - s**4 * x @ np.linalg.solve(covariance, x)) ** 0.5


def by_the_svd(X, y):
    U, d, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / d)


def best_plan():
    return min("ABCD", key=plans().get)


SECOND = {
    "prior-to-lambda": by_the_densities,
    "posterior-mode": by_extra_rows,
    "posterior-width": by_shrinking_the_prior,
    "more-rows-worse": best_plan,
    "shortest-fit": by_the_svd,
}
