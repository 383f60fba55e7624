"""Exercises of lesson 09."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise
from .ridge import INTERCEPT_MISTAKES, RIDGE_INPUTS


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


EXERCISES = [
    Exercise(
        "convert-lambda",
        lasso_alpha,
        clue="Divide the whole of RSS + λΣ|w| by one number, so that it begins with RSS / 2n.",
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
        clue="Which entry of the identity penalises the intercept? No change of solver will help.",
        reasoning="The penalty matrix says what each unknown costs. A zero in its first place "
        "makes the intercept free, and gives the same answer as centring.",
        inputs=RIDGE_INPUTS,
        mistakes=INTERCEPT_MISTAKES,
    ),
    Exercise(
        "ridge-as-least-squares",
        ridge_as_least_squares,
        clue="Stack p rows under X, and p zeros under y. What must the new rows be, for their "
        "*squared* residuals to add up to λΣw²?",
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
        clue="`rl.condition_number` gives that of X, with or without `standardize=True`. That of "
        "XᵀX is its square.",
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
]
