"""The still pictures of lesson 16."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.plots.canvas import COLOURS, FAINT, Picture, colour_of, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def meat_spectra(meat: Dataset) -> Picture:
    """Thirty spectra, coloured by fat: as measured, and each less its own average."""
    figure, (left, right) = panels(2, height=3.3)
    channels = np.arange(1, meat.X.shape[1] + 1)
    shades = ScalarMappable(Normalize(0, meat.y.max()), "viridis")
    by_fat = np.argsort(meat.y, kind="stable")
    for row in by_fat[np.linspace(0, len(by_fat) - 1, 30).astype(int)]:
        spectrum, colour = meat.X[row], shades.to_rgba(meat.y[row])
        left.plot(channels, spectrum, color=colour, lw=1.2)
        right.plot(channels, spectrum - spectrum.mean(), color=colour, lw=1.2)
    left.set(title=_("As measured"), xlabel=_("channel"), ylabel=_("light absorbed"))
    right.set(title=_("Each minus its own average"), xlabel=_("channel"))
    figure.colorbar(shades, ax=right, label=_("fat (%)"))
    alt = _("Smooth curves of one shape at many heights. Fatty pieces have a bump near channel 41.")
    return Picture(figure, alt)


@styled
def channels_kept(found: Mapping[str, Sequence[Array]], *, alt: str) -> Picture:
    """For each method, a row for each draw, with a mark at every coefficient that is not zero."""
    figure, axes = panels(len(found), rows=len(found), height=0.8 + 1.8 * len(found), sharex=True)
    for ax, (method, coefs) in zip(axes, found.items(), strict=True):
        for draw, coef in enumerate(coefs, 1):
            kept = np.flatnonzero(coef) + 1
            ax.axhline(draw, color=FAINT, lw=1)
            ax.barh(draw, 0.8, 0.7, kept - 0.4, color=colour_of(method), zorder=3)
        ax.set(xlim=(0, 101), ylim=(len(coefs) + 0.6, 0.4), yticks=range(1, len(coefs) + 1))
        ax.set_ylabel(_("draw"))
        ax.set_title(method, color=colour_of(method))
    axes[-1].set_xlabel(_("channel"))
    return Picture(figure, alt)


@styled
def two_channels_turned(pair: Array, components: Array) -> Picture:
    """Two standardised channels with their directions, and the same rows as components."""
    figure, (left, right) = panels(2, height=3.9)
    # A direction's sign is arbitrary, so point the first up and right, and the second up and left.
    directions = np.linalg.lstsq(pair, components, rcond=None)[0]
    signs = np.sign(directions[1])
    dots(left, *pair.T)
    dots(right, *(components * signs).T)
    arrow = {"arrowstyle": "-|>", "color": COLOURS["pcr"], "lw": 2.5, "shrinkA": 0, "shrinkB": 0}
    for name, tip, turned in zip(["v₁", "v₂"], (directions * signs).T, np.eye(2), strict=True):
        for ax, (x, y) in [(left, 2 * tip), (right, 2 * turned)]:
            ax.annotate("", (x, y), (0, 0), arrowprops=arrow)
            ax.text(x - 0.5, y + 0.35, name, color=COLOURS["pcr"], fontsize=16)
    left.set(title=_("Two standardised channels"), xlabel=_("channel 1"), ylabel=_("channel 100"))
    right.set(title=_("The same cloud, turned"), xlabel=_("component 1"), ylabel=_("component 2"))
    for ax in (left, right):
        ax.set(xlim=(-3.5, 5.5), ylim=(-3, 4), aspect="equal")
    alt = _("A thin, tilted cloud, with one arrow along it and one across. Turned, it lies level.")
    return Picture(figure, alt)


@styled
def components_and_fat(directions: Array, components: Array, fat: Array) -> Picture:
    """Above, how each component blends the channels. Below, the fat against that component."""
    count = len(directions)
    figure, axes = panels(2 * count, rows=2, height=4.9, sharey="row")
    for j, (above, below) in enumerate(zip(axes[:count], axes[count:], strict=True)):
        sign = np.sign(np.corrcoef(components[:, j], fat)[0, 1])  # an SVD may give either sign
        above.axhline(0, color=FAINT, lw=1)
        above.plot(np.arange(1, directions.shape[1] + 1), sign * directions[j], c=COLOURS["pcr"])
        above.set(title=_("Direction {number}").format(number=j + 1), xlabel=_("channel"))
        dots(below, sign * components[:, j], fat)
        below.set_xlabel(_("component {number}").format(number=j + 1))
    axes[0].set_ylabel(_("entry"))
    axes[count].set_ylabel(_("fat (%)"))
    alt = _("The first direction is level, the second a tilt. Fat follows the third, a bump, best.")
    return Picture(figure, alt)
