"""Exercises of lesson 09."""

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, positive, regression


def lasso_alpha(lam: float, n: int) -> float:
    return lam / (2 * n)


def ridge_with_ones(X: Array, y: Array, lam: float) -> tuple[Array, float]:
    A = np.column_stack([np.ones(len(X)), X])
    penalty = lam * np.eye(A.shape[1])
    penalty[0, 0] = 0
    w = np.linalg.solve(A.T @ A + penalty, A.T @ y)
    return w[1:], w[0]


def ridge_as_least_squares(X: Array, y: Array, lam: float) -> Array:
    p = X.shape[1]
    taller = np.vstack([X, np.sqrt(lam) * np.eye(p)])
    return np.linalg.lstsq(taller, np.append(y, np.zeros(p)))[0]


def cost_of_raw_units() -> float:
    X = rl.datasets.load("prostate").X
    return (rl.condition_number(X) / rl.condition_number(X, standardize=True)) ** 2


def preconditioned(X: Array, y: Array, lam: float, steps: int) -> Array:
    s = np.linalg.norm(X, axis=0)
    B, penalties, c = X / s, lam / s**2, np.zeros(len(s))
    residual = direction = B.T @ y
    for _ in range(steps):
        bent = B.T @ (B @ direction) + penalties * direction
        length = (residual @ residual) / (direction @ bent)
        c, new = c + length * direction, residual - length * bent
        direction = new + (new @ new) / (residual @ residual) * direction
        residual = new
    return c / s


def best_step(d_max: float, d_min: float, lam: float) -> tuple[float, float]:
    steep, flat = d_max**2 + lam, d_min**2 + lam
    return 2 / (steep + flat), (steep - flat) / (steep + flat)


def _steps(X: Array, y: Array, s: Array, penalties: Array | float, steps: int) -> Array:
    """Where conjugate gradients ends on X / s: the best point in the span of its directions."""
    B = X / s
    M, b = B.T @ B + penalties * np.eye(len(s)), B.T @ y
    Q = (b / np.linalg.norm(b))[:, None]
    for _ in range(steps - 1):
        Q = np.linalg.qr(np.column_stack([Q, M @ Q[:, -1]]))[0]
    return Q @ np.linalg.solve(Q.T @ M @ Q, Q.T @ b)


def _lengths(X: Array) -> Array:
    return np.linalg.norm(X, axis=0)


def _penalised(X: Array, y: Array, lam: float, free: int | None = None) -> tuple[Array, float]:
    """Ridge with a column of ones first, and every unknown penalised but the `free` one."""
    A = np.column_stack([np.ones(len(X)), X])
    w = np.linalg.solve(A.T @ A + lam * np.diag(np.arange(A.shape[1]) != free), A.T @ y)
    return w[1:], w[0]


def _draw_ridge(rng: np.random.Generator) -> tuple:
    return *regression(rng), positive(rng)


def _draw_valley(rng: np.random.Generator) -> tuple:
    return positive(rng, 2, 30), positive(rng, 0.1, 1.5), positive(rng)


RIDGE_INPUTS = arrays(
    ([[0, 1], [2, 0], [4, 5]], [1, 2, 6], 2.0),
    ([[1, 0, 2, 5], [3, 1, 1, 0], [0, 4, 2, 2]], [2, -1, 5], 3.0),
)

EXERCISES = [
    Exercise(
        "convert-lambda",
        lasso_alpha,
        clue=[
            "Divide the whole of RSS + λΣ|w| by one number, so that it begins with RSS / 2n.",
            "That number is 2n. What then stands in front of Σ|w|?",
        ],
        general=lambda rng: (positive(rng, 0.1, 1000), int(rng.integers(5, 500))),
        reasoning="Dividing an objective by a constant does not move its minimum. Dividing ours "
        "by 2n gives RSS / 2n + (λ / 2n)Σ|w|, which is scikit-learn's.",
        inputs=[(8.0, 2), (4000.0, 442)],
        mistakes={
            "That is right for Ridge, but Lasso divides RSS by 2n.": lambda lam, n: lam,
            "The 2 is missing: Lasso divides RSS by 2n.": lambda lam, n: lam / n,
            "That converts the other way, from alpha to λ.": lambda lam, n: 2 * n * lam,
            "You multiplied by n: `lam / 2 * n` needs brackets.": lambda lam, n: lam / 2 * n,
        },
    ),
    Exercise(
        "free-intercept",
        ridge_with_ones,
        clue=[
            "Which entry of the identity penalises the intercept? No change of solver will help.",
            "The column of ones comes first, so its entry is at the top left.",
        ],
        general=_draw_ridge,
        reasoning="The penalty matrix says what each unknown costs. A zero in its first place "
        "makes the intercept free, and gives the same answer as centring.",
        inputs=RIDGE_INPUTS,
        forbidden={
            "mean average ridge Ridge": "Keep the column of ones, and mend the penalty, without "
            "centring."
        },
        mistakes={
            "The intercept is still penalised: its entry in the penalty matrix is λ.": _penalised,
            "You freed the last unknown, but the column of ones comes first.": (
                lambda X, y, lam: _penalised(X, y, lam, free=X.shape[1])
            ),
            "Return the coefficients first, and then the intercept.": (
                lambda X, y, lam: ridge_with_ones(X, y, lam)[::-1]
            ),
        },
    ),
    Exercise(
        "ridge-as-least-squares",
        ridge_as_least_squares,
        clue=[
            "Stack p rows under X, and p zeros under y. What must the new rows be, for their "
            "*squared* residuals to add up to λΣw²?",
            "The new rows are a multiple of `np.eye(X.shape[1])`, and the multiple gets squared.",
        ],
        general=_draw_ridge,
        forbidden={"solve inv ridge Ridge": "Let `np.linalg.lstsq` do the work, on a taller X."},
        reasoning="The new row j predicts √λ·wⱼ where the target is 0, so its squared residual is "
        "λwⱼ². This is the problem that `lsqr` solves, and it never forms XᵀX.",
        inputs=RIDGE_INPUTS,
        mistakes={
            "The new rows need √λ, not λ: their residuals get squared.": (
                lambda X, y, lam: ridge_as_least_squares(X, y, lam**2)
            ),
        },
    ),
    Exercise(
        "cost-of-raw-units",
        cost_of_raw_units,
        clue=[
            "`rl.condition_number` gives that of X, with or without `standardize=True`. That of "
            "XᵀX is its square.",
            'Take `rl.datasets.load("prostate").X`. Divide its two condition numbers, and square.',
        ],
        reasoning="The condition number of X falls from 98 to 4.1, and that of XᵀX by the square "
        "of the ratio. The cause is plain from `X.std(axis=0)`: `pgg45` has 28, and `svi` has "
        "0.4.",
        tolerance=0.05,
        mistakes={
            "That is the ratio for X. The solver feels XᵀX, so square it.": 23.6,
            "That leaves the raw columns uncentred. "
            "`rl.condition_number` centres them for you.": 3463,
        },
    ),
    Exercise(
        "precondition",
        preconditioned,
        clue=[
            "Put wⱼ = cⱼ / sⱼ into RSS + λΣw². What multiplies c, and what does each cⱼ² cost?",
            "With s from `np.linalg.norm(X, axis=0)`, the table is X / s, and each unknown has a "
            "penalty of its own, λ / sⱼ². The lesson's function works with an array for `lam`.",
        ],
        reasoning="Xw = (X / s)c, and λwⱼ² = (λ / sⱼ²)cⱼ². So the objective is unchanged, while "
        "the columns now have equal lengths. With the lesson's function, it is "
        "`conjugate_gradients(X / s, y, lam / s**2, steps) / s`. Written out:",
        inputs=arrays(([[3, 0], [4, 10]], [1, 2], 5.0, 1), ([[3, 0], [4, 10]], [1, 2], 5.0, 2)),
        general=lambda rng: (*regression(rng, p=4), positive(rng), int(rng.integers(1, 4))),
        mistakes={
            "You scaled the columns and kept λ. That changes the penalty, and so the answer.": (
                lambda X, y, lam, steps: _steps(X, y, s := _lengths(X), lam, steps) / s
            ),
            "The penalty is on w², so s comes into it squared.": (
                lambda X, y, lam, steps: _steps(X, y, s := _lengths(X), lam / s, steps) / s
            ),
            "Since w = c / s, the penalty is divided by s², not multiplied.": (
                lambda X, y, lam, steps: _steps(X, y, s := _lengths(X), lam * s**2, steps) / s
            ),
            "Those are the c. Convert them back: w = c / s.": [
                lambda X, y, lam, steps: preconditioned(X, y, lam, steps) * _lengths(X),
                lambda X, y, lam, steps: preconditioned(X, y, lam, steps) * _lengths(X) ** 2,
            ],
            "Nothing is centred here, so scale by each column's length, not its spread.": (
                lambda X, y, lam, steps: _steps(X, y, s := X.std(axis=0), lam / s**2, steps) / s
            ),
            "Those are plain conjugate gradients. Scale the columns first.": (
                lambda X, y, lam, steps: _steps(X, y, np.ones(X.shape[1]), lam, steps)
            ),
        },
    ),
    Exercise(
        "best-step",
        best_step,
        clue=[
            "If a step covers a share of the way, what is left is 1 minus that share.",
            "The factor is 1 − ε(d² + λ). Only the largest d and the smallest can make it "
            "largest in size.",
            "A longer step helps the flattest direction, and overshoots in the steepest. At the "
            "best ε their two factors are equal in size, and opposite in sign.",
        ],
        reasoning="A step multiplies the distance left by 1 − ε(d² + λ). The largest of these "
        "in size is least when the steepest direction overshoots by as much as the flattest "
        "falls short.",
        inputs=[(2.0, 1.0, 0.0), (3.0, 1.0, 5.0)],
        general=_draw_valley,
        forbidden={
            "minimize minimize_scalar brentq fsolve argmin": "Find the step on paper, not by a "
            "search."
        },
        mistakes={
            "XᵀX stretches each direction by d², not by d.": (
                lambda high, low, lam: best_step(high**0.5, low**0.5, lam)
            ),
            "The penalty is missing: it adds λ to every d².": (
                lambda high, low, lam: best_step(high, low, 0)
            ),
            "That step is perfect for the steepest direction. A longer one, which overshoots "
            "there, does better in the flattest.": lambda high, low, lam: (
                1 / (high**2 + lam),
                1 - (low**2 + lam) / (high**2 + lam),
            ),
        },
    ),
    Exercise(
        "close-the-gap",
        lambda: "D",
        clue=[
            "The two fits differ only in their solver. Does the gap grow or shrink as a larger "
            "λ makes the valley less thin?",
            "Compare the iterations that were used with the 1,000 that were allowed. Why did it "
            "stop?",
        ],
        reasoning="`lsqr` stops of its own accord, long before its limit, so it has met its "
        "tolerance and gives no warning. But at a small λ the valley is nearly flat, and a small "
        "gradient is no sign of being near the bottom. With `tol=1e-12` the gap closes.",
        choices=["A", "B", "C", "D"],
        mistakes={
            "It stopped long before its limit, so a higher limit changes nothing.": "A",
            "`Ridge` centres for both solvers. A penalised intercept would also matter more as λ "
            "grows, and this gap shrinks.": "B",
            "The direct solvers agree with each other. Rounding is far too small to explain a "
            "gap of this size.": "C",
        },
    ),
]
