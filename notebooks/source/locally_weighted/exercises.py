"""Exercises of lesson 02."""

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, table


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


def loess(x: Array, y: Array, query: float, m: int) -> float:
    distance = np.abs(x - query)
    reach = np.sort(distance)[m - 1]
    weights = np.maximum(1 - (distance / reach) ** 3, 0) ** 3
    X = np.column_stack([np.ones(len(x)), x])
    XtW = X.T * weights
    w = np.linalg.solve(XtW @ X, XtW @ y)
    return w[0] + w[1] * query


def on_a_parabola(a: float, b: float, c: float, query: float, k: float) -> float:
    return a + b * query + c * (query**2 + k**2)


def _around_a_query(rng: np.random.Generator) -> tuple[Array, float, float]:
    x = column(rng)
    return x[1:], float(x[0]), positive(rng, x.std() / 3, 3 * x.std())


def _rows_and_a_query(rng: np.random.Generator) -> tuple[Array, Array]:
    X = table(rng, 11, 4)
    return X[1:], X[0]


def _neighbours(rng: np.random.Generator) -> tuple[Array, Array, float, int]:
    x = rng.permutation(np.unique(column(rng, 12)))
    return x[1:], column(rng, len(x) - 1), float(x[0]), int(rng.integers(5, 9))


def _weighted_line(x: Array, y: Array, query: float, weights: Array) -> float:
    X = np.vander(x - query, 2)
    return np.linalg.solve(X.T * weights @ X, X.T * weights @ y)[1]


def _tricube(x: Array, query: float, m: int) -> Array:
    """Negative beyond the mth nearest row."""
    distance = np.abs(x - query)
    return (1 - (distance / np.sort(distance)[m - 1]) ** 3) ** 3


def _signed(x: Array, y: Array, query: float, m: int) -> float:
    u = (x - query) / np.sort(np.abs(x - query))[m - 1]
    return _weighted_line(x, y, query, np.maximum(1 - u**3, 0) ** 3)


EXERCISES = [
    Exercise(
        "gaussian-weights",
        gaussian_weights,
        clue=[
            "A point at the query must weigh 1, and a point k away must weigh exp(−½), about 0.61.",
            "The exponent is minus half the square of `(x - x0) / k`.",
        ],
        reasoning="The exponent is minus half the squared distance, measured in units of k. So k "
        "is squared too, and the weights do not change if x and k are rescaled together.",
        inputs=arrays(([0, 1], 0.0, 2.0), ([1, 2, 4], 1.5, 0.7), ([-3, 0.5, 0.6, 9], -1.0, 3.0)),
        general=_around_a_query,
        mistakes={
            "That is k, not k²: the denominator is 2k².": (
                lambda x, x0, k: np.exp(-((x - x0) ** 2) / (2 * k))
            ),
            "The 2 is missing from the denominator 2k².": (
                lambda x, x0, k: np.exp(-((x - x0) ** 2) / k**2)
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
        clue=[
            "Try it with x = [0, 1], x0 = 0.4 and k = 0.01, and print the weights.",
            "Multiplying them all by one constant cannot change the shares. Which constant makes "
            "the largest equal 1? Apply it inside the exponent.",
        ],
        reasoning="At a small k every weight underflows to zero, and 0 / 0 is NaN. The same "
        "underflow is behind “singular matrix”. Subtracting the smallest squared distance inside "
        "the exponent multiplies all the weights by one constant, and makes the nearest weigh "
        "exactly 1.",
        inputs=arrays(([0, 1], 0.4, 1.0), ([0, 1], 0.4, 0.01), ([0, 0.01, 0.02], 40.0, 1.0)),
        general=_around_a_query,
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
        clue=[
            "Find each row's distance from the query, and take the `argmin`.",
            "Divide each column's differences by `X.std(axis=0)` before you square and add them.",
        ],
        reasoning="In standard deviations, every feature has an equal say in what nearby means. "
        "There is no need to subtract the means: they cancel in the differences.",
        inputs=arrays(
            ([[0, 0], [1, 100], [0, 900]], [0, 90]),
            ([[0, 900], [0.1, 0], [1, 500]], [0.01, 10]),
            ([[5, 1, 20], [1, 2, 90], [4, 8, 50], [2, 3, 10]], [2, 3, 60]),
            # Both columns have the same range, but not the same standard deviation.
            ([[4, 0], [0, 4.4], [10, 10], [5, 10], [5, 0], [6, 0], [5, 10]], [0, 0]),
        ),
        general=_rows_and_a_query,
        mistakes={
            "You left the features on their own scales, so the one with large numbers decides.": (
                lambda X, query: np.sum((X - query) ** 2, axis=1).argmin()
            ),
            "You added the differences before squaring them, so opposite ones cancel.": (
                lambda X, query: (np.sum((X - query) / X.std(axis=0), axis=1) ** 2).argmin()
            ),
            "You added absolute differences. Euclidean distance adds their squares.": (
                lambda X, query: np.abs((X - query) / X.std(axis=0)).sum(axis=1).argmin()
            ),
            "You divided by the range, which just two rows decide. Use the standard deviation.": (
                lambda X, query: np.sum(((X - query) / np.ptp(X, axis=0)) ** 2, axis=1).argmin()
            ),
            "You divided by the variance, so the feature with small numbers decides.": (
                lambda X, query: np.sum(((X - query) / X.var(axis=0)) ** 2, axis=1).argmin()
            ),
        },
    ),
    Exercise(
        "trust-a-prediction",
        lambda: "B",
        clue=[
            "Look at the explorer for `mcycle`. Where do the data begin and end?",
            "Which of the times has data close by on both sides?",
        ],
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
        clue=[
            "Pass the even rows to `rl.lwlr` as data, and the odd rows' X as the queries.",
            "Load the data with `rl.datasets.load('mcycle')`. Slicing its X and y with [0::2] "
            "gives the even rows, and with [1::2] the odd.",
        ],
        reasoning="The error on the odd rows is a U in k. The smallest bandwidths chase single "
        "readings, and the largest flatten the dip.",
        mistakes={
            "That is the choice of the training error. Score on the rows you did not fit.": 0.1
        },
    ),
    Exercise(
        "loess",
        loess,
        clue=[
            "Only the weights differ from `local_line`. Begin with the distances, `np.abs(x - "
            "query)`.",
            "Counting from zero, the reach is `np.sort(np.abs(x - query))[m - 1]`. Beyond it the "
            "formula turns negative, so set those weights to 0, with `np.maximum` or "
            "`np.where`.",
        ],
        reasoning="The weighted fit is the lesson's. What is new is that the reach grows where "
        "rows are sparse and shrinks where they are dense, so the weights cannot all "
        "underflow in a gap.",
        inputs=arrays(([0, 1, 2, 4, 7], [1, 3, 2, 6, 0], 1.5, 4)),
        general=_neighbours,
        mistakes={
            "Beyond the reach the formula turns negative. Those rows must weigh 0.": (
                lambda x, y, query, m: _weighted_line(x, y, query, _tricube(x, query, m))
            ),
            "Your reach is one row too far. Counting from zero, the mth nearest has index m "
            "− 1.": lambda x, y, query, m: loess(x, y, query, m + 1),
            "That is a weighted mean. Fit a weighted line, and read it off at the query.": (
                lambda x, y, query, m: np.average(y, weights=_tricube(x, query, m).clip(0))
            ),
            "A distance is never negative: take the absolute value of x − query.": _signed,
            "The outer cube is missing from the weights.": (
                lambda x, y, query, m: _weighted_line(
                    x, y, query, np.cbrt(_tricube(x, query, m).clip(0))
                )
            ),
        },
    ),
    Exercise(
        "on-a-parabola",
        on_a_parabola,
        clue=[
            "Write each x as `query` + u, and the local line as α + βu. The prediction is α.",
            "The weighted mean of u is 0, so Σ Wᵢrᵢ = 0 says that α is the "
            "weighted mean of y. Expand y in powers of u, and average each term.",
        ],
        reasoning="With balanced weights, the local line passes through the weighted mean of y. "
        "That is the truth at the query plus ck², so the miss comes from the bend "
        "alone, and halving k quarters it.",
        inputs=[(0.0, 0.0, 2.0, 0.0, 3.0), (1.0, 2.0, -3.0, 2.0, 0.5)],
        general=lambda rng: (*np.round(rng.normal(0, 3, 4), 2).tolist(), positive(rng)),
        forbidden={"lwlr local_line kernel linalg exp": "Find a formula, with no fit in it."},
        mistakes={
            "That is the truth at the query. A line cannot follow the bend, so it misses.": (
                lambda a, b, c, query, k: on_a_parabola(a, b, c, query, 0)
            ),
            "That is the miss alone. Return the whole prediction.": (
                lambda a, b, c, query, k: c * k**2
            ),
            "The weighted mean of u² is k², and its coefficient in y is c.": [
                lambda a, b, c, query, k: on_a_parabola(a, b, c, query, 0) + c * k,
                lambda a, b, c, query, k: on_a_parabola(a, b, c, query, 0) + k**2,
            ],
        },
    ),
    Exercise(
        "read-bandwidths",
        lambda: "A",
        clue=[
            "The features are in standard deviations. What do the weights look like at k = 16?",
            "When all the weights are nearly equal, which method is LWLR? Compare that row's "
            "held-out MSE with the best one.",
        ],
        reasoning="At k = 16 the weights are nearly equal, so the last row is all but least "
        "squares. The best k gains under 2% on that, which is "
        "well within the luck of 48 held-out rows. Least squares does the same job, with "
        "nothing to tune.",
        choices="ABCD",
        mistakes={
            "A tiny training error shows only that each row is its own nearest neighbour. "
            "It would be as tiny if the truth were a line.": "B",
            "The last row is all but a linear fit, and k = 4 beats it by about 1%. On 48 "
            "held-out rows, that could easily be luck.": "C",
            "A huge k does not flatten the fit to the mean. It makes the weights equal, and "
            "at k = 16 they almost are already.": "D",
        },
    ),
]
