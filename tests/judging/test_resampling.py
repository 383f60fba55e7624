from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regresslib as rl


def test_the_spread_of_least_squares_is_the_sandwich_formulas():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 400)
    y = x + x**2 * rng.normal(size=400)
    result = rl.bootstrap(rl.ols, x, y)
    assert result.coefs.shape == (1000, 1)
    assert_allclose(result.se, rl.infer(x, y, robust=True).se, rtol=0.07)
    assert result.se > 1.2 * rl.infer(x, y).se


def test_a_seed_repeats_and_names_carry_over():
    data = rl.datasets.load("prostate")

    def run(seed):
        def lasso(X, y):
            return rl.lasso(X[["lcavol", "age"]], y, 60, standardize=True)

        return rl.bootstrap(lasso, data.frame, data.y, samples=20, seed=seed)

    assert run(1).features == ("lcavol", "age") and run(1).kept.tolist() == [1, 0]
    assert (run(1).coefs == run(1).coefs).all() and (run(1).coefs != run(2).coefs).any()


def test_a_resample_that_misses_a_rare_category_is_drawn_again():
    x = np.arange(30.0)
    result = rl.bootstrap(rl.ols, np.c_[x, x < 2], np.sin(x) + 100 * (x < 2), samples=200)
    assert result.short / (200 + result.short) == pytest.approx((28 / 30) ** 30, abs=0.06)
    assert result.coefs[:, 1].min() > 95 and "set aside" in repr(result)


def test_too_many_such_resamples_are_refused_unless_a_penalty_settles_them():
    x = np.arange(30.0)
    X, y = np.c_[x, x == 3, x == 4], np.sin(x)
    with pytest.raises(ValueError, match="rare category"):
        rl.bootstrap(rl.ols, X, y, samples=100)
    for method in [rl.ridge, rl.lasso, rl.pcr]:
        assert rl.bootstrap(lambda X, y, fit=method: fit(X, y, 1), X, y, samples=20).short == 0


def test_weights_stay_with_their_rows():
    rng, sd = np.random.default_rng(0), np.repeat([0.1, 4], 80)
    x = rng.uniform(1, 5, 160)
    y, weights = x + sd * rng.normal(size=160), sd**-2
    result = rl.bootstrap(rl.ols, x, y, weights=weights, samples=200)
    assert_allclose(result.se, rl.infer(x, y, weights=weights, robust=True).se, rtol=0.15)
    for fixed in [partial(rl.ols, weights=weights), lambda x, y: rl.ols(x, y, weights=weights)]:
        with pytest.raises(ValueError, match="weights of its own"):
            rl.bootstrap(fixed, x, y)
    inside = rl.bootstrap(lambda x, y: rl.ols(x, y, weights=1 / x), x, y, samples=5)
    assert_allclose(inside.coefs, rl.bootstrap(rl.ols, x, y, weights=1 / x, samples=5).coefs)


@pytest.mark.parametrize("method", ["ols", rl.lasso_path])
def test_a_method_must_give_one_fit(method):
    with pytest.raises(ValueError, match="returns one fit"):
        rl.bootstrap(method, [1, 2, 3], [1, 3, 2])
