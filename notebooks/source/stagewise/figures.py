"""The still pictures and tables of lesson 05."""

from collections.abc import Mapping, Sequence

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.display import Table
from regresslib.plots.canvas import (
    COLOURS,
    FAINT,
    OTHERS,
    Picture,
    dots,
    label_lines,
    padded,
    panels,
    styled,
)
from regresslib.results import CoefPath
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def rings_by_two_weights(abalone: Dataset) -> Picture:
    """Rings against shell weight and shucked weight, and those two against each other."""
    shell, shucked = (abalone.X[:, abalone.features.index(name)] for name in ["shell", "shucked"])
    views = [
        (shell, abalone.y, _("shell weight"), _("rings")),
        (shucked, abalone.y, _("shucked weight"), _("rings")),
        (shell, shucked, _("shell weight"), _("shucked weight")),
    ]
    figure, axes = panels(3, height=3)
    for ax, (x, y, across, up) in zip(axes, views, strict=True):
        dots(ax, x, y, antialiased=False)
        ax.set(xlabel=across, ylabel=up)
    return Picture(figure, _("Rings rise with both weights, and the two weights rise together."))


def steps_table(names: Sequence[str], path: Array, steps: Sequence[int]) -> Table:
    """The coefficients after each of these steps."""
    columns = {_("step {step}").format(step=step): path[step].round(1) for step in steps}
    return rl.table({"": names, **columns})


@styled
def pulls_before_a_step(names: Sequence[str], pulls: Array) -> Picture:
    """Each feature's pull, with the strongest picked out."""
    figure, (ax,) = panels(height=3)
    colours = [COLOURS["data"]] * len(names)
    colours[np.abs(pulls).argmax()] = COLOURS["stagewise"]
    bars = ax.bar(names, pulls, color=colours)
    ax.bar_label(bars, fmt=lambda pull: f"{pull:,.0f}".replace("-", "−"), padding=2)
    ax.axhline(0, color=FAINT, lw=1)
    ax.set(ylabel=_("pull"), ylim=padded(pulls, by=0.15))
    return Picture(figure, _("The longest bar is that of shucked weight, and it points down."))


@styled
def coarse_and_fine(paths: Mapping[str, CoefPath], least_squares: Array) -> Picture:
    """Titled walks on one scale, each with the least-squares coefficients at its end."""
    figure, axes = panels(len(paths), height=4, sharey=True)
    for ax, (title, path) in zip(axes, paths.items(), strict=True):
        end = len(path.coefs) - 1
        ax.axhline(0, color=FAINT, lw=1)
        for w, target, colour in zip(path.standardized.T, least_squares, OTHERS, strict=False):
            ax.plot(w, color=colour, lw=1.8)
            dots(ax, 1.04 * end, target, color=colour, ms=8)
        ax.set(title=title, xlabel=_("step"), xlim=(0, 1.07 * end), ylim=padded(least_squares))
    coarse = next(iter(paths.values()))
    last, reached = len(coarse.coefs) - 1, coarse.standardized[-1]
    j = np.abs(least_squares - reached).argmax()
    arrow = {"arrowstyle": "<->", "color": OTHERS[j], "shrinkB": 7}
    axes[0].annotate(
        "", (1.04 * last, least_squares[j]), (0.9 * last, reached[j]), arrowprops=arrow
    )
    label = _("{name} falls short").format(name=coarse.features[j])
    axes[0].text(0.97 * last, 0.8 * least_squares[j], label, color=OTHERS[j], ha="right")
    axes[0].set_ylabel(_("standardised coefficient"))
    label_lines(axes[-1], least_squares, path.features, OTHERS)
    alt = _("With large steps the lines go level early. With small ones they reach least squares.")
    return Picture(figure, alt)


@styled
def pulls_along_the_walk(path: CoefPath, sizes: Array, names: Sequence[str]) -> Picture:
    """The size of a few features' pulls at each step, with a dot where each enters."""
    figure, (ax,) = panels(height=3.7)
    for name in names:
        j = path.features.index(name)
        entry = int((path.coefs[:, j] != 0).argmax()) - 1
        ax.plot(sizes[:, j], color=OTHERS[j])
        dots(ax, entry, sizes[entry, j], color=OTHERS[j], ms=10, zorder=3)
        spot = (entry, sizes[entry, j])
        label = _("{name} enters").format(name=name)
        ax.annotate(label, spot, (8, 8), textcoords="offset points", color=OTHERS[j])
    ax.set(xlabel=_("step"), ylabel=_("size of the pull"), ylim=(0, 1.12 * sizes.max()))
    alt = _(
        "Shell weight's pull falls to meet height's, and they fall together. Shucked joins them."
    )
    return Picture(figure, alt)


@styled
def errors_by_step(steps: Array, training: Array, held_out: Array) -> Picture:
    """Both errors along a walk, with the lowest held-out error marked."""
    figure, (ax,) = panels(height=3.5)
    colours = [COLOURS["training"], COLOURS["test"]]
    for errors, colour in zip([training, held_out], colours, strict=True):
        ax.plot(steps, errors, color=colour)
    best = steps[held_out.argmin()], held_out.min()
    dots(ax, *best, color=colours[1], ms=10)
    ax.annotate(_("stop here"), best, (0, 12), textcoords="offset points", ha="center")
    ax.set(xlabel=_("step"), ylabel=_("MSE"), xlim=(0, steps[-1]))
    label_lines(ax, [training[-1], held_out[-1]], [_("training"), _("held-out")], colours)
    return Picture(
        figure, _("Training error keeps falling. Held-out error falls, and then climbs.")
    )


@styled
def short_list_scores(
    names: Sequence[str], order: Sequence[int], scores: Sequence[float]
) -> Picture:
    """R² as each feature is added, in their order of entry."""
    figure, (ax,) = panels(height=3.2)
    labels = [names[order[0]], *(f"+ {names[j]}" for j in order[1:])]
    ax.bar_label(ax.bar(labels, scores, color=COLOURS["least squares"]), fmt="{:.2f}", padding=2)
    ax.set(
        xlabel=_("features, in their order of entry"), ylabel=_("R² of the refit"), ylim=(0, 0.6)
    )
    ax.tick_params(axis="x", labelsize=12)
    return Picture(figure, _("R² jumps at the third feature, and hardly rises after the fourth."))


def walk_report(path: CoefPath, old: Dataset, new: Dataset, steps: Sequence[int]) -> Table:
    """The budget spent and both errors, after each of these steps."""
    rows = list(steps)
    columns = {_("step"): np.array(rows), "Σ|w|": np.abs(path.standardized[rows]).sum(axis=1)}
    for title, data in [(_("training MSE"), old), (_("held-out MSE"), new)]:
        squares = (data.y[:, None] - path.predict(data.X)[:, rows]) ** 2
        columns[title] = squares.mean(axis=0).round(1)
    return rl.table(columns)
