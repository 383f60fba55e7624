"""Lesson 10: what it says of the penguins, and that it runs on tables that allow no inference."""

import jupytext
import numpy as np
import pandas as pd
import pytest

import regresslib as rl
from regresslib.judging.cross_validation import splits
from regresslib.shipped import folder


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
    for cell in jupytext.read(folder("notebooks") / "source/10-your-data.py").cells:
        if cell.source.startswith("## Exercise"):
            break
        if cell.cell_type == "code":
            exec(cell.source, scope)
            scope |= {"file": tmp_path / "t.csv", "target": "y"}
    assert reason in capsys.readouterr().out
    assert np.isfinite(scope["columns"]["prediction"]).all()
