"""Figures with sliders. Each function returns an `Explorer`, which shows itself in a notebook."""

from functools import partial

from .. import moved
from .explorer import Explorer
from .scene import Control, log_steps
from .topics.conditioning import hilbert_trace, solver_steps, two_points
from .topics.geometry import budgets
from .topics.lines import growing_noise, line_by_hand
from .topics.local import local_fit, whole_story
from .topics.paths import lasso_path, ridge_trace, stagewise
from .topics.tradeoff import tradeoff_k, tradeoff_lam
from .topics.validation import validation_curve

__all__ = [
    "Control",
    "Explorer",
    "budgets",
    "growing_noise",
    "hilbert_trace",
    "lasso_path",
    "line_by_hand",
    "local_fit",
    "log_steps",
    "ridge_trace",
    "solver_steps",
    "stagewise",
    "tradeoff_k",
    "tradeoff_lam",
    "two_points",
    "validation_curve",
    "whole_story",
]


__getattr__ = partial(moved.attribute, __name__)
