"""Ordinary but awkward data: reported cases, then seeded inputs of the same kinds."""

import itertools
import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import regresslib as rl
from benchmarks import nist

from ..methods.test_properties import problem, seeds
from . import exact

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())
SOLVERS = ["svd", "cholesky", "sparse_cg", "lsqr", "sag"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reported_case(case):
    X, y = (np.array(case[name], dtype=case.get("dtype", float)) for name in "Xy")
    method, expect = getattr(rl, case["call"]), dict(case["expect"])
    if "error" in expect:
        with pytest.raises(ValueError, match="(?i)" + "|".join(expect["mentions"])):
            method(X, y, **case["args"])
        return
    result, tolerances = method(X, y, **case["args"]), (expect.pop("rtol"), expect.pop("atol"))
    power = 2 if case["call"] == "ridge" else 1
    derived = {
        "pred": lambda: result,
        "fitted": lambda: result.predict(X),
        "last_coef": lambda: result.coefs[-1],
        "objective": lambda: (
            np.sum((y - result.predict(X)) ** 2)
            + case["args"]["lam"] * np.sum(np.abs(result.coef) ** power)
        ),
    }
    for name, expected in expect.items():
        got = derived[name]() if name in derived else getattr(result, name)
        assert np.shape(got) == np.shape(expected)
        assert_allclose(got, expected, *tolerances, err_msg=name)


@pytest.mark.parametrize("name", nist.NAMES)
def test_nist_certified_digits(reference, name):
    X, y, intercept, certified = nist.load(reference / "nist", name)
    digits = nist.digits(nist.ours(X, y, intercept), certified)
    assert digits >= {"Filip": 6.5, "Wampler5": 5}.get(name, 7)


def awkward(kind, seed):
    """Whole numbers times powers of two, so that a dependence holds exactly."""
    rng = np.random.default_rng(seed)
    a, b, c, d = rng.integers(-99, 99, (4, 12)).astype(float)
    dummies, row = np.eye(3)[np.arange(12) % 3].T, np.arange(12.0)
    columns = {
        "mixed units": [a * 2**-30, b * 2**40, c, d * 2**20],
        "raw polynomial": [2000 + row, (2000 + row) ** 2, (2000 + row) ** 3],
        "timestamps": [1.7e12 + 1000 * row + a, b / 128],
        "timestamp twice": [1.7e9 + 64 * row, row, a],
        "total": [a, b, a + b, c * 2**-30],
        "large copy": [a * 2**36, a * 2**37, b * 2**-10],
        "copy in other units": [a * 2**-20, a * 2**20, b],
        "dummies and dollars": [*dummies, a * 2**36],
        "dummies and polynomial": [*dummies, 2000 + row, (2000 + row) ** 2],
        "constant": [a, np.full(12, 0.1), b],
        "one member": [a, b, row == 3],
        "outlier": [np.where(row == 5, 2.0**36, a), b],
        "wide": rng.integers(-99, 99, (15, 12)) * 2.0 ** rng.integers(-12, 12, (15, 1)),
    }[kind]
    order = rng.permutation(len(columns))
    return np.column_stack(columns)[:, order].astype(float), a + b / 2 + row + rng.normal(size=12)


KINDS = [
    "mixed units", "raw polynomial", "timestamps", "timestamp twice", "total", "large copy",
    "copy in other units", "dummies and dollars", "dummies and polynomial", "constant",
    "one member", "outlier", "wide",
]  # fmt: skip
each_kind = pytest.mark.parametrize(("kind", "seed"), list(itertools.product(KINDS, range(2))))


@each_kind
@pytest.mark.parametrize("intercept", [True, False])
def test_least_squares_and_ridge_are_exact(kind, seed, intercept):
    X, y = awkward(kind, seed)
    fits = {lam: rl.ridge(X, y, lam, intercept=intercept) for lam in [0, 1e-9, 1, 1e6]}
    for lam, fit in [(0, rl.ols(X, y, intercept=intercept)), *fits.items()]:
        coef, b = exact.ridge(X, y, lam, intercept)
        assert_allclose(fit.coef, coef, rtol=1e-6, atol=1e-40)
        assert fit.intercept == pytest.approx(b, rel=1e-6)


@pytest.mark.slow
@each_kind
@pytest.mark.parametrize("solver", SOLVERS[1:])
def test_every_solver_is_right_or_says_so(kind, seed, solver):
    X, y = awkward(kind, seed)
    for lam in [0, 1]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            fit = rl.ridge(X, y, lam, solver=solver, max_iter=1000)
        assert [str(w.message) for w in caught] == [fit.warning] * bool(fit.warning)
        if fit.warning:
            assert "polynomial" in kind or (kind, solver) == ("wide", "sag")
        else:
            assert_allclose(fit.coef, exact.ridge(X, y, lam)[0], rtol=1e-4, atol=1e-40)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_leave_one_out_is_refitting(kind):
    X, y = awkward(kind, 0)
    lams = [0, 1e-12, 10]
    expected = [exact.leave_one_out(X, y, lam) for lam in lams]
    assert_allclose(rl.ridge_cv(X, y, lams).mse, expected, rtol=1e-6)


@each_kind
@pytest.mark.parametrize("standardize", [True, False])
def test_the_lasso_path_is_optimal_and_ends_at_least_squares(kind, seed, standardize):
    X, y = awkward(kind, seed)
    path, Z = rl.lasso_path(X, y, standardize=standardize), X - X[0]
    Z -= Z.mean(axis=0)
    unit = np.where(Z.any(axis=0), Z.std(axis=0) ** standardize, 1)
    for lam, w in zip(path.lams, path.coefs, strict=True):
        pull = 2 * Z.T @ (y - Z @ w) / unit
        rounding = 1e-12 * np.abs(Z).T @ (np.abs(y) + np.abs(Z) @ np.abs(w)) / unit + 1e-9 * lam
        assert np.all(np.where(w, np.abs(pull - lam * np.sign(w)), np.abs(pull) - lam) <= rounding)
    assert_allclose(Z @ path.coefs[-1], Z @ exact.ridge(X, y, 0)[0], atol=1e-5)


@given(seeds)
@example(1669)
@example(2545)
def test_the_lasso_survives_many_ties(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-1, 2, (rng.integers(4, 10), rng.integers(2, 14))), rng.integers(0, 3, 10)
    y = y[: len(X)]
    path = rl.lasso_path(X, y, [0, 0.01, 0.5, 1, 2, 3, 4])
    pulls = 2 * (y[:, None] - path.predict(X)).T @ X
    for lam, w, pull in zip(path.lams, path.coefs, pulls, strict=True):
        assert_allclose(pull, np.where(w, lam * np.sign(w), np.clip(pull, -lam, lam)), atol=1e-9)
        assert np.all((w == 0) | (np.abs(w) > 1e-9)), "zeros are exact"


@pytest.mark.slow
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("k", [0.03, 0.1, 0.3, 1])
@pytest.mark.parametrize("kind", ["scattered", "replicates", "grid", "timestamps", "dummies"])
def test_lwlr_is_exact_however_steep_the_weights(kind, k, intercept):
    rng = np.random.default_rng(1)
    X = {
        "scattered": rng.uniform(0, 1.5, (12, 3)),
        "replicates": np.repeat([0.1, 0.3, 0.8, 1.7], 3)[:, None],
        "grid": np.array(list(itertools.product([0, 0.125, 0.25, 0.375], [1, 1.75, 2.5]))),
        "timestamps": 1.7e9 + rng.uniform(0, 2, (12, 1)),
        "dummies": np.c_[rng.uniform(size=12), np.eye(3)[np.arange(12) % 3]],
    }[kind]
    y, queries = rng.normal(size=12), np.array([X[4], X[4] * 0.75 + X[9] * 0.25, X[0]])
    queries[2, 0] -= 10 * k
    expected = [exact.lwlr(X, y, query, k, intercept) for query in queries.tolist()]
    assert_allclose(rl.lwlr(X, y, queries, k, intercept=intercept), expected, rtol=1e-6, atol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("k", [1e-3, 1e-30, 1e-300])
def test_lwlr_at_a_vanishing_k_joins_the_two_nearest_means(k):
    x, y = [0, 0, 1, 1, 3, 3], [1, 3, 5, 7, 0, 2]
    assert_allclose(rl.lwlr(x, y, [-50, 0, 0.25, 2.5, 1e6], k), [-198, 2, 3, 2.25, 8.5 - 2.5e6])


def test_lwlr_reaches_across_gaps_in_many_rows():
    rng = np.random.default_rng(0)
    x = np.repeat(np.arange(40.0), 500)
    y = np.sin(x) + rng.normal(size=len(x))
    queries = rng.uniform(0, 39, 60)
    expected = np.interp(queries, np.arange(40), y.reshape(40, 500).mean(axis=1))
    assert_allclose(rl.lwlr(x, y, queries, 0.02), expected, atol=1e-9)


PREDICTIONS = {
    "ols": lambda X, y: rl.ols(X, y).predict(X),
    "ridge": lambda X, y: rl.ridge(X, y, 2, standardize=True).predict(X),
    "lasso": lambda X, y: rl.lasso(X, y, 2, standardize=True).predict(X),
    "stagewise": lambda X, y: rl.stagewise(X, y, 0.3, 41).predict(X),
    "lwlr": lambda X, y: rl.lwlr(X, y, X, 0.8, standardize=True),
    "ridge_cv": lambda X, y: rl.ridge_cv(X, y, standardize=True).mse[None] + 0 * y[:, None],
    "lwlr_cv": lambda X, y: rl.lwlr_cv(X, y, [2, 9], standardize=True).mse[None] + 0 * y[:, None],
}


@pytest.mark.parametrize("name", PREDICTIONS)
@given(seed=seeds, change=st.sampled_from(["units", "shift", "rows", "constant"]))
def test_changes_that_should_change_nothing(name, seed, change):
    (X, y), rng = problem(seed), np.random.default_rng(seed)
    order = rng.permutation(len(y)) if change == "rows" else np.arange(len(y))
    changed = {
        "units": X * 10.0 ** rng.integers(-12, 13, X.shape[1]),
        "shift": X + rng.uniform(-1e6, 1e6, X.shape[1]),
        "rows": X[order],
        "constant": np.c_[np.where(order % 2, 0.1 + 0.2, 0.3), X],
    }[change]
    predict = PREDICTIONS[name]
    assert_allclose(predict(changed, y[order]), predict(X, y)[order], rtol=1e-6, atol=1e-6)


@given(seeds)
def test_rows_of_zero_weight_and_32_bit_integers_change_nothing(seed):
    X, y = (np.round(1e7 * values) for values in problem(seed))
    weights = np.r_[0, np.ones(len(y))]
    padded = rl.ols(np.int32(np.r_[X[:1] * 0 + 2e9, X]), np.int32(np.r_[-2e9, y]), weights=weights)
    assert_allclose(padded.coef, rl.ols(X, y).coef, rtol=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("X", "y"), [([[1, 2]], [3]), ([[1, 2]] * 3, [2, 3, 4]), (np.eye(3), [3] * 3)]
)
def test_with_nothing_to_learn_every_method_predicts_the_mean(X, y):
    new = np.ones((1, len(X[0]))) * 7
    models = [rl.ols(X, y), rl.lasso(X, y, 0), rl.lasso_path(X, y), rl.ridge_path(X, y)]
    for model in models + [rl.ridge(X, y, 0, solver=solver) for solver in SOLVERS]:
        assert_allclose(model.predict(new), 3)
    assert_allclose(rl.lwlr(X, y, new, 1), 3)


@pytest.mark.slow
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("k", [0.15, 0.5, 3])
@pytest.mark.parametrize("kind", ["near copies", "near copy of a dummy", "rare dummy"])
def test_lwlr_is_exact_for_many_queries_on_nearly_dependent_columns(kind, k, intercept):
    rng = np.random.default_rng(2)
    a, b, c = rng.normal(size=(3, 20))
    dummy = 3.0 * (np.arange(20) < 10)
    X = {
        "near copies": np.c_[a, a + 1e-6 * b, c + 50],
        "near copy of a dummy": np.c_[dummy + 0.01 * a, 0.01 * a, b / 4] @ np.triu(np.ones((3, 3))),
        "rare dummy": np.c_[a / 4, b / 4, 9.0 * (np.arange(20) < 1)],
    }[kind]
    y, queries = rng.normal(size=20), 0.9 * X + 0.1 * X[np.arange(20) ^ 1]
    expected = [exact.lwlr(X, y, query, k, intercept) for query in queries[::7].tolist()]
    got = rl.lwlr(X, y, queries, k, intercept=intercept)[::7]
    assert_allclose(got, expected, rtol=1e-6, atol=1e-8)


def test_nearly_dependent_columns_do_not_send_lwlr_the_slow_way(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3)) @ rng.normal(size=(3, 20)) + 1e-6 * rng.normal(size=(300, 20))
    monkeypatch.delattr("regresslib.numerics.neighbours.careful_prediction")
    assert_allclose(rl.lwlr(X, X[:, 0], X, 5, standardize=True), X[:, 0], atol=1e-8)
