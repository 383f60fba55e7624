"""The explorers of lesson 03: what 30 abalone cannot settle, and what the penalty does to them."""

import numpy as np

import regresslib as rl
from regresslib.datasets import Dataset
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import (
    COLOURS,
    FAINT,
    OTHERS,
    cursor,
    dots,
    label_lines,
    panels,
    styled,
)
from regresslib.words import words_of

_ = words_of(__file__)

WEIGHTS = slice(4, 8)  # the columns whole, shucked, viscera and shell


def _thirty() -> Dataset:
    """The sample that the lesson calls `few`."""
    abalone = rl.datasets.load("abalone")
    return abalone.subset(np.random.default_rng(5233).choice(len(abalone.y), 30, replace=False))


@styled
def shell_weight_trade() -> Explorer:
    """Set the coefficient of shell weight by hand, and let least squares choose the others."""
    few, blue = _thirty(), COLOURS["least squares"]
    others, shell = few.X[:, :7], few.X[:, 7]

    figure, (left, right) = panels(2, width_ratios=[3, 2])
    bars = left.barh(few.features[WEIGHTS], np.zeros(4), color=OTHERS[WEIGHTS], height=0.6)
    left.axvline(0, color=FAINT, lw=1)
    left.set(xlim=(-60, 50), ylim=(3.6, -0.6), xlabel=_("coefficient"), title=_("The four weights"))
    right.plot([2, 22], [2, 22], color=FAINT, lw=1.5)
    right.set(xlim=(2, 22), ylim=(2, 22), xlabel=_("true rings"), ylabel=_("predicted rings"))
    right.set(title=_("The 30 animals"), xticks=[5, 10, 15, 20], yticks=[5, 10, 15, 20])
    points = dots(right, [], [], color=blue)

    def update(chosen: int) -> str:
        fit = rl.ols(others, few.y - chosen * shell)
        predicted = fit.predict(others) + chosen * shell
        for bar, size in zip(bars, np.append(fit.coef, chosen)[WEIGHTS], strict=True):
            bar.set_width(size)
        points.set_data(few.y, predicted)
        rmse = np.mean((few.y - predicted) ** 2) ** 0.5
        readout = _("Coefficients: shell {shell}, whole {whole:z.0f}. RMSE {rmse:.2f} rings.")
        return readout.format(shell=chosen, whole=fit.coef[4], rmse=rmse)

    control = Control(_("shell weight's coefficient"), range(-40, 25, 5), -20)
    alt = _(
        "The coefficients of the four weights, beside predicted against true rings for 30 abalone."
    )
    return Explorer(figure, [control], [*bars, points], update, alt)


@styled
def ridge_on_thirty() -> Explorer:
    """Draw the ridge trace of the 30 animals as far as the chosen λ."""
    few = _thirty()
    stops = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]
    lams = np.union1d(stops, np.geomspace(0.0012, 900, 40))
    path = rl.ridge_path(few.X, few.y, lams, standardize=True)
    W, rss = path.standardized, np.sum((few.y - path.predict(few.X).T) ** 2, axis=1)
    least = np.sum((few.y - rl.ols(few.X, few.y).predict(few.X)) ** 2)

    figure, (ax,) = panels(height=4)
    ax.axhline(0, color=FAINT, lw=1)
    ax.set(xscale="log", xlim=(0.0008, 1200), ylim=(-9, 12), xlabel="λ")
    ax.set_xticks(stops[::2], [f"{lam:g}" for lam in stops[::2]])
    ax.set_ylabel(_("standardised coefficient"))
    ax.yaxis.set(ticks_position="right", label_position="right")
    ax.spines["left"].set_visible(False)
    ax.spines["right"].set_visible(True)
    label_lines(ax, W[0], few.features, OTHERS, left=True)
    lines = [ax.plot([], [], "-o", color=colour, markevery=[-1])[0] for colour in OTHERS[:8]]
    lines[7].set_linewidth(4)  # shell weight is the one to follow
    mark = cursor(ax)

    def update(lam: float) -> str:
        row = lams.tolist().index(lam)
        for j, line in enumerate(lines):
            line.set_data(lams[: row + 1], W[: row + 1, j])
        mark.set_xdata([lam])
        w, rise = W[row], rss[row] / least - 1
        return _(
            "Coefficients: whole {whole:z.2f}, shell {shell:z.2f}. "
            "Σw² = {size:.2f}. RSS is up by {rise:.0%}."
        ).format(whole=w[4], shell=w[7], size=w @ w, rise=rise)

    alt = _("Eight standardised coefficients for 30 abalone, each drawn as far as the chosen λ.")
    return Explorer(figure, [Control("λ", stops, 0.01)], [*lines, mark], update, alt)
