"""The explorers of lesson 17: penalties as priors, and double descent."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, FAINT, cursor, dots, panels, styled

BEST = np.array([2.0, 0.8])  # least squares, as in the lasso's picture
ANGLES = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.array([np.cos(ANGLES), np.sin(ANGLES)])
BLUE = COLOURS["least squares"]


def _descend(gram: Array, z: Array, l1: ArrayLike, l2: ArrayLike, sweeps: int) -> Array:
    """The two w that minimise RSS + l1·Σ|w| + l2·Σw², from XᵀX and Xᵀy, for many settings."""
    w = np.zeros((2, *np.broadcast(z[0], l1, l2).shape))
    for _ in range(sweeps):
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
    return ", ".join("exactly 0" if value == 0 else f"{value:z.2f}" for value in w)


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
    for ax, method, name in zip(axes, PRIORS, ["Normal", "Laplace"], strict=True):
        colour = COLOURS[method]
        _plane(ax, xlim=(-3, 5), ylim=(-3, 3.6))
        ax.set_title(f"{name} prior: {method}", color=colour)
        ax.label_outer()
        dots(ax, *BEST, color=BLUE, marker="+", mew=2.5, ms=12)
        key = {"prior": COLOURS["cursor"], "likelihood": BLUE, "posterior, ● mode": colour}
        for row, (words, ink) in enumerate(key.items()):
            ax.text(5, -1.9 - 0.48 * row, words, ha="right", color=ink, fontsize=12)
        artists[method] = (
            ax.plot([], [], "--", color=COLOURS["cursor"], lw=1.5)[0],
            ax.plot([], [], color=BLUE, lw=1.5)[0],
            ax.fill([0], [0], fc=(colour, 0.25), ec=colour, lw=2)[0],
            dots(ax, [], [], color="black", zorder=3),
        )
    for method, prior in PRIORS.items():
        shapes[method] = _summarise(lambda w: prior(w, 1), np.zeros(2), 14)[1]  # noqa: B023
    ring = _summarise(lambda w: _misfit(w, 1), BEST, 7 * SIGMA)[1] - BEST[:, None]

    def update(width: float, n: int) -> str:
        texts = []
        for method, (before, likelihood, after, point) in artists.items():
            lam, mode, mean, outline = _posterior(method, width, n)
            before.set_data(width * shapes[method])
            likelihood.set_data(BEST[:, None] + ring / np.sqrt(n))
            after.set_xy(outline.T)
            point.set_data(mode[:, None])
            texts.append(f"{method.capitalize()}: λ = {lam:.0f}, mode ({_coefficients(mode)})")
        return f"{'. '.join(texts)}, mean ({_coefficients(mean)})."

    controls = [
        Control("prior width s", [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7], 0.3),
        Control("rows n", [5, 10, 20, 50, 100, 200, 500, 1000], 10),
    ]
    moving = [artist for group in artists.values() for artist in group]
    alt = "A posterior lies between the likelihood and a round prior, or a diamond-shaped one."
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
    left.plot(SIZES, test[:, 0], color=BLUE, label="least squares")
    right.plot(SIZES, smallest, color=COLOURS["svd"])
    for ax, name, ticks in [
        (left, "median test MSE", [0.25, 1, 4, 16, 64]),
        (right, "smallest singular value", [0.1, 1, 10]),
    ]:
        ax.set(xscale="log", yscale="log", xlabel="features p (40 rows)", ylabel=name)
        ax.set_xticks([2, 10, 39, 100, 400], ["2", "10", "39", "100", "400"])
        ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    left.set_ylim(0.2, 64)
    left.axhline(0.25, ls=":", color=COLOURS["noise"], label="noise")
    curve = left.plot([], [], "--", color=COLOURS["ridge"], label="ridge")[0]
    left.legend(loc="upper left", frameon=False)
    point, marks = dots(left, [], [], color="black", zorder=3), [cursor(left), cursor(right)]

    def update(p: int, lam: float) -> str:
        i, j = SIZES.index(p), LAMS.index(lam)
        curve.set_data(SIZES, test[:, j])
        point.set_data([p], [test[i, j]])
        for mark in marks:
            mark.set_xdata([p])
        return (
            f"Medians of 100 samples: training MSE {train[i, j]:.2f}, test MSE {test[i, j]:.2f}, "
            f"smallest singular value {smallest[i]:.2f}."
        )

    controls = [Control("features p", SIZES, 39), Control("λ", LAMS, 0)]
    alt = "Test error falls, peaks at 39 features where a singular value nears 0, and falls again."
    return Explorer(figure, controls, [curve, point, *marks], update, alt)
