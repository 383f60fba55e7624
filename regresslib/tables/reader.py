"""Assemble a file's columns into a Dataset, and say what was done to them."""

from os import PathLike
from pathlib import Path

import pandas as pd

from ..datasets import Dataset
from ..progress import progress
from .cells import read_cells
from .columns import Column
from .layout import find_table, listing


def read_table(
    path: str | PathLike[str],
    *,
    target: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> Dataset:
    """Read a CSV, text or .xlsx file of up to 200 MB. The target is the last column unless named.

    Text categories become indicator columns. Dates, identifiers, mostly empty columns, and rows
    with a missing value are dropped. The result's `notes` list all of that, and show with it.
    `encoding`, `header` and `decimal` ("." or ",") override what is otherwise worked out.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")
    path, target = Path(path).expanduser(), None if target is None else str(target).strip()
    notes: list[str] = []
    rows, separator = read_cells(path, encoding, notes)
    cells = find_table(rows, separator, header, target, notes)
    del rows
    cells = cells.loc[:, (cells.columns != "") | (cells != "").any()]
    indexed = cells.columns[0] == "" and any(cells.columns)
    names = _names(list(cells.columns), notes)
    columns = []
    for j in progress(range(len(names)), "Reading cells"):
        columns.append(Column(names[j], cells.iloc[:, j]))
    goal = _target(columns, target)

    usable = [goal]
    for column in progress(columns, "Reading columns"):
        if column is not goal:
            if reason := column.reason_to_drop(unnamed=indexed and column is columns[0]):
                notes.append(f"Dropped the column {column.name!r}: {reason}.")
            else:
                usable.append(column)
    marks = {mark for column in usable if column.is_numeric for mark in column.marks()}
    table = pd.DataFrame(
        {
            c.name: c.numbers(decimal, separator, marks, notes)
            if c.is_numeric
            else c.categories(notes)
            for c in usable
        },
        index=cells.index,
    )
    table = _complete_rows(table, notes)
    X = _indicators(table.drop(columns=goal.name), notes)
    if X.empty or len(X) < 2:
        raise ValueError(
            f"Only {len(X)} row(s) and {X.shape[1]} feature(s) are usable, too few to fit. "
            + " ".join(notes)
        )
    X, features, y = (
        X.to_numpy(float, copy=True),
        X.columns,
        table[goal.name].to_numpy(float, copy=True),
    )
    return Dataset(X, y, tuple(features), goal.name, path.stem, notes=tuple(notes))


def _names(given: list[str], notes: list[str]) -> list[str]:
    """A different name for every column."""
    if not any(given):
        return [*(f"x{j}" for j in range(1, len(given))), "y"]
    names: list[str] = []
    for j, name in enumerate(given, 1):
        unique = name or f"column {j}"
        while unique in names:
            unique += f" (column {j})"
            notes.append(f"The name {name!r} is used twice; the later one is now {unique!r}.")
        names.append(unique)
    return names


def _target(columns: list[Column], name: str | None) -> Column:
    numeric = listing([repr(c.name) for c in columns if c.is_numeric and c.present.any()], 30)
    found = columns[-1:]
    if name is not None:
        loose = [c for c in columns if c.name.casefold() == " ".join(name.casefold().split())]
        found = [c for c in loose if c.name == name] or loose
        if len(found) != 1:
            raise ValueError(
                f"{'Several columns match' if found else 'There is no column'} {name!r}. "
                f"Set target= to one of: {numeric}."
            )
    if not found[0].is_numeric or not found[0].present.any():
        raise ValueError(
            f"The target {found[0].name!r} is not a column of numbers: it has "
            f"{listing(list(map(repr, found[0].cells)), 3)}. Set target= to one of: {numeric}."
        )
    return found[0]


def _complete_rows(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    gaps = table.isna()
    if lost := table.index[gaps.any(axis=1)].tolist():
        where = [f"{name!r}: {count}" for name, count in gaps.sum().items() if count]
        notes.append(
            f"Dropped {len(lost)} of {len(table)} rows for missing values ({listing(where)}): "
            f"row {listing(lost, 12)}."
        )
    return table.dropna()


def _indicators(table: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """A 0/1 column for each category but the first, which the intercept stands for."""
    parts = [table.iloc[:, :0]]
    for name, column in table.items():
        if column.dtype == float:
            parts.append(column)
        elif len(column):
            parts.append(pd.get_dummies(column, prefix=name, prefix_sep="=", drop_first=True))
            made = listing(list(parts[-1].columns)) or "none left"
            notes.append(
                f"Recoded {name!r} as indicators: {made}. The baseline is {min(column)!r}."
            )
    return pd.concat(parts, axis=1)
