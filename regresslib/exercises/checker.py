"""Run a student's answer, and say what is wrong with it in plain words."""

import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np

from ..display import NO_MATHS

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


@dataclass(frozen=True, repr=False)
class Exercise:
    """A task whose answer is a function, if there are `inputs`, and otherwise a value.

    `mistakes` maps the message for each known misconception to the answer that it leads to.
    """

    name: str
    answer: Callable[..., Any]
    clue: str
    reasoning: str
    inputs: Sequence[tuple] = ()  # the smallest first
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    choices: Sequence[str] = ()
    tolerance: float = 1e-6

    def __repr__(self) -> str:
        return f"Exercise {self.name!r}: use .check(answer), .hint() or .solution()."

    @property
    def _signature(self) -> str:
        return f"({', '.join(inspect.signature(self.answer).parameters)})"

    def hint(self) -> Note:
        return Note(self.clue)

    def solution(self) -> Note:
        """The reasoning, with the code that gives the answer."""
        body = inspect.getsource(self.answer).partition("\n")[2]
        if self.inputs:
            # Without its annotations, it can be pasted into a lesson.
            head = f"def {self.answer.__name__}{self._signature}:"
            return Note(f"{self.reasoning}\n\n```python\n{head}\n{body}```")
        result = f"The answer is **{_show(self.answer())}**. {self.reasoning}"
        if self.answer.__name__ == "<lambda>":
            return Note(result)
        steps = textwrap.dedent(body).replace("return ", "answer = ")
        return Note(f"{result}\n\n```python\n{steps}```")

    def check(self, answer: Any) -> Verdict:
        if answer is ... or (self.inputs and callable(answer) and self._is_blank(answer)):
            return Verdict(False, NOT_ATTEMPTED.format(self.name), attempted=False)
        fault = self._function_fault(answer) if self.inputs else self._value_fault(answer)
        if fault:
            return Verdict(False, f"Not yet. {fault}")
        message = f"Right, on all {len(self.inputs)} inputs." if self.inputs else "Right."
        if "inv" in getattr(getattr(answer, "__code__", None), "co_names", ()):
            message += (
                " One tip: np.linalg.solve(A, c) is quicker and more accurate than inv(A) @ c."
            )
        return Verdict(True, message)

    def _is_blank(self, answer: Callable[..., Any]) -> bool:
        got = _run(answer, self.inputs[0])
        return got is ... or isinstance(got, NotImplementedError)

    def _function_fault(self, answer: Any) -> str:
        signature = self._signature
        if not callable(answer):
            return f"Pass the function itself, without calling it. It should take {signature}."
        results = [_run(answer, arguments) for arguments in self.inputs]
        for arguments, got in zip(self.inputs, results, strict=True):
            expected = _run(self.answer, arguments)
            if not self._same(got, expected):
                break
        else:
            return ""
        # A misconception is named only if it explains the result for every input.
        named = (
            message
            for message, mistake in self.mistakes.items()
            for variant in (mistake if isinstance(mistake, list) else [mistake])
            if all(map(self._same, results, (_run(variant, given) for given in self.inputs)))
        )
        given = zip(inspect.signature(self.answer).parameters, arguments, strict=True)
        lines = [*given, ("expected", expected), ("got", got)]
        return "\n".join(
            [
                next(named, "") or _describe(got, expected, signature),
                "The smallest input that fails:",
            ]
            + [f"  {name:>8}: {_show(value)}" for name, value in lines]
        )

    def _value_fault(self, answer: Any) -> str:
        if self.choices:
            known = [c for c in self.choices if c.casefold() == str(answer).strip().casefold()]
            if not known:
                return f"Answer with one of {', '.join(map(repr, self.choices))}, in quotes."
            answer = known[0]
        elif (number := _numbers(answer)) is None or number.size != 1 or np.isnan(number).any():
            return f"The answer should be one number, without quotes, but it is {_show(answer)}."
        if self._same(answer, self.answer()):
            return ""
        named = (message for message, value in self.mistakes.items() if self._same(answer, value))
        return next(named, f'It is not {_show(answer)}. Try rl.exercise("{self.name}").hint()')

    def _same(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, BaseException) or expected is None:
            return type(got) is type(expected)
        if isinstance(expected, str):
            return isinstance(got, str) and got == expected
        if isinstance(expected, tuple):
            parts = got if isinstance(got, tuple | list) or np.ndim(_numbers(got)) else ()
            return len(parts) == len(expected) and all(map(self._same, parts, expected))
        values, expected = _numbers(got), np.asarray(expected, dtype=float)
        if values is None or not _fits(values, expected):
            return False
        slack = 1e-9 * (np.abs(np.nan_to_num(expected, posinf=0, neginf=0)).max() or 1)
        return np.allclose(values, expected, self.tolerance, slack, equal_nan=True)


def _run(function: Callable[..., Any], arguments: tuple) -> Any:
    """The result, or the exception. The function gets copies, which it is free to change."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(arguments))
    except (Exception, SystemExit) as error:
        return error


def _numbers(value: Any) -> Any:
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except (TypeError, ValueError):
        return None


def _fits(values: Any, expected: Any) -> bool:
    return values.shape == expected.shape or (expected.ndim == 0 and values.size == 1)


def _describe(got: Any, expected: Any, signature: str) -> str:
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
        faults = [_describe(*pair, signature) for pair in zip(got, expected, strict=True)]
        return max(faults, key=len)  # any particular fault says more than "a different result"
    values = _numbers(got)
    if isinstance(got, tuple) and values is None:
        return f"Your function returned {len(got)} things. Pick one of them out, as with [0]."
    if values is None:
        return f"Your function returned a {type(got).__name__}, where numbers were expected."
    if not _fits(values, np.asarray(expected)):
        return (
            f"Your result has shape {values.shape}, but it should have shape {np.shape(expected)}."
        )
    if not np.isfinite(values).all():
        return "Your result holds NaN or infinity. Look for a division by zero, or an overflow."
    return "Your function gives a different result."


def _show(value: Any) -> str:
    if isinstance(value, BaseException):
        return f"{type(value).__name__}: {value}"[:200]
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        inside = ", ".join(map(_show, value[:12])) + ", …" * (len(value) > 12)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    return f"{value + 0.0:.6g}" if isinstance(value, float) else str(value)[:200]


def arrays(*inputs: tuple) -> list[tuple]:
    """Inputs written with lists, as inputs of float arrays."""
    return [
        tuple(np.array(part, dtype=float) if isinstance(part, list) else part for part in given)
        for given in inputs
    ]
