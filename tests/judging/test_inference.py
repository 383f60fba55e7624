import mpmath as mp
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import regresslib as rl
from benchmarks import nist
from regresslib.numerics import triangle

from ..methods.test_properties import problem, seeds
from ..test_footprint import traced

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", nist.NAMES)
def test_nist_certified_standard_errors(reference, name):
    X, y, intercept, certified = nist.load(reference / "nist", name, column=2)
    if certified.any():
        assert nist.digits(nist.our_errors(X, y, intercept), certified) >= 6
    else:
        with pytest.raises(rl.NoInference, match="exact"):
            rl.infer(X, y)


def test_a_line_worked_by_hand():
    fit = rl.infer([0, 1, 2, 3], [0, 2, 1, 3], level=0.9)  # Σ(x − x̄)² = 5, RSS = 1.8
    assert_allclose([fit.intercept, *fit.coef, fit.sigma**2, fit.r2], [0.3, 0.8, 0.9, 0.64])
    assert_allclose([fit.intercept_se**2, fit.se[0] ** 2, fit.f], [0.63, 0.18, 3.2 / 0.9])
    assert_allclose(fit.leverage, [0.7, 0.3, 0.3, 0.7])
    assert_allclose([fit.p[0], fit.f_p, fit.multiplier], [0.2, 0.2, 2.919986], rtol=1e-6)


@given(seeds, st.booleans(), st.booleans(), st.booleans())
def test_statsmodels_agrees(seed, intercept, weighted, robust):
    X, y = problem(seed)
    weights = np.random.default_rng(seed).uniform(0.2, 9, len(y)) ** weighted
    fit = rl.infer(X, y, intercept=intercept, weights=weights, level=0.9, robust=robust)
    A, rest = (sm.add_constant(X), slice(1, None)) if intercept else (X, slice(None))
    peer = sm.WLS(y, A, weights).fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    assert_allclose(
        [fit.coef, fit.se, fit.t], [v[rest] for v in (peer.params, peer.bse, peer.tvalues)]
    )
    assert_allclose(fit.p, peer.pvalues[rest], rtol=1e-6)
    assert_allclose(np.c_[fit.low, fit.high], peer.conf_int(0.1)[rest])
    assert_allclose([fit.sigma**2, fit.df, fit.r2], [peer.scale, peer.df_resid, peer.rsquared])
    assert_allclose([fit.f, fit.intercept_se], [peer.fvalue, peer.bse[0] * intercept])
    assert_allclose([fit.residuals, fit.fitted], [peer.resid, peer.fittedvalues])
    assert fit.durbin_watson == pytest.approx(sm.stats.durbin_watson(peer.wresid))
    new = peer.get_prediction(A, weights=weights)
    for kind in ["mean", "new"]:
        ours = fit.interval(X, kind, weights=weights)
        assert_allclose(np.transpose(ours), new.conf_int(obs=kind == "new", alpha=0.1))
    rows = sm.OLS(peer.model.wendog, peer.model.wexog).fit().get_influence()
    assert_allclose([fit.leverage, fit.cooks], [rows.hat_matrix_diag, rows.cooks_distance[0]])
    assert_allclose(fit.studentized, rows.resid_studentized_external)


def test_halds_cement_has_the_published_inflation():
    data = rl.datasets.load("cement")
    fit = rl.infer(data.frame, data.y)
    assert_allclose(fit.vif, [38.496, 254.423, 46.868, 282.513], atol=5e-4)
    assert fit.f == pytest.approx(111.48, abs=5e-3) and fit.p.min() > 0.05


@pytest.mark.slow
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_intervals_cover_as_often_as_they_say(level):
    rng, hits, tries = np.random.default_rng(0), [], 1500
    X, w, new = rng.normal(size=(7, 2)), np.array([1.0, -2]), np.array([2.0, 1])
    for _ in range(tries):
        fit = rl.infer(X, 3 + X @ w + rng.normal(size=7), level=level)
        low, high = np.c_[[fit.low, fit.high], fit.interval(new), fit.interval(new, "new")]
        truth = np.r_[w, 3 + new @ w, 3 + new @ w + rng.normal()]
        hits.append((low < truth) & (truth < high))
    assert_allclose(np.mean(hits, axis=0), level, atol=3 * np.sqrt(level * (1 - level) / tries))


@pytest.mark.slow
def test_robust_and_weighted_intervals_cover_where_plain_ones_do_not():
    rng, x, hits = np.random.default_rng(0), np.linspace(-1, 1, 100), []
    sd = 0.05 + x**2
    for _ in range(800):
        y = x + sd * rng.normal(size=100)
        fits = rl.infer(x, y), rl.infer(x, y, robust=True), rl.infer(x, y, weights=sd**-2)
        hits.append([fit.low[0] < 1 < fit.high[0] for fit in fits])
    plain, *mended = np.mean(hits, axis=0)
    assert plain < 0.87 and mended == pytest.approx([0.95, 0.95], abs=0.023)


def test_a_row_of_leverage_one():
    X, y = problem(1)
    lone = np.c_[X, np.arange(len(y)) == 4]
    fit, rest = rl.infer(lone, y), rl.infer(np.delete(X, 4, 0), np.delete(y, 4))
    assert fit.leverage[4] == 1 and np.isnan([fit.cooks[4], fit.studentized[4]]).all()
    assert_allclose(fit.se[:-1], rest.se)
    assert_allclose(np.delete(fit.studentized, 4), rest.studentized)
    assert "row index 4" in repr(fit)
    with pytest.raises(rl.NoInference, match="row index 4"):
        rl.infer(lone, y, robust=True)


def test_many_rows_of_leverage_one_take_few_refits(monkeypatch):
    rng, refits, centre = np.random.default_rng(0), [], triangle.centre
    x, y = rng.normal(size=(2, 90))
    x[70] = 1e9  # its leverage is very near 1, and yet the others can check it
    monkeypatch.setattr(triangle, "centre", lambda *a, **k: refits.append(1) or centre(*a, **k))
    fit = rl.infer(np.c_[x, np.eye(90, 64)], y)
    assert np.flatnonzero(np.isnan(fit.cooks)).tolist() == list(range(64)) and len(refits) < 16
    assert_allclose(fit.studentized[64:], rl.infer(x[64:], y[64:]).studentized, rtol=1e-6)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize(("value", "intercept"), [(2024, True), (0.1, True), (0, False)])
def test_a_constant_column_costs_the_others_nothing(value, intercept, robust):
    X, y = problem(4)
    more, options = np.insert(X, 1, value, axis=1), {"intercept": intercept, "robust": robust}
    fit, rest = rl.infer(more, y, **options), rl.infer(X, y, **options)
    for name in ["se", "p", "low", "vif"]:
        assert_allclose(getattr(fit, name), np.insert(getattr(rest, name), 1, np.nan))
    for name in ["df", "r2", "f", "f_p", "cooks", "intercept_se"]:
        assert_allclose(getattr(fit, name), getattr(rest, name))
    assert_allclose(fit.interval(more), rest.interval(X))
    assert "never varying: 'x2'" in repr(fit) and "nan" not in repr(fit)
    with pytest.raises(rl.NoInference, match="'x2' never varied"):
        fit.interval(more + 1)


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("weights", [None, np.arange(30)])
@pytest.mark.parametrize("kind", ["ones", "sevens", "indicators"])
def test_a_constant_of_ones_own_counts_as_the_intercept(kind, weights, robust):
    x, y = np.random.default_rng(0).normal(50, 1, (2, 30))
    groups, options = np.eye(3)[np.arange(30) % 3], {"weights": weights, "robust": robust}
    first = {"ones": np.ones(30), "sevens": np.full(30, 7), "indicators": groups[:, 0]}[kind]
    X = np.c_[groups[:, 1:], x]
    own, usual = rl.infer(np.c_[first, X], y, intercept=False, **options), rl.infer(X, y, **options)
    assert_allclose(
        [own.r2, own.f, own.f_p, own.vif[-1]], [usual.r2, usual.f, usual.f_p, usual.vif[-1]]
    )
    assert "nan" not in repr(own)


def test_the_table_shows_that_neighbouring_residuals_go_together():
    steps = np.random.default_rng(0).normal(size=(2, 400))
    walks, plain = rl.infer(*steps.cumsum(axis=1)), rl.infer(*steps)
    assert walks.durbin_watson < 0.2 and plain.durbin_watson == pytest.approx(2, abs=0.3)
    assert f"Durbin–Watson {walks.durbin_watson:.2f}" in repr(walks)


@pytest.mark.parametrize("weights", [np.arange(1, 7), np.full(6, 4), np.arange(6)])
def test_a_new_row_needs_its_weight_after_a_weighted_fit(weights):
    fit = rl.infer(A, Y, weights=weights)
    with pytest.raises(ValueError, match="weights="):
        fit.interval([2], "new")
    rescaled = rl.infer(A, Y, weights=100 * weights)
    assert_allclose(
        fit.interval([2], "new", weights=[3]), rescaled.interval([2], "new", weights=[300])
    )


def test_robust_errors_give_no_interval_for_a_new_row_of_unknown_noise():
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 20, 600)
    y = x + x * rng.normal(size=600)
    with pytest.raises(ValueError, match="robust=True.*weights="):
        rl.infer(x, y, robust=True).interval(x, "new")
    low, high = rl.infer(x, y, robust=True, weights=x**-2).interval(x, "new", weights=x**-2)
    held = (low < y) & (y < high)
    assert_allclose([held[x < 7].mean(), held[x > 14].mean()], 0.95, atol=0.04)


@mp.workdps(60)
@pytest.mark.parametrize(("far_x", "far_y"), [(1e9, 3.0), (2.5, 1e9)])
def test_a_wild_row_keeps_its_digits(far_x, far_y):
    x, y = [0, 1, 2, 3, 4, far_x], [1, 3, 2, 5, 4, far_y]  # the first five: 1.4 + 0.8x, RSS 3.6
    spread = mp.sqrt(mp.mpf(3.6) / 3 * (1 + mp.mpf(1) / 5 + (mp.mpf(far_x) - 2) ** 2 / 10))
    expected = float((far_y - 1.4 - 0.8 * mp.mpf(far_x)) / spread)
    assert rl.infer(x, y).studentized[5] == pytest.approx(expected, rel=1e-9)


def test_rows_of_weight_zero_take_no_part():
    X, y = problem(2)
    fit, rest = rl.infer(X, y, weights=np.arange(len(y)) > 0), rl.infer(X[1:], y[1:])
    assert_allclose([fit.df, *fit.se, *fit.cooks], [rest.df, *rest.se, 0, *rest.cooks])
    assert fit.residuals[0] == pytest.approx(y[0] - rest.predict(X[:1])[0])


A, B = np.arange(6.0), np.array([3.0, 1, 4, 1, 5, 9])
Y = np.array([2.0, 7, 1, 8, 2, 8])


@pytest.mark.parametrize(
    ("columns", "y", "message"),
    [
        ({"a": A, "b": B, "total": A + B}, Y, "'(total|a|b)' is a mix of '.*', '.*Drop 1"),
        ({"same": 0 * A + 7}, Y, "Every feature is constant: 'same'"),
        ({"m": A % 2, "f": 1 - A % 2}, Y, "is a mix of.*leave one out"),
        ({"a": A[:3], "b": B[:3]}, Y[:3], "3 row.*no degrees.*'a', 'b'.*at least 4 rows"),
        ({"a": A, "b": B}, 0.1 * A + B / 3 + 1e6, "exact.* from 'a'.*'b'"),
        ({"a": A, "b": B}, 2 * B, "exact.* from 'b'\\."),
        ({"a": A}, 0 * A + 0.3, "exact.*constant"),
    ],
)
def test_impossible_inference_says_why(columns, y, message):
    with pytest.raises(rl.NoInference, match=message):
        rl.infer(pd.DataFrame(columns), y)


def test_one_degree_of_freedom_and_bad_settings():
    fit = rl.infer(A[:3], Y[:3])
    assert fit.df == 1 and np.isnan(fit.studentized).all() and np.isfinite(fit.cooks).all()
    with pytest.raises(ValueError, match="0.95 is for 95%"):
        rl.infer(A, Y, level=95)
    with pytest.raises(ValueError, match="one of mean, new"):
        fit.interval([1], "prediction")


def test_memory_is_in_proportion_to_the_data():
    X = np.random.default_rng(0).normal(size=(400_000, 9))
    fit, megabytes = traced(lambda: rl.infer(X[:, :8], X[:, 8]))
    assert fit.leverage.sum() == pytest.approx(9) and megabytes < 4 * X.nbytes / 1e6
