"""Figures with sliders. Each function returns an `Explorer`, which shows itself in a notebook.

These take any `Dataset`. A lesson's own, such as `explore.whole_story`, are in its folder.
"""

from typing import Any

from .. import lessons
from .explorer import Explorer
from .local import local_fit
from .paths import lasso_path, ridge_trace, stagewise
from .scene import Control, log_steps
from .validation import validation_curve

__all__ = [
    "Control",
    "Explorer",
    "lasso_path",
    "local_fit",
    "log_steps",
    "ridge_trace",
    "stagewise",
    "validation_curve",
]


def __getattr__(name: str) -> Any:
    return lessons.function("explorers", name)
