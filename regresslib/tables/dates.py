"""Dates and times as people write them, and the days that they stand for."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from ..checks import Array
from ..display import listing
from ..words import _
from .columns import Column
from .notes import Doubt

_MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|"
    r"oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_FOREIGN = r"(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}(\b|T).*|\d{4}[-/](0[1-9]|1[0-2])|(0[1-9]|1[0-2])/\d{4}"
    r"|\d\d?:\d\d.*|\d+[年년] ?\d+[月월].*|\d\d?[月월] ?\d\d?[日号일].*"
    r"|\d{4}[- ]?Q[1-4]|Q[1-4].\d{4}|-?\d+ days \+?\d\d:.*"
    rf"|(\w+, )?{_MONTH}[-, ]+\d.*|\d\d?[- ]{_MONTH}|{_FOREIGN}[-, ]+(19|20)\d\d"
    rf"|(\w+, )?\d\d?\w{{0,2}}[-. ]+({_FOREIGN}[-, ]+\d.*|(de )?[^\W\d]{{3,}}\.? (de )?\d{{4}})",
    re.IGNORECASE,
)
DATED = re.compile(r"(?i:(\b|_)(date|datum|fecha|timestamp)(\b|_))|[a-z]Date\b|日期")
_YEAR, _MM, _DD = r"((?:19|20)\d\d)", "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_COMPACT = re.compile(rf"{_YEAR}({_MM}({_DD}(\d{{6}})?)?(\.0)?|[.,]({_MM}|1))")
_CLOCK = re.compile(r"(?i)(下午|오후)? ?(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m)?.*")
# In English, German, Dutch, French, Spanish, Italian and Portuguese; and a quarter's first month.
_MONTHS = re.compile(
    r"(?<![^\W\d])(?:(jan|ene|gen|q1)|(f[eé][bv])|(m[aä]a?r|mrt)|(a[pbv]r|q2)|(ma[iyg])|"
    r"(jun|juin|giu)|(jul|juil|lug|q3)|(a[uo][gû]|ago|aout)|(se[pt])|(o[cktu]t|q4)|(nov)|(d[eéi][cz]))"
)
# Dates with nothing between their parts, and how to part them. The first that fits all is used.
_PACKED: dict[str, str | Callable[[re.Match[str]], str]] = {
    rf"{_YEAR}{_MM}{_DD}(\d\d)(\d\d)(\d\d)": r"\1-\2-\3 \4:\5:\6",
    rf"{_YEAR}{_MM}{_DD}": r"\1-\2-\3",
    rf"{_YEAR}[.,]?(0[1-9]|1[0-2]?)": lambda m: f"{m[1]}-{m[2]:0<2}",  # 2024.1 was 2024.10
    r"([0-3]?\d)([0-3]\d)((?:19|20)?\d\d)(?<=\d{6})": r"\1/\2/\3",
}
DAY = pd.Timedelta(days=1)
ORDERS = ("ymd", "dmy", "mdy", "ym", "my", "md", "dm", "")  # of year, month and day


def are_dates(name: str, some: list[str]) -> bool:
    """`some` are different cells of the column."""
    # Under such a name, whole numbers are 31012024, or a spreadsheet's day 45322.
    named = DATED.search(name) and not re.search(r"(?i)(\b|_)to[ _-]date|ToDate", name)
    named = named and all(re.fullmatch(r"\d+([.,]0)?", cell) for cell in some)
    if named and (DATED.fullmatch(name) or min(map(len, some)) > 4):
        return True
    if all(map(_COMPACT.fullmatch, some)):  # 20241101, 202411 or 2024.11
        return len({cell[4:] for cell in some}) > 2  # one or two such endings may be chance
    return 2 * sum(bool(_DATE.fullmatch(cell)) for cell in some) > len(some)


def in_order(values: Array) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def days(column: Column, notes: list[str], orders: tuple[str, ...] = ORDERS) -> tuple[str, Array]:
    """The order of year, month and day in a column, and each row's time in days, or NaN."""
    found, texts = {}, [column.text(i) for i in np.flatnonzero(column.present)]
    for order, known in _readings(texts, orders).items():
        values = np.full(len(column.cells), np.nan)
        values[column.present] = known
        found[order] = values = values[column.codes]
        if order in ("md", "dm", ""):  # rows in order may pass New Year, or midnight
            onward = np.unwrap(values[read := ~np.isnan(values)], period=366 if order else 1)
            values[read] = onward if in_order(onward) else values[read]
    # Of several orders, take one that the rows follow, and then the one with the least gap.
    likely = [order for order in found if in_order(found[order])] or list(found)
    order = min(likely, key=lambda o: np.nanmax(np.diff(np.unique(found[o])), initial=0))
    if any(not np.array_equal(found[o], found[order], equal_nan=True) for o in likely):
        parts = listing({"y": _("year"), "m": _("month"), "d": _("day")}[part] for part in order)
        note = _(
            "Check: read the dates in {name!r}, such as {example!r}, as {order}. If that "
            "is wrong, write them as 2024-01-31."
        )
        notes.append(Doubt(note.format(name=column.name, example=texts[-1], order=parts)))
    return order, found[order]


def _readings(cells: list[str], orders: tuple[str, ...]) -> dict[str, Array]:
    """Days since 1970, under each order that makes dates of the most. A mere count stays one."""
    if " days " in cells[0]:
        return {"": np.asarray(pd.to_timedelta(cells, errors="coerce") / DAY)}
    if re.match(r"\d{4}-\d\d-", cells[0]):
        moments = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
        if moments.notna().all():
            return {"ymd": np.asarray((moments - pd.Timestamp(0, tz="UTC")) / DAY)}
    if all(re.fullmatch(r"\d+([.,]\d\d?)?", cell) for cell in cells):
        cells = [re.sub(r"[.,]0$", "", cell) for cell in cells]
        packed = next((p for p in _PACKED if all(re.fullmatch(p, c) for c in cells)), None)
        if packed is None:
            return {"number": np.array([float(cell.replace(",", ".")) for cell in cells])}
        cells = [re.sub(f"^{packed}$", _PACKED[packed], cell) for cell in cells]
    dates, hours = zip(*map(_without_clock, cells), strict=True)
    codes, dates = pd.factorize(np.array(dates, object))
    clock = np.array(hours)
    found = {o: np.array([_day(date, o) for date in dates])[codes] + clock for o in orders}
    most = max(np.isfinite(values).sum() for values in found.values())
    return {order: values for order, values in found.items() if np.isfinite(values).sum() == most}


def _without_clock(cell: str) -> tuple[str, float]:
    """The date, and the time of day in days."""
    if not (clock := _CLOCK.search(cell)):
        return cell, 0.0
    afternoon, half = clock[1] or clock[5] in ("p", "P"), clock[1] or clock[5]
    hour = (int(clock[2]) % 12 if half else int(clock[2])) + (12 if afternoon else 0)
    return cell[: clock.start()], (hour + int(clock[3]) / 60 + float(clock[4] or 0) / 3600) / 24


def _day(date: str, order: str) -> float:
    date = re.sub(r"^[^\W\d]+, (?!\d+$)", "", date.lower())  # the day of the week
    if month := _MONTHS.search(date):  # 0 marks the place of a month that was named
        date = f"{date[: month.start()]} 0 {date[month.end() :]}"
    texts = re.findall(r"\d+", date)
    if len(texts) != len(order) or (not month and re.search("[a-z]{3}", date)):
        return np.nan
    if len(texts) == 3 and len(texts[0]) == 4:
        order = "ymd"
    if "y" in order and len(texts[order.index("y")]) not in (2, 4):
        return np.nan
    parts = {"y": 1972, "m": 1, "d": 1} | dict(zip(order, map(int, texts), strict=True))
    if month and parts["m"] == 0:
        parts["m"] = month.lastindex or 0
    elif month:
        return np.nan
    year = parts["y"] + (0 if parts["y"] > 99 else 2000 if parts["y"] < 69 else 1900)
    try:
        return float(np.datetime64(f"{year}-{parts['m']:02}-{parts['d']:02}").astype(int))
    except ValueError:
        return np.nan
