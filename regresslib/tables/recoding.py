"""Turn each column of a table into numbers, or drop it, and say what was done."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..checks import Array
from ..display import AND, listing, sentences
from ..progress import progress
from ..words import N_, _
from . import dates, kinds
from .cells import EXCEL
from .columns import FEW_CATEGORIES, Column
from .grid import Grid
from .notes import Doubt, Reason
from .options import Choices
from .totals import mentions_total
from .units import BARE, Meaning
from .workbook import RESAVE, UNSAVED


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

    def raw(self, values: Array) -> list:
        """Numbers as they are, and a category's level as its word. NaN stays NaN."""
        if not self.levels:
            return values.tolist()
        return [np.nan if np.isnan(code) else self.levels[int(code)] for code in values]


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
    for name in progress(grid.place, N_("Reading columns")):
        missing, levels = choices.missing.get(name), grid.levels(name)
        coded = (levels and name != choices.target) or (name not in kept and kinds.is_code(name))
        column = grid.column(name, missing, bool(coded) or name in choices.categories)
        reason = _reason_to_drop(column, grid, decimal)
        if column.plain is None:
            done.summed |= mentions_total(column.cells)[column.codes]
        kind = reason and reason.kind
        dated = kind == "dates" and name not in choices.categories | {choices.target}
        if dated:
            order, days = _record_dates(done, column)
        if name == choices.target:
            _check_target(column, grid, reason, choices.named, notes)
        elif name in choices.drop or (reason and name not in kept):
            if reason and name not in choices.drop:
                note = _("Dropped the column {name!r}: {reason}.").format(
                    name=name, reason=reason.words
                )
                notes.append(sentences(note, _way(column, reason)))
            else:
                notes.append(_("Dropped the column {name!r}, as asked.").format(name=name))
            if kind == "identifier":
                done.ids[name] = column.labels()
            done.labelled |= column.plain is None and (dated or not column.is_numeric)
            continue

        if dated:
            first = float(np.fmin.reduce(days))
            values, rule = days - first, Rule(missing, dated=(order, first))
            note = _("Recoded {name!r} as the time in days since its earliest value.")
            if order == "number":
                note = _("Recoded {name!r} as the time since its earliest value.")
            notes.append(note.format(name=name))
        elif column.is_numeric:
            values, rule = _numbers(column, grid, choices, decimal, notes)
            if rule.codes and name not in kept and np.isnan(values).mean() > 0.5:
                text = _("Dropped the column {name!r}: most of its values are unknown.")
                notes.append(text.format(name=name))
                continue
        else:
            values, found = _categories(column, levels, name in kept, notes)
            rule = Rule(missing, levels=found)
        done.values[:, len(done.rules)] = values
        done.rules[name] = shared.setdefault(rule, rule)
        done.labelled |= np.isnan(values) | bool(rule.levels)
        if gaps := np.isnan(values).sum():
            done.lacks[name] = (
                gaps,
                _("{count} unknown").format(count=gaps) if rule.codes or dated else column.lacks(),
            )
    _record_index(done, grid.rows)
    marks = {rule.mark: name for name, rule in reversed(done.rules.items())}
    if {".", ","} <= marks.keys():
        text = _("Check: {points!r} has decimal points, but {commas!r} has decimal commas.")
        notes.append(Doubt(text.format(points=marks["."], commas=marks[","])))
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
        shown = listing(f"{code:.7g}" for code in codes)
        note = _(
            "Check: took {codes} in {name!r} as a code for 'unknown'. If it is a real "
            "value, pass keep={names}."
        )
        notes.append(Doubt(note.format(codes=shown, name=name, names=[name])))
    if name != choices.target and name not in choices.keep and kinds.may_be_days(values):
        note = _(
            "Check: {name!r} is taken as a quantity, but may be dates, as a spreadsheet "
            "counts days. If so, put 'date' in its name."
        )
        notes.append(Doubt(note.format(name=name)))
    if column.unit[0] > 1 or column.unit[1] == "%":
        span = float(np.fmin.reduce(abs(values))), float(np.fmax.reduce(abs(values)))
    return values, Rule(choices.missing.get(name), column.mark, column.unit, span, codes=codes)


def _record_dates(done: Recoded, column: Column) -> tuple[str, Array]:
    order, days = dates.days(column, done.notes)
    if rows := listing(column.rows[np.isnan(days) & column.present[column.codes]]):
        note = _("Found no date in {name!r} in row {rows}.")
        done.notes.append(note.format(name=column.name, rows=rows))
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
            if reason and reason.kind == "dates":
                _record_dates(done, column)
            elif reason and reason.kind == "identifier" and name is not None:
                done.ids.setdefault(label, column.labels())


def _reason_to_drop(column: Column, grid: Grid, decimal: str | None) -> Reason | None:
    """The column's own reason, or one that the other columns give."""
    first = column.name == next(iter(grid.place))
    if reason := kinds.reason_to_drop(column, first and column.name in grid.unnamed):
        return reason
    if column.categorical or column.plain is not None or decimal == ",":
        return None
    lists, singles = kinds.are_lists(column.some), any(map(str.isdecimal, column.some))
    if lists is None:  # 1,3 may be a decimal, so ask the other columns
        others = set(grid.marks() - Counter(column.marks().keys()))
        ticked = others == {"."} or (not others and singles and grid.separator != ";")
    else:
        ticked = lists and singles
    return Reason("lists", _("it holds lists such as 1,3, and not numbers")) if ticked else None


def _way(column: Column, reason: Reason) -> str:
    """How to keep a column that was dropped, if that could be of use."""
    name = [column.name]
    if reason.kind == "lists":
        return _("Pass categories={names}, or keep={names} if they are numbers.").format(names=name)
    if reason.kind == "dates":
        return _("For a trend over time, pass keep={names}.").format(names=name)
    if len(column.some) < 2 or reason.kind == "units":
        return ""
    once = not column.is_numeric and (column.counts[column.present] == 1).all()
    if once and column.present[0] and 2 * column.present.sum() < len(column.rows):
        return _("If each label stands for the rows below it too, fill it down.")
    option = "keep" if column.is_numeric and column.numeral[column.present].all() else "categories"
    if option == "categories" and 2 * column.present.sum() > len(column.rows):
        return ""  # there would be an indicator for nearly every row
    return _("To use it as it is, pass {option}={names}.").format(option=option, names=name)


def _categories(
    column: Column, order: list[str], asked: bool, notes: list[str]
) -> tuple[Array, tuple[str, ...]]:
    texts = column.categories(notes, order)
    if len(texts.categories) > FEW_CATEGORIES and not asked:
        note = _(
            "Check: took the {count} values of {name!r} as categories, so only those can "
            "be predicted. To predict for new ones, end its name with ' id'."
        )
        notes.append(Doubt(note.format(count=len(texts.categories), name=column.name)))
    # NA may be North America, and - a negative test.
    if lost := [cell for cell in column.cells[~column.present] if cell in ("NA", "Na", "-", "Nan")]:
        note = _(
            "Counted {cell!r} as missing in {name!r}. If it is a category, pass missing={words}."
        )
        notes.append(note.format(cell=lost[0], name=column.name, words={column.name: []}))
    return np.where(texts.codes < 0, np.nan, texts.codes), tuple(texts.categories)


def _check_target(
    column: Column, grid: Grid, reason: Reason | None, named: bool, notes: list[str]
) -> None:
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
    if reason:
        why = reason.brief or reason.words
    elif name in grid.unnamed:
        why = _("it has no name")
    elif len(column.some) < 3 < len(column.rows):
        why = _("it holds only {values}").format(values=listing(column.some, by=AND))
    elif all(re.fullmatch(r"(19\d|20[0-4])\d(\.0)?", cell) for cell in column.some):
        why = _("it seems to hold years")
    else:
        return
    if not named:
        note = _(
            "Check: the target is {name!r}, as the last column, but {reason}. To choose, "
            "pass target=."
        )
        notes.append(Doubt(note.format(name=name, reason=why)))
    elif reason and reason.kind == "lists":
        note = _("Check: read the target {name!r} with decimal commas, but {reason}.")
        notes.append(Doubt(note.format(name=name, reason=why)))
