"""Exercises of lesson 05."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def best_move(Z: Array, r: Array) -> tuple[int, float]:
    inner = Z.T @ r
    j = int(np.abs(inner).argmax())
    return j, np.sign(inner[j])


def walk(Z: Array, y: Array, eps: float, steps: int) -> Array:
    w = np.zeros(Z.shape[1])
    for _ in range(steps):
        inner = Z.T @ (y - Z @ w)
        j = np.abs(inner).argmax()
        w[j] += eps * np.sign(inner[j])
    return w


def first_blood_test_after_s5() -> str:
    data = rl.datasets.load("diabetes")
    path = rl.stagewise(data.X, data.y, eps=0.5, steps=150)
    moved = np.abs(np.diff(path.coefs, axis=0)).argmax(axis=1)
    names = [data.features[j] for j in moved]
    return next(name for name in names if name in ["s1", "s2", "s3", "s4", "s6"])


def _stale(Z: Array, y: Array, eps: float, steps: int) -> Array:
    return walk(Z, y, eps * steps, min(steps, 1))


def _upwards(Z: Array, y: Array, eps: float, steps: int) -> Array:
    w = np.zeros(Z.shape[1])
    for _ in range(steps):
        w[(Z.T @ (y - Z @ w)).argmax()] += eps
    return w


def _stepwise(Z: Array, y: Array, eps: float, steps: int) -> Array:
    w, chosen = np.zeros(Z.shape[1]), np.zeros(Z.shape[1], dtype=bool)
    for _ in range(steps):
        chosen[best_move(Z, y - Z @ w)[0]] = True
        w[chosen] = rl.ols(Z[:, chosen], y).coef
    return w


SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
EXERCISES = [
    Exercise(
        "best-move",
        best_move,
        clue="`Z.T @ r` gives every feature's inner product with the residual at once. Which is "
        "largest in size?",
        reasoning="A move changes RSS by −2δ·xⱼᵀr + ε²n. The last term is the same for all, so "
        "the best move has the inner product of largest size, and shares its sign.",
        inputs=arrays(
            (SQUARE, [3, 1, -1, -3]),
            (SQUARE, [-2, 4, -4, 2]),
            (SQUARE, [-4, -1, 2, 3]),
            ([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [1, 3, 1, -5]),
            ([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [2, -7, 2.5, 2.5]),
        ),
        mistakes={
            "You looked only at positive inner products. A large negative one is as useful.": (
                lambda Z, r: ((Z.T @ r).argmax(), np.sign((Z.T @ r).max()))
            ),
            "The sign is the wrong way round: step with the inner product, not against it.": (
                lambda Z, r: (best_move(Z, r)[0], -best_move(Z, r)[1])
            ),
            "You returned the inner product. Only its sign is used: the step is always ε.": (
                lambda Z, r: (j := best_move(Z, r)[0], Z[:, j] @ r)
            ),
        },
    ),
    Exercise(
        "stagewise-walk",
        walk,
        clue="There are two bugs. What should it return after no steps at all? And does `inner` "
        "change from one step to the next?",
        reasoning="The walk starts at zero, so that features that are never chosen stay out. And "
        "each step must look at the *current* residual, or the first feature wins for ever.",
        inputs=arrays(
            (SQUARE, [3, 1, -1, -3], 0.5, 0),
            (SQUARE, [3, 1, -1, -3], 0.3, 2),
            (SQUARE, [3.1, 1.2, -1.3, -3], 0.3, 7),
            (SQUARE, [-1.1, -4.2, 4.4, 0.9], 0.4, 8),
        ),
        mistakes={
            "You started the weights at 1. Start at 0, so that unused features stay out.": [
                lambda Z, y, eps, steps: 1 + walk(Z, y - Z.sum(axis=1), eps, steps),
                lambda Z, y, eps, steps: 1 + _stale(Z, y, eps, steps),
            ],
            "You correlate with y at every step. Use the residual, y − Zw.": _stale,
            "You only step upwards. Pick the inner product that is largest "
            "in size, and use its sign.": _upwards,
            "That is stepwise, which refits in full. Stagewise "
            "moves one coefficient by ε.": _stepwise,
        },
    ),
    Exercise(
        "next-blood-test",
        first_blood_test_after_s5,
        clue="Run `rl.stagewise` on `data.frame`, and look at `plots.trace(path)`. For the exact "
        "step at which each feature enters, use `(path.coefs != 0).argmax(axis=0)`, where 0 means "
        "never.",
        reasoning="The order is `bmi`, `s5`, `bp`, `s3`, just as on the lasso path of lesson 04. "
        "Each of them is moving one way, so the two methods agree. The order is "
        "greedy, so refit before concluding that these are the best two tests.",
        choices=["s1", "s2", "s3", "s4", "s6"],
        mistakes={
            "s4 is more correlated with the target, but stagewise looks at the residual.": "s4",
            "s1 has the largest least-squares coefficient, but enters late.": "s1",
        },
    ),
]
