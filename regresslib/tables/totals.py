"""Rows that summarise the others, and so are not observations."""

import re

import numpy as np
import pandas as pd

from ..checks import Array
from .numerals import as_cell, parse
from .shape import SAMPLE

TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt)\b.*|[合总小]计.*")
MEAN = re.compile(r"(?i)(mean|average|avg|mittelwert|平均值?)[.:：]?")
STATISTIC = re.compile(r"(?i)(sd|std|st\.? ?dev|median|min|max|count|n|标准差)[.:：]?")
LUCK = 0.002  # a match counts if an ordinary row would give one less often than this
FOOT = 8  # rows


def by_label(table: pd.DataFrame) -> list[int]:
    """Rows at the foot that begin with a word like Total, and are not just one more category."""
    found: list[int] = []
    start, rows = max(len(table) - FOOT, 0), table.index
    for i, row in enumerate(table.iloc[start:, :20].to_numpy(object), start):
        label = next((cell for cell in row if isinstance(cell, str) and cell), "")
        apart = bool(found) or (rows.dtype.kind == "i" and rows[i] - rows[i - 1] > 1)
        mean = MEAN.fullmatch(label) and (apart or _holds_mean(table.iloc[: i + 1, :20]))
        if TOTAL.fullmatch(label) or mean or (apart and STATISTIC.fullmatch(label)):
            column = table.iloc[:SAMPLE, [c is label for c in row].index(True)]
            found += [i] * int(column.isin([label]).sum() <= 1)
    return found


def _holds_mean(table: pd.DataFrame) -> bool:
    for _, cells in table.items():
        values = [min(n.values.values()) for n in map(parse, map(as_cell, cells)) if n]
        if len(values) > 1 and np.isclose(values[-1], np.nanmean(values[:-1]), rtol=0.01):
            return True
    return False


def by_arithmetic(values: Array, labelled: np.ndarray, rows: pd.Index, notes: list) -> list[int]:
    """Rows that hold the sums or means of the others, whatever they are called.

    `labelled` marks the rows that have a word or a gap in them.
    """
    n = len(values)
    if n < 4:
        return []
    if found := _subtotals(values):
        return found
    for i in [*range(max(n - FOOT, 3), n), 0]:
        others = values[:i] if i else values[1:]
        luck = _luck(values[i], others, False)
        if labelled[i] and i:
            luck = min(luck, _luck(values[i], others, True))
        if luck < LUCK and not (0 < i < n - 1 and luck > LUCK**2):
            return [i] + [k for k in range(i + 1, n) if i and _is_statistic(values[k], others)]
    sums = np.nansum(values[:-1], axis=0)
    stale = (abs(values[-1] - sums) < 0.1 * sums) & (sums > 3 * np.fmax.reduce(values[:-1]))
    if stale.mean() > 0.5 or _luck(values[-1], values[:-1], False) < 0.1:
        notes.append(
            f"Check: row {rows[-1]} was kept, but may be a total of the rows above. "
            "If it is, pass totals=True."
        )
    return []


def _luck(row: Array, others: Array, mean: bool) -> float:
    """Roughly the chance that an ordinary row would match the others' sums, or means, so well."""
    known = ~np.isnan(others)
    count, total = known.sum(axis=0), others.sum(axis=0, where=known)
    goal, tried = total / np.maximum(count, 1) if mean else total, ~np.isnan(row) & (count > 2)
    close = tried & (np.abs(row - goal) <= 0.5 * np.sqrt(count) + 1e-9 * np.abs(goal))
    chances = []
    for j in np.flatnonzero(close):
        parts = others[known[:, j], j]
        place, step = _rounding(parts[:SAMPLE])
        shown = _rounding(row[j : j + 1])[0]
        slack = max(shown if mean else max(place * np.sqrt(count[j]), shown), 2e-9 * abs(goal[j]))
        gap = abs(row[j] - goal[j])
        if gap > 0.5001 * slack or not np.ptp(parts) and mean:
            continue
        blur = max(2 * gap, shown if mean else step, 1e-9 * abs(goal[j]))
        if mean:
            chances.append(blur / np.ptp(parts))
        # In a series that doubles, each row is about the sum of those before it.
        elif np.count_nonzero(parts) > 2 and (size := abs(goal[j])) > 0:
            largest = np.abs(parts).max()
            doubles = abs(2 * parts[-1] - size) <= 1.01 * step
            rarity = min(largest / size, 1) ** 2 / max(size, largest)
            chances.append(1 if doubles else blur * rarity)
    if mean and len(chances) < max(2, tried.sum() - 1):
        return 1.0
    # Any one of many columns may match by chance.
    return float(np.prod(np.minimum(1, np.array(chances) * tried.sum() / max(len(chances), 1))))


def _rounding(values: Array) -> tuple[float, float]:
    """The decimal place that the values are rounded to, and the step that they move in."""
    for digits in range(7):
        scaled = values * 10**digits
        if np.abs(scaled).max() < 1e15 and np.abs(scaled - scaled.round()).max() < 1e-6:
            return 0.1**digits, 0.1**digits * max(np.gcd.reduce(scaled.round().astype(int)), 1)
    return 0.0, 0.0


def _is_statistic(row: Array, others: Array) -> bool:
    frame = pd.DataFrame(others)
    kinds = [*frame.describe().to_numpy(), frame.sum(), frame.std(ddof=0), frame.var()]
    return any(np.isclose(row, k, rtol=0.01)[~np.isnan(row)].mean() > 0.6 for k in kinds)


def _subtotals(values: Array) -> list[int]:
    """Rows that each sum the block above, if such blocks fill the table; and any grand total."""
    for j in range(values.shape[1])[-5:]:
        column, found, start = np.nan_to_num(values[:, j]), [], 0
        while start < len(column) - 2:
            block = column[start : start + SAMPLE]
            sums = np.flatnonzero(np.isclose(block[2:], block.cumsum()[1:-1], rtol=1e-9, atol=0))
            if not sums.size:
                break
            found.append(start := start + int(sums[0]) + 2)
            start += 1
        left = column[start:]
        if len(found) > 1 and (not left.size or np.allclose(left, column[found].sum(), atol=0)):
            place = _rounding(column[:SAMPLE])[1]
            if column[found].all() and np.prod(np.minimum(1, place / abs(column[found]))) < LUCK**2:
                return found + list(range(start, len(column)))
    return []
