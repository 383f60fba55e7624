"""Exercises of lesson 15."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, regression


def bootstrap_se(x: Array, y: Array, picks: Array) -> float:
    slopes = []
    for rows in picks:
        slope, intercept = np.polyfit(x[rows], y[rows], 1)
        slopes.append(slope)
    return float(np.std(slopes))


def crossing_interval(x: Array, y: Array, level: float, picks: Array) -> tuple[float, float]:
    crossings = []
    for rows in picks:
        slope, intercept = np.polyfit(x[rows], y[rows], 1)
        crossings.append((level - intercept) / slope)
    low, high = np.percentile(crossings, [2.5, 97.5])
    return low, high


def chance_of_none(n: int, m: int) -> float:
    return (1 - m / n) ** n


def residual_bootstrap(X: Array, y: Array, picks: Array) -> Array:
    fitted = X @ np.linalg.solve(X.T @ X, X.T @ y)
    r = y - fitted
    return np.array([np.linalg.solve(X.T @ X, X.T @ (fitted + r[rows])) for rows in picks])


def _lines(x: Array, y: Array, picks: Array) -> Array:
    """The resamples' slopes, and their intercepts."""
    return np.array([np.polyfit(x[rows], y[rows], 1) for rows in picks]).T


def _crossings(x: Array, y: Array, level: float, picks: Array) -> Array:
    slopes, intercepts = _lines(x, y, picks)
    return (level - intercepts) / slopes


def _line_and_picks(rng: Generator) -> tuple[Array, Array, np.ndarray]:
    X, y = regression(rng, p=1)
    return X[:, 0], y, rng.integers(len(y), size=(int(rng.integers(4, 8)), len(y)))


def _with_level(rng: Generator) -> tuple[Array, Array, float, np.ndarray]:
    x, y, picks = _line_and_picks(rng)
    return x, y, float(y.max()), picks


def _solve(X: Array, y: Array) -> Array:
    return np.linalg.solve(X.T @ X, X.T @ y)


def _sample_and_picks(rng: Generator) -> tuple[Array, Array, np.ndarray]:
    X, y = regression(rng)
    picks = rng.integers(len(y), size=(int(rng.integers(2, 5)), len(y)))
    return np.column_stack([np.ones(len(y)), X]), y, picks


((X_FEW, Y_FEW),) = arrays(([0, 1, 2, 4], [1, 4, 3, 9]))
THREE = np.array([[0, 0, 1, 3], [1, 2, 2, 3], [0, 2, 3, 3]])
SAMPLES = arrays(
    ([[1, 0], [1, 1], [1, 2], [1, 3]], [0, 2, 1, 3]),
    ([[1, 0, 2], [1, 1, 0], [1, 3, 1], [1, 4, 5], [1, 6, 2], [1, 7, 7]], [1, 4, 2, 9, 5, 8]),
)
PICKS = (
    np.array([[1, 1, 3, 0]]),
    np.array([[5, 0, 0, 2, 3, 3], [1, 4, 2, 2, 5, 0]]),
)
EXERCISES = [
    Exercise(
        "bootstrap-se",
        bootstrap_se,
        clue=[
            "Each row of `picks` gives one resample, and each resample gives one slope.",
            "The first resample is `x[picks[0]]` and `y[picks[0]]`. Fit it, and do likewise for "
            "each other row of `picks`. How spread out are the slopes?",
        ],
        reasoning="Each resample stands in for another sample. A standard error is the standard "
        "deviation of a result over samples, so we take that of the refitted slopes.",
        inputs=[(X_FEW, Y_FEW, THREE)],
        general=_line_and_picks,
        mistakes={
            "Do not divide by the root of the number of resamples. More resamples bring no new "
            "patients, so they cannot make the slope surer.": lambda x, y, picks: (
                bootstrap_se(x, y, picks) / np.sqrt(len(picks))
            ),
            "You resampled y alone. Index x with the same rows, so that each pair stays "
            "together.": lambda x, y, picks: np.std([np.polyfit(x, y[r], 1)[0] for r in picks]),
            "That is the spread of the intercepts. np.polyfit gives the slope first.": (
                lambda x, y, picks: _lines(x, y, picks)[1].std()
            ),
            "That is with ddof=1, which is as good in practice. Here, use np.std as it comes.": (
                lambda x, y, picks: _lines(x, y, picks)[0].std(ddof=1)
            ),
        },
    ),
    Exercise(
        "crossing-interval",
        crossing_interval,
        clue=[
            "First find the answer for one line: solve intercept + slope × x = level for x.",
            "Work that out for every resample, and give the list to `np.percentile`.",
        ],
        reasoning="Whatever we can work out from a sample, we can work out from each resample. "
        "The slope and the intercept must come from the same one, since their errors go together.",
        inputs=[(X_FEW, Y_FEW, 6.0, THREE)],
        general=_with_level,
        mistakes={
            "That cuts off twice too much. The two tails together should hold one twentieth.": (
                lambda *given: tuple(np.percentile(_crossings(*given), [5, 95]))
            ),
            "np.percentile counts in hundredths: give it percentages, and not fractions.": (
                lambda *given: tuple(np.percentile(_crossings(*given), [0.025, 0.975]))
            ),
            "The line starts from its intercept. Subtract that from the level, and then divide.": (
                lambda x, y, level, picks: tuple(
                    np.percentile(level / _lines(x, y, picks)[0], [2.5, 97.5])
                )
            ),
        },
    ),
    Exercise(
        "left-out-chance",
        chance_of_none,
        clue=[
            "What is the chance that one draw picks none of the m?",
            "A resample is n draws, and all must miss. The chances of independent events multiply.",
        ],
        reasoning="One draw misses them with chance 1 − m/n. The card goes back, so each of the n "
        "draws has that same chance, whatever came before.",
        inputs=[(2, 1), (4, 2), (40, 1)],
        general=lambda rng: (int(rng.integers(8, 60)), int(rng.integers(1, 5))),
        mistakes={
            "That is for one draw. A resample has n of them.": lambda n, m: 1 - m / n,
            "That is the chance that at least one of them is drawn.": (
                lambda n, m: 1 - chance_of_none(n, m)
            ),
            "Close, but missing one patient makes the others likelier to be drawn. Treat the m "
            "as one group in each draw.": lambda n, m: (1 - 1 / n) ** (n * m),
        },
    ),
    Exercise(
        "four-reports",
        lambda: "C",
        clue=[
            "For each team, ask which patients chose the feature, and which tested it.",
            "Does a resample hold any patient who had no part in the choice?",
        ],
        reasoning="Only C tests on patients who had no part in the choice. It does not matter how "
        "the choosing was done, so long as other rows do the testing.",
        choices="ABCD",
        mistakes={
            "A's survivors were kept because their p-values were small on these very rows.": "A",
            "The lasso also chose by looking at the target, on the rows that then did the "
            "testing.": "B",
            "A resample holds the same patients, and so the same luck. It is no fresh test.": "D",
        },
    ),
    Exercise(
        "residual-bootstrap",
        residual_bootstrap,
        clue=[
            "Fit once, and keep the fitted values and the residuals. For each row of `picks`, "
            "only the residuals are indexed by it: X and the fitted values stay in their order.",
            "The first new target is the fitted values plus the residuals at `picks[0]`. Fit it "
            "to the same X, and do likewise for each other row of `picks`.",
        ],
        reasoning="The fitted values stand in for the truth Xw, and the residuals for the noise. "
        "Handing any residual to any row assumes that all rows have the same noise, and that the "
        "mean is linear. The spread of the refits estimates the standard errors.",
        inputs=[(*sample, picks) for sample, picks in zip(SAMPLES, PICKS, strict=True)],
        general=_sample_and_picks,
        mistakes={
            "You drew whole rows. Here X stays as it is.": (
                lambda X, y, picks: [_solve(X[rows], y[rows]) for rows in picks]
            ),
            "You resampled y, which cuts its tie to X. Resample only the residuals.": (
                lambda X, y, picks: [_solve(X, y[rows]) for rows in picks]
            ),
            "X has its ones already. If you use rl.ols, pass intercept=False.": (
                lambda X, y, picks: residual_bootstrap(X, y, picks) * (np.arange(X.shape[1]) > 0)
            ),
            "You fitted the drawn residuals alone. Add them to the fitted values first.": (
                lambda X, y, picks: [_solve(X, (y - X @ _solve(X, y))[rows]) for rows in picks]
            ),
        },
    ),
]
