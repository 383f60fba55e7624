"""The assignments, in the order in which their lessons are taught."""

from . import beyond, building, choosing, lines, shrinkage, uncertainty

# Raise this when a name comes to mean other questions or other data. A folder of another edition
# is then given none of these files, which would not match those that it has.
EDITION = 2
ASSIGNMENTS = [
    each.ASSIGNMENT for each in (lines, shrinkage, choosing, uncertainty, building, beyond)
]
