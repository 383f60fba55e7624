"""Explorers of a model's assumptions (lesson 12)."""

import numpy as np

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.judging.inference import infer
from regresslib.methods.least_squares import ols
from regresslib.plots.canvas import COLOURS, dots, panels, styled
from regresslib.plots.residuals import GUIDE, draw_contour, draw_panels, layers

BLUE = COLOURS["least squares"]
FAULTS = ("bend", "fan", "skew", "wild row")


def faulty(fault: str, strength: float) -> tuple[Array, Array]:
    """120 rows of y = x + noise, with one fault. At strength 0 every assumption holds."""
    x, amount = np.linspace(0, 10, 120), strength / 10
    noise = np.random.default_rng(FAULTS.index(fault)).normal(size=len(x))
    if fault == "bend":
        noise += 0.2 * amount * ((x - 5) ** 2 - x.var())
    elif fault == "fan":
        spread = np.exp(0.3 * amount * x)
        noise *= spread / np.sqrt(np.mean(spread**2))
    elif fault == "skew":  # a log-normal, scaled to mean 0 and variance 1
        s = 0.9 * amount
        noise = np.expm1(s * noise - s**2 / 2) / np.sqrt(np.expm1(s**2)) if s else noise
    else:
        x[-1] += 3 * amount
        noise[-1] -= 6 * amount
    return x, x + noise


@styled
def broken_assumption() -> Explorer:
    """Break one assumption, a little or a lot, and see which diagnostic plot shows it."""
    controls = [Control("fault", FAULTS, "fan"), Control("strength", range(11), 8)]
    fits = {(f, s): infer(*faulty(f, s)) for f in FAULTS for s in controls[1].positions}
    drawn = {position: layers(fit) for position, fit in fits.items()}
    figure, lines = draw_panels(fits["fan", 0], list(drawn.values()), height=4.4)

    def update(fault: str, strength: int) -> str:
        for name, points in drawn[fault, strength].items():
            lines[name].set_data(*points)
        fit = fits[fault, strength]
        return (
            f"Slope {fit.coef[0]:.2f}, standard error {fit.se[0]:.3f}, R² {fit.r2:.2f}. "
            f"Largest Cook's distance {fit.cooks.max():.2f}."
        )

    alt = "The four diagnostic plots of a straight line, fitted to data with one chosen fault."
    return Explorer(figure, controls, list(lines.values()), update, alt)


@styled
def move_a_point() -> Explorer:
    """Move one row among twenty: its leverage, its Cook's distance and the line follow."""
    x = np.linspace(0, 10, 20)
    y = 2 + 0.5 * x + np.random.default_rng(1).normal(size=len(x))
    others, ends = ols(x, y), np.array([-1.0, 31.0])
    figure, (left, right) = panels(2)
    dots(left, x, y)
    left.plot(ends, others.predict(ends), **GUIDE)
    left.set(xlabel="x", ylabel="y", xlim=ends, ylim=(-5, 27), title="Dashed: without the point")
    right.set(ylabel="studentized residual", xlim=(0, 1), ylim=(-16, 16))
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
        return (
            f"Leverage {fit.leverage[-1]:.2f}, residual {fit.residuals[-1]:z.1f}, Cook's distance "
            f"{fit.cooks[-1]:.2f}. Slope {fit.coef[0]:.2f}, and without it {others.coef[0]:.2f}."
        )

    controls = [Control("x", range(5, 30, 2), 21), Control("offset", range(-8, 9), -8)]
    alt = "One movable point pulls a fitted line, beside its leverage and studentized residual."
    return Explorer(figure, controls, [line, rest, point, mark], update, alt)
