"""Leave nothing in a marked notebook that a browser would run or fetch."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

PICTURES = ("image/png", "image/jpeg")
# MathJax has commands that make links and load code, so only these are let through to it.
MATHS = (
    "alpha|approx|bar|beta|cdot|dots|epsilon|frac|ge|geq|hat|infty|lambda|le|left|leq|log|mathrm|mu"
    "|ne|neq|pm|right|sigma|sim|sqrt|sum|tau|text|times|to|top|varepsilon"
)
# A tag, a link or picture, an entity, a fenced block, or any other command.
ACTIVE = re.compile(rf"<[A-Za-z/!?]|\][(:]|&[#\w]|```|~~~|\\(?!(?:{MATHS})(?![A-Za-z]))[A-Za-z]")


def _pictures(bundle: NotebookNode) -> dict[str, str]:
    """A page quotes a picture's base64 in an attribute, so nothing else may pass for it."""
    found = {kind: re.sub(r"\s", "", str(bundle[kind])) for kind in PICTURES if kind in bundle}
    return {kind: text for kind, text in found.items() if re.fullmatch(r"[A-Za-z0-9+/=]+", text)}


def inert_text(cell: NotebookNode) -> NotebookNode:
    """A Markdown or raw cell as Markdown. Unless plainly harmless, it shows as it was typed."""
    text = cell.source
    if ACTIVE.search(text):
        typed = re.sub(r"[^A-Za-z0-9 ]", lambda match: f"&#{ord(match[0])};", text)
        text = f'<pre style="white-space: pre-wrap">{typed}</pre>'
    for bundle in cell.get("attachments", {}).values():
        text += "".join(f"\n\n![](data:{k};base64,{v})" for k, v in _pictures(bundle).items())
    return new_markdown_cell(text)


def inert_output(output: NotebookNode) -> NotebookNode:
    """Plain text, and pictures made of pixels."""
    if "data" not in output:
        return output
    plain = str(output.data.get("text/plain", "(An output that is not shown in marking.)"))
    return new_output("display_data", {"text/plain": plain} | _pictures(output.data))
