"""Markdown to HTML, with code highlighted and maths marked for MathJax."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape, unescape
from itertools import pairwise
from urllib.parse import quote, unquote

import pygments
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.anchors.index import anchors_plugin, slugify
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..mentions import COMMENT
from . import maths

NOTEBOOK_ONLY = re.compile(r"<!-- notebook -->.*?<!-- /notebook -->", re.DOTALL)
PAGE_ONLY = re.compile(r"<!-- page(?: with solutions)?:\s(.*?)-->", re.DOTALL)
DECORATION = re.compile(r"<(a|span|font|img) \w+=.*>|</(a|span|font)>|</?(center|sub|sup)>")
# As in "**Next:** [the lesson](02.ipynb)", in any language.
NEXT = re.compile(r"<p><strong>[^<]*(?:[:：]</strong>|</strong>[:：])\s*<a .*?</p>", re.DOTALL)
ADDRESS = r"""=(["'])(?P<address>[^<>]*?)\1[^<>]*>"""
LINK = re.compile(rf"<a\s[^<>]*?\bhref{ADDRESS}(?P<text>.*?)</a>", re.DOTALL)
SOURCE = re.compile(rf"<\w+\s[^<>]*?(?<![\w-])src{ADDRESS}(?P<text>)")


def highlight(code: str) -> Markup:
    spans = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup(f'<pre class="code"><code>{spans.rstrip()}</code></pre>')


def as_text(html: str) -> str:
    """What a reader sees of it, on one line."""
    html = re.sub(
        r'(?s)class="math inline">\\\((.*?)\\\)', lambda m: f">{maths.as_text(m[1])}", html
    )
    return " ".join(unescape(re.sub(r"<[^<>]*>", "", re.sub("</t[dh]>", " ", html))).split())


def plain(text: str) -> str:
    """Printed text, without a terminal's colours."""
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text).strip("\n")


def corners(html: str) -> str:
    """A table's empty corner heads nothing, and a screen reader should not call it a heading."""
    return re.sub(r"<th(\s[^>]*)?></th>", "<td></td>", html)


def _titles_stay_text(state: StateCore) -> None:
    for opening, inline in pairwise(state.tokens):
        for token in inline.children or [] if opening.tag == "h1" else []:
            if token.type == "html_inline" and not DECORATION.fullmatch(token.content):
                token.type = "text"


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": lambda code, *_: highlight(code)})
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, renderer=maths.render, double_inline=True)
    .use(amsmath_plugin, renderer=lambda tex: maths.render(tex, {"display_mode": True}))
    .use(anchors_plugin, min_level=2, max_level=3)
)
_MARKDOWN.core.ruler.push("titles", _titles_stay_text)


def _for_page(markdown: str) -> str:
    return COMMENT.sub("", PAGE_ONLY.sub(r"\1", NOTEBOOK_ONLY.sub("", markdown)))


def heading(markdown: str) -> str:
    """The first top-level heading, as plain text."""
    for opening, inline in pairwise(_MARKDOWN.parse(_for_page(markdown))):
        if opening.tag == "h1":
            return "".join(
                maths.as_text(token.content) if token.type == "math_inline" else token.content
                for token in inline.children or []
                if token.type != "html_inline"
            ).strip()
    return ""


def title(markdown: str) -> Markup:
    """One line, with its maths and code. What looks like a tag in it stays text."""
    return Markup(_MARKDOWN.render(f"# {markdown}").strip()[len("<h1>") : -len("</h1>")])


def render(markdown: str, attachments: Mapping[str, Mapping[str, str]] | None = None) -> Markup:
    """Comments are left out, and a cell's pasted pictures are put in.

    What stands between `<!-- notebook -->` and `<!-- /notebook -->` is left out too. The text of a
    `<!-- page: … -->` comment is shown.
    """

    def pasted(found: re.Match[str]) -> str:
        for kind, content in (attachments or {}).get(unquote(unescape(found[2])), {}).items():
            encoded = b64encode(content.encode()).decode() if content[:1] == "<" else content
            return f'src="data:{escape(kind)};base64,{escape(encoded)}"'
        return ""

    html = re.sub(
        r"""src=(["'])attachment:(.*?)\1""", pasted, _MARKDOWN.render(_for_page(markdown))
    )
    html = re.sub(r"(?s)<table\b.*?</table>", r'<div class="wide">\g<0></div>', html)
    return Markup(corners(html).replace('class="math amsmath"', 'class="math block"'))


def linked(html: str, root: str, places: Mapping[str, str]) -> Markup:
    """Point links and pictures at their files' places on the site. A link to none is plain text."""

    def relink(found: re.Match[str]) -> str:
        address = unescape(found["address"])
        if re.match(r"[A-Za-z][\w+.-]*:|/", address):
            return found[0]
        name, mark, part = address.partition("#")
        place = places.get(unquote(name).removeprefix("./"), "")
        if name and not place:
            alt = re.search(r'\balt="([^"]*)"', found[0])
            return found["text"] or (alt[1] if alt else "")
        if place.endswith(".html") or not name:  # JupyterLab's anchors keep their capitals
            part = part if f'"{part}"' in html else slugify(unquote(part))
        address = root * bool(name) + quote(place) + mark + part
        start, end = (i - found.start() for i in found.span("address"))
        return found[0][:start] + escape(address) + found[0][end:]

    def if_there(found: re.Match[str]) -> str:
        names = re.findall(r'href="([^":#]*\.ipynb)', found[0])[:1]
        return found[0] if all(unquote(name) in places for name in names) else ""

    html = NEXT.sub(if_there, html)
    return Markup(LINK.sub(relink, SOURCE.sub(relink, html)))
