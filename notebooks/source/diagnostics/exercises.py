"""Exercises of lesson 12."""

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, regression


def percent_change(w: float, step: float) -> float:
    return 100 * (np.exp(w * step) - 1)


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
            "The factor is `np.exp(w * step)`. A factor of 1.2 is a change of 20%.",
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
            "Step 1 lowers yᵢ by dᵢ. The fit to that target has the RSS that you want, and its "
            "residuals are I − H times the target.",
            "They are r − dᵢ(I − H)eᵢ, where eᵢ is 1 in place i and 0 elsewhere. Expand the "
            "squared length of that, and put in dᵢ = rᵢ / (1 − hᵢ).",
        ],
        reasoning="The squared length of r − dᵢ(I − H)eᵢ is RSS − 2dᵢrᵢ + dᵢ²(1 − hᵢ). With "
        "dᵢ = rᵢ / (1 − hᵢ), the last two terms come to −rᵢ² / (1 − hᵢ).",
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
            "`plots.diagnostics(rl.infer(np.log(catch.length), np.log(catch.whole)))`; for "
            "another, add the column `catch.length ** 2`.",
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
