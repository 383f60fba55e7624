"""Find the table among the rows: titles above it, its header, remarks and totals in it."""

import re
from collections import Counter
from itertools import islice

import pandas as pd

from .cells import ALIGNED, Rows
from .numerals import is_missing, is_number

TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?)[:：]?", re.IGNORECASE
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


def find_table(
    rows: Rows, separator: str, header: bool | None, target: str | None, notes: list[str]
) -> pd.DataFrame:
    """The body's text cells, indexed by row number. A column with no name is called ""."""
    sample = list(islice(rows.values(), 500))
    widths = Counter(len(row) for row in sample if _filled(row) > 1 and not _is_comment(row))
    if not widths:
        raise ValueError(
            "The file is empty, or has only one column. It needs a feature and a target, "
            "separated by commas, semicolons, tabs or spaces."
        )
    width = widths.most_common(1)[0][0]
    body = [row for row in sample[len(sample) // 3 :] if len(row) == width] or sample
    numeric = [j for j in range(width) if _mostly_numbers([r[j] for r in body if j < len(r)])]
    spaced = separator in (" ", ALIGNED)

    def wordy(row: list[str]) -> bool:
        """Has it words where the rows below have numbers?"""
        cells = [row[j] for j in numeric if j < len(row) and not is_missing(row[j])]
        return not cells or 2 * sum(map(is_number, cells)) <= len(cells)

    def is_data(row: list[str]) -> bool:
        return not wordy(row) and not _is_comment(row) and _is_whole(row, width, body)

    # Above the first row of numbers, the fullest row is the header, and the others are titles.
    first = next((n for n, row in rows.items() if is_data(row)), None)
    if first is None:
        raise ValueError("No rows of numbers were found. The target must be a column of numbers.")
    above = {n: _as_header(rows[n], width, spaced) for n in rows if n < first}
    usable = [n for n, row in above.items() if _is_whole(row, width, body) and wordy(row)]
    if len(usable) > 1 and _are_units(above[usable[-1]]):
        usable.pop()
    head = max(usable, key=lambda n: (_filled(above[n]), n), default=None)
    if head is None and (header or (header is None and _names_columns(rows[first], body, target))):
        head, above[first] = first, _as_header(rows[first], width, spaced)
    if header is False:
        head = None
    if head is None and header is None and spaced and above and _filled(rows[max(above)]) > width:
        notes.append("If the line above the numbers is a header, put its names in quotes.")

    names = above[head] if head else []
    width = max(width, len(names))
    start = head + 1 if head else first
    skipped = [n for n in above if n != head and n < start]
    kept = {n: row for n, row in rows.items() if n >= start}
    for n, row in kept.items():
        if _is_comment(row) or row == names or ((_filled(row) == 1 or n < first) and wordy(row)):
            skipped.append(n)
        elif any(row[width:]) or (spaced and len(row) < width and not wordy(row)):
            raise ValueError(
                f"Row {n} has {len(row)} cells, where the table has {width} columns: {_text(row)}. "
                "Put quotes round a cell that holds the separator, and write NA in an empty one."
            )
    skipped += _totals(kept)
    if skipped:
        shown = [f"{n} ({_text(rows[n])})" for n in sorted(set(skipped))]
        notes.append(f"Skipped as titles, remarks or totals: row {listing(shown)}.")
    for n in skipped:
        kept.pop(n, None)
    if not head:
        notes.append("Found no header, so the columns are x1, x2, … (header=True overrides this).")

    cells = [row if len(row) == width else (row + [""] * width)[:width] for row in kept.values()]
    columns = [" ".join(name.split()) for name in (names + [""] * width)[:width]]
    return pd.DataFrame(cells, index=list(kept), columns=columns, dtype=object)


def _mostly_numbers(cells: list[str]) -> bool:
    present = [cell for cell in cells[:50] if not is_missing(cell)]
    return 2 * sum(map(is_number, present)) > len(present)


def _is_whole(row: list[str], width: int, body: list[list[str]]) -> bool:
    """Does the row span the table, as a title does not?"""
    usual = max(map(_filled, body))
    enough = _filled(row) >= max(2, 0.6 * usual) or (_filled(row) == 1 == usual - 1 and not row[0])
    return enough and not any(row[width + 1 :])


def _as_header(row: list[str], width: int, spaced: bool) -> list[str]:
    if _is_comment(row) and (spaced or row[0] != "#"):  # as numpy.savetxt writes it
        row = [row[0][1:].strip(), *row[1:]][row[0] == "#" :]
    if spaced and len(row) != width:
        # R and pandas print no name over their row labels.
        return ["", *row] if len(row) == width - 1 else []
    return row


def _are_units(row: list[str]) -> bool:
    unit = r"[(\[].*[)\]]|[%$€£-]|°.|[kcm]?[mgsl][23²³]?(/.+)?|[A-Z]{3}|years?|days?|"
    return all(re.fullmatch(unit, cell) for cell in row)


def _names_columns(row: list[str], body: list[list[str]], target: str | None) -> bool:
    """Is a row of mostly numbers a header, such as years, wavelengths or pandas' 0, 1, 2?"""
    if target and target.casefold() in map(str.casefold, row) and not is_number(target):
        return True
    labels = [float(cell) for cell in row if re.fullmatch(r"\d+(\.\d+)?", cell)]
    steps = {round(b - a, 6) for a, b in zip(labels, labels[1:], strict=False)}
    below = [other for other in body if other is not row]
    if not below or len(steps) != 1 or min(steps) <= 0:
        return False
    if not is_number(row[-1]) and is_number(below[0][-1]) and not is_missing(row[-1]):
        return True
    years = labels[0] >= 1900 and labels[-1] <= 2100 and min(steps) == 1
    counting = row[-len(labels) :] == list(map(str, range(len(labels))))
    if years:
        return not all(re.fullmatch(r"(19|20)\d\d", other[-1]) for other in below)
    return counting and (not row[0] or all("." in "".join(other) for other in below))


def _totals(rows: Rows) -> list[int]:
    """Rows at the foot of the table that begin with a word like Total."""
    found = []
    for n in islice(reversed(rows), 5):
        label = next(filter(None, rows[n]))
        elsewhere = sum(label in row for row in islice(rows.values(), 500))
        if TOTAL.fullmatch(label) and elsewhere <= 1:
            found.append(n)
    return found
