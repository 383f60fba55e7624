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
