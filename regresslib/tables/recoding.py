"""Turn each column of a table into numbers, or drop it, and say what was done."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..checks import Array
from ..display import listing
from ..progress import progress
from . import dates, kinds
from .cells import EXCEL
from .columns import FEW_CATEGORIES, Column
from .grid import Grid
from .kinds import HOLDS_DATES, IS_IDENTIFIER
from .options import Choices
from .totals import mentions_total
from .units import BARE, Meaning
from .workbook import RESAVE, UNSAVED

HOLDS_LISTS = "it holds lists such as 1,3, and not numbers"


@dataclass(frozen=True)
class Rule:
    """How one column was read: as categories if it has `levels`, and otherwise as numbers."""

    missing: tuple[str, ...] | None = None
    mark: str | None = None
    unit: Meaning = BARE
    span: tuple[float, float] | None = None  # kept where a bare number could be in another scale
    levels: tuple[str, ...] = ()  # the first is the baseline
    codes: tuple[float, ...] = ()  # numbers that stood for "unknown"
    dated: tuple[str, float] | None = None  # the order of a date's parts, and the first day

    def features(self, name: str) -> list[str]:
        return [f"{name}={level}" for level in self.levels[1:]] if self.levels else [name]

    def expand(self, values: Array) -> Array:
        """Numbers as they are, and a category's level as its indicators."""
        column = values[:, None]
        return column == np.arange(1, len(self.levels)) if self.levels else column


@dataclass
class Recoded:
    """A column of `values` for each rule. A category is the number of its level; a gap is NaN."""

    values: Array
    labelled: np.ndarray  # the rows that have a word or a gap
    summed: np.ndarray  # the rows that have a word such as Total
    ids: dict[str, np.ndarray] = field(default_factory=dict)
    dates: dict[str, Array] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    lacks: dict[str, tuple[int, str]] = field(default_factory=dict)  # how many, and of what
    notes: list[str] = field(default_factory=list)


def recode(grid: Grid, choices: Choices, decimal: str | None) -> Recoded:
    n, kept = len(grid.rows), choices.keep | choices.categories | {choices.target}
    done = Recoded(np.empty((n, len(grid.place)), order="F"), np.zeros(n, bool), np.zeros(n, bool))
    notes = done.notes
    shared: dict[Rule, Rule] = {}  # equal rules are stored once, for the sake of wide tables
    for name in progress(grid.place, "Reading columns"):
        missing, levels = choices.missing.get(name), grid.levels(name)
        coded = (levels and name != choices.target) or (name not in kept and kinds.is_code(name))
        column = grid.column(name, missing, bool(coded) or name in choices.categories)
        reason = _reason_to_drop(column, grid, decimal)
        if column.plain is None:
            done.summed |= mentions_total(column.cells)[column.codes]
        dated = reason == HOLDS_DATES and name not in choices.categories | {choices.target}
        if dated:
            order, days = _record_dates(done, column)
        if name == choices.target:
            _check_target(column, grid, reason, choices.named, notes)
        elif name in choices.drop or (reason and name not in kept):
            why = ", as asked." if name in choices.drop else f": {reason}.{_way(column, reason)}"
            notes.append(f"Dropped the column {name!r}{why}")
            if reason.startswith(IS_IDENTIFIER):
                done.ids[name] = column.labels()
            done.labelled |= column.plain is None and (dated or not column.is_numeric)
            continue

        if dated:
            first = float(np.fmin.reduce(days))
            values, rule = days - first, Rule(missing, dated=(order, first))
            unit = "" if order == "number" else " in days"
            notes.append(f"Recoded {name!r} as the time{unit} since its earliest value.")
        elif column.is_numeric:
            values, rule = _numbers(column, grid, choices, decimal, notes)
            if rule.codes and name not in kept and np.isnan(values).mean() > 0.5:
                notes.append(f"Dropped the column {name!r}: most of its values are unknown.")
                continue
        else:
            values, found = _categories(column, levels, name in kept, notes)
            rule = Rule(missing, levels=found)
        done.values[:, len(done.rules)] = values
        done.rules[name] = shared.setdefault(rule, rule)
        done.labelled |= np.isnan(values) | bool(rule.levels)
        if gaps := np.isnan(values).sum():
            done.lacks[name] = gaps, f"{gaps} unknown" if rule.codes or dated else column.lacks()
    _record_index(done, grid.rows)
    marks = {rule.mark: name for name, rule in reversed(done.rules.items())}
    if {".", ","} <= marks.keys():
        notes.append(
            f"Check: {marks['.']!r} has decimal points, but {marks[',']!r} has decimal commas."
        )
    done.values = done.values[:, : len(done.rules)]
    return done


def _numbers(
    column: Column, grid: Grid, choices: Choices, decimal: str | None, notes: list[str]
) -> tuple[Array, Rule]:
    name, usual = column.name, grid.separator in (",", EXCEL) and column.plain is not None
    proved = set() if column.doubt is None or decimal or usual else set(grid.marks())
    values, span = column.numbers(decimal, grid.separator, proved, notes), None
    if codes := () if name in choices.keep else kinds.missing_codes(values):
        values = np.where(np.isin(values, codes), np.nan, values)
        notes.append(
            f"Check: took {listing(f'{code:.7g}' for code in codes)} in {name!r} as a code for "
            f"'unknown'. If it is a real value, pass keep={[name]}."
        )
    if name != choices.target and name not in choices.keep and kinds.may_be_days(values):
        notes.append(
            f"Check: {name!r} is taken as a quantity, but may be dates, as a spreadsheet counts "
            "days. If so, put 'date' in its name."
        )
    if column.unit[0] > 1 or column.unit[1] == "%":
        span = float(np.fmin.reduce(abs(values))), float(np.fmax.reduce(abs(values)))
    return values, Rule(choices.missing.get(name), column.mark, column.unit, span, codes=codes)


def _record_dates(done: Recoded, column: Column) -> tuple[str, Array]:
    order, days = dates.days(column, done.notes)
    if rows := listing(column.rows[np.isnan(days) & column.present[column.codes]]):
        done.notes.append(f"Found no date in {column.name!r} in row {rows}.")
    # A birthday does not say when a row was recorded. Nor does 3:45, unless the rows follow it.
    born = re.search(r"(?i)birth|\bdob\b|born|geburt|出生|生日", column.name)
    if not born and (order or dates.in_order(days)):
        done.dates[column.name] = days
    return order, days


def _record_index(done: Recoded, index: pd.Index) -> None:
    """A DataFrame's index may hold its dates and its identifiers too."""
    for j, name in enumerate(index.names):
        if name is not None or index.get_level_values(j).dtype.kind not in "iuf":
            grid = Grid(pd.DataFrame({name or "index": index.get_level_values(j)}), [])
            column = grid.column(label := next(iter(grid.place)))
            reason = _reason_to_drop(column, grid, None)
            if reason == HOLDS_DATES:
                _record_dates(done, column)
            elif reason.startswith(IS_IDENTIFIER) and name is not None:
                done.ids.setdefault(label, column.labels())


def _reason_to_drop(column: Column, grid: Grid, decimal: str | None) -> str:
    """The column's own reason, or one that the other columns give."""
    first = column.name == next(iter(grid.place))
    if reason := kinds.reason_to_drop(column, first and column.name in grid.unnamed):
        return reason
    if column.categorical or column.plain is not None or decimal == ",":
        return ""
    lists, singles = kinds.are_lists(column.some), any(map(str.isdecimal, column.some))
    if lists is None:  # 1,3 may be a decimal, so ask the other columns
        others = set(grid.marks() - Counter(column.marks().keys()))
        ticked = others == {"."} or (not others and singles and grid.separator != ";")
    else:
        ticked = lists and singles
    return HOLDS_LISTS if ticked else ""


def _way(column: Column, reason: str) -> str:
    """How to keep a column that was dropped, if that could be of use."""
    name = [column.name]
    if reason == HOLDS_LISTS:
        return f" Pass categories={name}, or keep={name} if they are numbers."
    if reason == HOLDS_DATES:
        return f" For a trend over time, pass keep={name}."
    if len(column.some) < 2 or (not column.is_numeric and reason == column.mixed_units()):
        return ""
    once = not column.is_numeric and (column.counts[column.present] == 1).all()
    if once and column.present[0] and 2 * column.present.sum() < len(column.rows):
        return " If each label stands for the rows below it too, fill it down."
    option = "keep" if column.is_numeric and column.numeral[column.present].all() else "categories"
    if option == "categories" and 2 * column.present.sum() > len(column.rows):
        return ""  # there would be an indicator for nearly every row
    return f" To use it as it is, pass {option}={name}."


def _categories(
    column: Column, order: list[str], asked: bool, notes: list[str]
) -> tuple[Array, tuple[str, ...]]:
    texts = column.categories(notes, order)
    if len(texts.categories) > FEW_CATEGORIES and not asked:
        notes.append(
            f"Check: took the {len(texts.categories)} values of {column.name!r} as categories, so "
            "only those can be predicted. To predict for new ones, end its name with ' id'."
        )
    # NA may be North America, and - a negative test.
    if lost := [cell for cell in column.cells[~column.present] if cell in ("NA", "Na", "-", "Nan")]:
        notes.append(
            f"Counted {lost[0]!r} as missing in {column.name!r}. If it is a category, "
            f"pass missing={ {column.name: []} }."
        )
    return np.where(texts.codes < 0, np.nan, texts.codes), tuple(texts.categories)


def _check_target(column: Column, grid: Grid, reason: str, named: bool, notes: list[str]) -> None:
    name = column.name
    if not column.is_numeric or not column.present.any():
        if UNSAVED in column.cells.tolist():
            raise ValueError(f"The target {name!r} holds formulas with no stored values. {RESAVE}")
        others = map(grid.column, grid.place)
        numeric = [repr(c.name) for c in others if c.is_numeric and c.present.any()]
        cells = [repr(column.text(i)) for i in range(len(column.cells))]
        cause = column.mixed_units() or f"it has {listing(cells, 3)}"
        raise ValueError(
            f"The target {name!r} is not a column of numbers: {cause}"
            + (f". Set target= to one of: {listing(numeric, 30)}." if numeric else ", nor is any.")
        )
    if not reason and name in grid.unnamed:
        reason = "it has no name"
    elif not reason and len(column.some) < 3 < len(column.rows):
        reason = f"it holds only {' and '.join(column.some)}"
    elif not reason and all(re.fullmatch(r"(19\d|20[0-4])\d(\.0)?", c) for c in column.some):
        reason = "it seems to hold years"
    if reason and not named:
        notes.append(
            f"Check: the target is {name!r}, as the last column, but {reason.split(' (')[0]}. "
            "To choose, pass target=."
        )
    elif reason == HOLDS_LISTS:
        notes.append(f"Check: read the target {name!r} with decimal commas, but {reason}.")
