"""An exercise: its task, its help, and the check of an answer."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..display import width
from ..words import _, in_code
from . import sealing, wording
from .judge import fits, numbers, same
from .running import TooSlow, run, run_guarded
from .source import has_code_after_blank, names_used, pasteable
from .wording import NOT_ATTEMPTED, NOT_REACHED, WITHHELD, Note, Verdict, say, show

DRAWS = 20  # general inputs for each exercise
DEFINED: dict[str, "Exercise"] = {}  # a lecturer's own too, so that `rl.exercise` finds them


@dataclass(frozen=True, repr=False)
class Exercise:
    """A task whose answer is a function, if there are `inputs`, and otherwise a value.

    docs/contributing.md describes the fields.
    """

    name: str
    answer: Callable[..., Any]  # `...` in a course that leaves its solutions out
    clue: str | Sequence[str]  # one hint, or several steps
    reasoning: str
    inputs: Sequence[tuple] = ()  # the smallest first
    mistakes: Mapping[str, Any] = field(default_factory=dict)  # a message, and the wrong answer
    choices: Sequence[str] = ()
    tolerance: float = 1e-6
    general: Callable[[np.random.Generator], tuple] | None = None  # draws one more input
    called: str = ""  # the function's name in the lesson's cell, if not that of `answer`
    forbidden: Mapping[str, str] = field(default_factory=dict)  # names, with spaces; and why
    sealed: Mapping[str, Any] | None = None  # data that stand in for the answer and the mistakes
    words: Callable[[str], str] = str  # puts its hints, mistakes and reasoning into the language

    def __post_init__(self) -> None:
        if self.answer is ...:
            sealed = self.sealed or sealing.in_this_folder(self.name, self.hints)
            vars(self).update(sealing.unseal(sealed) if sealed else {}, sealed=sealed)
        value: Any = self.answer
        if not callable(value) and value is not ...:
            object.__setattr__(self, "answer", lambda: value)
        DEFINED[self.name] = self

    def __repr__(self) -> str:
        return _("Exercise {name!r}: use .check(answer), .hint() or .solution().").format(
            name=self.name
        )

    @property
    def hints(self) -> list[str]:
        return list(map(self.words, [self.clue] if isinstance(self.clue, str) else self.clue))

    def hint(self, step: int = 1) -> Note:
        """The first hint or, with `step`, a later one that gives more away."""
        count = len(self.hints)
        if step not in range(1, count + 1):
            text = _("The hints are numbered from 1 to {count}. After them, try `.solution()`.")
            return Note(text.format(count=count))
        if count == 1:
            return Note(self.hints[0])
        more = f"`.hint({step + 1})`" if step < count else "`.solution()`"
        text = _("**Hint {step} of {count}.** {hint}\n\nStill stuck? Try {more}.")
        return Note(text.format(step=step, count=count, hint=self.hints[step - 1], more=more))

    def solution(self) -> Note:
        """The reasoning, with code that passes when it is pasted into the exercise's cell."""
        if self.sealed or not callable(self.answer):
            return Note(_("The solution is left out of this copy of the course."))
        name = (self.called or self.answer.__name__) if self.inputs else None
        code, text = in_code(pasteable(self.answer, name), self.words), self.words(self.reasoning)
        if not self.inputs and not isinstance(value := self.answer(), Mapping):
            digits = 6 if self.tolerance >= 1e-5 else 2 - int(np.log10(self.tolerance or 1e-15))
            shown = value if isinstance(value, str) else show(value, digits)  # enough to pass
            text = _("The answer is **{shown}**. {reasoning}").format(shown=shown, reasoning=text)
        return Note(f"{text}\n\n```python\n{code}\n```" if code else text)

    def check(self, answer: Any) -> Verdict:
        if not callable(self.answer):
            verdict = Verdict(False, _(WITHHELD).format(name=self.name), attempted=False)
        elif answer is ...:
            verdict = self._blank()
        else:
            verdict = self._check_function(answer) if self.inputs else self._check_value(answer)
        return replace(verdict, exercise=self.name)

    def _blank(self) -> Verdict:
        return Verdict(False, _(NOT_ATTEMPTED).format(name=self.name), attempted=False)

    @cached_property
    def cases(self) -> list[tuple[tuple, Any]]:
        """Each input with its right result: the readable ones, and then the general ones."""
        rng, draw = np.random.default_rng(0), self.general
        inputs = [*self.inputs, *([draw(rng) for _ in range(DRAWS)] if draw else [])]
        cases = [(given, run(self.answer, given)) for given in inputs]
        for given, result in cases:
            if isinstance(result, BaseException):
                raise ValueError(
                    f"The exercise {self.name!r} is at fault, and not your answer: its solution "
                    f"fails on {show(given)}. Tell whoever set it."
                ) from result
        return cases

    def _check_function(self, answer: Any) -> Verdict:
        parameters = inspect.signature(self.answer).parameters
        signature = f"({', '.join(parameters)})"
        if not callable(answer):
            text = _("Pass the function itself, without calling it. It should take {signature}.")
            return _not_yet(text.format(signature=signature))
        results: list[Any] = []
        for given, _right in self.cases:
            results.append(got := run_guarded(answer, given))
            if len(results) == 1 and (got is ... or isinstance(got, NotImplementedError)):
                unreached = has_code_after_blank(answer)
                return (
                    Verdict(False, _(NOT_REACHED), attempted=False) if unreached else self._blank()
                )
            if isinstance(got, TooSlow):
                break

        for (given, expected), got in zip(self.cases, results, strict=False):
            if not same(got, expected, self.tolerance):
                fault = self._misconception(results) or wording.describe(
                    got, expected, answer, signature, self.tolerance
                )
                lines = [*zip(parameters, map(show, given), strict=False)]
                lines += wording.contrast(got, expected, self.tolerance)
                report = (f"  {' ' * (8 - width(name))}{name}: {text}" for name, text in lines)
                return _not_yet(fault, _("The smallest input that fails:"), *report)
        used = names_used(answer)
        for names, reason in self.forbidden.items():
            if found := sorted(used.intersection(names.split())):
                text = _("Your results are right, but you used `{name}`. {reason}")
                return _not_yet(text.format(name=found[0], reason=self.words(reason)))
        praise = _("Right, on all {count} inputs.").format(count=len(results))
        inverts = self.sealed["inverts"] if self.sealed else "inv" in names_used(self.answer)
        if "inv" in used and not inverts:
            praise += " " + _(wording.SOLVE)
        return Verdict(True, praise)

    def _misconception(self, results: list[Any]) -> str:
        """The message of a known mistake, but only if it explains the result for every input.

        Where a mistake's result is only rounding, it returns `...`, which explains any result.
        """
        for message, mistake in self.mistakes.items():
            for variant in mistake if isinstance(mistake, list) else [mistake]:
                pairs = zip(results, (run(variant, given) for given, _ in self.cases), strict=False)
                if all(its is ... or same(got, its, self.tolerance) for got, its in pairs):
                    return self.words(message)
        return ""

    def _check_value(self, answer: Any) -> Verdict:
        expected = self.answer()
        if isinstance(expected, Mapping):
            return self._check_parts(answer, expected)
        if self.choices:
            answer = answer if isinstance(answer, str) else show(answer)
            if not any(same(answer, choice, 0) for choice in self.choices):
                text = _("Answer with one of {choices}, in quotes.")
                return _not_yet(text.format(choices=", ".join(map(repr, self.choices))))
        fault = self._fault(answer, expected, self.mistakes)
        return _not_yet(fault) if fault else Verdict(True, say("right"))

    def _fault(self, answer: Any, expected: Any, mistakes: Mapping[str, Any]) -> str:
        """What is wrong with a value, or with one part of an answer; "" if it is right."""
        if same(answer, expected, self.tolerance):
            return ""
        for text, value in mistakes.items():
            if same(answer, value, self.tolerance):
                return self.words(text)
        shown = show(answer, wording.digits_apart(answer, expected, self.tolerance))
        got, right = numbers(answer), numbers(expected)
        if isinstance(expected, str) and not isinstance(answer, str):
            return say("text", shown=shown)
        if right is not None and (got is None or not fits(got, right) or np.isnan(got).any()):
            kind = "shape" if right.ndim else "number"
            kind = "truth" if isinstance(expected, bool | np.bool_) else kind
            return say(kind, shape=right.shape, shown=shown)
        rounded = wording.looks_rounded(answer, expected, self.tolerance)
        return say("rounded" if rounded else "wrong", shown=shown, name=self.name)

    def _check_parts(self, answer: Any, expected: Mapping[str, Any]) -> Verdict:
        """An answer in several named parts. Each mistake is then a part's name with its value."""
        if not isinstance(answer, Mapping) or set(answer) != set(expected):
            text = _("Answer with a dictionary whose keys are {keys}.")
            return _not_yet(text.format(keys=list(expected)))
        if all(value is ... for value in answer.values()):
            return self._blank()
        lines = {}
        for key, value in expected.items():
            mistakes = {text: wrong[key] for text, wrong in self.mistakes.items() if key in wrong}
            if answer[key] is ...:
                lines[key] = say("blank")
            elif fault := self._fault(answer[key], value, mistakes):
                lines[key] = fault
        if not lines:
            return Verdict(True, say("all", count=len(expected)))
        report = (f"  {key}: {lines.get(key, say('right'))}" for key in expected)
        return _not_yet(say("some", right=len(expected) - len(lines), count=len(expected)), *report)


def _not_yet(*lines: str) -> Verdict:
    return Verdict(False, say("not_yet", fault="\n".join(lines)))
