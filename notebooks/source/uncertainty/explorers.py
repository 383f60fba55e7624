"""Explorers of confidence and prediction intervals (lesson 11).

The birds are made up, so that the truth is known. All that is random is drawn from a seed, before
anything is shown; another seed gives another sample.
"""

import numpy as np
from scipy import special

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.judging.inference import infer
from regresslib.plots.canvas import COLOURS, dots, padded, panels, styled
from regresslib.plots.strokes import segments
from regresslib.words import words_of

_ = words_of(__file__)

INTERCEPT, SLOPE, NOISE = -5800, 50, 400
SHORTEST, LONGEST = 175, 225
SIZES, LEVELS = (10, 20, 40, 80, 160, 320, 640), (50, 80, 90, 95, 99)
TYPICAL = 71  # a seed whose counts of misses, and estimates of the noise, are ordinary ones
DRAWS = range(1, 5)
BLUE, ROSE = COLOURS["least squares"], COLOURS["variance"]


def _slopes(seed: int, samples: int = 100) -> dict[int, tuple[Array, Array]]:
    """For each n, the slope and its standard error in many samples at the same, evenly spread x."""
    rng = np.random.default_rng(seed)
    found: dict[int, tuple[Array, Array]] = {}
    for n in SIZES:
        x = np.linspace(SHORTEST, LONGEST, n)
        x -= x.mean()
        y = SLOPE * x + rng.normal(0, NOISE, (samples, n))
        w = y @ x / (x @ x)
        residuals = y - y.mean(axis=1, keepdims=True) - np.outer(w, x)
        found[n] = w, np.sqrt(np.sum(residuals**2, axis=1) / (n - 2) / (x @ x))
    return found


def _flock(seed: int) -> tuple[Array, Array]:
    """Flippers and masses. The first n birds are the sample."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(SHORTEST, LONGEST, max(SIZES))
    return x, INTERCEPT + SLOPE * x + rng.normal(0, NOISE, len(x))


def _controls(draw: str) -> list[Control]:
    again = Control(draw, DRAWS, 1, small=True)
    return [Control("n", SIZES, 20), Control(_("level (%)"), LEVELS, 95), again]


@styled
def wobbling_line() -> Explorer:
    """Thirty teams' lines, as the flippers' range, the noise and the number of birds change."""
    luck, ends = np.random.default_rng(0).normal(size=(5000, 80)), np.array([160.0, 240])
    truth = INTERCEPT + SLOPE * ends
    figure, (ax,) = panels()
    ax.set(xlabel=_("flipper length, mm"), ylabel=_("body mass, g"), xlim=ends, ylim=(1000, 7500))
    ax.set_title(_("Thirty teams' lines, and the first team's birds"), fontsize=12)
    (fan,) = ax.plot([], [], color=BLUE, lw=1, alpha=0.5)
    birds = dots(ax, [], [], color=COLOURS["cursor"], ms=6)
    (true_line,) = ax.plot(ends, truth, "--", color=COLOURS["truth"], lw=1.6)
    ax.text(241, truth[1], _("truth"), va="center")

    def update(span: int, sigma: int, n: int) -> str:
        u, noise = span * ((np.arange(n) + 0.5) / n - 0.5), sigma * luck[:, :n]
        tilts, lifts = noise @ u / (u @ u), noise.mean(axis=1)
        left, right = (truth + lifts[:30, None] + np.outer(tilts[:30], ends - 200)).T
        fan.set_data(segments(np.full(30, ends[0]), np.full(30, ends[1])), segments(left, right))
        birds.set_data(200 + u, INTERCEPT + SLOPE * (200 + u) + noise[0])
        text = _("Standard error of the slope, over 5,000 teams: {se:.1f} g per mm.")
        return text.format(se=tilts.std())

    controls = [
        Control(_("range (mm)"), (10, 20, 40, 80), 20),
        Control(_("noise σ (g)"), (100, 200, 400), 400),
        Control(_("birds"), (10, 20, 40, 80), 20),
    ]
    alt = _("Thirty fitted lines cross near the middle of the birds, and fan out to both sides.")
    return Explorer(figure, controls, [fan, birds, true_line], update, alt)


@styled
def hundred_intervals(seed: int = TYPICAL) -> Explorer:
    """A confidence interval for the slope from each of a hundred samples, around the truth."""
    found, place = {draw: _slopes(seed + draw - 1) for draw in DRAWS}, np.arange(1.0, 101)
    figure, (ax,) = panels()
    most = special.stdtrit(SIZES[0] - 2, 0.5 + LEVELS[-1] / 200)
    w, se = np.hstack([batch[SIZES[0]] for batch in found.values()])
    ax.set(xlabel=_("team"), ylabel=_("slope, g per mm"), xlim=(0, 101))
    ax.set_ylim(padded(w - most * se, w + most * se, by=0.01))
    (hits,) = ax.plot([], [], color=BLUE, lw=1.6, alpha=0.6)
    (misses,) = ax.plot([], [], color=ROSE, lw=4, solid_capstyle="butt", zorder=3)
    estimates = dots(ax, [], [], color=BLUE, ms=4)
    ax.axhline(SLOPE, color=COLOURS["truth"], lw=1.4, ls="--")
    ax.text(102, SLOPE, _("truth"), va="center")
    ax.set_title(_("Thick intervals miss the truth"), fontsize=12)

    def update(n: int, level: int, draw: int) -> str:
        w, se = found[draw][n]
        reach = special.stdtrit(n - 2, 0.5 + level / 200) * se
        missed = np.abs(w - SLOPE) > reach
        for line, chosen in [(hits, ~missed), (misses, missed)]:
            x = segments(place[chosen], place[chosen])
            y = segments((w - reach)[chosen], (w + reach)[chosen])
            line.set_data(np.append(x, 0), np.append(y, SLOPE))  # a lone point draws nothing
        estimates.set_data(place, w)
        return _(
            "Misses: {missed} of 100; in the long run, {expected}. "
            "The average interval is ± {reach:.1f}."
        ).format(missed=missed.sum(), expected=100 - level, reach=reach.mean())

    alt = _("A hundred intervals for a slope. Most cross the true value, and a few miss it.")
    return Explorer(figure, _controls(_("batch")), [hits, misses, estimates], update, alt)


@styled
def two_bands(seed: int = TYPICAL) -> Explorer:
    """The confidence band for the mean and the prediction band for a new row, as n grows."""
    flocks, grid = {draw: _flock(seed + draw - 1) for draw in DRAWS}, np.linspace(165, 235, 29)
    figure, (ax,) = panels()
    ax.set(xlabel=_("flipper length, mm"), ylabel=_("body mass, g"), xlim=(165, 235))
    fewest = [infer(x[: SIZES[0]], y[: SIZES[0]], level=0.99) for x, y in flocks.values()]
    ax.set_ylim(padded(*(fit.interval(grid, "new") for fit in fewest), by=0.01))
    (outer,) = ax.fill(grid, grid, color=ROSE, alpha=0.22, lw=0, label=_("the next bird"))
    (inner,) = ax.fill(grid, grid, color=BLUE, alpha=0.35, lw=0, label=_("the mean"))
    points = dots(ax, [], [], color=COLOURS["cursor"], alpha=0.7)
    (truth,) = ax.plot(
        grid, INTERCEPT + SLOPE * grid, "--", color=COLOURS["truth"], lw=1.4, label=_("true line")
    )
    (line,) = ax.plot([], [], color=BLUE, lw=1.6, label=_("fitted line"))
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=4, frameon=False)
    outline = np.append(grid, grid[::-1])

    def update(n: int, level: int, draw: int) -> str:
        x, y = flocks[draw]
        fit, reach = infer(x[:n], y[:n], level=level / 100), {}
        for band, kind in [(inner, "mean"), (outer, "new")]:
            low, high = fit.interval(grid, kind)
            band.set_xy(np.column_stack([outline, np.append(low, high[::-1])]))
            reach[kind] = np.interp([200, 230], grid, (high - low) / 2)
        line.set_data(grid, fit.predict(grid))
        points.set_data(x[:n], y[:n])
        points.set_markersize(6 if n < 50 else 3)
        return _(
            "At 200 mm: the mean ± {mean:.0f} g, the next bird ± {new:.0f} g. "
            "At 230 mm: the mean ± {far:.0f} g."
        ).format(mean=reach["mean"][0], new=reach["new"][0], far=reach["mean"][1])

    alt = _(
        "A narrow band for the mean inside a wide band for a new row, around a sample of birds."
    )
    return Explorer(
        figure, _controls(_("sample")), [outer, points, inner, line, truth], update, alt
    )
