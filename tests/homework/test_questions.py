"""Each assignment's own tests, run without a kernel on right answers and on named mistakes.

REGRESSLIB_HOMEWORK_SEEDS=200 tries that many seeds, in place of one.
"""

import io
import os
import re
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import nbformat
import numpy as np
import pandas as pd
import pytest

from homework.assignments import ASSIGNMENTS, building
from homework.notebook import files
from homework.questions import Function, draw
from regresslib.course.homework import hidden, remote

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("REGRESSLIB_HOMEWORK_SEEDS", 1)))
NEGATIVE_MSE = "neg_mean_squared_error"

# A second route to every answer, which shares no code with the library.
OTHER_ROUTES = """
import itertools
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize
from sklearn import decomposition, linear_model as lm, metrics, pipeline
from sklearn.preprocessing import StandardScaler, scale

rmse = metrics.root_mean_squared_error

def hw1():
    def local(x, y, query, k):
        return np.polyfit(x - query, y, 1, w=np.exp(-(x - query) ** 2 / (4 * k * k)))
    def error(rows, k):
        return rmse(rows.height, [local(train.day, train.height, q, k)[1] for q in rows.day])
    line_rmse = rmse(test.height, np.polyval(np.polyfit(train.day, train.height, 1), test.day))
    r_squared = metrics.r2_score
    local_slope = lambda x, y, query, k: local(x, y, query, k)[0]
    chosen_rmse = error(test, min([0.5, 1.5, 4, 12, 40], key=lambda k: error(train, k)))
    top_share = 1 / np.exp(((120 - train.day.max()) ** 2 - (120 - train.day) ** 2) / 32).sum()
    return locals()

def hw2():
    Z = scale(features)
    ridge_area = lm.Ridge(20).fit(Z, rent).coef_[0]
    def ridge_sparing(X, y, lam, free):
        extra = np.delete(np.sqrt(lam) * np.eye(X.shape[1] + 1), [0, free + 1], 0)
        rows = np.vstack([sm.add_constant(X), extra])
        return np.linalg.lstsq(rows, np.append(y, np.zeros(len(extra))))[0][1:]
    def lasso(X, y, lam):
        return lm.Lasso(lam / (2 * len(y)), max_iter=10**6, tol=1e-10).fit(X, y).coef_
    budget_lam = optimize.brentq(lambda lam: abs(lasso(Z, rent, lam)).sum() - 200, 1e3, 1e5)
    first_update = lambda x, r, lam: lasso(scale(x)[:, None], r, lam)
    w = np.zeros(6)
    for _ in range(40):
        moves = w + 5 * np.vstack([np.eye(6), -np.eye(6)])
        w = min(moves, key=lambda v: np.var(rent - Z @ v))
    refit_rmse = sm.OLS(rent, sm.add_constant(Z[:, w != 0])).fit().resid.std(ddof=0)
    return locals()

def hw3():
    from scipy.stats import ttest_rel
    from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
    def pooled_error(offset, sigma, n, m):
        shares = np.append(np.full(n + m, 1 / (n + m)), -1)  # of each reading, in the miss
        means = np.repeat([0, offset, 0], [n, m, 1])
        return shares @ (np.outer(means, means) + sigma**2 * np.eye(n + m + 1)) @ shares
    ridge = pipeline.make_pipeline(StandardScaler(), lm.Ridge(10))
    paired_gap = ttest_rel(*(
        cross_val_score(m, sensors, ozone, cv=PredefinedSplit(fold),
                        scoring="neg_mean_squared_error")
        for m in [ridge, lm.LinearRegression()]
    )).statistic
    def nested_mse(X, y, lams, fold):
        guess = cross_val_predict(lm.RidgeCV(lams), X, y, cv=PredefinedSplit(fold))
        return np.mean((y - guess) ** 2)
    Z = ((sensors - sensors.mean()) / sensors.std()).to_numpy()
    df = lambda lam: np.trace(np.linalg.solve(Z.T @ Z + lam * np.eye(16), Z.T @ Z))
    six_lam = optimize.brentq(lambda lam: df(lam) - 6, 0.01, 1e4)
    A = sm.add_constant(Z)
    theirs = A @ np.linalg.solve(A.T @ A + 10 * np.eye(17), A.T @ ozone)
    too_low = np.mean(ridge.fit(sensors, ozone).predict(sensors) - theirs)
    return locals()

def hw4():
    plain = smf.ols("minutes ~ km + parcels + rain", table).fit()
    trip = plain.get_prediction(pd.DataFrame({"km": [4], "parcels": [15], "rain": [0]}))
    margin = trip.conf_int(obs=True, alpha=0.1)[0, 1] - trip.predicted_mean
    def p_against(X, y, j, value):
        return sm.OLS(y - value * X[:, j], sm.add_constant(X)).fit().pvalues[j + 1]
    def total_se(X, y, new):
        fit, s = sm.OLS(y, X).fit(), new.sum(axis=0)
        return np.sqrt(s @ fit.cov_params() @ s + len(new) * fit.scale)
    A, y = plain.model.exog, plain.model.endog
    refit = lambda i: A @ np.linalg.lstsq(np.delete(A, i, 0), np.delete(y, i))[0]
    steering_row = np.argmax([np.sum((refit(i) - plain.fittedvalues) ** 2) for i in range(90)])
    logged = smf.ols("np.log(minutes) ~ np.log(km) + parcels + rain", table).fit()
    near, far = np.exp(logged.predict(pd.DataFrame({"km": [3, 6], "parcels": 2, "rain": 0})))
    doubling_percent = 100 * (far - near) / near
    return locals()

def hw5():
    from scipy.interpolate import make_lsq_spline
    def spline(x, y, knots):
        ends = np.r_[[min(x) - 1] * 4, knots, [max(x) + 1] * 4]
        return make_lsq_spline(x, y, ends)
    spline_slope = lambda x, y, knots, query: float(spline(x, y, knots)(query, 1))
    at_50 = lambda rows: np.polyval(np.polyfit(rows.nitrogen, rows.harvest, 1), 50)
    loam_lead = at_50(table[table.soil == "loam"]) - at_50(table[table.soil == "sand"])
    rss = lambda y, *columns: np.sum((y - (A := np.c_[columns]) @ np.linalg.lstsq(A, y)[0]) ** 2)
    soils, farms = (pd.get_dummies(table[name]).to_numpy(float) for name in ["soil", "farm"])
    x, y, wet = table.nitrogen.to_numpy() / 100, table.harvest.to_numpy(), table.rain.notna()
    lines, n = np.c_[soils, soils * x[:, None]][wet], wet.sum()
    bic_change = n * np.log(rss(y[wet], lines, table.rain[wet]) / rss(y[wet], lines)) + np.log(n)
    B = np.c_[x, x**2, x**3, np.maximum(x[:, None] - np.quantile(x, [0.25, 0.5, 0.75]), 0) ** 3]
    small, big = rss(y, soils, farms, B), rss(y, soils, farms, *(B * s[:, None] for s in soils.T))
    shape_f = (small - big) / 12 / (big / (240 - 24))
    def f_from_r2(r2_small, r2_big, n, g, m):
        from patsy import dmatrix
        rows = {"x": np.arange(n), "group": np.arange(n) % g}
        small, big = (dmatrix(f"bs(x, df={m + 3}) {sign} C(group)", rows).shape[1] for sign in "+*")
        return ((1 - r2_small) / (1 - r2_big) - 1) * (n - big) / (big - small)
    return locals()

def hw6():
    known = table.mask(table < 0).dropna()
    water_slope = sm.OLS(known.fat, sm.add_constant(known.iloc[:, :6])).fit().params["water"]
    pcr = pipeline.make_pipeline(StandardScaler(), decomposition.PCA(0.95), lm.LinearRegression())
    pcr_r2 = pcr.fit(sizes, fat).score(sizes, fat)
    def best_components(X, y, m):
        T = (pca := decomposition.PCA()).fit_transform(X)
        subsets = itertools.combinations(range(X.shape[1]), m)
        fits = {s: sm.OLS(y - y.mean(), T[:, s]).fit() for s in subsets}
        best = min(fits, key=lambda s: fits[s].ssr)
        return fits[best].params @ pca.components_[list(best)]
    Z = scale(sizes)
    surprise = lambda w: np.append((fat - w[5] - Z @ w[:5]) / 1.2, w[:5] / 0.5)
    girth_mode = optimize.least_squares(surprise, np.zeros(6)).x[2]
    def from_sklearn(alpha, l1_ratio, n):
        return [n * alpha * (1 + l1_ratio), 2 * l1_ratio / (1 + l1_ratio)]
    return locals()
"""


def outside(kernel):
    """The names that a test has in marking, with a dict in place of the kernel."""

    def send(code):
        with patch.object(remote, "publish_display_data") as publish:
            exec(code, kernel)
        return publish.call_args.args[0][remote.REPLY]

    (scope := remote.Scope(send))["np"] = np
    return scope


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda each: each.name)
def test_right_answers_pass_and_each_mistake_is_named(assignment, seed, tmp_path, monkeypatch):
    name = assignment.name
    monkeypatch.chdir(tmp_path)
    for path, text in files(assignment, seed).items():
        Path(Path(path).name).write_text(text, "utf-8")
    notebook = nbformat.read(f"{name}.ipynb", 4)
    cells = {cell.id.removeprefix(f"{name}-"): cell.source for cell in notebook.cells}
    exec(cells["data"], data := {})
    exec(OTHER_ROUTES, peers := dict(data))
    others = peers[name]()

    for i, question in enumerate(assignment.questions, 1):

        def verdict(code="", test=cells[f"{i}-test"], **answer):
            exec(code, scope := data | answer)
            try:
                exec(test, outside(scope))
            except hidden.NoMarks as error:
                return str(error)
            return "right"

        assert verdict().startswith("Not answered")
        assert verdict(cells[f"{i}-answer"]) == "right"
        assert verdict(**{question.name: others[question.name]}) == "right", question.name
        wrong = [(edit, message) for message, edit in question.mistakes.items()]
        for edit, expected in [*((edit, "right") for edit in [("", ""), *question.also]), *wrong]:
            code = hidden.edited(question.solution, edit)
            assert verdict(code) == expected
            if not isinstance(question, Function):
                exec(code, scope := dict(data))
                for figures in (2, 3):
                    rounded = float(f"{scope[question.name]:.{figures}g}")
                    assert verdict(**{question.name: rounded}) == expected
    assert not re.search(r"[{}]|\bnan\b", cells["written-question"].split("MARK SCHEME")[1])


def drawn(number, seed):
    result = draw(ASSIGNMENTS[number - 1], seed)
    return pd.read_csv(io.StringIO(result.csv)), result


@pytest.mark.parametrize("seed", {0, 11, *SEEDS})  # these first draw days far from any other
def test_the_lessons_own_local_line_earns_the_marks(seed):
    table, result = drawn(1, seed)
    (x, y), (new, truth) = table[:60].to_numpy().T, table[60:].to_numpy().T
    X = np.column_stack([np.ones(60), x])

    def local_line(query):
        XtW = X.T * np.exp(-((x - query) ** 2) / (2 * 0.5**2))
        return np.linalg.solve(XtW @ X, XtW @ y) @ [1, query]

    assert np.isfinite([local_line(query) for query in x]).all()
    error = np.sqrt(np.mean((truth - [local_line(query) for query in new]) ** 2))
    assert error == pytest.approx(result.keys["chosen_rmse"]["right"][0], rel=0.005)


@pytest.mark.parametrize("assignment", ASSIGNMENTS[1:3], ids=lambda each: each.name)
def test_a_question_that_standardises_accepts_either_standard_deviation(assignment):
    for question in assignment.questions:
        if re.search(r"/ \w+\.std\(ddof=0|stagewise", question.solution):
            assert ("ddof=0", "ddof=1") in question.also, question.name


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wrong_route_that_lands_near_the_answer_is_named(seed):
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression, Ridge
    from sklearn.model_selection import PredefinedSplit, cross_val_score

    air, result = drawn(3, seed)
    X, folds = air.iloc[:, :16], PredefinedSplit(air.fold)
    gaps = np.subtract(
        *(
            cross_val_score(m, X / X.std(ddof=0), air.ozone, cv=folds, scoring=NEGATIVE_MSE)
            for m in [Ridge(10), LinearRegression()]
        )
    )
    leaky = gaps.mean() / gaps.std(ddof=1) * np.sqrt(6)
    with pytest.raises(hidden.NoMarks, match="before splitting"):
        hidden.number({"x": leaky}, "x", **result.keys["paired_gap"])

    fish, result = drawn(6, seed)
    filled = SimpleImputer(missing_values=-99).fit_transform(fish.iloc[:, :6])
    slope = LinearRegression().fit(filled, fish.fat).coef_[5]
    with pytest.raises(hidden.NoMarks, match="with their mean"):
        hidden.number({"x": slope}, "x", **result.keys["water_slope"])


@pytest.mark.parametrize("seed", {12, *SEEDS})
def test_no_t_test_contradicts_the_rubric_on_rents(seed):
    from statsmodels.formula.api import ols

    fit = ols("rent ~ area + heated + minutes + age + floor + balcony", drawn(2, seed)[0]).fit()
    assert min(fit.pvalues[["heated", "floor"]]) > 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_the_rubrics_logs_mend_the_intervals_as_it_says(seed):
    from statsmodels.formula.api import ols

    table, result = drawn(4, seed)
    for distance in ["km", "np.log(km)"]:
        fit = ols(f"np.log(minutes) ~ {distance} + parcels + rain", table).fit()
        low, high = np.exp(fit.get_prediction().conf_int(obs=True, alpha=0.1).T)
        inside = table.minutes.between(low, high)[table.km.argsort(kind="stable")].to_numpy()
        short, long = inside[:30].mean(), inside[60:].mean()
        assert f" {short:.0%} and {long:.0%}" in result.rubric and abs(short - long) < 0.11


def test_fields_are_redrawn_if_the_rubric_would_read_a_curve_beyond_them():
    table = building.table(np.random.default_rng(104))
    assert table[table.soil == "sand"].nitrogen.min() > 30
    assert building.facts({"table": table}) is None


def test_the_docs_and_each_assignment_name_the_same_lessons():
    docs = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8")
    for number, assignment in enumerate(ASSIGNMENTS, 1):
        assert assignment.name == f"hw{number}" and f"Homework {number}:" in assignment.title
        lessons = re.search(r"You need lessons (.*?)\.", assignment.story)[1]
        assert f"| `{assignment.name}` | {lessons} |" in docs


@pytest.mark.parametrize("seed", {6, *SEEDS})
def test_the_r_squared_of_the_fish_shows_in_two_decimals(seed):
    assert drawn(6, seed)[1].keys["pcr_r2"]["right"][0] > 0.01


def test_the_conversion_from_scikit_learn_gives_its_fit():
    from sklearn.linear_model import ElasticNet

    import regresslib as rl

    convert = hidden.define(ASSIGNMENTS[5].questions[4].solution, "from_sklearn")
    X = np.random.default_rng(0).normal(size=(30, 4))
    y = X @ [3, -2, 1, 0]
    theirs = ElasticNet(0.4, l1_ratio=0.3, tol=1e-12).fit(X, y).coef_
    assert rl.elastic_net(X, y, *convert(0.4, 0.3, 30)).coef == pytest.approx(theirs)


@pytest.mark.parametrize(
    "answer", [48, 49, 48.5, np.array([48.9]), pd.Series([48.5]), Fraction(97, 2)]
)
def test_a_number_may_be_rounded_either_way_from_a_half(answer, capsys):
    hidden.number(outside({"x": answer}), "x", [48.5], {})
    assert capsys.readouterr().out == "Right.\n"


@pytest.mark.parametrize("answer", ["31.4", None, [31.4, 31.4], np.nan, 31.9, 30, -31.4, len])
def test_a_wrong_number_is_refused_without_the_right_one(answer):
    with pytest.raises(hidden.NoMarks) as refusal:
        hidden.number(outside({"x": answer}), "x", [31.41], {})
    assert "31.41" not in str(refusal.value)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (5, "should be a function"),
        (lambda: 1, "should take the arguments"),
        (lambda x: None, "return"),
        (lambda x: 1 / 0, "ZeroDivisionError"),
        (lambda x: x.sum(), "shape"),
        (lambda x: 777 * abs(x), "1 of 2 inputs"),
    ],
)
def test_a_wrong_function_is_described_without_its_result(answer, message):
    with pytest.raises(hidden.NoMarks, match=message) as refusal:
        hidden.function(
            outside({"f": answer}), "f", "f = lambda x: 777 * x", [], {}, [([1, 2],), ([-1],)]
        )
    assert "777" not in str(refusal.value)


def test_a_lecturers_own_test_gets_copies_and_can_catch_errors():
    table = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}, index=[5, 7])
    nested = {"k": [(1, None), {2.5}]}
    scope = outside({"table": table, "nested": nested, "box": SimpleNamespace(parse=int)})
    assert scope["table"].equals(table) and scope["nested"] == nested
    assert scope["box"].parse("11", base=2) == 3
    with pytest.raises(ValueError):
        scope["box"].parse("x")
    assert not hasattr(scope["box"], "nothing")
