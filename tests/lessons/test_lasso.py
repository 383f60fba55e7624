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

from .claims import claim

DIABETES = rl.datasets.load("diabetes")
NAMES = np.array(DIABETES.features)
Z, yc = zscore(DIABETES.X), DIABETES.y - DIABETES.y.mean()
PROSTATE = rl.datasets.load("prostate")


def fit(lam):
    return rl.lasso(Z, yc, lam).coef


@claim(
    "The strongest four are `bmi`, `s5`, `bp` and `s4`",
    "Ridge has made the coefficients small, but it has kept all ten",
    "Five coefficients are exactly zero. Of the six blood tests, the doctor needs only two",
    "the lasso has left `bmi` almost as long as least squares had it",
    "only three features were more correlated with the target",
)
def test_ridge_keeps_ten_features_and_the_lasso_five():
    assert list(NAMES[np.argsort(-np.abs(Z.T @ yc))[:4]]) == ["bmi", "s5", "bp", "s4"]
    ridge = rl.ridge(Z, yc, 4000).coef
    assert ridge.all() and np.abs(ridge).max() < np.abs(fit(0)).max() / 5
    assert list(NAMES[fit(4000) != 0]) == ["sex", "bmi", "bp", "s3", "s5"]
    assert fit(4000)[2] == pytest.approx(fit(0)[2], rel=0.05)


@claim(
    "`age` has the first turn, and takes credit for what other features explain better",
    "`age` is back at zero",
    "Here ten sweeps are as good as 200",
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_first_sweep_flatters_the_first_feature():
    one, two, ten = (Lasso(2000 / 442, max_iter=m, tol=0).fit(Z, yc).coef_ for m in (1, 2, 10))
    assert one[0] > 9 and two[0] == 0
    assert ten == pytest.approx(fit(4000), abs=0.02)


@claim("So the lasso's fit is the best one for that budget")
def test_no_fit_within_the_lassos_budget_has_a_lower_rss():
    w = fit(10_000)
    rivals = w + np.random.default_rng(0).normal(size=(2000, 10)) * (w != 0)
    rivals *= np.abs(w).sum() / np.abs(rivals).sum(axis=1, keepdims=True)
    assert np.sum((yc - rivals @ Z.T) ** 2, axis=1).min() > np.sum((yc - Z @ w) ** 2)


@claim(
    "reaches the corner at a budget of 1.2, and stays there. Ridge's $w_2$ is never zero",
    "ridge's dot rolls round the disc, while the lasso's stays in its corner",
    "Cut the budget to 1.2",
    "has $a = 2$ and $b = 0.8$, which is why you reached the corner at a budget of 1.2",
)
def test_the_lasso_rests_in_its_corner(says):
    explorer = explore.budgets()
    budgets, correlations = (control.positions for control in explorer.controls)
    assert "exactly" not in explorer.frame(*explorer.start).text
    for budget, rho in itertools.product(budgets, correlations):
        assert ("exactly 0" in explorer.update(budget, rho)) == (budget <= 1.2)
        assert explorers.optimum("ridge", budget, rho)[1] > 0.01
    assert np.ptp([explorers.optimum("ridge", budgets[0], rho)[1] for rho in correlations]) > 0.2
    assert list(explorers.BEST) == [2, 0.8]
    says(explorers.BEST[0] - explorers.BEST[1])


@claim(
    "a larger $\\lambda$ is a smaller budget",
    "the price is so high that the lasso buys nothing",
    "a budget of 30 matches a price of about 20,000",
    "You wanted two features, and got all ten",
    "the lasso spends 58.3, on four features. At the position before, 5,000, it spends 61.9",
    "That spends 61.9",
)
def test_price_and_budget_run_opposite_ways():
    spent = np.abs(rl.lasso_path(Z, yc, np.geomspace(10, 1e5, 60)).coefs).sum(axis=1)
    assert np.all(np.diff(spent) <= 0) and spent[-1] == 0
    assert [np.abs(fit(lam)).sum().round(1) for lam in (20_000, 6000, 5000)] == [30.1, 58.3, 61.9]
    assert [np.count_nonzero(fit(lam)) for lam in (20_000, 6000, 30)] == [2, 4, 10]


@claim(
    "move $c$ towards zero by $\\lambda/2$, stop if you get there, and then divide by $n$",
    "With the weak pull, the kink is the lowest point",
    "even the weakest pull moves the coefficient a little",
    "so it gives $c/(n + \\lambda)$",
)
@pytest.mark.parametrize("c", [-25, -10, -3, 6, 10, 11, 25])
def test_soft_thresholding_is_the_lowest_point(c):
    w = np.linspace(-3, 3, 6001)
    plain = 10 * w**2 - 2 * c * w
    assert w[np.argmin(plain + 20 * np.abs(w))] == pytest.approx((c - np.clip(c, -10, 10)) / 10)
    assert w[np.argmin(plain + 20 * w**2)] == pytest.approx(c / 30, abs=1e-3)


@claim("that is $(25 - 10) / 10 = 1.5$, just where the figure has its purple dot")
def test_the_worked_example_is_the_lowest_point(says):
    w = np.linspace(-1, 3.5, 181)
    says(w[np.argmin(10 * w**2 - 2 * 25 * w + 20 * np.abs(w))])


@claim(
    "each pulls with exactly $\\lambda/2$, in the direction of its coefficient",
    "each move changes what is left for the others",
    "No move can raise the cost, and as we go on sweeping, the coefficients settle",
    "we must divide our $\\lambda$ by $2n$ as well",
)
@pytest.mark.parametrize("lam", [1000, 4000, 15_000])
def test_sweeps_settle_where_the_pulls_are_tied(lam):
    w, costs, after = np.zeros(10), [], []
    for j in list(range(10)) * 150:
        w[j] = 0
        c = Z[:, j] @ (yc - Z @ w)
        w[j] = (c - np.clip(c, -lam / 2, lam / 2)) / len(yc)
        costs.append(np.sum((yc - Z @ w) ** 2) + lam * np.abs(w).sum())
        after.append(w.copy())
    assert np.diff(costs).max() < 1e-6 and np.abs(after[9] - w).max() > 1
    assert w == pytest.approx(lasso(DIABETES, lam), abs=1e-4)
    pulls = Z.T @ (yc - Z @ w)
    assert pulls[w != 0] == pytest.approx(np.sign(w[w != 0]) * lam / 2)
    assert np.abs(pulls[w == 0]).max() < lam / 2


@claim(
    "After `bmi` and `s5` comes `bp`, but the fourth is `s3`",
    "Seven features are in before `s4` joins them, at $\\lambda = 800$",
    "s4 is the eighth",
)
def test_the_readout_gives_the_order_of_entry():
    explorer = explore.features_entering()
    assert explorer.frame(*explorer.start).text.endswith("2 in: bmi, s5.")
    assert explorer.update(12_000).endswith("4 in: bmi, s5, bp, s3.")
    assert "7 in" in explorer.update(1000) and "s4" not in explorer.update(1000)
    assert "8 in" in explorer.update(800) and explorer.update(800).endswith("s4.")


@claim(
    "three features do nearly as well as ten on these patients",
    "most of that gap comes from shrinking, which the refit undoes",
)
def test_refitting_three_features_closes_most_of_the_gap_to_all_ten():
    short = rl.lasso(Z, yc, 15_000)
    assert list(NAMES[short.coef != 0]) == ["bmi", "bp", "s5"]
    three = Z[:, short.coef != 0]
    refit, full = rl.ols(three, yc).score(three, yc), rl.ols(Z, yc).score(Z, yc)
    assert refit > max((short.score(Z, yc) + full) / 2, 0.9 * full)


@claim(
    "`s4` is strongly correlated with `s3` and `s5`",
    "once you know those two, you can make a good guess at it",
    "Now `s4` has one of the largest coefficients",
    "It had a zero only because other tests had already said what it has to say",
)
def test_s4_stands_in_for_the_tests_removed():
    assert np.abs(np.corrcoef(Z.T)[7, [6, 8]]).min() > 0.6
    assert rl.ols(Z[:, [6, 8]], Z[:, 7]).score(Z[:, [6, 8]], Z[:, 7]) > 2 / 3
    again = rl.lasso(np.delete(Z, [6, 8], axis=1), yc, 4000).coef
    assert fit(4000)[7] == 0 and 6 in np.argsort(-np.abs(again))[:3]
    assert rl.lasso(np.delete(Z, [1, 3], axis=1), yc, 4000).coef[5] == 0  # not just any two


@claim(
    "There are twelve knots for ten features, because `s3` leaves and comes back",
    "returns with the *opposite* sign",
    "the lines are straight from knot to knot",
    "`bmi` and `s5` set off at nearly 40,000, and `bp` at about 20,000",
    "There is no point in trying a larger $\\lambda$ than this one",
)
def test_the_path_is_straight_between_twelve_knots():
    path = rl.lasso_path(Z, yc)
    assert np.count_nonzero(path.lams) == 12
    entered = [list(NAMES[fit(lam) != 0]) for lam in (40_000, 37_000, 20_000, 19_000)]
    assert entered == [[], ["bmi", "s5"], ["bmi", "s5"], ["bmi", "bp", "s5"]]
    assert [np.sign(fit(lam)[6]) for lam in (150, 70, 30)] == [-1, 0, 1]
    for i in range(12):
        middle = lasso(DIABETES, path.lams[i : i + 2].mean())
        assert middle == pytest.approx(path.coefs[i : i + 2].mean(axis=0), abs=1e-3)
    top = 2 * np.abs(Z.T @ yc).max()
    assert fit(0.999 * top).any() and not fit(1.001 * top).any()


@claim(
    "on average it is the worst of the four",
    "the same features, refitted, do as well as all eight",
    "At this $\\lambda$ it shrinks them too much",
)
def test_the_lassos_loss_on_prostate_is_the_price_of_shrinkage():
    P, y, rng, errors = zscore(PROSTATE.X, ddof=1), PROSTATE.y, np.random.default_rng(5), []
    for _ in range(100):
        old, new = np.split(rng.permutation(97), [67])
        fits = rl.lasso(P[old], y[old], 28), rl.ols(P[old], y[old]), rl.ridge(P[old], y[old], 24)
        kept = P[:, fits[0].coef != 0]
        guesses = [one.predict(P[new]) for one in fits]
        guesses.append(rl.ols(kept[old], y[old]).predict(kept[new]))
        errors.append(np.mean((y[new] - guesses) ** 2, axis=1))
    shrunk, plain, ridge, refit = np.mean(errors, axis=0)
    assert shrunk > 1.05 * max(plain, ridge, refit) and refit < 1.02 * plain


@claim(
    "Its correlation with the target is 0.55, higher than that of prostate weight",
    "correlated at about 0.67 with both `lcavol` and `svi`",
    "one is above 0.5",
)
def test_lcp_is_redundant_and_not_irrelevant(says):
    correlations = np.corrcoef(PROSTATE.X.T, PROSTATE.y)
    says(correlations[5, -1])
    assert correlations[5, -1] > max(correlations[1, -1], 0.5)
    assert correlations[5, [0, 4]] == pytest.approx(0.67, abs=0.01)
    assert list(np.flatnonzero(lasso(PROSTATE, 40))) == [0, 1, 4]


@claim("beat ridge where a few features matter a lot, and to lose where many matter a little")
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
    assert sorted(text.get_text() for text in ax.texts) == sorted([*NAMES, "s3 leaves"])


def test_no_ellipse_is_cut_at_the_smallest_budget():
    explorer = explore.budgets()
    correlations = explorer.controls[1].positions
    for correlation, ax in itertools.product(correlations, explorer.figure.axes):
        explorer.update(explorer.controls[0].positions[0], correlation)
        x, y = max((line.get_xydata() for line in ax.lines), key=len).T
        left, right, bottom, top = ax.axis()
        assert left < np.nanmin(x) and np.nanmax(x) < right
        assert bottom < np.nanmin(y) and np.nanmax(y) < top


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
    lams = sorted(explore.features_entering().controls[0].positions)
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
