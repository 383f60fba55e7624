"""Choosing λ and k by the error on rows that were held out (lesson 07).

In each function, `folds` is a number, a label for each row, a scikit-learn splitter, "loo" to
leave one out, or `rl.folds_for(data)` for a table's own. Rows that share a label in `groups`
stay on one side of every split, and so do copies: the default is then ten folds.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array
from ..datasets import Dataset
from ..methods.lasso import lasso_path
from ..methods.locally_weighted import LocalModel
from ..methods.ridge import default_lams, ridge_path
from ..numerics.centring import Problem, centre
from ..numerics.spectrum import Spectrum, decompose
from ..progress import progress
from ..results import Selection
from ..words import N_, _
from .folds import Folds, Split, make_folds, table_ties
from .ties import Ties

# Fits on (X, y), and predicts new rows with a column for each value in the grid.
Predictor = Callable[[Array, Array, Array], Array]
FRAGILE = 1e-7  # a row whose leverage is this close to 1 is refitted
MOST_WORK = 1.5e12  # in lwlr_cv: pairs of rows × values of k × (features + 2)


def ridge_cv(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    folds: Any = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    intercept: bool = True,
    standardize: bool = False,
) -> Selection:
    """Ridge's error for each λ, by leave-one-out unless `folds` or `groups` say otherwise.

    For a table of your own, pass `folds=rl.folds_for(data)`. Folds standardise inside each split.
    Leave-one-out and GCV (`folds="gcv"`) use one scaling, that of all rows.

    >>> ridge_cv([1, 2, 3, 4, 5], [2, 1, 4, 3, 5], [0, 1, 100]).best
    1.0
    """
    X, y, folds = _checked(X, y, folds, groups, seed, "loo", "gcv")
    problem = centre(X, y, intercept, standardize)
    svd = decompose(problem, every_row=isinstance(folds, str))
    grid = default_lams(svd.d) if lams is None else checks.grid(lams, "lams", zero=True)

    def predictor(X: Array, y: Array, new: Array, scale: bool = standardize) -> Array:
        return ridge_path(X, y, grid, intercept=intercept, standardize=scale).predict(new)

    if not isinstance(folds, str):
        return k_fold(predictor, X, y, grid, folds, "λ", _("Ridge"))

    def refit(row: int) -> Array:
        Z = X * ((problem.length > 0) / problem.unit)
        return y[row] - predictor(np.delete(Z, row, 0), np.delete(y, row), Z[[row]], False)[0]

    misses = _shortcut(problem, svd, grid, refit if folds == "loo" else None)
    title = _("Ridge, leave-one-out") if folds == "loo" else _("Ridge, GCV")
    return _by_rows(misses, grid, "λ", title)


def _shortcut(
    problem: Problem, svd: Spectrum, lams: Array, refit: Callable[[int], Array] | None
) -> Iterator[Array]:
    """Residual / (1 − leverage) for blocks of rows; without `refit`, GCV's mean leverage.

    Both are written as least squares' value plus what λ adds, so a tiny λ is not lost in 1 − h.
    """
    n, U, squares = len(problem.y), svd.U, svd.d[:, None] ** 2
    residual, slack = problem.y - U @ svd.Uty, _slack(problem, svd)
    shrink, spare = lams / (squares + lams), n - problem.intercept - len(svd.d)
    if spare == 0:
        # Least squares fits every row. What is left has a common factor λ, which may be zero.
        residual, slack, shrink = np.zeros(n), np.zeros(n), 1 / (squares + lams)
    for start in progress(range(0, n, 256), N_("Cross-validating")):
        rows = slice(start, start + 256)
        misses = residual[rows, None] + (U[rows] * svd.Uty) @ shrink
        if refit is None:
            yield misses / ((spare + shrink.sum(axis=0)) / n)
            continue
        below = slack[rows, None] + U[rows] ** 2 @ shrink
        for i in np.flatnonzero(below[:, lams.argmin()] < FRAGILE) if spare else ():
            misses[i], below[i] = refit(start + int(i)), 1
        yield np.divide(misses, below, out=misses)


def _slack(problem: Problem, svd: Spectrum) -> Array:
    """1 − leverage of each row, under least squares."""
    return 1 - problem.intercept / len(problem.y) - np.sum(svd.U**2, axis=1)


def lasso_cv(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    folds: Any = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    intercept: bool = True,
    standardize: bool = False,
) -> Selection:
    """The lasso's error for each λ, by ten folds unless `folds` says otherwise.

    The default grid covers the whole path, from below its last knot to above its first.
    """
    X, y, folds = _checked(X, y, folds, groups, seed)
    if lams is None:
        knots = lasso_path(X, y, intercept=intercept, standardize=standardize).lams
        assert knots is not None
        low, high = (knots[-2], knots[0]) if len(knots) > 1 else (1, 1)
        lams = np.geomspace(low / 30, high * 1.5, 100)
    grid = checks.grid(lams, "lams", zero=True)

    def predictor(X: Array, y: Array, new: Array) -> Array:
        return lasso_path(X, y, grid, intercept=intercept, standardize=standardize).predict(new)

    return k_fold(predictor, X, y, grid, folds, "λ", _("Lasso"))


def lwlr_cv(
    X: ArrayLike,
    y: ArrayLike,
    ks: ArrayLike | None = None,
    *,
    folds: Any = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    intercept: bool = True,
    standardize: bool = False,
) -> Selection:
    """LWLR's error for each k, by leave-one-out (on one scaling) unless `folds` or `groups` differ.

    The default grid runs from the spacing of the rows to beyond the width of the data.
    """
    X, y, folds = _checked(X, y, folds, groups, seed, "loo")
    model = LocalModel(X, y, intercept, standardize)
    grid = default_ks(X * model.scale) if ks is None else checks.grid(ks, "ks", zero=False)
    _check_work(model, grid, 1 if isinstance(folds, str) else 1 - 1 / len(folds))

    def predictor(X: Array, y: Array, new: Array) -> Array:
        fold = LocalModel(X, y, intercept, standardize)
        if folds == "loo":
            fold.scale = model.scale
        return np.column_stack([fold.predict(new, k) for k in grid])

    if not isinstance(folds, str):
        return k_fold(predictor, X, y, grid, folds, "k", _("LWLR"))

    # A row of leverage 1 takes a direction with it when it goes, which calls for a new model.
    problem = centre(X, y, intercept)
    alone = _slack(problem, decompose(problem, every_row=True)) < FRAGILE
    places = np.flatnonzero(~alone[model.order])
    rows = model.order[places]
    misses = [np.empty((len(rows), len(grid)))]
    for i in progress(range(len(grid)), N_("Cross-validating")):
        misses[0][:, i] = y[rows] - model.predict(X[rows], grid[i], places)
    for row in progress(np.flatnonzero(alone), N_("Cross-validating lone rows")):
        misses.append(y[row] - predictor(np.delete(X, row, 0), np.delete(y, row), X[[row]]))
    return _by_rows(iter(misses), grid, "k", _("LWLR, leave-one-out"))


def _check_work(model: LocalModel, ks: Array, share_kept: float) -> None:
    """Every row visits the rows within its reach, at every k. Refuse if that would take hours."""
    n, p = len(model.y), len(model.design)
    if n * n * len(ks) * (p + 1) <= MOST_WORK:
        return
    reaches = (model.within_reach(model.places[:, model.axis], k) for k in ks)
    work = share_kept * (p + 1) * sum(float(np.sum(last - first)) for first, last in reaches)
    if work > MOST_WORK:
        rows = int(float(f"{0.95 * n * np.sqrt(MOST_WORK / work):.2g}"))
        raise ValueError(
            f"lwlr_cv fits a line for every row at every k, and {n:,} rows are too many: with "
            f"these features and {len(ks)} values of k, the limit is about {rows:,}. Choose k on "
            f"a sample, such as `data.sample({min(rows, 5000)})`, or pass fewer ks."
        )


def default_ks(X: Array, count: int = 25) -> Array:
    """From half the distance that typically holds enough rows for a fit, to twice the diameter."""
    X = np.unique(X, axis=0)
    if len(X) == 1:
        return np.geomspace(0.1, 10, count)
    enough = min(X.shape[1] + 1, (len(X) + 1) // 2)
    sample = X[:: len(X) // 50 + 1]
    near = [np.partition(np.linalg.norm(X - x, axis=1), enough)[enough] for x in sample]
    return np.geomspace(np.median(near) / 2, 2 * np.linalg.norm(np.ptp(X, axis=0)), count)


def splits(n: int, folds: int, seed: int) -> Iterator[Split]:
    """(Rows to fit, rows held out) for each fold of n rows that nothing ties together."""
    return iter(make_folds(np.empty((n, 0)), np.empty(n), Ties(np.arange(n)), folds, seed))


def _mse(predictions: Array, y: Array) -> Array:
    """Of each column. It overwrites the predictions, which may be the largest array there is."""
    predictions -= y[:, None]
    return np.einsum("ij,ij->j", predictions, predictions) / len(y)


def k_fold(
    predictor: Predictor, X: Array, y: Array, grid: Array, folds: Folds, name: str, method: str
) -> Selection:
    errors, sizes = [], []
    for kept, held in progress(folds, N_("Cross-validating")):
        errors.append(_mse(predictor(X[kept], y[kept], X[held]), y[held]))
        sizes.append(len(held))
    mse, se = pool(np.array(errors), sizes)
    note = "" if folds.shuffled else folds.description
    title = _("{method}, {count} folds").format(method=method, count=len(folds))
    return Selection(grid, mse, se, name, title, note)


def pool(errors: Array, sizes: list[int]) -> tuple[Array, Array]:
    """From a row of errors for each fold: their mean over all rows, and its standard error."""
    return np.average(errors, 0, sizes), errors.std(axis=0, ddof=1) / np.sqrt(len(sizes))


def _by_rows(blocks: Iterator[Array], grid: Array, name: str, method: str) -> Selection:
    """The same when every row is its own fold, from the misses of one block of rows at a time."""
    n, total, total_of_squares = 0, np.zeros(len(grid)), np.zeros(len(grid))
    for misses in blocks:
        errors = np.square(misses, out=misses)
        n += len(errors)
        total += errors.sum(axis=0)
        total_of_squares += np.einsum("ij,ij->j", errors, errors)
    variance = np.maximum(total_of_squares - total**2 / n, 0) / (n - 1)
    return Selection(grid, total / n, np.sqrt(variance / n), name, method)


def _checked(
    X: ArrayLike, y: ArrayLike, folds: Any, groups: Any, seed: int, *shortcuts: str
) -> tuple[Array, Array, Any]:
    """X and y as arrays, and either their `Folds` or one of the `shortcuts` that needs none."""
    given, X = (X, y), checks.matrix(X)
    y = checks.vector(y, len(X))
    checks.as_fitted(*given, groups=groups, folds=folds)
    if len(y) < 2:
        raise ValueError("Cross-validation needs at least 2 rows: one to fit, and one to test.")
    word = folds if isinstance(folds, str) else None
    if word in shortcuts and groups is None:
        return X, y, word
    if word not in (None, "loo"):
        raise ValueError(
            "folds must be a number, a label for each row, a splitter or 'loo', or 'gcv' for "
            f"ridge without groups, but got {word!r}."
        )
    ties = table_ties(Dataset(X, y, ()), groups)
    if word == "loo":
        ties = Ties(np.arange(len(y))) if groups is None else ties
        folds = max(2, ties.count)
    elif folds is None:
        # Under one copy in a hundred rows cannot move the error enough to pay for ten fits.
        if shortcuts and ties.count >= len(y) * (0.99 if groups is None else 1):
            return X, y, "loo"
        folds = max(2, min(10, ties.count))
    return X, y, make_folds(X, y, ties, folds, seed)
