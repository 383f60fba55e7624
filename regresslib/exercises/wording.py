"""Say what is wrong with an answer, in plain words."""

import linecache
import traceback
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from ..display import NO_MATHS
from . import running
from .judge import first_difference, fits, numbers, parts, same
from .running import TooSlow

MOST = 12  # entries of a list that are shown
NOT_ATTEMPTED = (
    "Not attempted yet. Replace the ... with your answer, and run the cell again.\n"
    'For help: rl.exercise("{}").hint()'
)
NOT_REACHED = (
    "Not checked yet. Your function stops at `return ...`, so the code below it never runs.\n"
    "Delete that line, and run the cell again."
)
SOLVE = "One tip: np.linalg.solve(A, c) is quicker and more accurate than inv(A) @ c."
WITHHELD = (
    "Not checked: the answer to this exercise is left out of this copy of the course.\n"
    'For help: rl.exercise("{}").hint()'
)
# A web page checks values without Python, in these same words.
OF_VALUES = {
    "right": "Right.",
    "all": "Right, in all {count} parts.",
    "some": "{right} of {count} parts are right.",
    "not_yet": "Not yet. {fault}",
    "blank": "Not answered yet.",
    "text": "The answer should be text, in quotes, but it is {shown}.",
    "number": "The answer should be one number, without quotes, but it is {shown}.",
    "shape": (
        "The answer should be numbers in the shape {shape}, without quotes, but it is {shown}."
    ),
    "truth": "The answer should be True or False, without quotes, but it is {shown}.",
    "rounded": "{shown} is close, but rounded too far. Give more digits.",
    "wrong": 'It is not {shown}. Try rl.exercise("{name}").hint()',
}


def say(what: str, **values: object) -> str:
    return OF_VALUES[what].format(**values)


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str
    attempted: bool = True
    exercise: str = field(default="", compare=False)  # the name of the one that gave it

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        colour = "#009e73" if self.passed else "#d55e00" if self.attempted else "#8c8c8c"
        return (
            f'<pre class="{NO_MATHS}" style="border-left: 4px solid {colour}; margin: 0; '
            f'padding: 4px 10px; white-space: pre-wrap">{escape(self.message)}</pre>'
        )


class Note(str):
    """Text that a notebook shows as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)


def describe(got: Any, expected: Any, function: Any, signature: str, tolerance: float) -> str:
    """What is wrong with a function's result, when no known misconception explains it."""
    if isinstance(got, BaseException):
        return _raised(got, function, signature)
    if got is None:
        return "Your function returned None. Is a `return` missing?"
    if looks_rounded(got, expected, tolerance):
        return "Your result looks like the right one, rounded. Return it with all its digits."
    if not isinstance(expected, tuple):
        return _differs(got, expected, "Your result") or "Your function gives a different result."
    if len(given := parts(got)) != len(expected):
        return f"Your function should return {len(expected)} things, as in `return a, b`."
    place = [same(*pair, tolerance) for pair in zip(given, expected, strict=True)].index(False)
    part = f"Part {place + 1} of the {len(expected)} that you return"
    return _differs(given[place], expected[place], part) or f"{part} is not right."


def _raised(error: BaseException, function: Any, signature: str) -> str:
    # The last line of the student's own, which may be in a helper.
    scope = getattr(function, "__globals__", None)
    steps = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, number) for frame, number in steps if frame.f_globals is scope]
    line = own and linecache.getline(own[-1][0].f_code.co_filename, own[-1][1]).strip()
    where = f" in the line: {line}" if line else "."
    if isinstance(error, TooSlow):
        return (
            f"Your function had not finished after {running.SECONDS:g} seconds. Is there a loop "
            f"whose condition never changes? It was stopped{where}"
        )
    if len(steps) == 1 and isinstance(error, TypeError):
        return f"Your function should take {signature}."
    if isinstance(error, ValueError) and "truth value of a" in show(error):
        return (
            "`if`, `and`, `or`, `max` and `min` need one True or False. Use np.where, np.maximum, "
            f"& or |, which work entry by entry. You gave one of them a whole array{where}"
        )
    return f"Your function raised {type(error).__name__}{where}"


def _differs(got: Any, expected: Any, subject: str) -> str:
    if isinstance(expected, str):
        return "" if isinstance(got, str) else f"{subject} should be text, in quotes."
    values = numbers(got)
    if isinstance(got, tuple) and values is None:
        return f"{subject} is {len(got)} things. Pick one of them out, as with [0]."
    if isinstance(got, int) and values is None:
        return f"{subject} is too large to be a float. Look for a power that runs away."
    if values is None:
        return f"{subject} is a {type(got).__name__}, where numbers were expected."
    if not fits(values, np.asarray(expected)):
        return f"{subject} has shape {values.shape}, but it should have shape {np.shape(expected)}."
    if not np.isfinite(values).all():
        return f"{subject} holds NaN or infinity. Look for a division by zero, or an overflow."
    return ""


def looks_rounded(got: Any, expected: Any, tolerance: float) -> bool:
    _, wrong, right = first_difference(got, expected, tolerance)
    roundings = [float(f"{right:.{digits}{kind}}") for digits in range(2, 10) for kind in "fg"]
    return wrong != 0 and wrong in roundings


def digits_apart(got: Any, expected: Any, tolerance: float) -> int:
    """Six significant digits, or as many as it takes to see the difference."""
    _, wrong, right = first_difference(got, expected, tolerance)
    return next((n for n in range(6, 18) if show(wrong, n) != show(right, n)), 6)


def contrast(got: Any, expected: Any, tolerance: float) -> list[tuple[str, str]]:
    """Two results that are not the same, as labelled lines on which they do not look it."""
    place, wrong, right = first_difference(got, expected, tolerance)
    digits = digits_apart(got, expected, tolerance)
    lines = [("expected", show(expected, digits)), ("got", show(got, digits))]
    if max(place, default=0) >= MOST:
        lines.append((f"at {place}", f"expected {show(right, digits)}, got {show(wrong, digits)}"))
    return lines


def show(value: Any, digits: int = 6, depth: int = 0) -> str:
    if isinstance(value, TooSlow):
        return "no result"
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:200]
    if isinstance(value, np.ndarray | np.generic) or hasattr(value, "iloc"):
        value = np.asarray(value).tolist()
    if isinstance(value, tuple | list):
        shown = [show(part, digits, depth + 1) for part in value[: MOST if depth < 4 else 0]]
        inside = ", ".join([*shown, f"… {len(value)} in all"] if len(shown) < len(value) else shown)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, int) and value.bit_length() > 300:
        return "a number of over 90 digits"
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}"
    return repr(value[:200]) if isinstance(value, str) else str(value)[:200]
