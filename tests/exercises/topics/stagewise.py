"""Second answers to the exercises of lesson 05."""

from itertools import product

import numpy as np
from scipy.stats import zscore

import regresslib as rl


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
