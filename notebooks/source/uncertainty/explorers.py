"""Explorers of confidence and prediction intervals (lesson 11).

The birds are made up, so that the truth is known. All that is random is drawn by `slopes` and
`flock` from a seed, before anything is shown; another seed gives another sample.
"""

import numpy as np
from scipy import special

from regresslib.checks import Array
from regresslib.explore import Control, Explorer
from regresslib.judging.inference import infer
from regresslib.plots.canvas import COLOURS, dots, panels, styled
from regresslib.plots.strokes import segments

INTERCEPT, SLOPE, NOISE = -5800, 50, 400
SHORTEST, LONGEST = 175, 225
SIZES, LEVELS = (5, 10, 20, 40, 80, 160, 320, 640), (50, 80, 90, 95, 99)
TYPICAL = 5  # a seed whose counts of misses, and estimates of the noise, are ordinary ones
DRAWS = range(1, 5)
BLUE, ROSE = COLOURS["least squares"], COLOURS["variance"]


def slopes(seed: int, samples: int = 100) -> dict[int, tuple[Array, Array]]:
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


def flock(seed: int) -> tuple[Array, Array]:
    """Flippers and masses. The first n birds are the sample, and the last 1,000 are new."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(SHORTEST, LONGEST, max(SIZES) + 1000)
    return x, INTERCEPT + SLOPE * x + rng.normal(0, NOISE, len(x))


def _controls(draw: str) -> list[Control]:
    again = Control(draw, DRAWS, 1, small=True)
    return [Control("n", SIZES, 20), Control("level (%)", LEVELS, 95), again]


@styled
def hundred_intervals(seed: int = TYPICAL) -> Explorer:
    """A confidence interval for the slope from each of a hundred samples, around the truth."""
    found, place = {draw: slopes(seed + draw - 1) for draw in DRAWS}, np.arange(1.0, 101)
    figure, (ax,) = panels()
    ax.set(xlabel="sample", ylabel="slope, g per mm", xlim=(0, 101), ylim=(10, 90))
    (hits,) = ax.plot([], [], color=BLUE, lw=1.6, alpha=0.6)
    (misses,) = ax.plot([], [], color=ROSE, lw=4, solid_capstyle="butt", zorder=3)
    estimates = dots(ax, [], [], color=BLUE, ms=4)
    ax.axhline(SLOPE, color=COLOURS["truth"], lw=1.4, ls="--")
    ax.text(102, SLOPE, "truth", va="center")
    ax.set_title("Thick intervals miss the truth", fontsize=12)

    def update(n: int, level: int, draw: int) -> str:
        w, se = found[draw][n]
        reach = special.stdtrit(n - 2, 0.5 + level / 200) * se
        missed = np.abs(w - SLOPE) > reach
        for line, chosen in [(hits, ~missed), (misses, missed)]:
            x = segments(place[chosen], place[chosen])
            y = segments((w - reach)[chosen], (w + reach)[chosen])
            line.set_data(np.append(x, 0), np.append(y, SLOPE))  # a lone point draws nothing
        estimates.set_data(place, w)
        return (
            f"Misses: {missed.sum()} of 100; in the long run, {100 - level}. "
            f"The average interval is ± {reach.mean():.1f}."
        )

    alt = "A hundred intervals for a slope. Most cross the true value, and a few miss it."
    return Explorer(figure, _controls("batch"), [hits, misses, estimates], update, alt)


@styled
def two_bands(seed: int = TYPICAL) -> Explorer:
    """The confidence band for the mean and the prediction band for a new row, as n grows."""
    flocks, grid = {draw: flock(seed + draw - 1) for draw in DRAWS}, np.linspace(165, 235, 29)
    figure, (ax,) = panels()
    ax.set(xlabel="flipper length, mm", ylabel="body mass, g", xlim=(165, 235), ylim=(1000, 7500))
    (outer,) = ax.fill(grid, grid, color=ROSE, alpha=0.22, lw=0, label="band for a new row")
    (inner,) = ax.fill(grid, grid, color=BLUE, alpha=0.45, lw=0, label="band for the mean")
    points = dots(ax, [], [], color=COLOURS["cursor"], alpha=0.7)
    (truth,) = ax.plot(
        grid, INTERCEPT + SLOPE * grid, "--", color=COLOURS["truth"], lw=1.4, label="true mean"
    )
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    outline = np.append(grid, grid[::-1])

    def update(n: int, level: int, draw: int) -> str:
        x, y = flocks[draw]
        fit, words = infer(x[:n], y[:n], level=level / 100), []
        for band, kind, name in [(inner, "mean", "mean"), (outer, "new", "new row")]:
            low, high = fit.interval(grid, kind)
            band.set_xy(np.column_stack([outline, np.append(low, high[::-1])]))
            words.append(f"{name} ± {(high - low)[len(grid) // 2] / 2:.0f} g")
        points.set_data(x[:n], y[:n])
        points.set_markersize(6 if n < 50 else 3)
        low, high = fit.interval(x[-1000:], "new")
        inside = np.mean((low <= y[-1000:]) & (y[-1000:] <= high))
        return (
            f"At 200 mm: {', '.join(words)}. The outer band holds {inside:.1%} of 1,000 new birds."
        )

    alt = "A narrow band for the mean inside a wide band for a new row, around a sample of birds."
    return Explorer(figure, _controls("sample"), [outer, inner, points, truth], update, alt)
