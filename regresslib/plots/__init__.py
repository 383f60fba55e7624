"""The still pictures that lessons share. Each returns a `Picture`, which shows itself."""

from .canvas import COLOURS, Picture, panels, styled
from .curves import fits, lines, scatters, weights
from .directions import svd
from .geometry import projection
from .paths import overlay, trace
from .residuals import diagnostics
from .summaries import comparison, overview

__all__ = [
    "COLOURS",
    "Picture",
    "comparison",
    "diagnostics",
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
