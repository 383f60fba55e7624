"""An exercise: its task, its help, and the check of an answer."""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .judge import numbers, run, same
from .wording import NOT_ATTEMPTED, Note, Verdict, describe, show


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
        result = f"The answer is **{show(self.answer())}**. {self.reasoning}"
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
        got = run(answer, self.inputs[0])
        return got is ... or isinstance(got, NotImplementedError)

    def _function_fault(self, answer: Any) -> str:
        signature = self._signature
        if not callable(answer):
            return f"Pass the function itself, without calling it. It should take {signature}."
        results = [run(answer, arguments) for arguments in self.inputs]
        for arguments, got in zip(self.inputs, results, strict=True):
            expected = run(self.answer, arguments)
            if not self._same(got, expected):
                break
        else:
            return ""
        # A misconception is named only if it explains the result for every input.
        named = (
            message
            for message, mistake in self.mistakes.items()
            for variant in (mistake if isinstance(mistake, list) else [mistake])
            if all(map(self._same, results, (run(variant, given) for given in self.inputs)))
        )
        given = zip(inspect.signature(self.answer).parameters, arguments, strict=True)
        lines = [*given, ("expected", expected), ("got", got)]
        return "\n".join(
            [
                next(named, "") or describe(got, expected, signature),
                "The smallest input that fails:",
            ]
            + [f"  {name:>8}: {show(value)}" for name, value in lines]
        )

    def _value_fault(self, answer: Any) -> str:
        if self.choices:
            known = [c for c in self.choices if c.casefold() == str(answer).strip().casefold()]
            if not known:
                return f"Answer with one of {', '.join(map(repr, self.choices))}, in quotes."
            answer = known[0]
        elif (number := numbers(answer)) is None or number.size != 1 or np.isnan(number).any():
            return f"The answer should be one number, without quotes, but it is {show(answer)}."
        if self._same(answer, self.answer()):
            return ""
        named = (message for message, value in self.mistakes.items() if self._same(answer, value))
        return next(named, f'It is not {show(answer)}. Try rl.exercise("{self.name}").hint()')

    def _same(self, got: Any, expected: Any) -> bool:
        return same(got, expected, self.tolerance)


def arrays(*inputs: tuple) -> list[tuple]:
    """Inputs written with lists, as inputs of float arrays."""
    return [
        tuple(np.array(part, dtype=float) if isinstance(part, list) else part for part in given)
        for given in inputs
    ]
