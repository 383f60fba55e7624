"""Figures with sliders. Each function returns an `Explorer`, which shows itself in a notebook."""

from .conditioning import hilbert_trace, solver_steps, two_points
from .geometry import budgets
from .lines import growing_noise, line_by_hand
from .local import local_fit, whole_story
from .mechanism import Control, Explorer, log_steps
from .paths import lasso_path, ridge_trace, stagewise
from .tradeoff import tradeoff_k, tradeoff_lam
from .validation import validation_curve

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
