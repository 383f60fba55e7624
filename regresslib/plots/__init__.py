"""The still pictures that lessons share. Each returns a `Picture`, which shows itself."""

from .canvas import COLOURS, Picture, panels, styled
from .curves import fits, lines, scatters, weights
from .paths import overlay, trace

__all__ = [
    "COLOURS",
    "Picture",
    "fits",
    "lines",
    "overlay",
    "panels",
    "scatters",
    "styled",
    "trace",
    "weights",
]
