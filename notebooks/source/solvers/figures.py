"""The still pictures of "Ridge solvers"."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from regresslib.checks import Array
from regresslib.plots.canvas import COLOURS, OTHERS, Picture, dots, panels, styled
from regresslib.plots.curves import lines
from regresslib.words import words_of

_ = words_of(__file__)

MINE = OTHERS[0]


def _pair(ax: Axes, mine: Array, theirs: Array) -> None:
    """Rings on a line, so that both show where they coincide."""
    places = np.arange(1, len(mine) + 1)
    ax.plot(places, theirs, color=COLOURS["ridge"])
    dots(ax, places, mine, ms=10, mfc="none", mec=MINE, mew=2)
    ax.set(xticks=places)


def _key(ax: Axes) -> None:
    ax.text(0.03, 0.92, _("○ mine"), color=MINE, transform=ax.transAxes)
    ax.text(0.03, 0.83, "— scikit-learn", color=COLOURS["ridge"], transform=ax.transAxes)


@styled
def my_fit_beside_theirs(y: Array, mine: Array, theirs: Array) -> Picture:
    """The target, row by row, with two sets of predictions."""
    figure, (ax,) = panels(height=3.4)
    dots(ax, np.arange(1, len(y) + 1), y)
    _pair(ax, mine, theirs)
    _key(ax)
    ax.text(0.03, 0.74, _("● the target"), color=COLOURS["data"], transform=ax.transAxes)
    ax.set(xlabel=_("row of the Hilbert data"), ylabel=_("target and predictions"))
    return Picture(figure, _("The target is a step. Both ridges follow the same smooth curve."))


@styled
def my_coefficients_beside_theirs(pairs: Mapping[str, tuple[Array, Array]]) -> Picture:
    """A panel for each titled pair of coefficients: the student's, and then scikit-learn's."""
    figure, axes = panels(len(pairs), sharey=True)
    for ax, (title, (mine, theirs)) in zip(axes, pairs.items(), strict=True):
        _pair(ax, mine, theirs)
        ax.set(title=title, xlabel=_("Hilbert feature"), ylabel=_("coefficient"))
        ax.label_outer()
    _key(axes[0])
    alt = _("The two agree closely at first. After the shift, only scikit-learn's are unchanged.")
    return Picture(figure, alt)


def solver_times(
    widths: Sequence[int], times: Mapping[str, Sequence[float]], *, alt: str
) -> Picture:
    """Each solver's seconds against the number of features, on log scales."""
    return lines(
        widths,
        times,
        xscale="log",
        yscale="log",
        xlabel=_("features"),
        ylabel=_("seconds"),
        alt=alt,
    )
