"""The explorer of "Start here"."""

import numpy as np

from regresslib import datasets
from regresslib.explore import Control, Explorer, log_steps
from regresslib.methods.locally_weighted import lwlr
from regresslib.plots.canvas import COLOURS, cursor, panels, styled
from regresslib.plots.curves import draw_data, draw_lines

GREEN = COLOURS["lwlr"]


@styled
def whole_story() -> Explorer:
    """One slider from overfitting to underfitting, with the error on old and on new points."""
    data = datasets.load("wave")
    grid, ks = np.linspace(0, 1, 400), log_steps(0.002, 0.5)
    rng = np.random.default_rng(0)
    new_x = rng.uniform(0, 1, 500)
    new_y = datasets.wave_truth(new_x) + rng.normal(0, datasets.WAVE_NOISE, 500)
    curves = {k: lwlr(data.X, data.y, grid, k) for k in ks}
    old, new = (
        {k: np.sqrt(np.mean((lwlr(data.X, data.y, x, k) - y) ** 2)) for k in ks}
        for x, y in [(data.X, data.y), (new_x, new_y)]
    )
    best = min(ks, key=lambda k: new[k])

    figure, (left, right) = panels(2, width_ratios=[3, 2])
    draw_data(left, data)
    (curve,) = left.plot([], [], color=GREEN)
    errors = {"training": list(old.values()), "test": list(new.values())}
    draw_lines(right, ks, errors, xlabel="k", xscale="log", ylabel="RMSE", ylim=(0, 0.09))
    mark = cursor(right)

    def update(k: float) -> str:
        curve.set_data(grid, curves[k])
        mark.set_xdata([k])
        fault = "Overfits" if k < best else "Underfits"
        return (
            f"{'About right' if new[k] < 1.05 * new[best] else fault}. RMSE: "
            f"{old[k]:.3f} on these points (training), {new[k]:.3f} on new ones (test)."
        )

    alt = "A curve through wavy data, beside its error on those points and on new ones."
    return Explorer(figure, [Control("k", ks, 0.01)], [curve, mark], update, alt)
