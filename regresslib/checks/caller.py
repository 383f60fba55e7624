"""Warnings that point at the caller's own line."""

import sys
import warnings

_BETWEEN = ("regresslib", "contextlib", "sklearn", "joblib")  # a caller's line is in none of these


def warn(message: str) -> None:
    """Warn at the caller's own line, however deep in the library the cause was found."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in _BETWEEN:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
