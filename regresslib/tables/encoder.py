"""Turn new raw rows into the columns that a table was given when it was read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Array, warn
from ..display import listing, sentences
from ..words import _
from .cells import EXCEL, as_frame, stream_cells
from .columns import Column
from .dates import days
from .grid import Grid
from .headers import aligned
from .incomplete import Incomplete
from .kinds import SURELY
from .layout import padded
from .numerals import key
from .recoding import Rule
from .shape import Shape
from .units import BARE, FAR, are_flags, convert, meaning

TOP = 50  # rows in which the header is looked for


@dataclass(frozen=True, eq=False)
class Encoder:
    rules: dict[str, Rule]
    separator: str
    encoding: str | None
    heading: list[list[str]]  # the rows of names and units, if the first file had several
    names: list[str]  # and the names that they gave
    unheaded: list[str]  # if it had no header: every column, with "" for the target
    ids: list[str]  # its identifiers
    incomplete: Incomplete

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(f for name, rule in self.rules.items() for f in rule.features(name))

    def decode(self, X: Array) -> Iterator[tuple[str, list]]:
        """Each raw column's name and values."""
        start = 0
        for name, rule in self.rules.items():
            width = len(rule.features(name))
            yield name, rule.raw(X[:, start : start + width] @ np.arange(1.0, width + 1))
            start += width

    def encode(
        self,
        source: Any,
        sheet: str | int | None = None,
        encoding: str | None = None,
        decimal: str | None = None,
        *,
        gaps: bool = False,
        labelled: bool = False,
    ) -> pd.DataFrame:
        """The new rows' features. A missing value is refused, or with `gaps` becomes NaN.

        Rows are numbered as pandas would, so that they line up with its reading of the same file.
        `labelled` names them for a reader instead: by their identifier, or their row in the file.
        """
        notes: list[str] = []
        if (frame := as_frame(source)) is None:
            grid = self._read(Path(source).expanduser(), sheet, encoding or self.encoding, notes)
        else:
            grid = Grid(frame, [])
        found = self._match(list(grid.place), notes)
        if not len(grid.rows):
            raise ValueError(_("There are no new rows under the header."))
        parts = []
        for name, rule in self.rules.items():
            column = grid.column(found[name], rule.missing, bool(rule.levels))
            present = column.present[column.codes]
            if not present.all():
                if not gaps:
                    why = _(
                        "The new rows have no value for {name!r} in row {rows}. Fill it in, or "
                        "take the row out."
                    )
                    raise ValueError(why.format(name=name, rows=listing([*grid.rows[~present]])))
                column = grid.column(found[name], rule.missing, bool(rule.levels), present)
            values = np.full(len(present), np.nan)
            if present.any():
                lenient = replace(rule, codes=()) if gaps else rule
                values[present] = self._values(column, lenient, grid, decimal)
            unknown = np.isnan(values) | np.isin(values, rule.codes)
            parts.append(np.where(unknown[:, None], np.nan, rule.expand(values)))
        index = pd.RangeIndex(len(grid.rows)) if frame is None else frame.index
        if labelled and index.equals(pd.RangeIndex(len(index))):
            numbers = grid.rows.rename("row") if frame is None else index
            index = max(self._identifiers(grid, found), key=pd.Index.nunique, default=numbers)
        return pd.DataFrame(np.hstack(parts, dtype=float), index, list(self.features))

    def _identifiers(self, grid: Grid, found: dict[str, str]) -> list[pd.Index]:
        """The columns that could label the new rows, among those not `found` for a feature."""
        known = set(map(key, self.ids))
        names = [n for n in grid.place if key(n) in known or SURELY.fullmatch(n)]
        columns = [grid.column(n) for n in names if n not in found.values()]
        return [pd.Index(c.labels(), name=c.name) for c in columns if c.present.any()]

    def _values(self, column: Column, rule: Rule, grid: Grid, decimal: str | None) -> Array:
        if rule.dated:
            return _days(column, *rule.dated)
        if rule.levels:
            return _levels(column, rule)[column.codes]
        return _numbers(column, rule, decimal or self._mark(column, rule, grid))[column.codes]

    def _match(self, names: list[str], notes: list[str]) -> dict[str, str]:
        """For each of the first table's columns, its name among the new ones."""
        exact, loose = set(names), {key(name): name for name in names}
        if absent := [repr(name) for name in self.rules if key(name) not in loose]:
            have = listing(list(map(repr, names)), 12) or _("none")
            lack = _("The new rows lack the column {absent}. They have {present}.").format(
                absent=listing(absent), present=have
            )
            raise ValueError(sentences(lack, _("Name each in one header row."), *notes))
        found = {name: name if name in exact else loose[key(name)] for name in self.rules}
        spare = {key(name.split(" (column ")[0]) for name in exact - set(found.values())}
        if twice := spare & set(map(key, self.rules)):
            why = _("The new rows have two columns called {name!r}. Remove one.")
            raise ValueError(why.format(name=min(twice)))
        return found

    def _read(
        self, path: Path, sheet: str | int | None, encoding: str | None, notes: list[str]
    ) -> Grid:
        """Unlike `find_table`, this keeps every row under the header, so that none goes missing."""
        rest, separator = stream_cells(path, encoding, notes, sheet, list(self.rules))
        top = dict(islice(rest, TOP))
        rows, needed = list(top.values()), set(map(key, self.rules))
        if self.heading and all(row in rows for row in self.heading):
            names, head = self.names, rows.index(self.heading[-1])
        elif self.unheaded and rows and not needed & {key(cell) for row in rows for cell in row}:
            names, head = self._by_position(len(rows[0])), -1
        else:
            names = max(rows, key=lambda row: len(needed & {*map(key, row)}), default=[])
            head = rows.index(names) if rows else 0
            with suppress(ValueError):  # a single column has no shape
                names = aligned(names, Shape(top), separator) or names
        body = dict(islice(chain(top.items(), rest), head + 1, None))
        cells = [padded(n, row, len(names)) for n, row in body.items()]
        return Grid(pd.DataFrame(cells, list(body), names, dtype=object), [], separator)

    def _by_position(self, width: int) -> list[str]:
        for names in (self.unheaded, list(filter(None, self.unheaded))):
            if len(names) == width:
                return names
        why = _(
            "The new rows have {count} columns and no header. They need the first file's "
            "{needed}, with or without the target."
        )
        raise ValueError(why.format(count=width, needed=len(self.unheaded)))

    def _mark(self, column: Column, rule: Rule, grid: Grid) -> str | None:
        """The decimal mark that the new rows prove, or else the first table's."""
        proved = set() if column.doubt is None else set(grid.marks())
        alike = grid.separator in (self.separator, EXCEL)
        if column.doubt is not None and not proved and rule.mark and alike:
            return rule.mark
        guesses: list[str] = []
        mark = column.decimal_mark(grid.separator, proved, guesses)
        if guesses and mark != rule.mark:
            warn(guesses[0])
        return mark


def _numbers(column: Column, rule: Rule, mark: str | None) -> Array:
    values = column.plain_under(mark)
    if values is None:
        values, units = column.parsed[0][mark or "."], column.parsed[1]
        for unit in set(units) - {None}:
            if not (rule.unit == BARE and are_flags({unit, ""})):
                meant = meaning(unit, among_scales=rule.unit[0] > 1)
                values[units == unit] = convert(values[units == unit], meant, rule.unit)
    factor, base = rule.unit
    if not np.isfinite(values).all():
        cell = column.where(np.isfinite(values).argmin())
        way = _("Write a number there as the first table did, with no unit.")
        if base:
            way = _("Write a number there as the first table did, in the unit {unit!r}.").format(
                unit=base
            )
        why = _("Column {name!r} has {cell}.")
        raise ValueError(sentences(why.format(name=column.name, cell=cell), way))
    if (unknown := np.isin(values, rule.codes)).any():
        why = _(
            "Column {name!r} has {cell}, the first table's code for 'unknown'. Fill it in, or "
            "take the row out."
        )
        raise ValueError(why.format(name=column.name, cell=column.where(unknown.argmax())))
    if rule.span:
        (low, high), sizes = rule.span, np.where(column.parsed[1] == "", abs(values), 0)
        doubtful = (sizes < low / FAR) | (sizes > high * FAR)
        if base == "%" and sizes.max() <= 1:  # they may all be fractions
            doubtful |= (sizes < min(low, 1)) | (100 * sizes <= 2 * high)
        if (doubtful := doubtful & (sizes > 0)).any():
            unit = "%" if base == "%" else _("units of {factor:.0f}").format(factor=factor)
            raise ValueError(
                _(
                    "Column {name!r} has {cell}, which may or may not be in {unit}, as the first "
                    "table was. Write its sign or unit after it."
                ).format(name=column.name, cell=column.where(doubtful.argmax()), unit=unit)
            )
    return values


def _days(column: Column, order: str, first: float) -> Array:
    found, values = days(column, [], (order,))
    if (unread := np.isnan(values) | ((found == "number") != (order == "number"))).any():
        why = _(
            "Column {name!r} has no date in row {rows}. Write one there as the first table did."
        )
        raise ValueError(why.format(name=column.name, rows=listing(column.rows[unread])))
    return values - first


def _levels(column: Column, rule: Rule) -> Array:
    # A spreadsheet drops the zeros before a code such as 02134.
    known = {level.lstrip("0"): i for i, level in enumerate(rule.levels) if level.isdecimal()}
    known |= {key(level): i for i, level in enumerate(rule.levels)}
    codes = np.array([known.get(key(cell), -1) for cell in column.cells])
    if (codes < 0).any():
        raise ValueError(
            _(
                "Column {name!r} has {cell}, a category that the first table's rows did not have. "
                "Use one of: {levels}."
            ).format(
                name=column.name,
                cell=column.where(codes.argmin()),
                levels=listing(list(map(repr, rule.levels)), 20),
            )
        )
    return codes
