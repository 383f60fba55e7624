"""Plots of data, of fits through them, and of errors."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import checks
from ..datasets import Dataset
from ..words import _
from .canvas import COLOURS, Picture, colour_of, dots, label_lines, padded, panels, styled
from .names import axis_label, captions, labels, room, set_axes

BESIDE = 240  # points for a caption beside a plot


def draw_data(ax: Axes, data: Dataset, margin: float = 0.07, **options: Any) -> None:
    """The target against the first feature, in limits that no curve will then stretch."""
    dots(ax, data.X[:, 0], data.y, **options)
    ax.set(xlabel=axis_label(ax, "x", data.features), xlim=padded(data.X[:, 0], by=0.03))
    ax.set(ylabel=axis_label(ax, "y", [data.target]), ylim=padded(data.y, by=margin))


def draw_lines(ax: Axes, x: ArrayLike, lines: Mapping[str, ArrayLike], **settings: Any) -> None:
    """Lines against one x, each named at its right end. `settings` go to `ax.set`."""
    x = np.asarray(x)
    colours = [colour_of(label, i) for i, label in enumerate(lines)]
    for y, colour in zip(lines.values(), colours, strict=True):
        ax.plot(x, y, color=colour, marker="o" if len(x) < 12 else "")
    set_axes(ax, **settings)
    ax.margins(x=0.02)
    ends = [np.asarray(y)[x.argmax()] for y in lines.values()]
    label_lines(ax, ends, captions(lines, BESIDE, 12), colours)


def _set_titles(axes: list[Axes], titles: Iterable[str]) -> None:
    for ax, title in zip(axes, captions(titles, room(axes[0], "x"), 14, fold=True), strict=True):
        ax.set_title(title)


@styled
def lines(x: ArrayLike, lines: Mapping[str, ArrayLike], *, alt: str, **settings: Any) -> Picture:
    """Labelled lines. `settings` are matplotlib's: `xlabel`, `xscale="log"`, `ylim`, …"""
    for y in lines.values():
        checks.same_order(x=x, y=y)
    figure, (ax,) = panels(height=max(3.7, 1 + 0.27 * len(lines)))
    draw_lines(ax, x, lines, **settings)
    return Picture(figure, alt)


@styled
def fits(
    data: Dataset,
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    *,
    alt: str,
    trend: tuple[float, float] | None = None,
    **settings: Any,
) -> Picture:
    """One panel for each titled curve, each over the same one-feature data.

    A `trend`, as (intercept, slope), is subtracted from both, and the panels are stacked at full
    width, to show wiggles that it would dwarf.
    """
    data, count = checks.dataset(data, "plots.fits"), len(curves)
    for curve in curves.values():
        checks.same_order(x=x, curve=curve)
    if trend is None:
        figure, axes = panels(count, sharey=True)
    else:
        figure, axes = panels(count, rows=count, height=4.8, sharex=True, sharey=True)
        data = replace(data, y=data.y - trend[0] - trend[1] * data.X[:, 0], target=_("y − trend"))
        line = trend[0] + trend[1] * np.asarray(x)
        curves = {title: np.asarray(curve) - line for title, curve in curves.items()}
    _set_titles(axes, curves)
    for ax, (title, curve) in zip(axes, curves.items(), strict=True):
        draw_data(ax, data)
        ax.plot(x, curve, color=colour_of(title), lw=2)
        set_axes(ax, **settings)
        ax.label_outer()
    return Picture(figure, alt)


@styled
def scatters(
    sets: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    line: tuple[float, float],
    alt: str,
    ring: int | None = None,
    **settings: Any,
) -> Picture:
    """One panel for each titled (x, y), all with the same line, given as (intercept, slope).

    `ring` is the index of a row to circle and name.
    """
    figure, axes = panels(len(sets), sharex=True, sharey=True, height=3.3)
    ends = np.array(padded(*(x for x, __ in sets.values()), by=0.03))
    _set_titles(axes, sets)
    for ax, (x, y) in zip(axes, sets.values(), strict=True):
        checks.same_order(x=x, y=y)
        dots(ax, x, y)
        ax.plot(ends, line[0] + line[1] * ends, color=COLOURS["least squares"])
        if ring is not None:
            spot = np.ravel(x)[ring], np.ravel(y)[ring]
            dots(ax, *spot, ms=12, mfc="none", mec="black", mew=1.5)
            ax.annotate(_("row {row}").format(row=ring), spot, (10, -3), textcoords="offset points")
        set_axes(ax, **{"xlabel": "x", "ylabel": "y", **settings})
        ax.label_outer()
    return Picture(figure, alt)


@styled
def weights(data: Dataset, weights: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """The data, and below it a panel of each point's weight for each titled kernel."""
    data, count = checks.dataset(data, "plots.weights"), len(weights)
    figure, axes = panels(
        count + 1, rows=count + 1, height=5, sharex=True, height_ratios=[2] + [1] * count
    )
    draw_data(axes[0], data)
    (name,) = labels(data.features, [0], room(axes[0], "x") - BESIDE, 13, fold=True)
    titles = captions(weights, BESIDE, 13)
    for ax, title, weight in zip(axes[1:], titles, weights.values(), strict=True):
        dots(ax, data.X[:, 0], weight, color=COLOURS["lwlr"])
        ax.set(xlabel=name, ylabel=_("weight"), ylim=(-0.12, 1.12), yticks=[0, 1])
        ax.text(1.01, 0.5, title, transform=ax.transAxes, va="center")
    for ax in axes:
        ax.label_outer()
    return Picture(figure, alt)
