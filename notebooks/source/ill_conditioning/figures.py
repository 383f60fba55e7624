"""The still pictures and tables of "When least squares explodes"."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from regresslib.checks import Array
from regresslib.display import Table, table
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, Picture, dots, panels, styled
from regresslib.plots.curves import draw_lines


@styled
def hilbert_columns(X: Array, y: Array) -> Picture:
    """Each column as a curve down the rows, beside the target that they must be mixed to make."""
    rows = np.arange(1, len(y) + 1)
    figure, (left, right) = panels(2, sharey=True, height=3.4)
    left.plot(rows, X, color=OTHERS[0], lw=1.4)
    left.text(1.5, 0.85, "column 1", color=OTHERS[0])
    left.text(1, -0.03, "column 10", color=OTHERS[0])
    left.set(title="The ten columns of X", ylabel="value", ylim=(-0.08, 1.08))
    right.plot(rows, y, color=COLOURS["data"], marker="o")
    right.set(title="The target y")
    for ax in (left, right):
        ax.set(xlabel="row", xticks=rows)
    return Picture(figure, "Ten smooth, falling curves of much the same shape, and a sharp step.")


@styled
def plank_on_two_points(gaps: Sequence[float], nudge: float) -> Picture:
    """For each gap, a level line through two points, and the line after one of them is raised."""
    figure, axes = panels(len(gaps), sharey=True, height=3.3)
    ends = np.array([0.0, 3.0])
    for ax, gap in zip(axes, gaps, strict=True):
        x, slope = np.array([1.5 - gap / 2, 1.5 + gap / 2]), nudge / gap
        ax.plot(ends, [0, 0], "--", color=COLOURS["data"], lw=1.5)
        ax.plot(ends, slope * (ends - x[0]), color=COLOURS["least squares"])
        dots(ax, x[1], 0, mfc="white", mec=COLOURS["cursor"], mew=1.2, ms=8)
        dots(ax, x, [0, nudge], color=COLOURS["cursor"], ms=8)
        ax.set(title=f"Gap {gap:g}: the slope moves by {slope:g}", xlabel="x", ylabel="y")
        ax.set(ylim=(-1.2, 1.2))
        ax.label_outer()
    return Picture(figure, "A nudge barely tilts a line through far points, but tips a close pair.")


@styled
def by_direction(lines: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """The size of a number for each of the Hilbert matrix's directions, always on the same axes."""
    figure, (ax,) = panels()
    sizes = {label: np.abs(values) for label, values in lines.items()}
    places = np.arange(1, 11)
    draw_lines(ax, places, sizes, yscale="log", ylim=(1e-14, 1e13), xticks=places)
    ax.set(xlabel="direction, strongest first", ylabel="size (log scale)")
    ax.set_yticks(np.logspace(-12, 12, 9))
    ax.grid(axis="y", color=FAINT, lw=0.6)
    return Picture(figure, alt)


@styled
def errors_by_penalty(
    lams: Array, lines: Mapping[str, ArrayLike], *, alt: str, guessing: float | None = None
) -> Picture:
    """Average errors against λ, always on the same axes. `guessing` is a level to beat."""
    figure, (ax,) = panels()
    draw_lines(ax, lams, lines, xscale="log", yscale="log", ylim=(1e-5, 1e4))
    ax.set(xlabel="λ", ylabel="average error (log scale)")
    if guessing is not None:
        ax.axhline(guessing, color=COLOURS["cursor"], ls="--", lw=1)
        ax.text(lams[0], guessing / 4, "guessing zeros", color=COLOURS["cursor"])
    return Picture(figure, alt)


def kappa_report(tables: Mapping[str, Array]) -> Table:
    """Each table's rows, condition numbers and largest singular value, but not its smallest."""
    centred = [X - X.mean(axis=0) for X in tables.values()]
    scaled = [X / X.std(axis=0) for X in centred]
    columns = {
        "": list(tables),
        "rows": [len(Z) for Z in scaled],
        "κ, raw": [np.linalg.cond(X) for X in centred],
        "κ, standardised": [np.linalg.cond(Z) for Z in scaled],
        "largest d, standardised": [np.linalg.norm(Z, 2) for Z in scaled],
    }
    return table(columns, digits=3)
