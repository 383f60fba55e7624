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


class _Regressor(RegressorMixin, BaseEstimator):
    """scikit-learn's checks of the data, with the library's own for what pandas has labelled."""

    def _training(self, X: Any, y: Any) -> tuple[Array, Array]:
        checked = validate_data(self, X, y, y_numeric=True)
        checks.as_fitted(X, y)
        return checked

    def _new(self, X: Any) -> Array:
        check_is_fitted(self)
        names = tuple(getattr(self, "feature_names_in_", ()))
        return validate_data(self, checks.labelled_rows(X, names), reset=False)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R² on these rows."""
        checks.same_order(X=X, y=y, sample_weight=sample_weight)
        return super().score(X, y, sample_weight)


class LocallyWeighted(_Regressor):
    """`rl.lwlr` with bandwidth k. Fitting only stores the rows."""

    def __init__(self, k: float = 1.0, *, standardize: bool = False) -> None:
        self.k, self.standardize = k, standardize

    def fit(self, X: Any, y: Any) -> Self:
        checks.setting(self.k, "k", zero=False)
        X, y = self._training(X, y)
        self.rows_ = LocalModel(X, y, True, self.standardize)
        return self

    def predict(self, X: Any) -> Array:
        query = self._new(X)
        return self.rows_.predict(query, self.k)


class Stagewise(_Regressor):
    """Where `rl.stagewise` stands after `steps` steps of size eps: `coef_` and `intercept_`."""

    def __init__(self, eps: float = 0.01, steps: int = 1000, *, standardize: bool = True) -> None:
        self.eps, self.steps, self.standardize = eps, steps, standardize

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._training(X, y)
        path = stagewise(X, y, self.eps, self.steps, standardize=self.standardize)
        self.coef_, self.intercept_ = path.coefs[-1].copy(), float(path.intercepts[-1])
        return self

    def predict(self, X: Any) -> Array:
        return self._new(X) @ self.coef_ + self.intercept_
