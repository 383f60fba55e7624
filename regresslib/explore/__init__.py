"""Figures with sliders. Each function returns an `Explorer`, which shows itself in a notebook."""

from functools import partial

from .. import moved
from .explorer import Explorer
from .scene import Control, log_steps
from .topics.beyond import double_descent, net_mix, priors
from .topics.conditioning import hilbert_trace, solver_steps, two_points
from .topics.diagnostics import broken_assumption, move_a_point, penguin_lines
from .topics.geometry import budgets
from .topics.intervals import hundred_intervals, two_bands
from .topics.lines import growing_noise, line_by_hand
from .topics.local import local_fit, whole_story
from .topics.paths import lasso_path, ridge_trace, stagewise
from .topics.tradeoff import tradeoff_degree, tradeoff_k, tradeoff_lam
from .topics.validation import validation_curve

__all__ = [
    "Control",
    "Explorer",
    "broken_assumption",
    "budgets",
    "double_descent",
    "growing_noise",
    "hilbert_trace",
    "hundred_intervals",
    "lasso_path",
    "line_by_hand",
    "local_fit",
    "log_steps",
    "move_a_point",
    "net_mix",
    "penguin_lines",
    "priors",
    "ridge_trace",
    "solver_steps",
    "stagewise",
    "tradeoff_degree",
    "tradeoff_k",
    "tradeoff_lam",
    "two_bands",
    "two_points",
    "validation_curve",
    "whole_story",
]


__getattr__ = partial(moved.attribute, __name__)
