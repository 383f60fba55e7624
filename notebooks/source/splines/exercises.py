"""Exercises of lesson 14."""

import numpy as np
from numpy.random import Generator

from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression


def cubic_basis(x: Array, knots: Array) -> Array:
    columns = [x, x**2, x**3]
    for knot in knots:
        columns.append(np.maximum(x - knot, 0) ** 3)
    return np.column_stack(columns)


def smooth_bumps(B: Array, y: Array, lam: float) -> Array:
    D = np.diff(np.eye(B.shape[1]), axis=0)  # each row has a −1, and then a 1
    return np.linalg.solve(B.T @ B + lam * D.T @ D, B.T @ y)


def last_piece(w2: float, w3: float, v: Array, knots: Array) -> tuple[np.floating, np.floating]:
    return w2 - 3 * np.sum(v * knots), w3 + np.sum(v)


def curve_or_line() -> dict[str, float | str]:
    return {"use": "line", "knots": 9, "straight": "no"}


def piece_slopes(w: Array) -> Array:
    slopes = [w[0]]
    for change in w[1:]:
        slopes.append(slopes[-1] + change)
    return np.array(slopes)


def _knots(rng: Generator) -> Array:
    return np.sort(rng.uniform(-3, 3, rng.integers(1, 5))).round(2)


def _spline(rng: Generator) -> tuple[float, float, Array, Array]:
    knots = _knots(rng)
    return positive(rng), -positive(rng), rng.normal(size=len(knots)).round(2), knots


def _with_hinges(x: Array, hinges: Array) -> Array:
    return np.column_stack([x, x**2, x**3, hinges])


EXERCISES = [
    Exercise(
        "cubic-basis",
        cubic_basis,
        clue=[
            "There are three powers, and then one column for each knot, which is zero up to it.",
            "`np.maximum(x - knots[0], 0)` is the first hinge. Cube each hinge, and join the "
            "columns with `np.column_stack`.",
        ],
        reasoning="The powers make one cubic. Each cubed hinge changes it from its knot onwards, "
        "so gently that the join is smooth.",
        inputs=arrays(([0, 1, 3], [1]), ([-1, 0, 2, 5], [0.5, 3])),
        general=lambda rng: (rng.uniform(-4, 4, 8).round(1), _knots(rng)),
        mistakes={
            "Each knot's column must be zero before the knot.": lambda x, knots: _with_hinges(
                x, (x[:, None] - knots) ** 3
            ),
            "Plain hinges leave corners. Cube them.": lambda x, knots: _with_hinges(
                x, np.maximum(x[:, None] - knots, 0)
            ),
            "Leave out the column of ones.": lambda x, knots: np.c_[
                np.ones(len(x)), cubic_basis(x, knots)
            ],
        },
    ),
    Exercise(
        "smooth-bumps",
        smooth_bumps,
        clue=[
            "For three bumps, D has the rows (−1, 1, 0) and (0, −1, 1). It"
            " has one row fewer than B has columns.",
            "Fill a table of zeros in a loop, or use `np.diff(np.eye(B.shape[1]), axis=0)`. "
            "Then solve (BᵀB + λDᵀD)w = Bᵀy.",
        ],
        reasoning="The gradient is zero where (BᵀB + λDᵀD)w = Bᵀy. Now a run of tall bumps costs "
        "nothing if they are equally tall, and a bump with no "
        "readings under it follows its neighbours.",
        inputs=arrays(
            ([[1, 0], [0, 1]], [0, 6], 1.0),
            ([[1, 0, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0, 1]], [1, 2, 6, 3], 2.0),
        ),
        general=lambda rng: (*regression(rng), positive(rng, 1, 100)),
        mistakes={
            "That is plain ridge. Put DᵀD in the place of I.": lambda B, y, lam: np.linalg.solve(
                B.T @ B + lam * np.eye(B.shape[1]), B.T @ y
            ),
            "That is least squares. Add the penalty's matrix, times λ.": lambda B, y, lam: (
                smooth_bumps(B, y, 0)
            ),
        },
    ),
    Exercise(
        "last-piece",
        last_piece,
        clue=[
            "Beyond the last knot, every hinge is just x − c. Multiply out (x − c)³.",
            "(x − c)³ begins x³ − 3cx². Multiply by v, sum over the knots, "
            "and add what the polynomial already had.",
        ],
        reasoning="Each hinge adds v to the coefficient of x³, and −3vc to that of x².",
        inputs=arrays((1.0, 2.0, [1], [2]), (0.5, -1.0, [2, -3], [1, 4])),
        general=_spline,
        mistakes={
            "Return the coefficient of x² first.": lambda w2, w3, v, knots: last_piece(
                w2, w3, v, knots
            )[::-1],
            "Check the sign of the term in x², in (x − c)³.": lambda w2, w3, v, knots: last_piece(
                w2, w3, v, -knots
            ),
            "A cubed hinge has a term in x² too. Multiply it out.": lambda w2, w3, v, knots: (
                w2,
                w3 + np.sum(v),
            ),
        },
    ),
    Exercise(
        "curve-or-line",
        curve_or_line,
        clue=[
            "Which of the scores charges for columns? And how many columns "
            "does a cubic need before it has any knots?",
            "For AIC, lower is better. A large p-value says that chance could explain the gain.",
        ],
        reasoning="The splines raise R², but by no more than chance could, and the line has the "
        "lowest AIC. Three of the twelve columns go to the cubic, which leaves nine knots. Finding "
        "no bend does not prove that there is none: a slight one could hide in the noise.",
        mistakes={
            "Extra columns raise R² even when they are useless. Look at AIC and the test.": {
                "use": "df=12"
            },
            "Is even the smaller spline worth its columns? Look at AIC and the test.": {
                "use": "df=5"
            },
            "df counts columns, and three of them go to the cubic.": {"knots": 12},
            "A test can fail to find a bend that is there, if the bend is slight.": {
                "straight": "yes"
            },
        },
    ),
    Exercise(
        "piece-slopes",
        piece_slopes,
        clue=[
            "Before the first knot, only x is switched on. What is switched on after it?",
            "A hinge never switches off again, so keep a running total.",
        ],
        reasoning="A hinge's coefficient is the change of slope at its knot. So each "
        "piece's slope is the sum of the coefficients so far.",
        inputs=arrays(([1, 2, -4],)),
        general=lambda rng: (column(rng),),
        mistakes={
            "A hinge's coefficient is a change of slope, and not the slope itself.": lambda w: w,
            "The earlier hinges are still switched on.": lambda w: np.r_[w[0], w[0] + w[1:]],
        },
    ),
]
