"""Numbers from books and papers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regresslib as rl

load = rl.datasets.load


def test_harrington_ex0(reference):
    table = np.loadtxt(reference / "book/ex0.txt")
    X, y = table[:, :2], table[:, 2]
    fit = rl.ols(X, y, intercept=False)
    assert_allclose(fit.coef, [3.00774324, 1.69532264], atol=5e-9)
    assert np.corrcoef(fit.predict(X), y)[0, 1] == pytest.approx(0.98647356, abs=5e-9)
    for k, value in [(1, 3.12204471), (0.001, 3.20175729)]:
        for intercept in [True, False]:
            assert_allclose(rl.lwlr(X, y, X[:1], k, intercept=intercept), [value], atol=5e-9)


def test_our_abalone_is_harringtons(reference):
    data = load("abalone")
    assert_allclose(np.c_[data.X, data.y], np.loadtxt(reference / "book/abalone.txt"))


@pytest.mark.parametrize(
    ("k", "expected"),
    [(10, [549.1182, 517.5712]), (1, [429.8906, 573.5261]), (0.1, [56.78284, 53680.93])],
)
def test_harrington_abalone_lwlr(k, expected):
    train, test = (load("abalone").subset(slice(start, start + 99)) for start in (0, 100))
    errors = [d.y - rl.lwlr(train.X, train.y, d.X, k, intercept=False) for d in (train, test)]
    assert_allclose(np.sum(np.square(errors), axis=1), expected, rtol=2e-7)


def test_harrington_abalone_least_squares():
    train, test = (load("abalone").subset(slice(start, start + 99)) for start in (0, 100))
    fit = rl.ols(train.X, train.y, intercept=False)
    assert np.sum((test.y - fit.predict(test.X)) ** 2) == pytest.approx(518.6363, abs=5e-5)


@pytest.mark.parametrize(
    ("eps", "step", "expected"),
    [
        (0.01, 199, [0.04, 0, 0.09, 0.03, 0.31, -0.64, 0, 0.36]),
        (0.001, 4999, [0.044, -0.011, 0.12, 0.022, 2.023, -0.963, -0.105, 0.187]),
    ],
)
def test_harrington_stagewise(eps, step, expected):
    data = load("abalone")
    path = rl.stagewise(data.X / data.X.var(axis=0), data.y, eps, step, standardize=False)
    assert_allclose(path.coefs[step], expected, atol=1e-12)


def test_hilbert_least_squares():
    data = load("hilbert")
    assert (1 / (np.arange(10)[:, None] + np.arange(1, 11)) == data.X).all()
    fit = rl.ols(data.X, data.y)
    assert np.abs(fit.coef).max() == pytest.approx(4.775e10, rel=2e-4)
    assert fit.intercept == pytest.approx(89644, rel=2e-4)
    assert (fit.rank, fit.score(data.X, data.y)) == (9, pytest.approx(1))


def test_hilbert_ridge():
    data = load("hilbert")
    fit = rl.ridge(data.X, data.y, 0.01)
    expected = [
        1.30443212, -1.89068259, -2.11762635, -1.92007014, -1.66880907,
        -1.43915365, -1.24415185, -1.08185894, -0.94716034, -0.8349426,
    ]  # fmt: skip
    assert_allclose(fit.coef, expected, atol=5e-9)
    assert fit.intercept == pytest.approx(1.7828471405439, abs=1e-12)
    assert fit.score(data.X, data.y) == pytest.approx(0.72515881, abs=5e-9)
    mistake = rl.ridge(np.c_[data.X, np.ones(10)], data.y, 0.01, intercept=False)
    assert_allclose(mistake.coef[[0, 9, 10]], [1.26490714, -0.77065234, 1.7485865], atol=5e-8)


def test_prostate_as_in_hastie_tibshirani_and_friedman():
    data = load("prostate")
    Z, old = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0, ddof=1), data.groups == "train"
    fit = rl.ols(Z[old], data.y[old])
    expected = [2.465, 0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267]
    assert_allclose([fit.intercept, *fit.coef], expected, atol=5e-4)
    assert np.mean((data.y[~old] - fit.predict(Z[~old])) ** 2) == pytest.approx(0.521, abs=5e-4)


def test_diabetes_as_in_least_angle_regression():
    data = load("diabetes")
    path = rl.lasso_path(data.X / data.X.std(axis=0) / np.sqrt(442), data.y)
    assert len(path.lams) == 13
    assert path.lams[0] == pytest.approx(1898.87, abs=5e-3)
    assert np.abs(path.coefs[-1]).sum() == pytest.approx(3459.978, abs=5e-4)
    entering = np.argsort((path.coefs != 0).argmax(axis=0)) + 1
    assert entering.tolist() == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1]
    assert np.sign(path.coefs[-4:, 6]).tolist() == [-1, 0, 0, 1]
    standardized = rl.lasso_path(data.X, data.y, standardize=True)
    assert_allclose(standardized.lams, path.lams * np.sqrt(442))


def test_halds_cement():
    data = load("cement")
    assert_allclose(rl.ols(data.X, data.y).coef, [1.5511, 0.5102, 0.1019, -0.1441], atol=5e-5)
    before, after = rl.ridge_path(data.X, data.y, [0.0143, 0.0145], standardize=True).coefs[:, 2]
    assert before > 0 > after
