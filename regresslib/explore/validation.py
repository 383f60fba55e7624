"""The explorer of cross-validation (lesson 07)."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress, islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import checks
from ..datasets import Dataset
from ..display import number, sentences
from ..judging.cross_validation import default_ks, lasso_cv, lwlr_cv, pool, ridge_cv
from ..judging.folds import Folds, make_folds, table_ties
from ..methods.lasso import lasso_path
from ..methods.locally_weighted import LocalModel, lwlr
from ..methods.ridge import ridge_path
from ..numerics.centring import centre
from ..plots.canvas import COLOURS, WIDTH, cursor, dots, padded, panels, styled
from ..plots.curves import draw_data
from ..plots.names import axis_label, captions
from ..progress import progress
from ..results import Selection
from ..words import N_, _
from .explorer import Explorer
from .paths import coefficient_bars, lasso_prices, ridge_prices
from .scene import Control, log_steps

TITLES = {"ridge": N_("ridge"), "lasso": N_("the lasso"), "lwlr": N_("LWLR")}
LWLR_ROWS = 2000
# The artists of the right-hand panel, and a function that sets them to one row of the grid.
Panel = tuple[list[Any], Callable[[int], None]]


def _coefficients(ax: Axes, data: Dataset, method: str, folds: Folds) -> tuple[Selection, Panel]:
    grid, cv, path = {
        "ridge": (ridge_prices, ridge_cv, ridge_path),
        "lasso": (lasso_prices, lasso_cv, lasso_path),
    }[method]
    lams = grid(data)
    W = path(data.X, data.y, lams, standardize=True).standardized
    bars, set_bars = coefficient_bars(ax, W, data.features)
    result = cv(data.X, data.y, lams, folds=folds, standardize=True)
    return result, (bars, lambda row: set_bars(W[row]))


def for_lwlr(data: Dataset) -> Dataset:
    """A copy without constant columns, and with few enough rows for a slider to keep up."""
    some = data.sample(LWLR_ROWS)
    varies = centre(some.X, some.y).sd > 0
    if not varies.any() or len(some.y) < 5:
        raise ValueError("LWLR needs at least 5 rows, and a feature that varies between them.")
    part = _("{count:,} rows of {name}").format(count=LWLR_ROWS, name=data.name)
    name = data.name if len(some.y) == len(data.y) else part
    features = tuple(compress(data.features, varies))
    return replace(some, X=some.X[:, varies], features=features, name=name)


def _held_out(ax: Axes, data: Dataset, folds: Folds) -> tuple[Selection, Panel]:
    """Predicted against true values, for some rows that the fit does not see."""
    # Independent rows need only one fold. Groups and dates differ too much from fold to fold.
    parts = list(islice(folds, 1 if folds.shuffled else None))
    most = max(30, 2000 // (len(data.features) + 2)) // len(parts) + (len(parts) > 1)
    helds = [folds.some(held, most) for __, held in parts]
    models = [LocalModel(data.X[kept], data.y[kept], True, True) for kept, __ in parts]
    true, sizes = data.y[np.concatenate(helds)], list(map(len, helds))
    low, high = default_ks(data.X * models[-1].scale, 2)
    ks = log_steps(low, high, most=16)
    predictions = np.empty((len(ks), len(true)))
    for i in progress(range(len(ks)), N_("LWLR")):
        each = zip(models, helds, strict=True)
        predictions[i] = np.hstack([model.predict(data.X[held], ks[i]) for model, held in each])
    errors = (predictions - true) ** 2
    limits = padded(data.y, by=0.15)
    ax.plot(limits, limits, "--", color=COLOURS["truth"], lw=1)
    ax.set(
        xlim=limits, ylim=limits, xlabel=axis_label(ax, "x", [data.target]), ylabel=_("prediction")
    )
    ax.set_title(_("{count} held-out rows").format(count=len(true)), fontsize=12)
    points = dots(ax, true, true, color=COLOURS["lwlr"])
    if len(parts) == 1:
        result = Selection(ks, errors.mean(axis=1), errors.std(axis=1) / np.sqrt(len(true)), "k")
    else:
        by_fold = [part.mean(axis=1) for part in np.hsplit(errors, np.cumsum(sizes)[:-1])]
        result = Selection(ks, *pool(np.array(by_fold), sizes), "k")
    return result, ([points], lambda row: points.set_ydata(predictions[row]))


def _curve(ax: Axes, data: Dataset, folds: Folds | str) -> tuple[Selection, Panel]:
    low, high = default_ks(data.X, 2)
    ks = log_steps(max(low, high / 300), high / 3, most=30)
    grid = np.linspace(data.X.min(), data.X.max(), 250)
    curves = [lwlr(data.X, data.y, grid, k) for k in ks]
    draw_data(ax, data)
    (line,) = ax.plot(grid, curves[0], color=COLOURS["lwlr"])
    result = lwlr_cv(data.X, data.y, ks, folds=folds)
    return result, ([line], lambda row: line.set_ydata(curves[row]))


@styled
def validation_curve(
    data: Dataset, method: str = "ridge", *, folds: Any = None, groups: Any = None
) -> Explorer:
    """Move along the cross-validated error of "ridge", "lasso" or "lwlr", and see the model.

    The folds follow the table. `folds` and `groups` are those of `rl.folds_for`.
    """
    data = checks.dataset(data, "explore.validation_curve")
    if method not in TITLES:
        raise ValueError(f"method must be 'ridge', 'lasso' or 'lwlr', but got {method!r}.")
    ties = table_ties(data, groups, folds)
    usual = max(2, min(5 if method == "lwlr" else 10, ties.count))
    parts = make_folds(data.X, data.y, ties, usual if folds is None else folds, 0)
    figure, (left, right) = panels(2, width_ratios=[5, 4])
    if method == "lwlr":
        if len(data.y) > LWLR_ROWS:
            rows = replace(data, rows=np.arange(len(data.y))).sample(LWLR_ROWS).rows
            parts = parts.within(np.asarray(rows), len(parts))
        data = for_lwlr(data)
        if len(data.features) > 1:
            result, (moving, show) = _held_out(right, data, parts)
        else:
            singly = parts.shuffled and folds is None
            result, (moving, show) = _curve(right, data, "loo" if singly else parts)
    else:
        result, (moving, show) = _coefficients(right, data, method, parts)
    if not parts.shuffled:
        figure.supxlabel(captions([parts.description], 66 * WIDTH, 11, fold=True)[0], fontsize=11)
    grid, mse, se, name = result.grid, result.mse, result.se, result.name
    left.errorbar(grid, mse, se, color=COLOURS[method], elinewidth=0.8)
    left.axhline(result.limit, color=COLOURS["data"], ls="--", lw=1.2)
    shown = mse < 3 * max(mse[-1], result.limit)  # a wild overfit must not flatten the rest
    left.set(xlabel=name, xscale="log", ylabel=_("MSE on held-out rows"))
    ticks = log_steps(grid[0], grid[-1], most=6)
    if len(ticks) > 2 and grid[-1] < 100 * grid[0]:  # too short for powers of ten alone
        left.set_xticks(ticks, [number(tick) for tick in ticks])
        left.minorticks_off()
    left.set_ylim(padded((mse - se)[shown], (mse + se)[shown]) if shown.any() else (-1, 1))
    left.set_title(_("● lowest    ◆ one-standard-error choice"), fontsize=12)
    for value, marker in [(result.best, "o"), (result.one_se, "D")]:
        dots(left, [value], mse[grid == value], color="black", marker=marker, ms=8, zorder=3)
    mark = cursor(left)

    def update(value: float) -> str:
        row = grid.tolist().index(value)
        mark.set_xdata([value])
        show(row)
        if value == result.best:
            text = _("MSE {mse} ± {se}: the lowest.")
        elif mse[row] <= result.limit:
            text = _(
                "MSE {mse} ± {se}: within one standard error of the lowest, {lowest} at {best}."
            )
        else:
            text = _(
                "MSE {mse} ± {se}: more than one standard error above the lowest, {lowest} at "
                "{best}."
            )
        lowest, best = number(mse.min(), 3), f"{name} = {number(result.best)}"
        return text.format(mse=number(mse[row], 3), se=number(se[row], 2), lowest=lowest, best=best)

    alt = _("Held-out MSE of {method} on {data}, beside the model at this {setting}.").format(
        method=_(TITLES[method]), data=data.name, setting=name
    )
    alt = alt if parts.shuffled else sentences(alt, parts.description)
    return Explorer(figure, [Control(name, grid, result.best)], [mark, *moving], update, alt)
