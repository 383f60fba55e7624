"""Recognise columns that look like quantities or categories, but are neither."""

import re

import numpy as np

from ..checks import Array

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|"
    r"oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_FOREIGN = r"(jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(\b|T).*|\d{4}[-/](0[1-9]|1[0-2])|(0[1-9]|1[0-2])/\d{4}"
    r"|\d\d?:\d\d.*|\d+[年년] ?\d+[月월].*|\d\d?[月월] ?\d\d?[日号일].*"
    rf"|(\w+, )?{_MONTH}[-, ]+\d.*|\d\d?[- ]{_MONTH}|{_FOREIGN}[-, ]+(19|20)\d\d"
    rf"|(\w+, )?\d\d?\w{{0,2}}[-. ]+({_FOREIGN}[-, ]+\d.*|(de )?[^\W\d]{{3,}}\.? (de )?\d{{4}})",
    re.IGNORECASE,
)
_SURELY = r"(?i:(.*[ _.-])?id|row ?names?|unnamed: 0[.\d]*)|.*[a-z]I[Dd]|.*(编号|序号|学号)"
IDENTIFIER = re.compile(rf"{_SURELY}|(?i:index|idx|row ?(number)?|no\.?|nr\.?|#)")
DATED = re.compile(r"(?i:(\b|_)date(\b|_))|[a-z]Date\b|日期")
_YEAR, _MM, _DD = r"(19|20)\d\d", "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_COMPACT = re.compile(rf"{_YEAR}({_MM}({_DD}(\d{{6}})?)?(\.0)?|[.,]({_MM}|1))")


def are_dates(name: str, some: list[str], whole: bool) -> bool:
    """`some` are different cells of the column."""
    # Under such a name, whole numbers are 31012024, or a spreadsheet's day 45322.
    named = whole and DATED.search(name) and not re.search(r"(?i)(\b|_)to[ _-]date|ToDate", name)
    if named and (DATED.fullmatch(name) or min(map(len, some)) > 4):
        return True
    if all(map(_COMPACT.fullmatch, some)):  # 20241101, 202411 or 2024.11
        return len({cell[4:] for cell in some}) > 2  # one or two such endings may be chance
    return 2 * sum(bool(DATE.fullmatch(cell)) for cell in some) > len(some)


def may_be_days(values: Array) -> bool:
    """Whole numbers within a few years of each other, as a spreadsheet counts days since 1900."""
    if not 36_000 < values[0] < 52_000:  # from 1998 to 2042
        return False
    values = values[~np.isnan(values)]
    return bool(0 < np.ptp(values) < 2000 and not (values % 1).any() and (values % 10).any())


def are_identifiers(name: str, values: Array, unnamed: bool) -> bool:
    """Whole numbers under a name such as id. Under NO or index, they must also look the part."""
    if re.fullmatch(_SURELY, name):
        return True
    values = values[~np.isnan(values)]
    distinct, steps = len(np.unique(values)) == len(values), np.diff(values)
    if unnamed or not len(steps):
        return distinct
    counting = np.mean((steps == 0) | (steps == 1)) > 0.7 or steps.min() >= 0
    # Measurements seldom all differ if there are many of them, or few values to choose from.
    crowded = len(values) > 30 or np.ptp(values) < 2 * len(values)
    return bool(counting or (distinct and crowded))


def are_lists(some: list[str]) -> bool | None:
    """Are these ticked boxes, such as 1,3? None if they may as well have decimal commas."""
    lists = [cell for cell in some if not cell.isdecimal()]
    if not lists or not all(re.fullmatch(r"[1-9]\d?([,;] ?[1-9]\d?)*", cell) for cell in some):
        return False
    if not all(re.fullmatch(r"\d+,\d+", cell) for cell in lists):
        return True
    pairs = [tuple(map(int, cell.split(","))) for cell in lists]
    # Boxes are listed in rising order, and there are few. 1,5 and 2,5 alone are sooner halves.
    return None if all(a < b < 20 for a, b in pairs) and {b for _, b in pairs} != {5} else False
