"""Small labelled tables, as plain text and as HTML."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from html import escape
from numbers import Integral, Real
from unicodedata import category, east_asian_width

from .words import N_, _

MOST_ROWS = 24
MOST_COLUMNS = 12
COMMA, SEMICOLON, AND, OR = N_(", "), N_("; "), N_(" and "), N_(" or ")  # between a list's items


def number(value: object, digits: int = 4) -> str:
    """A number to a few significant digits, never as -0; anything else as it prints."""
    if isinstance(value, Integral) or not isinstance(value, Real):
        return str(value)
    size = float(value) + 0.0
    return f"{size:.0f}" if 10**digits <= abs(size) < 1e6 else f"{size:.{digits}g}"


def listing(items: Iterable[object], most: int | None = 6, total: int = 0, by: str = COMMA) -> str:
    """The first few items, or all, for a message. If only some are passed, `total` counts all.

    >>> listing(range(1, 10), most=3)
    '1, 2, 3 and 6 more'
    """
    items = list(items)
    shown = _(by).join(map(str, items[:most]))
    more = 0 if most is None else max(total, len(items)) - most
    return _("{items} and {count} more").format(items=shown, count=more) if more > 0 else shown


def sentences(*parts: str) -> str:
    """Those that are not empty, one after another. Not every language puts a space between."""
    first, *rest = list(filter(None, parts)) or [""]
    return reduce(
        lambda text, more: _("{sentence} {next}").format(sentence=text, next=more), rest, first
    )


def _shorten(items: list, most: int, gap: object) -> list:
    return items if len(items) <= most else [*items[: most - 4], gap, *items[-3:]]


def width(text: str) -> int:
    """In a terminal, a Chinese character takes two places, and an accent none."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) != "Mn")


class Tabular:
    """Shows itself in a notebook as the `Table` that its `table` method returns."""

    def table(self) -> "Table":
        raise NotImplementedError

    def _shown(self) -> list["Table"]:
        return [self.table()]

    def in_full(self) -> "Tabular":
        """The same display, with no row or column hidden."""
        return _InFull([replace(table, whole=True) for table in self._shown()])

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in self._shown())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._shown())


@dataclass(frozen=True, repr=False)
class _InFull(Tabular):
    tables: list["Table"]

    def table(self) -> "Table":
        return self.tables[0]

    def _shown(self) -> list["Table"]:
        return self.tables


@dataclass(frozen=True, repr=False)
class Table(Tabular):
    """Rows under a header. A long or wide table shows its two ends, unless it is `whole`."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""
    notes: Sequence[str] = ()
    digits: int = 4
    whole: bool = False

    def table(self) -> "Table":
        return self

    def _cells(self) -> list[list[str]]:
        rows = [self.header, *self.rows]
        if not self.whole:
            rows[1:] = _shorten(rows[1:], MOST_ROWS, ["…"] * len(self.header))
            rows = [_shorten(list(row), MOST_COLUMNS, "…") for row in rows]
        return [[number(cell, self.digits) for cell in row] for row in rows]

    def _notes(self) -> list[str]:
        rows, columns = len(self.rows) - MOST_ROWS + 1, len(self.header) - MOST_COLUMNS + 1
        if self.whole or max(rows, columns) < 2:
            return list(self.notes)
        if min(rows, columns) > 1:
            hidden = _("{rows} rows and {columns} columns are hidden.")
        else:
            hidden = (
                _("{rows} rows are hidden.") if rows > 1 else _("{columns} columns are hidden.")
            )
        way = _("To see them all, add .in_full() to what you showed.")
        return [sentences(hidden.format(rows=rows, columns=columns), way), *self.notes]

    def text(self) -> str:
        cells, lines = self._cells(), []
        widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
        for row in cells:
            first, *gaps = (" " * (n - width(cell)) for cell, n in zip(row, widths, strict=True))
            lines.append("  ".join([row[0] + first, *map(str.__add__, gaps, row[1:])]))
        return "\n".join(filter(None, [self.title, *lines, *self._notes()]))

    def html(self) -> str:
        head, *body = self._cells()
        rows = "".join(f"<tr>{_wrap('td', row)}</tr>" for row in body)
        return (
            f'<div class="{NO_MATHS}">{_wrap("p", filter(None, [self.title]))}'
            f"<table><thead><tr>{_wrap('th', head)}</tr></thead><tbody>{rows}</tbody></table>"
            f"{_wrap('p', self._notes())}</div>"
        )


# Without these classes, MathJax would typeset whatever stands between two dollar signs.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def _wrap(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def table(columns: Mapping[str, Iterable[object]], title: str = "", digits: int = 4) -> Table:
    """A table from named columns of equal length.

    >>> table({"k": [1, 10], "error": [0.123456, 2.0]})
    k    error
    1   0.1235
    10       2
    """
    return Table(list(columns), list(zip(*columns.values(), strict=True)), title, digits=digits)
