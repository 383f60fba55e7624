"""What lesson 01 says of least squares, recomputed."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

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
