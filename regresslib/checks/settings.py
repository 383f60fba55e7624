"""Settings, each within its range."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, numbers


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


def flag(value: object, name: str, meaning: str = "") -> bool:
    """To Python any word is true, "no" and "HC1" included."""
    if not isinstance(value, Integral | np.bool_) or value not in (True, False):
        raise ValueError(f"{name} must be True or False, but got {value!r}. {meaning}".strip())
    return bool(value)


def choice(value: str, name: str, known: tuple[str, ...]) -> None:
    if value not in known:
        raise ValueError(f"{name} must be one of {', '.join(known)}, but got {value!r}.")
