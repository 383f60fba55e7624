"""Least squares drawn as a projection (lesson 11)."""

import numpy as np

from ..words import _
from .canvas import COLOURS, Picture, dots, panels, styled


@styled
def projection() -> Picture:
    """The target, the truth and the fit, around the plane of all possible fits."""
    figure, (ax,) = panels()
    ax.set(xlim=(0, 13), ylim=(-0.1, 5), aspect="equal")
    ax.set_axis_off()
    blue, rose, grey = COLOURS["least squares"], COLOURS["variance"], COLOURS["cursor"]
    ax.fill([0.2, 10.2, 12.8, 2.8], [0, 0, 2.4, 2.4], color=blue, alpha=0.1, lw=0)

    truth, fit, y = np.array([[3.6, 0.9], [8.2, 1.4], [8.2, 4.6]])
    along, up = 0.08 * (truth - fit), np.array([0, 0.35])
    ax.plot(*np.transpose([fit + along, fit + along + up, fit + up]), color=grey, lw=1.2)
    for start, stop, colour in [(truth, y, COLOURS["noise"]), (truth, fit, blue), (fit, y, rose)]:
        ax.plot(*np.transpose([start, stop]), color=colour, lw=3)
    for point, colour in [(truth, COLOURS["truth"]), (fit, blue), (y, grey)]:
        dots(ax, [point[0]], [point[1]], color=colour, ms=13)

    for x, height, words, side in [
        (3.35, 0.9, _("truth Xw"), "right"),
        (8.5, 1.4, _("fit ŷ = Xŵ"), "left"),
        (8.5, 4.6, _("data y"), "left"),
        (5.9, 3.3, _("noise ε: n directions"), "right"),
        (8.5, 3.2, _("residual r: n − p − 1 directions"), "left"),
        (4.3, 0.5, _("error of the fit: p + 1 directions"), "left"),
        (10.0, 2.1, _("all possible fits"), "left"),
    ]:
        ax.text(x, height, words, ha=side, va="center", fontsize=14)
    alt = _(
        "The truth and the fit lie in a plane, and the data above it. The residual drops at a "
        "right angle from the data to the fit, and the noise is the triangle's longest side."
    )
    return Picture(figure, alt)
