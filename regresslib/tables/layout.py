"""Find the table among the rows: titles above it, its header, and remarks round it."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import pandas as pd

from ..display import listing
from ..words import _
from .cells import ALIGNED, Stream
from .headers import aligned, find_header, joined
from .notes import Doubt
from .numerals import has_number, key
from .shape import SAMPLE, Shape, filled, is_comment
from .workbook import Rows


def find_table(
    rest: Stream,
    separator: str,
    header: bool | None,
    target: str | None,
    notes: list[str],
    header_rows: Sequence[int],
    wanted: Collection[str],
) -> pd.DataFrame:
    """The body's text cells, indexed by row number. A column with no name is called "".

    Its `attrs["heading"]` holds the rows of the header, with any between it and the body.
    """
    top = dict(islice(rest, SAMPLE))
    if gap := _margin(top, wanted, notes):
        top = {n: row[:gap] for n, row in top.items() if any(row[:gap])}
        rest = ((n, row[:gap]) for n, row in rest if any(row[:gap]))
    shape, spaced = Shape(top), separator in (" ", ALIGNED)
    if not header_rows:
        heads, names, start = find_header(top, shape, separator, header, target, notes)
    elif set(header_rows) <= top.keys():
        heads, start = sorted(header_rows), max(header_rows) + 1
        names = joined([aligned(top[n], shape, separator) or top[n] for n in heads], always=True)
    else:
        raise ValueError(
            f"header_rows= names a row that is empty, or not among the first {SAMPLE}. "
            f"Rows count from 1, and these hold something: {listing(list(top))}."
        )
    first = next((n for n, row in top.items() if n >= start and not shape.is_wordy(row)), start)
    width, numbers, skipped, heading = len(names), array("i"), [], [top[n] for n in heads]

    def body() -> Iterator[list[str]]:
        for n, row in chain(((n, top.pop(n)) for n in list(top)), rest):
            # Most rows are plainly data, and need none of the slower tests.
            usual = n >= first and len(row) == width and row.count("") < width - 1
            if not usual or row[0][:1] == "#" or row == names:
                if n in heads:
                    continue
                prose = len(row) > width and not any(map(has_number, row))
                remark = (filled(row) == 1 or n < first or prose) and shape.is_wordy(row)
                remark = remark and not shape.resembles_data(row)
                if n < start or remark or is_comment(row) or row == names:
                    skipped.append(_("{text} ({details})").format(text=n, details=_text(row)))
                    if start <= n < first:
                        heading.append(row)
                    continue
                if spaced and len(row) < width and not shape.is_wordy(row):
                    raise _ragged(n, row, width)
                row = padded(n, row, width)
            numbers.append(n)
            yield row

    cells = np.fromiter(chain.from_iterable(body()), object).reshape(-1, width)
    if skipped:
        notes.append(_("Skipped as titles or remarks: row {rows}.").format(rows=listing(skipped)))
    columns = pd.Index([" ".join(name.split()) for name in names], dtype=object)
    table = pd.DataFrame(cells, np.asarray(numbers), columns, dtype=object, copy=False)
    table.attrs["heading"] = heading
    return table


def padded(n: int, row: list[str], width: int) -> list[str]:
    if any(row[width:]):
        raise _ragged(n, row, width)
    return (row + [""] * width)[:width]


def _ragged(n: int, row: list[str], width: int) -> ValueError:
    return ValueError(
        f"Row {n} has {len(row)} cells, where the table has {width} columns: {_text(row)}. "
        "Put quotes round a cell that holds the separator, and write NA in an empty one. "
        "If the header lacks a name, as it may over row names, add one."
    )


def _text(row: list[str]) -> str:
    return repr(" ".join(filter(None, row))[:60])


def _margin(rows: Rows, wanted: Collection[str], notes: list[str]) -> int | None:
    """Where side calculations begin: a few cells to the right of an empty column."""
    sample = list(rows.values())
    used = sorted({j for row in sample for j, cell in enumerate(row) if cell})
    for gap in (a + 1 for a, b in zip(used[1:], used[2:], strict=False) if b > a + 1):
        beside = [i for i, row in enumerate(sample) if any(row[gap:])]
        names = sample[beside[0]][gap:]
        # Data fill nearly every row, or have names beside the header and reach well down the table.
        full, deep = len(beside) > 0.8 * len(sample), beside[-1] >= max(0.75 * len(sample) - 1, 4)
        named = not any(map(has_number, names)) and filled(names) == sum(j > gap for j in used)
        named = named and filled(sample[beside[0]][:gap]) > 1 and beside[0] < 10
        if full or (named and deep) or set(map(key, wanted)) & set(map(key, names)):
            continue
        place = {"column": gap + 1, "cells": _text(names)}
        if named:
            note = _(
                "Check: ignored the cells to the right of the empty column {column}, from {cells} "
                "on. If they are data, name one of their columns in keep= or target=."
            )
            notes.append(Doubt(note.format(**place)))
        else:
            note = _(
                "Ignored the cells to the right of the empty column {column}, from {cells} on."
            )
            notes.append(note.format(**place))
        return gap
    return None
