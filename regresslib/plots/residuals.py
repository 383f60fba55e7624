"""The four pictures that test a least-squares fit's assumptions (lesson 12)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy import special

from ..checks import Array, Indices
from ..display import SEMICOLON, listing
from ..judging.inference import Inference, infer
from ..methods.locally_weighted import lwlr
from ..words import _
from .canvas import COLOURS, Picture, dots, padded, panels, styled

MOST_POINTS = 5000
GUIDE: dict[str, Any] = {"color": COLOURS["truth"], "ls": "--", "lw": 1}

Layers = dict[str, tuple[Array, Array]]


def trend(x: Array, y: Array) -> tuple[Array, Array]:
    """A local line's path through a cloud, short of the outermost x, where it would wander."""
    low, high = np.percentile(x, [2, 98])
    grid = np.linspace(low, high, 40)
    return grid, lwlr(x, y, grid, (high - low) / (8 if len(x) > 50 else 4) or 1)


def _thinned(x: Array, y: Array) -> tuple[Array, Array]:
    """Every point or, of very many, an even sample and the extremes in each direction."""
    n = len(x)
    ends = [np.argsort(column)[np.r_[:100, -100:0]] for column in (x, y) if n > MOST_POINTS]
    shown = np.unique(np.concatenate([np.arange(0, n, -(-n // MOST_POINTS)), *ends]))
    return x[shown], y[shown]


def _rows(inference: Inference) -> tuple[Indices, int]:
    """The rows that can be drawn, and the one of them with the largest Cook's distance."""
    rows = np.flatnonzero(np.isfinite(inference.studentized) & (inference.weights > 0))
    if len(rows) < 3:
        raise ValueError(
            "Too few residuals are free to vary. Get more rows, or fit fewer features."
        )
    return rows, int(rows[inference.cooks[rows].argmax()])


def layers(inference: Inference) -> Layers:
    """The x and y of everything in the four panels that depends on the residuals."""
    rows, worst = _rows(inference)
    fitted, t, h = inference.fitted[rows], inference.studentized[rows], inference.leverage[rows]
    residuals, size = (inference.residuals * np.sqrt(inference.weights))[rows], np.sqrt(np.abs(t))
    return {
        "shape": _thinned(fitted, residuals),
        "normal": _thinned(special.ndtri((np.arange(len(t)) + 0.5) / len(t)), np.sort(t)),
        "spread": _thinned(fitted, size),
        "influence": _thinned(h, t),
        "shape trend": trend(fitted, residuals),
        "spread trend": trend(fitted, size),
        "worst": (inference.leverage[[worst]], inference.studentized[[worst]]),
    }


def draw_contour(ax: Axes, inference: Inference) -> None:
    """Where Cook's distance is 0.5, on axes of leverage and studentized residual."""
    # Cook's distance is s²h / (m(1 − h)), where s² = t²·df / (df − 1 + t²), for m unknowns.
    h, df = np.linspace(0, min(ax.get_xlim()[1], 0.999), 300)[1:], inference.df
    squares = 0.5 * inference.leverage.sum() * (1 - h) / h
    h, squares = h[squares < df], squares[squares < df]
    for sign in (1, -1):
        t = sign * np.sqrt(squares * (df - 1) / (df - squares))
        ax.plot(h, t, label="contour", **GUIDE)
    ax.set(title=_("Influence (dashed: Cook's distance 0.5)"), xlabel=_("leverage"))


def draw_panels(
    inference: Inference, room: Sequence[Layers], height: float, rows: int = 2
) -> tuple[Figure, dict[str, Line2D]]:
    """The four panels with the first of `room` drawn, in limits that hold all of them."""
    figure, axes = panels(4, rows=rows, height=height)
    shape, normal, spread, influence = axes
    first, lines = room[0], {}
    for name, ax in zip(["shape", "normal", "spread", "influence"], axes, strict=True):
        xs, ys = zip(*(each[name] for each in room), strict=True)
        lines[name] = dots(ax, *first[name], alpha=0.7)
        xlim = (0, 1.15 * max(map(np.max, xs))) if ax is influence else padded(*xs)
        ax.set(xlim=xlim, ylim=padded(*ys, 0, by=0.12))
        ax.locator_params(nbins=5)
    label = _("weighted residual") if np.any(inference.weights != 1) else _("residual")
    shape.set(title=_("Residuals"), xlabel=_("fitted value"), ylabel=label)
    shape.axhline(0, **GUIDE)
    normal.set(
        title=_("Normal Q–Q"), xlabel=_("normal quantile"), ylabel=_("studentized\nresidual")
    )
    normal.axline((0, 0), slope=1, **GUIDE)
    spread.set(
        title=_("Scale–location"), xlabel=_("fitted value"), ylabel=_("√|studentized\nresidual|")
    )
    influence.set_ylabel(_("studentized\nresidual"))
    draw_contour(influence, inference)
    for name, ax in [("shape trend", shape), ("spread trend", spread)]:
        (lines[name],) = ax.plot(*first[name], color=COLOURS["lwlr"])
    lines["worst"] = dots(influence, *first["worst"], color=COLOURS["variance"], ms=8)
    return figure, lines


def _inference(result: Any) -> tuple[Inference, Callable[[int], str]]:
    """The result as an `Inference`, and a function from a row's position in it to its name."""
    if isinstance(result, Inference):
        return result, lambda row: _("row index {row}").format(row=row)
    model: Any = getattr(result, "model", None)
    # OLS is a kind of WLS. A penalised fit has the same model, but no `ssr`.
    if "WLS" not in [kind.__name__ for kind in type(model).__mro__] or not hasattr(result, "ssr"):
        raise ValueError(
            "diagnostics needs a least-squares result: rl.infer(X, y), or what .fit() returns "
            "for statsmodels' OLS or WLS."
        )
    data, weights = model.data, np.broadcast_to(model.weights, len(model.endog))
    inference = infer(data.orig_exog, model.endog, intercept=False, weights=weights)
    if data.row_labels is not None:
        return inference, lambda row: _("row {row}").format(row=data.row_labels.tolist()[row])
    dropped = getattr(data, "missing_row_idx", [])
    kept = np.delete(np.arange(len(weights) + len(dropped)), dropped)
    return inference, lambda row: _("row index {row}").format(row=kept[row])


@styled
def diagnostics(inference: Any) -> Picture:
    """Residuals against fitted, normal Q–Q, scale–location, and leverage with Cook's distance.

    It takes the result of `rl.infer`, or of statsmodels' OLS or WLS, whose rows go by their labels.
    Rows of weight 0 or of leverage 1 have no studentized residual, and are left out.
    """
    inference, name = _inference(inference)
    rows, worst = _rows(inference)
    figure, __ = draw_panels(inference, [layers(inference)], height=5.4)
    h, t, cooks = inference.leverage[worst], inference.studentized[worst], inference.cooks[worst]
    right = h > 0.5 * inference.leverage[rows].max()
    label = figure.axes[3].annotate(
        _("{row}: {cooks:.2g}").format(row=name(worst), cooks=cooks),
        (h, t),
        (-8 if right else 8, 0),
        "data",
        "offset points",
    )
    label.set(ha="right" if right else "left", va="center", fontsize=12, parse_math=False)
    label.set_bbox({"fc": "white", "ec": "none", "alpha": 0.8, "pad": 1})
    notes = []
    if lone := np.count_nonzero(np.isnan(inference.studentized)):
        notes.append(_("{count} row(s) that the others cannot check").format(count=lone))
    for row in np.flatnonzero(np.isinf(inference.studentized)):
        notes.append(_("{row}, without which the fit is exact").format(row=name(int(row))))
    if notes:
        figure.supxlabel(
            _("Not shown: {rows}.").format(rows=listing(notes, None, by=SEMICOLON)),
            fontsize=12,
            parse_math=False,
        )
    alt = _(
        "Four diagnostic plots: residuals, normal Q–Q, scale–location and influence. The largest "
        "Cook's distance shown is {cooks:.2g}, at {row}."
    ).format(cooks=cooks, row=name(worst))
    return Picture(figure, alt)
