"""Still pictures of lesson 06."""

from collections.abc import Mapping, Sequence

import numpy as np

from regresslib.checks import Array
from regresslib.plots.canvas import COLOURS, Picture, colour_of, dots, label_lines, panels, styled

GREEN, BIAS, VARIANCE = COLOURS["lwlr"], COLOURS["bias²"], COLOURS["variance"]


@styled
def truth_and_noise(x: Array, truth: Array, y: Array) -> Picture:
    """`wave` around its truth, as it is and with the trend subtracted."""
    figure, (left, right) = panels(2, width_ratios=[2, 3], height=3.1)
    for ax, trend in [(left, np.zeros(len(x))), (right, 3 + 1.7 * x)]:
        dots(ax, x, y - trend)
        ax.plot(x, truth - trend, "--", color=COLOURS["truth"], lw=1.6)
    left.set(xlabel="x", ylabel="y", title="Data and truth (dashed)")
    right.set(xlabel="x", ylabel="y − trend", title="The same, less the trend")
    return Picture(figure, "The points scatter on both sides of a true curve, which ripples.")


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
    top.text((mean + truth) / 2, 1.85, "bias", color=BIAS, ha="center")
    top.text(mean, 1.6, "mean ", color=BIAS, ha="right")
    top.text(truth, 1.85, " truth")
    axes[-1].set(xlabel="prediction (one dot for each laboratory)")
    alt = "A stiff fit's predictions huddle below the truth. A flexible fit's spread around it."
    return Picture(figure, alt)


@styled
def three_steps_of_a_miss() -> Picture:
    """A number line from a prediction to a new measurement, by way of their two means."""
    figure, (ax,) = panels(height=2.3)
    ax.set(xlim=(-1.2, 10.2), ylim=(-1.7, 1.2))
    ax.set_axis_off()
    stops = [0, 3, 6, 9]
    names = ["our prediction\nŷ", "mean prediction\nm", "truth\nf", "new measurement\ny"]
    steps = ["our sample's luck", "the method's bias", "new noise"]
    dots(ax, stops, np.zeros(4), color="black", ms=10)
    for stop, name in zip(stops, names, strict=True):
        ax.text(stop, -0.35, name, ha="center", va="top")
    for stop, step, colour in zip(stops, steps, [VARIANCE, BIAS, COLOURS["noise"]], strict=False):
        arrow = {"arrowstyle": "->", "color": colour, "lw": 3}
        ax.annotate("", (stop + 2.85, 0), (stop + 0.15, 0), arrowprops=arrow)
        ax.text(stop + 1.5, 0.3, step, color=colour, ha="center", fontsize=14)
    alt = "Three arrows lead from our prediction to the mean prediction, the truth and a new y."
    return Picture(figure, alt)


@styled
def bump_features(x: Array, bumps: Array) -> Picture:
    """Each column of `bumps` against x, with one picked out."""
    figure, (ax,) = panels(height=2.1)
    ax.plot(x, bumps, color=COLOURS["data"], lw=0.6, alpha=0.6)
    ax.plot(x, bumps[:, bumps.shape[1] // 3], color=COLOURS["ridge"], lw=3)
    ax.set(xlabel="x", ylabel="feature", yticks=[0, 1], title="Sixty bumps, with one picked out")
    return Picture(figure, "Sixty narrow bells overlap along the x axis.")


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
    ax.set(xscale="log", xlabel="bandwidth k (flexible on the left, stiff on the right)")
    ax.set(ylabel="MSE", ylim=(0, None))
    ax.set_xticks(ks, [f"{k:g}" for k in ks])
    ax.minorticks_off()
    label_lines(ax, [training[-1], test[-1], noise], ["training", "test", "noise"], colours)
    alt = "Test error is a U above the noise. At a small k, training error sinks far below it."
    return Picture(figure, alt)


@styled
def three_parts_and_sum(
    settings: Sequence[float], parts: Sequence[Sequence[float]], xlabel: str
) -> Picture:
    """Bias², variance, noise and their sum against a setting. `parts` has a triple for each."""
    figure, (ax,) = panels(height=3.2)
    names = ["bias²", "variance", "noise", "test error"]
    colours = [colour_of(name) for name in names]
    table = np.column_stack([parts, np.sum(parts, axis=1)])
    for column, colour, style in zip(table.T, colours, ["o-", "o-", ":", "o-"], strict=True):
        ax.plot(settings, column, style, color=colour)
    ax.set(xscale="log", xlabel=xlabel, ylabel="squared error")
    ax.set_xticks(settings, [f"{setting:g}" for setting in settings])
    ax.minorticks_off()
    label_lines(ax, table[-1], names, colours)
    alt = "Bias² and variance run in opposite directions. Added to the level noise, they make a U."
    return Picture(figure, alt)
