"""What lesson 09 says of the solvers, and of other libraries."""

import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy.sparse.linalg import cg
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


# Second answers to the exercises.


def convert_lambda(lam, n):
    return 0.5 * lam / n


def free_intercept(X, y, lam):
    p = X.shape[1]
    A = np.block([[X, np.ones((len(X), 1))], [np.sqrt(lam) * np.eye(p), np.zeros((p, 1))]])
    *coef, intercept = np.linalg.lstsq(A, np.r_[y, np.zeros(p)])[0]
    return coef, intercept


def ridge_as_least_squares(X, y, lam):
    extra = np.diag(np.full(X.shape[1], -(lam**0.5)))
    return np.linalg.lstsq(np.r_[extra, X], np.r_[0 * extra[0], y])[0]


def cost_of_raw_units():
    X = rl.datasets.load("prostate").X
    return np.linalg.cond(np.cov(X.T)) / np.linalg.cond(np.corrcoef(X.T))


def precondition(X, y, lam, steps):
    matrix, scaling = X.T @ X + lam * np.eye(X.shape[1]), np.diag(1 / np.sum(X**2, axis=0))
    return cg(matrix, X.T @ y, rtol=0, maxiter=steps, M=scaling)[0]


def best_step(d_max, d_min, lam):
    """Where the two extreme factors, 1 − tm, are r and −r."""
    return np.linalg.solve([[d_min**2 + lam, 1], [d_max**2 + lam, -1]], [1, 1])


def close_the_gap():
    """Try each of the four changes."""
    meat = rl.datasets.load("meatspec")

    def gap(X=meat.X, y=meat.y, direct="svd", max_iter=1000, tol=1e-4):
        w = Ridge(1e-4, solver=direct).fit(X, y).coef_
        walked = Ridge(1e-4, solver="lsqr", max_iter=max_iter, tol=tol).fit(X, y).coef_
        return np.linalg.norm(walked - w) / np.linalg.norm(w)

    gaps = {
        "A": gap(max_iter=100_000),
        "B": gap(meat.X - meat.X.mean(axis=0), meat.y - meat.y.mean()),
        "C": gap(direct="cholesky"),
        "D": gap(tol=1e-12),
    }
    (right,) = (name for name, value in gaps.items() if value < 0.5)
    assert gaps[right] < 1e-5
    return right


SECOND = {
    work.__name__.replace("_", "-"): work
    for work in [
        convert_lambda, free_intercept, ridge_as_least_squares, cost_of_raw_units, precondition,
        best_step, close_the_gap,
    ]
}  # fmt: skip
