"""Every method on one data set, by nested cross-validation (lesson 10)."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy import special

from .. import checks
from ..checks import Array
from ..datasets import Dataset
from ..display import Table, listing, number, sentences
from ..methods.lasso import lasso
from ..methods.least_squares import ols
from ..methods.locally_weighted import LocalModel
from ..methods.ridge import ridge
from ..methods.stagewise import stagewise
from ..progress import progress
from ..results import Result
from ..words import N_, _
from .cross_validation import default_ks, lasso_cv, pool, ridge_cv
from .folds import Folds, folds_for

FEWEST_ROWS = 10
LWLR_ROWS = 5000  # it visits every training row for each prediction, so it gets at most this many
STEPS = 4000

# Each method tunes itself on inner folds of (X, y), and returns its predictions and its setting.
Outcome = tuple[Array, float]


def _mean(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    return np.full(len(new), y.mean()), np.nan


def _least_squares(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    return ols(X, y).predict(new), np.nan


def _ridge(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    lam = ridge_cv(X, y, folds=inner, standardize=True).best
    return ridge(X, y, lam, standardize=True).predict(new), lam


def _lasso(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    lam = lasso_cv(X, y, folds=inner, standardize=True).best
    return lasso(X, y, lam, standardize=True).predict(new), lam


def _stagewise(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    eps, tried = y.std() / 100 or 1, np.unique(np.geomspace(1, STEPS + 1, 60).astype(int)) - 1
    errors = np.zeros(len(tried))
    for kept, held in inner:
        path = stagewise(X[kept], y[kept], eps, tried[-1])
        predictions = X[held] @ path.coefs[tried].T + path.intercepts[tried]
        errors += np.sum((y[held, None] - predictions) ** 2, axis=0)
    path = stagewise(X, y, eps, tried[errors.argmin()])
    return new @ path.coefs[-1] + path.intercepts[-1], tried[errors.argmin()]


def _lwlr(X: Array, y: Array, new: Array, inner: Folds) -> Outcome:
    rows = np.random.default_rng(0).permutation(len(y))[:LWLR_ROWS]
    X, y = X[rows], y[rows]
    model = LocalModel(X, y, True, True)
    ks = default_ks(X * model.scale, 20 if X.shape[1] < 4 else 10)  # few features, a wide range
    errors = np.zeros(len(ks))
    for kept, held in inner.within(rows):
        part = LocalModel(X[kept], y[kept], True, True)
        held = inner.some(held, max(8, 800 // (X.shape[1] + 4)))  # more features cost more
        errors += [np.sum((y[held] - part.predict(X[held], k)) ** 2) for k in ks]
    return model.predict(new, ks[errors.argmin()]), ks[errors.argmin()]


METHODS: dict[str, tuple[Callable[[Array, Array, Array, Folds], Outcome], str]] = {
    N_("the mean"): (_mean, ""),
    N_("least squares"): (_least_squares, ""),
    N_("ridge"): (_ridge, N_("λ {low} to {high}")),
    N_("lasso"): (_lasso, N_("λ {low} to {high}")),
    N_("stagewise"): (_stagewise, N_("steps {low} to {high}")),
    N_("LWLR"): (_lwlr, N_("k {low} to {high}")),
}


@dataclass(frozen=True, repr=False, eq=False)
class Scores(Result):
    """Each method's error on rows that played no part in fitting it or in tuning it."""

    methods: tuple[str, ...]
    mse: Array
    se: Array
    settings: Array  # the λ, k or steps chosen: a row for each method, a column for each fold
    target: str
    notes: tuple[str, ...]
    errors: Array  # the MSE in each fold, shaped like `settings`
    folds: Folds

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

    @property
    def needed(self) -> float:
        """How many paired standard errors make a gap clear: three, or more under five folds."""
        return max(3.0, float(special.stdtrit(len(self.folds) - 1, 0.975)))

    @property
    def behind(self) -> tuple[str, ...]:
        """The methods whose gap to the lowest is clear."""
        return tuple(method for method in self.methods if self.beats(self.best, method))

    def beats(self, method: str, other: str) -> bool:
        """Is this method's error clearly below the other's?"""
        gap, se = self.difference(other, method)
        return gap > self.needed * se + 1e-9 * self.mse.min()  # rounding is no gap

    def difference(self, method: str, other: str) -> tuple[float, float]:
        """One method's MSE less another's, and the standard error of that, paired by fold.

        A hard fold is hard for both, so this can be far below either method's own `se`.
        """
        if unknown := {method, other} - set(self.methods):
            raise ValueError(f"There is no method {unknown.pop()!r}. Choose from {self.methods}.")
        i, j = self.methods.index(method), self.methods.index(other)
        folds = self.errors[i] - self.errors[j]
        return float(self.mse[i] - self.mse[j]), float(folds.std(ddof=1) / np.sqrt(len(folds)))

    def table(self) -> Table:
        rows = []
        numbers = np.column_stack([self.mse, self.se, np.sqrt(self.mse), self.gap, self.gap_se])
        for method, row, chosen in zip(self.methods, numbers, self.settings, strict=True):
            span, low, high = METHODS[method][1], number(chosen.min(), 2), number(chosen.max(), 2)
            span = _(span).format(low=low, high=high) if span else ""
            verdict = "" if method == self.best else _("yes") if method in self.behind else _("no")
            rows.append([_(method), *row, verdict, span])
        header = ["", _("MSE"), _("SE"), _("RMSE"), _("gap to lowest"), _("its paired SE")]
        header += [_("clear gap?"), _("chosen in the folds")]
        rule = _("A gap is clear if it is over {needed:.2g} paired standard errors.")
        notes = [sentences(self.folds.description, rule.format(needed=self.needed)), *self.notes]
        title = _("Predicting {target}").format(target=self.target)
        return Table(header, rows, title, notes, digits=3)


def score_methods(data: Dataset, folds: Any, groups: Any, seed: int) -> Scores:
    """Cross-validate every method, choosing λ, k and the number of steps inside each fold."""
    data = checks.dataset(data, "compare")
    X = checks.matrix(data.X)
    y = checks.vector(data.y, len(X))
    if len(y) < FEWEST_ROWS:
        raise ValueError(
            f"Comparing needs at least {FEWEST_ROWS} rows, but there are {len(y)}. "
            "With so few, fit rl.ols and look at the residuals."
        )
    outer = folds_for(data, folds, groups=groups, seed=seed)
    errors, settings = np.zeros((2, len(METHODS), len(outer)))
    parts, fits = list(outer), [fit for fit, __ in METHODS.values()]
    for fold, i in progress(list(product(range(len(parts)), range(len(fits)))), N_("Comparing")):
        kept, held = parts[fold]
        if i == 0:
            inner = outer.within(kept)
        predictions, settings[i, fold] = fits[i](X[kept], y[kept], X[held], inner)
        errors[i, fold] = np.mean((y[held] - predictions) ** 2)
    errors[errors < 1e-20 * y.var() + 1e-28 * y.mean() ** 2] = 0  # rounding must rank no methods
    mse, se = pool(errors.T, [len(held) for __, held in parts])

    notes = []
    if (least := mse[list(METHODS).index("least squares")]) < 1e-6 * y.var():
        sizes = np.abs(ols(X, y).coef) * X.std(axis=0)
        names = [data.features[j] for j in np.flatnonzero(sizes > least**0.5 + 1e-8 * y.std())]
        note = _(
            "{target} can be calculated from {features}, as a total can from its parts. If you "
            "would not know those first, leave them out with read_table's drop=."
        )
        notes.append(note.format(target=data.target, features=listing(names)))
    if max(len(kept) for kept, __ in parts) > LWLR_ROWS:
        notes.append(_("To save time, LWLR was fitted on {count} rows.").format(count=LWLR_ROWS))
    if settings[list(METHODS).index("stagewise")].max() == STEPS:
        note = _("Stagewise was stopped at {count} steps. More might do better.")
        notes.append(note.format(count=STEPS))
    return Scores(tuple(METHODS), mse, se, settings, data.target, tuple(notes), errors, outer)
