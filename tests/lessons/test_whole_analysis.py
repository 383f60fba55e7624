"""Lesson 18: what it advises, and that its own cells serve tables that the course does not ship."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.impute import SimpleImputer
from statsmodels.stats.anova import anova_lm

import regresslib as rl
from regresslib import explore, plots

from .claims import assert_says, claim
from .course import cells, run

DRAWN = r"plots\.(overview|diagnostics|effect|residuals_by_feature)\("
OURS = "penguin|body_mass|bill_|species"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lesson(capsys, *, draw=False, search=False, log=False, extra="", **named):
    """Run the lesson's cells on the table named. Returns the variables, and all that was shown."""
    first, *rest = cells("whole_analysis")
    scope = {}
    run(first, scope)
    scope |= named
    for source in rest:
        if re.search(r"rl\.exercise|explore\.", source) or ("GridSearch" in source and not search):
            continue
        source = source.replace('extra = ""', f"extra = {extra!r}")
        if draw or not re.match(DRAWN, source):
            print(repr(run(source.replace("take_log = False", f"take_log = {log}"), scope)))
    return scope, capsys.readouterr().out


def houses(n=60):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 5, (n, 2)).round(2), columns=["a", "b"])
    table["g"] = np.resize(["east", "west"], n)
    return table.assign(y=(table.a**2 + table.b + 5 + rng.normal(0, 1, n)).round(2))


def rss(columns, y):
    return np.linalg.lstsq(np.column_stack(columns), y)[1][0]


@pytest.mark.slow
def test_a_real_table_from_its_file_to_intervals_for_new_rows(capsys):
    """The 1996 election study's incomes, by age and by vote."""
    people = sm.datasets.anes96.load_pandas().data[["age", "educ", "vote", "income"]]
    people = people.assign(vote=people.vote.map({0: "Clinton", 1: "Dole"}))
    people.to_csv("people.csv", index=False)
    new = pd.DataFrame({"vote": ["Dole", "Clinton", "Dole", "Dole"], "age": [45, 70, 99, 30]})
    new.assign(educ=[6, 3, 3, None]).to_csv("new.csv", index=False)
    scope, said = lesson(
        capsys, draw=True, file="people.csv", feature="age", group="vote", new_file="new.csv"
    )
    assert not re.search(OURS, said) and "Figure: income against age, for vote = Clinton" in said

    # The same models in another basis, with no formula: a cubic, and one knot at the median.
    def spline(age):
        u, knot = np.asarray(age) / 50, people.age.median() / 50
        return [u**0, u, u**2, u**3, np.maximum(u - knot, 0) ** 3]

    dole, y, n = 1.0 * (people.vote == "Dole"), people.income, len(people)
    small = [*spline(people.age), dole, people.educ]
    big = small + [dole * column for column in spline(people.age)[1:]]
    F = (rss(small, y) - rss(big, y)) / 4 / (rss(big, y) / (n - 11))
    assert f"differ in shape? F = {F:.2f}, p = {stats.f.sf(F, 4, n - 11):.2g}" in said
    assert n * np.log(rss(small, y) / rss(big, y)) < 2 * 4 and scope["choice"] == "curve"

    by_hand = rl.infer(np.column_stack(small[1:]), y)
    rows = np.column_stack([*spline([45, 70])[1:], [1, 0], [6, 3]])
    forecast, saved = scope["forecast"], pd.read_excel("forecast.xlsx")
    assert list(saved)[1:5] == ["income by formula", "95% low", "95% high", "income by pipeline"]
    saved.columns = ["row", *forecast, *saved.columns[5:]]
    expected = np.transpose(by_hand.interval(rows, "new"))
    assert forecast[["low", "high"]].to_numpy()[:2] == pytest.approx(expected)
    assert saved[["low", "high"]].to_numpy()[:2] == pytest.approx(expected, abs=0.01)
    assert saved.low[2:].isna().all() and saved.pipeline.notna().all()
    assert (saved.iloc[2, -1], saved.gaps[3]) == ("age", "educ")

    (_, start, end, *change), _ = plots.typical_step(
        scope["best"], scope["table"], "age", "vote"
    ).rows
    step = np.diff(np.column_stack(spline([start, end])[1:]), axis=0)[0]
    assert float(change[0]) == pytest.approx(step @ by_hand.coef[:4], rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    "names",
    [
        ["floor area (m²)", "class", 'it\'s "new"', "price ~ $"],
        ["面积（平方米）", "2楼", "朝 向", "价格"],
        ["bs", "np", "C", "lambda"],
        ["a b", "a-b", "a\\b", "%"],
    ],
)
@pytest.mark.filterwarnings("ignore:No installed font")
def test_names_change_no_number(names, capsys):
    table = houses().set_axis(names, axis=1)
    table.to_csv("old.csv", index=False)
    table.iloc[:3, :3].to_csv("new.csv", index=False)
    scope, said = lesson(
        capsys, file="old.csv", feature=names[0], group=names[2], new_file="new.csv"
    )
    plain = smf.ols("y ~ bs(a, df=4) + g + b", houses()).fit()
    assert scope["fits"]["curve"].ssr == pytest.approx(plain.ssr) and len(scope["fits"]) == 4
    assert "is called" in said and not re.search(OURS, said)
    assert scope["forecast"].notna().all(axis=None)
    assert scope["x"] in plots.effect(scope["best"], scope["x"], by=scope["g"]).alt


RARE = ["north"] * 2 + ["east", "west"] * 29
IMPOSSIBLE = {
    "no category": (houses().drop(columns="g"), "No interaction: that needs a category", 2),
    "few values": (houses().round({"a": 0, "b": 0}), "No curve: that needs eight", 2),
    "only categories": (houses()[["g", "y"]], "No curve", 1),
    "twelve rows": (houses(12), "Left out: curve by group. Its 11 coefficients need", 3),
    "four rows": (houses(4), "No model could be fitted", 0),
    "a repeated column": (houses().assign(b=lambda t: 2 * t.a), "Left out: line.", 0),
    "a rare group": (houses().assign(g=RARE), "Left out: curve by group. The rows cannot", 3),
    "mostly zeros": (houses().assign(a=lambda t: t.a * (t.a > 4), b=0), "share one value", 2),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", IMPOSSIBLE)
def test_it_says_why_a_step_is_impossible_and_goes_on(kind, capsys):
    table, words, models = IMPOSSIBLE[kind]
    everything = models < 2
    scope, said = lesson(
        capsys, draw=everything, search=everything, file=table, new_file=table.iloc[:2, :-1]
    )
    assert words in said and len(scope["fits"]) == models and not re.search(OURS, said)
    assert scope["forecast"].pipeline.notna().all()
    assert scope["forecast"].low.notna().all() == bool(models)


@claim("try `take_log = True`")
def test_a_log_is_undone_in_the_predictions_and_refused_below_zero(capsys):
    scope, _ = lesson(capsys, log=True, file=houses(), new_file=houses(60).head(2))
    assert scope["forecast"].formula.to_numpy() == pytest.approx(
        np.exp(scope["best"].predict()[:2])
    )
    assert not plots.models_that_fit({"line": "np.log(y) ~ a"}, houses().assign(y=range(60)))
    assert "always above 0" in capsys.readouterr().out


@claim('add its square with `extra = " + I(age ** 2)"`', "even when their lines are parallel")
def test_a_square_can_be_added_and_parallel_lines_share_a_change_per_unit(capsys):
    named = {"file": houses(), "feature": "b", "new_file": houses().head(2).set_axis(["P", "P"])}
    scope, _ = lesson(capsys, extra=" + I(a ** 2)", **named)
    line = scope["fits"]["line"]
    assert line.params["I(a ** 2)"] == pytest.approx(1, abs=0.25)
    assert "a = " in plots.effect(line, "b", by="g").alt
    assert scope["forecast"].low.notna().to_dict() == {"P (1)": True, "P (2)": True}
    east, west = plots.typical_step(line, scope["table"], "b", "g").rows
    assert east[3] != west[3] and east[6] == west[6]
    assert float(east[6]) == pytest.approx(line.params.b, rel=0.01)


def test_a_category_seen_only_in_an_incomplete_row_comes_back_in_its_place():
    table = houses()
    table.loc[5, ["a", "g"]] = None, "central"
    whole, _ = plots.rows_with_gaps(rl.read_table(table))
    pd.testing.assert_frame_equal(whole, table, check_dtype=False)


@claim("Only those with no target stay out")
def test_gaps_come_back_with_their_options_and_their_groups():
    table = houses().assign(region=np.arange(60) % 3, tax=np.arange(60) % 7)
    table["owner_id"] = np.arange(60) // 4
    table.loc[0, "a"], table.loc[1, "g"], table.loc[2, "b"], table.loc[3, "y"] = (
        None,
        None,
        -999,
        None,
    )
    table.to_csv("old.csv", index=False)
    options = {"drop": ["tax"], "categories": ["region"]}
    data = rl.read_table("old.csv", target="y", **options)
    whole, folds = plots.rows_with_gaps(data)
    assert whole.isna().sum().to_dict() == {"a": 1, "b": 1, "g": 1, "region": 0, "y": 0}
    assert whole.y.sort_index().tolist() == table.y.dropna().tolist()
    owners = table.owner_id[whole.index - 2].to_numpy()
    assert all(not set(owners[kept]) & set(owners[held]) for kept, held in folds)
    new = plots.raw_new_rows(data, "old.csv")
    assert new.head(3).isna().to_numpy().argmax(axis=1).tolist() == [0, 2, 1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (None, "no second file"),
        ("absent.csv", "absent.csv"),
        (houses().assign(g="south"), "'south'"),
        (houses().drop(columns="b"), "lack the column 'b'"),
    ],
)
def test_without_a_good_second_file_nothing_is_predicted(source, words, capsys):
    assert plots.raw_new_rows(rl.read_table(houses()), source) is None
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("asked", "words"), [(("c", None), "Choose from"), (("a", "b"), "must be a")]
)
def test_a_question_that_the_table_cannot_answer_is_refused(asked, words):
    data = rl.read_table(houses())
    with pytest.raises(ValueError, match=words):
        plots.question_columns(data, plots.table_for_formulas(data), *asked)


@claim(
    "Mass rises by about 21 g for each millimetre of bill",
    "that comes to about 85 g (95% interval 29 to 140)",
    "a Cook's distance above 0.5, or far above all the rest",
    "no bird steers the fit",
    "Nine lacked only their sex, and two had not been measured",
    "from about 800 g to about 300 g",
    "Its residuals are level and evenly spread, the Q–Q plot is close to straight",
    "its `alpha` is our $\\lambda / n$",
    "the 95% prediction interval, for that one row",
)
def test_the_example_bears_out_its_report_and_leaves_no_file(capsys, tmp_path):
    scope, _ = lesson(capsys)
    best, table = scope["best"], scope["table"]
    steps = plots.typical_step(best, table, scope["x"], scope["g"]).rows
    assert [float(value) for value in steps[0][3:]] == pytest.approx([85, 29, 140, 21], abs=0.5)
    assert (40.8 - 36.7) * best.conf_int().loc["bill_length_mm"].to_numpy() == pytest.approx(
        [29, 140], abs=0.5
    )
    cooks = best.get_influence().cooks_distance[0]
    without = smf.ols(best.model.formula, table.drop(table.index[cooks.argmax()])).fit()
    assert scope["choice"] == "line" and cooks.max() < 0.5
    assert (abs(without.params - best.params) < best.bse / 2).all()
    gaps = scope["whole"].isna().sum()
    assert (len(scope["whole"]), len(table), gaps.sex, gaps.sum()) == (342, 333, 9, 9)
    assert list(scope["rmse"].values()) == pytest.approx([800, 300], rel=0.01)
    assert stats.shapiro(best.resid).pvalue > 0.05 and not list(tmp_path.iterdir())
    for sign in (best.resid.abs(), best.resid * (best.fittedvalues - best.fittedvalues.mean())):
        assert abs(np.corrcoef(sign, best.fittedvalues)[0, 1]) < 0.15

    code = re.findall(r"(?s)```python\n(.*?)```", "".join(cells("whole_analysis", "markdown")))[1]
    exec(code, scope)
    ours = rl.ridge(scope["model"].exog[:, 1:], scope["model"].endog, 10)
    assert np.asarray(scope["penalised"].params) == pytest.approx([ours.intercept, *ours.coef])


IMPOSTOR = "without `species:sex` in `extra`, the second test would give p = 0.0032"


@claim(
    IMPOSTOR,
    "nor that the species differ in slope",
    "Males have longer bills, and a male Chinstrap outweighs a female by less",
    "Without that term the slopes seem to differ, but the fit is clearly worse",
)
def test_the_species_slopes_differ_only_while_their_sexes_may_not():
    birds = pd.read_csv(rl.datasets.example_file()).dropna()
    birds.columns = ["species", "island", "bill", "depth", "flipper", "mass", "sex"]
    small, big, mended, both = (
        smf.ols(f"mass ~ bill {sign} species + island + depth + flipper + sex{extra}", birds).fit()
        for extra in ("", " + species:sex")
        for sign in "+*"
    )
    assert_says(IMPOSTOR, anova_lm(small, big).iloc[1, -1])
    assert big.params["bill:species[T.Chinstrap]"] < 0
    assert anova_lm(mended, both).iloc[1, -1] > 0.5 and anova_lm(big, both).iloc[1, -1] < 0.01
    assert mended.aic < big.aic - 10
    means = birds.groupby(["sex", "species"])[["bill", "mass"]].mean()
    lead = means.loc["male"] - means.loc["female"]
    assert (lead.bill > 0).all() and lead.mass.idxmin() == "Chinstrap"


@claim("Area will then take the credit, and seem to be worth more there")
def test_another_features_interaction_passes_for_ours():
    table, rng = houses(400), np.random.default_rng(1)
    table["garden"] = 1.0 * (table.a + rng.normal(size=400) > 3)
    table["y"] = table.a + 3 * table.garden * (table.g == "west") + rng.normal(size=400)
    fooled, mended = (smf.ols(f"y ~ a * g + garden{e}", table).fit() for e in ("", " + g:garden"))
    assert fooled.tvalues["a:g[T.west]"] > 4 and abs(mended.tvalues["a:g[T.west]"]) < 2


@claim("For a curve, it also depends on where the step is taken")
def test_groups_on_one_curve_differ_in_their_change_per_unit():
    table = houses(200).assign(g=lambda t: np.where(t.a > 3, "high", "low"))
    fit = smf.ols("y ~ bs(a, df=4) + g + b", table).fit()
    high, low = (float(row[6]) for row in plots.typical_step(fit, table, "a", "g").rows)
    assert (high, low) == pytest.approx((8, 4), abs=1)  # the slope of a² at 4 and at 2


@claim("A median gives very little away")
def test_medians_from_all_the_rows_hardly_change_a_score():
    errors = np.zeros(2)
    for seed in range(100):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(60, 4))
        y = X.sum(axis=1) + rng.normal(size=60)
        X[rng.random(X.shape) < 0.25] = np.nan
        for i, seen in enumerate([X, X[:48]]):
            filled = np.where(np.isnan(X), np.nanmedian(seen, axis=0), X)
            errors[i] += np.sum((y[48:] - rl.ols(filled[:48], y[:48]).predict(filled[48:])) ** 2)
    assert errors[0] == pytest.approx(errors[1], rel=0.02)


TWENTY = "with 20% of the heights lost, only 45% hold the truth"


@claim(
    TWENTY,
    "Raise the gaps to 20%",
    "A 95% interval should hold the truth in 95% of studies",
    "With no correlation, the drift goes away",
    "gives the credit to age",
)
def test_filling_moves_the_intervals_and_dropping_does_not():
    from regresslib.lessons.whole_analysis.explorers import _dropped_and_filled, _studies

    update = explore.filled_gaps().update

    def shares(*position):
        return [int(share) / 100 for share in re.findall(r"(\d+)%", update(*position))]

    assert_says(TWENTY, 0.2, shares(20, 0.8)[1])
    assert [shares(50, 0.8)[0], *shares(50, 0)] == pytest.approx([0.95] * 3, abs=0.015)
    X, y = _studies(0.8)
    dropped, filled = _dropped_and_filled(X, y, 50)
    one = rl.infer(X[0, 50:, 1:], y[0, 50:])
    assert [end[0] for end in dropped] == pytest.approx([one.low[0], one.high[0]])
    # With a share f filled, age gains r f / (1 − (1 − f) r²) of height's coefficient.
    assert np.mean(filled) == pytest.approx(1 + 0.8 * 0.5 / (1 - 0.5 * 0.64), abs=0.02)


@claim("If rows have gaps *because* of their target")
def test_complete_rows_mislead_when_the_target_makes_the_gaps():
    age, noise = np.random.default_rng(0).normal(size=(2, 1000))
    kept = age + noise < 1
    assert rl.infer(age[kept], (age + noise)[kept]).high[0] < 0.9


@claim("will have different slopes, with no interaction at all")
def test_a_shared_curve_passes_for_an_interaction_of_lines():
    table = houses(200).assign(g=lambda t: np.where(t.a + t.b > 6, "high", "low"))

    def p(term):
        fits = (smf.ols(f"y ~ {term} {sign} g + b", table).fit() for sign in "+*")
        return anova_lm(*fits).iloc[1, -1]

    assert p("a") < 1e-6 and p("bs(a, df=4)") > 0.05


@claim(
    "Adding its square halved the typical residual",
    "yield 2.4 to 4.3 kg more than similar plots without (95% interval)",
    "with a 95% prediction interval of 65.4 to 77.0 kg",
    "At the 95% level",
    "Give the 95% interval",
    "a pH of 6.5",
    '"soil_ph": 6.5',
    "No Cook's distance is near 0.5",
    "holds only about 68% of new plots",
)
def test_the_model_analysis_runs_and_bears_out_its_report():
    code = re.findall(r"(?s)```python\n(.*?)```", "".join(cells("whole_analysis", "markdown")))[0]
    shown = []
    scope = {"rl": rl, "pd": pd, "plots": plots, "display": lambda *new: shown.extend(new)}
    exec(code, scope)
    fit, straight, sigma = scope["mended"], scope["straight"], scope["mended"].scale ** 0.5
    assert round(np.divide(*shown[1].difference("least squares", "LWLR"))) == 9 and fit.nobs == 143
    assert sigma / straight.scale**0.5 == pytest.approx(0.5, abs=0.03)
    assert -fit.params.fertiliser_g / (2 * fit.params.iloc[-1]) == pytest.approx(70, abs=2)
    assert fit.conf_int().loc["mulch[T.yes]"].tolist() == pytest.approx([2.4, 4.3], abs=0.05)
    low, high = straight.conf_int().loc["mulch[T.yes]"]
    assert low < 5 < high and straight.get_influence().cooks_distance[0].max() < 0.25
    assert np.mean(np.abs(fit.resid) < sigma) == pytest.approx(0.68, abs=0.06)

    task, new = rl.exercise("whole-analysis"), shown[-1].iloc[0]
    assert new.iloc[-2:].round(1).tolist() == [65.4, 77]
    assert task.check({**task.answer(), "new plot": tuple(new.iloc[-2:])}).passed
    for words, interval in {
        "for the mean": new.iloc[2:4],
        "straight fit": straight.get_prediction(scope["plot"]).conf_int(obs=True)[0],
        "one RMSE": new["mean"] + np.array([-sigma, sigma]),
    }.items():
        assert words in task.check({**task.answer(), "new plot": tuple(interval)}).message


# Second answers to the exercises.


def what_to_do_with_gaps():
    age, own, noise = np.random.default_rng(0).normal(size=(3, 4000))
    X = np.column_stack([age, age + own])
    y, filled = X.sum(axis=1) + noise, X.copy()
    filled[:1000, 1] = X[1000:, 1].mean()
    fits = {"A": rl.infer(filled, y), "B": rl.infer(X[1000:], y[1000:]), "C": rl.infer(age, y)}
    (right,) = (name for name, fit in fits.items() if fit.low[0] < 1 < fit.high[0])
    return right


def fill_gaps(train, new):
    return SimpleImputer(missing_values=-99, strategy="median").fit(train).transform(new)


def how_unusual(X, new):
    precision = np.linalg.inv(np.atleast_2d(np.cov(X.T, ddof=0)))
    old, fresh = ([1 + d @ precision @ d for d in rows - X.mean(axis=0)] for rows in (X, new))
    return np.divide(fresh, max(old))


def se_between(se_b, se_c, sigma, n_a):
    sizes = [1 / ((se / sigma) ** 2 - 1 / n_a) for se in (se_b, se_c)]
    gram = np.diag([n_a + sum(sizes), *sizes])
    gram[0, 1:] = gram[1:, 0] = sizes
    return sigma * np.sqrt(np.linalg.solve(gram, [0, -1, 1]) @ [0, -1, 1])


def whole_analysis():
    garden = rl.read_table(rl.datasets.example_file("allotments"))
    garden = garden.subset(garden.frame.soil_ph != -99)
    y = garden.y
    (leak,) = (name for name, x in garden.frame.items() if np.corrcoef(x, y)[0, 1] > 0.95)
    frame = garden.frame.drop(columns=leak)
    X = frame.to_numpy()
    scores = rl.compare(rl.Dataset(X, y, tuple(frame)))
    gaps = {name: scores.difference("least squares", name) for name in scores.methods}
    (ahead,) = (name for name, (gap, se) in gaps.items() if gap > 3 * se)

    keep = np.arange(len(y)) != rl.infer(X, y).cooks.argmax()
    fits = {
        "drop": (rl.infer(X[keep], y[keep]), keep),
        "robust": (rl.infer(X, y, robust=True), ...),
        "log": (rl.infer(X, np.log(y)), ...),
        "square": (rl.infer(np.column_stack([X, (X[:, 1] - 60) ** 2]), y), ...),
    }
    far = np.abs(X - X.mean(axis=0))[:, :3]
    (remedy,) = (
        name
        for name, (fit, rows) in fits.items()
        if min(stats.pearsonr(x[rows], fit.residuals).pvalue for x in far.T) > 0.01
    )
    fit = fits[remedy][0]
    return {
        "leave out": leak,
        "rows": len(y),
        "ahead": ahead,
        "remedy": remedy,
        "mulch": ["less", "unclear", "more"][int(fit.low[3] > 5) + int(fit.high[3] > 5)],
        "new plot": np.round(fit.interval([[8, 60, 6.5, 1, 0]], "new"), 1).ravel(),
    }


SECOND = {
    "what-to-do-with-gaps": what_to_do_with_gaps,
    "fill-the-gaps": fill_gaps,
    "how-unusual": how_unusual,
    "se-between": se_between,
    "whole-analysis": whole_analysis,
}
EQUIVALENT = {
    "how-unusual": {"np.sum → np.mean": "Every h is divided by p + 1, which cancels in the ratio."}
}
