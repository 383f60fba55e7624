"""Data as arrays of finite floats."""

import sys
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Names = tuple[str, ...]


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
            found = f"the text {cell!r}" if isinstance(cell, str) else repr(cell)
            raise ValueError(
                f"{name} must hold real numbers, but has {found}{_place(values, index)}. "
                "Convert it to a number, or leave it out."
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
