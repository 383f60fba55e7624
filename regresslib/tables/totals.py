"""Rows that summarise the others, and so are not observations."""

import re

import numpy as np
import pandas as pd

from ..checks import Array
from .numerals import as_cell, has_number, rough
from .shape import SAMPLE

TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt)\b.*|[合总小]计.*")
MEAN = re.compile(r"(?i)(mean|average|avg|mittelwert|平均值?)[.:：]?")
STATISTIC = re.compile(r"(?i)(sd|std|st\.? ?dev|median|min|max|count|n|标准差)[.:：]?")
_MENTION = re.compile(r"(?i)\b((sub)?totals?|sum|totale)\b|summe\b|gesamt|[合总小][计計]|汇总")
LUCK = 0.002  # a match counts if an ordinary row would give one less often than this
SUSPECT = 0.1  # below this chance, the row is kept with a note
FOOT = 8  # rows at the end that may be summaries
LEFT = 20  # columns in which a label is looked for
HALF = 0.5001  # of its last place: the most that rounding moves a number
FEWEST = 3  # rows that a summary must have above it


def footer(table: pd.DataFrame) -> list[int]:
    """The lines at the foot that hold no number, such as a source or a signature."""
    for i in range(len(table) - 1, max(len(table) - SAMPLE, 0), -1):
        if any(has_number(as_cell(cell)) for cell in table.iloc[i].dropna()):
            return list(range(i + 1, len(table)))
    return []


def mentions_total(cells: np.ndarray) -> np.ndarray:
    return np.fromiter((_MENTION.search(cell) is not None for cell in cells), bool)


def by_label(table: pd.DataFrame) -> list[int]:
    """Rows at the foot that begin with a word like Total, and are not just one more category."""
    found: list[int] = []
    start, rows = max(len(table) - FOOT, 0), table.index
    for i, row in enumerate(table.iloc[start:, :LEFT].to_numpy(object), start):
        label = next((cell for cell in row if isinstance(cell, str) and cell), "")
        apart = bool(found) or (rows.dtype.kind == "i" and rows[i] - rows[i - 1] > 1)
        mean = MEAN.fullmatch(label) and (apart or _holds_mean(table.iloc[: i + 1, :LEFT]))
        if TOTAL.fullmatch(label) or mean or (apart and STATISTIC.fullmatch(label)):
            column = table.iloc[:SAMPLE, [c is label for c in row].index(True)]
            if column.isin([label]).sum() <= 1:
                found.append(i)
    return found


def _holds_mean(table: pd.DataFrame) -> bool:
    for _, cells in table.items():
        values = [value for value in map(rough, map(as_cell, cells)) if not np.isnan(value)]
        if len(values) > 1 and np.isclose(values[-1], np.mean(values[:-1]), rtol=0.01):
            return True
    return False


def by_arithmetic(values: Array, labelled: np.ndarray, summed: np.ndarray) -> list[int]:
    """Rows that hold the sums or means of the others, whatever they are called.

    `labelled` marks the rows that have a word or a gap in them, and `summed` a word like Total.
    """
    n = len(values)
    if n <= FEWEST:
        return []
    if found := _as_labelled(values, summed) or _subtotals(values, 0) or _subtotals(values, 1):
        return found
    for i in range(max(n - FOOT, FEWEST), n):
        luck = _luck(values[i], values[:i], mean=False)
        if labelled[i]:
            luck = min(luck, _luck(values[i], values[:i], mean=True))
        if luck < (LUCK if i == n - 1 else LUCK**2):  # a row with others below it needs more proof
            return [i] + [k for k in range(i + 1, n) if _is_statistic(values[k], values[:i])]
    # A total at the top has a label, or a gap for one. A row of bare numbers needs more proof.
    luck = _luck(values[0], values[1:], mean=False)
    return [0] if luck < (LUCK if labelled[0] else LUCK**2) else []


def _as_labelled(values: Array, summed: np.ndarray) -> list[int]:
    """Rows called totals that are within 2% of the block above or below, or reach the whole sum."""
    places, found = np.flatnonzero(summed).tolist(), []
    if not places:
        return []
    parts = values[~summed]
    whole = np.where((parts < 0).any(axis=0), 0, np.nansum(parts, axis=0))
    for before, i, after in zip([-1, *places], places, [*places[1:], len(values)], strict=False):
        blocks = [
            block for block in (values[before + 1 : i], values[i + 1 : after]) if len(block) > 1
        ]
        fits = [np.isclose(values[i], np.nansum(block, axis=0), rtol=0.02) for block in blocks]
        fits.append((values[i] >= 0.98 * whole) & (whole > 0))
        if 3 * max((fit & (values[i] != 0)).sum() for fit in fits) >= max(values.shape[1], 1):
            found.append(i)
    return places if 2 * len(found) > len(places) else []


def may_end_in_total(values: Array) -> bool:
    """Does the last row match the sums, though perhaps by chance? Or is it a total gone stale?"""
    if len(values) <= FEWEST:
        return False
    last, others = values[-1], values[:-1]
    sums = np.nansum(others, axis=0)
    # Stale: within a tenth of the sum, which is far above any one row.
    stale = (abs(last - sums) < 0.1 * sums) & (sums > 3 * np.fmax.reduce(others))
    return bool(stale.mean() > 0.5 or _luck(last, others, mean=False) < SUSPECT)


def _luck(row: Array, others: Array, mean: bool) -> float:
    """Roughly the chance that an ordinary row would match the others' sums, or means, so well."""
    known = ~np.isnan(others)
    count, total = known.sum(axis=0), others.sum(axis=0, where=known)
    goal = total / np.maximum(count, 1) if mean else total
    tried = ~np.isnan(row) & (count >= FEWEST)
    # Rounding errors of up to a half each add up as the root of their number.
    close = tried & (np.abs(row - goal) <= 0.5 * np.sqrt(count) + 1e-9 * np.abs(goal))
    chances = []
    for j in np.flatnonzero(close):
        parts, gap, size = others[known[:, j], j], abs(row[j] - goal[j]), abs(goal[j])
        shown = max(_rounding(row[j : j + 1])[0], 2e-9 * size)  # how finely the value is written
        place, step = _rounding(parts[:SAMPLE])
        slack = shown if mean else max(place * np.sqrt(len(parts)), shown)
        if gap > HALF * slack:
            continue
        if mean and np.ptp(parts):
            chances.append(shown / np.ptp(parts))
        elif not mean and size and np.count_nonzero(parts) >= FEWEST:
            # The further the sum lies beyond the largest part, the rarer such a value is.
            largest = np.abs(parts).max()
            rarity = min(largest / size, 1) ** 2 / max(size, largest)
            doubles = abs(2 * parts[-1] - size) <= 1.01 * step  # as 8 follows 1, 2, 4
            chances.append(1 if doubles else max(2 * gap, step, 1e-9 * size) * rarity)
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
    """Does most of it match one of the usual statistics of the others, to 1%?"""
    frame = pd.DataFrame(others)
    kinds = [*frame.describe().to_numpy(), frame.sum(), frame.std(ddof=0), frame.var()]
    return any(np.isclose(row, k, rtol=0.01)[~np.isnan(row)].mean() > 0.6 for k in kinds)


def _subtotals(values: Array, slack: int) -> list[int]:
    """Rows that each sum the block above, if such blocks fill the table; and any grand total.

    With a `slack` of 1, each may be off by as much as rounding explains.
    """
    for j in range(values.shape[1])[-5:]:  # the last few columns, where amounts usually stand
        column, found, start, luck = np.nan_to_num(values[:, j]), [], 0, 1.0
        place, step = _rounding(column[:SAMPLE])
        room = slack * place * np.sqrt(np.arange(2, SAMPLE))
        while start < len(column) - 2:
            block = column[start : start + SAMPLE]
            gaps = abs(block[2:] - block.cumsum()[1:-1]) - 1e-9 * abs(block[2:])
            if (
                not (sums := np.flatnonzero(gaps <= room[: len(gaps)])).size
                or not block[sums[0] + 2]
            ):
                break
            found.append(start + int(sums[0]) + 2)
            luck *= min(1, (step + 2 * room[sums[0]]) / abs(column[found[-1]]))
            start = found[-1] + 1
        left = column[start:]
        whole = np.allclose(left, column[found].sum(), atol=slack * place * len(found))
        if len(found) > 1 and whole and luck < LUCK**2:
            return found + list(range(start, len(column)))
    return []
