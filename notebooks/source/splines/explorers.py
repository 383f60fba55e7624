"""The explorers of lesson 14: two ways to control how much a spline bends."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy.interpolate import BSpline

import regresslib as rl
from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, OTHERS, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


def _draw(ax: Axes) -> tuple[Dataset, Array]:
    """Draw the crash, and return it with the times at which to draw a curve."""
    crash = rl.datasets.load("mcycle")
    dots(ax, crash.X[:, 0], crash.y)
    ax.set(xlim=(0, 60), ylim=(-160, 110), ylabel=_("acceleration, g"))
    return crash, np.linspace(crash.X.min(), crash.X.max(), 300)


def _bumps(x: Array, knots: Array) -> Array:
    """Cubic B-splines at x. The knots include three more at each end."""
    return BSpline(knots, np.eye(len(knots) - 4), 3)(x)


def _folds(n: int) -> Iterable[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    from sklearn.model_selection import KFold  # slow to import, and most explorers do without it

    return KFold(10, shuffle=True, random_state=2).split(np.arange(n))


def _fit(B: Array, y: Array, lam: float, at: Array) -> tuple[Array, str]:
    """The curve on the rows `at`, and a readout of its errors on the lesson's folds."""
    fit, errors = rl.ridge(B, y, lam), []
    for train, test in _folds(len(y)):
        errors.append(np.mean((y[test] - rl.ridge(B[train], y[train], lam).predict(B[test])) ** 2))
    training, held_out = np.mean((y - fit.predict(B)) ** 2) ** 0.5, np.mean(errors) ** 0.5
    text = _("Training RMSE {training:.1f}. Held-out RMSE {held_out:.1f}.")
    return fit.predict(at), text.format(training=training, held_out=held_out)


@styled
def spline_knots() -> Explorer:
    """A cubic spline with knots at quantiles, over its basis."""
    figure, (top, bottom) = panels(2, rows=2, height=4.2, sharex=True, height_ratios=[3, 1])
    crash, grid = _draw(top)
    time = crash.X[:, 0]
    bottom.set(ylim=(-0.05, 1.05), yticks=[0, 1], xlabel=_("time, ms"), ylabel=_("bumps"))
    (curve,) = top.plot([], [], color=COLOURS["least squares"])
    bumps = [bottom.plot([], [], color=colour, lw=1.5)[0] for colour in OTHERS[:4]]

    def update(count: int) -> str:
        knots = np.pad(np.quantile(time, np.linspace(0, 1, count + 2)), 3, mode="edge")
        B, at = _bumps(time, knots), _bumps(grid, knots)
        fitted, text = _fit(B[:, 1:], crash.y, 0, at[:, 1:])  # the intercept stands for the first
        curve.set_data(grid, fitted)
        for i, line in enumerate(bumps):  # bumps four apart do not overlap, so one line draws them
            line.set_data(grid, at[:, i::4].sum(axis=1))
        return text

    control = Control(_("knots"), [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30], 0)
    alt = _("A cubic spline through the crash data, above the bumps from which it is made.")
    return Explorer(figure, [control], [curve, *bumps], update, alt)


@styled
def spline_penalty() -> Explorer:
    """Ridge on the bumps of 30 evenly spaced knots."""
    figure, (ax,) = panels()
    crash, grid = _draw(ax)
    ax.set_xlabel(_("time, ms"))
    knots = grid[0] + np.arange(-3, 33) * np.ptp(grid) / 29
    B, at = _bumps(crash.X[:, 0], knots), _bumps(grid, knots)
    (curve,) = ax.plot([], [], color=COLOURS["ridge"])

    def update(lam: float) -> str:
        fitted, text = _fit(B, crash.y, lam, at)
        curve.set_data(grid, fitted)
        return text

    control = Control("λ", [0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100, 1000], 0.0001)
    alt = _("A spline with 30 knots through the crash data, under the chosen penalty.")
    return Explorer(figure, [control], [curve], update, alt)
