"""Turn each column of a table into numbers, or drop it, and say what was done."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..checks import Array
from ..progress import progress
from .cells import EXCEL
from .columns import Column
from .encoder import Rule
from .grid import Grid
from .kinds import are_lists, may_be_days
from .options import Choices
from .wording import key, listing
from .workbook import RESAVE, UNSAVED


@dataclass
class Recoded:
    """A column of `values` for each rule. A category is the number of its level; a gap is NaN."""

    values: Array
    labelled: np.ndarray  # the rows that have a word or a gap
    rules: dict[str, Rule] = field(default_factory=dict)
    lacks: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def recode(grid: Grid, choices: Choices, decimal: str | None, named: bool) -> Recoded:
    """`named` tells whether the user chose the target."""
    n, first = len(grid.rows), next(iter(grid.place))
    done = Recoded(np.empty((n, len(grid.place)), order="F"), np.zeros(n, bool))
    notes, shared, marks = done.notes, dict[Rule, Rule](), dict[str, str]()
    for name in progress(grid.place, "Reading columns"):
        dtype, missing = grid.dtype(name), choices.missing.get(name)
        coded = isinstance(dtype, pd.CategoricalDtype) and name != choices.target
        column = grid.column(name, missing, name in choices.categories or coded)
        reason = column.reason_to_drop(name == first and name in grid.unnamed)
        if getattr(dtype, "kind", "") in ("m", "M") or isinstance(dtype, pd.PeriodDtype):
            reason = "it holds dates or times (to use them, add a column of days or years)"
        elif coded and not reason:
            reason = "" if column.present.sum() <= max(n / 2, 10) else "it is an identifier"
        elif not (reason or column.plain is not None or decimal == ",") and _ticks(column, grid):
            reason = "it holds lists such as 1,3, and not numbers"
        if name == choices.target:
            _check_target(column, grid, reason, named, notes)
        elif name in choices.drop or (reason and name not in choices.keep | choices.categories):
            notes.append(_dropped(column, "" if name in choices.drop else reason))
            done.labelled |= not column.is_numeric
            continue

        place = done.values[:, len(done.rules)]
        words = None if missing is None else tuple(missing)
        if column.is_numeric:
            settled = column.doubt is None or decimal
            usual = grid.separator in (",", EXCEL) and column.plain is not None
            proved = set() if settled or usual else grid.marks()
            place[:] = column.numbers(decimal, grid.separator, proved, notes)
            marks.setdefault(column.mark or "", name)
            if may_be_days(place) and name not in choices.keep | {choices.target}:
                notes.append(
                    f"Check: {name!r} is taken as a quantity, but may be dates, as a spreadsheet "
                    f"counts days. To leave it out, pass drop={[name]}."
                )
            scaled = (column.unit[0] > 1 or column.unit[1] == "%") and np.isfinite(place).any()
            span = (float(np.nanmin(place)), float(np.nanmax(place))) if scaled else None
            rule = Rule(words, column.mark, column.unit, span)
        else:
            texts = column.categories(notes).cat
            if coded and isinstance(dtype, pd.CategoricalDtype):
                order = {key(str(level)): i for i, level in enumerate(dtype.categories)}
                texts = texts.reorder_categories(
                    sorted(texts.categories, key=lambda level: order.get(key(level), 0))  # noqa: B023
                ).cat
            place[:] = np.where(texts.codes < 0, np.nan, texts.codes)
            rule, done.labelled[:] = Rule(words, levels=tuple(texts.categories)), True
            _check_words(column, notes)
        done.rules[name] = shared.setdefault(rule, rule)
        if (gaps := np.isnan(place)).any():
            done.lacks[name] = column.lacks() or "infinite"
            done.labelled |= gaps
    if {".", ","} <= marks.keys():
        notes.append(
            f"Check: {marks['.']!r} has decimal points, but {marks[',']!r} has decimal commas."
        )
    done.values = done.values[:, : len(done.rules)]
    return done


def _ticks(column: Column, grid: Grid) -> bool:
    if (lists := are_lists(column.some)) is not None:
        return lists and any(map(str.isdecimal, column.some))
    others = grid.marks(but=column.name)
    singles = any(map(str.isdecimal, column.some))
    return others == {"."} or (not others and singles and grid.separator != ";")


def _dropped(column: Column, reason: str) -> str:
    note, name = f"Dropped the column {column.name!r}", [column.name]
    if not reason:
        return f"{note}, as asked."
    if "lists" in reason:
        return f"{note}: {reason}. Pass categories={name}, or keep={name} if they are numbers."
    once = (column.counts[column.present] == 1).all() and column.present.sum() > 1
    if "missing" in reason and once and not column.is_numeric and column.present[0]:
        return f"{note}: {reason}. If each label stands for the rows below it too, fill it down."
    option = "categories" if "missing" in reason and column.numeral.any() else "keep"
    if not column.present.any() or "only value" in reason or "units" in reason:
        return f"{note}: {reason}."
    words = column.is_numeric and (column.present & ~column.numeral).any()
    return f"{note}: {reason}. To use it as it is, pass {option if words else 'keep'}={name}."


def _check_words(column: Column, notes: list[str]) -> None:
    """NA may be North America, and - a negative test."""
    lost = [cell for cell in column.cells[~column.present] if cell in ("NA", "Na", "-", "Nan")]
    if lost:
        notes.append(
            f"Counted {lost[0]!r} as missing in {column.name!r}. If it is a category, "
            f"pass missing={ {column.name: []} }."
        )


def _check_target(column: Column, grid: Grid, reason: str, named: bool, notes: list[str]) -> None:
    name = column.name
    if not column.is_numeric or not column.present.any():
        if UNSAVED in column.cells.tolist():
            raise ValueError(f"The target {name!r} holds formulas with no stored values. {RESAVE}")
        others = map(grid.column, grid.place)
        numeric = [repr(c.name) for c in others if c.is_numeric and c.present.any()]
        has = f"it has {listing([repr(column.text(i)) for i in range(len(column.cells))], 3)}"
        cause = reason if "units" in reason else has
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
    elif "lists" in reason:
        notes.append(f"Check: read the target {name!r} with decimal commas, but {reason}.")
