"""What people really pass, and what they are told when it is wrong."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import regresslib as rl

X, Y = [[1.0, 2], [2, 1], [3, 5], [4, 3], [6, 1], [5, 5]], [1.0, 3, 2, 5, 8, 4]
METHODS = {
    "ols": lambda X, y: rl.ols(X, y).coef,
    "ridge": lambda X, y: rl.ridge(X, y, 1, standardize=True).coef,
    "ridge_path": lambda X, y: rl.ridge_path(X, y).coefs,
    "lasso": lambda X, y: rl.lasso(X, y, 1).coef,
    "lasso_path": lambda X, y: rl.lasso_path(X, y).coefs,
    "stagewise": lambda X, y: rl.stagewise(X, y, 0.1, 9).coefs,
    "lwlr": lambda X, y: rl.lwlr(X, y, [[2, 2]], 1),
}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


@each_method
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[1, np.nan], *X[1:]], Y, "missing.*row index 0, column 1"),
        ([*X[:5], [None, 1]], Y, "missing.*row index 5"),
        (X, [*Y[:5], np.inf], "y has.*infinite.*index 5"),
        (X, pd.Series([*Y[:5], None], dtype="Float64"), "missing"),
        (np.ma.masked_equal(X, 6), Y, "missing.*row index 4"),
        ([*X[:5], [1, "n/a"]], Y, "text 'n/a' at row index 5, column 1"),
        (pd.DataFrame({"a": Y, "sex": list("MFMFMF")}), Y, "text 'M'.*column 'sex'"),
        (pd.date_range("2020", periods=6).to_numpy(), Y, "real numbers"),
        (np.array(X) * 1j, Y, "real numbers"),
        (np.array(X) * 1e200, Y, "Change their units"),
        ([], [], "empty"),
        (X, Y[:5], "6 rows but y has 5"),
        (X, X, "one column"),
        ([[1, 2], [3]], [1, 2], "differ in length"),
    ],
)
def test_bad_data_is_named(method, X, y, message):
    with pytest.raises(ValueError, match=message):
        method(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.ridge(X, Y, -1), "lam must be zero or positive"),
        (lambda: rl.ridge(X, Y, [1, 2]), "one number"),
        (lambda: rl.lasso(X, Y, np.nan), "lam has a missing"),
        (lambda: rl.lasso(X, Y, "1"), "text"),
        (lambda: rl.lasso_path(X, Y, [1, -1]), "lams must be zero or positive"),
        (lambda: rl.ridge_path(X, Y, []), "lams is empty"),
        (lambda: rl.ols(X, Y, intercept="no"), "intercept must be True or False"),
        (lambda: rl.lasso(X, Y, 1, standardize="False"), "standardize must be True or False"),
        (lambda: rl.infer(X, Y, robust="HC1"), "robust must be True or False.*HC3"),
        (lambda: rl.lwlr(X, Y, X, 0), "k must be positive"),
        (lambda: rl.lwlr(X, Y, [[1, 2, 3]], 1), "2 feature"),
        (lambda: rl.stagewise(X, Y, 0, 5), "eps must be positive"),
        (lambda: rl.stagewise(X, Y, 0.1, 2.5), "steps must be a whole number"),
        (lambda: rl.ols(X, Y, weights=[0] * 6), "All weights are zero"),
        (lambda: rl.ols(X, Y, weights=[-1] + [1] * 5), "weights must be zero or positive"),
        (lambda: rl.ols(X, Y).predict([1, 2, 3]), "2 feature"),
        (lambda: rl.datasets.load("iris"), "no data set 'iris'.*abalone"),
        (lambda: rl.datasets.load("prostate").subset("val"), "test.*train"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@each_method
def test_every_container_gives_the_same_answer_and_is_left_alone(method):
    array, column = np.asfortranarray(X), np.array(Y)[:, None]
    for given in [(array, column), (pd.DataFrame(X), pd.Series(Y)), (np.int32(X), tuple(Y))]:
        assert_allclose(method(*given), method(X, Y))
    assert array.tolist() == X and column.ravel().tolist() == Y


def test_named_columns_label_the_result_and_are_matched_by_name():
    frame = pd.DataFrame(X, columns=["<b>", "$a$"])
    fit = rl.ols(frame, Y)
    assert fit.features == ("<b>", "$a$")
    assert "&lt;b&gt;" in fit._repr_html_() and "<b>" not in fit._repr_html_()
    assert_allclose(fit.predict(frame[["$a$", "<b>"]]), fit.predict(X))
    with pytest.raises(ValueError, match="lacks the columns"):
        fit.predict(frame.rename(columns={"<b>": "b"}))


def test_results_are_frozen_and_callers_arrays_are_not():
    lams = np.array([1.0, 2])
    path = rl.ridge_path(X, Y, lams)
    lams[0] = 5
    assert path.lams[0] == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        path.lams = lams
    with pytest.raises(ValueError, match="read-only"):
        path.coefs[0] = 0


def test_data_sets_have_their_documented_shapes():
    assert {name: rl.datasets.load(name).X.shape for name in rl.datasets.NAMES} == {
        "abalone": (4177, 8), "anscombe": (44, 1), "cement": (13, 4), "diabetes": (442, 10),
        "hilbert": (10, 10), "mcycle": (133, 1), "meatspec": (215, 100), "prostate": (97, 8),
        "wave": (200, 1),
    }  # fmt: skip


def test_wave_is_its_recipe():
    rng, data = np.random.default_rng(6), rl.datasets.load("wave")
    x = np.sort(rng.uniform(0, 1, 200)).round(6)
    assert_allclose(data.X[:, 0], x)
    assert_allclose(data.y, 3 + 1.7 * x + 0.1 * np.sin(30 * x) + rng.normal(0, 0.03, 200), 1e-6)
