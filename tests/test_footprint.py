"""What the library loads, and how much memory it takes. Speed is for the benchmarks."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regresslib as rl


def traced(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_the_methods_load_nothing_heavy():
    code = (
        "import sys, regresslib as rl; d = rl.datasets.load('cement'); repr(rl.ridge_cv(d.X, d.y));"
        "print(*{'matplotlib', 'ipywidgets', 'IPython', 'sklearn', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.slow
def test_lwlr_on_a_million_rows():
    x, queries = np.random.default_rng(0).uniform(size=10**6), np.linspace(0, 1, 1000)
    predictions, megabytes = traced(lambda: rl.lwlr(x, 2 * x + 1, queries, 0.001))
    assert_allclose(predictions, 2 * queries + 1)
    assert megabytes < 200


@pytest.mark.slow
def test_ridge_on_twenty_thousand_features():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 20_000)), rng.normal(size=100)
    fit, megabytes = traced(lambda: rl.ridge(X, y, 50))
    assert_allclose(X.T @ (y - fit.predict(X)), 50 * fit.coef, atol=1e-10)
    assert megabytes < 200


def test_leave_one_out_holds_no_matrix_of_rows_by_rows():
    x = np.random.default_rng(0).uniform(size=20_000)
    for cv, grid in [(rl.ridge_cv, np.logspace(-3, 3, 200)), (rl.lwlr_cv, [0.001])]:
        assert traced(lambda cv=cv, grid=grid: cv(x, np.sin(x), grid))[1] < 20


@pytest.mark.slow
def test_the_stagewise_explorer_keeps_no_whole_path():
    X = np.random.default_rng(0).normal(size=(200, 2000))
    data, make = rl.Dataset(X, X[:, 0], tuple(map(str, range(2000)))), rl.explore.stagewise
    assert traced(lambda: make(data))[1] < 200


def test_work_that_cannot_finish_is_refused_with_the_way_out():
    X = np.random.default_rng(0).normal(size=(50_000, 30))
    with pytest.raises(ValueError, match=r"50,000 rows are too many.*about 4\d,000.*data.sample"):
        rl.lwlr_cv(X, X[:, 0])
    with pytest.raises(ValueError, match="too many.*fewer steps, of a larger eps"):
        rl.stagewise(X, X[:, 0], 0.1, 10**10)


def test_many_rows_are_not_refused_under_a_narrow_kernel(monkeypatch):
    monkeypatch.setattr("regresslib.judging.cross_validation.MOST_WORK", 1e6)
    x = np.linspace(0, 1, 2000)
    assert rl.lwlr_cv(x, 2 * x, [0.001]).mse < 1e-20
    with pytest.raises(ValueError, match="too many"):
        rl.lwlr_cv(x, 2 * x, [0.1])
