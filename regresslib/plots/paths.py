"""Plots of coefficients along a path."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..checks import Array, Names
from ..results import CoefPath
from .canvas import FAINT, OTHERS, Picture, label_lines, padded, panels, styled
from .names import labels, width

Y_LABEL = "standardised coefficient"


def leading(W: Array) -> list[int]:
    """The features that get a colour and a name: the ten that are largest along the path."""
    shares = np.abs(W) / np.maximum(np.abs(W).max(axis=1, keepdims=True), 1e-300)
    return sorted(np.argsort(-shares.sum(axis=0), kind="stable")[: len(OTHERS)].tolist())


def draw_path(ax: Axes, x: Array, W: Array, **settings: Any) -> list[int]:
    """A line for each column of W, the leading ones in colour. Returns those."""
    named = leading(W)
    ax.axhline(0, color=FAINT, lw=1)
    if len(named) < W.shape[1]:
        ax.plot(x, np.delete(W, named, axis=1), color=FAINT, lw=0.7)
    for j, colour in zip(named, OTHERS, strict=False):
        ax.plot(x, W[:, j], color=colour, lw=2)
    ax.set(**{"ylabel": Y_LABEL, "ylim": padded(W), **settings})
    ax.margins(x=0.02)
    return named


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
            _point_at(ax, knot, f"{name} leaves", OTHERS[j])


def _point_at(ax: Axes, knot: float, text: str, colour: str) -> None:
    """Below a knot and to its right, or else wherever the panel has room."""
    across, up = (ax.transScale + ax.transLimits).transform((knot, 0))
    beside = 45 + width(text, 12) < (1 - across) * 250  # the narrowest panel, in points
    ax.annotate(
        text, (knot, 0), (45 if beside else 0.03, -58 if up > 0.3 else 58),
        textcoords=("offset points" if beside else "axes fraction", "offset points"),
        color=colour, fontsize=12,
        arrowprops={"arrowstyle": "-", "color": colour, "lw": 0.7, "relpos": (0, up > 0.3)},
    )  # fmt: skip


def _check(*paths: object) -> None:
    if not all(isinstance(path, CoefPath) for path in paths):
        raise ValueError("This plot needs a path, from rl.ridge_path, lasso_path or stagewise.")


def _name_lines(ax: Axes, path: CoefPath, row: int, named: list[int], left: bool = False) -> None:
    names = labels(path.features, named)
    label_lines(ax, path.standardized[row, named], names, OTHERS, left)


@styled
def trace(path: CoefPath, *, alt: str = "Each standardised coefficient along the path.") -> Picture:
    """Standardised coefficients against log λ, or against the step if the path has no λ."""
    _check(path)
    figure, (ax,) = panels(height=4)
    W = path.standardized
    if path.lams is None:
        named = draw_path(ax, np.arange(len(W), dtype=float), W, xlabel="step")
        _name_lines(ax, path, -1, named)
    else:
        order = [i for i in np.argsort(path.lams) if path.lams[i] > 0]
        named = draw_path(ax, path.lams[order], W[order], xlabel="λ", xscale="log")
        # The lines are apart only at the least-squares end, so they are named there.
        _name_lines(ax, path, order[0], named, left=True)
        ax.yaxis.set(ticks_position="right", label_position="right")
        ax.spines["left"].set_visible(False)
        ax.spines["right"].set_visible(True)
    return Picture(figure, alt)


@styled
def overlay(solid: CoefPath, dashed: CoefPath, *, alt: str) -> Picture:
    """Two paths against the size Σ|w| that they have reached, a scale that they share."""
    _check(solid, dashed)
    figure, (ax,) = panels(height=4)
    W, other = solid.standardized, dashed.standardized
    size = np.abs(W).sum(axis=1)
    named = draw_path(ax, size, W, xlabel="Σ|w|, standardised", ylim=padded(W, other))
    for j, colour in zip(named, OTHERS, strict=False):
        ax.plot(np.abs(other).sum(axis=1), other[:, j], "--", color=colour, lw=1.5)
    ax.set_title(f"{solid.method} (solid); {dashed.method} (dashed)")
    _name_lines(ax, solid, -1, named)
    return Picture(figure, alt)
