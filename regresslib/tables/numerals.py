"""Numbers as people write them: 1,234.5 and 1.234,5 and $12 and 5 % and (3)."""

import re
import unicodedata
from dataclasses import dataclass

MISSING = frozenset(
    ["", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "-", "--", "–", "—", "?", "."]
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|CNY|RMB|JPY)"
_NUMERAL = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}?) ?(?P<later>[-+]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>(?:[eE][-+]?\d+)?)"
    rf" ?(?P<after>%|{_CURRENCY}|(?:°|[^\W\d_])[^\W\d_]{{0,3}}(?:[23]|/[^\W\d_]{{1,3}})?|)"
)
# By decimal mark. Groups are of three, or of two and then three as in India.
_STYLES = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ])((\d{{3}}(?P=gap))*|(\d\d,)*)\d{{3}})"
        rf"([{mark}]\d*)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}


@dataclass(frozen=True)
class Numeral:
    values: dict[str, float]  # for each decimal mark under which it makes sense
    unit: str

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(_CURRENCY, self.unit))

    @property
    def ambiguous(self) -> bool:
        return len(set(self.values.values())) > 1


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def parse(cell: str) -> Numeral | None:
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
    return numeral is not None and not re.sub(f"%|{_CURRENCY}", "", numeral.unit)
