"""The still pictures of lesson 07."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from regresslib.checks import Array, Indices
from regresslib.datasets import Dataset
from regresslib.plots.canvas import COLOURS, OTHERS, Picture, dots, label_lines, panels, styled
from regresslib.results import Selection
from regresslib.words import words_of

_ = words_of(__file__)

Splits = Iterable[tuple[Indices, Indices]]


@styled
def fifty_patients(clinic: Dataset) -> Picture:
    """The target against three of the ten features."""
    figure, axes = panels(3, height=2.8, sharey=True)
    names = {"bmi": _("body mass index"), "bp": _("blood pressure"), "age": _("age")}
    for ax, (name, label) in zip(axes, names.items(), strict=True):
        dots(ax, clinic.X[:, clinic.features.index(name)], clinic.y, ms=6)
        ax.set_xlabel(label)
    axes[0].set_ylabel(_("progression"))
    return Picture(
        figure, _("Progression against three features of 50 patients: three wide clouds.")
    )


def _lambda_axis(ax: Axes) -> None:
    ax.set(xscale="log", xlabel="λ")
    ax.set_xticks([0.1, 1, 10, 100, 1000], ["0.1", "1", "10", "100", "1000"])


@styled
def hold_out_curves(lams: Array, errors: Array, mean: Array | None = None) -> Picture:
    """A curve for each hold-out, with a dot at its lowest point; and, if given, their mean."""
    figure, (ax,) = panels(height=3.4)
    curves = {_("hold-out {number}").format(number=i + 1): curve for i, curve in enumerate(errors)}
    colours = list(OTHERS[: len(errors)])
    alt = _("Five curves of error against λ lie at different heights, and dip in different places.")
    if mean is not None:
        curves = {
            _("fold {number}").format(number=i + 1): curve for i, curve in enumerate(errors)
        } | {_("their mean"): mean}
        colours = [COLOURS["data"]] * len(errors) + [COLOURS["ridge"]]
        alt = _("The same five curves in grey. Their mean is a U, lowest near λ = 20.")
    for curve, colour in zip(curves.values(), colours, strict=True):
        ax.plot(lams, curve, color=colour, lw=4 if curve is mean else 1.5)
        dots(ax, lams[curve.argmin()], curve.min(), color=colour, ms=13 if curve is mean else 8)
    _lambda_axis(ax)
    ax.set(ylabel=_("MSE on the hidden rows"), xlim=(0.09, 1100))
    label_lines(ax, [curve[-1] for curve in curves.values()], list(curves), colours)
    return Picture(figure, alt)


def _draw_rounds(ax: Axes, splits: Splits, xlabel: str) -> None:
    """A strip for each round: pale where rows are fitted, and black where they are hidden."""
    rounds = list(splits)
    for i, (kept, held) in enumerate(rounds):
        for rows, role, alpha in [(kept, "training", 0.45), (held, "test", 1)]:
            cells = [(float(row), 1.0) for row in np.ravel(rows)]
            ax.broken_barh(cells, (i - 0.375, 0.75), color=COLOURS[role], alpha=alpha, lw=0)
    ax.set_yticks(
        range(len(rounds)), [_("round {number}").format(number=i + 1) for i in range(len(rounds))]
    )
    ax.set(xlabel=xlabel, ylim=(len(rounds) - 0.5, -0.5), xticks=[])
    ax.margins(x=0)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


@styled
def five_rounds() -> Picture:
    """Five-fold cross-validation as a diagram."""
    figure, (ax,) = panels(height=2.7)
    rows = np.arange(5)
    _draw_rounds(
        ax, [(np.delete(rows, i), rows[[i]]) for i in rows], _("the 50 patients, shuffled")
    )
    for turn, fold in np.ndindex(5, 5):
        word, colour = (_("score"), "white") if turn == fold else (_("fit"), "black")
        ax.text(fold + 0.5, turn, word, color=colour, ha="center", va="center")
    ax.set_xticks(rows + 0.5, [_("fold {number}").format(number=i + 1) for i in rows])
    return Picture(figure, _("Five rounds. Each scores on a different fold, and fits on the rest."))


@styled
def nested_rounds() -> Picture:
    """One outer round of nested cross-validation, above the five inner rounds that it holds."""
    figure, (ax,) = panels(height=3.4)

    def block(row: float, start: int, width: int, word: str, *, hidden: bool) -> None:
        colour, alpha = (COLOURS["test"], 1.0) if hidden else (COLOURS["training"], 0.45)
        ax.barh(row, width, 0.8, start, color=colour, alpha=alpha, edgecolor="white")
        ink = "white" if hidden else "black"
        ax.text(start + width / 2, row, word, color=ink, ha="center", va="center")

    block(-1.5, 0, 10, _("test"), hidden=True)
    block(-1.5, 10, 40, _("choose λ on these 40, as below, and refit"), hidden=False)
    for turn, fold in np.ndindex(5, 5):
        word = _("score") if turn == fold else _("fit")
        block(turn, 10 + 8 * fold, 8, word, hidden=turn == fold)
    ax.text(5, 2, _("not used"), color=COLOURS["cursor"], ha="center", va="center")
    inner = [_("inner round {number}").format(number=i + 1) for i in range(5)]
    ax.set_yticks([-1.5, *range(5)], [_("outer round"), *inner])
    ax.set(xlabel=_("the 50 patients, shuffled"), xlim=(0, 50), ylim=(4.5, -2), xticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    alt = _("Ten patients are kept for the test. Five inner rounds choose λ on the other 40.")
    return Picture(figure, alt)


@styled
def forward_rounds(shuffled: Splits, forward: Splits) -> Picture:
    """Which days each round fits on and scores on, for two ways of splitting."""
    figure, (left, right) = panels(2, height=2.7, sharey=True)
    for ax, splits, title in [
        (left, shuffled, _("Shuffled folds")),
        (right, forward, _("Forward folds")),
    ]:
        _draw_rounds(ax, splits, _("days, in order (blue: fit; black: score)"))
        ax.set_title(title)
    alt = _(
        "Shuffled folds score on days between the fitted ones. Forward folds score on later days."
    )
    return Picture(figure, alt)


@styled
def one_se_picture(search: Selection) -> Picture:
    """The lasso's validation curve, with the steps of the one-standard-error rule."""
    figure, (ax,) = panels(height=3.4)
    grid, mse = search.grid, search.mse
    ax.semilogx(grid, mse, color=COLOURS["lasso"])
    ax.errorbar(search.best, mse.min(), search.limit - mse.min(), color="black", capsize=5)
    ax.axhline(search.limit, color=COLOURS["data"], ls="--", lw=1.5)
    ax.annotate(_("lowest + its SE"), (grid[0], search.limit), (0, -16), textcoords="offset points")
    for lam, marker, name in [
        (search.best, "o", _("lowest")),
        (search.one_se, "D", _("one-SE choice")),
    ]:
        spot = lam, mse[grid == lam][0]
        dots(ax, *spot, color="black", marker=marker, ms=9, zorder=3)
        ax.annotate(name, spot, (8, -17), textcoords="offset points")
    ax.xaxis.set_major_formatter("{x:g}")
    ax.set(xlabel=_("λ of the lasso"), ylabel=_("cross-validated MSE"))
    alt = _("A U-shaped curve. The rule takes the largest λ under a dashed line above its foot.")
    return Picture(figure, alt)


@styled
def promised_errors(errors: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """A bar for the mean of each list of MSEs. The last is what new rows really bring."""
    figure, (ax,) = panels(height=2.2)
    means = [float(np.mean(np.asarray(values))) for values in errors.values()]
    colours: Sequence[str] = [COLOURS["data"]] * (len(means) - 1) + [COLOURS["test"]]
    bars = ax.barh(list(errors), means, color=colours, height=0.65)
    labels = [f"{mean:.0f}" if max(means) > 20 else f"{mean:.2f}" for mean in means]
    ax.bar_label(bars, labels, padding=5)
    ax.set(xlabel=_("MSE"), xlim=(0, 1.12 * max(means)))
    ax.invert_yaxis()
    found = "; ".join(f"{name}, {label}" for name, label in zip(errors, labels, strict=True))
    return Picture(figure, _("{description} MSE: {values}.").format(description=alt, values=found))
