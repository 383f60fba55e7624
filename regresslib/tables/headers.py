"""Which rows name the columns."""

import re

import numpy as np

from ..display import listing, sentences
from ..words import N_, _
from .cells import ALIGNED
from .notes import Doubt
from .numerals import is_missing, key, parse, rough
from .shape import Shape, filled, is_comment
from .workbook import Rows

UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£]|:?-+:?|°.|[kMcmµn]?([mgslLVAWNJK]|Hz|Pa)[23²³]?(/.+)?|EUR|USD|GBP|"
    r"min|h|years?|days?|万?元|平方?米|厘?米|公斤|千?克|[年岁个天秒]|"
)
CHOOSE = N_("If that is wrong, pass header_rows=, with the row's number or a list of them.")


def find_header(
    rows: Rows,
    shape: Shape,
    separator: str,
    header: bool | None,
    target: str | None,
    notes: list[str],
) -> tuple[list[int], list[str], int]:
    """The header's rows, the names in them, and the row where the body starts."""
    data = (n for n, r in rows.items() if shape.spans(r) and not shape.is_wordy(r))
    if (first := next((n for n in data if not is_comment(rows[n])), None)) is None:
        raise ValueError("No rows of numbers were found. The target must be a column of numbers.")
    above = {n: aligned(rows[n], shape, separator) for n in rows if n <= first}
    top = above.pop(first)
    if header is False:
        return [], [""] * shape.width, first

    usable = [n for n, row in above.items() if row and shape.spans(row) and shape.is_wordy(row)]
    usable[1:] = [n for n in usable[1:] if not shape.resembles_data(above[n])]
    named = usable[:1] + [n for n in usable[1:] if not _is_annotation(above[n])]
    subheader = _is_subheader(top, above.get(max(above, default=0), []), shape)
    if subheader or (not named and (header or _is_header(top, shape, target))):
        above[first], named = top, [first]
        way = _(CHOOSE) if usable else _("If it is data, pass header=False.")
        guess = _("Check: took row {row} as the header, though it holds numbers.").format(row=first)
        notes.append(Doubt(sentences(guess, way)))
    elif not named:
        note = _("Check: found no header, so the columns are x1, x2, … (or pass header=True).")
        notes.append(Doubt(note))
        if separator in (" ", ALIGNED) and above:
            notes.append(_("If the line above the numbers is a header, put its names in quotes."))
        return [], [""] * shape.width, first

    survey = any(above[n][0].startswith("{") for n in usable)  # codes, questions, then JSON
    goal = {key(target)} if target else set()

    def merit(n: int) -> tuple[bool, int, int]:
        return bool(goal & {*map(key, above[n])}), len({*above[n]} - {""}), -n if survey else n

    head = max(named, key=merit)
    if len(above[head]) > len(rows[head]):
        notes.append(_("The header is one name short, so took the first column for row names."))
    block = _block(head, above, shape)
    names = joined([above[n] for n in block], always=False)
    if len(block) > 1 and _complete(names, shape):
        notes.append(_("Joined rows {rows} into one header.").format(rows=listing(block)))
        return block, names, block[-1] + 1
    if rivals := [n for n in named if n != head and filled(above[n]) >= filled(above[head])]:
        guess = _("Check: took row {row} as the header, not row {others}.")
        notes.append(Doubt(sentences(guess.format(row=head, others=listing(rivals)), _(CHOOSE))))
    return [head], above[head], head + 1


def aligned(row: list[str], shape: Shape, separator: str) -> list[str]:
    """A row's cells, each over the column that it would name."""
    spaced = separator in (" ", ALIGNED)
    if is_comment(row) and (spaced or row[0] != "#"):  # as numpy.savetxt writes it
        row = row[1:] if row[0] == "#" else [row[0][1:].strip(), *row[1:]]
    short = len(row) == shape.width - 1 and shape.columns[-1]
    if short and (spaced or _labels_rows(shape, separator)):
        return ["", *row]  # R and pandas print no name over their row labels
    return [] if spaced and len(row) != shape.width else row


def _labels_rows(shape: Shape, separator: str) -> bool:
    labels = shape.columns[0]
    if len(set(labels)) < len(labels) or not all(map(str.isdecimal, labels)):
        return 0 not in shape.numeric and len(set(labels)) == len(labels)
    # Between commas, the extra cell may instead be half of 120,000 or of 2,5.
    halves = separator == "," and (
        not any("." in cell for cells in shape.columns for cell in cells)
        or any(cells and all(re.match(r"\d{3}\b", c) for c in cells) for cells in shape.columns[2:])
    )
    return not halves or bool(np.all(np.diff(list(map(int, labels))) == 1))


def _is_annotation(row: list[str]) -> bool:
    """Is it a row of units, or of a survey program's JSON?"""
    units = sum(bool(UNIT.fullmatch(cell)) for cell in row if cell)
    return units > 0.6 * filled(row) or row[0].startswith("{")


def _complete(names: list[str], shape: Shape) -> bool:
    """Has every column that is in use a name of its own? Row labels need none."""
    used = [name for name, cells in zip(names, shape.columns, strict=False) if cells]
    return all(used[1:]) and len(set(used)) == len(used)


def _block(head: int, above: Rows, shape: Shape) -> list[int]:
    """The header's row, and as many of the rows next to it as it needs to name every column."""
    block = [head]
    for step in (1, -1):
        n = head + step
        while not _complete(joined([above[i] for i in block], always=False), shape) and n in above:
            if not any(above[n][1:]) or (step == 1 and shape.resembles_data(above[n])):
                break
            block, n = sorted([*block, n]), n + step
    return block


def joined(rows: list[list[str]], always: bool) -> list[str]:
    """Names from several rows, in which a title reaches right over the empty cells beside it.

    Unless `always`, a word in the lowest row that no other column has is name enough.
    """
    width = max(map(len, rows))
    *titles, lowest = (row + [""] * (width - len(row)) for row in rows)
    for row in titles:
        for j in range(1, width):
            row[j] = row[j] or (row[j - 1] if lowest[j] and lowest[j - 1] != row[j - 1] else "")
    short = not always and len({*lowest} - {""}) == filled(lowest) and not _is_annotation(lowest)
    return [
        name if short and name and not parse(name) else " ".join(dict.fromkeys(filter(None, parts)))
        for name, parts in zip(lowest, zip(*titles, lowest, strict=True), strict=True)
    ]


def _years(row: list[str], shape: Shape) -> bool:
    """Has it years over columns whose other values are nothing like them?"""
    places = [j for j in shape.numeric if j < len(row) and parse(row[j])]
    if not places or not all(re.match(r"(18|19|20)\d\d(?![\d.,])", row[j]) for j in places):
        return False
    below = np.array([[rough(r[j]) for j in places] for r in shape.body[:50] if r is not row])
    # Fewer than a tenth of them are within a factor of two of a year.
    return len(below) > 1 and bool(np.mean((below > 1000) & (below < 4000)) < 0.1)


def _is_subheader(row: list[str], over: list[str], shape: Shape) -> bool:
    """Is a row of numbers the lower half of a header, as years or trials under their titles are?"""
    if not over or (over[0] and filled(over) == 1) or not shape.is_wordy(over):
        return False  # no titles, or only that of the whole table
    labels = [c for c, title in zip(row, over + [""] * len(row), strict=False) if c and c != title]
    if len(labels) < 2 or not all(re.fullmatch(r"\d+\D{0,4}", cell) for cell in labels):
        return False
    gaps = sum(map(bool, shape.columns)) > len(labels)  # under a name that fills both rows
    if _complete(over, shape):
        return gaps and _years(row, shape)
    repeats = len(labels) >= 2 * len(set(labels))
    completes = _complete(joined([over, row], always=True), shape)
    return completes and (_years(row, shape) or (gaps and repeats))


def _is_header(row: list[str], shape: Shape, target: str | None) -> bool:
    """Is a row of mostly numbers a header, such as years, wavelengths or pandas' 0, 1, 2?"""
    if target and key(target) in map(key, row):
        return True
    below = [other for other in shape.body if other is not row]
    if not below:
        return False
    units = [(parse(row[j]), parse(below[0][j])) for j in shape.numeric[:50] if j < len(row)]
    if 2 * sum(bool(a and b and a.unit and not b.unit) for a, b in units) > len(units):
        return True  # as 2023年 or 850nm over bare numbers
    labels = [float(cell) for cell in row if re.fullmatch(r"\d+(\.\d+)?", cell)]
    worded = not all(map(parse, filter(None, row)))
    if _years(row, shape) and (len(set(labels)) > 1 or worded):
        return True
    steps = np.diff(labels)
    if len(labels) < 2 or not (min(steps) > 0 or max(steps) < 0):
        return False
    if not parse(row[-1]) and not is_missing(row[-1]) and parse(below[0][-1]):
        return bool(np.ptp(steps) < 1e-6)  # evenly spaced wavelengths, then the target's name
    # Years over values like them. Two that fall by more than a decade are sooner data.
    if min(labels) >= 1900 and max(labels) <= 2100 and (steps[0] >= -10 or len(labels) > 2):
        return not all(re.fullmatch(r"(19|20)\d\d", other[-1]) for other in below)
    counting = row[-len(labels) :] == list(map(str, range(len(labels))))
    decimals = sum("." in "".join(cells) for cells in shape.columns)
    return counting and (not row[0] or decimals > 1)
