"""Turn new raw rows into the columns that a table was given when it was read."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Array
from .cells import EXCEL, stream_cells
from .columns import Column
from .frames import as_frame, names_of
from .grid import Grid
from .headers import aligned, joined
from .layout import padded
from .numerals import has_number, parse
from .shape import Shape
from .units import Meaning, are_flags, meaning
from .wording import key, listing


@dataclass(frozen=True)
class Rule:
    """How one column was read: as categories if it has `levels`, and otherwise as numbers."""

    missing: tuple[str, ...] | None = None
    mark: str | None = None
    unit: Meaning = (1.0, "")
    span: tuple[float, float] | None = None  # kept where a bare number could be in another scale
    levels: tuple[str, ...] = ()  # the first is the baseline

    def features(self, name: str) -> list[str]:
        return [f"{name}={level}" for level in self.levels[1:]] if self.levels else [name]

    def expand(self, values: Array) -> Array:
        """Numbers as they are, and a category's level as its indicators."""
        column = values[:, None]
        return column == np.arange(1, len(self.levels)) if self.levels else column


@dataclass(frozen=True, eq=False)
class Encoder:
    rules: dict[str, Rule]
    separator: str
    encoding: str | None
    unheaded: list[str] = field(default_factory=list)  # every column, if the file had no header
    heading: list[list[str]] = field(
        default_factory=list
    )  # if more than one row was above the body

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(f for name, rule in self.rules.items() for f in rule.features(name))

    def decode(self, X: Array) -> Iterator[tuple[str, list]]:
        """Each raw column's name and values."""
        j = 0
        for name, rule in self.rules.items():
            part = X[:, j : (j := j + len(rule.features(name)))]
            codes = (part @ np.arange(1, part.shape[1] + 1)).tolist()
            yield name, [rule.levels[int(code)] for code in codes] if rule.levels else codes

    def encode(
        self, source: Any, sheet: str | int | None, encoding: str | None, decimal: str | None
    ) -> pd.DataFrame:
        notes: list[str] = []
        if (frame := as_frame(source)) is None:
            grid = self._read(Path(source).expanduser(), sheet, encoding or self.encoding, notes)
        elif self.unheaded and not set(self.rules) & set(names_of(frame)):
            grid = Grid(frame, self._by_position(frame.shape[1]), EXCEL, False, [])
        else:
            grid = Grid(frame, names_of(frame), EXCEL, False, [])
        loose = {key(name): name for name in grid.place}
        found = {name: name if name in grid.place else loose.get(key(name)) for name in self.rules}
        if absent := [repr(name) for name, match in found.items() if match is None]:
            raise ValueError(
                f"The new rows lack the column {listing(absent)}. They have "
                f"{listing(list(map(repr, grid.place)), 12) or 'none'}. {' '.join(notes)}".strip()
            )
        if not len(grid.rows):
            raise ValueError("There are no new rows under the header.")
        twice = {key(name.split(" (column ")[0]) for name in grid.place if name not in self.rules
                 and name not in found.values()} & set(map(key, self.rules))  # fmt: skip
        if twice:
            raise ValueError(f"The new rows have two columns called {min(twice)!r}. Remove one.")
        parts = []
        for name, rule in self.rules.items():
            column = grid.column(found[name] or name, rule.missing, bool(rule.levels))
            if not column.present.all():
                gap = np.flatnonzero(~column.present[column.codes])
                raise ValueError(
                    f"The new rows have no value for {name!r} in row {listing([*grid.rows[gap]])}. "
                    "Fill it in, or take the row out."
                )
            if rule.levels:
                parts.append(rule.expand(_levels(column, rule)))
            else:
                parts.append(rule.expand(self._numbers(column, rule, grid, decimal)))
        index = None if frame is None else frame.index
        return pd.DataFrame(np.hstack(parts, dtype=float), index, list(self.features))

    def _by_position(self, width: int) -> list[str]:
        """Without a header: all the columns, or all but the target, which `unheaded` leaves ''."""
        names = [name for name in self.unheaded if name or width == len(self.unheaded)]
        if width != len(names):
            raise ValueError(
                f"The new rows have {width} columns and no header. They need the first table's "
                f"{len(self.unheaded)}, with or without the target."
            )
        return names

    def _read(
        self, path: Path, sheet: str | int | None, encoding: str | None, notes: list[str]
    ) -> Grid:
        """Every row under the header is kept, so that none can go missing unnoticed."""
        rest, separator = stream_cells(path, encoding, notes, sheet, list(self.rules))
        top, needed = dict(islice(rest, 50)), set(map(key, self.rules))
        numbers, rows = list(top), list(top.values())
        tops = rows
        with suppress(ValueError):  # a single column has no shape
            shape = Shape(top)
            tops = [aligned(row, shape, separator) or row for row in rows]
        headers = [
            (joined(tops[i : i + depth], always), i + depth)
            for depth in range(1, max(len(self.heading), 1) + 1)[:4]
            for i in range(len(rows) - depth + 1)
            for always in (False, True)[:depth]
        ]
        names, start = max(headers, key=lambda h: len(needed & {*map(key, h[0])}), default=([], 0))
        if self.unheaded and rows and not needed & set(map(key, names)):
            margin = min(next(j for j, cell in enumerate(row) if cell) for row in rows)
            names, start = [""] * margin + self._by_position(len(rows[0]) - margin), 0
        known = {cell for row in self.heading for cell in row} | {""}
        while start < len(rows) and not any(map(has_number, rows[start])):
            if not known.issuperset(rows[start]):
                break
            start += 1  # units, say, as under the first table's header
        body = dict(chain(zip(numbers[start:], rows[start:], strict=True), rest))
        cells = [padded(n, row, len(names)) for n, row in body.items()]
        after = [n for n in list(body)[:-1] if n + 1 + "".join(body[n]).count("\n") not in body]
        if after:
            warnings.warn(f"Skipped an empty row after row {listing(after)}.", stacklevel=4)
        table = pd.DataFrame(cells, list(body), range(len(names)), dtype=object)
        return Grid(table, [" ".join(name.split()) for name in names], separator, True, [])

    def _numbers(self, column: Column, rule: Rule, grid: Grid, decimal: str | None) -> Array:
        proved = set() if column.doubt is None else grid.marks()  # by the new rows themselves
        if rule.mark and not proved and grid.separator in (self.separator, EXCEL):
            decimal = decimal or (None if column.doubt is None else rule.mark)
        mark = decimal or column.decimal_mark(grid.separator, proved, said := list[str]())
        if not decimal and said and mark != rule.mark:
            warnings.warn(said[0], stacklevel=4)
        values = column.plain
        if values is None or (mark == "," and column.cells.dtype == object):
            values = np.array([_in_unit(cell, mark, rule) for cell in column.cells])
        if not (fine := np.isfinite(values)).all():
            unit = f"in the unit {rule.unit[1]!r}" if rule.unit[1] else "with no unit"
            raise ValueError(
                f"Column {column.name!r} has {column.where(fine.argmin())}. Write a number there "
                f"as the first table did, {unit}."
            )
        if rule.span:
            for i in np.flatnonzero((values < rule.span[0] / 10) | (values > rule.span[1] * 10)):
                if values[i] and (numeral := parse(column.text(i))) and not numeral.unit:
                    unit = rule.unit[1] if rule.unit[0] == 1 else f"units of {rule.unit[0]:.0f}"
                    message = f"Took {column.where(i)} of {column.name!r} to be in {unit}."
                    warnings.warn(f"{message} So was the first table.", stacklevel=4)
                    break
        return values[column.codes]


def _in_unit(cell: str, mark: str | None, rule: Rule) -> float:
    if not (numeral := parse(cell)):
        return np.nan
    value = numeral.values.get(mark or ".", np.nan)
    factor, base = meaning(numeral.unit, rule.unit[0] > 1)
    if rule.unit == (1, "") and are_flags({numeral.unit, ""}):
        return value
    if base not in ("", rule.unit[1]):
        return np.nan
    same = factor == rule.unit[0] or (factor, base) == (1, "")
    return value if same else float(f"{value * factor / rule.unit[0]:.15g}")


def _levels(column: Column, rule: Rule) -> Array:
    known = {key(level): i for i, level in enumerate(rule.levels)}
    codes = np.array([known.get(key(cell), -1) for cell in column.cells])
    if (codes < 0).any():
        raise ValueError(
            f"Column {column.name!r} has {column.where(codes.argmin())}, a category that the first "
            f"table's rows did not have. Use one of: {listing(list(map(repr, rule.levels)), 20)}."
        )
    return codes[column.codes]
