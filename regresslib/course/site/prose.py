"""Markdown to HTML, with code highlighted and maths drawn as SVG."""

import re
import unicodedata
from functools import cache
from typing import Any
from xml.etree import ElementTree

import pygments
import ziamath
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

EM = 22  # ziamath's units in one em of the text around it
ziamath.config.svg2 = False  # whole paths: a shared glyph would vanish with a hidden slide
ziamath.config.precision = 2


@cache
def _formula(tex: str, display: bool) -> str:
    maths = ziamath.Latex(tex, size=24, inline=not display, color="currentColor")
    svg = maths.svgxml()
    _, top, width, height = map(float, svg.attrib["viewBox"].split())
    del svg.attrib["width"], svg.attrib["height"]
    spoken = unicodedata.normalize("NFKC", " ".join("".join(maths.mathml.itertext()).split()))
    style = f"width: {width / EM:.2f}em; vertical-align: {-(top + height) / EM:.2f}em"
    svg.attrib.update({"role": "img", "aria-label": spoken, "style": style})
    return ElementTree.tostring(svg, encoding="unicode")


def _maths(tex: str, options: dict[str, Any]) -> str:
    return _formula(" ".join(tex.split()), options["display_mode"])


def highlight(code: str) -> Markup:
    spans = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup(f'<pre class="code"><code>{spans.rstrip()}</code></pre>')


def code_style() -> str:
    return "\n".join(HtmlFormatter().get_token_style_defs(".code"))


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": lambda code, *_: highlight(code)})
    .enable("table")
    .use(dollarmath_plugin, renderer=_maths)
    .use(anchors_plugin, min_level=2)
)


def render(markdown: str) -> Markup:
    """Comments are left out, and a link to a lesson's notebook leads to its page."""
    html = _MARKDOWN.render(re.sub(r"<!--.*?-->", "", markdown, flags=re.DOTALL))
    html = html.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )
    return Markup(re.sub(r'href="([\w-]+)\.(?:ipynb|md)"', r'href="\1.html"', html))
