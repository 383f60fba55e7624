"""The still pictures and tables of lesson 03."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

import regresslib as rl
from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.display import Table
from regresslib.plots.canvas import COLOURS, Picture, colour_of, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def shell_weight_and_age(abalone: Dataset) -> Picture:
    """Rings, and whole weight, against the weight of the shell."""
    shell, whole = (abalone.X[:, abalone.features.index(name)] for name in ["shell", "whole"])
    figure, (left, right) = panels(2, height=3.2)
    dots(left, shell, abalone.y)
    left.set(xlabel=_("shell weight"), ylabel=_("rings"))
    dots(right, shell, whole)
    right.set(xlabel=_("shell weight"), ylabel=_("whole weight"))
    alt = _("Rings rise with shell weight in a wide cloud. Whole weight rises in a narrow band.")
    return Picture(figure, alt)


@styled
def shell_weight_samples(found: Mapping[str, ArrayLike], all_rows: float, *, alt: str) -> Picture:
    """For each method, a histogram of the samples' coefficients, always on the same x axis."""
    figure, axes = panels(len(found), rows=len(found), height=1.4 + 1.6 * len(found), sharex=True)
    for ax, (method, coefs) in zip(axes, found.items(), strict=True):
        colour = colour_of(method)
        ax.axvspan(-120, 0, color="#eeeeee", lw=0)
        ax.hist(np.clip(coefs, -120, 120), range(-120, 121, 4), color=colour)
        ax.axvline(all_rows, color=COLOURS["truth"], lw=1.5)
        ax.set(xlim=(-120, 120), ylabel=_("samples"))
        ax.text(0.99, 0.8, method, color=colour, ha="right", fontsize=15, transform=ax.transAxes)
        ax.text(0.01, 0.8, _("heavier shell, younger animal"), transform=ax.transAxes)
    axes[0].text(
        all_rows, 1.03, _("all the animals"), ha="center", transform=axes[0].get_xaxis_transform()
    )
    axes[-1].set_xlabel(_("coefficient of shell weight"))
    return Picture(figure, alt)


@styled
def twin_features_floor(first: Array, rss: ArrayLike, with_penalty: ArrayLike) -> Picture:
    """RSS as two copies of a feature trade their coefficients, without the penalty and with it."""
    figure, (left, right) = panels(2, height=3.2, sharey=True)
    left.plot(first, rss, color=COLOURS["least squares"])
    left.set(title=_("RSS: every split ties"), xlabel="w₁", ylabel=_("what we minimise"))
    right.plot(first, with_penalty, color=COLOURS["ridge"])
    right.set(title=_("RSS + penalty: one split wins"), xlabel="w₁")
    left.set_ylim(np.min(rss) - 0.15 * np.ptp(np.asarray(with_penalty)), None)
    dots(right, first[np.argmin(with_penalty)], np.min(with_penalty), color="black", ms=9)
    alt = _("RSS alone is a level line. With the penalty it is a bowl, lowest at the even split.")
    return Picture(figure, alt)


@styled
def ridge_errors(lams: Array, training: Sequence[float], held_out: Sequence[float]) -> Picture:
    """Training and held-out MSE against λ, each with a dot at its lowest point."""
    figure, axes = panels(2, height=3.4, sharey=True)
    curves = [
        (training, COLOURS["training"], _("On the 30 training animals")),
        (held_out, COLOURS["test"], _("On the held-out animals")),
    ]
    for ax, (errors, colour, title) in zip(axes, curves, strict=True):
        lowest = lams[np.argmin(errors)], min(errors)
        ax.plot(lams, errors, color=colour)
        dots(ax, *lowest, color=colour, ms=10)
        ax.annotate(_("lowest"), lowest, (-8, 14), textcoords="offset points", color=colour)
        ax.set(xscale="log", xlabel="λ", title=title)
        ax.set_xticks([0.001, 0.1, 1, 10, 1000], ["0.001", "0.1", "1", "10", "1000"])
    axes[0].set(ylabel="MSE")
    alt = _(
        "Training error only rises with λ. Held-out error dips, and is lowest a little below 1."
    )
    return Picture(figure, alt)


def ridge_rules_table(data: Dataset, lams: Sequence[float], names: Sequence[str]) -> Table:
    """Some standardised coefficients at each λ, and how far RSS is above that of least squares."""
    path = rl.ridge_path(data.X, data.y, lams, standardize=True)
    rss = np.sum((data.y - path.predict(data.X).T) ** 2, axis=1)
    least = np.sum((data.y - rl.ols(data.X, data.y).predict(data.X)) ** 2)
    columns = {name: path.standardized[:, data.features.index(name)].round(2) for name in names}
    return rl.table(
        {"λ": lams, **columns, _("rise in RSS"): [f"{r / least - 1:z.0%}" for r in rss]}
    )
