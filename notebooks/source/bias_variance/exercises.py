"""Exercises of lesson 06."""

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression, table


def bias_squared(fits: Array, truth: Array) -> float:
    return np.mean((fits.mean(axis=0) - truth) ** 2)


def expected_error(fits: Array, truth: Array, sigma: float) -> float:
    bias2 = np.mean((fits.mean(axis=0) - truth) ** 2)
    return bias2 + np.mean(fits.var(axis=0)) + sigma**2


def width_for_more_noise() -> float:
    x, ks = rl.datasets.load("wave").X[:, 0], [0.003, 0.01, 0.03, 0.1, 0.3]
    truth, errors = rl.datasets.wave_truth(x), []
    for k in ks:
        parts = rl.bias_variance(lambda y: rl.lwlr(x, y, x, k), truth, 0.2, samples=20)
        errors.append(parts.total)
    return ks[np.argmin(errors)]


def exact_parts(X: Array, truth: Array, sigma: float, lam: float) -> tuple[float, float]:
    Z = X - X.mean(axis=0)
    # The 1 / n is the intercept: it gives every row the mean of y.
    S = 1 / len(X) + Z @ np.linalg.solve(Z.T @ Z + lam * np.eye(X.shape[1]), Z.T)
    return np.mean((S @ truth - truth) ** 2), sigma**2 * np.sum(S**2) / len(X)


def expected_training(bias2: float, sigma: float, n: int, p: int) -> float:
    return bias2 + sigma**2 * (n - p - 1) / n


def step_parts(samples: Array, truth: Array, size: int) -> tuple[float, float]:
    fits = np.zeros(samples.shape)
    for start in range(0, len(truth), size):
        block = samples[:, start : start + size]
        fits[:, start : start + size] = block.mean(axis=1, keepdims=True)
    return np.mean((fits.mean(axis=0) - truth) ** 2), np.mean(fits.var(axis=0))


def shrunk_error(c: float, f: float, sigma: float, n: int) -> float:
    return ((1 - c) * f) ** 2 + c**2 * sigma**2 / n + sigma**2


def _steps(samples: Array, size: int) -> Array:
    return samples.reshape(len(samples), -1, size).mean(axis=2).repeat(size, axis=1)


def _samples_in_blocks(rng: np.random.Generator) -> tuple[Array, Array, int]:
    size = int(rng.integers(2, 4))
    points = size * int(rng.integers(2, 4))
    return table(rng, 5, points), column(rng, points), size


def _without_the_mean(X: Array, truth: Array, sigma: float, lam: float) -> tuple[float, float]:
    bias2, variance = exact_parts(X, truth, sigma, lam)
    return bias2 + truth.mean() ** 2, variance - sigma**2 / len(X)


def _fits_and_truth(rng: np.random.Generator) -> tuple[Array, Array]:
    fits = table(rng)
    return fits, column(rng, fits.shape[1])


def _sizes(rng: np.random.Generator) -> tuple[float, float, int, int]:
    return positive(rng), positive(rng), int(rng.integers(12, 60)), int(rng.integers(1, 10))


SAMPLES = arrays(([[1, 0], [3, 4]], [1, 5]), ([[0, 2, 1], [1, 5, 1], [5, 2, 4]], [1, 4, 0]))
EXERCISES = [
    Exercise(
        "bias-squared",
        bias_squared,
        clue=[
            "Bias belongs to the mean fit, `fits.mean(axis=0)`.",
            "The order matters: average over the samples, subtract the truth, square, and only "
            "then average over the points.",
        ],
        reasoning="Bias belongs to the *mean* fit, so the samples are averaged first. Squaring "
        "before the last average stops an error above from cancelling one below.",
        inputs=SAMPLES,
        general=_fits_and_truth,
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
        clue=[
            "There are two bugs. Count the parts in the decomposition, and check that all are "
            "squares.",
            "`fits.var(axis=0)` is the variance at each point. And the noise is a variance too.",
        ],
        reasoning="Expected error is bias² + variance + σ². The variance is taken over the "
        "samples at each point, and then averaged over the points.",
        inputs=[(*SAMPLES[0], 0.5), (*SAMPLES[1], 3.0)],
        general=lambda rng: (*_fits_and_truth(rng), positive(rng)),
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
        "step-parts",
        step_parts,
        clue=[
            "First make `fits`, with the same shape as `samples`. Each laboratory averages its "
            "own row, one block at a time.",
            "Loop over the starts of the blocks, and fill each block with its mean. Then average "
            "down the columns of `fits` for the mean fit, and take their variances.",
        ],
        reasoning="Once there is a row of predictions for each laboratory, the parts are measured "
        "as for any method. The block's size acts like a bandwidth: a larger block averages away "
        "more noise, but flattens the truth.",
        inputs=arrays(([[1, 3, 4, 8], [3, 5, 0, 4]], [2, 3, 4, 7], 2)),
        general=_samples_in_blocks,
        mistakes={
            "That is the variance of the samples. Take the variance of the fits.": (
                lambda samples, truth, size: (
                    step_parts(samples, truth, size)[0],
                    samples.var(axis=0).mean(),
                )
            ),
            "Take the variance over the laboratories at each point, and then average it.": (
                lambda samples, truth, size: (
                    step_parts(samples, truth, size)[0],
                    _steps(samples, size).var(),
                )
            ),
            "Bias belongs to the mean fit. Average over the laboratories before you square.": (
                lambda samples, truth, size: (
                    np.mean((_steps(samples, size) - truth) ** 2),
                    step_parts(samples, truth, size)[1],
                )
            ),
        },
    ),
    Exercise(
        "shrunk-mean",
        shrunk_error,
        clue=[
            "Find the three parts in turn. On average ȳ is f, so what is the mean prediction?",
            "The mean prediction is cf. Multiplying by c multiplies a variance by c².",
        ],
        reasoning="The bias is (c − 1)f, the variance is c²σ²/n, and the new measurement brings "
        "its own σ². A little shrinkage always helps, since bias² starts off flat at c = 1 while "
        "the variance is already falling.",
        inputs=[(1.0, 5.0, 2.0, 4), (0.25, 8.0, 3.0, 2)],
        general=lambda rng: (positive(rng, 0.1, 0.9), *_sizes(rng)[:3]),
        forbidden={"normal bias_variance": "Find a formula, with no simulation."},
        mistakes={
            "You left out the noise of the new measurement.": (
                lambda c, f, sigma, n: shrunk_error(c, f, sigma, n) - sigma**2
            ),
            "Multiplying by c multiplies the variance by c².": [
                lambda c, f, sigma, n: ((1 - c) * f) ** 2 + c * sigma**2 / n + sigma**2,
                lambda c, f, sigma, n: ((1 - c) * f) ** 2 + sigma**2 / n + sigma**2,
            ],
            "You left out the bias: on average, the prediction is cf and not f.": (
                lambda c, f, sigma, n: shrunk_error(c, 0, sigma, n)
            ),
        },
    ),
    Exercise(
        "diagnose",
        lambda: "A",
        clue=[
            "On the plot of both errors against k, where is training error far below test error?",
            "That is the flexible end. Which change makes the model less flexible?",
        ],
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
        clue=[
            "Noise changes the variance, and not the bias. Which k has less variance?",
            "For each k, such as 0.1, find `rl.bias_variance(lambda y: rl.lwlr(x, y, x, 0.1), "
            "truth, 0.2).total`.",
        ],
        reasoning="More noise multiplies the variance at every k, and leaves the bias as it was. "
        "So the balance moves towards a larger k: noisier data call for a less flexible model.",
        mistakes={
            "That has the lowest training error, and the lowest bias. Add the variance.": 0.003,
            "That was best for the old noise. The variance is now 44 times larger.": 0.01,
        },
    ),
    Exercise(
        "exact-parts",
        exact_parts,
        clue=[
            "The noise has mean zero, so the mean fit is S times the truth: the fit to `truth` "
            "itself.",
            "Column j of S is the fit to a target that is 1 in row j and 0 elsewhere. Those "
            "targets are the rows of `np.eye(len(X))`.",
            "Prediction i carries the noise Σⱼ Sᵢⱼ eⱼ. Variances of independent terms add, so "
            "its variance is σ² Σⱼ Sᵢⱼ². Average that over i.",
        ],
        reasoning="The mean fit is Sf, and a fit differs from it by Se, whose ith entry has "
        "variance σ² Σⱼ Sᵢⱼ². The same two lines serve for least squares and LWLR, "
        "which are linear in y too.",
        inputs=arrays(([[0], [1], [2]], [1, 2, 6], 2.0, 2.0)),
        general=lambda rng: (*regression(rng), positive(rng), positive(rng)),
        mistakes={
            "Your S leaves out the intercept, which gives every row the mean of y.": (
                _without_the_mean
            ),
            "Your variance is proportional to σ. It should be proportional to σ².": (
                lambda X, truth, sigma, lam: exact_parts(X, truth, sigma**0.5, lam)
            ),
            "You added the variances of the rows up. Average them.": (
                lambda X, truth, sigma, lam: exact_parts(X, truth, sigma * len(X) ** 0.5, lam)
            ),
            "σ²(p + 1)/n is the variance of least squares. The penalty lowers it.": (
                lambda X, truth, sigma, lam: (
                    exact_parts(X, truth, sigma, lam)[0],
                    sigma**2 * (X.shape[1] + 1) / len(X),
                )
            ),
        },
    ),
    Exercise(
        "expected-training",
        expected_training,
        clue=[
            "Square y − ŷ = (f − m) + (m − ŷ) + e, where e is now the noise that was fitted. "
            "Which product of two pieces no longer averages zero?",
            "For row i it is −2 eᵢ(ŷᵢ − mᵢ). Put in ŷᵢ − mᵢ = Σⱼ Sᵢⱼ eⱼ. Only the term with "
            "j = i survives the averaging, and you know the sum of the Sᵢᵢ.",
        ],
        reasoning="The surviving cross term is minus twice the variance. So each coefficient "
        "lowers training MSE by σ²/n, as it adds σ²/n to the variance at the same x.",
        inputs=[(0.0, 2.0, 4, 1), (1.0, 3.0, 10, 2)],
        general=_sizes,
        forbidden={"ols bias_variance normal linalg": "Find a formula, with no simulation."},
        mistakes={
            "That is the test MSE. On training rows, the last cross term does not vanish.": (
                lambda bias2, sigma, n, p: bias2 + sigma**2 * (n + p + 1) / n
            ),
            "The cross term has a factor of 2, so it does more than cancel the variance.": (
                lambda bias2, sigma, n, p: bias2 + sigma**2
            ),
            "The intercept is a coefficient too: there are p + 1.": (
                lambda bias2, sigma, n, p: bias2 + sigma**2 * (n - p) / n
            ),
        },
    ),
    Exercise(
        "read-learning-curve",
        lambda: "B",
        clue=[
            "The gap between test and training error measures variance. How much is left at 300 "
            "rows?",
            "What remains is bias² and noise. Which step could lower one of those, and so tell "
            "them apart?",
        ],
        reasoning="At 300 rows the two errors are close, so there is little variance for rows "
        "or a penalty to remove. The table cannot tell bias from noise, but a more "
        "flexible model can. Here the squares and the product cut test MSE by over a "
        "third, so much of it was bias.",
        choices="ABCD",
        mistakes={
            "More rows lower the variance of least squares, and not its bias. The gap is "
            "small, so little variance is left.": "A",
            "A penalty trades variance for bias. With the two errors this close, there is "
            "little variance to trade.": "C",
            "The errors level off at bias² plus noise. The table cannot show that the bias "
            "is zero.": "D",
        },
    ),
]
