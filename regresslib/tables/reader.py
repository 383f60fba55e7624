"""Assemble a table's columns into a Dataset, and say what was done to them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from ..checks import Array, count, warn
from ..datasets import Dataset
from ..display import listing, sentences
from ..words import _
from .cells import as_frame, stream_cells
from .encoder import Encoder
from .grid import Grid
from .incomplete import Incomplete
from .layout import find_table
from .notes import Doubt
from .options import Choices, Words, as_list, choose
from .recoding import Recoded, Rule, recode
from .totals import by_arithmetic, by_label, footer, may_end_in_total

MANY = 0.2  # the share of the rows whose loss draws a warning
MOST_VALUES = 200_000_000  # in X, once categories are indicators


def read_table(
    path: str | PathLike[str] | pd.DataFrame,
    *,
    target: str | None = None,
    keep: Words = None,
    drop: Words = None,
    categories: Words = None,
    missing: Words | Mapping[str, Words] = None,
    totals: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    header_rows: int | Sequence[int] | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a DataFrame, or a text or .xlsx file of up to 200 MB, ready for fitting.

    Text categories become indicator columns. Dates, identifiers, constant or mostly empty columns,
    totals, and rows with a missing value are dropped. The result's `notes` list all that.

    `target` is the column to predict, if not the last. `keep`, `drop` and `categories` list
    columns. `missing` replaces the words that mean missing: a list, or a dict of lists by column.
    `totals` says whether the last row is a total, and `header` whether there is one. `header_rows`
    count from 1. `sheet`, `encoding` and `decimal` ("." or ",") are otherwise worked out.

    >>> read_table(pd.DataFrame({"bed": list("abab"), "crop": [3, 5, 4, 7]})).features
    ('bed=b',)
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}.")
    given = np.ravel([] if header_rows is None else header_rows).tolist()
    heads = [count(n, "header_rows", 1) for n in given]
    if heads and header is False:
        raise ValueError("header=False says that there is no header. Leave out header_rows=.")
    if target is not None:
        target = " ".join(as_list(target)).strip()  # a MultiIndex names a column by a tuple
    notes: list[str] = []
    heading, names = [], []
    if (table := as_frame(path)) is None:
        wanted = as_list(target) + as_list(keep) + as_list(categories)
        rows, separator = stream_cells(Path(path).expanduser(), encoding, notes, sheet, wanted[:1])
        table = find_table(rows, separator, header, target, notes, heads, wanted)
        if len(rows_above := table.attrs.pop("heading")) > 1:
            heading, names = rows_above, list(table.columns)
        grid = Grid(table, notes, separator)
    elif heads or (sheet, header, encoding) != (None, None, None):
        raise ValueError(
            "sheet=, header=, header_rows= and encoding= are for text files and workbooks. "
            "This table has its columns already, so leave them out."
        )
    else:
        grid = Grid(table, notes)
        if index := [name for name in table.index.names if name is not None]:
            text = _("The index {index} only labels the rows. To use it, reset_index() first.")
            notes.append(text.format(index=index))
    if lines := grid.skip(footer(table)):
        text = _("Skipped as a footer, with no number in it: row {rows}.")
        notes.append(text.format(rows=listing(lines)))
    if len(table) < 2 or len(grid.place) < 2:
        raise ValueError(
            f"The table has {len(table)} row(s) and {len(grid.place)} column(s), too few to fit."
        )
    del table  # the cells take more room than the numbers, so let them go as early as can be

    try:
        choices = choose(
            list(grid.place), target, missing, keep=keep, drop=drop, categories=categories
        )
        done = _without_totals(grid, choices, decimal, totals, notes)
    except ValueError as error:  # a wrong guess at the sheet or the header is often the cause
        doubts = [note for note in notes if isinstance(note, Doubt)]
        raise ValueError(" ".join([str(error), *doubts])) from None
    notes += done.notes
    labels, separator = grid.rows, grid.separator
    unheaded = [] if grid.headed else ["" if n == choices.target else n for n in grid.place]
    del grid
    complete = _complete_rows(done, labels, notes)
    X, y, rules = _design(done, complete, choices, notes)
    rest = Incomplete(~complete, labels, done.ids, done.dates, done.values[~complete], done.rules)
    encoder = Encoder(rules, separator, encoding, heading, names, unheaded, list(done.ids), rest)
    notes.sort(key=lambda note: not isinstance(note, Doubt))
    name = "data" if isinstance(path, pd.DataFrame) else Path(path).stem
    return Dataset(
        X, y, encoder.features, choices.target, name, None, tuple(map(str, notes)),
        labels.to_numpy()[complete], encoder,
        _varying(done.ids, complete), _varying(done.dates, complete),
    )  # fmt: skip


def _without_totals(
    grid: Grid, choices: Choices, decimal: str | None, totals: bool | None, notes: list[str]
) -> Recoded:
    if totals is False:
        return recode(grid, choices, decimal)
    found = by_label(grid.table)
    skipped = grid.skip(sorted({*found, len(grid.rows) - 1}) if totals else found)
    while True:
        done = recode(grid, choices, decimal)
        numeric = [not rule.levels for rule in done.rules.values()]
        values = done.values if all(numeric) else done.values[:, numeric]
        if not (found := by_arithmetic(values, done.labelled, done.summed)):
            break
        del done, values  # a total's label was no category, so the columns are judged again
        skipped += grid.skip(found)
    if not totals and may_end_in_total(values):
        text = _(
            "Check: row {row} was kept, but may be a total of the rows above. If it is, "
            "pass totals=True."
        )
        notes.append(Doubt(text.format(row=grid.rows[-1])))
    if skipped:
        note = _("Skipped as totals or other summaries: row {rows}.").format(rows=listing(skipped))
        way = "" if totals else _("If these are observations, pass totals=False.")
        notes.append(sentences(note, way))
    return done


def _complete_rows(done: Recoded, labels: pd.Index, notes: list[str]) -> np.ndarray:
    lost = np.asarray(np.isnan(done.values).any(axis=1))
    if lost.any():
        worst = sorted(done.lacks.items(), key=lambda item: -item[1][0])
        causes = listing(
            _("{name!r} has {gaps}").format(name=name, gaps=words or gaps)
            for name, (gaps, words) in worst
        )
        told = {"lost": lost.sum(), "count": len(lost), "causes": causes}
        note = _("Dropped {lost} of {count} rows for missing values ({causes}): row {rows}.")
        notes.append(note.format(**told, rows=listing(labels[lost][:12], 12, lost.sum())))
        if lost.mean() > MANY and (~lost).sum() > 1:
            text = _(
                "Dropped {lost} of {count} rows for missing values ({causes}): the rest may "
                "not be typical. To keep more rows, leave out a feature with drop=, or say "
                "what counts as missing with missing= or categories=."
            )
            warn(text.format(**told))
    return ~lost


def _varying(columns: dict[str, np.ndarray], rows: np.ndarray) -> dict[str, np.ndarray]:
    """One identifier or date for the whole table tells no rows apart."""
    return {name: c[rows] for name, c in columns.items() if pd.Series(c[rows]).nunique() > 1}


def _design(
    done: Recoded, rows: np.ndarray, choices: Choices, notes: list[str]
) -> tuple[Array, Array, dict[str, Rule]]:
    """X, y and the features' rules. A category keeps only the levels that these rows have."""
    n = rows.sum()
    rules, target, kept = {}, choices.target, choices.keep | {choices.target}
    for values, (name, rule) in zip(done.values.T, done.rules.items(), strict=True):
        if rule.levels and rows.any():
            seen, values[rows] = np.unique(values[rows], return_inverse=True)
            rule = replace(rule, levels=tuple(rule.levels[int(i)] for i in seen))
            made = listing(rule.features(name)) or _("none left")
            note = _("Recoded {name!r} as indicators: {features}. The baseline is {baseline!r}.")
            notes.append(note.format(name=name, features=made, baseline=rule.levels[0]))
        elif name not in kept and n > 1 and not np.ptp(values[rows]):
            note = _("Dropped the column {name!r}: its only value is {value:.15g}.")
            notes.append(note.format(name=name, value=values[rows][0]))
            continue
        if name != target:
            rules[name] = rule
    widths = [len(rule.features("")) for rule in rules.values()]
    if n < 2 or not sum(widths):
        raise ValueError(
            f"Only {n} row(s) and {sum(widths)} feature(s) are usable, too few to fit. "
            + " ".join(notes)
        )
    if n * sum(widths) > MOST_VALUES:
        raise ValueError(
            f"{n} rows of {sum(widths)} features are too many. {list(rules)[np.argmax(widths)]!r} "
            f"alone makes {max(widths)}. Leave columns out with drop=, or read fewer rows."
        )
    X, start = np.empty((n, sum(widths)), order="F"), 0
    for values, name in zip(done.values.T, done.rules, strict=True):
        if name == target:
            y = values[rows]
        elif name in rules:
            part = rules[name].expand(values[rows])
            X[:, start : start + part.shape[1]] = part
            start += part.shape[1]
    return X, y, rules
