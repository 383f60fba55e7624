"""The parts of an assignment, and draws on which its marking is sound."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from regresslib.course.homework.hidden import Edit, agree, close, define, edited, results

IMPORTS = """\
import numpy as np
import pandas as pd

import regresslib as rl
from regresslib import plots
"""
SAMPLE_SD = ("ddof=0", "ddof=1")  # standardising as pandas does, unless it is told, is right too
TRIES = 2000
Scope = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Question:
    """On its own, one whose answer is a number, which the code `solution` assigns to `name`."""

    title: str
    name: str
    text: str
    solution: str
    mistakes: Mapping[str, Edit]  # the feedback, and the edit that makes that mistake
    also: Sequence[Edit] = ()  # edits that give another right answer


@dataclass(frozen=True, kw_only=True)
class Function(Question):
    """A question whose `solution` defines a function."""

    example: str  # arguments for the visible check of form
    inputs: Callable[[Generator], tuple]  # draws the arguments for one hidden trial


@dataclass(frozen=True, kw_only=True)
class Assignment:
    name: str
    title: str
    story: str
    table: Callable[[Generator], pd.DataFrame]
    setup: str  # code that names the parts of `table`
    questions: Sequence[Question]
    written: str
    rubric: str  # its fields are filled from `facts`
    facts: Callable[[Scope], dict[str, Any] | None]  # None if the rubric is untrue of these data


@dataclass(frozen=True)
class Draw:
    csv: str
    rubric: str
    keys: dict[str, dict[str, Any]]  # for each question, the arguments of its hidden test


def draw(assignment: Assignment, seed: int) -> Draw:
    """Draw until the rubric is true, and no mistake can pass for another or for the answer."""
    rng = np.random.default_rng([seed, *assignment.name.encode()])
    functions = {q.name: _trials(q, rng) for q in assignment.questions if isinstance(q, Function)}
    for _ in range(TRIES):
        csv = assignment.table(rng).to_csv(index=False, lineterminator="\n")
        scope = {"table": pd.read_csv(io.StringIO(csv))}
        exec(IMPORTS + assignment.setup, scope)
        if facts := assignment.facts(scope):
            keys = {
                q.name: _values(q, scope) for q in assignment.questions if q.name not in functions
            }
            if all(_distinct(**key) for key in keys.values()):
                return Draw(csv, assignment.rubric.format(**facts), keys | functions)
    raise RuntimeError(f"No data suit {assignment.name}.")


def _values(question: Question, scope: Scope) -> dict[str, Any]:
    def value(edit: Edit = ("", "")) -> float:
        exec(edited(question.solution, edit), own := dict(scope))
        return float(f"{np.asarray(own[question.name]).item():.6g}")

    return {
        "right": [value(), *map(value, question.also)],
        "mistakes": {message: value(edit) for message, edit in question.mistakes.items()},
    }


def _distinct(right: list[float], mistakes: dict[str, float]) -> bool:
    """However a student rounds one of these answers, it is not taken for another."""
    return not any(
        close(float(f"{a:.{figures}g}"), b)
        for value in right
        for a, b in permutations([value, *mistakes.values()], 2)
        for figures in (2, 3, 6)
    )


def _trials(question: Function, rng: Generator) -> dict[str, Any]:
    for _ in range(TRIES):
        inputs = [tuple(np.round(a, 2).tolist() for a in question.inputs(rng)) for _ in range(8)]
        outcomes = [
            results(define(edited(question.solution, edit), question.name), inputs)
            for edit in [("", ""), *question.also, *question.mistakes.values()]
        ]
        if not any(agree(a, b) for a, b in permutations(outcomes, 2)):
            return {
                "also": list(question.also),
                "mistakes": dict(question.mistakes),
                "inputs": inputs,
            }
    raise RuntimeError(f"No inputs tell the mistakes of {question.name} apart.")
