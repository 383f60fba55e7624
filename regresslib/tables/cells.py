"""From a file to rows of text cells, or to a DataFrame if its format is one that pandas reads."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import islice
from math import ceil
from os import PathLike
from pathlib import Path

import chardet
import pandas as pd

from ..display import sentences
from ..words import _
from .notes import Doubt
from .numerals import has_number, key
from .workbook import read_sheet, unpacked_size

LIMIT = 200_000_000  # bytes
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
EXCEL, ALIGNED = "Excel", "  "
Stream = Iterator[tuple[int, list[str]]]  # rows and their numbers, one at a time
READERS = {
    ".dta": ("Stata", pd.read_stata),
    ".sas7bdat": ("SAS", lambda path: pd.read_sas(path, encoding="infer")),
    ".xpt": ("SAS", lambda path: pd.read_sas(path, encoding="cp1252")),
    ".sav": ("SPSS", pd.read_spss),
    ".parquet": ("Parquet", pd.read_parquet),
    ".feather": ("Feather", pd.read_feather),
    ".json": ("JSON", lambda path: pd.read_json(path, precise_float=True)),
}
UNREAD = ".xls .xlsb .ods .numbers .rds .rda .rdata .mat .npy .npz .pkl .pdf .docx .zip .gz"


def as_frame(source: object) -> pd.DataFrame | None:
    """The table as a DataFrame, or None for a text file or a workbook."""
    if isinstance(source, pd.DataFrame):
        return source
    if not isinstance(source, str | PathLike):
        raise ValueError(
            f"Pass the path of a file, or a DataFrame, and not {type(source).__name__}. "
            "pandas.DataFrame(...) makes one from an array, a dict or a list of rows."
        )
    if not (path := Path(source).expanduser()).is_file():
        why = _("There is no file {path!r}. Put it beside the notebook, or give its full path.")
        raise ValueError(why.format(path=str(path)))
    _check_size(path.stat().st_size, "The file")
    if (ending := path.suffix.lower()) in UNREAD.split():
        raise ValueError(
            f"{path.suffix} files cannot be read. Save the table as .xlsx or .csv, "
            "or make a DataFrame of it and pass that."
        )
    if ending not in READERS:
        return None
    kind, read = READERS[ending]
    try:
        return read(path)
    except Exception as error:  # each reader has its own, and some need another package
        raise ValueError(
            f"pandas could not read {path.name} as a {kind} file. Save it as .csv, or see "
            f"pandas' reason: {error}"
        ) from error


def stream_cells(
    path: Path,
    encoding: str | None,
    notes: list[str],
    sheet: str | int | None,
    wanted: Collection[str],
) -> tuple[Stream, str]:
    """The rows, and what separates their cells. `wanted` are names that the header should have."""
    if path.suffix.lower() in (".xlsx", ".xlsm") or zipfile.is_zipfile(path):
        _check_size(unpacked_size(path), "Unpacked, the workbook")
        return iter(read_sheet(path, sheet, wanted, notes).items()), EXCEL
    if sheet is not None:
        raise ValueError(f"{path.name} is not a workbook, and has no sheets. Leave out sheet=.")
    text = _decode(path.read_bytes().removesuffix(b"\x1a"), encoding, notes)
    separator = _separator(text[:1_000_000], wanted)
    return _split(text.encode(), separator, strict=True), separator


def _check_size(size: int, what: str) -> None:
    if size > LIMIT:
        raise ValueError(
            f"{what} has a size of {ceil(size / 1e5) / 10} MB, over the limit of {LIMIT / 1e6:g} "
            "MB. Read some of its rows with pandas (nrows=), and pass that DataFrame."
        )


def _decode(raw: bytes, encoding: str | None, notes: list[str]) -> str:
    codec = (
        encoding or chardet.detect(raw, max_bytes=LIMIT, include_encodings=ENCODINGS)["encoding"]
    )
    try:
        text = raw.decode(codec or "text").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"Cannot read the file as {codec or 'text'}. Save it as UTF-8 CSV, or pass encoding=."
        ) from error
    if not encoding and not str(codec).lower().startswith("utf") and not text.isascii():
        word = re.search(r"[^\0-\x7f]\w{0,12}", text)
        guess = _("Check: guessed the encoding {codec}.")
        if word:
            guess = _("Check: guessed the encoding {codec}, which gives {word!r}.")
        way = _(
            "If that is wrong, pass encoding='cp1252' for Western European text, 'gb18030' for "
            "Chinese, or another."
        )
        notes.append(Doubt(sentences(guess.format(codec=codec, word=word and word[0]), way)))
    return text


def _split(utf8: bytes, separator: str, strict: bool = False) -> Stream:
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(utf8), "utf-8")
    delimiter = "\t" if separator == ALIGNED else separator
    if separator in (" ", ALIGNED):
        gap = re.compile(r"\s+" if separator == " " else r"\s{2,}|\t")
        lines = (gap.sub(delimiter, line.strip()) for line in lines)
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    strip = lru_cache(2**15)(str.strip)  # so that equal cells share their memory
    try:
        for row in reader:
            if strict and reader.line_num > number and row[-1].count(delimiter) > len(row):
                raise csv.Error("a quotation mark is never closed")
            if any(cells := list(map(strip, row))):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise ValueError(f"Row {number} cannot be read: {error}. Check its quotes.") from None


def _separator(text: str, wanted: Collection[str]) -> str:
    """The separator that cuts most rows into the same number of cells, and most into numbers."""
    names = set(map(key, wanted))

    def score(separator: str) -> tuple[int, float]:
        rows = [row for __, row in islice(_split(text.encode(), separator), 200)]
        named = max((len(names & set(map(key, row))) for row in rows[:10] if names), default=0)
        rows = [row for row in rows if not row[0].startswith("#")]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths or (len(rows[0]) == len(names) == 1 and key(rows[0][0]) in names):
            return named, 0
        width, count = widths.most_common(1)[0]
        cells = [cell for row in rows if len(row) == width for cell in row[:20] if cell]
        numbers = sum(map(has_number, cells)) / max(len(cells), 1)
        # Commas and spaces also occur inside cells, so the other separators have a head start,
        # unless they leave numbers with only spaces between them.
        start = {",": 0.1, "，": 0.1, " ": 0, ALIGNED: 0}.get(separator, 1)
        run = re.compile(r"[-\d.]*\d" + ("  +" if numbers else " +") + r"[-.]?\d")
        if 2 * sum(bool(run.match(cell)) for cell in cells) >= count:
            start = 0
        return named, count / len(rows) * (1 + numbers + start)

    return max(["\t", ";", "|", ",", "，", ALIGNED, " "], key=score)
