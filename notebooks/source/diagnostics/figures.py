"""The still pictures of lesson 12."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy import stats

from regresslib.checks import Array
from regresslib.judging.inference import infer
from regresslib.plots.canvas import COLOURS, FAINT, Picture, dots, panels, styled
from regresslib.plots.residuals import GUIDE, draw_contour, trend
from regresslib.words import words_of

_ = words_of(__file__)

BLUE = COLOURS["least squares"]


def _cloud(ax: Axes, fitted: ArrayLike, heights: ArrayLike) -> None:
    """Points and their trend. Unsmoothed dots keep a picture of thousands small."""
    x, y = np.asarray(fitted), np.asarray(heights)
    dots(ax, x, y, antialiased=False)
    ax.locator_params(nbins=4)
    ax.plot(*trend(x, y), color=COLOURS["lwlr"], lw=3)
    ax.set_xlabel(_("fitted value"))


@styled
def rings_and_shell_weight(table: Any) -> Picture:
    """Abalone's rings against the weight of the shell."""
    figure, (ax,) = panels(height=2.6)
    dots(ax, table["shell"], table["rings"], antialiased=False)
    ax.set(xlabel=_("shell weight"), ylabel=_("rings"))
    return Picture(
        figure, _("Rings rise steeply with shell weight, then slowly, in a widening cloud.")
    )


@styled
def misses_by_fifth(found: Mapping[str, Sequence[float]]) -> Picture:
    """For one or two named models, the share of each fifth of the rows that intervals miss."""
    figure, (ax,) = panels(height=2.7)
    colours, width = [FAINT, BLUE][-len(found) :], 0.7 / len(found)
    white = {"fc": "white", "ec": "none", "pad": 0.5}
    for i, (title, shares) in enumerate(found.items()):
        places = np.arange(5) + width * (i - (len(found) - 1) / 2)
        bars = ax.bar(places, 100 * np.array(shares), width, color=colours[i], label=title)
        ax.bar_label(bars, fmt="{:.0f}%", padding=3, bbox=white)
    ax.axhline(5, **GUIDE)
    ax.legend(loc="upper left", frameon=False, ncols=2, borderaxespad=0)
    ax.set_xticks(range(5), [_("lowest"), _("2nd"), _("3rd"), _("4th"), _("highest")])
    ax.set(xlabel=_("fifth of the animals, by fitted value"), ylabel=_("missed, %"))
    ax.set(ylim=(0, 12), yticks=[0, 5, 10])
    ax.text(1.01, 5, _("promised"), va="center", transform=ax.get_yaxis_transform())
    lists = [f"{title}: {', '.join(f'{s:.0%}' for s in shares)}" for title, shares in found.items()]
    alt = _("The share missed, from the lowest fifth up. {shares}.")
    return Picture(figure, alt.format(shares="; ".join(lists)))


@styled
def bend_and_fan(fitted: ArrayLike, residuals: ArrayLike, size: ArrayLike, *, alt: str) -> Picture:
    """The middle of the residual plot, and the scale–location plot."""
    figure, (left, right) = panels(2, height=3)
    _cloud(left, fitted, residuals)
    left.axhline(0, **GUIDE)
    left.set(title=_("Residuals"), ylabel=_("residual (close-up)"), ylim=(-4.5, 4.5))
    _cloud(right, fitted, size)
    right.set(title=_("Scale–location"), ylabel=_("√|studentized residual|"))
    return Picture(figure, alt)


@styled
def quantiles_explained(expected: Array, observed: Array) -> Picture:
    """The normal bell in ten equal shares, beside a Q–Q plot."""
    figure, (left, right) = panels(2, height=2.8)
    edges = stats.norm.ppf(np.linspace(0, 1, 11)).clip(-3.2, 3.2)
    for i in range(10):
        part = np.linspace(edges[i], edges[i + 1], 30)
        left.fill_between(part, stats.norm.pdf(part), color=BLUE, alpha=(0.2, 0.4)[i % 2], lw=0)
    middles = stats.norm.ppf((np.arange(10) + 0.5) / 10)
    dots(left, middles, np.full(10, 0.015), color=COLOURS["cursor"])
    left.set(title=_("Where ten normal values should fall"), xlabel=_("normal quantile"))
    left.set(ylabel=_("how common"), ylim=(0, 0.42), yticks=[])
    dots(right, expected, observed, ms=3, antialiased=False)
    right.axline((0, 0), slope=1, **GUIDE)
    right.set(title=_("Q–Q plot of the residuals"), xlabel=_("normal quantile"))
    right.set(ylabel=_("studentized residual"), xticks=[-3, 0, 3], yticks=[-3, 0, 3, 6])
    alt = _("A bell in ten slices, with a dot in each. The Q–Q plot curves up, away from its line.")
    return Picture(figure, alt)


@styled
def abalone_influence(table: Any) -> Picture:
    """The influence plot of rings on shell weight and height."""
    fit = infer(table[["shell", "height"]], table["rings"])
    worst = int(fit.cooks.argmax())
    place = fit.leverage[worst], fit.studentized[worst]
    figure, (ax,) = panels(height=2.7)
    dots(ax, fit.leverage, fit.studentized, ms=3, antialiased=False)
    dots(ax, *place, color=COLOURS["variance"], ms=9)
    label = _("row {row}").format(row=worst)
    ax.annotate(label, place, (-9, 0), "data", "offset points", ha="right", va="center")
    ax.set(ylabel=_("studentized residual"), xlim=(-0.01, 0.5), ylim=(-8, 8))
    draw_contour(ax, fit)
    return Picture(figure, _("One row lies far to the right, well beyond the dashed curves."))


@styled
def residuals_in_runs(averages: Mapping[str, Sequence[float]]) -> Picture:
    """For each titled order of the rows, a bar for the average residual of each run."""
    figure, axes = panels(len(averages), height=2.5, sharey=True)
    for ax, (title, heights) in zip(axes, averages.items(), strict=True):
        ax.stairs(heights, fill=True, color=BLUE)
        ax.set(title=title, xlabel=_("run of neighbouring rows"))
    axes[0].set_ylabel(_("average residual"))
    return Picture(
        figure, _("In the file's order the averages swing widely. Shuffled, they are small.")
    )
