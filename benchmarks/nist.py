"""Correct digits on NIST's certified problems: `python -m benchmarks.nist FOLDER`."""

import re
import sys
import warnings
from pathlib import Path

import numpy as np

import regresslib as rl
from regresslib.checks import Array

NAMES = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NAMES += [f"Wampler{i}" for i in range(1, 6)]


def load(folder: Path, name: str) -> tuple[Array, Array, bool, Array]:
    """X, y, whether there is an intercept, and the certified coefficients (intercept first)."""
    lines = (folder / f"{name}.dat").read_text().splitlines()
    certified = [float(line.split()[1]) for line in lines[30:60] if re.match(r"\s*B\d+\s", line)]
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


def statsmodels(X: Array, y: Array, intercept: bool) -> Array:
    from statsmodels.api import OLS, add_constant

    with warnings.catch_warnings(action="ignore"):
        return OLS(y, add_constant(X) if intercept else X).fit().params


def main(folder: Path) -> None:
    print("| Problem | regresslib | scikit-learn | statsmodels |\n|---|--:|--:|--:|")
    for name in NAMES:
        X, y, intercept, certified = load(folder, name)
        scores = [
            digits(fit(X, y, intercept), certified) for fit in (ours, scikit_learn, statsmodels)
        ]
        print(f"| {name} | " + " | ".join(f"{score:.1f}" for score in scores) + " |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
