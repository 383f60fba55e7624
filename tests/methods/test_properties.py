"""What the mathematics says must hold, on seeded random problems."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import regresslib as rl

seeds = st.integers(0, 10**6)
prices = st.floats(1e-3, 1e3)


def problem(seed, wide=False):
    """Correlated features with means away from zero."""
    rng = np.random.default_rng(seed)
    n, p = rng.integers(12, 30), rng.integers(30, 50) if wide else rng.integers(1, 7)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 1)) + rng.normal(size=p)
    return X, X @ rng.normal(size=p) + rng.normal(size=n) + 5


@given(seeds, st.booleans())
def test_weighted_normal_equations(seed, intercept):
    X, y = problem(seed)
    weights = np.random.default_rng(seed).uniform(size=len(y))
    fit = rl.ols(X, y, intercept=intercept, weights=weights)
    pull = weights * (y - fit.predict(X))
    assert_allclose(X.T @ pull, 0, atol=1e-9)
    assert pull.sum() == pytest.approx(0, abs=1e-9) if intercept else fit.intercept == 0


@given(seeds)
def test_a_tie_goes_to_the_smallest_coefficients(seed):
    X, y = problem(seed, wide=True)
    expected = np.linalg.pinv(X - X.mean(axis=0), 1e-10) @ y
    assert_allclose(rl.ols(X, y).coef, expected, atol=1e-10)


@given(seeds, prices, st.booleans(), st.booleans(), st.booleans())
def test_ridge_equations(seed, lam, wide, intercept, standardize):
    X, y = problem(seed, wide)
    fit = rl.ridge(X, y, lam, intercept=intercept, standardize=standardize)
    residual = y - fit.predict(X)
    assert_allclose(X.T @ residual, lam * fit.coef * X.var(axis=0) ** standardize, atol=1e-8)
    assert residual.sum() == pytest.approx(0, abs=1e-9) if intercept else fit.intercept == 0


def assert_lasso_optimal(X, y, lam, coef, intercept, unit=1):
    pull = 2 * X.T @ (y - X @ coef - intercept) / unit
    assert_allclose(pull[coef != 0], lam * np.sign(coef[coef != 0]), atol=1e-7)
    assert np.all(np.abs(pull) <= lam + 1e-7)


@given(seeds, prices, st.booleans(), st.booleans(), st.booleans())
def test_lasso_optimality_conditions(seed, lam, wide, intercept, standardize):
    X, y = problem(seed, wide)
    fit = rl.lasso(X, y, lam, intercept=intercept, standardize=standardize)
    assert_lasso_optimal(X, y, lam, fit.coef, fit.intercept, X.std(axis=0) ** standardize)


@given(seeds, st.booleans())
def test_every_knot_is_optimal(seed, wide):
    X, y = problem(seed, wide)
    path = rl.lasso_path(X, y)
    assert np.all(np.diff(path.lams) < 0) and path.lams[-1] == 0 and not path.coefs[0].any()
    for row in zip(path.lams, path.coefs, path.intercepts, strict=True):
        assert_lasso_optimal(X, y, *row)


@pytest.mark.parametrize(("one", "many"), [(rl.ridge, rl.ridge_path), (rl.lasso, rl.lasso_path)])
def test_a_path_keeps_the_order_of_its_lams(one, many):
    X, y = problem(3)
    lams = [3, 0, 50, 3, 0.1]
    path = many(X, y, lams, standardize=True)
    fits = [one(X, y, lam, standardize=True) for lam in lams]
    assert path.lams.tolist() == lams
    assert_allclose(path.coefs, [fit.coef for fit in fits], atol=1e-12)
    assert_allclose(path.standardized, path.coefs * X.std(axis=0))
    assert_allclose(path.predict(X).T, [fit.predict(X) for fit in fits])


@given(seeds, st.booleans())
def test_ridge_tends_to_least_squares(seed, wide):
    X, y = problem(seed, wide)
    assert_allclose(rl.ridge(X, y, 1e-10).coef, rl.ols(X, y).coef, atol=1e-7)


@given(seeds, st.booleans(), st.booleans())
def test_lwlr_tends_to_least_squares(seed, wide, intercept):
    X, y = problem(seed, wide)
    query = X[:4] + 0.5
    expected = rl.ols(X, y, intercept=intercept).predict(query)
    assert_allclose(rl.lwlr(X, y, query, 1e7, intercept=intercept), expected, atol=1e-7)


@given(seeds, st.floats(0.7, 5), st.booleans())
def test_lwlr_is_weighted_least_squares(seed, k, standardize):
    X, y = problem(seed)
    query = X[0] + 0.1
    squares = np.sum(((X - query) / X.std(axis=0) ** standardize) ** 2, axis=1)
    root = np.exp(-squares / (4 * k**2))
    w = np.linalg.lstsq(np.c_[root, root[:, None] * (X - query)], root * y)[0]
    assert_allclose(rl.lwlr(X, y, [query], k, standardize=standardize), w[:1], atol=1e-7)


@given(seeds, st.booleans())
def test_stagewise_takes_the_best_of_all_moves(seed, standardize):
    X, y = problem(seed)
    path = rl.stagewise(X, y, 0.2, 30, standardize=standardize)
    moves = 0.2 * np.vstack([np.eye(X.shape[1]), -np.eye(X.shape[1])])
    moves /= X.std(axis=0) ** standardize
    assert len(path.coefs) == 31 and not path.coefs[0].any() and path.lams is None
    for before, after in zip(path.coefs, path.coefs[1:], strict=False):
        errors = np.var(y - (before + moves) @ X.T, axis=1)
        assert_allclose(after, before + moves[errors.argmin()], atol=1e-12)


@pytest.mark.parametrize("eps", [0.1, 0.01, 0.001])
def test_stagewise_follows_the_lasso_while_it_is_monotone(eps):
    data = rl.datasets.load("abalone")
    exact = rl.lasso_path(data.X, data.y, standardize=True).standardized
    walk = rl.stagewise(data.X, data.y, eps, round(6 / eps)).standardized
    twins = [np.interp(np.abs(walk).sum(axis=1), np.abs(exact).sum(axis=1), w) for w in exact.T]
    assert np.abs(walk - np.transpose(twins)).max() < 2 * eps


def test_the_error_parts_match_theory_and_add_up():
    x = np.linspace(0, 1, 50)
    A = np.c_[np.ones(50), x]
    hat, truth = A @ np.linalg.pinv(A), np.sin(5 * x)
    parts = rl.bias_variance(hat.dot, truth, 0.5, samples=4000)
    assert parts.bias2 == pytest.approx(np.mean((truth - hat @ truth) ** 2), rel=0.01)
    assert parts.variance == pytest.approx(0.25 * 2 / 50, rel=0.05)
    assert parts.test_error == pytest.approx(parts.total, rel=0.01)
    assert parts.test_error - parts.train_error == pytest.approx(2 * parts.variance, rel=0.15)
