"""Warnings that point at the caller's own line."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
