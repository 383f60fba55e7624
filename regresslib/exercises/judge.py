"""Run an answer, and decide whether its result is the expected one."""

import warnings
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np


def same(got: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, BaseException) or expected is None:
        return type(got) is type(expected)
    if isinstance(expected, str):
        return isinstance(got, str) and got == expected
    if isinstance(expected, tuple):
        parts = got if isinstance(got, tuple | list) or np.ndim(numbers(got)) else ()
        return len(parts) == len(expected) and all(
            same(*pair, tolerance) for pair in zip(parts, expected, strict=True)
        )
    values, expected = numbers(got), np.asarray(expected, dtype=float)
    if values is None or not fits(values, expected):
        return False
    slack = 1e-9 * (np.abs(np.nan_to_num(expected, posinf=0, neginf=0)).max() or 1)
    return np.allclose(values, expected, tolerance, slack, equal_nan=True)


def run(function: Callable[..., Any], arguments: tuple) -> Any:
    """The result, or the exception. The function gets copies, which it is free to change."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except (Exception, SystemExit) as error:
        return error


def numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except (TypeError, ValueError):
        return None


def fits(values: Any, expected: Any) -> bool:
    return values.shape == expected.shape or (expected.ndim == 0 and values.size == 1)
