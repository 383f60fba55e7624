"""The SVD of a 2 × 2 matrix, as a circle that becomes an ellipse (lesson 08)."""

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..words import _
from .canvas import COLOURS, OTHERS, Picture, panels, styled


@styled
def svd(X: ArrayLike) -> Picture:
    """Every w of length 1 beside its predictions Xw, with each v and its d·u as arrows."""
    X = checks.matrix(X)
    if X.shape != (2, 2):
        raise ValueError(
            f"Only a 2 × 2 matrix can be drawn in a plane, but X is {len(X)} × {X.shape[1]}. "
            "For a larger one, plot its singular values with plots.lines."
        )
    U, d, Vt = np.linalg.svd(X)
    signs = np.where(Vt[:, :1] < 0, -1, 1)  # a pair's sign is arbitrary: point each v to the right
    angles = np.linspace(0, 2 * np.pi, 200)
    circle = np.array([np.cos(angles), np.sin(angles)])
    reach = 1.15 * max(1, d[0])
    arrow = {"width": reach / 80, "head_length": reach / 16, "length_includes_head": True}

    figure, (left, right) = panels(2, height=4)
    left.set(title=_("Coefficients w of length 1"), xlabel="w₁", ylabel="w₂")
    right.set(title=_("Their predictions Xw"), xlabel=_("for row 1"), ylabel=_("for row 2"))
    sides = [
        (left, circle, signs * Vt, ["v₁", "v₂"]),
        (right, X @ circle, signs * (U * d).T, ["d₁u₁", "d₂u₂"]),
    ]
    for ax, outline, tips, names in sides:
        ax.plot(*outline, color=COLOURS["data"])
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        for tip, name, colour in zip(tips, names, [OTHERS[0], OTHERS[3]], strict=True):
            ax.arrow(0, 0, tip[0], tip[1], color=colour, **arrow)
            x, y = tip * (1 + 0.2 * reach / (np.linalg.norm(tip) or 1))
            ax.text(x, y, name, ha="center", va="center", fontsize=15)
    alt = _(
        "X turns a circle into an ellipse with half-axes of {long:.2g} and {short:.2g}."
    ).format(long=d[0], short=d[1])
    return Picture(figure, alt)
