"""What the hidden tests call. Each raises `NoMarks`, whose message gives no answer away.

Lecturers' notebooks hold calls to `number` and `function`, so their arguments must keep working.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from inspect import signature
from typing import Any

import numpy as np

from ...exercises.judge import numbers, same
from ...exercises.running import run
from ...exercises.wording import describe
from .remote import Raised

Edit = tuple[str, str]  # a piece of a solution's code, and what takes its place
TOLERANCE = 1e-3  # for what a function returns


class NoMarks(AssertionError):
    """The one error whose message reaches a student's feedback."""


def close(got: float, value: float) -> bool:
    """Within 1%, or rounded to two significant figures. So a count below 100 must be exact."""
    rounded = [float(f"{value * nudge:.2g}") for nudge in (0.9999, 1.0001)]  # 48.5 goes either way
    return abs(got - value) <= 0.01 * abs(value) + 1e-9 or got in rounded


def number(
    scope: Mapping[str, Any], name: str, right: Sequence[float], mistakes: Mapping[str, float]
) -> None:
    """Pass if the variable `name` is close to any of `right`."""
    values = numbers(_answer(scope, name))
    if values is None or values.size != 1 or not np.isfinite(values).all():
        raise NoMarks(f"`{name}` should be one finite number, without quotes.")
    got = values.item()
    if not any(close(got, value) for value in right):
        named = (message for message, value in mistakes.items() if close(got, value))
        raise NoMarks(next(named, f"{got:.4g} is not right, nor one of the usual mistakes."))
    print("Right.")


def function(
    scope: Mapping[str, Any],
    name: str,
    solution: str,
    also: Sequence[Edit],
    mistakes: Mapping[str, Edit],
    inputs: Sequence[tuple],
) -> None:
    """Pass if the function `name` agrees on every input with `solution`, or an edit in `also`."""
    answer, reference = _answer(scope, name), define(solution, name)
    if not callable(answer):
        raise NoMarks(f"`{name}` should be a function. Did a later line reuse its name?")
    got = results(answer, inputs)
    if isinstance(got[0], NotImplementedError):
        raise NoMarks(f"Not answered: `{name}` still raises NotImplementedError.")

    def behaves_like(code: str) -> bool:
        return agree(got, results(define(code, name), inputs))

    if behaves_like(solution) or any(behaves_like(edited(solution, edit)) for edit in also):
        print("Right.")
        return
    for message, edit in mistakes.items():
        if behaves_like(edited(solution, edit)):
            raise NoMarks(message)
    pairs = zip(got, results(reference, inputs), strict=True)
    wrong = [pair for pair in pairs if not same(*pair, TOLERANCE)]
    fault = wrong[0][0]
    if not isinstance(fault, Raised):
        fault = describe(*wrong[0], answer, str(signature(reference)), TOLERANCE)
    raise NoMarks(f"Wrong on {len(wrong)} of {len(inputs)} inputs. {fault}")


def _answer(scope: Mapping[str, Any], name: str) -> Any:
    with suppress(KeyError):
        if (answer := scope[name]) is not ...:
            return answer
    raise NoMarks(f"Not answered: nothing is called `{name}`. Did its cell run to the end?")


def edited(code: str, edit: Edit) -> str:
    if edit[0] not in code:
        raise ValueError(f"The solution has no {edit[0]!r} to replace.")
    return code.replace(*edit)


def define(code: str, name: str) -> Callable[..., Any]:
    """The function that `code` defines, out of reach of the names in a student's notebook."""
    scope: dict[str, Any] = {}
    exec(f"import numpy as np\nimport regresslib as rl\n{code}", scope)
    return scope[name]


def results(answer: Callable[..., Any], inputs: Sequence[tuple]) -> list[Any]:
    """What it returns or raises for each input, whose lists are passed as arrays."""
    return [
        run(answer, tuple(np.array(part) if isinstance(part, list) else part for part in given))
        for given in inputs
    ]


def agree(got: Sequence[Any], expected: Sequence[Any]) -> bool:
    return all(same(*pair, TOLERANCE) for pair in zip(got, expected, strict=True))
