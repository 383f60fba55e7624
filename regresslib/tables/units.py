"""What the signs and words round a column's numbers mean, judged from the column as a whole."""

import re
from collections.abc import Collection

from .numerals import FOOTNOTE, SCALES, suffix

# Statisticians' flags: break, definition differs, estimated, provisional, revised, unreliable.
_FLAG = re.compile(rf"[bdepru]{{1,3}}|[EPR]|{FOOTNOTE}")
_SAME = {"EUR": "€", "USD": "$", "US$": "$", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥"}
Meaning = tuple[float, str]  # a factor, and the unit that is left: "$k" is (1000, "$")


def are_flags(units: Collection[str]) -> bool:
    """Are these suffixes only remarks on some of the numbers, as in 41.5 p or 12*?"""
    return len(units) > 1 and any(units) and all(_FLAG.fullmatch(u) for u in units if u)


def meanings(units: Collection[str]) -> dict[str, Meaning]:
    if are_flags(units):
        return dict.fromkeys(units, (1.0, ""))
    scales = {word for unit in units if (word := suffix(unit).lower()) in SCALES}
    return {unit: meaning(unit, len(scales) > 1) for unit in units}


def meaning(unit: str, among_scales: bool) -> Meaning:
    word = suffix(unit)
    chinese = re.match("万亿|[百千]万|[千万萬亿億]", word)
    scale = chinese[0] if chinese else word
    factor = SCALES.get(scale.lower(), 1.0)
    if word == unit and word in ("m", "b") and not among_scales:  # metres, say
        factor = 1.0
    rest = unit.replace(scale, "", 1).strip(". ") if factor > 1 else unit
    rest = _SAME.get(rest, rest).casefold()
    return factor, rest.removesuffix("s") if len(rest) > 2 else rest
