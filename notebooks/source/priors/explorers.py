"""The explorers of lesson 17: penalties as priors, and double descent."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from regresslib.checks import Array
from regresslib.display import sentences
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, FAINT, dots, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

BEST = np.array([2.0, 0.8])  # least squares, as in the lasso's picture
ANGLES = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
BLUE = COLOURS["least squares"]


def _descend(gram: Array, z: Array, l1: ArrayLike, l2: ArrayLike, sweeps: int) -> Array:
    """The two w that minimise RSS + l1·Σ|w| + l2·Σw², from XᵀX and Xᵀy, for many settings."""
    w = np.zeros((2, *np.broadcast(z[0], l1, l2).shape))
    for _sweep in range(sweeps):
        for j in (0, 1):
            left = z[j] - gram[0, 1] * w[1 - j]
            size = np.maximum(np.abs(left) - np.divide(l1, 2), 0)
            w[j] = np.sign(left) * size / (gram[j, j] + l2)
    return w


def _plane(ax: Axes, **settings: object) -> None:
    ax.axhline(0, color=FAINT, lw=1, zorder=0)
    ax.axvline(0, color=FAINT, lw=1, zorder=0)
    ax.set(aspect="equal", xlabel="w₁", ylabel="w₂", **settings)


def _coefficients(w: Array) -> str:
    return ", ".join(_("exactly 0") if value == 0 else f"{value:z.2f}" for value in w)


SIGMA, PAIR = 2.0, np.array([[1, 0.4], [0.4, 1]])  # the noise, and XᵀX for each row
# Minus the logarithm of each density, up to a constant.
PRIORS: dict[str, Callable[[Array, float], Array]] = {
    "ridge": lambda w, width: np.sum(w**2, axis=0) / (2 * width**2),
    "lasso": lambda w, width: np.abs(w).sum(axis=0) / width,
}


def _misfit(w: Array, n: int) -> Array:
    a, b = w[0] - BEST[0], w[1] - BEST[1]
    return n * (a**2 + 2 * PAIR[0, 1] * a * b + b**2) / (2 * SIGMA**2)


def _summarise(energy: Callable[[Array], Array], mode: Array, reach: float) -> tuple[Array, Array]:
    """The mean of the density exp(−energy), and the outline of its densest 90%."""
    radii = np.linspace(0, reach, 150)
    w = mode[:, None, None] + CIRCLE[:, :-1, None] * radii  # rays from the mode
    heights = energy(w) - energy(mode)
    mass = np.exp(-heights) * radii
    order = np.argsort(heights, axis=None)
    level = np.interp(0.9, np.cumsum(mass.flat[order]) / mass.sum(), heights.flat[order])
    edge = [np.interp(level, ray, radii) for ray in heights]  # energy only rises along a ray
    outline = mode[:, None] + CIRCLE * np.append(edge, edge[0])
    return np.sum(w * mass, axis=(1, 2)) / mass.sum(), outline


def _posterior(method: str, width: float, n: int) -> tuple[float, Array, Array, Array]:
    """The λ that a prior amounts to, and the posterior's mode, mean and 90% outline."""
    l1, l2 = (0, SIGMA**2 / width**2) if method == "ridge" else (2 * SIGMA**2 / width, 0)
    mode = _descend(n * PAIR, n * PAIR @ BEST, l1, l2, 20)
    reach = 7 * SIGMA / np.sqrt(n)
    return (
        l1 + l2,
        mode,
        *_summarise(lambda w: PRIORS[method](w, width) + _misfit(w, n), mode, reach),
    )


@styled
def priors() -> Explorer:
    """Prior, likelihood and posterior for two coefficients, under a normal and a Laplace prior."""
    figure, axes = panels(2, height=4.3, sharey=True)
    artists, shapes = {}, {}
    titles = [_("Normal prior: ridge"), _("Laplace prior: lasso")]
    for ax, method, title in zip(axes, PRIORS, titles, strict=True):
        colour = COLOURS[method]
        _plane(ax, xlim=(-3.5, 5.5), ylim=(-4.6, 3.6))
        ax.set_title(title, color=colour)
        ax.label_outer()
        dots(ax, *BEST, color=BLUE, marker="+", mew=2.5, ms=12)
        artists[method] = (
            ax.plot([], [], "--", color=COLOURS["cursor"], lw=1.5)[0],
            ax.plot([], [], color=BLUE, lw=1.5)[0],
            ax.fill([0], [0], fc=(colour, 0.25), ec=colour, lw=2)[0],
            dots(ax, [], [], color="black", zorder=3),
        )
        names = [_("prior"), _("likelihood"), _("posterior"), _("mode")]
        ax.legend(artists[method], names, loc="lower center", ncols=2, frameon=False, fontsize=12)
    for method, prior in PRIORS.items():
        shapes[method] = _summarise(lambda w: prior(w, 1), np.zeros(2), 14)[1]  # noqa: B023
    ring = _summarise(lambda w: _misfit(w, 1), BEST, 7 * SIGMA)[1] - BEST[:, None]

    def update(width: float, n: int) -> str:
        lams, modes, means = {}, {}, {}
        for method, (before, likelihood, after, point) in artists.items():
            lams[method], mode, mean, outline = _posterior(method, width, n)
            before.set_data(width * shapes[method])
            likelihood.set_data(BEST[:, None] + ring / np.sqrt(n))
            after.set_xy(outline.T)
            point.set_data(mode[:, None])
            modes[method], means[method] = _coefficients(mode), _coefficients(mean)
        ridge = _("Ridge: λ = {lam:.0f}, mode ({mode}).").format(
            lam=lams["ridge"], mode=modes["ridge"]
        )
        lasso = _("Lasso: λ = {lam:.0f}, mode ({mode}), mean ({mean}).").format(
            lam=lams["lasso"], mode=modes["lasso"], mean=means["lasso"]
        )
        return sentences(ridge, lasso)

    controls = [
        Control(_("prior width s"), [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7], 0.7),
        Control(_("rows n"), [5, 10, 20, 50, 100, 200, 500, 1000], 10),
    ]
    moving = [artist for group in artists.values() for artist in group]
    alt = _("A posterior lies between the likelihood and a round prior, or a diamond-shaped one.")
    return Explorer(figure, controls, moving, update, alt)


SIZES = [2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 39, 43, 50, 70, 100, 200, 400]
LAMS = [0, 0.01, 0.1, 1, 4, 10, 40, 100, 400]


def _descent(seed: int = 0, samples: int = 100) -> tuple[Array, Array, Array]:
    """Test and training MSE (p × sample × λ), and the smallest singular value (p × sample).

    There are 40 rows. Each feature is a random mix of 5 hidden factors, plus as much noise.
    The target is the factors' sum, scaled to variance 1, plus noise of variance 0.25.
    """
    rng, truth = np.random.default_rng(seed), np.full((5, 1), 5**-0.5)
    hidden = rng.normal(size=(samples, 40, 5))
    mixing = rng.normal(0, 5**-0.5, (samples, 5, SIZES[-1]))
    features = hidden @ mixing + rng.normal(size=(samples, 40, SIZES[-1]))
    y = hidden @ truth + rng.normal(0, 0.5, (samples, 40, 1))
    means, level = features.mean(axis=1, keepdims=True), y.mean(axis=1, keepdims=True)
    features, y = features - means, y - level
    test, train, smallest = [], [], []
    for p in SIZES:
        X, rank = features[..., :p], min(p, 39)
        squares, U = np.linalg.eigh(X @ X.swapaxes(1, 2))  # the d², smallest first
        squares, U = squares[:, -rank:, None], U[..., -rank:]
        w = X.swapaxes(1, 2) @ (U @ (U.swapaxes(1, 2) @ y / (squares + LAMS)))
        # On new rows, the error's parts are independent, so no test set need be drawn.
        missed, intercept = mixing[..., :p] @ w - truth, level - means[..., :p] @ w
        test.append(0.25 + sum(np.sum(part**2, axis=1) for part in (missed, w, intercept)))
        train.append(np.mean((y - X @ w) ** 2, axis=1))
        smallest.append(np.sqrt(squares[:, 0, 0]))
    return np.array(test), np.array(train), np.array(smallest)


@styled
def double_descent() -> Explorer:
    """Test error as the features pass the rows in number, with and without a penalty."""
    test, train, smallest = (np.median(part, axis=1) for part in _descent())
    figure, (left, right) = panels(2, height=4, width_ratios=[1.5, 1])
    top = 2.0  # the peak runs off the plot: on an axis that held it, both descents would look flat
    left.set(ylabel=_("median test MSE"), ylim=(0, top), yticks=[0, 0.5, 1, 1.5, 2])
    right.set(ylabel=_("smallest singular value"), yscale="log", ylim=(0.05, 25))
    right.set_yticks([0.1, 1, 10], ["0.1", "1", "10"])
    for ax in (left, right):
        ax.set(xscale="log", xlim=(1.8, 450), xlabel=_("features p (40 rows)"))
        ax.set_xticks([2, 10, 39, 100, 400], ["2", "10", "39", "100", "400"])
        ax.axvline(39, color=FAINT, lw=1.5, zorder=0)
    left.axhline(0.25, ls=":", color=COLOURS["noise"])
    left.text(2, 0.1, _("noise"), color=COLOURS["cursor"])
    left.text(2, 1.84, _("least squares"), color=BLUE)
    left.text(2, 1.67, _("ridge, if λ > 0"), color=COLOURS["ridge"])
    (plain,) = left.plot([], [], color=BLUE)
    (shrunk,) = left.plot([], [], "--", color=COLOURS["ridge"])
    (weakest,) = right.plot([], [], color=COLOURS["svd"])
    point, mark = (dots(ax, [], [], color="black", ms=9, zorder=3) for ax in (left, right))

    def update(p: int, lam: float) -> str:
        i, j = SIZES.index(p), LAMS.index(lam)
        seen = slice(i + 1)  # only as far as the slider has come, so as not to give the answer away
        plain.set_data(SIZES[seen], test[seen, 0])
        shrunk.set_data(SIZES[seen], test[seen, j])
        shrunk.set_visible(lam > 0)
        weakest.set_data(SIZES[seen], smallest[seen])
        point.set_data([p], [min(test[i, j], 0.97 * top)])
        point.set_marker("^" if test[i, j] > top else "o")
        mark.set_data([p], [smallest[i]])
        return _(
            "Medians of 100 samples: training MSE {train:.2f}, test MSE {test:.2f}, "
            "smallest singular value {smallest:.2f}."
        ).format(train=train[i, j], test=test[i, j], smallest=smallest[i])

    controls = [Control(_("features p"), SIZES, 39), Control("λ", LAMS, 0)]
    alt = _(
        "Test error dips, then soars off the plot at 39 features, where a singular value nears 0."
    )
    return Explorer(figure, controls, [plain, shrunk, weakest, point, mark], update, alt)


@styled
def belief_in_a_slope() -> Explorer:
    """The gardener's prior, likelihood and posterior, as her trial grows or her prior widens."""
    slopes = np.linspace(-2, 4, 401)
    figure, (ax,) = panels(height=3.7)
    ax.set(
        xlim=(-2, 4),
        ylim=(0, 1.25),
        yticks=[0, 0.5, 1],
        xlabel=_("slope w (kg a scoop)"),
        ylabel=_("height (peak 1)"),
    )
    looks = [
        (_("prior"), COLOURS["cursor"], "--"),
        (_("likelihood"), BLUE, "-"),
        (_("posterior"), COLOURS["ridge"], "-"),
    ]
    curves = [ax.plot([], [], style, color=ink, label=name)[0] for name, ink, style in looks]
    ax.legend(loc="upper center", ncols=3, frameon=False)

    def update(n: int, width: float) -> str:
        squares, lam = 2 * n, SIGMA**2 / width**2  # her five values of x have squares of sum 10
        mode = 1.5 * squares / (squares + lam)
        bells = [(0, width), (1.5, SIGMA / squares**0.5), (mode, SIGMA / (squares + lam) ** 0.5)]
        for curve, (centre, sd) in zip(curves, bells, strict=True):
            curve.set_data(slopes, np.exp(-((slopes - centre) ** 2) / (2 * sd**2)))
        return _(
            "λ = {lam:g}. Least squares gives 1.50, and the posterior's mode is {mode:.2f}."
        ).format(lam=lam, mode=mode)

    controls = [
        Control(_("rows n"), [5, 10, 20, 50, 100, 200, 500], 5),
        Control(_("prior width s"), [0.1, 0.25, 0.5, 1, 2, 4], 0.5),
    ]
    alt = _("Three bell curves. The posterior lies between the prior and the likelihood.")
    return Explorer(figure, controls, curves, update, alt)
