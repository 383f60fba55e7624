"""Some answers are stated, with no code to show for them. Each is worked out here instead."""

import numpy as np
import pytest
from scipy.linalg import hilbert
from sklearn.linear_model import Lasso, Ridge

import regresslib as rl
from regresslib import explore
from regresslib.exercises import EXERCISES

from ..lessons.test_notebooks import NOTEBOOKS, code_cells


def standardised_diabetes():
    data = rl.datasets.load("diabetes")
    return data, (data.X - data.X.mean(axis=0)) / data.X.std(axis=0)


def read_residuals():
    """The panel of the lesson's own plot in which a parabola explains the most."""
    (cell,) = (c for path in NOTEBOOKS for c in code_cells(path) if "Three residual plots" in c)
    scope = {"np": np, "plots": rl.plots}
    setup, _, plot = cell.partition("\n")
    exec(setup, scope)
    axes = eval(plot, scope).figure.axes

    def left_over(ax):
        x, y = ax.lines[0].get_data()
        return np.var(y - np.polyval(np.polyfit(x, y, 2), x)) / np.var(y)

    return min(axes, key=left_over).get_title()


def trust_a_prediction():
    times = rl.datasets.load("mcycle").X[:, 0]
    queries = {"A": -10, "B": 25, "C": 70}
    (inside,) = (name for name, time in queries.items() if times.min() < time < times.max())
    return inside


def read_trace():
    """The coefficient that loses the most between least squares and λ = 100."""
    data, Z = standardised_diabetes()
    start, later = (np.abs(Ridge(lam).fit(Z, data.y).coef_) for lam in [0.01, 100])
    return data.features[np.argmax(start - later)]


def price_for_budget():
    data, Z = standardised_diabetes()
    for lam in sorted(explore.lasso_path(data).controls[0].positions):
        fit = Lasso(lam / (2 * len(Z)), max_iter=100_000).fit(Z, data.y)
        if np.abs(fit.coef_).sum() <= 60:
            return lam


def diagnose():
    """The one change that helps a ridge model whose test error is far above its training error."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 300, 34))
    y = X[..., :5].sum(axis=2) / 4 + rng.normal(0, 0.6, (200, 300))

    def errors(lam, p):
        fits = (rl.ridge(A[:40, :p], b[:40], lam) for A, b in zip(X, y, strict=True))
        squares = np.square(y - [fit.predict(A[:, :p]) for fit, A in zip(fits, X, strict=True)])
        return squares[:, :40].mean(), squares[:, 40:].mean()

    training, test = errors(0.1, 30)
    assert test > 10 * training
    changes = {"A": errors(1, 30)[1], "B": errors(0.01, 30)[1], "C": errors(0.1, 34)[1]}
    (better,) = (name for name, error in changes.items() if error < test)
    return better


def read_directions():
    d = np.linalg.svd(hilbert(10), compute_uv=False)
    return np.sum(d**2 / (d**2 + 1e-6) > 0.5)


WORKED = {
    work.__name__.replace("_", "-"): work
    for work in [
        read_residuals, trust_a_prediction, read_trace, price_for_budget, diagnose, read_directions,
    ]
}  # fmt: skip
STATED = [name for name, task in EXERCISES.items() if "```python" not in task.solution()]


@pytest.mark.parametrize("name", sorted({*STATED, *WORKED}))
def test_a_stated_answer_is_the_one_worked_out(name):
    answer, task = WORKED[name](), rl.exercise(name)
    assert task.check(answer).passed and task.hint()
    assert f"**{answer if isinstance(answer, str) else format(answer, 'g')}**" in task.solution()
