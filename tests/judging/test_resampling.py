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


def test_resamples_that_miss_a_rare_category_are_counted():
    x = np.arange(30.0)
    result = rl.bootstrap(rl.ols, np.c_[x, x == 3], np.sin(x), samples=500)
    assert result.short / 500 == pytest.approx((29 / 30) ** 30, abs=0.06)
    assert "rare category" in repr(result)


@pytest.mark.parametrize("method", ["ols", rl.lasso_path])
def test_a_method_must_give_one_fit(method):
    with pytest.raises(ValueError, match="returns one fit"):
        rl.bootstrap(method, [1, 2, 3], [1, 3, 2])
