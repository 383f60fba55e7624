"""The explorer of lesson 18: what filling gaps with a mean does to confidence intervals."""

import numpy as np
from scipy import special

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.plots.canvas import COLOURS, panels, styled
from regresslib.words import words_of

_ = words_of(__file__)

STUDIES, ROWS, SHOWN = 1000, 100, 40
TRUTH = 1.0  # the coefficient of both features


def _studies(correlation: float) -> tuple[Array, Array]:
    """Each study's columns (ones, age, height), and its target."""
    age, own, noise = np.random.default_rng(0).normal(size=(3, STUDIES, ROWS))
    height = correlation * age + np.sqrt(1 - correlation**2) * own
    X = np.stack([np.ones_like(age), age, height], axis=2)
    return X, TRUTH * (age + height) + noise


def _intervals(X: Array, y: Array) -> tuple[Array, Array]:
    """The 95% interval for the coefficient of age, in all the studies at once."""
    inverse = np.linalg.inv(X.transpose(0, 2, 1) @ X)
    w = inverse @ (X.transpose(0, 2, 1) @ y[..., None])
    df = y.shape[1] - 3
    variance = np.sum((y - (X @ w)[..., 0]) ** 2, axis=1) / df
    half = special.stdtrit(df, 0.975) * np.sqrt(variance * inverse[:, 1, 1])
    return w[:, 1, 0] - half, w[:, 1, 0] + half


def _dropped_and_filled(X: Array, y: Array, gaps: int) -> list[tuple[Array, Array]]:
    """The rows are independent, so gaps in the first few are as good as gaps at random."""
    filled = X.copy()
    filled[:, :gaps, 2] = X[:, gaps:, 2].mean(axis=1, keepdims=True)
    return [_intervals(X[:, gaps:], y[:, gaps:]), _intervals(filled, y)]


@styled
def filled_gaps() -> Explorer:
    """Many studies' intervals, with the rows that have gaps dropped, and with the gaps filled."""
    studies = {correlation: _studies(correlation) for correlation in (0, 0.4, 0.8)}
    figure, axes = panels(2, sharey=True)
    titles, lines = [_("Rows with gaps dropped"), _("Gaps filled with the mean")], []
    for ax, title in zip(axes, titles, strict=True):
        ax.set(title=title, xlabel=_("study"), xlim=(0, SHOWN + 1), ylim=(-0.2, 2.3))
        ax.axhline(TRUTH, color=COLOURS["truth"], ls="--", lw=1.4)
        lines.append(ax.vlines([], [], []))
    axes[0].set_ylabel(_("coefficient of age"))
    axes[1].text(SHOWN + 1.5, TRUTH, _("truth"), va="center")

    def update(gaps: int, correlation: float) -> str:
        held = []
        for i, (low, high) in enumerate(_dropped_and_filled(*studies[correlation], gaps)):
            holds = (low < TRUTH) & (high > TRUTH)
            held.append(holds.mean())
            lines[i].set(
                segments=[[(j + 1, low[j]), (j + 1, high[j])] for j in range(SHOWN)],
                color=np.where(holds[:SHOWN], COLOURS["least squares"], COLOURS["variance"]),
                linewidth=np.where(holds[:SHOWN], 1.4, 3.5),
            )
        return _(
            "Of 1,000 intervals, {dropped:.0%} hold the truth after dropping, and {filled:.0%} "
            "after filling."
        ).format(dropped=held[0], filled=held[1])

    controls = [
        Control(_("gaps (%)"), range(0, 51, 5), 0),
        Control(_("correlation"), list(studies), 0.8),
    ]
    alt = _(
        "Two panels of forty confidence intervals around the true coefficient: with incomplete "
        "rows dropped, and with gaps filled. Those that miss are thick and red."
    )
    return Explorer(figure, controls, lines, update, alt)
