"""Still pictures of lesson 06."""

from collections.abc import Mapping, Sequence

import numpy as np

from regresslib.checks import Array
from regresslib.plots.canvas import COLOURS, Picture, dots, label_lines, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

GREEN, BIAS, VARIANCE = COLOURS["lwlr"], COLOURS["bias²"], COLOURS["variance"]
PART_COLOURS = [BIAS, VARIANCE, COLOURS["noise"], COLOURS["test"]]


def _part_names() -> list[str]:
    """The three parts and their sum, in the order of `PART_COLOURS`."""
    return [_("bias²"), _("variance"), _("noise"), _("test error")]


@styled
def truth_and_noise(x: Array, truth: Array, y: Array) -> Picture:
    """`wave` around its truth, as it is and with the trend subtracted."""
    figure, (left, right) = panels(2, width_ratios=[2, 3], height=3.1)
    for ax, trend in [(left, np.zeros(len(x))), (right, 3 + 1.7 * x)]:
        dots(ax, x, y - trend)
        ax.plot(x, truth - trend, "--", color=COLOURS["truth"], lw=1.6)
    left.set(xlabel="x", ylabel="y", title=_("Data and truth (dashed)"))
    right.set(xlabel="x", ylabel=_("y − trend"), title=_("The same, less the trend"))
    return Picture(figure, _("The points scatter on both sides of a true curve, which ripples."))


@styled
def predictions_at_one_x(predictions: Mapping[str, Array], truth: float) -> Picture:
    """A row of dots for each titled set of predictions, with its mean, beside the truth."""
    count = len(predictions)
    figure, axes = panels(count, rows=count, height=3.5, sharex=True)
    for ax, (title, values) in zip(axes, predictions.items(), strict=True):
        dots(ax, values, np.linspace(-1, 1, len(values)), color=GREEN, ms=5, alpha=0.7)
        ax.axvline(truth, ls="--", color=COLOURS["truth"], lw=1.6)
        ax.vlines(values.mean(), -1.3, 1.3, color=BIAS, lw=3)
        ax.set(ylim=(-1.5, 2.6), yticks=[], ylabel=title)
    top, mean = axes[0], next(iter(predictions.values())).mean()
    top.annotate("", (mean, 1.6), (truth, 1.6), arrowprops={"arrowstyle": "<->", "color": BIAS})
    top.text((mean + truth) / 2, 1.85, _("bias"), color=BIAS, ha="center")
    top.annotate(
        _("mean"), (mean, 1.6), (-5, 0), textcoords="offset points", color=BIAS, ha="right"
    )
    top.annotate(_("truth"), (truth, 1.85), (5, 0), textcoords="offset points")
    arrow = {"arrowstyle": "<->", "color": VARIANCE}
    axes[-1].annotate("", (values.min(), 1.6), (values.max(), 1.6), arrowprops=arrow)
    axes[-1].text(values.max(), 1.85, _("wide spread: high variance"), color=VARIANCE, ha="right")
    axes[-1].set(xlabel=_("prediction (one dot for each laboratory)"))
    alt = _("A stiff fit's predictions huddle below the truth. A flexible fit's spread around it.")
    return Picture(figure, alt)


@styled
def three_steps_of_a_miss() -> Picture:
    """A number line from a prediction to a new measurement, by way of their two means."""
    figure, (ax,) = panels(height=2.3)
    ax.set(xlim=(-1.2, 10.2), ylim=(-1.3, 1.3))
    ax.set_axis_off()
    stops = [0, 3, 6, 9]
    names = [_("our prediction"), _("mean prediction"), _("truth"), _("new measurement")]
    steps = [_("our sample's luck"), _("the bias, reversed"), _("new noise")]
    steps = [f"{step}\n{size}" for step, size in zip(steps, ["m − ŷ", "f − m", "e"], strict=True)]
    dots(ax, stops, np.zeros(4), color="black", ms=10)
    for stop, name, symbol in zip(stops, names, "ŷmfy", strict=True):
        ax.text(stop, -0.35, f"{name}\n{symbol}", ha="center", va="top")
    for stop, step, colour in zip(stops, steps, [VARIANCE, BIAS, COLOURS["noise"]], strict=False):
        arrow = {"arrowstyle": "->", "color": colour, "lw": 3}
        ax.annotate("", (stop + 2.85, 0), (stop + 0.15, 0), arrowprops=arrow)
        ax.text(stop + 1.5, 0.3, step, color=colour, ha="center", fontsize=14)
    alt = _("Three arrows lead from our prediction to the mean prediction, the truth and a new y.")
    return Picture(figure, alt)


@styled
def bump_features(x: Array, bumps: Array) -> Picture:
    """Each column of `bumps` against x, beside a few such bumps, scaled and added up."""
    figure, (left, right) = panels(2, height=3)
    left.plot(x, bumps, color=COLOURS["data"], lw=0.6, alpha=0.6)
    left.plot(x, bumps[:, bumps.shape[1] // 3], color=COLOURS["ridge"], lw=3)
    left.set(xlabel="x", ylabel=_("feature"), yticks=[0, 1])
    left.set_title(_("Sixty bumps, with one picked out"))

    grid, centres = np.linspace(0.25, 0.5, 150), np.linspace(0, 1, 60)[19:26]
    coefficients = np.array([0.5, 1, 0.8, 0.2, -0.5, -0.8, -0.3])
    scaled = coefficients * np.exp(-((grid[:, None] - centres) ** 2) / (2 * 0.02**2))
    right.plot(grid, scaled, color=COLOURS["data"], lw=1)
    right.plot(grid, scaled.sum(axis=1), color=COLOURS["ridge"], lw=3)
    right.text(0.365, 1.5, _("their sum"), color=COLOURS["ridge"])
    right.set(xlabel="x", ylabel=_("bump × coefficient"), title=_("Seven of them, close up"))
    alt = _("Sixty narrow bells overlap. Seven, each times a coefficient, add up to a smooth wave.")
    return Picture(figure, alt)


@styled
def errors_and_the_floor(
    ks: Sequence[float], training: Sequence[float], test: Sequence[float], noise: float
) -> Picture:
    """Training and test MSE against k, with the noise as a level line."""
    figure, (ax,) = panels(height=3.3)
    colours = [COLOURS[name] for name in ["training", "test", "noise"]]
    ax.plot(ks, training, "o-", color=colours[0])
    ax.plot(ks, test, "o-", color=colours[1])
    ax.axhline(noise, color=colours[2], ls=":")
    ax.set(xscale="log", xlabel=_("bandwidth k (flexible on the left, stiff on the right)"))
    ax.set(ylabel=_("MSE"), ylim=(0, None))
    ax.set_xticks(ks, [f"{k:g}" for k in ks])
    ax.minorticks_off()
    names = [_("training"), _("test"), _("noise")]
    label_lines(ax, [training[-1], test[-1], noise], names, colours)
    alt = _("Test error is a U above the noise. At a small k, training error sinks far below it.")
    return Picture(figure, alt)


@styled
def three_parts_and_sum(
    settings: Sequence[float], parts: Sequence[Sequence[float]], xlabel: str
) -> Picture:
    """Bias², variance, noise and their sum against a setting. `parts` has a triple for each."""
    figure, (ax,) = panels(height=3.2)
    table = np.column_stack([parts, np.sum(parts, axis=1)])
    for column, colour, style in zip(table.T, PART_COLOURS, ["o-", "o-", ":", "o-"], strict=True):
        ax.plot(settings, column, style, color=colour)
    ax.set(xscale="log", xlabel=xlabel, ylabel=_("squared error"))
    ax.set_xticks(settings, [f"{setting:g}" for setting in settings])
    ax.minorticks_off()
    label_lines(ax, table[-1], _part_names(), PART_COLOURS)
    alt = _(
        "Bias² and variance run in opposite directions. Added to the level noise, they make a U."
    )
    return Picture(figure, alt)
