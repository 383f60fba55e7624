"""Plots that sum up a data set, or the methods tried on it."""

import numpy as np

from ..datasets import Dataset
from ..judging.comparison import Scores
from ..numerics.centring import centre
from .canvas import COLOURS, Picture, dots, panels, plain, styled


@styled
def overview(data: Dataset) -> Picture:
    """The target against each of the (at most) eight features most correlated with it."""
    problem = centre(data.X, data.y, standardize=True)
    shown = np.argsort(-np.abs(problem.y @ problem.X), kind="stable")[:8]
    rows = 1 + (len(shown) > 4)
    figure, axes = panels(
        8 if rows == 2 else len(shown), rows=rows, height=1.2 + 1.8 * rows, sharey=True
    )
    some = data.sample(2000)
    for ax, j in zip(axes, shown, strict=False):
        dots(ax, some.X[:, j], some.y, alpha=0.5)
        ax.set_xlabel(plain(data.features[j]))
        ax.locator_params(nbins=3)
    for ax in axes[len(shown) :]:
        ax.remove()
    figure.supylabel(plain(data.target, 30), fontsize=13)
    return Picture(figure, f"{data.target} against the features most correlated with it.")


@styled
def comparison(result: Scores) -> Picture:
    """A bar for each method's cross-validated error, with its standard error."""
    figure, (ax,) = panels(height=3.2)
    colours = [COLOURS.get(method.lower(), COLOURS["data"]) for method in result.methods]
    ax.barh(result.methods, result.mse, xerr=result.se, color=colours, height=0.7)
    ax.invert_yaxis()
    ax.set_xlabel("cross-validated mean squared error (shorter is better)")
    limit = 2 * result.mse[0]  # a method that fails wildly must not flatten the other bars
    if 0 < limit < result.mse.max():
        ax.set_xlim(0, limit)
        for i in np.flatnonzero(result.mse > limit).tolist():
            ax.text(1.01 * limit, i, f"→ {result.mse[i]:.3g}", va="center")
    return Picture(figure, f"Each method's error beside that of the mean. Lowest: {result.best}.")
