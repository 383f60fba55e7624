"""Exercises of lesson 02."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def gaussian_weights(x: Array, x0: float, k: float) -> Array:
    return np.exp(-((x - x0) ** 2) / (2 * k**2))


def weight_shares(x: Array, x0: float, k: float) -> Array:
    squares = (x - x0) ** 2
    weights = np.exp(-(squares - squares.min()) / (2 * k**2))
    return weights / weights.sum()


def nearest_row(X: Array, query: Array) -> int:
    offsets = (X - query) / X.std(axis=0)
    return int(np.sum(offsets**2, axis=1).argmin())


def crash_test_width() -> float:
    crash, ks = rl.datasets.load("mcycle"), [0.1, 0.3, 1, 3, 10]
    old, new = crash.subset(slice(0, None, 2)), crash.subset(slice(1, None, 2))
    errors = [np.mean((new.y - rl.lwlr(old.X, old.y, new.X, k)) ** 2) for k in ks]
    return ks[np.argmin(errors)]


EXERCISES = [
    Exercise(
        "gaussian-weights",
        gaussian_weights,
        clue="A point at the query must weigh 1, and a point k away must weigh exp(−½), about "
        "0.61. Put brackets round the whole denominator.",
        reasoning="The exponent is minus half the squared distance, measured in units of k. So k "
        "is squared too, and the weights do not change if x and k are rescaled together.",
        inputs=arrays(([0, 1], 0.0, 2.0), ([1, 2, 4], 1.5, 0.7), ([-3, 0.5, 0.6, 9], -1.0, 3.0)),
        mistakes={
            "That is k, not k²: the denominator is 2k².": lambda x, x0, k: np.exp(
                -((x - x0) ** 2) / (2 * k)
            ),
            "The 2 is missing from the denominator 2k².": lambda x, x0, k: np.exp(
                -((x - x0) ** 2) / k**2
            ),
            "You squared the 2 as well: the denominator is 2k², not (2k)².": (
                lambda x, x0, k: np.exp(-((x - x0) ** 2) / (2 * k) ** 2)
            ),
            "You multiplied by k²: `/ 2 * k**2` needs brackets, `/ (2 * k**2)`.": (
                lambda x, x0, k: np.exp(-((x - x0) ** 2) / 2 * k**2)
            ),
            "The minus sign is missing, or was squared away, so far points weigh the most.": (
                lambda x, x0, k: np.exp((x - x0) ** 2 / (2 * k**2))
            ),
            "You did not square the distance.": [
                lambda x, x0, k: np.exp(-np.abs(x - x0) / (2 * k**2)),
                lambda x, x0, k: np.exp(-(x - x0) / (2 * k**2)),
            ],
            "You normalised the weights. Leave them so that a point at the query weighs 1.": [
                weight_shares,
                lambda x, x0, k: gaussian_weights(x, x0, k) / (k * np.sqrt(2 * np.pi)),
            ],
        },
    ),
    Exercise(
        "weight-shares",
        weight_shares,
        clue="Try it with x = [0, 1], x0 = 0.4 and k = 0.01, and print the weights. Multiplying "
        "them all by one constant cannot change the shares. Which constant makes the largest "
        "equal 1?",
        reasoning="At a small k every weight underflows to zero, and 0 / 0 is NaN. The same "
        "underflow is behind “singular matrix”. Subtracting the smallest squared distance inside "
        "the exponent multiplies all the weights by one constant, and makes the nearest weigh "
        "exactly 1.",
        inputs=arrays(([0, 1], 0.4, 1.0), ([0, 1], 0.4, 0.01), ([0, 0.01, 0.02], 40.0, 1.0)),
        mistakes={
            "The weights still all underflow to zero at a small k, as in “singular matrix”.": (
                lambda x, x0, k: gaussian_weights(x, x0, k) / gaussian_weights(x, x0, k).sum()
            ),
            "Adding a tiny number to the sum hides the underflow: the shares now add up to 0.": (
                lambda x, x0, k: (w := gaussian_weights(x, x0, k)) / (w.sum() + 1e-12)
            ),
            "Adding a tiny number to each weight makes far points count as much as near ones.": (
                lambda x, x0, k: (w := gaussian_weights(x, x0, k) + 1e-12) / w.sum()
            ),
        },
    ),
    Exercise(
        "nearest-row",
        nearest_row,
        clue="Divide each column's differences by `X.std(axis=0)` before you square and add them.",
        reasoning="In standard deviations, every feature has an equal say in what nearby means. "
        "There is no need to subtract the means: they cancel in the differences.",
        inputs=arrays(
            ([[0, 0], [1, 100], [0, 900]], [0, 90]),
            ([[0, 900], [0.1, 0], [1, 500]], [0.01, 10]),
            ([[5, 1, 20], [1, 2, 90], [4, 8, 50], [2, 3, 10]], [2, 3, 60]),
        ),
        mistakes={
            "You left the features on their own scales, so the one with large numbers decides.": (
                lambda X, query: np.sum((X - query) ** 2, axis=1).argmin()
            ),
            "You divided by the variance, so the feature with small numbers decides.": (
                lambda X, query: np.sum(((X - query) / X.var(axis=0)) ** 2, axis=1).argmin()
            ),
        },
    ),
    Exercise(
        "trust-a-prediction",
        lambda: "B",
        clue="Look at the explorer for `mcycle`. Which of the times has data close by on both "
        "sides?",
        reasoning="The data run from 2.4 to 57.6 ms. At 25 ms the local line has points on both "
        "sides. The other two extend a line through the last few points, however they lean.",
        choices="ABC",
        mistakes={
            "That is extrapolating: there are no data before 2.4 ms, however calm it looks.": "A",
            "That is extrapolating: the data end at 57.6 ms, and "
            "the last points set the line.": "C",
        },
    ),
    Exercise(
        "crash-test-width",
        crash_test_width,
        clue="With `crash = rl.datasets.load('mcycle')`, `crash.subset(slice(0, None, 2))` gives "
        "the even rows, and `slice(1, None, 2)` the odd. Pass the even rows to `rl.lwlr` as data, "
        "and the odd rows' X as the queries.",
        reasoning="The error on the odd rows is a U in k. The smallest bandwidths chase single "
        "readings, and the largest flatten the dip.",
        mistakes={
            "That is the choice of the training error. Score on the rows you did not fit.": 0.1
        },
    ),
]
