"""The still pictures and tables of "When least squares explodes"."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from regresslib.checks import Array
from regresslib.display import Table, table
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, Picture, dots, panels, styled
from regresslib.plots.curves import draw_lines
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def hilbert_columns(X: Array, y: Array) -> Picture:
    """Each column as a curve down the rows, beside the target that they must be mixed to make."""
    rows = np.arange(1, len(y) + 1)
    figure, (left, right) = panels(2, sharey=True, height=3.4)
    left.plot(rows, X, color=OTHERS[0], lw=1.4)
    left.text(1.5, 0.85, _("column 1"), color=OTHERS[0])
    left.text(1, -0.03, _("column 10"), color=OTHERS[0])
    left.set(title=_("The ten columns of X"), ylabel=_("value"), ylim=(-0.08, 1.08))
    right.plot(rows, y, color=COLOURS["data"], marker="o")
    right.set(title=_("The target y"))
    for ax in (left, right):
        ax.set(xlabel=_("row"), xticks=rows)
    return Picture(
        figure, _("Ten smooth, falling curves of much the same shape, and a sharp step.")
    )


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
        title = _("Gap {gap:g}: the slope moves by {slope:g}").format(gap=gap, slope=slope)
        ax.set(title=title, xlabel="x", ylabel="y")
        ax.set(ylim=(-1.2, 1.2))
        ax.label_outer()
    return Picture(
        figure, _("A nudge barely tilts a line through far points, but tips a close pair.")
    )


@styled
def target_in_patterns(X: Array, y: Array) -> Picture:
    """The way to the targets of a 2 × 2 table: along its first pattern, and then its second."""
    U = np.linalg.svd(X)[0]
    patterns = (U * np.sign(U[0])).T  # the SVD may return either sign
    figure, (ax,) = panels(height=3.6)
    start = np.zeros(2)
    for j, (u, colour) in enumerate(zip(patterns, [OTHERS[0], OTHERS[3]], strict=True)):
        ax.arrow(0, 0, *u, width=0.025, length_includes_head=True, color=colour, zorder=3)
        ax.text(0.6 * u[0] - 0.3, 0.6 * u[1] + 0.1 - 0.2 * j, "u" + "₁₂"[j], color=colour)
        end = start + (u @ y) * u
        ax.plot(*np.transpose([start, end]), "--", color=colour, lw=1.5)
        label = _("{amount:.1f} of pattern {number}").format(amount=u @ y, number=j + 1)
        spot = 0.4 * start + 0.6 * end + ([0.15, 0.05] if j else [0, 0.15])
        ax.text(spot[0], spot[1], label, color=colour, ha="left" if j else "right")
        start = end
    dots(ax, *y, color=COLOURS["truth"], ms=10)
    ax.annotate(_("the targets"), (y[0], y[1]), (8, -14), textcoords="offset points")
    ax.set(xlabel=_("for row 1"), ylabel=_("for row 2"), aspect="equal")
    ax.set(xlim=(-0.5, 4.5), ylim=(-1.1, 1.4))
    alt = _("A path runs along the first pattern, turns a right angle, and reaches the targets.")
    return Picture(figure, alt)


@styled
def by_direction(lines: Mapping[str, ArrayLike], *, alt: str) -> Picture:
    """The size of a number for each of the Hilbert matrix's directions, always on the same axes."""
    figure, (ax,) = panels()
    sizes = {label: np.abs(values) for label, values in lines.items()}
    places = np.arange(1, 11)
    draw_lines(ax, places, sizes, yscale="log", ylim=(1e-14, 1e13), xticks=places)
    ax.set(xlabel=_("direction, strongest first"), ylabel=_("size (log scale)"))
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
    ax.set(xlabel="λ", ylabel=_("average error (log scale)"))
    if guessing is not None:
        ax.axhline(guessing, color=COLOURS["cursor"], ls="--", lw=1)
        ax.text(lams[0], guessing / 4, _("guessing zeros"), color=COLOURS["cursor"])
    return Picture(figure, alt)


def kappa_report(tables: Mapping[str, Array]) -> Table:
    """Each table's rows, condition numbers and largest singular value, but not its smallest."""
    centred = [X - X.mean(axis=0) for X in tables.values()]
    scaled = [X / X.std(axis=0) for X in centred]
    columns: dict[str, Sequence[object]] = {
        "": list(tables),
        _("rows"): [len(Z) for Z in scaled],
        _("κ, raw"): [np.linalg.cond(X) for X in centred],
        _("κ, standardised"): [np.linalg.cond(Z) for Z in scaled],
        _("largest d, standardised"): [np.linalg.norm(Z, 2) for Z in scaled],
    }
    return table(columns, digits=3)
