"""`read_table` beside `pandas.read_csv`: time and memory, for each shape of table at two sizes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import regresslib as rl
from regresslib.tables.cells import LIMIT

SIZES = [2, 8]  # MB
# A name, the rows or else the columns, and how a value from 10 to 99 is written.
SHAPES = [
    ("narrow, full precision", None, 2, "%.16g"),
    ("narrow, four decimals", None, 2, "%.4f"),
    ("narrow, two digits", None, 2, "%d"),
    ("20 columns, two digits", None, 20, "%d"),
    ("wide, full precision", 30, None, "%.16g"),
    ("wide, two digits", 30, None, "%d"),
]
READERS: dict[str, Callable[[Any], object]] = {"ours": rl.read_table, "pandas": pd.read_csv}


def write(path: Path, size: float, n: int | None, p: int | None, style: str) -> tuple[int, int]:
    cells = int(size * 1e6 / (len(style % (100 / 3)) + 1))
    n, p = n or cells // (p or 1), p or cells // (n or 1)
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        file.write(",".join(f"c{j}" for j in range(p)) + "\n")
        for block in np.array_split(rng.uniform(10, 99, (n, p)), 30):
            file.write((",".join([style] * p) + "\n") * len(block) % tuple(block.flat))
    return n, p


def cost(reader: str, path: Path) -> list[float]:
    """CPU seconds, and the rise in peak memory in bytes, in a fresh process."""
    line = subprocess.check_output([sys.executable, "-m", __name__, reader, path], text=True)
    return list(map(float, line.split()))


def main() -> None:
    print(
        "| Table | Rows × columns | MB | s | s per MB | Memory ÷ size | pandas: s | Memory ÷ size |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, *shape in SHAPES:
            for size in SIZES:
                n, p = write(path, size, *shape)  # type: ignore[arg-type]
                (ours, peak), (theirs, their_peak) = (cost(reader, path) for reader in READERS)
                mb = path.stat().st_size / 1e6
                print(
                    f"| {name} | {n:,} × {p:,} | {mb:.0f} | {ours:.1f} | {ours / mb:.2f} | "
                    f"{peak / 1e6 / mb:.1f} | {theirs:.2f} | {their_peak / 1e6 / mb:.1f} |",
                    flush=True,
                )
        with path.open("wb") as file:
            file.truncate(LIMIT + 1)
        start = time.perf_counter()
        with suppress(ValueError):
            rl.read_table(path)
            sys.exit("This file should have been refused.")
        print(
            f"\nA file one byte over the limit is refused in {time.perf_counter() - start:.3f} s."
        )


def peak_memory() -> int:
    """Linux hands a parent's peak down to its child in `getrusage`, but not in this file."""
    if (status := Path("/proc/self/status")).exists():
        return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    before, start = peak_memory(), time.process_time()
    READERS[sys.argv[1]](sys.argv[2])
    print(time.process_time() - start, peak_memory() - before)
