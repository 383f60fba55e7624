"""Explorers of bias and variance (lesson 06).

At fixed x, all the methods are linear in y: ŷ = Sy. Working out S once for each setting
makes a hundred refits as cheap as a hundred matrix products.
"""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.polynomial.legendre import legvander

from regresslib import datasets
from regresslib.checks import Array
from regresslib.display import sentences
from regresslib.explore import Control, Explorer, log_steps
from regresslib.judging.simulation import ErrorParts, bias_variance
from regresslib.plots.canvas import (
    COLOURS,
    FAINT,
    cursor,
    dots,
    label_lines,
    panels,
    styled,
)
from regresslib.words import words_of

from .figures import PART_COLOURS, _part_names

_ = words_of(__file__)


def lwlr_smoother(x: Array, k: float) -> Array:
    offsets = x - x[:, None]
    weights = np.exp(-(offsets**2) / (2 * k**2))
    first, second = (np.sum(weights * offsets**power, axis=1, keepdims=True) for power in (1, 2))
    S = weights * (second - offsets * first)
    return S / S.sum(axis=1, keepdims=True)


def ridge_smoother(x: Array, lam: float) -> Array:
    """Ridge on x and 60 Gaussian bumps of width 0.02."""
    bumps = np.exp(-((x[:, None] - np.linspace(0, 1, 60)) ** 2) / (2 * 0.02**2))
    X = np.column_stack([x, bumps])
    X -= X.mean(axis=0)
    return 1 / len(x) + X @ np.linalg.solve(X.T @ X + lam * np.eye(61), X.T)


def polynomial_smoother(x: Array, degree: int, queries: Array) -> Array:
    """Least squares on 1, x, …, x^degree, predicting at `queries`. Both lie in [0, 1]."""
    # Legendre polynomials span the same curves as the powers, which are nearly dependent.
    return legvander(2 * queries - 1, degree) @ np.linalg.pinv(legvander(2 * x - 1, degree))


def _trend(x: Array) -> Array:
    return 3 + 1.7 * x


def _draw_truth(ax: Axes, title: str, reach: float) -> Line2D:
    grid = np.linspace(0, 1, 150)
    ax.set(xlabel="x", ylabel=_("y − trend"), xlim=(-0.02, 1.02), ylim=(-reach, reach))
    ax.set_title(title, fontsize=12)
    wave = datasets.wave_truth(grid) - _trend(grid)
    return ax.plot(grid, wave, "--", color=COLOURS["truth"], lw=1.6, zorder=3)[0]


def _laboratories(
    control: Control, smoother: Callable[[Array, float], Array]
) -> tuple[Array, dict[float, ErrorParts]]:
    """The x of `wave`, and the lesson's hundred samples fitted at each position of the control."""
    x = datasets.load("wave").X[:, 0]
    truth = datasets.wave_truth(x)
    return x, {
        value: bias_variance(smoother(x, value).dot, truth, datasets.WAVE_NOISE, samples=100)
        for value in control.positions
    }


def _draw_cloud(ax: Axes, x: Array, method: str) -> tuple[list[Line2D], Callable[[Array], None]]:
    """Ten fits and the mean of all, and a function that gives them new fits."""
    (cloud,) = ax.plot([], [], color=COLOURS[method], lw=1.1, alpha=0.8)
    (mean,) = ax.plot([], [], color=COLOURS["bias²"], lw=2)

    def move(fits: Array) -> None:
        ripples = fits - _trend(x)
        # One line draws all ten: a NaN in x lifts the pen.
        cloud.set_data(np.tile(np.append(x, np.nan), 10), np.c_[ripples[:10], np.zeros(10)].ravel())
        mean.set_data(x, ripples.mean(axis=0))

    return [cloud, mean], move


@styled
def ten_laboratories() -> Explorer:
    """Local fits to fresh samples of `wave`: how far from the truth, and from each other?"""
    control = Control("k", [0.003, 0.005, 0.008, 0.012, 0.02, 0.03, 0.05, 0.1], 0.02)
    x, results = _laboratories(control, lwlr_smoother)
    figure, (ax,) = panels(height=3.4)
    true = _draw_truth(
        ax, _("Ten fits (green), the mean of all 100 (dark), the truth (dashed)"), 0.2
    )
    artists, move = _draw_cloud(ax, x, "lwlr")

    def update(k: float) -> str:
        result = results[k]
        move(result.fits)
        return _(
            "A fit is typically {spread:.3f} from the mean fit. "
            "The mean fit is typically {bias:.3f} from the truth."
        ).format(spread=np.sqrt(result.variance), bias=np.sqrt(result.bias2))

    alt = _("Ten laboratories' curves and their mean, around the true ripple.")
    return Explorer(figure, [control], [*artists, true], update, alt)


def _sum_of(parts: list[float]) -> str:
    # Rounded first, so that a student who adds up what is shown gets the sum that is shown.
    bias2, variance, noise = np.round(parts, 5)
    text = _("bias² {bias2:.5f} + variance {variance:.5f} + noise {noise:.5f} = {total:.5f}.")
    return text.format(bias2=bias2, variance=variance, noise=noise, total=bias2 + variance + noise)


def _explorer(
    control: Control,
    smoother: Callable[[Array, float], Array],
    method: str,
    reach: float,
) -> Explorer:
    x, results = _laboratories(control, smoother)
    values = np.array(control.positions)
    parts = np.array([[r.bias2, r.variance, r.noise, r.total] for r in results.values()])
    figure, (left, right) = panels(2, width_ratios=[3, 2])
    true = _draw_truth(left, _("Ten fits (one in blue), mean (dark), truth (dashed)"), reach)
    artists, move = _draw_cloud(left, x, method)
    (own,) = left.plot([], [], color=COLOURS["least squares"], lw=1.6)

    curves = [right.plot([], [], color=c, marker="o", ms=4, lw=2)[0] for c in PART_COLOURS]
    right.set(xscale="log", xlim=(values[0] / 1.2, values[-1] * 1.2), ylim=(-1e-4, 0.003))
    right.set(xlabel=control.name, yticks=[0, 0.001, 0.002, 0.003])
    right.set_title(_("The parts and their sum"), fontsize=12)
    # The names go in the margin at the flexible end, where no curve has left the panel.
    right.yaxis.tick_right()
    right.spines["left"].set_visible(False)
    right.spines["right"].set_visible(True)
    label_lines(right, parts[0], _part_names(), PART_COLOURS, left=True)
    mark = cursor(right)

    def update(value: float, sample: int) -> str:
        result = results[value]
        move(result.fits)
        own.set_data(x, result.fits[sample - 1] - _trend(x))
        # The curves go only as far as the slider has come, so as not to give the answer away.
        for curve, part in zip(curves, parts.T, strict=True):
            curve.set_data(values[values <= value], part[values <= value])
        mark.set_xdata([value])
        measured = _("Measured test error {error:.5f}.").format(error=result.test_error)
        return sentences(_sum_of([result.bias2, result.variance, result.noise]), measured)

    alt = _("Fits to fresh samples around the truth, beside the error's parts against {name}.")
    alt = alt.format(name=control.name)
    controls = [control, Control(_("laboratory"), range(1, 4), 1, small=True)]
    return Explorer(figure, controls, [*artists, own, true, *curves, mark], update, alt)


@styled
def tradeoff_k() -> Explorer:
    """Bias and variance of locally weighted regression on `wave`, as k moves."""
    return _explorer(Control("k", log_steps(0.003, 0.1), 0.003), lwlr_smoother, "lwlr", reach=0.2)


@styled
def tradeoff_lam() -> Explorer:
    """Bias and variance of ridge on `wave` with 60 bumps, as λ moves."""
    control = Control("λ", [1e-6, 1e-5, 1e-4, 1e-3, *log_steps(0.01, 100, most=15)], 1e-6)
    return _explorer(control, ridge_smoother, "ridge", reach=0.3)


@styled
def tradeoff_degree() -> Explorer:
    """The exact bias², variance and noise of a polynomial's prediction, at a degree and an x."""
    x, sigma = datasets.load("wave").X[:, 0], datasets.WAVE_NOISE
    grid, degrees = np.arange(101) / 100, [1, 9, 13, 15, 17, 19, 25, 31]
    smoothers = {degree: polynomial_smoother(x, degree, grid) for degree in degrees}
    means = {degree: S @ datasets.wave_truth(x) for degree, S in smoothers.items()}
    spreads = {degree: sigma * np.linalg.norm(S, axis=1) for degree, S in smoothers.items()}

    figure, (left, right) = panels(2, width_ratios=[2, 1])
    _draw_truth(left, _("The mean fit ± 2 sd, the truth (dashed)"), 0.2)
    dots(left, x, np.full(len(x), -0.19), marker="|", mew=0.8, ms=7)
    (band,) = left.plot([], [], color=COLOURS["variance"], lw=1.2)
    (mean,) = left.plot([], [], color=COLOURS["least squares"])
    mark = cursor(left)
    right.set(xlim=(-0.5, 2.5), yscale="log", ylim=(4e-7, 2))
    right.set_xticks(range(3), _part_names()[:3])
    right.set_title(_("At this x (log scale)"), fontsize=12)
    right.grid(axis="y", color=FAINT, lw=0.5)
    levels = [dots(right, [i], [1e-3], color=PART_COLOURS[i], ms=15) for i in range(3)]

    def update(degree: int, at: float) -> str:
        middle, spread, i = means[degree] - _trend(grid), spreads[degree], round(100 * at)
        edges = np.r_[middle - 2 * spread, 0, middle + 2 * spread]
        band.set_data(np.r_[grid, np.nan, grid], edges)
        mean.set_data(grid, middle)
        mark.set_xdata([at])
        bias = means[degree][i] - datasets.wave_truth(at)
        parts = [float(part) ** 2 for part in (bias, spread[i], sigma)]
        for level, part in zip(levels, parts, strict=True):
            level.set_ydata([max(part, 1e-6)])  # a log scale has no zero
        return _sum_of(parts)

    controls = [Control(_("degree"), degrees, 1), Control("x", grid[::4], 0.48)]
    alt = _(
        "A polynomial's mean fit and spread around the truth, beside the error's parts at one x."
    )
    return Explorer(figure, controls, [band, mean, mark, *levels], update, alt)
