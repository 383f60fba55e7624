"""The lecturer's version of an assignment, in nbgrader's format. It holds its own answers."""

from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regresslib.course.homework import hidden

from .questions import IMPORTS, Assignment, Function, Question, draw

POINTS, WRITTEN_POINTS = 3, 5
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RULES = """\
Keep this notebook and `{name}.csv` in one folder, such as the one with your lessons.

- Replace each `raise NotImplementedError()` with your code. You may add cells, and use any library
  of the course. Do not copy the given cells, or move your work to a new notebook.
- Give a number to three significant figures or more. Do not round inside a function, which will be
  tried on other inputs than the one you see.
- The cell after each answer checks only its form. Whether it is right is marked later.
- No question needs your answer to another. A cell should take a few seconds at most.
- At the end choose **Kernel ▸ Restart Kernel and Run All Cells**, save, and hand in this notebook.
"""


def files(assignment: Assignment, seed: int) -> dict[str, str]:
    """The notebook and its data, by their paths in the course."""
    name, drawn = assignment.name, draw(assignment, seed)

    def cell(new: Any, label: str, source: str, **role: Any) -> NotebookNode:
        label = f"{name}-{label}"
        blank = {"grade": False, "solution": False, "task": False, "schema_version": 3}
        about = blank | role | {"grade_id": label, "locked": "solution" not in role}
        return new(source.strip(), id=label, metadata={"nbgrader": about})

    opening = f"# {assignment.title}\n\n{RULES.format(name=name)}\n## The data\n{assignment.story}"
    setup = f'{IMPORTS}\ntable = pd.read_csv("{name}.csv"){assignment.setup}table.head()'
    cells = [cell(new_markdown_cell, "opening", opening), cell(new_code_cell, "data", setup)]
    for i, question in enumerate(assignment.questions, 1):
        text = f"## {i}. {question.title} ({POINTS} marks)\n{question.text}"
        test = _test(question, drawn.keys[question.name])
        cells += [
            cell(new_markdown_cell, f"{i}-question", text),
            cell(new_code_cell, f"{i}-answer", _solution(question), solution=True),
            cell(new_code_cell, f"{i}-test", test, grade=True, points=POINTS),
        ]
    text = (
        f"## {len(assignment.questions) + 1}. In words ({WRITTEN_POINTS} marks)\n"
        f"{assignment.written}\nWork in the next cell. Then double-click the one after it, and "
        "write about 200 words there, with the numbers that support them.\n\n"
        "=== BEGIN MARK SCHEME ===\n\n"
        f"**One mark each.** Other sound evidence for the same point earns it too.\n{drawn.rubric}"
        "\n=== END MARK SCHEME ==="
    )
    manual = {"solution": True, "grade": True, "points": WRITTEN_POINTS}
    cells += [
        cell(new_markdown_cell, "written-question", text),
        new_code_cell("# Your working", id=f"{name}-working"),
        cell(new_markdown_cell, "written", "See the mark scheme above.", **manual),
    ]
    notebook = nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}))
    return {f"source/{name}/{name}.csv": drawn.csv, f"source/{name}/{name}.ipynb": notebook + "\n"}


def _solution(question: Question) -> str:
    code = question.solution.strip()
    if isinstance(question, Function):
        head, body = code.split("\n", 1)
        return f"{head}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
    return f"# Set {question.name} to one number.\n### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def _test(question: Question, key: dict[str, Any]) -> str:
    """The hidden part comes first, so that its message is the one that a student gets."""
    name, arguments = question.name, [f"{label}={_literal(value)}" for label, value in key.items()]
    if isinstance(question, Function):
        arguments.insert(0, f"solution='''{question.solution}'''")
        kind, result, call = "function", "returned", f"{name}({question.example})"
        size = np.size(eval(call, {"np": np, name: hidden.define(question.solution, name)}))
        visible = f'returned = {call}\nassert returned is not None, "Is a `return` missing?"\n'
    else:
        kind, result, size, visible = "number", name, 1, ""
    lines = "".join(f"    {argument},\n" for argument in ["globals()", repr(name), *arguments])
    wanted = "one number" if size == 1 else f"{size} numbers"
    return f"""
### BEGIN HIDDEN TESTS
import {hidden.__name__} as _hidden

_hidden.{kind}(
{lines})
### END HIDDEN TESTS
{visible}assert np.size({result}) == {size}, "This should be {wanted}."
assert np.isfinite(np.ravel({result})).all(), "This holds NaN or infinity."
print("The form is fine:", np.ravel({result}))
"""


def _literal(value: Any) -> str:
    """A dict or a list as code, with a line for each entry."""
    if isinstance(value, dict):
        return "{\n" + "".join(f"        {k!r}: {v!r},\n" for k, v in value.items()) + "    }"
    return "[\n" + "".join(f"        {entry!r},\n" for entry in value) + "    ]"
