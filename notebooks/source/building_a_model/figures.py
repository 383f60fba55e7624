"""The still pictures and tables of lesson 13."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import regresslib as rl
from regresslib.display import Table
from regresslib.plots.canvas import COLOURS, OTHERS, Picture, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

SPECIES = ("Adelie", "Chinstrap", "Gentoo")  # coloured in this order, as `plots.effect` does


def _line(ax: Axes, x: Any, y: Any) -> float:
    """Draw the least-squares line, and return its slope."""
    fit, ends = rl.ols(x, y), np.array([x.min(), x.max()])
    ax.plot(ends, fit.intercept + fit.coef[0] * ends, color=COLOURS["least squares"], lw=3)
    return float(fit.coef[0])


@styled
def bill_depth_and_mass(birds: Any) -> Picture:
    """All the penguins in grey, with one line."""
    figure, (ax,) = panels(height=3.4)
    dots(ax, birds["depth"], birds["mass"], ms=5)
    _line(ax, birds["depth"], birds["mass"])
    ax.set(xlabel=_("bill depth, mm"), ylabel=_("mass, g"))
    return Picture(figure, _("Mass against bill depth: two clouds, and a line that runs downhill."))


@styled
def penguins_added_variable(birds: Any, extra_depth: Any, extra_mass: Any) -> Picture:
    """Mass against depth, before and after species is taken out of both."""
    figure, (left, right) = panels(2)
    for ax, x, y in [(left, birds["depth"], birds["mass"]), (right, extra_depth, extra_mass)]:
        for i, name in enumerate(SPECIES):
            own = birds["species"] == name
            dots(ax, x[own], y[own], color=OTHERS[i], marker="o^s"[i], alpha=0.7)
    for i, name in enumerate(SPECIES):
        left.text(18.8, 6150 - 350 * i, f"{'●▲■'[i]} {name}", color=OTHERS[i])
    before, after = (
        _line(left, birds["depth"], birds["mass"]),
        _line(right, extra_depth, extra_mass),
    )
    left.set(
        title=_("As measured: slope {slope:.0f}").format(slope=before),
        xlabel=_("bill depth, mm"),
        ylabel=_("mass, g"),
    )
    right.set(
        title=_("Species taken out: slope {slope:.0f}").format(slope=after),
        xlim=(-4.5, 4.5),
        ylim=(-2000, 2000),
    )
    right.set(xlabel=_("extra depth, mm"), ylabel=_("extra mass, g"))
    alt = _(
        "As measured, the species lie apart and the line falls. As "
        "residuals, they overlap and it rises."
    )
    return Picture(figure, alt)


@styled
def f_by_chance(by_chance: ArrayLike, seen: float) -> Picture:
    """A histogram of F when the new columns are useless, and the F that we saw."""
    figure, (ax,) = panels(height=3.1)
    ax.hist(np.asarray(by_chance), np.arange(0, 10.1, 0.25).tolist(), color=COLOURS["noise"])
    ax.axvline(seen, color=COLOURS["least squares"])
    at = ax.get_xaxis_transform()
    ax.text(
        seen - 0.1,
        0.8,
        _("the real penguins"),
        color=COLOURS["least squares"],
        ha="right",
        transform=at,
    )
    ax.text(1.2, 0.5, _("worlds with parallel lines"), transform=at)
    ax.set(xlim=(0, 10), xlabel="F", ylabel=_("worlds"))
    alt = _("By chance, F is mostly below 3. The real penguins' F, near 8, is far out in the tail.")
    return Picture(figure, alt)


def model_scores_table(formulas: Mapping[str, str], scores: Mapping[str, Sequence[float]]) -> Table:
    """A row for each model: R², adjusted R², AIC, BIC and the cross-validated RMSE."""
    columns = {_("model"): [f"{name}: {formulas[name].partition('~ ')[2]}" for name in scores]}
    places = {"R²": 4, _("adjusted R²"): 4, "AIC": 1, "BIC": 1, _("CV RMSE"): 1}
    for j, (title, digits) in enumerate(places.items()):
        columns[title] = [f"{row[j]:.{digits}f}" for row in scores.values()]
    return rl.table(columns)
