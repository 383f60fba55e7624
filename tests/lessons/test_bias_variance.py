"""What lesson 06 says of bias and variance. For a fit ŷ = Sy, both are known exactly."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from regresslib.lessons.bias_variance.explorers import (
    lwlr_smoother,
    polynomial_smoother,
    ridge_smoother,
)

import regresslib as rl
from regresslib import explore

from .claims import claim

x, SIGMA = rl.datasets.load("wave").X[:, 0], rl.datasets.WAVE_NOISE
truth = rl.datasets.wave_truth


def parts(S, x=x):
    """Bias² and variance, averaged over the rows."""
    return np.array([np.mean((S @ truth(x) - truth(x)) ** 2), SIGMA**2 * np.sum(S**2) / len(x)])


def readouts(explorer, *others):
    """The decimals of the readout, at each position of the first slider."""
    texts = {at: explorer.update(at, *others) for at in explorer.controls[0].positions}
    return {at: [*map(float, re.findall(r"\d\.\d+", text))] for at, text in texts.items()}


@claim(
    "At the right end the curves lie almost on top of each other, and all of them miss the ripple.",
    "At the left end their mean lies on the truth, but each single curve jumps about",
)
def test_stiff_fits_agree_and_flexible_ones_are_right_on_average():
    seen = readouts(explore.ten_laboratories())
    assert seen[0.1][1] > 10 * seen[0.1][0] and seen[0.003][0] > 5 * seen[0.003][1]


@claim(
    "The sum is lowest at a $k$ of about 0.012, where bias² is small but no longer zero.",
    "The mean fit falls just short of the crests.",
)
def test_the_best_bandwidth_has_some_bias(says):
    explorer = explore.tradeoff_k()
    seen = readouts(explorer, 1)
    best = min(seen, key=lambda k: seen[k][3])
    says(best)
    assert 0 < seen[best][0] < seen[best][1] and explorer.start[0] == 0
    assert (lwlr_smoother(x, best) @ truth(x) < truth(x))[np.sin(30 * x) > 0.9].all()


@claim(
    r"By $\lambda = 0.1$, nearly half of the variance has gone, and there is hardly any bias².",
    "At the right end the laboratories agree almost perfectly, and all are wrong.",
    "The penalty has shrunk the coefficient of $x$ along with the rest",
    "they start above the truth, and end below it",
)
def test_ridge_sheds_variance_before_it_gains_bias():
    seen = readouts(explore.tradeoff_lam(), 1)
    assert 0.4 < 1 - seen[0.1][1] / seen[1e-6][1] < 0.5 and seen[0.1][0] <= 0.00002
    assert seen[100][1] <= 0.00001 and seen[100][0] > 100 * SIGMA**2
    assert np.polyfit(x, ridge_smoother(x, 100) @ truth(x), 1)[0] < 1.7 / 2
    gaps = ridge_smoother(x, 100) @ truth(x) - truth(x)
    assert gaps[0] > 0 > gaps[-1]


@claim(
    "negative because it falls short of the crest",
    "almost no bias, but over ten times the variance",
)
def test_the_two_faults_at_one_crest():
    crest = np.argmin(np.abs(x - 0.26))
    stiff, flexible = (lwlr_smoother(x, k)[crest] for k in [0.05, 0.003])
    assert stiff @ truth(x) - truth(x)[crest] < -0.05
    assert flexible @ truth(x) == pytest.approx(truth(x)[crest], abs=0.002)
    assert flexible @ flexible > 10 * stiff @ stiff


@claim(
    "From the second dot to the third, the variance more than halves",
    "From the third to the fourth, bias² rises by more than the variance falls",
    "It is below the floor even at the best $k$",
)
def test_the_trade_stops_paying_at_the_third_bandwidth():
    second, third, fourth = (parts(lwlr_smoother(x, k)) for k in [0.005, 0.012, 0.025])
    assert third[1] < second[1] / 2 and 0 < third[0] - second[0] < 0.00002
    assert fourth[0] - third[0] > third[1] - fourth[1] > 0
    assert (
        third[0] + SIGMA**2 * np.sum((np.eye(200) - lwlr_smoother(x, 0.012)) ** 2) / 200 < SIGMA**2
    )


@claim("A straight line through 200 rows has hardly any variance to remove")
def test_a_line_has_hardly_any_variance():
    assert parts(polynomial_smoother(x, 1, x))[1] < SIGMA**2 / 50


@claim("it has already pulled the fit towards itself", "Training error hides variance.")
def test_the_gap_between_the_errors_is_each_rows_pull_on_its_own_fit():
    for k in [0.002, 0.012]:
        S = lwlr_smoother(x, k)
        run = rl.bias_variance(S.dot, truth(x), SIGMA, samples=1000, seed=1)
        gap = run.test_error - run.train_error
        assert gap == pytest.approx(2 * SIGMA**2 * S.diagonal().mean(), rel=0.05)
        assert gap > run.variance


@claim("the overfitted model does about twice as badly at new $x$", "In a gap it extends a line")
def test_an_overfit_is_worse_between_the_rows():
    places = np.linspace(x.min(), x.max(), 500)
    samples = truth(x) + np.random.default_rng(1).normal(0, SIGMA, (60, 200))
    errors = np.mean([(rl.lwlr(x, y, places, 0.003) - truth(places)) ** 2 for y in samples], axis=0)
    same = parts(lwlr_smoother(x, 0.003)).sum() + SIGMA**2
    assert 1.6 < (errors.mean() + SIGMA**2) / same < 2.6
    far = np.abs(places[:, None] - x).min(axis=1) > 0.003
    assert errors[far].mean() > 5 * errors[~far].mean()


@claim("At new $x$, it raises the test error by more.")
def test_a_useless_column_costs_more_at_new_x():
    X = np.random.default_rng(0).normal(size=(2000, 30, 12))
    X[..., 0] = 1
    # For new rows like these, the variance is σ² times the trace of (XᵀX)⁻¹.
    traces = [np.linalg.inv(A.mT @ A).trace(axis1=1, axis2=2).mean() for A in (X[..., :11], X)]
    assert traces[1] - traces[0] > 2 / 30


@claim(r"This is lowest at $c = f^2 / (f^2 + \sigma^2 / n)$, which is below 1.")
def test_the_best_shrinkage_of_a_mean():
    cs = np.linspace(0, 1.5, 151)
    assert cs[np.argmin([shrunk_error(c, 2, 3, 9) for c in cs])] == pytest.approx(4 / 5)


@claim(
    "a training error of 0.1 and a test error of 2.4", "suspect variance. Make the model stiffer."
)
def test_a_wide_gap_calls_for_a_larger_penalty():
    assert diagnose() == "A"


@claim("if the test error falls, it was bias", "cut test MSE by over a third")
def test_close_errors_call_for_a_more_flexible_model():
    assert read_learning_curve() == "B"


@claim("The variance is now 44 times larger.")
def test_the_noisier_waves_variance():
    assert round((0.2 / SIGMA) ** 2) == 44


@claim(r"Every coefficient costs $\sigma^2 / n$, whether its feature helps or not.")
@pytest.mark.parametrize("degree", [1, 9, 31])
def test_each_coefficient_costs_sigma_squared_over_n(degree):
    variance = parts(polynomial_smoother(x, degree, x))[1]
    assert variance == pytest.approx(SIGMA**2 * (degree + 1) / 200)


@claim(
    r"A larger $k$ or $\lambda$ lowers the variance and raises the bias.",
    "the best setting has some of each",
    "By degree 17 the bias has almost gone.",
)
@pytest.mark.parametrize(
    ("smoother", "ever_more_flexible", "best"),
    [
        (lwlr_smoother, [0.3, 0.1, 0.03, 0.015, 0.012, 0.01, 0.003], [0.012, 0.015]),
        (ridge_smoother, [100, 5, 1, 0.5, 0.2, 0.1, 0.05, 1e-6], [0.1, 0.2]),
        (lambda x, p: polynomial_smoother(x, p, x), [1, 9, 13, 15, 17, 25], [17]),
    ],
)
def test_flexibility_trades_bias_for_variance_and_the_best_is_biased(
    smoother, ever_more_flexible, best
):
    bias2, variance = np.transpose([parts(smoother(x, value)) for value in ever_more_flexible])
    assert (np.diff(bias2) < 0).all() and (np.diff(variance) > 0).all()
    lowest = np.argmin(bias2 + variance)
    assert ever_more_flexible[lowest] in best and bias2[lowest] > 5e-6


@claim("The number of stagewise steps, in lesson 05, is a third such handle.")
def test_more_stagewise_steps_make_the_same_trade():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 10))
    f = X @ np.linspace(0, 1, 10)
    fits = np.array([rl.stagewise(X, y, 0.05, 150).predict(X) for y in rng.normal(f, 1, (40, 40))])
    fits = fits[:, :, [10, 50, 150]]
    assert (np.diff(np.mean((fits.mean(axis=0) - f[:, None]) ** 2, axis=0)) < 0).all()
    assert (np.diff(fits.var(axis=0).mean(axis=0)) > 0).all()


@claim(
    "Four times the rows leave about a quarter of the variance, and the same bias.",
    "a great help to the flexible model, and next to none to the stiff one",
    "More rows wear away the bias of a penalty, but not the bias of a shape that is too stiff.",
)
def test_more_rows_cure_the_bias_of_a_penalty_but_not_of_a_shape():
    more = np.tile(x, 4)
    for smoother in [lambda x: polynomial_smoother(x, 1, x), lambda x: lwlr_smoother(x, 0.03)]:
        assert parts(smoother(more), more) == pytest.approx(parts(smoother(x)) / [1, 4])
    for k, low, high in [(0.003, 0.24, 0.26), (0.05, 0.98, 1)]:
        left = parts(lwlr_smoother(more, k), more).sum() / parts(lwlr_smoother(x, k)).sum()
        assert low < left < high
    bias2 = parts(ridge_smoother(more, 4), more)[0]
    assert bias2 == pytest.approx(parts(ridge_smoother(x, 1))[0])
    assert bias2 < parts(ridge_smoother(x, 4))[0] / 5


def test_ridges_bias_is_at_the_ends_and_the_explorer_shows_them():
    bias2 = (ridge_smoother(x, 5) @ truth(x) - truth(x)) ** 2
    assert bias2[abs(x - 0.5) > 0.3].sum() > bias2.sum() / 2
    low, high = explore.tradeoff_lam().figure.axes[0].get_xlim()
    assert low < x.min() and x.max() < high


@claim(
    "the variance is over a hundred times that in the middle", "a higher degree makes it far worse"
)
def test_a_polynomial_varies_most_at_the_edge():
    explorer = explore.tradeoff_degree()
    edge, middle = readouts(explorer, 0.0), readouts(explorer, 0.48)
    assert edge[19][1] > 100 * middle[19][1] and edge[31][1] > 10 * edge[19][1]


def test_the_parts_at_one_x_are_those_of_real_refits_and_stay_in_their_panel():
    explorer = explore.tradeoff_degree()
    degrees, places = (control.positions for control in explorer.controls)
    samples = truth(x) + np.random.default_rng(0).normal(0, SIGMA, (4000, 200))
    for degree, at in [(13, 0.48), (19, 0.0), (19, 0.52)]:
        text = explorer.update(degree, at)
        bias2, variance, noise, total = map(float, re.findall(r"\d\.\d+", text))
        fits = np.polynomial.chebyshev.chebfit(2 * x - 1, samples.T, degree)
        errors = np.polynomial.chebyshev.chebval(2 * at - 1, fits) - truth(at)
        assert variance == pytest.approx(errors.var(), rel=0.08, abs=5e-6)
        assert bias2 + variance == pytest.approx(np.mean(errors**2), rel=0.08, abs=1e-5)
        assert (noise, total) == pytest.approx((0.0009, bias2 + variance + 0.0009))
    panel = explorer.figure.axes[1]
    for degree in degrees:
        for at in places:
            explorer.update(degree, at)
            assert all(dot.get_ydata()[0] < panel.get_ylim()[1] for dot in panel.lines)


# Second answers to the exercises.


def bias_squared(fits, truth):
    return np.mean((fits - truth) ** 2) - fits.var(axis=0).mean()


def expected_error(fits, truth, sigma):
    return np.mean([(truth + e - fits) ** 2 for e in [-sigma, sigma]])


def exact_parts(X, truth, sigma, lam):
    U, d, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    kept, f = d**2 / (d**2 + lam), truth - truth.mean()
    return np.mean((f - U @ (kept * (f @ U))) ** 2), sigma**2 * (1 + kept @ kept) / len(f)


def expected_training(bias2, sigma, n, p):
    """From the matrix that turns noise into residuals."""
    X = np.cos(np.outer(np.arange(n) + 0.5, np.arange(p + 1)) * np.pi / n)
    Q = X / np.sqrt(np.sum(X**2, axis=0))
    return bias2 + np.sum((sigma * (np.eye(n) - Q @ Q.T)) ** 2) / n


def step_parts(samples, truth, size):
    fits = samples @ np.kron(np.eye(len(truth) // size), np.full((size, size), 1 / size))
    return bias_squared(fits, truth), np.mean((fits - fits.mean(axis=0)) ** 2)


def shrunk_error(c, f, sigma, n):
    """By averaging over two equally likely means, and two new measurements."""
    means = f + np.array([[-1], [1]]) * sigma / np.sqrt(n)
    return np.mean((f + np.array([-sigma, sigma]) - c * means) ** 2)


def diagnose():
    """The one change that helps a ridge model whose test error is far above its training error."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 300, 34))
    y = X[..., :5].sum(axis=2) / 4 + rng.normal(0, 0.6, (200, 300))

    def errors(lam, p):
        fits = (rl.ridge(A[:40, :p], b[:40], lam) for A, b in zip(X, y, strict=True))
        squares = np.square(y - [fit.predict(A[:, :p]) for fit, A in zip(fits, X, strict=True)])
        return squares[:, :40].mean(), squares[:, 40:].mean()

    training, test = errors(0.1, 30)
    assert test > 10 * training
    changes = {"A": errors(1, 30)[1], "B": errors(0.01, 30)[1], "C": errors(0.1, 34)[1]}
    (better,) = (name for name, error in changes.items() if error < test)
    return better


def noisier_wave():
    x = rl.datasets.load("wave").X[:, 0]
    truth = rl.datasets.wave_truth(x)

    def error(k):
        S = lwlr_smoother(x, k)
        return np.sum((S @ truth - truth) ** 2) + 0.2**2 * np.sum(S**2)

    return min([0.003, 0.01, 0.03, 0.1, 0.3], key=error)


def read_learning_curve():
    """The one step that lowers test MSE by even a twentieth. It sheds over a third."""
    data = rl.datasets.load("abalone")
    X, y = data.X[:, 1:3], data.X[:, 5]
    orders = [np.random.default_rng(seed).permutation(len(y)) for seed in range(100, 130)]

    def mse(X, n=300, lam=0):
        misses = [(y - rl.ridge(X[o[:n]], y[o[:n]], lam).predict(X))[o[3000:]] for o in orders]
        return np.mean(np.square(misses))

    steps = {
        "A": mse(X, n=3000),
        "B": mse(np.c_[X, X**2, X.prod(axis=1)]),
        "C": min(mse(X, lam=lam) for lam in [0.001, 0.01, 0.1, 1]),
        "D": mse(X),
    }
    (better,) = (name for name, error in steps.items() if error < 0.95 * steps["D"])
    assert steps[better] < 2 / 3 * steps["D"]
    return better


SECOND = {
    "bias-squared": bias_squared,
    "expected-error": expected_error,
    "step-parts": step_parts,
    "shrunk-mean": shrunk_error,
    "diagnose": diagnose,
    "noisier-wave": noisier_wave,
    "exact-parts": exact_parts,
    "expected-training": expected_training,
    "read-learning-curve": read_learning_curve,
}
EQUIVALENT = {"step-parts": {"np.zeros → np.ones": "Every entry is then overwritten."}}


def test_the_smoothers_are_the_librarys_methods():
    data = rl.datasets.load("wave")
    x, y = data.X[:, 0], data.y
    for k in [0.002, 0.03, 0.3]:
        assert_allclose(lwlr_smoother(x, k) @ y, rl.lwlr(x, y, x, k), rtol=1e-9)
    B = np.column_stack([x, np.exp(-((x[:, None] - np.linspace(0, 1, 60)) ** 2) / 0.0008)])
    for lam in [1e-6, 100]:
        assert_allclose(ridge_smoother(x, lam) @ y, rl.ridge(B, y, lam).predict(B), 1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("make", [explore.tradeoff_k, explore.tradeoff_lam])
def test_the_parts_that_are_shown_add_up_to_the_sum_that_is_shown(make):
    explorer = make()
    for i in range(len(explorer.controls[0].positions)):
        *parts, total, measured = map(float, re.findall(r"\d\.\d+", explorer.frame(i).text))
        assert sum(parts) == pytest.approx(total, abs=1e-9)
        assert total == pytest.approx(measured, rel=0.03)
