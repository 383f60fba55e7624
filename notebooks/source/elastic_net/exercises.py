"""Exercises of lesson 13."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def net_update(x: Array, r: Array, lam: float, mix: float) -> float:
    z = x @ r
    return np.sign(z) * max(abs(z) - lam * mix / 2, 0) / (x @ x + lam * (1 - mix))


def posterior_mode(X: Array, y: Array, sigma: float, centre: Array, width: Array) -> Array:
    lams = sigma**2 / width**2
    return centre + np.linalg.solve(X.T @ X + np.diag(lams), X.T @ (y - X @ centre))


def each_copy(z: float, q: float, copies: int, lam: float, mix: float) -> float:
    return np.sign(z) * max(abs(z) - lam * mix / 2, 0) / (copies * q + lam * (1 - mix))


def _soft(z: float, threshold: float) -> float:
    return np.sign(z) * max(abs(z) - threshold, 0)


def _mix(rng: Generator) -> float:
    return int(rng.integers(1, 10)) / 10


def _an_update(rng: Generator) -> tuple:
    x, r = column(rng, 6), column(rng, 6)
    size = abs(float(x @ r)) + 0.1  # so that some draws are in the dead zone, and some are not
    return x, r, positive(rng, size / 2, 10 * size), _mix(rng)


def _a_prior(rng: Generator) -> tuple:
    X, y = regression(rng)
    p = X.shape[1]
    width = np.array([positive(rng, 0.05, 2) for _ in range(p)])
    return X, y, positive(rng), np.round(rng.normal(size=p), 1), width


def _some_copies(rng: Generator) -> tuple:
    z, copies = round(rng.normal(0, 10), 1), int(rng.integers(2, 7))
    return z, positive(rng), copies, positive(rng, 1, 50), _mix(rng)


EXERCISES = [
    Exercise(
        "net-update",
        net_update,
        clue=[
            "The lasso subtracts, and ridge divides. The net does both, each with its share of λ.",
            "Soft-threshold `x @ r` at half the L1 weight. Add the L2 weight to `x @ x`.",
        ],
        reasoning="The L1 weight is λ·mix, and half of it is the threshold. The L2 weight is "
        "λ(1 − mix), and it joins ‖x‖² in the denominator.",
        inputs=arrays(
            ([1, 2], [3, 4], 4, 0.75), ([1, -2], [1, 3], 2, 0.2), ([1, 1], [2, -1], 8, 0.5)
        ),
        general=_an_update,
        mistakes={
            "The threshold is half the L1 weight, because the derivative of RSS brings a 2.": (
                lambda x, r, lam, mix: _soft(x @ r, lam * mix) / (x @ x + lam * (1 - mix))
            ),
            "The shares are swapped: `mix` belongs to the L1 penalty.": (
                lambda x, r, lam, mix: net_update(x, r, lam, 1 - mix)
            ),
            "You subtracted, but the L2 weight is missing from the denominator.": (
                lambda x, r, lam, mix: _soft(x @ r, lam * mix / 2) / (x @ x)
            ),
        },
    ),
    Exercise(
        "posterior-mode",
        posterior_mode,
        clue=[
            "Write down minus the logarithm of the posterior, and multiply it by 2σ². Each "
            "coefficient gets its own λ, which charges for its distance from its centre.",
            "Solve for the departure from the centre. That is ridge on `y - X @ centre`, with "
            "`np.diag(sigma**2 / width**2)` in place of λI.",
        ],
        reasoning="The mode minimises RSS + Σ λⱼ(wⱼ − centreⱼ)², with λⱼ = σ²/widthⱼ². In terms "
        "of the departure from the centre, that is ridge on what the centre leaves of y.",
        inputs=arrays(
            ([[1], [2]], [3, 4], 2, [1], [0.5]),
            ([[1, 0], [1, 1], [0, 2]], [1, 4, 2], 3, [2, -1], [0.5, 2]),
        ),
        general=_a_prior,
        mistakes={
            "You shrank towards zero. This prior pulls each coefficient towards its centre.": (
                lambda X, y, sigma, centre, width: posterior_mode(X, y, sigma, 0 * centre, width)
            ),
            "You added the centre, but did not first take its predictions out of y.": (
                lambda X, y, sigma, centre, width: (
                    centre + posterior_mode(X, y, sigma, 0 * centre, width)
                )
            ),
            "That is the departure from the centre. Add the centre back.": (
                lambda X, y, sigma, centre, width: (
                    posterior_mode(X, y, sigma, centre, width) - centre
                )
            ),
            "Each λ is a ratio of variances, the noise's over the prior's: σ² / width².": [
                lambda X, y, sigma, centre, width: posterior_mode(X, y, 1, centre, width),
                lambda X, y, sigma, centre, width: posterior_mode(
                    X, y, sigma**0.5, centre, width**0.5
                ),
            ],
        },
    ),
    Exercise(
        "each-copy",
        each_copy,
        clue=[
            "The copies share equally, so call each coefficient w. The prediction is then "
            "copies · w · x, and each penalty is paid once for every copy.",
            "Expand the RSS, drop ‖y‖², and divide by the number of copies. What is left is "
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
        "more-rows-worse",
        lambda: "B",
        clue=[
            "Count the unknowns, the intercept included, and compare them with the rows.",
            "The peak is at p = n − 1. Which plans move towards it, and which one removes it?",
        ],
        reasoning="With ten features the peak is at 11 rows, and the team has been climbing it. "
        "A and D both land on its top. C steps away from it, but throws away half the data. Ridge "
        "fades the weak directions that cause the peak, and keeps every row.",
        choices="ABCD",
        mistakes={
            "More rows help in the end, but 11 rows for 11 unknowns is the top of the peak.": "A",
            "That beats ten rows, as the table shows. But the rows are not at fault, and another "
            "plan does better by keeping them all.": "C",
            "A unique solution need not be a stable one. Nine features and an intercept on ten "
            "rows is the top of the peak.": "D",
        },
    ),
]
