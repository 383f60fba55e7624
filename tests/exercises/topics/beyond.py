"""Second answers to the exercises of lesson 13."""

import numpy as np

import regresslib as rl


def by_the_library(x, r, lam, mix):
    return rl.elastic_net(x, r, lam, mix, intercept=False).coef[0]


def prior_as_extra_rows(X, y, sigma, centre, width):
    rows = np.vstack([X / sigma, np.diag(1 / width)])
    return np.linalg.lstsq(rows, np.append(y / sigma, centre / width), rcond=None)[0]


def by_descent(z, q, copies, lam, mix):
    w, l1, l2 = [0.0] * copies, lam * mix, lam * (1 - mix)
    for _ in range(10_000):
        before = list(w)
        for j in range(copies):
            left = z - q * (sum(w) - w[j])
            w[j] = (left - min(max(left, -l1 / 2), l1 / 2)) / (q + l2)
        if max(abs(a - b) for a, b in zip(w, before, strict=True)) < 1e-13:
            break
    return w[0]


def try_the_four_plans():
    data, rng, errors = rl.datasets.load("diabetes"), np.random.default_rng(1), []
    Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y
    for _ in range(100):
        rows = rng.permutation(442)
        ten, new, nine = rows[:10], rows[11:], np.delete(Z, rng.integers(10), axis=1)
        plans = [
            rl.ols(Z[rows[:11]], y[rows[:11]]).predict(Z[new]),
            rl.ridge(Z[ten], y[ten], rl.ridge_cv(Z[ten], y[ten]).best).predict(Z[new]),
            rl.ols(Z[rows[:5]], y[rows[:5]]).predict(Z[new]),
            rl.ols(nine[ten], y[ten]).predict(nine[new]),
        ]
        errors.append(np.mean((plans - y[new]) ** 2, axis=1))
    return "ABCD"[np.median(errors, axis=0).argmin()]


SECOND = {
    "net-update": by_the_library,
    "posterior-mode": prior_as_extra_rows,
    "each-copy": by_descent,
    "more-rows-worse": try_the_four_plans,
}
