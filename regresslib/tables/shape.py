"""What a row of a table usually looks like, judged from its first rows."""

from collections import Counter
from itertools import islice

from .numerals import has_number, is_long, is_missing, is_number, parse
from .workbook import Rows

SAMPLE = 500  # rows that are looked at to judge the layout


def filled(row: list[str]) -> int:
    return len(row) - row.count("")


def is_comment(row: list[str]) -> bool:
    return row[0] == "#" or row[0].startswith("# ")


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
        firsts = enumerate(cells[:50] for cells in self.columns)
        self.numeric = [j for j, cells in firsts if 2 * sum(map(has_number, cells)) > len(cells)]

    def is_wordy(self, row: list[str]) -> bool:
        """Has it words where the rows below have numbers?"""
        cells = [(j, row[j]) for j in self.numeric if j < len(row) and not is_missing(row[j])]
        return 2 * sum(self._is_amount(j, cell) for j, cell in cells) <= len(cells)

    def _is_amount(self, j: int, cell: str) -> bool:
        """A long word after a number is its unit only if the column has it too."""
        if cell[-1].isdigit() or not (numeral := parse(cell)):
            return has_number(cell)
        return not is_long(numeral.unit) or numeral.unit[:3] in self.columns[j][-1]

    def spans(self, row: list[str]) -> bool:
        """Does it reach across the table, as a title does not?"""
        unnamed_index = not row[0] and filled(row) == self.filled - 1
        enough = filled(row) >= max(2, 0.6 * self.filled) or unnamed_index
        return enough and not any(row[self.width + 1 :])

    def resembles_data(self, row: list[str]) -> bool:
        repeats = any(cell in cells for cell, cells in zip(row, self.columns, strict=False))
        cells = (row[j] for j in self.numeric if j < len(row) and row[j])
        return repeats or any(is_missing(cell) or is_number(cell) for cell in cells)
