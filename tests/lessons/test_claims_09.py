"""What lesson 09 says of the solvers, and of other libraries."""

import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import sparse
from sklearn.linear_model import Ridge

import regresslib as rl

DIABETES = rl.datasets.load("diabetes")
Z, Y = (DIABETES.X - DIABETES.X.mean(axis=0)) / DIABETES.X.std(axis=0), DIABETES.y


def attempt(solver, kappa, seed):
    """The relative error on a problem of known answer, and the warning that came with it."""
    rng = np.random.default_rng(seed)
    U, V = (np.linalg.qr(rng.normal(size=shape))[0] for shape in [(100, 10), (10, 10)])
    X, w = U * np.geomspace(1, 1 / kappa, 10) @ V.T, rng.normal(size=10)
    with warnings.catch_warnings(action="ignore"):
        fit = rl.ridge(X, X @ w, 0, intercept=False, solver=solver, max_iter=200)
    return np.linalg.norm(fit.coef - w) / np.linalg.norm(w), fit.warning


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_solvers_that_avoid_the_normal_equations_keep_more_digits(seed):
    error = {s: attempt(s, 1e7, seed)[0] for s in ["svd", "lsqr", "cholesky", "sparse_cg"]}
    assert error["svd"] < 1e-8 and error["lsqr"] < 1e-6
    assert min(error["cholesky"], error["sparse_cg"]) > 1e-6


@pytest.mark.parametrize("solver", ["cholesky", "sparse_cg", "lsqr", "sag"])
def test_an_answer_with_under_six_digits_comes_with_a_warning(solver):
    results = [attempt(solver, kappa, 1) for kappa in [1, 1e2, 1e4, 1e6, 1e7]]
    assert not results[0][1]
    assert all(warning or error < 1e-6 for error, warning in results)


def test_preconditioning_speeds_sag_towards_the_same_answer():
    rng = np.random.default_rng(1)
    X = rng.normal(size=(320, 20))
    X, y = X * np.logspace(0, 3, 20), X.sum(axis=1) + rng.normal(size=320)
    best = rl.ridge(X, y, 1).coef * X.std(axis=0)
    scaled, raw = (
        np.abs(rl.ridge_steps(X, y, 1, "sag", 60, precondition=p).standardized[-1] - best).max()
        for p in [True, False]
    )
    assert scaled < 1e-4 and raw > 0.5


def test_scikit_learn_chooses_the_quick_solvers_and_stops_sooner():
    assert [Ridge().fit(X, Y).solver_ for X in [Z, sparse.csr_array(Z)]] == [
        "cholesky",
        "sparse_cg",
    ]
    assert Ridge().tol == 1e-4
    exact = rl.ridge(Z, Y, 10).coef
    loose, tight = (
        np.abs(Ridge(10, solver="lsqr", tol=tol).fit(Z, Y).coef_ - exact).max()
        for tol in [1e-4, 1e-12]
    )
    assert tight < 1e-8 < loose


@pytest.mark.parametrize(("method", "share", "mix"), [(rl.ridge, 1, 0), (rl.lasso, 0.5, 1)])
def test_the_conversion_to_statsmodels(method, share, mix):
    alpha = np.append(0, np.full(10, share * 4000 / len(Y)))
    peer = sm.OLS(Y, sm.add_constant(Z)).fit_regularized(alpha=alpha, L1_wt=mix)
    assert peer.params[1:] == pytest.approx(method(Z, Y, 4000).coef, abs=1e-3)
