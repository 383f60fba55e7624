"""Decide whether a result is the expected one."""

from typing import Any

import numpy as np


def same(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, BaseException) or expected is None:
        return type(got) is type(expected)
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip().casefold() == expected.casefold()
    if isinstance(expected, tuple):
        given = parts(got)
        return len(given) == len(expected) and all(
            same(*pair, tolerance) for pair in zip(given, expected, strict=True)
        )
    values, expected = numbers(got), np.asarray(expected, dtype=float)
    if values is None or not fits(values, expected):
        return False
    slack = 1e-9 * (np.abs(np.nan_to_num(expected, posinf=0, neginf=0)).max(initial=0) or 1)
    with np.errstate(all="ignore"):
        return np.allclose(values, expected, tolerance, slack, equal_nan=True)


def parts(value: Any) -> list[Any]:
    """The things in a result that should be a tuple. A list or an array will do for one."""
    return list(value) if isinstance(value, tuple | list) or np.ndim(numbers(value)) else []


def numbers(value: Any) -> Any:
    """The value as an array of floats, or None if it is not one."""
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def fits(values: Any, expected: Any) -> bool:
    return values.shape == expected.shape or (expected.ndim == 0 and values.size == 1)
