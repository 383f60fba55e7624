"""A table's cells under unique names, from a file or a DataFrame alike."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from .columns import Column
from .frames import cells_of


class Grid:
    """Makes a `Column` on demand: a wide table has no room for all of them at once."""

    def __init__(
        self, table: pd.DataFrame, given: list[str], separator: str, text: bool, notes: list[str]
    ) -> None:
        self.table, self.separator = table, separator
        self.cells = table.to_numpy() if text else None
        used = [j for j, name in enumerate(given) if name or not text or any(self._cells(j))]
        self.place = dict(zip(_unique([given[j] for j in used], notes), used, strict=True))
        self.headed = any(given)
        self.unnamed = {name for name, j in self.place.items() if self.headed and not given[j]}
        self.rows = table.index
        self.kept: slice | np.ndarray = slice(None)
        self._marks: dict[str, set[str]] = {}

    def _cells(self, j: int) -> np.ndarray:
        return cells_of(self.table.iloc[:, j]) if self.cells is None else self.cells[:, j]

    def skip(self, places: list[int]) -> None:
        kept = np.delete(np.arange(len(self.table), dtype=np.int32)[self.kept], places)
        self.kept = slice(len(kept)) if not len(kept) or kept[-1] < len(kept) else kept  # no copies
        self.rows, self._marks = self.table.index[self.kept], {}

    def dtype(self, name: str) -> object:
        return self.table.iloc[:0, self.place[name]].dtype if self.cells is None else None

    def column(
        self, name: str, missing: Collection[str] | None = None, categorical: bool = False
    ) -> Column:
        cells = self._cells(self.place[name])[self.kept]
        return Column(name, cells, self.rows, missing, categorical)

    def marks(self, but: str = "") -> set[str]:
        """The decimal marks that the columns prove, leaving out one column."""
        if not self._marks:
            self._marks = {".": set(), ",": set()}
            for column in map(self.column, self.place):
                if column.is_numeric and not column.reason_to_drop(False):
                    for mark in column.marks():
                        self._marks[mark].add(column.name)
        return {m for m, names in self._marks.items() if len(names) > (but in names)}


def _unique(given: list[str], notes: list[str]) -> list[str]:
    """A different name for every column."""
    if not any(given):
        return [*(f"x{j}" for j in range(1, len(given))), "y"][: len(given)]
    names: dict[str, None] = {}
    for j, name in enumerate(given, 1):
        unique = name or f"column {j}"
        while unique in names:
            unique += f" (column {j})"
            notes.append(f"The name {name!r} is used twice; the later one is now {unique!r}.")
        names[unique] = None
    return list(names)
