"""TeX for MathJax, in pieces that a narrow screen can wrap; and TeX as plain text."""

import re
from html import escape
from html.entities import html5
from typing import Any

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
OPENS = {"{", "(", "[", r"\{", r"\left", r"\begin", r"\lvert", r"\lVert", r"\langle"}
CLOSES = {"}", ")", "]", r"\}", r"\right", r"\end", r"\rvert", r"\rVert", r"\rangle"}
# A line breaks between two statements if it can, then before a relation, and last before a sign.
BREAKS = [
    {r"\qquad", r"\quad"},
    {"=", "<", ">", r"\le", r"\ge", r"\leq", r"\geq", r"\approx", r"\propto", r"\sim"},
    {"+", "-", r"\pm"},
]
# These act on all that follows them, or on the whole line.
WHOLE = re.compile(
    r"\\(tag|label|over|choose|atop|color|rm|bf|it|cal|[a-z]+style|not|\w*command|def)\b"
)
SHORT = 18  # characters, which fit on any screen


def as_text(tex: str) -> str:
    r"""Near enough for a tab's title or a search: `\lambda \sum w_j` gives "λ ∑ w_j"."""
    tex = re.sub(r"\\(hat|bar|tilde|left|right)\b", "", tex)
    text = re.sub(r"\\([a-zA-Z]+)\{|\\([a-zA-Z]+)", lambda m: html5.get(f"{m[2]};", ""), tex)
    return " ".join(re.sub(r"\\[,;! ]|[{}\\]", "", text).split())


def _pieces(tex: str, breaks: set[str]) -> list[str]:
    pieces, depth = [""], 0
    for token in TOKEN.findall(tex):
        depth += (token in OPENS) - (token in CLOSES)
        if depth < 0 or (depth == 0 and token in ("&", "\\\\")):
            return [tex]
        follows_a_term = re.search(r"[\w)\]}|'!,.]\s+$", pieces[-1])
        if depth == 0 and token in breaks and follows_a_term:
            # A gap stays at the end of its line. A sign needs something before it, to be spaced.
            is_gap = token in BREAKS[0]
            pieces[-1] += token * is_gap
            pieces.append("" if is_gap else f"{{}}{token}")
        else:
            pieces[-1] += token
    return pieces


def _breakable(tex: str, level: int = 0) -> str:
    if level == len(BREAKS) or len(as_text(tex)) <= SHORT:
        return rf"<span>\(\displaystyle {escape(tex)}\)</span>"
    inside = [_breakable(piece, level + 1) for piece in _pieces(tex, BREAKS[level])]
    return f"<span>{''.join(inside)}</span>" if inside[1:] else inside[0]


def render(tex: str, options: dict[str, Any]) -> str:
    if not options["display_mode"]:
        return rf"\({escape(tex)}\)"
    pieces = _breakable(tex)
    return pieces if pieces.count("<span>") > 1 and not WHOLE.search(tex) else rf"\[{escape(tex)}\]"
