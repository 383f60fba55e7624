"""Say what is wrong with an answer, in plain words."""

import linecache
import traceback
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from ..display import NO_MATHS
from ..words import N_, _
from . import running
from .judge import first_difference, fits, numbers, parts, same
from .running import TooSlow

MOST = 12  # entries of a list that are shown
NOT_ATTEMPTED = N_(
    "Not attempted yet. Replace the ... with your answer, and run the cell again.\n"
    'For help: rl.exercise("{name}").hint()'
)
NOT_REACHED = N_(
    "Not checked yet. Your function stops at `return ...`, so the code below it never runs.\n"
    "Delete that line, and run the cell again."
)
SOLVE = N_("One tip: np.linalg.solve(A, c) is quicker and more accurate than inv(A) @ c.")
WITHHELD = N_(
    "Not checked: the answer to this exercise is left out of this copy of the course.\n"
    'For help: rl.exercise("{name}").hint()'
)
# A web page checks values without Python, in these same words.
OF_VALUES = {
    "right": N_("Right."),
    "all": N_("Right, in all {count} parts."),
    "some": N_("{right} of {count} parts are right."),
    "not_yet": N_("Not yet. {fault}"),
    "blank": N_("Not answered yet."),
    "text": N_("The answer should be text, in quotes, but it is {shown}."),
    "number": N_("The answer should be one number, without quotes, but it is {shown}."),
    "shape": N_(
        "The answer should be numbers in the shape {shape}, without quotes, but it is {shown}."
    ),
    "truth": N_("The answer should be True or False, without quotes, but it is {shown}."),
    "rounded": N_("{shown} is close, but rounded too far. Give more digits."),
    "wrong": N_('It is not {shown}. Try rl.exercise("{name}").hint()'),
}


def say(what: str, **values: object) -> str:
    return _(OF_VALUES[what]).format(**values)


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
        return _("Your function returned None. Is a `return` missing?")
    if looks_rounded(got, expected, tolerance):
        return _("Your result looks like the right one, rounded. Return it with all its digits.")
    if not isinstance(expected, tuple):
        fault = _differs(got, expected, _("Your result"))
        return fault or _("Your function gives a different result.")
    count = len(expected)
    if len(given := parts(got)) != count:
        text = _("Your function should return {count} things, as in `return a, b`.")
        return text.format(count=count)
    place = [same(*pair, tolerance) for pair in zip(given, expected, strict=True)].index(False)
    part = _("Part {place} of the {count} that you return").format(place=place + 1, count=count)
    fault = _differs(given[place], expected[place], part)
    return fault or _("{it} is not right.").format(it=part)


def _raised(error: BaseException, function: Any, signature: str) -> str:
    # The last line of the student's own, which may be in a helper.
    scope = getattr(function, "__globals__", None)
    steps = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, number) for frame, number in steps if frame.f_globals is scope]
    line = own and linecache.getline(own[-1][0].f_code.co_filename, own[-1][1]).strip()
    if isinstance(error, TooSlow):
        text = _(
            "Your function had not finished after {seconds:g} seconds. Is there a loop "
            "whose condition never changes?"
        )
        text += " " + (_("It was stopped in the line: {line}") if line else _("It was stopped."))
    elif len(steps) == 1 and isinstance(error, TypeError):
        text = _("Your function should take {signature}.")
    elif isinstance(error, ValueError) and "truth value of a" in show(error):
        text = _(
            "`if`, `and`, `or`, `max` and `min` need one True or False. Use np.where, np.maximum, "
            "& or |, which work entry by entry."
        )
        where = _("You gave one of them a whole array in the line: {line}")
        text += " " + (where if line else _("You gave one of them a whole array."))
    elif line:
        text = _("Your function raised {error} in the line: {line}")
    else:
        text = _("Your function raised {error}.")
    name = type(error).__name__
    return text.format(seconds=running.SECONDS, signature=signature, error=name, line=line)


def _differs(got: Any, expected: Any, it: str) -> str:
    """`it` names the result, or one part of it."""
    if isinstance(expected, str):
        return "" if isinstance(got, str) else _("{it} should be text, in quotes.").format(it=it)
    values = numbers(got)
    if isinstance(got, tuple) and values is None:
        text = _("{it} is {count} things. Pick one of them out, as with [0].")
        return text.format(it=it, count=len(got))
    if isinstance(got, int) and values is None:
        text = _("{it} is too large to be a float. Look for a power that runs away.")
        return text.format(it=it)
    if values is None:
        text = _("{it} is a {kind}, where numbers were expected.")
        return text.format(it=it, kind=type(got).__name__)
    if not fits(values, np.asarray(expected)):
        text = _("{it} has shape {got}, but it should have shape {expected}.")
        return text.format(it=it, got=values.shape, expected=np.shape(expected))
    if not np.isfinite(values).all():
        text = _("{it} holds NaN or infinity. Look for a division by zero, or an overflow.")
        return text.format(it=it)
    return ""


def looks_rounded(got: Any, expected: Any, tolerance: float) -> bool:
    wrong, right = first_difference(got, expected, tolerance)[1:]
    roundings = [float(f"{right:.{digits}{kind}}") for digits in range(2, 10) for kind in "fg"]
    return wrong != 0 and wrong in roundings


def digits_apart(got: Any, expected: Any, tolerance: float) -> int:
    """Six significant digits, or as many as it takes to see the difference."""
    wrong, right = first_difference(got, expected, tolerance)[1:]
    return next((n for n in range(6, 18) if show(wrong, n) != show(right, n)), 6)


def contrast(got: Any, expected: Any, tolerance: float) -> list[tuple[str, str]]:
    """Two results that are not the same, as labelled lines on which they do not look it."""
    place, wrong, right = first_difference(got, expected, tolerance)
    digits = digits_apart(got, expected, tolerance)
    lines = [(_("expected"), show(expected, digits)), (_("got"), show(got, digits))]
    if max(place, default=0) >= MOST:
        pair = _("expected {right}, got {wrong}")
        pair = pair.format(right=show(right, digits), wrong=show(wrong, digits))
        lines.append((_("at {place}").format(place=place), pair))
    return lines


def show(value: Any, digits: int = 6, depth: int = 0) -> str:
    if isinstance(value, TooSlow):
        return _("no result")
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:200]
    if isinstance(value, np.ndarray | np.generic) or hasattr(value, "iloc"):
        value = np.asarray(value).tolist()
    if isinstance(value, tuple | list):
        shown = [show(part, digits, depth + 1) for part in value[: MOST if depth < 4 else 0]]
        if len(shown) < len(value):
            shown.append(_("… {count} in all").format(count=len(value)))
        inside = ", ".join(shown)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, int) and value.bit_length() > 300:
        return _("a number of over 90 digits")
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}"
    return repr(value[:200]) if isinstance(value, str) else str(value)[:200]
