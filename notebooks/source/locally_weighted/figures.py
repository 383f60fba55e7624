"""Still pictures of lesson 02."""

from collections.abc import Mapping, Sequence

import numpy as np

from regresslib.checks import Array
from regresslib.methods.least_squares import ols
from regresslib.plots.canvas import COLOURS, Picture, dots, label_lines, panels, styled
from regresslib.plots.curves import lines
from regresslib.words import words_of

_ = words_of(__file__)

BLUE, GREEN = COLOURS["least squares"], COLOURS["lwlr"]


@styled
def wave_close_up(x: Array, y: Array) -> Picture:
    """The least-squares line through all the rows, and a short stretch with a line of its own."""
    ends = np.array([0.16, 0.26])
    near, fit = (x > ends[0]) & (x < ends[1]), ols(x, y)
    figure, (left, right) = panels(2, width_ratios=[3, 2], height=3.2)
    dots(left, x, y)
    left.plot([0, 1], fit.predict([0, 1]), color=BLUE)
    left.axvspan(*ends, color=GREEN, alpha=0.15, lw=0)
    left.set(xlabel="x", ylabel="y", title=_("One line for all the rows"))
    overall, own = fit.predict(ends), ols(x[near], y[near]).predict(ends)
    dots(right, x[near], y[near])
    right.plot(ends, overall, color=BLUE)
    right.plot(ends, own, color=GREEN)
    right.set(
        xlabel="x", xlim=ends, xticks=[0.18, 0.21, 0.24], title=_("The shaded strip, close up")
    )
    label_lines(right, [overall[1], own[1]], [_("all rows"), _("these rows")], [BLUE, GREEN])
    alt = _(
        "The points ripple around a rising line. In one narrow strip, a steeper line suits them."
    )
    return Picture(figure, alt)


def errors_by_bandwidth(ks: Array, training: Sequence[float], held_out: Sequence[float]) -> Picture:
    """Training and held-out RMSE against k."""
    picture = lines(
        ks,
        {_("training"): training, _("held-out (test)"): held_out},
        xscale="log",
        xlabel=_("bandwidth k (flexible on the left, stiff on the right)"),
        ylabel="RMSE",
        ylim=(0, 0.09),
        alt=_(
            "As k shrinks, training error keeps falling. Held-out error falls, then rises again."
        ),
    )
    picture.figure.axes[0].xaxis.set_major_formatter("{x:g}")
    return picture


@styled
def beyond_the_data(x: Array, y: Array, grid: Array, curves: Mapping[str, Array]) -> Picture:
    """The last rows of `wave`, with a least-squares line and a local fit that run past them."""
    figure, (ax,) = panels(height=3.1)
    dots(ax, x[x > grid[0]], y[x > grid[0]])
    for curve, colour in zip(curves.values(), [BLUE, GREEN], strict=True):
        ax.plot(grid, curve, color=colour)
    ax.axvspan(x.max(), grid[-1], color=COLOURS["data"], alpha=0.12, lw=0)
    ax.text(x.max() + 0.01, 0.9, _("no data here"), transform=ax.get_xaxis_transform())
    ax.set(xlabel="x", ylabel="y", xlim=(grid[0], grid[-1]))
    label_lines(ax, [curve[-1] for curve in curves.values()], list(curves), [BLUE, GREEN])
    return Picture(figure, _("The local fit follows the points, and soars away once they end."))
