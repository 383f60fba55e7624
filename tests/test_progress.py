import os
import subprocess
import sys

import numpy as np
import pytest

import regresslib as rl
from regresslib import progress

DATA = rl.datasets.load("prostate")
X, Y = DATA.X, DATA.y


@pytest.mark.parametrize(
    ("work", "title"),
    [
        (lambda: rl.ols(X, Y), "Factoring"),
        (lambda: rl.lwlr(X, Y, X, 3), "LWLR"),
        (lambda: rl.lasso(X, Y, 1), "Lasso"),
        (lambda: rl.stagewise(X, Y, 0.1, 5), "Stagewise"),
        (lambda: rl.ridge(X, Y, 1, solver="lsqr"), "lsqr"),
        (lambda: rl.ridge(X, Y, 1, solver="sparse_cg"), "sparse_cg"),
        (lambda: rl.ridge_cv(X, Y), "Cross-validating"),
        (lambda: rl.lasso_cv(X, Y), "Cross-validating"),
        (lambda: rl.lwlr_cv(X, Y, [5, 9]), "Cross-validating"),
        (lambda: rl.bias_variance(np.copy, Y, 1), "Refitting"),
        (lambda: rl.read_table(rl.datasets.example_file(), target="body_mass_g"), "Reading"),
    ],
)
def test_work_shows_a_bar_only_once_it_is_slow(work, title, monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", np.inf)
    work()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "PATIENCE", 0)
    work()
    assert title in capsys.readouterr().err


def test_one_bar_at_a_time_and_none_left_over_after_ctrl_c(monkeypatch, capsys):
    def interrupted(y):
        rl.ols(X, y)
        raise KeyboardInterrupt

    monkeypatch.setattr(progress, "PATIENCE", 0)
    with pytest.raises(KeyboardInterrupt) as kept:  # a notebook keeps the traceback too
        rl.bias_variance(interrupted, Y, 1)
    assert "Factoring" not in capsys.readouterr().err
    rl.ols(X, Y)
    assert "Factoring" in capsys.readouterr().err and kept.traceback


def test_a_bar_that_starts_midway_loses_no_item(monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", iter(range(99)).__next__)  # a second an item
    assert list(progress.progress("abcde", "Letters")) == list("abcde")
    assert "1/5" in capsys.readouterr().err


@pytest.mark.slow
def test_the_environment_turns_bars_off():
    code = "from regresslib import progress as p; p.PATIENCE = 0; print(*p.progress('ab', 'Bar'))"
    environment = {**os.environ, "TQDM_DISABLE": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"a", b"b"], b"")
