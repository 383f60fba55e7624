"""Correct digits on NIST's certified problems: `python -m benchmarks.nist FOLDER`."""

import re
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

import regresslib as rl
from regresslib.checks import Array

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{i}" for i in range(1, 6)]


def load(folder: Path, name: str, column: int = 1) -> tuple[Array, Array, bool, Array]:
    """X, y, whether there is an intercept, and the certified coefficients (intercept first).

    With `column=2`, their certified standard errors take their place.
    """
    lines = (folder / f"{name}.dat").read_text().splitlines()
    certified = [
        float(line.split()[column]) for line in lines[30:60] if re.match(r"\s*B\d+\s", line)
    ]
    table, intercept = np.loadtxt(lines[60:]), not name.startswith("NoInt")
    X = table[:, 1:]
    if X.shape[1] == 1:
        X = X ** np.arange(1, len(certified) - intercept + 1)
    return X, table[:, 0], intercept, np.array(certified)


def digits(found: Array, certified: Array) -> float:
    return float(-np.log10(np.clip(np.abs(found / certified - 1).max(), 1e-15, 1))) + 0.0


def ours(X: Array, y: Array, intercept: bool) -> Array:
    fit = rl.ols(X, y, intercept=intercept)
    return np.r_[[fit.intercept] * intercept, fit.coef]


def scikit_learn(X: Array, y: Array, intercept: bool) -> Array:
    from sklearn.linear_model import LinearRegression

    fit = LinearRegression(fit_intercept=intercept).fit(X, y)
    return np.r_[[fit.intercept_] * intercept, fit.coef_]


def statsmodels(X: Array, y: Array, intercept: bool) -> Any:
    from statsmodels.api import OLS, add_constant

    with warnings.catch_warnings(action="ignore"):
        return OLS(y, add_constant(X) if intercept else X).fit()


def our_errors(X: Array, y: Array, intercept: bool) -> Array:
    fit = rl.infer(X, y, intercept=intercept)
    return np.r_[[fit.intercept_se] * intercept, fit.se]


def main(folder: Path) -> None:
    print(
        "| Problem | regresslib | scikit-learn | statsmodels | SE, regresslib | SE, statsmodels |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name in NAMES:
        X, y, intercept, certified = load(folder, name)
        errors, peer = load(folder, name, 2)[3], statsmodels(X, y, intercept)
        found = [ours(X, y, intercept), scikit_learn(X, y, intercept), peer.params]
        cells = [f"{digits(coef, certified):.1f}" for coef in found]
        if errors.all():
            cells += [f"{digits(se, errors):.1f}" for se in (our_errors(X, y, intercept), peer.bse)]
        else:
            cells += ["exact fit"] * 2
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
