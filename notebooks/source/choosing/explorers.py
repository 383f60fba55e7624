"""The explorer of lesson 07."""

import numpy as np

import regresslib as rl
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, cursor, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)


@styled
def folds_against_the_drawer() -> Explorer:
    """Beside 50 patients' validation curve, uncover the error on all the other patients."""
    diabetes, lams = rl.datasets.load("diabetes"), np.geomspace(0.1, 1000, 13)
    rows = np.random.default_rng(3634).choice(len(diabetes.y), 50, replace=False)
    X, y = diabetes.X[rows], diabetes.y[rows]
    fold = np.argsort(np.random.RandomState(0).permutation(50)) // 10
    estimate = rl.ridge_cv(X, y, lams, folds=fold, standardize=True).mse
    predictions = rl.ridge_path(X, y, lams, standardize=True).predict(
        np.delete(diabetes.X, rows, 0)
    )
    real = np.mean((np.delete(diabetes.y, rows)[:, None] - predictions) ** 2, axis=0)

    figure, axes = panels(2, sharey=True)
    titles = [_("Cross-validation, on our 50 patients"), _("The 392 patients in the drawer")]
    lines, points, marks = [], [], []
    chosen = lams[estimate.argmin()]
    for ax, title, colour in zip(axes, titles, [COLOURS["ridge"], COLOURS["test"]], strict=True):
        ax.set(title=title, xlabel="λ", xscale="log", xlim=(0.07, 1400), ylim=(2800, 5600))
        ax.set_xticks([0.1, 1, 10, 100, 1000], ["0.1", "1", "10", "100", "1000"])
        ax.vlines(chosen, 2800, 5100, color=COLOURS["ridge"], ls=":", lw=1.5)
        ax.text(chosen, 5180, _("the clinic's choice"), color=COLOURS["ridge"], ha="center")
        marks.append(cursor(ax))
        lines.append(ax.plot([], [], color=colour, lw=3)[0])
        points.append(dots(ax, [], [], color=colour, ms=13))
    axes[0].set_ylabel(_("MSE"))
    axes[0].plot(lams, estimate, color=COLOURS["ridge"], alpha=0.3)
    stops = [float(f"{lam:.3g}") for lam in lams]

    def update(lam: float) -> str:
        i = stops.index(lam)
        for line, point, errors in zip(lines, points, [estimate, real], strict=True):
            line.set_data(lams[: i + 1], errors[: i + 1])
            point.set_data([lams[i]], [errors[i]])
        for mark in marks:
            mark.set_xdata([lams[i]])
        readout = _("Cross-validated MSE {estimate:.0f}. MSE in the drawer {real:.0f}.")
        return readout.format(estimate=estimate[i], real=real[i])

    alt = _("Cross-validated error and the error on new patients, each drawn up to the chosen λ.")
    return Explorer(figure, [Control("λ", stops, stops[0])], [*marks, *lines, *points], update, alt)
