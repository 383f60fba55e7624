"""The course's data sets. `data/README.md` gives the origin and licence of each."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array, Names
from .display import Table, Tabular
from .shipped import folder

if TYPE_CHECKING:
    import pandas as pd

NAMES = (
    "abalone", "anscombe", "cement", "diabetes", "hilbert", "mcycle", "meatspec",
    "prostate", "wave",
)  # fmt: skip
EXAMPLES = ("allotments", "penguins")
WAVE_NOISE = 0.03


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Tabular):
    """Features X (n × p) with their names, and a target y (n)."""

    X: Array
    y: Array
    features: Names
    target: str = "y"
    name: str = "data"
    groups: NDArray[np.str_] | None = None  # a label for each row, such as "train"
    notes: tuple[str, ...] = ()

    @property
    def frame(self) -> "pd.DataFrame":
        """X as a DataFrame. Fit on this, and the result carries the features' names."""
        import pandas as pd

        return pd.DataFrame(self.X, columns=list(self.features), copy=True)

    def subset(self, rows: Any) -> "Dataset":
        """The rows of a named group, or those picked by a slice, a mask or row numbers."""
        if isinstance(rows, str):
            known = [] if self.groups is None else sorted(set(self.groups.tolist()))
            if rows not in known:
                raise ValueError(f"{self.name} has no group {rows!r}. Its groups are {known}.")
            rows = self.groups == rows
        groups = None if self.groups is None else self.groups[rows]
        return replace(self, X=self.X[rows].copy(), y=self.y[rows].copy(), groups=groups)

    def sample(self, most: int) -> "Dataset":
        """A copy, thinned to `most` rows at random if it has more."""
        return self.subset(np.sort(np.random.default_rng(0).permutation(len(self.y))[:most]))

    def table(self) -> Table:
        names = [*self.features, f"{self.target} (target)"]
        rows = [
            [name, column.mean(), column.std(), column.min(), column.max()]
            for name, column in zip(names, [*self.X.T, self.y], strict=True)
        ]
        p = len(self.features)
        title = f"{self.name}: {len(self.y)} rows, {p} feature{'s' * (p != 1)}"
        return Table(["", "mean", "sd", "min", "max"], rows, title, self.notes)


def wave_truth(x: ArrayLike) -> Array:
    """The curve that `wave` scatters around."""
    x = np.asarray(x, dtype=float)
    return 3 + 1.7 * x + 0.1 * np.sin(30 * x)


def example_file(name: str = "penguins") -> Path:
    """A table as people really have them, with text columns and gaps, for `read_table`."""
    if name not in EXAMPLES:
        raise ValueError(f"There is no example {name!r}. Choose one of: {', '.join(EXAMPLES)}.")
    return folder("data") / f"{name}.csv"


def load(name: str) -> Dataset:
    """A fresh copy of one of the data sets in `NAMES`.

    >>> load("cement").X.shape
    (13, 4)
    """
    if name not in NAMES:
        raise ValueError(f"There is no data set {name!r}. Choose one of: {', '.join(NAMES)}.")
    cells = np.loadtxt(folder("data") / f"{name}.csv", delimiter=",", dtype=str, encoding="utf-8")
    groups = None
    if cells[0, 0] == "group":
        groups, cells = cells[1:, 0], cells[:, 1:]
    *features, target = cells[0].tolist()
    X, y = cells[1:, :-1].astype(float), cells[1:, -1].astype(float)
    return Dataset(X, y, tuple(features), target, name, groups)
