import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import regresslib as rl
from regresslib.estimators import LocallyWeighted, Stagewise
from regresslib.judging.cross_validation import splits

DATA = rl.datasets.load("prostate")


@pytest.mark.parametrize("estimator", [LocallyWeighted(), Stagewise()], ids=repr)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def search(estimator, grid):
    pipeline, folds = make_pipeline(StandardScaler(), estimator), list(splits(96, 4, 0))
    found = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error")
    return found.fit(DATA.frame[:96], DATA.y[:96])


def test_a_grid_search_over_k_gives_the_errors_of_lwlr_cv():
    found = search(LocallyWeighted(), {"locallyweighted__k": [1.5, 3, 30]})
    ours = rl.lwlr_cv(DATA.X[:96], DATA.y[:96], [1.5, 3, 30], folds=4, standardize=True)
    assert_allclose(-found.cv_results_["mean_test_score"], ours.mse)


def test_a_grid_search_over_steps_refits_the_walk():
    found = search(Stagewise(eps=0.02), {"stagewise__steps": [1, 60]})
    walk = rl.stagewise(DATA.X[:96], DATA.y[:96], 0.02, 60)
    assert_allclose(found.predict(DATA.frame), walk.predict(DATA.X)[:, -1])


@pytest.mark.parametrize("estimator", [LocallyWeighted, Stagewise])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1e6), (1e5, 1), (1e-4, 1e-7)])
def test_the_defaults_fit_in_any_units(estimator, standardize, x_unit, y_unit):
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(200, 2))
    y = X @ [3, -2] + rng.normal(0, 0.1, 200)
    X, y = X * x_unit, y * y_unit
    assert estimator(standardize=standardize).fit(X[:100], y[:100]).score(X[100:], y[100:]) > 0.98


def test_the_default_bandwidth_follows_a_curve():
    x = np.linspace(0, 3000, 200)[:, None]
    y = np.sin(x[:, 0] / 1000)
    assert LocallyWeighted().fit(x, y).score(x, y) > 0.97
