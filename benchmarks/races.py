"""Each method against its fastest peer. They must agree first, and then take turns."""

import time
from collections.abc import Callable, Iterator

import numpy as np
from sklearn.linear_model import ElasticNet, Ridge, RidgeCV, lars_path
from statsmodels.api import OLS, add_constant
from statsmodels.nonparametric.kernel_regression import KernelReg

import regresslib as rl
from regresslib.checks import Array

Work = Callable[[], Array]
Race = tuple[str, str, float, Work, Work]  # the work, the peer, the target, ours, theirs


def standardised(name: str) -> tuple[Array, Array]:
    data = rl.datasets.load(name)
    return (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()


def wave(n: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.uniform(size=(n, 1))
    return x, rl.datasets.wave_truth(x[:, 0]) + rng.normal(0, 0.03, n)


def local(name: str, target: float, X: Array, y: Array, query: Array, k: float) -> Race:
    def theirs() -> Array:
        p = X.shape[1]
        return KernelReg(y, X, "c" * p, "ll", bw=[k] * p, rng=0).fit(query)[0]

    return (
        f"LWLR, {name}",
        "statsmodels `KernelReg`",
        target,
        lambda: rl.lwlr(X, y, query, k),
        theirs,
    )


def every_move(Z: Array, y: Array, eps: float, steps: int) -> Array:
    w, moves = np.zeros(Z.shape[1]), eps * np.vstack([np.eye(Z.shape[1]), -np.eye(Z.shape[1])])
    for _ in range(steps):
        residuals = (y - Z @ (w + move) for move in moves)
        w = w + moves[np.argmin([r @ r for r in residuals])]
    return w


def net(name: str, X: Array, y: Array, target: float) -> Race:
    """At mix 0.5, and a hundredth of the λ at which the first feature enters.

    scikit-learn gets the loosest tolerance, and the quicker setting of `precompute`, that agree.
    """
    X, y = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean()
    lam, n = 4 * np.abs(y @ X).max() / 100, len(y)
    best = rl.elastic_net(X, y, lam, 0.5).coef

    def peer(tol: float, gram: bool) -> Array:
        model = ElasticNet(0.75 * lam / n, l1_ratio=1 / 3, tol=tol, max_iter=10**7, precompute=gram)
        return model.fit(X, y).coef_

    tolerances = (10.0**-digits for digits in range(4, 16))
    tol = next(t for t in tolerances if np.allclose(peer(t, False), best, rtol=1e-6, atol=1e-8))
    gram = seconds(lambda: peer(tol, True)) < seconds(lambda: peer(tol, False))
    return (
        f"Elastic net, {name}", "`ElasticNet`", target,
        lambda: rl.elastic_net(X, y, lam, 0.5).coef,
        lambda: peer(tol, gram),
    )  # fmt: skip


def correlated(n: int, p: int, correlation: float) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    X = correlation**0.5 * rng.normal(size=(n, 1)) + (1 - correlation) ** 0.5 * rng.normal(
        size=(n, p)
    )
    return X, X[:, :10].sum(axis=1) + rng.normal(size=n)


def our_inference(X: Array, y: Array) -> Array:
    fit = rl.infer(X, y)
    return np.r_[fit.coef, fit.se, fit.p, fit.leverage, fit.cooks]


def their_inference(X: Array, y: Array) -> Array:
    fit = OLS(y, add_constant(X)).fit()
    influence = fit.get_influence()
    # `cooks_distance` also works out a p-value for each row, which we do not. So take its formula.
    h = influence.hat_matrix_diag
    cooks = influence.resid_studentized_internal**2 * h / (1 - h) / len(fit.params)
    return np.r_[fit.params[1:], fit.bse[1:], fit.pvalues[1:], h, cooks]


def races() -> Iterator[Race]:
    small, (Z, y), (D, progress) = (
        rl.datasets.load("wave"),
        *map(standardised, ["abalone", "diabetes"]),
    )
    lams, grid = np.logspace(-3, 6, 200), np.linspace(0, 1, 1000)[:, None]
    copies = np.tile(y[:, None], 200)
    yield local("200 rows, 200 queries, k = 0.01", 8, small.X, small.y, small.X, 0.01)
    yield local("100,000 rows, 1,000 queries, k = 0.001", 20, *wave(100_000), grid, 0.001)
    yield local("standardised abalone, 1,000 queries, k = 2", 5, Z, y, Z[:1000], 2)
    yield (
        "Ridge trace, abalone, 200 λ", "`Ridge`, one multi-target fit", 8,
        lambda: rl.ridge_path(Z, y, lams).coefs,
        lambda: Ridge(lams).fit(Z, copies).coef_,
    )  # fmt: skip
    yield (
        "Leave-one-out, abalone, 200 λ", "`RidgeCV`", 3,
        lambda: rl.ridge_cv(Z, y, lams).mse,
        lambda: RidgeCV(lams, store_cv_results=True).fit(Z, y).cv_results_.mean(axis=0),
    )  # fmt: skip
    yield (
        "Exact lasso path, diabetes", "`lars_path`", 1,
        lambda: rl.lasso_path(D, progress).coefs,
        lambda: lars_path(D, progress, method="lasso")[2].T,
    )  # fmt: skip
    yield (
        "Stagewise, abalone, 1,000 steps", "trying every move, in NumPy", 30,
        lambda: rl.stagewise(Z, y, 0.01, 1000).coefs[-1],
        lambda: every_move(Z, y, 0.01, 1000),
    )  # fmt: skip
    yield net("meatspec", *standardised("meatspec"), 1)
    yield net("1,000 × 200, correlation 0.9", *correlated(1000, 200, 0.9), 1)
    yield net("100 × 2,000, correlation 0.9", *correlated(100, 2000, 0.9), 1)
    yield net("1,000 × 200, uncorrelated", *correlated(1000, 200, 0), 0)
    rng = np.random.default_rng(0)
    rows = rng.integers(len(y), size=400_000)
    many, noisy = Z[rows], y[rows] + rng.normal(size=len(rows))
    yield (
        "`infer` with leverage and Cook's distance, 400,000 × 8", "statsmodels `OLS`", 2,
        lambda: our_inference(many, noisy),
        lambda: their_inference(many, noisy),
    )  # fmt: skip


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    print("| Work | Peer | Ours, ms | Peer, ms | Ratio | Target |\n|---|---|--:|--:|--:|--:|")
    for name, peer, target, ours, theirs in races():
        np.testing.assert_allclose(ours(), theirs(), rtol=1e-6, atol=1e-8, err_msg=name)
        turns: list[tuple[float, float]] = []
        while len(turns) < 3 or np.sum(turns) < 2:
            turns.append((seconds(ours), seconds(theirs)))
        a, b = map(float, 1000 * np.median(turns, axis=0))
        goal = (f"{target}×" if target else "none") + " (missed)" * (b / a < target)
        print(
            f"| {name} | {peer} | {a:.3g} | {b:.4g} | {b / a:.1f}× | {goal} |",
            flush=True,
        )
