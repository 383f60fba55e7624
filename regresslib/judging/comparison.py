"""Every method on one data set, by nested cross-validation (lesson 10)."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from .. import checks
from ..checks import Array
from ..datasets import Dataset
from ..display import Table, number
from ..methods.lasso import lasso
from ..methods.least_squares import ols
from ..methods.locally_weighted import LocalModel
from ..methods.ridge import ridge
from ..methods.stagewise import stagewise
from ..progress import progress
from ..results import Result
from .cross_validation import default_ks, lasso_cv, pool, ridge_cv, splits

INNER_FOLDS = 5
LWLR_ROWS = 5000  # it visits every training row for each prediction, so it gets at most this many
STEPS = 4000

# Each method tunes itself on (X, y) alone, and returns its predictions for `new`, and its setting.
Outcome = tuple[Array, float]


def _mean(X: Array, y: Array, new: Array) -> Outcome:
    return np.full(len(new), y.mean()), np.nan


def _least_squares(X: Array, y: Array, new: Array) -> Outcome:
    return ols(X, y).predict(new), np.nan


def _ridge(X: Array, y: Array, new: Array) -> Outcome:
    lam = ridge_cv(X, y, folds=INNER_FOLDS, standardize=True).best
    return ridge(X, y, lam, standardize=True).predict(new), lam


def _lasso(X: Array, y: Array, new: Array) -> Outcome:
    lam = lasso_cv(X, y, folds=INNER_FOLDS, standardize=True).best
    return lasso(X, y, lam, standardize=True).predict(new), lam


def _stagewise(X: Array, y: Array, new: Array) -> Outcome:
    eps, tried = y.std() / 100 or 1, np.unique(np.geomspace(1, STEPS + 1, 60).astype(int)) - 1
    errors = np.zeros(len(tried))
    for kept, held in splits(len(y), INNER_FOLDS, 0):
        path = stagewise(X[kept], y[kept], eps, tried[-1])
        predictions = X[held] @ path.coefs[tried].T + path.intercepts[tried]
        errors += np.sum((y[held, None] - predictions) ** 2, axis=0)
    path = stagewise(X, y, eps, tried[errors.argmin()])
    return new @ path.coefs[-1] + path.intercepts[-1], tried[errors.argmin()]


def _lwlr(X: Array, y: Array, new: Array) -> Outcome:
    rows = np.random.default_rng(0).permutation(len(y))[:LWLR_ROWS]
    X, y = X[rows], y[rows]
    model = LocalModel(X, y, True, True)
    ks = default_ks(X * model.scale, 20 if X.shape[1] < 4 else 10)  # few features, a wide range
    errors = np.zeros(len(ks))
    for kept, held in splits(len(y), INNER_FOLDS, 0):
        inner = LocalModel(X[kept], y[kept], True, True)
        held = held[: max(8, 800 // (X.shape[1] + 4))]  # a query costs more with more features
        errors += [np.sum((y[held] - inner.predict(X[held], k)) ** 2) for k in ks]
    return model.predict(new, ks[errors.argmin()]), ks[errors.argmin()]


METHODS: dict[str, tuple[Callable[[Array, Array, Array], Outcome], str]] = {
    "the mean": (_mean, ""),
    "least squares": (_least_squares, ""),
    "ridge": (_ridge, "λ"),
    "lasso": (_lasso, "λ"),
    "stagewise": (_stagewise, "steps"),
    "LWLR": (_lwlr, "k"),
}


@dataclass(frozen=True, repr=False, eq=False)
class Scores(Result):
    """Each method's error on rows that played no part in fitting it or in tuning it."""

    methods: tuple[str, ...]
    mse: Array
    se: Array
    settings: Array  # the λ, k or steps chosen: a row for each method, a column for each fold
    target: str
    notes: tuple[str, ...] = ()
    errors: Array | None = None  # the MSE in each fold, shaped like `settings`

    @property
    def best(self) -> str:
        return self.methods[int(self.mse.argmin())]

    @property
    def gap(self) -> Array:
        """How far each method's MSE is above the lowest."""
        return self.mse - self.mse.min()

    @property
    def gap_se(self) -> Array:
        """The standard error of each gap, from its differences fold by fold."""
        return np.array([self.difference(method, self.best)[1] for method in self.methods])

    def difference(self, method: str, other: str) -> tuple[float, float]:
        """One method's MSE less another's, and the standard error of that, paired by fold.

        A hard fold is hard for both, so this can be far below either method's own `se`.
        """
        if unknown := {method, other} - set(self.methods):
            raise ValueError(f"There is no method {unknown.pop()!r}. Choose from {self.methods}.")
        i, j = self.methods.index(method), self.methods.index(other)
        folds = (
            self.settings[i] * np.nan if self.errors is None else self.errors[i] - self.errors[j]
        )
        return float(self.mse[i] - self.mse[j]), float(folds.std(ddof=1) / np.sqrt(len(folds)))

    def table(self) -> Table:
        rows = []
        numbers = np.column_stack([self.mse, self.se, np.sqrt(self.mse), self.gap, self.gap_se])
        for method, row, chosen in zip(self.methods, numbers, self.settings, strict=True):
            name = METHODS[method][1]
            setting = f"{name} {number(chosen.min(), 2)} to {number(chosen.max(), 2)}" * bool(name)
            rows.append([method, *row, setting])
        header = ["", "MSE", "SE", "RMSE", "gap to lowest", "its paired SE", "chosen in the folds"]
        title = f"Predicting {self.target}, {self.settings.shape[1]} folds"
        return Table(header, rows, title, self.notes, digits=3)


def score_methods(data: Dataset, folds: int, seed: int) -> Scores:
    """Cross-validate every method, choosing λ, k and the number of steps inside each fold."""
    data = checks.dataset(data, "compare")
    X, folds = checks.matrix(data.X), checks.count(folds, "folds", 2)
    n, y = len(X), checks.vector(data.y, len(X))
    if n < max(folds, 2 * INNER_FOLDS):
        raise ValueError(
            f"Comparing with {folds} folds needs at least {max(folds, 2 * INNER_FOLDS)} rows, "
            f"but there are {n}. With so few, fit rl.ols and look at the residuals."
        )
    errors, settings = np.zeros((2, len(METHODS), folds))
    parts = list(splits(n, folds, seed))
    sizes, fits = [len(held) for _, held in parts], [fit for fit, _ in METHODS.values()]
    for fold, i in progress(list(product(range(folds), range(len(fits)))), "Comparing"):
        kept, held = parts[fold]
        predictions, settings[i, fold] = fits[i](X[kept], y[kept], X[held])
        errors[i, fold] = np.mean((y[held] - predictions) ** 2)
    notes = (f"To save time, LWLR was fitted on {LWLR_ROWS} rows.",) * (n - min(sizes) > LWLR_ROWS)
    if settings[list(METHODS).index("stagewise")].max() == STEPS:
        notes += (f"Stagewise was stopped at {STEPS} steps. More might do better.",)
    return Scores(tuple(METHODS), *pool(errors.T, sizes), settings, data.target, notes, errors)
