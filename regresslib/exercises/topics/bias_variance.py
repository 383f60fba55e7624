"""Exercises of lesson 06."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def bias_squared(fits: Array, truth: Array) -> float:
    return np.mean((fits.mean(axis=0) - truth) ** 2)


def expected_error(fits: Array, truth: Array, sigma: float) -> float:
    bias2 = np.mean((fits.mean(axis=0) - truth) ** 2)
    return bias2 + np.mean(fits.var(axis=0)) + sigma**2


def width_for_more_noise() -> float:
    x, ks = rl.datasets.load("wave").X[:, 0], [0.003, 0.01, 0.03, 0.1, 0.3]
    truth, errors = rl.datasets.wave_truth(x), []
    for k in ks:
        parts = rl.bias_variance(lambda y: rl.lwlr(x, y, x, k), truth, 0.2, samples=50)
        errors.append(parts.total)
    return ks[np.argmin(errors)]


SAMPLES = arrays(([[1, 0], [3, 4]], [1, 5]), ([[0, 2, 1], [1, 5, 1], [5, 2, 4]], [1, 4, 0]))
EXERCISES = [
    Exercise(
        "bias-squared",
        bias_squared,
        clue="The order matters: average over the samples, subtract the truth, square, and only "
        "then average over the points.",
        reasoning="Bias belongs to the *mean* fit, so the samples are averaged first. Squaring "
        "before the last average stops an error above from cancelling one below.",
        inputs=SAMPLES,
        mistakes={
            "You squared before averaging over the samples. That gives bias² plus variance.": (
                lambda fits, truth: np.mean((fits - truth) ** 2)
            ),
            "You averaged over the points before squaring, so opposite errors cancel.": (
                lambda fits, truth: np.mean(fits - truth) ** 2
            ),
            "You averaged along the wrong axis. The samples are the rows: axis=0.": (
                lambda fits, truth: np.mean((fits.mean(axis=1) - truth) ** 2)
            ),
        },
    ),
    Exercise(
        "expected-error",
        expected_error,
        clue="There are two bugs. Count the parts in the decomposition, and check that all are "
        "squares.",
        reasoning="Expected error is bias² + variance + σ². The variance is taken over the "
        "samples at each point, and then averaged over the points.",
        inputs=[(*SAMPLES[0], 0.5), (*SAMPLES[1], 3.0)],
        mistakes={
            "You left the variance out of the sum.": [
                lambda fits, truth, sigma: bias_squared(fits, truth) + sigma**2,
                lambda fits, truth, sigma: bias_squared(fits, truth) + sigma,
            ],
            "The noise enters as σ², like the other parts, and not as σ.": (
                lambda fits, truth, sigma: expected_error(fits, truth, 0) + sigma
            ),
            "Take the variance over the samples at each point, axis=0, and then average it.": [
                lambda fits, truth, sigma: bias_squared(fits, truth) + fits.var() + sigma**2,
                lambda fits, truth, sigma: (
                    bias_squared(fits, truth) + fits.var(1).mean() + sigma**2
                ),
            ],
            "Use the plain variance, dividing by the number of samples, to match the bias² here.": (
                lambda fits, truth, sigma: (
                    bias_squared(fits, truth) + fits.var(0, ddof=1).mean() + sigma**2
                )
            ),
        },
    ),
    Exercise(
        "diagnose",
        lambda: "A",
        clue="Find the point on this lesson's first plot where training error is far below test "
        "error.",
        reasoning="A wide gap between the two errors is the mark of variance, and a larger λ "
        "trades variance for bias. Both of the other changes make the model more flexible still.",
        choices="ABC",
        mistakes={
            "That lowers the training error, which is low already. The gap is variance.": "B",
            "More features can lower bias, but they add variance, "
            "and this gap is the mark of variance.": "C",
        },
    ),
    Exercise(
        "noisier-wave",
        width_for_more_noise,
        clue="For each k, call `rl.bias_variance(lambda y: rl.lwlr(x, y, x, k), truth, 0.2)`, and "
        "compare `.total`.",
        reasoning="More noise multiplies the variance at every k, and leaves the bias as it was. "
        "So the balance moves towards a larger k: noisier data call for a less flexible model.",
        mistakes={
            "That has the lowest training error, and the lowest bias. Add the variance.": 0.003,
            "That was best for noise of 0.03. The variance is now 44 times larger.": 0.01,
        },
    ),
]
