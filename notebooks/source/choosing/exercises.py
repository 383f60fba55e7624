"""Exercises of lesson 07."""

import numpy as np

import regresslib as rl
from regresslib.checks import Array
from regresslib.exercises import Exercise
from regresslib.exercises.inputs import arrays, column, positive, regression, table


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


def group_cv(X: Array, y: Array, groups: Array, K: int) -> np.floating:
    fold = np.unique(groups, return_inverse=True)[1] % K
    A = np.column_stack([np.ones(len(y)), X])  # a column of ones, for the intercept
    residuals = np.empty(len(y))
    for f in range(K):
        held, kept = fold == f, fold != f
        w = np.linalg.solve(A[kept].T @ A[kept], A[kept].T @ y[kept])
        residuals[held] = y[held] - A[held] @ w
    return np.mean(residuals**2)


def paired_se(se_a: float, se_b: float, rho: float) -> float:
    return np.sqrt(se_a**2 + se_b**2 - 2 * rho * se_a * se_b)


def _fold_errors(X: Array, y: Array, fold: Array) -> list[float]:
    masks = (fold == f for f in np.unique(fold))
    return [np.mean((y[m] - rl.ols(X[~m], y[~m]).predict(X[m])) ** 2) for m in masks]


def _rank(groups: Array) -> np.ndarray:
    return np.unique(groups, return_inverse=True)[1]


def _draw_leverages(rng: np.random.Generator) -> tuple:
    residuals = column(rng)
    return residuals, rng.uniform(0.05, 0.9, len(residuals)).round(2)


def _draw_curve(rng: np.random.Generator) -> tuple:
    """A shuffled grid. Each standard error has one more decimal than the errors, so none ties."""
    steps = rng.permutation(9) - 4.0
    mse = 3 + (steps - rng.uniform(-2, 1)) ** 2 / 8 + rng.normal(0, 0.1, 9)
    return 2**steps, mse.round(2), rng.integers(5, 90, 9) / 100 + 0.005


def _draw_groups(rng: np.random.Generator) -> tuple:
    labels = 6 * rng.choice(15, 7, replace=False) + np.arange(7) % 6  # every remainder occurs
    groups = rng.permutation(np.repeat(labels, rng.integers(2, 4, 7)))
    return *regression(rng, len(groups), 2), groups, int(rng.integers(2, 4))


EXERCISES = [
    Exercise(
        "loo-shortcut",
        leave_one_out,
        clue=[
            "Enlarge each residual by its own row's leverage first. Then square, and average.",
            "The first row, when left out, has the residual `residuals[0] / (1 - leverage[0])`.",
        ],
        general=_draw_leverages,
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
        clue=[
            "Work out one limit, from the best λ's error and *its* standard error. Then pick out "
            "the λ whose errors are within it.",
            "The limit is `mse.min() + se[mse.argmin()]`. Take the largest λ within it.",
        ],
        general=_draw_curve,
        reasoning="The limit is the lowest error plus its own standard error. Of the models below "
        "it, the most regularised has the largest λ.",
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
        clue=[
            "Imagine that the held-out rows arrive tomorrow, one at a time. What do you know "
            "today?",
            "Only `train.mean(axis=0)` and `train.std(axis=0)` are known in advance.",
        ],
        general=lambda rng: tuple(np.split(table(rng), [5])),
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
        clue=[
            'The subset `"train"` goes to `rl.ridge_cv`, and then to `rl.ridge` with '
            "`.best`. The test rows are used once, at the very end.",
            "Leave-one-out chooses λ = 3. Refit with it, standardised, and take the MSE on "
            'the subset `"test"`.',
        ],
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
    Exercise(
        "group-folds",
        group_cv,
        clue=[
            "First give every row a fold number, which depends on its group alone. After that, "
            "it is ordinary cross-validation.",
            "`np.unique(groups)` is the sorted labels, and `np.unique(groups)[0::K]` is those of "
            "the first fold. `np.isin` finds their rows.",
            "`np.unique(groups, return_inverse=True)[1] % K` is each row's fold. Collect every "
            "row's held-out residual, and average the squares at the very end.",
        ],
        reasoning="Groups are dealt, and rows follow their group, so no patient is ever on both "
        "sides of a split. The folds then differ in size, so we average over rows and not folds.",
        inputs=[
            (np.arange(6.0)[:, None], np.array([1.0, 3, 2, 6, 4, 9]), np.array(groups), 2)
            for groups in ([1, 1, 2, 2, 3, 3], [8, 8, 2, 5, 4, 4])
        ],
        general=_draw_groups,
        mistakes={
            "You averaged the folds' MSEs, but the folds differ in size. Average over rows.": (
                lambda X, y, groups, K: np.mean(_fold_errors(X, y, _rank(groups) % K))
            ),
            "You dealt rows, so a group is split between folds. Deal the groups.": (
                lambda X, y, groups, K: group_cv(X, y, np.arange(len(y), dtype=float), K)
            ),
            "You held out one group at a time. Deal the groups into K folds.": (
                lambda X, y, groups, K: group_cv(X, y, groups, len(set(groups)))
            ),
            "Labels can have gaps. Deal by a label's place in the sorted list, not its value.": (
                lambda X, y, groups, K: group_cv(X, y, groups % K, K)
            ),
            "You cut the labels into blocks. Deal them in turn, like cards.": (
                lambda X, y, groups, K: group_cv(
                    X, y, np.sort(np.arange(len(set(groups)), dtype=float) % K)[_rank(groups)], K
                )
            ),
        },
    ),
    Exercise(
        "paired-error",
        paired_se,
        clue=[
            "A fold's difference, less the mean difference, is (a − ā) − (b − b̄). Square that.",
            "Averaged over the folds, the three terms are two variances and a covariance. The "
            "covariance is ρ times the two standard deviations.",
        ],
        reasoning="var(a − b) = var(a) + var(b) − 2ρ·sd(a)·sd(b). Dividing by K turns each "
        "standard deviation into a standard error. The nearer ρ is to 1, the more pairing helps.",
        inputs=[(3.0, 4.0, 0.0), (3.0, 4.0, 1.0), (0.2, 0.2, 0.5)],
        general=lambda rng: (positive(rng), positive(rng), round(rng.uniform(-0.95, 0.95), 2)),
        mistakes={
            "That holds for independent errors. These share their folds, so ρ comes in.": (
                lambda a, b, rho: np.hypot(a, b)
            ),
            "That is for a sum. In a difference, what the two share cancels.": (
                lambda a, b, rho: paired_se(a, b, -rho)
            ),
            "The cross term of a square comes twice.": lambda a, b, rho: paired_se(a, b, rho / 2),
            "That is the square of the standard error.": lambda a, b, rho: (
                paired_se(a, b, rho) ** 2
            ),
        },
    ),
    Exercise(
        "which-folds",
        lambda: "B",
        clue=[
            "Cross-validation is a rehearsal. Which column rehearses the real use?",
            "When a further sample arrives, will the model have seen others from that patient?",
        ],
        reasoning="Held-out rows should be new in the same way as future rows. These will come "
        "from patients whom the model has seen, as in the folds by row. A small λ lets it "
        "recognise each patient, and here that is useful. For new patients it would be "
        "overfitting, and the other column would be the guide.",
        choices=["A", "B", "C", "D"],
        mistakes={
            "That is the choice for new patients. Folds by patient forbid the model to know the "
            "patient, and in this use it will.": "A",
            "That λ is right, but that MSE is for patients whom the model has never seen.": "C",
            "That is the MSE for known patients, at the λ that suits new ones. Choose and "
            "estimate with the same folds.": "D",
        },
    ),
]
