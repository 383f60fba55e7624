"""A page's sections: for its own contents, and for the search."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from markupsafe import Markup
from mdit_py_plugins.anchors.index import unique_slug

from . import prose
from .glossary import Term

HEADING = re.compile(r'(?s)<h([23]) id="([^"]*)">(.*?)</h\1>')
# A search must not give away what is folded, such as a solution.
FOLD = re.compile(r"(?s)<details\b(?:(?!<details\b).)*?</details>")
UNSEARCHED = re.compile(
    r'(?s)<(script|style|form|figure|button|h1)\b.*?</\1>|<table class="terms">.*?</table>'
    r'|<div class="(math block|answers-file)">.*?</div>'
)
ARTICLE = re.compile(r"(?s)<article>(.*)</article>")
INDEX = "assets/search-index.js"


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    text: str


def anchored(html: str) -> Markup:
    """Cells are rendered one by one, so two of a page's headings may have come with one anchor."""
    taken = {""}
    return Markup(
        HEADING.sub(lambda h: f'<h{h[1]} id="{unique_slug(h[2], taken)}">{h[3]}</h{h[1]}>', html)
    )


def _unfolded(html: str) -> str:
    while FOLD.search(html):
        html = FOLD.sub("", html)
    return html


def headings(html: str) -> list[Heading]:
    found = HEADING.findall(_unfolded(html))
    return [Heading(int(level), anchor, prose.as_text(text)) for level, anchor, text in found]


def index(pages: Mapping[str, str], terms: Iterable[Term], glossary: str) -> bytes:
    """Rows of address, page, heading and text. It is a script, as a page on disk cannot fetch."""
    rows = [[f"glossary.html#{t.anchor}", glossary, t.name, t.meaning] for t in terms]
    for name, html in pages.items():
        title = prose.as_text(html.partition("<title>")[2].partition("</title>")[0])
        for article in ARTICLE.findall(html):
            opening, *rest = HEADING.split(_unfolded(UNSEARCHED.sub(" ", article)))
            rows.append([quote(name), "", title, prose.as_text(opening)])
            for anchor, heading, text in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
                rows.append(
                    [f"{quote(name)}#{anchor}", title, *map(prose.as_text, [heading, text])]
                )
    return f"window.regresslibIndex = {json.dumps(rows, ensure_ascii=False)};\n".encode()
