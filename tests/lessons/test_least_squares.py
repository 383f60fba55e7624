"""What lesson 01 says of least squares, recomputed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import null_space

import regresslib as rl
from regresslib import explore, plots

from .claims import claim

WAVE, ABALONE = rl.datasets.load("wave"), rl.datasets.load("abalone")
x, y = WAVE.X[:, 0], WAVE.y
X = np.c_[np.ones(200), x]
LINE = rl.ols(x, y)


def rss(w):
    return np.sum((y - X @ w) ** 2)


def rmse(fit, data):
    return np.sqrt(np.mean((data.y - fit.predict(data.X)) ** 2))


@claim(
    "The best intercept falls from 3.25 to 3.0, where RSS is 1.23. A steeper line has to start "
    "lower, or it would pass above most of the points.",
    "Then set the slope to 1.7",
    "until RSS is below 1.5. The best is slope 1.7, intercept 3.0.",
    "our best by hand was 1.23",
)
def test_a_steeper_line_needs_a_lower_intercept(says):
    explorer = explore.line_by_hand()
    slopes, intercepts = (np.array(control.positions) for control in explorer.controls)
    grid = np.array([[rss([b, w]) for b in intercepts] for w in slopes])
    assert slopes[[2, 7]] == pytest.approx([1.2, 1.7]) and explorer.start[0] == 2
    says(intercepts[grid[2].argmin()], intercepts[grid[7].argmin()], grid[7].min())
    assert rss([LINE.intercept, *LINE.coef]) < grid.min() == grid[7].min() < 1.5
    assert explorer.frame(7, grid[7].argmin()).text.endswith("1.23")
    assert np.mean(3.25 + 1.7 * x > y) > 0.9


@claim(r"\text{gradient of RSS} = -2 X^\top r")
def test_the_gradient_is_the_tilt_of_the_bowl():
    w = np.array([3.4, 1.2])
    tilts = [(rss(w + step) - rss(w - step)) / 2e-4 for step in 1e-4 * np.eye(2)]
    assert_allclose(tilts, -2 * X.T @ (y - X @ w))


@claim("In the picture $r = (-1, 2, -1)$, and the column $x$ is $(0, 1, 2)$.")
def test_the_lamps_labels_are_its_fit():
    fitted = rl.ols([0, 1, 2], [2, 6, 4]).predict([0, 1, 2])
    assert_allclose([fitted, [2, 6, 4] - fitted], [[3, 4, 5], [-1, 2, -1]])
    labels = {text.get_text() for text in plots.lamp_above_the_floor().figure.axes[1].texts}
    assert {"targets (2, 6, 4)", "best line (3, 4, 5)", "residuals (−1, 2, −1)"} <= labels


@claim("$R^2$ is the square of the correlation between $x$ and $y$")
@pytest.mark.parametrize("seed", range(5))
def test_r2_is_the_squared_correlation(seed):
    u, v = np.random.default_rng(seed).exponential(size=(2, 12))
    fit = rl.ols(u, v)
    assert fit.score(u, v) == pytest.approx(np.corrcoef(u, v)[0, 1] ** 2)


@claim(
    "The correlation falls from 0.99 to 0.58, and $R^2$ falls with it. But the line does not move",
    "The correlation falls from 0.99 to 0.58, and the line is the same.",
)
def test_stretching_the_residuals_leaves_the_line_alone():
    explorer = explore.growing_noise()
    assert [explorer.controls[0].positions[i] for i in (2, 18)] == [1, 9]
    assert [explorer.frame(i).text for i in (2, 18)] == [
        "Intercept 3.01, slope 1.68. Correlation 0.99, R² 0.98.",
        "Intercept 3.01, slope 1.68. Correlation 0.58, R² 0.33.",
    ]
    points, line = explorer.moving
    residuals = points.get_ydata() - np.interp(points.get_xdata(), *line.get_data())
    assert abs(np.corrcoef(residuals[1:], residuals[:-1])[0, 1]) < 0.3


@claim(r"All four give the same line, $\hat{y} = 3 + 0.5x$, and the same $R^2$ of two thirds.")
@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_anscombes_sets_share_a_line_and_a_score(name):
    part = rl.datasets.load("anscombe").subset(name)
    fit = rl.ols(part.X, part.y)
    assert_allclose([fit.intercept, *fit.coef, fit.score(part.X, part.y)], [3, 0.5, 2 / 3], 0, 3e-3)


@claim("In the third, one stray point tilts the line. In the fourth, a single point decides")
def test_one_point_moves_anscombes_third_and_fourth_lines():
    third, fourth = (rl.datasets.load("anscombe").subset(name) for name in ["III", "IV"])
    rest = third.subset(third.y < third.y.max())
    assert rl.ols(rest.X, rest.y).coef[0] < 0.35
    assert np.ptp(np.sort(fourth.X[:, 0])[:-1]) == 0


@claim("For all its $R^2$ of 0.976, the line underfits", "On wave, R² is 0.976.")
def test_the_residuals_of_wave_can_be_predicted(says):
    says(LINE.score(x, y))
    assert np.mean(np.sign(y - LINE.predict(x)) == np.sign(np.sin(30 * x))) > 0.85


@claim("An extra 0.1 of shell weight adds about 0.86 rings.")
def test_a_coefficient_is_a_change_in_the_prediction(says):
    fit, row = rl.ols(ABALONE.X, ABALONE.y), ABALONE.X[:1]
    says(0.1, (fit.predict(row + 0.1 * np.eye(8)[7]) - fit.predict(row))[0])


@claim(
    "Meatier animals are older on the whole. But of two animals that match in every other "
    "feature, total weight included, the meatier tends to be the younger."
)
def test_among_matched_abalone_the_meatier_is_younger():
    meat, others = ABALONE.X[:, 5], np.delete(ABALONE.X, 5, axis=1)
    assert np.corrcoef(meat, ABALONE.y)[0, 1] > 0.4
    others = others / others.std(axis=0)
    rows = np.arange(0, 4177, 4)
    twins = [np.argpartition(np.sum((others - others[i]) ** 2, axis=1), 1)[:2] for i in rows]
    first, second = np.transpose(twins)
    agree = (meat[first] - meat[second]) * (ABALONE.y[first] - ABALONE.y[second])
    assert np.sum(agree < 0) > 1.2 * np.sum(agree > 0)


@claim(
    "As the rows run out, the fit *looks* better and *predicts* worse.",
    "With few rows, the training error flatters.",
    "we miss by about two rings, where guessing the mean misses by about three",
)
def test_few_rows_overfit():
    rng, errors = np.random.default_rng(0), []
    for _ in range(30):
        order = rng.permutation(4177)
        test = ABALONE.subset(order[-1000:])
        for n in [10, 20, 50, 3000]:
            few = ABALONE.subset(order[:n])
            fit = rl.ols(few.X, few.y)
            errors.append([rmse(fit, few), rmse(fit, test)])
    training, held_out = np.median(np.reshape(errors, (30, 4, 2)), axis=0).T
    assert all(np.diff(training) > 0) and all(np.diff(held_out) < 0)
    assert [round(held_out[-1]), round(ABALONE.y.std())] == [2, 3]


@claim(
    "This happens whenever one column can be made exactly by adding up multiples of the others",
    "it *must* happen when there are more coefficients than rows",
    "picks the fit with the smallest coefficients",
)
@pytest.mark.parametrize("seed", range(3))
def test_fits_tie_and_the_smallest_is_picked(seed):
    rng = np.random.default_rng(seed)
    parts = rng.normal(size=(20, 3))
    for table in [np.c_[parts, parts.sum(axis=1)], rng.normal(size=(4, 4))]:
        ties = null_space(np.c_[np.ones(len(table)), table])
        fit = rl.ols(table, rng.normal(size=len(table)))
        assert ties.shape[1] == 1 and fit.coef @ ties[1:, 0] == pytest.approx(0, abs=1e-9)


@claim(
    "The guard is wrong both times, and the rank is right both times.",
    "sixty small factors make a number too tiny for the computer to store",
    "rounding leaves it just off, and twenty huge factors then multiply it",
)
@pytest.mark.parametrize("seed", range(3))
def test_the_determinant_misleads_both_ways(seed):
    rng = np.random.default_rng(seed)
    healthy, parts = rng.normal(size=(200, 60)) / 10_000, rng.normal(size=(200, 20)) * 1000
    broken = np.c_[parts, parts @ rng.normal(size=20)]
    assert [np.linalg.matrix_rank(healthy), np.linalg.matrix_rank(broken)] == [60, 20]
    assert np.linalg.det(healthy.T @ healthy) == 0
    assert -np.inf < np.linalg.slogdet(healthy.T @ healthy)[1] < np.log(5e-324)
    factors = np.linalg.svd(broken.T @ broken, compute_uv=False)
    assert 0 < factors[-1] < 1e-4 and factors[-2] > 1e7


@claim(
    "going by way of the inverse can waste many of them",
    "Digits are lost as soon as we form $X^\\top X$",
)
@pytest.mark.parametrize("seed", range(5))
def test_solving_beats_inverting_and_qr_beats_both(seed):
    X = np.vander(np.random.default_rng(seed).uniform(size=200), 10)
    y, (Q, R) = X.sum(axis=1), np.linalg.qr(X)
    answers = [
        np.linalg.inv(X.T @ X) @ (X.T @ y),
        np.linalg.solve(X.T @ X, X.T @ y),
        np.linalg.solve(R, Q.T @ y),
    ]
    inverted, solved, factored = (np.abs(y - X @ w).max() for w in answers)
    assert inverted > solved > factored
    assert_allclose(answers[2], 1, atol=1e-6)


@claim("the fit is right to twelve decimals. `rl.ols` uses QR, and does as well.")
def test_the_library_keeps_twelve_decimals():
    powers = np.vander(x, 10, increasing=True)
    total = powers.sum(axis=1)
    assert np.abs(total - rl.ols(powers, total).predict(powers)).max() < 1e-12


@claim("Alone, shell weight reaches an R² of 0.39, against 0.53 for all eight.")
def test_the_best_single_feature(says):
    says(*(rl.ols(A, ABALONE.y).score(A, ABALONE.y) for A in [ABALONE.X[:, 7], ABALONE.X]))


@claim("halves its MSE on the other abalone, although its R² was already 0.87")
def test_the_line_that_should_bend_scores_well(says):
    length, whole = ABALONE.X[::20, [1, 4]].T
    says(rl.ols(length, whole).score(length, whole))
    assert worth_a_bend() == "C"


def test_the_ring_goes_round_its_row():
    picture = plots.scatters({"": ([1, 2, 3], [4, 9, 5])}, line=(0, 0), ring=1, alt="-")
    (ax,) = picture.figure.axes
    assert ax.lines[-1].get_xydata().tolist() == [[2, 9]] and ax.texts[0].get_text() == "row 1"


# Second answers to the exercises.


def normal_equations(X, y):
    return np.linalg.pinv(X) @ y


def one_best_fit(X):
    return null_space(X).size == 0


def fit_through(X, y, x0, y0):
    """By a Lagrange multiplier."""
    A, a = np.c_[np.ones(len(y)), X], np.r_[1, x0]
    b, *w, _ = np.linalg.solve(np.block([[A.T @ A, a[:, None]], [a, 0]]), np.r_[A.T @ y, y0])
    return b, w


def stretched_r2(r2, c):
    """By making three points with that R², and stretching their residuals."""
    x, r = np.array([-1, 0, 1]) / 2**0.5, np.array([1, -2, 1]) / 6**0.5
    y = 5 + r2**0.5 * x + c * (1 - r2) ** 0.5 * r
    return 1 - np.var(y - np.polyval(np.polyfit(x, y, 1), x)) / np.var(y)


def read_residuals():
    """The panel of the released plot in which a parabola explains the most."""
    u, e = np.linspace(0, 1, 80), np.random.default_rng(1).normal(size=(3, 80))
    panels = [0.6 * e[0], 6 * (u - 0.5) ** 2 - 0.5 + 0.2 * e[1], u * e[2]]
    return "ABC"[np.argmax([rl.ols(np.c_[u, u**2], r).score(np.c_[u, u**2], r) for r in panels])]


def best_single_feature():
    return ABALONE.frame.apply(lambda x: np.corrcoef(x, ABALONE.y)[0, 1] ** 2).idxmax()


def worth_a_bend():
    everyone = ABALONE.frame.assign(rings=ABALONE.y)
    some, others = everyone[::20], everyone.drop(everyone.index[::20])

    def mse(x, y, degree):
        fit = np.polyfit(some[x], some[y], degree)
        return np.mean((others[y] - np.polyval(fit, others[x])) ** 2)

    pairs = [("shell", "rings"), ("whole", "shucked"), ("length", "whole"), ("length", "diameter")]
    left = [mse(*pair, 2) / mse(*pair, 1) for pair in pairs]
    assert sorted(left)[0] < 0.5 and sorted(left)[1] > 1
    return "ABCD"[np.argmin(left)]


SECOND = {
    "normal-equations": normal_equations,
    "one-best-fit": one_best_fit,
    "read-residuals": read_residuals,
    "best-single-feature": best_single_feature,
    "fit-through": fit_through,
    "stretched-r2": stretched_r2,
    "worth-a-bend": worth_a_bend,
}


@claim("the animals with the least meat are the youngest")
def test_the_least_meaty_tenth_of_the_abalone_is_the_youngest():
    by_meat = ABALONE.y[np.argsort(ABALONE.frame["shucked"].to_numpy())]
    assert np.argmin([tenth.mean() for tenth in np.array_split(by_meat, 10)]) == 0
