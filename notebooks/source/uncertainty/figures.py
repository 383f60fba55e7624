"""The still pictures of lesson 11."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from scipy import stats

from regresslib.checks import Array, Indices
from regresslib.plots.canvas import COLOURS, FAINT, Picture, dots, label_lines, panels, styled
from regresslib.results import Fit
from regresslib.words import words_of

_ = words_of(__file__)

BLUE, ROSE, DARK = COLOURS["least squares"], COLOURS["variance"], COLOURS["cursor"]
ENDS = np.array([170.0, 233])


def _penguin_axes(ax: Axes) -> None:
    ax.set(xlabel=_("flipper length, mm"), ylabel=_("body mass, g"), xlim=ENDS, ylim=(2000, 7000))


@styled
def penguins_caught(flipper: Array, mass: Array, caught: Indices, line: Fit) -> Picture:
    """The colony, the birds that were caught, and the line through those."""
    figure, (ax,) = panels(height=3.3)
    dots(ax, flipper, mass, color=FAINT, ms=5)
    dots(ax, flipper[caught], mass[caught], color=DARK)
    ax.plot(ENDS, line.predict(ENDS), color=BLUE)
    _penguin_axes(ax)
    ax.text(172, 6400, _("dark: the birds that we caught"), color=DARK)
    label_lines(ax, line.predict(ENDS[1:]), [_("our line")], [BLUE])
    return Picture(
        figure, _("Mass rises with flipper length. A line runs through twenty dark birds.")
    )


@styled
def penguin_teams(
    flipper: Array, mass: Array, lines: Sequence[Fit], slopes: Sequence[float]
) -> Picture:
    """Some teams' lines over the colony, and a histogram of every team's slope."""
    figure, (left, right) = panels(2, height=3.2)
    dots(left, flipper, mass, color=FAINT)
    for line in lines:
        left.plot(ENDS, line.predict(ENDS), color=BLUE, lw=0.8, alpha=0.6)
    _penguin_axes(left)
    left.set_title(_("The lines of {count} teams").format(count=len(lines)))
    right.hist(slopes, 30, color=BLUE)
    right.set(
        title=_("The slopes of all the teams"), xlabel=_("slope, g per mm"), ylabel=_("teams")
    )
    return Picture(
        figure, _("The lines form a bundle, and their slopes a bell-shaped heap near 50.")
    )


@styled
def bells_along_the_line() -> Picture:
    """The model: the same normal curve, on its side, at three places along a true line."""
    figure, (ax,) = panels(height=3.3)
    noise, typical = np.linspace(-1250, 1250, 81), 400 * stats.norm.ppf(np.arange(0.05, 1, 0.1))
    ax.plot(ENDS, 50 * ENDS - 5800, "--", color=COLOURS["truth"], lw=1.6)
    for place in (182, 200, 218):
        mean, bell = 50 * place - 5800, 7 * np.exp(-0.5 * (noise / 400) ** 2)
        ax.fill_betweenx(mean + noise, place, place + bell, color=ROSE, alpha=0.35, lw=0)
        dots(ax, np.full(10, place), mean + typical, color=DARK, ms=5)
    _penguin_axes(ax)
    label_lines(ax, [50 * ENDS[1] - 5800], [_("true line")], [COLOURS["truth"]])
    return Picture(figure, _("Three identical bells lie on their sides, each centred on the line."))


@styled
def t_beside_normal(dfs: Sequence[int]) -> Picture:
    """Student's t for each number of degrees of freedom, and the normal, with the middle 95%."""
    titles = [*(_("t, {df} degrees of freedom").format(df=df) for df in dfs), _("normal")]
    curves = [*(stats.t(df) for df in dfs), stats.norm()]
    figure, axes = panels(len(curves), height=2.9, sharey=True)
    grid = np.linspace(-5, 5, 201)
    for ax, title, curve in zip(axes, titles, curves, strict=True):
        c = curve.ppf(0.975)
        middle = np.linspace(-c, c, 101)
        ax.plot(grid, curve.pdf(grid), color=DARK)
        ax.fill_between(middle, curve.pdf(middle), color=BLUE, alpha=0.35, lw=0)
        ax.set(title=title, xlabel=_("miss, in standard errors"), ylim=(0, 0.43), yticks=[])
        ax.set_xticks([-c, 0, c], [f"−{c:.2f}", "0", f"{c:.2f}"])
    axes[0].set_ylabel(_("how common"))
    reaches = ", ".join(f"{curve.ppf(0.975):.2f}" for curve in curves)
    alt = _("Bells whose middle 95% narrows in turn. It reaches to {reaches}.")
    return Picture(figure, alt.format(reaches=reaches))


@styled
def t_if_no_slope(t: float, df: int, *, alt: str) -> Picture:
    """The t curve under the null hypothesis, with the sample's t and the tails beyond it."""
    figure, (ax,) = panels(height=2.8)
    grid, tail = np.linspace(-10, 10, 401), np.linspace(abs(t), 10, 101)
    ax.plot(grid, stats.t.pdf(grid, df), color=DARK)
    for side in (tail, -tail):
        ax.fill_between(side, stats.t.pdf(side, df), color=ROSE, lw=0)
    ax.vlines(t, 0, 0.3, color=BLUE)
    ax.text(t + 0.4, 0.32, _("our t: {t:.1f}").format(t=t), color=BLUE, ha="center")
    ax.text(-1.3, 0.27, _("what luck gives,\nif the true slope is 0"), color=DARK, ha="right")
    ax.set(xlabel="t", ylabel=_("how common"), xlim=(-10, 10), ylim=(0, 0.42), yticks=[])
    ax.set_xticks(range(-10, 11, 2))
    return Picture(figure, alt)


@styled
def bands_over_new_birds(flipper: Array, mass: Array, mean: Array, new: Array) -> Picture:
    """Birds, under the intervals for their mean and for each alone: rows of (low, high)."""
    figure, (ax,) = panels(height=3.3)
    order = np.argsort(flipper)
    ax.fill_between(flipper[order], *new[order].T, color=ROSE, alpha=0.22, lw=0)
    ax.fill_between(flipper[order], *mean[order].T, color=BLUE, alpha=0.35, lw=0)
    ax.plot(flipper[order], mean[order].mean(axis=1), color=BLUE, lw=1.6)
    dots(ax, flipper, mass, color=DARK, alpha=0.7)
    _penguin_axes(ax)
    ax.set(xlim=(flipper.min() - 0.5, flipper.max() + 0.5), ylim=(1400, 7300))
    heights = [mean[order[-1]].mean(), new[order[-1], 1] - 200]
    label_lines(ax, heights, [_("the mean"), _("the next bird")], [BLUE, ROSE])
    return Picture(
        figure, _("The wide band holds nearly all the birds, the narrow one under half.")
    )


@styled
def bill_slope_intervals(found: Mapping[str, Array]) -> Picture:
    """Named intervals for the slope of mass on bill length, against zero."""
    figure, (ax,) = panels(height=2.2)
    for place, (low, high) in enumerate(found.values()):
        ax.plot([low, high], [place, place], color=BLUE, lw=4, solid_capstyle="butt")
        dots(ax, (low + high) / 2, place, color=BLUE, ms=11)
    ax.axvline(0, color=DARK, lw=1.2, ls="--")
    ax.set_yticks(range(len(found)), list(found))
    ax.set(xlabel=_("95% interval for the slope, g per mm of bill"), ylim=(len(found) - 0.4, -0.6))
    span = _("{name}: {low:.0f} to {high:.0f}")
    spans = [span.format(name=name, low=low, high=high) for name, (low, high) in found.items()]
    return Picture(figure, _("Intervals for the slope. {spans}.").format(spans="; ".join(spans)))
