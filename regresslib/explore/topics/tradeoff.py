"""Explorers of bias and variance (lesson 06).

At fixed x, both methods are linear in y: ŷ = Sy. Working out S once for each setting
makes two hundred refits as cheap as two hundred matrix products.
"""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from ... import datasets
from ...checks import Array
from ...judging.simulation import ErrorParts, bias_variance
from ...plots.canvas import COLOURS, colour_of, cursor, padded, panels, styled
from ..explorer import Explorer
from ..scene import Control, log_steps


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


def _draw_parts(ax: Axes, control: Control, results: list[ErrorParts]) -> None:
    x = np.array(control.positions)
    bias2, variance, noise, total = np.array(
        [[r.bias2, r.variance, r.noise, r.total] for r in results]
    ).T
    for name, y, place, side in [
        ("test error", total, (x[1], total[0]), "left"),
        ("bias²", bias2, (1.3 * x[np.argmax(bias2 > 0.002)], 0.002), "left"),
        ("noise", noise, (x[-1], noise[-1]), "right"),
        ("variance", variance, (x[-1], variance[-1] + 5e-5), "right"),
    ]:
        ax.plot(x, y, color=colour_of(name))
        ax.text(place[0], place[1] + 6e-5, name, color=colour_of(name), ha=side, fontsize=12)
    ax.set(xlabel=control.name, xscale="log", ylabel="mean square", ylim=(-1e-4, 0.003))
    ax.set_yticks([0, 0.001, 0.002, 0.003])
    ax.set_title("Errors up to 0.003", fontsize=12)


def _explorer(control: Control, smoother: Callable[[Array, float], Array], method: str) -> Explorer:
    x = datasets.load("wave").X[:, 0]
    truth, trend = datasets.wave_truth(x), 3 + 1.7 * x
    results = {
        value: bias_variance(smoother(x, value).dot, truth, datasets.WAVE_NOISE)
        for value in control.positions
    }
    shown = (x > 0.29) & (x < 0.71)
    figure, (left, right) = panels(2)
    left.set(xlabel="x", ylabel="y minus the straight trend", xlim=(0.3, 0.7))
    left.set_ylim(padded(*((r.fits[:10] - trend)[:, shown] for r in results.values())))
    left.set_title("Ten fits, the mean fit, the truth (dashed)", fontsize=12)
    (cloud,) = left.plot([], [], color=COLOURS[method], lw=0.8, alpha=0.45)
    (mean,) = left.plot([], [], color=COLOURS[method], lw=3)
    (true,) = left.plot(x[shown], (truth - trend)[shown], "--", color=COLOURS["truth"], lw=1.6)
    _draw_parts(right, control, list(results.values()))
    mark = cursor(right)

    def update(value: float) -> str:
        result = results[value]
        fits = (result.fits - trend)[:, shown]
        cloud.set_data(
            np.tile(np.append(x[shown], np.nan), 10), np.c_[fits[:10], np.zeros(10)].ravel()
        )
        mean.set_data(x[shown], fits.mean(axis=0))
        mark.set_xdata([value])
        # Rounded first, so that a student who adds up what is shown gets the sum that is shown.
        bias2, variance, noise = np.round([result.bias2, result.variance, result.noise], 5)
        return (
            f"bias² {bias2:.5f} + variance {variance:.5f} + noise {noise:.5f} = "
            f"{bias2 + variance + noise:.5f}. Measured test error {result.test_error:.5f}."
        )

    alt = (
        f"Fits to fresh samples around the truth, beside the error's parts against {control.name}."
    )
    return Explorer(figure, [control], [cloud, mean, true, mark], update, alt)


@styled
def tradeoff_k() -> Explorer:
    """Bias and variance of locally weighted regression on `wave`, as k moves."""
    return _explorer(Control("k", log_steps(0.002, 0.3), 0.03), lwlr_smoother, "lwlr")


@styled
def tradeoff_lam() -> Explorer:
    """Bias and variance of ridge on `wave` with 60 bumps, as λ moves."""
    return _explorer(Control("λ", log_steps(1e-6, 100, most=30), 2), ridge_smoother, "ridge")
