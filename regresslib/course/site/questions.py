"""Turn an exercise's cell into a question that can be answered on its page."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from nbformat import NotebookNode

from ...exercises import sealing, wording
from ...words import _
from .folds import MIME

TAG = "notebook"  # on a cell whose answer takes the library to work out
NOT_FOR_THE_PAGE = re.compile(r"(from|import) regresslib\b|.*\bExercise\(")
BLANK = re.compile(r"\w+ = (\.\.\.|\{.*\.\.\..*\})", re.DOTALL)


@dataclass(frozen=True)
class Question:
    name: str
    key: str  # under which the reader's answer is kept
    kind: str  # "code", "value", or "notebook" if a page cannot check it
    code: str = ""  # the starter; for a value, whatever else its cell shows
    data: Mapping[str, Any] = field(default_factory=dict)  # for the page's script
    needs_notebook: bool = False


def _split(source: str) -> tuple[str, str]:
    """A cell without its check and what only the notebook needs; and the thing that it checks."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # such as one of IPython's magics
        return "", ""
    lines, asked = source.splitlines(), ""
    for statement in reversed(statements):
        call = statement.value if isinstance(statement, ast.Expr) else None
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".check") and call.args:
            asked = asked or ast.unparse(call.args[0])
        elif not NOT_FOR_THE_PAGE.match(ast.unparse(statement)):
            continue
        del lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join(lines).strip("\n"), asked


def _plain(value: Any) -> Any:
    """A value as the page's script compares it: a text, a truth value, or a list of numbers."""
    if isinstance(value, str | bool | np.bool_):
        return np.asarray(value).item()
    numbers = np.asarray(value, dtype=float)
    if numbers.ndim > 1 or not np.isfinite(numbers).all():
        raise ValueError("It cannot be typed on one line.")
    return np.atleast_1d(numbers).tolist()


def _parts(task: Mapping[str, Any]) -> list[dict[str, Any]]:
    """An answer's named parts, or one part with no name."""
    right, mistakes = task["answer"], task["mistakes"]
    if not isinstance(right, Mapping):
        right, mistakes = {"": right}, {text: {"": wrong} for text, wrong in mistakes.items()}
    return [
        {
            "name": str(key),
            "right": _plain(value),
            "mistakes": [[text, _plain(by[key])] for text, by in mistakes.items() if key in by],
        }
        for key, value in right.items()
    ]


def _question(cell: NotebookNode, recorded: Mapping[str, Any], key: str) -> Question:
    name, (code, asked) = recorded["name"], _split(cell.source)
    tagged = TAG in cell.metadata.get("tags", [])
    sealed = json.loads(recorded["sealed"] or "{}")
    if "parameters" in sealed:
        if not (
            tagged
            or recorded["uses_library"]
            or re.search('"(DataFrame|Series)": ', recorded["sealed"])
        ):
            asked = asked if asked.isidentifier() else sealed["called"]
            if recorded["passed"] or not re.search(rf"\b{asked}\b", code):
                code = f"def {asked}({', '.join(sealed['parameters'])}):\n    return ..."
            data = {"sealed": json.dumps(sealed | {"hints": []}), "asked": asked}
            return Question(name, key, "code", code, data)
    elif sealed:
        try:
            task = sealing.unseal(sealed)
            words = {what: _(text) for what, text in wording.OF_VALUES.items()}
            data = {"parts": _parts(task), "words": words}
        except (TypeError, ValueError):
            pass
        else:
            data |= {"choices": list(task["choices"]), "tolerance": task["tolerance"]}
            shown = "" if BLANK.fullmatch(code) and "#" not in code else code
            return Question(name, key, "value", shown, data, tagged)
    return Question(name, key, "notebook", cell.source, needs_notebook=True)


def recorded_in(cell: NotebookNode) -> list[dict[str, Any]]:
    return [out.data[MIME] for out in cell.get("outputs", []) if MIME in out.get("data", {})]


def of_course(lessons: Sequence[tuple[str, Sequence[NotebookNode]]]) -> list[dict[int, Question]]:
    """For each lesson's name and cells, its questions by the place of their cell.

    An answer is kept under its exercise's name, so that it outlives a lesson's new name or place.
    """
    found: list[dict[int, Question]] = []
    earlier: set[str] = set()
    for stem, cells in lessons:
        questions: dict[int, Question] = {}
        for place, cell in enumerate(cells):
            for recorded in recorded_in(cell)[-1:]:
                name = recorded["name"]
                if name not in [question.name for question in questions.values()]:
                    key = f"{name} in {stem}" if name in earlier else name
                    questions[place] = _question(cell, recorded, key)
        earlier |= {question.name for question in questions.values()}
        found.append(questions)
    return found
