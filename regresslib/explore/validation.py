"""The explorer of cross-validation (lesson 07)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..cross_validation import default_ks, lasso_cv, lwlr_cv, ridge_cv
from ..datasets import Dataset
from ..display import number
from ..lasso_regression import lasso_path
from ..locally_weighted import lwlr
from ..plots.canvas import COLOURS, cursor, dots, padded, panels, styled
from ..plots.curves import draw_data
from ..results import Selection
from ..ridge_regression import ridge_path
from .mechanism import Control, Explorer, log_steps
from .paths import coefficient_bars, lasso_prices, ridge_prices

# The artists of the right-hand panel, and a function that sets them to one row of the grid.
Panel = tuple[list[Any], Callable[[int], None]]


def _coefficients(ax: Axes, data: Dataset, method: str) -> tuple[Selection, Panel]:
    prices, cv, path = {
        "ridge": (ridge_prices, ridge_cv, ridge_path),
        "lasso": (lasso_prices, lasso_cv, lasso_path),
    }[method]
    lams = prices(data)
    W = path(data.X, data.y, lams, standardize=True).standardized
    bars, set_bars = coefficient_bars(ax, W, data.features)
    result = cv(data.X, data.y, lams, folds=min(10, len(data.y)), standardize=True)
    return result, (bars, lambda row: set_bars(W[row]))


def _curve(ax: Axes, data: Dataset) -> tuple[Selection, Panel]:
    low, high = default_ks(data.X, 2)
    ks = log_steps(max(low, high / 300), high / 3, most=30)
    grid = np.linspace(data.X.min(), data.X.max(), 250)
    curves = [lwlr(data.X, data.y, grid, k) for k in ks]
    draw_data(ax, data)
    (line,) = ax.plot(grid, curves[0], color=COLOURS["lwlr"])
    return lwlr_cv(data.X, data.y, ks), ([line], lambda row: line.set_ydata(curves[row]))


@styled
def validation_curve(data: Dataset, method: str = "ridge") -> Explorer:
    """Move along the cross-validated error of "ridge", "lasso" or "lwlr", and see the model."""
    if method not in ("ridge", "lasso", "lwlr"):
        raise ValueError(f"method must be 'ridge', 'lasso' or 'lwlr', but got {method!r}.")
    figure, (left, right) = panels(2, width_ratios=[5, 4])
    result, (moving, show) = (
        _curve(right, data) if method == "lwlr" else _coefficients(right, data, method)
    )
    grid, mse, se, name = result.grid, result.mse, result.se, result.name
    left.errorbar(grid, mse, se, color=COLOURS[method], elinewidth=0.8)
    left.axhline(result.limit, color=COLOURS["data"], ls="--", lw=1.2)
    shown = mse < 3 * max(mse[-1], result.limit)  # a wild overfit must not flatten the rest
    left.set(xlabel=name, xscale="log", ylabel="cross-validated error")
    left.set_ylim(padded((mse - se)[shown], (mse + se)[shown]) if shown.any() else (-1, 1))
    left.set_title("● lowest    ◆ one-standard-error choice", fontsize=12)
    for value, marker in [(result.best, "o"), (result.one_se, "D")]:
        dots(left, [value], mse[grid == value], color="black", marker=marker, ms=8, zorder=3)
    mark = cursor(left)

    def update(value: float) -> str:
        row = grid.tolist().index(value)
        mark.set_xdata([value])
        show(row)
        verdict = "within" if mse[row] <= result.limit else "more than"
        return (
            f"Error {number(mse[row], 3)} ± {number(se[row], 2)}: {verdict} one standard error "
            f"{'of' if verdict == 'within' else 'above'} the lowest, {number(mse.min(), 3)} at "
            f"{name} = {number(result.best)}."
        )

    alt = (
        f"Cross-validated error of {method} on {data.name}, beside the model at the chosen {name}."
    )
    return Explorer(figure, [Control(name, grid, result.best)], [mark, *moving], update, alt)
