"""Still pictures of lesson 01."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from regresslib import datasets
from regresslib.checks import Array
from regresslib.methods.least_squares import ols
from regresslib.plots.canvas import COLOURS, Picture, dots, panels, styled
from regresslib.plots.curves import lines, scatters
from regresslib.words import words_of

_ = words_of(__file__)

BLUE, ROSE, DARK = COLOURS["least squares"], COLOURS["variance"], COLOURS["cursor"]


@styled
def target_by_feature(data: datasets.Dataset, names: Sequence[str], *, alt: str) -> Picture:
    """The target against each named feature, with no fit."""
    figure, axes = panels(len(names), sharey=True, height=3.1)
    for ax, name in zip(axes, names, strict=True):
        dots(ax, data.X[:, data.features.index(name)], data.y)
        ax.set(xlabel=name)
    axes[0].set(ylabel=data.target)
    return Picture(figure, alt)


@styled
def cuts_through_the_bowl(x: Array, y: Array) -> Picture:
    """RSS as the intercept, or the slope, leaves its best value; with two tangents to each."""
    fit = ols(x, y)
    residuals = y - fit.predict(x)
    figure, axes = panels(2, sharey=True, height=3.1)
    cuts = [(_("intercept"), fit.intercept, np.ones(len(x))), (_("slope"), fit.coef[0], x)]
    for ax, (name, best, column) in zip(axes, cuts, strict=True):
        reach = np.sqrt(20 / (column @ column))
        moves = np.linspace(-reach, reach, 101)
        rss = np.sum((residuals - np.outer(moves, column)) ** 2, axis=1)
        ax.plot(best + moves, rss, color=COLOURS["data"])
        for i, colour, words, offset, side in [
            (15, ROSE, _("tilted: we can do better"), (8, 10), "left"),
            (50, BLUE, _("level:\nthe best"), (0, 14), "center"),
        ]:
            ends, tilt = np.array([-0.25, 0.25]) * reach, np.gradient(rss, moves)[i]
            spot = best + moves[i], rss[i]
            ax.plot(spot[0] + ends, spot[1] + tilt * ends, color=colour, lw=3)
            dots(ax, *spot, color=colour, ms=10)
            ax.annotate(words, spot, offset, textcoords="offset points", color=colour, ha=side)
        ax.set(xlabel=name, ylim=(0, 21))
    axes[0].set(ylabel="RSS")
    alt = _(
        "RSS is U-shaped in the intercept and in the slope. It is level only at its lowest point."
    )
    return Picture(figure, alt)


def _draw_room(ax: Axes) -> None:
    ax.set(xlim=(0, 10), ylim=(0, 5.6), title=_("The same, as points in a room"))
    ax.set_axis_off()
    ax.fill([0, 8.4, 10, 1.6], [0, 0, 2.4, 2.4], color=BLUE, alpha=0.1, lw=0)
    lamp, best, other = (6.2, 4.9), (6.2, 1.6), (2.4, 1.6)
    ax.plot(*np.transpose([other, lamp]), color=DARK, ls=":")
    ax.plot(*np.transpose([other, best]), color=DARK, lw=0.8)
    ax.plot(*np.transpose([best, lamp]), color=ROSE, lw=3)
    ax.plot([5.8, 5.8, 6.2], [1.6, 2, 2], color=DARK, lw=1.2)
    for spot, colour in [(lamp, COLOURS["data"]), (best, BLUE), (other, DARK)]:
        dots(ax, *spot, color=colour, ms=13)
    ax.text(6.5, 4.9, _("targets (2, 6, 4)"), va="center")
    ax.text(6.4, 3.3, _("residuals (−1, 2, −1)"), color=ROSE, va="center")
    ax.text(6.6, 0.95, _("best line (3, 4, 5)"), color=BLUE, ha="center")
    ax.text(2.6, 0.95, _("flat line (2, 2, 2)"), color=DARK, ha="center")
    ax.text(4.3, 0.2, _("the floor: every possible line"), ha="center", style="italic")


@styled
def lamp_above_the_floor() -> Picture:
    """Three rows and two lines, drawn as usual and then as three points in space."""
    x, y = np.array([0, 1, 2]), np.array([2, 6, 4])
    fitted = ols(x, y).predict(x)
    figure, (left, right) = panels(2, width_ratios=[1, 2], height=3.5)
    left.vlines(x, fitted, y, color=ROSE, lw=3)
    left.plot(x, fitted, color=BLUE)
    left.plot(x, [2, 2, 2], color=DARK)
    dots(left, x, y, ms=12)
    left.text(1.05, 3.4, _("best line"), color=BLUE)
    left.text(1.05, 2.15, _("flat line"), color=DARK)
    left.set(xlabel="x", ylabel="y", xticks=x, ylim=(1.5, 6.5), title=_("Three rows, two lines"))
    _draw_room(right)
    alt = _(
        "Three points with two lines. Beside them, the targets are one point above a floor. "
        "The best line is the spot straight below it, and the flat line is a spot farther away."
    )
    return Picture(figure, alt)


def anscombes_quartet() -> Picture:
    """Anscombe's four data sets, each with the line that they share."""
    anscombe = datasets.load("anscombe")
    parts = {name: anscombe.subset(name) for name in ["I", "II", "III", "IV"]}
    return scatters(
        {name: (part.X, part.y) for name, part in parts.items()},
        line=(3, 0.5),
        alt=_("One line through a loose cloud, an arch, a row with one stray point, and a stack."),
    )


def errors_by_rows(sizes: Sequence[int], training: list[float], held_out: list[float]) -> Picture:
    """Training and held-out RMSE on abalone, against the number of training rows."""
    return lines(
        sizes,
        {_("training"): training, _("held-out (test)"): held_out},
        xscale="log",
        xticks=sizes,
        xticklabels=[str(n) for n in sizes],
        ylim=(0, None),
        xlabel=_("number of training rows"),
        ylabel=_("RMSE, in rings"),
        alt=_(
            "With ten rows the training error is small and the held-out error is large. "
            "The two draw together as rows are added."
        ),
    )


@styled
def bowl_and_gutter(x: Array, y: Array) -> Picture:
    """RSS over two coefficients, when the second feature is unrelated to x and when it is x."""
    x, y = x - x.mean(), y - y.mean()  # so that every fit has its best intercept
    unrelated = np.random.default_rng(0).permutation(x)
    first, second = np.meshgrid(np.linspace(-1, 4, 70), np.linspace(-2, 2, 70))
    figure, (left, right) = panels(2, sharey=True, height=3.3)
    for ax, feature in [(left, unrelated), (right, x)]:
        rss = np.sum((y - first[..., None] * x - second[..., None] * feature) ** 2, axis=2)
        rings = ax.contour(first, second, rss, [10, 40], colors=COLOURS["data"], linewidths=1.5)
        ax.clabel(rings, fontsize=12)
        ax.set(xlabel="$w_1$", xlim=(-1, 4), ylim=(-2, 2))
    best, slope = ols(np.column_stack([x, unrelated]), y).coef, ols(x, y).coef[0]
    dots(left, *best, color=BLUE, ms=12)
    left.text(best[0], best[1] + 0.25, _("best"), color=BLUE, ha="center")
    left.set(ylabel="$w_2$", title=_("Two different features: a bowl"))
    right.plot([slope - 2, slope + 2], [2, -2], color=BLUE, lw=4)
    right.annotate(
        _("all tie for best"),
        (slope, 0),
        (2.4, 1.5),
        color=BLUE,
        arrowprops={"arrowstyle": "->", "color": BLUE},
    )
    right.set(title=_("The same feature twice: a gutter"))
    alt = _(
        "Contours of RSS close round one best fit. With a repeated feature they are parallel lines."
    )
    return Picture(figure, alt)


def four_abalone_lines() -> Picture:
    """The residual plots of the Judge exercise, on one scale so that only their shapes differ."""
    abalone = datasets.load("abalone")
    some = abalone.frame.assign(rings=abalone.y)[::20]
    pairs = [("shell", "rings"), ("whole", "shucked"), ("length", "whole"), ("length", "diameter")]
    sets = {}
    for letter, (feature, target) in zip("ABCD", pairs, strict=True):
        x, y = some[feature].to_numpy(), some[target].to_numpy()
        line = ols(x, y)
        fitted, residuals = line.predict(x), y - line.predict(x)
        title = f"{letter}: R² = {line.score(x, y):.2f}"
        sets[title] = ((fitted - fitted.mean()) / fitted.std(), residuals / residuals.std())
    return scatters(
        sets,
        line=(0, 0),
        xlabel=_("prediction"),
        ylabel=_("residual"),
        xticks=[],
        yticks=[0],
        alt=_(
            "Four residual plots: a lopsided cloud, a fan, a valley, and a level band with strays."
        ),
    )


def three_residual_shapes() -> Picture:
    """The made-up residual plots of the exercise "read-residuals"."""
    x, noise = np.linspace(0, 1, 80), np.random.default_rng(1).normal(size=(3, 80))
    valley = 6 * (x - 0.5) ** 2 - 0.5 + 0.2 * noise[1]
    return scatters(
        {"A": (x, 0.6 * noise[0]), "B": (x, valley), "C": (x, x * noise[2])},
        line=(0, 0),
        xlabel=_("prediction"),
        ylabel=_("residual"),
        xticks=[],
        yticks=[0],
        alt=_("Three residual plots: an even band, a valley, and a band that widens to the right."),
    )
