"""Exercises of lesson 07."""

import numpy as np

from ... import library as rl
from ...checks import Array
from ..checker import Exercise, arrays


def leave_one_out(residuals: Array, leverage: Array) -> np.floating:
    return np.mean((residuals / (1 - leverage)) ** 2)


def one_se_choice(lams: Array, mse: Array, se: Array) -> float:
    best = mse.argmin()
    return lams[mse <= mse[best] + se[best]].max()


def scale_held_out(train: Array, held: Array) -> Array:
    return (held - train.mean(axis=0)) / train.std(axis=0)


def honest_error() -> np.floating:
    prostate = rl.datasets.load("prostate")
    train, test = prostate.subset("train"), prostate.subset("test")
    lam = rl.ridge_cv(train.X, train.y, [1, 3, 10, 30, 100], standardize=True).best
    fit = rl.ridge(train.X, train.y, lam, standardize=True)
    return np.mean((test.y - fit.predict(test.X)) ** 2)


EXERCISES = [
    Exercise(
        "loo-shortcut",
        leave_one_out,
        clue="Enlarge each residual by its own row's leverage first. Then square, and average.",
        reasoning="Row i's leave-one-out residual is its ordinary one over 1 − hᵢ. The MSE is "
        "the mean of their squares.",
        inputs=arrays(([1, -1], [0.5, 0.75]), ([0.3, -2, 1.7], [0.1, 0.9, 0.4])),
        mistakes={
            "That is GCV, which uses the mean leverage. Each row needs its own.": (
                lambda r, h: np.mean(r**2) / (1 - h.mean()) ** 2
            ),
            "Square the 1 − h as well as the residual.": lambda r, h: np.mean(r**2 / (1 - h)),
            "That is the training error. Divide each residual by 1 − h.": lambda r, h: np.mean(
                r**2
            ),
            "That is the sum. Take the mean.": lambda r, h: leave_one_out(r, h) * len(r),
        },
    ),
    Exercise(
        "one-se-rule",
        one_se_choice,
        clue="Work out one limit, from the best λ's error and *its* standard error. Then pick out "
        "the λ whose errors are within it.",
        reasoning="The limit is the dashed line of the explorer. Of the models below it, the "
        "most regularised has the largest λ.",
        inputs=arrays(
            ([1, 10, 100], [5.2, 5, 5.4], [0.5, 0.5, 0.5]),
            ([0.1, 1, 10, 100], [3.1, 3, 3.2, 4], [0.2, 0.3, 0.1, 2]),
            ([1, 2, 3, 4], [9, 4, 4.12, 8], [1, 0.1, 0.5, 1]),
            ([1, 2, 3, 4, 5, 6], [7, 5, 5.1, 5.2, 5.55, 6], [0.05, 0.5, 0.1, 0.1, 0.1, 0.1]),
        ),
        mistakes={
            "That is the λ with the lowest error. The rule "
            "goes on to a larger one.": lambda lams, mse, se: lams[mse.argmin()],
            "You went the wrong way: the simpler model has the larger λ.": (
                lambda lams, mse, se: lams[mse <= (mse + se)[mse.argmin()]].min()
            ),
            "You used each λ's own standard error. Use that of the best λ for all.": (
                lambda lams, mse, se: lams[mse <= mse.min() + se].max()
            ),
        },
    ),
    Exercise(
        "scale-held-out",
        scale_held_out,
        clue="Imagine that the held-out rows arrive tomorrow, one at a time. What do you know "
        "today?",
        reasoning="The means and standard deviations are part of the model, so they come from the "
        "training rows alone. The held-out rows are then put on *that* scale, however odd they "
        "look.",
        inputs=arrays(([[0], [2]], [[5], [9]]), ([[1, 10], [2, 30], [6, 20]], [[0, 90], [3, 10]])),
        mistakes={
            "You standardised before splitting: the held-out rows helped to set the scale.": (
                lambda train, held: scale_held_out(np.vstack([train, held]), held)
            ),
            "You scaled the held-out rows by their own mean and spread. Use the training rows'.": (
                lambda train, held: scale_held_out(held, held)
            ),
            "No leak, but you divided by n − 1. This course uses NumPy's default, n.": (
                lambda train, held: (held - train.mean(0)) / train.std(0, ddof=1)
            ),
            "Half of the leak is left: both the mean and the spread must come from `train`.": [
                lambda train, held: (held - train.mean(0)) / np.vstack([train, held]).std(0),
                lambda train, held: (held - np.vstack([train, held]).mean(0)) / train.std(0),
            ],
        },
    ),
    Exercise(
        "honest-error",
        honest_error,
        clue='`prostate.subset("train")` goes to `rl.ridge_cv`, and then to `rl.ridge` with '
        "`.best`. The test rows are used once, at the very end.",
        reasoning="The test rows took no part in choosing λ or in fitting, so their error is an "
        "honest estimate. It happens to be below the cross-validated one: 30 rows are few, and "
        "these are easier than average. Honest does not mean precise.",
        tolerance=2e-3,
        mistakes={
            "You reported the error that chose λ. Score the "
            "refitted model on the test rows.": 0.5766,
            "You let the test rows choose λ, so they are no longer new.": 0.4877,
        },
    ),
]
