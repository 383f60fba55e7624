"""From a workbook to the rows of one sheet, as a person sees them."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from .numerals import Stored, as_cell, is_number
from .wording import key, listing

UNSAVED = "#FORMULA!"  # stands for a formula with no stored value, and counts as missing
RESAVE = "Open the workbook in a spreadsheet program, let it calculate, and save it."


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    damage = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, OSError, EOFError)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            yield
    except (*damage, ValueError, TypeError) as error:
        raise ValueError(
            f"{path.name} is not a readable Excel workbook: it is damaged, locked with a password, "
            "or something else. Save it again as .xlsx or .csv."
        ) from error


def unpacked_size(path: Path) -> int:
    with _readable(path), zipfile.ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())


def read_sheet(
    path: Path, sheet: str | int | None, wanted: Collection[str], notes: list[str]
) -> dict[int, list[str]]:
    """The sheet that is named, or else the first with a table that has the `wanted` columns."""
    with _readable(path), path.open("rb") as file:
        sheets = openpyxl.load_workbook(file, read_only=True, keep_links=False).worksheets
        titles = [s.title for s in sheets]
        if sheet is None:
            chosen = [s for s in sheets if s.sheet_state == "visible"]
        elif isinstance(sheet, str):
            chosen = [s for s in sheets if key(s.title) == key(sheet)]
        else:
            chosen = [s for number, s in enumerate(sheets) if number == sheet]
        tables = {s.title: table for s in chosen if (table := _Sheet(s)).rows}
    if not chosen:
        raise ValueError(f"There is no sheet {sheet!r}. Set sheet= to one of: {titles}.")
    if not tables:
        return {}
    name = max(tables, key=lambda title: _promise(tables[title], tables.values(), wanted))
    if others := [other for other in tables if other != name]:
        notes.append(f"Check: read the sheet {name!r}, and not {others}. To choose, pass sheet=.")
    notes += tables[name].remarks()
    return tables[name].rows


def _promise(sheet: "_Sheet", sheets: Collection["_Sheet"], wanted: Collection[str]) -> tuple:
    """Rank a sheet: by the wanted names, then by having numbers, then by being no codebook."""
    top = list(islice(sheet.rows.values(), 200))
    names = set(map(key, wanted))
    # A wanted name stands in a row of words, or over numbers. In a codebook it does neither.
    named = max(
        sum(
            key(cell) in names
            and (len(names) > 1 or any(is_number(below[j]) for below in top[i + 1 : i + 9]))
            for j, cell in enumerate(row)
        )
        for i, row in enumerate(top[:20])
    )
    labels = {key(row[0]) for row in top} - {""}
    headers = [set(map(key, next(iter(s.rows.values())))) for s in sheets if s is not sheet]
    codebook = any(len(labels & header) > max(1, len(header) / 2) for header in headers)
    return named, sum(any(map(is_number, row)) for row in top) > 2, not codebook


class _Sheet(WorkSheetParser):
    """openpyxl's own parser: its quick public mode tells nothing of merged or hidden cells."""

    def __init__(self, sheet: Any) -> None:
        book = sheet.parent
        self.formulas: dict[tuple[int, int], object] = {}
        self.rows: dict[int, list[str]] = {}
        with sheet._get_source() as source:
            super().__init__(source, sheet._shared_strings, True, book.epoch, book._date_formats)
            for number, cells in self.parse():
                shown = {cell["column"]: _shown(ReadOnlyCell(sheet, **cell)) for cell in cells}
                if last := max((j for j, text in shown.items() if text), default=0):
                    self.rows[number] = [shown.get(j + 1, "") for j in range(last)]
        # Some programs store 0 for every formula, in place of calculating it.
        zeros = len(self.formulas) > 2 and not any(self.formulas.values())
        self.unsaved = [at for at, value in self.formulas.items() if value is None or zeros]
        width = max([0, *map(len, self.rows.values()), *(j for _, j in self.unsaved)])
        for row in self.rows.values():
            row += [""] * (width - len(row))
        for number, j in self.unsaved:
            if number in self.rows:
                self.rows[number][j - 1] = UNSAVED
        self.merged = []
        for area in self.merged_cells.mergeCell if self.merged_cells else []:
            top, j = self.rows.get(area.min_row), area.min_col - 1
            if top and j < width and area.max_row > area.min_row:
                self.merged.append(area.coord)
                for number in range(area.min_row, min(area.max_row, self.row_counter) + 1):
                    self.rows.get(number, top)[j] = top[j]

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if element.get("t", "n") == "n" and element.find(FORMULA_TAG) is not None:
            self.formulas[cell["row"], cell["column"]] = cell["value"]
        return cell

    def remarks(self) -> Iterator[str]:
        letter, hidden = openpyxl.utils.get_column_letter, ("1", "true")
        if self.merged:
            yield f"Merged cells count in each of their rows: {listing(self.merged)}."
        if places := [f"{letter(j)}{number}" for number, j in self.unsaved]:
            yield f"Check: the formulas in {listing(places, 3)} have no stored values. {RESAVE}"
        top = max(islice(self.rows.values(), 20), key=lambda row: len(row) - row.count(""))
        if columns := [
            f"{letter(j)} ({top[j - 1]!r})"
            for span in self.column_dimensions.values()
            if span.get("hidden") in hidden
            for j in range(int(span["min"]), min(int(span["max"]), len(top)) + 1)
            if top[j - 1]
        ]:
            yield (
                f"Check: read the hidden column {listing(columns)} like the others. To leave a "
                "column out, or choose the target, pass drop= or target=."
            )
        if rows := [n for n, row in self.row_dimensions.items() if row.get("hidden") in hidden]:
            yield f"Check: read the hidden or filtered row {listing(rows)} like the others."


def _shown(cell: ReadOnlyCell) -> str:
    text = as_cell(cell.value)
    if isinstance(text, Stored) and "%" in cell.number_format:
        # A sign in quotes or after a backslash is only shown. A bare one multiplies by 100.
        bare = re.sub(r'"[^"]*"|[\\_*].|\[.*?\]', "", cell.number_format)
        if "%" in bare:
            return Stored(f"{100 * cell.value:.15g}%")
        if "%" in re.sub(r"[_*].", "", cell.number_format):
            return Stored(f"{text}%")
    return text
