"""Time and peak memory at the usual size, and at ten and a hundred times as many rows."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import regresslib as rl
from regresslib.checks import Array

from .races import seconds, standardised, wave

LAMS = np.logspace(-3, 6, 200)
METHODS: dict[str, Callable[[Array, Array], Any]] = {
    "`ols`": rl.ols,
    "`infer`": rl.infer,
    "`ridge`": lambda X, y: rl.ridge(X, y, 1),
    "`ridge_path`, 200 λ": lambda X, y: rl.ridge_path(X, y, LAMS),
    "`ridge_cv`, 200 λ": lambda X, y: rl.ridge_cv(X, y, LAMS),
    "`lasso`": lambda X, y: rl.lasso(X, y, len(y) / 100),
    "`lasso_path`": rl.lasso_path,
    "`lasso_cv`": rl.lasso_cv,
    "`stagewise`, 1,000 steps": lambda X, y: rl.stagewise(X, y, 0.01, 1000),
    "`lwlr`, 100 queries, k = 2": lambda X, y: rl.lwlr(X, y, X[:100], 2),
}


def cost(work: Callable[[], Any]) -> str:
    """The best of three times; and the most memory allocated at once, beyond the inputs."""
    time = min(seconds(work) for _ in range(3))
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * time:,.{int(time < 0.01)}f} ms, {peak / 1e6:.{int(peak < 1e7)}f} MB"


def main() -> None:
    rng, (Z, y) = np.random.default_rng(0), standardised("abalone")
    tables = [(np.tile(Z, (m, 1)), np.tile(y, m)) for m in (1, 10, 100)]
    print("| Abalone's rows, repeated | 4,177 | 41,770 | 417,700 |\n|---|--:|--:|--:|")
    for name, method in METHODS.items():
        print(f"| {name} | {' | '.join(cost(partial(method, *table)) for table in tables)} |")

    print("\n| Other shapes | 1× | 10× | 100× |\n|---|--:|--:|--:|")
    queries = np.linspace(0, 1, 1000)
    costs = (cost(partial(rl.lwlr, *wave(n), queries, 0.001)) for n in (10**4, 10**5, 10**6))
    print(f"| `lwlr`, 10,000 rows of wave, 1,000 queries, k = 0.001 | {' | '.join(costs)} |")
    wide = [rng.normal(size=(100, p)) for p in (200, 2000, 20_000)]
    for name, fit in [("ridge", rl.ridge), ("lasso", rl.lasso)]:
        costs = (cost(partial(fit, X, X[:, :5].sum(axis=1), 10)) for X in wide)
        print(f"| `{name}`, 100 rows, 200 features | {' | '.join(costs)} |")
