"""Lesson 06."""

import numpy as np

import regresslib as rl
from regresslib.explore.topics.tradeoff import lwlr_smoother


def bias_squared(fits, truth):
    return np.mean((fits - truth) ** 2) - fits.var(axis=0).mean()


def expected_error(fits, truth, sigma):
    return np.mean([(truth + e - fits) ** 2 for e in [-sigma, sigma]])


def exact_parts(X, truth, sigma, lam):
    U, d, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    kept, f = d**2 / (d**2 + lam), truth - truth.mean()
    return np.mean((f - U @ (kept * (f @ U))) ** 2), sigma**2 * (1 + kept @ kept) / len(f)


def expected_training(bias2, sigma, n, p):
    """From the matrix that turns noise into residuals."""
    X = np.cos(np.outer(np.arange(n) + 0.5, np.arange(p + 1)) * np.pi / n)
    Q = X / np.sqrt(np.sum(X**2, axis=0))
    return bias2 + np.sum((sigma * (np.eye(n) - Q @ Q.T)) ** 2) / n


def diagnose():
    """The one change that helps a ridge model whose test error is far above its training error."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 300, 34))
    y = X[..., :5].sum(axis=2) / 4 + rng.normal(0, 0.6, (200, 300))

    def errors(lam, p):
        fits = (rl.ridge(A[:40, :p], b[:40], lam) for A, b in zip(X, y, strict=True))
        squares = np.square(y - [fit.predict(A[:, :p]) for fit, A in zip(fits, X, strict=True)])
        return squares[:, :40].mean(), squares[:, 40:].mean()

    training, test = errors(0.1, 30)
    assert test > 10 * training
    changes = {"A": errors(1, 30)[1], "B": errors(0.01, 30)[1], "C": errors(0.1, 34)[1]}
    (better,) = (name for name, error in changes.items() if error < test)
    return better


def noisier_wave():
    x = rl.datasets.load("wave").X[:, 0]
    truth = rl.datasets.wave_truth(x)

    def error(k):
        S = lwlr_smoother(x, k)
        return np.sum((S @ truth - truth) ** 2) + 0.2**2 * np.sum(S**2)

    return min([0.003, 0.01, 0.03, 0.1, 0.3], key=error)


def read_learning_curve():
    """The one step that lowers test MSE by even a twentieth. It sheds over a third."""
    data = rl.datasets.load("abalone")
    X, y = data.X[:, 1:3], data.X[:, 5]
    orders = [np.random.default_rng(seed).permutation(len(y)) for seed in range(100, 130)]

    def mse(X, n=300, lam=0):
        misses = [(y - rl.ridge(X[o[:n]], y[o[:n]], lam).predict(X))[o[3000:]] for o in orders]
        return np.mean(np.square(misses))

    steps = {
        "A": mse(X, n=3000),
        "B": mse(np.c_[X, X**2, X.prod(axis=1)]),
        "C": min(mse(X, lam=lam) for lam in [0.001, 0.01, 0.1, 1]),
        "D": mse(X),
    }
    (better,) = (name for name, error in steps.items() if error < 0.95 * steps["D"])
    assert steps[better] < 2 / 3 * steps["D"]
    return better


SECOND = {
    "bias-squared": bias_squared,
    "expected-error": expected_error,
    "diagnose": diagnose,
    "noisier-wave": noisier_wave,
    "exact-parts": exact_parts,
    "expected-training": expected_training,
    "read-learning-curve": read_learning_curve,
}
