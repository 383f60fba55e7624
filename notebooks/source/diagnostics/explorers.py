"""Explorers of a model's assumptions (lesson 12)."""

import numpy as np

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.judging.inference import infer
from regresslib.methods.least_squares import ols
from regresslib.plots.canvas import COLOURS, dots, panels, styled
from regresslib.plots.residuals import GUIDE, draw_contour, draw_panels, layers
from regresslib.words import words_of

_ = words_of(__file__)

BLUE = COLOURS["least squares"]
BEND, FAN, SKEW, WILD = FAULTS = ("bend", "fan", "skew", "wild row")


def _faulty(fault: str, strength: float) -> tuple[Array, Array]:
    """120 rows of y = x + noise, with one fault. At strength 0 every assumption holds."""
    x, amount = np.linspace(0, 10, 120), strength / 10
    noise = np.random.default_rng(FAULTS.index(fault)).normal(size=len(x))
    if fault == BEND:
        noise += 0.2 * amount * ((x - 5) ** 2 - x.var())
    elif fault == FAN:
        spread = np.exp(0.3 * amount * x)
        noise *= spread / np.sqrt(np.mean(spread**2))
    elif fault == SKEW:  # a log-normal, scaled to mean 0 and variance 1
        s = 0.9 * amount
        noise = np.expm1(s * noise - s**2 / 2) / np.sqrt(np.expm1(s**2)) if s else noise
    else:
        x[-1] += 3 * amount
        noise[-1] -= 6 * amount
    return x, x + noise


@styled
def broken_assumption() -> Explorer:
    """Break one assumption, a little or a lot, and see which diagnostic plot shows it."""
    names = {BEND: _("bend"), FAN: _("fan"), SKEW: _("skew"), WILD: _("wild row")}
    controls = [Control(_("fault"), names, FAN), Control(_("strength"), range(11), 0)]
    fits = {(f, s): infer(*_faulty(f, s)) for f in FAULTS for s in controls[1].positions}
    drawn = {position: layers(fit) for position, fit in fits.items()}
    figure, lines = draw_panels(fits[FAN, 0], list(drawn.values()), height=3.3, rows=1)
    for ax in figure.axes:  # side by side the panels are tall, which suits residuals, but narrow
        ax.set_ylabel(ax.get_ylabel().replace("\n", " "))
        ax.locator_params(axis="x", nbins=3)
    figure.axes[3].set_title(_("Influence"))

    def update(fault: str, strength: int) -> str:
        for name, points in drawn[fault, strength].items():
            lines[name].set_data(*points)
        fit, shown = fits[fault, strength], drawn[fault, strength]
        bend, spread = np.ptp(shown["shape trend"][1]), np.ptp(shown["spread trend"][1])
        gap = np.abs(np.subtract(*shown["normal"])).mean()
        return _(
            "R² {r2:.2f}. Green curves span {bend:.1f} and {spread:.1f}. Q–Q gap {gap:.2f}. "
            "Largest Cook's distance {cooks:.2f}."
        ).format(r2=fit.r2, bend=bend, spread=spread, gap=gap, cooks=fit.cooks.max())

    alt = _("The four diagnostic plots of a straight line, fitted to data with one chosen fault.")
    return Explorer(figure, controls, list(lines.values()), update, alt)


@styled
def move_a_point() -> Explorer:
    """Move one row among twenty: its leverage, its Cook's distance and the line follow."""
    x = np.linspace(0, 10, 20)
    y = 2 + 0.5 * x + np.random.default_rng(5).normal(size=len(x))
    others, ends = ols(x, y), np.array([-1.0, 31.0])
    figure, (left, right) = panels(2)
    dots(left, x, y)
    left.plot(ends, others.predict(ends), **GUIDE)
    left.set(xlabel="x", ylabel="y", xlim=ends, ylim=(-5, 27), title=_("Dashed: without the point"))
    right.set(ylabel=_("studentized residual"), xlim=(0, 1), ylim=(-10, 10))
    draw_contour(right, infer(np.append(x, 5), np.append(y, 0)))
    (line,) = left.plot([], [], color=BLUE)
    rest = dots(right, x, y, ms=5)
    point, mark = (dots(ax, [], [], color=COLOURS["variance"], ms=11) for ax in (left, right))

    def update(place: int, offset: int) -> str:
        height = others.predict([place])[0] + offset
        fit = infer(np.append(x, place), np.append(y, height))
        line.set_data(ends, fit.predict(ends))
        point.set_data([place], [height])
        rest.set_data(fit.leverage[:-1], fit.studentized[:-1])
        mark.set_data(fit.leverage[-1:], fit.studentized[-1:])
        h, r, cooks = fit.leverage[-1], fit.residuals[-1], fit.cooks[-1]
        return _(
            "Leverage {h:.2f}, residual {r:z.1f}, Cook's distance {cooks:.2f}. "
            "Slope {slope:.2f}, and without the point {without:.2f}."
        ).format(h=h, r=r, cooks=cooks, slope=fit.coef[0], without=others.coef[0])

    controls = [Control("x", range(5, 30, 2), 5), Control(_("offset"), range(-8, 9), 0)]
    alt = _("One movable point pulls a fitted line, beside its leverage and studentized residual.")
    return Explorer(figure, controls, [line, rest, point, mark], update, alt)
