"""The still pictures and tables of lesson 04."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import regresslib as rl
from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.display import Table
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, Picture, colour_of, dots, panels, styled
from regresslib.plots.curves import draw_lines
from regresslib.results import CoefPath, Fit
from regresslib.words import words_of

_ = words_of(__file__)

BEST = np.array([2.0, 0.8])  # least squares on the map of two coefficients
ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])


def _edge(method: str, budget: float) -> Array:
    """The outline of what a budget can buy: a row of w₁, and a row of w₂."""
    if method == "ridge":
        return np.sqrt(budget) * CIRCLE
    return budget * np.array([[1.0, 0, -1, 0, 1], [0, 1, 0, -1, 0]])


def _contour(through: Array, correlation: float) -> Array:
    """The ring of fits that have the same RSS as this one."""
    root = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
    return BEST[:, None] + np.linalg.norm(root @ (through - BEST)) * np.linalg.solve(root, CIRCLE)


def _budget_maps() -> tuple[Figure, dict[str, Axes]]:
    """An empty map of (w₁, w₂) for ridge and one for the lasso, with least squares marked."""
    figure, axes = panels(2, height=4.5, sharey=True)
    maps = dict(zip(["ridge", "lasso"], axes, strict=True))
    titles = {"ridge": _("Ridge: w₁² + w₂² ≤ budget"), "lasso": _("Lasso: |w₁| + |w₂| ≤ budget")}
    blue = COLOURS["least squares"]
    for method, ax in maps.items():
        ax.axhline(0, color=FAINT, lw=1)
        ax.axvline(0, color=FAINT, lw=1)
        ax.set(xlim=(-2.2, 4.2), ylim=(-2.2, 3), aspect="equal", xlabel="w₁", ylabel="w₂")
        ax.set_title(titles[method], color=COLOURS[method])
        ax.label_outer()
        dots(ax, *BEST, color=blue, marker="+", mew=2.5, ms=12)
        pointer = {"arrowstyle": "-", "color": blue, "lw": 0.8, "shrinkB": 9}
        ax.annotate(
            _("least squares"), tuple(BEST), (3.1, 2.6), ha="center", color=blue, arrowprops=pointer
        )
    return figure, maps


@styled
def budgets_and_contours() -> Picture:
    """What a budget of 1 can buy, and three contours of RSS that do not reach it."""
    figure, maps = _budget_maps()
    blue = COLOURS["least squares"]
    for method, ax in maps.items():
        ax.fill(*_edge(method, 1), fc=(COLOURS[method], 0.25), ec=COLOURS[method], lw=2)
        for distance in [0.35, 0.7, 1.05]:
            ax.plot(*_contour(BEST + [distance, 0], 0.4), color=blue, lw=1.3)
        ax.text(2.8, -0.85, _("contours of RSS"), ha="center", color=blue)
        ax.text(0, -1.45, _("what we can afford"), ha="center", color=COLOURS[method])
    alt = _("A disc and a diamond round the origin. Rings spread towards them from least squares.")
    return Picture(figure, alt)


@styled
def progression_by_feature(diabetes: Dataset) -> Picture:
    """The target against each feature, with their correlation in brackets."""
    figure, axes = panels(10, rows=2, height=3.9, sharey=True)
    for ax, name, x in zip(axes, diabetes.features, diabetes.X.T, strict=True):
        dots(ax, x, diabetes.y, ms=2.5, antialiased=False)
        ax.set_xticks([])
        correlation = np.corrcoef(x, diabetes.y)[0, 1]
        ax.set_xlabel(f"{name} ({correlation:.2f})".replace("-", "−"), fontsize=15)
    figure.supylabel(_("progression"), fontsize=13)
    return Picture(figure, _("Ten clouds of patients. Progression rises most with bmi and s5."))


def _bars(ax: Axes, names: Sequence[str], w: Array, colour: str) -> None:
    """A bar for each coefficient. Zeros, and bars short enough to pass for them, are written."""
    ax.barh(names, np.nan_to_num(w), color=colour, height=0.7)
    ax.axvline(0, color=FAINT, lw=1, zorder=0)
    for j in np.flatnonzero(w == 0).tolist():
        ax.text(0, j, "0", color=colour, ha="center", va="center", weight="bold")
    for j in np.flatnonzero((w != 0) & (np.abs(w) < 1.5)).tolist():
        ax.text(3, j, f"{w[j]:.2f}".replace("-", "−"), color=colour, va="center", fontsize=12)
    ax.set(xlim=(-42, 42), ylim=(len(w) - 0.4, -0.6), xlabel=_("standardised coefficient"))


@styled
def diabetes_bars(fits: Mapping[str, Array], *, alt: str) -> Picture:
    """The ten coefficients of each titled fit, always on the same axes."""
    names = rl.datasets.load("diabetes").features
    figure, axes = panels(len(fits), sharey=True)
    for ax, (title, w) in zip(axes, fits.items(), strict=True):
        _bars(ax, names, w, colour_of(title))
        ax.set_title(title, color=colour_of(title))
    return Picture(figure, alt)


@styled
def spending_by_price(lams: ArrayLike, spent: ArrayLike) -> Picture:
    """The budget that matches each λ."""
    figure, (ax,) = panels(height=3)
    ax.plot(lams, spent, color=COLOURS["lasso"])
    ax.set(xscale="log", xlabel=_("the price, λ"), ylabel=_("amount spent, Σ|w|"))
    return Picture(figure, _("The amount spent falls as λ rises, until it is zero."))


@styled
def weak_and_strong_pull(w: Array, costs: Mapping[float, tuple[Array, Array]]) -> Picture:
    """For a weak pull and a strong one, the cost without the penalty and with it."""
    figure, axes = panels(2, height=3.5, sharey=True)
    weak, strong = costs
    titles = [
        _("A weak pull, c = {c}").format(c=weak),
        _("A strong pull, c = {c}").format(c=strong),
    ]
    colours = [COLOURS["least squares"], COLOURS["lasso"]]
    for ax, title, curves in zip(axes, titles, costs.values(), strict=True):
        ax.axhline(0, color=FAINT, lw=1)
        ax.axvline(0, color=FAINT, lw=1)
        for curve, colour in zip(curves, colours, strict=True):
            ax.plot(w, curve, color=colour)
            dots(ax, w[curve.argmin()], curve.min(), color=colour, ms=10)
        ax.set(
            title=title,
            xlabel=_("coefficient, w"),
            ylabel=_("cost, compared with w = 0"),
            ylim=(-75, 70),
        )
        ax.label_outer()
    axes[0].text(1.3, 45, _("with the\npenalty"), color=colours[1], ha="right")
    axes[0].text(1.5, -15, _("without it"), color=colours[0])
    alt = _("With a weak pull the lowest point is a kink at zero. With a strong one it is beyond.")
    return Picture(figure, alt)


@styled
def coefficient_by_pull(c: Array, rules: Mapping[str, Array]) -> Picture:
    """Each rule against the pull at zero. The second is the lasso, whose dead zone is shaded."""
    figure, (ax,) = panels(height=3.5)
    dead = c[list(rules.values())[1] == 0]
    ax.axvspan(dead.min(), dead.max(), color="#eeeeee", lw=0)
    ax.text(0, 0.9, "|c| ≤ λ/2", ha="center", transform=ax.get_xaxis_transform())
    draw_lines(ax, c, rules, xlabel=_("the pull at zero, c"), ylabel=_("coefficient, w"))
    alt = _("Ridge's line is flatter than that of least squares. The lasso's is level near zero.")
    return Picture(figure, alt)


@styled
def final_pulls(names: Sequence[str], pulls: Array, w: Array, lam: float) -> Picture:
    """Each feature's pull, between the limits ±λ/2."""
    figure, (ax,) = panels(height=3.5)
    ax.bar(names, pulls, color=np.where(w != 0, COLOURS["lasso"], COLOURS["data"]).tolist())
    ax.axhline(0, color=FAINT, lw=1)
    for limit, label in [(lam / 2, "λ/2"), (-lam / 2, "−λ/2")]:
        ax.axhline(limit, color="black", ls="--", lw=1.3)
        ax.text(1.01, limit, label, va="center", transform=ax.get_yaxis_transform())
    ax.set_title(_("in the model"), color=COLOURS["lasso"], loc="left")
    ax.set_title(_("out: coefficient zero"), color="#666666", loc="right")
    ax.set(ylabel=_("pull"), ylim=(-0.6 * lam, 0.6 * lam))
    alt = _(
        "The bars of the five features in the model just reach the limits. The rest fall short."
    )
    return Picture(figure, alt)


@styled
def before_and_after_removal(
    names: Sequence[str], before: Array, removed: Sequence[int], after: Array
) -> Picture:
    """The lasso's coefficients with every feature on offer, and with some removed."""
    figure, (left, right) = panels(2, sharey=True)
    spaced = np.full(len(names), np.nan)
    spaced[np.delete(np.arange(len(names)), removed)] = after
    _bars(left, names, before, COLOURS["lasso"])
    _bars(right, names, spaced, COLOURS["lasso"])
    for j in removed:
        right.text(0, j, _("removed"), color="#666666", ha="center", va="center")
    for ax in (left, right):
        ax.axhspan(names.index("s4") - 0.5, names.index("s4") + 0.5, color="#eeeeee", zorder=0)
    left.set_title(_("All ten on offer"))
    right.set_title(_("Without s3 and s5"))
    return Picture(figure, _("s4 is zero on the left, and has a long bar on the right."))


def knots_table(path: CoefPath) -> Table:
    """Which feature enters or leaves at each knot of an exact path."""
    assert path.lams is not None
    events, before = [], np.zeros(len(path.features), dtype=bool)
    for now in path.coefs[:-1] + path.coefs[1:] != 0:  # who is in, from one knot to the next
        (j,) = np.flatnonzero(now != before)
        name = path.features[j]
        event = _("{name} enters") if now[j] else _("{name} leaves")
        events.append(event.format(name=name))
        before = now
    return rl.table({_("what happens"): events, "λ": [f"{lam:,.0f}" for lam in path.lams[:-1]]})


@styled
def path_close_up(path: CoefPath, names: Sequence[str], up_to: float) -> Picture:
    """The low end of an exact path, for a few features in the colours of the whole trace."""
    assert path.lams is not None
    figure, (ax,) = panels(height=3)
    ax.axhline(0, color=FAINT, lw=1)
    near = path.lams <= up_to
    for name in names:
        j = path.features.index(name)
        lams, w = path.lams[near], path.standardized[near, j]
        ax.plot(lams, w, "o-", color=OTHERS[j])
        ax.text(lams[0] + up_to / 70, w[0], name, color=OTHERS[j], va="center")
    ax.set(xlabel=_("λ (a dot at each knot)"), ylabel=_("coefficient"))
    return Picture(figure, _("As λ falls, s3 rises to zero, stays there, and then turns positive."))


def prostate_table(
    names: Sequence[str], fits: Mapping[str, Fit], X_new: Array, y_new: Array
) -> Table:
    """Each fit's intercept, coefficients and held-out MSE. Only an exact zero is a bare 0."""
    columns = {"": [_("intercept"), *names, _("held-out MSE")]}
    for method, fit in fits.items():
        error = np.mean((y_new - fit.predict(X_new)) ** 2)
        columns[method] = [f"{v:z.3f}" if v else "0" for v in [fit.intercept, *fit.coef, error]]
    return rl.table(columns)
