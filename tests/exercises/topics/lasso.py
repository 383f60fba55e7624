"""Second answers to the exercises of lesson 04."""

import ast
import re

import numpy as np
from scipy.stats import zscore
from sklearn.linear_model import Lasso

import regresslib as rl
from regresslib import explore
from regresslib.shipped import folder


def lasso(data, lam):
    model = Lasso(lam / (2 * len(data.y)), tol=1e-10, max_iter=100_000)
    return model.fit(zscore(data.X), data.y).coef_


def projected_steps(X, y, lam, sweeps):
    """A Newton step on each coefficient, cut off at zero, with the residual kept up to date."""
    w, residual = [0.0] * X.shape[1], y.copy()
    for j in list(range(X.shape[1])) * sweeps:
        slope, curvature = lam - 2 * X[:, j] @ residual, 2 * np.sum(X[:, j] ** 2)
        change = max(-slope / curvature, -w[j])
        w[j] += change
        residual -= change * X[:, j]
    return w


def second_knot(n, rho, a, b):
    """Where the second inner product meets either edge of the dead zone."""
    first, second = n * (a + rho * b), n * (rho * a + b)
    return max(2 * (second - rho * first) / (edge - rho) for edge in [1, -1])


def audit_a_lasso():
    """The λ at which scikit-learn gives the coefficients that the lesson prints."""
    source = (folder("notebooks") / "source" / "04-lasso.py").read_text(encoding="utf-8")
    sent = ast.literal_eval(re.search(r"sent = np.array\((.+)\)", source)[1])
    data, lams = rl.datasets.load("diabetes"), {"A": 1000, "B": 500, "C": 2000}
    (found,) = (key for key in lams if np.allclose(lasso(data, lams[key]), sent, atol=1e-3))
    return found


def price_for_budget():
    data = rl.datasets.load("diabetes")
    lams = sorted(explore.lasso_path(data).controls[0].positions)
    return next(lam for lam in lams if np.abs(lasso(data, lam)).sum() <= 60)


def related_but_zero():
    data = rl.datasets.load("prostate")
    correlations = zscore(data.X).T @ zscore(data.y) / len(data.y)
    (j,) = np.flatnonzero((lasso(data, 40) == 0) & (correlations > 0.5))
    return data.features[j]


SECOND = {
    "soft-threshold": lambda z, t: z - np.clip(z, -t, t),
    "non-negative-lasso": projected_steps,
    "second-knot": second_knot,
    "audit-a-lasso": audit_a_lasso,
    "first-knot": lambda X, y: max(abs(2 * sum(x * y)) for x in X.T),
    "price-for-budget": price_for_budget,
    "related-but-zero": related_but_zero,
}
