"""Recognise columns that look like quantities or categories, but are neither."""

import re

import numpy as np

from ..checks import Array
from ..words import _
from .columns import FEW_CATEGORIES, MOST_CATEGORIES, Column
from .dates import DATED, are_dates
from .notes import Reason

_PERSON = (
    "patient|participant|respondent|person|student|pupil|employee|worker|player|athlete|proband|"
    "name|姓名|患者|病人|被试"
)
_UNIT = (
    f"{_PERSON}|subj(ect)?|customer|client|user|member|shop|store|firm|company|hospital|clinic|"
    "school|household|animal|mouse|rat|cow|kunden?|门店|店铺|客户|学校|公司"
)
_NUMBER = r"(no|nr|num|number|nummer|#|号|번호)\.?"
SURELY = re.compile(
    r"(?i:(.*[^a-z])?(uu|u|p)?id|id[ _.-].*|row ?names?|unnamed: 0[.\d]*|"
    rf"({_UNIT}|account|serial|roll)[ _.-]?(id|code|key|{_NUMBER}))|.*[a-z]I[Dd]|"
    r".*(编|序|学|工|考|账|卡|单|证|病历|住院|会员)号"
)
_ROW = re.compile(rf"(?i)index|idx|row ?(number)?|{_NUMBER}")
_NUMBERED = re.compile(
    r"(?i)(?!week|day|month|year|trial|atomic)(.*(number|nummer|#|号|(?-i:[a-z]N[or]))|"
    rf".*[^a-z]{_NUMBER}|s/?no?|serial|obs|case|record)"
)
_NAMED = re.compile(rf"(?i)({_UNIT})([ _]?name|名称?|姓名)?")
_CODE = re.compile(
    r"(?i)(.*[ _-])?(zip|plz|postleitzahl|fips|(zip|post|postal|pin)?(?<!of.)code([ _]postal)?)"
    r"|.*(邮编|[代编]码|(?-i:[a-z]Code))"
)
_NINES = re.compile(r"-?99+(\.9+)?|-9")


def is_code(name: str) -> bool:
    """Do numbers under this name stand for places or classes?"""
    return bool(_CODE.fullmatch(name))


def reason_to_drop(column: Column, unnamed: bool = False) -> Reason | None:
    """Why it cannot be a feature, if it cannot."""
    name, size = column.name, len(column.rows)
    hinted = unnamed or any(kind.fullmatch(name) for kind in (SURELY, _ROW, _NUMBERED, _NAMED))
    small = column.plain is not None and column.plain[column.present.argmax()] < 1900  # no year
    if 2 * column.counts[column.present].sum() >= size:
        if small and not hinted and not DATED.search(name):
            return None
        # A student's number may look like a date, as 202401 does.
        if are_dates(name, column.some) and (DATED.search(name) or not SURELY.fullmatch(name)):
            return Reason("dates", _("it holds dates or times"))
        if hinted and _identifies(column, unnamed):
            return Reason("identifier", _("it is an identifier"))
    if 2 * (filled := column.counts[column.usable].sum()) < size:
        brief = _("{missing} of its {count} values are missing").format(
            missing=size - filled, count=size
        )
        return Reason(
            "other", _("{text} ({details})").format(text=brief, details=column.lacks()), brief
        )
    if column.is_numeric:
        return None
    if (levels := column.present.sum()) == 1:
        words = _("its only value is {value!r}, so it cannot tell rows apart").format(
            value=column.some[0]
        )
        return Reason("other", words)
    many = levels > max(FEW_CATEGORIES, filled / 2)
    if is_code(name) and (many or levels > MOST_CATEGORIES):
        words = _("its {count} different codes are no quantity, and too many for categories")
        return Reason("other", words.format(count=levels))
    if column.categorical:
        return Reason("identifier", _("it is an identifier")) if many else None
    serial = all(re.fullmatch(r"[A-Za-z]{1,4}[-_]?\d+", cell) for cell in column.some)  # as P07
    if many or levels == filled or levels > (12 if serial else MOST_CATEGORIES):
        if mixed := column.mixed_units():
            return Reason("units", mixed)
        words = _("it is an identifier, to judge by its {count} different texts")
        return Reason("identifier", words.format(count=levels))
    return None


def _identifies(column: Column, unnamed: bool) -> bool:
    """Under a name such as id, nearly anything does. Under NO or shop, it must look the part."""
    name, some = column.name, column.some
    coded = all(re.search(r"\d", cell) for cell in some)
    if column.is_numeric and any(re.search(r"[.,]\d*[1-9]\d*$", cell) for cell in some):
        return False  # a measurement, as a pipe's ID is
    if SURELY.fullmatch(name):
        return coded or len(some) > 2
    person = re.match(f"(?i){_PERSON}", name)
    if not column.is_numeric:
        enough = 2 if coded else 3 if person else FEW_CATEGORIES
        return bool(_NAMED.fullmatch(name)) and len(some) > enough
    values = column.parsed[0][","] if column.plain is None else column.plain
    values = np.where(column.numeral, values, np.nan)[column.codes]
    values = values[~np.isnan(values)]
    if not values.size:
        return False
    counts, steps = np.unique(values, return_counts=True)[1], np.diff(values)
    distinct, dense = counts.max() == 1, np.ptp(values) < 2 * len(counts)
    if unnamed or not len(steps):
        return bool(distinct)
    if _ROW.fullmatch(name):
        counting = np.mean((steps == 0) | (steps == 1)) > 0.7 or steps.min() >= 0
        # Measurements seldom all differ if there are many of them, or few values to choose from.
        return bool(counting or (distinct and (dense or len(values) > 30)))
    if distinct or not _NAMED.fullmatch(name):
        return bool(distinct and (dense or np.mean(steps == 1) > 0.7))
    # Each one's rows lie together, or are equally many, or people are numbered without gaps.
    together = np.count_nonzero(steps) < len(counts) <= len(values) / 2
    return len(counts) > 2 and bool(together or not np.ptp(counts) or (person and dense))


def missing_codes(values: Array) -> tuple[float, ...]:
    """Numbers that stand for "unknown", as -999 or 9999 do: far from all the others."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    nines = {end for end in (low, high) if _NINES.fullmatch(f"{end:.7g}")}
    if not nines and not (low < 0 and low.is_integer()):
        return ()
    seen, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    codes = []
    if high in nines and len(seen) > 2 and high > 5 * seen[-2] > 0:
        codes, seen = [high], seen[:-1]
    for k in (3, 2, 1) if low in nines else (1,):  # -99 may come with -98 and -97
        rest = seen[k:]
        if len(rest) < (2 if low in nines else 5) or seen[k - 1] >= 0 or any(seen[1:k] % 1):
            continue
        gap, spacing = rest[0] - seen[k - 1], np.diff(rest[:10]).mean()
        telling = low in nines and low <= -99
        apart = gap > 8 * spacing or (telling and k == 1)
        if (counts[:k].min() > 1 or telling) and apart and (rest[0] >= 0 or gap > np.ptp(rest)):
            return tuple(map(float, [*seen[:k], *codes]))
    return tuple(map(float, codes))


def may_be_days(values: Array) -> bool:
    """Whole numbers within a few years of each other, as a spreadsheet counts days since 1900."""
    if not 36_000 < values[0] < 52_000:  # from 1998 to 2042
        return False
    values = values[~np.isnan(values)]
    return bool(0 < np.ptp(values) < 2000 and not (values % 1).any() and (values % 10).any())


def are_lists(some: list[str]) -> bool | None:
    """Are these ticked boxes, such as 1,3? None if they may as well have decimal commas."""
    lists = [cell for cell in some if not cell.isdecimal()]
    if not lists or not all(re.fullmatch(r"[1-9]\d?([,;] ?[1-9]\d?)*", cell) for cell in some):
        return False
    if not all(re.fullmatch(r"\d+,\d+", cell) for cell in lists):
        return True
    pairs = [tuple(map(int, cell.split(","))) for cell in lists]
    # Boxes are listed in rising order, and there are few. 1,5 and 2,5 alone are sooner halves.
    return None if all(a < b < 20 for a, b in pairs) and {b for __, b in pairs} != {5} else False
