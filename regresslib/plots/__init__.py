"""The still pictures that lessons share. Each returns a `Picture`, which shows itself.

A lesson's own are in its folder, and are found by name.
"""

from typing import Any

from .. import lessons
from .canvas import COLOURS, Picture, panels, styled
from .curves import fits, lines, scatters, weights
from .directions import svd
from .effects import effect
from .geometry import projection
from .paths import overlay, trace
from .residuals import diagnostics
from .summaries import comparison, overview

__all__ = [
    "COLOURS",
    "Picture",
    "comparison",
    "diagnostics",
    "effect",
    "fits",
    "lines",
    "overlay",
    "overview",
    "panels",
    "projection",
    "scatters",
    "styled",
    "svd",
    "trace",
    "weights",
]


def __getattr__(name: str) -> Any:
    return lessons.function("figures", name)
