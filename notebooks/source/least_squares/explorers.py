"""Explorers of least squares (lesson 01)."""

import numpy as np

from regresslib import datasets
from regresslib.explore import Control, Explorer
from regresslib.methods.least_squares import ols
from regresslib.plots.canvas import COLOURS, dots, padded, panels, styled
from regresslib.plots.curves import draw_data
from regresslib.plots.strokes import segments
from regresslib.words import words_of

_ = words_of(__file__)

BLUE = COLOURS["least squares"]


@styled
def line_by_hand() -> Explorer:
    """Set a line's slope and intercept; see its residuals, and its place on the error surface."""
    data = datasets.load("wave")
    x, y = data.X[:, 0], data.y
    figure, (left, right) = panels(2)
    draw_data(left, data)
    left.set(ylim=(2.4, 5.9), title=_("The line, and some of its residuals"))
    (residuals,) = left.plot([], [], color=COLOURS["variance"], lw=1)
    (line,) = left.plot([], [], color=BLUE)

    slope, intercept = np.meshgrid(np.linspace(0.9, 2.4, 90), np.linspace(2.45, 3.55, 90))
    surface = np.sum((y - intercept[..., None] - slope[..., None] * x) ** 2, axis=2)
    rings = right.contour(slope, intercept, surface, [2, 5, 15, 40, 80], colors=COLOURS["data"])
    right.clabel(rings, fontsize=11)
    right.set(xlabel=_("slope"), ylabel=_("intercept"), title=_("RSS of every line"))
    point = dots(right, [], [], color=BLUE, ms=12)

    def update(slope: float, intercept: float) -> str:
        fitted = intercept + slope * x
        line.set_data([0, 1], [intercept, intercept + slope])
        residuals.set_data(segments(x[::4], x[::4]), segments(y[::4], fitted[::4]))
        point.set_data([slope], [intercept])
        return _("Residual sum of squares (RSS): {rss:.2f}").format(rss=np.sum((y - fitted) ** 2))

    controls = [
        Control(_("slope"), np.linspace(1, 2.3, 14), 1.2),
        Control(_("intercept"), np.linspace(2.5, 3.5, 21), 3.4),
    ]
    alt = _("A line through the wave data with its residuals, beside the contours of its error.")
    return Explorer(figure, controls, [residuals, line, point], update, alt)


@styled
def growing_noise() -> Explorer:
    """Stretch patternless residuals around one line: the line stays, and R² falls."""
    data = datasets.load("wave")
    wave_line = ols(data.X, data.y)
    r2 = wave_line.score(data.X, data.y)
    x = data.X[::2, 0]
    fitted = wave_line.predict(x)
    # The residuals of any fit are perpendicular to the columns, so adding them moves no line.
    noise = np.random.default_rng(0).normal(size=len(x))
    residuals = noise - ols(x, noise).predict(x)
    residuals *= np.sqrt((1 - r2) / r2) * fitted.std() / residuals.std()  # as close as wave's

    figure, (left, right) = panels(2, sharex=True, sharey=True, height=3.3)
    limits = padded(fitted + 12 * residuals)
    left.set(xlabel="x", ylabel="y", xlim=(-0.03, 1.03), ylim=limits, title=_("As they were"))
    right.set(xlabel="x", title=_("Stretched, and fitted again"))
    dots(left, x, fitted + residuals)
    left.plot([0, 1], wave_line.predict([0, 1]), color=BLUE)
    points = dots(right, x, fitted)
    (line,) = right.plot([], [], color=BLUE)

    def update(stretch: float) -> str:
        y = fitted + stretch * residuals
        fit = ols(x, y)
        points.set_data(x, y)
        line.set_data([0, 1], fit.predict([0, 1]))
        score = fit.score(x, y)
        readout = _("Intercept {b:.2f}, slope {slope:.2f}. Correlation {r:.2f}, R² {r2:.2f}.")
        return readout.format(b=fit.intercept, slope=fit.coef[0], r=np.sqrt(score), r2=score)

    alt = _("Points close to a line, beside a copy whose residuals are stretched by the slider.")
    control = Control(_("stretch"), np.linspace(0, 12, 25), 1)
    return Explorer(figure, [control], [points, line], update, alt)
