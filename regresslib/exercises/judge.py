"""Decide whether a result is the expected one."""

from typing import Any
from unicodedata import normalize

import numpy as np


def same(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, BaseException) or expected is None:
        return type(got) is type(expected)
    if isinstance(expected, str):
        return isinstance(got, str) and _spelling(got) == _spelling(expected)
    if isinstance(expected, tuple):
        given = parts(got)
        return len(given) == len(expected) and all(
            same(*pair, tolerance) for pair in zip(given, expected, strict=True)
        )
    values, expected = numbers(got), np.asarray(expected, dtype=float)
    if values is None or not fits(values, expected):
        return False
    return bool(_close(values, expected, tolerance).all())


def _spelling(text: str) -> str:
    return normalize("NFKC", text).strip().casefold()  # a Chinese keyboard's wide letters too


def _close(values: Any, expected: Any, tolerance: float) -> Any:
    slack = 1e-9 * (np.abs(np.nan_to_num(expected, posinf=0, neginf=0)).max(initial=0) or 1)
    with np.errstate(all="ignore"):
        return np.isclose(values, expected, tolerance, slack, equal_nan=True)


def first_difference(got: Any, expected: Any, tolerance: float) -> tuple[list[int], float, float]:
    """The place of the first wrong number, that number and the right one; NaNs if there is none."""
    if isinstance(expected, tuple):
        for i, pair in enumerate(zip(parts(got), expected, strict=False)):
            if not same(*pair, tolerance):
                place, wrong, right = first_difference(*pair, tolerance)
                return [i, *place], wrong, right
        return [], np.nan, np.nan
    values, expected = numbers(got), numbers(expected)
    if values is None or expected is None or not fits(values, expected):
        return [], np.nan, np.nan
    values = values.reshape(expected.shape)
    at = np.unravel_index(np.argmin(_close(values, expected, tolerance)), expected.shape)
    return list(map(int, at)), float(values[at]), float(expected[at])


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
