"""Explorers of "When least squares explodes"."""

import numpy as np

from regresslib import datasets
from regresslib.display import number
from regresslib.explore import Control, Explorer, log_steps
from regresslib.methods.ridge import ridge_path
from regresslib.plots.canvas import COLOURS, cursor, dots, panels, styled
from regresslib.plots.paths import draw_path
from regresslib.plots.strokes import segments
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def hilbert_trace() -> Explorer:
    """Ridge on the Hilbert matrix, beside the share of each singular direction that it keeps."""
    H, lams = datasets.load("hilbert").X, np.logspace(-10, -2, 200)
    W, d = ridge_path(H, np.ones(10), lams, intercept=False).coefs, np.linalg.svd(H)[1]
    figure, (left, right) = panels(2, width_ratios=[3, 2], height=3.5)
    draw_path(left, lams, W, xlabel="λ", xscale="log", ylabel=_("the ten coefficients"))
    mark = cursor(left)
    bars = right.bar(range(1, 11), np.zeros(10), color=COLOURS["ridge"])
    right.set(xlabel=_("direction, strongest first"), ylabel=_("shrinkage factor"))
    right.set(ylim=(0, 1.05), xticks=range(1, 11))

    def update(lam: float) -> str:
        w, kept = W[lams.tolist().index(lam)], d**2 / (d**2 + lam)
        mark.set_xdata([lam])
        for bar, share in zip(bars, kept, strict=True):
            bar.set_height(share)
        return _(
            "Directions kept: {count}. "
            "Largest coefficient: {coefficient}. Largest residual: {residual}."
        ).format(
            count=np.sum(kept > 0.5),
            coefficient=number(np.abs(w).max(), 3),
            residual=number(np.abs(H @ w - 1).max(), 2),
        )

    alt = _("Ten coefficients swing wildly at small λ, beside the directions that ridge keeps.")
    return Explorer(figure, [Control("λ", lams, lams[0])], [mark, *bars], update, alt)


@styled
def two_points() -> Explorer:
    """Jitter two points again and again: least-squares lines fan out, ridge lines do not."""
    shakes = np.random.default_rng(3).normal(size=(2, 20, 2))
    ends, centres = np.array([0.0, 3.0]), np.array([1.25, 1.75])
    figure, axes = panels(2, sharey=True)
    artists = []
    titles = {
        "least squares": _("Least squares (truth dashed)"),
        "ridge": _("Ridge (truth dashed)"),
    }
    for ax, (method, title) in zip(axes, titles.items(), strict=True):
        ax.set(xlim=(0, 3), ylim=(-1.5, 4.5), xlabel="x", ylabel="y")
        ax.set_title(title)
        ax.label_outer()
        ax.plot(ends, ends, "--", color=COLOURS["truth"], lw=1.5)
        fan = ax.plot([], [], color=COLOURS[method], lw=1.2, alpha=0.7)[0]
        artists += [fan, dots(ax, [], [], ms=5, color=COLOURS["cursor"])]

    def update(lam: float, jitter: float) -> str:
        x, y = centres + jitter * shakes
        dx, dy = x - x.mean(axis=1, keepdims=True), y - y.mean(axis=1, keepdims=True)
        found = []
        for i, penalty in enumerate([0, lam]):
            slopes = np.sum(dx * dy, axis=1) / (np.sum(dx**2, axis=1) + penalty)
            first, last = (y.mean(axis=1) + slopes * (end - x.mean(axis=1)) for end in ends)
            artists[2 * i].set_data(np.tile([*ends, np.nan], 20), segments(first, last))
            artists[2 * i + 1].set_data(x.ravel(), y.ravel())
            found.append(f"{slopes.mean():.2f} ± {slopes.std():.2f}")
        return _(
            "Slope, mean ± standard deviation: least squares {plain}; ridge {ridge}. "
            "The truth is 1."
        ).format(plain=found[0], ridge=found[1])

    controls = [
        Control("λ", log_steps(0.001, 10, most=15), 0.001),
        Control(_("jitter"), [0.02, 0.05, 0.1, 0.15, 0.2], 0.02),
    ]
    alt = _("Twenty lines through jittered pairs of points, by least squares and by ridge.")
    return Explorer(figure, controls, artists, update, alt)
