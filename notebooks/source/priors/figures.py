"""The still pictures of lesson 17."""

from collections.abc import Mapping, Sequence

import numpy as np

from regresslib.checks import Array
from regresslib.plots.canvas import COLOURS, FAINT, Picture, colour_of, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

BLUE, GREY = COLOURS["least squares"], COLOURS["cursor"]


def _bell(r: Array, sd: float) -> Array:
    return np.exp(-(r**2) / (2 * sd**2)) / (sd * np.sqrt(2 * np.pi))


@styled
def five_beds(x: Array, y: Array, slope: float) -> Picture:
    """The gardener's trial, with its least-squares line."""
    figure, (ax,) = panels(height=3)
    ax.plot(x, slope * x, color=BLUE)
    dots(ax, x, y, ms=10)
    ax.text(
        0.9,
        1.2 * slope - 1.5,
        _("least squares: slope {slope:.1f}").format(slope=slope),
        color=BLUE,
    )
    ax.set(xlabel=_("extra scoops of feed, x"), ylabel=_("extra crop, y (kg)"), xticks=x)
    return Picture(figure, _("Five points scatter widely about a rising line through the origin."))


@styled
def noise_density(r: Array, heights: Array, reach: float) -> Picture:
    """A density, shaded within `reach` of zero."""
    figure, (ax,) = panels(height=2.8)
    ax.plot(r, heights, color=GREY)
    ax.fill_between(r, heights, where=list(np.abs(r) <= reach), color=FAINT)
    ax.text(0, heights.max() / 3, _("area = probability"), ha="center")
    ax.set(xlabel=_("noise, r (kg)"), ylabel=_("density"), ylim=(0, None))
    return Picture(figure, _("A bell curve around zero, with the area under its middle shaded."))


@styled
def residuals_on_the_bell(residuals: Mapping[float, Array], sigma: float) -> Picture:
    """For each slope, its residuals as stalks under the noise's density."""
    figure, axes = panels(len(residuals), height=2.9, sharey=True)
    r = np.linspace(-7, 7, 141)
    for ax, (slope, left) in zip(axes, residuals.items(), strict=True):
        ax.plot(r, _bell(r, sigma), color=GREY)
        ax.vlines(left, 0, _bell(left, sigma), color=BLUE)
        dots(ax, left, _bell(left, sigma), color=BLUE)
        ax.set(
            title=_("If the slope is {slope:g}").format(slope=slope),
            xlabel=_("residual (kg)"),
            ylim=(0, 0.22),
        )
    axes[0].set_ylabel(_("density"))
    return Picture(
        figure, _("Five stalks under a bell. The best slope keeps them all near its top.")
    )


@styled
def slope_beliefs(
    slopes: Array, curves: Mapping[str, Array], *, alt: str, kept: Sequence[float] = ()
) -> Picture:
    """The likelihood, and then any prior and posterior, each scaled to an area of 1.

    Any slopes `kept` are drawn behind them as a histogram.
    """
    figure, (ax,) = panels(height=3.2)
    looks = [(BLUE, "-"), (GREY, "--"), (COLOURS["ridge"], "-")]
    if len(kept):
        ax.hist(kept, list(np.arange(-2, 4, 0.1)), density=True, color=FAINT)
    for (name, curve), (colour, style) in zip(curves.items(), looks, strict=False):
        heights = curve / (curve.sum() * (slopes[1] - slopes[0]))
        ax.plot(slopes, heights, style, color=colour)
        ax.text(slopes[heights.argmax()], heights.max() + 0.06, name, color=colour, ha="center")
    ax.set(xlabel=_("slope w (kg a scoop)"), ylabel=_("height (area 1)"))
    ax.set(xlim=(-2, 4), ylim=(0, 1.25))
    return Picture(figure, alt)


@styled
def priors_and_penalties(slopes: Array, priors: Mapping[str, Array]) -> Picture:
    """Each prior's density, and beside it minus its logarithm."""
    figure, (left, right) = panels(2, height=3.3)
    for row, (name, prior) in enumerate(priors.items()):
        colour = colour_of(name)
        left.plot(slopes, prior / (prior.sum() * (slopes[1] - slopes[0])), color=colour)
        right.plot(slopes, -np.log(prior / prior.max()), color=colour)
        right.text(0, 5.3 - 0.8 * row, name, color=colour, ha="center")
    left.set(title=_("The prior"), xlabel="w", ylabel=_("density"), xlim=(-2, 2))
    right.set(
        title=_("Minus its logarithm"), xlabel="w", ylabel=_("penalty"), xlim=(-2, 2), ylim=(0, 6)
    )
    return Picture(figure, _("A bell and a sharp peak. Minus their logarithms are a bowl and a V."))


@styled
def perfect_fits(row: Array, target: float, shortest: Array) -> Picture:
    """The line of coefficients that fit one row exactly, and its point nearest to zero."""
    figure, (ax,) = panels(height=3.6)
    first, angles = np.array([-4, 7]), np.linspace(0, 2 * np.pi, 97)
    ax.axhline(0, color=FAINT, lw=1)
    ax.axvline(0, color=FAINT, lw=1)
    ax.plot(first, (target - row[0] * first) / row[1], color=BLUE)
    radius = np.linalg.norm(shortest)
    ax.plot(radius * np.cos(angles), radius * np.sin(angles), "--", color=GREY, lw=1.5)
    dots(ax, *shortest, color="black", ms=10)
    ax.annotate(_("nearest to zero"), tuple(shortest), (8, 6), textcoords="offset points")
    ax.text(3.9, 0.8, _("perfect fits"), color=BLUE)
    ax.set(aspect="equal", xlabel="w₁", ylabel="w₂", xlim=(-4, 7), ylim=(-2.5, 4))
    return Picture(
        figure, _("A line of perfect fits. A circle around zero touches it at one point.")
    )
