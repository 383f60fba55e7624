"""Decide what a column holds, and turn it into numbers."""

import re
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Array
from .cells import EXCEL
from .kinds import DATE, IDENTIFIER, are_dates, are_identifiers
from .numerals import FOOTNOTE, Stored, as_cell, is_missing, is_number, parse, suffix
from .units import Meaning, are_flags, meanings
from .wording import key, listing

__all__ = ["DATE", "IDENTIFIER", "MOST_CATEGORIES", "Column"]
MOST_CATEGORIES = 50
_DOUBTFUL = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,eE])")


class Column:
    """One column's cells. Where they repeat and need a closer look, each is looked at once."""

    def __init__(
        self,
        name: str,
        cells: pd.Series | np.ndarray,
        rows: pd.Index | None = None,
        missing: Collection[str] | None = None,
        categorical: bool = False,
    ) -> None:
        self.name, self.categorical = name, categorical
        self.rows: pd.Index = getattr(cells, "index", None) if rows is None else rows
        self.cells = np.asarray(cells)  # texts, or a DataFrame's floats
        self.plain = None if categorical or missing else _plain(self.cells)
        self.mark: str | None = None  # once known, the decimal mark and what a value of 1 means
        self.unit: Meaning = (1.0, "")
        self.codes: Any = slice(None)  # which of `cells` each row has
        self.counts: np.ndarray = np.ones(len(cells), np.int8)
        if self.plain is not None:
            self.present = ~np.isnan(self.plain)
            return
        first = set(self.cells[:1000])
        if self.cells.dtype != object or len(first) < 900 or sum(map(is_number, first)) < 900:
            self.codes, self.cells = pd.factorize(self.cells, use_na_sentinel=False)
            self.counts = np.bincount(self.codes, minlength=len(self.cells))
        if self.cells.dtype != object:
            values = (None if v != v else int(v) if v.is_integer() else v for v in self.cells)
            self.cells = np.fromiter(map(as_cell, values), object)
        words = {"", *map(key, missing or ())}
        absent = (
            is_missing(c) if missing is None else not c or key(c) in words for c in self.cells
        )
        self.present = ~np.fromiter(absent, bool, len(self.cells))
        self.plain = None if categorical else _plain(np.where(self.present, self.cells, "nan"))

    def text(self, i: int | np.integer) -> str:
        return cell if isinstance(cell := self.cells[i], str) else as_cell(cell)

    def where(self, i: int | np.integer) -> str:
        place = i if isinstance(self.codes, slice) else np.argmax(self.codes == i)
        return f"{self.text(i)!r} in row {self.rows[place]}"

    @cached_property
    def some(self) -> list[str]:
        """Its first few different texts."""
        places = self.present.argmax() + np.flatnonzero(
            self.present[self.present.argmax() :][:2000]
        )
        return list(dict.fromkeys(map(self.text, places)))[:200]

    @cached_property
    def _parsed(self) -> tuple[dict[str, Array], np.ndarray]:
        """Each cell's value under either decimal mark, and its unit, or None if it is no number."""
        values = {mark: np.full(len(self.cells), np.nan) for mark in ".,"}
        units = np.full(len(self.cells), None)
        for i in np.flatnonzero(self.present):
            if numeral := parse(self.text(i)):
                units[i] = sys.intern(numeral.unit)
                for mark, value in numeral.values.items():
                    values[mark][i] = value
        return values, units

    @cached_property
    def units(self) -> dict[str, Meaning]:
        """The units that belong to numbers here. Others, as in 2nd or 4WD, make a cell a word."""
        if self.plain is not None:
            return {"": (1.0, "")}
        seen = Counter(unit for unit in self._parsed[1] if unit is not None)
        meant, bases = meanings(seen), Counter[Meaning]()
        for unit, count in seen.items():
            bases[meant[unit]] += count * bool(suffix(unit) and not re.fullmatch(FOOTNOTE, unit))
        usual = max(bases.values(), default=0) > max(seen.total() / 2, 2) and not are_flags(seen)
        bare = 2 * sum(n for unit, n in seen.items() if not suffix(unit)) >= seen.total()
        # Flags and scales are understood, but a few that repeat are sooner categories, as 2K or 4K.
        known = all(meant[u][0] > 1 for u in seen if suffix(u)) or are_flags(seen)
        labels = self.present.sum() <= min(10, self.counts[self.present].sum() / 2)
        labels = labels and not re.search(r"\d[.,]\d", " ".join(self.some))
        if usual or (known and (bare or not labels)):
            return meant
        return {unit: meant[unit] for unit in seen if not suffix(unit)}

    @cached_property
    def numeral(self) -> np.ndarray:
        """Which cells are numbers."""
        if self.plain is not None:
            return self.present
        return np.fromiter((unit in self.units for unit in self._parsed[1]), bool)

    @cached_property
    def is_numeric(self) -> bool:
        """Are most of its cells numbers, or most of its distinct values?"""
        if self.categorical or self.plain is not None:
            return not self.categorical
        share = self.counts[self.numeral].sum() / max(self.counts[self.present].sum(), 1)
        return bool(
            share > 0.5 or self.numeral.sum() > max((self.present & ~self.numeral).sum(), 2)
        )

    def lacks(self) -> str:
        """Its missing values, as written, with how many there are of each."""
        lost = np.flatnonzero(~(self.numeral if self.is_numeric else self.present))
        found = Counter[str]()
        for i in lost:
            cell = self.cells[i]
            found[repr(cell) if isinstance(cell, str) and cell else "empty"] += int(self.counts[i])
        return listing([f"{count} {word}" for word, count in found.most_common()], 3)

    def reason_to_drop(self, unnamed: bool) -> str:
        """Why it cannot be a feature, if it cannot."""
        size, levels = len(self.rows), self.present.sum()
        filled = self.counts[self.numeral if self.is_numeric else self.present].sum()
        if 2 * filled < size or not filled:
            return f"{size - filled} of its {size} values are missing ({self.lacks()})"
        labelled = unnamed or IDENTIFIER.fullmatch(self.name)
        ordinary = self.plain is not None and not self.plain[self.present.argmax()] >= 1900
        if self.categorical or (
            ordinary and not labelled and not are_dates(self.name, ["1"], True)
        ):
            return ""
        whole = all(re.fullmatch(r"\d+([.,]0)?", cell) for cell in self.some)
        if are_dates(self.name, self.some, whole):
            return "it holds dates or times (to use them, add a column of days or years)"
        if self.is_numeric:
            if not (labelled and whole):
                return ""
            values = self._parsed[0][","] if self.plain is None else self.plain
            return "it is an identifier" * are_identifiers(self.name, values[self.codes], unnamed)
        if levels == 1:
            return f"its only value is {self.some[0]!r}, so it cannot tell rows apart"
        if levels == filled or levels > min(max(10, filled / 2), MOST_CATEGORIES):
            units = {unit: i for i, unit in enumerate(self._parsed[1]) if self.present[i]}
            if None not in units and 1 < len(units) < 5:
                return f"it mixes units, as {' and '.join(map(self.where, units.values()))}"
            return f"its {levels} different texts look like identifiers, not categories"
        return ""

    def marks(self) -> dict[str, str]:
        """The decimal marks that its cells prove, each with an example."""
        return self._marks

    @cached_property
    def _marks(self) -> dict[str, str]:
        if self.cells.dtype != object:
            return {}
        if self.plain is None:
            point, comma = (np.isnan(values) for values in self._parsed[0].values())
            proof = {".": self.numeral & comma, ",": self.numeral & point}
            if found := {m: self.where(int(p.argmax())) for m, p in proof.items() if p.any()}:
                return found
        dotted = (i for i, c in enumerate(self.cells) if "." in c and self.numeral[i])
        sure = next((i for i in dotted if not _is_doubtful(self.cells[i])), None)
        return {} if sure is None else {".": self.where(sure)}

    @cached_property
    def doubt(self) -> int | None:
        """A cell such as 1,234, if the column has one and nothing in it settles the matter."""
        if self.cells.dtype != object or self.marks():
            return None
        marked = (i for i, c in enumerate(self.cells) if ("," in c or "." in c) and self.numeral[i])
        return next((i for i in marked if _is_doubtful(self.cells[i])), None)

    def numbers(
        self, decimal: str | None, separator: str, marks: set[str], notes: list[str]
    ) -> Array:
        """Its values, with NaN for what is missing. `marks` are those proved in the whole file."""
        mark = self.mark = decimal or self.decimal_mark(separator, marks, notes)
        values = self.plain
        if values is None or (mark == "," and self.cells.dtype == object):
            values = np.where(self.numeral, self._parsed[0][mark or "."], np.nan)
            misfits = self.numeral & np.isnan(values) & pd.notna(self._parsed[1])
            if misfits.any():
                raise ValueError(
                    f"Column {self.name!r} has {self.where(misfits.argmax())}, which does not fit "
                    f"the decimal mark {mark!r}. Write all its numbers in one way."
                )
            self._to_one_unit(values, notes)
        stray = np.flatnonzero(self.present & ~np.isfinite(values))
        if stray.size:
            places = [self.where(i) for i in stray[:6]] + [""] * (len(stray) - 6)
            few = self.plain is None and len(self.cells) <= min(len(self.rows) / 2, MOST_CATEGORIES)
            notes.append(
                f"Not a number, so counted as missing in {self.name!r}: {listing(places)}."
                + f" To keep such values in a feature, pass categories={[self.name]}." * few
            )
            values = np.where(np.isfinite(values), values, np.nan)
        return values[self.codes]

    def decimal_mark(self, separator: str, in_file: set[str], notes: list[str]) -> str | None:
        if own := self.marks():
            if len(own) > 1:
                raise ValueError(
                    f"Column {self.name!r} mixes decimal points and commas: {own['.']}, and "
                    f"{own[',']}. Write all its numbers in one way."
                )
            return next(iter(own))
        if self.doubt is None:
            return None
        cell = self.cells[self.doubt]
        has_comma = "," in cell
        money = (numeral := parse(cell)) and numeral.is_money  # which seldom has 3 decimals
        if not has_comma and not money and separator in (",", EXCEL):
            return "."
        if len(in_file) == 1:
            return next(iter(in_file))
        # With no proof either way, go by custom where there is one.
        custom = {(True, ","): ".", (True, ";"): ","}.get((has_comma, separator))
        custom = "." if not has_comma and separator != ";" else custom
        if custom and not in_file and not (money and custom in cell):
            notes.append(
                f"Check: took {custom!r} as the decimal mark in {self.name!r} "
                f"({self.where(self.doubt)}). If that is wrong, pass decimal=."
            )
            return custom
        raise ValueError(
            f"Column {self.name!r} is ambiguous: {self.where(self.doubt)} may have a decimal mark "
            "or a thousands separator. Pass decimal='.' or decimal=',' to say which is the decimal "
            "mark."
        )

    def _to_one_unit(self, values: Array, notes: list[str]) -> None:
        """Multiply out scales that differ, in place, and refuse units that do."""
        units, counted = self._parsed[1], np.isfinite(values) & (values != 0)
        cells = {
            u: found for u in self.units if (found := np.flatnonzero(counted & (units == u))).size
        }
        factors, bases = ({self.units[u][part] for u in cells} for part in (0, 1))
        mixed = len(bases - {""}) > 1 or {"", "%"} <= bases
        self.unit = (min(factors, default=1.0), max(bases, default=""))  # type: ignore[assignment]
        if len(factors) > 1:
            # 8500 beside 12万 is a small amount, but 8.5 may be one whose 万 was left off.
            least = min(cells, key=lambda u: (self.units[u][0] == 1, self.units[u][0]))
            bare = [abs(values[cells[u]]).max() for u in cells if self.units[u][0] == 1]
            between = np.median(abs(values[cells[least]])) * self.units[least][0] ** 0.5
            mixed |= max(bare, default=np.inf) < between
            for unit, found in cells.items():
                values[found] = [float(f"{v * self.units[unit][0]:.15g}") for v in values[found]]
            self.unit = (1.0, self.unit[1])
        examples = {self.units[unit]: found[0] for unit, found in cells.items()}
        if mixed:
            places = listing([*map(self.where, examples.values())])
            raise ValueError(
                f"Column {self.name!r} mixes units: {places}. Use one throughout or, if it is a "
                f"feature, pass drop={[self.name]} or categories={[self.name]}."
            )
        dressed = (
            i
            for i in np.flatnonzero(self.numeral)
            if not re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", self.cells[i])
            or (self.mark == "," and "." in self.cells[i] and not isinstance(self.cells[i], Stored))
        )
        doubt = (
            "scales differ" * (len(factors) > 1)
            or "letters or signs are taken for flags" * are_flags(cells)
            or "only some cells have a unit" * ("" in cells and any(map(suffix, cells)))
        )
        shown = [found[0] for found in cells.values()][:4] if doubt else [next(dressed, None)]
        if read := [f"{self.cells[i]!r} as {values[i]:.15g}" for i in shown if i is not None]:
            start = f"Check: {doubt}. " * bool(doubt)
            notes.append(f"{start}In {self.name!r}, read {listing(read)}, and so on.")

    def categories(self, notes: list[str]) -> pd.Series:
        """Its texts, with NaN for what is missing. Letter case and spacing make no difference."""
        spellings: dict[str, str] = {}
        texts: list[str | None] = [None] * len(self.cells)
        for i in np.argsort(-self.counts, kind="stable"):
            if self.present[i]:
                texts[i] = spellings.setdefault(key(self.text(i)), str(self.text(i)))
        if merged := [
            f"{a!r} as {b!r}" for a, b in zip(self.cells, texts, strict=True) if b and a != b
        ]:
            notes.append(f"In {self.name!r}, read {listing(merged)}.")
        levels = sorted(spellings.values())
        with suppress(ValueError):
            levels = sorted(levels, key=float)
        return pd.Series(pd.Categorical(texts, levels)[self.codes], index=self.rows)


def _plain(cells: np.ndarray) -> Array | None:
    """The values, in the usual case that every cell is a plain number."""
    with suppress(ValueError):
        values = cells.astype(float, copy=False)
        if cells.dtype != object or "_" not in "".join(cells):  # Python would read 1_2 as 12
            return values
    return None


def _is_doubtful(cell: str) -> bool:
    return not isinstance(cell, Stored) and bool(_DOUBTFUL.search(cell))
