"""An effect plot draws the fit's own mean and band, and says where the other features are."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats

from regresslib import plots
from regresslib.plots.canvas import png

from ..pictures import pixels, shows_data


@pytest.fixture
def table():
    rng, n = np.random.default_rng(0), 61
    columns = {"x": rng.uniform(1, 5, n), "z": np.arange(n), "df": rng.normal(size=n)}
    columns |= {"kind": rng.choice(list("abbc"), n), "code": rng.choice([10, 20, 20, 70], n)}
    return pd.DataFrame(columns).assign(y=lambda t: 9 + t.x**2 + t.z / 9 + rng.normal(size=n))


def lines(picture):
    return [line.get_data() for line in picture.figure.axes[0].lines if line.get_marker() != "|"]


@pytest.mark.parametrize("weighted", [False, True])
def test_the_line_and_band_are_those_of_the_formula(table, weighted):
    weights = table.x.to_numpy() if weighted else np.ones(61)
    picture = plots.effect(smf.wls("y ~ np.log(x) + z", table, weights=weights).fit(), "x")
    ((x, mean),) = lines(picture)
    X = np.c_[np.ones(61), np.log(table.x), table.z]
    new = np.c_[np.ones(200), np.log(x), np.full(200, 30)]
    inverse = np.linalg.inv(X.T * weights @ X)
    w = inverse @ (X.T * weights) @ table.y.to_numpy()
    variance = weights @ (table.y - X @ w) ** 2 / 58 * np.sum(new @ inverse * new, axis=1)
    half = stats.t.ppf(0.975, 58) * variance**0.5
    band = picture.figure.axes[0].collections[0].get_paths()[0].vertices[:, 1]
    assert_allclose(mean, new @ w)
    assert_allclose(np.unique(band), np.unique([new @ w - half, new @ w + half]))
    assert "Held fixed: z = 30." in picture.figure.get_supxlabel()
    assert shows_data(pixels(png(picture.figure)))


@pytest.mark.parametrize("term", ["x + I(x**2)", "bs(x, df=5)", "bs(x, knots=[3])", "center(x)"])
@pytest.mark.parametrize("dtype", [object, "category", "string"])
def test_transformed_terms_and_held_categories(table, term, dtype):
    fit = smf.ols(f"np.log(y) ~ {term} + kind + C(code)", table.astype({"kind": dtype})).fit()
    picture = plots.effect(fit, "x")
    ((x, mean),) = lines(picture)
    assert_allclose(mean, fit.predict(pd.DataFrame({"x": x, "kind": "b", "code": 20})))
    assert picture.alt.endswith("Held fixed: kind = b, code = 20.")
    assert picture.figure.axes[0].get_ylabel() == "np.log(y)"


def test_a_category_gives_the_groups_means(table):
    picture = plots.effect(smf.ols("y ~ C(code) * kind", table).fit(), "code", by="kind")
    for (x, mean), (_, own) in zip(lines(picture), table.groupby("kind"), strict=True):
        assert_allclose(np.array(mean)[np.argsort(x)], own.groupby("code").y.mean())
    assert [t.get_text() for t in picture.figure.axes[0].get_xticklabels()] == ["10", "20", "70"]


def test_each_groups_line_is_its_own_fit_over_its_own_rows(table):
    picture = plots.effect(smf.ols("y ~ x * kind", table).fit(), "x", by="kind")
    for (x, mean), (_, own) in zip(lines(picture), table.groupby("kind"), strict=True):
        assert (min(x), max(x)) == (own.x.min(), own.x.max())
        assert_allclose(mean, np.polyval(np.polyfit(own.x, own.y, 1), x))


def test_a_numeric_by_gives_three_percentiles(table):
    fit = smf.ols("y ~ x * z", table).fit()
    picture = plots.effect(fit, "x", by="z")
    assert [t.get_text() for t in picture.figure.axes[0].texts] == ["z = 6", "z = 30", "z = 54"]
    for (x, mean), z in zip(lines(picture), [6, 30, 54], strict=True):
        assert_allclose(mean, fit.predict(pd.DataFrame({"x": x, "z": z})))


def test_dropped_rows_do_not_count_whatever_the_index(table):
    table.loc[:19, "y"], table.loc[60, "kind"], table.loc[0, "x"] = np.nan, None, 99
    table.index = [7] * 61
    picture = plots.effect(smf.ols("y ~ x + z + kind", table).fit(), "x")
    assert "z = 39.5" in picture.alt
    assert max(lines(picture)[0][0]) < 5


def test_names_are_drawn_as_typed(table):
    table = table.rename(columns={"x": "my $x^$", "y": "cost ($)", "z": "mean"})
    table["kind"] = "$\\" + table.kind + "$"
    fit = smf.ols("""Q("cost ($)") ~ Q('my $x^$') + kind + mean""", table).fit()
    for feature, by in [("my $x^$", "kind"), ("kind", "my $x^$"), ("mean", None)]:
        picture = plots.effect(fit, feature, by)
        assert png(picture.figure)  # none of these would parse as a formula
        assert picture.figure.axes[0].get_ylabel() == r"cost (\$)"


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_a_combination_that_was_never_seen_is_left_out(table):
    table = table[(table.kind != "b") | (table.code != 70)]
    picture = plots.effect(smf.ols("y ~ C(code) * kind", table).fit(), "code", by="kind")
    assert [sorted(np.round(x)) for x, _ in lines(picture)] == [[0, 1, 2], [0, 1], [0, 1, 2]]
    table = table[(table.kind != "b") | (table.code != 20)]
    picture = plots.effect(smf.ols("y ~ C(code) * kind", table).fit(), "kind")
    assert "code = 20" in picture.alt and sorted(np.round(lines(picture)[0][0])) == [0, 2]
    assert "left out" in picture.alt
    with pytest.raises(ValueError, match="cannot tell"):
        plots.effect(smf.ols("y ~ x + twin", table.assign(twin=2 * table.x)).fit(), "x")


def test_what_cannot_be_drawn_is_refused(table):
    fit = smf.ols("y ~ bs(x, df=4) + kind", table).fit()
    for names in [("z",), ("y",), ("df",), ("x", "sex")]:
        with pytest.raises(ValueError, match=r"no feature .* \['x', 'kind'\]"):
            plots.effect(fit, *names)
    with pytest.raises(ValueError, match="another feature"):
        plots.effect(fit, "x", by="x")
    for other in [fit.model, sm.OLS(table.y, table.x).fit(), smf.glm("y ~ x", table).fit()]:
        with pytest.raises(ValueError, match="formula fit"):
            plots.effect(other, "x")
    with pytest.raises(ValueError, match=r"center\(x\)"):
        plots.effect(smf.ols("y ~ I(x - x.mean())", table).fit(), "x")
