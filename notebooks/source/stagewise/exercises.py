"""Exercises of lesson 05."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, regression


def best_move(Z: Array, r: Array) -> tuple[int, float]:
    pulls = Z.T @ r
    j = int(np.abs(pulls).argmax())
    return j, np.sign(pulls[j])


def walk(Z: Array, y: Array, eps: float, steps: int) -> Array:
    w = np.zeros(Z.shape[1])
    for _ in range(steps):
        pulls = Z.T @ (y - Z @ w)
        j = np.abs(pulls).argmax()
        w[j] += eps * np.sign(pulls[j])
    return w


def halving_walk(Z: Array, y: Array, eps: float, rounds: int) -> Array:
    w = np.zeros(Z.shape[1])
    for _ in range(rounds):
        pulls = Z.T @ (y - Z @ w)
        j = np.abs(pulls).argmax()
        if abs(pulls[j]) > eps * len(y) / 2:
            w[j] += eps * np.sign(pulls[j])
        else:
            eps /= 2
    return w


def largest_gap(eps: float, rho: float) -> float:
    return eps / (2 * (1 - abs(rho)))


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


def _halving(
    helps: Callable[[float, float, int], bool], move_too: bool = False
) -> Callable[..., Array]:
    """The halving walk with another test of |xᵀr|, ε and n, or with a move after each halving."""

    def mistake(Z: Array, y: Array, eps: float, rounds: int) -> Array:
        w = np.zeros(Z.shape[1])
        for _ in range(rounds):
            j, sign = best_move(Z, r := y - Z @ w)
            good = helps(abs(float(Z[:, j] @ r)), eps, len(y))
            eps = eps if good else eps / 2
            w[j] += eps * sign * (good or move_too)
        return w

    return mistake


def _standardised(rng: Generator) -> tuple[Array, Array]:
    X, y = regression(rng)
    return (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()


def _walk_inputs(rng: Generator) -> tuple[Array, Array, float, int]:
    return *_standardised(rng), positive(rng, 0.2, 2), int(rng.integers(5, 16))


SQUARE = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
EXERCISES = [
    Exercise(
        "best-move",
        best_move,
        clue=[
            "Every move pays the same fee. Which feature earns the largest reward, and which way "
            "must it step?",
            "`Z.T @ r` gives every feature's pull at once. Find the "
            "one that is largest in size, and step the way that it points.",
        ],
        reasoning="A step the way that a feature pulls changes RSS by −2ε|pull| + ε²n. The last "
        "term is the same for all, so the strongest pull wins.",
        inputs=arrays(
            (SQUARE, [3, 1, -1, -3]),
            (SQUARE, [-2, 4, -4, 2]),
            (SQUARE, [-4, -1, 2, 3]),
            ([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [1, 3, 2, -6]),
            ([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], [2, -7, 2.5, 2.5]),
        ),
        general=_standardised,
        mistakes={
            "You looked only at positive pulls. A large negative one is as useful.": (
                lambda Z, r: ((Z.T @ r).argmax(), np.sign((Z.T @ r).max()))
            ),
            "The sign is the wrong way round: step with the pull, not against it.": (
                lambda Z, r: (best_move(Z, r)[0], -best_move(Z, r)[1])
            ),
            "You returned the pull. Only its sign is used: the step is always ε.": (
                lambda Z, r: (j := best_move(Z, r)[0], Z[:, j] @ r)
            ),
        },
    ),
    Exercise(
        "stagewise-walk",
        walk,
        clue=[
            "There are two bugs. What should it return after no steps at all?",
            "Do the pulls change from one step to the next? They should use what the fit so far "
            "leaves of y.",
        ],
        reasoning="The walk starts at zero, so that features that are never chosen stay out. And "
        "each step must look at the *current* residual, or the first feature wins for ever.",
        inputs=arrays(
            (SQUARE, [3, 1, -1, -3], 0.5, 0),
            (SQUARE, [3, 1, -1, -3], 0.3, 2),
            (SQUARE, [3.1, 1.2, -1.3, -3], 0.3, 7),
            (SQUARE, [-1.1, -4.2, 4.4, 0.9], 0.4, 8),
        ),
        general=_walk_inputs,
        mistakes={
            "You started the weights at 1. Start at 0, so that unused features stay out.": [
                lambda Z, y, eps, steps: 1 + walk(Z, y - Z.sum(axis=1), eps, steps),
                lambda Z, y, eps, steps: 1 + _stale(Z, y, eps, steps),
            ],
            "You measure the pulls on y at every step. Use the residual, y − Zw.": _stale,
            "You only step upwards. Pick the pull that is largest "
            "in size, and use its sign.": _upwards,
            "That is stepwise, which refits in full. Stagewise "
            "moves one coefficient by ε.": _stepwise,
        },
    ),
    Exercise(
        "next-blood-test",
        first_blood_test_after_s5,
        clue=[
            'Load the table with `rl.datasets.load("diabetes")`, give its `.frame` and `.y` to '
            "`rl.stagewise`, and draw the result with `plots.trace`.",
            "A feature enters at the first row of the path's `.coefs` where its column is not "
            "zero. Compare those rows for the blood tests. Some never enter.",
        ],
        reasoning="The order is `bmi`, `s5`, `bp`, `s3`, just as on the lasso path of lesson 04. "
        "Each of them is moving one way, so the two methods agree. The order is "
        "greedy, so refit before concluding that these are the best two tests.",
        choices=["s1", "s2", "s3", "s4", "s6"],
        mistakes={
            "s4 is more correlated with the target, but stagewise looks at the residual.": "s4",
            "s1 has the largest least-squares coefficient, but enters late.": "s1",
        },
    ),
    Exercise(
        "halving-walk",
        halving_walk,
        clue=[
            "Find the best move as before. Then decide whether to take it: the lesson has a "
            "formula for the change in RSS.",
            "The best move changes RSS by −2ε|xⱼᵀr| + ε²n, with n = `len(y)`. If that is "
            "negative, move. If not, halve ε, and let the round end there.",
        ],
        reasoning="The best move lowers RSS only while |xⱼᵀr| > εn/2. Refusing the others means "
        "that RSS never rises, so the walk cannot oscillate. It takes long steps while they "
        "help, and short ones only when it must.",
        inputs=arrays(
            (SQUARE, [2.7, 2.7, -2.7, -2.7], 1.0, 2),
            (SQUARE, [0.4, 0.4, -0.4, -0.4], 1.0, 1),
            (SQUARE, [0.4, 0.4, -0.4, -0.4], 1.0, 2),
            (SQUARE, [0.1, 0.1, -0.1, -0.1], 1.0, 4),
            (SQUARE, [-1.4, -4.2, 4.2, 1.4], 1.0, 8),
        ),
        general=_walk_inputs,
        mistakes={
            "You always move, even when the best move raises RSS.": walk,
            "A round either moves or halves ε. After halving, wait for the next round, which "
            "tests the shorter step.": _halving(
                lambda pull, eps, n: pull > eps * n / 2, move_too=True
            ),
            "Your test lost n. The change in RSS is −2ε|xⱼᵀr| + ε²n.": _halving(
                lambda pull, eps, n: pull > eps / 2
            ),
            "You halve too soon. A step that overshoots still helps, if it lands nearer than it "
            "began: the test is |xⱼᵀr| > εn/2.": _halving(lambda pull, eps, n: pull > eps * n),
        },
    ),
    Exercise(
        "largest-gap",
        largest_gap,
        clue=[
            "Let d be least squares minus w. The residual of least squares is perpendicular to "
            "both columns, so x₁ᵀr / n = d₁ + ρd₂, and x₂ᵀr / n = ρd₁ + d₂.",
            "Call those g₁ and g₂. No move helps while both are at most ε/2 in size. Solve for "
            "d₁, and choose the g₁ and g₂ that make it largest, for either sign of ρ.",
        ],
        reasoning="The gap is (g₁ − ρg₂) / (1 − ρ²), where each g is a feature's pull, "
        "divided by n. Each can be as large as ε/2, with either sign, so the top can "
        "reach (1 + |ρ|)ε/2. Then 1 + |ρ| cancels.",
        inputs=[(1.0, 0.0), (1.0, 0.5), (0.1, 0.97), (1.0, -0.5)],
        general=lambda rng: (positive(rng, 0.001, 2), round(rng.uniform(-0.99, 0.99), 2)),
        forbidden={
            "solve inv pinv lstsq linprog minimize linspace meshgrid stagewise quick_stagewise": (
                "Solve the two equations on paper, and return a formula in eps and rho."
            )
        },
        mistakes={
            "That holds for uncorrelated features. With correlated ones, a gap in one coefficient "
            "can hide behind a gap in the other.": lambda eps, rho: eps / 2,
            "That is right for a positive ρ. A negative one makes a valley that is just as "
            "narrow.": lambda eps, rho: eps / (2 * (1 - rho)),
            "You set the second pull to zero. It too can be as large as ε/2.": lambda eps, rho: (
                eps / (2 * (1 - rho**2))
            ),
            "That is the gap across the valley. The one along it is larger.": [
                lambda eps, rho: eps / (2 * (1 + rho)),
                lambda eps, rho: eps / (2 * (1 + abs(rho))),
            ],
            "A move stops helping at |xⱼᵀr| / n = ε/2, and not at ε.": lambda eps, rho: (
                eps / (1 - abs(rho))
            ),
        },
    ),
    Exercise(
        "next-walk",
        lambda: "D",
        clue=[
            "Compare the last three rows. Has the walk arrived, begun to overfit, or got stuck? "
            "And does the held-out error ever turn clearly upwards?",
            "After m steps, Σ|w| is at most mε. Work that out for each run, and look in the table "
            "at how good a fit so large a budget has bought.",
        ],
        reasoning="By step 300 the walk oscillates, with the held-out MSE near the training "
        "MSE: it is stuck, with no sign of overfitting. So it needs a smaller ε, and enough "
        "steps to spend at least as much as before. The held-out MSEs of A to E are 14.3, 10.6, "
        "31.0, 7.8 and 31.4.",
        choices=["A", "B", "C", "D", "E"],
        mistakes={
            "Stopping early cures overfitting, but here the held-out error is higher at step 100 "
            "than at step 400.": "A",
            "The walk is oscillating: step 400 is where step 300 was. More steps of that size "
            "only repeat it.": "B",
            "A finer step is not enough. This run can spend at most 4,000 × 0.02 = 80, and the "
            "table shows how poor the fit still is at about that budget.": "C",
            "A step a tenth as long needs ten times as many. This run can spend at most 400 × 0.2 "
            "= 80.": "E",
        },
    ),
]
