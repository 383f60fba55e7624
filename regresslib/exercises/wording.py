"""Say what is wrong with an answer, in plain words."""

import traceback
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ..display import NO_MATHS
from .judge import fits, numbers

NOT_ATTEMPTED = (
    "Not attempted yet. Replace the ... with your answer, and run the cell again.\n"
    'For help: rl.exercise("{}").hint()'
)


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str
    attempted: bool = True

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


def describe(got: Any, expected: Any, signature: str) -> str:
    if isinstance(got, BaseException):
        frames = traceback.extract_tb(got.__traceback__)[1:]
        if not frames and isinstance(got, TypeError):
            return f"Your function should take {signature}."
        line = f" in the line: {frames[0].line}" if frames and frames[0].line else "."
        return f"Your function raised {type(got).__name__}{line}"
    if got is None:
        return "Your function returned None. Is a `return` missing?"
    if isinstance(expected, tuple):
        if not isinstance(got, tuple | list) or len(got) != len(expected):
            return f"Your function should return {len(expected)} things, as in `return a, b`."
        faults = [describe(*pair, signature) for pair in zip(got, expected, strict=True)]
        return max(faults, key=len)  # any particular fault says more than "a different result"
    values = numbers(got)
    if isinstance(got, tuple) and values is None:
        return f"Your function returned {len(got)} things. Pick one of them out, as with [0]."
    if values is None:
        return f"Your function returned a {type(got).__name__}, where numbers were expected."
    if not fits(values, np.asarray(expected)):
        return (
            f"Your result has shape {values.shape}, but it should have shape {np.shape(expected)}."
        )
    if not np.isfinite(values).all():
        return "Your result holds NaN or infinity. Look for a division by zero, or an overflow."
    return "Your function gives a different result."


def show(value: Any) -> str:
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:200]
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        inside = ", ".join(map(show, value[:12])) + ", …" * (len(value) > 12)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else str(value)[:200]
