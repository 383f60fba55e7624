"""Exercises of lesson 12."""

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, regression


def percent_change(w: float, step: float) -> float:
    return 100 * (np.exp(w * step) - 1)


def log_interval(x: Array, y: Array, x0: float, c: float) -> tuple[float, float]:
    X = np.column_stack([np.ones(len(x)), np.log(x)])
    w = np.linalg.solve(X.T @ X, X.T @ np.log(y))
    sigma = np.sqrt(np.sum((np.log(y) - X @ w) ** 2) / (len(y) - 2))
    row = np.array([1, np.log(x0)])
    reach = c * sigma * np.sqrt(row @ np.linalg.solve(X.T @ X, row) + 1)
    return np.exp(row @ w - reach), np.exp(row @ w + reach)


def after_a_slip(r: float, h: float, slip: float) -> tuple[float, float]:
    return r + (1 - h) * slip, r / (1 - h) + slip


def clustered_se(X: Array, r: Array, groups: Array) -> Array:
    shifts = np.linalg.solve(X.T @ X, X.T * r)  # a column for each row
    totals = np.array([shifts[:, groups == g].sum(axis=1) for g in np.unique(groups)])
    return np.sqrt(np.sum(totals**2, axis=0))


def rss_without(r: Array, h: Array) -> Array:
    return r @ r - r**2 / (1 - h)


def choose_a_remedy() -> str:
    data = rl.datasets.load("abalone").sample(150)
    length, whole = data.X[:, 1], data.X[:, 4]
    keep = np.arange(150) != rl.infer(length, whole).cooks.argmax()
    fits = {
        "drop": rl.infer(length[keep], whole[keep]),
        "robust": rl.infer(length, whole, robust=True),
        "square": rl.infer(np.column_stack([length, length**2]), whole),
        "logs": rl.infer(np.log(length), np.log(whole)),
    }
    faults = {}
    for name, fit in fits.items():
        bend = np.corrcoef((fit.fitted - fit.fitted.mean()) ** 2, fit.residuals)[0, 1]
        fan = np.corrcoef(fit.fitted, np.abs(fit.residuals))[0, 1]
        faults[name] = max(abs(bend), abs(fan))
    return min(faults, key=lambda name: faults[name])


def _coefficient_and_step(rng: Generator) -> tuple[float, float]:
    signs = rng.choice([-1, 1], 2).tolist()
    return signs[0] * positive(rng, 0.01, 1), signs[1] * positive(rng, 0.1, 5)


def _powers(rng: Generator) -> tuple[Array, Array, float, float]:
    x = rng.uniform(0.5, 9, int(rng.integers(5, 12)))
    y = x ** rng.uniform(-2, 3) * rng.lognormal(1, 0.3, len(x))
    return x, y, positive(rng, 0.5, 9), positive(rng, 1, 3)


def _for_the_mean(x: Array, y: Array, x0: float, c: float) -> Array:
    fit = rl.infer(np.log(x), np.log(y))
    low, high = np.ravel(fit.interval([np.log(x0)], "mean"))
    return np.exp((low + high) / 2 + np.array([-c, c]) * (high - low) / 2 / fit.multiplier)


def _row_and_slip(rng: Generator) -> tuple[float, float, float]:
    return rng.normal(0, 3), rng.uniform(0.05, 0.95), rng.normal(0, 10)


def _grouped(rng: Generator) -> tuple[Array, Array, np.ndarray]:
    X, y = regression(rng, int(rng.integers(9, 13)))
    groups = rng.choice(20, 4, replace=False)[rng.permutation(len(y)) % 4]
    return np.column_stack([np.ones(len(y)), X]), rl.infer(X, y).residuals, groups


def _residuals_and_leverages(rng: Generator) -> tuple[Array, Array]:
    fit = rl.infer(*regression(rng))
    return fit.residuals, fit.leverage


EXERCISES = [
    Exercise(
        "percent-change",
        percent_change,
        clue=[
            "Adding to log y multiplies y. By what factor?",
            "The factor is `np.exp(w * step)`. A factor of 2 is a change of 100 per cent.",
        ],
        reasoning="log y grows by w × step, so y is multiplied by the exponential of that. Take "
        "away 1 to turn the factor into a change.",
        inputs=[(0.7, 1.0), (-0.7, 1.0), (1.5, 0.2), (0.02, 30.0)],
        general=_coefficient_and_step,
        mistakes={
            "That is the shortcut, which is close only while w × step is small.": (
                lambda w, step: 100 * w * step
            ),
            "That is the factor. Take away 1 to get the change.": [
                lambda w, step: np.exp(w * step),
                lambda w, step: 100 * np.exp(w * step),
            ],
            "That is a fraction. Multiply by 100.": lambda w, step: np.expm1(w * step),
            "Percentages compound: the step belongs inside the exponential.": (
                lambda w, step: 100 * np.expm1(w) * step
            ),
        },
    ),
    Exercise(
        "log-interval",
        log_interval,
        clue=[
            "Do all of lesson 11 on the logs, and undo the log only at the very end.",
            "The new row is (1, log x0). Find both ends of its interval for log y, with n − 2 "
            "degrees of freedom in σ̂. Then take the exponential of each end.",
        ],
        reasoning="log y lies between two ends exactly when y lies between their exponentials, so "
        "the interval keeps its level. It is lopsided: it reaches farther above the "
        "prediction than below, and never goes below zero.",
        inputs=[
            (np.array([1.0, 2, 4, 8]), np.array([2.0, 3, 9, 14]), 3.0, 2.0),
            (np.array([1.0, 3, 4, 6, 9]), np.array([20.0, 9, 5, 6, 2]), 7.0, 3.2),
        ],
        general=_powers,
        mistakes={
            "That is the interval for log y. Take the exponential of both ends.": (
                lambda *given: np.log(log_interval(*given))
            ),
            "The line was fitted to log x, so the new row needs log x0.": (
                lambda x, y, x0, c: log_interval(x, y, np.exp(x0), c)
            ),
            "That is the interval for the mean. A new row adds its own noise: the 1 under the "
            "square root.": _for_the_mean,
        },
    ),
    Exercise(
        "typing-slip",
        after_a_slip,
        clue=[
            "The slip changes one target. Does it change the leverage? Does it change what the "
            "other rows predict?",
            "It changes neither. So the leave-one-out residual, which was r / (1 − h), grows by "
            "the whole slip. The residual is always 1 − h times that.",
        ],
        reasoning="The fit follows the share h of the slip, so only the share 1 − h shows in the "
        "residual. The other rows do not follow it at all, so the leave-one-out residual shows "
        "all of it.",
        inputs=[(1.0, 0.2, 10.0), (0.0, 0.9, 10.0), (-2.0, 0.75, 4.0)],
        general=_row_and_slip,
        mistakes={
            "The fit moves towards the mistyped target, so the residual does not take the whole "
            "slip.": [
                lambda r, h, slip: (r + slip, (r + slip) / (1 - h)),
                lambda r, h, slip: (r + slip, r / (1 - h) + slip),
            ],
            "Before the slip, the leave-one-out residual was r / (1 − h), and not r.": (
                lambda r, h, slip: (r + (1 - h) * slip, r + slip)
            ),
            "Return the residual first, and the leave-one-out residual second.": (
                lambda *given: after_a_slip(*given)[::-1]
            ),
        },
    ),
    Exercise(
        "clustered-se",
        clustered_se,
        clue=[
            "The slices of the sandwich are (XᵀX)⁻¹, as before. Only the filling changes: it has "
            "one term for each value in `np.unique(groups)`.",
            "For the group of the first row, the sum is `X.T @ (r * (groups == groups[0]))`. Add "
            "up the outer product of each such sum with itself.",
        ],
        reasoning="Rows of one group may err together, so their shifts can pile up where "
        "independent ones would partly cancel. Adding before squaring keeps those cross terms. "
        "These are cluster-robust standard errors. They need many groups: with few, they tend to "
        "be too small.",
        inputs=arrays(
            ([[1], [1], [1], [1]], [1, 2, -1, -2], [0, 0, 1, 1]),
            ([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]], [2, -1, -2, -1, 2], [7, 3, 3, 5, 3]),
            (
                [[1, 0], [1, 0], [1, 1], [1, 1], [1, 2], [1, 2]],
                [1, 2, -4, -2, 0, 3],
                [0, 0, 1, 1, 2, 2],
            ),
        ),
        general=_grouped,
        forbidden={"OLS": "Build the sandwich yourself."},
        mistakes={
            "You gave each row its own term, which treats the rows as independent. Add up within "
            "each group first.": lambda X, r, groups: clustered_se(
                X, r, np.arange(len(r), dtype=float)
            ),
            "Those are variances. Take the square root.": lambda X, r, groups: (
                clustered_se(X, r, groups) ** 2
            ),
        },
    ),
    Exercise(
        "rss-without",
        rss_without,
        clue=[
            "Take the fit without row i, and add up its squared misses over all the rows. That "
            "is the RSS that you want, plus dᵢ².",
            "Its misses are also the full fit's residuals plus the shifts in the fitted values. "
            "These are perpendicular, and the squared shifts add up to hᵢdᵢ².",
        ],
        reasoning="Over all the rows, the fit without row i has squared misses of RSS + hᵢdᵢ². "
        "Take away the row's own dᵢ², and put in dᵢ = rᵢ / (1 − hᵢ).",
        inputs=arrays(
            ([1, 2, -3], [1 / 3, 1 / 3, 1 / 3]),
            ([-0.3, 0.9, -0.9, 0.3], [0.7, 0.3, 0.3, 0.7]),
            ([2, -1, -2, -1, 2], [0.6, 0.3, 0.2, 0.3, 0.6]),
        ),
        general=_residuals_and_leverages,
        mistakes={
            "That takes away the row's own square, but keeps the old fit. Refitting lowers the "
            "RSS of the others too.": lambda r, h: r @ r - r**2,
            "You took away dᵢ². One factor of 1 − hᵢ cancels.": lambda r, h: (
                r @ r - (r / (1 - h)) ** 2
            ),
            "That is how far RSS falls. Return what is left.": lambda r, h: r**2 / (1 - h),
        },
    ),
    Exercise(
        "choose-a-remedy",
        choose_a_remedy,
        clue=[
            "Start with the first panel. Then picture it with the green curve pulled straight: "
            "would the band be equally wide all along?",
            "Try the changes, and draw the plots again. For one of them, that is "
            "`plots.diagnostics(sm.OLS(np.log(catch.whole), sm.add_constant(np.log(catch.length)))"
            ".fit())`; for another, add the column `catch.length ** 2`.",
        ],
        reasoning="There are two faults: the residuals bend, and they scatter more widely round "
        "that bend for heavy animals. Weight grows roughly as length cubed, with errors in "
        "proportion to it, so taking logs of both treats both. The slope is then close to 3.",
        choices=["drop", "robust", "square", "logs"],
        mistakes={
            "The marked row is only the tip of the bend. Drop it, and the bend remains.": "drop",
            "Robust standard errors leave the fit as it is, and this one has the wrong shape.": (
                "robust"
            ),
            "That mends the bend, but a fan remains. Fit it, and look at scale–location.": "square",
        },
    ),
]
