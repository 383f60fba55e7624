"""The explorer of lesson 05: a stagewise walk on a map of two coefficients."""

import numpy as np

import regresslib as rl
from regresslib.display import sentences
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, FAINT, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

SIZES, STEPS = [0.1, 0.5, 1], 60


@styled
def two_dial_walk() -> Explorer:
    """Stagewise on the abalone's shell and shucked weights, over the contours of the error."""
    data = rl.datasets.load("abalone")
    X = data.X[:, [data.features.index("shell"), data.features.index("shucked")]]
    Z, y = (X - X.mean(axis=0)) / X.std(axis=0), data.y - data.y.mean()
    best = rl.ols(Z, y).coef
    walks = {eps: rl.stagewise(Z, y, eps, STEPS).standardized for eps in SIZES}

    figure, (ax,) = panels(height=4.2)
    blue, orange = COLOURS["least squares"], COLOURS["stagewise"]
    ax.axhline(0, color=FAINT, lw=1)
    ax.axvline(0, color=FAINT, lw=1)
    angles = np.linspace(0, 2 * np.pi, 145)
    ring = np.linalg.solve(np.linalg.cholesky(Z.T @ Z / len(y)).T, [np.cos(angles), np.sin(angles)])
    for radius in [0.2, 0.5, 0.9, 1.4, 2]:
        ax.plot(*(best[:, None] + radius * ring), color=blue, lw=1, alpha=0.5)
    dots(ax, *best, color=blue, marker="+", mew=2.5, ms=14)
    ax.text(best[0] + 0.4, best[1] - 0.1, _("least squares"), color=blue, backgroundcolor="white")
    ax.set(xlim=(-0.5, 6), ylim=(-3, 0.6), aspect="equal")
    ax.set(xlabel=_("coefficient of shell weight"), ylabel=_("coefficient of shucked weight"))
    (trail,) = ax.plot([], [], color=orange, lw=3)
    here = dots(ax, [], [], color="black", ms=9)

    def update(step: int, eps: float) -> str:
        W = walks[eps][: step + 1]
        trail.set_data(W.T)
        here.set_data(W[-1][:, None])
        error = np.mean((y - Z @ W[-1]) ** 2)
        text = _("Shell {shell:z.1f}, shucked {shucked:z.1f}; MSE {error:.2f}.").format(
            shell=W[-1, 0], shucked=W[-1, 1], error=error
        )
        if step > 1 and np.allclose(W[-1], W[-3]):
            return sentences(text, _("This step undid the one before."))
        return text

    controls = [Control(_("step"), range(1, STEPS + 1), 3, play=True), Control("ε", SIZES, 0.5)]
    alt = _("A walk sets out from zero, across contours of the error that surround least squares.")
    return Explorer(figure, controls, [trail, here], update, alt)
