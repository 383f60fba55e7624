"""What lesson 05 says of stopping early and of the order of entry holds."""

from itertools import combinations

import numpy as np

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
