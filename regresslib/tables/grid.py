"""A table's cells under unique names, from a file or a DataFrame alike."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from ..checks import Array
from .cells import EXCEL
from .columns import Column
from .dates import ORDERS, in_order, readings, since_1970
from .kinds import reason_to_drop
from .numerals import as_cell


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
        if column.dtype.kind in "iuf":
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

    def dtype(self, name: str) -> object:
        return self.table.iloc[:0, self.place[name]].dtype if self.texts is None else None

    def column(
        self, name: str, missing: Collection[str] | None = None, categorical: bool = False
    ) -> Column:
        return Column(name, self._cells(self.place[name]), self.rows, missing, categorical)

    def labels(self, column: Column) -> np.ndarray:
        """An identifier's label for each row. A row that has none is no other row's fellow."""
        if getattr(self.dtype(column.name), "kind", "") in ("i", "u") and column.present.all():
            return np.array(self.table.iloc[:, self.place[column.name]].tolist())
        short = all(re.fullmatch(r"(0|[1-9]\d{0,13})(\.0)?", cell) for cell in column.some)
        if short and column.plain is not None and column.present.all():
            return column.plain[column.codes].astype(int)
        labels = np.array(column.categories([]), object)
        gaps = pd.isna(labels)
        labels[gaps] = [f"(row {row})" for row in self.rows[gaps]]
        return labels

    def days(
        self, column: Column, notes: list[str], orders: tuple[str, ...] = ORDERS
    ) -> tuple[str, Array]:
        """The order of year, month and day in a column of dates, and each row's time in days."""
        cells = self.table.iloc[:, self.place[column.name]]
        if cells.dtype.kind == "m":
            return "", (cells / pd.Timedelta(days=1)).to_numpy(float)
        if isinstance(cells.dtype, pd.PeriodDtype):
            cells = cells.dt.start_time
        if cells.dtype.kind == "M":
            return "ymd", since_1970(pd.to_datetime(cells.array, utc=True))
        found, texts = {}, [column.text(i) for i in np.flatnonzero(column.present)]
        for order, known in readings(texts, orders).items():
            days = np.full(len(column.cells), np.nan)
            days[column.present] = known
            found[order] = days = days[column.codes]
            if "y" not in order and order != "number":  # rows in order pass New Year, or midnight
                on = np.unwrap(days[~np.isnan(days)], period=366 if order else 1)
                days[~np.isnan(days)] = on if in_order(on) else days[~np.isnan(days)]
        # Of several orders, take one that the rows follow, and then the one with the least gap.
        likely = [order for order, days in found.items() if in_order(days)] or list(found)
        order = min(likely, key=lambda o: np.nanmax(np.diff(np.unique(found[o])), initial=0))
        if any(not np.array_equal(found[o], found[order], equal_nan=True) for o in likely):
            parts = ", ".join({"y": "year", "m": "month", "d": "day"}[part] for part in order)
            notes.append(
                f"Check: read the dates in {column.name!r}, such as {texts[-1]!r}, as {parts}. "
                "If that is wrong, write them as 2024-01-31."
            )
        return order, found[order]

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
            notes.append(f"The name {name!r} is used twice; the later one is now {unique!r}.")
        names[unique] = None
    return list(names)
