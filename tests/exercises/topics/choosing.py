"""Lesson 07."""

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import regresslib as rl


def judge_cell(stem, **scope):
    """The variables of the cell that makes the output for a lesson's last exercise."""
    from ...lessons.test_notebooks import NOTEBOOKS, source_of

    (path,) = (path for path in NOTEBOOKS if path.stem == stem)
    text = source_of(path).read_text(encoding="utf-8").partition("### 4. Judge")[2]
    scope |= {"np": np, "rl": rl}
    exec(text.split("# %%")[1], scope)
    return scope


def loo_shortcut(residuals, leverage):
    return np.average(residuals**2 * (1 - leverage) ** -2.0)


def one_se_rule(lams, mse, se):
    lowest, error = min(zip(mse, se, strict=True), key=lambda pair: pair[0])
    return max(lam for lam, value in zip(lams, mse, strict=True) if value - lowest < error)


def scale_held_out(train, held):
    centre = train.sum(axis=0) / len(train)
    return (held - centre) * np.sqrt(len(train)) / np.linalg.norm(train - centre, axis=0)


def honest_error():
    train, test = map(rl.datasets.load("prostate").subset, ["train", "test"])
    Z = scale_held_out(train.X, train.X)
    fit = RidgeCV([1, 3, 10, 30, 100]).fit(Z, train.y)
    return np.mean((test.y - fit.predict(scale_held_out(train.X, test.X))) ** 2)


def group_folds(X, y, groups, K):
    split = PredefinedSplit([sorted(set(groups)).index(label) % K for label in groups])
    return np.mean((y - cross_val_predict(LinearRegression(), X, y, cv=split)) ** 2)


def paired_error(se_a, se_b, rho):
    """From four folds that have these standard errors and this correlation."""
    u, v = np.sqrt(3) * np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    a, b = se_a * u, se_b * (rho * u + np.sqrt(1 - rho**2) * v)
    return np.std(a - b, ddof=1) / 2


def which_folds():
    """Draw further samples from the same patients, and see which promise is kept."""
    cell, rng = judge_cell("07-choosing"), np.random.default_rng(1)
    who = np.repeat(np.arange(30), 100)
    X = cell["typical"][who] + rng.normal(0, 0.1, (3000, 40))
    y = cell["level"][who] + rng.normal(0, 0.5, 3000)
    error = {
        lam: np.mean((y - Ridge(lam).fit(cell["blood"], cell["marker"]).predict(X)) ** 2)
        for lam in [1, 1000]
    }
    options = {"A": (1000, 3.6), "B": (1, 0.4), "C": (1, 11), "D": (1000, 2.7)}
    best = min(error, key=error.get)
    (right,) = (k for k, (lam, e) in options.items() if lam == best and 0.7 < e / error[lam] < 1.4)
    return right


SECOND = {
    work.__name__.replace("_", "-"): work
    for work in [
        loo_shortcut, one_se_rule, scale_held_out, honest_error, group_folds, paired_error,
        which_folds,
    ]
}  # fmt: skip
