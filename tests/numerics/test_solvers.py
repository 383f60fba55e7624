import tracemalloc
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import regresslib as rl

pytestmark = pytest.mark.filterwarnings("error")
iterative = pytest.mark.parametrize("solver", ["sparse_cg", "lsqr", "sag"])


def mixed(n=80):
    rng = np.random.default_rng(0)
    X = rng.normal(1, 1, (n, 4)) * (rng.uniform(size=(n, 4)) < 0.4) * [1e6, 1, 1e-3, 50]
    X = np.c_[X, np.zeros(n), np.full(n, 0.1)]
    return X, X[:, :4] @ [1e-6, 2, 3e3, 0.1] + rng.normal(size=n) + 7


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix, sparse.coo_array])
@iterative
def test_iterative_solvers_agree_with_the_svd(solver, form, intercept, standardize):
    (X, y), options = mixed(), {"intercept": intercept, "standardize": standardize}
    stored = form(X)
    fit, expected = (
        rl.ridge(stored, y, 0.5, solver=solver, **options),
        rl.ridge(X, y, 0.5, **options),
    )
    assert_allclose(fit.coef, expected.coef, rtol=1e-7)
    assert_allclose(fit.predict(stored), expected.predict(X), rtol=1e-7)
    assert fit.iterations > 0 and (sparse.csr_array(stored).toarray() == mixed()[0]).all()


@iterative
def test_sparse_timestamps_and_tiny_targets(solver):
    X, y = mixed()
    X, y = np.c_[X, 1.7e12 + np.arange(80)], y * 1e-20
    fit = rl.ridge(sparse.csc_array(X), y, 0.5, solver=solver)
    assert_allclose(fit.coef, rl.ridge(X, y, 0.5).coef, rtol=1e-7)


@iterative
def test_a_sparse_matrix_is_never_made_dense(solver):
    rng, (n, p) = np.random.default_rng(0), (20_000, 2_000)
    X = sparse.csr_array((rng.normal(size=5 * n), rng.integers([[n], [p]], size=(2, 5 * n))))
    y = X @ rng.normal(size=p) + 3
    tracemalloc.start()
    fit = rl.ridge(X, y, 10, solver=solver)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * n * p / 10
    assert_allclose(X.T @ (y - fit.predict(X)), 10 * fit.coef, atol=1e-7)


@iterative
def test_running_out_of_iterations_is_reported(solver):
    with pytest.warns(rl.ConvergenceWarning, match="max_iter=2"):
        fit = rl.ridge(*mixed(), 0.5, solver=solver, max_iter=2)
    assert "did not converge" in repr(fit) and fit.iterations == 2


@pytest.mark.parametrize("solver", ["auto", "sparse_cg", "cholesky"])
def test_a_doubtful_answer_is_refused_unless_max_iter_asks_for_it(solver):
    a, b, y = np.random.default_rng(0).normal(size=(3, 30))
    X = np.c_[a, a + 1e-7 * b]
    stored = X if solver == "cholesky" else sparse.csr_array(X)
    with pytest.raises(ValueError, match="Raise lam.*pass max_iter=10000"):
        rl.ridge(stored, y, 0, solver=solver)
    with pytest.warns(rl.ConvergenceWarning):
        assert rl.ridge(stored, y, 0, solver=solver, max_iter=10_000).warning
    assert_allclose(rl.ridge(stored, y, 1, solver=solver).coef, rl.ridge(X, y, 1).coef)


@iterative
def test_steps_start_at_zero_and_need_preconditioning(solver):
    data = rl.datasets.load("diabetes")
    X, steps = data.X * np.logspace(-3, 3, 10), 300 if solver == "sag" else 15
    best = rl.ridge(X, data.y, 1).coef * X.std(axis=0)
    scaled, raw = (
        rl.ridge_steps(X, data.y, 1, solver, steps, precondition=p) for p in (True, False)
    )
    assert len(scaled.coefs) == steps + 1 and not scaled.coefs[0].any()
    scaled_miss, raw_miss = (np.abs(path.standardized[-1] - best).max() for path in (scaled, raw))
    assert scaled_miss < 1e-2 and raw_miss > 1000 * scaled_miss


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (np.eye(3), {"solver": "qr"}, "one of auto, svd, cholesky"),
        (sparse.eye(3), {"solver": "svd"}, "sparse_cg"),
        (sparse.eye(3) * np.nan, {}, "missing"),
        (sparse.eye(4), {}, "4 rows but y has 3"),
        (np.eye(3), {"max_iter": 0}, "max_iter"),
    ],
)
def test_bad_requests(X, options, message):
    with pytest.raises(ValueError, match=message):
        rl.ridge(X, [1, 2, 3], 1, **options)


def test_the_conversions_in_lesson_09():
    from sklearn.linear_model import Lasso, Ridge
    from statsmodels.api import OLS, add_constant

    data = rl.datasets.load("prostate")
    X, y, n, lam = data.X - data.X.mean(axis=0), data.y, 97, 3
    ridge, lasso, free = rl.ridge(X, y, lam).coef, rl.lasso(X, y, lam).coef, np.r_[0, np.ones(8)]
    assert_allclose(Ridge(lam).fit(X, y).coef_, ridge)
    assert_allclose(Lasso(lam / (2 * n), tol=1e-12).fit(X, y).coef_, lasso, atol=1e-9)
    peer = OLS(y, add_constant(X)).fit_regularized
    assert_allclose(peer(alpha=free * lam / n, L1_wt=0).params[1:], ridge)
    assert_allclose(peer(alpha=free * lam / (2 * n), maxiter=500).params[1:], lasso, atol=1e-7)

    # Printed by glmnet 5.0 for lambda = 100 sd(y) / n, alpha = 0, and for 4000 / 2n, alpha = 1.
    data = rl.datasets.load("diabetes")
    ridge = rl.ridge(data.X, data.y, 100, standardize=True).coef
    lasso = rl.lasso(data.X, data.y, 4000, standardize=True).coef
    assert_allclose(ridge[:3], [0.0333086, -16.9000803, 4.8438751], atol=2e-7)
    assert_allclose(lasso[:4], [0, -6.0446022, 5.5020052, 0.7834792], atol=2e-7)


def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix():
    X = rl.datasets.load("cement").X
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    traces = [np.trace(Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(4), Z.T)) for lam in (0, 3)]
    assert_allclose(rl.effective_df(X, [0, 3], standardize=True), traces)


def test_condition_numbers():
    H = rl.datasets.load("hilbert").X
    assert rl.condition_number(H, intercept=False) == pytest.approx(1.6026e13, rel=1e-3)
    assert rl.condition_number(H) == np.inf


def assert_right_or_warned(X, y, lam, solver, **options):
    """The promise: within √tol of the SVD's answer, in the scaled coefficients. True if vouched."""
    dense = X.toarray() if sparse.issparse(X) else X
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fit = rl.ridge(
            X, y, lam, solver=solver, max_iter=40 if solver == "sag" else 2000, **options
        )
    assert [w.category for w in caught] == [rl.ConvergenceWarning] * bool(fit.warning)
    if not fit.warning:
        best = rl.ridge(dense, y, lam, **options).coef
        scale = np.sqrt(np.sum((dense - dense.mean(axis=0) * options["intercept"]) ** 2, 0) + lam)
        assert np.linalg.norm(scale * (fit.coef - best)) <= 1e-6 * np.linalg.norm(scale * best)
    return not fit.warning


@pytest.mark.slow
@pytest.mark.parametrize("lam", [0, 1e-14, 1e-10, 1e-6, 1e-2])
@pytest.mark.parametrize("solver", ["sparse_cg", "lsqr"])
def test_a_wide_sparse_matrix_at_and_near_zero(solver, lam):
    X, y = sparse.random_array((200, 400), density=0.02, random_state=0), np.sin(np.arange(200))
    assert assert_right_or_warned(X, y, lam, solver, intercept=True) or lam < 1e-2


@pytest.mark.parametrize("solver", ["sparse_cg", "lsqr"])
def test_a_tall_sparse_matrix_is_vouched_for_without_a_penalty(solver):
    X, y = sparse.random_array((900, 320), density=0.03, random_state=0), np.sin(np.arange(900))
    assert assert_right_or_warned(X, y, 0, solver, intercept=True)


@pytest.mark.slow
@given(
    seed=st.integers(0, 10**6),
    shape=st.sampled_from([(12, 30), (40, 10), (30, 30), (60, 310), (400, 305)]),
    lam=st.sampled_from([0, 1e-16, 1e-14, 1e-11, 1e-8, 1e-4, 1]),
    solver=st.sampled_from(["sparse_cg", "lsqr", "sag"]),
    twin=st.sampled_from([None, 0, 1e-9, 1e-5]),
    dense=st.booleans(),
    intercept=st.booleans(),
)
def test_no_solver_vouches_for_a_wrong_answer(seed, shape, lam, solver, twin, dense, intercept):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=shape) * (rng.uniform(size=shape) < max(0.05, 5 / min(shape)))
    if twin is not None:
        X[:, 1] = X[:, 0] * (1 + twin * rng.normal(size=len(X)))
    X *= 10 ** rng.uniform(-2, 2, shape[1])
    stored = X if dense else sparse.csr_array(X)
    assert_right_or_warned(stored, rng.normal(size=len(X)), lam, solver, intercept=intercept)
