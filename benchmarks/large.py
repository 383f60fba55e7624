"""Work of ten times the usual size: it must finish in time, or be refused at once."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

import numpy as np

import regresslib as rl

from .races import seconds
from .tables import peak_memory


def table(n: int, p: int, factors: int | None = None) -> rl.Dataset:
    """Independent features or, with `factors`, mixes of that many with a noise of 1e-4."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    if factors:
        X = rng.normal(size=(n, factors)) @ rng.normal(size=(factors, p)) + 1e-4 * X
    y = X[:, :5].sum(axis=1) + rng.normal(size=n)
    return rl.Dataset(X, y, tuple(f"x{j}" for j in range(p)))


def refused(work: Callable[[], object]) -> None:
    with suppress(ValueError):
        work()
        sys.exit("This call should have been refused.")


def too_many_rows() -> None:
    data = table(50_000, 30)
    refused(lambda: rl.lwlr_cv(data.X, data.y))


def too_many_steps() -> None:
    data = rl.datasets.load("abalone")
    refused(lambda: rl.stagewise(data.X, data.y, 0.01, 10**9))


JOBS: list[tuple[str, str, Callable[[], object]]] = [
    (
        "`compare`, 5,000 × 100 nearly dependent", "60 s",
        lambda: rl.compare(table(5000, 100, factors=5)),
    ),
    ("`compare`, 50,000 × 30", "60 s", lambda: rl.compare(table(50_000, 30))),
    (
        "`explore.stagewise`, 200 × 2,000", "400 MB",
        lambda: rl.explore.stagewise(table(200, 2000)).still(),
    ),
    ("`lwlr_cv`, 50,000 × 30", "refused at once", too_many_rows),
    ("`stagewise`, abalone, 10⁹ steps", "refused at once", too_many_steps),
]  # fmt: skip


def main() -> None:
    print("| Work | Time, s | Peak of the whole process, MB | Target |\n|---|--:|--:|---|")
    for number, (name, target, _) in enumerate(JOBS):
        cost = subprocess.check_output([sys.executable, "-m", __name__, str(number)], text=True)
        print(f"| {name} | {cost.strip()} | {target} |", flush=True)


if __name__ == "__main__":
    time = seconds(JOBS[int(sys.argv[1])][2])
    print(f"{time:.1f} | {peak_memory() / 1e6:.0f}")
