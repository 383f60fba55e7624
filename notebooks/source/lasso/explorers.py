"""The explorer of budgets: why the diamond gives zeros and the disc does not (lesson 04)."""

import numpy as np
from scipy.optimize import brentq

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.methods.lasso import lasso_path
from regresslib.plots.canvas import COLOURS, FAINT, dots, panels, styled

BEST = np.array([2.0, 0.8])  # least squares, whatever the correlation


def optimum(method: str, budget: float, correlation: float) -> Array:
    """The w of least RSS within the budget, for two unit features with this correlation."""
    gram = np.array([[1, correlation], [correlation, 1]])
    if method == "lasso":
        X = np.linalg.cholesky(gram).T
        W = lasso_path(X, X @ BEST, intercept=False).coefs
        return np.array([np.interp(budget, np.abs(W).sum(axis=1), w) for w in W.T])

    def ridge(lam: float) -> Array:
        return np.linalg.solve(gram + lam * np.eye(2), gram @ BEST)

    if budget >= BEST @ BEST:
        return BEST
    return ridge(brentq(lambda lam: ridge(lam) @ ridge(lam) - budget, 0, 100))


@styled
def budgets() -> Explorer:
    """Error ellipses touch ridge's disc and the lasso's diamond, at the computed optimum."""
    angle = np.linspace(0, 2 * np.pi, 73)
    circle = np.array([np.cos(angle), np.sin(angle)])
    diamond = np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 0]])
    figure, axes = panels(2, height=4.3, sharey=True)
    artists = {}
    for ax, method, rule in zip(axes, ["ridge", "lasso"], ["Σw² ≤ t", "Σ|w| ≤ t"], strict=True):
        ax.axhline(0, color=FAINT, lw=1)
        ax.axvline(0, color=FAINT, lw=1)
        ax.set(xlim=(-3.1, 5.2), ylim=(-3.1, 4), aspect="equal", xlabel="w₁", ylabel="w₂")
        ax.set_title(f"{method.capitalize()}: {rule}", color=COLOURS[method])
        ax.label_outer()
        dots(ax, *BEST, color=COLOURS["least squares"], marker="+", mew=2.5, ms=12)
        ax.text(5.2, -3, "+ least squares", ha="right", color=COLOURS["least squares"])
        artists[method] = (
            ax.fill([0], [0], fc=(COLOURS[method], 0.25), ec=COLOURS[method], lw=2)[0],
            ax.plot([], [], color=COLOURS["least squares"], lw=1.3)[0],
            dots(ax, [], [], color="black", ms=9, zorder=3),
        )

    def update(budget: float, correlation: float) -> str:
        root = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
        ring = np.column_stack([np.linalg.solve(root, circle), [np.nan, np.nan]])
        shapes, texts = {"ridge": np.sqrt(budget) * circle, "lasso": budget * diamond}, []
        for method, (region, ellipses, point) in artists.items():
            w = optimum(method, budget, correlation)
            radius = np.linalg.norm(root @ (w - BEST))
            region.set_xy(shapes[method].T)
            ellipses.set_data(BEST[:, None] + radius * np.hstack([ring, ring / 2]))
            point.set_data(w[:, None])
            second = "exactly 0" if w[1] == 0 else f"{w[1]:z.2f}"
            texts.append(f"{method.capitalize()}: w₁ = {w[0]:.2f}, w₂ = {second}.")
        return " ".join(texts)

    controls = [
        Control("budget t", np.arange(1, 21) * 0.15, 0.9),
        Control("correlation", np.arange(-3, 4) / 5, 0.4),
    ]
    moving = [artist for group in artists.values() for artist in group]
    alt = "Ellipses of equal error touch a disc on the left and a diamond on the right."
    return Explorer(figure, controls, moving, update, alt)
