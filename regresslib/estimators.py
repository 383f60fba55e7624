"""The two methods that scikit-learn lacks, as its regressors (lesson 13).

`import regresslib` does not load this module, and so does not load scikit-learn.
"""

from typing import Any, Self

from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import checks
from .checks import Array
from .methods.locally_weighted import LocalModel
from .methods.stagewise import stagewise


class LocallyWeighted(RegressorMixin, BaseEstimator):
    """`rl.lwlr` with bandwidth k. Fitting only stores the rows."""

    def __init__(self, k: float = 1.0, *, standardize: bool = False) -> None:
        self.k, self.standardize = k, standardize

    def fit(self, X: Any, y: Any) -> Self:
        checks.setting(self.k, "k", zero=False)
        X, y = validate_data(self, X, y, y_numeric=True)
        self.rows_ = LocalModel(X, y, True, self.standardize)
        return self

    def predict(self, X: Any) -> Array:
        check_is_fitted(self)
        return self.rows_.predict(validate_data(self, X, reset=False), self.k)


class Stagewise(RegressorMixin, BaseEstimator):
    """Where `rl.stagewise` stands after `steps` steps of size eps: `coef_` and `intercept_`."""

    def __init__(self, eps: float = 0.01, steps: int = 1000, *, standardize: bool = True) -> None:
        self.eps, self.steps, self.standardize = eps, steps, standardize

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True)
        path = stagewise(X, y, self.eps, self.steps, standardize=self.standardize)
        self.coef_, self.intercept_ = path.coefs[-1].copy(), float(path.intercepts[-1])
        return self

    def predict(self, X: Any) -> Array:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_
