"""Decide what a column of text holds, and turn it into numbers."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from ..checks import Array
from .cells import EXCEL
from .layout import listing
from .numerals import Numeral, is_missing, is_number, parse

MOST_CATEGORIES = 50
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}\b.*|\d{{4}}[-/](0[1-9]|1[0-2])|\d\d?:\d\d.*|\d+年\d+月.*"
    rf"|(\w+, )?(\d\d?\w{{0,2}}[-. ]+)?{_MONTH}[-, ]+\d.*|\d\d?[- ]{_MONTH}",
    re.IGNORECASE,
)
IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row ?(names?|number)?|no\.?|nr\.?|#|unnamed: 0[.\d]*)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号)"
)


class Column:
    """One column's cells. Each distinct cell is looked at once."""

    def __init__(self, name: str, cells: pd.Series) -> None:
        self.name, self.rows = name, cells.index
        self.codes, distinct = pd.factorize(cells.to_numpy())
        self.cells: list[str] = list(distinct)
        self.counts = np.bincount(self.codes, minlength=len(distinct))
        self.plain: Array | None = None
        with suppress(ValueError):  # the usual case, all plain numbers, needs no closer look
            self.plain = np.where(distinct == "", "nan", distinct).astype(float)
        if self.plain is None or "_" in "".join(self.cells):  # Python would read 1_2 as 12
            self.plain, self.present = None, ~np.array(list(map(is_missing, self.cells)))
        else:
            self.present = ~np.isnan(self.plain)
        self.numerals = {} if self.plain is not None else self._numerals()

    def _numerals(self) -> dict[int, Numeral]:
        found = {i: numeral for i, cell in enumerate(self.cells) if (numeral := parse(cell))}
        # A word after a number is a unit only if most of the column has it, as in "12 kg".
        units = Counter(numeral.unit for numeral in found.values())
        usual = {unit for unit, count in units.items() if count > max(len(found) / 2, 2)}
        return {i: n for i, n in found.items() if n.unit in usual or is_number(self.cells[i])}

    def _where(self, i: int) -> str:
        return f"{self.cells[i]!r} in row {self.rows[np.argmax(self.codes == i)]}"

    @property
    def is_numeric(self) -> bool:
        """Are most of its cells numbers, or most of its distinct values?"""
        numbers, words = list(self.numerals), self.present.sum() - len(self.numerals)
        share = self.counts[numbers].sum() / max(self.counts[self.present].sum(), 1)
        return self.plain is not None or share > 0.5 or len(numbers) > max(words, 2)

    def reason_to_drop(self, unnamed: bool) -> str:
        """Why it cannot be a feature, if it cannot."""
        filled, levels = self.counts[self.present].sum(), self.present.sum()
        some = [cell for cell in self.cells[:200] if not is_missing(cell)]
        if 2 * filled < len(self.codes):
            return f"{len(self.codes) - filled} of its {len(self.codes)} values are missing"
        # In a column called "date", whole numbers are 20240131, or a spreadsheet's day 45322.
        whole = all(re.fullmatch(r"\d+([.,]0)?", cell) for cell in some)
        compact = whole and re.search(r"(?i)(\b|_)date(\b|_)|日期", self.name)
        if compact or 2 * sum(bool(DATE.fullmatch(cell)) for cell in some) > len(some):
            return "it holds dates or times (to use them, add a column of days or years)"
        if self.is_numeric:
            labelled = (unnamed and levels == filled) or IDENTIFIER.fullmatch(self.name)
            return "it is an identifier" * bool(labelled and whole)
        if levels == 1:
            return f"its only value is {some[0]!r}, so it cannot tell rows apart"
        if levels == filled or levels > min(max(10, filled / 2), MOST_CATEGORIES):
            return f"its {levels} different texts look like identifiers, not categories"
        return ""

    def marks(self) -> dict[str, str]:
        """The decimal marks that its cells prove, each with an example."""
        if self.plain is not None:
            sure = (i for i, cell in enumerate(self.cells) if "." in cell and _is_sure(cell))
            return {} if (first := next(sure, None)) is None else {".": self._where(first)}
        proof = {next(iter(n.values)): i for i, n in self.numerals.items() if len(n.values) == 1}
        return {mark: self._where(i) for mark, i in proof.items()}

    def numbers(
        self, decimal: str | None, separator: str, marks: set[str], notes: list[str]
    ) -> Array:
        """Its values, with NaN for what is missing. `marks` are those proved in the whole file."""
        mark = decimal or self._decimal_mark(separator, marks, notes)
        values = self.plain
        if values is None or mark == ",":
            numerals = self.numerals or self._numerals()
            values = np.full(len(self.cells), np.nan)
            for i, numeral in numerals.items():
                if mark not in numeral.values:
                    raise ValueError(
                        f"Column {self.name!r} has {self._where(i)}, which does not fit the "
                        f"decimal mark {mark!r}. Write all its numbers in one way."
                    )
                values[i] = numeral.values[mark]
            self._report_recoding(numerals, mark, notes)
        stray = np.flatnonzero(self.present & ~np.isfinite(values))
        if stray.size:
            places = [self._where(i) for i in stray[:6]] + [""] * (len(stray) - 6)
            notes.append(
                f"Not a number, so counted as missing in {self.name!r}: {listing(places)}."
            )
        return np.where(np.isfinite(values), values, np.nan)[self.codes]

    def _decimal_mark(self, separator: str, in_file: set[str], notes: list[str]) -> str:
        if own := self.marks():
            if len(own) > 1:
                raise ValueError(
                    f"Column {self.name!r} mixes decimal points and commas: {own['.']}, and "
                    f"{own[',']}. Write all its numbers in one way."
                )
            return next(iter(own))
        doubt = next(
            (i for i, c in enumerate(self.cells) if self.present[i] and not _is_sure(c)), None
        )
        if doubt is None:
            return "."
        has_comma = "," in self.cells[doubt]
        money = doubt in self.numerals and self.numerals[doubt].is_money  # seldom has 3 decimals
        if not has_comma and not money and separator in (",", EXCEL):
            return "."
        if len(in_file) == 1:
            return next(iter(in_file))
        # With no proof either way, go by custom where there is one.
        custom = {(True, ","): ".", (True, ";"): ","}.get((has_comma, separator))
        custom = "." if not has_comma and separator != ";" else custom
        if custom and not in_file and not (money and custom in self.cells[doubt]):
            notes.append(
                f"Took {custom!r} as the decimal mark in {self.name!r} ({self._where(doubt)}). "
                "If that is wrong, pass decimal=."
            )
            return custom
        raise ValueError(
            f"Column {self.name!r} is ambiguous: {self._where(doubt)} may have a decimal mark or a "
            "thousands separator. Pass decimal='.' or decimal=',' to say which is the decimal mark."
        )

    def _report_recoding(self, numerals: dict[int, Numeral], mark: str, notes: list[str]) -> None:
        units = {n.unit: i for i, n in numerals.items() if n.values[mark] != 0}
        if len(units.keys() - {""}) > 1 or ("" in units and units.keys() & set("%kKM千万亿")):
            examples = " and ".join(self._where(i) for i in list(units.values())[:3])
            raise ValueError(f"Column {self.name!r} mixes units: {examples}. Use one throughout.")
        dressed = (
            i
            for i in numerals
            if mark == "," and "." in self.cells[i] or not _is_plain(self.cells[i])
        )
        if (i := next(dressed, None)) is not None:
            value = numerals[i].values[mark]
            notes.append(f"In {self.name!r}, read {self.cells[i]!r} as {value:.15g}, and so on.")

    def categories(self, notes: list[str]) -> pd.Series:
        """Its texts, with None for what is missing. Letter case and spacing make no difference."""
        spellings: dict[str, str] = {}
        texts: list[str | None] = [None] * len(self.cells)
        for i in np.argsort(-self.counts, kind="stable"):
            if self.present[i]:
                texts[i] = spellings.setdefault(_spelling(self.cells[i]), self.cells[i])
        if merged := [
            f"{a!r} as {b!r}" for a, b in zip(self.cells, texts, strict=True) if b and a != b
        ]:
            notes.append(f"In {self.name!r}, read {listing(merged)}.")
        return pd.Series(np.array(texts, dtype=object)[self.codes], index=self.rows, dtype=object)


def _spelling(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().strip(".\0").split())


def _is_sure(cell: str) -> bool:
    numeral = parse(cell) if re.search(r"[.,]\d{3}(?!\d)", cell) else None
    return numeral is None or not numeral.ambiguous


def _is_plain(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", cell))
