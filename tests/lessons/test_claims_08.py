"""What lesson 08 says of the SVD, of conditioning and of ridge's gain."""

import numpy as np
import pytest

import regresslib as rl
from regresslib import plots

H = rl.datasets.load("hilbert").X


def distance(w, lams, sigma=0.01):
    """The lesson's formula for the mean squared distance of ridge from the truth."""
    _, d, Vt = np.linalg.svd(H)
    lams = np.asarray(lams)[:, None]
    return np.sum((lams**2 * (Vt @ w) ** 2 + sigma**2 * d**2) / (d**2 + lams) ** 2, axis=1)


def test_the_picture_sends_each_direction_to_an_axis_of_the_ellipse():
    X = np.array([[1.4, 1.2], [0.4, 0.8]])
    left, right = plots.svd(X).figure.axes
    v, du = (np.array([arrow.get_xy()[0] for arrow in ax.patches]) for ax in (left, right))
    assert v @ v.T == pytest.approx(np.eye(2))
    assert du == pytest.approx(v @ X.T)
    radii = np.linalg.norm(right.lines[0].get_xydata(), axis=1)
    assert np.linalg.norm(du, axis=1) == pytest.approx([radii.max(), radii.min()], rel=0.01)


def test_the_picture_refuses_a_matrix_that_it_cannot_draw():
    with pytest.raises(ValueError, match="X is 10 × 10"):
        plots.svd(H)


def test_the_formula_gives_the_measured_distance():
    rng, lams, w = np.random.default_rng(1), [1e-6, 4e-4, 1], np.ones(10)
    targets = H @ w + rng.normal(0, 0.01, (600, 10))
    coefs = np.array([rl.ridge_path(H, y, lams, intercept=False).coefs for y in targets])
    measured = np.sum((coefs - w) ** 2, axis=2).mean(axis=0)
    assert measured == pytest.approx(distance(w, lams), rel=0.15)


def test_ridge_recovers_a_truth_only_along_the_strong_directions():
    lams = np.logspace(-12, 4, 400)
    assert distance(np.ones(10), lams).min() < 0.1
    assert 8 < distance((-1.0) ** np.arange(10), lams).min() < 10


def test_at_like_condition_numbers_abalone_is_pinned_down_and_cement_is_not():
    abalone, cement = (rl.datasets.load(name) for name in ["abalone", "cement"])
    first, second = (rl.condition_number(data.X, standardize=True) for data in [abalone, cement])
    assert first == pytest.approx(second, rel=0.2)
    assert rl.infer(abalone.X, abalone.y).t[abalone.features.index("whole")] > 10
    assert rl.infer(cement.X, cement.y).p.min() > 0.05
