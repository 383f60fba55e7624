"""The explorer of locally weighted regression, for any `Dataset`."""

from functools import cache
from typing import Any

import numpy as np

from .. import checks
from ..checks import Array
from ..datasets import Dataset
from ..display import number
from ..methods.least_squares import ols
from ..methods.locally_weighted import lwlr
from ..plots.canvas import COLOURS, cursor, dots, panels, styled
from ..plots.curves import draw_data
from ..words import _
from .explorer import Explorer
from .scene import Control, log_steps
from .validation import for_lwlr, validation_curve

GREEN = COLOURS["lwlr"]


@styled
def local_fit(data: Dataset, *, folds: Any = None, groups: Any = None) -> Explorer:
    """Move k and the query; see the weights, the local line and the whole curve.

    With several features there is no curve to draw, so k moves along the validation curve,
    which takes `folds` and `groups`.
    """
    whole = checks.dataset(data, "explore.local_fit")
    data = for_lwlr(whole)
    if len(data.features) > 1:
        return validation_curve(whole, "lwlr", folds=folds, groups=groups)
    x, y = data.X[:, 0], data.y
    span = float(np.ptp(x))
    grid = np.linspace(x.min(), x.max(), 300)
    figure, (top, bottom) = panels(2, rows=2, height=4, sharex=True, height_ratios=[3, 1])
    draw_data(top, data, alpha=0.7)
    bottom.set(xlabel=top.get_xlabel(), ylabel=_("weight"), ylim=(-0.1, 1.15), yticks=[0, 1])
    top.label_outer()
    (curve,) = top.plot([], [], color=GREEN)
    (line,) = top.plot([], [], color=COLOURS["least squares"], lw=2.5)
    point = dots(top, [], [], color="black", ms=9, zorder=3)
    (bell,) = bottom.plot([], [], color=GREEN)
    dots(bottom, x[:500], np.zeros(len(x[:500])), marker="|", mew=0.8, ms=6)
    mark = cursor(bottom)

    @cache
    def whole_curve(k: float) -> Array:
        return lwlr(x, y, grid, k)

    def update(k: float, query: float) -> str:
        squares = (x - query) ** 2
        weights = np.exp((squares.min() - squares) / (2 * k**2))
        height, slope = lwlr(x, y, [query], k)[0], ols(x, y, weights=weights).coef[0]
        reach = np.array([-1, 1]) * max(2 * k, span / 20)
        near = query + k * np.linspace(-5, 5, 81)
        curve.set_data(grid, whole_curve(k))
        line.set_data(query + reach, height + slope * reach)
        point.set_data([query], [height])
        bell.set_data(near, np.exp(-((near - query) ** 2) / (2 * k**2)))
        mark.set_xdata([query])
        return _(
            "Prediction {prediction}, local slope {slope}. {near} of {count} points lie within 3k "
            "of the query."
        ).format(
            prediction=number(height),
            slope=number(slope, 3),
            near=np.sum(squares < 9 * k**2),
            count=len(x),
        )

    queries = np.linspace(x.min(), x.max(), 21)[1:-1].round(2 - round(np.log10(span)))
    controls = [
        Control("k", log_steps(span / 350, 1.05 * span, most=20), span / 50),
        Control(_("query"), queries, queries[9]),
    ]
    alt = _(
        "The data with one local line and the whole fitted curve, above the weights of that line."
    )
    return Explorer(figure, controls, [curve, line, point, bell, mark], update, alt)
