"""Figures with sliders. Each function returns an `Explorer`, which shows itself in a notebook."""

from .geometry import budgets
from .lines import growing_noise, line_by_hand
from .local import local_fit, whole_story
from .mechanism import Control, Explorer, log_steps
from .paths import lasso_path, ridge_trace, stagewise
from .tradeoff import tradeoff_k, tradeoff_lam

__all__ = [
    "Control",
    "Explorer",
    "budgets",
    "growing_noise",
    "lasso_path",
    "line_by_hand",
    "local_fit",
    "log_steps",
    "ridge_trace",
    "stagewise",
    "tradeoff_k",
    "tradeoff_lam",
    "whole_story",
]
