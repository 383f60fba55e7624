"""What lesson 01 says of least squares, recomputed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import null_space

import regresslib as rl
from regresslib import explore, plots

WAVE, ABALONE = rl.datasets.load("wave"), rl.datasets.load("abalone")
x = WAVE.X[:, 0]


def test_noise_of_mean_zero_is_enough_to_be_right_on_average():
    rng = np.random.default_rng(0)
    noises = x * (rng.exponential(size=(500, 200)) - 1)  # skewed, and of unequal variance
    noises += np.roll(noises, 1, axis=1)  # and dependent
    slopes = np.array([rl.ols(x, 3 + 1.7 * x + noise).coef[0] for noise in noises])
    assert abs(slopes.mean() - 1.7) < 3 * slopes.std() / np.sqrt(500)


def test_the_growing_noise_has_no_pattern_and_leaves_the_line_alone():
    explorer = explore.growing_noise()
    texts = [explorer.frame(i).text for i in [0, 24, 13]]
    assert len({text.split(". ")[0] for text in texts}) == 1 and texts[2].endswith("R² 0.50.")
    points, line = explorer.moving
    residuals = points.get_ydata() - np.interp(points.get_xdata(), *line.get_data())
    assert abs(np.corrcoef(residuals[1:], residuals[:-1])[0, 1]) < 0.3


def test_the_abalones_residuals_fan_out():
    fitted = rl.ols(ABALONE.X, ABALONE.y).predict(ABALONE.X)
    fifths = np.array_split((ABALONE.y - fitted)[np.argsort(fitted)], 5)
    assert [fifths[0].std(), fifths[-1].std()] == pytest.approx([1.5, 3.3], abs=0.051)


def test_row_2051_is_twice_as_tall_as_any_and_halves_a_coefficient():
    rest = ABALONE.subset(np.arange(4177) != 2051)
    assert ABALONE.X[2051, 3] > 2 * rest.X[:, 3].max()
    ratio = rl.ols(ABALONE.X, ABALONE.y).coef[3] / rl.ols(rest.X, rest.y).coef[3]
    assert ratio == pytest.approx(0.5, abs=0.03)


def test_the_ring_goes_round_its_row():
    picture = plots.scatters({"": ([1, 2, 3], [4, 9, 5])}, line=(0, 0), ring=1, alt="-")
    (ax,) = picture.figure.axes
    assert ax.lines[-1].get_xydata().tolist() == [[2, 9]] and ax.texts[0].get_text() == "row 1"


def test_a_perfect_fit_to_five_abalone_is_usually_worse_than_the_mean():
    rng = np.random.default_rng(0)
    samples = [ABALONE.subset(rng.choice(4177, 5, replace=False)) for _ in range(100)]
    assert np.median([rl.ols(s.X, s.y).score(ABALONE.X, ABALONE.y) for s in samples]) < 0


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


# Second answers to the exercises.


ABALONE = rl.datasets.load("abalone")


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
