"""What a row of a table usually looks like, judged from its first rows."""

from collections import Counter
from itertools import islice

from .cells import Rows
from .numerals import has_number, is_missing, is_number

SAMPLE = 500  # rows that are looked at to judge the layout


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def is_comment(row: list[str]) -> bool:
    return row[0] == "#" or row[0].startswith("# ")


def mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(map(has_number, cells)) > len(cells)


class Shape:
    """The usual width of a row, some rows from the body, and the columns that hold numbers."""

    def __init__(self, rows: Rows) -> None:
        sample = list(islice(rows.values(), SAMPLE))
        widths = Counter(len(row) for row in sample if filled(row) > 1 and not is_comment(row))
        if not widths:
            raise ValueError(
                "The file is empty, or has only one column. It needs a feature and a target, "
                "separated by commas, semicolons, tabs or spaces."
            )
        self.width = widths.most_common(1)[0][0]
        full = [row for row in sample if len(row) == self.width]
        # Leave out the first third, which may be headers, and take about 50,000 cells at most.
        self.body = full[len(full) // 3 :][: max(10, 50_000 // self.width)]
        self.filled = max(map(filled, self.body))
        self.columns = [
            [c for c in cells if not is_missing(c)] for cells in zip(*self.body, strict=True)
        ]
        self.numeric = [j for j, cells in enumerate(self.columns) if mostly_numbers(cells[:50])]

    def _in_numeric_columns(self, row: list[str]) -> list[str]:
        return [row[j] for j in self.numeric if j < len(row) and row[j]]

    def is_wordy(self, row: list[str]) -> bool:
        """Has it words where the rows below have numbers?"""
        return not mostly_numbers([c for c in self._in_numeric_columns(row) if not is_missing(c)])

    def spans(self, row: list[str]) -> bool:
        """Does it reach across the table, as a title does not?"""
        unnamed_index = not row[0] and filled(row) == self.filled - 1
        enough = filled(row) >= max(2, 0.6 * self.filled) or unnamed_index
        return enough and not any(row[self.width + 1 :])

    def resembles_data(self, row: list[str]) -> bool:
        repeats = any(cell in cells for cell, cells in zip(row, self.columns, strict=False))
        return repeats or any(is_missing(c) or is_number(c) for c in self._in_numeric_columns(row))
