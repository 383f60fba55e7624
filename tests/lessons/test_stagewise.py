"""What lesson 05 says of stopping early and of the order of entry holds."""

from itertools import combinations, product

import numpy as np
from scipy.stats import zscore

import regresslib as rl

ABALONE = rl.datasets.load("abalone")
X, y = ABALONE.X, ABALONE.y


def refit(columns):
    A = X[:, list(columns)]
    return rl.ols(A, y).score(A, y)


def test_stopping_early_beats_walking_on_and_least_squares_on_40_animals():
    rng, errors = np.random.default_rng(1), []
    for _ in range(30):
        old, new = np.split(rng.permutation(len(y)), [40])
        path = rl.stagewise(X[old], y[old], 0.02, 1000)
        guesses = [X[new] @ path.coefs[step] + path.intercepts[step] for step in (300, 1000)]
        guesses.append(rl.ols(X[old], y[old]).predict(X[new]))
        errors.append(np.mean((y[new] - guesses) ** 2, axis=1))
    for early, late, plain in [np.mean(errors, axis=0), np.median(errors, axis=0)]:
        assert early < min(late, plain)


def test_the_order_of_entry_gives_a_good_short_list_but_no_ranking():
    order = np.argsort((rl.stagewise(X, y, 0.01, 2000).coefs != 0).argmax(axis=0))
    gains = np.diff([0, *(refit(order[:m]) for m in range(1, 9))])
    assert gains[1] < gains[6] < gains[2]
    assert refit(order[:2]) < max(map(refit, combinations(range(8), 2))) - 0.05
    assert refit(order[:4]) > max(map(refit, combinations(range(8), 4))) - 0.01


# Second answers to the exercises.


def try_every_move(Z, r):
    moves = product(range(Z.shape[1]), [1, -1])
    return min(moves, key=lambda move: np.sum((r - 0.1 * move[1] * Z[:, move[0]]) ** 2))


def walk(Z, y, eps, steps):
    counts = np.zeros(Z.shape[1], dtype=int)
    for _ in range(steps):
        j, sign = try_every_move(Z, y - eps * Z @ counts)
        counts[j] += sign
    return eps * counts


def halving_walk(Z, y, eps, rounds):
    def rss(w):
        return np.sum((y - Z @ w) ** 2)

    w, axes = np.zeros(Z.shape[1]), np.eye(Z.shape[1])
    for _ in range(rounds):
        best = min(w + eps * np.vstack([axes, -axes]), key=rss)
        w, eps = (best, eps) if rss(best) < rss(w) else (w, eps / 2)
    return w


def largest_gap(eps, rho):
    """The stuck points fill a parallelogram, so try its corners."""
    corners = product([-eps / 2, eps / 2], repeat=2)
    return max((first - rho * second) / (1 - rho**2) for first, second in corners)


def next_walk():
    meat = rl.datasets.load("meatspec")
    runs = {"A": (2, 100), "B": (2, 4000), "C": (0.02, 4000), "D": (0.2, 4000), "E": (0.2, 400)}

    def error(letter):
        path = rl.stagewise(meat.X[:150], meat.y[:150], *runs[letter])
        return np.mean((meat.y[150:] - path.predict(meat.X[150:])[:, -1]) ** 2)

    return min(runs, key=error)


def next_blood_test():
    data, tests = rl.datasets.load("diabetes"), []
    Z, residual = zscore(data.X), data.y - data.y.mean()
    for _ in range(150):
        j, sign = try_every_move(Z, residual)
        residual -= 0.5 * sign * Z[:, j]
        if j >= 4 and data.features[j] not in tests:
            tests.append(data.features[j])
    return tests[1]


SECOND = {
    "best-move": try_every_move,
    "halving-walk": halving_walk,
    "largest-gap": largest_gap,
    "next-walk": next_walk,
    "stagewise-walk": walk,
    "next-blood-test": next_blood_test,
}
SIGN = {"eps * np.sign(inner[j]) → eps / np.sign(inner[j])": "1 and −1 are their own reciprocals."}
EQUIVALENT = {"stagewise-walk": SIGN, "halving-walk": SIGN}
