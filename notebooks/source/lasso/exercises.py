"""Exercises of lesson 04."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def soft_threshold(z: Array, t: float) -> Array:
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def first_knot(X: Array, y: Array) -> float:
    return 2 * np.abs(X.T @ y).max()


def non_negative_lasso(X: Array, y: Array, lam: float, sweeps: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, x in enumerate(X.T):
            z = x @ (y - X @ w + x * w[j])
            w[j] = max(z - lam / 2, 0) / (x @ x)
    return w


def second_knot(n: int, rho: float, a: float, b: float) -> float:
    return 2 * n * (abs(b) + rho * b)


def related_but_zero() -> str:
    data = rl.datasets.load("prostate")
    fit = rl.lasso(data.X, data.y, 40, standardize=True)
    correlations = np.array([np.corrcoef(column, data.y)[0, 1] for column in data.X.T])
    return data.features[np.argmax(np.abs(correlations) * (fit.coef == 0))]


def _descent(update: Callable[[float, float, float], float]) -> Callable[..., Array]:
    """Coordinate descent with another update, a function of z, λ and the column's ‖x‖²."""

    def mistake(X: Array, y: Array, lam: float, sweeps: int) -> Array:
        w = np.zeros(X.shape[1])
        for _ in range(sweeps):
            for j, x in enumerate(X.T):
                w[j] = update(x @ (y - X @ w + x * w[j]), lam, x @ x)
        return w

    return mistake


_ordinary = _descent(lambda z, lam, square: np.sign(z) * max(abs(z) - lam / 2, 0) / square)


def _values_and_threshold(rng: Generator) -> tuple[Array, float]:
    z = column(rng)
    return z, float(f"{np.median(np.abs(z)) * rng.uniform(0.3, 1.2):.2g}")


def _centred(rng: Generator) -> tuple[Array, Array]:
    X, y = regression(rng)
    return X - X.mean(axis=0), y - y.mean()


def _two_features(rng: Generator) -> tuple[int, float, float, float]:
    a, rho = positive(rng), round(rng.uniform(-0.95, 0.95), 2)
    share = rng.choice([-1, 1]) * rng.uniform(0.1, 0.9)
    return int(rng.integers(5, 200)), rho, a, float(f"{share * a:.2g}")


EXERCISES = [
    Exercise(
        "soft-threshold",
        soft_threshold,
        clue=[
            "Treat size and sign apart. Take t off the size, stop at zero, and put the sign back.",
            "`np.abs(z)` is the size, and `np.sign(z)` the sign. `np.maximum` compares entry by "
            "entry, so it can stop each one at zero.",
        ],
        reasoning="`np.abs(z) - t` shrinks the size, `np.maximum(…, 0)` makes the dead zone, and "
        "`np.sign(z)` restores the direction.",
        inputs=arrays(
            ([3], 1.0), ([-3], 1.0), ([0.5], 1.0), ([-4, -2, -0.5, 0, 1.5, 7], 2.0), ([-1, 2], 0.0)
        ),
        general=_values_and_threshold,
        called="my_soft_threshold",
        mistakes={
            "That is hard thresholding: the values that survive must also shrink by t.": [
                lambda z, t: z * (np.abs(z) > t),
                lambda z, t: z * (np.abs(z) >= t),
            ],
            "You lost the sign: negative values must stay negative.": lambda z, t: np.maximum(
                np.abs(z) - t, 0
            ),
            "You handled only positive z. A large negative "
            "value should survive too.": lambda z, t: np.maximum(z - t, 0),
            "Small values overshoot to the other side. They should stop at zero.": lambda z, t: (
                z - t * np.sign(z)
            ),
            "You used t / 2. The halving belongs to λ; here t "
            "is the threshold itself.": lambda z, t: soft_threshold(z, t / 2),
            "np.max(a, 0) is the largest entry along axis 0. You want np.maximum(a, 0).": (
                lambda z, t: np.sign(z) * np.max(np.abs(z) - t, 0)
            ),
            "That divides, as ridge does, and so never gives "
            "a zero. Subtract instead.": lambda z, t: z / (1 + t),
        },
    ),
    Exercise(
        "first-knot",
        first_knot,
        clue=[
            "There are two bugs. With w = 0 the residual is y. When does soft thresholding leave "
            "a coefficient at zero?",
            "Feature j stays at zero while |xⱼᵀy| ≤ λ/2. That must hold for every entry of `X.T @ "
            "y`, whichever its sign.",
        ],
        reasoning="A feature with a large *negative* pull enters just as early as one "
        "with a positive one, so we need the absolute value. The threshold is λ/2, so λ is twice "
        "the largest.",
        inputs=arrays(
            ([[-1], [1]], [-2, 2]),
            ([[-1], [1]], [2, -2]),
            ([[1, -2], [0, 3], [-1, -1]], [2, -3, 1]),
        ),
        general=_centred,
        mistakes={
            "The threshold is λ/2, so λ is twice the largest pull.": [
                lambda X, y: np.abs(X.T @ y).max(),
                lambda X, y: (X.T @ y).max(),
            ],
            "You ignored negative pulls. Take absolute values before the maximum.": [
                lambda X, y: 2 * (X.T @ y).max(),
                lambda X, y: 2 * abs((X.T @ y).max()),
            ],
            "You took absolute values before summing. Products of opposite signs must be allowed "
            "to cancel: take the size of each whole pull.": lambda X, y: (
                2 * (np.abs(X).T @ np.abs(y)).max()
            ),
            "That is scikit-learn's alpha, which is λ / 2n.": lambda X, y: (
                first_knot(X, y) / (2 * len(y))
            ),
        },
    ),
    Exercise(
        "price-for-budget",
        lambda: 6000,
        clue=[
            "A budget is not a λ. Σ|w| falls as λ grows.",
            "Move the slider above until its readout shows Σ|w| just under 60, and read λ.",
        ],
        reasoning="At that λ the lasso spends 58.3, on four features. At the position before, "
        "5,000, it spends 61.9. A smaller budget takes a larger λ.",
        mistakes={
            "You took the budget for λ. They run in opposite directions: λ = 60 spends 136.": 60,
            "That spends 61.9, which is over the budget.": 5000,
        },
    ),
    Exercise(
        "related-but-zero",
        related_but_zero,
        clue=[
            "Fit the lasso, and list the features whose coefficient is zero. Then correlate each "
            "with the target.",
            "The fit is `rl.lasso(prostate.X, prostate.y, 40, standardize=True)`, and the first "
            "correlation is `np.corrcoef(prostate.X[:, 0], prostate.y)[0, 1]`.",
        ],
        reasoning="Its correlation with the target is 0.55, higher than that of prostate weight, "
        "which the lasso keeps. But it is correlated at about 0.67 with both `lcavol` and `svi`, "
        "which are in already. Its zero means redundant, and not irrelevant.",
        choices=["lcavol", "lweight", "age", "lbph", "svi", "lcp", "gleason", "pgg45", "none"],
        mistakes={
            "You read a zero as irrelevant. Compute the correlations: one is above 0.5.": "none",
            "That is the most correlated of all, but its coefficient is not zero.": "lcavol",
        },
    ),
    Exercise(
        "non-negative-lasso",
        non_negative_lasso,
        clue=[
            "Go back to the three cases for one coefficient. Which of them is now ruled out, and "
            "what is the best that is allowed in its place?",
            "For wⱼ ≥ 0 the cost is a parabola, lowest at (c − λ/2) / xᵀx. If that is "
            "negative, the best allowed value is 0. Apply this in every update, so that the other "
            "coefficients can respond.",
        ],
        reasoning="The negative case is gone, so the dead zone stretches from λ/2 all the way "
        "down: wⱼ = max(c − λ/2, 0) / xᵀx. Clipping an ordinary lasso afterwards is not the "
        "same, as its other coefficients were fitted to go with the negative ones.",
        inputs=arrays(
            ([[1], [-1]], [3, -3], 2.0, 1),
            ([[1], [-1]], [-3, 3], 2.0, 1),
            ([[1, 1], [2, 1], [0, 1]], [1, 5, -3], 1.0, 2),
            ([[1, 1], [2, 1], [0, 1]], [3, 5, 2], 1.0, 3),
        ),
        general=lambda rng: (*regression(rng), positive(rng), int(rng.integers(1, 5))),
        mistakes={
            "That is the ordinary lasso: it lets coefficients go negative.": _ordinary,
            "You clipped at the end. The other coefficients were fitted to go with the negative "
            "ones, so the limit belongs inside each update.": lambda X, y, lam, sweeps: np.maximum(
                _ordinary(X, y, lam, sweeps), 0
            ),
            "A negative pull must give zero. Without its sign, the fit goes backwards.": _descent(
                lambda z, lam, square: max(abs(z) - lam / 2, 0) / square
            ),
            "The threshold is λ/2, and not λ.": _descent(
                lambda z, lam, square: max(z - lam, 0) / square
            ),
            "You lost the penalty. A positive coefficient still pays λ for each unit.": _descent(
                lambda z, lam, square: max(z, 0) / square
            ),
            "Subtract λ/2 first, and then divide by the column's xᵀx.": [
                _descent(lambda z, lam, square: max(z - lam / 2, 0)),
                _descent(lambda z, lam, square: max(z / square - lam / 2, 0)),
            ],
        },
    ),
    Exercise(
        "second-knot",
        second_knot,
        clue=[
            "The residual of least squares is perpendicular to both columns. So x₁ᵀy = n(a + ρb), "
            "and x₂ᵀy = n(ρa + b). While only the first feature is in, what is w₁?",
            "Soft thresholding gives w₁ = a + ρb − λ/2n. The second feature enters when x₂ᵀ(y − "
            "x₁w₁) reaches λ/2 in size. It enters with the sign of b, so treat the two signs "
            "apart.",
        ],
        reasoning="With the first feature alone, the second's pull is "
        "nb(1 − ρ²) + ρλ/2. That reaches λ/2 at λ = 2nb(1 + ρ) if b is positive, and −λ/2 at λ = "
        "−2nb(1 − ρ) if b is negative.",
        inputs=[
            (10, 0.0, 2.0, 1.0),
            (10, 0.4, 2.0, 0.8),
            (10, 0.0, 2.0, -1.0),
            (10, 0.5, 3.0, -1.0),
        ],
        general=_two_features,
        forbidden={
            "lasso lasso_path Lasso lars_path minimize brentq bisect linspace geomspace range": (
                "Find the knot on paper, and return a formula, with no fitting or searching."
            )
        },
        mistakes={
            "That is right for a positive b. A negative one enters when its pull reaches −λ/2.": [
                lambda n, rho, a, b: 2 * n * b * (1 + rho),
                lambda n, rho, a, b: 2 * n * abs(b) * (1 + rho),
            ],
            "That is its pull on y itself. The first feature is in by now, so use the residual.": [
                lambda n, rho, a, b: 2 * n * abs(rho * a + b),
                lambda n, rho, a, b: 2 * n * (rho * a + b),
            ],
            "You gave the first feature its unshrunken coefficient. Its w₁ "
            "depends on λ too.": lambda n, rho, a, b: 2 * n * abs(b) * (1 - rho**2),
            "That is the first knot, where w₁ enters.": lambda n, rho, a, b: 2 * n * (a + rho * b),
            "The threshold is λ/2, so λ is twice that.": lambda n, rho, a, b: (
                second_knot(n, rho, a, b) / 2
            ),
        },
    ),
    Exercise(
        "audit-a-lasso",
        lambda: "C",
        clue=[
            "When the lasso has finished, what is the pull of a feature "
            "that is in? And of one that is out?",
            "The features that are in are tied at ±λ/2, with the signs of their coefficients. Are "
            "these tied? If so, at what value?",
        ],
        reasoning="Every feature that is in has a pull of ±1,000, with the sign of its "
        "coefficient, and the others have less. So this is a finished lasso, with λ/2 = "
        "1,000. Code that thresholds at λ in place of λ/2 would do this. The check needs no "
        "second solver.",
        choices=["A", "B", "C", "D", "E"],
        mistakes={
            "The tie is at λ/2, and not at λ. For λ = 1,000 it would be at 500.": "A",
            "You halved the wrong way: the tie is at half of λ.": "B",
            "An unfinished descent leaves the pulls uneven. Those of the features that "
            "are in are tied, and a feature that is out may have any smaller one.": "D",
            "Least squares leaves a residual perpendicular to its columns, so after a refit their "
            "pulls would be zero.": "E",
        },
    ),
]
