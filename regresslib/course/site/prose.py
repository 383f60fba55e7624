"""Markdown to HTML, with code highlighted and maths marked for MathJax."""

import re
from html import escape
from typing import Any

import pygments
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

EM = 22  # unused here, and kept for programs that import it
NOTEBOOK_ONLY = re.compile(r"<!-- notebook -->.*?<!-- /notebook -->", re.DOTALL)
PAGE_ONLY = re.compile(r"<!-- page:\s(.*?)-->", re.DOTALL)


def _maths(tex: str, options: dict[str, Any]) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(tex))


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
    """Comments are left out, and a link to a lesson's notebook leads to its page.

    So is what stands between `<!-- notebook -->` and `<!-- /notebook -->`. The text of a
    `<!-- page: … -->` comment is shown.
    """
    markdown = PAGE_ONLY.sub(r"\1", NOTEBOOK_ONLY.sub("", markdown))
    html = _MARKDOWN.render(re.sub(r"<!--.*?-->", "", markdown, flags=re.DOTALL))
    html = html.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )
    return Markup(re.sub(r'href="([\w-]+)\.(?:ipynb|md)"', r'href="\1.html"', html))
