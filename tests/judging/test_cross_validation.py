import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import make_regression

import regresslib as rl
from regresslib.judging.cross_validation import splits

from ..methods.test_properties import problem, seeds

PREDICT = {
    rl.ridge_cv: lambda X, y, new, v, **options: rl.ridge(X, y, v, **options).predict(new),
    rl.lasso_cv: lambda X, y, new, v, **options: rl.lasso(X, y, v, **options).predict(new),
    rl.lwlr_cv: rl.lwlr,
}
each_method = pytest.mark.parametrize("cv", PREDICT)


def by_hand(cv, X, y, grid, folds, **options):
    return [
        np.array([y[b] - PREDICT[cv](X[a], y[a], X[b], v, **options) for v in grid]) ** 2
        for a, b in splits(len(y), folds, 5)
    ]


@given(seeds, st.booleans(), st.booleans())
def test_the_shortcut_equals_refitting(seed, wide, intercept):
    X, y = problem(seed, wide)
    errors = np.hstack(by_hand(rl.ridge_cv, X, y, [1e-9, 3], len(y), intercept=intercept))
    result = rl.ridge_cv(X, y, [1e-9, 3], intercept=intercept)
    assert_allclose(result.mse, errors.mean(axis=1), rtol=1e-8)
    assert_allclose(result.se, errors.std(axis=1, ddof=1) / np.sqrt(len(y)), rtol=1e-8)


@each_method
@pytest.mark.parametrize("wide", [False, True])
def test_leave_one_out_with_a_repeated_row_and_a_lone_category(cv, wide):
    X, y = problem(4, wide)
    X[1], lone = X[0], np.arange(len(y)) == 2
    X = np.c_[X, lone, ~lone]
    expected = np.hstack(by_hand(cv, X, y, [0.2, 4], len(y))).mean(axis=1)
    assert_allclose(cv(X, y, [0.2, 4], folds="loo").mse, expected, rtol=1e-7)


@each_method
def test_k_fold_standardises_inside_each_split(cv):
    X, y = problem(4)
    errors = by_hand(cv, X, y, [1, 4], 4, standardize=True)
    result = cv(X, y, [1, 4], folds=4, seed=5, standardize=True)
    assert_allclose(result.mse, np.hstack(errors).mean(axis=1))
    assert_allclose(result.se, np.std([e.mean(axis=1) for e in errors], axis=0, ddof=1) / 2)
    assert not np.allclose(result.mse, cv(X, y, [1, 4], folds=4, seed=6, standardize=True).mse)


def test_folds_hold_out_every_row_once():
    pairs = list(splits(11, 3, 0))
    assert sorted(np.concatenate([held for _, held in pairs])) == list(range(11))
    assert all(sorted([*kept, *held]) == list(range(11)) for kept, held in pairs)


@given(seeds, st.booleans())
def test_gcv_formula(seed, wide):
    X, y = problem(seed, wide)
    Z = X - X.mean(axis=0)
    hat = 1 / len(y) + Z @ np.linalg.solve(Z.T @ Z + 2 * np.eye(X.shape[1]), Z.T)
    expected = np.mean((y - hat @ y) ** 2) / (1 - hat.diagonal().mean()) ** 2
    assert_allclose(rl.ridge_cv(X, y, [2], folds="gcv").mse, [expected])


def test_published_choices_and_the_edge_warning():
    data, grid = rl.datasets.load("hilbert"), np.logspace(-6, 6, 200)
    inside = rl.ridge_cv(data.X, data.y, grid)
    assert inside.best == pytest.approx(0.0018042, abs=5e-8) and "edge" not in repr(inside)
    edge = rl.ridge_cv(*make_regression(10, 10, random_state=0, bias=3.5), grid)
    assert edge.best == pytest.approx(1e-6) and edge.on_edge and "edge" in repr(edge)


def test_the_one_standard_error_rule_on_a_shuffled_grid():
    grid, mse, se = np.array([[10, 1, 1000, 100], [2, 3, 2.6, 2.4], [0.5, 9, 9, 9]])
    result = rl.Selection(grid, mse, se)
    assert (result.best, result.one_se, result.on_edge) == (10, 100, False)


@pytest.mark.parametrize(("cv", "power"), [(rl.ridge_cv, 2), (rl.lasso_cv, 1), (rl.lwlr_cv, 1)])
def test_default_grids_follow_the_scale(cv, power):
    data = rl.datasets.load("mcycle" if cv is rl.lwlr_cv else "prostate")
    plain, scaled = cv(data.X, data.y), cv(data.X * 1e7, data.y)
    assert scaled.best == pytest.approx(plain.best * 1e7**power) and not plain.on_edge


@each_method
@pytest.mark.parametrize("folds", [1, 99, 2.5, "ten"])
def test_bad_folds(cv, folds):
    with pytest.raises(ValueError, match="folds must be"):
        cv(*problem(0), folds=folds)
