"""What lesson 04 says of the lasso holds, and its pictures show it."""

import ast
import itertools
import re

import numpy as np
import pytest
from regresslib.lessons.lasso import explorers
from scipy.stats import zscore
from sklearn.linear_model import Lasso

import regresslib as rl
from regresslib import explore
from regresslib.shipped import folder

DIABETES = rl.datasets.load("diabetes")


def test_refitting_three_features_closes_most_of_the_gap_to_all_ten():
    X, y = DIABETES.X, DIABETES.y
    lasso = rl.lasso(X, y, 15_000, standardize=True)
    three = X[:, lasso.coef != 0]
    assert three.shape[1] == 3
    assert rl.ols(three, y).score(three, y) > (lasso.score(X, y) + rl.ols(X, y).score(X, y)) / 2


def test_the_lassos_win_on_prostate_does_not_survive_other_splits():
    data, rng, gaps = rl.datasets.load("prostate"), np.random.default_rng(5), []
    for _ in range(100):
        old, new = map(data.subset, np.split(rng.permutation(97), [67]))
        fits = rl.lasso(old.X, old.y, 28, standardize=True), rl.ols(old.X, old.y)
        gaps.append(np.subtract(*(np.mean((new.y - fit.predict(new.X)) ** 2) for fit in fits)))
    assert np.mean(gaps) > 0 and np.median(gaps) > 0


@pytest.mark.parametrize(("matter", "winner"), [(2, "lasso"), (20, "ridge")])
def test_the_lasso_suits_a_few_large_effects_and_ridge_many_small_ones(matter, winner):
    rng, lams = np.random.default_rng(0), np.geomspace(0.3, 300, 30)
    w, errors = (np.arange(20) < matter) / np.sqrt(matter), {"lasso": 0, "ridge": 0}
    for _ in range(20):
        X = rng.normal(size=(40, 20))
        y = X @ w + rng.normal(size=40)
        for name, path in [("lasso", rl.lasso_path), ("ridge", rl.ridge_path)]:
            errors[name] += np.sum((path(X, y, lams).coefs - w) ** 2, axis=1)
    assert min(errors, key=lambda name: errors[name].min()) == winner


def test_the_path_marks_its_twelve_knots_and_names_the_feature_that_leaves():
    ax = explore.lasso_path(DIABETES).figure.axes[0]
    marks = {m: [line.get_xdata()[0] for line in ax.lines if line.get_marker() == m] for m in "oX"}
    assert len(marks["o"]) == 11
    # The exit is at 2.18 in scikit-learn's lars_path, for columns of length 1 and RSS / 2.
    assert marks["X"] == pytest.approx([2.18 * 2 * np.sqrt(442)], rel=0.01)
    assert [text.get_text() for text in ax.texts] == ["s3 leaves"]


def test_no_ellipse_is_cut_at_the_smallest_budget():
    explorer = explore.budgets()
    correlations = explorer.controls[1].positions
    for correlation, ax in itertools.product(correlations, explorer.figure.axes):
        explorer.update(explorer.controls[0].positions[0], correlation)
        x, y = max((line.get_xydata() for line in ax.lines), key=len).T
        left, right, bottom, top = ax.axis()
        assert left < np.nanmin(x) and np.nanmax(x) < right
        assert bottom < np.nanmin(y) and np.nanmax(y) < top


def test_a_light_lasso_ties_with_least_squares_on_prostate():
    data, rng, errors = rl.datasets.load("prostate"), np.random.default_rng(6), []
    for _ in range(100):
        old, new = map(data.subset, np.split(rng.permutation(97), [67]))
        fits = rl.lasso(old.X, old.y, 5, standardize=True), rl.ols(old.X, old.y)
        errors.append([np.mean((new.y - fit.predict(new.X)) ** 2) for fit in fits])
    for light, plain in [np.mean(errors, axis=0), np.median(errors, axis=0)]:
        assert light == pytest.approx(plain, rel=0.05)


@pytest.mark.parametrize(("rho", "b"), list(itertools.product([-0.8, 0.4, 0.9], [-1.5, 0.8])))
def test_the_derived_second_knot_is_that_of_the_path(rho, b):
    u, v = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    X = np.column_stack([u, rho * u + np.sqrt(1 - rho**2) * v])
    path = rl.lasso_path(X, X @ [2, b] + u * v)
    assert path.lams[1] == pytest.approx(rl.exercise("second-knot").answer(4, rho, 2, b))
    assert path.coefs[1] == pytest.approx([2 - abs(b), 0])


# Second answers to the exercises.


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
    source = (folder("notebooks") / "source/lasso/lesson.py").read_text(encoding="utf-8")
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


@pytest.mark.parametrize("correlation", [-0.8, 0, 0.4, 0.8])
@pytest.mark.parametrize("budget", [0.15, 0.9, 2.1])
@pytest.mark.parametrize(("method", "power"), [("ridge", 2), ("lasso", 1)])
def test_no_point_of_the_budget_beats_the_one_drawn(method, power, budget, correlation):
    angle = np.linspace(0, 2 * np.pi, 4001)
    edge = np.column_stack([np.cos(angle), np.sin(angle)])
    edge *= (budget / np.sum(np.abs(edge) ** power, axis=1, keepdims=True)) ** (1 / power)
    w = explorers.optimum(method, budget, correlation)
    gaps = np.vstack([w, edge]) - explorers.BEST
    errors = np.sum(gaps @ [[1, correlation], [correlation, 1]] * gaps, axis=1)
    assert np.sum(np.abs(w) ** power) == pytest.approx(budget)
    assert errors[0] <= errors[1:].min() + 1e-9
