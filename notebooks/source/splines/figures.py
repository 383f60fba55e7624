"""The still pictures of lesson 14."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.interpolate import BSpline

from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, Picture, colour_of, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


def _crash_panels(crash: Dataset, grid: Array, count: int) -> tuple[Figure, list[Axes]]:
    """The readings in each panel, always between the same heights."""
    figure, axes = panels(count, height=3.2, sharey=True)
    for ax in axes:
        dots(ax, crash.X[:, 0], crash.y)
        ax.set(xlim=(0, grid.max() + 2), ylim=(-160, 110), xlabel=_("time, ms"))
    axes[0].set_ylabel(_("acceleration, g"))
    return figure, axes


@styled
def crash_curves(
    crash: Dataset,
    grid: Array,
    curves: Mapping[str, ArrayLike],
    knots: Iterable[float] = (),
    *,
    alt: str,
) -> Picture:
    """A panel for each titled curve. One that names no other method is least squares."""
    figure, axes = _crash_panels(crash, grid, len(curves))
    for ax, (title, curve) in zip(axes, curves.items(), strict=True):
        for knot in knots:
            ax.axvline(knot, color=FAINT, lw=1, zorder=0)
        ax.plot(grid, curve, color=colour_of(f"{title}, least squares"))
        ax.set_title(title)
    return Picture(figure, alt)


@styled
def crash_ten_fits(
    crash: Dataset, grid: Array, fits: Mapping[str, tuple[Sequence[Array], float]], *, alt: str
) -> Picture:
    """A panel for each basis, with the curves of its folds and its held-out RMSE."""
    figure, axes = _crash_panels(crash, grid, len(fits))
    titles = []
    for ax, (name, (curves, rmse)) in zip(axes, fits.items(), strict=True):
        ax.plot(grid, np.transpose(curves), color=COLOURS["least squares"], lw=1.2, alpha=0.7)
        titles.append(_("{basis}: held-out RMSE {rmse:.0f}").format(basis=name, rmse=rmse))
        ax.set_title(titles[-1])
    return Picture(figure, f"{alt} ({'; '.join(titles)}.)")


@styled
def knot_columns() -> Picture:
    """A step, a hinge and a cubed hinge, at one knot."""
    figure, axes = panels(3, height=2.8, sharey=True)
    x = np.linspace(-1, 1.1, 421)
    titles = {0: _("step: a jump"), 1: _("hinge: a corner"), 3: _("cubed hinge: smooth")}
    for ax, (degree, title) in zip(axes, titles.items(), strict=True):
        ax.axvline(0, color=FAINT, lw=1)
        ax.plot(x, np.where(x > 0, x**degree, 0), color=COLOURS["least squares"], lw=3)
        ax.set_xticks([-1, 0, 1], ["c − 1", "c", "c + 1"])
        ax.set(title=title, xlabel="x", xlim=(-1.4, 1.4), yticks=[0, 1])
    axes[0].set_ylabel(_("the column's value"))
    alt = _(
        "Three columns that are zero up to a knot. One then jumps, one "
        "turns a corner, and one lifts off smoothly."
    )
    return Picture(figure, alt)


@styled
def bumps_add_up(crash: Dataset, grid: Array, knots: Array) -> Picture:
    """The cubic B-splines of these knots, and the same bumps scaled to add up to the fit."""
    time = crash.X[:, 0]
    padded = np.pad(np.r_[time.min(), knots, time.max()], 3, mode="edge")
    basis = BSpline(padded, np.eye(len(padded) - 4), 3)
    bumps, w = basis(grid), np.linalg.lstsq(basis(time), crash.y)[0]
    picked = np.abs(w).argmax()

    figure, (left, right) = panels(2, height=3.4)
    for ax, curves in [(left, bumps), (right, bumps * w)]:
        ax.plot(grid, curves, color=COLOURS["noise"], lw=1.2)
        ax.fill_between(grid, curves[:, picked], color=OTHERS[2], alpha=0.5, lw=0)
        ax.set(xlim=(0, 60), xlabel=_("time, ms"))
    right.plot(grid, bumps @ w, color=COLOURS["least squares"], lw=3)
    right.text(29, -90, _("their sum"), color=COLOURS["least squares"])
    left.set(title=_("The bumps"), ylabel=_("the column's value"), yticks=[0, 1])
    right.set(title=_("Each times its coefficient"), ylabel=_("acceleration, g"))
    alt = _("A row of overlapping bumps. Scaled up or down, they add up to the spline.")
    return Picture(figure, alt)
