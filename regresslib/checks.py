"""Turn what a caller passed into float arrays, or say what is wrong with it."""

import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Names = tuple[str, ...]
T = TypeVar("T")

_BETWEEN = ("regresslib", "contextlib", "sklearn", "joblib")  # a caller's line is in none of these
_SAID: ContextVar[set[str]] = ContextVar("said")


def warn(message: str) -> None:
    """Warn at the caller's own line, however deep in the library the cause was found."""
    said = _SAID.get(set())
    if message not in said:
        said.add(message)
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in _BETWEEN:
            frame, level = frame.f_back, level + 1
        warnings.warn(message, stacklevel=level)


@contextmanager
def warning_once() -> Iterator[None]:
    """For work that refits many times: inside it, `warn` does not repeat itself."""
    token = _SAID.set(_SAID.get(set()))
    try:
        yield
    finally:
        _SAID.reset(token)


def is_sparse(X: object) -> bool:
    # A sparse matrix can only exist once its module is loaded, so we need not load it.
    sparse = sys.modules.get("scipy.sparse")
    return sparse is not None and bool(sparse.issparse(X))


def numbers(values: Any, name: str) -> Array:
    """Finite floats of any shape. The result may share memory with `values`: never write to it."""
    if is_sparse(values):
        raise ValueError(
            f"{name} is sparse, which only ridge's solvers sparse_cg, lsqr and sag take. "
            f"Use one of those, or pass {name}.toarray()."
        )
    try:
        raw = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all the same.") from None
    if raw.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one number.")
    if raw.dtype.kind not in "biuf":
        _refuse_non_numbers(values, raw, name)
    array = raw.astype(float, copy=False)
    if np.ma.is_masked(values):
        array = np.where(values.mask, np.nan, array)
    if not np.isfinite(array).all():
        where = _place(values, np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{name} has a missing (NaN) or infinite value{where}. "
            "Every value must be finite: drop it or fill it in."
        )
    return array


def _refuse_non_numbers(values: Any, raw: NDArray[Any], name: str) -> None:
    # NumPy turns a whole list into text if one cell is text, so look at the cells as given.
    cells = raw if raw.dtype.kind in "mM" else np.asarray(values, dtype=object)
    for index, cell in np.ndenumerate(cells):
        if cell is None or str(cell) in ("<NA>", "NaT"):
            raise ValueError(
                f"{name} has a missing value{_place(values, index)}. Drop it or fill it in."
            )
        is_number = hasattr(cell, "as_integer_ratio") or isinstance(cell, Real | np.bool_)
        if not is_number or raw.dtype.kind in "mM":
            raise ValueError(
                f"{name} must hold real numbers, but has {'the text ' * isinstance(cell, str)}"
                f"{cell!r}{_place(values, index)}. Convert it to a number, or leave it out."
            )


def _place(values: Any, index: Sequence[int]) -> str:
    if len(index) == 0:
        return ""
    if len(index) == 1:
        return f" at index {index[0]}"
    names = column_names(values)
    return f" at row index {index[0]}, column {repr(names[index[1]]) if names else index[1]}"


def column_names(X: Any) -> Names | None:
    """The names that a DataFrame or a named Series carries."""
    if hasattr(X, "columns"):
        return tuple(map(str, X.columns))
    return None if getattr(X, "name", None) is None else (str(X.name),)


def matrix(X: ArrayLike, name: str = "X") -> Array:
    array = numbers(X, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must be a table of rows by features, not of shape {array.shape}.")
    return array.reshape(len(array), -1)


def sparse_matrix(X: Any, p: int | None = None) -> Any:
    """A float copy of X, which must have p columns if p is given."""
    from scipy import sparse

    if X.ndim != 2 or 0 in X.shape or X.dtype.kind == "c" or p not in (None, X.shape[1]):
        raise ValueError(
            f"X is sparse, of shape {X.shape}. It must be a real table that is not empty"
            + (f", with the model's {p} features." if p else ".")
        )
    X = sparse.csr_array(X.astype(float), copy=True)
    X.sum_duplicates()
    if not np.isfinite(X.data).all():
        raise ValueError("X has a missing (NaN) or infinite value. Drop it or fill it in.")
    return X


def vector(values: ArrayLike, rows: int, name: str = "y") -> Array:
    array = numbers(values, name)
    if array.ndim == 0 or array.size != len(array):
        raise ValueError(f"{name} must be one column of numbers, not of shape {array.shape}.")
    if len(array) != rows:
        raise ValueError(
            f"X has {rows} rows but {name} has {len(array)} values. "
            "Their lengths must match: one value for each row."
        )
    return array.ravel()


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
            "made those, `data.encode(frame)` makes them for new rows."
        )
    return frame.iloc[:, [given.index(feature) for feature in names]]


def labelled_rows(X: Any, names: Names | None, name: str = "X") -> Any:
    """A dict, a Series that is a row, or a list of either, as a frame of the columns `names`.

    Anything else comes back as it is.
    """
    rows = X if isinstance(X, list | tuple) and X else [X]
    if not isinstance(rows[0], Mapping) and not (names and _is_row(rows[0], names, name)):
        return X
    if not names:
        raise ValueError(
            f"{name} has names, but the model was fitted without any. Pass a list of numbers in "
            "the order of its columns, or fit on a DataFrame, such as `data.frame`."
        )
    import pandas as pd

    whole_columns = isinstance(X, Mapping) and any(map(np.ndim, X.values()))
    return _by_name(pd.DataFrame(X if whole_columns else list(map(dict, rows))), names, name)


def _is_row(series: Any, names: Names, name: str) -> bool:
    """Is this a Series whose labels are columns' names? Those of one feature's column are not."""
    if not hasattr(series, "iloc") or series.ndim != 1:
        return False
    if len(names) == 1:
        return column_names(series) != names and names[0] in series.index.tolist()
    if series.name is None and type(series.index).__name__ == "RangeIndex":
        return False  # it was given no labels
    if set(names) & set(map(str, series.index)):
        return True
    if len(series) == len(names) and isinstance(series.index[0], str):
        warn(
            f"No label of {name} is a feature's name, so its values are taken in the order "
            f"{list(names)}. Use those names or, if that order is right, pass {name}.to_numpy()."
        )
    return False


def same_order(**given: Any) -> None:
    """Warn if pandas would pair these rows otherwise than by position, as we do."""
    indexes = [(name, part.index) for name, part in given.items() if hasattr(part, "iloc")]
    if len(indexes) < 2:
        return
    (first, index), *others = indexes
    if moved := [name for name, other in others if _reordered(index, other)]:
        align = " and ".join(f"{name}.loc[{first}.index]" for name in moved)
        warn(
            f"The index of {' and '.join(moved)} has the same row labels as that of {first}, in "
            "another order. Rows are paired by position, not by label. "
            + (f"Pass {align}" if index.is_unique else "Take them all from one table")
            + f" or, if the positions are right, pass {moved[0]}.to_numpy()."
        )


def _reordered(index: Any, other: Any) -> bool:
    if len(index) != len(other) or index.equals(other):
        return False
    return set(index) == set(other) and list(index) != list(other)


def as_fitted(X: Any, y: Any = None, **others: Any) -> None:
    """Warn of what pandas knows about the data, and the bare numbers of a fit will not."""
    if isinstance(X, np.ndarray) and isinstance(y, np.ndarray):
        return
    same_order(X=X, y=y, **others)
    coded = []
    for name, part in [("X", X), ("y", y)]:
        one = [getattr(part, "dtype", None)]
        kinds = getattr(part, "dtypes", one) if hasattr(part, "columns") else one
        names = column_names(part) or [name]
        coded += [n for n, kind in zip(names, kinds, strict=False) if hasattr(kind, "categories")]
    if coded:
        warn(
            f"{', '.join(map(repr, coded))}: a pandas category with numeric codes is fitted as a "
            "quantity, as if 3 were three times 1. For a coefficient for each category of a "
            "feature, use rl.read_table(frame, target=...) or pd.get_dummies(X, drop_first=True). "
            "If the codes are quantities, convert them with .astype(float)."
        )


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


def grid(values: ArrayLike, name: str, *, zero: bool) -> Array:
    """A flat list of settings, each above 0, or equal to it if `zero` allows."""
    array = np.array(numbers(values, name), ndmin=1)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list of numbers, not of shape {array.shape}.")
    if array.min() < 0 or (array.min() == 0 and not zero):
        allowed = "zero or positive" if zero else "positive (greater than 0)"
        raise ValueError(f"{name} must be {allowed}, but got {array.min():g}.")
    return array


def setting(value: float, name: str, *, zero: bool) -> float:
    array = grid(value, name, zero=zero)
    if len(array) != 1:
        raise ValueError(f"{name} must be one number, but got {len(array)}. Try one at a time.")
    return float(array[0])


def share(value: float, name: str) -> float:
    if (number := setting(value, name, zero=True)) > 1:
        raise ValueError(f"{name} must be from 0 to 1, but got {number:g}.")
    return number


def level(value: float) -> float:
    if not (share := setting(value, "level", zero=False)) < 1:
        raise ValueError(f"level must be between 0 and 1, as 0.95 is for 95%, but got {share:g}.")
    return share


def count(value: object, name: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but got {value!r}.")
    return int(value)
