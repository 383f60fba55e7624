"""Many strokes as one line, which is quick to move."""

import numpy as np

from ..checks import Array


def segments(starts: Array, stops: Array) -> Array:
    """One coordinate of many separate strokes, so that a single line can draw them all."""
    return np.column_stack([starts, stops, np.full(len(starts), np.nan)]).ravel()
