"""A course's glossary, in any language: its page, and the bold terms that lead to it.

In each of its tables the first column has the terms, and the wordiest other one their meanings.
"""

import re
from dataclasses import dataclass
from html import escape

from markupsafe import Markup
from mdit_py_plugins.anchors.index import slugify, unique_slug

from . import prose

TABLE = re.compile(r"(?s)<table>.*?</table>")
ROW = re.compile(r"(?s)<tr>.*?</tr>")
CELL = re.compile(r"(?s)<t[hd]\b[^>]*>(.*?)</t[hd]>")
ASIDE = re.compile(r"[(（]([^)）]*)[)）]")
BOLD = re.compile(r"(?s)<(a|summary|th|h\d)\b.*?</\1>|<strong>(?P<term>[^<]+)</strong>")


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    anchor: str


def _key(name: str) -> str:
    """The same for "overfits" and "overfitting". It leaves other scripts as they are."""
    words = re.split(r"[\s–-]+", ASIDE.sub("", name).strip().casefold())
    return " ".join(re.sub(r"(?<=[a-z]{3})(?:(?<=(.))\1)?(ing|ed|es|e|s)$", "", w) for w in words)


class Glossary:
    def __init__(self, markdown: str) -> None:
        self.terms: list[Term] = []
        self._anchors: set[str] = set()
        self.html = Markup(TABLE.sub(self._read, prose.render(markdown)))
        # "residual" is the row of that name before it is a part of "degrees of freedom, residual".
        names = [(term.name, term) for term in self.terms]
        for term in self.terms:
            others = [*re.split("[,，、;；]", ASIDE.sub("", term.name)), *ASIDE.findall(term.name)]
            names += [(name, term) for name in others]
        # A bold "D" is seldom the symbol. One Chinese character takes three bytes, and is a word.
        self._by_key = {_key(n): term for n, term in reversed(names) if len(n.strip().encode()) > 2}

    def _read(self, table: re.Match[str]) -> str:
        """Take in a table's terms. Each row gets an anchor, and each cell its column's heading."""
        cells = [[*map(prose.as_text, CELL.findall(row))] for row in ROW.findall(table[0])]
        if len(cells) < 2 or len(cells[0]) < 2 or len(set(map(len, cells))) > 1:
            return table[0]
        headings, *rows = cells
        meanings = max(
            range(1, len(headings)), key=lambda j: sum(len(row[j].encode()) for row in rows)
        )
        html = table[0].replace("<table>", '<table class="terms">')
        for old, row in zip(ROW.findall(html)[1:], rows, strict=True):
            anchor = unique_slug(f"term-{slugify(row[0])}", self._anchors)
            self.terms.append(Term(row[0], row[meanings], anchor))
            new = f'<tr id="{anchor}">'
            for j, content in enumerate(CELL.findall(old)):
                label = f' data-label="{escape(headings[j])}"' * (j not in (0, meanings))
                new += f"<td{label}>{content}</td>"
            html = html.replace(old, f"{new}</tr>", 1)
        return html

    def mark(self, html: str) -> Markup:
        """Make each bold term a link to its row, with its meaning for the page's script."""

        def link(bold: re.Match[str]) -> str:
            if not (term := self._by_key.get(_key(prose.as_text(bold["term"] or "")))):
                return bold[0]
            return (
                f'<a class="term" href="glossary.html#{term.anchor}" aria-haspopup="dialog" '
                f'data-name="{escape(term.name)}" data-meaning="{escape(term.meaning)}">'
                f"{bold[0]}</a>"
            )

        return Markup(BOLD.sub(link, html))
