"""Plots that sum up a data set, or the methods tried on it."""

import numpy as np

from .. import checks
from ..datasets import Dataset
from ..display import listing, number
from ..judging.comparison import Scores
from ..numerics.centring import centre
from ..words import _
from .canvas import COLOURS, Picture, dots, panels, styled
from .names import labels, room


@styled
def overview(data: Dataset) -> Picture:
    """The target against each of the (at most) eight features most correlated with it."""
    data = checks.dataset(data, "plots.overview")
    problem = centre(data.X, data.y, standardize=True)
    shown = np.argsort(-np.abs(problem.y @ problem.X), kind="stable")[:8]
    rows = 1 + (len(shown) > 4)
    figure, axes = panels(
        8 if rows == 2 else len(shown), rows=rows, height=1.2 + 1.8 * rows, sharey=True
    )
    some = data.sample(2000)
    names = labels(data.features, shown, room(axes[0], "x"), 13, fold=True)
    for ax, j, name in zip(axes, shown, names, strict=False):
        x, values = some.X[:, j], np.unique(data.X[:, j])
        ax.locator_params(nbins=3)
        if len(values) == 2:  # spread sideways, or an indicator's points would hide each other
            x = x + np.ptp(values) * np.random.default_rng(0).uniform(-0.2, 0.2, len(x))
            ax.set_xticks(values, map(number, values))
        dots(ax, x, some.y, alpha=0.5)
        ax.set_xlabel(name)
    for ax in axes[len(shown) :]:
        ax.remove()
    (target,) = labels([data.target], [0], 65 * figure.get_figheight(), 13, fold=True)
    figure.supylabel(target, fontsize=13)
    return Picture(
        figure,
        _("{target} against the features most correlated with it.").format(target=data.target),
    )


@styled
def comparison(result: Scores) -> Picture:
    """Each method's cross-validated error, beside its gap to the lowest, paired by fold."""
    if not isinstance(result, Scores):
        raise ValueError("comparison needs the result of rl.compare(data).")
    figure, (left, right) = panels(2, height=3.4, sharey=True)
    colours = [COLOURS.get(method.lower(), COLOURS["data"]) for method in result.methods]
    # A method that fails wildly, or the mean, must not flatten the other bars.
    margin = result.needed * result.gap_se
    near = result.gap <= 10 * np.median(result.gap + margin)
    reach = np.max(result.gap + margin, where=near, initial=0)
    for ax, values, bars, limit, label in [
        (left, result.mse, result.se, 2 * result.mse[0], _("cross-validated MSE ± SE")),
        (
            right,
            result.gap,
            margin,
            1.1 * reach,
            _("gap to lowest ± {needed:.2g} paired SE").format(needed=result.needed),
        ),
    ]:
        ax.barh(
            [_(method) for method in result.methods], values, xerr=bars, color=colours, height=0.7
        )
        ax.set_xlabel(label)
        ax.locator_params(axis="x", nbins=4)
        if 0 < limit < values.max():
            ax.set_xlim(
                min(0, 1.1 * np.min(values - bars, where=values <= limit, initial=0)), limit
            )
            for i in np.flatnonzero(values > limit).tolist():
                ax.text(1.01 * limit, i, f"→ {number(values[i], 3)}", va="center")
    for bar, method in zip(right.patches, result.methods, strict=True):
        if method not in result.behind:
            bar.set(edgecolor=bar.get_facecolor(), facecolor="white", linewidth=1.5)
    right.set_title(_("filled: a clear gap    hollow: undecided"), fontsize=12)
    right.axvline(0, color=COLOURS["truth"], lw=1)
    left.invert_yaxis()
    behind = listing(map(_, result.behind), None) or _("none")
    alt = _(
        "Each method's error, and its gap to the lowest, that of {best}. Clearly behind: {behind}."
    ).format(best=_(result.best), behind=behind)
    return Picture(figure, alt)
