"""Fit a user's names into the room that a plot has for them, and keep them apart."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import text_to_path

from .fonts import families, legible

MARGIN = 165  # points for a feature's name beside a plot: 13 Chinese characters
# The dollar signs of a formula hug it. Those of "$5 to $10", "US$/CA$" and "a ($) or b ($)" do not.
FORMULA = re.compile(r"(?<!\\)\$[^\s$)\]/,]([^$]*[^\s$(\[\\])?\$(?!\d)")


def width(line: str, size: float) -> float:
    """How many points a line of text takes."""
    font = FontProperties(family=list(families()), size=size)
    return text_to_path.get_text_width_height_descent(legible(line), font, ismath=False)[0]


def one_line(name: object) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(name)).strip()


def _letters(name: str) -> list[str]:
    """Characters, each with its accents or vowel signs, from which it must not be cut."""
    letters: list[str] = []
    for c in name:
        letters.append(letters.pop() + c if letters and unicodedata.category(c)[0] == "M" else c)
    return letters


def _folded(text: str, room: float, size: float, fold: bool) -> str | None:
    """The text on one line or, with `fold`, on two. None if it does not fit."""
    if width(text, size) <= room:
        return text
    if not fold:
        return None
    letters = _letters(text)
    places = sorted(range(1, len(letters)), key=lambda i: abs(2 * i - len(letters)))
    after_a_word = [i for i in places if letters[i - 1] in " _…"]
    in_no_number = [i for i in places if (letters[i - 1] + letters[i]).strip("0123456789.")]
    for at in after_a_word[:2] + in_no_number[:1]:
        lines = ["".join(letters[:at]).strip(), "".join(letters[at:])]
        if all(width(line, size) <= room for line in lines):
            return "\n".join(lines)
    return None


def _fitted(name: str, rivals: list[str], start: str, room: float, size: float, fold: bool) -> str:
    """As much of a name as fits: its two ends, and the places where it parts from its rivals."""
    if (whole := _folded(start + name, room, size, fold)) is not None:
        return whole
    letters = _letters(name)
    shared = {len(commonprefix([name, rival])) for rival in rivals if rival != name}
    forks = [0, *sorted(len(_letters(name[: n + 1])) - 1 for n in shared)[-3:]]

    def distance(i: int) -> float:
        near = min(i - fork if i >= fork else 2 * (fork - i) for fork in forks)
        return min(near, 1.5 * (len(letters) - i))

    order = sorted(range(len(letters)), key=distance)

    def without(count: int) -> str | None:
        kept = set(order[: len(order) - count])
        text = "".join(letter if i in kept else "…" for i, letter in enumerate(letters))
        return _folded(start + re.sub(" ?…[… ]*", "…", text), room, size, fold)

    fewest = bisect_left(range(len(order)), True, key=lambda count: bool(without(count)))
    return without(fewest) or start + "…"


def labels(
    names: Sequence[str],
    shown: Iterable[int],
    room: float = MARGIN,
    size: float = 12,
    fold: bool = False,
) -> list[str]:
    """Labels for the `shown` of these names, at most `room` points wide, to be drawn as typed.

    Those that would look alike, or that no font can draw, begin with their place among the names.
    """
    names, shown = list(map(one_line, names)), list(shown)
    fitted = [_fitted(names[j], names, "", room, size, fold) for j in shown]
    counts = Counter(fitted)
    for i, j in enumerate(shown):
        if counts[fitted[i]] > 1 or (len(names) > 1 and legible(names[j]) != names[j]):
            fitted[i] = _fitted(names[j], names, f"{j + 1}: ", room, size, fold)
    return [legible(label).replace("$", r"\$") for label in fitted]


def _is_formula(text: str) -> bool:
    try:
        return bool(FORMULA.search(text) and MathTextParser("path").parse(text))
    except ValueError:
        return False


def captions(texts: Iterable[str], room: float, size: float, fold: bool = False) -> list[str]:
    """The same for what a caller wrote, which may be a name, or a formula such as $x^2$."""
    texts = ["" if text is None else str(text) for text in texts]
    typed = [text.replace(r"\$", "$") for text in texts]
    fitted = labels(typed, range(len(texts)), room, size, fold)
    for i, text in enumerate(texts):
        lines = list(map(one_line, typed[i].split("\n")))
        if _is_formula(text):
            fitted[i] = text
        elif len(lines) == 2 and fold and all(width(line, size) <= room for line in lines):
            fitted[i] = legible("\n".join(lines)).replace("$", r"\$")
    return fitted


def room(ax: Axes, along: str) -> float:
    """The points that a label has along a panel's "x" or "y", judged before it is laid out."""
    return (1.15 * ax.bbox.width if along == "x" else ax.bbox.height) * 72 / ax.figure.dpi


def axis_label(ax: Axes, along: str, names: Sequence[str]) -> str:
    """The first of these names, to stand along a panel's "x" or "y"."""
    return labels(names, [0], 0.9 * room(ax, along), 13, fold=True)[0]


def set_axes(ax: Axes, **settings: Any) -> None:
    """`ax.set`, with its labels and title made to fit."""
    for key, along, size in [("xlabel", "x", 13), ("ylabel", "y", 13), ("title", "x", 14)]:
        if key in settings:
            (settings[key],) = captions([settings[key]], room(ax, along), size, fold=True)
    ax.set(**settings)
