"""The still pictures of lesson 15."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.judging.inference import Inference
from regresslib.plots.canvas import COLOURS, FAINT, Picture, dots, panels, styled
from regresslib.results import Fit
from regresslib.words import words_of

_ = words_of(__file__)

BLUE, PURPLE, GREY = COLOURS["least squares"], COLOURS["lasso"], COLOURS["data"]


@styled
def lasso_choice(data: Dataset, coef: Array) -> Picture:
    """A lasso's standardised coefficients, with its zeros marked."""
    figure, (ax,) = panels(height=3.2)
    ax.bar(data.features, coef * data.X.std(axis=0), color=PURPLE)
    ax.axhline(0, color=FAINT, lw=1)
    for j in np.flatnonzero(coef == 0):
        ax.text(float(j), 0.8, _("out"), ha="center", color="#555555")
    ax.set(xlabel=_("feature"), ylabel=_("standardised coefficient"))
    return Picture(figure, _("The lasso keeps sex, bmi, bp, s3 and s5. The other five are zero."))


def _heap(ax: Axes, values: ArrayLike, bins: Array, label: str, colour: str) -> None:
    ax.hist(np.ravel(values), bins.tolist(), color=colour)
    ax.text(0.01, 0.8, label, color=colour, fontsize=15, transform=ax.transAxes)
    ax.set(xlim=(bins[0], bins[-1]), ylabel=_("count"))


def _mark(ax: Axes, x: float, label: str, style: str = "-") -> None:
    ax.axvline(x, color=COLOURS["truth"], lw=1.5, ls=style)
    ax.text(x, 1.03, label, ha="center", transform=ax.get_xaxis_transform())


@styled
def clinics_and_resamples(
    clinics: ArrayLike, resampled: ArrayLike, population: Fit, ours: Fit
) -> Picture:
    """The slopes of real samples, above those of one sample's resamples."""
    figure, (top, bottom) = panels(2, rows=2, height=4.4, sharex=True, sharey=True)
    bins = np.linspace(-4, 20, 49)
    _heap(top, clinics, bins, _("other clinics"), GREY)
    _mark(top, population.coef[0], _("the population's slope"))
    _heap(bottom, resampled, bins, _("our resamples"), BLUE)
    _mark(bottom, ours.coef[0], _("our slope"), "--")
    bottom.set_xlabel(_("slope of progression on body mass index"))
    alt = _("Two heaps of like width: clinics round the population's slope, resamples round ours.")
    return Picture(figure, alt)


@styled
def selection_frequencies(features: Sequence[str], kept: Array, coef: Array) -> Picture:
    """How often each feature was kept, coloured by whether the first fit kept it."""
    order = np.argsort(-kept, kind="stable")
    figure, (ax,) = panels(height=3.5)
    colours = [PURPLE if coef[j] else GREY for j in order]
    bars = ax.bar([features[j] for j in order], 100 * kept[order], color=colours)
    ax.bar_label(bars, [f"{share:.0%}" for share in kept[order]], padding=2)
    ax.set(xlabel=_("feature"), ylabel=_("kept in (% of resamples)"), ylim=(0, 112))
    key = [(0.85, _("in our fit"), PURPLE), (0.73, _("out of our fit"), GREY)]
    for height, words, colour in key:
        ax.text(0.98, height, words, color=colour, ha="right", fontsize=15, transform=ax.transAxes)
    alt = _("bmi, bp, s5 and s3 are nearly always kept, sex mostly, s6 often, and the rest seldom.")
    return Picture(figure, alt)


@styled
def shrunken_refits(by_ols: Array, by_lasso: Array, truth: float) -> Picture:
    """The refits of least squares above those of the lasso, with the true slope."""
    figure, (top, bottom) = panels(2, rows=2, height=4, sharex=True, sharey=True)
    bins = np.linspace(0.4, 2.6, 56)
    _heap(top, by_ols, bins, _("least squares"), BLUE)
    _heap(bottom, by_lasso, bins, _("lasso"), PURPLE)
    _mark(top, truth, _("the true slope"))
    _mark(bottom, truth, "")
    bottom.set_xlabel(_("slope in each resample"))
    return Picture(
        figure, _("Least squares' refits surround the truth. The lasso's all fall short.")
    )


@styled
def survivors_intervals(same: Sequence[Inference], other: Sequence[Inference]) -> Picture:
    """Every chosen feature's interval, on the rows that chose it and on others."""
    figure, axes = panels(2, sharey=True)
    titles = [_("On the rows that chose them"), _("On other rows")]
    counts = []
    for ax, fits, title in zip(axes, [same, other], titles, strict=True):
        low, high = (np.concatenate([getattr(f, end) for f in fits]) for end in ["low", "high"])
        holds = (low <= 0) & (high >= 0)
        ax.vlines(np.arange(len(low)) + 1, low, high, np.where(holds, BLUE, "#cc3311").tolist())
        ax.axhline(0, color=COLOURS["truth"], lw=1.5)
        counts.append(holds.sum())
        score = _("{count} of {total} hold zero").format(count=holds.sum(), total=len(holds))
        ax.set(title=f"{title}\n{score}", xlabel=_("survivor"))
    axes[0].set_ylabel(_("95% interval"))
    alt = _(
        "On the rows that chose them, {same} of {total} intervals hold zero. "
        "On other rows, {other} do."
    ).format(same=counts[0], other=counts[1], total=len(holds))
    return Picture(figure, alt)


@styled
def residuals_dealt_again(x: Array, y: Array, new_y: Array, fitted: Array) -> Picture:
    """A sample with its residuals, beside the same rows with residuals drawn afresh."""
    figure, axes = panels(2, sharey=True, height=3.3)
    titles = [_("Our 40 patients"), _("With residuals drawn from the hat")]
    for ax, target, title in zip(axes, [y, new_y], titles, strict=True):
        ax.vlines(x, fitted, target, FAINT, lw=1.2)
        dots(ax, x, target)
        ax.plot(np.sort(x), fitted[np.argsort(x)], color=BLUE)
        ax.set(title=title, xlabel=_("body mass index"))
    axes[0].set_ylabel(_("progression"))
    return Picture(figure, _("The same line and the same x values, with different residuals."))
