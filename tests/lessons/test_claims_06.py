"""What lesson 06 says of bias and variance. For a fit ŷ = Sy, both are known exactly."""

import re

import numpy as np
import pytest

import regresslib as rl
from regresslib import explore
from regresslib.explore.topics.tradeoff import lwlr_smoother, polynomial_smoother, ridge_smoother

x, SIGMA = rl.datasets.load("wave").X[:, 0], rl.datasets.WAVE_NOISE
truth = rl.datasets.wave_truth


def parts(S, x=x):
    """Bias² and variance, averaged over the rows."""
    return np.array([np.mean((S @ truth(x) - truth(x)) ** 2), SIGMA**2 * np.sum(S**2) / len(x)])


@pytest.mark.parametrize("degree", [1, 9, 31])
def test_each_coefficient_costs_sigma_squared_over_n(degree):
    variance = parts(polynomial_smoother(x, degree, x))[1]
    assert variance == pytest.approx(SIGMA**2 * (degree + 1) / 200)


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


def test_more_stagewise_steps_make_the_same_trade():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 10))
    f = X @ np.linspace(0, 1, 10)
    fits = np.array([rl.stagewise(X, y, 0.05, 150).predict(X) for y in rng.normal(f, 1, (40, 40))])
    fits = fits[:, :, [10, 50, 150]]
    assert (np.diff(np.mean((fits.mean(axis=0) - f[:, None]) ** 2, axis=0)) < 0).all()
    assert (np.diff(fits.var(axis=0).mean(axis=0)) > 0).all()


def test_more_rows_cure_the_bias_of_a_penalty_but_not_of_a_shape():
    more = np.tile(x, 5)
    for smoother in [lambda x: polynomial_smoother(x, 1, x), lambda x: lwlr_smoother(x, 0.03)]:
        assert parts(smoother(more), more) == pytest.approx(parts(smoother(x)) / [1, 5])
    bias2 = parts(ridge_smoother(more, 5), more)[0]
    assert bias2 == pytest.approx(parts(ridge_smoother(x, 1))[0])
    assert bias2 < parts(ridge_smoother(x, 5))[0] / 10


def test_ridges_bias_is_at_the_ends_and_the_explorer_shows_them():
    bias2 = (ridge_smoother(x, 5) @ truth(x) - truth(x)) ** 2
    assert bias2[abs(x - 0.5) > 0.3].sum() > bias2.sum() / 2
    low, high = explore.tradeoff_lam().figure.axes[0].get_xlim()
    assert low < x.min() and x.max() < high


def test_the_parts_at_one_x_are_those_of_real_refits_and_stay_in_their_panel():
    explorer = explore.tradeoff_degree()
    degrees, places = (control.positions for control in explorer.controls)
    samples = truth(x) + np.random.default_rng(0).normal(0, SIGMA, (4000, 200))
    for degree, at in [(13, 0.48), (19, 0.0), (19, 0.52)]:
        text = explorer.update(degree, at).replace(",", "")
        bias2, variance, noise, total = map(int, re.findall(r"[0-9]+", text))
        fits = np.polynomial.chebyshev.chebfit(2 * x - 1, samples.T, degree)
        errors = 1e3 * (np.polynomial.chebyshev.chebval(2 * at - 1, fits) - truth(at))
        assert variance == pytest.approx(errors.var(), rel=0.08)
        assert bias2 + variance == pytest.approx(np.mean(errors**2), rel=0.08)
        assert (noise, total) == (900, bias2 + variance + 900)
    panel = explorer.figure.axes[1]
    for degree in degrees:
        for at in places:
            explorer.update(degree, at)
            assert all(dot.get_ydata()[0] < panel.get_ylim()[1] for dot in panel.lines)
