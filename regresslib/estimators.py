"""The two methods that scikit-learn lacks, as its regressors (lessons 02 and 05).

`import regresslib` does not load this module, and so does not load scikit-learn.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import checks
from .checks import Array
from .methods.locally_weighted import LocalModel
from .methods.stagewise import stagewise
from .numerics.centring import EPS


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
    """`rl.lwlr` with bandwidth `k_`: k, or by default the rows' spread × n^(−1 / (p + 4))."""

    def __init__(self, k: float | None = None, *, standardize: bool = False) -> None:
        self.k, self.standardize = k, standardize

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._training(X, y)
        self.rows_ = LocalModel(X, y, True, self.standardize)
        spread = np.linalg.norm(X.std(axis=0) * self.rows_.scale) or 1
        usual = spread * len(X) ** (-1 / (X.shape[1] + 4))
        self.k_ = checks.setting(usual if self.k is None else self.k, "k", zero=False)
        return self

    def predict(self, X: Any) -> Array:
        query = self._new(X)
        return self.rows_.predict(query, self.k_)


class Stagewise(_Regressor):
    """Where `rl.stagewise` stands after `steps` steps of size `eps_`: `coef_` and `intercept_`.

    Without an eps, a step moves the predictions by at most a hundredth of y's standard deviation.
    """

    def __init__(
        self, eps: float | None = None, steps: int = 1000, *, standardize: bool = True
    ) -> None:
        self.eps, self.steps, self.standardize = eps, steps, standardize

    def fit(self, X: Any, y: Any) -> Self:
        X, y = self._training(X, y)
        widest = 1 if self.standardize else X.std(axis=0).max() or 1
        self.eps_ = (y.std() / widest / 100 or EPS) if self.eps is None else self.eps
        path = stagewise(X, y, self.eps_, self.steps, standardize=self.standardize)
        self.coef_, self.intercept_ = path.coefs[-1].copy(), float(path.intercepts[-1])
        return self

    def predict(self, X: Any) -> Array:
        return self._new(X) @ self.coef_ + self.intercept_
