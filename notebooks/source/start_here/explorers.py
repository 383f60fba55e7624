"""The explorer of "Start here"."""

import numpy as np

from regresslib import datasets
from regresslib.display import sentences
from regresslib.explore import Control, Explorer, log_steps
from regresslib.methods.locally_weighted import lwlr
from regresslib.plots.canvas import COLOURS, panels, styled
from regresslib.plots.curves import draw_data
from regresslib.words import words_of

_ = words_of(__file__)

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
    left.set(title=_("The old points, and the curve"))
    (curve,) = left.plot([], [], color=GREEN)
    right.set(xlabel="k", xscale="log", xlim=(0.0016, 0.6), ylim=(0, 0.09), title=_("Typical miss"))
    right.set_xticks([0.002, 0.01, 0.1, 0.5], ["0.002", "0.01", "0.1", "0.5"])
    (on_old,) = right.plot([], [], "o-", color=COLOURS["training"], lw=4, ms=10, markevery=[0])
    (on_new,) = right.plot([], [], "o-", color=COLOURS["test"], markevery=[0])
    right.legend([on_new, on_old], [_("on new points"), _("on old points")], loc="lower right")

    def update(k: float) -> str:
        curve.set_data(grid, curves[k])
        # The misses are drawn only as far as the slider has come, or they would give the answer.
        passed = [stop for stop in ks if stop >= k]
        on_old.set_data(passed, [old[stop] for stop in passed])
        on_new.set_data(passed, [new[stop] for stop in passed])
        misses = _("Typical miss: {old:.3f} on the old points, {new:.3f} on new ones.")
        if new[k] < 1.05 * new[best]:
            verdict = _("About right.")
        else:
            verdict = _("Too wiggly.") if k < best else _("Too stiff.")
        return sentences(verdict, misses.format(old=old[k], new=new[k]))

    alt = _("A curve through wavy data, beside its typical miss on those points and on new ones.")
    return Explorer(figure, [Control("k", ks, 0.05)], [curve, on_old, on_new], update, alt)
