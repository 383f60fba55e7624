"""Find the table among the rows: titles above it, its header, and remarks and totals round it."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from .cells import ALIGNED, Rows
from .numerals import is_missing, is_number, parse

SAMPLE = 500  # rows that are looked at to judge the layout
TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt)\b.*|[合总小]计.*")
MEAN = re.compile(r"(?i)(mean|average|avg|mittelwert|平均值?)[.:：]?")
STATISTIC = re.compile(r"(?i)(sd|std|st\.? ?dev|median|min|max|count|n|标准差)[.:：]?")
UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£]|:?-+:?|°.|[kMcmµn]?([mgslLVAWNJK]|Hz|Pa)[23²³]?(/.+)?|EUR|USD|GBP|"
    r"min|h|years?|days?|万?元|平方?米|厘?米|公斤|千?克|[年岁个天秒]|"
)


def listing(items: list, most: int = 6) -> str:
    more = f" and {len(items) - most} more" * (len(items) > most)
    return ", ".join(map(str, items[:most])) + more


def _filled(row: list[str]) -> int:
    return len(row) - row.count("")


def _is_comment(row: list[str]) -> bool:
    return row[0] == "#" or row[0].startswith("# ")


def _text(row: list[str]) -> str:
    return repr(" ".join(filter(None, row))[:60])


class Shape:
    """What a row of this table usually looks like."""

    def __init__(self, rows: Rows) -> None:
        sample = list(islice(rows.values(), SAMPLE))
        widths = Counter(len(row) for row in sample if _filled(row) > 1 and not _is_comment(row))
        if not widths:
            raise ValueError(
                "The file is empty, or has only one column. It needs a feature and a target, "
                "separated by commas, semicolons, tabs or spaces."
            )
        self.width = widths.most_common(1)[0][0]
        full = [row for row in sample if len(row) == self.width]
        self.body = full[len(full) // 3 :]
        self.filled = max(map(_filled, self.body))
        self.columns = [
            [c for c in cells if not is_missing(c)] for cells in zip(*self.body, strict=True)
        ]
        self.numeric = [j for j, cells in enumerate(self.columns) if _mostly_numbers(cells[:50])]

    def _in_numeric_columns(self, row: list[str]) -> list[str]:
        return [row[j] for j in self.numeric if j < len(row) and row[j]]

    def is_wordy(self, row: list[str]) -> bool:
        """Has it words where the rows below have numbers?"""
        return not _mostly_numbers([c for c in self._in_numeric_columns(row) if not is_missing(c)])

    def spans(self, row: list[str]) -> bool:
        """Does it reach across the table, as a title does not?"""
        unnamed_index = not row[0] and _filled(row) == self.filled - 1
        enough = _filled(row) >= max(2, 0.6 * self.filled) or unnamed_index
        return enough and not any(row[self.width + 1 :])

    def resembles_data(self, row: list[str]) -> bool:
        repeats = any(cell in cells for cell, cells in zip(row, self.columns, strict=False))
        return repeats or any(is_missing(c) or is_number(c) for c in self._in_numeric_columns(row))


def _mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(parse(cell) is not None for cell in cells) > len(cells)


def find_table(
    rows: Rows, separator: str, header: bool | None, target: str | None, notes: list[str]
) -> pd.DataFrame:
    """The body's text cells, indexed by row number. A column with no name is called ""."""
    rows, spaced = _without_margin(rows, notes), separator in (" ", ALIGNED)
    shape = Shape(rows)
    data = (
        n
        for n, r in rows.items()
        if shape.spans(r) and not shape.is_wordy(r) and not _is_comment(r)
    )
    if (first := next(data, None)) is None:
        raise ValueError("No rows of numbers were found. The target must be a column of numbers.")

    above = {n: _as_header(rows[n], shape, spaced) for n in rows if n < first}
    head = None if header is False else _header_row(above, shape)
    if not head and (header or (header is None and _is_header(rows[first], shape, target))):
        head, above[first] = first, _as_header(rows[first], shape, spaced)
        notes.append(f"Took row {first} as the header. If it is data, pass header=False.")
    elif not head:
        notes.append("Found no header, so the columns are x1, x2, … (header=True overrides this).")
        if spaced and above:
            notes.append("If the line above the numbers is a header, put its names in quotes.")

    names = above[head] if head else [""] * shape.width
    width, start = len(names), head + 1 if head else first
    skipped = {n for n in above if n != head and n < start}
    kept = {n: row for n, row in rows.items() if n >= start}
    for n, row in kept.items():
        remark = (_filled(row) == 1 or n < first) and shape.is_wordy(row)
        if remark and not shape.resembles_data(row) or _is_comment(row) or row == names:
            skipped.add(n)
        elif any(row[width:]) or (spaced and len(row) < width and not shape.is_wordy(row)):
            raise ValueError(
                f"Row {n} has {len(row)} cells, where the table has {width} columns: {_text(row)}. "
                "Put quotes round a cell that holds the separator, and write NA in an empty one."
            )
    skipped.update(_summaries(kept, shape))
    if skipped:
        shown = [f"{n} ({_text(rows[n])})" for n in sorted(skipped)]
        notes.append(f"Skipped as titles, remarks or totals: row {listing(shown)}.")
    for n in skipped:
        kept.pop(n, None)

    cells = [row if len(row) == width else (row + [""] * width)[:width] for row in kept.values()]
    columns = [" ".join(name.split()) for name in names]
    return pd.DataFrame(cells, index=list(kept), columns=columns, dtype=object)


def _without_margin(rows: Rows, notes: list[str]) -> Rows:
    """Cut off side calculations: a few cells to the right of an empty column."""
    sample = list(islice(rows.values(), SAMPLE))
    used = sorted({j for row in sample for j, cell in enumerate(row) if cell})
    gap = next((a + 1 for a, b in zip(used[1:], used[2:], strict=False) if b > a + 1), None)
    if gap is None or sum(any(row[gap:]) for row in sample) > 0.8 * len(sample):
        return rows
    notes.append(f"Ignored the cells to the right of the empty column {gap + 1}.")
    return {n: row[:gap] for n, row in rows.items() if any(row[:gap])}


def _as_header(row: list[str], shape: Shape, spaced: bool) -> list[str]:
    if _is_comment(row) and (spaced or row[0] != "#"):  # as numpy.savetxt writes it
        row = [row[0][1:].strip(), *row[1:]][row[0] == "#" :]
    if len(row) == shape.width - 1 and shape.columns[-1] and (spaced or _labels_rows(shape)):
        return ["", *row]  # R and pandas print no name over their row labels
    return [] if spaced and len(row) != shape.width else row


def _labels_rows(shape: Shape) -> bool:
    labels = shape.columns[0]
    if all(map(str.isdigit, labels)):
        return bool(np.all(np.diff(list(map(int, labels))) == 1))
    return 0 not in shape.numeric and len(set(labels)) == len(labels)


def _header_row(above: Rows, shape: Shape) -> int | None:
    """The fullest and lowest row of words, unless it is units, or data with no number in it."""
    usable = [n for n, row in above.items() if row and shape.spans(row) and shape.is_wordy(row)]
    usable[1:] = [
        n
        for n in usable[1:]
        if not shape.resembles_data(above[n]) and not all(map(UNIT.fullmatch, above[n]))
    ]
    return max(usable, key=lambda n: (_filled(above[n]), n), default=None)


def _is_header(row: list[str], shape: Shape, target: str | None) -> bool:
    """Is a row of mostly numbers a header, such as years, wavelengths or pandas' 0, 1, 2?"""
    if target and target.casefold() in map(str.casefold, row):
        return True
    labels = [float(cell) for cell in row if re.fullmatch(r"\d+(\.\d+)?", cell)]
    below = [other for other in shape.body if other is not row]
    if not below or len(labels) < 2 or min(np.diff(labels)) <= 0:
        return False
    if not parse(row[-1]) and not is_missing(row[-1]) and parse(below[0][-1]):
        return bool(np.ptp(np.diff(labels)) < 1e-6)
    if labels[0] >= 1900 and labels[-1] <= 2100:
        return not all(re.fullmatch(r"(19|20)\d\d", other[-1]) for other in below)
    counting = row[-len(labels) :] == list(map(str, range(len(labels))))
    decimals = sum("." in "".join(cells) for cells in shape.columns)
    return counting and (not row[0] or decimals > 1)


def _summaries(rows: Rows, shape: Shape) -> list[int]:
    """Rows at the foot that begin with a word like Total, and are not just one more category."""
    found: list[int] = []
    for n in sorted(islice(reversed(rows), 8)):
        label = next(filter(None, rows[n]))
        if sum(label in row for row in islice(rows.values(), SAMPLE)) > 1:
            continue
        set_apart = bool(found) or n - 1 not in rows
        if MEAN.fullmatch(label) and not set_apart:
            set_apart = any(_holds_mean(rows, n, j) for j in shape.numeric)
        if (
            TOTAL.fullmatch(label)
            or set_apart
            and (MEAN.fullmatch(label) or STATISTIC.fullmatch(label))
        ):
            found.append(n)
    return found


def _holds_mean(rows: Rows, n: int, j: int) -> bool:
    numerals = (parse(row[j]) for i, row in rows.items() if i <= n and j < len(row))
    values = [min(numeral.values.values()) for numeral in numerals if numeral]
    return len(values) > 1 and bool(np.isclose(values[-1], np.mean(values[:-1]), rtol=0.01))
