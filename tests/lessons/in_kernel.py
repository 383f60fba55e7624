"""An exercise as a student meets it: in its cell, after the cells above it have run.

The trial borrows the kernel in which nbval is running the lesson, so the lesson runs no more often.
"""

import ast
import re

import pytest

import regresslib as rl

from .claims import CHECK
from .course import NOTEBOOKS, run

TRIAL = """(
    __import__("sys").path.append({root!r})
    or __import__("importlib").import_module("tests.lessons.in_kernel").attempt({cell!r}, globals())
)"""


class Trial(pytest.Item):
    """Follows an exercise's cell among nbval's items."""

    cell = ""

    def runtest(self):
        code = TRIAL.format(root=str(self.config.rootpath), cell=self.cell)
        reply = self.parent.kernel.kc.execute_interactive(
            code, silent=True, stop_on_error=False, timeout=120, output_hook=lambda _: None
        )["content"]
        if reply["status"] != "ok":
            pytest.fail(f"{reply['ename']}: {reply['evalue']}", pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name


def with_trials(items):
    for item in items:
        yield item
        # A translation has the same code, in its hints and solutions too: see tests/languages.
        if item.path in NOTEBOOKS and (found := CHECK.search(item.cell.source)):
            trial = Trial.from_parent(item.parent, name=f"Exercise {found[1]}")
            trial.cell = item.cell.source
            yield trial


def code_in(hint):
    """The code in a hint: every span that calls, indexes or looks up something."""
    for span in re.findall(r"`([^`]+)`", hint):
        try:
            nodes = ast.walk(ast.parse(span))
        except SyntaxError:  # a fragment, such as `.score` or `@`
            continue
        if any(isinstance(node, ast.Call | ast.Attribute | ast.Subscript) for node in nodes):
            yield span


def attempt(cell, scope):
    """The starter waits, the hints' code runs, and the solution passes when it is pasted."""
    check = CHECK.search(cell)
    task, verdict = rl.exercise(check[1]), run(cell, dict(scope))
    assert not verdict.passed and not verdict.attempted, "the starter counts as an attempt"
    if "delete this line" in cell:
        verdict = run(re.sub(r".*delete this line.*\n", "", cell), dict(scope))
        assert any(message in verdict.message for message in task.mistakes), verdict.message

    assert len(task.hints) > 1, "give at least two hints"
    trial = dict(scope)  # within a function, a hint may also use its arguments
    if task.inputs:
        code = task.answer.__code__
        trial |= zip(code.co_varnames[: code.co_argcount], task.cases[-1][0], strict=False)
    for span in code_in(" ".join(task.hints)):
        try:
            run(span, trial)
        except Exception as error:
            raise AssertionError(f"In a hint, `{span}` raises {error!r}") from None

    if code := re.search(r"```python\n(.*)```", task.solution(), re.DOTALL):
        verdict = run(f"{code[1]}\n{check[0]}", dict(scope))
    else:
        shown = re.match(r"The answer is \*\*(.+?)\*\*", task.solution())[1]
        verdict = task.check(shown if task.choices else float(shown))
    assert verdict.passed, verdict.message
