"""Lesson 10's plumbing: folds that any table allows, and predictions as a table and a file."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from itertools import count
from numbers import Integral
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile

import numpy as np
import pandas as pd

import regresslib as rl
from regresslib.checks import Array
from regresslib.datasets import Dataset
from regresslib.display import Table
from regresslib.judging.comparison import METHODS
from regresslib.judging.folds import Folds
from regresslib.tables.encoder import Encoder
from regresslib.words import words_of

_ = words_of(__file__)

MOST_SHOWN = 100


def folds_that_fit(data: Dataset) -> Folds:
    """`rl.folds_for`, with fewer folds if the groups are few. Failing that, shuffled rows."""
    for number in (5, 4, 3):
        with suppress(ValueError):
            return rl.folds_for(data, number)
    folds = rl.folds_for(data, np.random.default_rng(0).permutation(len(data.y)) % 5)
    words = _(
        "{number} folds of shuffled rows, as there are too few groups or dates to hide whole "
        "ones. The errors say nothing about a new group or a later date."
    )
    return replace(folds, description=words.format(number=len(folds)))


def recoded_new_rows(data: Dataset, source: Any) -> pd.DataFrame | None:
    """`data.encode`, with labelled rows and NaN for a gap. With no rows to give, it says why."""
    if source is None:
        print(_("You have named no second file. To predict new rows, set new_file at the top."))
        return None
    try:
        new = cast(Encoder, data.encoder).encode(source, gaps=True, labelled=True)
    except (ValueError, OSError) as reason:
        print(_("Nothing will be predicted. {reason}").format(reason=reason))
        return None
    return new.rename_axis(None) if new.index.name == "row" else new  # the tables word that


def tuned_predictions(data: Dataset, method: str, folds: Folds, new: pd.DataFrame) -> Array:
    """The recipe that `rl.compare` scored, run on all the rows: tune, refit and predict.

    A new row with a missing value gets NaN.
    """
    if method not in METHODS:
        words = _("There is no method {method!r}. Choose from {methods}.")
        raise ValueError(words.format(method=method, methods=list(METHODS)))
    recipe, rows = METHODS[method][0], new[list(data.features)].to_numpy()
    complete, predictions = ~np.isnan(rows).any(axis=1), np.full(len(rows), np.nan)
    if complete.any():
        predictions[complete] = recipe(data.X, data.y, rows[complete], folds)[0]
    return predictions


def useful_decimals(y: Array) -> int:
    """As many as the target was recorded to, and enough for three digits of its spread."""
    recorded = next((d for d in range(5) if np.array_equal(y, y.round(d))), 0)
    return max(recorded, 2 - int(np.floor(np.log10(y.std() or 1))))


def _rows(data: Dataset, new: pd.DataFrame, predictions: Array) -> list[list[Any]]:
    """A header, and for each new row its label, prediction, and what is far out or missing."""
    outside = (new.to_numpy() < data.X.min(axis=0)) | (new.to_numpy() > data.X.max(axis=0))
    places = useful_decimals(data.y)
    predicted = _("predicted {target}").format(target=data.target)
    rows: list[list[Any]] = [
        [str(new.index.name or _("row")), predicted, _("outside the table's range")]
    ]
    for label, value, far in zip(new.index, predictions, outside, strict=True):
        # A spreadsheet keeps only 15 digits of a number, so a longer identifier goes as text.
        short = isinstance(label, Integral) and len(str(label)) < 12
        rounded = "" if np.isnan(value) else round(float(value), places) + 0.0
        rows.append([int(label) if short else str(label), rounded, ", ".join(new.columns[far])])
    if np.isnan(predictions).any():
        columns = pd.DataFrame(dict(cast(Encoder, data.encoder).decode(new.to_numpy())))
        lacks = [", ".join(columns.columns[lack]) for lack in columns.isna().to_numpy()]
        rows = [[*row, note] for row, note in zip(rows, [_("missing"), *lacks], strict=True)]
    if not new.index.is_unique:
        rows = [[*row, place or _("place among the new rows")] for place, row in enumerate(rows)]
    return rows


def labelled_predictions(data: Dataset, new: pd.DataFrame, predictions: Array) -> Table:
    """Each new row's label and prediction, all to the same number of decimals."""
    (header, *rows), places = _rows(data, new, predictions), useful_decimals(data.y)
    shown = [[label, "" if x == "" else f"{x:.{places}f}", *rest] for label, x, *rest in rows]
    return Table(header, shown, whole=len(rows) <= MOST_SHOWN)


def _workbook(rows: Iterable[list[Any]], places: int) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    sheet = book.worksheets[0]
    for i, row in enumerate(rows, 1):
        for j, value in enumerate(row, 1):
            if isinstance(value, str):
                # Marked as text, or a label that begins with "=" would become a formula.
                sheet.cell(i, j, ILLEGAL_CHARACTERS_RE.sub(" ", value)).data_type = "s"
            else:
                decimals = places if isinstance(value, float) else 0
                sheet.cell(i, j, value).number_format = f"{0:.{decimals}f}"
    for column in "ABCDEFG":
        sheet.column_dimensions[column].width = 28
    book.save(buffer := BytesIO())
    return buffer.getvalue()


def _values(content: bytes) -> list[Any]:
    from openpyxl import load_workbook

    return list(load_workbook(BytesIO(content)).worksheets[0].values)


def save_predictions(data: Dataset, new: pd.DataFrame, predictions: Array) -> str:
    """Write `labelled_predictions` to a workbook, and return its name."""
    return save_workbook(_rows(data, new, predictions), useful_decimals(data.y), "predictions")


def save_workbook(rows: Iterable[list[Any]], places: int, stem: str) -> str:
    """Write a workbook in the working folder, and return its name. No file is ever replaced.

    One that already holds these very rows is used again, so reruns leave no pile.
    """
    content = _workbook(rows, places)
    for number in count(1):
        path = Path(f"{stem}.xlsx" if number == 1 else f"{stem}-{number}.xlsx")
        if not path.exists():
            with path.open("xb") as file:
                file.write(content)
            break
        with suppress(OSError, BadZipFile, KeyError, ValueError):  # then it is not ours
            if _values(path.read_bytes()) == _values(content):
                break
    return path.name
