"""Explorers of lesson 02."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from regresslib import datasets
from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.methods.least_squares import ols
from regresslib.methods.locally_weighted import lwlr
from regresslib.plots.canvas import COLOURS, dots, panels, styled
from regresslib.plots.curves import draw_data
from regresslib.words import words_of

_ = words_of(__file__)

GREEN = COLOURS["lwlr"]
Move = Callable[[float, float], tuple[float, float, int]]


def _local_line(ax: Axes, x: Array, y: Array) -> tuple[list[Line2D], Move]:
    """The artists of one weighted fit, and a function that moves them to a query and a k."""
    heard = dots(ax, [], [], color=GREEN, ms=6.5, alpha=0.3)
    (line,) = ax.plot([], [], color=GREEN, lw=3.5)
    point = dots(ax, [], [], color="black", ms=9, zorder=3)

    def move(query: float, k: float) -> tuple[float, float, int]:
        weights = np.exp(-((x - query) ** 2) / (2 * k**2))
        fit, near = ols(x, y, weights=weights), np.abs(x - query) < 3 * k
        ends = query + np.array([-1, 1]) * max(3 * k, 0.05)
        height = fit.predict([query])[0]
        heard.set_data(x[near], y[near])
        line.set_data(ends, fit.predict(ends))
        point.set_data([query], [height])
        return height, fit.coef[0], int(near.sum())

    return [heard, line, point], move


@styled
def one_local_line() -> Explorer:
    """The weighted line of `wave` for one query, as k shrinks."""
    wave, query = datasets.load("wave"), 0.72
    figure, (ax,) = panels(height=3.3)
    draw_data(ax, wave, alpha=0.6)
    ax.set(title=_("The line for a query at x = 0.72. Green rows lie within 3k of it."))
    artists, move = _local_line(ax, wave.X[:, 0], wave.y)

    def update(k: float) -> str:
        height, slope, count = move(query, k)
        readout = _("Slope {slope:.2f}, prediction {y:.2f}. Rows within 3k of the query: {count}.")
        return readout.format(slope=slope, y=height, count=count)

    control = Control("k", [0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.2, 1], 1)
    alt = _("The wave data, with the line that is fitted for one query.")
    return Explorer(figure, [control], artists, update, alt)


@styled
def walk_the_query() -> Explorer:
    """The query walks along `wave`, and leaves its predictions behind it."""
    wave, k, grid = datasets.load("wave"), 0.02, np.arange(4, 197) / 200
    curve = lwlr(wave.X, wave.y, grid, k)
    figure, (ax,) = panels(height=3.3)
    draw_data(ax, wave, alpha=0.6)
    ax.set(title=_("A new line for each query, with k = 0.02"))
    (trail,) = ax.plot([], [], color="black", lw=1.5)
    artists, move = _local_line(ax, wave.X[:, 0], wave.y)

    def update(query: float) -> str:
        height, slope = move(query, k)[:2]
        trail.set_data(grid[grid <= query], curve[grid <= query])
        readout = _("This query's line has a slope of {slope:.2f}, and predicts {y:.2f}.")
        return readout.format(slope=slope, y=height)

    control = Control(_("query"), np.arange(1, 50) / 50, 0.02, play=True)
    alt = _("The wave data, with one short line and the trail of the predictions so far.")
    return Explorer(figure, [control], [trail, *artists], update, alt)


@styled
def crash_test_bandwidth() -> Explorer:
    """The local fit to `mcycle`, with its depth in the dip and its turns in the tail."""
    crash, grid = datasets.load("mcycle"), np.arange(24, 551) / 10
    figure, (ax,) = panels(height=3.1)
    draw_data(ax, crash)
    ax.set(xlabel=_("time (ms)"), ylabel=_("acceleration (g)"))
    (curve,) = ax.plot([], [], color=GREEN)

    def update(k: float) -> str:
        fit = lwlr(crash.X, crash.y, grid, k)
        curve.set_data(grid, fit)
        turns = np.count_nonzero(np.diff(np.sign(np.diff(fit[grid >= 35]))))
        readout = _(
            "The curve dips {depth:.0f} g below zero. Turns in the tail, past 35 ms: {turns}."
        )
        return readout.format(depth=-fit.min(), turns=turns)

    control = Control("k", [0.5, 0.7, 1, 1.5, 2, 3, 5, 8], 8)
    alt = _("A crash test: calm, a deep dip, then a scattered tail. A curve runs through it.")
    return Explorer(figure, [control], [curve], update, alt)
