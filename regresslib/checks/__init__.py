"""Turn what a caller passed into what a method needs, or say what is wrong with it."""

# ruff: noqa: F401
from .arrays import Array, Indices, Names, column_names, is_sparse, matrix, numbers, vector
from .caller import warn
from .labels import as_fitted, dataset, labelled_rows, new_rows, same_order
from .settings import choice, count, flag, grid, level, setting, share
