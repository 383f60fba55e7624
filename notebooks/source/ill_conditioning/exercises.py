"""Exercises of lesson 08."""

from collections.abc import Callable

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression, table


def shrinkage_factors(d: Array, lam: float) -> Array:
    return d**2 / (d**2 + lam)


def degrees_of_freedom(d: Array, lam: float) -> float:
    return np.sum(d**2 / (d**2 + lam))


def condition_number(X: Array) -> float:
    d = np.linalg.svd(X, compute_uv=False)
    return d.max() / d.min()


def _through_the_square(X: Array, power: float) -> object:
    """Beyond 1e7, the smallest singular value of XᵀX is lost in rounding."""
    return ... if condition_number(X) > 1e7 else condition_number(X.T @ X) ** power


def meat_directions() -> float:
    meat = rl.datasets.load("meatspec").subset(slice(40))
    return round(float(rl.effective_df(meat.X, 0.1, standardize=True)))


def truncated_svd(X: Array, y: Array, tol: float) -> Array:
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    keep = d > tol * d.max()
    return Vt[keep].T @ (U[:, keep].T @ y / d[keep])  # centred patterns ignore the mean of y


def best_penalty(d: float, a: float, sigma: float) -> tuple[float, float]:
    return sigma**2 / a**2, sigma**2 * a**2 / (d**2 * a**2 + sigma**2)


def _with_factors(X: Array, y: Array, factors: Callable[[Array], Array]) -> Array:
    U, d, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return Vt.T @ (factors(d) * (U.T @ y))


EXERCISES = [
    Exercise(
        "shrinkage-factors",
        shrinkage_factors,
        clue=[
            "At λ = 0 every factor must be 1, and a huge λ must send it towards 0.",
            "It is a contest between d² and λ. When they tie, the factor is a half.",
        ],
        general=lambda rng: (np.abs(column(rng)), positive(rng)),
        reasoning="Ridge multiplies the least-squares distance along each direction by "
        "d² / (d² + λ). That is nearly 1 for a strong direction, and nearly 0 for a weak one.",
        inputs=arrays(([2], 1.0), ([3, 0.5], 0.0), ([10, 2, 0.1], 4.0)),
        mistakes={
            "It is d², and not d, that competes with λ.": lambda d, lam: d / (d + lam),
            "That turns an amount into a distance. The share that is kept has d² on top.": (
                lambda d, lam: d / (d**2 + lam)
            ),
            "That is the share that ridge removes.": lambda d, lam: lam / (d**2 + lam),
        },
    ),
    Exercise(
        "degrees-of-freedom",
        degrees_of_freedom,
        clue=[
            "Each direction counts for the share of it that ridge keeps. At λ = 0 each must "
            "count 1.",
            "The share is a half when d² equals λ, and falls towards 0 as λ grows. Add the shares.",
        ],
        general=lambda rng: (np.abs(column(rng)), positive(rng)),
        reasoning="Direction j is multiplied by dⱼ² / (dⱼ² + λ), and the degrees of freedom are "
        "the sum of those factors. One with d² = λ counts for exactly a half.",
        inputs=arrays(([2], 1.0), ([3, 0.5], 0.0), ([10, 2, 0.1], 4.0)),
        mistakes={
            "The singular values must be squared: λ is added to those of XᵀX.": lambda d, lam: (
                np.sum(d / (d + lam))
            ),
            "d / (d² + λ) turns Uᵀy into coefficients. The share that is kept has d² on top.": (
                lambda d, lam: np.sum(d / (d**2 + lam))
            ),
            "You added up the shares that ridge removes, not those that it keeps.": (
                lambda d, lam: np.sum(lam / (d**2 + lam))
            ),
        },
    ),
    Exercise(
        "condition-number",
        condition_number,
        clue=[
            "Try it on `np.diag([10, 1])`, whose condition number is 10. Whose singular values "
            "is it using?",
            "Do not form XᵀX at all: `np.linalg.svd(X, compute_uv=False)` takes any table.",
        ],
        general=lambda rng: (table(rng),),
        reasoning="The singular values of XᵀX are the squares of those of X. A square root would "
        "mend the easy cases, but forming XᵀX has by then rounded the smallest one away. So take "
        "the SVD of X itself.",
        inputs=arrays(
            ([[10, 0], [0, 1]],), ([[1, 2], [3, 4], [5, 7]],), ([[1, 1], [1e-9, 0], [0, 1e-9]],)
        ),
        tolerance=1e-4,
        mistakes={
            "That is the condition number of XᵀX, which is the square of that of X.": lambda X: (
                _through_the_square(X, 1)
            ),
            "The square root comes too late: forming XᵀX has already lost the weakest direction.": (
                lambda X: _through_the_square(X, 0.5)
            ),
            "That is upside down: the largest singular value goes on top.": lambda X: (
                1 / condition_number(X)
            ),
        },
    ),
    Exercise(
        "read-directions",
        lambda: 4,
        clue=[
            "A direction keeps more than half when d² > λ. So compare each d with √λ.",
            "√λ is 0.001. Count the singular values above it.",
        ],
        reasoning="√λ is 0.001. Four singular values lie above it: about 1.8, 0.34, 0.036 and "
        "0.0025.",
        mistakes={"You compared d with λ. It is d² that competes with λ.": 6},
    ),
    Exercise(
        "meat-directions",
        meat_directions,
        clue=[
            "`rl.effective_df` takes X, λ and `standardize=True`. Use only the first 40 rows.",
            'The rows are `rl.datasets.load("meatspec").X[:40]`.',
        ],
        reasoning="The hundred channels move together so closely that ridge is really fitting "
        "only a handful of directions. That is how 40 rows could be enough.",
        tolerance=0.1,
        mistakes={
            "That is the number of features. Ridge uses only a share of each direction.": 100,
            "That is about the rank, which is what least squares would use.": 39,
        },
    ),
    Exercise(
        "truncated-svd",
        truncated_svd,
        clue=[
            "Start from `ridge_by_svd`. A direction that is kept gets the least-squares distance, "
            "and any other gets 0.",
            "Loop over the directions. If `d[j]` is above `tol * d[0]`, add `Vt[j]` times its "
            "distance to w. Test before you divide, as a singular value can be zero.",
        ],
        reasoning="Each direction that is kept contributes (uᵀy / d)·v, as in least squares. The "
        "rest are never divided by. Of two copies of a column, each gets half the coefficient.",
        inputs=arrays(
            ([[3, 1], [-1, 1], [1, 2], [1, 0]], [5, 1, 4, 2], 0.6),
            ([[1, 1], [2, 2], [6, 6]], [2, 4, 12], 1e-6),
            ([[1, 7], [2, 7], [6, 7]], [2, 4, 12], 1e-6),
        ),
        general=lambda rng: (*regression(rng, p=4), positive(rng, 0.01, 0.5)),
        forbidden={
            "lstsq pinv LinearRegression pcr": "That makes the cut for you. Start from the SVD."
        },
        mistakes={
            "The cut-off is relative: `tol` times the largest singular value.": (
                lambda X, y, tol: _with_factors(X, y, lambda d: (d > tol) / np.maximum(d, tol))
            ),
            "Centre X before you take its SVD.": lambda X, y, tol: (
                np.linalg.pinv(X, tol) @ (y - y.mean())
            ),
            "That is ridge, whose factors fade. Here each is 1 or 0.": (
                lambda X, y, tol: _with_factors(X, y, lambda d: d / (d**2 + tol))
            ),
            "A direction that is kept must still be divided by its singular value.": (
                lambda X, y, tol: _with_factors(X, y, lambda d: d > tol * d[0])
            ),
        },
    ),
    Exercise(
        "best-penalty",
        best_penalty,
        clue=[
            "Differentiate with respect to λ by the quotient rule, and set the top to zero.",
            "After cancelling one d² + λ, the top is 2λa²(d² + λ) − 2(λ²a² + σ²d²). Two terms "
            "cancel. Then put your λ back into E.",
        ],
        reasoning="The derivative is 2d²(λa² − σ²) / (d² + λ)³, which turns from negative to "
        "positive at λ = σ² / a². There E is σ²a² / (d²a² + σ²).",
        inputs=[(1.0, 2.0, 1.0), (3.0, -0.5, 2.0)],
        general=lambda rng: (positive(rng), positive(rng) * rng.choice([-1, 1]), positive(rng)),
        forbidden={
            "minimize minimize_scalar brentq fsolve argmin": "Find the minimum on paper, not by "
            "a search."
        },
        mistakes={
            "Your λ is upside down: more noise should call for a larger penalty.": [
                lambda d, a, s: (a**2 / s**2, best_penalty(d, a, s)[1]),
                lambda d, a, s: (
                    a**2 / s**2,
                    (a**6 / s**4 + s**2 * d**2) / (d**2 + a**2 / s**2) ** 2,
                ),
            ],
            "Your λ is right, but σ² / d² is the error of least squares, at λ = 0.": (
                lambda d, a, s: (s**2 / a**2, s**2 / d**2)
            ),
            "Return λ first, and then the error.": lambda d, a, s: best_penalty(d, a, s)[::-1],
        },
    ),
    Exercise(
        "shakiest-table",
        lambda: "C",
        clue=[
            "Noise of size σ moves the coefficients by about σ / d along each direction. Which d "
            "matters most?",
            "The smallest singular value is the largest over κ. Use the standardised κ.",
        ],
        reasoning="Noise is magnified by 1 over the smallest singular value, which is the largest "
        "over κ. That is about 0.15 in C, and above 2 in all the others. κ is only a ratio: it "
        "knows nothing of how many rows there are.",
        choices=["A", "B", "C", "D"],
        mistakes={
            "That huge κ comes from the units alone, and standardising removes it.": "A",
            "Its columns are the nearest copies, but κ is only a ratio. So many rows make even "
            "the weakest direction strong.": "B",
            "It has the fewest rows, but its columns are far from copies, so no direction is "
            "much weaker than the strongest.": "D",
        },
    ),
]
