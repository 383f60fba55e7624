"""Explorers of locally weighted regression (lessons 00 and 02)."""

from functools import cache

import numpy as np

from ... import checks, datasets
from ...checks import Array
from ...datasets import Dataset
from ...display import number
from ...methods.least_squares import ols
from ...methods.locally_weighted import lwlr
from ...plots.canvas import COLOURS, cursor, dots, panels, styled
from ...plots.curves import draw_data, draw_lines
from ..explorer import Explorer
from ..scene import Control, log_steps
from .validation import for_lwlr, validation_curve

GREEN = COLOURS["lwlr"]


@styled
def whole_story() -> Explorer:
    """One slider from overfitting to underfitting, with the error on old and on new points."""
    data = datasets.load("wave")
    grid, ks = np.linspace(0, 1, 400), log_steps(0.002, 0.5)
    rng = np.random.default_rng(0)
    new_x = rng.uniform(0, 1, 500)
    new_y = datasets.wave_truth(new_x) + rng.normal(0, datasets.WAVE_NOISE, 500)
    curves = {k: lwlr(data.X, data.y, grid, k) for k in ks}
    old, new = (
        {k: np.sqrt(np.mean((lwlr(data.X, data.y, x, k) - y) ** 2)) for k in ks}
        for x, y in [(data.X, data.y), (new_x, new_y)]
    )
    best = min(ks, key=lambda k: new[k])

    figure, (left, right) = panels(2, width_ratios=[3, 2])
    draw_data(left, data)
    (curve,) = left.plot([], [], color=GREEN)
    errors = {"training": list(old.values()), "test": list(new.values())}
    draw_lines(right, ks, errors, xlabel="k", xscale="log", ylabel="RMSE", ylim=(0, 0.09))
    mark = cursor(right)

    def update(k: float) -> str:
        curve.set_data(grid, curves[k])
        mark.set_xdata([k])
        fault = "Overfits" if k < best else "Underfits"
        return (
            f"{'About right' if new[k] < 1.05 * new[best] else fault}. RMSE: "
            f"{old[k]:.3f} on these points (training), {new[k]:.3f} on new ones (test)."
        )

    alt = "A curve through wavy data, beside its error on those points and on new ones."
    return Explorer(figure, [Control("k", ks, 0.01)], [curve, mark], update, alt)


@styled
def local_fit(data: Dataset) -> Explorer:
    """Move k and the query; see the weights, the local line and the whole curve.

    With several features there is no curve to draw, so k moves along the validation curve.
    """
    data = for_lwlr(checks.dataset(data, "explore.local_fit"))
    if len(data.features) > 1:
        return validation_curve(data, "lwlr")
    x, y = data.X[:, 0], data.y
    span = float(np.ptp(x))
    grid = np.linspace(x.min(), x.max(), 300)
    figure, (top, bottom) = panels(2, rows=2, height=4, sharex=True, height_ratios=[3, 1])
    draw_data(top, data, alpha=0.7)
    bottom.set(xlabel=top.get_xlabel(), ylabel="weight", ylim=(-0.1, 1.15), yticks=[0, 1])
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
        return (
            f"Prediction {number(height)}, local slope {number(slope, 3)}. "
            f"{np.sum(squares < 9 * k**2)} of {len(x)} points lie within 3k of the query."
        )

    queries = np.linspace(x.min(), x.max(), 21)[1:-1].round(2 - round(np.log10(span)))
    controls = [
        Control("k", log_steps(span / 350, 1.05 * span, most=20), span / 50),
        Control("query", queries, queries[9]),
    ]
    alt = "The data with one local line and the whole fitted curve, above the weights of that line."
    return Explorer(figure, controls, [curve, line, point, bell, mark], update, alt)
