"""From a file to rows of text cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import openpyxl

from .numerals import is_number, parse

LIMIT = 200_000_000  # bytes
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
EXCEL, ALIGNED = "Excel", "  "
Rows = dict[int, list[str]]  # by row number, counted from 1 as in an editor; no blank rows


def read_cells(path: Path, encoding: str | None, notes: list[str]) -> tuple[Rows, str]:
    """The rows, and what separated their cells."""
    if not path.is_file():
        raise ValueError(
            f"There is no file {str(path)!r}. Put it beside the notebook, or give its full path."
        )
    _check_size(path.stat().st_size)
    if path.suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers"):
        raise ValueError(f"{path.suffix} files cannot be read. Save the sheet as .xlsx or .csv.")
    if path.suffix.lower() in (".xlsx", ".xlsm") or zipfile.is_zipfile(path):
        return _sheet(path, notes), EXCEL
    text = _decode(path.read_bytes(), encoding, notes)
    separator = _separator(text)
    return dict(_split(text, separator, strict=True)), separator


def _check_size(size: int) -> None:
    if size > LIMIT:
        raise ValueError(
            f"The table's size is {size / 1e6:.0f} MB, over the limit of {LIMIT / 1e6:.0f} MB. "
            "Save a sample of its rows, and read that."
        )


def _sheet(path: Path, notes: list[str]) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        _check_size(unpacked)
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError):
        raise ValueError(
            f"{path.name} is not a readable Excel workbook. Save it again as .xlsx or .csv."
        ) from None
    tables = {s.title: _sheet_rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    filled = [name for name, rows in tables.items() if rows]
    if not filled:
        return {}
    has_numbers = (n for n in filled if sum(any(map(is_number, r)) for r in tables[n].values()) > 2)
    name = next(has_numbers, filled[0])
    if others := [other for other in filled if other != name]:
        notes.append(f"Read the sheet {name!r}, the first with a table, and not {others}.")
    width = max(map(len, tables[name].values()))
    return {number: row + [""] * (width - len(row)) for number, row in tables[name].items()}


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs record the sheet's size wrongly
    rows = (list(map(_as_typed, row)) for row in sheet.iter_rows())
    return {number: row for number, row in enumerate(rows, 1) if any(row)}


def _as_typed(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and "%" in cell.number_format:
        return f"{100 * value:.15g}%"  # as it shows, and as it would be saved in a CSV file
    return "" if value is None else str(value).strip()


def _decode(raw: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding is None:
        matches = charset_normalizer.from_bytes(raw, cp_isolation=ENCODINGS, threshold=1)
        # Of its matches UTF-8 goes first: a lone € among digits also passes for Chinese.
        match = min(matches, key=lambda m: m.encoding != "utf_8", default=None)
        if match is None:
            raise ValueError(
                "The file's encoding was not recognised. Save it as UTF-8 CSV, or pass encoding=."
            )
        if match.encoding not in ("utf_8", "ascii"):
            notes.append(f"Read the text as {match.encoding}. If names look wrong, pass encoding=.")
        return str(match)
    try:
        return raw.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"Cannot read it as {encoding}: {error}. Try another encoding=.") from None


def _split(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    lines: Iterator[str] = io.StringIO(text.rstrip("\x1a"), newline=None)
    delimiter = "\t" if separator == ALIGNED else separator
    if separator in (" ", ALIGNED):
        gap = re.compile(r"\s+" if separator == " " else r"\s{2,}|\t")
        lines = (gap.sub(delimiter, line.strip()) for line in lines)
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for row in reader:
            if strict and reader.line_num > number and row[-1].count(delimiter) > len(row):
                raise csv.Error("a quotation mark is never closed")
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"Row {number} cannot be read: {error}. Check its quotes.") from None


def _separator(text: str) -> str:
    """The separator that cuts most rows into the same number of cells, and most into numbers."""

    def score(separator: str) -> float:
        rows = [row for _, row in islice(_split(text[:1_000_000], separator), 200)]
        rows = [row for row in rows if not row[0].startswith("#")]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0
        width, count = widths.most_common(1)[0]
        cells = [cell for row in rows if len(row) == width for cell in row[:20] if cell]
        numbers = sum(parse(cell) is not None for cell in cells) / max(len(cells), 1)
        # Commas and spaces also occur inside cells, so the other separators have a head start.
        return (
            count
            / len(rows)
            * (1 + numbers + {",": 0.1, "，": 0.1, " ": 0, ALIGNED: 0}.get(separator, 1))
        )

    return max(["\t", ";", "|", ",", "，", ALIGNED, " "], key=score)
