"""One local fit whose weights fall too steeply for the normal equations.

At a small k the nearest row fixes the line's height, while its slope is fixed by a row that
may weigh 1e-500 times as much. So we never compare those two. Column operations first put the
rows, nearest first, in a staircase: each column is exactly zero above its leading row. Each
column is then fitted with weights relative to its own leader.
"""

import numpy as np

from ..checks import Array

NEGLIGIBLE = 100  # a row that weighs e⁻¹⁰⁰ of the last leader cannot matter


def careful_prediction(
    design: Array, y: Array, at: Array, squares: Array, k: float, noise: Array
) -> float:
    """The weighted fit's value at `at`, for squared distances `squares` (inf leaves a row out).

    `design` has a row for each column of the model, and `noise` is the rounding in each.
    """
    p, n = len(design), int(np.isfinite(squares).sum())
    limit = np.partition(squares, min(2 * p, n - 1))[min(2 * p, n - 1)]
    while True:
        rows = np.flatnonzero((squares <= limit + 2 * NEGLIGIBLE * k * k) & (squares < np.inf))
        rows = rows[np.argsort(squares[rows])]
        # The query is one more point, of no weight, and goes through the same operations.
        A = np.column_stack([design[:, rows], at])
        leaders = _staircase(A, noise)
        if len(rows) == n or (len(leaders) == p and squares[rows[leaders[-1][1]]] <= limit):
            break
        wider = leaders[-1][1] if len(leaders) == p else min(4 * len(rows), n - 1)
        limit = np.partition(squares, wider)[wider]

    # Weighted Gram–Schmidt from the last step up, which keeps the staircase's zeros.
    A = np.vstack([np.append(y[rows], 0), A[[column for column, _ in leaders]]])
    squares = squares[rows]
    for step in range(len(leaders), 0, -1):
        leader = leaders[step - 1][1]
        column, rest = A[step, leader:], A[:step, leader:]
        weighted = column[:-1] * np.exp((squares[leader] - squares[leader:]) / k / k / 2)
        rest -= np.outer(rest[:, :-1] @ weighted / (column[:-1] @ weighted), column)
    return float(-A[0, -1])  # the residual of a y of 0 at the query


def _staircase(A: Array, noise: Array) -> list[tuple[int, int]]:
    """Eliminate in place. Returns each column in turn, with the first point that needs it."""
    free, leaders, start = list(range(len(A))), [], 0
    while free:
        # The next leader is usually the very next point, so look there before looking at all.
        for stop in (min(start + 8, A.shape[1] - 1), A.shape[1] - 1):
            size = np.abs(A[free, start:stop]) / noise[free, None]
            new = np.flatnonzero(size.max(axis=0) > 1)
            if new.size:
                break
        else:
            break
        leader = start + int(new[0])
        column = free.pop(int(size[:, new[0]].argmax()))
        A[free, leader:] -= np.outer(A[free, leader] / A[column, leader], A[column, leader:])
        A[column, :leader] = 0
        leaders.append((column, leader))
        start = leader + 1
    return leaders
