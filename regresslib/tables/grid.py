"""A table's cells under unique names, from a file or a DataFrame alike."""

from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from ..words import _
from .cells import EXCEL
from .columns import Column
from .kinds import reason_to_drop
from .numerals import as_cell, key


class Grid:
    """Makes a `Column` on demand: a wide table has no room for all of them at once.

    With a `separator`, the table holds a file's texts. Without, it is the user's DataFrame.
    """

    def __init__(self, table: pd.DataFrame, notes: list[str], separator: str = "") -> None:
        self.table, self.separator = table, separator or EXCEL
        self.texts = table.to_numpy() if separator else None
        given = list(map(_name, table.columns))
        used = [j for j, name in enumerate(given) if name or not separator or any(self._cells(j))]
        self.place = dict(zip(_unique([given[j] for j in used], notes), used, strict=True))
        self.headed = any(given)
        self.unnamed = {name for name, j in self.place.items() if self.headed and not given[j]}
        self._marks: Counter[str] | None = None

    @property
    def rows(self) -> pd.Index:
        return self.table.index

    def _cells(self, j: int) -> np.ndarray:
        """Floats for a DataFrame's numbers, and otherwise the texts that a file would hold."""
        if self.texts is not None:
            return self.texts[:, j]
        column = self.table.iloc[:, j]
        if isinstance(column.dtype, pd.PeriodDtype):
            column = column.dt.start_time
        # A float would lose the last digits of a long identifier.
        if column.dtype.kind == "f" or (column.dtype.kind in "iu" and not (column > 2**53).any()):
            return column.to_numpy(float, na_value=np.nan)
        return np.fromiter(map(as_cell, column.astype(object).where(column.notna(), None)), object)

    def skip(self, places: list[int]) -> list:
        """Take rows out, and return their labels."""
        labels = list(self.rows[places])
        if places:
            self.table = self.table.iloc[np.delete(np.arange(len(self.table)), places)]
            self.texts = None if self.texts is None else self.table.to_numpy()
            self._marks = None
        return labels

    def levels(self, name: str) -> list[str]:
        """The categories of a DataFrame's `category` column, in their order."""
        dtype = self.table.iloc[:0, self.place[name]].dtype if self.texts is None else None
        return [key(str(level)) for level in getattr(dtype, "categories", [])]

    def column(
        self,
        name: str,
        missing: Collection[str] | None = None,
        categorical: bool = False,
        only: np.ndarray | slice = slice(None),
    ) -> Column:
        cells = self._cells(self.place[name])
        return Column(name, cells[only], self.rows[only], missing, categorical)

    def marks(self) -> Counter[str]:
        """How many columns prove each decimal mark."""
        if self._marks is None:
            columns = map(self.column, self.place)
            numeric = (c for c in columns if c.is_numeric and not reason_to_drop(c))
            self._marks = Counter(mark for column in numeric for mark in column.marks())
        return self._marks


def _name(label: object) -> str:
    """A column's label as text. The levels of a MultiIndex are joined, but for pandas' fillers."""
    levels = label if isinstance(label, tuple) else [label]
    parts = [str(part) for part in levels if "_level_" not in str(part) and pd.notna(part)]
    return " ".join(" ".join(parts).split())


def _unique(given: list[str], notes: list[str]) -> list[str]:
    """A different name for every column."""
    if not any(given):
        return [f"x{j}" if j < len(given) else "y" for j in range(1, len(given) + 1)]
    names: dict[str, None] = {}
    for j, name in enumerate(given, 1):
        unique = name or f"column {j}"
        while unique in names:
            unique += f" (column {j})"
            note = _("The name {name!r} is used twice; the later one is now {unique!r}.")
            notes.append(note.format(name=name, unique=unique))
        names[unique] = None
    return list(names)
