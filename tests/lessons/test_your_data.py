"""Lesson 10: what it advises, and that its cells serve tables of every kind."""

import re

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from scipy import stats

import regresslib as rl
from regresslib import plots

from .claims import assert_says, claim
from .course import cells, run


@pytest.fixture(scope="module")
def data():
    return rl.read_table(rl.datasets.example_file(), target="body_mass_g")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lesson(capsys, sliders=False, **named):
    """Run all but the exercises, with these files named. Returns the variables and all output."""
    first, *rest = cells("your_data")
    scope = {}
    run(first, scope)
    scope |= named
    for source in rest:
        if "rl.exercise" in source or "allotments" in source:
            continue
        if sliders or not re.search(r"explore\.|overview\(data\)$|GridSearchCV", source):
            print(repr(run(source, scope)))
        elif "read_table" in source:
            run(source.replace("plots.overview", "id"), scope)
    return scope, capsys.readouterr().out


def houses(n=40):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 2)).round(2), columns=["a", "b"])
    return table.assign(y=(1023.75 + (table.a + rng.normal(0, 0.2, n)) / 10).round(2))


KINDS = {
    "Chinese": (
        houses().assign(b=["东", "西"] * 20).set_axis(["面积", "朝向", "价格"], axis=1),
        "predicted 价格",
    ),
    "one feature": (houses()[["a", "y"]], "5 folds of shuffled rows."),
    "groups": (houses().assign(patient_id=np.arange(40) // 4), "one side: 10 groups"),
    "three groups": (houses().assign(patient_id=np.arange(40) % 3), "3 folds."),
    "two groups": (houses().assign(patient_id=np.arange(40) % 2), "nothing about a new group"),
    "dates": (houses().assign(day=pd.date_range("2024-01-01", periods=40)), "earlier rows only"),
    "four rows": (houses(4), "Comparing needs 10 rows"),
    "a bend": (houses().assign(y=lambda t: (t.a**2).round(2)), "predict with: LWLR"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_it_serves_a_table_of_ones_own(kind, capsys):
    table, words = KINDS[kind]
    target = "y" if "y" in table else "价格"
    table.to_csv("old.csv", index=False)
    table.drop(columns=target).head(30).to_csv("new.csv", index=False)
    sliders = kind == "four rows"
    scope, said = lesson(capsys, sliders, file="old.csv", target=target, new_file="new.csv")
    assert words in said and not re.search("penguin|body_mass", said)
    saved = pd.read_excel("predictions.xlsx")
    assert len(saved) == min(30, len(table))
    third_digit = 10 ** (np.floor(np.log10(table[target].std(ddof=0))) - 2)  # of the spread
    assert saved.iloc[:, 1].to_numpy() == pytest.approx(scope["predictions"], abs=third_digit / 2)


@claim(
    "A row with a missing value is left blank, and an extra column says what it lacks",
    "it says where, and we predict nothing until that is mended",
)
def test_a_missing_value_costs_only_its_own_row(capsys, tmp_path):
    table = houses(8).assign(b=["east", "west"] * 4)
    (tmp_path / "new.csv").write_text("a,b\n0.1,west\n0.1,\n,east\n")
    scope, _ = lesson(capsys, file=table, new_file="new.csv")
    saved = pd.read_excel("predictions.xlsx").fillna({"missing": ""})
    assert saved.row.tolist() == [2, 3, 4] and saved.missing.tolist() == ["", "b", "a"]
    expected = [scope["fit"].predict([[0.1, 1]])[0], np.nan, np.nan]
    assert saved["predicted y"].tolist() == pytest.approx(expected, abs=0.001, nan_ok=True)
    assert plots.recoded_new_rows(scope["data"], table.assign(b="north")) is None
    assert "'north'" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("new_file", "words"),
    [("bad.csv", "lack the column 'b'"), ("absent.csv", "absent.csv"), (None, "no second")],
)
def test_without_a_good_second_file_nothing_is_predicted(new_file, words, capsys, tmp_path):
    (tmp_path / "bad.csv").write_text("a,c\n1,2\n1,3\n")
    scope, said = lesson(capsys, file=houses(8), new_file=new_file)
    assert words in said and scope["shown"] is None and not list(tmp_path.glob("*.xlsx"))


@claim(
    "from about 800 g to about 295 g. LWLR is lowest, but only the mean is clearly behind it",
    "The last has a shorter bill and flipper than any that was measured",
)
def test_the_example_runs_and_leaves_no_file(capsys, tmp_path):
    scope, _ = lesson(capsys)
    scores = scope["scores"]
    assert np.sqrt(scores.mse) == pytest.approx([800] + [295] * 5, rel=0.015)
    assert (scores.best, scores.behind) == ("LWLR", ("the mean",))
    by_ridge = plots.tuned_predictions(scope["data"], "ridge", scope["folds"], scope["new"])
    assert by_ridge == pytest.approx(scope["fit"].predict(scope["new"].to_numpy()))
    assert [row[2] for row in scope["shown"].rows] == ["", "", "bill_length_mm, flipper_length_mm"]
    assert not list(tmp_path.iterdir())


@claim("No file is ever replaced: if the name is taken by something different")
def test_saving_keeps_text_digits_and_other_files(tmp_path):
    data, labels = rl.read_table(houses()), ["=1+1", "007", "张三", "#N/A", 10**17 + 1]
    new, values = data.frame.head(5).set_axis(labels), np.full(5, 1023.75)
    (tmp_path / "predictions.xlsx").write_text("mine")
    assert [plots.save_predictions(data, new, values) for _ in "ab"] == ["predictions-2.xlsx"] * 2
    book = load_workbook("predictions-2.xlsx")
    assert [(c.value, c.data_type) for c in book.active["A"][1:]] == [(str(x), "s") for x in labels]
    assert book.active["B2"].value == 1023.75
    book.active["D1"] = "my note"
    book.save("predictions-2.xlsx")
    assert plots.save_predictions(data, new, values) == "predictions-3.xlsx"
    assert (tmp_path / "predictions.xlsx").read_text() == "mine"
    assert load_workbook("predictions-2.xlsx").active["D1"].value == "my note"


def test_rows_that_share_an_identifier_can_be_told_apart():
    data = rl.read_table(houses())
    shown = plots.labelled_predictions(data, data.frame.head(2).set_axis(["P", "P"]), data.y[:2])
    assert [(row[0], row[-1]) for row in shown.rows] == [("P", 1), ("P", 2)]


def test_a_column_of_predictions_has_one_format():
    data = rl.read_table(houses().assign(y=np.arange(40) * 30011.0))
    shown = plots.labelled_predictions(data, data.frame.head(2), np.array([1078123.4, 975989.2]))
    assert [row[1] for row in shown.rows] == ["1078123", "975989"]


@claim("`1.3e+06`, which means $1.3 \\times 10^6$")
def test_how_a_large_number_is_written():
    assert "1.3e+06" in repr(rl.read_table(houses().assign(y=np.linspace(1, 1_300_000, 40))))


@claim("Gas would become the baseline", "end the heading of the groups' column with ` id`")
def test_what_the_reader_makes_of_headings_and_categories():
    table = houses(42).assign(heating=["electric", "gas", "oil"] * 14)
    assert "heating=gas" in rl.read_table(table, target="y").features
    assert (
        "heating=gas"
        not in rl.read_table(table.query("heating != 'electric'"), target="y").features
    )
    schools = rl.read_table(table.assign(**{"school id": np.arange(42) % 7}), target="y")
    assert "7 groups" in repr(rl.folds_for(schools))


@claim(
    "ridge clearly ahead of least squares | few rows for so many features",
    "the lasso clearly ahead of ridge | a few of the features do most of the work",
    "LWLR clearly ahead of the rest | the pattern bends, or what one feature does depends",
)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "signal", "ahead", "behind"),
    [
        ((50, 30), lambda X: X.sum(axis=1) / 10, "ridge", "least squares"),
        ((50, 30), lambda X: 5 * X[:, 0], "lasso", "ridge"),
        ((80, 2), lambda X: 3 * X[:, 0] ** 2, "LWLR", "ridge"),
        ((80, 2), lambda X: 3 * X[:, 0] * X[:, 1], "LWLR", "ridge"),
    ],
)
def test_what_a_gap_suggests(shape, signal, ahead, behind):
    rng = np.random.default_rng(1)
    X = rng.normal(size=shape)
    y = signal(X) + rng.normal(size=len(X))
    scores = rl.compare(rl.Dataset(X, y, tuple(map(str, range(shape[1])))))
    gap, _ = scores.difference(behind, ahead)
    assert gap > 0.1 * scores.mse[scores.methods.index(ahead)]


@claim("they overfit: neither has a penalty to hold it back")
@pytest.mark.slow
def test_without_a_penalty_a_method_can_lose_to_the_mean():
    rng = np.random.default_rng(7)
    X = rng.normal(size=(40, 10))
    scores = rl.compare(rl.Dataset(X, X[:, 0] / 5 + rng.normal(size=40), tuple("abcdefghij")))
    mse = dict(zip(scores.methods, scores.mse, strict=True))
    assert mse["LWLR"] == pytest.approx(mse["least squares"], rel=0.1)
    assert mse["least squares"] > 1.3 * mse["the mean"] and mse["ridge"] < 1.1 * mse["the mean"]


SLIPPED = "has only slipped from 0.875 to 0.856"


@claim(
    SLIPPED,
    "being a Gentoo has halved, and that of bill depth has turned negative",
    "Gentoos have long flippers and shallow bills, so those two features can stand in",
    "Flipper length comes in first, then being a Gentoo, and then sex. Those three give most",
    "hardly moves, other features can do its work",
    "The first feature in is the one most correlated with your target",
)
def test_how_to_read_the_trace_and_the_path(data):
    names = ["species=Gentoo", "flipper_length_mm", "bill_depth_mm", "sex=male"]
    gentoo, flipper, depth, male = map(data.features.index, names)
    first, later = (rl.ridge(data.X, data.y, lam, standardize=True) for lam in (0.05, 100))
    assert_says(SLIPPED, first.score(data.X, data.y), later.score(data.X, data.y))
    assert 0.4 < later.coef[gentoo] / first.coef[gentoo] < 0.5
    assert later.coef[depth] < 0 < first.coef[depth]
    others = data.X[:, [flipper, depth]]
    assert rl.ols(others, data.X[:, gentoo]).score(others, data.X[:, gentoo]) > 0.85
    path = rl.lasso_path(data.X, data.y, standardize=True)
    closest = np.abs(np.corrcoef(data.y, data.X.T)[0, 1:]).argmax()
    assert np.flatnonzero(path.coefs[1]).tolist() == [closest]
    order = np.argsort((path.coefs != 0).argmax(axis=0))
    assert order[:3].tolist() == [flipper, gentoo, male]
    three = data.X[:, order[:3]]
    assert rl.ols(three, data.y).score(three, data.y) > 0.95 * first.score(data.X, data.y)


def test_a_rows_number_is_its_line_in_the_file(data):
    lines = rl.datasets.example_file().read_text().splitlines()
    assert [float(lines[n - 1].split(",")[5]) for n in data.rows] == data.y.tolist()


def test_the_allotments_are_their_recipe():
    rng, n = np.random.default_rng(10), 150
    sun, fertiliser = rng.uniform(4, 10, n).round(1), rng.integers(0, 121, n)
    ph, mulch = rng.normal(6.3, 0.5, n).round(1), rng.random(n) < 0.4
    mean = 12 + 4 * sun + 0.7 * fertiliser - 0.005 * fertiliser**2 + 3 * mulch
    y = (mean + rng.normal(0, 3, n)).round(1)
    spoilt = rng.choice(n, 7, replace=False)
    ph[spoilt[:4]], sun[spoilt[4:]] = -99, np.nan
    recipe = {
        "id": np.arange(1, n + 1),
        "sun_hours": sun,
        "fertiliser_g": fertiliser,
        "soil_ph": ph,
        "mulch": np.where(mulch, "yes", "no"),
        "sacks": np.ceil(y / 5).astype(int),
        "yield_kg": y,
    }
    found = pd.read_csv(rl.datasets.example_file("allotments"))
    pd.testing.assert_frame_equal(found, pd.DataFrame(recipe))


def test_an_unknown_example_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="allotments, penguins"):
        rl.datasets.example_file("potatoes")


# Second answers to the exercises.


def from_gas(b, w_gas, w_oil):
    return np.linalg.solve([[1, 1, 0], [1, 0, 0], [1, 0, 1]], [b, b + w_gas, b + w_oil])


def spring_forecast():
    scores = rl.compare(rl.read_table(rl.datasets.example_file("allotments"), drop=["sacks"]))
    assert scores.beats(scores.best, "ridge")
    options = {
        ("stagewise", 1.4): "A",
        ("ridge", 1.4): "B",
        ("ridge", 5.9): "C",
        ("LWLR", 3.8): "D",
    }
    return options[scores.best, round(scores.mse.min() ** 0.5, 1)]


SECOND = {
    "indicators-for-new-rows": lambda rows, known: 1 * np.equal.outer(rows, known)[:, 1:],
    "measure-from-gas": from_gas,
    "spring-forecast": spring_forecast,
    "gap-in-ses": lambda a, b: stats.ttest_rel(a, b).statistic,
}
