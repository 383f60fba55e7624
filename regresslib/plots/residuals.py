"""The four pictures that test a least-squares fit's assumptions (lesson 12)."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy import special

from ..checks import Array, Indices
from ..judging.inference import Inference
from ..methods.locally_weighted import lwlr
from .canvas import COLOURS, Picture, dots, padded, panels, styled

MOST_POINTS = 5000


def trend(x: Array, y: Array) -> tuple[Array, Array]:
    """A local line's path through a cloud, short of the outermost x, where it would wander."""
    low, high = np.percentile(x, [2, 98])
    grid = np.linspace(low, high, 40)
    return grid, lwlr(x, y, grid, (high - low) / (8 if len(x) > 50 else 4) or 1)


def _shown(*columns: Array) -> Indices:
    """Every row or, of very many, an even sample and the extremes of each column."""
    n = len(columns[0])
    ends = [np.argsort(column)[np.r_[:100, -100:0]] for column in columns if n > MOST_POINTS]
    return np.unique(np.concatenate([np.arange(0, n, -(-n // MOST_POINTS)), *ends]))


def _cloud(ax: Axes, x: Array, y: Array, **settings: object) -> None:
    shown = _shown(x, y)
    dots(ax, x[shown], y[shown], alpha=0.7)
    ax.set(xlim=padded(x), ylim=padded(y, 0, by=0.12), **settings)
    ax.locator_params(nbins=5)


@styled
def diagnostics(inference: Inference) -> Picture:
    """Residuals against fitted, normal Q–Q, scale–location, and leverage with Cook's distance.

    Rows of weight 0 or of leverage 1 have no studentized residual, and are left out.
    """
    if not isinstance(inference, Inference):
        raise ValueError("diagnostics needs the result of rl.infer(X, y).")
    rows = np.flatnonzero(np.isfinite(inference.studentized) & (inference.weights > 0))
    if len(rows) < 3:
        raise ValueError(
            "Too few residuals are free to vary. Get more rows, or fit fewer features."
        )
    fitted, t, h = inference.fitted[rows], inference.studentized[rows], inference.leverage[rows]
    residuals = (inference.residuals * np.sqrt(inference.weights))[rows]
    figure, (shape, normal, spread, influence) = panels(4, rows=2, height=6)
    guide: dict[str, Any] = {"color": COLOURS["truth"], "ls": "--", "lw": 1}

    label = "weighted residual" if np.any(inference.weights != 1) else "residual"
    _cloud(shape, fitted, residuals, title="Residuals", xlabel="fitted value", ylabel=label)
    shape.axhline(0, **guide)
    shape.plot(*trend(fitted, residuals), color=COLOURS["lwlr"])

    quantiles = special.ndtri((np.arange(len(t)) + 0.5) / len(t))
    _cloud(normal, quantiles, np.sort(t), title="Normal Q–Q", xlabel="normal quantile")
    normal.axline((0, 0), slope=1, **guide)

    size = np.sqrt(np.abs(t))
    _cloud(spread, fitted, size, title="Scale–location", xlabel="fitted value")
    spread.set_ylabel("√|studentized residual|")
    spread.plot(*trend(fitted, size), color=COLOURS["lwlr"])

    _cloud(influence, h, t, title="Influence (dashed: Cook's distance 0.5)", xlabel="leverage")
    influence.set_xlim(0, 1.15 * h.max())
    for ax in (normal, influence):
        ax.set_ylabel("studentized residual")
    # Cook's distance is s²h / (m(1 − h)), where s² = t²·df / (df − 1 + t²), for m unknowns.
    grid, df = np.linspace(0, min(1.15 * h.max(), 0.999), 300)[1:], inference.df
    squares = 0.5 * inference.leverage.sum() * (1 - grid) / grid
    grid, squares = grid[squares < df], squares[squares < df]
    for sign in (1, -1):
        influence.plot(grid, sign * np.sqrt(squares * (df - 1) / (df - squares)), **guide)
    worst = int(inference.cooks[rows].argmax())
    cooks, right = inference.cooks[rows[worst]], h[worst] > 0.5 * h.max()
    dots(influence, h[worst], t[worst], color=COLOURS["variance"], ms=8)
    influence.annotate(
        f"row index {rows[worst]}: {cooks:.2g}", (h[worst], t[worst]), (-8 if right else 8, 0),
        textcoords="offset points", ha="right" if right else "left", va="center", fontsize=12,
        bbox={"fc": "white", "ec": "none", "alpha": 0.8, "pad": 1},
    )  # fmt: skip
    if left_out := np.count_nonzero(inference.weights) - len(rows):
        figure.supxlabel(f"Not shown: {left_out} row(s) that the others cannot check.", fontsize=12)
    alt = (
        "Four diagnostic plots: residuals, normal Q–Q, scale–location and influence. The largest "
        f"Cook's distance is {cooks:.2g}, at row index {rows[worst]}."
    )
    return Picture(figure, alt)
