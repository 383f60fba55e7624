"""Plots of coefficients along a path."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..checks import Array, Names
from ..display import listing
from ..results import CoefPath
from ..words import N_, _
from .canvas import FAINT, OTHERS, Picture, label_lines, padded, panels, styled
from .names import MARGIN, labels, width

Y_LABEL = N_("standardised coefficient")


def leading(W: Array) -> list[int]:
    """The features that get a colour and a name: the ten that are largest along the path."""
    shares = np.abs(W) / np.maximum(np.abs(W).max(axis=1, keepdims=True), 1e-300)
    return sorted(np.argsort(-shares.sum(axis=0), kind="stable")[: len(OTHERS)].tolist())


def _draw(
    ax: Axes, x: Array, W: Array, shown: list[int], colours: dict[int, str], marker: str = ""
) -> None:
    ax.axhline(0, color=FAINT, lw=1)
    ax.plot(x, W[:, [j for j in shown if j not in colours]], color=FAINT, lw=0.7)
    for j, colour in colours.items():
        ax.plot(x, W[:, j], color=colour, lw=2, marker=marker)
    ax.set(ylabel=_(Y_LABEL), ylim=padded(W[:, shown]), xmargin=0.02)


def draw_path(ax: Axes, x: Array, W: Array, **settings: Any) -> dict[int, str]:
    """A line for each column of W, the leading ones in colour. Returns those, with the colours."""
    colours = dict(zip(leading(W), OTHERS, strict=False))
    _draw(ax, x, W, list(range(W.shape[1])), colours)
    ax.set(**settings)
    return colours


def mark_knots(ax: Axes, path: CoefPath, features: Names) -> None:
    """On an exact lasso path of named features: a dot where each enters, a cross if it leaves."""
    assert path.lams is not None
    W, (low, high) = path.standardized, ax.get_xlim()
    inside = np.vstack([np.zeros(W.shape[1]), W[:-1] + W[1:] != 0])  # just below each knot
    changes, named = np.diff(inside, axis=0), False
    for row, j in zip(*np.nonzero(changes), strict=True):
        knot, leaves = path.lams[row], changes[row, j] < 0
        if not low <= knot <= high:
            continue
        ax.axvline(knot, color=FAINT, lw=0.7, zorder=0)
        ax.plot(knot, 0, "X" if leaves else "o", color=OTHERS[j], mec="white", ms=8 + 4 * leaves)
        if leaves and not named:  # a second name could land on the first
            named = True
            name = labels(features, range(len(features)))[j]
            _point_at(ax, knot, _("{feature} leaves").format(feature=name), OTHERS[j])


def _point_at(ax: Axes, knot: float, text: str, colour: str) -> None:
    """Below a knot and to its right, or else wherever the panel has room."""
    across, up = (ax.transScale + ax.transLimits).transform((knot, 0))
    beside = 45 + width(text, 12) < (1 - across) * 250  # the narrowest panel, in points
    leader = {"arrowstyle": "-", "color": colour, "lw": 0.7, "relpos": (0, up > 0.3)}
    place = (45 if beside else 0.03, -58 if up > 0.3 else 58)
    units = ("offset points" if beside else "axes fraction", "offset points")
    ax.annotate(text, (knot, 0), place, "data", units, leader, color=colour, fontsize=12)


def _check(*paths: object) -> None:
    if not all(isinstance(path, CoefPath) for path in paths):
        raise ValueError("This plot needs a path, from rl.ridge_path, lasso_path or stagewise.")


def name_lines(
    ax: Axes, w: Array, features: Names, colours: dict[int, str], left: bool, room: float = MARGIN
) -> None:
    """Label the lines that end at the heights w. On the left, they displace the axis."""
    label_lines(ax, w[list(colours)], labels(features, colours, room), [*colours.values()], left)
    if left:
        ax.yaxis.set(ticks_position="right", label_position="right")
        ax.spines["left"].set_visible(False)
        ax.spines["right"].set_visible(True)


@styled
def trace(
    path: CoefPath,
    *,
    alt: str | None = None,
    only: Sequence[str] | None = None,
    between: tuple[float, float] | None = None,
) -> Picture:
    """Standardised coefficients against log λ, or against the step if the path has no λ.

    For a close-up, name `only` some features, or keep `between` two values of λ or steps. Each
    feature keeps the colour that it has in the whole trace. From λ = 0, the scale is plain.
    """
    _check(path)
    W, by_lam = path.standardized, path.lams is not None
    x = np.arange(len(W), dtype=float) if path.lams is None else path.lams
    rows = whole = [i for i in np.argsort(x) if x[i] > 0 or not by_lam]
    if between is not None:
        rows = [i for i in np.argsort(x) if between[0] <= x[i] <= between[1]]
    if not rows:
        raise ValueError(f"Nothing to draw: the path runs from {x.min():g} to {x.max():g}.")
    shown = list(range(W.shape[1]))
    colours = dict(zip(leading(W[whole]), OTHERS, strict=False))
    if only is not None:
        if not only or not set(only) <= set(path.features):
            raise ValueError(f"only must be a list of some of {listing(path.features, 20)}.")
        shown = [path.features.index(name) for name in only]
        spare = iter([c for c in OTHERS if c not in map(colours.get, shown)])
        colours = {j: colours.get(j) or next(spare, FAINT) for j in shown}
    figure, (ax,) = panels(height=4)
    _draw(ax, x[rows], W[rows], shown, colours, marker="o" if between and len(rows) < 12 else "")
    log = by_lam and x[rows[0]] > 0
    ax.set(xlabel="λ" if by_lam else _("step"), xscale="log" if log else "linear")
    # Along λ the lines are apart only at the least-squares end, so they are named there.
    name_lines(ax, W[rows[0 if by_lam else -1]], path.features, colours, left=by_lam)
    return Picture(figure, alt or _("Each standardised coefficient along the path."))


@styled
def overlay(solid: CoefPath, dashed: CoefPath, *, alt: str) -> Picture:
    """Two paths against the size Σ|w| that they have reached, a scale that they share."""
    _check(solid, dashed)
    figure, (ax,) = panels(height=4)
    W, other = solid.standardized, dashed.standardized
    size = np.abs(W).sum(axis=1)
    colours = draw_path(ax, size, W, xlabel=_("Σ|w|, standardised"), ylim=padded(W, other))
    for j, colour in colours.items():
        ax.plot(np.abs(other).sum(axis=1), other[:, j], "--", color=colour, lw=1.5)
    ax.set_title(
        _("{solid} (solid); {dashed} (dashed)").format(solid=solid.method, dashed=dashed.method)
    )
    name_lines(ax, W[-1], solid.features, colours, left=False)
    return Picture(figure, alt)
