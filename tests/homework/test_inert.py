"""What is kept of a student's Markdown."""

import html

import pytest
from nbformat.v4 import new_markdown_cell

from regresslib.course.homework.inert import inert_text


def test_ordinary_writing_is_left_as_it_is():
    text = "**No.** $R^2 < 1$ & $\\hat{y} \\approx \\frac{1}{\\lambda}$\n\n| k | `rmse[0]` |"
    assert inert_text(new_markdown_cell(text)).source == text


@pytest.mark.parametrize(
    "text",
    [
        "</pre>\n\n<img src=x onerror=go()>",
        "![a](http://localhost/seen.png)",
        "[a]\n\n[a]: javascript:go()",
        "$\\href{javascript:go()}{a}$",
        "&#36;&#92;href{javascript:go()}{a}&#36;",
        "```mermaid\ngraph TD\n```",
    ],
)
def test_anything_else_is_shown_as_typed(text):
    opening, inside = inert_text(new_markdown_cell(text)).source.removesuffix("</pre>").split(">")
    assert opening.startswith("<pre") and html.unescape(inside) == text
    assert not set(inside) & set("<[$\\`\n")


def test_a_pasted_picture_is_kept():
    cell = new_markdown_cell("![](attachment:a)", attachments={"a": {"image/png": "AA\nAA"}})
    assert inert_text(cell).source.endswith("![](data:image/png;base64,AAAA)")
