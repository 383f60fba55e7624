"""An assignment for each class of docs/run-sheets.md."""

from . import beyond, choosing, lines, shrinkage, uncertainty

ASSIGNMENTS = [each.ASSIGNMENT for each in (lines, shrinkage, choosing, uncertainty, beyond)]
