"""The explorers of lesson 04: why the diamond gives zeros, and the order of entry."""

import numpy as np
from scipy.optimize import brentq

import regresslib as rl
from regresslib.checks import Array
from regresslib.display import sentences
from regresslib.explore import Control, Explorer
from regresslib.explore.paths import coefficient_bars, lasso_prices
from regresslib.methods.lasso import lasso_path
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, cursor, dots, padded, panels, styled
from regresslib.words import words_of

from .figures import BEST, _budget_maps, _contour, _edge

_ = words_of(__file__)


def optimum(method: str, budget: float, correlation: float) -> Array:
    """The w of least RSS within the budget, for two unit features with this correlation."""
    gram = np.array([[1, correlation], [correlation, 1]])
    if method == "lasso":
        X = np.linalg.cholesky(gram).T
        W = lasso_path(X, X @ BEST, intercept=False).coefs
        return np.array([np.interp(budget, np.abs(W).sum(axis=1), w) for w in W.T])

    def ridge(lam: float) -> Array:
        return np.linalg.solve(gram + lam * np.eye(2), gram @ BEST)

    if budget >= BEST @ BEST:
        return BEST
    return ridge(brentq(lambda lam: ridge(lam) @ ridge(lam) - budget, 0, 100))


@styled
def budgets() -> Explorer:
    """A contour of RSS touches ridge's disc and the lasso's diamond, at the computed optimum."""
    figure, maps = _budget_maps()
    artists = {}
    for method, ax in maps.items():
        artists[method] = (
            ax.fill([0], [0], fc=(COLOURS[method], 0.25), ec=COLOURS[method], lw=2)[0],
            ax.plot([], [], color=COLOURS["least squares"], lw=1.5)[0],
            dots(ax, [], [], color="black", ms=10),
        )

    def update(budget: float, correlation: float) -> str:
        found = {}
        for method, (region, ring, point) in artists.items():
            w = found[method] = optimum(method, budget, correlation).round(12)
            region.set_xy(_edge(method, budget).T)
            ring.set_data(_contour(w, correlation))
            point.set_data(w[:, None])
        ridge, lasso = found["ridge"], found["lasso"]
        first = _("Ridge: w₁ = {w1:.2f}, w₂ = {w2:z.2f}.").format(w1=ridge[0], w2=ridge[1])
        if lasso[1] == 0:
            second = _("Lasso: w₁ = {w1:.2f}, and w₂ is exactly 0.").format(w1=lasso[0])
        else:
            second = _("Lasso: w₁ = {w1:.2f}, w₂ = {w2:.2f}.").format(w1=lasso[0], w2=lasso[1])
        return sentences(first, second)

    controls = [
        Control(_("budget"), np.arange(6, 22) / 10, 2),
        Control(_("correlation"), np.arange(-2, 3) / 5, 0.4),
    ]
    moving = [artist for group in artists.values() for artist in group]
    alt = _("A ring of equal RSS touches a disc on the left and a diamond on the right.")
    return Explorer(figure, controls, moving, update, alt)


@styled
def features_entering() -> Explorer:
    """The lasso path of the diabetes data, uncovered from the right as λ falls."""
    data = rl.datasets.load("diabetes")
    lams = lasso_prices(data)
    path = rl.lasso_path(data.X, data.y, lams, standardize=True)
    W = path.standardized
    scores = 1 - np.mean((data.y[:, None] - path.predict(data.X)) ** 2, axis=0) / data.y.var()
    exact = rl.lasso_path(data.X, data.y, standardize=True)
    order = np.argsort((exact.coefs != 0).argmax(axis=0))  # of entry

    figure, (left, right) = panels(2, width_ratios=[3, 2])
    left.axhline(0, color=FAINT, lw=1)
    left.set(xscale="log", xlim=(lams[0] / 1.2, lams[-1] * 1.2), ylim=padded(W))
    left.set(xlabel="λ", ylabel=_("standardised coefficient"))
    lines = [left.plot([], [], color=colour)[0] for colour in OTHERS]
    mark = cursor(left)
    bars, set_bars = coefficient_bars(right, W, data.features)

    def update(lam: float) -> str:
        row = lams.tolist().index(lam)
        for j, line in enumerate(lines):
            line.set_data(lams[row:], W[row:, j])
        mark.set_xdata([lam])
        set_bars(W[row])
        inside = [data.features[j] for j in order if W[row, j] != 0]
        if not inside:
            return _("Every coefficient is zero.")
        return _("Σ|w| = {spent:.1f}; R² {r2:.2f}; {count} in: {names}.").format(
            spent=np.abs(W[row]).sum(), r2=scores[row], count=len(inside), names=", ".join(inside)
        )

    alt = _("The lasso path down to the chosen λ, beside a named bar for each coefficient.")
    return Explorer(figure, [Control("λ", lams, 25_000)], [*lines, mark, *bars], update, alt)
