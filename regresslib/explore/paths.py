"""Explorers of coefficient paths: ridge, the lasso and stagewise (lessons 03 to 05)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import checks
from .. import library as rl
from ..checks import Array, Indices, Names
from ..datasets import Dataset
from ..display import listing, number, sentences
from ..numerics.centring import centre
from ..numerics.spectrum import decompose
from ..plots.canvas import FAINT, OTHERS, cursor, padded, panels, styled
from ..plots.names import labels, one_line, width
from ..plots.paths import Y_LABEL, draw_path, leading, mark_knots, name_lines
from ..progress import progress
from ..results import CoefPath
from ..words import N_, _, ngettext
from .explorer import Explorer
from .scene import Control, log_steps


def coefficient_bars(
    ax: Axes, W: Array, features: Names
) -> tuple[list[Any], Callable[[Array], None]]:
    """A bar for each leading feature of the path W, and the function that sets them to one row."""
    named = leading(W)
    places = range(len(named))
    bars = list(ax.barh(places, np.zeros(len(named)), color=OTHERS, height=0.7))
    ax.set_yticks(places, labels(features, named), fontsize=12)
    for label, colour in zip(ax.get_yticklabels(), OTHERS, strict=False):
        label.set_color(colour)
    ax.axvline(0, color=FAINT, lw=1)
    ax.set(xlim=padded(W[:, named], 0), ylim=(len(named) - 0.4, -0.6), xlabel=_(Y_LABEL))
    ax.locator_params(axis="x", nbins=4)
    if len(named) < len(features):
        ax.set_title(_("{shown} largest of {count}").format(shown=len(named), count=len(features)))

    def set_bars(w: Array) -> None:
        for bar, j in zip(bars, named, strict=True):
            bar.set_width(w[j])

    return bars, set_bars


def ridge_prices(data: Dataset) -> Array:
    """Slider positions that cover the trace of the standardised data."""
    n, d = len(data.y), decompose(centre(data.X, data.y, standardize=True)).d
    low = max(d.min(initial=n**0.5) ** 2 / 300, n / 1e9)
    return log_steps(low, d.max(initial=n**0.5) ** 2 * 100)


def lasso_prices(data: Dataset) -> Array:
    """The same for the lasso, up to just past the λ at which the first feature enters."""
    problem = centre(data.X, data.y, standardize=True)
    top = 2 * np.abs(problem.y @ problem.X).max() or 1
    return log_steps(top / 3000, top * 1.4)


def _rss(data: Dataset, path: CoefPath) -> Array:
    rows = zip(path.coefs, path.intercepts, strict=True)
    return np.array([np.sum((data.y - data.X @ w - b) ** 2) for w, b in rows])


def _naming(sentence: str, names: list[str]) -> str:
    """It names the features, if there are any; or counts them, if they would not fit the line."""
    listed, count = listing(map(one_line, names), None), len(names)
    if len(listed) >= 45 or width(listed, 11) > 300:
        listed = ngettext("{count} feature", "{count} features", count).format(count=count)
    return sentence.format(features=listed) if names else ""


def _along_lambda(
    lams: Array,
    W: Array,
    data: Dataset,
    start: float,
    texts: list[str],
    alt: str,
    knots: CoefPath | None = None,
) -> Explorer:
    """The path W against λ with a cursor, beside its coefficients there; `texts` has a line a λ."""
    figure, (left, right) = panels(2, width_ratios=[3, 2])
    colours = draw_path(left, lams, W, xlabel="λ", xscale="log")
    if knots is not None:
        # Longer names would be cut past knowing. The bars' names have the lines' colours.
        if all(width(data.features[j], 12) <= 70 for j in leading(W)):
            name_lines(left, W[0], data.features, colours, left=True, room=70)
            left.set_ylabel("")  # the bars' axis says the same
        mark_knots(left, knots, data.features)
    mark = cursor(left)
    bars, set_bars = coefficient_bars(right, W, data.features)

    def update(lam: float) -> str:
        row = lams.tolist().index(lam)
        mark.set_xdata([lam])
        set_bars(W[row])
        return texts[row]

    return Explorer(
        figure, [Control("λ", lams, start)], [mark, *bars], update, alt.format(name=data.name)
    )


@styled
def ridge_trace(
    data: Dataset, lams: ArrayLike | None = None, start: float | None = None
) -> Explorer:
    """Move λ along the ridge trace of any data set, with its features standardised."""
    data = checks.dataset(data, "explore.ridge_trace")
    path = rl.ridge_path(
        data.X, data.y, ridge_prices(data) if lams is None else np.sort(lams), standardize=True
    )
    assert path.lams is not None
    W, rss, total = path.standardized, _rss(data, path), len(data.y) * data.y.var() or 1
    texts = []
    for w, error in zip(W, rss, strict=True):
        turned = [name for name, turn in zip(data.features, w * W[0], strict=True) if turn < 0]
        numbers = _("RSS {rss}; R² {r2:.3f}; Σw² = {size}.").format(
            rss=number(error), r2=1 - error / total, size=number(w @ w, 3)
        )
        texts.append(sentences(numbers, _naming(_("Sign has turned: {features}."), turned)))
    alt = _("The ridge trace of {name}, beside the coefficients at the chosen λ.")
    size = np.abs(W).max(axis=1)
    start = start or min(len(data.y) / 100, path.lams[size >= size[0] / 3][-1])
    return _along_lambda(path.lams, W, data, start, texts, alt)


@styled
def lasso_path(data: Dataset, start: float | None = None) -> Explorer:
    """Move λ along the lasso path of any data set, with its features standardised."""
    data = checks.dataset(data, "explore.lasso_path")
    lams = lasso_prices(data)
    path = rl.lasso_path(data.X, data.y, lams, standardize=True)
    W, texts, total = path.standardized, [], len(data.y) * data.y.var() or 1
    for w, error in zip(W, _rss(data, path), strict=True):
        zero = [name for name, value in zip(data.features, w, strict=True) if value == 0]
        numbers = _("{kept} of {count} features in; R² {r2:z.3f}; Σ|w| = {size}.").format(
            kept=np.count_nonzero(w),
            count=len(w),
            r2=1 - error / total,
            size=number(np.abs(w).sum(), 3),
        )
        texts.append(sentences(numbers, _naming(_("At zero: {features}."), zero)))
    alt = _("The lasso path of {name}, beside the coefficients at the chosen λ.")
    few = len(data.features) <= len(OTHERS)  # more knots than that would hide the path
    knots = rl.lasso_path(data.X, data.y, standardize=True) if few else None
    return _along_lambda(lams, W, data, start or lams[-1] / 12, texts, alt, knots)


def _walk(data: Dataset, eps: float, steps: Indices) -> tuple[Array, list[str]]:
    """The standardised coefficients at these steps, and a line of text for each."""
    path, texts = rl.stagewise(data.X, data.y, eps, steps[-1]), []
    for step in steps:
        w, b = path.coefs[step], path.intercepts[step]
        score = 1 - np.mean((data.y - data.X @ w - b) ** 2) / data.y.var()
        undone = step > 1 and np.array_equal(w, path.coefs[step - 2])
        numbers = _("{kept} of {count} features in; R² {r2:.3f}.").format(
            kept=np.count_nonzero(w), count=len(w), r2=score
        )
        texts.append(sentences(numbers, _("This step undid the one before.") if undone else ""))
    return path.standardized[steps], texts


@styled
def stagewise(data: Dataset) -> Explorer:
    """Walk along forward stagewise's path, for several sizes of step."""
    data = checks.dataset(data, "explore.stagewise")
    # Every single step at the start, and where abalone's walk at ε = 0.1 begins to oscillate.
    sizes, single = [0.01, 0.03, 0.1, 0.3, 1], np.r_[1:21, 68:83]
    steps = np.union1d(single, log_steps(1, 2000).round().astype(int))
    # Odd and even steps alternate, so that the thinned line still shows an oscillation.
    drawn = np.geomspace(1, 1000, 70).astype(int) * 2 - np.arange(70) % 2
    drawn = np.union1d(drawn, single)
    kept = np.union1d(drawn, steps)  # whole paths of a wide table would take a gigabyte
    walks = {}
    for eps in progress(sizes, N_("Walking")):
        walks[eps] = _walk(data, eps, kept)
    every = np.vstack([W for W, __ in walks.values()])
    named = leading(every)

    figure, (left, right) = panels(2, width_ratios=[3, 2])
    left.axhline(0, color=FAINT, lw=1)
    left.set(
        xlabel=_("step"), xscale="log", xlim=(0.8, 2500), ylabel=_(Y_LABEL), ylim=padded(every)
    )
    lines = [left.plot([], [], color=colour, lw=1.8)[0] for colour in OTHERS[: len(named)]]
    mark = cursor(left)
    bars, set_bars = coefficient_bars(right, every, data.features)

    def update(step: int, eps: float) -> str:
        (W, texts), so_far = walks[eps], np.append(drawn[drawn < step], step)
        rows = np.searchsorted(kept, so_far)
        for line, j in zip(lines, named, strict=True):
            line.set_data(so_far, W[rows, j])
        mark.set_xdata([step])
        set_bars(W[rows[-1]])
        return texts[rows[-1]]

    controls = [Control(_("step"), steps, 200, play=True), Control("ε", sizes, 0.1)]
    alt = _("The stagewise path of {name} so far, beside the coefficients at that step.")
    return Explorer(figure, controls, [*lines, mark, *bars], update, alt.format(name=data.name))
