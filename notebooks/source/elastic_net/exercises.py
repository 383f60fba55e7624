"""Exercises of lesson 16."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def net_update(x: Array, r: Array, lam: float, mix: float) -> float:
    z = x @ r
    return np.sign(z) * max(abs(z) - lam * mix / 2, 0) / (x @ x + lam * (1 - mix))


def each_copy(z: float, q: float, copies: int, lam: float, mix: float) -> float:
    return np.sign(z) * max(abs(z) - lam * mix / 2, 0) / (copies * q + lam * (1 - mix))


def component_shares(X: Array, y: Array) -> tuple[Array, Array]:
    Z, yc = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()
    U, d, _ = np.linalg.svd(Z, full_matrices=False)
    return d**2 / np.sum(d**2), (U.T @ yc) ** 2 / (yc @ yc)


def net_as_lasso(X: Array, y: Array, l2: float) -> tuple[Array, Array]:
    p = X.shape[1]
    return np.vstack([X, np.sqrt(l2) * np.eye(p)]), np.append(y, np.zeros(p))


def fifty_samples() -> dict[str, object]:
    return {"m": 10, "channels": 100, "method": "lasso"}


def _shares_by_size(X: Array, y: Array) -> tuple[Array, Array]:
    of_X, of_y = component_shares(X, y)
    return np.sqrt(of_X) / np.sum(np.sqrt(of_X)), of_y


def _shares_unscaled(X: Array, y: Array) -> tuple[Array, Array]:
    yc = y - y.mean()
    U, d, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return d**2 / np.sum(d**2), (U.T @ yc) ** 2 / (yc @ yc)


def _shares_of_the_fit(X: Array, y: Array) -> tuple[Array, Array]:
    of_X, of_y = component_shares(X, y)
    return of_X, of_y / of_y.sum()


def _soft(z: float, threshold: float) -> float:
    return np.sign(z) * max(abs(z) - threshold, 0)


def _mix(rng: Generator) -> float:
    return int(rng.integers(1, 10)) / 10


def _an_update(rng: Generator) -> tuple:
    x, r = column(rng, 6), column(rng, 6)
    size = abs(float(x @ r)) + 0.1  # so that some draws are in the dead zone, and some are not
    return x, r, positive(rng, size / 2, 10 * size), _mix(rng)


def _some_copies(rng: Generator) -> tuple:
    z, copies = round(rng.normal(0, 10), 1), int(rng.integers(2, 7))
    return z, positive(rng), copies, positive(rng, 1, 50), _mix(rng)


EXERCISES = [
    Exercise(
        "net-update",
        net_update,
        clue=[
            "The lasso subtracts, and ridge divides. The net does both, each with its share of λ.",
            "Soft-threshold the pull, `x @ r`, at half of λ₁. Add λ₂ to `x @ x`.",
        ],
        reasoning="The threshold is half of λ₁ = λ·mix. The rest of the penalty, "
        "λ₂ = λ(1 − mix), joins xᵀx in the denominator.",
        inputs=arrays(
            ([1, 2], [3, 4], 4, 0.75), ([1, -2], [1, 3], 2, 0.2), ([1, 1], [2, -1], 8, 0.5)
        ),
        general=_an_update,
        mistakes={
            "The threshold is half of λ₁, because the derivative of RSS brings a 2.": (
                lambda x, r, lam, mix: _soft(x @ r, lam * mix) / (x @ x + lam * (1 - mix))
            ),
            "The shares are swapped: `mix` belongs to the L1 penalty.": (
                lambda x, r, lam, mix: net_update(x, r, lam, 1 - mix)
            ),
            "You subtracted, but λ₂ is missing from the denominator.": (
                lambda x, r, lam, mix: _soft(x @ r, lam * mix / 2) / (x @ x)
            ),
        },
    ),
    Exercise(
        "each-copy",
        each_copy,
        clue=[
            "The copies share equally, so call each coefficient w. The prediction is then "
            "copies · w · x, and each penalty is paid once for every copy.",
            "Expand the RSS, drop yᵀy, and divide by the number of copies. What is left is "
            "lesson 04's problem in one number, with another factor in front of w².",
        ],
        reasoning="With c copies, the objective over c is −2zw + (cq + λ(1 − mix))w² + λ·mix·|w|, "
        "plus a constant. So the threshold is unchanged, and only q is multiplied by c.",
        inputs=[(10.0, 2.0, 3, 4.0, 0.75), (-7.0, 5.0, 2, 10.0, 0.2), (1.0, 3.0, 4, 8.0, 0.5)],
        general=_some_copies,
        forbidden={
            "elastic_net ElasticNet minimize minimize_scalar": "Derive a formula, with no solver."
        },
        mistakes={
            "That is the sum of the copies' coefficients. Return one of them.": (
                lambda z, q, copies, lam, mix: copies * each_copy(z, q, copies, lam, mix)
            ),
            "You split the coefficient of a lone column. But sharing lowers the L2 penalty, so "
            "together the copies take more than that.": (
                lambda z, q, copies, lam, mix: each_copy(z, q, 1, lam, mix) / copies
            ),
            "That is the coefficient of a lone column. The other copies explain y too.": (
                lambda z, q, copies, lam, mix: each_copy(z, q, 1, lam, mix)
            ),
        },
    ),
    Exercise(
        "component-shares",
        component_shares,
        clue=[
            "Standardise X, and take its SVD with `full_matrices=False`. The first shares need "
            "only the singular values.",
            "Each component is a multiple of its column of U, so the two have the same correlation "
            "with y. Use `np.corrcoef` in a loop, and square.",
        ],
        reasoning="A component's variance is d²/n, so its share is d²/Σd². Its pattern u has mean "
        "0 and length 1, so its squared correlation with y is (uᵀy_c)²/(y_cᵀy_c). The first "
        "shares always fall from one component to the next. The second need not.",
        inputs=arrays(
            ([[1, 10], [2, 30], [3, 20], [4, 50]], [3, 1, 5, 4]),
            ([[0, 5], [1, 1], [3, 2], [4, 0], [7, 1]], [2, 0, 4, 1, 9]),
        ),
        general=regression,
        mistakes={
            "A variance goes with the square of the singular value.": _shares_by_size,
            "Standardise first: divide each centred column by its standard deviation.": (
                _shares_unscaled
            ),
            "The shares of y need not add up to 1. No component explains the residuals.": (
                _shares_of_the_fit
            ),
        },
    ),
    Exercise(
        "fifty-samples",
        fifty_samples,
        clue=[
            "Which column of the table is about rows that the fit has not seen?",
            "What must you measure to work out even one principal component? And which method "
            "kept the shortest list of channels?",
        ],
        reasoning="The cross-validated error is lowest at m = 10. Every component is a blend of "
        "all 100 channels, so PCR needs them all. The net keeps whole bands, while the lasso "
        "keeps a channel or two from each, which is what a cheap instrument needs.",
        mistakes={
            "Two components hold nearly all the features' variance. How do they predict?": {"m": 2},
            "Training error always falls as m grows. Judge by cross-validation.": {"m": 35},
            "That is the number of components. How many channels go into each?": {"channels": 10},
            "The net's list is steadier, but it is longer.": {"method": "net"},
            "PCR drops directions. Does it drop any channels?": {"method": "pcr"},
        },
    ),
    Exercise(
        "net-as-lasso",
        net_as_lasso,
        clue=[
            "Suppose that a new row has the number a in column j, zeros elsewhere, and a target "
            "of 0. What is its squared residual?",
            "It is a²wⱼ², and we want λ₂wⱼ². `np.eye` makes the rows, and `np.vstack` stacks them.",
        ],
        reasoning="New row j predicts √λ₂·wⱼ for a target of 0, and so adds λ₂wⱼ² to RSS. "
        "Together the new rows add the whole squared penalty, and the lasso adds the other.",
        inputs=arrays(([[1], [2]], [3, 4], 9), ([[1, 0], [1, 1], [0, 2]], [1, 4, 2], 4)),
        general=lambda rng: (*regression(rng), positive(rng)),
        mistakes={
            "RSS squares each residual, so the new rows need the square root of λ₂.": (
                lambda X, y, l2: net_as_lasso(X, y, l2**2)
            ),
        },
    ),
]
