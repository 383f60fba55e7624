"""What the signs and words round a column's numbers mean, judged from the column as a whole."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from ..checks import Array
from .numerals import FOOTNOTE, SCALES, is_long, suffix

# Statisticians' flags: break, definition differs, estimated, provisional, revised, unreliable.
_FLAG = re.compile(rf"[bdepru]{{1,3}}|[EPR]|{FOOTNOTE}")
_SAME = {"EUR": "€", "USD": "$", "US$": "$", "GBP": "£", "CNY": "¥", "RMB": "¥", "元": "¥"}
Meaning = tuple[float, str]  # a factor, and the unit that is left: "$k" is (1000, "$")
BARE: Meaning = (1.0, "")
FAR = 10  # a bare number this many times outside the others may be in another unit


def are_flags(units: Collection[str]) -> bool:
    """Are these suffixes only remarks on some of the numbers, as in 41.5 p or 12*?"""
    return len(units) > 1 and any(units) and all(_FLAG.fullmatch(u) for u in units if u)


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


def meanings(cells: Counter[str | None], like_labels: bool) -> dict[str, Meaning]:
    """The units that belong to numbers here. Others, as in 2nd or 4WD, make a cell a word.

    `cells` counts the different cells with each unit, or with None if they hold no number.
    """
    seen = Counter({unit: n for unit, n in cells.items() if unit is not None})
    flags, words = are_flags(seen), [unit for unit in seen if suffix(unit)]
    scales = {suffix(unit).lower() for unit in words} & SCALES.keys()
    meant = {unit: BARE if flags else meaning(unit, len(scales) > 1) for unit in seen}
    uses = Counter(meant[u] for u in seen.elements() if u in words and not re.match(FOOTNOTE, u))
    # "2 bedrooms" beside "studio" or "3 or more" is a category.
    named = like_labels and any(map(is_long, words)) and (None in cells or len(uses) > 1)
    if not flags and not named and max(uses.values(), default=0) > max(seen.total() / 2, 2):
        return meant  # most of the column has one unit
    # Flags and scales are understood, but a few that repeat are sooner categories, as 2K or 4K.
    understood = flags or all(meant[unit][0] > 1 for unit in words)
    mostly_bare = 2 * sum(seen[unit] for unit in words) <= seen.total()
    if understood and (mostly_bare or not like_labels):
        return meant
    return {unit: meant[unit] for unit in seen if unit not in words}


def common_unit(amounts: dict[Meaning, Array]) -> Meaning | None:
    """The unit in which all these can be given, if there is one."""
    factors, bases = {factor for factor, _ in amounts}, {base for _, base in amounts}
    if len(bases - {""}) > 1 or {"", "%"} <= bases:
        return None
    if len(factors) < 2:
        if len(bases) > 1 and BARE in amounts:
            bare, dressed = abs(amounts[BARE]), abs(amounts[max(amounts)])
            if len(bare) < len(dressed) and bare.max() > FAR * dressed.max():
                return None  # as 175 beside 1.8 m
        return min(factors, default=1.0), max(bases, default="")
    # 8500 beside 12万 is a small amount, but 8.5 may be one whose 万 was left off.
    least = min(unit for unit in amounts if unit[0] > 1)
    halfway = np.median(abs(amounts[least])) * np.sqrt(least[0])
    unscaled = [abs(values).max() for (factor, _), values in amounts.items() if factor == 1]
    return None if unscaled and max(unscaled) < halfway else (1.0, max(bases))


def convert(values: Array, unit: Meaning, goal: Meaning) -> Array:
    """From one unit to another, or NaN if they are unlike. A bare number is in `goal` already."""
    if unit[1] not in ("", goal[1]):
        return np.full_like(values, np.nan)
    if unit == BARE or unit[0] == goal[0]:
        return values
    return np.array([float(f"{value * unit[0] / goal[0]:.15g}") for value in values])
