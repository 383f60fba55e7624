"""What a translation may not change, and how Chinese is set."""

import ast
import re
from collections import Counter

from regresslib.course.site import prose

MATHS = re.compile(r"\$\$.*?\$\$|\$[^$]+\$", re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
LINK = re.compile(r"\]\([^)]*\)|https?://[!-~]*[\w/]", re.ASCII)
PLACE = re.compile(r"\{\{\w+\}\}|\{[^{}\"]*\}|%\(\w+\)s")
NUMBER = re.compile(r"(?:(?<![A-Za-z\d)\]}])[−-](?=\d))?\d+(?:[.,]\d+)*%?")
NAME = re.compile(r"\b[A-Za-z]\d\b", re.ASCII)
MARK = re.compile(
    r"<!-- (?:slide:|page[\w ]*:|/?notebook)|-->|</?[a-z]+(?: [^>]*)?>|\|"
    r"|^(?:@\w+$|Notes:|#+ |> ?(?=\*\*)|[-*] |\d+\. )",
    re.MULTILINE,
)
MARKDOWN = ("prose", "help")
HAN = "\u4e00-\u9fff"
WIDE = f"{HAN}，。：；？！、（）“”"


def _formulas(text):
    found = MATHS.findall(CODE.sub("", text))
    return {"".join(re.sub(r"\\text\{[^}]*\}", "", one).split()) for one in found}


def _code(text):
    return {" ".join(re.sub("#.*", "", one).split()) for one in CODE.findall(text)}


def _words(text):
    return LINK.sub("]", MATHS.sub("M", CODE.sub("C", text)))


def _numbers(text):
    """A name such as L1 counts once, as a new term is given in both languages."""
    text = PLACE.sub("", _words(text))
    return Counter([*NUMBER.findall(NAME.sub("", text)), *set(NAME.findall(text))])


def _unrendered(text):
    """Marks of emphasis or maths that a reader would see."""
    html = prose.render(re.sub(r"<!-- (slide:|page[\w ]*:|/?notebook)|-->|</?\w+[^>]*>", "", text))
    html = re.sub(r"(?s)<code.*?</code>|\\\(.*?\\\)|\\\[.*?\\\]", "", html)
    return re.findall(r"[*$]", html)


def differences(english, translated, kind):
    """Each thing that the two should share and do not. `kind` is the entry's comment."""
    shared = {"numbers": _numbers, "placeholders": lambda t: set(PLACE.findall(_words(t)))}
    if kind != "code":
        shared |= {
            "formulas": _formulas,
            "code": _code,
            "links": lambda text: Counter(LINK.findall(text)),
        }
    if kind in MARKDOWN:
        shared["marks"] = lambda text: MARK.findall(_words(text))
    if kind in MARKDOWN or kind == "label" and "**" in english:
        shared["unrendered marks"] = _unrendered
    found = []
    for what, find in shared.items():
        one, other = find(english), find(translated)
        if one != other:
            one, other = (one, other) if isinstance(one, list) else (one - other, other - one)
            found.append(f"{what}: the English has {one}, and the translation {other}")
    return found


def badly_set(english, chinese, kind):
    """Half-width punctuation beside Chinese, a line break that shows as a gap, or no Chinese."""
    text = PLACE.sub("P", re.sub("<!-- [a-z ]+:|Notes:", "", _words(chinese)))
    if kind == "code":  # whose own commas and brackets stand beyond a quote
        found = re.findall(f"[{HAN}][,;:?!.]", text)
    else:
        found = re.findall(rf"[{HAN}]\**[,;:?!.(\"]|[,;:?!)\"]\**[{HAN}]|\([{HAN}]|[{HAN}]\)", text)
    if kind in MARKDOWN:
        found += re.findall(
            f"[{WIDE}]\n(?:> )? *[{WIDE}]", re.sub("<!-- slide:.*", "", _words(chinese))
        )
    sentence = re.search(r"([A-Za-z]{2,},? ){3}", PLACE.sub("", _words(english)))
    if sentence and kind != "code" and not re.search(f"[{HAN}]", chinese):
        found.append("no Chinese")
    return found


class _WithoutWords(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        places = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        for place in places:
            place.value = self.visit(place.value)
        return ast.Constant(" ".join(sorted(map(ast.dump, places))))


def skeleton(code):
    """Code without its comments, and without the words in its strings."""
    return ast.dump(_WithoutWords().visit(ast.parse(code)))
