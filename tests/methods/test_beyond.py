"""The elastic net and principal components regression."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import ElasticNet

import regresslib as rl
from regresslib.numerics import newton

from ..numerics.test_awkward import CASES, awkward, each_kind
from ..test_footprint import traced
from .test_properties import prices, problem, seeds

pytestmark = pytest.mark.filterwarnings("error")


def assert_optimal(X, y, lam, mix, standardize=False):
    """The optimality conditions, to the rounding that the lasso's test allows."""
    fit, Z = rl.elastic_net(X, y, lam, mix, standardize=standardize), X - X[0]
    Z = Z - Z.mean(axis=0)
    unit, w = np.where(Z.any(axis=0), Z.std(axis=0) ** standardize, 1), fit.coef
    pull = 2 * Z.T @ (y - Z @ w) / unit - 2 * lam * (1 - mix) * w * unit
    rounding = 1e-12 * np.abs(Z).T @ (np.abs(y) + np.abs(Z) @ np.abs(w)) / unit + 1e-9 * lam
    miss = np.where(w, np.abs(pull - lam * mix * np.sign(w)), np.abs(pull) - lam * mix)
    assert np.all(miss <= rounding)
    return w


@given(
    seeds, prices, st.sampled_from([1e-6, 0.1, 0.5, 0.9, 1 - 1e-9]), st.booleans(), st.booleans()
)
def test_optimality_conditions(seed, lam, mix, wide, standardize):
    assert_optimal(*problem(seed, wide), lam, mix, standardize)


@each_kind
@pytest.mark.parametrize("standardize", [True, False])
def test_optimal_on_awkward_data(kind, seed, standardize):
    for lam in [1e-6, 1, 300, 1e7]:
        for mix in [0.01, 0.5, 0.999]:
            assert_optimal(*awkward(kind, seed), lam, mix, standardize)


@pytest.mark.parametrize(
    "case",
    [c for c in CASES if c["call"] == "lasso" and "rtol" in c["expect"]],
    ids=lambda c: c["id"],
)
def test_optimal_on_the_lassos_reported_cases(case):
    assert_optimal(np.array(case["X"], float), np.array(case["y"], float), case["args"]["lam"], 0.5)


@given(seeds, st.integers(2, 40))
def test_zeros_are_exact_among_many_ties(seed, p):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-1, 2, (6, p)) * 1.0, rng.integers(0, 3, 6)
    for lam in [0.02, 1, 2, 4]:
        w = assert_optimal(X, y, lam, 0.5)
        assert np.all((w == 0) | (np.abs(w) > 1e-9))


@given(seeds, prices, st.booleans(), st.booleans())
def test_the_ends_are_the_lasso_and_ridge(seed, lam, intercept, standardize):
    (X, y), options = problem(seed, wide=True), {"intercept": intercept, "standardize": standardize}
    for mix, method in [(1, rl.lasso), (0, rl.ridge)]:
        fit, end = rl.elastic_net(X, y, lam, mix, **options), method(X, y, lam, **options)
        assert_allclose(fit.predict(X + 1), end.predict(X + 1), atol=1e-9)


def test_copies_share_equally_and_scikit_learn_agrees():
    X, y = problem(3)
    X, n = np.c_[X, X[:, 0]], len(y)
    coef = rl.elastic_net(X, y, 8, 0.25).coef
    assert coef[0] == pytest.approx(coef[-1]) and coef[0] != 0
    peer = ElasticNet((1 + 6) / n, l1_ratio=1 / 7, tol=1e-14, max_iter=10**5).fit(X, y)
    assert_allclose(coef, peer.coef_, atol=1e-8)


def test_the_shortcut_is_taken_and_finds_what_the_walk_does(monkeypatch):
    data = rl.datasets.load("meatspec")
    with monkeypatch.context() as patch:
        patch.delattr("regresslib.methods.elastic_net.knots")
        quick = rl.elastic_net(data.X, data.y, 50, 0.5, standardize=True).coef
    monkeypatch.setattr(newton, "FEW", 100)
    walked = rl.elastic_net(data.X, data.y, 50, 0.5, standardize=True).coef
    assert_allclose(quick, walked, rtol=1e-8)
    assert 0 < np.count_nonzero(quick) < 100


@pytest.mark.parametrize("mix", [0.05, 1 - 1e-12])
def test_a_wide_table_does_not_grow_to_p_by_p(mix):
    X = np.random.default_rng(0).normal(size=(30, 5000))
    assert traced(lambda: assert_optimal(X, X[:, :5].sum(axis=1), 5, mix))[1] < 30


@given(seeds, st.booleans(), st.booleans())
def test_pcr_is_least_squares_on_the_leading_components(seed, wide, standardize):
    X, y = problem(seed, wide)
    for m in {1, min(3, X.shape[1])}:
        scores = PCA(m, svd_solver="full").fit_transform(X / X.std(axis=0) ** standardize)
        fit = rl.pcr(X, y, m, standardize=standardize)
        assert_allclose(fit.predict(X), rl.ols(scores, y).predict(scores), atol=1e-8)
    assert_allclose(rl.pcr(X, y, X.shape[1]).coef, rl.ols(X, y).coef, atol=1e-9)
    assert_allclose(rl.pcr(X, y, 0).predict(X), y.mean())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: rl.elastic_net(X, y, 1, 50), "mix must be from 0 to 1"),
        (lambda X, y: rl.elastic_net(X, y, 1, -0.1), "mix must be zero or positive"),
        (lambda X, y: rl.pcr(X, y, 4), "at most the 3 feature"),
        (lambda X, y: rl.pcr(X, y, 0.9), "whole number"),
    ],
)
def test_bad_settings(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.eye(3), [1, 2, 4])
