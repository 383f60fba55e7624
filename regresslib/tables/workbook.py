"""From a workbook to the rows of one sheet, as a person sees them."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from ..display import listing, sentences
from ..words import N_, _
from .notes import Doubt
from .numerals import Stored, as_cell, is_number, key

Rows = dict[int, list[str]]  # by row number, counted from 1 as in an editor; no blank rows
UNSAVED = "#FORMULA!"  # stands for a formula with no stored value, and counts as missing
RESAVE = N_("Open the workbook in a spreadsheet program, let it calculate, and save it.")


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
) -> Rows:
    """The sheet that is named, or else the first with a table that has the `wanted` columns."""
    with _readable(path), path.open("rb") as file:
        load = partial(openpyxl.load_workbook, file, keep_links=False)
        sheets = load(read_only=True, data_only=True).worksheets
        titles = [s.title for s in sheets]
        if sheet is None:
            chosen = [s for s in sheets if s.sheet_state == "visible"]
        elif isinstance(sheet, str):
            chosen = [s for s in sheets if key(s.title) == key(sheet)]
        else:
            chosen = [s for number, s in enumerate(sheets) if number == sheet]
        tables = {s.title: rows for s in chosen if (rows := _rows(s))}
        if tables:
            name = max(tables, key=lambda title: _promise(tables[title], tables.values(), wanted))
            if others := [other for other in tables if other != name]:
                note = _(
                    "Check: read the sheet {name!r}, and not {others}. To choose, pass sheet=."
                )
                notes.append(Doubt(note.format(name=name, others=others)))
            # Each of these takes another reading, so first see whether there is anything to find.
            if _mentions(path, rb"[<:]f[ >]"):
                stored = sheets[titles.index(name)]
                _mark_unsaved(tables[name], stored, load(read_only=True)[name], notes)
            if _mentions(path, rb'mergeCell |hidden="[1t]'):
                _merged_and_hidden(tables[name], load()[name], notes)
    if not chosen:
        raise ValueError(f"There is no sheet {sheet!r}. Set sheet= to one of: {titles}.")
    return tables[name] if tables else {}


def _mentions(path: Path, pattern: bytes) -> bool:
    with zipfile.ZipFile(path) as archive:
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        return any(re.search(pattern, part) for part in parts)


def _promise(sheet: Rows, sheets: Collection[Rows], wanted: Collection[str]) -> tuple:
    """Rank a sheet: by the wanted names, then by having numbers, then by being no codebook."""
    top = list(islice(sheet.values(), 200))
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
    headers = [set(map(key, next(iter(s.values())))) for s in sheets if s is not sheet]
    codebook = any(len(labels & header) > max(1, len(header) / 2) for header in headers)
    return named, sum(any(map(is_number, row)) for row in top) > 2, not codebook


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = {n: row for n, cells in enumerate(sheet.rows, 1) if any(row := [*map(_shown, cells)])}
    width = max((j + 1 for row in rows.values() for j, text in enumerate(row) if text), default=0)
    for row in rows.values():
        row[width:] = [""] * (width - len(row))
    return rows


def _mark_unsaved(rows: Rows, stored: Any, written: Any, notes: list[str]) -> None:
    written.reset_dimensions()
    pairs = zip(chain.from_iterable(stored.rows), chain.from_iterable(written.rows), strict=True)
    results = [(f.row, f.column, s.value) for s, f in pairs if s.data_type + f.data_type == "nf"]
    # Some programs store 0 for every formula, in place of calculating it.
    zeros = len(results) > 2 and not any(value for *__, value in results)
    if unsaved := [(n, j) for n, j, value in results if n in rows and (value is None or zeros)]:
        width = max(j for __, j in unsaved)
        for row in rows.values():
            row += [""] * (width - len(row))
        for n, j in unsaved:
            rows[n][j - 1] = UNSAVED
        places = listing((f"{get_column_letter(j)}{n}" for n, j in unsaved), 3)
        note = _("Check: the formulas in {cells} have no stored values.").format(cells=places)
        notes.append(Doubt(sentences(note, _(RESAVE))))


def _merged_and_hidden(rows: Rows, sheet: Any, notes: list[str]) -> None:
    merged = []
    for area in sheet.merged_cells.sorted():
        top, j = rows.get(area.min_row, []), area.min_col - 1
        if j < len(top) and area.max_row > area.min_row:
            merged.append(area.coord)
            for n in range(area.min_row, area.max_row + 1):
                rows.get(n, top)[j] = top[j]
    if merged:
        note = _("Merged cells count in each of their rows: {cells}.")
        notes.append(note.format(cells=listing(merged)))
    top = min(islice(rows.values(), 20), key=lambda row: row.count(""))
    spans = [range(c.min, c.max + 1) for c in sheet.column_dimensions.values() if c.hidden]
    hidden = [j for j in chain(*spans) if j <= len(top) and top[j - 1]]
    if columns := listing(f"{get_column_letter(j)} ({top[j - 1]!r})" for j in hidden):
        note = _(
            "Check: read the hidden column {columns} like the others. To leave a column "
            "out, or choose the target, pass drop= or target=."
        )
        notes.append(Doubt(note.format(columns=columns)))
    if hidden := [n for n, row in sheet.row_dimensions.items() if row.hidden]:
        note = _("Check: read the hidden or filtered row {rows} like the others.")
        notes.append(Doubt(note.format(rows=listing(hidden))))


def _shown(cell: Any) -> str:
    text = as_cell(cell.value)
    if isinstance(text, Stored) and "%" in cell.number_format:
        # A sign in quotes or after a backslash is only shown. A bare one multiplies by 100.
        bare = re.sub(r'"[^"]*"|[\\_*].|\[.*?\]', "", cell.number_format)
        if "%" in bare:
            return Stored(f"{100 * cell.value:.15g}%")
        if "%" in re.sub(r"[_*].", "", cell.number_format):
            return Stored(f"{text}%")
    return text
