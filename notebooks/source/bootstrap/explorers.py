"""The explorers of lesson 15: resamples of 40 patients, and a choice of features that jumps."""

import numpy as np
from matplotlib.patches import Rectangle

import regresslib as rl
from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, FAINT, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

BATCH = 2  # the row of `cement` whose heat is changed


@styled
def resampled_patients() -> Explorer:
    """The latest resample of the lesson's 40 patients, and the slopes of all so far."""
    diabetes, blue = rl.datasets.load("diabetes"), COLOURS["least squares"]
    seen = np.random.default_rng(0).choice(442, 40, replace=False)
    x, y = diabetes.X[seen, 2], diabetes.y[seen]
    rng = np.random.default_rng(0)
    picks = rng.integers(40, size=(1000, 40))  # the same resamples as the lesson's loop draws
    rng.shuffle(picks)  # or the slider would end on a freak, whose slope is below zero
    centred = x[picks] - x[picks].mean(axis=1, keepdims=True)
    slopes = np.sum(centred * y[picks], axis=1) / np.sum(centred**2, axis=1)
    ends, bins, ours = np.array([18.0, 41.0]), np.linspace(-1, 16, 35), rl.ols(x, y)

    figure, (left, right) = panels(2)
    dots(left, x, y, mfc="none", mec=COLOURS["data"], mew=1, ms=6)
    left.plot(ends, ours.predict(ends), "--", color=COLOURS["truth"], lw=1.5)
    left.set(xlim=ends, ylim=(0, 360), xlabel=_("body mass index"), ylabel=_("progression"))
    left.set_title(_("Larger: drawn more often. Hollow: missed."))
    drawn = left.scatter(x, y, color=blue, alpha=0.7, lw=0, zorder=2)
    (line,) = left.plot([], [], color=blue)
    right.axvline(ours.coef[0], ls="--", color=COLOURS["truth"], lw=1.5)
    right.set(xlim=(-1, 16), ylim=(0, 1.05), xlabel=_("slope (dashed: our own)"), yticks=[])
    right.set(title=_("The slopes so far"), ylabel=_("how often"))
    heap = right.stairs(np.zeros(34), bins, fill=True, color=blue, alpha=0.7)
    empty, waiting = _("none yet"), right.text(12, 0.5, "", ha="center")

    def update(count: int) -> str:
        rows = picks[count - 1] if count else np.arange(40)
        times = np.bincount(rows, minlength=40)
        drawn.set_sizes(49 * times)
        waiting.set_text("" if count else empty)
        fit = rl.ols(x[rows], y[rows])
        line.set_data(ends, fit.predict(ends))
        heights = np.histogram(slopes[:count], bins)[0]
        heap.set_data(heights / max(heights.max(), 8))
        slope, missed = fit.coef[0], np.sum(times == 0)
        if not count:
            text = _("Our own sample has each patient once. Its slope is {slope:.1f}.")
            return text.format(slope=slope)
        if count < 10:
            text = _("This resample misses {missed} patients. Slope {slope:.1f}.")
            return text.format(missed=missed, slope=slope)
        return _(
            "This resample misses {missed} patients. Slope {slope:.1f}. "
            "The slopes so far have standard deviation {spread:.1f}."
        ).format(missed=missed, slope=slope, spread=slopes[:count].std())

    control = Control(_("resamples"), [0, 1, 2, 3, 4, 5, 10, 30, 100, 300, 1000], 0)
    alt = _("Forty patients with a fitted line, beside a heap of the resamples' slopes.")
    return Explorer(figure, [control], [drawn, line, heap, waiting], update, alt)


def _stepwise(Z: Array, y: Array) -> Array:
    """The coefficients that stepwise elimination ends with, and zero for those dropped."""
    kept, w = list(range(Z.shape[1])), np.zeros(Z.shape[1])
    while kept:
        fit = rl.infer(Z[:, kept], y)
        if np.abs(fit.t).min() >= 2:
            w[kept] = fit.coef
            break
        del kept[np.abs(fit.t).argmin()]
    return w


@styled
def one_batch_nudged() -> Explorer:
    """Change the heat of one batch of cement, under stepwise elimination and under ridge."""
    cement = rl.datasets.load("cement")
    Z = (cement.X - cement.X.mean(axis=0)) / cement.X.std(axis=0)

    figure, axes = panels(2, sharey=True)
    titles = [_("Stepwise elimination"), _("Ridge, λ = 0.3")]
    colours = [COLOURS["least squares"], COLOURS["ridge"]]
    bars: list[Rectangle] = []
    for ax, title, colour in zip(axes, titles, colours, strict=True):
        bars += ax.bar(cement.features, np.zeros(4), color=colour, width=0.6)
        ax.axhline(0, color=FAINT, lw=1)
        ax.set(title=title, ylim=(-12, 12), xlabel=_("ingredient"))
    axes[0].set_ylabel(_("standardised coefficient"))

    def update(heat: float) -> str:
        y = np.where(np.arange(13) == BATCH, heat, cement.y)
        jumpy, smooth = _stepwise(Z, y), rl.ridge(Z, y, 0.3).coef
        for bar, size in zip(bars, [*jumpy, *smooth], strict=True):
            bar.set_height(size)
        names = ", ".join(cement.features[j] for j in np.flatnonzero(jumpy))
        return _(
            "Stepwise keeps {names}. "
            "The coefficient of x4 is {stepwise:z.1f} by stepwise, and {ridge:z.1f} by ridge."
        ).format(names=names, stepwise=jumpy[3], ridge=smooth[3])

    heats = [round(104.3 + step / 2, 1) for step in range(-6, 11)]
    control = Control(_("heat of one batch"), heats, 104.3)
    alt = _("Four coefficients for cement, by stepwise elimination and by ridge.")
    return Explorer(figure, [control], bars, update, alt)
