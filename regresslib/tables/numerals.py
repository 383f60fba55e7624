"""Numbers as people write them: 1,234.5 and 1.234,5 and $12 and 5 % and (3)."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real

MISSING = frozenset(["", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "\\n"])
# Dots, dashes and the like; a spreadsheet's error; Eurostat's colon with a flag.
_NOTHING = re.compile(r"[-–—.…:?/]+|#[A-Z/0]+[!?]|: ?[a-z]{1,2}")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|CNY|RMB|JPY)"
SCALES = {
    word: 10.0**power
    for power, words in {
        3: "k thousand tsd 千", 4: "万 萬", 5: "lakh", 6: "m mn mio million 百万",
        7: "crore 千万", 8: "亿 億", 9: "b bn mrd billion", 12: "tn trillion 万亿",
    }.items()
    for word in words.split()
}  # fmt: skip
FOOTNOTE = r"[*†‡]+|\([a-z]\)|\[\w\]"
_PLAIN = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")
_SURE = re.compile(r"-?\d+([.,])(\d\d?|\d{4,})")
_DOUBTFUL = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,eE])")
_NUMERAL = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}?) ?(?P<later>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>(?:[eE][-+]?\d+)?)"
    rf" ?(?P<after>%|{_CURRENCY}|{FOOTNOTE}|(?i:{'|'.join(SCALES)})\.? ?{_CURRENCY}?"
    r"|(?:[^\W\d_][23]?|[/°€$£¥])(?:[^\W\d_][23]?|/100|[ /.·€$£¥]){0,24}|)"
)
# By decimal mark. Groups are of three, or of two and then three as in India.
_STYLES = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ])((\d{{3}}(?P=gap))*|(\d\d,)*)\d{{3}})"
        rf"([{mark}]\d*)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}


class Stored(str):
    """A number that a workbook or a DataFrame held as one, so its decimal mark is in no doubt."""

    __slots__ = ()


def as_cell(value: object) -> str:
    """A value as a cell's text. A number keeps every digit."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        return Stored(value if isinstance(value, Integral) else repr(float(value)))
    return "" if value is None else str(value).strip()


@dataclass(frozen=True)
class Numeral:
    values: dict[str, float]  # for each decimal mark under which it makes sense
    unit: str

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(_CURRENCY, self.unit))


def key(text: str) -> str:
    """The same for two spellings that differ only in case, spacing, or a final .0."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().strip("\0").split())
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", text.rstrip(".") or text)


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING or bool(_NOTHING.fullmatch(cell))


def one_of(words: Collection[str]) -> Callable[[str], bool]:
    """A test for an empty cell, or one of these words. A number may be written in any way."""
    keys, numbers = {"", *map(key, words)}, {rough(word) for word in words if is_number(word)}

    def test(cell: str) -> bool:
        numeral = parse(cell) if numbers else None
        if numeral and suffix(numeral.unit).lower() not in SCALES:
            return not numbers.isdisjoint(numeral.values.values()) or key(cell) in keys
        return key(cell) in keys

    return test


def parse(cell: str) -> Numeral | None:
    if isinstance(cell, Stored):
        value = float(cell.removesuffix("%"))
        return Numeral({".": value, ",": value}, "%" if cell.endswith("%") else "")
    if sure := _SURE.fullmatch(cell):
        return Numeral({sure[1]: float(cell.replace(",", "."))}, "")
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-").replace("’", "'")
    text = text.lstrip("'")  # a spreadsheet's mark for a number kept as text
    text = re.sub(r"(?<=\d),-+", ",00", text)  # a whole price, as in 120,-
    if re.fullmatch(r"[\d.,]+-", text):  # as some accounting programs export it
        text = f"-{text[:-1]}"
    bracketed = re.fullmatch(rf"({_CURRENCY}?) ?\((.*)\)", text)  # an accountant's minus
    found = _NUMERAL.fullmatch(f"-{bracketed[1]}{bracketed[2]}" if bracketed else text)
    if not found or (found["sign"] and found["later"]):
        return None
    values = {}
    for mark, style in _STYLES.items():
        if style.fullmatch(found["digits"]):
            digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(",", ".")
            values[mark] = float(found["sign"] + found["later"] + digits + found["exponent"])
    return Numeral(values, found["before"] + found["after"]) if values else None


def is_number(cell: str) -> bool:
    """A number with at most a sign of percent or currency: a word may be a name, as in 2nd."""
    numeral = parse(cell)
    return numeral is not None and not suffix(numeral.unit)


def has_number(cell: str) -> bool:
    """A number, with or without a unit."""
    return bool(_PLAIN.fullmatch(cell) or parse(cell))


def is_long(unit: str) -> bool:
    """Has it a word so long that it may as well be part of a name, as in "2020 sales"?"""
    return bool(re.search(r"[^\W\d_]{5}|\w \w", unit)) and suffix(unit).lower() not in SCALES


def is_doubtful(cell: str) -> bool:
    """Has it a mark that may be decimal or may group thousands, as 1,234 has?"""
    return not isinstance(cell, Stored) and bool(_DOUBTFUL.search(cell))


def rough(cell: str) -> float:
    """Its value before the decimal mark is known, or NaN."""
    return min(numeral.values.values()) if (numeral := parse(cell)) else float("nan")


def suffix(unit: str) -> str:
    """A unit without its sign of percent or currency."""
    return re.sub(f"%|{_CURRENCY}", "", unit).strip(". ")
