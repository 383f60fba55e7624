"""Lesson 10: what it says of the penguins, and that it runs on tables that allow no inference."""

import re

import jupytext
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import regresslib as rl
from regresslib import plots
from regresslib.judging.cross_validation import splits
from regresslib.shipped import folder

from .course import cells

LESSON = folder("notebooks") / "10-your-data.ipynb"


@pytest.fixture(scope="module")
def data():
    return rl.read_table(rl.datasets.example_file(), target="body_mass_g")


def test_the_interval_covers_held_out_birds_and_one_rmse_does_not(data):
    within, near = [], []
    for kept, held in splits(333, 10, 0):
        fit, y = rl.infer(data.X[kept], data.y[kept]), data.y[held]
        low, high = fit.interval(data.X[held], "new")
        within += list((low < y) & (y < high))
        near += list(np.abs(y - fit.predict(data.X[held])) < 295)
    assert [np.mean(within), np.mean(near)] == pytest.approx([0.95, 0.68], abs=0.025)


def test_a_studentized_residual_tells_whether_the_other_rows_would_catch_it(data):
    fit = rl.infer(data.X, data.y)
    for i in np.argsort(np.abs(np.abs(fit.studentized) - 2))[:6]:
        rest = rl.infer(np.delete(data.X, i, 0), np.delete(data.y, i))
        low, high = rest.interval(data.X[i], "new")
        assert (low < data.y[i] < high) == (abs(fit.studentized[i]) < rest.multiplier)


def test_clean_plots_hide_an_interaction(data):
    X = data.frame
    for species in ["Gentoo", "Chinstrap"]:
        X[f"male {species}"] = X["sex=male"] * X[f"species={species}"]
    assert rl.infer(X, data.y).t[-1] < -3


def test_other_folds_change_the_verdict_on_lwlr(data):
    gap, se = rl.compare(data, seed=1).difference("least squares", "LWLR")
    assert round(gap / se) == 4 and rl.compare(data, seed=2).best != "LWLR"


def test_the_new_birds(data):
    path, fit = rl.datasets.example_file("new_penguins"), rl.infer(data.frame, data.y)
    new = data.encode(path)
    low, high = fit.interval(new, "new")
    assert (high - low)[:2] / 2 == pytest.approx(575, abs=6) and not new["species=Chinstrap"].any()
    sizes = ["bill_length_mm", "flipper_length_mm"]
    assert (new[sizes].iloc[2] < data.frame[sizes].min()).all()
    assert "species=Chinstrap" not in rl.read_table(path).features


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


def test_the_model_analysis_runs_and_bears_out_its_report():
    (code,) = re.findall(r"(?s)```python\n(.*?)```", "".join(cells("your_data", "markdown")))
    garden, shown = rl.read_table(rl.datasets.example_file("allotments")), []
    scope = {"rl": rl, "plots": plots, "garden": garden, "display": lambda *new: shown.extend(new)}
    exec(code, scope)
    before, after, fit, X = shown[0], shown[-1], scope["mended"], scope["X"]
    assert round(np.divide(*before.difference("least squares", "LWLR"))) == 9
    assert np.sqrt([*before.mse[:2], after.mse[1]]).round(1).tolist() == [9.6, 5.9, 3.0]
    assert after.gap[1] < 2 * after.gap_se[1] and fit.cooks.max() < 0.2
    assert -fit.coef[1] / (2 * fit.coef[4]) == pytest.approx(70, abs=2)
    assert [fit.low[3], fit.high[3]] == pytest.approx([2.4, 4.3], abs=0.05)

    new, straight = np.array([[8, 60, 6.5, 1, 3600]]), scope["straight"]
    assert np.round(fit.interval(new, "new"), 1).ravel().tolist() == [65.4, 77] and len(X) == 143
    assert straight.low[3] < 5 < straight.high[3]
    task, rmse = rl.exercise("whole-analysis"), np.sqrt(after.mse[1])
    for words, interval in {
        "for the mean": fit.interval(new),
        "straight fit": straight.interval(new[:, :4], "new"),
        "one RMSE": fit.predict(new) + np.array([-rmse, rmse]),
    }.items():
        assert words in task.check({**task.answer(), "new plot": interval}).message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "change", "reason"),
    [
        (4, lambda t: t, "no degrees of freedom"),
        (6, lambda t: t, "no interval to test"),
        (20, lambda t: t.assign(d=t.a + t.b), "is a mix of"),
        (20, lambda t: t.assign(y=t.a - t.c), "exact"),
        (20, lambda t: t.assign(d=["odd one"] + ["usual"] * 19), "catches"),
    ],
)
def test_it_runs_and_says_why_not(rows, change, reason, tmp_path, capsys):
    numbers = np.random.default_rng(0).integers(100, size=(rows, 5)) / 4
    change(pd.DataFrame(numbers, columns=list("abcdy"))).to_csv(tmp_path / "t.csv", index=False)
    scope = {}
    for cell in jupytext.read(folder("notebooks") / "source/your_data/lesson.py").cells:
        if cell.source.startswith("## Exercise"):
            break
        if cell.cell_type == "code":
            exec(cell.source, scope)
            scope |= {"file": tmp_path / "t.csv", "target": "y"}
    printed = capsys.readouterr().out
    assert reason in printed and "lack the column 'a'" in printed
    assert np.isfinite(scope["columns"]["prediction"]).all()


# Second answers to the exercises.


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
    "gap-in-ses": lambda a, b: stats.ttest_rel(a, b).statistic,
    "how-unusual": how_unusual,
    "se-between": se_between,
    "whole-analysis": whole_analysis,
}
EQUIVALENT = {
    "how-unusual": {"np.sum → np.mean": "Every h is divided by p + 1, which cancels in the ratio."}
}
