"""What pandas has labelled: frames, rows, indexes and categories, in every function."""

import inspect
from functools import partial
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import regresslib as rl
from regresslib import explore, plots
from regresslib.estimators import LocallyWeighted, Stagewise

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
X = pd.DataFrame({"hours": RNG.uniform(1, 9, 12), "age": [20, 30, 40] * 4}, RNG.permutation(12))
Y = (1 + 2 * X.hours + 3 * X.age + RNG.normal(size=12)).rename("mark")


def taking(test):
    """The public functions with a parameter that passes the test."""
    return {
        name if module is rl else f"{module.__name__.split('.')[1]}.{name}": function
        for module in (rl, plots, explore)
        for name in module.__all__
        if inspect.isfunction(function := getattr(module, name))
        and any(map(test, inspect.signature(function).parameters.values()))
    }


NEED_A_DATASET = taking(lambda p: p.name == "data" or p.annotation in (rl.Dataset, "Dataset"))


@pytest.mark.parametrize("name", NEED_A_DATASET)
@pytest.mark.parametrize("given", [X, X.assign(X=1, y=2, features=3), Y, X.values, "a.csv", None])
def test_whatever_needs_a_dataset_says_how_to_make_one(name, given):
    function = NEED_A_DATASET[name]
    _, *rest = inspect.signature(function).parameters.values()
    needed = [p.name for p in rest if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    with pytest.raises(ValueError, match=rf"{name} needs a Dataset.*read_table\(frame, target="):
        function(given, **dict.fromkeys(needed))


@pytest.mark.parametrize(
    "call",
    [plots.trace, plots.comparison, plots.diagnostics, lambda X: plots.overlay(X, X, alt="")],
)
def test_a_plot_of_a_result_says_where_to_get_it(call):
    with pytest.raises(ValueError, match=r"needs .* rl\.\w+"):
        call(X)


FITS = {
    "ols": lambda X, y: rl.ols(X, y).coef,
    "ridge": lambda X, y: rl.ridge(X, y, 1).coef,
    "ridge by lsqr": lambda X, y: rl.ridge(X, y, 1, solver="lsqr").coef,
    "ridge_path": lambda X, y: rl.ridge_path(X, y).coefs,
    "ridge_steps": lambda X, y: rl.ridge_steps(X, y, 1, "lsqr", 2).coefs,
    "lasso": lambda X, y: rl.lasso(X, y, 1).coef,
    "lasso_path": lambda X, y: rl.lasso_path(X, y).coefs,
    "elastic_net": lambda X, y: rl.elastic_net(X, y, 1, 0.5).coef,
    "elastic_net as ridge": lambda X, y: rl.elastic_net(X, y, 1, 0).coef,
    "pcr": lambda X, y: rl.pcr(X, y, 1).coef,
    "stagewise": lambda X, y: rl.stagewise(X, y, 0.1, 5).coefs,
    "lwlr": lambda X, y: rl.lwlr(X, y, X, 9),
    "ridge_cv": lambda X, y: rl.ridge_cv(X, y, folds=3).mse,
    "lasso_cv": lambda X, y: rl.lasso_cv(X, y, folds=3).mse,
    "lwlr_cv": lambda X, y: rl.lwlr_cv(X, y, [9], folds=3).mse,
    "infer": lambda X, y: rl.infer(X, y).se,
    "bootstrap": lambda X, y: rl.bootstrap(rl.ols, X, y, samples=3).coefs,
    "LocallyWeighted": lambda X, y: LocallyWeighted(9).fit(X, y).predict(X),
    "Stagewise": lambda X, y: Stagewise(steps=5).fit(X, y).coef_,
    "plots.overview": lambda X, y: (
        plots.overview(rl.Dataset(X, y, ("a", "b"))).figure.axes[0].lines[0].get_xydata()
    ),
}
PAIRS = {
    **FITS,
    "score": lambda X, y: rl.Fit(np.ones(2), 0, 2).score(X, y),
    "estimator's score": lambda X, y: Stagewise(steps=5).fit(X, np.arange(12)).score(X, y),
    "weights": lambda X, y: rl.ols(X, np.arange(12), weights=y).coef,
    "weights beside y": lambda X, y: rl.infer(np.arange(12), X.hours, weights=y).se,
    "interval": lambda X, y: rl.infer(X, np.arange(12)).interval(X, "new", weights=y),
    "plots.lines": lambda X, y: (
        plots.lines(X.age, {"a": y, "b": y}, alt="").figure.axes[0].lines[0].get_xydata()
    ),
    "plots.scatters": lambda X, y: (
        plots.scatters({"a": (X.age, y)}, line=(0, 1), alt="").figure.axes[0].lines[0].get_xydata()
    ),
}
CODED = {
    **FITS,
    "effective_df": lambda X, y: rl.effective_df(X, 1),
    "condition_number": lambda X, y: rl.condition_number(X),
    "bias_variance": lambda X, y: (
        rl.bias_variance(lambda y: rl.ols(X, y).predict(X), y, 1, samples=3).fits
    ),
}


def test_the_sweeps_leave_no_function_out():
    assert set(taking(lambda p: p.name == "y")) <= set(FITS)
    assert set(taking(lambda p: p.name == "X")) - {"plots.svd"} <= set(CODED)
    assert {"compare", "plots.overview", "explore.local_fit"} <= set(NEED_A_DATASET)


PAIRS["bootstrap's weights"] = lambda X, y: (
    rl.bootstrap(rl.ols, X, np.arange(12), weights=y, samples=3).coefs
)


@pytest.mark.parametrize("call", PAIRS.values(), ids=PAIRS)
def test_rows_in_another_order_are_refused_with_a_way_out(call):
    y = Y.sort_index()
    with pytest.raises(ValueError, match=r"row labels.*\.loc\[\w+\.index\]"):
        call(X, y)
    assert_array_equal(call(X, y.loc[X.index]), call(X, Y.to_numpy()))


@pytest.mark.parametrize(
    "labels",
    [list("abcdefghijkl"), pd.date_range("2020", periods=12), [[0, 1] * 6, list(range(12))]],
)
@pytest.mark.parametrize("kept", [slice(None, -1), slice(None, -2)])
def test_rows_that_were_lost_on_one_side_are_refused_with_a_way_out(labels, kept):
    frame = X.set_axis(labels)
    frame, y = frame.iloc[1:], (3 * frame.hours).iloc[kept]
    with pytest.raises(ValueError, match=r"X, y = X.align\(y, join='inner', axis=0\)"):
        rl.ols(frame, y)
    assert_allclose(rl.ols(*frame.align(y, join="inner", axis=0)).coef, [3, 0], atol=1e-12)


@pytest.mark.parametrize("labels", [[0, 1, 2] * 4, list("abcdefghijkl")])
def test_repeated_or_unrelated_labels_get_advice_that_does_not_rest_on_them(labels):
    with pytest.raises(ValueError, match=r"from one table.*y.to_numpy\(\)"):
        rl.ols(X.set_axis(labels), Y)


def test_equal_labels_of_another_type_agree():
    assert_array_equal(rl.ols(X, Y.set_axis(Y.index.astype("Int64"))).coef, rl.ols(X, Y).coef)


def test_groups_in_another_order_are_named():
    data = rl.Dataset(X, Y, ("hours", "age"), groups=X.age.astype(str).sort_index())
    with pytest.raises(ValueError, match=r"groups.loc\[X.index\]"):
        plots.overview(data)


@pytest.mark.parametrize("call", CODED.values(), ids=CODED)
def test_a_coded_category_is_refused(call):
    with pytest.raises(ValueError, match="'age' is a pandas category"):
        call(X.astype({"age": "category"}), Y)


def test_a_lone_or_target_category_is_refused_but_an_indicator_is_not():
    coded = X.age.astype("category")
    for given in [(coded, Y), (pd.Categorical(X.age), Y), (X.hours, coded)]:
        with pytest.raises(ValueError, match="pandas category"):
            rl.ols(*given)
    old = (X.age > 25).astype(int)
    assert_allclose(rl.ols(old.astype("category"), 4 * old).coef, [4])
    indicators = pd.get_dummies(X.assign(age=coded), drop_first=True)
    assert_allclose(rl.ols(indicators, X.age).coef, [0, 10, 20], atol=1e-12)


@pytest.mark.parametrize("call", CODED.values(), ids=CODED)
def test_two_columns_of_one_name_are_refused(call):
    with pytest.raises(ValueError, match="more than one column named 'a'|unique column names"):
        call(X.set_axis(["a", "a"], axis=1), Y)


def test_new_rows_may_repeat_only_a_name_that_is_not_needed():
    fit, new = rl.ols(X, Y), X.assign(a=1, b=2)
    assert_allclose(fit.predict(new.set_axis([*X, "a", "a"], axis=1)), fit.predict(X))
    with pytest.raises(ValueError, match="more than one column named 'age'"):
        fit.predict(new.set_axis([*X, "age", "b"], axis=1))


PREDICTORS = {
    "Fit": lambda X: rl.ols(X, Y).predict,
    "score": lambda X: lambda new: rl.Fit(np.ones(X.shape[1]), 0, 1, "", tuple(X)).score(new, [5]),
    "CoefPath": lambda X: rl.lasso_path(X, Y).predict,
    "Inference": lambda X: rl.infer(X, Y).predict,
    "interval": lambda X: rl.infer(X, Y).interval,
    "lwlr": lambda X: lambda new: rl.lwlr(X, Y, new, 9),
    "LocallyWeighted": lambda X: LocallyWeighted(9).fit(X, Y).predict,
    "Stagewise": lambda X: Stagewise(1, 50).fit(X, Y).predict,
}
ROW = {"who": "Ann", "age": 20.0, "hours": 5.0}


@pytest.mark.parametrize("make", PREDICTORS.values(), ids=PREDICTORS)
@pytest.mark.parametrize("features", [["hours", "age"], ["hours"]])
def test_a_labelled_row_is_matched_by_name(make, features):
    predict, frame = make(X[features]), pd.DataFrame([ROW])
    for row in [frame.iloc[0], pd.Series(ROW), ROW, [ROW], [frame.iloc[0]], frame.to_dict("list")]:
        assert_allclose(predict(row), predict(frame[features]))
    with pytest.raises(ValueError, match=r"lacks the columns \['hours'\]"):
        predict({"age": 20.0, "Hours": 5.0})


def test_a_row_gives_the_value_of_the_formula():
    fit = rl.ols(X, 1 + 2 * X.hours + 3 * X.age)
    assert_allclose(fit.predict(pd.Series(ROW)), [71])
    assert_allclose(fit.predict(pd.Series([5, 20])), [71])
    for misnamed in [{"a": 5, "b": 20}, {"Age": 20, "Hours": 5}, {"age": 20, "Hours": 5}]:
        with pytest.raises(ValueError, match="lacks the columns"):
            fit.predict(pd.Series(misnamed))
    with pytest.raises(ValueError, match="missing.*column 'age'"):
        fit.predict({**ROW, "age": np.nan})
    with pytest.raises(ValueError, match="fitted without any"):
        rl.ols(X.values, Y).predict(ROW)


@pytest.mark.parametrize("name", ["hours", 0, None])
@pytest.mark.parametrize("labels", [range(3), [2, 0, 1], list("abc")])
def test_one_features_column_is_still_many_rows(name, labels):
    fit = rl.ols(X.hours.rename(name), 2 * X.hours)
    for called in [name, None, "other"]:
        assert_allclose(fit.predict(pd.Series([1, 2, 3], labels, name=called)), [2, 4, 6])


def wide():
    names = tuple(f"<b>_{j}$&$" for j in range(41))
    return rl.Dataset(RNG.normal(size=(50, 41)), RNG.normal(size=50), names, "<i>")


TABLES = {
    "Dataset": lambda data: data,
    "Fit": lambda data: rl.ols(data.frame, data.y),
    "CoefPath": lambda data: rl.ridge_path(data.frame, data.y),
    "Inference": lambda data: rl.infer(data.frame, data.y),
    "Bootstrap": lambda data: rl.bootstrap(partial(rl.ridge, lam=1), data.frame, data.y, samples=2),
    "table": lambda data: rl.table({"name": data.features}),
}


@pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
def test_a_long_table_says_how_to_see_it_all_and_its_names_stay_text(make):
    data = wide()
    result = make(data)
    assert data.features[30] not in repr(result)
    assert ".in_full()" in repr(result) and ".in_full()" in result._repr_html_()
    page, texts, whole = HTMLParser(), [], result.in_full()
    page.handle_data = texts.append
    page.feed(whole._repr_html_())
    assert all(name in texts and name in repr(whole) for name in data.features)
    assert "hidden" not in repr(whole) and "mathjax_ignore" in whole._repr_html_()


def test_the_count_of_hidden_rows_is_right_and_wide_characters_line_up():
    assert "hidden" not in repr(rl.table({"n": range(24)}))
    lines = repr(rl.table({"n": range(42)})).splitlines()
    assert lines[-1].startswith(f"{42 - sum(line.strip().isdigit() for line in lines)} rows are")
    assert repr(rl.table({"name": ["年龄"], "n": [1]})) == "name  n\n年龄  1"
