"""The still pictures of lesson 12."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy import stats

from regresslib.checks import Array
from regresslib.plots.canvas import COLOURS, Picture, dots, panels, styled
from regresslib.plots.residuals import GUIDE, trend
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
    figure, (ax,) = panels(height=3)
    dots(ax, table["shell"], table["rings"], antialiased=False)
    ax.set(xlabel=_("shell weight"), ylabel=_("rings"))
    return Picture(
        figure, _("Rings rise steeply with shell weight, then slowly, in a widening cloud.")
    )


@styled
def misses_by_fifth(found: Mapping[str, Sequence[float]]) -> Picture:
    """For each titled model, the share of each fifth of the rows that its intervals miss."""
    figure, axes = panels(len(found), height=2.7, sharey=True)
    for ax, (title, shares) in zip(axes, found.items(), strict=True):
        bars = ax.bar(range(5), 100 * np.array(shares), 0.6, color=BLUE)
        white = {"fc": "white", "ec": "none", "pad": 0.5}
        ax.bar_label(bars, fmt="{:.0f}%", padding=3, bbox=white)
        ax.axhline(5, **GUIDE)
        ax.set_xticks(range(5), [_("lowest"), _("2nd"), _("3rd"), _("4th"), _("highest")])
        ax.set(title=title, xlabel=_("fifth of the animals, by fitted value"), ylim=(0, 12))
    axes[0].set(ylabel=_("missed, %"), yticks=[0, 5, 10])
    axes[-1].text(1.01, 5, _("promised"), va="center", transform=axes[-1].get_yaxis_transform())
    lists = [f"{title}: {', '.join(f'{s:.0%}' for s in shares)}" for title, shares in found.items()]
    alt = _("The share missed, from the lowest fifth up. {shares}.")
    return Picture(figure, alt.format(shares="; ".join(lists)))


@styled
def bend_and_fan(fitted: ArrayLike, residuals: ArrayLike, size: ArrayLike) -> Picture:
    """The residual plot and the scale–location plot."""
    figure, (left, right) = panels(2, height=3.2)
    _cloud(left, fitted, residuals)
    left.axhline(0, **GUIDE)
    left.set(title=_("Residuals"), ylabel=_("residual"))
    _cloud(right, fitted, size)
    right.set(title=_("Scale–location"), ylabel=_("√|studentized residual|"))
    return Picture(
        figure, _("The residuals' trend is a low arch, and the trend of their size climbs.")
    )


@styled
def quantiles_explained(expected: Array, observed: Array) -> Picture:
    """The normal bell in ten equal shares, beside a Q–Q plot."""
    figure, (left, right) = panels(2, height=3)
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
    right.set_ylabel(_("studentized residual"))
    alt = _("A bell in ten slices, with a dot in each. The Q–Q plot curves up, away from its line.")
    return Picture(figure, alt)


@styled
def residuals_side_by_side(results: Mapping[str, Any]) -> Picture:
    """The residual plots of titled statsmodels results, on the same axes."""
    figure, axes = panels(len(results), height=3, sharex=True, sharey=True)
    for ax, (title, result) in zip(axes, results.items(), strict=True):
        _cloud(ax, result.fittedvalues, result.resid)
        ax.axhline(0, **GUIDE)
        ax.set(title=title, ylim=(-4.5, 4.5))
    axes[0].set_ylabel(_("residual (close-up)"))
    return Picture(
        figure, _("The first trend is an arch, and the second nearly level. Both fan out.")
    )


@styled
def residuals_in_runs(averages: Mapping[str, Sequence[float]]) -> Picture:
    """For each titled order of the rows, a bar for the average residual of each run."""
    figure, axes = panels(len(averages), height=2.8, sharey=True)
    for ax, (title, heights) in zip(axes, averages.items(), strict=True):
        ax.stairs(heights, fill=True, color=BLUE)
        ax.set(title=title, xlabel=_("run of neighbouring rows"))
    axes[0].set_ylabel(_("average residual"))
    return Picture(
        figure, _("In the file's order the averages swing widely. Shuffled, they are small.")
    )
