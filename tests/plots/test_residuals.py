"""The diagnostic plots draw the inference's own numbers."""

import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import optimize, stats

import regresslib as rl
from regresslib import plots
from regresslib.plots.residuals import MOST_POINTS

pytestmark = pytest.mark.filterwarnings("error")


def problem(n=30):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 2))
    return X, X @ [1, 2] + rng.normal(size=n)


def clouds(picture):
    return [ax.lines[0].get_data() for ax in picture.figure.axes]


def test_the_points_are_the_inferences():
    fit = rl.infer(*problem())
    picture, t, worst = plots.diagnostics(fit), fit.studentized, fit.cooks.argmax()
    shape, normal, spread, influence = clouds(picture)
    assert_allclose(shape, [fit.fitted, fit.residuals])
    assert_allclose(normal, [stats.norm.ppf((np.arange(1, 31) - 0.5) / 30), np.sort(t)])
    assert_allclose(spread, [fit.fitted, np.abs(t) ** 0.5])
    assert_allclose(influence, [fit.leverage, t])
    ax = picture.figure.axes[3]
    assert_allclose(ax.lines[-1].get_xydata(), [[fit.leverage[worst], t[worst]]])
    assert ax.texts[0].get_text() == f"row index {worst}: {fit.cooks[worst]:.2g}"
    assert not picture.figure.get_supxlabel()


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("place", [2, 4, 9])
@pytest.mark.parametrize("side", [0, 1])
def test_a_row_whose_removal_moves_the_fit_by_a_half_lies_on_the_contour(side, place, intercept):
    X, y = problem()
    X[0] = place
    A = np.column_stack([np.ones(30), X]) if intercept else X
    others, m = A @ np.linalg.lstsq(A[1:], y[1:])[0], A.shape[1]

    def excess(offset):
        y[0] = others[0] + offset
        fitted = A @ np.linalg.lstsq(A, y)[0]
        return np.sum((fitted - others) ** 2) / m / (np.sum((y - fitted) ** 2) / (30 - m)) - 0.5

    excess(optimize.brentq(excess, 0, (50, -50)[side]))
    fit = rl.infer(X, y, intercept=intercept)
    ax = plots.diagnostics(fit).figure.axes[3]
    contour = [line for line in ax.lines if line.get_label() == "contour"][side]
    drawn = np.interp(fit.leverage[0], *contour.get_data())
    assert drawn == pytest.approx(fit.studentized[0], rel=1e-3)


def test_a_row_of_leverage_one_is_left_out_and_the_others_keep_their_indices():
    X, y = problem()
    y[20] += 30
    fit = rl.infer(np.column_stack([X, np.arange(30) == 3]), y)
    picture = plots.diagnostics(fit)
    assert_allclose(clouds(picture)[3][0], np.delete(fit.leverage, 3))
    assert "1 row(s) that the others cannot check" in picture.figure.get_supxlabel()
    assert picture.alt.endswith("row index 20.")


def test_the_only_row_off_an_exact_line_is_named():
    x = np.arange(8.0)
    picture = plots.diagnostics(rl.infer(x, x + 5 * (x == 3)))
    assert "row index 3, without which the fit is exact" in picture.figure.get_supxlabel()


def test_weights_scale_the_residuals_and_a_weight_of_zero_hides_its_row():
    (X, y), weights = problem(), np.arange(30.0)
    y[0] = 1e6
    A, root = np.column_stack([np.ones(30), X]), np.sqrt(weights)
    fitted = A @ np.linalg.lstsq(A * root[:, None], y * root)[0]
    picture = plots.diagnostics(rl.infer(X, y, weights=weights))
    assert_allclose(clouds(picture)[0], [fitted[1:], (root * (y - fitted))[1:]])
    assert picture.figure.axes[0].get_ylabel() == "weighted residual"
    assert not picture.figure.get_supxlabel()


def test_very_many_rows_are_thinned_but_keep_their_extremes():
    X, y = problem(100_000)
    y[12_345] += 50
    X[54_321] = 40
    fit = rl.infer(X, y)
    picture = plots.diagnostics(fit)
    shape, normal, _, influence = drawn = clouds(picture)
    assert all(MOST_POINTS <= len(x) <= MOST_POINTS + 400 for x, _ in drawn)
    assert set(zip(*shape, strict=True)) <= set(zip(fit.fitted, fit.residuals, strict=True))
    assert fit.residuals[12_345] in shape[1] and fit.leverage[54_321] in influence[0]
    assert_allclose(normal[1][-100:], np.sort(fit.studentized)[-100:])
    assert picture.alt.endswith("row index 54321.")


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match=r"rl\.infer"):
        plots.diagnostics(rl.ols(*problem()))
    with pytest.raises(ValueError, match="Too few residuals"):
        plots.diagnostics(rl.infer(*problem(4)))


def test_a_formulas_fit_is_drawn_without_its_gaps_and_its_rows_go_by_label():
    X, y = problem()
    table = pd.DataFrame({"a": X[:, 0], "kind": list("pqr") * 10, "y": y})
    table.index = [f"$^{i}^$" for i in range(30)]  # not to be read as a formula
    table.iloc[[2, 5], 0], table.iloc[20, 2] = np.nan, 40
    result = smf.ols("y ~ a * kind + I(a**2)", table).fit(cov_type="HC3")
    picture, theirs = plots.diagnostics(result), result.get_influence()
    assert_allclose(clouds(picture)[0], [result.fittedvalues, result.resid])
    assert_allclose(clouds(picture)[3], [theirs.hat_matrix_diag, theirs.resid_studentized_external])
    assert picture.alt.endswith(f"{theirs.cooks_distance[0].max():.2g}, at row $^20^$.")
    assert picture._repr_mimebundle_()


@pytest.mark.parametrize("ones", [True, False])
def test_a_weighted_fit_to_arrays_counts_its_rows_as_they_were_given(ones):
    (X, y), weights = problem(), np.arange(1.0, 31)
    X, y[3], y[20] = sm.add_constant(X) if ones else X, np.nan, 40
    result = sm.WLS(y, X, weights, missing="drop").fit()
    picture = plots.diagnostics(result)
    assert_allclose(clouds(picture)[0], [result.fittedvalues, result.wresid])
    assert picture.alt.endswith("row index 20.")


def test_a_weighted_formula_drops_the_weights_of_its_gaps():
    X, y = problem()
    table = pd.DataFrame({"a": X[:, 0], "y": y, "weight": np.arange(1.0, 31)})
    table.loc[3, "a"], table.loc[20, "y"] = np.nan, 40
    result = smf.wls("y ~ a", table, weights=table["weight"]).fit()
    picture = plots.diagnostics(result)
    assert_allclose(clouds(picture)[0], [result.fittedvalues, result.wresid])
    assert picture.alt.endswith("row 20.")


def test_other_results_of_statsmodels_are_refused():
    X, y = problem()
    model = sm.OLS(y, X)
    penalised = model.fit_regularized(alpha=1, L1_wt=0)
    for other in [model, penalised, sm.GLS(y, X).fit(), sm.RLM(y, X).fit(), sm.GLM(y, X).fit()]:
        with pytest.raises(ValueError, match="OLS or WLS"):
            plots.diagnostics(other)


def test_a_singular_formula_is_refused_by_the_names_of_its_columns():
    X, y = problem()
    table = pd.DataFrame({"metres": X[:, 0], "feet": X[:, 0] / 0.3048, "y": y})
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The design matrix is rank-deficient")
        result = smf.ols("y ~ metres + feet", table).fit()
    with pytest.raises(rl.NoInference, match="feet"):
        plots.diagnostics(result)
