"""Decide what a column holds, and turn it into numbers."""

import re
import sys
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Array
from ..display import AND, listing, sentences
from ..words import _
from .cells import EXCEL
from .notes import Doubt
from .numerals import (
    Stored,
    as_cell,
    is_doubtful,
    is_missing,
    is_number,
    key,
    one_of,
    parse,
    suffix,
)
from .units import BARE, Meaning, are_flags, common_unit, convert, meanings

FEW_CATEGORIES, MOST_CATEGORIES = 10, 50


class Column:
    """One column. Row i holds `cells[codes][i]`, so a cell that repeats is looked at only once."""

    def __init__(
        self,
        name: str,
        cells: np.ndarray,
        rows: pd.Index,
        missing: Collection[str] | None,
        categorical: bool,
    ) -> None:
        self.name, self.rows, self.categorical = name, rows, categorical
        self.cells = cells  # texts, or a DataFrame's floats
        self.codes: Any = slice(None)
        self.counts: np.ndarray = np.ones(len(cells), np.int8)
        self.mark: str | None = None  # `numbers` finds the decimal mark, and what 1 means
        self.unit = BARE
        self.plain = None if categorical or missing else _plain(self.cells)
        if self.plain is not None:
            self.present = ~np.isnan(self.plain)
            return
        # Looking for repeats takes much memory, and saves nothing among numbers that all differ.
        if self.cells.dtype != object or sum(map(is_number, set(self.cells[:1000]))) < 900:
            self.codes, self.cells = pd.factorize(self.cells, use_na_sentinel=False)
            self.counts = np.bincount(self.codes, minlength=len(self.cells))
        if self.cells.dtype != object:
            values = (None if np.isnan(v) else int(v) if v.is_integer() else v for v in self.cells)
            self.cells = np.fromiter(map(as_cell, values), object)
        absent = is_missing if missing is None else one_of(missing)
        self.present = ~np.fromiter(map(absent, self.cells), bool)
        self.plain = None if categorical else _plain(np.where(self.present, self.cells, "nan"))

    def text(self, i: int | np.integer) -> str:
        cell = self.cells[i]
        return cell if isinstance(cell, str) else as_cell(cell)

    def where(self, i: int | np.integer) -> str:
        place = i if isinstance(self.codes, slice) else np.argmax(self.codes == i)
        return _("{cell!r} in row {row}").format(cell=self.text(i), row=self.rows[place])

    @cached_property
    def some(self) -> list[str]:
        """A sample: its first different texts."""
        return list(dict.fromkeys(map(self.text, np.flatnonzero(self.present)[:2000])))[:200]

    @cached_property
    def parsed(self) -> tuple[dict[str, Array], np.ndarray]:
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
        few = self.present.sum() <= min(FEW_CATEGORIES, self.counts[self.present].sum() / 2)
        like_labels = few and not re.search(r"\d[.,]\d", " ".join(self.some))
        return meanings(Counter(self.parsed[1][self.present]), like_labels)

    @cached_property
    def numeral(self) -> np.ndarray:
        """Which cells are numbers."""
        if self.plain is not None:
            return self.present
        return np.fromiter((unit in self.units for unit in self.parsed[1]), bool)

    @cached_property
    def is_numeric(self) -> bool:
        """Are most of its cells numbers, or most of its distinct values?"""
        if self.categorical or self.plain is not None:
            return not self.categorical
        words = self.present & ~self.numeral
        most_cells = self.counts[self.numeral].sum() > self.counts[words].sum()
        return bool(most_cells or self.numeral.sum() > max(words.sum(), 2))

    @property
    def usable(self) -> np.ndarray:
        return self.numeral if self.is_numeric else self.present

    def lacks(self) -> str:
        """Its missing values, as written, with how many there are of each."""
        found = Counter[str]()
        for i in np.flatnonzero(~self.usable):
            cell = self.cells[i]
            found[cell if isinstance(cell, str) else ""] += int(self.counts[i])
        written, empty = _("{count} {cell!r}"), _("{count} empty")
        return listing(
            (
                (written if cell else empty).format(count=n, cell=cell)
                for cell, n in found.most_common()
            ),
            3,
        )

    def mixed_units(self) -> str:
        """What to say of a column of text whose cells are all numbers, in two to four units."""
        examples = {unit: i for i, unit in enumerate(self.parsed[1]) if self.present[i]}
        if self.is_numeric or None in examples or not 2 <= len(examples) <= 4:
            return ""
        return _("it mixes units, as {examples}").format(
            examples=listing(map(self.where, examples.values()), by=AND)
        )

    def marks(self) -> dict[str, str]:
        """The decimal marks that its cells prove, each with an example."""
        if self.cells.dtype != object:
            return {}
        if self.plain is None:
            values = self.parsed[0]
            proof = {m: self.numeral & np.isnan(values[other]) for m, other in (".,", ",.")}
            if found := {m: self.where(p.argmax()) for m, p in proof.items() if p.any()}:
                return found
        for i, cell in enumerate(self.cells):
            if "." in cell and self.numeral[i] and not is_doubtful(cell):
                return {".": self.where(i)}
        return {}

    @cached_property
    def doubt(self) -> int | None:
        """A cell such as 1,234, if the column has one and nothing in it settles the matter."""
        if self.cells.dtype != object or self.marks():
            return None
        marked = (i for i, c in enumerate(self.cells) if ("," in c or "." in c) and self.numeral[i])
        return next((i for i in marked if is_doubtful(self.cells[i])), None)

    def decimal_mark(self, separator: str, in_file: set[str], notes: list[str]) -> str | None:
        """By its own cells, or else by the other columns', or else by custom."""
        if self.doubt is None:
            own = self.marks()
            if len(own) > 1:
                raise ValueError(
                    f"Column {self.name!r} mixes decimal points and commas: {own['.']}, and "
                    f"{own[',']}. Write all its numbers in one way."
                )
            return next(iter(own), None)
        cell = self.cells[self.doubt]
        money = (numeral := parse(cell)) and numeral.is_money  # which seldom has 3 decimals
        if "," not in cell and not money and separator in (",", EXCEL):
            return "."
        if len(in_file) == 1:
            return next(iter(in_file))
        if "," in cell:
            custom = {",": ".", ";": ","}.get(separator)
        else:
            custom = None if separator == ";" else "."
        if custom and not in_file and not (money and custom in cell):
            note = _(
                "Check: took {mark!r} as the decimal mark in {name!r} ({example}). If that "
                "is wrong, pass decimal=."
            )
            notes.append(
                Doubt(note.format(mark=custom, name=self.name, example=self.where(self.doubt)))
            )
            return custom
        raise ValueError(
            f"Column {self.name!r} is ambiguous: {self.where(self.doubt)} may have a decimal mark "
            "or a thousands separator. Pass decimal='.' or decimal=',' to say which is the decimal "
            "mark."
        )

    def plain_under(self, mark: str | None) -> Array | None:
        """Its values, if they need no parsing. With a decimal comma, 1.234 does."""
        return None if mark == "," and self.cells.dtype == object else self.plain

    def numbers(
        self, decimal: str | None, separator: str, marks: set[str], notes: list[str]
    ) -> Array:
        """Its values, with NaN for what is missing. `marks` are those proved in the whole file."""
        self.mark = decimal or self.decimal_mark(separator, marks, notes)
        values = self.plain_under(self.mark)
        if values is None:
            values = np.where(self.numeral, self.parsed[0][self.mark or "."], np.nan)
            misfits = self.numeral & np.isnan(values) & pd.notna(self.parsed[1])
            if misfits.any():
                raise ValueError(
                    f"Column {self.name!r} has {self.where(misfits.argmax())}, which does not fit "
                    f"the decimal mark {self.mark!r}. Write all its numbers in one way."
                )
            self._to_one_unit(values, notes)
        stray = np.flatnonzero(self.present & ~np.isfinite(values))
        if stray.size:
            places = listing([*map(self.where, stray[:6])], total=len(stray))
            note = _("Not a number, so counted as missing in {name!r}: {places}.")
            notes.append(note.format(name=self.name, places=places))
            if self.plain is None and len(self.cells) <= min(len(self.rows) / 2, MOST_CATEGORIES):
                way = _("To keep such values in a feature, pass categories={names}.").format(
                    names=[self.name]
                )
                notes[-1] = sentences(notes[-1], way)
            values = np.where(np.isfinite(values), values, np.nan)
        return values[self.codes]

    def _to_one_unit(self, values: Array, notes: list[str]) -> None:
        """Multiply out scales that differ, in place, and refuse units that do."""
        counted = np.isfinite(values) & (values != 0)  # 0 is the same in any unit
        places = {unit: np.flatnonzero(counted & (self.parsed[1] == unit)) for unit in self.units}
        places = {unit: at for unit, at in places.items() if at.size}
        unit = common_unit({self.units[u]: values[at] for u, at in places.items()})
        if unit is None:
            examples = {self.units[u]: self.where(at[0]) for u, at in places.items()}
            raise ValueError(
                f"Column {self.name!r} mixes units: {listing([*examples.values()])}. Use one "
                f"throughout or, if it is a feature, pass drop={[self.name]} or "
                f"categories={[self.name]}."
            )
        self.unit, shown = unit, [at[0] for at in places.values()][:4]
        if len({self.units[u][0] for u in places}) > 1:
            check = _("Check: scales differ.")
            for u, at in places.items():
                values[at] = convert(values[at], self.units[u], unit)
        elif are_flags(places):
            check = _("Check: letters or signs are taken for flags.")
        elif "" in places and any(map(suffix, places)):
            check = _("Check: only some cells have a unit.")
        else:
            dressed = (i for i in np.flatnonzero(self.numeral) if self._is_dressed(self.cells[i]))
            check, shown = "", list(islice(dressed, 1))
        if read := [
            _("{cell!r} as {value:.15g}").format(cell=self.cells[i], value=values[i]) for i in shown
        ]:
            note = _("In {name!r}, read {readings}, and so on.").format(
                name=self.name, readings=listing(read)
            )
            notes.append(Doubt(sentences(check, note)) if check else note)

    def _is_dressed(self, cell: str) -> bool:
        """Is it read otherwise than Python would read it?"""
        grouped = self.mark == "," and "." in cell and not isinstance(cell, Stored)
        return grouped or not re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?", cell)

    def categories(self, notes: list[str], order: Sequence[str] = ()) -> pd.Categorical:
        """Its texts, with NaN for what is missing. Letter case and spacing make no difference."""
        spellings: dict[str, str] = {}
        texts: list[str | None] = [None] * len(self.cells)
        for i in np.argsort(-self.counts, kind="stable"):
            if self.present[i]:
                texts[i] = spellings.setdefault(key(self.text(i)), str(self.text(i)))
        merged = [
            _("{cell!r} as {category!r}").format(cell=a, category=b)
            for a, b in zip(self.cells, texts, strict=True)
            if b and a != b
        ]
        if merged:
            note = _("In {name!r}, read {readings}.")
            notes.append(note.format(name=self.name, readings=listing(merged)))
        levels = sorted(spellings.values())
        with suppress(ValueError):
            levels = sorted(levels, key=float)
        if places := {level: i for i, level in enumerate(order)}:
            levels.sort(key=lambda level: places.get(key(level), 0))
        return pd.Categorical(texts, levels)[self.codes]

    def labels(self) -> np.ndarray:
        """As an identifier, its label for each row. A row that has none gets one of its own."""
        short = all(re.fullmatch(r"(0|[1-9]\d{0,13})(\.0)?", cell) for cell in self.some)
        if short and self.plain is not None and self.present.all():
            return self.plain[self.codes].astype(int)
        labels = np.array(self.categories([]), object)
        labels[pd.isna(labels)] = [f"(row {row})" for row in self.rows[pd.isna(labels)]]
        return labels


def _plain(cells: np.ndarray) -> Array | None:
    """The values, in the usual case that every cell is a plain number."""
    with suppress(ValueError):
        values = cells.astype(float, copy=False)
        if cells.dtype != object or "_" not in "".join(cells):  # Python would read 1_2 as 12
            return values
    return None
