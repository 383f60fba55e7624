"""What pandas knows about the data, and bare numbers do not: rows' labels, names, categories."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from .arrays import Array, Names, column_names, matrix, numbers, vector

T = TypeVar("T")


def as_fitted(X: Any, y: Any = None, **others: Any) -> None:
    """Refuse data whose bare numbers would be fitted to a wrong result."""
    if isinstance(X, np.ndarray) and isinstance(y, np.ndarray):
        return
    same_order(X=X, y=y, **others)
    _refuse_repeats(column_names(X) or (), "X")
    for name, part in [("X", X), ("y", y)]:
        one = [getattr(part, "dtype", None)]
        kinds = getattr(part, "dtypes", one) if hasattr(part, "columns") else one
        for column, kind in zip(column_names(part) or [name], kinds, strict=False):
            if not set(getattr(kind, "categories", ())) <= {0, 1}:  # 0 and 1 are an indicator
                raise ValueError(
                    f"{column!r} is a pandas category, and its codes are no quantity: 3 is not "
                    "three times 1. For a coefficient for each category of a feature, use "
                    "rl.read_table(frame, target=...) or pd.get_dummies(X, drop_first=True). "
                    "If the codes are quantities, convert them with .astype(float)."
                )


def same_order(**given: Any) -> None:
    """Rows are paired by position, so refuse pandas objects whose labels pair them otherwise."""
    labelled = [(name, part.index) for name, part in given.items() if hasattr(part, "iloc")]
    for name, other in labelled[1:]:
        first, index = labelled[0]
        if index.equals(other) or list(index) == list(other):
            continue
        if not (index.is_unique and other.is_unique) or set(index).isdisjoint(other):
            way = "Take both from one table"
        elif set(index) <= set(other):
            way = f"To pair them by label, pass {name}.loc[{first}.index]"
        else:
            both = f"{first}, {name} = {first}.align({name}, join='inner', axis=0)"
            way = f"If a label means the same row in both, keep the rows that they share: {both}"
        if len(index) == len(other):
            way += f". If the positions are right, pass {name}.to_numpy()"
        raise ValueError(
            f"The row labels (the index) of {first} and {name} differ, as when only one was "
            f"sorted or each lost other rows. {way}."
        )


def _refuse_repeats(columns: Iterable[str], name: str) -> None:
    if repeated := [column for column, times in Counter(columns).items() if times > 1]:
        raise ValueError(
            f"{name} has more than one column named {repeated[0]!r}, and columns are matched by "
            f"name. Give each its own, as in {name}.columns = [...]."
        )


def new_rows(X: Any, p: int, names: Names | None, name: str = "X") -> Array:
    """Rows to predict for a model of p features. Named columns are matched by name."""
    if not isinstance(X, np.ndarray):
        X = _by_name(X, names, name) if hasattr(X, "columns") else labelled_rows(X, names, name)
    array = numbers(X, name)
    if array.ndim < 2:
        array = array.reshape((-1, 1) if p == 1 else (1, -1))
    if array.shape[1:] != (p,):
        raise ValueError(
            f"{name} has shape {np.shape(X)}, but the model has {p} feature(s). "
            f"Pass rows of {p} number(s), one for each column that was fitted."
        )
    return array


def _by_name(frame: Any, names: Names | None, name: str) -> Any:
    given = column_names(frame)
    if not names or not given or given == names:
        return frame
    if absent := [feature for feature in names if feature not in given]:
        raise ValueError(
            f"{name} lacks the columns {absent}. The model needs {list(names)}. If read_table "
            "made those, `data.encode(frame)` makes them for new rows. If only the names differ, "
            "rename them."
        )
    _refuse_repeats((column for column in given if column in names), name)
    return frame.iloc[:, [given.index(feature) for feature in names]]


def labelled_rows(X: Any, names: Names | None, name: str = "X") -> Any:
    """A dict, a Series that is a row, or a list of either, as a frame of the columns `names`.

    Anything else comes back as it is.
    """
    rows = X if isinstance(X, list | tuple) and X else [X]
    if not isinstance(rows[0], Mapping) and not (names and _is_row(rows[0], names)):
        return X
    if not names:
        raise ValueError(
            f"{name} has names, but the model was fitted without any. Pass a list of numbers in "
            "the order of its columns, or fit on a DataFrame, such as `data.frame`."
        )
    import pandas as pd

    whole_columns = isinstance(X, Mapping) and any(map(np.ndim, X.values()))
    return _by_name(pd.DataFrame(X if whole_columns else list(map(dict, rows))), names, name)


def _is_row(series: Any, names: Names) -> bool:
    """Is this a Series whose labels are columns' names? Those of one feature's column are not."""
    if not hasattr(series, "iloc") or series.ndim != 1:
        return False
    if len(names) == 1:
        return column_names(series) != names and names[0] in series.index.tolist()
    if series.name is None and type(series.index).__name__ == "RangeIndex":
        return False  # it was given no labels
    # Text is meant as names, so let a row with the wrong ones be refused, and not taken in order.
    return any(isinstance(label, str) or str(label) in names for label in series.index)


def dataset(data: T, caller: str) -> T:
    """`data`, if it has the parts of a Dataset. One that was built from frames gets arrays."""
    given: Any = data
    if hasattr(data, "iloc") or not all(hasattr(data, part) for part in ("X", "y", "features")):
        raise ValueError(
            f"{caller} needs a Dataset, but got {type(data).__name__}. Make one with "
            "rl.read_table(frame, target=...), which takes a DataFrame or a file's path, "
            "or take one from rl.datasets.load."
        )
    if isinstance(given.X, np.ndarray) and isinstance(given.y, np.ndarray):
        return data
    X, groups = matrix(given.X), given.groups
    y = vector(given.y, len(X))
    as_fitted(given.X, given.y, groups=groups)
    return replace(given, X=X, y=y, groups=None if groups is None else np.asarray(groups))
