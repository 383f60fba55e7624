"""The explorers of lesson 16: the elastic net's mix, and the number of principal components."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import regresslib as rl
from regresslib.checks import Array
from regresslib.display import sentences
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, FAINT, OTHERS, dots, padded, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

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


TWINS = 50 * np.array([[1, 0.98], [0.98, 1]])  # XᵀX, for 50 rows of two near copies


def _twin_samples(count: int = 8, seed: int = 5) -> Array:
    """Xᵀy, a column for each sample. Both true coefficients are 1, and the noise has sd 2."""
    noise = np.random.default_rng(seed).normal(0, 2, (2, count))
    return TWINS @ np.ones((2, 1)) + np.linalg.cholesky(TWINS) @ noise


@styled
def net_mix() -> Explorer:
    """The elastic net on two near copies: its budget at λ = 40, and its whole path."""
    mixes = [0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 1]
    lams, at, z = 40 * 1.15 ** np.arange(-16, 30), 16, _twin_samples()
    l1 = np.outer(mixes, lams)
    paths = _descend(TWINS, z[:, :, None, None], l1, lams - l1, 400)  # w, sample, mix, λ
    ring, net = np.linalg.solve(np.linalg.cholesky(TWINS).T, CIRCLE), COLOURS["elastic net"]

    figure, (plane, side) = panels(2, height=4.2, width_ratios=[1, 1.25])
    _plane(plane, xlim=(-2.3, 2.7), ylim=(-2.3, 2.7), title=_("The budget at λ = 40"))
    plane.text(-2.2, -2.2, _("grey: the other samples"), color=COLOURS["cursor"], fontsize=12)
    region = plane.fill([0], [0], fc=(net, 0.25), ec=net, lw=2)[0]
    ellipse = plane.plot([], [], color=BLUE, lw=1.3)[0]
    others, point = dots(plane, [], [], zorder=3), dots(plane, [], [], color="k", ms=9, zorder=4)
    side.axvline(lams[at], color=COLOURS["cursor"], lw=1)
    side.set(xscale="log", xlim=lams[[0, -1]], ylim=(min(paths.min(), 0) - 0.1, paths.max() + 0.1))
    side.set(xlabel="λ", ylabel=_("coefficient"), title=_("Path (both true values are 1)"))
    lines = [
        side.plot([], [], style, color=colour, label=name)[0]
        for style, colour, name in zip(["-", "--"], OTHERS, ["w₁", "w₂"], strict=False)
    ]
    side.legend(loc="upper right", frameon=False)

    def update(mix: float, sample: int) -> str:
        every = paths[:, :, mixes.index(mix)]
        w = every[:, sample - 1, at]
        budget = mix * np.abs(w).sum() + (1 - mix) * w @ w
        slope = mix * np.abs(CIRCLE).sum(axis=0)  # the edge solves slope·r + (1 − mix)·r² = budget
        radius = 2 * budget / (slope + np.sqrt(slope**2 + 4 * (1 - mix) * budget))
        region.set_xy((radius * CIRCLE).T)
        best = np.linalg.solve(TWINS, z[:, sample - 1])
        ellipse.set_data(best[:, None] + np.sqrt((w - best) @ TWINS @ (w - best)) * ring)
        others.set_data(every[:, :, at])
        point.set_data(w[:, None])
        for line, path in zip(lines, every[:, sample - 1], strict=True):
            line.set_data(lams, path)
        dropped = np.any(every[:, :, at] == 0, axis=0).sum()
        found = _("At λ = 40, w = ({w}). Samples that drop a twin: {dropped} of 8.").format(
            w=_coefficients(w), dropped=dropped
        )
        if mix == 0:
            return sentences(found, _("No λ makes both exactly 0."))
        empty = 2 * np.abs(z[:, sample - 1]).max() / mix
        return sentences(found, _("Both are exactly 0 from λ = {lam:.0f}.").format(lam=empty))

    controls = [Control(_("mix"), mixes, 1), Control(_("sample"), range(1, 9), 1)]
    alt = _("A thin ellipse touches a shape between a diamond and a disc, beside two paths.")
    return Explorer(figure, controls, [region, ellipse, others, point, *lines], update, alt)


@styled
def components_kept() -> Explorer:
    """PCR on the lesson's split of `meatspec`: the variance that it keeps, and how it predicts."""
    meat = rl.datasets.load("meatspec")
    different = np.sort(np.unique(meat.X, axis=0, return_index=True)[1])
    order = different[np.random.default_rng(1).permutation(len(different))]
    old, new = meat.subset(order[:150]), meat.subset(order[150:])
    counts = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100]
    d = np.linalg.svd((old.X - old.X.mean(axis=0)) / old.X.std(axis=0), compute_uv=False)
    guesses = {m: rl.pcr(old.X, old.y, m, standardize=True).predict(new.X) for m in counts}
    shares = {m: np.sum(d[:m] ** 2) / np.sum(d**2) for m in counts}
    truth = new.y
    errors = [np.sqrt(np.mean((truth - guesses[m]) ** 2)) for m in counts]

    figure, (left, right) = panels(2, height=4, width_ratios=[1, 1.35])
    ends = padded(truth, *guesses.values())
    left.plot(ends, ends, color=COLOURS["truth"], lw=1)
    left.set(xlim=ends, ylim=ends, xlabel=_("measured fat (%)"), ylabel=_("predicted fat (%)"))
    left.set_title(_("Held-out rows"))
    cloud = dots(left, [], [], color=COLOURS["pcr"], ms=6)
    right.set_xticks(range(len(counts)), [str(m) for m in counts], fontsize=12)
    right.set(xlim=(-0.5, len(counts) - 0.5), ylim=(0, 1.1 * max(errors)))
    right.set(
        xlabel=_("components kept, m"),
        ylabel=_("held-out RMSE (% fat)"),
        title=_("The error so far"),
    )
    (curve,) = right.plot([], [], "o-", color=COLOURS["pcr"])

    def update(m: int) -> str:
        i = counts.index(m)
        cloud.set_data(truth, guesses[m])
        curve.set_data(range(i + 1), errors[: i + 1])
        return _("Variance of the features kept: {share:.1%}. Held-out RMSE: {rmse:.1f}.").format(
            share=shares[m], rmse=errors[i]
        )

    alt = _("Predicted against measured fat, beside the held-out error as components are added.")
    return Explorer(figure, [Control(_("components m"), counts, 0)], [cloud, curve], update, alt)
